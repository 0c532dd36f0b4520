/* What anyone may ask of an op's row. */
#include "ir/module.h"

const pir_op_def *pir_context_op_def(const pir_context *ctx, const char *name)
{
    unsigned code = PIR_NO_CODE;
    const pir_op_info *info = pir_op_info_find(ctx, name);
    return !info ? ctx->hooks->find_row(name, &code) : info->row ? info->row->def : NULL;
}

const pir_op_def *pir_op_definition(const pir_op *op)
{
    return op->info->row ? op->info->row->def : NULL;
}

static size_t index_of(pir_slots slots, const char *name)
{
    for (size_t i = 0; i < slots.count; i++)
        if (strcmp(slots.items[i].name, name) == 0)
            return i;
    return SIZE_MAX;
}

pir_value *pir_op_named_operand(const pir_op *op, const char *name)
{
    return op ? pir_op_operand(op, index_of(op->info->sig->operands, name)) : NULL;
}

pir_value *pir_op_named_result(const pir_op *op, const char *name)
{
    return op ? pir_op_result(op, index_of(op->info->sig->results, name)) : NULL;
}

pir_effect pir_op_effect(const pir_op *op)
{
    return pir_op_has(op, PIR_PURE) ? PIR_EFFECT_PURE : op->info->sig->effect;
}

pir_traits pir_op_traits(const pir_op *op)
{
    return op->info->traits;
}

bool pir_op_is_a(const pir_op *op, pir_traits traits)
{
    return op && pir_op_has(op, traits) && !pir_op_has(op, PIR_OPAQUE);
}

const char *pir_op_bound_name(const pir_op *op)
{
    return pir_attr_text(pir_op_binding(op), NULL);
}

const pir_attr *pir_op_binding(const pir_op *op)
{
    const char *key = op->info->sig->key_attr;
    const pir_attr *name =
        key && pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER) ? pir_op_attr(op, key) : NULL;
    return pir_attr_text(name, NULL) ? name : NULL;
}

/* A name attribute is inherent if it leaves a gap in the inherent dictionary. */
static bool has_inherent_name(const pir_dict *inherent)
{
    for (size_t i = 0; i < inherent->count; i++)
        if (!inherent->entries[i].value)
            return true;
    return false;
}

bool pir_op_is_alike(const pir_op *a, const pir_op *b)
{
    const pir_dict *inherent = a->attrs.dict->inherent;
    if (a->info != b->info || inherent != b->attrs.dict->inherent ||
        a->num_operands != b->num_operands || a->num_results != b->num_results)
        return false;
    for (size_t i = 0; i < a->num_results; i++)
        if (pir_result(a, i)->type != pir_result(b, i)->type)
            return false;
    return a->attrs.name_attr == b->attrs.name_attr || !has_inherent_name(inherent);
}

uint64_t pir_op_hash(const pir_op *op)
{
    const void *words[] = {op->info, op->attrs.dict->inherent,
                           op->num_results ? pir_result(op, 0)->type : NULL};
    return pir_hash(words, sizeof words, 0);
}
