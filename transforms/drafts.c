/* The ops that a rule has built, from the moment that it asks to use them. */
#include "transforms/rewriter.h"

static pir_op *first_draft(const pir_rewriter *rw)
{
    pir_op *op = rw->attempt.op;
    while (pir_is_draft(rw, op->prev))
        op = op->prev;
    return op;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument */
#define EACH_DRAFT(draft, rw)                                                                      \
    for (pir_op *draft = first_draft(rw); draft != (rw)->attempt.op; draft = draft->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool take_in(pir_rewriter *rw, const pir_op *draft)
{
    pir_analysis *a = &rw->analysis;
    a->failed = !pir_aliasing_add_op(&a->aliasing, draft, rw->attempt.op) ||
                (a->shapes.aliasing && !pir_shapes_add_op(&a->shapes, draft)) ||
                !pir_lookahead_add_op(&a->lookahead, draft);
    return !a->failed;
}

bool pir_rewriter_may_change(pir_rewriter *rw, const pir_op *op)
{
    if (!rw->attempt.op)
        pir_rewriter_refuse(rw, "rewrites outside a rule; call one with pir_rewriter_try");
    else if (op != rw->attempt.op)
        pir_rewriter_refuse(rw, "changes an op other than the one it was given");
    else if (rw->attempt.committed || rw->attempt.revision != rw->module->revision)
        pir_rewriter_refuse(rw, "has changed the program already");
    rw->substitutions.count = 0;
    rw->attempt.hazard = (pir_hazard){PIR_NO_REASON};
    return !pir_rewriter_failed(rw);
}

static bool take_in_drafts(pir_rewriter *rw)
{
    pir_analysis *a = &rw->analysis;
    size_t count = 0;
    EACH_DRAFT (draft, rw) {
        if (pir_has_effect(draft))
            pir_rewriter_refuse(rw, "builds %s, which has an effect or is opaque",
                                pir_op_name(draft));
        count++;
    }
    if (rw->attempt.num_ops + count != rw->module->num_ops)
        pir_rewriter_refuse(rw, "builds elsewhere than just before its op");
    EACH_DRAFT (draft, rw)
        if (pir_rewriter_failed(rw) || !take_in(rw, draft))
            return false;
    if (count)
        a->failed = !pir_lookahead_start(&a->lookahead, &a->aliasing);
    return !pir_rewriter_failed(rw);
}

bool pir_rewriter_prepare(pir_rewriter *rw, const pir_op *op)
{
    return pir_rewriter_may_change(rw, op) &&
           (rw->attempt.num_ops == rw->module->num_ops || take_in_drafts(rw));
}

/* A draft may read a shared value only in the place of the op that it replaces. So too a vector,
 * whose elements would otherwise become shared. */
static pir_reason reading_hazard(const pir_rewriter *rw, const pir_value *operand)
{
    const pir_op *source = pir_defining_op(operand);
    if (!pir_is_visible_at(rw, operand, rw->attempt.op))
        return PIR_REASON_ORDER;
    bool is_shared = pir_is_shared(&rw->analysis.aliasing, operand) ||
                     pir_would_be_shared(&rw->analysis.lookahead, operand) ||
                     (pir_op_is_a(source, PIR_PACKS) && !pir_is_draft(rw, source));
    return is_shared && !pir_op_reads(rw->attempt.op, operand) ? PIR_REASON_SHARED : PIR_NO_REASON;
}

pir_reason pir_drafts_hazard(const pir_rewriter *rw)
{
    const pir_op *first = first_draft(rw);
    pir_reason hazard = PIR_NO_REASON;
    for (const pir_op *draft = first; !hazard && draft != rw->attempt.op; draft = draft->next) {
        for (size_t i = 0; !hazard && i < draft->num_operands; i++)
            if (pir_operand(draft, i))
                hazard = reading_hazard(rw, pir_operand(draft, i));
        if (!hazard && pir_may_overwrite_element(draft, first->prev))
            hazard = PIR_REASON_SHARED;
        if (!hazard)
            hazard = pir_lookahead_new_op_hazard(&rw->analysis.lookahead, draft, rw->attempt.op);
    }
    return hazard;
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

/* The draft that gives the substitution's value, unless that is a parameter; or NULL. */
static pir_op *heir_of(const pir_rewriter *rw, pir_substitution s)
{
    pir_op *heir = pir_defining_op(s.value);
    return pir_is_draft(rw, heir) && !pir_op_has(heir, PIR_PARAMETER) ? heir : NULL;
}

/* Drafts that feed others let a gradient through if any replacement needs one. */
static bool open_inner_drafts(const pir_rewriter *rw)
{
    pir_flag most_open = PIR_FLAG_ABSENT;
    for (size_t i = 0; most_open != PIR_FLAG_OFF && i < rw->substitutions.count; i++) {
        pir_flag flag = pir_value_mark(rw->substitutions.items[i].old, PIR_STOP_GRADIENT);
        most_open = flag && heir_of(rw, rw->substitutions.items[i]) ? flag : most_open;
    }
    EACH_DRAFT (draft, rw)
        if (most_open && draft->num_operands && pir_op_is_used(draft) &&
            !pir_op_has_mark(draft, PIR_STOP_GRADIENT) &&
            !set_gradient_flag(draft, SIZE_MAX, most_open))
            return false;
    return true;
}

bool pir_annotate_drafts(pir_rewriter *rw)
{
    if (!open_inner_drafts(rw))
        return false;
    for (size_t i = 0; i < rw->substitutions.count; i++) {
        pir_substitution s = rw->substitutions.items[i];
        pir_op *heir = heir_of(rw, s);
        if (heir && !(set_gradient_flag(heir, s.value->position,
                                        pir_value_mark(s.old, PIR_STOP_GRADIENT)) &&
                      inherit_layer(heir, pir_defining_op(s.old))))
            return false;
    }
    EACH_DRAFT (draft, rw)
        if (!pir_op_has(draft, PIR_PARAMETER) && !inherit_layer(draft, rw->attempt.op))
            return false;
    return true;
}

/* Their end */

bool pir_sweep_drafts(pir_rewriter *rw, pir_op *last)
{
    pir_attempt *attempt = &rw->attempt;
    pir_op *first = NULL;
    for (pir_op *op = last, *prev; pir_is_draft(rw, op); op = prev) {
        prev = op->prev;
        if (pir_op_is_used(op) ||
            (attempt->committed && pir_op_gives_result(&rw->analysis.aliasing, op)))
            first = op;
        else
            pir_op_drop(op);
    }
    attempt->resume = first ? first : attempt->resume;
    for (pir_op *op = first; rw->is_watched && pir_is_draft(rw, op); op = op->next)
        if (!PIR_PUSH(rw->module->ctx, &rw->built, op))
            return false;
    return true;
}

bool pir_rewriter_commit(pir_rewriter *rw)
{
    pir_op *last = rw->attempt.op->prev;
    rw->attempt.committed = true;
    bool ok = rw->attempt.num_ops == rw->module->num_ops || pir_sweep_drafts(rw, last);
    rw->module->first_draft = UINT32_MAX;
    return ok;
}
