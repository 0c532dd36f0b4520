# The tools see only the public headers.
foreach(tool opt diff)
  file(GLOB sources CONFIGURE_DEPENDS ${tool}/*.c common/*.c)
  add_executable(pir-${tool} ${sources})
  target_include_directories(pir-${tool} PRIVATE .)
  target_link_libraries(pir-${tool} PRIVATE pirkit)
endforeach()
