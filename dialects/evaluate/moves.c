/* Ops that only move elements, which may be of any type. Each copies from one view to another. */
#include "dialects/evaluate/evaluation.h"

static void move_element(pir_evaluation *e, size_t to, const pir_abstract *x, size_t from)
{
    size_t size = pir_dtype_size(x->dtype);
    e->failed |= x->dtype != e->out.dtype;
    if (!x->bytes)
        pir_write_element(e, to, pir_read_element(e, x, from));
    else if (!e->failed)
        memcpy((char *)e->bytes + to * size, (const char *)x->bytes + from * size, size);
}

/* One element may stand for many. */
static void move(pir_evaluation *e, const pir_view *to, const pir_abstract *x, const pir_view *from)
{
    size_t count = pir_view_count(to);
    size_t available = pir_view_count(from);
    e->failed |= (available != count && available != 1) || e->in->outcome != PIR_INFERRED;
    for (size_t i = 0; !e->failed && i < count; i++)
        move_element(e, pir_view_at(to, i), x, pir_view_at(from, i % available));
}

/* Makes a tensor like `like` of the view. */
static const pir_abstract *tensor_of(pir_evaluation *e, const pir_abstract *like,
                                     const pir_abstract *x, const pir_view *from)
{
    if (!pir_start_tensor(e, like, false))
        return NULL;
    pir_view to = pir_view_of(like);
    e->failed = pir_view_count(from) != e->count;
    move(e, &to, x, from);
    return pir_finish_tensor(e);
}

/* Views of one operand */

static void narrow(pir_view *view, size_t axis, int64_t first, int64_t count, int64_t step)
{
    view->first += first * view->strides[axis];
    view->dims[axis] = count;
    view->strides[axis] *= count > 1 ? step : 0;
}

/* Kernels differ on what goes backwards, or names an axis twice. `steps` may be NULL. */
static pir_view sliced(pir_evaluation *e, const pir_abstract *x, const char *steps_name)
{
    pir_infer *in = e->in;
    pir_view view = pir_view_of(x);
    pir_dims axes = pir_ints_named(in, "axes");
    pir_dims starts = pir_ints_named(in, "starts");
    pir_dims ends = pir_ints_named(in, "ends");
    pir_dims steps = steps_name ? pir_ints_named(in, steps_name) : axes;
    uint64_t taken = 0;
    e->failed |= !x->rank || starts.count != axes.count || ends.count != axes.count ||
                 steps.count != axes.count;
    for (size_t i = 0; !e->failed && i < axes.count; i++) {
        size_t axis = pir_axis(in, axes.at[i].factor, x->rank);
        int64_t step = steps_name ? steps.at[i].factor : 1;
        if ((e->failed = step < 1 || taken >> axis & 1 || starts.at[i].factor < -view.dims[axis]))
            break;
        pir_range range =
            pir_pick_range(view.dims[axis], starts.at[i].factor, ends.at[i].factor, step);
        narrow(&view, axis, range.first, range.count, step);
        taken |= (uint64_t)1 << axis;
    }
    return view;
}

static pir_view transposed(pir_evaluation *e, const pir_abstract *x)
{
    pir_view whole = pir_view_of(x);
    pir_view view = whole;
    pir_dims perm = pir_ints_named(e->in, "perm");
    e->failed |= perm.count != x->rank;
    for (size_t i = 0; !e->failed && i < perm.count; i++) {
        size_t axis = pir_axis(e->in, perm.at[i].factor, x->rank);
        view.dims[i] = whole.dims[axis];
        view.strides[i] = whole.strides[axis];
    }
    return view;
}

static pir_view flipped(pir_evaluation *e, const pir_abstract *x)
{
    pir_view view = pir_view_of(x);
    pir_dims axes = pir_ints_named(e->in, "axis");
    e->failed |= !x->rank;
    for (size_t i = 0; !e->failed && i < axes.count; i++) {
        size_t axis = pir_axis(e->in, axes.at[i].factor, x->rank);
        e->failed = view.strides[axis] < 0;
        narrow(&view, axis, view.dims[axis] - 1, view.dims[axis], -1);
    }
    return view;
}

