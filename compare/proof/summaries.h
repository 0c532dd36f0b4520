/* Sums each rewrite up, as "matmul, add to fc", and counts like ones together. */
#ifndef PIR_COMPARE_PROOF_SUMMARIES_H
#define PIR_COMPARE_PROOF_SUMMARIES_H

#include "compare/proof/equivalence.h"

enum {
    PIR_MAX_REWRITE_NAMES = 8,
};

typedef struct pir_rewrite_side {
    const pir_op *ops[PIR_MAX_REWRITE_NAMES + 1]; /* of distinct names */
    size_t count;
    const pir_op *last;
} pir_rewrite_side;

typedef struct pir_found_rewrite {
    pir_rewrite_side sides[2];
    unsigned conditions;
    const pir_finding *doubt;
    size_t group;
} pir_found_rewrite;

typedef PIR_VECTOR(pir_found_rewrite) pir_found_rewrites;

void pir_add_to_side(const pir_raised *program, pir_rewrite_side *names, const pir_op *op);
bool pir_group_rewrites(const pir_task *task, pir_found_rewrites *rewrites, pir_describer *d,
                        pir_proof *proof);

#endif
