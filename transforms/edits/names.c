#include "transforms/edits/names.h"

#include "pirkit/model.h"

enum {
    MAX_NAMES_LISTED = 12,
};

static bool binds(const pir_op *op, const char *name, pir_traits traits)
{
    return pir_op_has(op, traits) && pir_op_binding(op) &&
           pir_span_is(pir_attr_span(pir_op_binding(op)), name);
}

pir_op *pir_find_bound(const pir_module *module, const char *name, pir_traits traits)
{
    PIR_EACH_NESTED_OP (op, module)
        if (binds(op, name, traits))
            return op;
    return NULL;
}

pir_op *pir_need_bound(const pir_module *module, const char *name, pir_traits traits)
{
    pir_op *found = pir_find_bound(module, name, traits);
    if (found)
        return found;
    pir_buffer names = {.ctx = module->ctx};
    size_t count = 0;
    PIR_EACH_NESTED_OP (op, module)
        if (pir_op_has(op, traits) && pir_op_binding(op) && count++ < MAX_NAMES_LISTED)
            pir_put_format(&names, "%s'%s'", count > 1 ? ", " : "", pir_op_binding(op)->text);
    pir_put(&names, count > MAX_NAMES_LISTED ? " and more, which --summary lists" : "");
    if (pir_buffer_finish(&names))
        pir_report(module->ctx, PIR_ERROR, (pir_location){module->file},
                   "no input%s is named '%s'; the program has %s",
                   traits & PIR_OUTPUT ? " or output" : "", name, count ? names.data : "none");
    pir_buffer_free(&names);
    return NULL;
}

bool pir_module_rename(pir_module *module, const char *old_name, const char *new_name)
{
    const pir_op *named = pir_need_bound(module, old_name, PIR_INPUT | PIR_OUTPUT);
    if (!named || strcmp(old_name, new_name) == 0)
        return named != NULL;
    if (!new_name[0])
        return PIR_EDIT_FAIL(module, "the new name for '%s' is empty", old_name);
    const pir_op *clash = pir_find_bound(module, new_name, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER);
    if (clash)
        return pir_op_error(clash, "already has the name '%s'; choose another for '%s'", new_name,
                            old_name);
    if (pir_find_bound(module, old_name, PIR_PARAMETER) || pir_module_weight(module, old_name))
        return PIR_EDIT_FAIL(module, "'%s' also names stored weights, so it cannot change",
                             old_name);
    const pir_attr *name = pir_attr_string(module->ctx, new_name);
    PIR_EACH_NESTED_OP (op, module)
        if (binds(op, old_name, PIR_INPUT | PIR_OUTPUT) &&
            !pir_op_set_attr(op, op->info->sig->key_attr, name))
            return false;
    return true;
}
