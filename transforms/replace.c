/* The changes that rules make, each behind its guards. */
#include "analysis/zero_sign.h"
#include "transforms/rewriter.h"

/* Erasing */

static bool has_effect(const pir_op *op)
{
    return !pir_op_has(op, PIR_REMOVABLE) || pir_num_regions(op) ||
           pir_op_has(op, PIR_WRITES | PIR_OPAQUE | PIR_TERMINATOR);
}

static bool is_orphan(const pir_rewriter *rw, const pir_op *op)
{
    return op->block && !pir_op_is_used(op) && !has_effect(op) &&
           !pir_op_gives_result(&rw->aliasing, op) && !pir_removal_hazard(&rw->aliasing, op) &&
           !pir_lookahead_holds_anchor(&rw->lookahead, op);
}

static bool push_producers(pir_rewriter *rw, const pir_op *root)
{
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        for (size_t i = 0; i < op->num_operands; i++) {
            pir_op *producer = pir_operand(op, i) ? pir_defining_op(pir_operand(op, i)) : NULL;
            if (producer && !PIR_PUSH(rw->module->ctx, &rw->orphans, producer))
                return false;
        }
    }
    return true;
}

static pir_rewrite erase_with_orphans(pir_rewriter *rw, pir_op *op)
{
    rw->orphans.count = 0;
    for (;;) {
        if (!push_producers(rw, op))
            return PIR_FAILED;
        pir_op_drop(op);
        do {
            if (!rw->orphans.count)
                return PIR_REWRITTEN;
            op = rw->orphans.items[--rw->orphans.count];
        } while (!is_orphan(rw, op));
    }
}

/* Tells the buffers of the ops that the rule has built, and checks that `op` is the rule's. */
static bool prepare(pir_rewriter *rw, const pir_op *op)
{
    if (op != rw->op || !op->block)
        return PIR_FAIL(rw->module->ctx, PIR_NOWHERE,
                        "a rule of %s changes an op other than the one it was given",
                        rw->pass->name);
    const pir_op *built = op;
    while (pir_rewriter_is_new(rw, built->prev))
        built = built->prev;
    for (; built != op; built = built->next) {
        if (has_effect(built))
            return pir_op_error(built, "has an effect, so a rule may not build it");
        if (!pir_aliasing_add_op(&rw->aliasing, built, op) ||
            (rw->shapes.aliasing && !pir_shapes_add_op(&rw->shapes, built)) ||
            !pir_lookahead_add_op(&rw->lookahead, built))
            return false;
    }
    return !rw->builder.failed && (!pir_rewriter_is_new(rw, op->prev) ||
                                   pir_lookahead_start(&rw->lookahead, &rw->aliasing));
}

static pir_hazard_kind op_hazard(const pir_rewriter *rw, const pir_op *op)
{
    if (!pir_op_is_used(op) && pir_lookahead_holds_anchor(&rw->lookahead, op))
        return PIR_HAZARD_PADDLE_DROPS;
    return has_effect(op) ? PIR_HAZARD_EFFECT : pir_removal_hazard(&rw->aliasing, op);
}

pir_rewrite pir_rewriter_erase(pir_rewriter *rw, pir_op *op)
{
    if (!prepare(rw, op))
        return PIR_FAILED;
    pir_hazard_kind hazard = pir_op_is_used(op) ? PIR_HAZARD_USED : op_hazard(rw, op);
    return hazard ? pir_rewriter_decline_for(rw, (pir_hazard){hazard}) : erase_with_orphans(rw, op);
}

/* Replacing */

/* The values for an op's results: those in `values`, or else those of `equivalent`. */
typedef struct replacement {
    pir_value *const *values;
    size_t count;
    pir_op *equivalent;
    pir_likeness likeness;
} replacement;

static pir_value *value_for(const replacement *r, size_t index)
{
    return r->equivalent      ? pir_result(r->equivalent, index)
           : index < r->count ? r->values[index]
                              : NULL;
}

static bool is_needed(const pir_rewriter *rw, const pir_value *result)
{
    return result->first_use || pir_value_has(&rw->aliasing, result, PIR_IS_RESULT);
}

/* Two results that become one value must get on with each other too. */
static pir_hazard sibling_hazard(const pir_rewriter *rw, const pir_op *op, const replacement *r,
                                 size_t index)
{
    pir_likeness likeness = r->likeness == PIR_MADE_FOR_IT ? PIR_EQUAL_CONTENTS : r->likeness;
    pir_hazard hazard = {PIR_NO_HAZARD};
    for (size_t i = 0; !r->equivalent && likeness != PIR_SAME_VARIABLE && !hazard.kind && i < index;
         i++)
        if (r->values[i] == r->values[index] && is_needed(rw, pir_result(op, i)))
            hazard = pir_replacement_hazard(&rw->aliasing, pir_result(op, index), pir_result(op, i),
                                            likeness);
    return hazard;
}

