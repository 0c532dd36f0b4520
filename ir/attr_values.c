/* What an attribute holds. */
#include "ir/attr.h"
#include "ir/type.h"
#include "support/number.h"

pir_attr_kind pir_attr_get_kind(const pir_attr *attr)
{
    return attr ? attr->kind : PIR_ATTR_NULL;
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

bool pir_attr_as_complex(const pir_attr *attr, double *real, double *imag)
{
    if (!attr || !pir_attr_kind_is_complex(attr->kind))
        return false;
    *real = attr->real;
    *imag = attr->imag;
    return true;
}

bool pir_attr_as_dtype(const pir_attr *attr, pir_dtype *dtype)
{
    return attr && attr->kind == PIR_ATTR_DTYPE &&
           pir_dtype_from_name(pir_span_of(attr->text), dtype);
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
    return index < pir_attr_num_items(attr) ? attr->items[index] : NULL;
}
