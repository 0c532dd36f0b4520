/* What Paddle's CPU kernels refuse, although the op has types. */
#ifndef PIR_DIALECTS_BUILDERS_KERNELS_H
#define PIR_DIALECTS_BUILDERS_KERNELS_H

#include "dialects/ops.h"

/* Takes an op that matches its row. Reports an error, and is false, if it would not run. */
bool pir_check_kernel(const pir_op *op);

#endif
