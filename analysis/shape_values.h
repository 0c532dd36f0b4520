/* Settles what is known of one value, from what a rule says, its recorded type, and its writes. */
#ifndef PIR_ANALYSIS_SHAPE_VALUES_H
#define PIR_ANALYSIS_SHAPE_VALUES_H

#include "analysis/shapes.h"

#define PIR_ALL_DIFFER UINT32_MAX

static inline pir_value_shape *pir_shape_of(const pir_shapes *shapes, const pir_value *value)
{
    return &shapes->values.items[value->index];
}

static inline pir_value_shape *pir_class_shape(const pir_shapes *shapes, const pir_value *value)
{
    const pir_buffers *buffers = shapes->buffers;
    return &shapes->values.items[pir_buffer_of(buffers, value) - buffers->values.items];
}

static inline void pir_note_misfit(pir_shapes *shapes, const pir_op *op)
{
    if (!shapes->num_misfits++)
        shapes->first_misfit = op;
}

bool pir_is_stale(const pir_shapes *shapes, const pir_value *value);

/* A bit for each dimension that may differ; PIR_ALL_DIFFER if even the ranks do. With
 * `known_only`, just those that `a` knows as a number. */
uint32_t pir_differing_dims(const pir_fact *a, const pir_fact *b, bool known_only);
/* `fact` without its contents, and with the dimensions in `mask` unknown. */
const pir_fact *pir_widen(pir_shapes *shapes, const pir_fact *fact, uint32_t mask);

/* Whether `recorded` states a size that `fact` does not. */
bool pir_contradicts(const pir_fact *fact, const pir_type *recorded);

/* `inferred` is NULL if no rule gave the value. */
bool pir_settle(pir_shapes *shapes, const pir_value *value, const pir_fact *inferred,
                bool is_stale);

#endif
