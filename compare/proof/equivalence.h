/* Compares what two programs do, as they stand. */
#ifndef PIR_COMPARE_PROOF_EQUIVALENCE_H
#define PIR_COMPARE_PROOF_EQUIVALENCE_H

#include "compare/proof/run.h"
#include "ir/numbering.h"

typedef struct pir_mismatch {
    pir_numbering numberings[2];
    pir_buffer text;
    bool exists;
} pir_mismatch;

/* Looks for an output, a write or an effect that may differ, and then for a fault that only `after`
 * has. Returns false only if it could not try. */
bool pir_compare_programs(const pir_module *before, const pir_module *after,
                          pir_mismatch *mismatch);

/* explain.c */

/* Puts the op as "pd_op.exp (%5, line 6)". */
void pir_put_op_mention(pir_mismatch *mismatch, int side, const pir_op *op);
/* Says where two terms part. */
void pir_explain_difference(pir_mismatch *mismatch, const pir_term *before, const pir_term *after);

#endif
