/* Writes FileCheck patterns into a buffer that grows. */
#ifndef PIR_PRINTER_PATTERN_H
#define PIR_PRINTER_PATTERN_H

#include "support/buffer.h"

/* Matches `text`, and stays on one line. Nothing in it reads as syntax, or as a directive for
 * FileCheck, lit or --verify-diagnostics. */
void pir_put_literal(pir_buffer *out, pir_span text);
void pir_put_regex(pir_buffer *out, const char *regex);
/* Matches anything on the line. */
void pir_put_gap(pir_buffer *out);
bool pir_ends_in_gap(const pir_buffer *out);

#endif
