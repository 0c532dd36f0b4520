set(pytest ${Python_EXECUTABLE} -B -m pytest -q)
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
if(PIRKIT_SANITIZE)
  # Python itself is not instrumented, and does not free everything when it exits.
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND environment LD_PRELOAD=${runtime} ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
else()
  add_test(NAME paddle_python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/in_paddle)
  set_tests_properties(paddle_python PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 5)
endif()
add_test(NAME python COMMAND ${pytest} --capture=sys ${CMAKE_CURRENT_SOURCE_DIR}
         --ignore=${CMAKE_CURRENT_SOURCE_DIR}/in_paddle)
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
