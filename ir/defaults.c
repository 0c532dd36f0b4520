/* What a row gives to a setting that is left out. */
#include "ir/module.h"
#include "ir/op_info.h"
#include "support/number.h"

/* Decoding. Each of these gives NULL for text that is no such value. */

static const pir_attr *decode_number(pir_context *ctx, pir_attr_kind kind, pir_span text)
{
    int64_t integer = 0;
    double real = 0;
    if (pir_attr_kind_is_real(kind))
        return pir_parse_real(text, kind == PIR_ATTR_F32, &real)
                   ? pir_attr_with_real(ctx, kind, real, 0)
                   : NULL;
    return pir_parse_int(text, &integer) && (kind != PIR_ATTR_I32 || integer == (int32_t)integer)
               ? pir_attr_with_integer(ctx, kind, integer)
               : NULL;
}

static const pir_attr *decode_item(pir_context *ctx, pir_attr_kind kind, pir_span text)
{
    pir_dtype dtype = PIR_UNDEFINED;
    if (kind == PIR_ATTR_BOOL) {
        bool is_true = pir_span_is(text, "true");
        return is_true || pir_span_is(text, "false") ? pir_attr_bool(ctx, is_true) : NULL;
    }
    if (kind == PIR_ATTR_PLACE) {
        const char *device = text.len ? pir_intern(ctx, text) : NULL;
        return device ? pir_attr_place(ctx, device) : NULL;
    }
    if (kind == PIR_ATTR_STRING || kind == PIR_ATTR_DTYPE) {
        const pir_attr *attr = pir_attr_with_text(ctx, kind, text, NULL);
        return kind == PIR_ATTR_STRING || pir_attr_as_dtype(attr, &dtype) ? attr : NULL;
    }
    return kind == PIR_ATTR_OPAQUE ? NULL : decode_number(ctx, kind, text);
}

static const pir_attr *decode_list(pir_context *ctx, pir_attr_kind list, pir_attr_kind kind,
                                   pir_span text)
{
    const pir_attr *items[PIR_MAX_INTS];
    size_t count = 0;
    if (!pir_span_starts_with(text, "[") || text.data[text.len - 1] != ']' ||
        text.data[text.len - 2] == ',')
        return NULL;
    text = (pir_span){text.data + 1, text.len - 2};
    while (text.len && count < PIR_MAX_INTS)
        items[count++] = decode_item(ctx, kind, pir_span_split(&text, ','));
    return text.len ? NULL : pir_attr_with_items(ctx, list, items, count);
}

bool pir_decode_attr_default(pir_context *ctx, pir_attr_slot *slot, pir_span text)
{
    pir_span rest = text;
    bool is_shape = slot->kind == PIR_ATTR_INT_ARRAY;
    slot->is_of_type = !slot->is_array && (is_shape || slot->kind == PIR_ATTR_DTYPE) &&
                       pir_span_is(pir_span_split(&rest, '|'), "type");
    if (slot->is_of_type && pir_span_is(text, "type"))
        return true;
    text = slot->is_of_type ? rest : text;
    slot->usual = slot->is_array ? decode_list(ctx, PIR_ATTR_ARRAY, slot->kind, text)
                  : is_shape     ? decode_list(ctx, PIR_ATTR_INT_ARRAY, PIR_ATTR_I64, text)
                                 : decode_item(ctx, slot->kind, text);
    return slot->usual != NULL;
}

/* A Scalar is the first of these that can hold it. */
bool pir_decode_operand_default(pir_context *ctx, pir_slot *slot, pir_span text)
{
    static const pir_attr_kind kinds[] = {PIR_ATTR_BOOL, PIR_ATTR_I32, PIR_ATTR_I64, PIR_ATTR_F64};
    if (slot->kind == PIR_SLOT_INT_ARRAY)
        slot->usual = decode_list(ctx, PIR_ATTR_INT_ARRAY, PIR_ATTR_I64, text);
    for (size_t i = 0; slot->kind == PIR_SLOT_SCALAR && !slot->usual && i < PIR_COUNT_OF(kinds);
         i++)
        slot->usual = decode_item(ctx, kinds[i], text);
    return slot->usual && !slot->variadic;
}

/* Looking up */

const pir_attr *pir_context_op_default(pir_context *ctx, const char *op, const char *name)
{
    const pir_op_info *info =
        op && name && pir_context_op_def(ctx, op) ? pir_op_info_named(ctx, pir_span_of(op)) : NULL;
    const pir_signature *row = info ? info->row : NULL;
    for (size_t i = 0; row && i < row->num_attrs; i++)
        if (strcmp(row->attrs[i].name, name) == 0)
            return row->attrs[i].usual;
    for (size_t i = 0; row && i < row->operands.count; i++)
        if (strcmp(row->operands.items[i].name, name) == 0)
            return row->operands.items[i].usual;
    return NULL;
}

static const pir_attr *default_of(const pir_op *op, const pir_attr_slot *slot)
{
    const pir_type *type =
        slot->is_of_type && op->block && op->num_results ? pir_result(op, 0)->type : NULL;
    if (!type || type->kind != PIR_TYPE_TENSOR)
        return slot->usual;
    return slot->kind == PIR_ATTR_DTYPE
               ? pir_attr_dtype(pir_op_context(op), type->dtype)
               : pir_attr_int_array(pir_op_context(op), type->dims, type->rank);
}

const pir_attr *pir_op_attr_or_default(const pir_op *op, const char *name)
{
    if (!op || !name)
        return NULL;
    const pir_attr *attr = pir_op_attr(op, name);
    const pir_signature *row = op->info->row;
    for (size_t i = 0; !attr && row && i < row->num_attrs; i++)
        if (strcmp(row->attrs[i].name, name) == 0)
            return default_of(op, &row->attrs[i]);
    return attr;
}

pir_attrs pir_op_full_attrs(const pir_op *op)
{
    const pir_signature *row = op->info->row;
    pir_attrs attrs = op->attrs;
    for (size_t i = 0; row && attrs.dict && i < row->num_attrs; i++) {
        const pir_attr_slot *slot = &row->attrs[i];
        const pir_attr *usual = pir_attrs_get(attrs, slot->name) ? NULL : default_of(op, slot);
        if (usual)
            attrs = pir_attrs_with(pir_op_context(op), attrs, slot->name, usual);
    }
    return attrs;
}
