/* The typed builders of constants. */
#include "dialects/constants.h"
#include "dialects/builders/shorthand.h"

static bool is_sized(pir_builder *b, const pir_type *type)
{
    if (!pir_has_argument(b, type, "the type of a constant"))
        return false;
    if (pir_type_numel(type) < 0 || type->dtype == PIR_UNDEFINED)
        pir_builder_fail(b, "a constant is a tensor of known size, not %s", type->text.data);
    return !b->failed;
}

static pir_value *build_constant(pir_builder *b, const char *name, const pir_type *type,
                                 const pir_attr *place, pir_named_attr contents, bool has_shape)
{
    pir_named_attr attrs[] = {
        contents,
        {"dtype", pir_attr_dtype(pir_builder_context(b), type->dtype)},
        {"place", place},
        {"stop_gradient", FLAGS(true)},
        {"shape", has_shape ? LIST(type->dims, type->rank) : NULL},
    };
    return RESULT(name, NULL, 0, attrs, PIR_COUNT_OF(attrs) - !has_shape, &type, 1);
}

pir_value *pir_pd_splat(pir_builder *b, const pir_type *type, double number, const pir_attr *place)
{
    if (!is_sized(b, type))
        return NULL;
    return build_constant(b, "pd_op.full", type, place, (pir_named_attr){"value", REAL(number)},
                          true);
}

pir_value *pir_pd_full(pir_builder *b, pir_dtype dtype, const int64_t *dims, size_t rank,
                       double value)
{
    return pir_pd_splat(b, pir_type_argument(b, dtype, dims, rank), value,
                        pir_attr_place(pir_builder_context(b), "undefined:0"));
}

pir_value *pir_pd_number_like(pir_builder *b, const pir_value *x, double number)
{
    if (!pir_has_argument(b, x, "the tensor beside a number"))
        return NULL;
    if (x->type->kind != PIR_TYPE_TENSOR)
        return pir_builder_fail(b, "a number needs a tensor beside it, not %s", x->type->text.data);
    return pir_pd_full_by(b, x->type->dtype, NULL, 0, number);
}

/* An `assign_value` keeps its elements as doubles. */
static bool are_exact(pir_builder *b, const pir_type *type, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count && !b->failed; i++) {
        double kept = 0;
        if (values[i] > 1LL << 53 || values[i] < -(1LL << 53) ||
            (pir_type_family(type) == PIR_FAMILY_INTEGER &&
             !pir_convert_number(type->dtype, (double)values[i], &kept)))
            pir_builder_fail(b, "a constant %s cannot be given the element %lld", type->text.data,
                             (long long)values[i]);
    }
    return !b->failed;
}

pir_value *pir_pd_ints(pir_builder *b, const pir_type *type, const int64_t *values,
                       const pir_attr *place)
{
    size_t count = is_sized(b, type) ? (size_t)pir_type_numel(type) : 0;
    if (b->failed || (count && !pir_has_argument(b, values, "the list of a constant's elements")))
        return NULL;
    bool is_int_list = type->dtype == PIR_I64 && type->rank == 1;
    if (!is_int_list && !are_exact(b, type, values, count))
        return NULL;
    pir_named_attr list = {is_int_list ? "value" : "values",
                           pir_attr_integers(pir_builder_context(b), PIR_ATTR_I64, values, count)};
    return build_constant(b, is_int_list ? "pd_op.full_int_array" : "pd_op.assign_value", type,
                          place, list, !is_int_list);
}

pir_value *pir_pd_int_list(pir_builder *b, const int64_t *values, size_t count)
{
    return pir_pd_ints(b, pir_type_argument(b, PIR_I64, (int64_t[]){(int64_t)count}, 1), values,
                       pir_attr_place(pir_builder_context(b), "cpu"));
}
