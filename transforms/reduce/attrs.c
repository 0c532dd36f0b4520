/* The reduction that drops attributes, which then have their defaults. */
#include "pirkit/model.h"
#include "transforms/reduce/reduction.h"

static bool is_inherent(const pir_op *op, const char *name)
{
    return pir_attrs_get((pir_attrs){op->attrs.dict->inherent, op->attrs.name_attr}, name);
}

/* What takes its place. Only text may leave out an attribute of the row. */
static const pir_attr *once_dropped(const pir_op *op, const char *name)
{
    const pir_attr_slot *slot = pir_signature_attr(op->info->row, name);
    return slot && pir_op_module(op)->provenance.format_version ? slot->usual : NULL;
}

/* The marks of an end say whether it has a weight. A dropout at test must not start to draw.
 * Another word, as "bilinear" for a `nearest_interp`, would only mislead. */
static bool may_go(const pir_op *op, pir_named_attr attr)
{
    const pir_attr_slot *slot = pir_signature_attr(op->info->row, attr.name);
    if (pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER))
        return strcmp(attr.name, "struct_name") == 0;
    if (!slot)
        return true;
    bool is_other_word = slot->kind == PIR_ATTR_STRING && slot->usual != attr.value;
    return slot->usual && !slot->is_of_type && !is_other_word && !op->info->sig->pure_when &&
           once_dropped(op, attr.name) != attr.value;
}

static bool list_attrs(const pir_module *module, pir_parts *parts)
{
    PIR_EACH_NESTED_OP (op, module) {
        for (size_t i = 0; i < op->attrs.dict->count; i++) {
            pir_named_attr attr = pir_attrs_at(op->attrs, i);
            if (may_go(op, attr) &&
                !PIR_PUSH(module->ctx, parts, (pir_part){op, .attr = attr.name}))
                return false;
        }
    }
    return true;
}

static bool drop_attrs(pir_shrinking *s, const pir_part *parts, size_t count)
{
    bool may_change_types = false;
    for (size_t i = 0; i < count; i++) {
        pir_op *op = parts[i].op;
        const pir_attr *old = pir_op_attr(op, parts[i].attr);
        bool bears_on_types = op->info->sig->infer && is_inherent(op, parts[i].attr);
        const pir_attr *usual = once_dropped(op, parts[i].attr);
        if (usual ? !pir_op_set_attr(op, parts[i].attr, usual)
                  : !pir_op_remove_attr(op, parts[i].attr))
            return false;
        may_change_types |= bears_on_types && pir_op_attr_or_default(op, parts[i].attr) != old;
    }
    return !may_change_types || pir_module_infer_types(s->module, false);
}

const pir_reduction pir_drop_attrs = {"drop attributes", list_attrs, drop_attrs};
