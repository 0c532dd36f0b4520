/* Replaces ops by values. */
#include "analysis/zero_sign.h"
#include "transforms/rewriter.h"

typedef struct replacement {
    pir_op *const *ops;
    size_t num_ops;
    pir_value *const *values; /* for the results in turn; or else those of `other` */
    size_t num_values;
    const pir_op *other;
} replacement;

static pir_value *value_for(const replacement *r, size_t index)
{
    return index >= r->num_values ? NULL
           : r->other             ? pir_result(r->other, index)
                                  : r->values[index];
}

static bool is_replaced(const replacement *r, const pir_op *op)
{
    for (size_t i = 0; i < r->num_ops; i++)
        if (r->ops[i] == op)
            return true;
    return false;
}

/* Whether every use of `result` that stays can read `value`, which may be NULL. */
static bool serves_uses(const pir_rewriter *rw, const replacement *r, const pir_value *result,
                        const pir_value *value)
{
    if (value && !pir_is_visible_at(rw, value, rw->attempt.op))
        return false;
    if (value && r->num_ops == 1)
        return true;
    if (value ? is_replaced(r, pir_defining_op(value))
              : pir_value_has(&rw->analysis.aliasing, result, PIR_IS_RESULT) && !result->position)
        return false;
    PIR_EACH_USE (use, result)
        if (!is_replaced(r, use->op) &&
            (!value || pir_is_draft(rw, use->op) || !pir_is_visible_at(rw, value, use->op)))
            return false;
    return true;
}

/* What another op computes is now to be computed at the current one. */
static pir_hazard moving_hazard(const pir_rewriter *rw, const pir_op *op)
{
    const pir_aliasing *aliasing = &rw->analysis.aliasing;
    const pir_op *here = rw->attempt.op;
    bool is_earlier = pir_time_of(aliasing, op) < pir_time_of(aliasing, here);
    const pir_op *first = is_earlier ? op : here;
    if (pir_has_effect(op) || pir_has_effect(here))
        return (pir_hazard){PIR_REASON_EFFECT};
    for (size_t i = 0; i < (size_t)op->num_operands + op->num_results; i++) {
        const pir_value *value =
            i < op->num_operands ? pir_operand(op, i) : pir_result(op, i - op->num_operands);
        const pir_op *writer =
            value ? pir_writer_between(aliasing, value, first, is_earlier ? here : op) : NULL;
        if (writer)
            return (pir_hazard){PIR_REASON_WRITTEN, writer};
    }
    return (pir_hazard){PIR_NO_REASON};
}

/* The value that was packed into the vector from which `result` is unpacked, or NULL. */
static const pir_value *packed_as(const pir_value *result)
{
    const pir_op *op = pir_defining_op(result);
    const pir_op *packer = pir_op_has(op, PIR_UNPACKS) ? pir_defining_op(pir_operand(op, 0)) : NULL;
    int64_t index = result->position;
    if (!pir_op_is_a(packer, PIR_PACKS))
        return NULL;
    pir_attr_as_int(pir_op_attr(op, "index"), &index);
    return pir_op_operand(packer, (size_t)index);
}

static pir_hazard plan_op(pir_rewriter *rw, const replacement *r, const pir_op *op, size_t first)
{
    pir_hazard hazard = {pir_erasure_hazard(rw, op)};
    if (!hazard.kind && op != rw->attempt.op)
        hazard = moving_hazard(rw, op);
    for (size_t i = 0; !hazard.kind && i < op->num_results; i++) {
        pir_value *result = pir_result(op, i);
        pir_value *value = value_for(r, first + i);
        bool is_element = value && value == packed_as(result);
        if (value && !pir_plan_substitution(rw, result, value,
                                            is_element ? PIR_SAME_VARIABLE : PIR_EQUAL_CONTENTS))
            break;
        if (!serves_uses(rw, r, result, value))
            hazard.kind = value ? PIR_REASON_ORDER : PIR_REASON_USED;
    }
    return hazard;
}

static pir_rewrite replace(pir_rewriter *rw, const replacement *r)
{
    pir_hazard hazard = {pir_drafts_hazard(rw)};
    for (size_t i = 0, first = 0; !hazard.kind && i < r->num_ops; first += r->ops[i++]->num_results)
        hazard = plan_op(rw, r, r->ops[i], first);
    if (!hazard.kind && !pir_rewriter_failed(rw))
        hazard = pir_accept_substitutions(rw, r->other != NULL);
    if (hazard.kind || pir_rewriter_failed(rw))
        return pir_rewriter_decline_for(rw, hazard);

    pir_substitute_all_uses(rw);
    for (size_t i = 1; i < r->num_ops; i++)
        if (!pir_note_orphans(rw, r->ops[i]) || !pir_rewriter_drop(rw, r->ops[i]))
            return PIR_FAILED;
    return pir_rewriter_finish(rw, r->ops[0]);
}

static pir_rewrite no_match(const pir_rewriter *rw)
{
    return pir_rewriter_failed(rw) ? PIR_FAILED : PIR_NO_MATCH;
}

pir_rewrite pir_rewriter_replace(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    if (!value || !pir_rewriter_prepare(rw, op))
        return no_match(rw);
    return replace(rw, &(replacement){&op, 1, &value, 1});
}

pir_rewrite pir_rewriter_replace_up_to_zero_sign(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    pir_aliasing *aliasing = &rw->analysis.aliasing;
    if (!value || !pir_rewriter_prepare(rw, op))
        return no_match(rw);
    /* The rewriter cannot see which way the rule moves a sign, unless the value is an operand. */
    if (op->num_results &&
        (!pir_op_reads(op, value) || pir_may_be_negative_zero(aliasing, value, op)) &&
        pir_sign_is_observed(aliasing, pir_result(op, 0)))
        return pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_ZERO_SIGN});
    return replace(rw, &(replacement){&op, 1, &value, 1});
}

pir_rewrite pir_rewriter_replace_all(pir_rewriter *rw, pir_op *op, pir_value *const *values)
{
    return pir_rewriter_replace_ops(rw, &op, 1, values);
}

pir_rewrite pir_rewriter_replace_with_op(pir_rewriter *rw, pir_op *op, const pir_op *other)
{
    if (!other || !pir_rewriter_prepare(rw, op))
        return no_match(rw);
    return replace(rw, &(replacement){&op, 1, NULL, other->num_results, other});
}

pir_rewrite pir_rewriter_replace_ops(pir_rewriter *rw, pir_op *const *ops, size_t count,
                                     pir_value *const *values)
{
    replacement r = {ops, count, values};
    pir_op *here = rw->attempt.op;
    if (!pir_rewriter_prepare(rw, is_replaced(&r, here) ? here : NULL))
        return PIR_FAILED;
    for (size_t i = 0; i < count; i++) {
        if (!ops[i] || ops[i]->block != here->block || pir_is_draft(rw, ops[i]) ||
            is_replaced(&(replacement){ops, i}, ops[i]))
            return pir_rewriter_refuse(rw, "must list each op to replace once, from its own block");
        r.num_values += values ? ops[i]->num_results : 0;
    }
    return replace(rw, &r);
}
