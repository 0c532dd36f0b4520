find_library(CMOCKA_LIBRARY cmocka)
pirkit_require(CMOCKA_LIBRARY "cmocka for its tests" libcmocka-dev)
find_package(Threads REQUIRED)

add_library(fixture OBJECT fixture.c)
target_link_libraries(fixture PUBLIC pirkit ${CMOCKA_LIBRARY} Threads::Threads)

set(tests analysis builders diffs edits ir misuse odd_arguments parts passes proofs
          random_edits random_rules rewriter rows rules surroundings)
if(NOT BUILD_SHARED_LIBS)
  list(APPEND tests aliasing any_row memory op_table) # These reach inside the library.
endif()
foreach(test ${tests})
  add_executable(test_${test} ${test}.c)
  target_link_libraries(test_${test} PRIVATE fixture)
  add_test(NAME unit_${test} COMMAND test_${test})
endforeach()
target_sources(test_random_edits PRIVATE editor.c editor_picks.c)
if(NOT BUILD_SHARED_LIBS)
  target_link_options(test_memory PRIVATE LINKER:--wrap=calloc)
  target_include_directories(test_aliasing PRIVATE ${PIRKIT_INTERNAL_INCLUDES})
  target_include_directories(test_any_row PRIVATE ${PIRKIT_INTERNAL_INCLUDES})
  target_include_directories(test_op_table PRIVATE ${PIRKIT_INTERNAL_INCLUDES})
endif()
