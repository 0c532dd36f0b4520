#include "ir/type.h"

#include "ir/context.h"
#include "ir/diagnostic.h"

const pir_dtype_info pir_dtypes[PIR_NUM_DTYPES] = {
    [PIR_UNDEFINED] = {"undefined", "Undefined", 0, PIR_FAMILY_NONE},
    [PIR_BOOL] = {"b", "bool", 1, PIR_FAMILY_BOOL},
    [PIR_I8] = {"i8", "int8", 1, PIR_FAMILY_INTEGER},
    [PIR_U8] = {"u8", "uint8", 1, PIR_FAMILY_INTEGER},
    [PIR_I16] = {"i16", "int16", 2, PIR_FAMILY_INTEGER},
    [PIR_I32] = {"i32", "int32", 4, PIR_FAMILY_INTEGER},
    [PIR_I64] = {"i64", "int64", 8, PIR_FAMILY_INTEGER},
    /* Attributes have no name for it, and Paddle too takes it for an int32. */
    [PIR_INDEX] = {"index", "int32", 4, PIR_FAMILY_INTEGER},
    [PIR_F8E4M3FN] = {"f8e4m3fn", "float8_e4m3fn", 1, PIR_FAMILY_FLOAT},
    [PIR_F8E5M2] = {"f8e5m2", "float8_e5m2", 1, PIR_FAMILY_FLOAT},
    [PIR_BF16] = {"bf16", "bfloat16", 2, PIR_FAMILY_FLOAT},
    [PIR_F16] = {"f16", "float16", 2, PIR_FAMILY_FLOAT},
    [PIR_F32] = {"f32", "float32", 4, PIR_FAMILY_FLOAT},
    [PIR_F64] = {"f64", "float64", 8, PIR_FAMILY_FLOAT},
    [PIR_C64] = {"c64", "complex64", 8, PIR_FAMILY_COMPLEX},
    [PIR_C128] = {"c128", "complex128", 16, PIR_FAMILY_COMPLEX},
};

static const pir_dtype_info *info_of(pir_dtype dtype)
{
    return &pir_dtypes[(unsigned)dtype < PIR_NUM_DTYPES ? dtype : PIR_UNDEFINED];
}

bool pir_check_dtype(pir_context *ctx, pir_dtype dtype)
{
    return (unsigned)dtype < PIR_NUM_DTYPES ||
           PIR_FAIL(ctx, PIR_NOWHERE, "%d is not a pir_dtype", (int)dtype);
}

const char *pir_dtype_name(pir_dtype dtype)
{
    return info_of(dtype)->name;
}

size_t pir_dtype_size(pir_dtype dtype)
{
    return info_of(dtype)->size;
}

pir_dtype_family pir_dtype_get_family(pir_dtype dtype)
{
    return info_of(dtype)->family;
}

bool pir_dtype_from_element(pir_span element, pir_dtype *dtype)
{
    for (*dtype = 0; (int)*dtype < PIR_NUM_DTYPES; ++*dtype)
        if (pir_span_is(element, pir_dtypes[*dtype].element))
            return true;
    return false;
}

bool pir_dtype_from_name(pir_span name, pir_dtype *dtype)
{
    for (int i = 0; i < PIR_NUM_DTYPES; i++) {
        if (pir_span_is(name, pir_dtypes[i].name)) {
            *dtype = i;
            return true;
        }
    }
    return false;
}

static pir_span parts_of(const pir_type *type)
{
    if (type->kind == PIR_TYPE_VECTOR)
        return (pir_span){(const char *)type->elements,
                          type->num_elements * sizeof *type->elements};
    if (type->kind == PIR_TYPE_TENSOR)
        return (pir_span){(const char *)type->dims, type->rank * sizeof *type->dims};
    return type->kind == PIR_TYPE_OPAQUE ? type->text : (pir_span){0};
}

static bool same_type(const void *item, const void *key)
{
    const pir_type *a = item;
    const pir_type *b = key;
    return a->kind == b->kind && a->dtype == b->dtype && a->json_extras == b->json_extras &&
           pir_span_equal(parts_of(a), parts_of(b));
}

static void spell(pir_buffer *out, const pir_type *type)
{
    switch (type->kind) {
    case PIR_TYPE_NULL:
        pir_put(out, "<<NULL TYPE>>");
        break;
    case PIR_TYPE_SCALAR:
        pir_put(out, pir_dtypes[type->dtype].element);
        break;
    case PIR_TYPE_TENSOR:
        pir_put(out, "tensor<");
        for (size_t i = 0; i < type->rank; i++) {
            pir_put_int(out, type->dims[i]);
            pir_put_char(out, 'x');
        }
        pir_put(out, pir_dtypes[type->dtype].element);
        pir_put_char(out, '>');
        break;
    case PIR_TYPE_VECTOR:
        pir_put(out, "vec[");
        for (size_t i = 0; i < type->num_elements; i++) {
            pir_put(out, i ? "," : "");
            pir_put_span(out, type->elements[i]->text);
        }
        pir_put_char(out, ']');
        break;
    case PIR_TYPE_OPAQUE:
        pir_put_span(out, type->text);
        break;
    }
}

