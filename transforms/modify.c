/* Changes an op in place. The change is first made to a copy, which must pass the guards. */
#include "transforms/rewriter.h"

static bool apply_change(pir_op *op, const pir_op_change *change)
{
    const pir_op_info *info =
        change->name ? pir_op_info_named(pir_op_context(op), pir_span_of(change->name)) : op->info;
    if (!info)
        return false;
    op->info = info;
    for (size_t i = 0; change->operands && i < op->num_operands; i++)
        if (!pir_op_set_operand(op, i, change->operands[i]))
            return false;
    for (size_t i = 0; i < change->num_attrs; i++) {
        pir_named_attr attr = change->attrs[i];
        if (attr.value ? !pir_op_set_attr(op, attr.name, attr.value)
                       : !pir_op_remove_attr(op, attr.name))
            return false;
    }
    pir_note_change(op);
    return pir_op_classify(op);
}

/* A copy without the op's regions, which the change does not concern. */
static pir_op *changed_copy(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    char why[PIR_MAX_MESSAGE] = "has no row, or is distributed";
    pir_op *copy = pir_op_create(op->block, op, op->info, op->num_operands, op->num_results,
                                 pir_op_location(op));
    if (!copy)
        return NULL;
    copy->attrs = op->attrs;
    for (size_t i = 0; i < op->num_results; i++)
        pir_result(copy, i)->type = pir_result(op, i)->type;
    for (size_t i = 0; i < op->num_operands; i++)
        pir_use_attach(pir_operand_use(copy, i), pir_operand(op, i));
    if (!apply_change(copy, change))
        return NULL;
    if (!pir_op_has(copy, PIR_OPAQUE))
        return copy;
    pir_op_matches_def(copy, false, why, sizeof why);
    pir_rewriter_refuse(rw, "makes a %s that %s", pir_op_name(copy), why);
    return NULL;
}

static pir_hazard plan_new_results(pir_rewriter *rw, pir_op *op, const pir_op *copy)
{
    pir_hazard hazard = {pir_drafts_hazard(rw)};
    hazard.kind = hazard.kind ? hazard.kind : pir_erasure_hazard(rw, op);
    for (size_t i = 0; !hazard.kind && i < op->num_results; i++)
        pir_plan_substitution(rw, pir_result(op, i), pir_result(copy, i), PIR_MADE_FOR_IT);
    return hazard;
}

static pir_reason operand_hazard(pir_rewriter *rw, const pir_op *op, size_t index, pir_value *value)
{
    pir_value *old = pir_operand(op, index);
    if (!old || !value || old->is_arg || pir_op_writes_operand(op, index) ||
        !pir_plan_substitution(rw, old, value, PIR_EQUAL_CONTENTS))
        return PIR_REASON_EFFECT;
    return pir_is_visible_at(rw, value, op) ? PIR_NO_REASON : PIR_REASON_ORDER;
}

static pir_hazard plan_new_operands(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    pir_reason hazard = pir_drafts_hazard(rw);
    for (size_t i = 0; !hazard && change->operands && i < op->num_operands; i++)
        if (change->operands[i] != pir_operand(op, i))
            hazard = operand_hazard(rw, op, i, change->operands[i]);
    if (!hazard && rw->substitutions.count)
        hazard = pir_removal_hazard(&rw->analysis.aliasing, op);
    /* The op stays, so its being persistable is no matter. */
    return (pir_hazard){hazard == PIR_REASON_PERSISTABLE ? PIR_NO_REASON : hazard};
}

static bool keeps_standing(const pir_op *op, const pir_op *copy)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_value_is_persistable(pir_result(op, i)) !=
                pir_value_is_persistable(pir_result(copy, i)) ||
            pir_value_mark(pir_result(op, i), PIR_STOP_GRADIENT) !=
                pir_value_mark(pir_result(copy, i), PIR_STOP_GRADIENT))
            return false;
    return pir_op_binding(op) == pir_op_binding(copy) && pir_op_column(op) == pir_op_column(copy);
}

pir_rewrite pir_rewriter_modify(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    if (op != rw->attempt.op || !op || rw->attempt.committed) {
        pir_rewriter_prepare(rw, op);
        return PIR_FAILED;
    }
    for (size_t i = 0; change->operands && i < op->num_operands; i++)
        if (!change->operands[i] && pir_operand(op, i) &&
            !pir_slot_at(op->info->sig->operands, i)->optional)
            return pir_rewriter_decline_for(rw, rw->attempt.hazard);
    pir_op *copy = pir_rewriter_failed(rw) ? NULL : changed_copy(rw, op, change);
    if (!copy)
        return PIR_FAILED;
    bool keeps_effect = pir_has_effect(copy) || pir_op_has(op, PIR_BRANCH | PIR_LOOP);
    if (!keeps_standing(op, copy) || (keeps_effect && copy->info != op->info))
        return pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_EFFECT});
    if (keeps_effect)
        pir_op_drop(copy);
    if (!pir_rewriter_prepare(rw, op))
        return PIR_FAILED;

    pir_hazard hazard =
        keeps_effect ? plan_new_operands(rw, op, change) : plan_new_results(rw, op, copy);
    if (!hazard.kind && !pir_rewriter_failed(rw))
        hazard = pir_accept_substitutions(rw, !keeps_effect);
    if (hazard.kind || pir_rewriter_failed(rw))
        return pir_rewriter_decline_for(rw, hazard);
    if (!pir_note_orphans(rw, op) || !apply_change(op, change))
        return PIR_FAILED;
    if (!keeps_effect)
        pir_lookahead_take_over(&rw->analysis.lookahead, copy, op);
    rw->attempt.resume = op;
    return pir_rewriter_finish(rw, keeps_effect ? NULL : copy);
}
