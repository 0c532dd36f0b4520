/* Holds attributes against what a row says of them. */
#include "ir/signature.h"
#include "ir/type.h"

const pir_attr_slot *pir_signature_attr(const pir_signature *sig, const char *name)
{
    for (size_t i = 0; sig && i < sig->num_attrs; i++)
        if (sig->attrs[i].name == name)
            return &sig->attrs[i];
    return NULL;
}

/* Whether `name` is true, non-zero or a list with items, or for `!name` is not. */
static bool term_holds(const pir_signature *sig, pir_span term, pir_attrs attrs)
{
    bool negated = pir_span_starts_with(term, "!");
    pir_span name = {term.data + negated, term.len - negated};
    const pir_attr *value = NULL;
    double number = 0;
    for (size_t i = 0; !value && i < sig->num_attrs; i++)
        if (pir_span_is(name, sig->attrs[i].name) &&
            !(value = pir_attrs_get(attrs, sig->attrs[i].name)))
            value = sig->attrs[i].usual;
    if (value && pir_attr_kind_is_list(value->kind))
        return (value->size != 0) != negated;
    return pir_attr_as_double(value, &number) && (number != 0) != negated;
}

bool pir_signature_is_pure_for(const pir_signature *sig, pir_attrs attrs)
{
    for (pir_span alternatives = pir_span_of(sig->pure_when); alternatives.len;) {
        bool holds = true;
        for (pir_span terms = pir_span_split(&alternatives, '|'); terms.len;)
            holds &= term_holds(sig, pir_span_split(&terms, '&'), attrs);
        if (holds)
            return true;
    }
    return false;
}

static bool item_fits(const pir_attr_slot *slot, const pir_attr *attr)
{
    if (slot->is_scalar)
        return attr->kind >= PIR_ATTR_BOOL && attr->kind <= PIR_ATTR_C128;
    return slot->kind == PIR_ATTR_OPAQUE || slot->kind == attr->kind ||
           (pir_attr_kind_is_integer(slot->kind) && pir_attr_kind_is_integer(attr->kind)) ||
           (pir_attr_kind_is_real(slot->kind) && pir_attr_kind_is_real(attr->kind));
}

bool pir_attr_fits(const pir_attr_slot *slot, const pir_attr *attr)
{
    if (!slot->is_array)
        return item_fits(slot, attr);
    for (size_t i = 0; i < pir_attr_num_items(attr); i++)
        if (!item_fits(slot, attr->items[i]))
            return false;
    return attr->kind == PIR_ATTR_ARRAY;
}

static const pir_attr *convert_number(pir_context *ctx, pir_attr_kind kind, const pir_attr *attr)
{
    int64_t integer = 0;
    double real = 0;
    if (pir_attr_kind_is_integer(kind) && pir_attr_as_int(attr, &integer) &&
        (kind != PIR_ATTR_I32 || integer == (int32_t)integer))
        return pir_attr_with_integer(ctx, kind, integer);
    if (pir_attr_kind_is_real(kind) && attr->kind != PIR_ATTR_BOOL &&
        pir_attr_as_double(attr, &real))
        return pir_attr_with_real(ctx, kind, real, 0);
    return attr;
}

static const pir_attr *convert_string(pir_context *ctx, pir_attr_kind kind, const pir_attr *attr)
{
    const char *text = pir_attr_text(attr, NULL);
    pir_dtype dtype = PIR_UNDEFINED;
    if (kind == PIR_ATTR_DTYPE && pir_dtype_from_name(pir_span_of(text), &dtype))
        return pir_attr_dtype(ctx, dtype);
    return kind == PIR_ATTR_PLACE ? pir_attr_place(ctx, text) : attr;
}

const pir_attr *pir_attr_convert(pir_context *ctx, const pir_attr_slot *slot, const pir_attr *attr)
{
    if (attr->kind == PIR_ATTR_STRING)
        return convert_string(ctx, slot->kind, attr);
    bool is_int_array = slot->kind == PIR_ATTR_INT_ARRAY;
    if (!pir_attr_kind_is_list(attr->kind) || !(slot->is_array || is_int_array))
        return convert_number(ctx, slot->kind, attr);

    const pir_attr **items = pir_alloc(ctx, attr->size, sizeof *items);
    if (!items)
        return NULL;
    for (size_t i = 0; i < attr->size; i++) {
        items[i] = convert_number(ctx, is_int_array ? PIR_ATTR_I64 : slot->kind, attr->items[i]);
        is_int_array &= items[i] && items[i]->kind == PIR_ATTR_I64;
    }
    attr = pir_attr_with_items(ctx, is_int_array ? PIR_ATTR_INT_ARRAY : PIR_ATTR_ARRAY, items,
                               attr->size);
    free(items);
    return attr;
}
