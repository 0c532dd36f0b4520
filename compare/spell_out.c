/* Spells out fused ops by the prover's definitions, so that a dump can run on any CPU. */
#include "compare/proof/raising.h"
#include "compare/proof/rules.h"
#include "pirkit/passes.h"
#include "pirkit/proof.h"

static const char plain[] = {
#include "plain.rules.inc"
};

/* The other rules bring plain ops to a normal form. */
static bool defines_fused_op(const pir_pattern *rule)
{
    static const char *const prefixes[] = {"onednn_op.",
                                           "fused.",
                                           "pd_op.fused_",
                                           "pd_op.add_group_norm_silu",
                                           "pd_op.multihead_matmul",
                                           "pd_op.self_dp_attention"};
    for (size_t i = 0; i < PIR_COUNT_OF(prefixes); i++)
        if (pir_span_starts_with(pir_span_of(rule->left[rule->num_left - 1].name), prefixes[i]))
            return true;
    return false;
}

static pir_rules *read_definitions(pir_context *ctx)
{
    pir_buffer text = {.ctx = ctx};
    for (size_t i = 0; pir_definitions[i]; i++)
        pir_put(&text, pir_definitions[i]);
    pir_put(&text, plain);
    pir_rules *rules =
        pir_buffer_finish(&text) ? pir_rules_parse(ctx, "definitions", text.data, text.len) : NULL;
    pir_buffer_free(&text);
    size_t kept = 0;
    for (size_t i = 0; rules && i < rules->patterns.count; i++)
        if (defines_fused_op(&rules->patterns.items[i]))
            rules->patterns.items[kept++] = rules->patterns.items[i];
    if (rules)
        rules->patterns.count = kept;
    return rules;
}

/* The guards would keep a fused op for the sake of a backward pass, which never comes. */
static bool stop_gradients(pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module)
        if (pir_op_attr(op, "stop_gradient") && !pir_op_remove_attr(op, "stop_gradient"))
            return false;
    return true;
}

pir_module *pir_module_raise(const pir_module *module)
{
    pir_rules *rules = module && pir_module_verify(module) ? read_definitions(module->ctx) : NULL;
    pir_module *raised = rules ? pir_raise_kernels(module) : NULL;
    pir_pass_manager *pm =
        raised && stop_gradients(raised) ? pir_pass_manager_create(module->ctx) : NULL;
    const pir_pass *pass = pm ? pir_pass_manager_register_rules(pm, rules) : NULL;
    bool ok = pass && pir_pass_manager_add(pm, pass->name) && pir_pass_manager_run(pm, raised);
    pir_pass_manager_destroy(pm);
    pir_rules_destroy(rules);
    if (!ok)
        pir_module_destroy(raised);
    return ok ? raised : NULL;
}
