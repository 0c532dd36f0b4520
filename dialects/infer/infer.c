#include "dialects/infer/rule.h"

enum {
    MOST_OPERANDS_SHOWN = 4,
};

const pir_infer_rule *pir_infer_rule_named(const char *name)
{
    static const pir_infer_rule *const families[] = {
        pir_elementwise_rules, pir_creation_rules,  pir_layout_rules,
        pir_layer_rules,       pir_joining_rules,   pir_indexing_rules,
        pir_window_rules,      pir_reduction_rules, pir_signal_rules,
    };
    for (size_t i = 0; name && i < PIR_COUNT_OF(families); i++)
        for (const pir_infer_rule *rule = families[i]; rule->name; rule++)
            if (rule->name[0] == name[0] && strcmp(rule->name, name) == 0)
                return rule;
    return NULL;
}

void pir_infer_op(pir_infer *in)
{
    const pir_op *op = in->op;
    const pir_infer_rule *rule =
        pir_op_has(op, PIR_FROZEN) ? NULL : pir_infer_rule_named(op->info->sig->infer);
    in->outcome = rule && op->num_results ? PIR_INFERRED : PIR_NOT_INFERRED;
    for (size_t i = 0; i < op->num_results; i++)
        in->results[i] = NULL;
    if (in->outcome == PIR_INFERRED)
        rule->infer(in);
    if (!in->results[0] || in->results[0]->kind == PIR_TYPE_OPAQUE || in->symbols->failed)
        pir_give_up(in);
    if (in->outcome == PIR_INFERRED)
        pir_infer_contents(in);
}

/* Settings that Paddle passes as tensors would only clutter the message. */
bool pir_report_misfit(const pir_infer *in)
{
    pir_context *ctx = pir_op_context(in->op);
    pir_buffer types = {.ctx = ctx};
    size_t count = 0;
    for (size_t i = 0; i < in->op->num_operands && count < MOST_OPERANDS_SHOWN; i++) {
        pir_slot_kind kind = pir_slot_at(in->op->info->sig->operands, i)->kind;
        if (!in->operands[i] || kind == PIR_SLOT_SCALAR || kind == PIR_SLOT_INT_ARRAY)
            continue;
        const pir_type *type =
            pir_type_from_fact(ctx, in->operands[i], pir_operand(in->op, i)->type);
        pir_put(&types, count++ ? " and " : " ");
        pir_put(&types, type ? type->text.data : "");
    }
    if (pir_buffer_finish(&types))
        pir_op_error(in->op, "cannot take%.600s: %s", count ? types.data : " its settings",
                     in->why);
    pir_buffer_free(&types);
    return false;
}
