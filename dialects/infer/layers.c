/* Products of matrices, norms and recurrent layers. */
#include "dialects/infer/rule.h"

/* The last two dimensions as rows and columns, and the others. A vector has no rows. */
typedef struct matrices {
    pir_dims batch;
    pir_sym outer;
    pir_sym inner;
    bool is_vector;
} matrices;

static matrices read_matrices(pir_infer *in, size_t operand, bool inner_is_last)
{
    matrices m = {pir_ranked(in, operand, 1, PIR_MAX_RANK)};
    m.is_vector = m.batch.count == 1;
    pir_sym last = m.batch.at[--m.batch.count];
    pir_sym before = m.is_vector ? last : m.batch.at[--m.batch.count];
    m.inner = inner_is_last ? last : before;
    m.outer = inner_is_last ? before : last;
    return m;
}

/* Here a 0 broadcasts with any size, and wins. */
static void broadcast_batches(pir_infer *in, pir_dims *x, const pir_dims *y)
{
    pir_dims old = *x;
    pir_broadcast_with(in, x, y);
    for (size_t i = 1; i <= old.count && i <= y->count; i++) {
        pir_sym a = old.at[old.count - i];
        pir_sym b = y->at[y->count - i];
        if (!pir_sym_equal(a, b) && !pir_sym_is(a, 1) && !pir_sym_is(b, 1))
            x->at[x->count - i] =
                pir_if_filled(in, x->at[x->count - i], pir_sym_multiply(in->symbols, a, b));
    }
}

static void multiply_matrices(pir_infer *in, size_t first, bool transpose_x, bool transpose_y)
{
    matrices x = read_matrices(in, first, !transpose_x);
    matrices y = read_matrices(in, first + 1, transpose_y);
    pir_dtype dtype = pir_tensor(in, first)->dtype;
    if (in->checks_dtypes && dtype != pir_tensor(in, first + 1)->dtype)
        pir_misfit(in, "their element types differ");
    pir_match(in, x.inner, y.inner);
    broadcast_batches(in, &x.batch, &y.batch);
    if (!x.is_vector)
        pir_dims_add(&x.batch, x.outer);
    if (!y.is_vector)
        pir_dims_add(&x.batch, y.outer);
    pir_give(in, 0, dtype == PIR_I8 ? PIR_I32 : dtype, &x.batch);
}

static void matmul(pir_infer *in)
{
    multiply_matrices(in, 0, pir_flag_named(in, "transpose_x"),
                      pir_flag_named(in, "transpose_y") || pir_flag_named(in, "transpose_weight"));
}

static void add_matmul(pir_infer *in)
{
    multiply_matrices(in, 1, false, false);
}

static void dot(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 1, 2);
    pir_dims y = pir_ranked(in, 1, x.count, x.count);
    for (size_t i = 0; i < x.count; i++)
        x.at[i] = pir_match(in, x.at[i], y.at[i]);
    x.count--;
    pir_give_dims(in, &x);
}

static void bilinear(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 2, 2);
    pir_dims weight = pir_ranked(in, 2, 3, 3);
    pir_match(in, x.at[1], weight.at[1]);
    pir_match(in, pir_ranked(in, 1, 2, 2).at[1], weight.at[2]);
    pir_give_dims(in, &(pir_dims){2, {x.at[0], weight.at[0]}});
}

/* einsum */

typedef struct labels {
    pir_sym sizes[128];
    uint8_t uses[128];
    pir_dims ellipsis;
} labels;

static void read_subscripts(pir_infer *in, labels *known, pir_span text,
                            const pir_abstract *operand)
{
    const char *dots = memchr(text.data, '.', text.len);
    size_t named = text.len - (dots && text.len >= 3 ? 3 : 0);
    if (dots ? named > operand->rank : named != operand->rank)
        pir_misfit(in, "its equation does not suit their ranks");
    for (size_t i = 0, axis = 0; in->outcome == PIR_INFERRED && i < text.len; i++) {
        if (&text.data[i] == dots) {
            pir_dims rest = {0};
            pir_dims_add_range(&rest, operand, axis, axis + operand->rank - named);
            pir_broadcast_with(in, &known->ellipsis, &rest);
            axis += rest.count;
        } else if (text.data[i] != '.' && axis < operand->rank) {
            int name_attr = text.data[i] & 127;
            pir_dims size = {1, {known->uses[name_attr] ? known->sizes[name_attr] : pir_const(1)}};
            pir_broadcast_with(in, &size, &(pir_dims){1, {operand->dims[axis++]}});
            known->sizes[name_attr] = size.at[0];
            known->uses[name_attr] = 1;
        }
    }
}

