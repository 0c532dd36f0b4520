/* The forms of a report that are read in a terminal. */
#include "compare/report/report.h"
#include "ir/diagnostic.h"

enum {
    CONTEXT = 2,
};

static const char marks[PIR_NUM_CHANGE_KINDS] = {' ', '-', '+', '!', '~'};
const char *const pir_change_colours[PIR_NUM_CHANGE_KINDS] = {"", "\033[31m", "\033[32m",
                                                              "\033[33m", "\033[36m"};

/* Names come from the input, and must not steer the terminal. */
void pir_put_plain(pir_buffer *out, pir_span text)
{
    for (size_t i = 0; i < text.len; i++)
        pir_put_char(
            out,
            (char)((unsigned char)text.data[i] < ' ' && text.data[i] != '\t' ? '?' : text.data[i]));
}

void pir_put_step_name(pir_buffer *out, const pir_report_step *step)
{
    pir_put_plain(out, pir_span_of(step->pass));
    if (step->scope && strcmp(step->scope, "builtin.module") != 0) {
        pir_put(out, " on ");
        pir_put_plain(out, pir_span_of(step->scope));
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
        pir_put_plain(out, pir_span_of(names->items[i].name));
    }
    pir_put(out, shown ? ")" : "");
}

static void put_counts(pir_buffer *out, const pir_report_step *step, bool colour)
{
    pir_name_counts names = {0};
    const char *separator = "";
    out->failed |= !pir_count_by_name(out->ctx, step, &names);
    for (int kind = PIR_REMOVED; kind < PIR_NUM_CHANGE_KINDS; kind++) {
        if (!pir_step_count(step, kind))
            continue;
        pir_put_format(out, "%s%s%zu %s%s", separator, colour ? pir_change_colours[kind] : "",
                       pir_step_count(step, kind), pir_change_names[kind], colour ? "\033[0m" : "");
        put_names(out, &names, kind);
        separator = ", ";
    }
    free(names.items);
}

void pir_put_ending(pir_buffer *out, const pir_step_report *report, size_t folded)
{
    if (folded)
        pir_put_format(out, "%zu of %zu step%s changed nothing\n", folded, report->num_steps,
                       pir_plural(report->num_steps));
    if (report->unfinished) {
        pir_put_plain(out, pir_span_of(report->unfinished));
        pir_put(out, ": never finished; the log ends before its dump does\n");
    }
}

void pir_put_summary(pir_buffer *out, const pir_step_report *report, bool with_idle)
{
    size_t folded = 0;
    for (size_t i = 0; i < report->num_steps; i++) {
        const pir_report_step *step = &report->steps[i];
        if (pir_step_is_idle(step) && !with_idle) {
            folded++;
            continue;
        }
        pir_put_step_name(out, step);
        pir_put(out, pir_step_is_idle(step) ? ": no change" : ": ");
        if (!pir_step_is_idle(step))
            put_counts(out, step, report->colour);
        if (step->proof)
            pir_put_short_verdict(out, step->proof);
        pir_put_char(out, '\n');
    }
    pir_put_ending(out, report, folded);
}

/* Unified diffs */

typedef struct writer {
    pir_buffer *out;
    const pir_diff *diff;
    pir_listing listings[2];
    pir_buffer notes;
    bool colour;
} writer;

static void put_lines(writer *w, pir_change_kind kind, size_t indent, pir_span text)
{
    while (text.len) {
        pir_put(w->out, w->colour ? pir_change_colours[kind] : "");
        pir_put_char(w->out, marks[kind]);
        pir_put_repeated(w->out, ' ', indent);
        pir_put_plain(w->out, pir_span_split(&text, '\n'));
        pir_put(w->out, w->colour && kind ? "\033[0m\n" : "\n");
    }
}

static void put_notes(writer *w, const pir_change *change, size_t indent)
{
    w->notes.len = 0;
    pir_put_description(&w->notes, w->diff, change);
    put_lines(w, change ? change->kind : PIR_CHANGED, indent,
              (pir_span){w->notes.data, w->notes.len});
}

/* Of a changed or rewired op, the line up to its attributes, and then what differs. */
static void put_change(writer *w, const pir_change *change)
{
    pir_span lines =
        pir_listing_lines(&w->listings[change->kind != PIR_REMOVED], pir_changed_op(change));
    const char *attrs = memmem(lines.data, lines.len, ") {", 3);
    bool is_brief = change->kind >= PIR_CHANGED && attrs && !pir_num_regions(change->after) &&
                    !memchr(lines.data, '\n', lines.len);
    put_lines(w, change->kind, 0, is_brief ? pir_span_between(lines.data, attrs + 1) : lines);
    if (change->kind != PIR_UNCHANGED)
        put_notes(w, change, strspn(lines.data, " ") + 4);
}

static bool is_near_change(const pir_change *changes, size_t count, size_t index)
{
    for (size_t i = index > CONTEXT ? index - CONTEXT : 0; i <= index + CONTEXT && i < count; i++)
        if (changes[i].kind != PIR_UNCHANGED)
            return true;
    return false;
}

static void put_hunks(writer *w)
{
    size_t count = 0;
    const pir_change *changes = pir_diff_changes(w->diff, &count);
    size_t ops[2] = {1, 1};
    bool in_hunk = false;
    put_notes(w, NULL, 1);
    for (size_t i = 0; i < count; i++) {
        bool is_shown = is_near_change(changes, count, i);
        if (is_shown && !in_hunk)
            pir_put_format(w->out, "@@ -%zu +%zu @@\n", ops[0], ops[1]);
        if (is_shown)
            put_change(w, &changes[i]);
        in_hunk = is_shown;
        ops[0] += changes[i].kind != PIR_ADDED;
        ops[1] += changes[i].kind != PIR_REMOVED;
    }
}

void pir_put_unified(pir_buffer *out, const pir_report_step *step, bool colour)
{
    writer w = {out, step->diff, .notes.ctx = out->ctx, .colour = colour};
    pir_put(out, colour ? "\n\033[1m=== " : "\n=== ");
    pir_put_step_name(out, step);
    pir_put(out, colour ? "\033[0m\n" : "\n");
    bool ok = pir_listing_of(&w.listings[0], pir_diff_module(step->diff, false)) &&
              pir_listing_of(&w.listings[1], pir_diff_module(step->diff, true));
    if (ok)
        put_hunks(&w);
    out->failed |= !ok || w.notes.failed;
    pir_listing_free(&w.listings[0]);
    pir_listing_free(&w.listings[1]);
    pir_buffer_free(&w.notes);
}
