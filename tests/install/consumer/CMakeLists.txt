# Someone else's project, which finds pirkit or fetches it from PIRKIT_URL.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(PIRKIT_URL)
  include(FetchContent)
  FetchContent_Declare(pirkit GIT_REPOSITORY ${PIRKIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pirkit)
else()
  find_package(pirkit 0.2 REQUIRED)
endif()

add_executable(network small_network.c)
target_link_libraries(network PRIVATE pirkit::pirkit)
