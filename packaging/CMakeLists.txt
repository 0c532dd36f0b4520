if(SKBUILD)
  install(TARGETS pir-opt pir-diff pir-reduce DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(DIRECTORY ../include/pirkit DESTINATION ${SKBUILD_DATA_DIR}/include) # for plug-ins
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(pir-opt pir-diff pir-reduce PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
else()
  set(static_libs "-lyajl -ldl -lm")
endif()
install(TARGETS pir-opt pir-diff pir-reduce)
install(TARGETS pirkit EXPORT pirkit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/pirkit TYPE INCLUDE)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md TYPE DOC)

# For find_package and pkg-config
set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pirkit)
install(EXPORT pirkit NAMESPACE pirkit:: FILE pirkitConfig.cmake DESTINATION ${cmake_dir})
write_basic_package_version_file(pirkitConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pirkitConfigVersion.cmake DESTINATION ${cmake_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(pirkit.pc.in pirkit.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pirkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Man pages, from --help
find_program(HELP2MAN help2man)
function(pirkit_man_page tool summary)
  add_custom_command(OUTPUT ${tool}.1 DEPENDS ${tool} VERBATIM
    COMMAND ${HELP2MAN} --no-info --name=${summary} --output=${tool}.1 $<TARGET_FILE:${tool}>)
  add_custom_target(${tool}-man ALL DEPENDS ${tool}.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${tool}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()
if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
  pirkit_man_page(pir-opt "verify, edit and optimise PaddlePaddle programs")
  pirkit_man_page(pir-diff "show what each pass did to a PaddlePaddle program")
  pirkit_man_page(pir-reduce "shrink a PaddlePaddle program while it keeps a fault")
else()
  message(STATUS "No man pages will be installed. For them: apt-get install help2man")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pirkit project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(NOT BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libyajl-dev) # to link the static library
endif()
include(CPack)
