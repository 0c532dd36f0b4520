#include "dialects/constants.h"

#include <math.h>

/* Bits of precision, and the largest magnitude that is worth a constant. */
static const struct {
    int precision;
    double least;
    double most;
} ranges[PIR_NUM_DTYPES] = {
    [PIR_BOOL] = {1, 0, 1},
    [PIR_I8] = {7, INT8_MIN, INT8_MAX},
    [PIR_U8] = {8, 0, UINT8_MAX},
    [PIR_I16] = {15, INT16_MIN, INT16_MAX},
    [PIR_I32] = {31, INT32_MIN, INT32_MAX},
    [PIR_I64] = {63, -0x1p63, 0x1p63 - 1024},
    [PIR_BF16] = {8, -0x1p127, 0x1p127},
    [PIR_F16] = {11, -65504, 65504},
    [PIR_F32] = {24, -0x1.fffffep127, 0x1.fffffep127},
    [PIR_F64] = {53, -INFINITY, INFINITY},
};

bool pir_dtype_holds(pir_dtype wide, pir_dtype narrow)
{
    if (!pir_dtype_size(wide) || !pir_dtype_size(narrow))
        return false;
    return ranges[narrow].precision && ranges[wide].precision >= ranges[narrow].precision &&
           ranges[wide].least <= ranges[narrow].least && ranges[wide].most >= ranges[narrow].most &&
           pir_dtypes[wide].family >= pir_dtypes[narrow].family;
}

static bool is_exact_half(pir_dtype dtype, double number)
{
    int exponent = 0;
    double mantissa = ldexp(frexp(number, &exponent), ranges[dtype].precision);
    return mantissa == trunc(mantissa) && exponent > -14;
}

bool pir_convert_number(pir_dtype dtype, double number, double *converted)
{
    bool in_range = number >= ranges[dtype].least && number <= ranges[dtype].most;
    if (!ranges[dtype].precision)
        return false;
    if (dtype == PIR_BOOL) {
        *converted = number != 0;
        return true;
    }
    if (pir_dtypes[dtype].family == PIR_FAMILY_INTEGER) {
        *converted = trunc(number) + 0.0;
        return in_range;
    }
    if (isfinite(number) && !in_range)
        return false;
    *converted = dtype == PIR_F32 ? (float)number : number;
    return dtype == PIR_F32 || dtype == PIR_F64 || !isfinite(number) ||
           is_exact_half(dtype, number);
}

/* An integer attribute beyond 2^53 would lose its last bits as a double. */
static bool read_number(const pir_attr *attr, pir_dtype dtype, double *number)
{
    return pir_attr_as_double(attr, number) &&
           (!pir_attr_kind_is_integer(attr->kind) || fabs(*number) < 0x1p53) &&
           pir_convert_number(dtype, *number, number);
}

/* The attribute that holds the op's elements, or one number for them all; NULL for other ops. */
static const pir_attr *elements_of(const pir_op *op)
{
    return pir_op_is_a(op, PIR_CONSTANT) ? pir_op_attr_or_default(op, op->info->sig->key_attr)
                                         : NULL;
}

bool pir_constant_splat(const pir_op *op, pir_dtype dtype, double *number)
{
    const pir_attr *elements = elements_of(op);
    size_t count = pir_attr_num_items(elements);
    for (size_t i = 1; i < count; i++)
        if (elements->items[i] != elements->items[0])
            return false;
    return read_number(count ? elements->items[0] : elements, dtype, number);
}

bool pir_constant_ints(const pir_op *op, pir_dtype dtype, int64_t count, pir_ints *ints)
{
    const pir_attr *elements = elements_of(op);
    bool is_list = elements && pir_attr_kind_is_list(elements->kind);
    if (!elements || pir_dtypes[dtype].family != PIR_FAMILY_INTEGER || count < 0 ||
        count > PIR_MAX_INTS || (is_list && elements->size != count))
        return false;
    ints->count = (size_t)count;
    for (size_t i = 0; i < ints->count; i++) {
        const pir_attr *item = is_list ? elements->items[i] : elements;
        double number = 0;
        if (dtype == PIR_I64 && pir_attr_as_int(item, &ints->items[i]))
            continue;
        if (!read_number(item, dtype, &number))
            return false;
        ints->items[i] = (int64_t)number;
    }
    return true;
}
