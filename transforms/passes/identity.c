/* Removes ops that return their input unchanged. The rewriter checks that the types agree. */
#include "transforms/passes/builtin.h"
#include "transforms/passes/neutral.h"

static bool keeps_type(const pir_op *op)
{
    const pir_type *type = pir_value_type(pir_op_operand(op, 0));
    return pir_type_get_kind(type) == PIR_TYPE_TENSOR && type == result_type(op);
}

static pir_rewrite forward_if(bool is_identity, pir_rewriter *rw, pir_op *op)
{
    return is_identity ? pir_rewriter_replace(rw, op, pir_op_operand(op, 0)) : PIR_NO_MATCH;
}

static bool all_equal(const pir_ints *ints, int64_t wanted)
{
    for (size_t i = 0; i < ints->count; i++)
        if (ints->items[i] != wanted)
            return false;
    return true;
}

/* Copies */

/* assign(x) -> x, and cast(x) -> x when x already has the result's type. Paddle picks a kernel by
 * the recorded dtype, so in a program that runs, that of an operand is right. */
static pir_rewrite fold_copy(pir_rewriter *rw, pir_op *op)
{
    return forward_if(keeps_type(op), rw, op);
}

/* cast(cast(x)) -> x, when the type in the middle holds every value of x. */
static pir_rewrite fold_cast_and_back(pir_rewriter *rw, pir_op *cast)
{
    const pir_value *middle = pir_op_operand(cast, 0);
    pir_value *x =
        pir_rewriter_look_through(rw, pir_rewriter_producer(rw, middle, "pd_op.cast"), 0);
    if (!x || pir_value_type(x) != result_type(cast))
        return PIR_NO_MATCH;
    if (pir_analysis_may_be_written(pir_rewriter_analysis(rw), x) && !pir_rewriter_type(rw, x))
        return pir_rewriter_decline(rw, "a write may give the operand another element type");
    if (!pir_dtype_holds(dtype_of(middle), dtype_of(x)))
        return pir_rewriter_decline(rw, "%s does not hold every %s",
                                    pir_dtype_name(dtype_of(middle)), pir_dtype_name(dtype_of(x)));
    return pir_rewriter_replace(rw, cast, x);
}

/* dropout(x) -> x at test time, unless its mode scales there. */
static pir_rewrite fold_test_dropout(pir_rewriter *rw, pir_op *dropout)
{
    return forward_if(pir_op_is_a(dropout, PIR_PURE) &&
                          pir_op_attr_equals(dropout, "mode", "upscale_in_train"),
                      rw, dropout);
}

/* concat([x]) -> x */
static pir_rewrite fold_concat_of_one(pir_rewriter *rw, pir_op *concat)
{
    pir_op *list = pir_rewriter_producer(rw, pir_op_operand(concat, 0), "builtin.combine");
    if (!list || pir_op_num_operands(list) != 1)
        return PIR_NO_MATCH;
    return pir_rewriter_replace(rw, concat, pir_rewriter_look_through(rw, list, 0));
}

/* Arithmetic */

/* scale(x, 1) -> x with a bias of 0, which still turns -0.0 into 0.0. */
static pir_rewrite fold_scale_by_one(pir_rewriter *rw, pir_op *scale)
{
    pir_value *x = pir_op_operand(scale, 0);
    double factor = 0;
    double bias = 0;
    if (!pir_rewriter_splat(rw, pir_op_operand(scale, 1), &factor) ||
        !pir_is_near(rw, x, factor, 1) || !pir_attr_as_double(pir_op_attr(scale, "bias"), &bias) ||
        !pir_is_near(rw, x, bias, 0))
        return PIR_NO_MATCH;
    return pir_rewriter_replace_up_to_zero_sign(rw, scale, x);
}

/* x + 0 -> x, and 0 + x -> x, which turn -0.0 into 0.0. */
static pir_rewrite fold_add_zero(pir_rewriter *rw, pir_op *add)
{
    pir_value *x = pir_beside_neutral(rw, add, 1, 0);
    return pir_rewriter_replace_up_to_zero_sign(rw, add, x ? x : pir_beside_neutral(rw, add, 0, 0));
}

/* x - 0 -> x */
static pir_rewrite fold_subtract_zero(pir_rewriter *rw, pir_op *subtract)
{
    return pir_rewriter_replace(rw, subtract, pir_beside_neutral(rw, subtract, 1, 0));
}

