/* Constants that leave the other operand of an op as it is. */
#ifndef PIR_TRANSFORMS_PASSES_NEUTRAL_H
#define PIR_TRANSFORMS_PASSES_NEUTRAL_H

#include "transforms/passes/shorthand.h"

extern const pir_pass_option pir_tolerance_option;

/* Whether `number` acts on `x` as `neutral` does. The pass's tolerance applies to floats only: on
 * integers, a factor just under 1 is cut to 0. */
bool pir_is_near(const pir_rewriter *rw, const pir_value *x, double number, double neutral);

/* If operand `side` of the binary `op` is the constant `neutral`, and does not broadcast the other
 * operand or change its type, returns that other operand. */
pir_value *pir_beside_neutral(pir_rewriter *rw, const pir_op *op, size_t side, double neutral);

#endif
