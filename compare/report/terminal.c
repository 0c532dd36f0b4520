/* A report in a terminal: names, and a line a step. */
#include "compare/report/report.h"
#include "ir/diagnostic.h"

const char *const pir_change_colours[PIR_NUM_CHANGE_KINDS] = {"", "\033[31m", "\033[32m",
                                                              "\033[33m", "\033[36m"};

void pir_put_step_name(pir_buffer *out, const pir_report_step *step)
{
    if (step->rank) {
        pir_put_visible(out, pir_span_of(step->rank));
        pir_put_char(out, ' ');
    }
    pir_put_visible(out, pir_span_of(step->pass));
    if (step->scope && strcmp(step->scope, "builtin.module") != 0) {
        pir_put(out, " on ");
        pir_put_visible(out, pir_span_of(step->scope));
    }
}

/* Summaries */

static void put_names(pir_buffer *out, const pir_name_counts *names, pir_change_kind kind)
{
    size_t shown = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (!names->items[i].counts[kind])
            continue;
        pir_put_format(out, "%s%zu ", shown++ ? ", " : " (", names->items[i].counts[kind]);
        pir_put_visible(out, pir_span_of(names->items[i].name));
    }
    pir_put(out, shown ? ")" : "");
}

static void put_counts(pir_buffer *out, const pir_step_report *report, const pir_report_step *step,
                       const size_t *counts)
{
    bool colour = report->colour;
    pir_name_counts names = {0};
    const char *separator = "";
    out->failed |= !pir_count_by_name(out->ctx, report, step, &names);
    for (int kind = PIR_REMOVED; kind < PIR_NUM_CHANGE_KINDS; kind++) {
        if (!counts[kind])
            continue;
        pir_put_format(out, "%s%s%zu %s%s", separator, colour ? pir_change_colours[kind] : "",
                       counts[kind], pir_change_names[kind], colour ? "\033[0m" : "");
        put_names(out, &names, kind);
        separator = ", ";
    }
    free(names.items);
}

void pir_put_ending(pir_buffer *out, const pir_step_report *report, size_t folded)
{
    if (folded)
        pir_put_format(out, "%zu of %zu step%s changed %s\n", folded, report->num_steps,
                       pir_plural(report->num_steps), report->num_ops ? "no such op" : "nothing");
    if (report->unfinished) {
        pir_put_visible(out, pir_span_of(report->unfinished));
        pir_put(out, ": never finished; the log ends before its dump does\n");
    }
}

void pir_put_summary(pir_buffer *out, const pir_step_report *report, bool with_idle)
{
    size_t folded = 0;
    for (size_t i = 0; !out->failed && i < report->num_steps; i++) {
        pir_report_step *step = &(pir_report_step){0};
        out->failed = !pir_load_step(report, i, step);
        size_t counts[PIR_NUM_CHANGE_KINDS];
        bool is_idle = !pir_count_changes(report, step, counts);
        if (is_idle && (!with_idle || (report->num_ops && !step->proof))) {
            folded++;
            continue;
        }
        pir_put_step_name(out, step);
        pir_put(out, !is_idle                 ? ": "
                     : pir_step_is_idle(step) ? ": no change"
                                              : ": no such op changed");
        if (!is_idle)
            put_counts(out, report, step, counts);
        if (step->proof)
            pir_put_short_verdict(out, step->proof);
        pir_put_char(out, '\n');
    }
    pir_put_ending(out, report, folded);
}
