/* Random arguments: mostly sound, and at times NULL, erased, foreign or out of range. */
#include "editor.h"

#include <math.h>

size_t below(editor *e, size_t limit)
{
    e->random = e->random * 6364136223846793005U + 1442695040888963407U;
    return limit ? (size_t)(e->random >> 33) % limit : 0;
}

bool rarely(editor *e)
{
    return below(e, 16) == 0;
}

static void keep(pool *p, void *item)
{
    if (p->count < POOL_SIZE)
        p->items[p->count++] = item;
}

static void collect_block(handles *h, pir_block *block)
{
    keep(&h->blocks, block);
    for (size_t i = 0; i < pir_block_num_args(block); i++)
        keep(&h->values, pir_block_arg(block, i));
    for (pir_op *op = pir_block_first_op(block); op; op = pir_op_next(op)) {
        keep(&h->ops, op);
        for (size_t i = 0; i < pir_op_num_results(op); i++)
            keep(&h->values, pir_op_result(op, i));
        for (size_t i = 0; i < pir_op_num_regions(op); i++)
            for (pir_block *inner = pir_region_first_block(pir_op_region(op, i)); inner;
                 inner = pir_block_next(inner))
                collect_block(h, inner);
    }
}

void collect(handles *h, const pir_module *module)
{
    h->ops.count = h->values.count = h->blocks.count = 0;
    collect_block(h, pir_module_body(module));
}

static void *pick(editor *e, const pool *live, const pool *stale)
{
    const pool *p = rarely(e) ? stale : live;
    return p->count && below(e, 40) ? p->items[below(e, p->count)] : NULL;
}

pir_op *any_op(editor *e)
{
    return pick(e, &e->live.ops, &e->stale.ops);
}

pir_value *any_value(editor *e)
{
    return pick(e, &e->live.values, &e->stale.values);
}

pir_block *any_block(editor *e)
{
    return pick(e, &e->live.blocks, &e->stale.blocks);
}

pir_value *value_for(editor *e, const pir_op *op)
{
    const pir_op *earlier = pir_op_prev(op);
    for (size_t steps = below(e, 6); steps && pir_op_prev(earlier); steps--)
        earlier = pir_op_prev(earlier);
    pir_value *value = pir_op_result(earlier, below(e, pir_op_num_results(earlier)));
    return value && below(e, 4) ? value : any_value(e);
}

size_t any_index(editor *e, size_t count)
{
    return rarely(e) ? ONE_OF(e, size_t, count, count + 1, SIZE_MAX) : below(e, count);
}

int64_t any_int(editor *e)
{
    return rarely(e) ? ONE_OF(e, int64_t, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX, 40)
                     : (int64_t)below(e, 7) - 2;
}

pir_ints any_ints(editor *e)
{
    pir_ints ints = {rarely(e) ? below(e, PIR_MAX_INTS) : below(e, 5)};
    for (size_t i = 0; i < ints.count; i++)
        ints.items[i] = any_int(e);
    return ints;
}

pir_dtype any_dtype(editor *e)
{
    return below(e, 2) ? PIR_F32 : (pir_dtype)below(e, PIR_C128 + 3);
}

const char *any_name(editor *e)
{
    return ONE_OF(e, const char *, "x", "y", "w", "k", "NHWC", "", "a b", "a\"b", "//", "%1");
}

const pir_type *any_type(editor *e)
{
    pir_context *ctx = rarely(e) ? e->other_ctx : e->ctx;
    const pir_type *met = pir_value_type(any_value(e));
    pir_ints dims = any_ints(e);
    switch (below(e, 8)) {
    case 0:
        return pir_type_parse(ctx,
                              ONE_OF(e, const char *, "<<NULL TYPE>>", "f32", "vec[]", "cf.stack",
                                     "pd_dist.tensor<2xf32>", "tensor<b>", "tensor<"));
    case 1:
        return pir_type_vector(ctx, (const pir_type *[]){met, met, met}, below(e, 4));
    case 2:
    case 3:
        return pir_type_tensor(ctx, any_dtype(e), dims.items, dims.count);
    default:
        return met;
    }
}

static pir_named_attr met_attr(editor *e, const pir_op *op)
{
    return pir_op_attr_at(op, any_index(e, pir_op_num_attrs(op)));
}

static const pir_attr *attr_of_kind(editor *e, pir_attr_kind kind)
{
    pir_context *ctx = rarely(e) ? e->other_ctx : e->ctx;
    pir_ints ints = any_ints(e);
    switch (kind) {
    case PIR_ATTR_BOOL:
        return pir_attr_bool(ctx, below(e, 2));
    case PIR_ATTR_I32:
    case PIR_ATTR_I64:
        return pir_attr_i64(ctx, any_int(e));
    case PIR_ATTR_F32:
    case PIR_ATTR_F64:
        return pir_attr_f64(ctx, ONE_OF(e, double, 0, 1, -1, 0.5, 1e300, NAN, INFINITY));
    case PIR_ATTR_C64:
        return pir_attr_c64(ctx, 1, 2);
    case PIR_ATTR_STRING:
        return pir_attr_string(ctx, any_name(e));
    case PIR_ATTR_TENSOR_NAME:
        return pir_attr_tensor_name(ctx, any_name(e));
    case PIR_ATTR_ARRAY:
        return pir_attr_integers(ctx, (pir_attr_kind)below(e, 4), ints.items, ints.count);
    case PIR_ATTR_INT_ARRAY:
        return pir_attr_int_array(ctx, ints.items, ints.count);
    case PIR_ATTR_DTYPE:
        return pir_attr_dtype(ctx, any_dtype(e));
    case PIR_ATTR_PLACE:
        return pir_attr_place(ctx, any_name(e));
    case PIR_ATTR_LAYOUT:
        return pir_attr_layout(ctx, any_name(e));
    case PIR_ATTR_TYPE:
        return pir_attr_type(ctx, any_type(e));
    case PIR_ATTR_OPAQUE:
        return pir_attr_parse(ctx,
                              ONE_OF(e, const char *, "[[1],[]]", "2", "a<b>", "<#AttrNull>", "["));
    default:
        return met_attr(e, any_op(e)).value;
    }
}

pir_named_attr any_attr(editor *e, const pir_op *op)
{
    pir_named_attr met = met_attr(e, below(e, 4) ? op : any_op(e));
    pir_attr_kind kind =
        below(e, 4) ? pir_attr_get_kind(met.value) : (pir_attr_kind)below(e, PIR_ATTR_OPAQUE + 1);
    const char *name = rarely(e) ? any_name(e) : met.name;
    return (pir_named_attr){name, attr_of_kind(e, kind)};
}
