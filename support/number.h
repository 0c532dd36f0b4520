/* Numbers to and from text, the same in every locale. */
#ifndef PIR_SUPPORT_NUMBER_H
#define PIR_SUPPORT_NUMBER_H

#include "support/buffer.h"

#include <stdarg.h>

/* vsnprintf */
int pir_vformat(char *text, size_t size, const char *format, va_list args) PIR_PRINTF(3, 0);

/* Each reads the whole of `text`, and returns false if it is no such number. */
bool pir_parse_int(pir_span text, int64_t *number);
/* Takes decimals, inf and nan. With `single`, rounds straight to a float. */
bool pir_parse_real(pir_span text, bool single, double *number);

/* Puts `number` as %g does with that many significant digits. */
void pir_put_real(pir_buffer *buffer, double number, int digits);
/* The fewest digits, from 6 up, that read back as `number`: as a float if `single`. */
int pir_exact_digits(double number, bool single);

#endif
