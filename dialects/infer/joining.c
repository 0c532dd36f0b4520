/* Ops that take or give a list of tensors. */
#include "dialects/infer/rule.h"

static void combine(pir_infer *in)
{
    const pir_abstract **elements = pir_give_vector(in, in->op->num_operands);
    for (size_t i = 0; elements && i < in->op->num_operands; i++)
        elements[i] = pir_tensor(in, i);
}

static void unpack(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    if (list->rank != in->op->num_results)
        pir_misfit(in, "it has %u results", in->op->num_results);
    for (size_t i = 0; i < list->rank; i++)
        pir_give_abstract(in, i, list->elements[i]);
}

static void pick(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    int64_t index = pir_int_named(in, "index");
    if (index >= 0 && index < list->rank)
        pir_give_abstract(in, 0, list->elements[index]);
    else
        pir_misfit(in, "there is no element %lld", (long long)index);
}

/* The shape that all tensors of the list have, but for `axis`, along which they add up. */
static pir_dims joined_dims(pir_infer *in, const pir_abstract *list, size_t axis)
{
    const pir_abstract *first = list->elements[0];
    pir_dims dims = pir_dims_of(first);
    for (size_t i = 1; i < list->rank; i++) {
        const pir_abstract *next = list->elements[i];
        if (next->rank != dims.count)
            pir_misfit(in, "their ranks differ");
        if (in->checks_dtypes && next->dtype != first->dtype)
            pir_misfit(in, "their element types differ");
        for (size_t d = 0; d < dims.count && d < next->rank; d++)
            dims.at[d] = d == axis ? pir_sym_add(in->symbols, dims.at[d], next->dims[d])
                                   : pir_match(in, dims.at[d], next->dims[d]);
    }
    return dims;
}

/* Paddle passes over empty tensors, whatever their shape. */
static bool has_empty_misfit(const pir_infer *in, const pir_abstract *list)
{
    for (size_t i = 0; in->outcome == PIR_MISFIT && i < list->rank; i++)
        for (size_t d = 0; d < list->elements[i]->rank; d++)
            if (pir_sym_is(list->elements[i]->dims[d], 0))
                return true;
    return false;
}

static void concat(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    const pir_abstract *first = list->elements[0];
    pir_dims dims = joined_dims(in, list, pir_axis(in, pir_int_named(in, "axis"), first->rank));
    if (has_empty_misfit(in, list))
        in->outcome = PIR_NOT_INFERRED;
    if (!first->rank)
        pir_misfit(in, "they have no axis");
    pir_give(in, 0, first->dtype, &dims);
}

static void stack(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_dims dims = joined_dims(in, list, SIZE_MAX);
    pir_dims_insert(&dims, pir_axis(in, pir_int_named(in, "axis"), dims.count + 1),
                    pir_const(list->rank));
    pir_give(in, 0, list->elements[0]->dtype, &dims);
}

static void add_all(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_dims dims = joined_dims(in, list, SIZE_MAX);
    pir_give(in, 0, list->elements[0]->dtype, &dims);
}

static void give_many(pir_infer *in, int64_t count, pir_dtype dtype, const pir_dims *dims)
{
    const pir_abstract *each = pir_make(in, dtype, dims);
    const pir_abstract **elements = pir_give_vector(in, count);
    for (int64_t i = 0; elements && i < count; i++)
        elements[i] = each;
}

static void split_evenly(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_sym *dim = &dims.at[pir_front_axis(in, pir_int_named(in, "axis"), dims.count)];
    int64_t count = pir_count_named(in, "num");
    *dim = pir_share(in, *dim, pir_const(count));
    give_many(in, count, pir_tensor(in, 0)->dtype, &dims);
}

/* One section may be -1, for what is left. */
static void split(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_dims sections = pir_list_named(in, "sections");
    size_t axis = pir_axis(in, pir_int_named(in, "axis"), dims.count);
    pir_sym whole = dims.at[axis];
    pir_sym taken = pir_const(0);
    bool has_rest = false;
    for (size_t i = 0; i < sections.count; i++) {
        pir_sym *section = &sections.at[i];
        if (!pir_is_const(*section) && !pir_is_size(*section))
            *section = pir_new_size(in->symbols);
        has_rest |= pir_sym_is(*section, -1);
        taken = pir_sym_is(*section, -1) ? taken : pir_sym_add(in->symbols, taken, *section);
    }
    if (!has_rest)
        pir_match(in, whole, taken);
    const pir_abstract **elements = pir_give_vector(in, (int64_t)sections.count);
    for (size_t i = 0; elements && i < sections.count; i++) {
        dims.at[axis] = pir_sym_is(sections.at[i], -1) ? pir_sym_subtract(in->symbols, whole, taken)
                                                       : sections.at[i];
        dims.at[axis] = pir_if_filled(in, dims.at[axis], whole);
        elements[i] = pir_make(in, pir_tensor(in, 0)->dtype, &dims);
    }
}

static void unbind(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    size_t axis = pir_axis(in, pir_int_named(in, "axis"), dims.count);
    pir_sym count = dims.at[axis];
    if (pir_op_attr_or_default(in->op, "num") && pir_int_named(in, "num") > 0)
        count = pir_match(in, count, pir_sym_named(in, "num"));
    if (!pir_is_const(count))
        pir_give_up(in);
    pir_dims_remove(&dims, (uint64_t)1 << axis);
    give_many(in, count.factor, pir_tensor(in, 0)->dtype, &dims);
}

static void meshgrid(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_dims dims = {0};
    for (size_t i = 0; i < list->rank; i++) {
        const pir_abstract *axis = list->elements[i];
        if (axis->rank > 1)
            pir_misfit(in, "each must have one dimension");
        pir_dims_add(&dims, axis->rank ? axis->dims[0] : pir_const(1));
    }
    give_many(in, list->rank, list->elements[0]->dtype, &dims);
}

static void broadcast_all(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_dims dims = {0};
    for (size_t i = 0; i < list->rank; i++) {
        pir_dims next = pir_dims_of(list->elements[i]);
        pir_broadcast_with(in, &dims, &next);
    }
    give_many(in, list->rank, list->elements[0]->dtype, &dims);
}

const pir_infer_rule pir_joining_rules[] = {
    {"combine", combine},
    {"unpack", unpack},
    {"pick", pick},
    {"concat", concat},
    {"stack", stack},
    {"add_all", add_all},
    {"split_evenly", split_evenly},
    {"split", split},
    {"unbind", unbind},
    {"meshgrid", meshgrid},
    {"broadcast_all", broadcast_all},
    {0},
};
