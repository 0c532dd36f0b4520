/* Symbolic shapes and small contents of every value, through writes and control flow. They are
 * derived from the inputs and parameters, and are the one source of sizes for every rule. */
#ifndef PIR_ANALYSIS_SHAPES_H
#define PIR_ANALYSIS_SHAPES_H

#include "analysis/aliasing.h"
#include "dialects/infer/infer.h"

/* Each mask is as from pir_differing_dims. */
typedef struct pir_value_shape {
    const pir_abstract *abstract; /* when it is defined */
    bool is_overwritten;          /* afterwards */
    uint32_t varying;             /* what those writes may change */
    uint32_t resized; /* at an alias set's root: what any write to the alias set changes */
    uint32_t carried; /* of a loop's argument: what changes from round to round */
} pir_value_shape;

/* Makes the analysis find types to record, in place of what is sure to hold. Rules then guess as
 * Paddle does, and an op that does not fit its operands is an error. */
typedef struct pir_typing {
    /* Says what `value` is, given what was inferred, which may be opaque. NULL after an error. */
    const pir_abstract *(*define)(struct pir_typing *typing, const pir_value *value,
                                  const pir_abstract *inferred);
} pir_typing;

typedef struct pir_shapes {
    const pir_aliasing *aliasing; /* NULL until they are found */
    pir_typing *typing;
    pir_symbols symbols;
    PIR_VECTOR(pir_value_shape) values;
    PIR_VECTOR(const pir_abstract *) scratch;
    bool any_resized; /* newly, in this sweep */
    int unsettled;    /* inside a loop whose sizes may still widen */
    int muted;        /* while sizes are unsettled, or in a branch that may not run with them */
} pir_shapes;

/* `typing` may be NULL. Leaves `shapes` zeroed if it fails. */
bool pir_shapes_find(pir_shapes *shapes, const pir_aliasing *aliasing, pir_typing *typing);
void pir_shapes_free(pir_shapes *shapes);

/* What holds for `value` at a read; opaque if nothing is known. */
const pir_abstract *pir_abstract_of(pir_shapes *shapes, const pir_value *value);

/* Updates: a new op without regions, whose operands have abstract values; and `value` taking over
 * the uses of `replaced`. */
bool pir_shapes_add_op(pir_shapes *shapes, const pir_op *op);
void pir_shapes_replace(pir_shapes *shapes, const pir_value *replaced, const pir_value *value);

#endif
