/* Compares what two programs do, as they stand. */
#ifndef PIR_COMPARE_PROOF_EQUIVALENCE_H
#define PIR_COMPARE_PROOF_EQUIVALENCE_H

#include "compare/proof/run.h"

/* What the prover finds: a proof whose ops are not described yet, and which has no sentence. */
typedef struct pir_finding {
    pir_proof *proof;
    const pir_value *written; /* by an unseen write */
} pir_finding;

/* Looks for an output, a write or an effect that may differ, and then for a fault that only `after`
 * has. Returns false only if it could not try. */
bool pir_compare_programs(const pir_module *before, const pir_module *after, pir_theory *theory,
                          pir_finding *finding);

/* A port is an op that is an input or an output. One without a name has "". */
static inline const char *pir_port_name(const pir_op *op)
{
    return pir_attr_span(pir_op_binding(op)).data;
}

static inline const pir_type *pir_port_type(const pir_op *op)
{
    return (pir_op_has(op, PIR_INPUT) ? pir_result(op, 0) : pir_operand(op, 0))->type;
}

/* causes.c: finds where two terms part, and why. */
void pir_find_cause(pir_finding *finding, const pir_term *before, const pir_term *after);

/* words.c: makes the proof's `reason` of its other fields. */
bool pir_word_proof(pir_context *ctx, pir_proof *proof);

#endif
