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

/* The page's own data */

/* Puts `text`, if there is any, as the member of an object for the row, and empties it. */
static void put_row_text(pir_buffer *out, const char **separator, size_t row, pir_buffer *text)
{
    if (!text->len || text->failed)
        return;
    pir_put_format(out, "%s\"%zu\":", *separator, row);
    put_string(out, (pir_span){text->data, text->len});
    *separator = ",";
    text->len = 0;
}

/* `kinds` has a digit for each row of the diff. `notes` and `braces` have text for some rows. */
static void put_rows(pir_row_writer *w)
{
    pir_buffer *out = w->out;
    size_t count = 0;
    const pir_change *changes = pir_diff_changes(w->diff, &count);
    const char *separator = ",";
    pir_put(out, ",\"kinds\":\"");
    for (size_t i = 0; i < count; i++)
        pir_put_char(out, (char)('0' + changes[i].kind));
    pir_put(out, "\",\"notes\":{\"program\":");
    pir_compare_program_args(w->diff, &w->scratch);
    put_string(out, (pir_span){w->scratch.len ? w->scratch.data : "", w->scratch.len});
    w->scratch.len = 0;
    for (size_t i = 0; i < count; i++) {
        pir_put_description(&w->scratch, w->diff, &changes[i], false);
        put_row_text(out, &separator, i, &w->scratch);
    }
    pir_put(out, "},\"braces\":{");
    separator = "";
    for (size_t i = 0; i < count; i++) {
        pir_put_braces(&w->scratch, &w->listings[changes[i].kind != PIR_REMOVED], w->diff,
                       &changes[i]);
        put_row_text(out, &separator, i, &w->scratch);
    }
    pir_put_char(out, '}');
}

/* By the row of a removed op, the place in "after" of what it became: itself, if it moved. */
static void put_heirs(pir_buffer *out, const pir_diff *diff)
{
    const pir_op **heirs = pir_find_heirs(diff);
    const char *separator = "";
    out->failed |= !heirs;
    pir_put(out, ",\"heirs\":{");
    for (size_t i = 0; heirs && i < diff->changes.count; i++) {
        const pir_change *change = &diff->changes.items[i];
        const pir_op *heir = change->after ? change->after : heirs[change->before->index];
        if (change->kind != PIR_REMOVED || !heir)
            continue;
        pir_put_format(out, "%s\"%zu\":%u", separator, i, pir_item_of(diff, 1, heir));
        separator = ",";
    }
    pir_put_char(out, '}');
    free(heirs);
}

static void put_program(const pir_row_writer *w, int side)
{
    pir_put(w->out, side ? ",\"after\":[" : ",\"before\":[");
    for (uint32_t item = 0; item < w->diff->sides[side].count; item++) {
        pir_put(w->out, item ? "," : "");
        put_string(w->out, pir_listing_line(&w->listings[side], w->diff->sides[side].ops[item]));
    }
    pir_put_char(w->out, ']');
}

static bool starts_as_previous_ends(const pir_row_writer *w, const pir_step_link *link)
{
    pir_listing earlier = {0};
    const pir_module *module = pir_diff_module(link->previous->step->diff, true);
    if (module == pir_diff_module(w->diff, false))
        return true;
    bool ok = pir_listing_of(&earlier, module);
    bool same = ok && pir_span_equal((pir_span){earlier.text.data, earlier.text.len},
                                     (pir_span){w->listings[0].text.data, w->listings[0].text.len});
    w->out->failed |= !ok;
    pir_listing_free(&earlier);
    return same;
}

/* A step without "before" starts from the "after" of the step that it "follows". */
static void put_programs(pir_buffer *out, const pir_step_report *report, const pir_step_link *link)
{
    pir_row_writer w;
    if (link->previous)
        pir_put_format(out, ",\"follows\":%td", link->previous->step - report->steps);
    if (pir_row_writer_start(&w, out, report, link->step->diff)) {
        if (!link->previous || !starts_as_previous_ends(&w, link))
            put_program(&w, 0);
        put_program(&w, 1);
        put_rows(&w);
        put_heirs(out, w.diff);
    }
    pir_row_writer_finish(&w);
}

void pir_put_report_json(pir_buffer *out, const pir_step_report *report, bool with_programs)
{
    pir_step_link *links = with_programs ? pir_link_steps(out->ctx, report) : NULL;
    out->failed |= with_programs && !links;
    pir_put_member(out, "{\"title\":", report->title);
    pir_put_member(out, ",\"unfinished\":", report->unfinished);
    pir_put(out, ",\"steps\":[");
    for (size_t i = 0; i < report->num_steps; i++) {
        const pir_report_step *step = &report->steps[i];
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
        if (links && links[i].step)
            put_programs(out, report, &links[i]);
        pir_put_char(out, '}');
    }
    pir_put(out, "]}");
    free(links);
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
