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
static pir_op *bare_copy(pir_op *op)
{
    pir_op *copy = pir_op_create(op->block, op, op->info, op->num_operands, op->num_results,
                                 pir_op_location(op));
    if (!copy)
        return NULL;
    copy->attrs = op->attrs;
    for (size_t i = 0; i < op->num_results; i++)
        pir_result(copy, i)->type = pir_result(op, i)->type;
    for (size_t i = 0; i < op->num_operands; i++)
        pir_use_attach(pir_operand_use(copy, i), pir_operand(op, i));
    return copy;
}

static pir_op *changed_copy(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    char why[PIR_MAX_MESSAGE] = "has no row, or is distributed";
    pir_op *copy = bare_copy(op);
    if (!copy || !apply_change(copy, change))
        return NULL;
    if (!pir_op_has(copy, PIR_OPAQUE))
        return copy;
    pir_op_matches_def(copy, false, why, sizeof why);
    pir_rewriter_refuse(rw, "makes a %s that %s", pir_op_name(copy), why);
    return NULL;
}

static pir_reason plan_new_results(pir_rewriter *rw, pir_op *op, const pir_op *copy)
{
    pir_reason hazard = pir_erasure_hazard(rw, op);
    for (size_t i = 0; !hazard && i < op->num_results; i++)
        pir_plan_substitution(rw, pir_result(op, i), pir_result(copy, i), PIR_MADE_FOR_IT);
    return hazard;
}

static pir_reason operand_hazard(pir_rewriter *rw, const pir_op *op, size_t index, pir_value *value)
{
    pir_value *old = pir_operand(op, index);
    if (!old || !value || old->is_arg || pir_op_writes_operand(op, index) ||
        !pir_plan_substitution(rw, old, value, PIR_EQUAL_CONTENTS))
        return PIR_REASON_EFFECT;
    /* The op may hold on to its operand, as an output does. */
    const pir_aliasing *aliasing = &rw->analysis.aliasing;
    if (!pir_op_has(op, PIR_WRITES) &&
        pir_writer_during(aliasing, old, pir_time_of(aliasing, op), PIR_END_OF_RUN))
        return PIR_REASON_WRITTEN;
    return pir_is_visible_at(rw, value, op) ? PIR_NO_REASON : PIR_REASON_ORDER;
}

static pir_reason plan_new_operands(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    pir_reason hazard = PIR_NO_REASON;
    for (size_t i = 0; !hazard && change->operands && i < op->num_operands; i++)
        if (change->operands[i] != pir_operand(op, i))
            hazard = operand_hazard(rw, op, i, change->operands[i]);
    if (!hazard && rw->substitutions.count)
        hazard = pir_removal_hazard(&rw->analysis.aliasing, op);
    /* The op stays, so its being persistable is no matter. */
    return hazard == PIR_REASON_PERSISTABLE ? PIR_NO_REASON : hazard;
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

/* With a `copy`, the op is judged as if that replaced it; without, by its new operands. */
static bool accept_change(pir_rewriter *rw, pir_op *op, const pir_op_change *change,
                          const pir_op *copy)
{
    if (!pir_rewriter_prepare(rw, op))
        return false;
    pir_hazard hazard = {pir_drafts_hazard(rw)};
    if (!hazard.kind)
        hazard.kind = copy ? plan_new_results(rw, op, copy) : plan_new_operands(rw, op, change);
    if (!hazard.kind && !pir_rewriter_failed(rw))
        hazard = pir_accept_substitutions(rw, copy != NULL);
    return pir_rewriter_decline_for(rw, hazard) == PIR_NO_MATCH && !hazard.kind;
}

/* Erases the copy, since the rule may go on to ask for another change. */
static bool accept_copy(pir_rewriter *rw, pir_op *op, const pir_op_change *change, pir_op *copy)
{
    bool keeps_effect = pir_has_effect(copy) || pir_op_has(op, PIR_BRANCH | PIR_LOOP);
    bool is_alike = keeps_standing(op, copy) && (!keeps_effect || copy->info == op->info);
    if (is_alike && !keeps_effect) {
        bool is_accepted = accept_change(rw, op, change, copy);
        if (is_accepted)
            pir_lookahead_take_over(&rw->analysis.lookahead, copy, op);
        pir_op_drop(copy);
        return is_accepted;
    }
    pir_op_drop(copy);
    if (!is_alike)
        pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_EFFECT});
    return is_alike && accept_change(rw, op, change, NULL);
}

/* Whether a match has failed, and left NULL for an operand that the op needs. */
static bool lacks_operand(const pir_op *op, const pir_op_change *change)
{
    for (size_t i = 0; change->operands && i < op->num_operands; i++)
        if (!change->operands[i] && pir_operand(op, i) &&
            !pir_slot_at(op->info->sig->operands, i)->optional)
            return true;
    return false;
}

pir_rewrite pir_rewriter_modify(pir_rewriter *rw, pir_op *op, const pir_op_change *change)
{
    if (!change || (change->num_attrs && !change->attrs))
        return pir_rewriter_refuse(rw, "gives NULL for a change, or for its attributes");
    if (op && op == rw->attempt.op && lacks_operand(op, change))
        return pir_rewriter_no_match(rw);
    pir_op *copy = pir_rewriter_may_change(rw, op) && op ? changed_copy(rw, op, change) : NULL;
    if (!copy)
        return pir_rewriter_stop(rw);
    if (!accept_copy(rw, op, change, copy))
        return pir_rewriter_no_match(rw);
    rw->attempt.resume = op;
    if (!pir_note_orphans(rw, op) || !apply_change(op, change) || !pir_rewriter_commit(rw))
        return pir_rewriter_stop(rw);
    return pir_rewriter_finish(rw, NULL);
}
