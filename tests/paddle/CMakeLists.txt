# pir-opt without its guard against writes, which the random programs must catch.
file(GLOB tool_sources ${PROJECT_SOURCE_DIR}/tools/opt/*.c ${PROJECT_SOURCE_DIR}/tools/common/*.c)
add_executable(unguarded-opt unguarded.c ${tool_sources})
target_include_directories(unguarded-opt PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(unguarded-opt PRIVATE pirkit)
target_link_options(unguarded-opt PRIVATE LINKER:--wrap=pir_writer_during,--wrap=pir_writer_between)

function(add_paddle_test name)
  add_test(NAME paddle_${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_CURRENT_SOURCE_DIR}/${ARGN})
  set_tests_properties(paddle_${name} PROPERTIES SKIP_RETURN_CODE ${SKIPPED})
endfunction()

add_paddle_test(op_types op_types.py ${bin}/pir-opt)
add_paddle_test(built_models built_models.py ${bin})
add_paddle_test(shape_arithmetic shape_arithmetic.py ${bin}/pir-opt 60)
add_paddle_test(random_programs random_programs.py ${bin}/pir-opt --count 300)
add_paddle_test(random_proofs random_programs.py ${bin}/pir-opt --prove ${bin}/pir-diff --count 100)
add_paddle_test(unguarded_fails random_programs.py ${bin}/unguarded-opt --count 300 --stop)
set_tests_properties(paddle_unguarded_fails PROPERTIES PASS_REGULAR_EXPRESSION "seed [0-9]+, after")