/* Each axis becomes two: the repeats, and the axis itself. */
static pir_view tiled(const pir_abstract *x, const pir_abstract *out)
{
    pir_view whole = pir_view_of(x);
    pir_view view = {2 * (size_t)out->rank};
    for (size_t i = 1; i <= out->rank; i++) {
        size_t at = 2 * (out->rank - i);
        view.dims[at + 1] = i <= x->rank ? whole.dims[x->rank - i] : 1;
        view.strides[at + 1] = i <= x->rank ? whole.strides[x->rank - i] : 0;
        view.dims[at] = out->dims[out->rank - i].factor / view.dims[at + 1];
    }
    return view;
}

/* Several pieces */

/* Of a piece along `axis` of the whole, where it has one axis less or as many. */
static pir_view next_piece(const pir_abstract *whole, const pir_abstract *piece, size_t axis,
                           int64_t *start)
{
    pir_view view = pir_view_of(whole);
    int64_t length = piece->rank < whole->rank ? 1 : piece->dims[axis].factor;
    narrow(&view, axis, *start, length, 1);
    *start += length;
    return view;
}

static const pir_abstract *joined(pir_evaluation *e, const pir_abstract *list)
{
    if (!pir_start_tensor(e, e->in->results[0], false) || !e->out.rank)
        return NULL;
    size_t axis = pir_axis(e->in, pir_int_named(e->in, "axis"), e->out.rank);
    int64_t start = 0;
    for (size_t i = 0; !e->failed && i < list->rank; i++) {
        pir_view from = pir_view_of(list->elements[i]);
        pir_view to = next_piece(&e->out, list->elements[i], axis, &start);
        e->failed = start > e->out.dims[axis].factor;
        move(e, &to, list->elements[i], &from);
    }
    return pir_finish_tensor(e);
}

/* For `meshgrid`, piece `index` is that operand along that axis. */
static const pir_abstract *piece_of(pir_evaluation *e, const pir_abstract *x, size_t index,
                                    int64_t *start)
{
    const pir_abstract *like = e->in->results[0]->elements[index];
    if (!pir_evaluated_count(like) || !x->rank)
        return NULL;
    pir_view view = pir_view_of(like);
    if (x->kind == PIR_TYPE_VECTOR) {
        for (size_t axis = 0; axis < view.rank; axis++)
            view.strides[axis] = axis == index;
        return tensor_of(e, like, x->elements[index], &view);
    }
    size_t axis = pir_axis(e->in, pir_int_named(e->in, "axis"), x->rank);
    view = next_piece(x, like, axis, start);
    return *start <= x->dims[axis].factor ? tensor_of(e, like, x, &view) : NULL;
}

static const pir_abstract *pieces(pir_evaluation *e, const pir_abstract *x)
{
    size_t count = e->in->results[0]->rank;
    const pir_abstract **all = pir_symbols_alloc(e->in->symbols, count * sizeof *all);
    int64_t start = 0;
    for (size_t i = 0; all && i < count; i++)
        if (!(all[i] = piece_of(e, x, i, &start)))
            return NULL;
    return all ? pir_abstract_vector(e->in->symbols, all, count) : NULL;
}

/* Others */

static const pir_abstract *gathered(pir_evaluation *e, const pir_abstract *x)
{
    const pir_abstract *indices = e->in->operands[1];
    if (!x->rank || indices->rank != 1 || !pir_start_tensor(e, e->in->results[0], false))
        return NULL;
    size_t axis = pir_axis(e->in, pir_int_named(e->in, "axis"), x->rank);
    for (int64_t i = 0; !e->failed && i < indices->dims[0].factor; i++) {
        double index = pir_read_element(e, indices, (size_t)i);
        pir_view from = pir_view_of(x);
        pir_view to = pir_view_of(&e->out);
        if (!(index >= 0 && index < (double)from.dims[axis]))
            return NULL;
        narrow(&from, axis, (int64_t)index, 1, 1);
        narrow(&to, axis, i, 1, 1);
        move(e, &to, x, &from);
    }
    return pir_finish_tensor(e);
}

