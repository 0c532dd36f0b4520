#include "ir/attr.h"

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/type.h"

#include <stdio.h>

#define REFUSE(ctx, ...) (pir_report(ctx, PIR_ERROR, PIR_NOWHERE, __VA_ARGS__), NULL)

static const struct {
    const char *name;
    bool has_text;
} kinds[] = {
    [PIR_ATTR_NULL] = {"null"},
    [PIR_ATTR_BOOL] = {"bool"},
    [PIR_ATTR_I32] = {"i32"},
    [PIR_ATTR_I64] = {"i64"},
    [PIR_ATTR_INDEX] = {"index"},
    [PIR_ATTR_F32] = {"f32"},
    [PIR_ATTR_F64] = {"f64"},
    [PIR_ATTR_C64] = {"c64"},
    [PIR_ATTR_C128] = {"c128"},
    [PIR_ATTR_NUMBER] = {"number", true},
    [PIR_ATTR_STRING] = {"str", true},
    [PIR_ATTR_TENSOR_NAME] = {"TensorName", true},
    [PIR_ATTR_ARRAY] = {"array"},
    [PIR_ATTR_INT_ARRAY] = {"IntArray"},
    [PIR_ATTR_DTYPE] = {"DataType", true},
    [PIR_ATTR_PLACE] = {"Place", true},
    [PIR_ATTR_LAYOUT] = {"DataLayout", true},
    [PIR_ATTR_TYPE] = {"Type"},
    [PIR_ATTR_OPAQUE] = {"opaque", true},
};

const char *pir_attr_kind_name(pir_attr_kind kind)
{
    return kinds[kind].name;
}

/* The bytes of the second union, or those that it points to. */
static pir_span payload_of(const pir_attr *attr)
{
    if (kinds[attr->kind].has_text)
        return (pir_span){attr->text, attr->size};
    if (pir_attr_kind_is_list(attr->kind))
        return (pir_span){(const char *)attr->items, attr->size * sizeof *attr->items};
    return (pir_span){(const char *)&attr->imag, sizeof attr->imag};
}

/* Compares bits, since == would merge 0.0 with -0.0 and never merge a NaN. */
static bool same_attr(const void *item, const void *key)
{
    const pir_attr *a = item;
    const pir_attr *b = key;
    return a->kind == b->kind && (a->integer == b->integer || pir_attr_kind_is_name(a->kind)) &&
           pir_span_equal(payload_of(a), payload_of(b));
}

static uint64_t hash_of(const pir_attr *key, pir_span payload)
{
    return pir_hash(payload.data, payload.len, (uint64_t)key->integer + key->kind);
}

void pir_expect_string(const pir_context *ctx, pir_span text)
{
    size_t i = hash_of(&(pir_attr){PIR_ATTR_STRING}, text) & (ctx->attrs.capacity - 1);
    pir_prefetch_line(ctx->attrs.tags, (intptr_t)i);
    pir_prefetch_line(ctx->attrs.slots, (intptr_t)(i * sizeof *ctx->attrs.slots));
}

static const pir_attr *intern(pir_context *ctx, const pir_attr *key)
{
    pir_span payload = payload_of(key);
    uint64_t hash = hash_of(key, payload);
    pir_attr *attr = pir_table_find(&ctx->attrs, hash, same_attr, key);
    if (attr)
        return attr;
    bool is_indirect = kinds[key->kind].has_text || pir_attr_kind_is_list(key->kind);
    attr = pir_arena_alloc(&ctx->arena, sizeof *attr + (is_indirect ? payload.len + 1 : 0));
    if (!attr)
        return NULL;
    *attr = *key;
    attr->ctx = ctx;
    if (pir_attr_kind_is_name(key->kind))
        attr->index = ctx->attrs.count + 1;
    if (is_indirect)
        attr->text = payload.len ? memcpy(attr + 1, payload.data, payload.len) : (char *)(attr + 1);
    return pir_table_add(ctx, &ctx->attrs, hash, attr) ? attr : NULL;
}

static const pir_attr *intern_sized(pir_context *ctx, pir_attr *key, size_t size)
{
    key->size = (uint32_t)size;
    if (size <= INT32_MAX)
        return intern(ctx, key);
    return REFUSE(ctx, "an attribute is longer than the limit of 2 GB");
}

