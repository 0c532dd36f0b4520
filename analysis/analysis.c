#include "analysis/analysis.h"

pir_analysis *pir_analysis_create(const pir_module *module)
{
    pir_analysis *a = module ? pir_alloc(module->ctx, 1, sizeof *a) : NULL;
    if (a)
        *a = (pir_analysis){module, .recovers = true};
    return a;
}

void pir_analysis_forget(pir_analysis *a)
{
    pir_lookahead_free(&a->lookahead);
    pir_shapes_free(&a->shapes);
    pir_aliasing_free(&a->aliasing);
}

void pir_analysis_destroy(pir_analysis *a)
{
    if (a)
        pir_analysis_forget(a);
    free(a);
}

bool pir_analysis_ok(const pir_analysis *a)
{
    return a && !a->failed;
}

/* A failure is reported once for each revision. */
bool pir_analysis_restart(pir_analysis *a)
{
    const pir_module *module = a->module;
    if (a->failed && (!a->recovers || a->revision == module->revision))
        return false;
    pir_analysis_forget(a);
    a->revision = module->revision;
    a->failed = (!module->is_verified && !pir_module_verify(module)) ||
                !pir_aliasing_find(&a->aliasing, module);
    return !a->failed;
}

bool pir_analysis_knows(pir_analysis *a, const pir_value *value)
{
    if (!a || !pir_analysis_refresh(a) || !pir_is_in_module(value, a->module))
        return false;
    const pir_op *owner = pir_owner_of(value);
    return !owner || owner->index < a->module->first_draft;
}

bool pir_analysis_may_alias(pir_analysis *a, const pir_value *first, const pir_value *second)
{
    return !pir_analysis_knows(a, first) || !pir_analysis_knows(a, second) ||
           pir_alias_set_of(&a->aliasing, first) == pir_alias_set_of(&a->aliasing, second);
}

bool pir_analysis_may_be_written(pir_analysis *a, const pir_value *value)
{
    return !pir_analysis_knows(a, value) || pir_is_ever_written(&a->aliasing, value);
}

const pir_op *pir_analysis_writer_between(pir_analysis *a, const pir_value *value,
                                          const pir_op *earlier, const pir_op *later)
{
    return pir_analysis_knows(a, value) && pir_analysis_knows_op(a, earlier) &&
                   pir_analysis_knows_op(a, later)
               ? pir_writer_between(&a->aliasing, value, earlier, later)
               : earlier;
}

const pir_abstract *pir_analysis_abstract(pir_analysis *a, const pir_value *value)
{
    if (!pir_analysis_knows(a, value))
        return &pir_unknown;
    a->failed = !a->shapes.aliasing && !pir_shapes_find(&a->shapes, &a->aliasing, NULL);
    const pir_abstract *abstract = a->failed ? &pir_unknown : pir_abstract_of(&a->shapes, value);
    a->failed |= a->shapes.symbols.failed;
    return abstract;
}

const pir_type *pir_analysis_type(pir_analysis *a, const pir_value *value)
{
    const pir_abstract *abstract = pir_analysis_abstract(a, value);
    if (abstract->kind == PIR_TYPE_OPAQUE)
        return NULL;
    const pir_type *type = pir_type_from_abstract(a->module->ctx, abstract, value->type);
    a->failed |= !type;
    return type;
}

const pir_weight *pir_analysis_weight(pir_analysis *a, const pir_value *value)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    if (!op || !pir_op_is_a(op, PIR_PARAMETER) || !pir_has_weight(op) ||
        pir_analysis_may_be_written(a, value))
        return NULL;
    const pir_weight *weight = pir_map_get(&a->module->weights, pir_attr_span(pir_op_binding(op)));
    return weight && pir_span_equal(weight->type->text, value->type->text) ? weight : NULL;
}
