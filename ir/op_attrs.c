/* An op's attributes. */
#include "ir/edit.h"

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

bool pir_op_set_attr(pir_op *op, const char *name, const pir_attr *value)
{
    if (!pir_check_op(op) || !pir_check_attr(op, (pir_named_attr){name, value}))
        return false;
    pir_context *ctx = pir_op_context(op);
    if (!(name = pir_intern(ctx, pir_span_of(name))))
        return false;
    const pir_attr_slot *slot = pir_signature_attr(op->info->row, name);
    value = slot ? pir_attr_convert(ctx, slot, value) : value;
    return value && change_attr(op, name, value);
}

bool pir_op_remove_attr(pir_op *op, const char *name)
{
    if (!pir_check_op(op))
        return false;
    return name ? change_attr(op, name, NULL)
                : pir_op_error(op, "cannot lose an attribute whose name is NULL");
}
