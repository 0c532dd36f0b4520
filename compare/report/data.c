/* A report as JSON, and as the page that shows that JSON. */
#include "compare/report/report.h"
#include "support/json_string.h"

#define DATA_MARK "@DATA@"

static const char page[] = {
#include "report_page.inc"
};

/* Text that is not UTF-8 loses its upper bytes. */
static void put_string(pir_buffer *out, pir_span text)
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
        put_string(out, pir_span_of(text));
    else
        pir_put(out, "null");
}

static void put_counts(pir_buffer *out, const size_t *counts)
{
    for (int kind = PIR_REMOVED; kind < PIR_NUM_CHANGE_KINDS; kind++)
        pir_put_format(out, "%s\"%s\":%zu", kind == PIR_REMOVED ? "" : ",", pir_change_names[kind],
                       counts[kind]);
}

static void put_counts_by_name(pir_buffer *out, const pir_report_step *step)
{
    pir_name_counts names = {0};
    out->failed |= !pir_count_by_name(out->ctx, step, &names);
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

/* The page's own data */

/* `kinds` has a digit for each row of the diff, and `notes` the text for some rows. */
static void put_rows(pir_buffer *out, const pir_diff *diff)
{
    size_t count = 0;
    const pir_change *changes = pir_diff_changes(diff, &count);
    pir_buffer notes = {.ctx = out->ctx};
    pir_put(out, ",\"kinds\":\"");
    for (size_t i = 0; i < count; i++)
        pir_put_char(out, (char)('0' + changes[i].kind));
    pir_put(out, "\",\"notes\":{\"program\":");
    pir_put_description(&notes, diff, NULL);
    put_string(out, (pir_span){notes.len ? notes.data : "", notes.len});
    for (size_t i = 0; i < count; i++) {
        notes.len = 0;
        if (changes[i].kind != PIR_UNCHANGED)
            pir_put_description(&notes, diff, &changes[i]);
        if (notes.len) {
            pir_put_format(out, ",\"%zu\":", i);
            put_string(out, (pir_span){notes.data, notes.len});
        }
    }
    pir_put_char(out, '}');
    out->failed |= notes.failed;
    pir_buffer_free(&notes);
}

static void put_program(pir_buffer *out, const char *key, const pir_module *module)
{
    pir_listing listing;
    out->failed |= !pir_listing_of(&listing, module);
    pir_put_format(out, ",\"%s\":[", key);
    for (const pir_op *op = module->body.first; op && !out->failed; op = pir_op_step(op, NULL)) {
        pir_put(out, op == module->body.first ? "" : ",");
        put_string(out, pir_listing_lines(&listing, op));
    }
    pir_put_char(out, ']');
    pir_listing_free(&listing);
}

/* A step without "before" starts from the "after" of the last step that has one. */
static void put_programs(pir_buffer *out, const pir_diff *diff, const pir_module **last)
{
    if (pir_diff_module(diff, false) != *last)
        put_program(out, "before", pir_diff_module(diff, false));
    put_program(out, "after", *last = pir_diff_module(diff, true));
    put_rows(out, diff);
}

void pir_put_report_json(pir_buffer *out, const pir_step_report *report, bool with_programs)
{
    const pir_module *last = NULL;
    pir_put_member(out, "{\"title\":", report->title);
    pir_put_member(out, ",\"unfinished\":", report->unfinished);
    pir_put(out, ",\"steps\":[");
    for (size_t i = 0; i < report->num_steps; i++) {
        const pir_report_step *step = &report->steps[i];
        size_t counts[PIR_NUM_CHANGE_KINDS];
        for (int kind = 0; kind < PIR_NUM_CHANGE_KINDS; kind++)
            counts[kind] = pir_step_count(step, kind);
        pir_put_member(out, i ? ",{\"pass\":" : "{\"pass\":", step->pass);
        pir_put_member(out, ",\"scope\":", step->scope);
        pir_put_char(out, ',');
        put_counts(out, counts);
        put_counts_by_name(out, step);
        if (step->proof)
            pir_put_proof_json(out, step->proof);
        if (with_programs && !pir_step_is_idle(step))
            put_programs(out, step->diff, &last);
        pir_put_char(out, '}');
    }
    pir_put(out, "]}");
}

/* JSON has `<` only inside strings, where its escape keeps it from ending the script element. */
static bool put_inside_script(const char *data, size_t size, void *out)
{
    for (const char *angle; (angle = memchr(data, '<', size));
         size -= (size_t)(angle + 1 - data), data = angle + 1) {
        pir_put_span(out, pir_span_between(data, angle));
        pir_put(out, "\\u003c");
    }
    pir_put_bytes(out, data, size);
    return !((pir_buffer *)out)->failed;
}

void pir_put_report_page(pir_buffer *out, const pir_step_report *report)
{
    const char *mark = strstr(page, DATA_MARK);
    pir_buffer data = {out->ctx, put_inside_script, out};
    pir_put_span(out, pir_span_between(page, mark));
    pir_put_report_json(&data, report, true);
    out->failed |= !pir_buffer_close(&data);
    pir_put(out, mark + strlen(DATA_MARK));
}
