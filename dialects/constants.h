/* What constant ops hold. None of this knows of later writes: passes ask the rewriter. */
#ifndef PIR_DIALECTS_CONSTANTS_H
#define PIR_DIALECTS_CONSTANTS_H

#include "dialects/ops.h"

/* Converts `number` to `dtype` as Paddle does when it fills a tensor. Returns false where that is
 * undefined, or depends on a rounding that we do not model. */
bool pir_convert_number(pir_dtype dtype, double number, double *converted);

/* Whether `op` fills a tensor of `dtype` with one real number. */
bool pir_constant_splat(const pir_op *op, pir_dtype dtype, double *number);
/* Whether `op` fills a tensor of `dtype` and `count` elements with a short list of integers. */
bool pir_constant_ints(const pir_op *op, pir_dtype dtype, int64_t count, pir_ints *ints);

#endif
