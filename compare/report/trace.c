/* One op's history: of each step's diff, the rows of the op, of those that it came from, and of the
 * one that it became. */
#include "compare/report/report.h"
#include "ir/diagnostic.h"

/* A step's diff may be loaded again, so nothing points into it. */
typedef struct event {
    size_t row;
    uint32_t heir; /* its item after the step, or PIR_UNMATCHED */
} event;

typedef PIR_VECTOR(event) events;

typedef struct tracer {
    pir_buffer *out;
    const pir_step_report *report;
    pir_step_link *links;
    events *events;             /* by step */
    const pir_step_link *first; /* of the steps that were followed; NULL if none was */
    const pir_step_link *last;
    bool *origins;  /* by item, before `first` */
    uint32_t final; /* the item after `last`, or PIR_UNMATCHED */
} tracer;

static const pir_diff *diff_of(const tracer *t, const pir_step_link *link)
{
    pir_report_step step;
    t->out->failed |= !pir_load_step(t->report, (size_t)(link - t->links), &step);
    return step.diff;
}

/* Following */

/* Records what the step did to the `later` ops. Returns what they were before it, for the caller to
 * free. An op that was only dropped in favour of one of them is told of, but is not its origin. */
static bool *record(tracer *t, const pir_step_link *link, const pir_diff *diff,
                    const pir_op **heirs, const bool *later)
{
    bool *earlier = pir_alloc(diff->ctx, diff->sides[0].count, sizeof *earlier);
    for (size_t i = 0; earlier && i < diff->changes.count; i++) {
        const pir_change *change = &diff->changes.items[i];
        const pir_op *heir = change->after ? NULL : heirs[change->before->index];
        const pir_op *op = change->kind == PIR_REMOVED ? heir : change->after;
        if (!op || !later[pir_item_of(diff, 1, op)])
            continue;
        if (change->before && (!heir || pir_is_rewritten(diff, heir)))
            earlier[pir_item_of(diff, 0, change->before)] = true;
        event told = {i, heir ? pir_item_of(diff, 1, heir) : PIR_UNMATCHED};
        if (change->kind != PIR_UNCHANGED)
            t->out->failed |= !PIR_PUSH(diff->ctx, &t->events[link - t->links], told);
    }
    return earlier;
}

static bool *only(pir_context *ctx, size_t count, uint32_t item)
{
    bool *items = pir_alloc(ctx, count, sizeof *items);
    if (items)
        items[item] = true;
    return items;
}

static bool follow_back(tracer *t, const pir_step_link *link)
{
    for (; link && t->origins; link = link->previous) {
        const pir_diff *diff = diff_of(t, link);
        const pir_op **heirs = diff ? pir_find_heirs(diff) : NULL;
        bool *earlier = heirs ? record(t, link, diff, heirs, t->origins) : NULL;
        free(heirs);
        free(t->origins);
        t->origins = earlier;
        t->first = link;
    }
    return t->origins != NULL;
}

static bool step_forward(tracer *t, const pir_step_link *link, const pir_diff *diff,
                         const pir_op **heirs)
{
    const pir_op *op = diff->sides[0].ops[t->final];
    const pir_op *next = heirs[op->index] ? heirs[op->index] : pir_partner_of(diff, 0, op);
    t->final = next ? pir_item_of(diff, 1, next) : PIR_UNMATCHED;
    if (!next) {
        event told = {0, PIR_UNMATCHED};
        while (diff->changes.items[told.row].before != op)
            told.row++;
        return PIR_PUSH(diff->ctx, &t->events[link - t->links], told);
    }
    bool *later = only(diff->ctx, diff->sides[1].count, t->final);
    bool *earlier = later ? record(t, link, diff, heirs, later) : NULL;
    bool ok = earlier != NULL;
    free(later);
    free(earlier);
    return ok;
}

static bool follow_forward(tracer *t, const pir_step_link *link)
{
    bool ok = true;
    for (; ok && link && t->final != PIR_UNMATCHED; link = link->next) {
        const pir_diff *diff = diff_of(t, link);
        const pir_op **heirs = diff ? pir_find_heirs(diff) : NULL;
        ok = heirs && step_forward(t, link, diff, heirs);
        free(heirs);
        t->last = link;
    }
    return ok;
}

/* Starts from the nearest steps that end in the program of `dump`, and that begin with it. */
static bool follow(tracer *t, size_t dump, const pir_module *program)
{
    uint64_t outline = pir_outline_of(program);
    const pir_step_link *before = NULL;
    const pir_step_link *after = NULL;
    for (const pir_step_link *link = t->links; link < t->links + t->report->num_steps; link++) {
        if (link->step && link->step->dumps[1] <= dump && link->outlines[1] == outline)
            before = link;
        else if (link->step && link->step->dumps[0] >= dump && link->outlines[0] == outline)
            after = after ? after : link;
    }
    t->first = after;
    t->last = before;
    t->origins = only(program->ctx, program->num_ops, t->final);
    return follow_back(t, before) && follow_forward(t, after);
}

