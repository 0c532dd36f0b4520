#include "analysis/shape_values.h"

/* What a tensor array holds comes from writes, which may be anywhere. */
bool pir_is_stale(const pir_shapes *shapes, const pir_value *value)
{
    return pir_shape_of(shapes, value)->is_stale ||
           (shapes->any_stale && value->type->kind == PIR_TYPE_OPAQUE);
}

uint32_t pir_differing_dims(const pir_fact *a, const pir_fact *b, bool known_only)
{
    if (a->kind != PIR_TYPE_TENSOR)
        return a->kind == PIR_TYPE_OPAQUE && known_only ? 0 : PIR_ALL_DIFFER;
    if (b->kind != PIR_TYPE_TENSOR || a->rank != b->rank || a->rank == PIR_MAX_RANK)
        return PIR_ALL_DIFFER;
    uint32_t mask = 0;
    for (size_t i = 0; i < a->rank; i++)
        if (!pir_sym_equal(a->dims[i], b->dims[i]) && (!known_only || pir_is_const(a->dims[i])))
            mask |= 1U << i;
    return mask;
}

const pir_fact *pir_widen(pir_shapes *shapes, const pir_fact *fact, uint32_t mask)
{
    if (mask == PIR_ALL_DIFFER || fact->kind != PIR_TYPE_TENSOR)
        return &pir_no_fact;
    pir_dims dims = pir_dims_of(fact);
    for (size_t i = 0; i < dims.count; i++)
        dims.at[i] = mask >> i & 1 ? pir_new_size(&shapes->symbols) : dims.at[i];
    return pir_tensor_fact(&shapes->symbols, fact->dtype, &dims);
}

static bool has_form_of(const pir_fact *fact, const pir_type *type)
{
    return fact->kind == type->kind &&
           fact->rank == (type->kind == PIR_TYPE_VECTOR ? type->num_elements : type->rank);
}

/* With `or_unknown`, a dimension that `fact` does not know agrees with any. */
static bool agrees(const pir_fact *fact, const pir_type *type, bool or_unknown)
{
    if (!has_form_of(fact, type))
        return fact->kind == PIR_TYPE_OPAQUE;
    for (size_t i = 0; i < fact->rank; i++)
        if (fact->kind == PIR_TYPE_VECTOR
                ? !agrees(fact->elements[i], type->elements[i], or_unknown)
                : type->dims[i] >= 0 && !pir_sym_is(fact->dims[i], type->dims[i]) &&
                      (!or_unknown || pir_is_const(fact->dims[i])))
            return false;
    return true;
}

bool pir_contradicts(const pir_fact *fact, const pir_type *recorded)
{
    return !agrees(fact, recorded, false);
}

/* `fact` in the dtype of `type`, and if `with_sizes`, with the sizes that only `type` knows. */
static const pir_fact *meet(pir_symbols *s, const pir_fact *fact, const pir_type *type,
                            bool with_sizes)
{
    if (fact->kind == PIR_TYPE_VECTOR && has_form_of(fact, type)) {
        const pir_fact **elements = pir_symbols_alloc(s, fact->rank * sizeof *elements);
        for (size_t i = 0; elements && i < fact->rank; i++)
            elements[i] = meet(s, fact->elements[i], type->elements[i], with_sizes);
        return pir_vector_fact(s, elements, fact->rank);
    }
    with_sizes = with_sizes && pir_contradicts(fact, type);
    if (fact->kind != PIR_TYPE_TENSOR || type->kind != PIR_TYPE_TENSOR ||
        (!with_sizes && fact->dtype == type->dtype))
        return fact;
    pir_dims dims = pir_dims_of(fact);
    for (size_t i = 0; with_sizes && i < dims.count; i++)
        dims.at[i] = type->dims[i] >= 0 ? pir_const(type->dims[i]) : dims.at[i];
    return pir_tensor_fact(s, type->dtype, &dims);
}

/* Such as cpu_tensor<2x3xf32>, whose sizes we cannot change. */
static bool states_opaque_sizes(const pir_type *type)
{
    for (size_t i = 0; i < type->num_elements; i++)
        if (states_opaque_sizes(type->elements[i]))
            return true;
    const char *fields = type->kind == PIR_TYPE_OPAQUE ? strchr(type->text.data, '<') : NULL;
    return fields && fields[1] && strchr("-0123456789", fields[1]);
}

/* Paddle's versions disagree on the ranks of an op's lesser results, and may leave them out. */
static bool rule_applies(const pir_shapes *shapes, const pir_value *value, const pir_fact *inferred)
{
    if (!inferred || inferred->kind == PIR_TYPE_OPAQUE || inferred->kind != value->type->kind)
        return false;
    const pir_op *op = pir_definer(value);
    bool is_lesser =
        op && value->position && !pir_slot_at(op->info->sig->results, value->position)->variadic;
    return !is_lesser || shapes->goal == PIR_FOR_TYPING_AFRESH ||
           has_form_of(inferred, value->type);
}

