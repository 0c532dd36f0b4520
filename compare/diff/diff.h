/* The inside of a diff. Side 0 is the earlier program, and side 1 the later. */
#ifndef PIR_COMPARE_DIFF_DIFF_H
#define PIR_COMPARE_DIFF_DIFF_H

#include "compare/diff/align.h"
#include "compare/rounding.h"
#include "ir/numbering.h"
#include "pirkit/diff.h"

typedef struct pir_diff_side {
    const pir_module *module;
    uint32_t count;
    const pir_op **ops; /* in the order of printing; an op's place here is its item */
    uint32_t *items;    /* by op index */
    bool *has_moved;    /* by item */
    pir_numbering numbering;
} pir_diff_side;

struct pir_diff {
    pir_context *ctx;
    pir_diff_side sides[2];
    uint32_t *partners[2];
    bool *is_rewritten; /* by item of the later side */
    pir_rounding rounding;
    PIR_VECTOR(pir_change) changes;
    size_t counts[PIR_NUM_CHANGE_KINDS];
};

static inline uint32_t pir_item_of(const pir_diff *diff, int side, const pir_op *op)
{
    return diff->sides[side].items[op->index];
}

/* Whether an op of the later side is new or changed, and so may do the work of other ops. */
static inline bool pir_is_rewritten(const pir_diff *diff, const pir_op *op)
{
    return diff->is_rewritten[pir_item_of(diff, 1, op)];
}

/* The op of the other side that `op` is matched with, or NULL. */
static inline const pir_op *pir_partner_of(const pir_diff *diff, int side, const pir_op *op)
{
    uint32_t partner = diff->partners[side][pir_item_of(diff, side, op)];
    return partner == PIR_UNMATCHED ? NULL : diff->sides[!side].ops[partner];
}

/* diff.c */

/* Puts what pir_diff_describe says; with `names_only`, attributes are only named. */
void pir_put_differences(pir_buffer *out, const pir_diff *diff, const pir_change *change,
                         bool names_only);

/* names.c */

/* The op's name, or if it is lowered, that of the op that it stands for. */
pir_span pir_unlowered_name(const pir_op *op);
/* The same without a dialect or the mark of an in-place form. */
pir_span pir_stem_of(const pir_op *op);
/* Whether `name` is any of these, with or without its dialect. */
bool pir_op_goes_by(const pir_op *op, const char *name);

/* heirs.c */

/* By op index of the earlier side: for an op that is gone, the later op that took over its work, or
 * NULL. The caller frees the array. */
const pir_op **pir_find_heirs(const pir_diff *diff);

/* match.c */
bool pir_match_ops(pir_diff *diff);

/* compare.c */

/* Whether an attribute says anything of the op, as against its numbering or its source. */
bool pir_attr_counts(const char *name);
/* Like pir_put_rounded, and leaves out what comes from the clock or an address. */
void pir_put_comparable(pir_buffer *out, const pir_diff *diff, int side, pir_named_attr attr);
bool pir_values_correspond(const pir_diff *diff, const pir_value *before, const pir_value *after);

/* Each returns whether there is a difference, and puts a line for each into `out`, unless that is
 * NULL. `scratch` is a buffer that grows. */
bool pir_compare_contents(const pir_diff *diff, const pir_op *before, const pir_op *after,
                          bool names_only, pir_buffer *scratch, pir_buffer *out);
bool pir_compare_operands(const pir_diff *diff, const pir_op *before, const pir_op *after,
                          pir_buffer *out);
bool pir_compare_program_args(const pir_diff *diff, pir_buffer *out);

#endif