const pir_attr *pir_attr_null(pir_context *ctx)
{
    return intern(ctx, &(pir_attr){.kind = PIR_ATTR_NULL});
}

const pir_attr *pir_attr_with_integer(pir_context *ctx, pir_attr_kind kind, int64_t value)
{
    return intern(ctx, &(pir_attr){.kind = kind, .integer = value});
}

/* Without `volatile`, gcc 12 vectorises two of these and then drops the rounding. */
static double to_single(double number)
{
    volatile float rounded = (float)number;
    return rounded;
}

const pir_attr *pir_attr_with_real(pir_context *ctx, pir_attr_kind kind, double real, double imag)
{
    bool single = kind == PIR_ATTR_F32 || kind == PIR_ATTR_C64;
    return intern(ctx, &(pir_attr){.kind = kind,
                                   .real = single ? to_single(real) : real,
                                   .imag = single ? to_single(imag) : imag});
}

const pir_attr *pir_attr_with_text(pir_context *ctx, pir_attr_kind kind, pir_span text,
                                   const char *json_extras)
{
    pir_attr key = {.kind = kind, .text = text.data};
    if (json_extras && !(key.json_extras = pir_intern(ctx, pir_span_of(json_extras))))
        return NULL;
    return intern_sized(ctx, &key, text.len);
}

const pir_attr *pir_attr_with_items(pir_context *ctx, pir_attr_kind kind,
                                    const pir_attr *const *items, size_t count)
{
    pir_attr key = {.kind = kind, .nesting = 1, .items = items};
    for (size_t i = 0; i < count; i++) {
        if (!items[i] || !pir_check_owner(ctx, "an array's item", items[i]->ctx))
            return NULL;
        if (pir_attr_kind_is_list(items[i]->kind) && items[i]->nesting >= key.nesting)
            key.nesting = items[i]->nesting + 1;
    }
    if (key.nesting > PIR_MAX_NESTING)
        return REFUSE(ctx, "attributes nest deeper than the limit of %d", PIR_MAX_NESTING);
    return intern_sized(ctx, &key, count);
}

const pir_attr *pir_attr_number(pir_context *ctx, pir_span spelling, double value)
{
    pir_attr key = {.kind = PIR_ATTR_NUMBER, .real = value, .text = spelling.data};
    return intern_sized(ctx, &key, spelling.len);
}

const pir_attr *pir_attr_bool(pir_context *ctx, bool value)
{
    return pir_attr_with_integer(ctx, PIR_ATTR_BOOL, value);
}

const pir_attr *pir_attr_i32(pir_context *ctx, int32_t value)
{
    return pir_attr_with_integer(ctx, PIR_ATTR_I32, value);
}

const pir_attr *pir_attr_i64(pir_context *ctx, int64_t value)
{
    return pir_attr_with_integer(ctx, PIR_ATTR_I64, value);
}

const pir_attr *pir_attr_f32(pir_context *ctx, float value)
{
    return pir_attr_with_real(ctx, PIR_ATTR_F32, value, 0);
}

const pir_attr *pir_attr_f64(pir_context *ctx, double value)
{
    return pir_attr_with_real(ctx, PIR_ATTR_F64, value, 0);
}

const pir_attr *pir_attr_c64(pir_context *ctx, float real, float imag)
{
    return pir_attr_with_real(ctx, PIR_ATTR_C64, real, imag);
}

const pir_attr *pir_attr_c128(pir_context *ctx, double real, double imag)
{
    return pir_attr_with_real(ctx, PIR_ATTR_C128, real, imag);
}

static const pir_attr *checked_text(pir_context *ctx, pir_attr_kind kind, const char *text)
{
    if (!text)
        return REFUSE(ctx, "the text of a %s attribute is NULL", pir_attr_kind_name(kind));
    return pir_attr_with_text(ctx, kind, pir_span_of(text), NULL);
}

const pir_attr *pir_attr_string(pir_context *ctx, const char *text)
{
    return checked_text(ctx, PIR_ATTR_STRING, text);
}

const pir_attr *pir_attr_tensor_name(pir_context *ctx, const char *name)
{
    return checked_text(ctx, PIR_ATTR_TENSOR_NAME, name);
}

