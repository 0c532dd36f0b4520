# Turns dialects/ops.tsv into the rows and the codes that dialects/ops.c and ops.h include.
function(pirkit_write_op_table tsv folder)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${tsv}")
  file(READ "${tsv}" table)
  string(FIND "${table}" "\n" header_end)
  math(EXPR first_row "${header_end} + 1")
  string(SUBSTRING "${table}" ${first_row} -1 table)

  string(REPLACE "\t" "\", \"" rows "${table}")
  string(REGEX REPLACE "([^\r\n]+)\r?\n" "{\"\\1\"},\n" rows "${rows}")
  string(REPLACE "\"-\"" "NULL" rows "${rows}")
  file(CONFIGURE OUTPUT "${folder}/op_rows.inc" CONTENT "@rows@" @ONLY)

  string(REGEX REPLACE "([^\t\n]+)\t[^\n]*\n" "PIR_\\1,\n" codes "${table}")
  string(REPLACE "pd_op." "pd_" codes "${codes}")
  string(REPLACE "." "_" codes "${codes}")
  string(TOUPPER "${codes}" codes)
  file(CONFIGURE OUTPUT "${folder}/op_codes.inc" CONTENT "@codes@" @ONLY)
endfunction()
