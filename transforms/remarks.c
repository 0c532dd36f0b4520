/* Counts what rules do, and tells it: to hooks as data, and to people as remarks. */
#include "transforms/rewriter.h"
#include "transforms/text_rules.h"

#include <stdio.h>

enum {
    MAX_MENTION = 200,
};

static pir_rule_count *count_for(pir_rewriter *rw)
{
    pir_rule_counts *counts = &rw->pm->counts;
    pir_rule_count key = {rw->step->pass->name, rw->attempt.rule->name};
    for (size_t i = counts->count; i--;)
        if (counts->items[i].rule == key.rule && counts->items[i].pass == key.pass)
            return &counts->items[i];
    return PIR_PUSH(rw->module->ctx, counts, key) ? &counts->items[counts->count - 1] : NULL;
}

/* A model is one line, so there the description alone tells the op. */
static const char *mention(const pir_rewriter *rw, const pir_op *op, char text[MAX_MENTION])
{
    size_t len = pir_op_describe(op, text, MAX_MENTION);
    if (!rw->module->provenance.format_version && op->line && len < MAX_MENTION)
        snprintf(text + len, MAX_MENTION - len, " on line %u", op->line);
    return text;
}

static const char *explain(pir_rewriter *rw, pir_hazard hazard)
{
    char writer[MAX_MENTION];
    char earlier[MAX_MENTION];
    if (hazard.earlier)
        snprintf(rw->explanation, sizeof rw->explanation, "%s writes a value between %s and here",
                 mention(rw, hazard.writer, writer), mention(rw, hazard.earlier, earlier));
    else if (hazard.writer)
        snprintf(rw->explanation, sizeof rw->explanation, "%s, by %s", pir_reason_text(hazard.kind),
                 mention(rw, hazard.writer, writer));
    else if (hazard.kind != PIR_REASON_RULE)
        return pir_reason_text(hazard.kind);
    return rw->explanation;
}

static void report_remark(pir_context *ctx, const pir_rewrite_event *event)
{
    char name[MAX_MENTION];
    pir_op_describe(event->op, name, sizeof name);
    pir_report(ctx, PIR_REMARK, pir_op_location(event->op), "%s: %s %s %s%s%s", event->pass->name,
               event->rule->name, event->reason ? "declined" : "fired on", name,
               event->reason ? ": " : "", event->explanation);
}

static bool tell(pir_rewriter *rw, pir_hazard hazard)
{
    const pir_pass_manager *pm = rw->pm;
    pir_rewrite_event event = {
        .pass = rw->step->pass,
        .rule = rw->attempt.rule,
        .op = rw->attempt.op,
        .reason = hazard.kind,
        .writer = hazard.writer,
        .explanation = explain(rw, hazard),
        .built = (const pir_op *const *)rw->built.items,
        .num_built = rw->built.count,
        .erased = (const pir_op *const *)rw->erased.items,
        .num_erased = rw->erased.count,
    };
    if (pm->remarks)
        report_remark(pm->ctx, &event);
    for (size_t i = 0; i < pm->hooks.count; i++)
        if (pm->hooks.items[i].rewrite &&
            !pm->hooks.items[i].rewrite(&event, pm->hooks.items[i].user))
            return false;
    return true;
}

bool pir_rewriter_record(pir_rewriter *rw, bool fired)
{
    if (!fired && rw->is_retrying)
        return true;
    pir_rule_count *count = count_for(rw);
    if (!count)
        return false;
    rw->last_fired = fired ? rw->attempt.rule : rw->last_fired;
    ++*(fired ? &count->fired : &count->declined);
    rw->rewrites_left -= fired;
    return !rw->is_watched || tell(rw, fired ? (pir_hazard){PIR_NO_REASON} : rw->attempt.hazard);
}

bool pir_rewriter_report_endless(const pir_rewriter *rw, const pir_op *op)
{
    const pir_pattern *pattern = pir_pattern_of(rw->last_fired);
    return pattern ? pir_report_endless(pattern)
                   : pir_op_error(op, "is rewritten without end by %s", rw->step->pass->name);
}
