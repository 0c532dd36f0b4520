find_program(PYTHON python3)
pirkit_require(PYTHON "Python for its tests" python3)
find_program(FILECHECK NAMES FileCheck-14 FileCheck)
pirkit_require(FILECHECK "FileCheck for its tests" llvm-14-tools)
find_file(LIT NAMES lit.py lit HINTS /usr/lib/llvm-14/build/utils/lit PATHS ENV PATH)
pirkit_require(LIT "lit for its tests" llvm-14-tools)

add_compile_definitions(TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
                        EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_subdirectory(fuzz)
add_subdirectory(unit)

foreach(test inference plugins)
  add_executable(test_${test} unit/${test}.c)
  target_link_libraries(test_${test} PRIVATE fixture)
  add_test(NAME unit_${test} COMMAND test_${test})
endforeach()
pirkit_host_plugins(test_plugins)
add_dependencies(test_plugins own_pass_plugin)
target_compile_definitions(test_plugins PRIVATE PLUGIN="$<TARGET_FILE:own_pass_plugin>")

add_executable(rebuild_ops lit/models/rebuild_ops.c)
target_link_libraries(rebuild_ops PRIVATE pirkit)
add_test(NAME lit COMMAND ${PYTHON} -B ${LIT} -sv --no-progress-bar --show-unsupported
         --param bin=${bin} --param filecheck=${FILECHECK} --param cc=${CMAKE_C_COMPILER}
         --param emulator=${CMAKE_CROSSCOMPILING_EMULATOR}
         ${CMAKE_CURRENT_SOURCE_DIR}/lit)

if(PIRKIT_PYTHON)
  add_subdirectory(python)
endif()

# The rest test the project as it ships, so a build with sanitizers leaves them out.
if(NOT PIRKIT_SANITIZE AND NOT BUILD_SHARED_LIBS)
  set(manual ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/project/manual.py ${bin} ${FILECHECK})
  if(PIRKIT_PYTHON)
    add_subdirectory(paddle)
    add_test(NAME paddle_manual COMMAND ${manual} --paddle)
  endif()
  add_test(NAME layers COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/project/layers.py)
  add_test(NAME manual COMMAND ${manual})
  # The manual compiles plug-ins, in a folder that has no include/.
  set_tests_properties(manual PROPERTIES ENVIRONMENT CPATH=${PROJECT_SOURCE_DIR}/include)
endif()
