/* Replaces ops by values. */
#include "analysis/zero_sign.h"
#include "dialects/paddle_passes.h"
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

/* What another op computes is now to be computed at the current one. Its values start at `first`.
 */
static pir_hazard moving_hazard(const pir_rewriter *rw, const replacement *r, const pir_op *op,
                                size_t first)
{
    const pir_op *writer = NULL;
    if (op->block != rw->attempt.op->block)
        return (pir_hazard){PIR_REASON_ORDER};
    if (pir_has_effect(op) || pir_has_effect(rw->attempt.op))
        return (pir_hazard){PIR_REASON_EFFECT};
    if (pir_op_has(op, PIR_PACKS) && value_for(r, first))
        return (pir_hazard){PIR_REASON_SHARED};
    for (size_t i = 0; !writer && i < op->num_operands; i++)
        writer = pir_writer_from_here(rw, pir_operand(op, i), op);
    for (size_t i = 0; !writer && i < op->num_results; i++)
        writer = pir_writer_from_here(rw, value_for(r, first + i), op);
    return (pir_hazard){writer ? PIR_REASON_WRITTEN : PIR_NO_REASON, writer};
}

/* What replaces several ops may read the operands of one in order to compute another. */
static pir_reason joining_hazard(const pir_rewriter *rw, const replacement *r)
{
    const pir_op *user = rw->attempt.op;
    pir_reason hazard = PIR_NO_REASON;
    for (size_t i = 0; i < r->num_ops; i++)
        user = pir_passes_gradient(r->ops[i]) ? r->ops[i] : user;
    for (size_t i = 0; i < r->num_ops; i++)
        for (size_t j = 0; !hazard && j < r->ops[i]->num_operands; j++)
            if (pir_operand(r->ops[i], j))
                hazard = pir_bypass_hazard(&rw->analysis.aliasing, user, r->ops[i],
                                           pir_operand(r->ops[i], j));
    return hazard;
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
    for (size_t i = 0; !hazard.kind && i < op->num_results; i++) {
        pir_value *result = pir_result(op, i);
        pir_value *value = value_for(r, first + i);
        bool is_element = value && value == packed_as(result);
        if (value && !pir_plan_substitution(rw, result, value,
                                            is_element ? PIR_SAME_VARIABLE : PIR_EQUAL_CONTENTS))
            return hazard;
        if (!serves_uses(rw, r, result, value))
            hazard.kind = value ? PIR_REASON_ORDER : PIR_REASON_USED;
    }
    return hazard.kind || op == rw->attempt.op ? hazard : moving_hazard(rw, r, op, first);
}

static pir_rewrite replace(pir_rewriter *rw, const replacement *r)
{
    pir_hazard hazard = {pir_drafts_hazard(rw)};
    for (size_t i = 0, first = 0; !hazard.kind && i < r->num_ops; first += r->ops[i++]->num_results)
        hazard = plan_op(rw, r, r->ops[i], first);
    if (!hazard.kind && r->num_ops > 1)
        hazard.kind = joining_hazard(rw, r);
    if (!hazard.kind && !pir_rewriter_failed(rw))
        hazard = pir_accept_substitutions(rw, r->other != NULL);
    if (hazard.kind || pir_rewriter_failed(rw))
        return pir_rewriter_decline_for(rw, hazard);

    pir_substitute_all_uses(rw);
    bool ok = pir_rewriter_commit(rw);
    for (size_t i = 1; ok && i < r->num_ops; i++)
        ok = pir_note_orphans(rw, r->ops[i]) && pir_rewriter_drop(rw, r->ops[i]);
    return ok ? pir_rewriter_finish(rw, r->ops[0]) : pir_rewriter_stop(rw);
}

pir_rewrite pir_rewriter_replace(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    if (!value || !pir_rewriter_prepare(rw, op))
        return pir_rewriter_no_match(rw);
    return replace(rw, &(replacement){&op, 1, &value, 1});
}

pir_rewrite pir_rewriter_replace_up_to_zero_sign(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    pir_aliasing *aliasing = &rw->analysis.aliasing;
    if (!value || !pir_rewriter_prepare(rw, op))
        return pir_rewriter_no_match(rw);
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
        return pir_rewriter_no_match(rw);
    return replace(rw, &(replacement){&op, 1, NULL, other->num_results, other});
}

pir_rewrite pir_rewriter_replace_ops(pir_rewriter *rw, pir_op *const *ops, size_t count,
                                     pir_value *const *values)
{
    replacement r = {ops, count, values};
    if (!ops)
        return pir_rewriter_refuse(rw, "gives NULL for the ops to replace");
    if (is_replaced(&r, NULL))
        return pir_rewriter_no_match(rw);
    if (!pir_rewriter_prepare(rw, is_replaced(&r, rw->attempt.op) ? rw->attempt.op : NULL))
        return PIR_FAILED;
    for (size_t i = 0; i < count; i++) {
        if (!pir_analysis_knows_op(&rw->analysis, ops[i]))
            return pir_rewriter_refuse(rw,
                                       "replaces an op that is new, erased or of another module");
        if (is_replaced(&(replacement){ops, i}, ops[i]))
            return pir_rewriter_refuse(rw, "lists an op to replace twice");
        r.num_values += values ? ops[i]->num_results : 0;
    }
    return replace(rw, &r);
}
