/* Finds where a program between braces starts and ends, and its title. */
#include "parser/log/reader.h"
#include "support/visible.h"

/* The next line that is not empty or a comment, without its prefix; empty if there is none. */
static pir_span peek_line(const pir_log_reader *r, pir_span prefix)
{
    for (pir_log_reader ahead = *r; pir_next_line(&ahead);) {
        pir_span line = pir_unprefixed(&ahead, prefix);
        if (pir_trim(line).len && !pir_is_comment(line) &&
            (!pir_glog_prefix_len(line) || pir_find_op_start(line)))
            return line;
    }
    return pir_span_of("");
}

/* Titles */

const char *pir_intern_visible(pir_context *ctx, pir_span text)
{
    pir_buffer shown = {.ctx = ctx};
    pir_put_visible(&shown, text);
    const char *interned =
        pir_buffer_finish(&shown) ? pir_intern(ctx, (pir_span){shown.data, shown.len}) : NULL;
    pir_buffer_free(&shown);
    return interned;
}

bool pir_describe_dump(const pir_log_reader *r, pir_span title, pir_dump *dump)
{
    pir_context *ctx = r->log->source->ctx;
    title = pir_trim(pir_span_after(title, pir_glog_prefix_len(title)));
    while (pir_ends_with(title, ':') || pir_ends_with(title, '=') || pir_ends_with(title, '{'))
        title = pir_trim((pir_span){title.data, title.len - 1});
    if (!(dump->title = pir_intern_visible(ctx, title)))
        return false;
    title = pir_span_of(dump->title);
    if (!pir_span_starts_with(title, "IRPrinting on "))
        return true;
    pir_span rest = pir_span_after(title, strlen("IRPrinting on "));
    pir_span scope = pir_span_split(&rest, ' ');
    pir_span moment = pir_span_split(&rest, ' ');
    dump->moment = pir_span_is(moment, "before")  ? PIR_DUMP_BEFORE
                   : pir_span_is(moment, "after") ? PIR_DUMP_AFTER
                                                  : PIR_DUMP_OTHER;
    return dump->moment == PIR_DUMP_OTHER ||
           ((dump->scope = pir_intern(ctx, scope)) &&
            (dump->pass = pir_intern(ctx, pir_span_split(&rest, ' '))));
}

void pir_note_title(pir_log_reader *r)
{
    const char *banner = pir_span_find(r->line, "IRPrinting on ");
    bool is_fence = pir_is_fence(r->line);
    r->heading.in_fence ^= is_fence;
    if (!banner && (r->heading.under_banner || !pir_trim(r->line).len || pir_is_rule(r->line) ||
                    (is_fence && r->heading.title.data)))
        return;
    r->heading.title =
        pir_span_after(r->line, banner ? (size_t)(banner - r->line.data) : is_fence * r->line.len);
    r->heading.line = r->number;
    r->heading.under_banner = banner != NULL;
}

/* Programs */

/* The executor's titles stand before the brace. Returns that, or NULL. */
static const char *brace_after_title(pir_span line)
{
    const char *title = pir_span_find(line, "lowering = {");
    return title ? title + strlen("lowering = ") : NULL;
}

/* Returns the brace on `line`, which it trims, if that could open a program. */
static const char *find_brace(pir_span *line)
{
    bool in_string = false;
    *line = pir_trim(*line);
    if (!pir_ends_with(*line, '{'))
        *line = pir_trim(pir_strip_comment(*line, &in_string));
    const char *titled = brace_after_title(*line);
    if ((!titled && !pir_ends_with(*line, '{')) || pir_is_comment(*line) ||
        (pir_is_op(*line) && !pir_is_wrapper(*line)) || pir_span_find(*line, "else {"))
        return NULL;
    return titled ? titled : line->data + line->len - 1;
}

/* Whether a program under `next` would be its own, and not that of the opening `line`. A glog
 * record may cut in anywhere, so it yields to other lines. */
static bool is_nearer_opening(pir_span next, pir_span line)
{
    return (!pir_glog_prefix_len(next) || pir_glog_prefix_len(line)) && !pir_find_op_start(next) &&
           find_brace(&next);
}

/* Looks under the opening `line`, past what does not belong there, for the first of a program's
 * lines, and sets what stands before that. */
static bool find_prefix(const pir_log_reader *r, pir_span line, pir_span *prefix)
{
    bool is_first = true;
    for (pir_log_reader ahead = *r; pir_next_line(&ahead) && !pir_is_rule(ahead.line);) {
        pir_span next = ahead.line;
        const char *start = pir_find_op_start(next);
        if (is_nearer_opening(next, line))
            break;
        if (!pir_trim(next).len || pir_is_comment(next) || (pir_glog_prefix_len(next) && !start))
            continue;
        if (!start && !(start = pir_span_find(next, "^kw:")) && is_first &&
            pir_ends_with(next, '}'))
            start = pir_find(next.data, next.data + next.len, '}');
        *prefix = pir_trim(pir_span_between(next.data, start ? start : next.data));
        if (start && (!prefix->len || pir_match_prefix(line, *prefix)))
            return true;
        if (pir_ends_with(next, '{') || pir_is_fence(next) ||
            (pir_ends_with(next, '}') && !memchr(next.data, '{', next.len)))
            break;
        is_first = false;
    }
    return false;
}

const char *pir_find_opening(const pir_log_reader *r, pir_span *prefix)
{
    pir_span line = r->line;
    const char *brace = find_brace(&line);
    if (!brace || find_prefix(r, line, prefix))
        return brace;
    const char *titled = brace_after_title(line);
    /* A program that is broken from its first line still counts, where one is due. */
    *prefix = pir_trim(pir_span_between(line.data, titled ? line.data : brace));
    return r->heading.under_banner || titled || (!prefix->len && !r->heading.title.data) ? brace
                                                                                         : NULL;
}

