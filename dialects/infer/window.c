/* Ops over the spatial axes of images: convolution, pooling, interpolation and their kin. */
#include "dialects/infer/rule.h"

#include <math.h>

typedef struct image {
    pir_dims dims;
    size_t num_axes; /* spatial ones */
    size_t first_axis;
    size_t channels;
} image;

/* How a window slides along one axis. */
typedef struct window {
    int64_t size; /* with its dilation */
    int64_t stride;
    int64_t padding; /* of both sides together */
} window;

static image read_image(pir_infer *in, size_t num_axes)
{
    bool last = pir_has_channels_last(in->op);
    num_axes = num_axes >= 1 && num_axes <= 3 ? num_axes : 2;
    return (image){pir_ranked(in, 0, num_axes + 2, num_axes + 2), num_axes, last ? 1 : 2,
                   last ? num_axes + 1 : 1};
}

static image read_strided_image(pir_infer *in)
{
    return read_image(in, pir_ints_named(in, "strides").count);
}

/* Small enough that no sum or product of a few overflows. */
static int64_t bounded(pir_infer *in, pir_sym number, int64_t least, const char *name)
{
    if (!pir_is_const(number) || number.factor > 1 << 30)
        pir_give_up(in);
    else if (number.factor < least)
        pir_misfit(in, "one of its %s is %lld", name, (long long)number.factor);
    return in->outcome == PIR_INFERRED ? number.factor : 1;
}

static int64_t setting_at(pir_infer *in, const char *name, size_t index, int64_t least)
{
    pir_dims list = pir_ints_named(in, name);
    if (index >= list.count)
        pir_misfit(in, "it has too few %s", name);
    return bounded(in, list.at[index], least, name);
}

/* Paddings come one an axis, or two. `unfold` and `fold` list all fronts before all backs. */
static int64_t padding_of(pir_infer *in, size_t num_axes, size_t axis)
{
    bool is_patches = pir_op_attr_or_default(in->op, "kernel_sizes") != NULL;
    if (pir_op_attr_equals(in->op, "padding_algorithm", "VALID"))
        return 0;
    if (pir_ints_named(in, "paddings").count != 2 * num_axes)
        return 2 * setting_at(in, "paddings", axis, 0);
    return setting_at(in, "paddings", is_patches ? axis : 2 * axis, 0) +
           setting_at(in, "paddings", is_patches ? axis + num_axes : 2 * axis + 1, 0);
}

static bool pads_same(const pir_infer *in)
{
    return pir_op_attr_equals(in->op, "padding_algorithm", "SAME");
}

static window read_window(pir_infer *in, size_t num_axes, size_t axis, pir_sym size)
{
    bool dilates = pir_op_attr_or_default(in->op, "dilations") && !pads_same(in);
    int64_t dilation = dilates ? setting_at(in, "dilations", axis, 1) : 1;
    return (window){dilation * (bounded(in, size, 1, "kernel sizes") - 1) + 1,
                    setting_at(in, "strides", axis, 1), padding_of(in, num_axes, axis)};
}

/* Paddle's division rounds toward zero, so a window a little too large still gives one step. */
static pir_sym count_steps(pir_infer *in, pir_sym size, window w)
{
    pir_symbols *s = in->symbols;
    int64_t round_up = pir_flag_named(in, "ceil_mode") ? w.stride - 1 : 0;
    int64_t slack = (pads_same(in) ? 0 : w.padding) - w.size + round_up;
    /* SAME pads up to ceil(size / stride) steps, and never cuts down to them. */
    if (pads_same(in) && (!round_up || slack < -1))
        slack = -1;
    if (!pir_is_const(size) || size.factor > INT64_MAX / 4) {
        pir_sym count = pir_sym_divide(s, pir_sym_add(s, size, pir_const(slack + w.stride)),
                                       pir_const(w.stride));
        bool holds_for_all = slack < 0 && slack >= -w.stride && size.factor >= -slack;
        return holds_for_all || !in->is_exact ? count
                                              : pir_expression(s, PIR_IF_FILLED, count, size, true);
    }
    int64_t steps = (size.factor + slack) / w.stride + 1;
    if (steps < 1 && size.factor)
        pir_misfit(in, "a window of %lld does not fit in %lld", (long long)w.size,
                   (long long)size.factor + w.padding);
    return pir_const(size.factor ? steps : 0);
}

