/* The guards on one value taking the place of another, which every kind of change shares. */
#include "transforms/rewriter.h"

/* The ops that one rewrite has built all have the time of the op that they replaced. */
static bool comes_before(const pir_aliasing *aliasing, const pir_op *source, const pir_op *op)
{
    uint32_t time = pir_time_of(aliasing, op);
    if (pir_end_of(aliasing, source) != time)
        return pir_end_of(aliasing, source) < time;
    while ((source = source->next) && source != op && pir_time_of(aliasing, source) == time)
        ;
    return source == op;
}

bool pir_is_visible_at(const pir_rewriter *rw, const pir_value *value, const pir_op *op)
{
    const pir_op *source = pir_defining_op(value);
    const pir_block *home = source ? source->block : pir_value_block(value);
    return (home == op->block || pir_block_is_within(op->block, home)) &&
           (!source || (pir_is_draft(rw, source) && op == rw->attempt.op) ||
            comes_before(&rw->analysis.aliasing, source, op));
}

bool pir_plan_substitution(pir_rewriter *rw, pir_value *old, pir_value *value,
                           pir_likeness likeness)
{
    if (!pir_is_in_module(value, rw->module)) {
        pir_rewriter_refuse(rw, "uses a value that is erased or of another module");
        return false;
    }
    if (!old->first_use && !pir_value_has(&rw->analysis.aliasing, old, PIR_IS_RESULT))
        return true;
    if (pir_is_draft(rw, pir_defining_op(value)))
        likeness = PIR_MADE_FOR_IT;
    rw->builder.failed |=
        !PIR_PUSH(rw->module->ctx, &rw->substitutions, (pir_substitution){old, value, likeness});
    return !rw->builder.failed;
}

/* A new parameter keeps the flags of the one that it was made from. */
static pir_reason new_weight_hazard(const pir_aliasing *aliasing, pir_substitution s)
{
    if (s.likeness != PIR_MADE_FOR_IT || !pir_op_has(pir_defining_op(s.value), PIR_PARAMETER))
        return PIR_NO_REASON;
    if (pir_may_be_named(aliasing, s.old))
        return PIR_REASON_RENAMES_INPUT;
    PIR_EACH_USE (use, s.old) {
        pir_reason hazard = pir_bypass_hazard(aliasing, use->op, pir_defining_op(s.old), s.value);
        if (hazard)
            return hazard;
    }
    return PIR_NO_REASON;
}

/* Two results that become one value must get on with each other too. */
static pir_hazard sibling_hazard(const pir_rewriter *rw, size_t index)
{
    const pir_substitution *all = rw->substitutions.items;
    pir_substitution s = all[index];
    pir_likeness likeness = s.likeness == PIR_MADE_FOR_IT ? PIR_EQUAL_CONTENTS : s.likeness;
    pir_hazard hazard = {PIR_NO_REASON};
    for (size_t i = 0; likeness != PIR_SAME_VARIABLE && !hazard.kind && i < index; i++)
        if (all[i].value == s.value)
            hazard = pir_replacement_hazard(&rw->analysis.aliasing, s.old, all[i].old, likeness);
    return hazard;
}

static pir_hazard hazard_of(const pir_rewriter *rw, size_t index, bool distinct)
{
    const pir_aliasing *aliasing = &rw->analysis.aliasing;
    pir_substitution s = rw->substitutions.items[index];
    pir_hazard hazard = {new_weight_hazard(aliasing, s)};
    if (!hazard.kind)
        hazard = pir_replacement_hazard(aliasing, s.old, s.value, s.likeness);
    return hazard.kind || distinct ? hazard : sibling_hazard(rw, index);
}

pir_hazard pir_accept_substitutions(pir_rewriter *rw, bool distinct)
{
    pir_analysis *a = &rw->analysis;
    const pir_substitution *all = rw->substitutions.items;
    size_t count = rw->substitutions.count;
    pir_hazard hazard = {PIR_NO_REASON};
    for (size_t i = 0; !hazard.kind && i < count; i++)
        hazard = hazard_of(rw, i, distinct);
    for (size_t i = 0; !hazard.kind && !a->failed && i < count; i++)
        a->failed = !pir_lookahead_replace(&a->lookahead, all[i].old, all[i].value, &hazard.kind);
    if (hazard.kind || a->failed)
        return hazard;

    rw->builder.failed |= pir_is_draft(rw, rw->attempt.op->prev) && !pir_annotate_drafts(rw);
    for (size_t i = 0; i < count; i++) {
        if (a->shapes.aliasing)
            pir_shapes_replace(&a->shapes, all[i].old, all[i].value);
        pir_aliasing_replace(&a->aliasing, all[i].old, all[i].value);
    }
    return hazard;
}

void pir_substitute_all_uses(const pir_rewriter *rw)
{
    for (size_t i = 0; i < rw->substitutions.count; i++)
        pir_move_uses(rw->substitutions.items[i].old, rw->substitutions.items[i].value);
}
