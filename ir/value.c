/* Values and their uses. */
#include "ir/module.h"

const pir_type *pir_value_type(const pir_value *value)
{
    return value->type;
}

void pir_value_set_type(pir_value *value, const pir_type *type)
{
    pir_value_block(value)->module->is_verified = false;
    value->type = type;
}

pir_op *pir_value_op(const pir_value *value)
{
    return pir_definer(value);
}

pir_block *pir_value_block(const pir_value *value)
{
    return value->is_arg ? pir_as_arg(value)->block : pir_definer(value)->block;
}

size_t pir_value_position(const pir_value *value)
{
    return value->position;
}

const char *pir_value_keyword(const pir_value *value)
{
    return value->is_arg ? pir_as_arg(value)->keyword : NULL;
}

static const pir_dict *dict_of(const pir_value *value)
{
    return value->is_arg ? pir_as_arg(value)->attrs : pir_definer(value)->attrs.dict;
}

/* An op has an array with a flag for each result; an argument has the flag itself. */
static pir_flag flag_in(const pir_attr *flags, const pir_value *value)
{
    if (flags && flags->kind == PIR_ATTR_ARRAY)
        flags = value->position < flags->size ? flags->items[value->position] : NULL;
    if (!flags || flags->kind != PIR_ATTR_BOOL)
        return PIR_FLAG_ABSENT;
    return flags->integer ? PIR_FLAG_ON : PIR_FLAG_OFF;
}

pir_flag pir_value_stop_gradient(const pir_value *value)
{
    const pir_dict *dict = dict_of(value);
    return flag_in(dict ? dict->stop_gradient : NULL, value);
}

pir_flag pir_value_persistable(const pir_value *value)
{
    const pir_dict *dict = dict_of(value);
    return flag_in(dict ? dict->persistable : NULL, value);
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
    value->first_use->op->block->module->is_verified = false;
    for (pir_use *use = value->first_use, *next; use; use = next) {
        next = use->next;
        pir_use_attach(use, replacement);
    }
    value->first_use = NULL;
}
