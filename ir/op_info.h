/* What is known of an op: its name, its row, and how passes must take it. */
#ifndef PIR_IR_OP_INFO_H
#define PIR_IR_OP_INFO_H

#include "ir/signature.h"

/* Shared by all ops that have one name and behave alike. */
typedef struct pir_op_info {
    pir_span name; /* interned */
    /* What the op does: its row; for a lowered op, the row of its op_name; and for one that has no
     * row or does not fit it, a stand-in that allows any effect. */
    const pir_signature *sig;
    const pir_signature *row; /* the row of `name`, fitting or not; NULL if there is none */
    uint32_t traits;          /* of `sig`, with its condition applied, and PIR_FROZEN */
    unsigned code;            /* what rules match: PIR_NO_CODE if the op is frozen */
    uint32_t index;           /* dense in the context, for side tables */
    struct pir_op_info *base; /* the first info of this name, which readers look up */
    struct pir_op_info *next; /* of this name */
} pir_op_info;

/* Returns the base info for `name`. */
const pir_op_info *pir_op_info_named(pir_context *ctx, pir_span name);

/* Points op->info at the variant that suits its operands, results and attributes. Call it once an
 * op is complete, and when its attributes change. */
bool pir_op_classify(pir_op *op);

/* Checks an op against its row, if it has one; with `complete`, each attribute there must be
 * present. If it does not fit, writes the reason into `why` and returns false. */
bool pir_op_fits(const pir_op *op, bool complete, char *why, size_t size);

/* Whether `op` may write its operand `index`. */
bool pir_op_writes_operand(const pir_op *op, size_t index);

#endif
