# pir-opt without one of its guards, whose wrong results the random programs must find and the
# prover must refuse.
file(GLOB tool_sources ${PROJECT_SOURCE_DIR}/tools/opt/*.c ${PROJECT_SOURCE_DIR}/tools/common/*.c)
add_executable(unguarded-opt unguarded.c ${tool_sources})
target_include_directories(unguarded-opt
  PRIVATE ${PROJECT_SOURCE_DIR}/tools ${PIRKIT_INTERNAL_INCLUDES})
target_link_libraries(unguarded-opt PRIVATE pirkit)
foreach(guard replacement_hazard removal_hazard bypass_hazard lookahead_replace
              lookahead_holds_anchor sign_is_observed writer_between abstract_of)
  target_link_options(unguarded-opt PRIVATE LINKER:--wrap=pir_${guard})
endforeach()

add_executable(typed_builders typed_builders.c)
target_link_libraries(typed_builders PRIVATE pirkit)

add_executable(rule_instances rule_instances.c left_side.c)
target_include_directories(rule_instances PRIVATE ${PIRKIT_INTERNAL_INCLUDES})
target_link_libraries(rule_instances PRIVATE pirkit)

function(add_paddle_test name)
  add_test(NAME paddle_${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_CURRENT_SOURCE_DIR}/${ARGN})
  set_tests_properties(paddle_${name} PROPERTIES ENVIRONMENT PIRKIT_PACKAGE=${PROJECT_BINARY_DIR}/python)
endfunction()

set(opt ${bin}/pir-opt)
set(prove --prove ${bin}/pir-diff)
set(unguarded ${bin}/unguarded-opt --unguarded)
add_paddle_test(small_sizes small_sizes.py ${opt})
add_paddle_test(random_programs random_programs.py ${opt} ${prove} --edits 2 --count 200)
add_paddle_test(random_exports random_programs.py ${opt} ${prove} --edits 2 --count 60 --exported)
add_paddle_test(unguarded_refused random_programs.py ${unguarded} ${prove} --count 100)
add_paddle_test(unguarded_fails random_programs.py ${unguarded} --count 100 --stop)
set_tests_properties(paddle_unguarded_fails PROPERTIES PASS_REGULAR_EXPRESSION "seed [0-9]+, after")
add_paddle_test(op_types op_types.py ${opt})
add_paddle_test(shared_buffers shared_buffers.py)
add_paddle_test(built_models built_models.py ${bin})
add_paddle_test(shape_arithmetic shape_arithmetic.py ${opt} 30)
add_paddle_test(typed_builders typed_builders.py ${bin}/typed_builders 1 100)
add_paddle_test(fused_ops fused_ops.py ${opt})
add_paddle_test(builtin_rules builtin_rules.py ${bin}/rule_instances)
add_paddle_test(user_rules user_rules.py ${bin} 0 60)
add_paddle_test(fusions fusions.py ${bin}/pir-diff --least-cleared=0.95)
