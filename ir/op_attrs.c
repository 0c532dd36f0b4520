/* An op's attributes. */
#include "ir/edit.h"

#include <math.h>

const pir_attr *pir_op_attr(const pir_op *op, const char *name)
{
    return op && name ? pir_attrs_get(op->attrs, name) : NULL;
}

size_t pir_op_num_attrs(const pir_op *op)
{
    return op ? op->attrs.dict->count : 0;
}

pir_named_attr pir_op_attr_at(const pir_op *op, size_t index)
{
    return index < pir_op_num_attrs(op) ? pir_attrs_at(op->attrs, index) : (pir_named_attr){0};
}

static bool change_attr(pir_op *op, const char *name, const pir_attr *value)
{
    pir_attrs old = op->attrs;
    pir_note_change(op);
    op->attrs = pir_attrs_with(pir_op_context(op), old, name, value);
    if (op->attrs.dict && pir_reclassify(op)) {
        pir_note_change(op);
        return true;
    }
    op->attrs = old;
    return false;
}

/* A Scalar may be of any kind, so one beside a wider tensor than floats is not rounded to a float.
 */
static bool needs_its_digits(const pir_op *op, const pir_attr_slot *slot, const pir_attr *value)
{
    double number = 0;
    if (!slot->is_scalar || slot->kind != PIR_ATTR_F32 || !pir_attr_as_double(value, &number) ||
        value->kind == PIR_ATTR_NUMBER || !islessgreater((float)number, number))
        return false;
    pir_dtype dtype = pir_type_dtype(pir_value_type(pir_op_operand(op, 0)));
    return dtype == PIR_F64 || dtype == PIR_C128 || dtype == PIR_I32 || dtype == PIR_I64;
}

const pir_attr *pir_op_convert_attr(const pir_op *op, const char *name, const pir_attr *value)
{
    const pir_attr_slot *slot = pir_signature_attr(op->info->row, name);
    return slot && !needs_its_digits(op, slot, value)
               ? pir_attr_convert(pir_op_context(op), slot, value)
               : value;
}

bool pir_op_set_attr(pir_op *op, const char *name, const pir_attr *value)
{
    if (!pir_check_op(op) || !pir_check_attr(op, (pir_named_attr){name, value}))
        return false;
    pir_context *ctx = pir_op_context(op);
    if (!(name = pir_intern(ctx, pir_span_of(name))))
        return false;
    value = pir_op_convert_attr(op, name, value);
    return value && change_attr(op, name, value);
}

bool pir_op_remove_attr(pir_op *op, const char *name)
{
    if (!pir_check_op(op))
        return false;
    return name ? change_attr(op, name, NULL)
                : pir_op_error(op, "cannot lose an attribute whose name is NULL");
}
