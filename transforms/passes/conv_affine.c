/* Folds what scales and shifts each channel of a convolution into its filter and its bias. */
#include "transforms/passes/builtin.h"

#include <math.h>
#include <stdlib.h>

/* squeeze(conv(x, filter) + bias), where the squeeze, of a 1-D convolution, and the bias may be
 * absent. */
typedef struct layer {
    pir_op *root; /* what scales or shifts it */
    const pir_op *squeeze;
    const pir_op *add;
    const pir_op *conv;
    const pir_weight *filter;
    pir_dtype dtype;
    size_t channels;
    size_t axis; /* of the channels, in the convolution's result */
    /* What each channel is to become, as `factors` times the convolution plus `shifts`. */
    double *factors;
    double *shifts;
    double *scratch;
    bool failed;
} layer;

static double read_element(const layer *l, const pir_weight *weight, size_t index)
{
    float single = 0;
    double wide = 0;
    if (l->dtype == PIR_F32)
        memcpy(&single, (const char *)weight->data + index * sizeof single, sizeof single);
    else
        memcpy(&wide, (const char *)weight->data + index * sizeof wide, sizeof wide);
    return l->dtype == PIR_F32 ? single : wide;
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
    const pir_type *type = pir_value_type(value);
    int64_t numel = pir_type_numel(type);
    double splat = 0;
    bool is_per_channel = (size_t)numel == l->channels && axis + pir_type_rank(type) >= rank &&
                          pir_type_rank(type) <= rank &&
                          pir_type_dims(type)[axis + pir_type_rank(type) - rank] == numel;
    if (pir_type_dtype(type) != l->dtype || pir_type_rank(type) > rank ||
        (numel != 1 && !is_per_channel))
        return false;
    const pir_weight *weight = pir_rewriter_weight(rw, value);
    if (!weight && !pir_rewriter_splat(rw, value, &splat))
        return false;
    for (size_t i = 0; i < l->channels; i++)
        l->scratch[i] = weight ? read_element(l, weight, numel == 1 ? 0 : i) : splat;
    return true;
}

/* Matching */

/* The op that gives `value` for one user alone, and whose operands still hold what it read. */
static const pir_op *private_producer(pir_rewriter *rw, const pir_block *block,
                                      const pir_value *value)
{
    const pir_op *op = pir_rewriter_producer(rw, value, NULL);
    if (!op || !pir_value_has_one_use(value) || pir_op_block(op) != block ||
        pir_value_is_persistable(value))
        return NULL;
    for (size_t i = 0; i < pir_op_num_operands(op); i++)
        if (!pir_rewriter_look_through(rw, op, i))
            return NULL;
    return op;
}

static size_t conv_side(const pir_op *add)
{
    return !pir_op_is_a(pir_value_op(pir_op_operand(add, 0)), PIR_CONVOLUTION);
}

static bool find_ops(pir_rewriter *rw, const pir_value *value, layer *l)
{
    const pir_block *block = pir_op_block(l->root);
    const pir_op *op = private_producer(rw, block, value);
    if (is_named(op, "pd_op.squeeze")) {
        l->squeeze = op;
        op = private_producer(rw, block, pir_op_operand(op, 0));
    }
    if (is_named(op, "pd_op.add")) {
        l->add = op;
        op = private_producer(rw, block, pir_op_operand(op, conv_side(op)));
    }
    l->conv = op;
    return pir_op_is_a(op, PIR_CONVOLUTION);
}

/* The axis of the channels in `value`, which is the layer's result. */
static bool find_axis(pir_rewriter *rw, const layer *l, const pir_value *value, size_t *axis)
{
    const pir_type *unsqueezed = pir_value_type(pir_op_result(l->conv, 0));
    pir_ints gone = {0};
    if (l->squeeze &&
        (!constant_operand(rw, l->squeeze, 1, &gone) || !gone.count ||
         !pir_rewriter_type(rw, value) || rank_of(value) + gone.count != pir_type_rank(unsqueezed)))
        return false;
    for (size_t i = 0; i < gone.count; i++) {
        int64_t squeezed = pir_wrap_axis(gone.items[i], pir_type_rank(unsqueezed));
        if (squeezed < 1 || (size_t)squeezed == l->axis)
            return false;
    }
    *axis = l->axis == 1 ? 1 : rank_of(value) - 1;
    return true;
}

