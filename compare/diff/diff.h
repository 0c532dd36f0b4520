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
    pir_rounding rounding;
    PIR_VECTOR(pir_change) changes;
    size_t counts[PIR_NUM_CHANGE_KINDS];
};

/* The op of the other side that `op` is matched with, or NULL. */
static inline const pir_op *pir_partner_of(const pir_diff *diff, int side, const pir_op *op)
{
    uint32_t partner = diff->partners[side][diff->sides[side].items[op->index]];
    return partner == PIR_UNMATCHED ? NULL : diff->sides[!side].ops[partner];
}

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
                          pir_buffer *scratch, pir_buffer *out);
bool pir_compare_operands(const pir_diff *diff, const pir_op *before, const pir_op *after,
                          pir_buffer *out);
bool pir_compare_program_args(const pir_diff *diff, pir_buffer *out);

#endif
