foreach(example small_network front_end fuse_fc own_pass)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE pirkit::pirkit)
endforeach()

# A plug-in takes the headers alone: the program that loads it has the library.
foreach(example own_pass own_inference)
  add_library(${example}_plugin MODULE ${example}.c)
  target_include_directories(${example}_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(${example}_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME ${example} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
