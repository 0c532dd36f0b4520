# Writes a file as the initialiser of a C string.
function(pirkit_embed source target)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(CONFIGURE OUTPUT "${target}" CONTENT "@bytes@ 0\n" @ONLY)
endfunction()