/* Telling */

static void put_heading(const tracer *t, const char *title, const pir_report_step *step)
{
    pir_put_format(t->out, "\n%s=== %s", t->report->colour ? "\033[1m" : "", title);
    if (step) {
        pir_put_step_name(t->out, step);
        pir_put_format(t->out, " (dumps %zu and %zu)", step->dumps[0], step->dumps[1]);
    }
    pir_put(t->out, t->report->colour ? "\033[0m\n" : "\n");
}

static void put_origins(const tracer *t, pir_row_writer *w)
{
    bool any = false;
    for (uint32_t item = 0; item < w->diff->sides[0].count; item++) {
        if (!t->origins[item])
            continue;
        if (!any)
            put_heading(t, "at the start", NULL);
        any = true;
        pir_put_op_line(w, PIR_UNCHANGED, 0, w->diff->sides[0].ops[item]);
    }
}

static void put_step(const tracer *t, const pir_step_link *link)
{
    const events *rows = &t->events[link - t->links];
    pir_row_writer w;
    const pir_diff *diff = diff_of(t, link);
    if (!diff)
        return;
    if (pir_row_writer_start(&w, t->out, t->report, diff)) {
        if (link == t->first)
            put_origins(t, &w);
        if (rows->count)
            put_heading(t, "", link->step);
        for (size_t i = 0; i < rows->count; i++) {
            event told = rows->items[i];
            pir_put_row(&w, &diff->changes.items[told.row],
                        told.heir == PIR_UNMATCHED ? NULL : diff->sides[1].ops[told.heir]);
        }
        if (link == t->last && t->final != PIR_UNMATCHED) {
            put_heading(t, "at the end", NULL);
            pir_put_op_line(&w, PIR_UNCHANGED, 1, w.diff->sides[1].ops[t->final]);
        } else if (link == t->last) {
            pir_put(t->out, "\nNo op takes its place.\n");
        }
    }
    pir_row_writer_finish(&w);
}

static void put_history(const tracer *t)
{
    bool any = false;
    for (size_t i = 0; i < t->report->num_steps; i++)
        any |= t->events[i].count > 0;
    if (!any)
        pir_put(t->out, "No step changes it.\n");
    for (size_t i = 0; any && i < t->report->num_steps; i++)
        if (t->events[i].count || &t->links[i] == t->first || &t->links[i] == t->last)
            put_step(t, &t->links[i]);
}

/* Sets `final` to the op that defines `value`, and says which that is. */
static bool introduce(tracer *t, size_t dump, const pir_module *program, const char *value)
{
    pir_context *ctx = program->ctx;
    pir_numbering numbering;
    pir_buffer name = {.ctx = ctx};
    const pir_op *found = NULL;
    bool ok = pir_numbering_of(&numbering, program);
    for (const pir_op *op = program->body.first; ok && op && !found; op = pir_op_step(op, NULL)) {
        for (size_t i = 0; ok && i < op->num_results; i++, name.len = 0) {
            pir_put_value(&name, &numbering, pir_result(op, i));
            ok = !name.failed;
            found = ok && pir_span_is((pir_span){name.data, name.len}, value) ? op : found;
        }
        t->final += !found;
    }
    if (found) {
        pir_put_format(t->out, "%s of dump %zu is the result of ", value, dump);
        pir_put_visible(t->out, pir_unlowered_name(found));
        pir_put(t->out, ".\n");
    } else if (ok) {
        pir_report(ctx, PIR_ERROR, (pir_location){t->report->title},
                   "no op of dump %zu has the result '%s'; it has %u, numbered from %%0", dump,
                   value, numbering.num_results);
    }
    pir_numbering_free(&numbering);
    pir_buffer_free(&name);
    return ok && found;
}

bool pir_write_trace(const pir_step_report *report, size_t dump, const pir_module *program,
                     const char *value, pir_write_fn *write, void *user)
{
    pir_context *ctx = program->ctx;
    pir_buffer out = {ctx, write, user};
    tracer t = {&out, report};
    if (introduce(&t, dump, program, value ? value : "") &&
        (t.links = pir_link_steps(ctx, report)) &&
        (t.events = pir_alloc(ctx, report->num_steps, sizeof *t.events)) &&
        follow(&t, dump, program))
        put_history(&t);
    else
        out.failed = true;
    for (size_t i = 0; t.events && i < report->num_steps; i++)
        free(t.events[i].items);
    free(t.events);
    free(t.links);
    free(t.origins);
    return pir_buffer_close(&out);
}