static void convolve(pir_infer *in, size_t filter_index)
{
    image x = read_strided_image(in);
    pir_dims filter = pir_ranked(in, filter_index, x.dims.count, x.dims.count);
    pir_sym groups = pir_const(pir_count_named(in, "groups"));
    if (in->checks_dtypes && pir_tensor(in, 0)->dtype != pir_tensor(in, filter_index)->dtype)
        pir_misfit(in, "their element types differ");
    pir_match(in, x.dims.at[x.channels], pir_sym_multiply(in->symbols, filter.at[1], groups));
    pir_share(in, filter.at[0], groups);
    x.dims.at[x.channels] = pir_if_filled(in, filter.at[0], x.dims.at[x.channels]);
    for (size_t i = 0; i < x.num_axes; i++) {
        pir_sym *dim = &x.dims.at[x.first_axis + i];
        *dim = count_steps(in, *dim, read_window(in, x.num_axes, i, filter.at[2 + i]));
    }
    pir_give_dims(in, &x.dims);
}

void pir_infer_conv(pir_infer *in)
{
    convolve(in, 1);
}

static void deformable_conv(pir_infer *in)
{
    convolve(in, 2);
}

static pir_sym spread_size(pir_infer *in, pir_sym size, window w)
{
    if (pads_same(in) && !pir_is_const(size))
        return pir_new_size(in->symbols);
    if (pads_same(in)) {
        int64_t last_step = size.factor > 0 ? (size.factor - 1) % w.stride + 1 : 0;
        w.padding = w.size > last_step ? w.size - last_step : 0;
    }
    return pir_sym_add(in->symbols, pir_sym_multiply(in->symbols, size, pir_const(w.stride)),
                       pir_const(w.size - w.stride - w.padding));
}

static void conv_transpose(pir_infer *in)
{
    image x = read_strided_image(in);
    pir_dims filter = pir_ranked(in, 1, x.dims.count, x.dims.count);
    pir_dims sizes = pir_list_named(in, "output_size");
    pir_dims extra = pir_ints_named(in, "output_padding");
    pir_match(in, x.dims.at[x.channels], filter.at[0]);
    x.dims.at[x.channels] =
        pir_sym_multiply(in->symbols, filter.at[1], pir_const(pir_count_named(in, "groups")));
    for (size_t i = 0; i < x.num_axes; i++) {
        pir_sym *dim = &x.dims.at[x.first_axis + i];
        window w = read_window(in, x.num_axes, i, filter.at[2 + i]);
        pir_sym least = spread_size(in, *dim, w);
        *dim = sizes.count ? sizes.at[i] : pir_sym_add(in->symbols, least, extra.at[i]);
        if (pir_is_const(least) && pir_is_const(*dim) &&
            (dim->factor < least.factor || (uint64_t)dim->factor - least.factor >= 1 << 30 ||
             (sizes.count && dim->factor - least.factor >= w.stride)))
            pir_misfit(in, "it cannot give %lld in place of %lld", (long long)dim->factor,
                       (long long)least.factor);
    }
    pir_give_dims(in, &x.dims);
}

/* A second result holds indices. */
static void pool(pir_infer *in)
{
    pir_dims sizes = pir_list_named(in, "kernel_size");
    image x = read_image(in, sizes.count);
    for (size_t i = 0; i < x.num_axes; i++) {
        pir_sym *dim = &x.dims.at[x.first_axis + i];
        if (pir_flag_named(in, "global_pooling"))
            *dim = pir_const(1);
        else if (pir_flag_named(in, "adaptive"))
            *dim = sizes.at[i];
        else
            *dim = count_steps(in, *dim, read_window(in, x.num_axes, i, sizes.at[i]));
    }
    pir_give_dims(in, &x.dims);
    pir_give(in, 1, PIR_I32, &x.dims);
}

/* Where single and double precision disagree, Paddle's versions may too. */
static pir_sym scaled_size(pir_infer *in, pir_sym size, double scale)
{
    if (scale == trunc(scale) && scale < 1e6)
        return pir_sym_multiply(in->symbols, size, pir_const((int64_t)scale));
    double scaled = trunc((double)size.factor * scale);
    bool is_sure =
        pir_is_const(size) && scaled < 1e6 && scaled == truncf((float)size.factor * (float)scale);
    return is_sure ? pir_const((int64_t)scaled) : pir_new_size(in->symbols);
}

/* Sizes as tensors come first, then a scale, and then sizes as attributes. */
static pir_sym interpolated_size(pir_infer *in, const image *x, size_t axis)
{
    static const char *const size_names[] = {"out_w", "out_h", "out_d"};
    pir_sym size = x->dims.at[x->first_axis + axis];
    if (pir_has_operand(in, 2) || pir_has_operand(in, 1)) {
        pir_dims sizes = pir_list_named(in, pir_has_operand(in, 2) ? "size_tensor" : "out_size");
        if (sizes.count != x->num_axes)
            pir_misfit(in, "it has %zu sizes for %zu axes", sizes.count, x->num_axes);
        return pir_if_filled(in, sizes.at[axis], pir_numel_of(in, 0));
    }
    if (pir_has_operand(in, 3)) {
        const pir_abstract *given = pir_tensor(in, 3);
        return given->is_splat && given->splat > 0 ? scaled_size(in, size, given->splat)
                                                   : pir_new_size(in->symbols);
    }
    const pir_attr *scales = pir_op_attr_or_default(in->op, "scale");
    double scale = 0;
    if (pir_attr_num_items(scales) > axis && pir_attr_as_double(scales->items[axis], &scale) &&
        scale > 0)
        return scaled_size(in, size, scale);
    const char *name = size_names[x->num_axes - 1 - axis];
    return in->checks_dtypes ? pir_const(pir_count_named(in, name)) : pir_sym_named(in, name);
}

