#include "dialects/infer/fact.h"

const pir_fact pir_no_fact = {.kind = PIR_TYPE_OPAQUE};

void pir_dims_add_range(pir_dims *dims, const pir_fact *tensor, size_t begin, size_t end)
{
    for (size_t i = begin; tensor->kind == PIR_TYPE_TENSOR && i < end && i < tensor->rank; i++)
        pir_dims_add(dims, tensor->dims[i]);
}

pir_dims pir_dims_of(const pir_fact *tensor)
{
    pir_dims dims = {0};
    pir_dims_add_range(&dims, tensor, 0, SIZE_MAX);
    return dims;
}

pir_sym pir_dims_product(pir_symbols *s, const pir_sym *dims, size_t count)
{
    pir_sym product = pir_const(1);
    for (size_t i = 0; i < count; i++)
        product = pir_sym_multiply(s, product, dims[i]);
    return product;
}

size_t pir_only_unknown(const pir_dims *dims)
{
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < dims->count; i++) {
        if (pir_is_const(dims->at[i]) && dims->at[i].factor)
            continue;
        if (found != SIZE_MAX || pir_is_const(dims->at[i]))
            return SIZE_MAX;
        found = i;
    }
    return found;
}

const pir_fact *pir_tensor_fact(pir_symbols *s, pir_dtype dtype, const pir_dims *dims)
{
    size_t size = dims->count * sizeof *dims->at;
    pir_fact *fact = dims->count <= PIR_MAX_RANK ? pir_symbols_alloc(s, sizeof *fact + size) : NULL;
    if (!fact)
        return &pir_no_fact;
    *fact = (pir_fact){PIR_TYPE_TENSOR, dtype, (uint32_t)dims->count};
    fact->dims = memcpy(fact + 1, dims->at, size);
    return fact;
}

const pir_fact *pir_copy_fact(pir_symbols *s, const pir_fact *fact)
{
    pir_fact *copy = pir_symbols_alloc(s, sizeof *copy);
    return copy ? memcpy(copy, fact, sizeof *copy) : &pir_no_fact;
}

const pir_fact *pir_vector_fact(pir_symbols *s, const pir_fact *const *elements, size_t count)
{
    for (size_t i = 0; elements && i < count; i++)
        if (!elements[i] || elements[i]->kind != PIR_TYPE_TENSOR)
            return &pir_no_fact;
    pir_fact fact = {PIR_TYPE_VECTOR, .rank = (uint32_t)count, .elements = elements};
    return elements ? pir_copy_fact(s, &fact) : &pir_no_fact;
}

const pir_fact *pir_without_contents(pir_symbols *s, const pir_fact *fact)
{
    if (fact->kind == PIR_TYPE_VECTOR) {
        const pir_fact **elements = pir_symbols_alloc(s, fact->rank * sizeof *elements);
        for (size_t i = 0; elements && i < fact->rank; i++)
            elements[i] = pir_without_contents(s, fact->elements[i]);
        return pir_vector_fact(s, elements, fact->rank);
    }
    if (!fact->data && !fact->is_splat)
        return fact;
    return pir_copy_fact(s, &(pir_fact){fact->kind, fact->dtype, fact->rank, .dims = fact->dims});
}

const pir_fact *pir_fact_from_type(pir_symbols *s, const pir_type *type, bool forget_sizes)
{
    if (type->kind == PIR_TYPE_VECTOR) {
        const pir_fact **elements = pir_symbols_alloc(s, type->num_elements * sizeof *elements);
        for (size_t i = 0; elements && i < type->num_elements; i++)
            elements[i] = pir_fact_from_type(s, type->elements[i], forget_sizes);
        return pir_vector_fact(s, elements, type->num_elements);
    }
    if (type->kind != PIR_TYPE_TENSOR)
        return &pir_no_fact;
    pir_dims dims;
    dims.count = type->rank;
    for (size_t i = 0; i < type->rank; i++)
        dims.at[i] = forget_sizes || type->dims[i] < 0 ? pir_new_size(s) : pir_const(type->dims[i]);
    return pir_tensor_fact(s, type->dtype, &dims);
}

