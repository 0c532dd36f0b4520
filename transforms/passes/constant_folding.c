/* Replaces ops whose results are known by constants. */
#include "transforms/passes/builtin.h"

/* Integers describe shapes, which Paddle keeps on the CPU. A float stays where its source was. */
static const pir_attr *place_for(pir_context *ctx, const pir_op *op)
{
    const pir_value *operand = pir_op_operand(op, 0);
    const pir_op *source = operand ? pir_value_op(operand) : NULL;
    const pir_attr *place = pir_op_attr(op, "place");
    if (family_of(pir_op_result(op, 0)) < PIR_FAMILY_FLOAT)
        return place ? place : pir_attr_place(ctx, "cpu");
    if (!place && source)
        place = pir_op_attr(source, "place");
    return place && pir_attr_get_kind(place) == PIR_ATTR_PLACE ? place
                                                               : pir_attr_place(ctx, "undefined:0");
}

/* `assign_value` holds even integers as doubles. */
static bool read_ints(const pir_abstract *known, pir_ints *ints)
{
    ints->count = known->num_data;
    for (size_t i = 0; i < ints->count; i++)
        if ((ints->items[i] = known->data[i].factor) > 1LL << 53 || ints->items[i] < -(1LL << 53))
            return false;
    return ints->count && pir_has_constant_data(known) &&
           (known->dtype == PIR_I32 || known->dtype == PIR_I64);
}

/* op -> a constant, when inference knows every element of its result. */
static pir_rewrite fold_known_result(pir_rewriter *rw, pir_op *op)
{
    if (!pir_op_num_operands(op) || pir_op_num_results(op) != 1 || pir_op_is_a(op, PIR_UNPACKS))
        return PIR_NO_MATCH;
    const pir_type *type = result_type(op);
    int64_t numel = pir_type_numel(type);
    if (numel < 0 || !pir_op_definition(op)->infer)
        return PIR_NO_MATCH;
    const pir_abstract *known = pir_rewriter_abstract(rw, pir_op_result(op, 0));
    pir_ints ints;
    bool is_list = read_ints(known, &ints) &&
                   (!known->is_splat || (known->dtype == PIR_I64 && known->rank == 1));
    if ((!is_list && !known->is_splat) || !pir_confirms(known, type))
        return PIR_NO_MATCH;
    if ((double)numel > pir_rewriter_option(rw, "max_elements"))
        return pir_rewriter_decline(rw, "its result has more elements than max_elements");
    pir_builder *b = pir_rewriter_builder(rw);
    const pir_attr *place = place_for(pir_rewriter_context(rw), op);
    return pir_rewriter_replace(rw, op,
                                is_list ? pir_pd_ints(b, type, ints.items, place)
                                        : pir_pd_splat(b, type, known->splat, place));
}

/* reshape(parameter) -> a parameter of that shape, with the same bytes. */
static pir_rewrite fold_reshaped_parameter(pir_rewriter *rw, pir_op *reshape)
{
    const pir_value *parameter = pir_op_operand(reshape, 0);
    const pir_type *type = result_type(reshape);
    const pir_weight *weight = pir_rewriter_weight(rw, parameter);
    if (!weight || pir_type_numel(type) != pir_type_numel(weight->type) ||
        pir_type_dtype(type) != pir_type_dtype(weight->type) ||
        !pir_confirms(pir_rewriter_abstract(rw, pir_op_result(reshape, 0)), type))
        return PIR_NO_MATCH;
    if (!pir_value_has_one_use(parameter))
        return pir_rewriter_decline(rw,
                                    "the parameter has other users, so it would be stored twice");
    return pir_rewriter_replace(
        rw, reshape, pir_rewriter_add_weight(rw, parameter, "reshaped", type, weight->data));
}

static const pir_rule rules[] = {
    {"known-result", NULL, fold_known_result, PIR_PURE},
    {"reshaped-parameter", NULL, fold_reshaped_parameter, PIR_RESHAPE},
};

static const pir_pass_option max_elements = {"max_elements", 4096,
                                             "make no constant with more elements than this"};

const pir_pass pir_constant_folding_pass = {
    .name = "constant_folding_pass",
    .summary = "Fold shape arithmetic, small constants and reshapes of parameters",
    .options = &max_elements,
    .num_options = 1,
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};
