foreach(example small_network front_end fuse_fc own_pass)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE pirkit::pirkit)
endforeach()