static const pir_type *vector_from_fact(pir_context *ctx, const pir_fact *fact,
                                        const pir_type *like)
{
    const pir_type **elements = pir_alloc(ctx, fact->rank, sizeof *elements);
    for (size_t i = 0; elements && i < fact->rank; i++)
        elements[i] = pir_type_from_fact(ctx, fact->elements[i],
                                         like && i < like->num_elements ? like->elements[i] : NULL);
    const pir_type *type = elements ? pir_type_vector(ctx, elements, fact->rank) : NULL;
    free(elements);
    return type;
}

const pir_type *pir_type_from_fact(pir_context *ctx, const pir_fact *fact, const pir_type *like)
{
    if (fact->kind == PIR_TYPE_VECTOR)
        return vector_from_fact(ctx, fact, like);
    if (fact->kind != PIR_TYPE_TENSOR)
        return like ? like : pir_type_null(ctx);
    int64_t dims[PIR_MAX_RANK];
    for (size_t i = 0; i < fact->rank; i++)
        dims[i] = pir_is_const(fact->dims[i]) ? fact->dims[i].factor : PIR_DYNAMIC;
    const pir_type *type = pir_type_tensor(ctx, fact->dtype, dims, fact->rank);
    bool has_hidden = like && like->kind == PIR_TYPE_TENSOR && like->hidden;
    return has_hidden ? pir_type_with_hidden(ctx, type, like->hidden) : type;
}

uint32_t pir_differing_dims(const pir_fact *a, const pir_fact *b)
{
    if (a->kind != PIR_TYPE_TENSOR || b->kind != PIR_TYPE_TENSOR || a->rank != b->rank ||
        a->dtype != b->dtype)
        return PIR_ALL_DIFFER;
    uint32_t mask = 0;
    for (size_t i = 0; i < a->rank; i++)
        mask |= (uint32_t)!pir_sym_equal(a->dims[i], b->dims[i]) << i;
    return mask;
}

const pir_fact *pir_widen(pir_symbols *s, const pir_fact *fact, uint32_t mask)
{
    if (!mask)
        return pir_without_contents(s, fact);
    if (mask == PIR_ALL_DIFFER || fact->kind != PIR_TYPE_TENSOR)
        return &pir_no_fact;
    pir_dims dims = pir_dims_of(fact);
    for (size_t i = 0; i < dims.count; i++)
        dims.at[i] = mask >> i & 1 ? pir_new_size(s) : dims.at[i];
    return pir_tensor_fact(s, fact->dtype, &dims);
}

bool pir_has_form_of(const pir_fact *fact, const pir_type *type)
{
    return fact->kind == type->kind &&
           fact->rank == (type->kind == PIR_TYPE_VECTOR ? type->num_elements : type->rank);
}

/* With `or_unknown`, a dimension that `fact` does not know agrees with any. */
static bool agrees(const pir_fact *fact, const pir_type *type, bool or_unknown)
{
    if (!pir_has_form_of(fact, type))
        return false;
    for (size_t i = 0; i < fact->rank; i++)
        if (fact->kind == PIR_TYPE_VECTOR
                ? !agrees(fact->elements[i], type->elements[i], or_unknown)
                : type->dims[i] >= 0 && !pir_sym_is(fact->dims[i], type->dims[i]) &&
                      (!or_unknown || pir_is_const(fact->dims[i])))
            return false;
    return true;
}

bool pir_conflicts(const pir_fact *fact, const pir_type *type)
{
    return !agrees(fact, type, true);
}

bool pir_confirms(const pir_fact *fact, const pir_type *type)
{
    return agrees(fact, type, false);
}

bool pir_has_constant_data(const pir_fact *fact)
{
    for (size_t i = 0; fact->data && i < fact->num_data; i++)
        if (!pir_is_const(fact->data[i]))
            return false;
    return fact->data != NULL;
}
