#include "dialects/infer/abstract.h"

const pir_abstract pir_unknown = {.kind = PIR_TYPE_OPAQUE};

void pir_dims_add_range(pir_dims *dims, const pir_abstract *tensor, size_t begin, size_t end)
{
    for (size_t i = begin; tensor->kind == PIR_TYPE_TENSOR && i < end && i < tensor->rank; i++)
        pir_dims_add(dims, tensor->dims[i]);
}

pir_dims pir_dims_of(const pir_abstract *tensor)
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

const pir_abstract *pir_abstract_tensor(pir_symbols *s, pir_dtype dtype, const pir_dims *dims)
{
    size_t size = dims->count * sizeof *dims->at;
    pir_abstract *abstract =
        dims->count <= PIR_MAX_RANK ? pir_symbols_alloc(s, sizeof *abstract + size) : NULL;
    if (!abstract)
        return &pir_unknown;
    *abstract = (pir_abstract){PIR_TYPE_TENSOR, dtype, (uint32_t)dims->count};
    abstract->dims = memcpy(abstract + 1, dims->at, size);
    return abstract;
}

const pir_abstract *pir_abstract_copy(pir_symbols *s, const pir_abstract *abstract)
{
    pir_abstract *copy = pir_symbols_alloc(s, sizeof *copy);
    return copy ? memcpy(copy, abstract, sizeof *copy) : &pir_unknown;
}

const pir_abstract *pir_abstract_vector(pir_symbols *s, const pir_abstract *const *elements,
                                        size_t count)
{
    for (size_t i = 0; elements && i < count; i++)
        if (!elements[i] || elements[i]->kind != PIR_TYPE_TENSOR)
            return &pir_unknown;
    pir_abstract abstract = {PIR_TYPE_VECTOR, .rank = (uint32_t)count, .elements = elements};
    return elements ? pir_abstract_copy(s, &abstract) : &pir_unknown;
}

const pir_abstract *pir_without_contents(pir_symbols *s, const pir_abstract *abstract)
{
    if (abstract->kind == PIR_TYPE_VECTOR) {
        const pir_abstract **elements = pir_symbols_alloc(s, abstract->rank * sizeof *elements);
        for (size_t i = 0; elements && i < abstract->rank; i++)
            elements[i] = pir_without_contents(s, abstract->elements[i]);
        return pir_abstract_vector(s, elements, abstract->rank);
    }
    if (!abstract->data && !abstract->is_splat && !abstract->bytes)
        return abstract;
    return pir_abstract_copy(s, &(pir_abstract){abstract->kind, abstract->dtype, abstract->rank,
                                                .dims = abstract->dims});
}

const pir_abstract *pir_abstract_from_type(pir_symbols *s, const pir_type *type, bool forget_sizes)
{
    if (type->kind == PIR_TYPE_VECTOR) {
        const pir_abstract **elements = pir_symbols_alloc(s, type->num_elements * sizeof *elements);
        for (size_t i = 0; elements && i < type->num_elements; i++)
            elements[i] = pir_abstract_from_type(s, type->elements[i], forget_sizes);
        return pir_abstract_vector(s, elements, type->num_elements);
    }
    if (type->kind != PIR_TYPE_TENSOR)
        return &pir_unknown;
    pir_dims dims;
    dims.count = type->rank;
    for (size_t i = 0; i < type->rank; i++)
        dims.at[i] = forget_sizes || type->dims[i] < 0 ? pir_new_size(s) : pir_const(type->dims[i]);
    return pir_abstract_tensor(s, type->dtype, &dims);
}

static const pir_type *vector_from_abstract(pir_context *ctx, const pir_abstract *abstract,
                                            const pir_type *like)
{
    const pir_type **elements = pir_alloc(ctx, abstract->rank, sizeof *elements);
    for (size_t i = 0; elements && i < abstract->rank; i++)
        elements[i] = pir_type_from_abstract(
            ctx, abstract->elements[i], like && i < like->num_elements ? like->elements[i] : NULL);
    const pir_type *type = elements ? pir_type_vector(ctx, elements, abstract->rank) : NULL;
    free(elements);
    return type;
}

const pir_type *pir_type_from_abstract(pir_context *ctx, const pir_abstract *abstract,
                                       const pir_type *like)
{
    if (abstract->kind == PIR_TYPE_VECTOR)
        return vector_from_abstract(ctx, abstract, like);
    if (abstract->kind != PIR_TYPE_TENSOR)
        return like ? like : pir_type_null(ctx);
    int64_t dims[PIR_MAX_RANK];
    for (size_t i = 0; i < abstract->rank; i++)
        dims[i] = pir_is_const(abstract->dims[i]) ? abstract->dims[i].factor : PIR_DYNAMIC;
    const pir_type *type = pir_type_tensor(ctx, abstract->dtype, dims, abstract->rank);
    bool has_json_extras = like && like->kind == PIR_TYPE_TENSOR && like->json_extras;
    return has_json_extras ? pir_type_with_json_extras(ctx, type, like->json_extras) : type;
}

uint32_t pir_differing_dims(const pir_abstract *a, const pir_abstract *b)
{
    if (a->kind != PIR_TYPE_TENSOR || b->kind != PIR_TYPE_TENSOR || a->rank != b->rank ||
        a->dtype != b->dtype)
        return PIR_ALL_DIFFER;
    uint32_t mask = 0;
    for (size_t i = 0; i < a->rank; i++)
        mask |= (uint32_t)!pir_sym_equal(a->dims[i], b->dims[i]) << i;
    return mask;
}

const pir_abstract *pir_widen(pir_symbols *s, const pir_abstract *abstract, uint32_t mask)
{
    if (!mask)
        return pir_without_contents(s, abstract);
    if (mask == PIR_ALL_DIFFER || abstract->kind != PIR_TYPE_TENSOR)
        return &pir_unknown;
    pir_dims dims = pir_dims_of(abstract);
    for (size_t i = 0; i < dims.count; i++)
        dims.at[i] = mask >> i & 1 ? pir_new_size(s) : dims.at[i];
    return pir_abstract_tensor(s, abstract->dtype, &dims);
}

bool pir_has_form_of(const pir_abstract *abstract, const pir_type *type)
{
    return abstract->kind == type->kind &&
           abstract->rank == (type->kind == PIR_TYPE_VECTOR ? type->num_elements : type->rank);
}

/* With `or_unknown`, a dimension that `abstract` does not know agrees with any. */
static bool agrees(const pir_abstract *abstract, const pir_type *type, bool or_unknown)
{
    if (!pir_has_form_of(abstract, type))
        return false;
    for (size_t i = 0; i < abstract->rank; i++)
        if (abstract->kind == PIR_TYPE_VECTOR
                ? !agrees(abstract->elements[i], type->elements[i], or_unknown)
                : type->dims[i] >= 0 && !pir_sym_is(abstract->dims[i], type->dims[i]) &&
                      (!or_unknown || pir_is_const(abstract->dims[i])))
            return false;
    return true;
}

bool pir_conflicts(const pir_abstract *abstract, const pir_type *type)
{
    return !agrees(abstract, type, true);
}

bool pir_confirms(const pir_abstract *abstract, const pir_type *type)
{
    return agrees(abstract, type, false);
}

bool pir_has_constant_data(const pir_abstract *abstract)
{
    for (size_t i = 0; abstract->data && i < abstract->num_data; i++)
        if (!pir_is_const(abstract->data[i]))
            return false;
    return abstract->data != NULL;
}
