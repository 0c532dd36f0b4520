/* Values and their uses. */
#include "ir/edit.h"

const pir_type *pir_value_type(const pir_value *value)
{
    return value ? value->type : NULL;
}

static bool reclassify_users(const pir_value *value)
{
    PIR_EACH_USE (use, value)
        if (!pir_reclassify(use->op))
            return false;
    return true;
}

/* Going back takes no memory, since every op finds the info that it had. */
static bool retype(pir_value *value, const pir_type *type, pir_op *definer)
{
    const pir_type *old = value->type;
    value->type = type;
    if (reclassify_users(value) && (!definer || pir_reclassify(definer)))
        return true;
    value->type = old;
    reclassify_users(value);
    return false;
}

static bool refuse(const pir_value *value, const char *what, const char *fault)
{
    if (value->is_arg)
        return pir_block_error(pir_as_arg(value)->block, "cannot give its argument %d %s that %s",
                               value->position, what, fault);
    return pir_op_error(pir_defining_op(value), "cannot give its result %d %s that %s",
                        value->position, what, fault);
}

bool pir_value_set_type(pir_value *value, const pir_type *type)
{
    if (!pir_check_value(value))
        return false;
    pir_module *module = pir_home_of(value)->module;
    const char *fault = pir_type_fault(module->ctx, type);
    if (fault)
        return refuse(value, "a type", fault);
    if (type == value->type)
        return true;
    pir_note_edit(module, pir_defining_op(value));
    PIR_EACH_USE (use, value)
        pir_note_edit(module, use->op);
    return retype(value, type, pir_defining_op(value));
}

pir_op *pir_value_op(const pir_value *value)
{
    return value ? pir_defining_op(value) : NULL;
}

pir_block *pir_value_block(const pir_value *value)
{
    return value ? pir_home_of(value) : NULL;
}

bool pir_value_is_erased(const pir_value *value)
{
    return value && !pir_home_of(value);
}

size_t pir_value_position(const pir_value *value)
{
    return value ? value->position : 0;
}

const char *pir_value_keyword(const pir_value *value)
{
    return value && value->is_arg ? pir_as_arg(value)->keyword : NULL;
}

size_t pir_value_index(const pir_value *value)
{
    return value ? value->index : 0;
}

bool pir_value_has_one_use(const pir_value *value)
{
    return value && value->first_use && !value->first_use->next;
}

pir_use *pir_value_first_use(const pir_value *value)
{
    return value ? value->first_use : NULL;
}

pir_use *pir_use_next(const pir_use *use)
{
    return use ? use->next : NULL;
}

pir_op *pir_use_op(const pir_use *use)
{
    return use ? use->op : NULL;
}

size_t pir_use_position(const pir_use *use)
{
    return use ? (size_t)(use - pir_operand_use(use->op, 0)) : 0;
}

void pir_move_uses(pir_value *value, pir_value *heir)
{
    for (pir_use *use = value->first_use, *next; use; use = next) {
        next = use->next;
        pir_note_edit(use->op->block->module, use->op);
        pir_use_attach(use, heir);
    }
    value->first_use = NULL;
}

/* The users are classified for the new type first, since only that can fail. */
bool pir_value_replace_all_uses(pir_value *value, pir_value *replacement)
{
    const pir_block *home = pir_value_block(value);
    if (!home)
        return pir_check_value(value);
    const char *fault = pir_value_fault(home->module, replacement);
    if (fault)
        return refuse(value, "a replacement", fault);
    const pir_type *type = value->type;
    if (type != replacement->type && !retype(value, replacement->type, NULL))
        return false;
    value->type = type;
    if (value != replacement)
        pir_move_uses(value, replacement);
    return true;
}
