/* Ops that move, repeat or pad the elements of one tensor. */
#include "dialects/infer/rule.h"

static pir_sym product_without(pir_infer *in, pir_dims dims, size_t skipped)
{
    if (skipped < dims.count)
        dims.at[skipped] = pir_const(1);
    return pir_dims_product(in->symbols, dims.at, dims.count);
}

/* A 0 copies the operand's dimension, unless the operand is empty. */
static pir_sym copied_size(pir_infer *in, pir_sym dim, pir_sym numel)
{
    if (pir_is_const(numel))
        return numel.factor ? dim : numel;
    if (!in->is_exact || pir_zero_implies(numel, dim))
        return dim;
    return pir_expression(in->symbols, PIR_UNLESS_EMPTY, dim, (pir_sym){1, numel.product}, true);
}

/* Whether a computed size is the dimension itself: it is not -1, nor a 0 that copies one. */
static bool stands_for_itself(pir_sym size, const pir_dims *from, size_t axis, pir_sym numel)
{
    return pir_is_size(size) && (axis >= from->count || pir_zero_implies(size, numel));
}

/* Beside a 0, Paddle works out a -1 from the sizes that are not 0. That agrees with cancelling
 * symbols only if each size that may be 0 is a dimension of the operand. */
static bool cancels_exactly(const pir_dims *from, const pir_dims *dims, size_t open)
{
    uint64_t taken = 0;
    for (size_t i = 0; i < dims->count; i++) {
        if (i == open || (pir_is_const(dims->at[i]) && dims->at[i].factor))
            continue;
        size_t axis = 0;
        while (axis < from->count &&
               (taken >> axis & 1 || !pir_sym_equal(from->at[axis], dims->at[i])))
            axis++;
        if (axis == from->count)
            return false;
        taken |= (uint64_t)1 << axis;
    }
    return true;
}

/* Whether no sizes but 0 for the symbols make the two equal. */
static bool never_equal(pir_symbols *s, pir_sym from, pir_sym to)
{
    pir_sym all = {1, from.product};
    pir_sym some = {1, to.product};
    if (all.product == some.product)
        return from.factor != to.factor;
    return from.factor > 0 && to.factor % from.factor &&
           pir_sym_equal(pir_sym_multiply(s, pir_sym_divide(s, all, some), some), all);
}

/* One -1 takes what is left, and a number that is not known may be a -1 or a 0. */
static void reshape(pir_infer *in)
{
    pir_dims from = pir_dims_of(pir_tensor(in, 0));
    pir_dims dims = pir_list_named(in, "shape");
    pir_sym numel = product_without(in, from, SIZE_MAX);
    size_t open = SIZE_MAX;
    bool is_lost = false;
    for (size_t i = 0; i < dims.count; i++) {
        pir_sym *dim = &dims.at[i];
        if (pir_sym_is(*dim, -1) && open == SIZE_MAX) {
            open = i;
        } else if (pir_sym_is(*dim, 0) && i < from.count) {
            *dim = copied_size(in, from.at[i], numel);
        } else if (!pir_is_const(*dim) && !stands_for_itself(*dim, &from, i, numel)) {
            *dim = pir_new_size(in->symbols);
            is_lost = true;
        } else if (!pir_is_size(*dim) ||
                   (in->checks_dtypes && pir_sym_is(*dim, 0) && !pir_sym_is(numel, 0))) {
            pir_misfit(in, "the new shape has a %lld that it cannot work out",
                       (long long)dim->factor);
        }
    }
    if (open == SIZE_MAX && is_lost)
        open = pir_only_unknown(&dims);
    pir_sym others = product_without(in, dims, open);
    if (open != SIZE_MAX)
        dims.at[open] =
            pir_sym_is(others, 0) || (in->is_exact && !cancels_exactly(&from, &dims, open))
                ? pir_new_size(in->symbols)
                : pir_share(in, numel, others);
    else if (pir_is_const(numel) && pir_is_const(others) && numel.factor != others.factor)
        pir_misfit(in, "it has %lld elements, and the new shape %lld", (long long)numel.factor,
                   (long long)others.factor);
    else if (in->checks_dtypes && never_equal(in->symbols, numel, others))
        pir_misfit(in, "the new shape cannot have as many elements");
    pir_give_dims(in, &dims);
}

static void flatten(pir_infer *in)
{
    const pir_abstract *x = pir_tensor(in, 0);
    size_t first = pir_axis(in, pir_int_named(in, "start_axis"), x->rank);
    size_t last = pir_axis(in, pir_int_named(in, "stop_axis"), x->rank);
    pir_dims dims = {0};
    pir_dims merged = {0};
    if (first > last)
        pir_misfit(in, "its start_axis comes after its stop_axis");
    pir_dims_add_range(&dims, x, 0, first);
    pir_dims_add_range(&merged, x, first, last + 1);
    pir_dims_add(&dims, product_without(in, merged, SIZE_MAX));
    pir_dims_add_range(&dims, x, last + 1, x->rank);
    pir_give_dims(in, &dims);
}

/* An unknown dimension goes if it turns out to be 1. Paddle records that it goes if it is named,
 * and that it stays if none is. */
