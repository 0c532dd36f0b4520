#include "opt/expected.h"

#include <stdlib.h>
#include <string.h>

static void complain(expectations *e, uint32_t line, const char *what, pir_severity severity,
                     const char *text, size_t len)
{
    fprintf(stderr, "%s:%u:1: error: %s %s: %.*s\n", e->file, line, what,
            pir_severity_name(severity), (int)len, text);
    e->failed = true;
}

static const char *find(const char *begin, const char *end, const char *word)
{
    return memmem(begin, (size_t)(end - begin), word, strlen(word));
}

static bool take(const char **p, const char *end, const char *word)
{
    bool found = find(*p, end, word) == *p;
    *p += found ? strlen(word) : 0;
    return found;
}

/* Reads `@+1`, `@-2`, `@below` or `@above`, if there is one. `{{` follows on the line. */
static long read_offset(const char *p, const char *end)
{
    p += strspn(p, " ");
    if (!take(&p, end, "@"))
        return 0;
    return take(&p, end, "below") ? 1 : take(&p, end, "above") ? -1 : strtol(p, NULL, 10);
}

static void read_comment(expectations *e, const char *p, const char *end, uint32_t line)
{
    while ((p = find(p, end, "expected-"))) {
        pir_severity severity = PIR_ERROR;
        p += strlen("expected-");
        while (severity <= PIR_REMARK && !take(&p, end, pir_severity_name(severity)))
            severity++;
        if (severity > PIR_REMARK)
            continue;
        const char *open = find(p, end, "{{");
        const char *close = open ? find(open, end, "}}") : NULL;
        if (!close) {
            complain(e, line, "no {{text}} for this expected", severity, "", 0);
            return;
        }
        e->items = allocate(e->items, e->count + 1, sizeof *e->items);
        e->items[e->count++] = (expectation){severity, (uint32_t)(line + read_offset(p, end)), line,
                                             open + 2, (size_t)(close - open - 2)};
        p = close;
    }
}

/* One without a line meets an expectation anywhere. Notes need not be expected. */
static void check(const pir_diagnostic *diagnostic, void *user)
{
    expectations *e = user;
    const char *message = diagnostic->message;
    uint32_t line = diagnostic->location.line;
    for (expectation *x = e->items; x && x < e->items + e->count; x++) {
        if (!x->met && x->severity == diagnostic->severity && (x->line == line || !line) &&
            memmem(message, strlen(message), x->text, x->len)) {
            x->met = true;
            return;
        }
    }
    if (diagnostic->severity != PIR_NOTE)
        complain(e, line ? line : 1, "unexpected", diagnostic->severity, message, strlen(message));
}

void start_expecting(expectations *e, pir_context *ctx, const pir_source *source)
{
    size_t len = 0;
    const char *p = pir_source_text(source, &len);
    const char *end = p + len;
    *e = (expectations){pir_source_name(source)};
    for (uint32_t line = 1; p < end; line++) {
        const char *newline = find(p, end, "\n");
        const char *comment = find(p, newline ? newline : end, "//");
        if (comment)
            read_comment(e, comment, newline ? newline : end, line);
        p = newline ? newline + 1 : end;
    }
    pir_context_set_diag_handler(ctx, check, e);
}

bool end_expecting(expectations *e, pir_context *ctx)
{
    pir_context_set_diag_handler(ctx, show_diagnostic, TOOL_NAME);
    for (const expectation *x = e->items; x && x < e->items + e->count; x++)
        if (!x->met)
            complain(e, x->comment_line, "missing", x->severity, x->text, x->len);
    free(e->items);
    return !e->failed;
}
