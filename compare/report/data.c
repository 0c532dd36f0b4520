/* A report as JSON. */
#include "compare/report/report.h"
#include "support/json_string.h"

void pir_put_string(pir_buffer *out, pir_span text)
{
    if (pir_put_json_string(out, text))
        return;
    pir_buffer ascii = {.ctx = out->ctx};
    for (size_t i = 0; i < text.len; i++)
        pir_put_char(&ascii, (char)(text.data[i] & 0x80 ? '?' : text.data[i]));
    out->failed |= ascii.failed || !pir_put_json_string(out, (pir_span){ascii.data, ascii.len});
    pir_buffer_free(&ascii);
}

void pir_put_member(pir_buffer *out, const char *opening, const char *text)
{
    pir_put(out, opening);
    if (text)
        pir_put_string(out, pir_span_of(text));
    else
        pir_put(out, "null");
}

static void put_counts(pir_buffer *out, const size_t *counts)
{
    for (int kind = PIR_REMOVED; kind < PIR_NUM_CHANGE_KINDS; kind++)
        pir_put_format(out, "%s\"%s\":%zu", kind == PIR_REMOVED ? "" : ",", pir_change_names[kind],
                       counts[kind]);
}

static void put_counts_by_name(pir_buffer *out, const pir_step_report *report,
                               const pir_report_step *step)
{
    pir_name_counts names = {0};
    out->failed |= !pir_count_by_name(out->ctx, report, step, &names);
    pir_put(out, ",\"ops\":{");
    for (size_t i = 0; i < names.count; i++) {
        pir_put_member(out, i ? "," : "", names.items[i].name);
        pir_put(out, ":{");
        put_counts(out, names.items[i].counts);
        pir_put_char(out, '}');
    }
    pir_put_char(out, '}');
    free(names.items);
}

void pir_put_report_json(pir_buffer *out, const pir_step_report *report, pir_step_link *links)
{
    pir_put_member(out, "{\"title\":", report->title);
    pir_put_member(out, ",\"unfinished\":", report->unfinished);
    pir_put(out, ",\"steps\":[");
    for (size_t i = 0; !out->failed && i < report->num_steps; i++) {
        pir_report_step *step = &(pir_report_step){0};
        out->failed = !pir_load_step(report, i, step);
        size_t counts[PIR_NUM_CHANGE_KINDS];
        pir_count_changes(report, step, counts);
        pir_put_member(out, i ? ",{\"pass\":" : "{\"pass\":", step->pass);
        pir_put_member(out, ",\"scope\":", step->scope);
        if (step->rank)
            pir_put_member(out, ",\"rank\":", step->rank);
        if (step->dumps[0])
            pir_put_format(out, ",\"dumps\":[%zu,%zu]", step->dumps[0], step->dumps[1]);
        pir_put_char(out, ',');
        put_counts(out, counts);
        put_counts_by_name(out, report, step);
        if (step->proof)
            pir_put_proof_json(out, step->proof);
        if (links && links[i].step && !out->failed)
            pir_put_programs(out, report, step, &links[i]);
        pir_put_char(out, '}');
    }
    pir_put(out, "]}");
}
