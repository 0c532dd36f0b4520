/* Simplifies code that reads and sets dynamic shapes, by their symbolic sizes. */
#include "transforms/passes/builtin.h"

enum {
    MAX_USERS_CHECKED = 64,
};

/* Reads of sizes */

typedef struct size_read {
    pir_rewriter *rw;
    const pir_value *value;
    const pir_abstract *sizes;
} size_read;

/* A read that has been erased gives its place to any other. */
static bool holds_the_same(const void *earlier, const void *key)
{
    const size_read *read = key;
    const pir_abstract *a = pir_rewriter_abstract(read->rw, earlier);
    return !pir_value_block(earlier) ||
           (pir_value_type(earlier) == pir_value_type(read->value) &&
            a->num_data == read->sizes->num_data &&
            memcmp(a->data, read->sizes->data, a->num_data * sizeof(pir_sym)) == 0);
}

/* A read of sizes -> an earlier one that gives the same, even if from another tensor. */
static pir_rewrite merge_equal_sizes(pir_rewriter *rw, pir_op *op)
{
    pir_value *value = pir_op_result(op, 0);
    if (pir_op_num_results(op) != 1 || family_of(value) != PIR_FAMILY_INTEGER ||
        !pir_op_num_operands(op) || pir_type_numel(pir_value_type(value)) < 1)
        return PIR_NO_MATCH;
    const pir_abstract *sizes = pir_rewriter_abstract(rw, value);
    if (!sizes->data || pir_has_constant_data(sizes))
        return PIR_NO_MATCH;

    pir_table *seen = pir_rewriter_state(rw);
    uint64_t hash = pir_hash(sizes->data, sizes->num_data * sizeof(pir_sym), 0);
    pir_table_slot *slot =
        pir_table_find_slot(seen, hash, holds_the_same, &(size_read){rw, value, sizes});
    if (!slot)
        return pir_table_add(pir_rewriter_context(rw), seen, hash, value) ? PIR_NO_MATCH
                                                                          : PIR_FAILED;
    const pir_block *home = pir_value_block(slot->item);
    if (home && pir_block_is_within(pir_op_block(op), home) && slot->item != value)
        return pir_rewriter_replace(rw, op, slot->item);
    slot->item = value;
    return PIR_NO_MATCH;
}

static void forget_sizes(pir_rewriter *rw)
{
    pir_table_free(pir_rewriter_state(rw));
}

/* Reshapes */

/* Spells `to` as a constant shape. Paddle takes a 0 literally when the operand is empty, so a 0
 * cannot stand for a dynamic size. */
static bool spell_shape(const pir_abstract *to, pir_ints *shape)
{
    size_t open = 0;
    if (to->kind != PIR_TYPE_TENSOR)
        return false;
    shape->count = to->rank;
    for (size_t i = 0; i < to->rank; i++) {
        if (pir_sym_is(to->dims[i], 0))
            return false;
        shape->items[i] = pir_is_const(to->dims[i]) ? to->dims[i].factor : -1;
        open += shape->items[i] == -1;
    }
    return open <= 1;
}

static pir_rewrite reshape_directly(pir_rewriter *rw, pir_op *op, pir_value *x)
{
    const pir_type *type = result_type(op);
    pir_ints shape;
    if (!spell_shape(pir_rewriter_abstract(rw, pir_op_result(op, 0)), &shape))
        return pir_rewriter_decline(rw, "no constant shape gives its dimensions");
    pir_value *operands[] = {x,
                             pir_pd_int_list(pir_rewriter_builder(rw), shape.items, shape.count)};
    pir_op_spec spec = {"pd_op.reshape", operands, 2, .result_types = &type, .num_results = 1};
    return pir_rewriter_replace(rw, op,
                                pir_op_result(pir_builder_add(pir_rewriter_builder(rw), &spec), 0));
}

static bool gives_back(pir_rewriter *rw, const pir_op *op, const pir_value *x)
{
    return pir_value_type(x) == result_type(op) &&
           !pir_differing_dims(pir_rewriter_abstract(rw, x),
                               pir_rewriter_abstract(rw, pir_op_result(op, 0)));
}

/* reshape(reshape(x)) -> reshape(x), or x. */
static pir_rewrite fold_reshape_of_reshape(pir_rewriter *rw, pir_op *outer)
{
    const pir_value *middle = pir_op_operand(outer, 0);
    const pir_op *inner = pir_op_is_a(pir_value_op(middle), PIR_RESHAPE)
                              ? pir_rewriter_producer(rw, middle, NULL)
                              : NULL;
    pir_value *x = pir_rewriter_look_through(rw, inner, 0);
    if (!x)
        return PIR_NO_MATCH;
    if (gives_back(rw, outer, x))
        return pir_rewriter_replace(rw, outer, x);
    if (!pir_value_has_one_use(middle))
        return pir_rewriter_decline(rw, "the inner reshape has other users");
    return reshape_directly(rw, outer, x);
}

static bool only_reshapes_use(const pir_value *shape)
{
    size_t count = 0;
    for (const pir_use *use = pir_value_first_use(shape); use && count++ < MAX_USERS_CHECKED;
         use = pir_use_next(use))
        if (!is_named(pir_use_op(use), "pd_op.reshape"))
            return false;
    return true;
}

/* reshape(x, stack(sizes)) -> reshape(x, constant) */
static pir_rewrite fold_computed_shape(pir_rewriter *rw, pir_op *reshape)
{
    const pir_value *shape = pir_op_operand(reshape, 1);
    const pir_op *source = pir_value_op(shape);
    if (!source || !pir_op_num_operands(source) || !pir_op_is_a(source, PIR_PURE))
        return PIR_NO_MATCH;
    if (!only_reshapes_use(shape))
        return pir_rewriter_decline(rw, "other ops need the computed shape");
    return reshape_directly(rw, reshape, pir_op_operand(reshape, 0));
}

static const pir_rule rules[] = {
    {"reshape-of-reshape", NULL, fold_reshape_of_reshape, PIR_RESHAPE},
    {"computed-shape", "pd_op.reshape", fold_computed_shape},
    {"equal-sizes", NULL, merge_equal_sizes, PIR_PURE},
};

const pir_pass pir_simplify_shapes_pass = {
    .name = "simplify_shapes_pass",
    .summary = "Merge reads of one size, and shorten chains of reshapes and of their shapes",
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
    .state_size = sizeof(pir_table),
    .end = forget_sizes,
};
