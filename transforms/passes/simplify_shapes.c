/* Simplifies code that reads and sets dynamic shapes, by their symbolic sizes. */
#include "dialects/ops.h"
#include "ir/builder.h"
#include "pirkit/pd.h"
#include "transforms/builtin_passes.h"
#include "transforms/rewriter.h"

enum {
    MAX_USERS_CHECKED = 64,
};

/* Reads of sizes */

typedef struct known_sizes {
    pir_value *value;
    const pir_abstract *abstract;
} known_sizes;

static bool holds_the_same(const void *item, const void *key)
{
    const known_sizes *a = item;
    const known_sizes *b = key;
    return a->value->type == b->value->type && a->abstract->num_data == b->abstract->num_data &&
           memcmp(a->abstract->data, b->abstract->data, a->abstract->num_data * sizeof(pir_sym)) ==
               0;
}

/* A read of sizes -> an earlier one that gives the same, even if from another tensor. */
static pir_rewrite merge_equal_sizes(pir_rewriter *rw, pir_op *op)
{
    if (!pir_op_has(op, PIR_PURE) || !op->num_operands || op->num_results != 1 ||
        pir_type_family(pir_result(op, 0)->type) != PIR_FAMILY_INTEGER ||
        pir_type_numel(pir_result(op, 0)->type) < 1)
        return PIR_NO_MATCH;
    known_sizes sizes = {pir_result(op, 0), pir_rewriter_abstract(rw, pir_result(op, 0))};
    if (!sizes.abstract->data || pir_has_constant_data(sizes.abstract))
        return PIR_NO_MATCH;

    uint64_t hash = pir_hash(sizes.abstract->data, sizes.abstract->num_data * sizeof(pir_sym), 0);
    known_sizes *earlier = pir_table_find(rw->state, hash, holds_the_same, &sizes);
    if (!earlier) {
        earlier = pir_arena_copy(&rw->shapes.symbols.arena, &sizes, sizeof sizes);
        return pir_table_add(rw->module->ctx, rw->state, hash, earlier) ? PIR_NO_MATCH : PIR_FAILED;
    }
    const pir_block *home = pir_value_block(earlier->value);
    if (home && pir_block_is_within(op->block, home) && earlier->value != sizes.value)
        return pir_rewriter_replace(rw, op, earlier->value);
    *earlier = sizes;
    return PIR_NO_MATCH;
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
    const pir_type *type = pir_result(op, 0)->type;
    pir_ints shape;
    if (!spell_shape(pir_rewriter_abstract(rw, pir_result(op, 0)), &shape))
        return pir_rewriter_decline(rw, "no constant shape gives its dimensions");
    pir_value *operands[] = {x, pir_pd_int_list(&rw->builder, shape.items, shape.count)};
    pir_op_spec spec = {"pd_op.reshape", operands, 2, .result_types = &type, .num_results = 1};
    return pir_rewriter_replace(rw, op, pir_op_result(pir_builder_add(&rw->builder, &spec), 0));
}

static bool gives_back(pir_rewriter *rw, const pir_op *op, const pir_value *x)
{
    return x->type == pir_result(op, 0)->type &&
           !pir_differing_dims(pir_rewriter_abstract(rw, x),
                               pir_rewriter_abstract(rw, pir_result(op, 0)));
}

static bool is_reshape(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_RESHAPE) || pir_op_is(op, PIR_PD_FLATTEN) ||
           pir_op_is(op, PIR_PD_SQUEEZE) || pir_op_is(op, PIR_PD_UNSQUEEZE);
}

/* reshape(reshape(x)) -> reshape(x), or x. */
static pir_rewrite fold_reshape_of_reshape(pir_rewriter *rw, pir_op *outer)
{
    const pir_value *middle = pir_operand(outer, 0);
    const pir_op *inner =
        is_reshape(pir_defining_op(middle)) ? pir_rewriter_producer(rw, middle, NULL) : NULL;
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
    for (const pir_use *use = shape->first_use; use && count++ < MAX_USERS_CHECKED; use = use->next)
        if (!pir_op_is(use->op, PIR_PD_RESHAPE))
            return false;
    return true;
}

/* reshape(x, stack(sizes)) -> reshape(x, constant) */
static pir_rewrite fold_computed_shape(pir_rewriter *rw, pir_op *reshape)
{
    const pir_value *shape = pir_operand(reshape, 1);
    const pir_op *source = pir_defining_op(shape);
    if (!source || !source->num_operands || !pir_op_has(source, PIR_PURE))
        return PIR_NO_MATCH;
    if (!only_reshapes_use(shape))
        return pir_rewriter_decline(rw, "other ops need the computed shape");
    return reshape_directly(rw, reshape, pir_operand(reshape, 0));
}

static pir_rewrite simplify_shapes(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rules[] = {
        {"reshape-of-reshape", "pd_op.reshape pd_op.flatten pd_op.squeeze pd_op.unsqueeze",
         fold_reshape_of_reshape},
        {"computed-shape", "pd_op.reshape", fold_computed_shape},
        {"equal-sizes", NULL, merge_equal_sizes},
    };
    pir_table seen = {0};
    (void)module;
    rw->state = &seen;
    pir_rewrite outcome = pir_rewriter_apply(rw, rules, PIR_COUNT_OF(rules));
    rw->state = NULL;
    pir_table_free(&seen);
    return outcome;
}

const pir_pass pir_simplify_shapes_pass = {
    .name = "simplify_shapes_pass",
    .summary = "Merge reads of one size, and shorten chains of reshapes and of their shapes",
    .run = simplify_shapes,
};
