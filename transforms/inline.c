/* Replaces a branching op by one of its blocks. */
#include "analysis/region_gradients.h"
#include "transforms/rewriter.h"

/* Without `root`, an in-place op may still give it a second name. */
static bool stays_shared(const pir_aliasing *aliasing, const pir_value *value, const pir_op *root)
{
    return pir_is_shared_apart_from(aliasing, value, root) ||
           (pir_is_shared(aliasing, value) &&
            pir_alias_set_of(aliasing, value)->flags & PIR_WRITTEN_IN_PLACE);
}

/* A read inside a region keeps inplace_pass off a value, which matters if that stays shared. */
static bool reads_shared_value(const pir_aliasing *aliasing, const pir_op *op, const pir_op *root)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && pir_block_is_within(root->block, pir_value_block(operand)) &&
            stays_shared(aliasing, operand, root))
            return true;
    }
    return false;
}

/* Paddle Inference may have dropped this write with its `if`. */
static bool may_write_weight(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; pir_op_has(op, PIR_WRITES) && i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_op_writes_operand(op, i) &&
            pir_alias_set_of(aliasing, pir_operand(op, i))->flags & PIR_MAY_BE_WEIGHT)
            return true;
    return false;
}

/* The other branch never runs, but what it reads may still keep a loop's operand alive. */
static pir_reason branches_hazard(const pir_aliasing *aliasing, const pir_op *root)
{
    /* Through `root`, one op may wait for another. */
    if (aliasing->has_deep_write)
        return PIR_REASON_PADDLE_DROPS;
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        pir_reason kind = pir_removal_hazard(aliasing, op);
        if (kind == PIR_REASON_KEEPS_LOOP_OPERAND || (kind && op == root))
            return kind;
        if (pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_OPAQUE))
            return PIR_REASON_EFFECT;
        if (op != root && reads_shared_value(aliasing, op, root))
            return PIR_REASON_LAST_READER;
        if (may_write_weight(aliasing, op))
            return PIR_REASON_PADDLE_FOLDS;
        if (pir_inlining_upsets_region_gradient(op, root))
            return PIR_REASON_REGION_GRADIENT;
    }
    return PIR_NO_REASON;
}

pir_rewrite pir_rewriter_inline(pir_rewriter *rw, pir_op *op, pir_block *block)
{
    if (!pir_rewriter_prepare(rw, op))
        return PIR_FAILED;
    /* A branch that gives nothing may have no block. */
    if (!pir_op_has(op, PIR_BRANCH) || (block ? pir_block_parent(block) != op : op->num_results))
        return pir_rewriter_refuse(rw, "can inline only a block of a branching op");
    pir_hazard hazard = {branches_hazard(&rw->analysis.aliasing, op)};
    for (size_t i = 0; !hazard.kind && block && i < op->num_results; i++) {
        pir_value *value = pir_operand(block->last, i);
        if (!value && pir_result(op, i)->first_use)
            hazard.kind = PIR_REASON_USED;
        if (value && !pir_plan_substitution(rw, pir_result(op, i), value, PIR_SAME_BUFFER))
            return PIR_FAILED;
    }
    if (!hazard.kind && block && block->num_args)
        hazard.kind = PIR_REASON_EFFECT;
    hazard = hazard.kind ? hazard : pir_accept_substitutions(rw, false);
    if (hazard.kind || pir_rewriter_failed(rw))
        return pir_rewriter_decline_for(rw, hazard);

    pir_substitute_all_uses(rw);
    if (!pir_rewriter_commit(rw))
        return pir_rewriter_stop(rw);
    for (pir_op *inner; block && (inner = block->first) && !pir_op_has(inner, PIR_TERMINATOR);) {
        if (!pir_op_move(inner, op->block, op))
            return pir_rewriter_stop(rw);
        rw->attempt.resume = rw->attempt.resume ? rw->attempt.resume : inner;
    }
    return pir_rewriter_finish(rw, op);
}
