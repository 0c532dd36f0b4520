/* The typed builders that take sizes, which may be known only when the program runs. */
#include "dialects/builders/shorthand.h"
#include "dialects/constants.h"

#include <math.h>

pir_size pir_pd_size(pir_builder *b, pir_value *x, int axis)
{
    if (!pir_has_argument(b, x, "the tensor to measure"))
        return (pir_size){0};
    int64_t place = pir_wrap_axis(axis, x->type->rank);
    if (place < 0)
        return (pir_size){.value =
                              pir_builder_fail(b, "%s has no axis %d", x->type->text.data, axis)};
    if (x->type->dims[place] >= 0)
        return (pir_size){x->type->dims[place]};
    pir_subscript at = {PIR_SUBSCRIPT_AT, &(pir_size){place}};
    return (pir_size){.value = pir_pd_index(b, pir_pd_unary(b, "pd_op.shape64", x), &at, 1)};
}

/* A `full` keeps its number as a double. */
static pir_value *build_size(pir_builder *b, int64_t number)
{
    if (number > -(1LL << 53) && number < 1LL << 53)
        return pir_pd_full(b, PIR_I64, NULL, 0, (double)number);
    return pir_pd_reshape(b, pir_pd_int_list(b, &number, 1), NULL, 0);
}

pir_value *pir_size_argument(pir_builder *b, pir_size size)
{
    pir_value *value = size.value;
    if (!value)
        return build_size(b, size.number);
    if (pir_type_family(value->type) != PIR_FAMILY_INTEGER || pir_type_numel(value->type) != 1)
        return pir_builder_fail(b, "a size or an index is one integer, not %s",
                                value->type->text.data);
    value = value->type->rank ? pir_pd_reshape(b, value, NULL, 0) : value;
    return value && value->type->dtype != PIR_I64 ? pir_pd_cast(b, value, PIR_I64) : value;
}

/* Whether no size is a value. It stops the builder if they are no list of up to PIR_MAX_INTS. */
static bool are_numbers(pir_builder *b, const pir_size *sizes, size_t count, int64_t *numbers)
{
    if (count > PIR_MAX_INTS)
        return pir_builder_fail(b, "a list has %zu sizes; the limit is %d", count, PIR_MAX_INTS);
    if (count && !pir_has_argument(b, sizes, "a list of sizes"))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (sizes[i].value)
            return false;
        numbers[i] = sizes[i].number;
    }
    return true;
}

pir_value *pir_pd_size_list(pir_builder *b, const pir_size *sizes, size_t count)
{
    int64_t numbers[PIR_MAX_INTS];
    pir_value *values[PIR_MAX_INTS];
    if (are_numbers(b, sizes, count, numbers))
        return pir_pd_int_list(b, numbers, count);
    for (size_t i = 0; i < count && !b->failed; i++)
        values[i] = pir_size_argument(b, sizes[i]);
    return b->failed ? NULL : pir_pd_stack(b, values, count, 0);
}

pir_value *pir_pd_reshape_by(pir_builder *b, pir_value *x, const pir_size *shape, size_t rank)
{
    return pir_pd_binary(b, "pd_op.reshape", x, pir_pd_size_list(b, shape, rank));
}

pir_value *pir_pd_expand(pir_builder *b, pir_value *x, const pir_size *shape, size_t rank)
{
    return pir_pd_binary(b, "pd_op.expand", x, pir_pd_size_list(b, shape, rank));
}

static bool is_element(pir_dtype dtype, double number)
{
    double kept = 0;
    pir_dtype_family family = pir_dtype_get_family(dtype);
    return (family != PIR_FAMILY_INTEGER && family != PIR_FAMILY_BOOL) ||
           (fabs(number) < 0x1p53 && pir_convert_number(dtype, number, &kept) && kept == number);
}

pir_value *pir_pd_full_by(pir_builder *b, pir_dtype dtype, const pir_size *shape, size_t rank,
                          double value)
{
    int64_t dims[PIR_MAX_INTS];
    if (!is_element(dtype, value))
        return pir_builder_fail(b, "%g cannot be an element of a constant of %s%s", value,
                                pir_dtype_name(dtype),
                                fabs(value) < 0x1p53 ? "" : ", which holds less than 2^53");
    if (are_numbers(b, shape, rank, dims))
        return pir_pd_full(b, dtype, dims, rank, value);
    pir_value *element = pir_pd_full(b, dtype, (int64_t[]){1}, 1, value);
    pir_value *sizes = pir_pd_size_list(b, shape, rank);
    return RESULT("pd_op.full_with_tensor", OPERANDS(element, sizes),
                  ATTRS({"dtype", DTYPE(dtype)}));
}

pir_value *pir_pd_arange(pir_builder *b, pir_size start, pir_size end, pir_size step)
{
    pir_value *first = pir_size_argument(b, start);
    pir_value *limit = pir_size_argument(b, end);
    pir_value *stride = pir_size_argument(b, step);
    return RESULT("pd_op.arange", OPERANDS(first, limit, stride), ATTRS({"dtype", DTYPE(PIR_I64)}));
}
