/* The typed builders of constants. */
#include "dialects/ops.h"
#include "ir/builder.h"
#include "pirkit/pd.h"

static pir_value *build_constant(pir_builder *b, const char *name, const pir_type *type,
                                 const pir_attr *place, pir_named_attr contents, bool has_shape)
{
    pir_context *ctx = pir_builder_context(b);
    pir_named_attr attrs[] = {
        contents,
        {"dtype", pir_attr_dtype(ctx, type->dtype)},
        {"place", place},
        {"stop_gradient", pir_attr_integers(ctx, PIR_ATTR_BOOL, (int64_t[]){true}, 1)},
        {"shape", has_shape ? pir_attr_int_array(ctx, type->dims, type->rank) : NULL},
    };
    pir_op_spec spec = {name, NULL, 0, attrs, PIR_COUNT_OF(attrs) - !has_shape, &type, 1};
    return pir_op_result(pir_builder_add(b, &spec), 0);
}

pir_value *pir_pd_splat(pir_builder *b, const pir_type *type, double number, const pir_attr *place)
{
    pir_named_attr value = {"value", pir_attr_f64(pir_builder_context(b), number)};
    b->failed |= !type;
    return b->failed ? NULL : build_constant(b, "pd_op.full", type, place, value, true);
}

pir_value *pir_pd_ints(pir_builder *b, const pir_type *type, const int64_t *values,
                       const pir_attr *place)
{
    b->failed |= !type;
    if (b->failed)
        return NULL;
    const pir_attr *list = pir_attr_integers(pir_builder_context(b), PIR_ATTR_I64, values,
                                             (size_t)pir_type_numel(type));
    if (type->dtype == PIR_I64 && type->rank == 1)
        return build_constant(b, "pd_op.full_int_array", type, place,
                              (pir_named_attr){"value", list}, false);
    return build_constant(b, "pd_op.assign_value", type, place, (pir_named_attr){"values", list},
                          true);
}

pir_value *pir_pd_int_list(pir_builder *b, const int64_t *values, size_t count)
{
    pir_context *ctx = pir_builder_context(b);
    return pir_pd_ints(b, pir_type_tensor(ctx, PIR_I64, (int64_t[]){(int64_t)count}, 1), values,
                       pir_attr_place(ctx, "cpu"));
}
