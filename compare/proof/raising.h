/* Raises a program from kernels to the ops that they stand for, so that the prover sees what it
 * computes. A lowered op and a oneDNN op become the plain op. An in-place form may become the plain
 * op and a write-back, which is an `assign_out_` of its result to the operand. */
#ifndef PIR_COMPARE_PROOF_RAISING_H
#define PIR_COMPARE_PROOF_RAISING_H

#include "dialects/ops.h"

typedef struct pir_raised_op {
    const pir_op *original;
    const char *name;   /* of the original, or of the op that it was lowered from */
    const char *kernel; /* interned; it tells kernels apart, and is NULL for a plain op */
    bool is_write_back;
    size_t position; /* of the original's result that a write-back gives */
} pir_raised_op;

typedef struct pir_raised {
    const pir_module *original;
    const pir_module *module;      /* the original itself if there was nothing to raise */
    PIR_VECTOR(pir_raised_op) ops; /* by op index; empty in that case */
    bool has_kernels;
    bool is_lowered;
} pir_raised;

/* Free both even after a failure. */
bool pir_raise_pair(pir_raised pair[2], const pir_module *before, const pir_module *after);
void pir_raised_free(pir_raised *raised);

/* Returns a raised copy, with its in-place forms whole. The caller destroys it. */
pir_module *pir_raise_kernels(const pir_module *module);

static inline pir_raised_op pir_raised_op_of(const pir_raised *raised, const pir_op *op)
{
    return raised->ops.items ? raised->ops.items[op->index] : (pir_raised_op){op, pir_op_name(op)};
}

const pir_value *pir_original_value(const pir_raised *raised, const pir_value *value);

/* Whether it has an attribute that bears on its results, and that its row does not know. */
bool pir_has_foreign_attr(const pir_signature *row, pir_attrs attrs);

#endif
