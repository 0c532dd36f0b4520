/* Foresees what Paddle Inference's own passes would make of a rewritten program. By default it
 * merges equal ops, folds constants and drops unused ops, and it gets some of each wrong. A rewrite
 * that is right in itself must not lead it there.
 *
 * Values that it may take for equal form a class, as in congruence closure: when a replacement
 * joins two classes, their users may become equal in turn.
 *
 * An anchor is an op that matters beyond its result, and that Paddle heeds only while that result
 * is used. So is a reader of a value that is written deep in a region, since only its results make
 * that write wait. What is computed from an anchor must stay so. */
#ifndef PIR_ANALYSIS_LOOKAHEAD_H
#define PIR_ANALYSIS_LOOKAHEAD_H

#include "analysis/hazards.h"
#include "dialects/infer/infer.h"

typedef struct pir_lookalike {
    const pir_value *parent;       /* NULL at the root of a class */
    const pir_value *next;         /* in the ring of its class; NULL if it is alone */
    uint32_t others;               /* at the root: how many more the class has */
    uint16_t flags;                /* at the root */
    bool leads_to_pair;            /* of ops that are equal already, and must not be merged */
    uint64_t anchors;              /* a bit for each anchor that it is computed from */
    struct pir_spelling *spelling; /* the first whose newest operand is of this class */
} pir_lookalike;

typedef struct pir_lookahead {
    const pir_aliasing *aliasing; /* NULL unless it is started */
    PIR_VECTOR(pir_lookalike) values;
    pir_table spellings; /* the others; most values have one user, and so need no table */
    pir_symbols symbols; /* whose arena has the spellings too */
    size_t steps_undone;
    uint32_t num_anchors;
} pir_lookahead;

/* Whether Paddle could go wrong on more than a constant that a rule builds. */
bool pir_lookahead_is_needed(const pir_aliasing *aliasing);
/* Does nothing if it is started already. Until then, the calls below find no hazard. */
bool pir_lookahead_start(pir_lookahead *look, const pir_aliasing *aliasing);
void pir_lookahead_free(pir_lookahead *look);

/* Sets `hazard` if Paddle Inference could go wrong once `value` replaces `result`, and otherwise
 * takes the replacement as made. Returns false if memory ran out. */
bool pir_lookahead_replace(pir_lookahead *look, const pir_value *result, const pir_value *value,
                           pir_reason *hazard);

/* The value that stands for all that Paddle may take for equal to `value`. */
const pir_value *pir_lookahead_class(const pir_lookahead *look, const pir_value *value);

/* Whether `op` matters to Paddle even if it is unused, as when it keeps an anchor in use. */
bool pir_lookahead_holds_anchor(const pir_lookahead *look, const pir_op *op);

/* Takes in a new op without regions. */
bool pir_lookahead_add_op(pir_lookahead *look, const pir_op *op);
/* What Paddle could do wrong to such an op, which comes in the place of `replaced`. This and the
 * next two need it started. */
pir_reason pir_lookahead_new_op_hazard(const pir_lookahead *look, const pir_op *op,
                                       const pir_op *replaced);
/* Whether Paddle may merge the value with one that shares its buffer. */
bool pir_would_be_shared(const pir_lookahead *look, const pir_value *value);
/* `op` is about to be changed to equal `copy`, which then goes. */
void pir_lookahead_take_over(pir_lookahead *look, const pir_op *copy, const pir_op *op);

/* Between lookahead.c and anchors.c */

static inline pir_lookalike *pir_lookalike_of(const pir_lookahead *look, const pir_value *value)
{
    return &look->values.items[value->index];
}

/* `has_pair` says that some value leads to a pair. */
void pir_find_anchors(pir_lookahead *look, bool has_pair);
/* Paddle folds no user of a constant vector that has several, which spares one that is written. */
bool pir_keeps_vector_unfolded(const pir_lookahead *look, const pir_op *op);
/* `op` may be NULL. */
uint64_t pir_anchors_read_by(const pir_lookahead *look, const pir_op *op);

#endif
