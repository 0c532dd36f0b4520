/* Folds what scales and shifts each channel of a convolution into its filter and its bias. */
#include "transforms/builtin_passes.h"
#include "transforms/passes/new_weights.h"

#include <math.h>

/* squeeze(conv(x, filter) + bias), where the squeeze, of a 1-D convolution, and the bias may be
 * absent. */
typedef struct layer {
    const pir_op *squeeze;
    const pir_op *add;
    const pir_op *conv;
    const pir_weight *filter;
    size_t channels;
    size_t axis; /* of the channels, in the convolution's result */
    /* What each channel is to become, as `factors` times the convolution plus `shifts`. */
    double *factors;
    double *shifts;
    double *scratch;
} layer;

static double read_element(const pir_weight *weight, size_t index)
{
    float single = 0;
    double wide = 0;
    size_t size = pir_dtype_size(weight->type->dtype);
    memcpy(size == sizeof single ? (void *)&single : &wide,
           (const char *)weight->data + index * size, size);
    return size == sizeof single ? single : wide;
}

/* Returns false for a number that is not finite in that dtype. */
static bool write_element(void *data, pir_dtype dtype, size_t index, double number)
{
    if (dtype == PIR_F32)
        return isfinite(((float *)data)[index] = (float)number);
    return isfinite(((double *)data)[index] = number);
}

/* Reads into l->scratch a constant that varies only along `axis` of a tensor of `rank`. */
static bool read_per_channel(pir_rewriter *rw, const layer *l, const pir_value *value, size_t axis,
                             size_t rank)
{
    const pir_type *type = value->type;
    int64_t numel = pir_type_numel(type);
    double splat = 0;
    bool is_per_channel = (size_t)numel == l->channels && axis + type->rank >= rank &&
                          type->rank <= rank && type->dims[axis + type->rank - rank] == numel;
    if (type->dtype != l->filter->type->dtype || type->rank > rank ||
        (numel != 1 && !is_per_channel))
        return false;
    const pir_weight *weight = pir_fixed_weight(rw, value);
    if (!weight && !pir_rewriter_splat(rw, value, &splat))
        return false;
    for (size_t i = 0; i < l->channels; i++)
        l->scratch[i] = weight ? read_element(weight, numel == 1 ? 0 : i) : splat;
    return true;
}

/* Matching */

static bool is_transposed(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_CONV2D_TRANSPOSE) || pir_op_is(op, PIR_PD_CONV3D_TRANSPOSE) ||
           pir_op_is(op, PIR_PD_DEPTHWISE_CONV2D_TRANSPOSE);
}

static bool is_conv(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_CONV2D) || pir_op_is(op, PIR_PD_DEPTHWISE_CONV2D) ||
           pir_op_is(op, PIR_PD_CONV3D) || is_transposed(op);
}

/* The op that gives `value` for one user alone, and whose operands still hold what it read. */
static const pir_op *private_producer(pir_rewriter *rw, const pir_value *value)
{
    const pir_op *op = pir_rewriter_producer(rw, value, NULL);
    if (!op || !pir_value_has_one_use(value) || op->block != rw->op->block ||
        pir_value_is_persistable(value))
        return NULL;
    for (size_t i = 0; i < op->num_operands; i++)
        if (!pir_rewriter_look_through(rw, op, i))
            return NULL;
    return op;
}

static size_t conv_side(const pir_op *add)
{
    return !is_conv(pir_defining_op(pir_operand(add, 0)));
}

static bool find_ops(pir_rewriter *rw, const pir_value *value, layer *l)
{
    const pir_op *op = private_producer(rw, value);
    if (pir_op_is(op, PIR_PD_SQUEEZE)) {
        l->squeeze = op;
        op = private_producer(rw, pir_operand(op, 0));
    }
    if (pir_op_is(op, PIR_PD_ADD)) {
        l->add = op;
        op = private_producer(rw, pir_operand(op, conv_side(op)));
    }
    l->conv = op;
    return is_conv(op);
}

/* The axis of the channels in `value`, which is the layer's result. */
static bool find_axis(pir_rewriter *rw, const layer *l, const pir_value *value, size_t *axis)
{
    const pir_type *unsqueezed = pir_result(l->conv, 0)->type;
    pir_ints gone = {0};
    if (l->squeeze &&
        (!pir_rewriter_list(rw, pir_operand(l->squeeze, 1), &gone) || !gone.count ||
         !pir_rewriter_type(rw, value) || value->type->rank + gone.count != unsqueezed->rank))
        return false;
    for (size_t i = 0; i < gone.count; i++) {
        int64_t squeezed = pir_wrap_axis(gone.items[i], unsqueezed->rank);
        if (squeezed < 1 || (size_t)squeezed == l->axis)
            return false;
    }
    *axis = l->axis == 1 ? 1 : value->type->rank - 1;
    return true;
}

