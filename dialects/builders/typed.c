/* The typed builders of ordinary ops. */
#include "dialects/builders/shorthand.h"

pir_value *pir_pd_unary(pir_builder *b, const char *name, pir_value *x)
{
    return RESULT(name, OPERANDS(x));
}

pir_value *pir_pd_binary(pir_builder *b, const char *name, pir_value *x, pir_value *y)
{
    return RESULT(name, OPERANDS(x, y));
}

pir_value *pir_pd_copy(pir_builder *b, pir_value *x)
{
    bool has_flag = x && pir_value_carries_gradient(x);
    pir_named_attr flag = {"stop_gradient", has_flag ? FLAGS(false) : NULL};
    if (x && x->type->kind == PIR_TYPE_NULL)
        return pir_builder_fail(b, "pd_op.assign cannot copy a value that has no type");
    return RESULT("pd_op.assign", OPERANDS(x), &flag, has_flag, x ? &x->type : NULL, 1);
}

pir_value *pir_pd_list(pir_builder *b, pir_value *const *values, size_t count)
{
    return RESULT("builtin.combine", values, count);
}

pir_value *pir_pd_add(pir_builder *b, pir_value *x, pir_value *y)
{
    return pir_pd_binary(b, "pd_op.add", x, y);
}

pir_value *pir_pd_subtract(pir_builder *b, pir_value *x, pir_value *y)
{
    return pir_pd_binary(b, "pd_op.subtract", x, y);
}

pir_value *pir_pd_multiply(pir_builder *b, pir_value *x, pir_value *y)
{
    return pir_pd_binary(b, "pd_op.multiply", x, y);
}

pir_value *pir_pd_divide(pir_builder *b, pir_value *x, pir_value *y)
{
    return pir_pd_binary(b, "pd_op.divide", x, y);
}

pir_value *pir_pd_less_than(pir_builder *b, pir_value *x, pir_value *y)
{
    return pir_pd_binary(b, "pd_op.less_than", x, y);
}

pir_value *pir_pd_relu(pir_builder *b, pir_value *x)
{
    return pir_pd_unary(b, "pd_op.relu", x);
}

pir_value *pir_pd_gelu(pir_builder *b, pir_value *x, bool approximate)
{
    return RESULT("pd_op.gelu", OPERANDS(x), ATTRS({"approximate", FLAG(approximate)}));
}

pir_value *pir_pd_scale(pir_builder *b, pir_value *x, double factor, double bias)
{
    bool is_single = x && x->type->dtype == PIR_F32;
    const pir_attr *by =
        is_single ? pir_attr_f32(pir_builder_context(b), (float)factor) : REAL(factor);
    return RESULT("pd_op.scale", OPERANDS(x), ATTRS({"scale", by}, {"bias", REAL(bias)}));
}

pir_value *pir_pd_cast(pir_builder *b, pir_value *x, pir_dtype dtype)
{
    return RESULT("pd_op.cast", OPERANDS(x), ATTRS({"dtype", DTYPE(dtype)}));
}

pir_value *pir_pd_clip(pir_builder *b, pir_value *x, double low, double high)
{
    if (!(low <= high))
        return pir_builder_fail(b, "pd_op.clip cannot keep numbers from %g to %g", low, high);
    pir_value *least = pir_pd_number_like(b, x, low);
    pir_value *most = pir_pd_number_like(b, x, high);
    return RESULT("pd_op.clip", OPERANDS(x, least, most));
}

static bool shapes_differ(const pir_value *a, const pir_value *b)
{
    return a && b &&
           (a->type->rank != b->type->rank ||
            (a->type->rank &&
             memcmp(a->type->dims, b->type->dims, a->type->rank * sizeof(int64_t)) != 0));
}

/* Paddle's kernel does not broadcast, and its `broadcast_tensors` takes one element type. */
pir_value *pir_pd_where(pir_builder *b, pir_value *condition, pir_value *x, pir_value *y)
{
    if (!x || !y || !condition || condition->type->dtype != PIR_BOOL ||
        x->type->dtype != y->type->dtype || !(shapes_differ(x, y) || shapes_differ(x, condition)))
        return RESULT("pd_op.where", OPERANDS(condition, x, y));
    pir_value *all[] = {pir_pd_cast(b, condition, x->type->dtype), x, y};
    pir_value *list = pir_pd_unary(b, "pd_op.broadcast_tensors", pir_pd_list(b, all, 3));
    pir_op *parts = BUILD("builtin.split", OPERANDS(list));
    condition = pir_pd_cast(b, pir_op_result(parts, 0), PIR_BOOL);
    return RESULT("pd_op.where",
                  OPERANDS(condition, pir_op_result(parts, 1), pir_op_result(parts, 2)));
}

pir_value *pir_pd_reshape(pir_builder *b, pir_value *x, const int64_t *shape, size_t rank)
{
    return RESULT("pd_op.reshape", OPERANDS(x), ATTRS({"shape", LIST(shape, rank)}));
}

pir_value *pir_pd_transpose(pir_builder *b, pir_value *x, const int64_t *perm, size_t rank)
{
    return RESULT("pd_op.transpose", OPERANDS(x), ATTRS({"perm", LIST(perm, rank)}));
}

