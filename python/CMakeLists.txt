find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
pirkit_require(Python_FOUND "Python 3.10 or later, with its headers" python3-dev)

set(package ${CMAKE_CURRENT_BINARY_DIR}/pirkit)
set(binding ${CMAKE_CURRENT_SOURCE_DIR}/binding)
set(table ${PROJECT_SOURCE_DIR}/dialects/ops.tsv)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/pirkit/*.h)
file(MAKE_DIRECTORY ${package})

add_custom_command(OUTPUT native.c VERBATIM
  DEPENDS ${binding}/write_native.py ${binding}/glue.h ${headers}
  COMMAND Python::Interpreter ${binding}/write_native.py native.c)
add_custom_command(OUTPUT ${package}/pd.py VERBATIM
  DEPENDS ${binding}/write_pd.py ${table}
  COMMAND Python::Interpreter ${binding}/write_pd.py ${table} ${package}/pd.py)

add_library(_native MODULE native.c binding/glue.c ${package}/pd.py)
set_source_files_properties(native.c PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(_native PRIVATE binding)
target_compile_definitions(_native PRIVATE Py_LIMITED_API=0x030A0000)
target_link_libraries(_native PRIVATE pirkit Python::Module)
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_native PROPERTIES
  PREFIX "" SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)

if(SKBUILD)
  install(TARGETS _native DESTINATION pirkit)
  install(FILES ${package}/pd.py DESTINATION pirkit)
else()
  # The package can be imported, and pir-paddle run, from the build folder.
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pirkit/*.py*
       pirkit/py.typed pirkit/paddle)
  foreach(file IN LISTS sources)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
  endforeach()
  configure_file(binding/pir-paddle.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/pir-paddle @ONLY)
endif()
