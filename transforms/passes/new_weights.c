#include "transforms/passes/new_weights.h"

pir_rewrite pir_apply_with_weights(pir_rewriter *rw, const pir_rule *rules, size_t count)
{
    pir_module *module = rw->module;
    pir_map taken = {0};
    bool changed_before = module->parameters_changed;
    bool ok = true;
    for (pir_op *op = pir_map_first(&module->weights) ? module->body.first : NULL; ok && op;
         op = pir_op_step(op, NULL))
        if (pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER) && pir_op_binding(op))
            ok = pir_map_set(module->ctx, &taken, pir_attr_span(pir_op_binding(op)), op);
    rw->state = &taken;
    pir_rewrite outcome = ok ? pir_rewriter_apply(rw, rules, count) : PIR_FAILED;
    rw->state = NULL;
    pir_map_free(&taken);
    /* A parameter that a rule built and then could not use is no change. */
    if (outcome == PIR_NO_MATCH)
        module->parameters_changed = changed_before;
    return outcome;
}

const pir_weight *pir_fixed_weight(pir_rewriter *rw, const pir_value *value)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    if (!pir_op_is(op, PIR_BUILTIN_PARAMETER))
        return NULL;
    const pir_weight *weight = pir_map_get(&rw->module->weights, pir_attr_span(pir_op_binding(op)));
    if (!weight || !pir_span_equal(weight->type->text, value->type->text))
        pir_rewriter_decline(rw, "the parameter's weight is not at hand");
    else if (pir_is_ever_written(&rw->aliasing, value))
        pir_rewriter_decline(rw, "the program writes the parameter");
    else if (rw->op->block->region)
        pir_rewriter_decline(rw, "Paddle loads parameters only at the top level");
    else
        return weight;
    return NULL;
}

/* The methods of one export are saved apart, and loaded into one scope. So a name tells the
 * contents: two methods give one name only to weights that are equal. */
static const pir_attr *fresh_name(pir_rewriter *rw, pir_span stem, const char *suffix,
                                  const pir_weight *weight)
{
    pir_module *module = rw->module;
    pir_buffer name = {.ctx = module->ctx};
    const char *old_suffix = strstr(stem.data, suffix);
    uint64_t hash = pir_hash(weight->type->text.data, weight->type->text.len, 0);
    pir_span text = {0};
    do {
        hash = pir_hash(weight->data, weight->size, hash);
        name.len = 0;
        pir_put_span(&name, old_suffix ? pir_span_between(stem.data, old_suffix) : stem);
        pir_put_format(&name, "%s_%012llx", suffix, (unsigned long long)(hash >> 16));
        text = (pir_span){name.data, name.len};
    } while (!name.failed && (pir_map_get(rw->state, text) || pir_map_get(&module->weights, text)));
    const pir_attr *attr =
        name.failed ? NULL : pir_attr_with_text(module->ctx, PIR_ATTR_STRING, text, NULL);
    pir_buffer_free(&name);
    return attr;
}

pir_value *pir_build_weight(pir_rewriter *rw, const pir_value *like, const char *suffix,
                            const pir_type *type, const void *data)
{
    const pir_op *model = pir_defining_op(like);
    size_t size = type ? (size_t)pir_type_numel(type) * pir_dtype_size(type->dtype) : 0;
    pir_weight weight = {NULL, type, data, size};
    const pir_attr *name =
        type && data && !rw->builder.failed
            ? fresh_name(rw, pir_attr_span(pir_op_binding(model)), suffix, &weight)
            : NULL;
    pir_op *op = name ? pir_builder_clone(&rw->builder, model) : NULL;
    if (op && pir_op_set_attr(op, "parameter_name", name)) {
        pir_result(op, 0)->type = type;
        if (pir_module_borrow_weight(rw->module, pir_attr_span(name), (pir_kept_weight){weight}))
            return pir_result(op, 0);
    }
    rw->builder.failed = true;
    return NULL;
}
