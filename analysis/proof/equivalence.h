/* Compares what two programs do, as they stand. */
#ifndef PIR_ANALYSIS_PROOF_EQUIVALENCE_H
#define PIR_ANALYSIS_PROOF_EQUIVALENCE_H

#include "analysis/proof/run.h"
#include "ir/numbering.h"

typedef struct pir_doubt {
    /* What the caller gives. */
    const pir_numbering *numberings[2]; /* values that they do not have go without a name */
    uint32_t value_limits[2];
    pir_buffer *text;
    /* What is found. */
    bool exists;
    bool is_final;         /* no normal form can clear it */
    bool types_are_wrong;  /* in the earlier program, so rules that trust types must not run */
    const pir_op *missing; /* an op of the earlier program that the later seems to lack, or NULL */
} pir_doubt;

/* Both leave `doubt` as it is if they find none, and return false only if they could not try. */

/* Looks for an output, a write or an effect that may differ. */
bool pir_compare_programs(const pir_module *before, const pir_module *after, pir_doubt *doubt);
/* Looks for something that Paddle cannot run in `after`, and can in `before`. */
bool pir_compare_faults(const pir_module *before, const pir_module *after, pir_doubt *doubt);

/* explain.c */

/* Puts the op as "pd_op.exp (%5, line 6)". */
void pir_put_op_mention(const pir_doubt *doubt, int side, const pir_op *op);
/* Says where two terms part. */
void pir_explain_difference(pir_doubt *doubt, const pir_term *before, const pir_term *after);

#endif