static void interpolate(pir_infer *in)
{
    /* Paddle's kernels take "NCDHW", like any name but "NCHW", to put the channels last. */
    if (!pir_has_channels_last(in->op) && !pir_op_attr_equals(in->op, "data_format", "NCHW"))
        pir_give_up(in);
    image x = read_image(in, pir_ranked(in, 0, 3, 5).count - 2);
    pir_dims dims = x.dims;
    for (size_t i = 0; i < x.num_axes; i++)
        dims.at[x.first_axis + i] = interpolated_size(in, &x, i);
    pir_give_dims(in, &dims);
}

static pir_sym patch_area(pir_infer *in)
{
    return pir_const(setting_at(in, "kernel_sizes", 0, 1) * setting_at(in, "kernel_sizes", 1, 1));
}

static pir_sym count_patches(pir_infer *in, const pir_sym *sizes)
{
    pir_dims kernel = pir_ints_named(in, "kernel_sizes");
    return pir_sym_multiply(in->symbols,
                            count_steps(in, sizes[0], read_window(in, 2, 0, kernel.at[0])),
                            count_steps(in, sizes[1], read_window(in, 2, 1, kernel.at[1])));
}

static void unfold(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 4, 4);
    pir_give_dims(in, &(pir_dims){3,
                                  {x.at[0], pir_sym_multiply(in->symbols, x.at[1], patch_area(in)),
                                   count_patches(in, &x.at[2])}});
}

static void fold(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 3, 3);
    pir_sym sizes[] = {pir_const(setting_at(in, "output_sizes", 0, 1)),
                       pir_const(setting_at(in, "output_sizes", 1, 1))};
    pir_match(in, x.at[2], count_patches(in, sizes));
    pir_give_dims(
        in, &(pir_dims){4, {x.at[0], pir_share(in, x.at[1], patch_area(in)), sizes[0], sizes[1]}});
}

static void grid_sample(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 4, 5);
    pir_dims grid = pir_ranked(in, 1, dims.count, dims.count);
    dims.at[0] = pir_match(in, dims.at[0], grid.at[0]);
    for (size_t i = 2; i < dims.count; i++)
        dims.at[i] = grid.at[i - 1];
    pir_give_dims(in, &dims);
}

static void affine_grid(pir_infer *in)
{
    pir_dims theta = pir_ranked(in, 0, 3, 3);
    pir_dims dims = pir_list_named(in, "output_shape");
    if (dims.count != 4 && dims.count != 5)
        pir_misfit(in, "its output_shape needs 4 or 5 sizes");
    dims.at[0] = theta.at[0];
    pir_dims_remove(&dims, 2);
    pir_dims_add(&dims, pir_const((int64_t)dims.count - 1));
    pir_give_dims(in, &dims);
}

/* A second result holds indices. */
static void region_pool(pir_infer *in)
{
    pir_dims dims = {4,
                     {pir_ranked(in, 1, 2, 2).at[0], pir_ranked(in, 0, 4, 4).at[1],
                      pir_sym_named(in, "pooled_height"), pir_sym_named(in, "pooled_width")}};
    pir_give_dims(in, &dims);
    pir_give(in, 1, PIR_I64, &dims);
}

static void yolo_box(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 4, 4);
    x.at[1] = pir_const((int64_t)pir_ints_named(in, "anchors").count / 2);
    pir_dims dims = {3, {x.at[0], pir_dims_product(in->symbols, &x.at[1], 3), pir_const(4)}};
    pir_give_dims(in, &dims);
    dims.at[2] = pir_sym_named(in, "class_num");
    pir_give(in, 1, pir_tensor(in, 0)->dtype, &dims);
}

const pir_infer_rule pir_window_rules[] = {
    {"conv", pir_infer_conv},
    {"pool", pool},
    {"deformable_conv", deformable_conv},
    {"conv_transpose", conv_transpose},
    {"interpolate", interpolate},
    {"unfold", unfold},
    {"fold", fold},
    {"grid_sample", grid_sample},
    {"affine_grid", affine_grid},
    {"region_pool", region_pool},
    {"yolo_box", yolo_box},
    {0},
};
