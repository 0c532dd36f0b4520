#include "ir/attr.h"

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/type.h"
#include "support/number.h"

#include <stdio.h>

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
    return a->kind == b->kind && a->integer == b->integer &&
           pir_span_equal(payload_of(a), payload_of(b));
}

static const pir_attr *intern(pir_context *ctx, const pir_attr *key)
{
    pir_span payload = payload_of(key);
    uint64_t hash = pir_hash(payload.data, payload.len, (uint64_t)key->integer + key->kind);
    pir_attr *attr = pir_table_find(&ctx->attrs, hash, same_attr, key);
    if (attr)
        return attr;
    bool is_indirect = kinds[key->kind].has_text || pir_attr_kind_is_list(key->kind);
    attr = pir_arena_alloc(&ctx->arena, sizeof *attr + (is_indirect ? payload.len + 1 : 0));
    if (!attr)
        return NULL;
    *attr = *key;
    if (is_indirect)
        attr->text = payload.len ? memcpy(attr + 1, payload.data, payload.len) : (char *)(attr + 1);
    return pir_table_add(ctx, &ctx->attrs, hash, attr) ? attr : NULL;
}

static const pir_attr *intern_sized(pir_context *ctx, pir_attr *key, size_t size)
{
    key->size = (uint32_t)size;
    if (size <= INT32_MAX)
        return intern(ctx, key);
    pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "an attribute is longer than the limit of 2 GB");
    return NULL;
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
    for (size_t i = 0; i < count; i++)
        if (!items[i])
            return NULL;
    return intern_sized(ctx, &(pir_attr){.kind = kind, .items = items}, count);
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

const pir_attr *pir_attr_string(pir_context *ctx, const char *text)
{
    return pir_attr_with_text(ctx, PIR_ATTR_STRING, pir_span_of(text), NULL);
}

const pir_attr *pir_attr_array(pir_context *ctx, const pir_attr *const *items, size_t count)
{
    return pir_attr_with_items(ctx, PIR_ATTR_ARRAY, items, count);
}

static const pir_attr *checked_integer(pir_context *ctx, pir_attr_kind kind, int64_t value)
{
    if (kind != PIR_ATTR_I32 || value == (int32_t)value)
        return pir_attr_with_integer(ctx, kind, kind == PIR_ATTR_BOOL ? value != 0 : value);
    pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "%lld does not fit in an i32", (long long)value);
    return NULL;
}

static const pir_attr *integer_list(pir_context *ctx, pir_attr_kind list, pir_attr_kind kind,
                                    const int64_t *values, size_t count)
{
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
    return integer_list(ctx, PIR_ATTR_ARRAY, kind, values, count);
}

const pir_attr *pir_attr_int_array(pir_context *ctx, const int64_t *values, size_t count)
{
    return integer_list(ctx, PIR_ATTR_INT_ARRAY, PIR_ATTR_I64, values, count);
}

const pir_attr *pir_attr_dtype(pir_context *ctx, pir_dtype dtype)
{
    return pir_attr_with_text(ctx, PIR_ATTR_DTYPE, pir_span_of(pir_dtype_name(dtype)), NULL);
}

const pir_attr *pir_attr_place(pir_context *ctx, const char *device)
{
    char text[128];
    snprintf(text, sizeof text, "Place(%.100s)", device);
    return pir_attr_with_text(ctx, PIR_ATTR_PLACE, pir_span_of(text), NULL);
}

const pir_attr *pir_attr_type(pir_context *ctx, const pir_type *type)
{
    return type ? intern(ctx, &(pir_attr){.kind = PIR_ATTR_TYPE, .type = type}) : NULL;
}

pir_attr_kind pir_attr_get_kind(const pir_attr *attr)
{
    return attr->kind;
}

bool pir_attr_as_bool(const pir_attr *attr, bool *value)
{
    if (!attr || attr->kind != PIR_ATTR_BOOL)
        return false;
    *value = attr->integer;
    return true;
}

bool pir_attr_as_int(const pir_attr *attr, int64_t *value)
{
    if (attr && attr->kind == PIR_ATTR_NUMBER)
        return pir_parse_int(pir_attr_span(attr), value);
    if (!attr || !pir_attr_kind_is_integer(attr->kind))
        return false;
    *value = attr->integer;
    return true;
}

bool pir_attr_as_double(const pir_attr *attr, double *value)
{
    if (attr && (pir_attr_kind_is_real(attr->kind) || attr->kind == PIR_ATTR_NUMBER))
        *value = attr->real;
    else if (attr && (pir_attr_kind_is_integer(attr->kind) || attr->kind == PIR_ATTR_BOOL))
        *value = (double)attr->integer;
    else
        return false;
    return true;
}

bool pir_attr_as_dtype(const pir_attr *attr, pir_dtype *dtype)
{
    for (int i = 0; attr && attr->kind == PIR_ATTR_DTYPE && i < PIR_NUM_DTYPES; i++) {
        if (strcmp(attr->text, pir_dtypes[i].name) == 0) {
            *dtype = i;
            return true;
        }
    }
    return false;
}

bool pir_attr_as_ints(const pir_attr *attr, int64_t *values, size_t capacity, size_t *count)
{
    if (!attr || !pir_attr_kind_is_list(attr->kind) || attr->size > capacity)
        return false;
    for (size_t i = 0; i < attr->size; i++)
        if (!pir_attr_as_int(attr->items[i], &values[i]))
            return false;
    *count = attr->size;
    return true;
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

const pir_type *pir_attr_as_type(const pir_attr *attr)
{
    return attr && attr->kind == PIR_ATTR_TYPE ? attr->type : NULL;
}

size_t pir_attr_num_items(const pir_attr *attr)
{
    return attr && pir_attr_kind_is_list(attr->kind) ? attr->size : 0;
}

const pir_attr *pir_attr_item(const pir_attr *attr, size_t index)
{
    return attr->items[index];
}
