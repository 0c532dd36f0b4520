/* Makes types and attributes of a typed builder's arguments, which may be anything. */
#include "dialects/builders/shorthand.h"

static const void *checked(pir_builder *b, const void *made)
{
    b->failed |= !made;
    return made;
}

bool pir_has_argument(pir_builder *b, const void *argument, const char *what)
{
    if (!argument)
        pir_builder_fail(b, "%s is NULL", what);
    return argument && !b->failed;
}

static bool is_dtype(pir_builder *b, pir_dtype dtype)
{
    if (dtype == PIR_UNDEFINED || dtype == PIR_INDEX || (unsigned)dtype >= PIR_NUM_DTYPES)
        pir_builder_fail(b, "%d is not an element type of Paddle's tensors", (int)dtype);
    return !b->failed;
}

static bool is_list(pir_builder *b, const int64_t *values, size_t count)
{
    if (count > PIR_MAX_RANK)
        pir_builder_fail(b, "a list has %zu dimensions or axes; the limit is %d", count,
                         PIR_MAX_RANK);
    return !b->failed && (!count || pir_has_argument(b, values, "a list of dimensions or axes"));
}

const pir_attr *pir_dtype_argument(pir_builder *b, pir_dtype dtype)
{
    return is_dtype(b, dtype) ? checked(b, pir_attr_dtype(pir_builder_context(b), dtype)) : NULL;
}

const pir_attr *pir_list_argument(pir_builder *b, const int64_t *values, size_t count)
{
    return is_list(b, values, count)
               ? checked(b, pir_attr_int_array(pir_builder_context(b), values, count))
               : NULL;
}

const pir_type *pir_type_argument(pir_builder *b, pir_dtype dtype, const int64_t *dims, size_t rank)
{
    if (!is_dtype(b, dtype) || !is_list(b, dims, rank))
        return NULL;
    for (size_t i = 0; i < rank; i++)
        if (dims[i] < PIR_DYNAMIC)
            return pir_builder_fail(b, "a tensor cannot have %lld as its dimension %zu",
                                    (long long)dims[i], i);
    return checked(b, pir_type_tensor(pir_builder_context(b), dtype, dims, rank));
}
