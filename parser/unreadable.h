/* Names the files that people bring by mistake. */
#ifndef PIR_PARSER_UNREADABLE_H
#define PIR_PARSER_UNREADABLE_H

#include "parser/source.h"

/* If the source is packed, encoded or of another format, reports which and returns false. */
bool pir_check_readable(const pir_source *source);

/* What to do about a file that is compressed, an archive or a pointer; NULL for any other. */
const char *pir_wrapping_of(pir_span text);

#endif
