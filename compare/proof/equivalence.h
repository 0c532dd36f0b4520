/* Compares what two programs do, as they stand. */
#ifndef PIR_COMPARE_PROOF_EQUIVALENCE_H
#define PIR_COMPARE_PROOF_EQUIVALENCE_H

#include "compare/proof/run.h"
#include "ir/numbering.h"

/* What the prover finds: a proof that names raised ops, does not describe them yet, and has no
 * sentence. */
typedef struct pir_finding {
    pir_proof proof;
    const pir_value *written; /* by an unseen write */
} pir_finding;

typedef PIR_VECTOR(const pir_op *) pir_ports;

typedef struct pir_comparison {
    pir_run runs[2];
    pir_ports inputs[2];
    pir_ports outputs[2];
    pir_finding finding;
    pir_rounding rounding;
    pir_drafts drafts;
    pir_terms terms;
} pir_comparison;

/* Looks for an output, a write or an effect that may differ, and then for a fault that only the
 * later program has. Returns false only if it could not try. Free `c` in any case. */
bool pir_compare_programs(pir_comparison *c, const pir_task *task);
void pir_comparison_free(pir_comparison *c);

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
void pir_find_cause(pir_finding *finding, const pir_task *task, const pir_term *before,
                    const pir_term *after);

/* words.c */

/* Start one with `programs` set, and free it. */
typedef struct pir_describer {
    const pir_raised *programs;
    pir_numbering numberings[2];
    bool is_numbered;
} pir_describer;

/* Makes a proof for the caller of a mismatch. What it says lives in the context. */
bool pir_describe_finding(pir_describer *d, const pir_finding *finding, pir_proof *proof);
void pir_describer_free(pir_describer *d);
/* Gives the mismatch of `proof` the cause of one of its rewrites. */
bool pir_blame(pir_context *ctx, pir_proof *proof, const pir_proof *doubt);

/* rewrites.c */

/* The conditions that the changes between the two programs rest on. */
unsigned pir_conditions_of_changes(const pir_comparison *c);
/* Groups those changes into rewrites, and lists them in `proof`. */
bool pir_list_rewrites(pir_comparison *c, pir_describer *d, pir_proof *proof);

#endif
