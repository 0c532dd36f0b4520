/* Replaces ops whose results are known by constants. */
#include "dialects/ops.h"
#include "ir/builder.h"
#include "pirkit/pd.h"
#include "transforms/builtin_passes.h"
#include "transforms/passes/new_weights.h"

/* Integers describe shapes, which Paddle keeps on the CPU. A float stays where its source was. */
static const pir_attr *place_for(const pir_op *op)
{
    pir_context *ctx = pir_op_context(op);
    const pir_op *source = pir_defining_op(pir_operand(op, 0));
    const pir_attr *place = pir_op_attr(op, "place");
    if (!place && source)
        place = pir_op_attr(source, "place");
    if (pir_type_family(pir_result(op, 0)->type) < PIR_FAMILY_FLOAT)
        return place && pir_op_attr(op, "place") ? place : pir_attr_place(ctx, "cpu");
    return place && place->kind == PIR_ATTR_PLACE ? place : pir_attr_place(ctx, "undefined:0");
}

/* `assign_value` holds even integers as doubles. */
static bool read_ints(const pir_abstract *abstract, pir_ints *ints)
{
    ints->count = abstract->num_data;
    for (size_t i = 0; i < ints->count; i++)
        if ((ints->items[i] = abstract->data[i].factor) > 1LL << 53 ||
            ints->items[i] < -(1LL << 53))
            return false;
    return pir_has_constant_data(abstract) && ints->count &&
           (abstract->dtype == PIR_I32 || abstract->dtype == PIR_I64);
}

/* op -> a constant, when inference knows every element of its result. */
static pir_rewrite fold_known_result(pir_rewriter *rw, pir_op *op)
{
    if (!pir_op_has(op, PIR_PURE) || !op->num_operands || op->num_results != 1 ||
        !op->info->sig->infer || pir_op_is_a(op, PIR_UNPACKS))
        return PIR_NO_MATCH;
    const pir_type *type = pir_result(op, 0)->type;
    int64_t numel = pir_type_numel(type);
    const pir_abstract *abstract =
        numel >= 0 ? pir_rewriter_abstract(rw, pir_result(op, 0)) : &pir_unknown;
    pir_ints ints;
    bool is_list = read_ints(abstract, &ints) &&
                   (!abstract->is_splat || (type->dtype == PIR_I64 && type->rank == 1));
    if ((!is_list && !abstract->is_splat) || !pir_confirms(abstract, type))
        return PIR_NO_MATCH;
    if ((double)numel > pir_rewriter_option(rw, "max_elements"))
        return pir_rewriter_decline(rw, "its result has more elements than max_elements");
    pir_builder *b = &rw->builder;
    return pir_rewriter_replace(rw, op,
                                is_list ? pir_pd_ints(b, type, ints.items, place_for(op))
                                        : pir_pd_splat(b, type, abstract->splat, place_for(op)));
}

/* reshape(parameter) -> a parameter of that shape, with the same bytes. */
static pir_rewrite fold_reshaped_parameter(pir_rewriter *rw, pir_op *reshape)
{
    const pir_value *parameter = pir_operand(reshape, 0);
    const pir_value *result = pir_result(reshape, 0);
    const pir_weight *weight = pir_fixed_weight(rw, parameter);
    if (!weight || pir_type_numel(result->type) != pir_type_numel(weight->type) ||
        result->type->dtype != weight->type->dtype ||
        !pir_confirms(pir_rewriter_abstract(rw, result), result->type))
        return PIR_NO_MATCH;
    if (!pir_value_has_one_use(parameter))
        return pir_rewriter_decline(rw,
                                    "the parameter has other users, so it would be stored twice");
    if (pir_may_be_named(&rw->aliasing, result))
        return pir_rewriter_decline(rw, "its result is an output");
    PIR_EACH_USE (use, result) {
        pir_hazard_kind hazard = pir_bypass_hazard(&rw->aliasing, use->op, reshape, parameter);
        if (hazard)
            return pir_rewriter_decline_for(rw, (pir_hazard){hazard});
    }
    return pir_rewriter_replace(
        rw, reshape, pir_build_weight(rw, parameter, ".reshaped", result->type, weight->data));
}

static pir_rewrite fold_constants(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rules[] = {
        {"known-result", NULL, fold_known_result},
        {"reshaped-parameter", "pd_op.reshape pd_op.flatten pd_op.squeeze pd_op.unsqueeze",
         fold_reshaped_parameter},
    };
    (void)module;
    return pir_apply_with_weights(rw, rules, PIR_COUNT_OF(rules));
}

static const pir_pass_option max_elements = {"max_elements", 4096,
                                             "make no constant with more elements than this"};

const pir_pass pir_constant_folding_pass = {
    .name = "constant_folding_pass",
    .summary = "Fold shape arithmetic, small constants and reshapes of parameters",
    .options = &max_elements,
    .num_options = 1,
    .run = fold_constants,
};
