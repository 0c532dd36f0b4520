/* Runs the parts of a test file one by one, and goes on after a failure. */
#include "opt/expected.h"
#include "opt/job.h"
#include "opt/test_file.h"

#include <stdlib.h>
#include <string.h>

static pir_module *parse_part(const settings *s, pir_source *source)
{
    pir_source_set_excerpt(source, s->load.excerpt);
    return s->load.dump_name ? pir_source_parse_named(source, s->load.dump_name)
                             : pir_source_parse(source, s->load.dump);
}

/* As a label, it keeps the checks of one part from matching the text of another. */
static void separate_parts(const settings *s, text *out)
{
    if (s->save.format == PIR_FORMAT_CHECKS) {
        append_string(out, "// ");
        append_string(out, s->save.checks.prefix ? s->save.checks.prefix : "CHECK");
        append_string(out, LABEL_OF_PART);
    } else {
        append_string(out, SEPARATOR "\n");
    }
}

static bool run_part(watch *w, const pir_source *whole, part p, text *out)
{
    const settings *s = w->settings;
    double start = cpu_seconds();
    pir_source *source = pir_source_create(w->ctx, pir_source_name(whole), p.begin,
                                           (size_t)(p.end - p.begin), p.line);
    pir_module *module = source ? parse_part(s, source) : NULL;
    pir_source_destroy(source);
    add_time(w, "read", cpu_seconds() - start);
    bool ok = module && transform(w, module);
    if (ok && s->summary)
        ok = pir_module_write_summary(module, append, out);
    else if (ok && s->save.format == PIR_FORMAT_JSON)
        ok = pir_module_write_json(module, append, out);
    else if (ok && s->save.format == PIR_FORMAT_CHECKS)
        ok = pir_module_write_checks(module, &s->save.print, &s->save.checks, append, out);
    else if (ok)
        ok = pir_module_print(module, &s->save.print, append, out);
    pir_module_destroy(module);
    return ok;
}

/* A part that holds only comments is passed over, unless every part does. */
static bool run_parts(watch *w, const pir_source *source, text *out)
{
    const part whole = whole_of(source);
    size_t count = 0;
    bool ok = true;
    for (part rest = whole; rest.begin < rest.end;) {
        part p = take_part(&rest, w->settings->split_input);
        if (p.has_code && count++)
            separate_parts(w->settings, out);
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
