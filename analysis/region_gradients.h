/* Foresees where Paddle's backward pass of a region would go wrong. It may lose the gradient of a
 * value with two readers there, or of an outer one that it yields, if that loses a reader. And it
 * lacks an outer value if the ops at the top level need only that value's sizes, as `add` does. */
#ifndef PIR_ANALYSIS_REGION_GRADIENTS_H
#define PIR_ANALYSIS_REGION_GRADIENTS_H

#include "analysis/aliasing.h"

/* Whether it might once `value` replaces `result`; */
bool pir_upsets_region_gradient(const pir_aliasing *aliasing, const pir_value *result,
                                const pir_value *value);
/* once `user` reads an operand of `op` in place of its result; */
bool pir_bypass_upsets_region_gradient(const pir_aliasing *aliasing, const pir_op *user,
                                       const pir_op *op, const pir_value *operand);
/* once `op`, which is in a region, has gone; */
bool pir_removal_upsets_region_gradient(const pir_op *op);
/* or once `op` has left a branch of `root`. */
bool pir_inlining_upsets_region_gradient(const pir_op *op, const pir_op *root);

#endif