static pir_type *store(pir_context *ctx, const pir_type *key)
{
    pir_span parts = key->kind == PIR_TYPE_OPAQUE ? (pir_span){0} : parts_of(key);
    pir_buffer text = {.ctx = ctx};
    spell(&text, key);
    pir_type *type = NULL;
    if (pir_buffer_finish(&text))
        type = pir_arena_alloc(&ctx->arena, sizeof *type + parts.len + text.len + 1);
    if (type) {
        char *tail = (char *)(type + 1);
        *type = *key;
        type->ctx = ctx;
        if (parts.len)
            memcpy(tail, parts.data, parts.len);
        type->dims = (const int64_t *)tail;
        type->elements = (const pir_type *const *)tail;
        type->text = (pir_span){memcpy(tail + parts.len, text.data, text.len), text.len};
    }
    pir_buffer_free(&text);
    return type;
}

static const pir_type *intern(pir_context *ctx, const pir_type *key)
{
    pir_span parts = parts_of(key);
    uint64_t hash = pir_hash(parts.data, parts.len, (uintptr_t)key->json_extras + key->dtype);
    pir_type *type = pir_table_find(&ctx->types, hash, same_type, key);
    if (type)
        return type;
    type = store(ctx, key);
    ctx->has_complex_types |= pir_type_family(key) == PIR_FAMILY_COMPLEX;
    return pir_table_add(ctx, &ctx->types, hash, type) ? type : NULL;
}

const pir_type *pir_type_null(pir_context *ctx)
{
    return intern(ctx, &(pir_type){.kind = PIR_TYPE_NULL});
}

const pir_type *pir_type_scalar(pir_context *ctx, pir_dtype dtype)
{
    if (!pir_check_dtype(ctx, dtype))
        return NULL;
    return intern(ctx, &(pir_type){.kind = PIR_TYPE_SCALAR, .dtype = dtype});
}

const pir_type *pir_type_tensor(pir_context *ctx, pir_dtype dtype, const int64_t *dims, size_t rank)
{
    if (!pir_check_dtype(ctx, dtype) || !pir_check_list(ctx, "dimensions", dims, rank))
        return NULL;
    if (rank > PIR_MAX_RANK) {
        pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "a tensor has %zu dimensions; the limit is %d",
                   rank, PIR_MAX_RANK);
        return NULL;
    }
    pir_type key = {.kind = PIR_TYPE_TENSOR, .dtype = dtype, .dims = dims, .rank = (uint32_t)rank};
    return intern(ctx, &key);
}

const pir_type *pir_type_vector(pir_context *ctx, const pir_type *const *elements, size_t count)
{
    pir_type key = {.kind = PIR_TYPE_VECTOR, .elements = elements, .nesting = 1};
    key.num_elements = (uint32_t)count;
    if (!pir_check_list(ctx, "types", elements, count))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (!elements[i] || !pir_check_owner(ctx, "a vector's element", elements[i]->ctx))
            return NULL;
        key.is_distributed |= elements[i]->is_distributed;
        if (elements[i]->nesting >= key.nesting)
            key.nesting = elements[i]->nesting + 1;
    }
    if (key.nesting <= PIR_MAX_NESTING)
        return intern(ctx, &key);
    pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "vector types nest deeper than the limit of %d",
               PIR_MAX_NESTING);
    return NULL;
}

const pir_type *pir_type_opaque(pir_context *ctx, const char *text, size_t len)
{
    if (!text || !len) {
        pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "an opaque type needs a text");
        return NULL;
    }
    pir_type key = {.kind = PIR_TYPE_OPAQUE, .text = {text, len}};
    key.is_distributed = pir_span_starts_with(key.text, ctx->hooks->distributed_type);
    return intern(ctx, &key);
}

const pir_type *pir_type_with_json_extras(pir_context *ctx, const pir_type *type,
                                          const char *json_extras)
{
    if (!type)
        return NULL;
    pir_type key = *type;
    key.json_extras = json_extras ? pir_intern(ctx, pir_span_of(json_extras)) : NULL;
    return json_extras && !key.json_extras ? NULL : intern(ctx, &key);
}

pir_type_kind pir_type_get_kind(const pir_type *type)
{
    return type ? type->kind : PIR_TYPE_NULL;
}

const char *pir_type_text(const pir_type *type)
{
    return type ? type->text.data : NULL;
}

pir_dtype pir_type_dtype(const pir_type *type)
{
    return type ? type->dtype : PIR_UNDEFINED;
}

size_t pir_type_rank(const pir_type *type)
{
    return type ? type->rank : 0;
}

const int64_t *pir_type_dims(const pir_type *type)
{
    return type ? type->dims : NULL;
}

int64_t pir_type_numel(const pir_type *type)
{
    if (pir_type_get_kind(type) != PIR_TYPE_TENSOR)
        return PIR_DYNAMIC;
    int64_t product = 1;
    for (size_t i = 0; i < type->rank; i++)
        if (type->dims[i] < 0 || PIR_MUL_OVERFLOWS(product, type->dims[i], &product))
            return PIR_DYNAMIC;
    return product;
}

size_t pir_type_num_elements(const pir_type *type)
{
    return type ? type->num_elements : 0;
}

const pir_type *pir_type_element(const pir_type *type, size_t index)
{
    return index < pir_type_num_elements(type) ? type->elements[index] : NULL;
}