pir_value *pir_pd_flatten(pir_builder *b, pir_value *x, int first_axis, int last_axis)
{
    return RESULT("pd_op.flatten", OPERANDS(x),
                  ATTRS({"start_axis", INT(first_axis)}, {"stop_axis", INT(last_axis)}));
}

pir_value *pir_pd_squeeze(pir_builder *b, pir_value *x, int axis)
{
    return RESULT("pd_op.squeeze", OPERANDS(x), ATTRS({"axis", ONE(axis)}));
}

pir_value *pir_pd_unsqueeze(pir_builder *b, pir_value *x, int axis)
{
    return RESULT("pd_op.unsqueeze", OPERANDS(x), ATTRS({"axis", ONE(axis)}));
}

/* For kernels that take no negative axis. One that is out of range stays, for the error to show. */
static int from_front(const pir_value *x, int axis)
{
    int64_t wrapped = x ? pir_wrap_axis(axis, x->type->rank) : -1;
    return wrapped < 0 ? axis : (int)wrapped;
}

pir_value *pir_pd_slice(pir_builder *b, pir_value *x, int axis, int64_t start, int64_t end)
{
    return RESULT("pd_op.slice", OPERANDS(x),
                  ATTRS({"starts", ONE(start)}, {"ends", ONE(end)},
                        {"axes", ONE(from_front(x, axis))}, {"infer_flags", ONE(1)}));
}

pir_value *pir_pd_gather(pir_builder *b, pir_value *x, pir_value *index, int axis)
{
    return RESULT("pd_op.gather", OPERANDS(x, index), ATTRS({"axis", INT(axis)}));
}

pir_value *pir_pd_concat(pir_builder *b, pir_value *const *values, size_t count, int axis)
{
    pir_value *list = pir_pd_list(b, values, count);
    return RESULT("pd_op.concat", OPERANDS(list), ATTRS({"axis", INT(axis)}));
}

pir_value *pir_pd_stack(pir_builder *b, pir_value *const *values, size_t count, int axis)
{
    pir_value *list = pir_pd_list(b, values, count);
    return RESULT("pd_op.stack", OPERANDS(list), ATTRS({"axis", INT(axis)}));
}

pir_op *pir_pd_split(pir_builder *b, pir_value *x, int count, int axis)
{
    pir_value *list = RESULT("pd_op.split_with_num", OPERANDS(x),
                             ATTRS({"axis", INT(from_front(x, axis))}, {"num", INT(count)}));
    return BUILD("builtin.split", OPERANDS(list));
}

pir_value *pir_pd_sum(pir_builder *b, pir_value *x, const int64_t *axes, size_t count, bool keepdim)
{
    return RESULT("pd_op.sum", OPERANDS(x),
                  ATTRS({"axis", LIST(axes, count)}, {"keepdim", FLAG(keepdim)}));
}

pir_value *pir_pd_mean(pir_builder *b, pir_value *x, const int64_t *axes, size_t count,
                       bool keepdim)
{
    return RESULT("pd_op.mean", OPERANDS(x),
                  ATTRS({"axis", LIST(axes, count)}, {"keepdim", FLAG(keepdim)}));
}

pir_value *pir_pd_max(pir_builder *b, pir_value *x, const int64_t *axes, size_t count, bool keepdim)
{
    return RESULT("pd_op.max", OPERANDS(x),
                  ATTRS({"axis", LIST(axes, count)}, {"keepdim", FLAG(keepdim)}));
}

pir_value *pir_pd_matmul(pir_builder *b, pir_value *x, pir_value *y, bool transpose_x,
                         bool transpose_y)
{
    return RESULT("pd_op.matmul", OPERANDS(x, y),
                  ATTRS({"transpose_x", FLAG(transpose_x)}, {"transpose_y", FLAG(transpose_y)}));
}

pir_value *pir_pd_softmax(pir_builder *b, pir_value *x, int axis)
{
    return RESULT("pd_op.softmax", OPERANDS(x), ATTRS({"axis", INT(axis)}));
}

pir_value *pir_pd_embedding(pir_builder *b, pir_value *ids, pir_value *table)
{
    return RESULT("pd_op.embedding", OPERANDS(ids, table));
}

pir_value *pir_pd_batch_norm(pir_builder *b, pir_value *x, pir_value *mean, pir_value *variance,
                             pir_value *scale, pir_value *bias, float epsilon)
{
    return RESULT("pd_op.batch_norm_", OPERANDS(x, mean, variance, scale, bias),
                  ATTRS({"is_test", FLAG(true)}, {"epsilon", REAL(epsilon)},
                        {"use_global_stats", FLAG(true)}));
}

pir_value *pir_pd_layer_norm(pir_builder *b, pir_value *x, pir_value *scale, pir_value *bias,
                             int first_axis, float epsilon)
{
    return RESULT(
        "pd_op.layer_norm", OPERANDS(x, scale, bias),
        ATTRS({"epsilon", REAL(epsilon)}, {"begin_norm_axis", INT(from_front(x, first_axis))}));
}
