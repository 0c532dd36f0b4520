/* What is known of an op: its name, its row, and how passes must take it. */
#ifndef PIR_IR_OP_INFO_H
#define PIR_IR_OP_INFO_H

#include "ir/signature.h"

/* Shared by all ops that have one name and behave alike. */
typedef struct pir_op_info {
    pir_span name; /* interned */
    /* What the op does: its row; for a lowered op, that of the op it stands for; and for one that
     * has no row or does not fit it, a stand-in that allows any effect. */
    const pir_signature *sig;
    const pir_signature *row; /* the row of `name`, fitting or not; NULL if there is none */
    pir_traits traits;        /* of `sig`, with its condition applied, and PIR_OPAQUE */
    unsigned code;            /* what rules match: PIR_NO_CODE if the op is opaque */
    uint32_t index;           /* dense in the context, for side tables */
    struct pir_op_info *base; /* the first info of this name, which readers look up */
    struct pir_op_info *next; /* of this name */
} pir_op_info;

/* Returns the base info for `name`. */
const pir_op_info *pir_op_info_named(pir_context *ctx, pir_span name);

/* The same if the name has been met or registered; otherwise NULL. */
const pir_op_info *pir_op_info_find(const pir_context *ctx, const char *name);
/* Gives a name that has not been met its row. */
bool pir_op_info_add(pir_context *ctx, const pir_signature *row);

/* Points op->info at the variant that suits its operands, results and attributes. Call it once an
 * op is complete, and when its attributes change. */
bool pir_op_classify(pir_op *op);

/* Checks an op against its row, if it has one; with `complete`, each attribute there must be
 * present. If it does not fit, writes the reason into `why` and returns false. */
bool pir_op_matches_def(const pir_op *op, bool complete, char *why, size_t size);
/* The same for the op as it would be with `attrs`, which must be complete. */
bool pir_op_would_match_def(const pir_op *op, pir_attrs attrs, char *why, size_t size);
/* `value` in the kind that the op's row gives the interned `name`. NULL after an error. */
const pir_attr *pir_op_convert_attr(const pir_op *op, const char *name, const pir_attr *value);
/* The op's attributes, with the default of each that it lacks. */
pir_attrs pir_op_full_attrs(const pir_op *op);

/* Shows the whole of `row`, which may be NULL, after an error about an op that was to fit it. */
void pir_note_signature(pir_context *ctx, pir_location location, const pir_signature *row);

/* The attribute that names an input, an output or a parameter; NULL if there is none. */
const pir_attr *pir_op_binding(const pir_op *op);

#endif
