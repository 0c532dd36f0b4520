#include "dialects/infer/rule.h"

#include <stdarg.h>
#include <stdio.h>

static const pir_abstract any_tensor = {.kind = PIR_TYPE_TENSOR};

void pir_give_up(pir_infer *in)
{
    if (in->outcome == PIR_INFERRED)
        in->outcome = PIR_NOT_INFERRED;
}

void pir_misfit(pir_infer *in, const char *format, ...)
{
    if (in->outcome != PIR_INFERRED)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(in->why, sizeof in->why, format, args);
    va_end(args);
    in->outcome = PIR_MISFIT;
}

/* Operands */

bool pir_has_operand(const pir_infer *in, size_t index)
{
    return index < in->op->num_operands && in->operands[index];
}

const pir_abstract *pir_tensor(pir_infer *in, size_t index)
{
    if (pir_has_operand(in, index) && in->operands[index]->kind == PIR_TYPE_TENSOR)
        return in->operands[index];
    pir_give_up(in);
    return &any_tensor;
}

const pir_abstract *pir_tensors(pir_infer *in, size_t index)
{
    static const pir_abstract *const one[] = {&any_tensor};
    static const pir_abstract any_vector = {PIR_TYPE_VECTOR, .rank = 1, .elements = one};
    const pir_abstract *abstract = pir_has_operand(in, index) ? in->operands[index] : &pir_unknown;
    if (abstract->kind == PIR_TYPE_VECTOR && abstract->rank)
        return abstract;
    if (abstract->kind == PIR_TYPE_VECTOR)
        pir_misfit(in, "the list is empty");
    pir_give_up(in);
    return &any_vector;
}

pir_dims pir_ranked(pir_infer *in, size_t index, size_t least, size_t most)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, index));
    if (dims.count >= least && dims.count <= most)
        return dims;
    pir_misfit(in, "operand %zu needs %s%zu dimensions", index,
               least == most        ? ""
               : dims.count < least ? "at least "
                                    : "at most ",
               dims.count < least ? least : most);
    return (pir_dims){.count = least};
}

/* Settings */

bool pir_flag_named(const pir_infer *in, const char *name)
{
    bool flag = false;
    pir_attr_as_bool(pir_op_attr_or_default(in->op, name), &flag);
    return flag;
}

pir_dtype pir_dtype_named(const pir_infer *in, const char *name, pir_dtype otherwise)
{
    pir_dtype dtype = PIR_UNDEFINED;
    return pir_attr_as_dtype(pir_op_attr_or_default(in->op, name), &dtype) && dtype ? dtype
                                                                                    : otherwise;
}

/* Elements that are not known are still counted. A float stands for the integer it is cut to. */
static void add_elements(pir_infer *in, pir_dims *list, const pir_abstract *tensor)
{
    pir_sym count = pir_dims_product(in->symbols, tensor->dims, tensor->rank);
    bool is_number = tensor->is_splat && tensor->splat > -0x1p53 && tensor->splat < 0x1p53;
    if (tensor->kind != PIR_TYPE_TENSOR || !pir_is_const(count) || count.factor > PIR_MAX_DATA)
        pir_give_up(in);
    for (int64_t i = 0; in->outcome == PIR_INFERRED && i < count.factor; i++)
        pir_dims_add(list, tensor->data ? tensor->data[i]
                           : is_number  ? pir_const((int64_t)tensor->splat)
                                        : pir_new_integer(in->symbols));
}

static bool read_operand(pir_infer *in, const char *name, pir_dims *list)
{
    pir_slots slots = in->op->info->sig->operands;
    size_t index = 0;
    while (index < slots.count && strcmp(slots.items[index].name, name) != 0)
        index++;
    if (index == slots.count || !pir_has_operand(in, index))
        return false;
    const pir_abstract *abstract = in->operands[index];
    if (abstract->kind != PIR_TYPE_VECTOR)
        add_elements(in, list, abstract);
    for (size_t i = 0; abstract->kind == PIR_TYPE_VECTOR && i < abstract->rank; i++)
        add_elements(in, list, abstract->elements[i]);
    return true;
}

pir_dims pir_list_named(pir_infer *in, const char *name)
{
    pir_dims list = {0};
    pir_ints ints = {1};
    if (!read_operand(in, name, &list)) {
        if (!pir_attr_as_int(pir_op_attr_or_default(in->op, name), &ints.items[0]) &&
            !pir_op_ints(in->op, name, &ints))
            pir_give_up(in);
        for (size_t i = 0; i < ints.count; i++)
            pir_dims_add(&list, pir_const(ints.items[i]));
    }
    if (list.count > PIR_MAX_DATA)
        pir_give_up(in);
    return in->outcome == PIR_INFERRED ? list : (pir_dims){0};
}

pir_sym pir_sym_named(pir_infer *in, const char *name)
{
    pir_dims list = pir_list_named(in, name);
    if (list.count != 1)
        pir_misfit(in, "'%s' must be one number", name);
    return list.at[0];
}

pir_dims pir_ints_named(pir_infer *in, const char *name)
{
    pir_dims list = pir_list_named(in, name);
    for (size_t i = 0; i < list.count; i++)
        if (!pir_is_const(list.at[i]))
            pir_give_up(in);
    return list;
}

int64_t pir_int_named(pir_infer *in, const char *name)
{
    pir_sym number = pir_sym_named(in, name);
    if (!pir_is_const(number))
        pir_give_up(in);
    return number.factor;
}

int64_t pir_count_named(pir_infer *in, const char *name)
{
    int64_t count = pir_int_named(in, name);
    if (count >= 1 && count <= INT32_MAX)
        return count;
    pir_misfit(in, "'%s' is %lld", name, (long long)count);
    return 1;
}

