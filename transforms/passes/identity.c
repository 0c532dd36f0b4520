/* Removes ops that return their input unchanged. The rewriter checks that the types agree. */
#include "dialects/constants.h"
#include "transforms/builtin_passes.h"
#include "transforms/passes/neutral.h"

static bool keeps_type(const pir_op *op)
{
    const pir_type *type = pir_operand(op, 0)->type;
    return type->kind == PIR_TYPE_TENSOR && type == pir_result(op, 0)->type;
}

static pir_rewrite forward_if(bool is_identity, pir_rewriter *rw, pir_op *op)
{
    return is_identity ? pir_rewriter_replace(rw, op, pir_operand(op, 0)) : PIR_NO_MATCH;
}

static bool constant_operand(pir_rewriter *rw, const pir_op *op, size_t index, pir_ints *ints)
{
    return pir_rewriter_list(rw, pir_operand(op, index), ints);
}

static bool all_equal(const pir_ints *ints, int64_t wanted)
{
    for (size_t i = 0; i < ints->count; i++)
        if (ints->items[i] != wanted)
            return false;
    return true;
}

/* Copies */

/* assign(x) -> x, and cast(x) -> x when x already has the result's type. */
static pir_rewrite fold_copy(pir_rewriter *rw, pir_op *op)
{
    return forward_if(keeps_type(op), rw, op);
}

/* cast(cast(x)) -> x, when the type in the middle holds every value of x. */
static pir_rewrite fold_cast_and_back(pir_rewriter *rw, pir_op *cast)
{
    const pir_value *middle = pir_operand(cast, 0);
    pir_value *x =
        pir_rewriter_look_through(rw, pir_rewriter_producer_of(rw, middle, PIR_PD_CAST), 0);
    if (!x || x->type != pir_result(cast, 0)->type)
        return PIR_NO_MATCH;
    if (!pir_dtype_holds(middle->type->dtype, x->type->dtype))
        return pir_rewriter_decline(rw, "%s does not hold every %s",
                                    pir_dtype_name(middle->type->dtype),
                                    pir_dtype_name(x->type->dtype));
    return pir_rewriter_replace(rw, cast, x);
}

/* dropout(x) -> x at test time, unless its mode scales there. */
static pir_rewrite fold_test_dropout(pir_rewriter *rw, pir_op *dropout)
{
    return forward_if(pir_op_has(dropout, PIR_PURE) &&
                          pir_op_says(dropout, "mode", "upscale_in_train"),
                      rw, dropout);
}

/* concat([x]) -> x */
static pir_rewrite fold_concat_of_one(pir_rewriter *rw, pir_op *concat)
{
    pir_op *list = pir_rewriter_producer_of(rw, pir_operand(concat, 0), PIR_BUILTIN_COMBINE);
    if (!list || list->num_operands != 1)
        return PIR_NO_MATCH;
    return pir_rewriter_replace(rw, concat, pir_rewriter_look_through(rw, list, 0));
}

/* Arithmetic */

/* scale(x, 1) -> x with a bias of 0, which still turns -0.0 into 0.0. */
static pir_rewrite fold_scale_by_one(pir_rewriter *rw, pir_op *scale)
{
    pir_value *x = pir_operand(scale, 0);
    double factor = 0;
    double bias = 0;
    if (!pir_rewriter_splat(rw, pir_operand(scale, 1), &factor) || !pir_is_near(rw, x, factor, 1) ||
        !pir_attr_as_double(pir_op_attr(scale, "bias"), &bias) || !pir_is_near(rw, x, bias, 0))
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
    if (pir_type_family(pir_operand(divide, 0)->type) != PIR_FAMILY_FLOAT)
        return PIR_NO_MATCH;
    return pir_rewriter_replace(rw, divide, pir_beside_neutral(rw, divide, 1, 1));
}

/* Layout */

/* reshape(x) -> x. The number of elements settles one unknown dimension, unless it is 0. */
static pir_rewrite fold_same_shape(pir_rewriter *rw, pir_op *reshape)
{
    const pir_type *type = pir_operand(reshape, 0)->type;
    size_t unknown = 0;
    bool is_empty = false;
    for (size_t i = 0; i < type->rank; i++) {
        unknown += type->dims[i] < 0;
        is_empty |= type->dims[i] == 0;
    }
    if (keeps_type(reshape) && unknown > !is_empty)
        return pir_rewriter_decline(rw, "its unknown dimensions may differ");
    return forward_if(keeps_type(reshape), rw, reshape);
}

