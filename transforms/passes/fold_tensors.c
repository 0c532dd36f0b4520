/* Replaces arithmetic on weights and other constants by the tensors that it gives. */
#include "transforms/passes/builtin.h"

#include <math.h>
#include <stdlib.h>

static bool is_inexact(const pir_rewriter *rw)
{
    return pir_rewriter_pass(rw) == &pir_inexact_folding_pass;
}

/* Paddle cannot hold -0.0 in an attribute. */
static pir_value *build_literal(pir_rewriter *rw, const pir_value *value, const pir_abstract *known)
{
    pir_context *ctx = pir_rewriter_context(rw);
    const pir_type *type = pir_value_type(value);
    size_t count = (size_t)pir_type_numel(type);
    const pir_attr **items = pir_alloc(ctx, count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        double number = pir_abstract_element(known, i);
        if (isnan(number) || (number == 0 && signbit(number))) {
            free(items);
            pir_rewriter_decline(rw, "an attribute cannot hold one of its elements");
            return NULL;
        }
        items[i] = pir_attr_f64(ctx, number);
    }
    pir_named_attr attrs[] = {
        {"values", items ? pir_attr_array(ctx, items, count) : NULL},
        {"shape", pir_attr_integers(ctx, PIR_ATTR_I64, pir_type_dims(type), pir_type_rank(type))},
        {"dtype", pir_attr_dtype(ctx, pir_type_dtype(type))},
        {"place", pir_attr_place(ctx, "undefined:0")},
    };
    free(items);
    pir_op_spec spec = {"pd_op.assign_value", NULL, 0, attrs, PIR_COUNT_OF(attrs), &type, 1};
    return pir_op_result(pir_builder_add(pir_rewriter_builder(rw), &spec), 0);
}

/* What was computed from trained weights is trained in their place. */
static pir_value *build_weight(pir_rewriter *rw, const pir_value *value, const pir_abstract *known)
{
    bool is_trained = pir_value_carries_gradient(value);
    if (is_trained && !is_inexact(rw)) {
        pir_rewriter_decline(rw, "a gradient goes through it");
        return NULL;
    }
    return pir_rewriter_add_constant(rw, pir_value_type(value), known->bytes, is_trained);
}

/* A program without weights gets none, and neither does a region. */
static pir_value *build_constant(pir_rewriter *rw, const pir_value *value)
{
    const pir_abstract *known = pir_rewriter_abstract(rw, value);
    bool is_small = (double)pir_type_numel(pir_value_type(value)) <=
                    pir_rewriter_option(rw, "max_literal_elements");
    if (known->is_approximate && !is_inexact(rw)) {
        pir_rewriter_decline(rw, "it would round otherwise than Paddle, or reads a trained weight");
        return NULL;
    }
    return is_small && !known->reads_weights ? build_literal(rw, value, known)
                                             : build_weight(rw, value, known);
}

/* A splat and a short list of integers are for constant_folding_pass. */
static bool is_known(pir_rewriter *rw, const pir_value *value)
{
    const pir_abstract *known = pir_rewriter_abstract(rw, value);
    return known->bytes && pir_confirms(known, pir_value_type(value)) &&
           pir_type_numel(pir_value_type(value)) > 0;
}

/* So is a reshape of a parameter, which it makes without a copy. */
static bool is_foldable(pir_rewriter *rw, const pir_op *op)
{
    bool is_needed = false;
    if (pir_op_is_a(op, PIR_RESHAPE) && pir_rewriter_weight(rw, pir_op_operand(op, 0)))
        return false;
    for (size_t i = 0; i < pir_op_num_results(op); i++) {
        const pir_value *result = pir_op_result(op, i);
        bool is_wanted = pir_value_first_use(result) || pir_op_num_results(op) == 1;
        if (is_wanted && !is_known(rw, result))
            return false;
        is_needed |= is_wanted;
    }
    return is_needed && pir_op_num_operands(op) && !pir_op_is_a(op, PIR_CONSTANT);
}

/* op -> constants, when its operands are. */
static pir_rewrite fold_known_tensors(pir_rewriter *rw, pir_op *op)
{
    if (!is_foldable(rw, op))
        return PIR_NO_MATCH;
    size_t count = pir_op_num_results(op);
    pir_value **values = pir_alloc(pir_rewriter_context(rw), count, sizeof *values);
    bool is_built = values != NULL;
    for (size_t i = 0; is_built && i < count; i++)
        if (pir_value_first_use(pir_op_result(op, i)) || count == 1)
            is_built = (values[i] = build_constant(rw, pir_op_result(op, i))) != NULL;
    pir_rewrite outcome = is_built ? pir_rewriter_replace_all(rw, op, values)
                          : values ? PIR_NO_MATCH
                                   : PIR_FAILED;
    free(values);
    return outcome;
}

typedef struct candidates {
    pir_rewriter *rw;
    pir_op **ops;
    size_t count;
} candidates;

static pir_walk_step note_candidate(pir_op *op, void *user)
{
    candidates *found = user;
    if (pir_op_is_a(op, PIR_PURE) && pir_op_num_operands(op) && is_foldable(found->rw, op))
        found->ops[found->count++] = op;
    return PIR_WALK_ON;
}

/* From the end, so that a chain becomes one constant, and not one for each of its ops. */
static pir_rewrite fold_chains(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rule = {"known-tensor", NULL, fold_known_tensors};
    candidates found = {
        rw, pir_alloc(pir_rewriter_context(rw), pir_module_num_ops(module), sizeof *found.ops)};
    if (!found.ops)
        return PIR_FAILED;
    pir_block_walk(pir_module_body(module), PIR_PRE_ORDER, note_candidate, &found);
    pir_rewrite all = PIR_NO_MATCH;
    while (found.count && all != PIR_FAILED) {
        pir_op *op = found.ops[--found.count];
        pir_rewrite one = pir_op_is_erased(op) ? PIR_NO_MATCH : pir_rewriter_try(rw, &rule, op);
        all = one == PIR_NO_MATCH ? all : one;
    }
    free(found.ops);
    return all;
}

static const pir_pass_option max_literal_elements = {
    "max_literal_elements", 4096, "a larger constant becomes a weight, if the program has those"};

const pir_pass pir_tensor_folding_pass = {
    .name = "tensor_folding_pass",
    .summary = "Fold exact arithmetic on frozen weights and on grids of numbers",
    .options = &max_literal_elements,
    .num_options = 1,
    .run = fold_chains,
};

const pir_pass pir_inexact_folding_pass = {
    .name = "inexact_folding_pass",
    .summary = "Folds trained weights too, and functions such as rsqrt, which moves rounding",
    .options = &max_literal_elements,
    .num_options = 1,
    .run = fold_chains,
};