/* Paddle always spells out the right-hand side. */
static void einsum(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_span right = pir_attr_span(pir_op_attr_or_default(in->op, "equation"));
    if (!memchr(right.data, '>', right.len) || memchr(right.data, ' ', right.len))
        pir_give_up(in);
    pir_span left = pir_span_split(&right, '-');
    labels known = {0};
    pir_dims dims = {0};
    for (size_t i = 0; i < list->rank; i++)
        read_subscripts(in, &known, pir_span_split(&left, ','), list->elements[i]);
    for (size_t i = 1; i < right.len; i++) {
        if (right.data[i] == '.' && right.data[i - 1] != '.')
            for (size_t d = 0; d < known.ellipsis.count; d++)
                pir_dims_add(&dims, known.ellipsis.at[d]);
        else if (known.uses[right.data[i] & 127])
            pir_dims_add(&dims, known.sizes[right.data[i] & 127]);
        else if (right.data[i] != '.')
            pir_misfit(in, "its equation's result has a label that no operand has");
    }
    pir_give(in, 0, list->elements[0]->dtype, &dims);
    pir_give_abstract(in, 2, pir_without_contents(in->symbols, list));
}

/* Norms */

static pir_dtype statistics_dtype(pir_infer *in)
{
    return pir_tensor(in, 0)->dtype == PIR_F64 ? PIR_F64 : PIR_F32;
}

/* Each of the operands after the first, if present, has `size` elements. */
static pir_sym match_weights(pir_infer *in, pir_sym size)
{
    for (size_t i = 1; i < in->op->num_operands; i++) {
        if (pir_has_operand(in, i)) {
            const pir_abstract *weight = pir_tensor(in, i);
            size = pir_match(in, size, pir_dims_product(in->symbols, weight->dims, weight->rank));
        }
    }
    return size;
}

static void give_with_statistics(pir_infer *in, const pir_dims *dims, const pir_dims *statistics)
{
    pir_give_dims(in, dims);
    for (size_t i = 1; i < in->op->num_results; i++)
        pir_give(in, i, statistics_dtype(in), statistics);
}

static pir_sym match_channels(pir_infer *in, const pir_dims *dims)
{
    return match_weights(in, dims->at[pir_has_channels_last(in->op) ? dims->count - 1 : 1]);
}

static void batch_norm(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 2, 5);
    give_with_statistics(in, &dims, &(pir_dims){1, {match_channels(in, &dims)}});
    pir_give(in, 5, PIR_U8, &(pir_dims){1, {pir_new_size(in->symbols)}});
}

static void instance_norm(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 2, 5);
    pir_sym count = pir_sym_multiply(in->symbols, dims.at[0], match_channels(in, &dims));
    give_with_statistics(in, &dims, &(pir_dims){1, {count}});
}

static void group_norm(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 2, PIR_MAX_RANK);
    pir_sym groups = pir_const(pir_count_named(in, "groups"));
    pir_share(in, match_channels(in, &dims), groups);
    give_with_statistics(in, &dims, &(pir_dims){2, {dims.at[0], groups}});
}

static void layer_norm(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    int64_t begin = pir_op_attr_or_default(in->op, "normalized_shape")
                        ? -(int64_t)pir_ints_named(in, "normalized_shape").count
                        : pir_int_named(in, "begin_norm_axis");
    pir_dims outer = dims;
    outer.count = pir_axis(in, begin, dims.count);
    if (in->checks_dtypes && pir_op_is(in->op, PIR_PD_LAYER_NORM) && begin < 1)
        pir_misfit(in, "its begin_norm_axis must be at least 1");
    match_weights(in,
                  pir_dims_product(in->symbols, &dims.at[outer.count], dims.count - outer.count));
    give_with_statistics(in, &dims, &outer);
}

/* Others */

/* Its second and fourth results are scratch space, for which Paddle records no shape. */
static void rnn(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 3, 3);
    const pir_abstract *states = pir_tensors(in, 1);
    pir_match(in, dims.at[2], pir_sym_named(in, "input_size"));
    for (size_t i = 0; i < states->rank; i++)
        if (states->elements[i]->rank == 3)
            pir_match(in, dims.at[1], states->elements[i]->dims[1]);
    dims.at[2] =
        pir_const(pir_count_named(in, "hidden_size") * (1 + pir_flag_named(in, "is_bidirec")));
    pir_give_dims(in, &dims);
    pir_give(in, 1, PIR_F32, &(pir_dims){0});
    pir_give_abstract(in, 2, pir_without_contents(in->symbols, states));
    pir_give(in, 3, PIR_F32, &(pir_dims){0});
}

static void maxout(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 4, 4);
    pir_sym *dim = &dims.at[pir_axis(in, pir_int_named(in, "axis"), 4)];
    *dim = pir_share(in, *dim, pir_const(pir_count_named(in, "groups")));
    pir_give_dims(in, &dims);
}

/* Without a second operand, the first holds both halves. */
static void gated(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_sym *last = &dims.at[dims.count - 1];
    *last = pir_has_operand(in, 1) ? *last : pir_share(in, *last, pir_const(2));
    pir_give_dims(in, &dims);
}

const pir_infer_rule pir_layer_rules[] = {
    {"matmul", matmul},
    {"batch_norm", batch_norm},
    {"layer_norm", layer_norm},
    {"add_matmul", add_matmul},
    {"dot", dot},
    {"bilinear", bilinear},
    {"einsum", einsum},
    {"instance_norm", instance_norm},
    {"group_norm", group_norm},
    {"rnn", rnn},
    {"maxout", maxout},
    {"gated", gated},
    {0},
};
