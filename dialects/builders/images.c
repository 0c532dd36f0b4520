/* The typed builders of convolutions, pooling and interpolation. */
#include "dialects/builders/shorthand.h"

/* The number of spatial axes of a batch of images, or 0 after an error. */
static size_t spatial_rank(pir_builder *b, const pir_value *x)
{
    if (!pir_has_argument(b, x, "the image"))
        return 0;
    if (x->type->rank >= 3 && x->type->rank <= 5)
        return x->type->rank - 2;
    pir_builder_fail(b, "a batch of images has 3 to 5 dimensions, unlike %s", x->type->text.data);
    return 0;
}

pir_value *pir_pd_conv2d(pir_builder *b, pir_value *x, pir_value *filter, int stride, int padding,
                         int groups)
{
    return RESULT(
        "pd_op.conv2d", OPERANDS(x, filter),
        ATTRS({"strides", TWICE(stride)}, {"paddings", TWICE(padding)}, {"groups", INT(groups)}));
}

static const pir_attr *steps_of(pir_builder *b, const int64_t *given, size_t rank)
{
    int64_t steps[3];
    for (size_t i = 0; i < rank; i++)
        steps[i] = given[i] ? given[i] : 1;
    return LIST(steps, rank);
}

/* One number an axis where that will do, as Paddle's fusions expect. */
static const pir_attr *paddings_of(pir_builder *b, const pir_convolution *c, size_t rank)
{
    int64_t before[3];
    int64_t both[6];
    bool is_even = true;
    for (size_t i = 0; i < rank; i++) {
        both[2 * i] = before[i] = c->paddings[i][0];
        both[2 * i + 1] = c->paddings[i][1];
        is_even &= c->paddings[i][0] == c->paddings[i][1];
    }
    return is_even ? LIST(before, rank) : LIST(both, 2 * rank);
}

static pir_value *convolve(pir_builder *b, pir_value *x, pir_value *filter,
                           const pir_convolution *c, size_t rank)
{
    static const char *const names[2][2] = {{"pd_op.conv2d", "pd_op.conv2d_transpose"},
                                            {"pd_op.conv3d", "pd_op.conv3d_transpose"}};
    /* The transposed kernels know only the names of two dimensions. */
    static const char *const formats[2][2] = {{"NCHW", "NHWC"}, {"NCDHW", "NDHWC"}};
    pir_named_attr attrs[] = {
        {"strides", steps_of(b, c->strides, rank)},
        {"paddings", paddings_of(b, c, rank)},
        {"dilations", steps_of(b, c->dilations, rank)},
        {"groups", INT(c->groups ? c->groups : 1)},
        {"data_format", TEXT(formats[rank == 3 && !c->transposed][c->channels_last])},
        {"output_padding", LIST(c->output_padding, rank)},
    };
    return RESULT(names[rank == 3][c->transposed], OPERANDS(x, filter), attrs,
                  PIR_COUNT_OF(attrs) - !c->transposed);
}

/* Paddle has no op for one axis, so the images get a width of 1. */
static pir_value *convolve_line(pir_builder *b, pir_value *x, pir_value *filter,
                                const pir_convolution *c)
{
    pir_convolution wide = *c;
    int width = c->channels_last ? 2 : 3;
    wide.strides[1] = wide.dilations[1] = wide.output_padding[1] = 0;
    wide.paddings[1][0] = wide.paddings[1][1] = 0;
    x = pir_pd_unsqueeze(b, x, width);
    return pir_pd_squeeze(b, convolve(b, x, pir_pd_unsqueeze(b, filter, 3), &wide, 2), width);
}

static pir_value *add_bias(pir_builder *b, pir_value *y, pir_value *bias, bool channels_last)
{
    size_t rank = y->type->rank;
    int64_t channels = y->type->dims[channels_last ? rank - 1 : 1];
    if (bias->type->rank != 1 || (channels >= 0 && bias->type->dims[0] != channels))
        return pir_builder_fail(b, "the bias of %lld channels cannot be a %s", (long long)channels,
                                bias->type->text.data);
    if (!channels_last)
        bias = pir_pd_reshape(b, bias, (int64_t[]){1, -1, 1, 1, 1}, rank);
    return pir_pd_add(b, y, bias);
}

