# The targets link only under clang, with PIRKIT_SANITIZE=fuzzer-no-link,address,undefined.
# Other builds compile them, so that they are linted and stay up to date.
foreach(target text log excerpt json weights rules)
  if(PIRKIT_SANITIZE MATCHES fuzzer)
    add_executable(fuzz_${target} ${target}.c fuzz.c)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz_${target}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:fuzz_${target}>
                     ${CMAKE_CURRENT_BINARY_DIR}/${target} -seed=1 -runs=4000)
    set_tests_properties(fuzz_${target} PROPERTIES LABELS fuzz)
  else()
    add_library(fuzz_${target} OBJECT ${target}.c fuzz.c)
  endif()
  target_link_libraries(fuzz_${target} PRIVATE pirkit)
endforeach()
