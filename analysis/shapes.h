/* Symbolic shapes and small contents of every value, through writes and control flow. */
#ifndef PIR_ANALYSIS_SHAPES_H
#define PIR_ANALYSIS_SHAPES_H

#include "analysis/buffers.h"
#include "dialects/infer/infer.h"

typedef enum pir_shapes_goal {
    /* Facts that hold whenever a value is read. Recorded types count only where no rule applies,
     * and what does not fit is merely unknown. */
    PIR_FOR_FOLDING,
    /* New types. A recorded size counts until something before it changes, and what does not fit
     * is an error. */
    PIR_FOR_TYPING,
    PIR_FOR_TYPING_AFRESH, /* and no recorded size counts, but those of inputs and parameters */
} pir_shapes_goal;

typedef struct pir_value_shape {
    const pir_fact *fact;
    uint32_t widened; /* of a loop's argument: a bit for each dimension that changes as it runs */
    bool is_stale;    /* its recorded type, and those after it, may no longer hold */
    bool is_volatile; /* a write may change its unknown dimensions */
    bool is_resized;  /* at a class's root: a write changes its known dimensions */
} pir_value_shape;

typedef struct pir_shapes {
    const pir_buffers *buffers; /* NULL until they are found */
    pir_shapes_goal goal;
    pir_symbols symbols;
    PIR_VECTOR(pir_value_shape) values;
    PIR_VECTOR(const pir_fact *) scratch;
    const pir_op *first_misfit; /* or first op whose recorded type is wrong */
    size_t num_misfits;
    bool any_stale;
    bool any_resized; /* newly, in this sweep */
    int muted;        /* inside a branch that cannot run */
} pir_shapes;

/* `input_types`, by value index, may be NULL; an entry that is not replaces an input's type. */
bool pir_shapes_find(pir_shapes *shapes, const pir_buffers *buffers, pir_shapes_goal goal,
                     const pir_type *const *input_types);
void pir_shapes_free(pir_shapes *shapes);

/* What holds for `value` at a read; opaque if nothing is known. */
const pir_fact *pir_fact_of(pir_shapes *shapes, const pir_value *value);

/* Finds the facts of a new op without regions, whose operands have theirs. */
bool pir_shapes_add_op(pir_shapes *shapes, const pir_op *op);

#endif