/* squeeze(x) -> x, and its kin. An unknown dimension may turn out to be a 1 that is squeezed. */
static pir_rewrite fold_same_rank(pir_rewriter *rw, pir_op *op)
{
    return forward_if(keeps_type(op) && (!pir_op_is(op, PIR_PD_SQUEEZE) ||
                                         pir_type_numel(pir_operand(op, 0)->type) >= 0),
                      rw, op);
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

static bool keeps_axis_whole(int64_t dim, int64_t start, int64_t end)
{
    return dim < 0 ? start == 0 && end >= PIR_TO_THE_END
                   : (start == 0 || start <= -dim) && end >= dim;
}

/* x[:, :] -> x */
static pir_rewrite fold_whole_slice(pir_rewriter *rw, pir_op *slice)
{
    const pir_type *type = pir_operand(slice, 0)->type;
    pir_ints axes;
    pir_ints starts;
    pir_ints ends;
    pir_ints dropped;
    bool is_whole = keeps_type(slice) && pir_op_ints(slice, "decrease_axis", &dropped) &&
                    !dropped.count && pir_op_ints(slice, "axes", &axes) &&
                    constant_operand(rw, slice, 1, &starts) && starts.count == axes.count &&
                    constant_operand(rw, slice, 2, &ends) && ends.count == axes.count;
    for (size_t i = 0; is_whole && i < axes.count; i++) {
        int64_t axis = pir_wrap_axis(axes.items[i], type->rank);
        is_whole = axis >= 0 && keeps_axis_whole(type->dims[axis], starts.items[i], ends.items[i]);
    }
    return forward_if(is_whole, rw, slice);
}

/* expand(x, shape) -> x, when each size is -1 or the one that x is known to have. */
static pir_rewrite fold_expand_to_same(pir_rewriter *rw, pir_op *expand)
{
    const pir_type *type = pir_operand(expand, 0)->type;
    pir_ints shape;
    bool is_same =
        keeps_type(expand) && constant_operand(rw, expand, 1, &shape) && shape.count == type->rank;
    for (size_t i = 0; is_same && i < shape.count; i++)
        is_same = shape.items[i] == -1 || shape.items[i] == type->dims[i];
    return forward_if(is_same, rw, expand);
}

/* tile(x, [1, 1, ...]) -> x */
static pir_rewrite fold_tile_once(pir_rewriter *rw, pir_op *tile)
{
    pir_ints times;
    return forward_if(keeps_type(tile) && constant_operand(rw, tile, 1, &times) &&
                          all_equal(&times, 1),
                      rw, tile);
}

/* pad(x, [0, 0, ...]) -> x */
static pir_rewrite fold_empty_pad(pir_rewriter *rw, pir_op *pad)
{
    pir_ints paddings;
    bool is_known = pir_op_is(pad, PIR_PD_PAD) ? pir_op_ints(pad, "paddings", &paddings)
                                               : constant_operand(rw, pad, 1, &paddings);
    return forward_if(keeps_type(pad) && is_known && all_equal(&paddings, 0), rw, pad);
}

static const pir_rule rules[] = {
    {"copy", "pd_op.assign pd_op.c_identity", fold_copy},
    {"same-type-cast", "pd_op.cast", fold_copy},
    {"cast-and-back", "pd_op.cast", fold_cast_and_back},
    {"test-dropout", "pd_op.dropout", fold_test_dropout},
    {"concat-of-one", "pd_op.concat", fold_concat_of_one},
    {"scale-by-one", "pd_op.scale", fold_scale_by_one},
    {"add-zero", "pd_op.add", fold_add_zero},
    {"subtract-zero", "pd_op.subtract", fold_subtract_zero},
    {"divide-by-one", "pd_op.divide", fold_divide_by_one},
    {"same-shape", "pd_op.reshape", fold_same_shape},
    {"same-rank", "pd_op.flatten pd_op.squeeze pd_op.unsqueeze", fold_same_rank},
    {"transpose-in-order", "pd_op.transpose", fold_transpose_in_order},
    {"whole-slice", "pd_op.slice", fold_whole_slice},
    {"expand-to-same", "pd_op.expand", fold_expand_to_same},
    {"tile-once", "pd_op.tile", fold_tile_once},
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
