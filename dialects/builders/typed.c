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

pir_value *pir_pd_full(pir_builder *b, pir_dtype dtype, const int64_t *dims, size_t rank,
                       double value)
{
    return RESULT("pd_op.full",
                  ATTRS({"shape", LIST(dims, rank)}, {"value", REAL(value)},
                        {"dtype", DTYPE(dtype)},
                        {"place", pir_attr_place(pir_builder_context(b), "undefined:0")},
                        {"stop_gradient", FLAGS(true)}));
}

pir_value *pir_pd_copy(pir_builder *b, pir_value *x)
{
    pir_named_attr flag = {"stop_gradient", FLAGS(false)};
    return RESULT("pd_op.assign", OPERANDS(x), &flag, x && pir_value_carries_gradient(x),
                  x ? &x->type : NULL, 1);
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
    return RESULT("pd_op.scale", OPERANDS(x),
                  ATTRS({"scale", by}, {"bias", REAL(bias)}, {"bias_after_scale", FLAG(true)}));
}

pir_value *pir_pd_cast(pir_builder *b, pir_value *x, pir_dtype dtype)
{
    return RESULT("pd_op.cast", OPERANDS(x), ATTRS({"dtype", DTYPE(dtype)}));
}

pir_value *pir_pd_where(pir_builder *b, pir_value *condition, pir_value *x, pir_value *y)
{
    return RESULT("pd_op.where", OPERANDS(condition, x, y));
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

/* Paddle's kernel takes no negative axis. */
pir_value *pir_pd_slice(pir_builder *b, pir_value *x, int axis, int64_t start, int64_t end)
{
    int64_t wrapped = x ? pir_wrap_axis(axis, x->type->rank) : -1;
    return RESULT("pd_op.slice", OPERANDS(x),
                  ATTRS({"starts", ONE(start)}, {"ends", ONE(end)},
                        {"axes", ONE(wrapped < 0 ? axis : wrapped)}, {"infer_flags", ONE(1)},
                        {"decrease_axis", LIST(NULL, 0)}));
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
                             ATTRS({"axis", INT(axis)}, {"num", INT(count)}));
    return BUILD("builtin.split", OPERANDS(list));
}

pir_value *pir_pd_sum(pir_builder *b, pir_value *x, const int64_t *axes, size_t count, bool keepdim)
{
    return RESULT("pd_op.sum", OPERANDS(x),
                  ATTRS({"axis", LIST(axes, count)}, {"keepdim", FLAG(keepdim)},
                        {"dtype", DTYPE(PIR_UNDEFINED)}));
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
    return RESULT("pd_op.embedding", OPERANDS(ids, table),
                  ATTRS({"padding_idx", INT(-1)}, {"sparse", FLAG(false)}));
}

pir_value *pir_pd_conv2d(pir_builder *b, pir_value *x, pir_value *filter, int stride, int padding,
                         int groups)
{
    return RESULT("pd_op.conv2d", OPERANDS(x, filter),
                  ATTRS({"strides", TWICE(stride)}, {"paddings", TWICE(padding)},
                        {"padding_algorithm", TEXT("EXPLICIT")}, {"dilations", TWICE(1)},
                        {"groups", INT(groups)}, {"data_format", TEXT("NCHW")}));
}

pir_value *pir_pd_pool2d(pir_builder *b, pir_value *x, const char *kind, int size, int stride,
                         int padding)
{
    if (strcmp(kind, "max") != 0 && strcmp(kind, "avg") != 0)
        return pir_builder_fail(b, "pd_op.pool2d takes \"max\" or \"avg\", not \"%s\"", kind);
    return RESULT("pd_op.pool2d", OPERANDS(x),
                  ATTRS({"kernel_size", TWICE(size)}, {"strides", TWICE(stride)},
                        {"paddings", TWICE(padding)}, {"ceil_mode", FLAG(false)},
                        {"exclusive", FLAG(true)}, {"data_format", TEXT("NCHW")},
                        {"pooling_type", TEXT(kind)}, {"global_pooling", FLAG(false)},
                        {"adaptive", FLAG(false)}, {"padding_algorithm", TEXT("EXPLICIT")}));
}

pir_value *pir_pd_batch_norm(pir_builder *b, pir_value *x, pir_value *mean, pir_value *variance,
                             pir_value *scale, pir_value *bias, float epsilon)
{
    return RESULT("pd_op.batch_norm_", OPERANDS(x, mean, variance, scale, bias),
                  ATTRS({"is_test", FLAG(true)}, {"momentum", REAL(0.9)},
                        {"epsilon", REAL(epsilon)}, {"data_format", TEXT("NCHW")},
                        {"use_global_stats", FLAG(true)}, {"trainable_statistics", FLAG(false)}));
}

pir_value *pir_pd_layer_norm(pir_builder *b, pir_value *x, pir_value *scale, pir_value *bias,
                             int first_axis, float epsilon)
{
    int wrapped = x ? (int)pir_wrap_axis(first_axis, x->type->rank) : -1;
    return RESULT("pd_op.layer_norm", OPERANDS(x, scale, bias),
                  ATTRS({"epsilon", REAL(epsilon)},
                        {"begin_norm_axis", INT(wrapped < 0 ? first_axis : wrapped)}));
}
