# Links the library so that plug-ins find all of its API, even what the program does not call.
function(pirkit_host_plugins target)
  if(BUILD_SHARED_LIBS)
    target_link_libraries(${target} PRIVATE pirkit ${CMAKE_DL_LIBS})
    return()
  endif()
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.list)
  target_link_libraries(${target} PRIVATE
    -Wl,--whole-archive pirkit -Wl,--no-whole-archive ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--dynamic-list=${exports})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
endfunction()

# The tools see only the public headers.
foreach(tool opt diff reduce)
  file(GLOB sources CONFIGURE_DEPENDS ${tool}/*.c common/*.c)
  add_executable(pir-${tool} ${sources})
  target_include_directories(pir-${tool} PRIVATE .)
  pirkit_host_plugins(pir-${tool})
endforeach()