static bool read_layer(pir_rewriter *rw, const pir_value *value, layer *l)
{
    if (!find_ops(rw, value, l) || !(l->filter = pir_fixed_weight(rw, pir_operand(l->conv, 1))))
        return false;
    const pir_type *filter = l->filter->type;
    const pir_type *out = pir_result(l->conv, 0)->type;
    int64_t groups = 1;
    pir_attr_as_int(pir_op_attr(l->conv, "groups"), &groups);
    if ((filter->dtype != PIR_F32 && filter->dtype != PIR_F64) || filter->rank < 3 ||
        out->rank != filter->rank || pir_type_numel(filter) < 1 || groups < 1 ||
        filter->dims[0] % groups)
        return false;
    l->axis = pir_has_channels_last(l->conv) ? out->rank - 1 : 1;
    l->channels = (size_t)(is_transposed(l->conv) ? filter->dims[1] * groups : filter->dims[0]);
    if (!(l->factors = pir_alloc(rw->module->ctx, 3 * l->channels, sizeof(double)))) {
        rw->builder.failed = true;
        return false;
    }
    l->shifts = l->factors + l->channels;
    l->scratch = l->shifts + l->channels;
    if (l->add &&
        !read_per_channel(rw, l, pir_operand(l->add, !conv_side(l->add)), l->axis, out->rank))
        return false;
    for (size_t i = 0; i < l->channels; i++) {
        l->factors[i] = 1;
        l->shifts[i] = l->scratch[i];
    }
    return true;
}

/* Rebuilding */

/* A transposed filter is [inputs, outputs of one group, ...], and any other [outputs, ...]. */
static size_t channel_of(const layer *l, size_t index)
{
    const pir_type *type = l->filter->type;
    size_t row_size = (size_t)(pir_type_numel(type) / type->dims[0]);
    if (!is_transposed(l->conv))
        return index / row_size;
    size_t per_group = (size_t)type->dims[1];
    size_t rows_per_group = (size_t)type->dims[0] / (l->channels / per_group);
    return index / row_size / rows_per_group * per_group +
           index % row_size / (row_size / per_group);
}

static pir_value *build_filter(pir_rewriter *rw, const layer *l, bool *is_finite)
{
    const pir_value *old = pir_operand(l->conv, 1);
    const pir_type *type = l->filter->type;
    size_t count = (size_t)pir_type_numel(type);
    size_t run = count / (size_t)type->dims[0] / (size_t)type->dims[1];
    void *data = pir_arena_alloc(&rw->module->arena, l->filter->size);
    for (size_t first = 0; data && first < count; first += run) {
        double factor = l->factors[channel_of(l, first)];
        for (size_t i = first; i < first + run; i++)
            *is_finite &= write_element(data, type->dtype, i, factor * read_element(l->filter, i));
    }
    return pir_build_weight(rw, old, ".folded", old->type, data);
}

static pir_value *build_bias(pir_rewriter *rw, const layer *l, bool *is_finite)
{
    const pir_type *filter = l->filter->type;
    int64_t dims[PIR_MAX_RANK];
    for (size_t i = 0; i < filter->rank; i++)
        dims[i] = i == l->axis ? (int64_t)l->channels : 1;
    void *data = pir_arena_alloc(&rw->module->arena, l->channels * pir_dtype_size(filter->dtype));
    for (size_t i = 0; data && i < l->channels; i++)
        *is_finite &= write_element(data, filter->dtype, i, l->shifts[i]);
    return pir_build_weight(rw, pir_operand(l->conv, 1), ".folded_bias",
                            pir_type_tensor(rw->module->ctx, filter->dtype, dims, filter->rank),
                            data);
}

static bool all_equal(const double *numbers, size_t count, double wanted)
{
    while (count && numbers[count - 1] == wanted)
        count--;
    return count == 0;
}

static pir_rewrite rebuild(pir_rewriter *rw, pir_op *op, const layer *l)
{
    bool is_finite = true;
    pir_value *filter = all_equal(l->factors, l->channels, 1) ? pir_operand(l->conv, 1)
                                                              : build_filter(rw, l, &is_finite);
    pir_value *y = pir_rewriter_rebuild(rw, l->conv, 1, filter);
    if (y && (l->add || !all_equal(l->shifts, l->channels, 0))) {
        pir_value *operands[] = {y, build_bias(rw, l, &is_finite)};
        pir_op_spec add = {"pd_op.add", operands, 2, .result_types = &y->type, .num_results = 1};
        y = pir_op_result(pir_builder_add(&rw->builder, &add), 0);
    }
    if (!is_finite)
        return pir_rewriter_decline(rw, "a new weight would not be finite");
    return pir_rewriter_replace(rw, op,
                                l->squeeze ? pir_rewriter_rebuild(rw, l->squeeze, 0, y) : y);
}

/* Rules. Each applies its op to l->factors and l->shifts, or returns false. */