bool pir_starts_another(pir_span line, pir_span previous)
{
    line = pir_trim(line);
    if (pir_span_starts_with(line, "("))
        return false;
    return pir_is_rule(line) || pir_span_find(line, "IRPrinting on ") || brace_after_title(line) ||
           (pir_span_is(line, "{") && !pir_span_find(previous, "->") &&
            !pir_ends_with(previous, '>') && !pir_ends_with(previous, '}'));
}

/* After one brace too many, ops follow that must not be taken for the log's chatter. A brace in the
 * first column, and an empty line under it, are how Paddle ends a dump. */
static bool goes_on(const pir_log_reader *r, pir_span prefix, bool has_title)
{
    pir_log_reader ahead = *r;
    pir_span line = pir_unprefixed(r, prefix);
    if (pir_span_starts_with(line, "}") && pir_next_line(&ahead) &&
        !pir_trim(pir_unprefixed(&ahead, prefix)).len)
        return false;
    pir_span next = peek_line(r, prefix);
    pir_span trimmed = pir_trim(next);
    if (pir_is_wrapper(trimmed))
        return false;
    if (pir_span_is(trimmed, "{"))
        return pir_is_op(line);
    return pir_span_is(trimmed, "}") || (trimmed.len && pir_find_op_start(next) == trimmed.data &&
                                         (trimmed.data > next.data || !has_title));
}

/* A line that was wrapped may start with the brace that closes an op's attributes. */
static bool closes_region(pir_span line)
{
    if (!pir_span_starts_with(line, "}"))
        return false;
    line = pir_trim(pir_span_after(line, 1));
    return !line.len || !strchr(":-,)", line.data[0]);
}

void pir_enter_line(const pir_log_reader *r, pir_span line, pir_nesting *n)
{
    n->in_string = n->in_string && !pir_find_op_start(line);
    bool is_record = !n->in_string && pir_glog_prefix_len(line) && !pir_resembles_op(line);
    bool is_foreign = !is_record && pir_is_foreign(line, n);
    if (is_foreign && !n->skipped.count++)
        n->skipped.first = r->number;
    if (is_record || is_foreign)
        line = pir_span_after(line, line.len);
    pir_erase(pir_span_between(r->line.data, line.data));

    bool starts_in_string = n->in_string;
    line = pir_trim(pir_strip_comment(line, &n->in_string));
    n->depth -= !starts_in_string && closes_region(line);
    n->depth += !n->in_string && pir_ends_with(line, '{');
    n->breaks += line.len && !pir_span_starts_with(line, "(%") &&
                 pir_span_starts_with(n->last, "(%") && !pir_ends_statement(n->last);
    if (line.len)
        n->last = line;
}

/* Other output above a brace in the first column is the title of the next program. */
static bool is_next_title(const pir_log_reader *r, pir_span prefix, const pir_nesting *n)
{
    if (!pir_is_foreign(pir_unprefixed(r, prefix), n) ||
        pir_glog_prefix_len(pir_unprefixed(r, prefix)))
        return false;
    pir_span next = peek_line(r, prefix);
    return pir_span_starts_with(next, "{") && pir_trim(next).len == 1;
}

/* Reads the lines after the opening one, and returns whether the closing brace came. */
static bool read_body(pir_log_reader *r, pir_span prefix, bool has_title, pir_nesting *n)
{
    for (pir_log_reader before = *r; pir_next_line(r); before = *r) {
        pir_span line = pir_unprefixed(r, prefix);
        if (pir_starts_another(line, n->last) || is_next_title(r, prefix, n)) {
            *r = before;
            break;
        }
        const char *last_code = n->last.data;
        pir_mend_line(r, prefix);
        pir_enter_line(r, pir_unprefixed(r, prefix), n);
        if (n->depth <= 0 && n->last.data != last_code && !goes_on(r, prefix, has_title))
            return true;
    }
    return false;
}

bool pir_add_dump(pir_log_reader *r, pir_found_dump found, const char *start, const pir_nesting *n)
{
    r->text = pir_span_between(start, r->line.data + r->line.len);
    found.skipped = n->skipped;
    r->heading.title = pir_span_of("");
    r->heading.under_banner = false;
    return PIR_PUSH(r->log->source->ctx, &r->log->dumps, found);
}

bool pir_read_dump(pir_log_reader *r, const char *brace, pir_span prefix)
{
    const char *start = r->line.data;
    pir_found_dump found = {.dump.line = r->number};
    pir_span before = pir_span_between(start, brace);
    pir_span title = pir_trim(pir_span_after(before, pir_match_prefix(before, prefix)));
    if (pir_glog_prefix_len(title) == title.len || pir_is_wrapper(title))
        title = r->heading.title.data
                    ? pir_span_after(r->heading.title, pir_match_prefix(r->heading.title, prefix))
                    : before;
    if (!pir_describe_dump(r, title, &found.dump))
        return false;

    /* The prefix lies in a line that is about to be erased. */
    pir_context *ctx = r->log->source->ctx;
    if (!(prefix.data = pir_intern(ctx, prefix)))
        return false;
    pir_erase(before);
    pir_nesting n = {.depth = 1, .last = pir_span_of("")};
    /* A crash breaks one line. More were wrapped, which hides braces, and the parser says so. */
    found.dump.complete = read_body(r, prefix, found.dump.title[0] != '\0', &n) || n.breaks > 1;
    return pir_add_dump(r, found, start, &n);
}
