/* Ops that quantise a tensor, or compute with one that is. */
#include "dialects/infer/rule.h"

/* The scales and the state of an observer do not follow the sizes of x. */
static void give_statistics(pir_infer *in, pir_dtype dtype)
{
    for (size_t i = 1; !in->is_exact && i < in->op->num_results; i++) {
        const pir_type *recorded = pir_result(in->op, i)->type;
        if (recorded && recorded->kind == PIR_TYPE_TENSOR)
            pir_give_abstract(in, i, pir_abstract_from_type(in->symbols, recorded, false));
        else
            pir_give(in, i, dtype, &(pir_dims){1, {pir_const(1)}});
    }
}

/* Stored integers come back in the type of their scale. */
static void quantise(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dtype dtype = pir_tensor(in, 0)->dtype;
    if (pir_dtypes[dtype].family == PIR_FAMILY_INTEGER && pir_has_operand(in, 1)) {
        bool is_list = in->operands[1]->kind == PIR_TYPE_VECTOR;
        dtype = (is_list ? pir_tensors(in, 1)->elements[0] : pir_tensor(in, 1))->dtype;
    }
    pir_give(in, 0, dtype, &dims);
    give_statistics(in, dtype);
}

static void quantise_channels(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    size_t axis = pir_axis(in, pir_int_named(in, "quant_axis"), dims.count);
    pir_give_dims(in, &dims);
    pir_give(in, 1, pir_tensor(in, 0)->dtype, &(pir_dims){1, {dims.at[axis]}});
}

/* Weights are stored turned, with two of four bits to a byte. A scale is for each column, or for
 * each group of rows in one. */
static void quantise_weight(pir_infer *in)
{
    pir_symbols *s = in->symbols;
    pir_dims x = pir_ranked(in, 0, 2, 2);
    pir_dims scales = {1, {x.at[1]}};
    int64_t group = pir_int_named(in, "group_size");
    bool has_pairs = pir_op_attr_equals(in->op, "algo", "weight_only_int4");
    if (!has_pairs && !pir_op_attr_equals(in->op, "algo", "weight_only_int8") &&
        !pir_op_attr_equals(in->op, "algo", "llm.int8"))
        pir_give_up(in);
    if (group > 0)
        pir_dims_insert(
            &scales, 0,
            pir_sym_divide(s, pir_sym_add(s, x.at[0], pir_const(group - 1)), pir_const(group)));
    pir_give(in, 0, PIR_I8,
             &(pir_dims){2, {pir_share(in, x.at[1], pir_const(1 + has_pairs)), x.at[0]}});
    pir_give(in, 1, pir_tensor(in, 0)->dtype, &scales);
}

static pir_sym scaled_columns(pir_infer *in, size_t operand)
{
    pir_dims scales = pir_ranked(in, operand, 1, 2);
    return scales.at[scales.count - 1];
}

static void dequantise_weight(pir_infer *in)
{
    pir_dims dims = {2, {pir_ranked(in, 0, 2, 2).at[1], scaled_columns(in, 1)}};
    pir_give(in, 0, pir_tensor(in, 1)->dtype, &dims);
}

static void quantised_linear(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_match(in, x.at[x.count - 1], pir_ranked(in, 1, 2, 2).at[1]);
    x.at[x.count - 1] = scaled_columns(in, 3);
    pir_give_dims(in, &x);
}

const pir_infer_rule pir_quantised_rules[] = {
    {"quantise", quantise},
    {"quantise_channels", quantise_channels},
    {"quantise_weight", quantise_weight},
    {"dequantise_weight", dequantise_weight},
    {"quantised_linear", quantised_linear},
    {0},
};
