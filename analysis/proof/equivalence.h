/* Compares what two programs do, as they stand. */
#ifndef PIR_ANALYSIS_PROOF_EQUIVALENCE_H
#define PIR_ANALYSIS_PROOF_EQUIVALENCE_H

#include "analysis/proof/run.h"
#include "ir/numbering.h"

typedef struct pir_doubt {
    pir_numbering numberings[2];
    pir_buffer text;
    bool exists;
} pir_doubt;

/* Looks for an output, a write or an effect that may differ, and then for a fault that only `after`
 * has. Returns false only if it could not try. */
bool pir_compare_programs(const pir_module *before, const pir_module *after, pir_doubt *doubt);

/* explain.c */

/* Puts the op as "pd_op.exp (%5, line 6)". */
void pir_put_op_mention(pir_doubt *doubt, int side, const pir_op *op);
/* Says where two terms part. */
void pir_explain_difference(pir_doubt *doubt, const pir_term *before, const pir_term *after);

#endif