static bool is_written_after_definition(const pir_buffers *buffers, const pir_value *value)
{
    const pir_op *op = pir_definer(value);
    if (!op || !pir_is_ever_written(buffers, value))
        return !op;
    const pir_op *loop = pir_outermost_loop(op, NULL);
    return pir_writer_during(buffers, value, pir_time_of(buffers, loop ? loop : op) + 1,
                             PIR_END_OF_RUN);
}

static bool is_given(const pir_value *value)
{
    return !value->is_arg && pir_op_has(pir_definer(value), PIR_INPUT | PIR_PARAMETER);
}

static void account_for_writes(pir_shapes *shapes, const pir_value *value, pir_value_shape *shape)
{
    const pir_buffers *buffers = shapes->buffers;
    bool is_folding = shapes->goal == PIR_FOR_FOLDING;
    unsigned flags = pir_buffer_of(buffers, value)->flags;
    if (is_folding && flags & PIR_TYPE_UNSURE) {
        shape->fact = &pir_no_fact;
    } else if (pir_is_ever_written(buffers, value)) {
        if (pir_class_shape(shapes, value)->is_resized && !is_given(value))
            shape->fact = pir_fact_from_type(&shapes->symbols, value->type, shapes->any_stale);
        else if (is_written_after_definition(buffers, value))
            shape->fact = pir_without_contents(&shapes->symbols, shape->fact);
        shape->is_stale |= shapes->any_stale && pir_class_shape(shapes, value)->is_resized;
        shape->is_volatile = flags & PIR_MAY_RESIZE;
    }
}

static const pir_fact *as_input(pir_symbols *s, const pir_fact *fact)
{
    if (fact->kind != PIR_TYPE_TENSOR)
        return fact;
    pir_dims dims = pir_dims_of(fact);
    for (size_t i = 1; i < dims.count; i++)
        dims.at[i] = pir_is_const(dims.at[i]) ? dims.at[i] : pir_new_inner_size(s);
    return pir_tensor_fact(s, fact->dtype, &dims);
}

bool pir_settle(pir_shapes *shapes, const pir_value *value, const pir_fact *inferred, bool is_stale)
{
    pir_value_shape *shape = pir_shape_of(shapes, value);
    const pir_type *recorded = value->type;
    bool is_folding = shapes->goal == PIR_FOR_FOLDING;
    if (rule_applies(shapes, value, inferred)) {
        bool is_wrong = !agrees(inferred, recorded, true);
        is_stale |= is_wrong;
        if ((is_wrong || inferred->dtype != recorded->dtype) && !value->is_arg)
            pir_note_misfit(shapes, pir_definer(value));
        if (is_folding && is_wrong)
            shape->fact = &pir_no_fact; /* It may be the rule that is wrong. */
        else if (shapes->goal == PIR_FOR_TYPING_AFRESH)
            shape->fact = inferred;
        else
            shape->fact = meet(&shapes->symbols, inferred, recorded, !is_stale && !is_folding);
    } else if (is_stale && is_folding) {
        shape->fact = &pir_no_fact;
    } else if (is_stale && states_opaque_sizes(recorded)) {
        const pir_op *op =
            value->is_arg ? pir_block_parent(pir_value_block(value)) : pir_definer(value);
        return pir_op_error(op, "has a value of the type %s, whose sizes cannot be inferred",
                            recorded->text.data);
    } else {
        shape->fact = pir_fact_from_type(&shapes->symbols, recorded, is_stale);
    }
    if (!value->is_arg && pir_op_has(pir_definer(value), PIR_INPUT))
        shape->fact = as_input(&shapes->symbols, shape->fact);
    shape->is_stale = is_stale;
    shapes->any_stale |= is_stale;
    account_for_writes(shapes, value, shape);
    return true;
}

static const pir_fact *with_new_symbols(pir_shapes *shapes, const pir_fact *fact)
{
    pir_symbols *s = &shapes->symbols;
    if (fact->kind == PIR_TYPE_VECTOR) {
        const pir_fact **elements = pir_symbols_alloc(s, fact->rank * sizeof *elements);
        for (size_t i = 0; elements && i < fact->rank; i++)
            elements[i] = with_new_symbols(shapes, fact->elements[i]);
        return pir_vector_fact(s, elements, fact->rank);
    }
    uint32_t unknown = 0;
    for (size_t i = 0; i < fact->rank; i++)
        unknown |= (uint32_t)!pir_is_const(fact->dims[i]) << i;
    return unknown ? pir_widen(shapes, fact, unknown) : fact;
}

const pir_fact *pir_fact_of(pir_shapes *shapes, const pir_value *value)
{
    const pir_value_shape *shape =
        value->index < shapes->values.capacity ? pir_shape_of(shapes, value) : NULL;
    if (!shape || !shape->fact)
        return &pir_no_fact;
    return shape->is_volatile ? with_new_symbols(shapes, shape->fact) : shape->fact;
}
