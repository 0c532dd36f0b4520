/* The ops of a step as lines in a terminal, each with its mark. */
#include "compare/report/report.h"

enum {
    CONTEXT = 2,
};

static void put_lines(const pir_row_writer *w, pir_change_kind kind, size_t indent, pir_span text)
{
    while (text.len) {
        pir_put(w->out, w->report->colour ? pir_change_colours[kind] : "");
        pir_put_char(w->out, pir_change_marks[kind]);
        pir_put_repeated(w->out, ' ', indent);
        pir_put_visible(w->out, pir_span_split(&text, '\n'));
        pir_put(w->out, w->report->colour && kind ? "\033[0m\n" : "\n");
    }
}

/* Empties the scratch buffer, and returns what it held. */
static pir_span take_scratch(pir_row_writer *w)
{
    pir_span text = {w->scratch.data, w->scratch.failed ? 0 : w->scratch.len};
    w->scratch.len = 0;
    return text;
}

/* A kernel's name may not say what it computes, so that attribute stays. */
static void put_without_attrs(pir_buffer *out, pir_span head, const pir_op *op)
{
    pir_span stem = pir_stem_of(op);
    pir_put_span(out, head);
    if (!memmem(op->info->name.data, op->info->name.len, stem.data, stem.len))
        pir_put_format(out, " {op_name:\"%.*s\"}", PIR_SPAN_ARGS(pir_unlowered_name(op)));
    for (size_t i = 0; i < op->num_results; i++) {
        pir_put(out, i ? ", " : " -> ");
        pir_put_span(out, pir_result(op, i)->type->text);
    }
}

/* Of a changed or rewired op, the line up to its attributes, since what differs follows. */
void pir_put_op_line(pir_row_writer *w, pir_change_kind kind, int side, const pir_op *op)
{
    pir_span line = pir_listing_line(&w->listings[side], op);
    pir_span head = pir_listing_head(&w->listings[side], op);
    if (kind >= PIR_CHANGED && !pir_num_regions(op)) {
        line = head;
    } else if (w->report->hide_attrs && head.len < line.len) {
        put_without_attrs(&w->scratch, head, op);
        pir_put(&w->scratch, line.data[line.len - 1] == '{' ? " {" : "");
        line = take_scratch(w);
    }
    put_lines(w, kind, 0, line);
}

void pir_put_row(pir_row_writer *w, const pir_change *change, const pir_op *heir)
{
    int side = change->kind != PIR_REMOVED;
    const pir_op *op = pir_changed_op(change);
    pir_put_op_line(w, change->kind, side, op);
    pir_put_description(&w->scratch, w->diff, change, w->report->hide_attrs);
    if (heir) {
        pir_put(&w->scratch, "replaced by ");
        if (heir->num_results)
            pir_put_value(&w->scratch, &w->diff->sides[1].numbering, pir_result(heir, 0));
        pir_put_format(&w->scratch, heir->num_results ? " (%.*s)" : "%.*s",
                       PIR_SPAN_ARGS(pir_unlowered_name(heir)));
    }
    put_lines(w, change->kind, strspn(pir_listing_line(&w->listings[side], op).data, " ") + 4,
              take_scratch(w));
}

static void put_braces(pir_row_writer *w, const pir_change *change)
{
    pir_put_braces(&w->scratch, &w->listings[change->kind != PIR_REMOVED], w->diff, change);
    for (pir_span rest = take_scratch(w); rest.len;) {
        pir_span line = pir_span_split(&rest, '\n');
        const char *mark = memchr(pir_change_marks, line.data[0], PIR_NUM_CHANGE_KINDS);
        put_lines(w, (pir_change_kind)(mark - pir_change_marks), 0,
                  (pir_span){line.data + 1, line.len - 1});
    }
}

bool pir_row_writer_start(pir_row_writer *w, pir_buffer *out, const pir_step_report *report,
                          const pir_diff *diff)
{
    *w = (pir_row_writer){out, report, diff, .scratch.ctx = out->ctx};
    bool ok = pir_listing_of(&w->listings[0], pir_diff_module(diff, false)) &&
              pir_listing_of(&w->listings[1], pir_diff_module(diff, true));
    out->failed |= !ok;
    return ok;
}

void pir_row_writer_finish(pir_row_writer *w)
{
    w->out->failed |= w->scratch.failed;
    pir_listing_free(&w->listings[0]);
    pir_listing_free(&w->listings[1]);
    pir_buffer_free(&w->scratch);
}

/* A report of some ops has no context, which would be full of other changes. */
static bool is_in_hunk(const pir_step_report *report, const pir_change *changes, size_t count,
                       size_t index)
{
    size_t context = report->num_ops ? 0 : CONTEXT;
    for (size_t i = index > context ? index - context : 0; i <= index + context && i < count; i++)
        if (pir_report_shows(report, &changes[i]))
            return true;
    return false;
}

static void put_hunks(pir_row_writer *w)
{
    size_t count = 0;
    const pir_change *changes = pir_diff_changes(w->diff, &count);
    size_t ops[2] = {1, 1};
    bool in_hunk = false;
    if (!w->report->num_ops)
        pir_compare_program_args(w->diff, &w->scratch);
    put_lines(w, PIR_CHANGED, 1, take_scratch(w));
    for (size_t i = 0; i < count; i++) {
        bool is_shown = is_in_hunk(w->report, changes, count, i);
        if (is_shown && !in_hunk)
            pir_put_format(w->out, "@@ -%zu +%zu @@\n", ops[0], ops[1]);
        if (is_shown)
            pir_put_row(w, &changes[i], NULL);
        if (is_shown && !w->report->num_ops)
            put_braces(w, &changes[i]);
        in_hunk = is_shown;
        ops[0] += changes[i].kind != PIR_ADDED;
        ops[1] += changes[i].kind != PIR_REMOVED;
    }
}

void pir_put_unified(pir_buffer *out, const pir_step_report *report, const pir_report_step *step)
{
    pir_row_writer w;
    pir_put(out, report->colour ? "\n\033[1m=== " : "\n=== ");
    pir_put_step_name(out, step);
    pir_put(out, report->colour ? "\033[0m\n" : "\n");
    if (pir_row_writer_start(&w, out, report, step->diff))
        put_hunks(&w);
    pir_row_writer_finish(&w);
}
