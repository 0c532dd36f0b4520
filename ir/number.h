/* Numbers to and from text, the same in every locale. */
#ifndef PIR_IR_NUMBER_H
#define PIR_IR_NUMBER_H

#include "ir/support/buffer.h"

/* Each reads the whole of `text`, and returns false if it is no such number. */
bool pir_parse_int(pir_span text, int64_t *number);
/* Takes decimals, inf and nan. With `single`, rounds straight to a float. */
bool pir_parse_real(const pir_context *ctx, pir_span text, bool single, double *number);

/* Puts `number` as %g does with that many significant digits. */
void pir_put_real(pir_buffer *buffer, double number, int digits);
/* The fewest digits, from 6 up, that read back as `number`: as a float if `single`. */
int pir_exact_digits(const pir_context *ctx, double number, bool single);

#endif
