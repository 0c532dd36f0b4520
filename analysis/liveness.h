/* Which ops a program can do without. */
#ifndef PIR_ANALYSIS_LIVENESS_H
#define PIR_ANALYSIS_LIVENESS_H

#include "analysis/lookahead.h"
#include "pirkit/rewriter.h"

typedef PIR_VECTOR(pir_op *) pir_op_list;

/* Appends the ops that `needs` does not reach, users before the ops that they use. The ops inside
 * a dead op are not listed. PIR_OUTPUTS_ONLY needs no `look`. */
bool pir_find_dead_ops(const pir_aliasing *aliasing, const pir_lookahead *look, pir_needs needs,
                       pir_op_list *dead);

#endif
