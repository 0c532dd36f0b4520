/* Where the sign of a zero matters. `x + 0` turns -0.0 into 0.0, so it may go only where no later
 * op turns that difference into a different number, as `1 / x` does. */
#ifndef PIR_ANALYSIS_ZERO_SIGN_H
#define PIR_ANALYSIS_ZERO_SIGN_H

#include "analysis/aliasing.h"

/* Whether the sign of a zero in `value` may change more than the sign of zeros in the outputs. */
bool pir_sign_is_observed(pir_aliasing *aliasing, const pir_value *value);

/* Whether `value` may hold -0.0 when `reader` runs. */
bool pir_may_be_negative_zero(const pir_aliasing *aliasing, const pir_value *value,
                              const pir_op *reader);

#endif