/* x / 1 -> x for floats; integers come out as floats. */
static pir_rewrite fold_divide_by_one(pir_rewriter *rw, pir_op *divide)
{
    if (family_of(pir_op_operand(divide, 0)) != PIR_FAMILY_FLOAT)
        return PIR_NO_MATCH;
    return pir_rewriter_replace(rw, divide, pir_beside_neutral(rw, divide, 1, 1));
}

/* Layout */

/* reshape(x) -> x, and so for each op that only regroups, cuts or repeats, if the sizes stay. */
static pir_rewrite fold_same_sizes(pir_rewriter *rw, pir_op *op)
{
    if (!keeps_type(op))
        return PIR_NO_MATCH;
    if (pir_differing_dims(pir_rewriter_abstract(rw, pir_op_operand(op, 0)),
                           pir_rewriter_abstract(rw, pir_op_result(op, 0))))
        return pir_rewriter_decline(rw, "inference does not show that the sizes stay");
    return pir_rewriter_replace(rw, op, pir_op_operand(op, 0));
}

/* transpose(x, [0, 1, ...]) -> x */
static pir_rewrite fold_transpose_in_order(pir_rewriter *rw, pir_op *transpose)
{
    pir_ints perm;
    bool in_order = keeps_type(transpose) && pir_op_ints(transpose, "perm", &perm);
    for (size_t i = 0; in_order && i < perm.count; i++)
        in_order = pir_wrap_axis(perm.items[i], perm.count) == (int64_t)i;
    return forward_if(in_order, rw, transpose);
}

static bool takes_all_of_any_size(pir_rewriter *rw, const pir_op *slice)
{
    pir_ints starts;
    pir_ints ends;
    pir_ints dropped;
    bool takes_all = pir_op_ints(slice, "decrease_axis", &dropped) && !dropped.count &&
                     constant_operand(rw, slice, 1, &starts) && all_equal(&starts, 0) &&
                     constant_operand(rw, slice, 2, &ends);
    for (size_t i = 0; takes_all && i < ends.count; i++)
        takes_all = ends.items[i] >= PIR_TO_THE_END;
    return takes_all;
}

/* x[:, :] -> x */
static pir_rewrite fold_whole_slice(pir_rewriter *rw, pir_op *slice)
{
    if (keeps_type(slice) && takes_all_of_any_size(rw, slice))
        return pir_rewriter_replace(rw, slice, pir_op_operand(slice, 0));
    return fold_same_sizes(rw, slice);
}

/* pad(x, [0, 0, ...]) -> x */
static pir_rewrite fold_empty_pad(pir_rewriter *rw, pir_op *pad)
{
    pir_ints paddings;
    bool is_known =
        pir_op_ints(pad, "paddings", &paddings) || constant_operand(rw, pad, 1, &paddings);
    return forward_if(keeps_type(pad) && is_known && all_equal(&paddings, 0), rw, pad);
}

static const pir_rule rules[] = {
    {"copy", NULL, fold_copy, PIR_COPY},
    {"same-type-cast", "pd_op.cast", fold_copy},
    {"cast-and-back", "pd_op.cast", fold_cast_and_back},
    {"test-dropout", "pd_op.dropout", fold_test_dropout},
    {"concat-of-one", "pd_op.concat", fold_concat_of_one},
    {"scale-by-one", "pd_op.scale", fold_scale_by_one},
    {"add-zero", "pd_op.add", fold_add_zero},
    {"subtract-zero", "pd_op.subtract", fold_subtract_zero},
    {"divide-by-one", "pd_op.divide", fold_divide_by_one},
    {"same-shape", NULL, fold_same_sizes, PIR_RESHAPE},
    {"transpose-in-order", "pd_op.transpose", fold_transpose_in_order},
    {"whole-slice", "pd_op.slice", fold_whole_slice},
    {"expand-to-same", "pd_op.expand", fold_same_sizes},
    {"tile-once", "pd_op.tile", fold_same_sizes},
    {"empty-pad", "pd_op.pad pd_op.pad3d", fold_empty_pad},
};

const pir_pass pir_identity_op_clean_pass = {
    .name = "identity_op_clean_pass",
    .summary = "Remove ops that return their input unchanged",
    .options = &pir_tolerance_option,
    .num_options = 1,
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};
