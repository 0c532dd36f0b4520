/* Ops that work element by element. */
#include "dialects/infer/rule.h"

static void give_like(pir_infer *in, size_t result, size_t operand, pir_dtype dtype)
{
    const pir_abstract *x = pir_tensor(in, operand);
    if (x->dtype == dtype) {
        pir_give_abstract(in, result, pir_without_contents(in->symbols, x));
        return;
    }
    pir_dims dims = pir_dims_of(x);
    pir_give(in, result, dtype, &dims);
}

/* Every result is like the first operand. */
static void same(pir_infer *in)
{
    for (size_t i = 0; i < in->op->num_results; i++)
        give_like(in, i, 0, pir_tensor(in, 0)->dtype);
}

static void same_along_axis(pir_infer *in)
{
    pir_axis(in, pir_int_named(in, "axis"), pir_tensor(in, 0)->rank);
    same(in);
}

/* The first operand's dtype, or the float that Paddle takes its integers for. */
static pir_dtype promoted(pir_infer *in, pir_dtype for_integers)
{
    pir_dtype dtype = pir_tensor(in, 0)->dtype;
    return pir_dtypes[dtype].family < PIR_FAMILY_FLOAT ? for_integers : dtype;
}

static void same_as_float(pir_infer *in)
{
    give_like(in, 0, 0, promoted(in, PIR_F32));
}

static void same_as_real(pir_infer *in)
{
    pir_dtype dtype = pir_tensor(in, 0)->dtype;
    give_like(in, 0, 0, dtype == PIR_C64 ? PIR_F32 : dtype == PIR_C128 ? PIR_F64 : dtype);
}

static void predicate(pir_infer *in)
{
    give_like(in, 0, 0, PIR_BOOL);
}

static void convert(pir_infer *in)
{
    give_like(in, 0, 0, pir_dtype_named(in, "dtype", pir_tensor(in, 0)->dtype));
}

/* The shape of the second operand, in the dtype of the first. */
static void like_second(pir_infer *in)
{
    give_like(in, 0, 1, pir_tensor(in, 0)->dtype);
}

static void dropout(pir_infer *in)
{
    give_like(in, 0, 0, pir_tensor(in, 0)->dtype);
    give_like(in, 1, 0, PIR_U8);
}

static void sort(pir_infer *in)
{
    same_along_axis(in);
    give_like(in, 1, 0, pir_dtype_named(in, "dtype", PIR_I64));
}

static void search_sorted(pir_infer *in)
{
    give_like(in, 0, 1, pir_flag_named(in, "out_int32") ? PIR_I32 : PIR_I64);
}

/* The operands from `first` on, two of them at most, must have one dtype. */
static void give_broadcast(pir_infer *in, size_t first, pir_dtype dtype)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dtype left = pir_tensor(in, first)->dtype;
    pir_dtype right = pir_tensor(in, first + 1)->dtype;
    if (in->checks_dtypes && left != right)
        pir_misfit(in, "%s does not match %s", pir_dtype_name(left), pir_dtype_name(right));
    for (size_t i = 1; i < in->op->num_operands; i++) {
        if (pir_slot_at(in->op->info->sig->operands, i)->kind != PIR_SLOT_TENSOR)
            continue;
        pir_dims other = pir_dims_of(pir_tensor(in, i));
        pir_broadcast_with(in, &dims, &other);
    }
    pir_give(in, 0, dtype, &dims);
}

static void broadcast(pir_infer *in)
{
    give_broadcast(in, 0, pir_tensor(in, 0)->dtype);
}

static void compare(pir_infer *in)
{
    give_broadcast(in, 0, PIR_BOOL);
}

/* Of integers, Paddle records a float and computes an integer. */
static void divide(pir_infer *in)
{
    if (in->checks_dtypes && promoted(in, PIR_UNDEFINED) == PIR_UNDEFINED)
        pir_misfit(in, "it divides floats; cast them, or use pd_op.floor_divide");
    give_broadcast(in, 0, promoted(in, PIR_F32));
}

static void broadcast_as_double(pir_infer *in)
{
    give_broadcast(in, 0, promoted(in, PIR_F64));
}

static void where(pir_infer *in)
{
    give_broadcast(in, 1, pir_tensor(in, 1)->dtype);
}

static void make_complex(pir_infer *in)
{
    give_broadcast(in, 0, pir_tensor(in, 0)->dtype == PIR_F64 ? PIR_C128 : PIR_C64);
}

static void masked_fill(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims mask = pir_dims_of(pir_tensor(in, 1));
    pir_broadcast_with(in, &dims, &mask);
    pir_give_dims(in, &dims);
}

const pir_infer_rule pir_elementwise_rules[] = {
    {"same", same},
    {"broadcast", broadcast},
    {"same_along_axis", same_along_axis},
    {"same_as_float", same_as_float},
    {"same_as_real", same_as_real},
    {"predicate", predicate},
    {"convert", convert},
    {"like_second", like_second},
    {"dropout", dropout},
    {"sort", sort},
    {"search_sorted", search_sorted},
    {"compare", compare},
    {"divide", divide},
    {"broadcast_as_double", broadcast_as_double},
    {"where", where},
    {"complex", make_complex},
    {"masked_fill", masked_fill},
    {0},
};
