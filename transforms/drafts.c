/* The ops that a rule has built, from the moment that it asks to use them. */
#include "transforms/rewriter.h"

static pir_op *first_draft(const pir_rewriter *rw)
{
    pir_op *op = rw->attempt.op;
    while (pir_is_draft(rw, op->prev))
        op = op->prev;
    return op;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its first argument */
#define EACH_DRAFT(draft, rw)                                                                      \
    for (pir_op *draft = first_draft(rw); draft != (rw)->attempt.op; draft = draft->next)

static bool take_in(pir_rewriter *rw, const pir_op *draft)
{
    pir_analysis *a = &rw->analysis;
    if (pir_has_effect(draft)) {
        pir_rewriter_refuse(rw, "builds %s, which has an effect or is opaque", pir_op_name(draft));
        return false;
    }
    a->failed = !pir_aliasing_add_op(&a->aliasing, draft, rw->attempt.op) ||
                (a->shapes.aliasing && !pir_shapes_add_op(&a->shapes, draft)) ||
                !pir_lookahead_add_op(&a->lookahead, draft);
    return !a->failed;
}

bool pir_rewriter_prepare(pir_rewriter *rw, const pir_op *op)
{
    pir_analysis *a = &rw->analysis;
    if (!rw->attempt.op)
        pir_rewriter_refuse(rw, "rewrites outside a rule; call one with pir_rewriter_try");
    else if (op != rw->attempt.op)
        pir_rewriter_refuse(rw, "changes an op other than the one it was given");
    else if (rw->attempt.committed || a->revision != rw->module->revision)
        pir_rewriter_refuse(rw, "has changed the program already");
    if (pir_rewriter_failed(rw))
        return false;
    size_t count = 0;
    EACH_DRAFT (draft, rw) {
        if (!take_in(rw, draft))
            return false;
        count++;
    }
    if (rw->attempt.num_ops + count != rw->module->num_ops)
        pir_rewriter_refuse(rw, "builds elsewhere than just before its op");
    a->failed = count && !pir_lookahead_start(&a->lookahead, &a->aliasing);
    rw->substitutions.count = 0;
    rw->attempt.hazard = (pir_hazard){PIR_NO_REASON};
    return !pir_rewriter_failed(rw);
}

/* A draft may read a shared value only in the place of the op that it replaces. */
pir_reason pir_drafts_hazard(const pir_rewriter *rw)
{
    const pir_op *op = rw->attempt.op;
    EACH_DRAFT (draft, rw) {
        for (size_t i = 0; i < draft->num_operands; i++) {
            const pir_value *operand = pir_operand(draft, i);
            if (operand && !pir_is_visible_at(rw, operand, op))
                return PIR_REASON_ORDER;
            if (operand && pir_is_shared(&rw->analysis.aliasing, operand) &&
                !pir_op_reads(op, operand))
                return PIR_REASON_SHARED;
        }
    }
    return PIR_NO_REASON;
}

/* Annotations */

/* Sets stop_gradient on result `index`, or on all for SIZE_MAX. */
static bool set_gradient_flag(pir_op *op, size_t index, pir_flag flag)
{
    pir_context *ctx = pir_op_context(op);
    if (flag == PIR_FLAG_ABSENT && (op->num_results == 1 || index == SIZE_MAX))
        return pir_op_remove_attr(op, "stop_gradient");
    int64_t *stops = pir_alloc(ctx, op->num_results, sizeof *stops);
    for (size_t i = 0; stops && i < op->num_results; i++) {
        bool is_set = i == index || index == SIZE_MAX;
        stops[i] =
            (is_set ? flag : pir_value_mark(pir_result(op, i), PIR_STOP_GRADIENT)) != PIR_FLAG_OFF;
    }
    bool ok =
        stops && pir_op_set_attr(op, "stop_gradient",
                                 pir_attr_integers(ctx, PIR_ATTR_BOOL, stops, op->num_results));
    free(stops);
    return ok;
}

static bool inherit_layer(pir_op *draft, const pir_op *source)
{
    const pir_attr *layer = pir_op_attr(source, "struct_name");
    return !layer || pir_op_attr(draft, "struct_name") ||
           pir_op_set_attr(draft, "struct_name", layer);
}

/* A draft that gives a replacement takes its gradient flag. The drafts before it let a gradient
 * through if any replacement needs one. */
bool pir_annotate_drafts(pir_rewriter *rw)
{
    pir_flag most_open = PIR_FLAG_ABSENT;
    for (size_t i = 0; i < rw->substitutions.count; i++) {
        pir_substitution s = rw->substitutions.items[i];
        pir_op *heir = pir_defining_op(s.value);
        if (!pir_is_draft(rw, heir) || pir_op_has(heir, PIR_PARAMETER))
            continue;
        pir_flag flag = pir_value_mark(s.old, PIR_STOP_GRADIENT);
        most_open = most_open == PIR_FLAG_OFF || !flag ? most_open : flag;
        if (!set_gradient_flag(heir, s.value->position, flag) ||
            !inherit_layer(heir, pir_defining_op(s.old)))
            return false;
    }
    EACH_DRAFT (draft, rw) {
        bool feeds = draft->num_operands && pir_op_is_used(draft) &&
                     !pir_op_has_mark(draft, PIR_STOP_GRADIENT);
        if ((feeds && most_open && !set_gradient_flag(draft, SIZE_MAX, most_open)) ||
            (!pir_op_has(draft, PIR_PARAMETER) && !inherit_layer(draft, rw->attempt.op)))
            return false;
    }
    return true;
}
