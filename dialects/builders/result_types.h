/* Infers the result types of an op that is being built. */
#ifndef PIR_DIALECTS_BUILDERS_RESULT_TYPES_H
#define PIR_DIALECTS_BUILDERS_RESULT_TYPES_H

#include "dialects/ops.h"

bool pir_infer_result_types(pir_op *op);

#endif