static bool read_layer(pir_rewriter *rw, const pir_value *value, layer *l)
{
    if (!find_ops(rw, value, l) ||
        !(l->filter = pir_rewriter_weight(rw, pir_op_operand(l->conv, 1))))
        return false;
    const pir_type *filter = l->filter->type;
    const pir_type *out = pir_value_type(pir_op_result(l->conv, 0));
    int64_t groups = 1;
    l->dtype = pir_type_dtype(filter);
    pir_attr_as_int(pir_op_attr(l->conv, "groups"), &groups);
    if ((l->dtype != PIR_F32 && l->dtype != PIR_F64) || pir_type_rank(filter) < 3 ||
        pir_type_rank(out) != pir_type_rank(filter) || pir_type_numel(filter) < 1 || groups < 1 ||
        pir_type_dims(filter)[0] % groups)
        return false;
    l->axis = pir_has_channels_last(l->conv) ? pir_type_rank(out) - 1 : 1;
    l->channels = (size_t)(pir_op_is_a(l->conv, PIR_TRANSPOSED) ? pir_type_dims(filter)[1] * groups
                                                                : pir_type_dims(filter)[0]);
    l->factors = pir_alloc(pir_rewriter_context(rw), 3 * l->channels, sizeof(double));
    if ((l->failed = !l->factors))
        return false;
    l->shifts = l->factors + l->channels;
    l->scratch = l->shifts + l->channels;
    if (l->add && !read_per_channel(rw, l, pir_op_operand(l->add, !conv_side(l->add)), l->axis,
                                    pir_type_rank(out)))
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
    size_t row_size = (size_t)(pir_type_numel(type) / pir_type_dims(type)[0]);
    if (!pir_op_is_a(l->conv, PIR_TRANSPOSED))
        return index / row_size;
    size_t per_group = (size_t)pir_type_dims(type)[1];
    size_t rows_per_group = (size_t)pir_type_dims(type)[0] / (l->channels / per_group);
    return index / row_size / rows_per_group * per_group +
           index % row_size / (row_size / per_group);
}

/* Builds the weight `data`, which it frees. */
static pir_value *add_weight(pir_rewriter *rw, const layer *l, const char *suffix,
                             const pir_type *type, void *data, bool is_finite)
{
    pir_value *parameter = NULL;
    if (is_finite)
        parameter = pir_rewriter_add_weight(rw, pir_op_operand(l->conv, 1), suffix, type, data);
    else
        pir_rewriter_decline(rw, "a new weight would not be finite");
    free(data);
    return parameter;
}

static pir_value *build_filter(pir_rewriter *rw, const layer *l)
{
    const pir_type *type = pir_value_type(pir_op_operand(l->conv, 1));
    size_t count = (size_t)pir_type_numel(type);
    size_t run = count / (size_t)pir_type_dims(type)[0] / (size_t)pir_type_dims(type)[1];
    void *data = pir_alloc(pir_rewriter_context(rw), 1, l->filter->size);
    bool is_finite = true;
    for (size_t first = 0; data && first < count; first += run) {
        double factor = l->factors[channel_of(l, first)];
        for (size_t i = first; i < first + run; i++)
            is_finite &= write_element(data, l->dtype, i, factor * read_element(l, l->filter, i));
    }
    return add_weight(rw, l, "folded", type, data, is_finite);
}

static pir_value *build_bias(pir_rewriter *rw, const layer *l)
{
    pir_context *ctx = pir_rewriter_context(rw);
    size_t rank = pir_type_rank(l->filter->type);
    int64_t dims[PIR_MAX_RANK];
    for (size_t i = 0; i < rank; i++)
        dims[i] = i == l->axis ? (int64_t)l->channels : 1;
    void *data = pir_alloc(ctx, l->channels, pir_dtype_size(l->dtype));
    bool is_finite = true;
    for (size_t i = 0; data && i < l->channels; i++)
        is_finite &= write_element(data, l->dtype, i, l->shifts[i]);
    return add_weight(rw, l, "folded_bias", pir_type_tensor(ctx, l->dtype, dims, rank), data,
                      is_finite);
}

static pir_value *add_bias(pir_rewriter *rw, const layer *l, pir_value *y)
{
    const pir_type *type = pir_value_type(y);
    pir_value *operands[] = {y, build_bias(rw, l)};
    pir_op_spec add = {"pd_op.add", operands, 2, .result_types = &type, .num_results = 1};
    return operands[1] ? pir_op_result(pir_builder_add(pir_rewriter_builder(rw), &add), 0) : NULL;
}

static bool all_equal(const double *numbers, size_t count, double wanted)
{
    while (count && numbers[count - 1] == wanted)
        count--;
    return count == 0;
}

static pir_value *build_layer(pir_rewriter *rw, const layer *l)
{
    bool keeps_filter = all_equal(l->factors, l->channels, 1);
    pir_value *y =
        rebuild(rw, l->conv, 1, keeps_filter ? pir_op_operand(l->conv, 1) : build_filter(rw, l));
    if (y && (l->add || !all_equal(l->shifts, l->channels, 0)))
        y = add_bias(rw, l, y);
    return l->squeeze ? rebuild(rw, l->squeeze, 0, y) : y;
}

