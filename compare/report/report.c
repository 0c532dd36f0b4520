#include "compare/report/report.h"

#include "ir/diagnostic.h"

const char *const pir_change_names[PIR_NUM_CHANGE_KINDS] = {"unchanged", "removed", "added",
                                                            "changed", "rewired"};
const char pir_change_marks[PIR_NUM_CHANGE_KINDS] = {' ', '-', '+', '!', '~'};

bool pir_report_shows(const pir_step_report *report, const pir_change *change)
{
    if (change->kind == PIR_UNCHANGED)
        return false;
    for (size_t i = 0; i < report->num_ops; i++)
        if ((change->before && pir_op_goes_by(change->before, report->ops[i])) ||
            (change->after && pir_op_goes_by(change->after, report->ops[i])))
            return true;
    return !report->num_ops;
}

size_t pir_count_changes(const pir_step_report *report, const pir_report_step *step,
                         size_t counts[PIR_NUM_CHANGE_KINDS])
{
    const pir_diff *diff = step->diff;
    size_t sum = 0;
    for (int kind = 0; kind < PIR_NUM_CHANGE_KINDS; kind++)
        counts[kind] = diff && !report->num_ops ? pir_diff_count(diff, kind) : 0;
    for (size_t i = 0; diff && report->num_ops && i < diff->changes.count; i++)
        counts[diff->changes.items[i].kind] += pir_report_shows(report, &diff->changes.items[i]);
    for (int kind = PIR_REMOVED; kind < PIR_NUM_CHANGE_KINDS; kind++)
        sum += counts[kind];
    return sum;
}

bool pir_count_by_name(pir_context *ctx, const pir_step_report *report, const pir_report_step *step,
                       pir_name_counts *counts)
{
    size_t num_changes = 0;
    const pir_change *changes = step->diff ? pir_diff_changes(step->diff, &num_changes) : NULL;
    uint32_t *places = pir_alloc(ctx, ctx->num_op_infos, sizeof *places);
    bool ok = places != NULL;
    counts->count = 0;
    for (size_t i = 0; ok && i < num_changes; i++) {
        const pir_op_info *info = pir_changed_op(&changes[i])->info->base;
        if (!pir_report_shows(report, &changes[i]))
            continue;
        if (!places[info->index] && (ok = PIR_PUSH(ctx, counts, (pir_name_count){info->name.data})))
            places[info->index] = (uint32_t)counts->count;
        if (ok)
            counts->items[places[info->index] - 1].counts[changes[i].kind]++;
    }
    free(places);
    return ok;
}

void pir_put_description(pir_buffer *out, const pir_diff *diff, const pir_change *change,
                         bool names_only)
{
    if (change->before && change->after &&
        (change->kind == PIR_ADDED || change->kind == PIR_REMOVED))
        pir_put(out, change->kind == PIR_ADDED ? "moved here\n" : "moved away\n");
    if (change->kind != PIR_REMOVED && change->kind != PIR_UNCHANGED)
        pir_put_differences(out, diff, change, names_only);
}

static const char *closer_name(const char *name, const char *nearest, const pir_op *op)
{
    const char *dot = strchr(name, '.') ? NULL : strchr(pir_op_name(op), '.');
    return pir_closer_word(name, nearest, dot ? dot + 1 : pir_op_name(op));
}

/* A misspelt name would otherwise pass for an op that no step changes. */
static bool check_op_name(pir_context *ctx, const pir_step_report *report, const char *name)
{
    bool *was_tried = pir_alloc(ctx, ctx->num_op_infos, sizeof *was_tried);
    const char *nearest = NULL;
    bool any = false;
    bool found = false;
    if (!was_tried)
        return false;
    bool ok = true;
    pir_report_step step = {0};
    for (size_t i = 0; ok && !found && i < 2 * report->num_steps; i++) {
        ok = i % 2 || pir_load_step(report, i / 2, &step);
        const pir_diff_side *side = step.diff ? &step.diff->sides[i % 2] : NULL;
        for (uint32_t item = 0; side && !found && item < side->count; item++) {
            const pir_op *op = side->ops[item];
            found = pir_op_goes_by(op, name);
            nearest = was_tried[op->info->index] ? nearest : closer_name(name, nearest, op);
            any = was_tried[op->info->index] = true;
        }
    }
    free(was_tried);
    if (!ok)
        return false;
    return found || !any ||
           PIR_FAIL(ctx, (pir_location){report->title},
                    "the programs that differ have no op '%s'%s%s%s", name,
                    nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
}

bool pir_write_report(pir_context *ctx, const pir_step_report *report, pir_report_form form,
                      pir_write_fn *write, void *user)
{
    pir_buffer out = {ctx, write, user};
    size_t counts[PIR_NUM_CHANGE_KINDS];
    for (size_t i = 0; i < report->num_ops; i++)
        if (!check_op_name(ctx, report, report->ops[i]))
            return false;
    if (form == PIR_REPORT_JSON) {
        pir_put_report_json(&out, report, NULL);
        pir_put_char(&out, '\n');
    } else if (form == PIR_REPORT_HTML) {
        pir_put_report_page(&out, report);
    } else if (form == PIR_REPORT_PROOFS || form >= PIR_REPORT_REWRITES) {
        pir_put_proofs(&out, report, form);
    } else {
        pir_put_summary(&out, report, form == PIR_REPORT_STAT);
    }
    for (size_t i = 0; form == PIR_REPORT_FULL && !out.failed && i < report->num_steps; i++) {
        pir_report_step step;
        out.failed = !pir_load_step(report, i, &step);
        if (pir_count_changes(report, &step, counts))
            pir_put_unified(&out, report, &step);
    }
    return pir_buffer_close(&out);
}
