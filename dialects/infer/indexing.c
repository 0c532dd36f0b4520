/* Ops that pick elements. */
#include "dialects/infer/rule.h"

static pir_sym sliced_size(pir_infer *in, pir_sym size, pir_sym start, pir_sym end, pir_sym step)
{
    if (pir_sym_is(step, 0))
        pir_misfit(in, "a stride is 0");
    else if (pir_is_const(size) && pir_is_const(start) && pir_is_const(end) && pir_is_const(step))
        return pir_const(pir_pick_range(size.factor, start.factor, end.factor, step.factor).count);
    if (!pir_sym_is(step, 1))
        return pir_new_size(in->symbols);
    bool to_end = pir_sym_equal(end, size) || (pir_is_const(end) && end.factor >= PIR_TO_THE_END);
    if (pir_sym_is(start, 0) && to_end)
        return size;
    pir_sym from = pir_expression(in->symbols, PIR_SLICE_FROM, size, start, false);
    return pir_expression(in->symbols, PIR_SLICE_TO, from, end, true);
}

static void slice(pir_infer *in)
{
    bool is_strided = pir_op_is(in->op, PIR_PD_STRIDED_SLICE);
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_dims axes = pir_ints_named(in, "axes");
    pir_dims starts = pir_list_named(in, "starts");
    pir_dims ends = pir_list_named(in, "ends");
    pir_dims steps = is_strided ? pir_list_named(in, "strides") : axes;
    pir_dims dropped = is_strided ? (pir_dims){0} : pir_ints_named(in, "decrease_axis");
    uint64_t gone = 0;
    if (starts.count != axes.count || ends.count != axes.count || steps.count != axes.count)
        pir_misfit(in, "it needs a start and an end for each axis");
    for (size_t i = 0; i < axes.count; i++) {
        pir_sym *dim =
            &dims.at[(is_strided ? pir_axis : pir_front_axis)(in, axes.at[i].factor, dims.count)];
        *dim = sliced_size(in, *dim, starts.at[i], ends.at[i],
                           is_strided ? steps.at[i] : pir_const(1));
    }
    for (size_t i = 0; i < dropped.count; i++)
        gone |= (uint64_t)1 << pir_axis(in, dropped.at[i].factor, dims.count);
    for (size_t i = 0; i < axes.count; i++) {
        size_t axis = pir_axis(in, axes.at[i].factor, dims.count);
        /* Paddle takes -1:0 for the last element. */
        if (gone >> axis & 1 && !pir_sym_is(starts.at[i], -1))
            pir_match(in, dims.at[axis], pir_const(1));
    }
    pir_dims_remove(&dims, gone);
    pir_give_dims(in, &dims);
}

/* An index of rank 0 drops the axis. If either operand is empty, Paddle takes the axis for 0. */
static void gather(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_dims index = pir_ranked(in, 1, 0, 2);
    size_t axis = pir_axis(in, pir_int_named(in, "axis"), dims.count);
    if (index.count == 2 && !pir_sym_is(index.at[1], 1))
        pir_give_up(in);
    pir_sym count = pir_sym_multiply(in->symbols, pir_numel_of(in, 0), pir_numel_of(in, 1));
    dims.at[axis] = index.at[0];
    for (size_t i = 0; axis && i <= axis; i++)
        dims.at[i] = pir_if_filled(in, dims.at[i], count);
    pir_dims_remove(&dims, index.count ? 0 : (uint64_t)1 << axis);
    pir_give_dims(in, &dims);
}

static void gather_nd(pir_infer *in)
{
    const pir_abstract *x = pir_tensor(in, 0);
    pir_dims dims = pir_ranked(in, 1, 1, PIR_MAX_RANK);
    pir_sym depth = dims.at[--dims.count];
    if (!pir_is_const(depth))
        pir_give_up(in);
    if (depth.factor > x->rank)
        pir_misfit(in, "each index has more numbers than there are axes");
    pir_dims_add_range(&dims, x, (size_t)depth.factor, x->rank);
    pir_give_dims(in, &dims);
}

static void embedding(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims_add(&dims, pir_ranked(in, 1, 2, 2).at[1]);
    pir_give(in, 0, pir_tensor(in, 1)->dtype, &dims);
}

static void some_elements(pir_infer *in)
{
    pir_give_dims(in, &(pir_dims){1, {pir_new_size(in->symbols)}});
}

static void some_indices(pir_infer *in)
{
    pir_give(in, 0, PIR_I64, &(pir_dims){1, {pir_new_size(in->symbols)}});
}

static void nonzero(pir_infer *in)
{
    pir_dims dims = {2, {pir_new_size(in->symbols), pir_const(pir_tensor(in, 0)->rank)}};
    pir_give(in, 0, PIR_I64, &dims);
}

static pir_sym diagonal_length(pir_infer *in, pir_sym rows, pir_sym columns)
{
    int64_t offset = pir_int_named(in, "offset");
    if (!pir_is_const(rows) || !pir_is_const(columns) || offset != (int32_t)offset)
        return pir_new_size(in->symbols);
    int64_t down = rows.factor + (offset < 0 ? offset : 0);
    int64_t across = columns.factor - (offset > 0 ? offset : 0);
    int64_t length = down < across ? down : across;
    return pir_const(length > 0 ? length : 0);
}

/* The diagonal comes last; `trace` sums it. */
static void diagonal(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 2, PIR_MAX_RANK);
    size_t rows = pir_axis(in, pir_int_named(in, "axis1"), dims.count);
    size_t columns = pir_axis(in, pir_int_named(in, "axis2"), dims.count);
    pir_sym length = diagonal_length(in, dims.at[rows], dims.at[columns]);
    pir_dims_remove(&dims, (uint64_t)1 << rows | (uint64_t)1 << columns);
    if (pir_op_is(in->op, PIR_PD_DIAGONAL))
        pir_dims_add(&dims, length);
    pir_give_dims(in, &dims);
}

/* Takes the diagonal of a matrix, or makes a matrix of one. */
static void diag(pir_infer *in)
{
    pir_dims from = pir_ranked(in, 0, 1, 2);
    pir_sym offset = pir_sym_named(in, "offset");
    if (offset.factor < 0)
        offset = pir_sym_subtract(in->symbols, pir_const(0), offset);
    pir_sym side = pir_sym_add(in->symbols, from.at[0], offset);
    pir_dims dims = {2, {side, side}};
    if (from.count == 2)
        dims = (pir_dims){1, {diagonal_length(in, from.at[0], from.at[1])}};
    pir_give_dims(in, &dims);
}

const pir_infer_rule pir_indexing_rules[] = {
    {"slice", slice},
    {"gather", gather},
    {"gather_nd", gather_nd},
    {"embedding", embedding},
    {"some_elements", some_elements},
    {"some_indices", some_indices},
    {"nonzero", nonzero},
    {"diagonal", diagonal},
    {"diag", diag},
    {0},
};