static void squeeze(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims axes = pir_ints_named(in, "axis");
    uint64_t named = 0;
    uint64_t gone = 0;
    for (size_t i = 0; i < axes.count; i++)
        named |= (uint64_t)1 << pir_axis(in, axes.at[i].factor, dims.count);
    for (size_t i = 0; i < dims.count; i++) {
        bool is_candidate = !named || named >> i & 1;
        if (is_candidate && in->is_exact && !pir_is_const(dims.at[i]) && dims.at[i].factor == 1)
            pir_give_up(in);
        if (is_candidate && dims.at[i].factor == 1 && (named || pir_is_const(dims.at[i])))
            gone |= (uint64_t)1 << i;
    }
    pir_dims_remove(&dims, gone);
    pir_give_dims(in, &dims);
}

static void unsqueeze(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims axes = pir_ints_named(in, "axis");
    for (size_t i = 0; i < axes.count; i++)
        pir_dims_insert(&dims, pir_axis(in, axes.at[i].factor, dims.count + 1), pir_const(1));
    pir_give_dims(in, &dims);
}

static void transpose(pir_infer *in)
{
    pir_dims perm = pir_ints_named(in, "perm");
    pir_dims from = pir_ranked(in, 0, perm.count, perm.count);
    pir_dims dims = {0};
    uint64_t taken = 0;
    for (size_t i = 0; i < perm.count; i++) {
        size_t axis = pir_axis(in, perm.at[i].factor, from.count);
        if (taken >> axis & 1)
            pir_misfit(in, "its perm names axis %zu twice", axis);
        taken |= (uint64_t)1 << axis;
        pir_dims_add(&dims, from.at[axis]);
    }
    pir_give_dims(in, &dims);
}

static void expand_to(pir_infer *in, pir_dims dims)
{
    pir_dims from = pir_ranked(in, 0, 0, dims.count);
    for (size_t i = 1; i <= from.count; i++) {
        pir_sym old = from.at[from.count - i];
        pir_sym *dim = &dims.at[dims.count - i];
        if (pir_sym_is(*dim, -1))
            *dim = old;
        else if (pir_is_const(old) && old.factor != 1)
            *dim = pir_match(in, *dim, old);
        else if (!pir_is_const(*dim) && !pir_is_size(*dim))
            *dim = pir_new_size(in->symbols);
    }
    pir_give_dims(in, &dims);
}

static void expand(pir_infer *in)
{
    expand_to(in, pir_list_named(in, "shape"));
}

/* Paddle looks at the other tensor only if the recorded shape is not complete. */
static void expand_as(pir_infer *in)
{
    pir_dims dims = pir_ints_named(in, "target_shape");
    bool is_complete = true;
    for (size_t i = 0; i < dims.count; i++)
        is_complete &= pir_is_size(dims.at[i]);
    expand_to(in, is_complete ? dims : pir_dims_of(pir_tensor(in, 1)));
}

static void tile(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims times = pir_list_named(in, "repeat_times");
    while (dims.count < times.count)
        pir_dims_insert(&dims, 0, pir_const(1));
    for (size_t i = 1; i <= times.count; i++)
        dims.at[dims.count - i] =
            pir_sym_multiply(in->symbols, dims.at[dims.count - i], times.at[times.count - i]);
    pir_give_dims(in, &dims);
}

static void repeat(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_sym *dim = &dims.at[pir_axis(in, pir_int_named(in, "axis"), dims.count)];
    *dim = pir_has_operand(in, 1)
               ? pir_new_size(in->symbols)
               : pir_sym_multiply(in->symbols, *dim, pir_sym_named(in, "repeats"));
    pir_give_dims(in, &dims);
}

static void widen(pir_infer *in, pir_sym *dim, const pir_sym *sides)
{
    *dim = pir_sym_add(in->symbols, *dim, pir_sym_add(in->symbols, sides[0], sides[1]));
}

static void pad(pir_infer *in)
{
    pir_dims sides = pir_ints_named(in, "paddings");
    pir_dims dims = pir_ranked(in, 0, sides.count / 2, sides.count / 2);
    for (size_t i = 0; i < dims.count; i++)
        widen(in, &dims.at[i], &sides.at[2 * i]);
    pir_give_dims(in, &dims);
}

/* Its paddings run from the last spatial axis to the first. */
static void pad3d(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 5, 5);
    pir_dims sides = pir_list_named(in, "paddings");
    if (sides.count != 6)
        pir_misfit(in, "it needs 6 paddings");
    for (size_t i = 0; i < 3; i++)
        widen(in, &dims.at[4 - pir_has_channels_last(in->op) - i], &sides.at[2 * i]);
    pir_give_dims(in, &dims);
}

static void pixel_shuffle(pir_infer *in)
{
    bool grows = pir_op_is(in->op, PIR_PD_PIXEL_SHUFFLE);
    int64_t factor = pir_count_named(in, grows ? "upscale_factor" : "downscale_factor");
    size_t channels = pir_has_channels_last(in->op) ? 3 : 1;
    pir_dims dims = pir_ranked(in, 0, 4, 4);
    for (size_t i = 1; i < 4; i++) {
        pir_sym by = pir_const(i == channels ? factor * factor : factor);
        dims.at[i] = grows == (i == channels) ? pir_share(in, dims.at[i], by)
                                              : pir_sym_multiply(in->symbols, dims.at[i], by);
    }
    pir_give_dims(in, &dims);
}

const pir_infer_rule pir_layout_rules[] = {
    {"reshape", reshape},
    {"transpose", transpose},
    {"flatten", flatten},
    {"squeeze", squeeze},
    {"unsqueeze", unsqueeze},
    {"expand", expand},
    {"expand_as", expand_as},
    {"tile", tile},
    {"repeat", repeat},
    {"pad", pad},
    {"pad3d", pad3d},
    {"pixel_shuffle", pixel_shuffle},
    {0},
};