static pir_hazard results_hazard(pir_rewriter *rw, const pir_op *op, const replacement *r)
{
    pir_hazard hazard = {PIR_NO_HAZARD};
    for (size_t i = 0; !hazard.kind && i < op->num_results; i++) {
        const pir_value *result = pir_result(op, i);
        const pir_value *value = value_for(r, i);
        if (!value) {
            hazard.kind = result->first_use ? PIR_HAZARD_USED : PIR_NO_HAZARD;
        } else if (is_needed(rw, result)) {
            hazard = pir_replacement_hazard(
                &rw->aliasing, result, value,
                pir_rewriter_is_new(rw, pir_defining_op(value)) ? PIR_MADE_FOR_IT : r->likeness);
            hazard = hazard.kind ? hazard : sibling_hazard(rw, op, r, i);
        }
    }
    for (size_t i = 0; !hazard.kind && !rw->builder.failed && i < op->num_results; i++)
        if (value_for(r, i) && is_needed(rw, pir_result(op, i)))
            rw->builder.failed = !pir_lookahead_replace(&rw->lookahead, pir_result(op, i),
                                                        value_for(r, i), &hazard.kind);
    return hazard;
}

static bool copy_gradient_flag(pir_op *heir, const pir_value *result)
{
    pir_flag flag = pir_value_mark(result, PIR_STOP_GRADIENT);
    int64_t stops = flag == PIR_FLAG_ON;
    if (flag == PIR_FLAG_ABSENT)
        return pir_op_remove_attr(heir, "stop_gradient");
    return pir_op_set_attr(heir, "stop_gradient",
                           pir_attr_integers(pir_op_context(heir), PIR_ATTR_BOOL, &stops, 1));
}

/* A new op carries on the layer's name and the gradient flag of the result that it replaces. So do
 * the new ops that compute its operands, through which the gradient has to pass. */
static bool inherit_annotations(const pir_rewriter *rw, pir_op *heir, const pir_value *result)
{
    const pir_attr *layer = pir_op_attr(pir_defining_op(result), "struct_name");
    for (pir_op *op = heir; pir_rewriter_is_new(rw, op); op = op->prev) {
        bool inherits = op == heir || (op->num_operands && !pir_op_has_mark(op, PIR_STOP_GRADIENT));
        if (inherits && !pir_op_has(op, PIR_PARAMETER) && op->num_results == 1 &&
            ((layer && !pir_op_set_attr(op, "struct_name", layer)) ||
             !copy_gradient_flag(op, result)))
            return false;
    }
    return true;
}

static pir_rewrite commit(pir_rewriter *rw, pir_op *op, const replacement *r)
{
    for (size_t i = 0; i < op->num_results; i++) {
        pir_value *result = pir_result(op, i);
        pir_value *value = value_for(r, i);
        if (!value || !is_needed(rw, result))
            continue;
        if (!inherit_annotations(rw, pir_defining_op(value), result))
            return PIR_FAILED;
        if (rw->shapes.aliasing)
            pir_shapes_replace(&rw->shapes, result, value);
        pir_aliasing_replace(&rw->aliasing, result, value);
        pir_value_replace_all_uses(result, value);
    }
    return erase_with_orphans(rw, op);
}

static pir_hazard replacement_hazard(pir_rewriter *rw, const pir_op *op, const replacement *r)
{
    pir_hazard_kind kind = op_hazard(rw, op);
    return kind ? (pir_hazard){kind} : results_hazard(rw, op, r);
}

static bool reads(const pir_op *op, const pir_value *value)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) == value)
            return true;
    return false;
}

/* A new op may read a shared value only in the place of the one that it replaces. */
static bool adds_reader_of_shared(const pir_rewriter *rw, const pir_op *op)
{
    for (const pir_op *built = op->prev; pir_rewriter_is_new(rw, built); built = built->prev) {
        for (size_t i = 0; i < built->num_operands; i++) {
            const pir_value *operand = pir_operand(built, i);
            if (operand && pir_is_shared(&rw->aliasing, operand) && !reads(op, operand))
                return true;
        }
    }
    return false;
}

