/* Values and their uses. */
#include "ir/module.h"

const pir_type *pir_value_type(const pir_value *value)
{
    return value->type;
}

void pir_value_set_type(pir_value *value, const pir_type *type)
{
    pir_note_edit(pir_value_block(value)->module, pir_defining_op(value));
    value->type = type;
}

pir_op *pir_value_op(const pir_value *value)
{
    return pir_defining_op(value);
}

pir_block *pir_value_block(const pir_value *value)
{
    return value->is_arg ? pir_as_arg(value)->block : pir_defining_op(value)->block;
}

size_t pir_value_position(const pir_value *value)
{
    return value->position;
}

const char *pir_value_keyword(const pir_value *value)
{
    return value->is_arg ? pir_as_arg(value)->keyword : NULL;
}

size_t pir_value_index(const pir_value *value)
{
    return value->index;
}

bool pir_value_has_one_use(const pir_value *value)
{
    return value->first_use && !value->first_use->next;
}

pir_use *pir_value_first_use(const pir_value *value)
{
    return value->first_use;
}

pir_use *pir_use_next(const pir_use *use)
{
    return use->next;
}

pir_op *pir_use_op(const pir_use *use)
{
    return use->op;
}

size_t pir_use_position(const pir_use *use)
{
    return (size_t)(use - pir_operand_use(use->op, 0));
}

void pir_value_replace_all_uses(pir_value *value, pir_value *replacement)
{
    if (value == replacement || !value->first_use)
        return;
    for (pir_use *use = value->first_use, *next; use; use = next) {
        next = use->next;
        pir_note_edit(use->op->block->module, use->op);
        pir_use_attach(use, replacement);
    }
    value->first_use = NULL;
}