bool pir_is_layout(pir_span word)
{
    static const char *const layouts[] = {
        "NCHW",       "NHWC",       "NCDHW",   "NDHWC",         "ONEDNN",
        "SPARSE_COO", "SPARSE_CSR", "STRIDED", "PSTRING_UNION", "Undefined(AnyLayout)"};
    for (size_t i = 0; i < PIR_COUNT_OF(layouts); i++)
        if (pir_span_is(word, layouts[i]))
            return true;
    return false;
}

const pir_attr *pir_attr_layout(pir_context *ctx, const char *layout)
{
    if (layout && !pir_is_layout(pir_span_of(layout)))
        return REFUSE(ctx, "'%s' is not a layout, such as NCHW", layout);
    return checked_text(ctx, PIR_ATTR_LAYOUT, layout);
}

const pir_attr *pir_attr_array(pir_context *ctx, const pir_attr *const *items, size_t count)
{
    if (!pir_check_list(ctx, "attributes", items, count))
        return NULL;
    return pir_attr_with_items(ctx, PIR_ATTR_ARRAY, items, count);
}

static const pir_attr *checked_integer(pir_context *ctx, pir_attr_kind kind, int64_t value)
{
    if (kind != PIR_ATTR_I32 || value == (int32_t)value)
        return pir_attr_with_integer(ctx, kind, kind == PIR_ATTR_BOOL ? value != 0 : value);
    return REFUSE(ctx, "%lld does not fit in an i32", (long long)value);
}

static const pir_attr *integer_list(pir_context *ctx, pir_attr_kind list, pir_attr_kind kind,
                                    const int64_t *values, size_t count)
{
    if (!pir_check_list(ctx, "integers", values, count))
        return NULL;
    const pir_attr **items = pir_alloc(ctx, count, sizeof *items);
    if (!items)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!(items[i] = checked_integer(ctx, kind, values[i])))
            break;
    const pir_attr *attr = pir_attr_with_items(ctx, list, items, count);
    free(items);
    return attr;
}

const pir_attr *pir_attr_integers(pir_context *ctx, pir_attr_kind kind, const int64_t *values,
                                  size_t count)
{
    if (kind != PIR_ATTR_BOOL && !pir_attr_kind_is_integer(kind))
        return REFUSE(ctx, "%d is not the kind of a bool or an integer", (int)kind);
    return integer_list(ctx, PIR_ATTR_ARRAY, kind, values, count);
}

const pir_attr *pir_attr_int_array(pir_context *ctx, const int64_t *values, size_t count)
{
    return integer_list(ctx, PIR_ATTR_INT_ARRAY, PIR_ATTR_I64, values, count);
}

const pir_attr *pir_attr_dtype(pir_context *ctx, pir_dtype dtype)
{
    return pir_check_dtype(ctx, dtype) ? checked_text(ctx, PIR_ATTR_DTYPE, pir_dtype_name(dtype))
                                       : NULL;
}

const pir_attr *pir_attr_place(pir_context *ctx, const char *device)
{
    char text[128];
    if (!device || !*device || strpbrk(device, "()[]{}<>\"\n") ||
        (size_t)snprintf(text, sizeof text, "Place(%s)", device) >= sizeof text)
        return REFUSE(ctx, "'%s' is not a device, such as cpu or gpu:0", device ? device : "");
    return pir_attr_with_text(ctx, PIR_ATTR_PLACE, pir_span_of(text), NULL);
}

const pir_attr *pir_attr_type(pir_context *ctx, const pir_type *type)
{
    if (!type || !pir_check_owner(ctx, "an attribute's type", type->ctx))
        return NULL;
    return intern(ctx, &(pir_attr){.kind = PIR_ATTR_TYPE, .type = type});
}

const char *pir_attr_text(const pir_attr *attr, size_t *len)
{
    bool has_text = attr && kinds[attr->kind].has_text;
    if (len)
        *len = has_text ? attr->size : 0;
    return has_text ? attr->text : NULL;
}

pir_span pir_attr_span(const pir_attr *attr)
{
    return attr && kinds[attr->kind].has_text ? payload_of(attr) : pir_span_of("");
}
