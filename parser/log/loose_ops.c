/* Finds ops that have no braces around them. */
#include "parser/log/reader.h"

enum {
    MAX_WARNINGS = 10,
};

pir_span pir_results_of(pir_span line)
{
    const char *start = pir_find_op_start(line);
    if (!start || start[1] == ')')
        return pir_span_of("");
    return pir_span_between(start, pir_find(start, line.data + line.len, ')'));
}

/* Also true of the rest of an op whose line was broken. */
static bool is_code(pir_span line, bool follows_code)
{
    line = pir_trim(line);
    if (!line.len || pir_is_comment(line) || pir_is_shape_pass_op(line))
        return false;
    return strchr("(}%^", line.data[0]) || pir_span_find(line, "->") || pir_is_op(line) ||
           (follows_code && (pir_ends_with(line, '{') ||
                             (pir_ends_with(line, '>') && !pir_span_starts_with(line, "</"))));
}

bool pir_is_heading(pir_span line)
{
    const char *end = line.data + line.len;
    return pir_is_fence(line) || pir_span_starts_with(line, "#") ||
           (pir_ends_with(line, ':') && !is_code(line, false) && !pir_is_comment(line) &&
            pir_find_any(line.data, end, '{', '}', '[') == end);
}

/* Whether the current line, which comes after a gap, starts a program again. */
static bool starts_afresh(const pir_log_reader *r, pir_span first_results)
{
    pir_span prefix = {0};
    return (first_results.len && pir_span_equal(first_results, pir_results_of(r->line))) ||
           pir_span_find(r->line, "^kw:") || pir_find_opening(r, &prefix);
}

/* Moves on to the last line of the ops that start on this one, and returns whether their braces
 * balance. Other lines among them are left for the parser to refuse. */
static bool read_loose_body(pir_log_reader *r, pir_span prefix)
{
    pir_nesting n = {.last = pir_span_of("")};
    pir_span first = pir_results_of(r->line);
    pir_enter_line(r, pir_unprefixed(r, prefix), &n);
    for (pir_log_reader ahead = *r; pir_next_line(&ahead);) {
        pir_span line = pir_unprefixed(&ahead, prefix);
        bool follows_code = ahead.number == r->number + 1 && !pir_glog_prefix_len(line);
        if (pir_starts_another(line, n.last) || pir_is_wrapper(line) ||
            (!n.in_string && pir_is_heading(line)) ||
            (!follows_code && (n.depth < 0 || (n.depth == 0 && starts_afresh(&ahead, first)))))
            break;
        if (n.in_string || is_code(line, follows_code)) {
            pir_enter_line(&ahead, line, &n);
            *r = ahead;
        } else if (!pir_trim(line).len || pir_is_comment(line) || pir_glog_prefix_len(line)) {
            pir_enter_line(&ahead, line, &n);
        }
    }
    return n.depth == 0;
}

bool pir_describe_loose_ops(const pir_log_reader *r, pir_span *prefix, pir_dump *dump)
{
    const char *op = pir_find_op_start(r->line);
    if (!op && !(op = pir_span_find(r->line, "^kw:")))
        op = r->line.data;
    *prefix = pir_trim(pir_span_between(r->line.data, op));
    if (pir_resembles_op(*prefix) || pir_span_find(*prefix, "{"))
        prefix->len = 0;
    pir_span title = r->heading.title.data ? r->heading.title : pir_span_of("");
    return pir_describe_dump(r, pir_span_after(title, pir_match_prefix(title, *prefix)), dump) &&
           (prefix->data = pir_intern(r->log->source->ctx, *prefix));
}

bool pir_read_loose_ops(pir_log_reader *r)
{
    pir_context *ctx = r->log->source->ctx;
    const char *start = r->line.data;
    pir_span prefix = {0};
    pir_found_dump found = {.dump.line = r->number};
    if (!pir_describe_loose_ops(r, &prefix, &found.dump))
        return false;

    /* Paddle prints braces under a banner, so these ops are not all of its dump. */
    bool is_whole = read_loose_body(r, prefix) && !r->heading.under_banner;
    found.dump = (pir_dump){found.dump.title, .line = found.dump.line, .complete = is_whole};
    r->text = pir_span_between(start, r->line.data + r->line.len);
    found.is_stray = !is_whole || !r->heading.in_fence || pir_glog_prefix_len(prefix);
    if (!r->heading.under_banner)
        r->heading.title = pir_span_of("");
    return PIR_PUSH(ctx, &r->log->dumps, found);
}

bool pir_holds_op(pir_span text)
{
    while (text.len)
        if (pir_resembles_op(pir_span_split(&text, '\n')))
            return true;
    return false;
}

void pir_leave_out_strays(pir_log *log, size_t first)
{
    pir_source *source = log->source;
    bool has_others = false;
    for (size_t i = first; i < log->dumps.count; i++)
        has_others |= !log->dumps.items[i].is_stray;
    size_t kept = first;
    size_t left_out = 0;
    for (size_t i = first; i < log->dumps.count; i++) {
        const pir_found_dump *found = &log->dumps.items[i];
        if (!found->is_stray || !has_others)
            log->dumps.items[kept++] = *found;
        else if (found->holds_op && ++left_out <= MAX_WARNINGS)
            pir_report(source->ctx, PIR_WARNING,
                       (pir_location){source->quotable.name, found->dump.line, 1},
                       "these ops are in no program, and are left out%s; a brace may be missing, "
                       "or a line wrapped",
                       left_out == MAX_WARNINGS ? ", as are any more" : "");
    }
    log->dumps.count = kept;
}
