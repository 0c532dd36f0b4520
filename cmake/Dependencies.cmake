# Finds the system's packages, or stops with the name of the one to install.
function(pirkit_require variable what package)
  if(NOT ${variable})
    message(FATAL_ERROR "pirkit needs ${what}. On Debian or Ubuntu: apt-get install ${package}")
  endif()
endfunction()

find_path(XXHASH_INCLUDE_DIR xxhash.h)
pirkit_require(XXHASH_INCLUDE_DIR "xxhash.h" libxxhash-dev)

find_path(UTHASH_INCLUDE_DIR uthash.h)
pirkit_require(UTHASH_INCLUDE_DIR "uthash.h" uthash-dev)

find_path(YAJL_INCLUDE_DIR yajl/yajl_parse.h)
if(SKBUILD)
  # A wheel must need nothing beyond libc.
  find_library(YAJL_LIBRARY NAMES libyajl_s.a libyajl.a)
else()
  find_library(YAJL_LIBRARY yajl)
endif()
pirkit_require(YAJL_INCLUDE_DIR "yajl's headers" libyajl-dev)
pirkit_require(YAJL_LIBRARY "the yajl library" libyajl-dev)
