/* Parameters that a rule reads or makes. A weight is never changed: a rule makes a new one. */
#include "dialects/builders/shorthand.h"
#include "transforms/rewriter.h"

static bool is_weighted_parameter(const pir_rewriter *rw, const pir_value *value)
{
    const pir_op *op = pir_is_in_module(value, rw->module) ? pir_defining_op(value) : NULL;
    return op && pir_op_is_a(op, PIR_PARAMETER) && pir_has_weight(op) && pir_op_binding(op);
}

const pir_weight *pir_rewriter_weight(pir_rewriter *rw, const pir_value *value)
{
    if (!is_weighted_parameter(rw, value))
        return NULL;
    const pir_weight *weight = pir_analysis_weight(&rw->analysis, value);
    pir_reason hazard = rw->builder.block->region ? PIR_REASON_WEIGHT_IN_REGION : PIR_NO_REASON;
    if (!weight)
        hazard = pir_analysis_may_be_written(&rw->analysis, value) ? PIR_REASON_WRITTEN_WEIGHT
                                                                   : PIR_REASON_NO_WEIGHT;
    if (hazard)
        pir_rewriter_decline_for(rw, (pir_hazard){hazard});
    return hazard ? NULL : weight;
}

static bool find_bound_names(pir_rewriter *rw)
{
    if (pir_map_first(&rw->bound_names))
        return true;
    PIR_EACH_NESTED_OP (op, rw->module)
        if (pir_op_binding(op) &&
            !pir_map_set(rw->module->ctx, &rw->bound_names, pir_attr_span(pir_op_binding(op)), op))
            return false;
    return true;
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
    if (old_suffix && old_suffix > stem.data && old_suffix[-1] == '.')
        stem = pir_span_between(stem.data, old_suffix - 1);
    /* Many equal weights must not each try all the names that the others have taken. */
    for (size_t tries = 0; !tries || (!name.failed && (pir_map_get(&rw->bound_names, text) ||
                                                       pir_map_get(&module->weights, text)));
         tries++) {
        hash = pir_hash(weight->data, weight->size, hash + (tries ? module->op_limit : 0));
        name.len = 0;
        pir_put_span(&name, stem);
        pir_put_format(&name, ".%s_%012llx", suffix, (unsigned long long)(hash >> 16));
        text = (pir_span){name.data, name.len};
    }
    const pir_attr *attr =
        name.failed ? NULL : pir_attr_with_text(module->ctx, PIR_ATTR_STRING, text, NULL);
    pir_buffer_free(&name);
    return attr;
}

/* The bytes of the old weight last as long as the module, and may be large, so they are shared. */
static bool keep_weight(pir_module *module, const pir_op *model, const pir_attr *name,
                        pir_weight weight)
{
    const pir_weight *old = model ? pir_module_weight(module, pir_op_bound_name(model)) : NULL;
    if (old && old->data == weight.data && old->size == weight.size)
        return pir_module_borrow_weight(module, pir_attr_span(name), (pir_kept_weight){weight});
    return pir_module_set_weight(module, name->text, weight.type, weight.data);
}

pir_value *pir_rewriter_add_weight(pir_rewriter *rw, const pir_value *like, const char *suffix,
                                   const pir_type *type, const void *data)
{
    size_t size = 0;
    if (pir_rewriter_failed(rw))
        return NULL;
    if (!suffix || !data || pir_type_fault(rw->module->ctx, type)) {
        pir_rewriter_refuse(rw, "needs a suffix, data, and a type of its context to add a weight");
        return NULL;
    }
    if (!is_weighted_parameter(rw, like) || rw->builder.block->region || pir_type_numel(type) < 0 ||
        PIR_MUL_OVERFLOWS(pir_type_numel(type), pir_dtype_size(type->dtype), &size)) {
        pir_rewriter_refuse(rw, "can add a weight only at the top level, like a parameter, and "
                                "with a type of a known size");
        return NULL;
    }
    const pir_op *model = pir_defining_op(like);
    pir_weight weight = {NULL, type, data, size};
    const pir_attr *name =
        find_bound_names(rw) ? fresh_name(rw, pir_attr_span(pir_op_binding(model)), suffix, &weight)
                             : NULL;
    pir_op *op = name ? pir_builder_clone(&rw->builder, model) : NULL;
    rw->builder.failed = !op || !pir_op_set_attr(op, op->info->sig->key_attr, name) ||
                         !keep_weight(rw->module, model, name, weight) ||
                         !pir_value_set_type(pir_result(op, 0), type);
    return rw->builder.failed ? NULL : pir_result(op, 0);
}

pir_value *pir_rewriter_add_constant(pir_rewriter *rw, const pir_type *type, const void *data,
                                     bool is_trained)
{
    pir_context *ctx = rw->module->ctx;
    pir_weight weight = {NULL, type, data};
    if (pir_rewriter_failed(rw))
        return NULL;
    if (!data || pir_type_fault(ctx, type) || pir_type_numel(type) < 0 ||
        PIR_MUL_OVERFLOWS(pir_type_numel(type), pir_dtype_size(type->dtype), &weight.size)) {
        pir_rewriter_refuse(rw, "needs data, and a type of its context and of a known size");
        return NULL;
    }
    if (rw->builder.block->region || !pir_map_first(&rw->module->weights)) {
        pir_rewriter_decline_for(rw, (pir_hazard){rw->builder.block->region
                                                      ? PIR_REASON_WEIGHT_IN_REGION
                                                      : PIR_REASON_NO_WEIGHT});
        return NULL;
    }
    pir_builder *b = &rw->builder;
    const pir_attr *name =
        find_bound_names(rw) ? fresh_name(rw, pir_span_of("constant"), "folded", &weight) : NULL;
    b->failed = !name || !keep_weight(rw->module, NULL, name, weight);
    return RESULT("builtin.parameter",
                  ATTRS({"parameter_name", name}, {"is_distributed", FLAGS(false)},
                        {"is_parameter", FLAGS(true)}, {"need_clip", FLAGS(true)},
                        {"persistable", FLAGS(true)}, {"stop_gradient", FLAGS(!is_trained)},
                        {"trainable", FLAGS(is_trained)}),
                  .result_types = &type, .num_results = 1);
}
