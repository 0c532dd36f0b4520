/* Ops that reduce or scan axes. */
#include "dialects/infer/rule.h"

static bool reduces_all(const pir_infer *in)
{
    return pir_flag_named(in, "reduce_all") || pir_flag_named(in, "flatten") ||
           pir_flag_named(in, "asvector");
}

/* No axes means all. */
static pir_dims reduced_dims(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims axes = reduces_all(in) ? (pir_dims){0} : pir_ints_named(in, "axis");
    uint64_t reduced = axes.count ? 0 : UINT64_MAX;
    for (size_t i = 0; i < axes.count; i++) {
        size_t axis = pir_axis(in, axes.at[i].factor, dims.count);
        if (in->checks_dtypes && reduced >> axis & 1)
            pir_misfit(in, "it names axis %zu twice", axis);
        reduced |= (uint64_t)1 << axis;
    }
    bool keeps = pir_flag_named(in, "keepdim") || pir_flag_named(in, "keepdims") ||
                 pir_flag_named(in, "keep_dim");
    for (size_t i = 0; i < dims.count; i++)
        dims.at[i] = reduced >> i & 1 ? pir_const(1) : dims.at[i];
    pir_dims_remove(&dims, keeps ? 0 : reduced);
    return dims;
}

/* A second result holds indices. */
static void reduce(pir_infer *in)
{
    pir_dims dims = reduced_dims(in);
    pir_give_dims(in, &dims);
    pir_give(in, 1, PIR_I64, &dims);
}

static void sum(pir_infer *in)
{
    pir_dims dims = reduced_dims(in);
    pir_dtype dtype = pir_tensor(in, 0)->dtype;
    dtype = dtype == PIR_BOOL || dtype == PIR_I32 ? PIR_I64 : dtype;
    pir_give(in, 0, pir_dtype_named(in, "dtype", dtype), &dims);
}

static void reduce_to_bool(pir_infer *in)
{
    pir_dims dims = reduced_dims(in);
    pir_give(in, 0, PIR_BOOL, &dims);
}

static void reduce_to_index(pir_infer *in)
{
    pir_dims dims = reduced_dims(in);
    pir_give(in, 0, pir_dtype_named(in, "dtype", PIR_I64), &dims);
}

static void scalar(pir_infer *in)
{
    pir_give_dims(in, &(pir_dims){0});
}

static void one_element(pir_infer *in)
{
    pir_give_dims(in, &(pir_dims){1, {{1}}});
}

static void verdict(pir_infer *in)
{
    pir_give(in, 0, PIR_BOOL, &(pir_dims){0});
}

static void scan(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    if (reduces_all(in))
        dims = (pir_dims){1, {pir_dims_product(in->symbols, dims.at, dims.count)}};
    pir_give_dims(in, &dims);
}

static void top_k(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_sym *size = &dims.at[pir_axis(in, pir_int_named(in, "axis"), dims.count)];
    pir_sym k = pir_sym_named(in, "k");
    if (dims.count && pir_is_const(k) && pir_is_const(*size) && k.factor > size->factor)
        pir_misfit(in, "k is %lld, of %lld", (long long)k.factor, (long long)size->factor);
    *size = pir_if_filled(in, k, pir_numel_of(in, 0));
    pir_give_dims(in, &dims);
    pir_give(in, 1, PIR_I64, &dims);
}

/* The result, and then the norms or the loss, with one element along the axis. */
static void same_and_reduced(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_give_dims(in, &dims);
    dims.at[pir_axis(in, pir_int_named(in, "axis"), dims.count)] = pir_const(1);
    pir_give(in, 1, pir_tensor(in, 0)->dtype, &dims);
}

const pir_infer_rule pir_reduction_rules[] = {
    {"reduce", reduce},
    {"sum", sum},
    {"reduce_to_bool", reduce_to_bool},
    {"reduce_to_index", reduce_to_index},
    {"scalar", scalar},
    {"one_element", one_element},
    {"verdict", verdict},
    {"scan", scan},
    {"top_k", top_k},
    {"same_and_reduced", same_and_reduced},
    {0},
};