/* Dimensions */

size_t pir_axis(pir_infer *in, int64_t axis, size_t rank)
{
    int64_t wrapped = rank <= PIR_MAX_DATA + 1 ? pir_wrap_axis(axis, rank ? rank : 1) : -1;
    if (wrapped < 0)
        pir_misfit(in, "there is no axis %lld", (long long)axis);
    return wrapped < 0 ? 0 : (size_t)wrapped;
}

size_t pir_front_axis(pir_infer *in, int64_t axis, size_t rank)
{
    size_t wrapped = pir_axis(in, axis, rank);
    if (in->checks_dtypes && axis < 0)
        pir_misfit(in, "its kernel takes no negative axis; give %zu", wrapped);
    return wrapped;
}

pir_sym pir_match(pir_infer *in, pir_sym a, pir_sym b)
{
    if (pir_is_const(a) && pir_is_const(b) && a.factor != b.factor)
        pir_misfit(in, "%lld does not match %lld", (long long)a.factor, (long long)b.factor);
    return pir_is_const(b) ? b : a;
}

pir_sym pir_share(pir_infer *in, pir_sym whole, pir_sym parts)
{
    if (pir_is_const(whole) && pir_is_const(parts) &&
        (parts.factor <= 0 || whole.factor % parts.factor))
        pir_misfit(in, "%lld is not a multiple of %lld", (long long)whole.factor,
                   (long long)parts.factor);
    return pir_sym_as_size(in->symbols, pir_sym_divide(in->symbols, whole, parts));
}

pir_sym pir_if_filled(pir_infer *in, pir_sym size, pir_sym count)
{
    if (!in->is_exact || pir_is_const(count))
        return size;
    return pir_expression(in->symbols, PIR_IF_FILLED, size, count, true);
}

pir_sym pir_numel_of(pir_infer *in, size_t operand)
{
    const pir_abstract *x = pir_tensor(in, operand);
    return pir_dims_product(in->symbols, x->dims, x->rank);
}

void pir_broadcast_with(pir_infer *in, pir_dims *dims, const pir_dims *other)
{
    while (dims->count < other->count)
        pir_dims_insert(dims, 0, pir_const(1));
    for (size_t i = 1; i <= other->count; i++) {
        pir_sym *a = &dims->at[dims->count - i];
        pir_sym b = other->at[other->count - i];
        if (!pir_sym_is(*a, 1) && !pir_sym_is(b, 1))
            pir_match(in, *a, b);
        *a = pir_sym_broadcast(in->symbols, *a, b);
    }
}

void pir_dims_insert(pir_dims *dims, size_t index, pir_sym dim)
{
    pir_dims_add(dims, dim);
    for (size_t i = dims->count - 1; i > index; i--) {
        dims->at[i] = dims->at[i - 1];
        dims->at[i - 1] = dim;
    }
}

void pir_dims_remove(pir_dims *dims, uint64_t axes)
{
    size_t kept = 0;
    for (size_t i = 0; i < dims->count; i++)
        if (!(axes >> i & 1))
            dims->at[kept++] = dims->at[i];
    dims->count = kept;
}

static int64_t clamp_index(int64_t index, int64_t size, int64_t least)
{
    index += index < 0 ? size : 0;
    return index < least ? least : index > size + least ? size + least : index;
}

pir_range pir_pick_range(int64_t size, int64_t start, int64_t end, int64_t step)
{
    int64_t first = clamp_index(start, size, step < 0 ? -1 : 0);
    int64_t span = clamp_index(end, size, step < 0 ? -1 : 0) - first;
    if (step < 0)
        return (pir_range){first, span < 0 ? (span + 1) / step + 1 : 0};
    return (pir_range){first, span > 0 ? (span - 1) / step + 1 : 0};
}

/* Results */

const pir_abstract *pir_make(pir_infer *in, pir_dtype dtype, const pir_dims *dims)
{
    pir_dims sizes;
    sizes.count = dims->count;
    if (dims->count > PIR_MAX_RANK)
        pir_misfit(in, "the result has more dimensions than the limit of %d", PIR_MAX_RANK);
    for (size_t i = 0; i < dims->count; i++) {
        sizes.at[i] = pir_sym_as_size(in->symbols, dims->at[i]);
        if (!pir_is_size(sizes.at[i]))
            pir_misfit(in, "dimension %zu of the result would be %lld", i,
                       (long long)sizes.at[i].factor);
    }
    return pir_abstract_tensor(in->symbols, dtype, &sizes);
}

void pir_give_abstract(pir_infer *in, size_t result, const pir_abstract *abstract)
{
    if (result < in->op->num_results)
        in->results[result] = abstract;
}

void pir_give(pir_infer *in, size_t result, pir_dtype dtype, const pir_dims *dims)
{
    if (result < in->op->num_results)
        in->results[result] = pir_make(in, dtype, dims);
}

void pir_give_dims(pir_infer *in, const pir_dims *dims)
{
    pir_give(in, 0, pir_tensor(in, 0)->dtype, dims);
}

const pir_abstract **pir_give_vector(pir_infer *in, int64_t count)
{
    if (count < 0 || count > PIR_MAX_OPERANDS)
        pir_misfit(in, "it would give %lld tensors", (long long)count);
    if (in->outcome != PIR_INFERRED)
        return NULL;
    const pir_abstract **elements =
        pir_symbols_alloc(in->symbols, (size_t)count * sizeof *elements);
    pir_abstract vector = {PIR_TYPE_VECTOR, .rank = (uint32_t)count, .elements = elements};
    pir_give_abstract(in, 0, pir_abstract_copy(in->symbols, &vector));
    return elements;
}
