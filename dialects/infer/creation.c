/* Ops that make a tensor of a stated shape. */
#include "dialects/infer/rule.h"

#include <math.h>

static void give_list(pir_infer *in, pir_dtype otherwise, pir_sym length)
{
    pir_give(in, 0, pir_dtype_named(in, "dtype", otherwise), &(pir_dims){1, {length}});
}

/* Only an input may leave a dimension open. */
static void shaped(pir_infer *in)
{
    pir_dims dims = pir_list_named(in, "shape");
    for (size_t i = 0; pir_op_has(in->op, PIR_INPUT) && i < dims.count; i++)
        dims.at[i] = pir_sym_is(dims.at[i], PIR_DYNAMIC) ? pir_new_size(in->symbols) : dims.at[i];
    if (!pir_op_attr_or_default(in->op, "dtype"))
        pir_give_up(in);
    pir_give(in, 0, pir_dtype_named(in, "dtype", PIR_F32), &dims);
}

static void int_list(pir_infer *in)
{
    const pir_attr *value = pir_op_attr_or_default(in->op, "value");
    if (value)
        give_list(in, PIR_I64, pir_const(value->size));
}

static void shape(pir_infer *in)
{
    give_list(in, pir_op_is(in->op, PIR_PD_SHAPE) ? PIR_I32 : PIR_I64,
              pir_const(pir_tensor(in, 0)->rank));
}

static void numel(pir_infer *in)
{
    pir_give(in, 0, PIR_I64, &(pir_dims){0});
}

static void length(pir_infer *in)
{
    give_list(in, PIR_I64, pir_const(1));
}

static bool is_whole(const pir_abstract *number)
{
    return number->data || (number->is_splat && number->splat == trunc(number->splat) &&
                            fabs(number->splat) < 0x1p24);
}

/* Whether float32 holds it, and any sum of two such, exactly. */
static bool is_short_fraction(double number)
{
    return fabs(number) < 1024 && number * 1024 == trunc(number * 1024);
}

/* With other fractions, a count that is all but whole depends on rounding. */
static pir_sym fractional_steps(pir_infer *in)
{
    const pir_abstract *start = pir_tensor(in, 0);
    const pir_abstract *end = pir_tensor(in, 1);
    const pir_abstract *step = pir_tensor(in, 2);
    double steps = step->splat != 0 ? (end->splat - start->splat) / step->splat : 0;
    bool is_exact = is_short_fraction(start->splat) && is_short_fraction(end->splat) &&
                    is_short_fraction(step->splat);
    bool is_clear = start->is_splat && end->is_splat && step->is_splat && steps > 0 &&
                    steps < 1e4 && (is_exact || fabs(steps - round(steps)) > 0.01);
    return is_clear && pir_dtype_named(in, "dtype", PIR_F32) >= PIR_F32
               ? pir_const((int64_t)ceil(steps))
               : pir_new_size(in->symbols);
}

static void arange(pir_infer *in)
{
    pir_symbols *s = in->symbols;
    if (!is_whole(pir_tensor(in, 0)) || !is_whole(pir_tensor(in, 1)) ||
        !is_whole(pir_tensor(in, 2))) {
        give_list(in, PIR_I64, fractional_steps(in));
        return;
    }
    pir_sym step = pir_sym_named(in, "step");
    pir_sym sign = pir_const(step.factor < 0 ? -1 : 1);
    pir_sym span = pir_sym_subtract(s, pir_sym_named(in, "end"), pir_sym_named(in, "start"));
    if (pir_sym_is(step, 0))
        pir_misfit(in, "the step is 0");
    step = pir_sym_multiply(s, step, sign);
    span = pir_sym_add(s, pir_sym_multiply(s, span, sign), pir_sym_subtract(s, step, pir_const(1)));
    pir_sym count = pir_is_const(step) ? pir_sym_divide(s, span, step) : pir_new_size(s);
    give_list(in, PIR_I64, pir_is_const(count) && count.factor < 0 ? pir_const(0) : count);
}

static void linspace(pir_infer *in)
{
    give_list(in, PIR_F32,
              pir_sym_named(in, pir_op_is(in->op, PIR_PD_LOGSPACE) ? "num" : "number"));
}

static void permutation(pir_infer *in)
{
    give_list(in, PIR_I64, pir_sym_named(in, "n"));
}

static void eye(pir_infer *in)
{
    pir_dims dims = {2, {pir_sym_named(in, "num_rows"), pir_sym_named(in, "num_columns")}};
    if (pir_sym_is(dims.at[1], -1))
        dims.at[1] = dims.at[0];
    else if (!pir_is_size(dims.at[1]))
        dims.at[1] = pir_new_size(in->symbols);
    pir_give(in, 0, pir_dtype_named(in, "dtype", PIR_F32), &dims);
}

static void multinomial(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, 2);
    dims.at[dims.count - 1] = pir_sym_named(in, "num_samples");
    pir_give(in, 0, PIR_I64, &dims);
}

static void one_hot(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims_add(&dims, pir_sym_named(in, "num_classes"));
    pir_give(in, 0, PIR_F32, &dims);
}

/* A negative length stands for the longest in the data. */
static void sequence_mask(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_sym length = pir_sym_named(in, "max_len");
    pir_dims_add(&dims, pir_is_size(length) ? length : pir_new_size(in->symbols));
    pir_give(in, 0, pir_dtype_named(in, "out_dtype", PIR_I64), &dims);
}

const pir_infer_rule pir_creation_rules[] = {
    {"shaped", shaped},
    {"int_list", int_list},
    {"shape", shape},
    {"numel", numel},
    {"length", length},
    {"arange", arange},
    {"linspace", linspace},
    {"permutation", permutation},
    {"eye", eye},
    {"multinomial", multinomial},
    {"one_hot", one_hot},
    {"sequence_mask", sequence_mask},
    {0},
};
