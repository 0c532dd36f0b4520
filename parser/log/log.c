/* Finds the programs in a log. It works on a copy, in which it erases all that stands on a
 * program's lines and is not part of it. */
#include "parser/log/lines.h"
#include "parser/text/parser.h"

typedef struct found_dump {
    pir_dump dump;
    pir_span text; /* from the start of its first line */
} found_dump;

struct pir_log {
    pir_source *source;
    char *text;
    PIR_VECTOR(found_dump) dumps;
    pir_dump last_banner; /* its title is NULL if there is none */
};

typedef struct reader {
    pir_log *log;
    pir_span rest;
    pir_span line;
    uint32_t number; /* of `line` */
    pir_span title;  /* the last line that could introduce a program */
    uint32_t title_number;
    bool under_banner;
    bool after_op; /* the line before holds an op, so a brace here opens its region */
} reader;

static bool next_line(reader *r)
{
    if (!r->rest.len)
        return false;
    r->line = pir_span_split(&r->rest, '\n');
    r->number++;
    return true;
}

static pir_span after(pir_span line, size_t len)
{
    return (pir_span){line.data + len, line.len - len};
}

static void erase(const reader *r, pir_span text)
{
    memset(r->log->text + (text.data - r->log->text), PIR_ERASED, text.len);
}

static bool is_comment(pir_span line)
{
    return pir_span_starts_with(pir_trim(line), "//");
}

static bool ends_with(pir_span line, char c)
{
    line = pir_trim(line);
    return line.len && line.data[line.len - 1] == c;
}

/* The next line that is not empty or a comment, without its prefix; empty if there is none. */
static pir_span peek_line(const reader *r, pir_span prefix)
{
    for (reader ahead = *r; next_line(&ahead);) {
        pir_span line = after(ahead.line, pir_match_prefix(ahead.line, prefix));
        if (pir_trim(line).len && !is_comment(line) &&
            (!pir_glog_prefix_len(line) || pir_find_op_start(line)))
            return line;
    }
    return pir_span_of("");
}

/* Titles */

static bool describe(const reader *r, pir_span title, pir_dump *dump)
{
    pir_context *ctx = r->log->source->ctx;
    title = pir_trim(after(title, pir_glog_prefix_len(title)));
    while (ends_with(title, ':') || ends_with(title, '='))
        title = pir_trim((pir_span){title.data, title.len - 1});
    if (!(dump->title = pir_intern(ctx, title)))
        return false;
    if (!pir_span_starts_with(title, "IRPrinting on "))
        return true;
    pir_span rest = after(title, strlen("IRPrinting on "));
    pir_span scope = pir_span_split(&rest, ' ');
    pir_span moment = pir_span_split(&rest, ' ');
    dump->moment = pir_span_is(moment, "before")  ? PIR_DUMP_BEFORE
                   : pir_span_is(moment, "after") ? PIR_DUMP_AFTER
                                                  : PIR_DUMP_OTHER;
    return dump->moment == PIR_DUMP_OTHER ||
           ((dump->scope = pir_intern(ctx, scope)) &&
            (dump->pass = pir_intern(ctx, pir_span_split(&rest, ' '))));
}

static void note_title(reader *r)
{
    const char *banner = pir_span_find(r->line, "IRPrinting on ");
    if (!banner && (r->under_banner || !pir_trim(r->line).len || pir_is_rule(r->line)))
        return;
    r->title = banner ? after(r->line, (size_t)(banner - r->line.data)) : r->line;
    r->title_number = r->number;
    r->under_banner = banner != NULL;
}

/* Programs */

/* Returns the brace on this line that opens a program, and sets the prefix of its lines. */
static const char *find_opening(const reader *r, pir_span *prefix)
{
    bool in_string = false;
    pir_span line = pir_trim(r->line);
    if (!ends_with(line, '{'))
        line = pir_trim(pir_strip_comment(line, &in_string));
    if (!ends_with(line, '{') || is_comment(line) || pir_find_op_start(line) ||
        pir_span_find(line, "else {"))
        return NULL;

    const char *brace = line.data + line.len - 1;
    pir_span before = pir_trim(pir_span_between(line.data, brace));
    pir_span next = peek_line(r, pir_span_of(""));
    const char *start = pir_find_op_start(next);
    if (!start && !(start = pir_span_find(next, "^kw:")) && ends_with(next, '}'))
        start = pir_find(next.data, next.data + next.len, '}');
    *prefix = start ? pir_trim(pir_span_between(next.data, start)) : before;
    if (start && (!prefix->len || pir_match_prefix(line, *prefix)))
        return r->after_op && !r->under_banner ? NULL : brace;
    /* A program that is broken from its first line still counts, where one is due. */
    *prefix = before;
    return r->under_banner || (!before.len && !r->title.data) ? brace : NULL;
}

/* After one brace too many, ops follow that must not be taken for the log's chatter. */
static bool goes_on(const reader *r, pir_span prefix, bool has_title)
{
    pir_span next = peek_line(r, prefix);
    pir_span trimmed = pir_trim(next);
    return pir_span_is(trimmed, "}") || (trimmed.len && pir_find_op_start(next) == trimmed.data &&
                                         (trimmed.data > next.data || !has_title));
}

