#include "opt/expected.h"

#include <stdlib.h>
#include <string.h>

static void complain(expectations *e, uint32_t line, const char *what, pir_severity severity,
                     const char *detail, size_t len)
{
    fprintf(stderr, "%s:%u:1: error: %s %s: %.*s\n", e->file, line, what,
            pir_severity_name(severity), (int)len, detail);
    e->failed = true;
}

/* Reads `@+1`, `@-2`, `@below` or `@above`, if there is one. `{{` follows on the line. */
static void read_place(designator *d, const char *p, const char *end)
{
    d->place = d->place_end = p = skip(p, end, " ");
    if (!take(&p, end, "@"))
        return;
    d->offset = take(&p, end, "below") ? 1 : take(&p, end, "above") ? -1 : 0;
    char *after = NULL;
    if (!d->offset)
        d->offset = strtol(p, &after, 10);
    d->place_end = after ? after : p;
}

/* A text with regexes has braces inside, so it reaches to the last ones. */
static const char *find_close(const char *open, const char *end, bool is_regex)
{
    const char *close = find(open, end, "}}");
    for (const char *next; is_regex && close && (next = find(close + 1, end, "}}"));)
        close = next;
    return close;
}

part comment_of(part line)
{
    const char *slashes = find(line.begin, line.end, "//");
    return (part){slashes ? slashes : line.end, line.end, line.line};
}

bool take_designator(part *comment, designator *d)
{
    const char *end = comment->end;
    for (const char *p = comment->begin; (p = find(p, end, "expected-"));) {
        *d = (designator){PIR_ERROR};
        p += strlen("expected-");
        while (d->severity <= PIR_REMARK && !take(&p, end, pir_severity_name(d->severity)))
            d->severity++;
        if (d->severity > PIR_REMARK)
            continue;
        d->is_regex = take(&p, end, "-re");
        const char *open = find(p, end, "{{");
        const char *close = open ? find_close(open, end, d->is_regex) : NULL;
        if (close) {
            read_place(d, p, end);
            d->text = open + 2;
            d->len = (size_t)(close - d->text);
        }
        comment->begin = close ? close : end;
        return true;
    }
    return false;
}

/* What stands between {{ and }} is a regex, and the rest is plain. Fails if one is left open. */
static bool translate(const char *p, const char *end, text *pattern)
{
    append_string(pattern, "");
    while (p < end) {
        if (!take(&p, end, "{{")) {
            append_string(pattern, *p && strchr("\\^$.|?*+()[{", *p) ? "\\" : "");
            append(p++, 1, pattern);
            continue;
        }
        const char *close = find(p, end, "}}");
        if (!close)
            return false;
        append_string(pattern, "(");
        append_between(pattern, p, close);
        append_string(pattern, ")");
        p = close + 2;
    }
    return true;
}

static regex_t *compile(expectations *e, const designator *d, uint32_t line)
{
    char reason[100] = "a {{ has no }}";
    text pattern = {0};
    regex_t *regex = allocate(NULL, 1, sizeof *regex);
    bool is_closed = translate(d->text, d->text + d->len, &pattern);
    int fault = is_closed ? regcomp(regex, pattern.data, REG_EXTENDED | REG_NOSUB) : 0;
    free(pattern.data);
    if (is_closed && !fault)
        return regex;
    if (fault)
        regerror(fault, regex, reason, sizeof reason);
    complain(e, line, "bad regex in this expected", d->severity, reason, strlen(reason));
    free(regex);
    return NULL;
}

static void expect(expectations *e, const designator *d, uint32_t line)
{
    if (!d->text) {
        complain(e, line, "no {{text}} for this expected", d->severity, "", 0);
        return;
    }
    regex_t *regex = d->is_regex ? compile(e, d, line) : NULL;
    if (d->is_regex && !regex)
        return;
    e->items = allocate(e->items, e->count + 1, sizeof *e->items);
    e->items[e->count++] =
        (expectation){d->severity, line + (uint32_t)d->offset, line, d->text, d->len, regex};
}

static bool matches(const expectation *x, const char *message)
{
    return x->regex ? regexec(x->regex, message, 0, NULL, 0) == 0
                    : memmem(message, strlen(message), x->text, x->len) != NULL;
}

/* One without a line meets an expectation anywhere. Notes need not be expected. */
static void check(const pir_diagnostic *diagnostic, void *user)
{
    expectations *e = user;
    const char *message = diagnostic->message;
    uint32_t line = diagnostic->location.line;
    for (expectation *x = e->items; x && x < e->items + e->count; x++) {
        if (!x->met && x->severity == diagnostic->severity && (x->line == line || !line) &&
            matches(x, message)) {
            x->met = true;
            return;
        }
    }
    if (diagnostic->severity != PIR_NOTE)
        complain(e, line ? line : 1, "unexpected", diagnostic->severity, message, strlen(message));
}

void start_expecting(expectations *e, pir_context *ctx, const pir_source *source)
{
    *e = (expectations){pir_source_name(source)};
    for (part rest = whole_of(source); rest.begin < rest.end;) {
        part comment = comment_of(take_line(&rest));
        for (designator d; take_designator(&comment, &d);)
            expect(e, &d, comment.line);
    }
    pir_context_set_diag_handler(ctx, check, e);
}

bool end_expecting(expectations *e, pir_context *ctx)
{
    pir_context_set_diag_handler(ctx, show_diagnostic, TOOL_NAME);
    for (const expectation *x = e->items; x && x < e->items + e->count; x++) {
        if (!x->met)
            complain(e, x->comment_line, "missing", x->severity, x->text, x->len);
        if (x->regex)
            regfree(x->regex);
        free(x->regex);
    }
    free(e->items);
    return !e->failed;
}