pir_value *pir_pd_convolution(pir_builder *b, pir_value *x, pir_value *filter, pir_value *bias,
                              const pir_convolution *options)
{
    pir_convolution c = options ? *options : (pir_convolution){.groups = 1};
    size_t rank = spatial_rank(b, x);
    if (!rank)
        return NULL;
    for (size_t i = 0; i < rank; i++)
        if (c.output_padding[i] && !c.transposed)
            return pir_builder_fail(b, "only a transposed convolution has an output padding");
    pir_value *y = rank == 1 ? convolve_line(b, x, filter, &c) : convolve(b, x, filter, &c, rank);
    return y && bias ? add_bias(b, y, bias, c.channels_last) : y;
}

pir_value *pir_pd_pool2d(pir_builder *b, pir_value *x, const char *kind, int size, int stride,
                         int padding)
{
    if (!pir_has_argument(b, kind, "the kind of pooling"))
        return NULL;
    return RESULT("pd_op.pool2d", OPERANDS(x),
                  ATTRS({"kernel_size", TWICE(size)}, {"strides", TWICE(stride)},
                        {"paddings", TWICE(padding)}, {"pooling_type", TEXT(kind)}));
}

typedef struct interpolator {
    const char *mode;
    size_t rank;
    const char *op;
    const char *method;
} interpolator;

static const interpolator *find_interpolator(pir_builder *b, const char *mode, size_t rank)
{
    static const interpolator all[] = {
        {"nearest", 2, "pd_op.nearest_interp", "nearest"},
        {"nearest", 3, "pd_op.nearest_interp", "nearest"},
        {"linear", 1, "pd_op.linear_interp", "linear"},
        {"linear", 2, "pd_op.bilinear_interp", "bilinear"},
        {"linear", 3, "pd_op.trilinear_interp", "trilinear"},
        {"cubic", 2, "pd_op.bicubic_interp", "bicubic"},
    };
    if (!pir_has_argument(b, mode, "the mode of interpolation"))
        return NULL;
    for (size_t i = 0; i < PIR_COUNT_OF(all); i++)
        if (strcmp(all[i].mode, mode) == 0 && all[i].rank == rank)
            return &all[i];
    return pir_builder_fail(b,
                            "Paddle cannot interpolate %zu axes by \"%s\"; it has \"linear\" for 1 "
                            "to 3, \"nearest\" for 2 or 3, and \"cubic\" for 2",
                            rank, mode);
}

static const pir_attr *scales_of(pir_builder *b, const double *scales, size_t rank)
{
    const pir_attr *items[3];
    for (size_t i = 0; i < rank; i++) {
        if (!(scales[i] > 0))
            return pir_builder_fail(b, "an image cannot be scaled by %g", scales[i]);
        items[i] = REAL(scales[i]);
    }
    return pir_attr_array(pir_builder_context(b), items, rank);
}

pir_value *pir_pd_interpolate(pir_builder *b, pir_value *x, const pir_interpolation *options)
{
    size_t rank = spatial_rank(b, x);
    if (!rank || !pir_has_argument(b, options, "the options"))
        return NULL;
    const interpolator *by = find_interpolator(b, options->mode, rank);
    if (!by)
        return NULL;
    if (!options->sizes == !options->scales)
        return pir_builder_fail(b, "%s takes either sizes or scales", by->op);
    int64_t known[3] = {-1, -1, -1}; /* depth, height, width */
    bool is_dynamic = false;
    for (size_t i = 0; options->sizes && i < rank; i++) {
        known[3 - rank + i] = options->sizes[i].value ? -1 : options->sizes[i].number;
        is_dynamic |= options->sizes[i].value != NULL;
        if (!options->sizes[i].value && known[3 - rank + i] < 1)
            return pir_builder_fail(b, "%s takes sizes of 1 or more", by->op);
    }
    pir_value *size =
        is_dynamic ? pir_pd_cast(b, pir_pd_size_list(b, options->sizes, rank), PIR_I32) : NULL;
    pir_context *ctx = pir_builder_context(b);
    return RESULT(by->op, OPERANDS(x, size),
                  ATTRS({"interp_method", TEXT(by->method)}, {"out_d", pir_attr_i64(ctx, known[0])},
                        {"out_h", pir_attr_i64(ctx, known[1])},
                        {"out_w", pir_attr_i64(ctx, known[2])},
                        {"scale", scales_of(b, options->scales, options->scales ? rank : 0)},
                        {"align_corners", FLAG(options->align_corners)}, {"align_mode", INT(0)}));
}