static const pir_abstract *triangle(pir_evaluation *e, const pir_abstract *x)
{
    int64_t diagonal = pir_int_named(e->in, "diagonal");
    if (x->rank < 2 || !pir_start_tensor(e, x, false))
        return NULL;
    int64_t rows = x->dims[x->rank - 2].factor;
    int64_t columns = x->dims[x->rank - 1].factor;
    for (int64_t i = 0; !e->failed && i < (int64_t)e->count; i++) {
        int64_t above = i % columns - i / columns % rows;
        if (pir_op_is(e->in->op, PIR_PD_TRIL) ? above <= diagonal : above >= diagonal)
            move_element(e, (size_t)i, x, (size_t)i);
    }
    return pir_finish_tensor(e);
}

/* Whether the two have the same sizes in the same order, apart from those that are 1. */
static bool are_congruent(const pir_view *a, const pir_view *b)
{
    for (size_t i = 0, k = 0;; i++, k++) {
        while (i < a->rank && a->dims[i] == 1)
            i++;
        while (k < b->rank && b->dims[k] == 1)
            k++;
        if (i == a->rank || k == b->rank || a->dims[i] != b->dims[k])
            return i == a->rank && k == b->rank;
    }
}

static const pir_abstract *overwritten(pir_evaluation *e, const pir_abstract *x)
{
    const pir_abstract *values = e->in->operands[1];
    pir_view whole = pir_view_of(x);
    pir_view from = pir_view_of(values);
    if (!tensor_of(e, x, x, &whole))
        return NULL;
    pir_view to = sliced(e, x, "steps");
    e->failed |= pir_view_count(&from) != 1 && !are_congruent(&to, &from);
    move(e, &to, values, &from);
    return pir_finish_tensor(e);
}

/* A reshape needs no copy. */
static const pir_abstract *reshaped(pir_evaluation *e, const pir_abstract *x)
{
    const pir_abstract *out = e->in->results[0];
    pir_view whole = pir_view_of(x);
    if (!x->bytes)
        return tensor_of(e, out, x, &whole);
    pir_start_tensor(e, out, true);
    e->bytes = (void *)x->bytes;
    e->failed = x->dtype != out->dtype || pir_evaluated_count(x) != pir_evaluated_count(out);
    return pir_finish_tensor(e);
}

const pir_abstract *pir_evaluate_move(pir_evaluation *e)
{
    const pir_op *op = e->in->op;
    const pir_abstract *x = op->num_operands ? e->in->operands[0] : NULL;
    const pir_abstract *out = e->in->results[0];
    pir_view view;
    if (!x || (x->kind == PIR_TYPE_TENSOR && !pir_evaluated_count(x)) ||
        (out->kind == PIR_TYPE_TENSOR && !pir_evaluated_count(out)))
        return NULL;
    if (pir_op_is_a(op, PIR_RESHAPE | PIR_COPY))
        return reshaped(e, x);
    switch (op->info->code) {
    case PIR_PD_EXPAND:
    case PIR_PD_EXPAND_AS:
        view = pir_broadcast_view(x, out);
        break;
    case PIR_PD_SLICE:
    case PIR_PD_STRIDED_SLICE:
        view = sliced(e, x, pir_op_is(op, PIR_PD_SLICE) ? NULL : "strides");
        break;
    case PIR_PD_TRANSPOSE:
        view = transposed(e, x);
        break;
    case PIR_PD_FLIP:
        view = flipped(e, x);
        break;
    case PIR_PD_TILE:
        view = tiled(x, out);
        break;
    case PIR_PD_CONCAT:
    case PIR_PD_STACK:
        return joined(e, x);
    case PIR_PD_SPLIT:
    case PIR_PD_SPLIT_WITH_NUM:
    case PIR_PD_UNBIND:
    case PIR_PD_MESHGRID:
        return pieces(e, x);
    case PIR_PD_GATHER:
    case PIR_PD_INDEX_SELECT:
        return gathered(e, x);
    case PIR_PD_TRIL:
    case PIR_PD_TRIU:
        return triangle(e, x);
    case PIR_PD_SET_VALUE_WITH_TENSOR:
    case PIR_PD_SET_VALUE_WITH_TENSOR_:
        return overwritten(e, x);
    default:
        return NULL;
    }
    return tensor_of(e, out, x, &view);
}
