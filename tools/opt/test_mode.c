/* Runs the parts of a test file one by one, and goes on after a failure. */
#include "opt/expected.h"
#include "opt/job.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATOR "// -----"

typedef struct part {
    const char *begin;
    const char *end;
    uint32_t line;
    bool has_code;
} part;

typedef struct text {
    char *data;
    size_t len;
} text;

static bool append(const char *data, size_t size, void *user)
{
    text *t = user;
    t->data = allocate(t->data, t->len + size, 1);
    memcpy(t->data + t->len, data, size);
    t->len += size;
    return true;
}

static bool write_collected(pir_write_fn *write, void *sink, void *user)
{
    const text *t = user;
    return write(t->data, t->len, sink);
}

static bool starts_with(const char *p, const char *end, const char *word)
{
    return (size_t)(end - p) >= strlen(word) && memcmp(p, word, strlen(word)) == 0;
}

/* Takes the next part off the front of `rest`. */
static part take_part(part *rest, bool split)
{
    part front = {rest->begin, rest->begin, rest->line};
    while (rest->begin < rest->end) {
        const char *p = rest->begin;
        const char *newline = memchr(p, '\n', (size_t)(rest->end - p));
        rest->begin = newline ? newline + 1 : rest->end;
        rest->line++;
        while (p < rest->begin && *p && strchr(" \t\r\n\xEF\xBB\xBF", *p))
            p++;
        if (split && starts_with(p, rest->begin, SEPARATOR) &&
            !starts_with(p, rest->begin, SEPARATOR "-"))
            break;
        front.has_code |= p < rest->begin && !starts_with(p, rest->begin, "//");
        front.end = rest->begin;
    }
    return front;
}

static bool run_part(watch *w, const pir_source *whole, part p, text *out)
{
    const settings *s = w->settings;
    double start = cpu_seconds();
    pir_source *source = pir_source_create(w->ctx, pir_source_name(whole), p.begin,
                                           (size_t)(p.end - p.begin), p.line);
    pir_module *module = source ? pir_source_parse(source, s->load.dump) : NULL;
    pir_source_destroy(source);
    add_time(w, "read", cpu_seconds() - start);
    bool ok = module && transform(w, module);
    if (ok && s->summary)
        ok = pir_module_write_summary(module, append, out);
    else if (ok && s->save.format == PIR_FORMAT_JSON)
        ok = pir_module_write_json(module, append, out);
    else if (ok)
        ok = pir_module_print(module, &s->save.print, append, out);
    pir_module_destroy(module);
    return ok;
}

/* A part that holds only comments is passed over, unless every part does. */
static bool run_parts(watch *w, const pir_source *source, text *out)
{
    size_t len = 0;
    const char *begin = pir_source_text(source, &len);
    const part whole = {begin, begin + len, 1};
    size_t count = 0;
    bool ok = true;
    for (part rest = whole; rest.begin < rest.end;) {
        part p = take_part(&rest, w->settings->split_input);
        if (p.has_code && count++)
            append(SEPARATOR "\n", strlen(SEPARATOR "\n"), out);
        if (p.has_code)
            ok &= run_part(w, source, p, out);
    }
    return count ? ok : run_part(w, source, whole, out);
}

bool run_as_test(watch *w)
{
    const settings *s = w->settings;
    pir_source *source = spares_input(w, s->output) ? pir_source_open(w->ctx, s->input) : NULL;
    if (!source)
        return false;
    expectations expected;
    text out = {0};
    if (s->verify_diagnostics)
        start_expecting(&expected, w->ctx, source);
    bool ok = run_parts(w, source, &out);
    if (s->verify_diagnostics)
        ok = end_expecting(&expected, w->ctx);
    if (ok || strcmp(s->output, "-") == 0)
        ok &= pir_write_file(w->ctx, s->output, write_collected, &out);
    free(out.data);
    pir_source_destroy(source);
    return ok;
}
