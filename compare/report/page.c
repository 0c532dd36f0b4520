/* The page, and the programs in its data. A step holds only the lines that it changes. The others
 * follow from those before it, once the numbers of their values are shifted. */
#include "compare/report/report.h"
#include "parser/scan.h"

#define DATA_MARK "@DATA@"

enum {
    MAX_DIGITS = 9,
};

static const char page[] = {
#include "report_page.inc"
};

/* Puts `text`, if there is any, as the member of an object for the row, and empties it. */
static void put_row_text(pir_buffer *out, const char **separator, size_t row, pir_buffer *text)
{
    if (!text->len || text->failed)
        return;
    pir_put_format(out, "%s\"%zu\":", *separator, row);
    pir_put_string(out, (pir_span){text->data, text->len});
    *separator = ",";
    text->len = 0;
}

/* `kinds`, `notes` and `braces` each have an entry for some rows of the diff. */
static void put_rows(pir_row_writer *w)
{
    pir_buffer *out = w->out;
    size_t count = 0;
    const pir_change *changes = pir_diff_changes(w->diff, &count);
    const char *separator = "";
    pir_put_format(out, ",\"size\":%zu,\"kinds\":{", count);
    for (size_t i = 0; i < count; i++) {
        if (changes[i].kind == PIR_UNCHANGED)
            continue;
        pir_put_format(out, "%s\"%zu\":%d", separator, i, changes[i].kind);
        separator = ",";
    }
    separator = ",";
    pir_put(out, "},\"notes\":{\"program\":");
    pir_compare_program_args(w->diff, &w->scratch);
    pir_put_string(out, (pir_span){w->scratch.len ? w->scratch.data : "", w->scratch.len});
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

static void put_earlier_program(const pir_row_writer *w)
{
    pir_put(w->out, ",\"before\":[");
    for (uint32_t item = 0; item < w->diff->sides[0].count; item++) {
        pir_put(w->out, item ? "," : "");
        pir_put_string(w->out, pir_listing_line(&w->listings[0], w->diff->sides[0].ops[item]));
    }
    pir_put_char(w->out, ']');
}

/* Later programs */

/* By the number of a value in the earlier program, what to add to it. */
typedef struct shifts {
    int64_t *items;
    size_t count;
} shifts;

static void find_shifts(const pir_diff *diff, const shifts *s)
{
    const uint32_t *numbers[] = {diff->sides[0].numbering.numbers,
                                 diff->sides[1].numbering.numbers};
    int64_t shift = 0;
    for (uint32_t item = 0; item < diff->sides[0].count; item++) {
        const pir_op *op = diff->sides[0].ops[item];
        const pir_op *partner = pir_partner_of(diff, 0, op);
        for (size_t i = 0; !pir_op_has(op, PIR_NUMBERED_BY_NAME) && i < op->num_results; i++) {
            uint32_t number = numbers[0][pir_result(op, i)->index];
            if (partner && i < partner->num_results)
                shift = (int64_t)numbers[1][pir_result(partner, i)->index] - number;
            s->items[number - 1] = shift;
        }
    }
}

/* As pairs of a number and the shift from there on. */
static void put_shifts(pir_buffer *out, const shifts *s)
{
    const char *separator = "";
    pir_put(out, ",\"shifts\":[");
    for (size_t i = 0; i < s->count; i++) {
        if (s->items[i] == (i ? s->items[i - 1] : 0))
            continue;
        pir_put_format(out, "%s[%zu,%lld]", separator, i, (long long)s->items[i]);
        separator = ",";
    }
    pir_put_char(out, ']');
}

/* Does just what the page's `shifted` does. */
static void put_shifted(pir_buffer *out, pir_span line, const shifts *s)
{
    const char *end = line.data + line.len;
    const char *done = line.data;
    for (const char *p = done; s->count && (p = pir_find(p, end, '%')) < end;) {
        const char *digits = ++p;
        size_t number = 0;
        for (; p < end && p - digits < MAX_DIGITS && pir_is_digit(*p); p++)
            number = 10 * number + (size_t)(*p - '0');
        int64_t shift = s->items[number < s->count ? number : s->count - 1];
        if (p == digits || !shift)
            continue;
        pir_put_span(out, pir_span_between(done, digits));
        pir_put_int(out, (int64_t)number + shift);
        done = p;
    }
    pir_put_span(out, pir_span_between(done, end));
}

/* By row, the later lines that do not follow from the earlier ones. */
static void put_new_lines(pir_row_writer *w, const shifts *s)
{
    const char *separator = "";
    pir_put(w->out, ",\"lines\":{");
    for (size_t i = 0; i < w->diff->changes.count; i++) {
        const pir_change *change = &w->diff->changes.items[i];
        if (change->kind == PIR_REMOVED)
            continue;
        pir_span line = pir_listing_line(&w->listings[1], change->after);
        if (change->kind != PIR_ADDED)
            put_shifted(&w->scratch, pir_listing_line(&w->listings[0], change->before), s);
        bool follows = pir_span_equal((pir_span){w->scratch.data, w->scratch.len}, line);
        w->scratch.len = 0;
        if (!follows)
            pir_put_span(&w->scratch, line);
        put_row_text(w->out, &separator, i, &w->scratch);
    }
    pir_put_char(w->out, '}');
}

static void put_later_program(pir_row_writer *w)
{
    size_t count = w->diff->sides[0].numbering.num_results;
    shifts s = {pir_alloc(w->out->ctx, count, sizeof *s.items), count};
    w->out->failed |= !s.items;
    if (s.items) {
        find_shifts(w->diff, &s);
        put_shifts(w->out, &s);
        put_new_lines(w, &s);
    }
    free(s.items);
}

static uint64_t hash_of(const pir_listing *listing)
{
    return pir_hash(listing->text.data, listing->text.len, 0);
}

/* A step without "before" starts from the later program of the step that it "follows". */
void pir_put_programs(pir_buffer *out, const pir_step_report *report, const pir_report_step *step,
                      pir_step_link *link)
{
    pir_row_writer w;
    if (link->previous)
        pir_put_format(out, ",\"follows\":%td", link->previous->step - report->steps);
    if (pir_row_writer_start(&w, out, report, step->diff)) {
        if (!link->previous || link->previous->last_text != hash_of(&w.listings[0]))
            put_earlier_program(&w);
        link->last_text = hash_of(&w.listings[1]);
        put_later_program(&w);
        put_rows(&w);
        put_heirs(out, w.diff);
    }
    pir_row_writer_finish(&w);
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
    pir_step_link *links = pir_link_steps(out->ctx, report);
    data.failed = !links;
    pir_put_report_json(&data, report, links);
    free(links);
    out->failed |= !pir_buffer_close(&data);
    pir_put(out, mark + strlen(DATA_MARK));
}