/* Reads the lines after the opening one, and returns whether the closing brace came. */
static bool read_body(reader *r, pir_span prefix, bool has_title)
{
    bool in_string = false;
    long depth = 1;
    for (reader before = *r; next_line(r); before = *r) {
        if (pir_is_rule(r->line)) {
            *r = before;
            break;
        }
        pir_span line = after(r->line, pir_match_prefix(r->line, prefix));
        in_string = in_string && !pir_find_op_start(line);
        if (!in_string && pir_glog_prefix_len(line))
            line = after(line, line.len);
        erase(r, pir_span_between(r->line.data, line.data));

        bool starts_in_string = in_string;
        line = pir_trim(pir_strip_comment(line, &in_string));
        depth -= !starts_in_string && pir_span_starts_with(line, "}");
        depth += !in_string && ends_with(line, '{');
        if (depth <= 0 && !goes_on(r, prefix, has_title))
            return true;
    }
    return false;
}

static bool read_dump(reader *r, const char *brace, pir_span prefix)
{
    const char *start = r->line.data;
    found_dump found = {.dump.line = r->number};
    pir_span before = pir_span_between(start, brace);
    pir_span title = pir_trim(after(before, pir_match_prefix(before, prefix)));
    if (pir_glog_prefix_len(title) == title.len)
        title = r->title.data ? after(r->title, pir_match_prefix(r->title, prefix)) : before;
    if (!describe(r, title, &found.dump))
        return false;

    /* The prefix lies in a line that is about to be erased. */
    pir_context *ctx = r->log->source->ctx;
    if (!(prefix.data = pir_intern(ctx, prefix)))
        return false;
    erase(r, before);
    found.dump.complete = read_body(r, prefix, found.dump.title[0] != '\0');
    found.text = pir_span_between(start, r->line.data + r->line.len);
    r->title = pir_span_of("");
    r->under_banner = false;
    return PIR_PUSH(ctx, &r->log->dumps, found);
}

static reader start_reading(pir_log *log)
{
    const pir_quotable *original = &log->source->quotable;
    return (reader){log, {log->text, original->text.len}, .number = original->first_line - 1};
}

static bool find_dumps(pir_log *log)
{
    reader r = start_reading(log);
    while (next_line(&r)) {
        pir_span prefix = {0};
        const char *brace = find_opening(&r, &prefix);
        if (brace && !read_dump(&r, brace, prefix))
            return false;
        if (!brace && !is_comment(r.line))
            note_title(&r);
        r.after_op = !brace && pir_find_op_start(r.line);
    }
    log->last_banner.line = r.title_number;
    return !r.under_banner || describe(&r, r.title, &log->last_banner);
}

/* Ops that were pasted without their braces are one program, up to the last op or brace. */
static bool find_loose_ops(pir_log *log)
{
    reader r = start_reading(log);
    const char *op = NULL;
    while (!op && next_line(&r))
        op = is_comment(r.line) ? NULL : pir_find_op_start(r.line);
    if (!op)
        return true;
    pir_context *ctx = log->source->ctx;
    found_dump found = {{.title = "", .line = r.number, .complete = true}, r.line};
    pir_span prefix = pir_trim(pir_span_between(r.line.data, op));
    if (pir_span_find(prefix, "{") || !(prefix.data = pir_intern(ctx, prefix)))
        return prefix.data != NULL;
    do {
        pir_span line = after(r.line, pir_match_prefix(r.line, prefix));
        erase(&r, pir_span_between(r.line.data, line.data));
        if (pir_span_starts_with(pir_trim(line), "(") ||
            pir_span_starts_with(pir_trim(line), "}") || pir_span_find(line, "->"))
            found.text = pir_span_between(found.text.data, line.data + line.len);
    } while (next_line(&r));
    return PIR_PUSH(ctx, &log->dumps, found);
}

pir_log *pir_log_read(pir_source *source)
{
    pir_span text = source->quotable.text;
    pir_log *log = pir_alloc(source->ctx, 1, sizeof *log);
    if (!log)
        return NULL;
    log->source = source;
    if ((log->text = pir_alloc(source->ctx, text.len + 1, 1))) {
        pir_erase_invisibles(memcpy(log->text, text.data, text.len), text.len);
        if (find_dumps(log) && (log->dumps.count || find_loose_ops(log)))
            return log;
    }
    pir_log_destroy(log);
    return NULL;
}

void pir_log_destroy(pir_log *log)
{
    if (!log)
        return;
    free(log->text);
    free(log->dumps.items);
    free(log);
}

size_t pir_log_num_dumps(const pir_log *log)
{
    return log->dumps.count;
}

const pir_dump *pir_log_dump(const pir_log *log, size_t index)
{
    return &log->dumps.items[index].dump;
}

bool pir_log_same_dumps(const pir_log *log, size_t first, size_t second)
{
    return pir_span_equal(pir_trim(log->dumps.items[first].text),
                          pir_trim(log->dumps.items[second].text));
}

const pir_dump *pir_log_last_banner(const pir_log *log)
{
    return log->last_banner.title ? &log->last_banner : NULL;
}

pir_module *pir_log_parse(const pir_log *log, size_t index)
{
    const found_dump *found = &log->dumps.items[index];
    pir_source *source = log->source;
    pir_lexer lx =
        pir_lexer_start(source->ctx, found->text, source->quotable.name, found->dump.line);
    lx.has_erased = true;
    return pir_parse_text(source, lx);
}