/* Rules. Each applies l->root, which reads the layer as operand `side`, to l->factors and
 * l->shifts, or returns false. */

typedef bool affine_fn(pir_rewriter *rw, const layer *l, size_t side, size_t axis);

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

static bool read_statistic(pir_rewriter *rw, const layer *l, const char *name)
{
    return read_per_channel(rw, l, pir_op_named_operand(l->root, name), 0, 1);
}

/* (y - mean) / sqrt(variance + epsilon) * scale + bias, where the last two may be absent. */
static bool apply_batch_norm(pir_rewriter *rw, const layer *l, size_t side, size_t axis)
{
    size_t rank = rank_of(pir_op_operand(l->root, side));
    double epsilon = 0;
    if (axis != (pir_has_channels_last(l->root) ? rank - 1 : 1) ||
        !pir_attr_as_double(pir_op_attr(l->root, "epsilon"), &epsilon) ||
        !read_statistic(rw, l, "mean"))
        return false;
    add_scratch(l, -1);
    if (!read_statistic(rw, l, "variance"))
        return false;
    for (size_t i = 0; i < l->channels; i++)
        l->scratch[i] = 1 / sqrt(l->scratch[i] + epsilon);
    multiply_by_scratch(l);
    if (pir_op_named_operand(l->root, "scale")) {
        if (!read_statistic(rw, l, "scale"))
            return false;
        multiply_by_scratch(l);
    }
    if (pir_op_named_operand(l->root, "bias")) {
        if (!read_statistic(rw, l, "bias"))
            return false;
        add_scratch(l, 1);
    }
    return true;
}

static bool read_other_side(pir_rewriter *rw, const layer *l, size_t side, size_t axis)
{
    return read_per_channel(rw, l, pir_op_operand(l->root, !side), axis,
                            rank_of(pir_op_operand(l->root, side)));
}

static bool apply_multiply(pir_rewriter *rw, const layer *l, size_t side, size_t axis)
{
    if (!read_other_side(rw, l, side, axis))
        return false;
    multiply_by_scratch(l);
    return true;
}

/* An `add` right after the convolution is already its bias. */
static bool apply_add(pir_rewriter *rw, const layer *l, size_t side, size_t axis)
{
    if (!l->add || !read_other_side(rw, l, side, axis))
        return false;
    add_scratch(l, 1);
    return true;
}

static bool apply_scale(pir_rewriter *rw, const layer *l, size_t side, size_t axis)
{
    const pir_op *op = l->root;
    double factor = 0;
    double bias = 0;
    bool bias_last = true;
    (void)side, (void)axis;
    if (!pir_rewriter_splat(rw, pir_op_operand(op, 1), &factor) ||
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
    const pir_value *value = pir_op_operand(op, side);
    layer l = {op};
    size_t axis = 0;
    bool matches = value && pir_value_type(value) == result_type(op) && read_layer(rw, value, &l) &&
                   find_axis(rw, &l, value, &axis) && apply(rw, &l, side, axis);
    pir_rewrite outcome =
        matches ? pir_rewriter_replace(rw, op, build_layer(rw, &l)) : PIR_NO_MATCH;
    free(l.factors);
    return l.failed ? PIR_FAILED : outcome;
}

static pir_rewrite fold_either_side(pir_rewriter *rw, pir_op *op, affine_fn *apply)
{
    pir_rewrite outcome = fold(rw, op, 0, apply);
    return outcome == PIR_NO_MATCH ? fold(rw, op, 1, apply) : outcome;
}

static pir_rewrite fold_batch_norm(pir_rewriter *rw, pir_op *op)
{
    return fold(rw, op, 0, apply_batch_norm);
}

static pir_rewrite fold_multiply(pir_rewriter *rw, pir_op *op)
{
    return fold_either_side(rw, op, apply_multiply);
}

static pir_rewrite fold_add(pir_rewriter *rw, pir_op *op)
{
    return fold_either_side(rw, op, apply_add);
}

static pir_rewrite fold_scale(pir_rewriter *rw, pir_op *op)
{
    return fold(rw, op, 0, apply_scale);
}

static const pir_rule rules[] = {
    {"batch-norm-into-conv", "pd_op.batch_norm pd_op.batch_norm_", fold_batch_norm, PIR_PURE},
    {"multiply-into-conv", "pd_op.multiply", fold_multiply},
    {"add-into-conv", "pd_op.add", fold_add},
    {"scale-into-conv", "pd_op.scale", fold_scale},
};

const pir_pass pir_conv2d_bn_fuse_pass = {
    .name = "conv2d_bn_fuse_pass",
    .summary = "Fold batch_norm, multiply, add and scale into a convolution, which moves rounding",
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};
