cmake_minimum_required(VERSION 3.21)

file(STRINGS include/pirkit/base.h version REGEX "define PIR_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pirkit VERSION ${version} LANGUAGES C
        DESCRIPTION "Read, verify, optimise and print PaddlePaddle's PIR without Paddle")

option(PIRKIT_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PIRKIT_INSTALL "Add rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(PIRKIT_PYTHON "Build the Python package, for Python_EXECUTABLE" OFF)
option(PIRKIT_WERROR "Treat warnings as errors" OFF)
set(PIRKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(CheckCCompilerFlag)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/OpTable.cmake)

# These hold for this folder and those below it, never for a parent project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_definitions(_GNU_SOURCE)
foreach(flag -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
             -Wno-missing-field-initializers -fno-semantic-interposition
             -ffp-contract=off) # Folded constants must round alike on every machine.
  string(MAKE_C_IDENTIFIER "PIRKIT_HAS${flag}" has_flag)
  check_c_compiler_flag(${flag} ${has_flag})
  add_compile_options($<$<BOOL:${${has_flag}}>:${flag}>)
endforeach()
add_compile_options($<$<BOOL:${PIRKIT_WERROR}>:-Werror>)
if(PIRKIT_SANITIZE)
  add_compile_definitions(PIR_EXACT_ARENAS)
  add_compile_options(-fsanitize=${PIRKIT_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${PIRKIT_SANITIZE})
endif()

pirkit_write_op_table("${PROJECT_SOURCE_DIR}/dialects/ops.tsv" "${PROJECT_BINARY_DIR}/generated")
pirkit_embed("${PROJECT_SOURCE_DIR}/compare/report/page.html"
             "${PROJECT_BINARY_DIR}/generated/report_page.inc")
file(GLOB rules_files CONFIGURE_DEPENDS transforms/rules/*.rules compare/proof/definitions/*.rules)
foreach(file IN LISTS rules_files)
  get_filename_component(name "${file}" NAME)
  pirkit_embed("${file}" "${PROJECT_BINARY_DIR}/generated/${name}.inc")
endforeach()
set(PIRKIT_INTERNAL_INCLUDES "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     support/*.c ir/*.c dialects/*.c parser/*.c printer/*.c models/*.c analysis/*.c
     transforms/*.c compare/*.c)
add_library(pirkit ${sources})
add_library(pirkit::pirkit ALIAS pirkit)
target_include_directories(pirkit
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${PIRKIT_INTERNAL_INCLUDES})
target_include_directories(pirkit SYSTEM
  PRIVATE ${XXHASH_INCLUDE_DIR} ${UTHASH_INCLUDE_DIR} ${YAJL_INCLUDE_DIR})
target_link_libraries(pirkit PRIVATE ${YAJL_LIBRARY} ${CMAKE_DL_LIBS} m)
set_target_properties(pirkit PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_subdirectory(tools)

if(PIRKIT_PYTHON)
  add_subdirectory(python)
endif()

if(PIRKIT_INSTALL)
  add_subdirectory(packaging)
endif()

if(PIRKIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