static pir_rewrite replace(pir_rewriter *rw, pir_op *op, const replacement *r)
{
    if (!prepare(rw, op))
        return PIR_FAILED;
    pir_hazard hazard = adds_reader_of_shared(rw, op) ? (pir_hazard){PIR_HAZARD_SHARED}
                                                      : replacement_hazard(rw, op, r);
    return hazard.kind ? pir_rewriter_decline_for(rw, hazard) : commit(rw, op, r);
}

pir_rewrite pir_rewriter_replace(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    if (!value)
        return rw->builder.failed ? PIR_FAILED : PIR_NO_MATCH;
    return replace(rw, op, &(replacement){&value, 1});
}

pir_rewrite pir_rewriter_replace_up_to_zero_sign(pir_rewriter *rw, pir_op *op, pir_value *value)
{
    if (!prepare(rw, op))
        return PIR_FAILED;
    /* The rewriter cannot see which way the rule moves a sign, unless the value is an operand. */
    if (value && op->num_results &&
        (!reads(op, value) || pir_may_be_negative_zero(&rw->aliasing, value, op)) &&
        pir_sign_is_observed(&rw->aliasing, pir_result(op, 0)))
        return pir_rewriter_decline_for(rw, (pir_hazard){PIR_HAZARD_ZERO_SIGN});
    return pir_rewriter_replace(rw, op, value);
}

pir_rewrite pir_rewriter_replace_all(pir_rewriter *rw, pir_op *op, pir_value *const *values)
{
    return replace(rw, op, &(replacement){values, op->num_results});
}

pir_rewrite pir_rewriter_replace_aliases(pir_rewriter *rw, pir_op *op, pir_value *const *values)
{
    return replace(rw, op, &(replacement){values, op->num_results, NULL, PIR_SAME_VARIABLE});
}

pir_hazard pir_rewriter_merge_hazard(pir_rewriter *rw, const pir_op *op, pir_op *equivalent)
{
    return replacement_hazard(rw, op, &(replacement){.equivalent = equivalent});
}

pir_rewrite pir_rewriter_merge(pir_rewriter *rw, pir_op *op, pir_op *equivalent)
{
    return commit(rw, op, &(replacement){.equivalent = equivalent});
}

/* A read inside a region keeps inplace_pass off a value, which matters if that stays shared. */
static bool reads_shared_value(const pir_rewriter *rw, const pir_op *op, const pir_op *root)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && pir_block_is_within(root->block, pir_value_block(operand)) &&
            pir_is_shared_apart_from(&rw->aliasing, operand, root))
            return true;
    }
    return false;
}

/* Paddle Inference may have dropped this write with its `if`. */
static bool may_write_weight(const pir_rewriter *rw, const pir_op *op)
{
    for (size_t i = 0; pir_op_has(op, PIR_WRITES) && i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_op_writes_operand(op, i) &&
            pir_alias_set_of(&rw->aliasing, pir_operand(op, i))->flags & PIR_MAY_BE_WEIGHT)
            return true;
    return false;
}

/* The other branch never runs, but what it reads may still keep a loop's operand alive. */
static pir_hazard_kind branches_hazard(const pir_rewriter *rw, const pir_op *root)
{
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        pir_hazard_kind kind = pir_removal_hazard(&rw->aliasing, op);
        if (kind == PIR_HAZARD_KEEPS_LOOP_OPERAND || (kind && op == root))
            return kind;
        if (pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_OPAQUE))
            return PIR_HAZARD_EFFECT;
        if (op != root && reads_shared_value(rw, op, root))
            return PIR_HAZARD_LAST_READER;
        if (may_write_weight(rw, op))
            return PIR_HAZARD_PADDLE_FOLDS;
    }
    return PIR_NO_HAZARD;
}

pir_rewrite pir_rewriter_inline(pir_rewriter *rw, pir_op *op, pir_block *block)
{
    pir_value **values = pir_alloc(rw->module->ctx, op->num_results, sizeof *values);
    if (!values)
        return PIR_FAILED;
    for (size_t i = 0; i < op->num_results; i++)
        values[i] = pir_operand(block->last, i);
    replacement r = {values, op->num_results, NULL, PIR_SAME_BUFFER};
    pir_hazard hazard = {branches_hazard(rw, op)};
    hazard = hazard.kind ? hazard : results_hazard(rw, op, &r);
    for (pir_op *inner;
         !hazard.kind && block && (inner = block->first) && !pir_op_has(inner, PIR_TERMINATOR);) {
        pir_op_move(inner, op->block, op);
        rw->resume = rw->resume ? rw->resume : inner;
    }
    pir_rewrite outcome = hazard.kind ? pir_rewriter_decline_for(rw, hazard) : commit(rw, op, &r);
    free(values);
    return outcome;
}
