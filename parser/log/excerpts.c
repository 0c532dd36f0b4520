/* Finds the excerpts in a paste: runs of ops, whose braces need not balance. */
#include "ir/diagnostic.h"
#include "parser/log/reader.h"

/* A whole program's brace is in the first column, and a region's is under an op or indented. */
static bool ends_excerpt(const pir_log_reader *r, pir_span line, const pir_nesting *n,
                         pir_span first_results)
{
    if (pir_span_is(pir_trim(line), "{"))
        return line.data[0] == '{' && !pir_span_find(n->last, "->");
    return pir_starts_another(line, n->last) || pir_is_wrapper(line) ||
           (!n->in_string && pir_is_heading(line)) ||
           (first_results.len && pir_span_equal(first_results, pir_results_of(r->line)));
}

/* Moves on to the excerpt's last line. Other output that follows it is left, as it may be a title.
 */
static void read_excerpt_body(pir_log_reader *r, pir_span prefix, pir_nesting *n)
{
    pir_mend_line(r, prefix);
    pir_span first = pir_results_of(r->line);
    pir_enter_line(r, pir_unprefixed(r, prefix), n);
    for (pir_log_reader ahead = *r; pir_next_line(&ahead);) {
        pir_mend_line(&ahead, prefix);
        pir_span line = pir_unprefixed(&ahead, prefix);
        if (ends_excerpt(&ahead, line, n, first))
            break;
        if (!pir_trim(line).len || pir_is_foreign(line, n))
            continue;
        while (pir_next_line(r) && r->number < ahead.number)
            pir_enter_line(r, pir_unprefixed(r, prefix), n);
        pir_enter_line(r, line, n);
    }
}

static void warn_of_fragment(const pir_log_reader *r, const char *missing)
{
    const pir_source *source = r->log->source;
    pir_report(source->ctx, PIR_WARNING, (pir_location){source->quotable.name, r->number, 1},
               "the %s of this op is missing, so it is left out", missing);
}

/* A selection may start and end in the middle of a line. */
static void drop_last_fragment(const pir_log_reader *r, pir_span last)
{
    if (!pir_find_op_start(last) || pir_ends_statement(last) || pir_span_find(last, "..."))
        return;
    warn_of_fragment(r, "end");
    pir_erase(last);
}

bool pir_read_excerpt(pir_log_reader *r)
{
    if (!pir_find_op_start(r->line) && !pir_span_find(r->line, "^kw:")) {
        warn_of_fragment(r, "start");
        return true;
    }
    pir_found_dump found = {.dump = {.line = r->number, .complete = true}};
    pir_nesting n = {.last = pir_span_of("")};
    const char *start = r->line.data;
    pir_span prefix = {0};
    if (!pir_describe_loose_ops(r, &prefix, &found.dump))
        return false;
    read_excerpt_body(r, prefix, &n);
    if (r->number > found.dump.line)
        drop_last_fragment(r, n.last);
    return pir_add_dump(r, found, start, &n);
}
