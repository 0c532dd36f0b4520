add_executable(bench_library library.c)
target_link_libraries(bench_library PRIVATE pirkit::pirkit)