typedef bool affine_fn(pir_rewriter *rw, const pir_op *op, const layer *l, size_t side,
                       size_t axis);

static void multiply_by_scratch(const layer *l)
{
    for (size_t i = 0; i < l->channels; i++) {
        l->factors[i] *= l->scratch[i];
        l->shifts[i] *= l->scratch[i];
    }
}

static void add_scratch(const layer *l, double sign)
{
    for (size_t i = 0; i < l->channels; i++)
        l->shifts[i] += sign * l->scratch[i];
}

static bool apply_batch_norm(pir_rewriter *rw, const pir_op *op, const layer *l, size_t side,
                             size_t axis)
{
    size_t rank = pir_operand(op, side)->type->rank;
    double epsilon = 0;
    if (axis != (pir_has_channels_last(op) ? rank - 1 : 1) ||
        !pir_attr_as_double(pir_op_attr(op, "epsilon"), &epsilon) ||
        !read_per_channel(rw, l, pir_operand(op, 1), 0, 1))
        return false;
    add_scratch(l, -1);
    if (!read_per_channel(rw, l, pir_operand(op, 2), 0, 1))
        return false;
    for (size_t i = 0; i < l->channels; i++)
        l->scratch[i] = 1 / sqrt(l->scratch[i] + epsilon);
    multiply_by_scratch(l);
    for (size_t i = 3; i <= 4; i++) {
        if (pir_operand(op, i) && !read_per_channel(rw, l, pir_operand(op, i), 0, 1))
            return false;
        if (pir_operand(op, i))
            i == 3 ? multiply_by_scratch(l) : add_scratch(l, 1);
    }
    return true;
}

/* An `add` right after the convolution is already its bias. */
static bool apply_binary(pir_rewriter *rw, const pir_op *op, const layer *l, size_t side,
                         size_t axis)
{
    bool adds = pir_op_is(op, PIR_PD_ADD);
    if ((adds && !l->add) ||
        !read_per_channel(rw, l, pir_operand(op, !side), axis, pir_operand(op, side)->type->rank))
        return false;
    adds ? add_scratch(l, 1) : multiply_by_scratch(l);
    return true;
}

static bool apply_scale(pir_rewriter *rw, const pir_op *op, const layer *l, size_t side,
                        size_t axis)
{
    double factor = 0;
    double bias = 0;
    bool bias_last = true;
    (void)side, (void)axis;
    if (!pir_rewriter_splat(rw, pir_operand(op, 1), &factor) ||
        !pir_attr_as_double(pir_op_attr(op, "bias"), &bias) ||
        !pir_attr_as_bool(pir_op_attr(op, "bias_after_scale"), &bias_last))
        return false;
    for (size_t i = 0; i < l->channels; i++) {
        l->factors[i] *= factor;
        l->shifts[i] = l->shifts[i] * factor + (bias_last ? bias : bias * factor);
    }
    return true;
}

static pir_rewrite fold(pir_rewriter *rw, pir_op *op, size_t side, affine_fn *apply)
{
    const pir_value *value = pir_operand(op, side);
    layer l = {0};
    size_t axis = 0;
    bool matches = pir_op_has(op, PIR_PURE) && value->type == pir_result(op, 0)->type &&
                   read_layer(rw, value, &l) && find_axis(rw, &l, value, &axis) &&
                   apply(rw, op, &l, side, axis);
    pir_rewrite outcome = matches ? rebuild(rw, op, &l) : PIR_NO_MATCH;
    free(l.factors);
    return outcome;
}

static pir_rewrite fold_batch_norm(pir_rewriter *rw, pir_op *op)
{
    return fold(rw, op, 0, apply_batch_norm);
}

static pir_rewrite fold_binary(pir_rewriter *rw, pir_op *op)
{
    pir_rewrite outcome = fold(rw, op, 0, apply_binary);
    return outcome == PIR_NO_MATCH ? fold(rw, op, 1, apply_binary) : outcome;
}

static pir_rewrite fold_scale(pir_rewriter *rw, pir_op *op)
{
    return fold(rw, op, 0, apply_scale);
}

static pir_rewrite fold_into_convolutions(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rules[] = {
        {"batch-norm-into-conv", "pd_op.batch_norm pd_op.batch_norm_", fold_batch_norm},
        {"multiply-into-conv", "pd_op.multiply", fold_binary},
        {"add-into-conv", "pd_op.add", fold_binary},
        {"scale-into-conv", "pd_op.scale", fold_scale},
    };
    (void)module;
    return pir_apply_with_weights(rw, rules, PIR_COUNT_OF(rules));
}

const pir_pass pir_conv2d_bn_fuse_pass = {
    .name = "conv2d_bn_fuse_pass",
    .summary = "Fold batch_norm, multiply, add and scale into a convolution, which moves rounding",
    .run = fold_into_convolutions,
};
