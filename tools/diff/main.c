/* pir-diff: shows what passes did, and whether that was safe. */
#include "diff/history.h"

enum {
    EXIT_SAME = 0,
    EXIT_DIFFERENT = 1,
    EXIT_TROUBLE = 2,
};

static const char usage[] =
    "Usage: pir-diff [OPTIONS] LOG\n"
    "       pir-diff [OPTIONS] A B\n"
    "\n"
    "Compares the dumps before and after each pass of a Paddle log, or two programs as text or\n"
    "JSON. Lines start with - removed, + added, ! changed or ~ rewired. Exit status: 0 the same,\n"
    "or with --prove all proved; 1 different, not proved, or a pass never finished; 2 trouble.\n";

static const char examples[] = "  pir-diff paddle.log --stat\n"
                               "  pir-diff paddle.log --pass=constant_folding_pass\n"
                               "  pir-diff paddle.log --html=passes.html\n"
                               "  pir-diff --prove model.json smaller.json\n";

typedef struct settings {
    word_list passes;
    word_list read_only;
    word_list plugins;
    word_list rules;
    const char *html;
    bool stat;
    bool json;
    bool prove;
    bool excerpt;
} settings;

typedef struct writing {
    const history *h;
    pir_report_form form;
} writing;

static bool write_report(pir_write_fn *write, void *sink, void *user)
{
    const writing *w = user;
    return pir_write_report(w->h->ctx, &w->h->report, w->form, write, sink);
}

static int status_of(const pir_step_report *report, bool by_proof)
{
    for (const pir_report_step *step = report->steps;
         step && step < report->steps + report->num_steps; step++)
        if (by_proof ? !step->proof->proved : step->diff && !pir_diff_is_empty(step->diff))
            return EXIT_DIFFERENT;
    return report->unfinished ? EXIT_DIFFERENT : EXIT_SAME;
}

/* A page comes with the summary alone. */
static bool write_all(const settings *s, history *h)
{
    pir_report_form form = s->json                ? PIR_REPORT_JSON
                           : s->prove && !s->stat ? PIR_REPORT_PROOFS
                           : s->stat || s->html   ? PIR_REPORT_STAT
                                                  : PIR_REPORT_FULL;
    if (s->html && !pir_write_file(h->ctx, s->html, write_report, &(writing){h, PIR_REPORT_HTML}))
        return false;
    if (s->prove && h->has_text)
        pir_report(h->ctx, PIR_NOTE, (pir_location){0},
                   "constants in text are compared as printed, and Paddle prints six digits");
    h->report.colour = wants_colour(stdout);
    return pir_write_file(h->ctx, "-", write_report, &(writing){h, form});
}

static int run(const settings *s, char **paths, int count)
{
    history h = {start_tool(TOOL_NAME), &s->passes, s->prove || s->html};
    h.excerpt = s->excerpt;
    bool ok = true;
    for (int i = 0; s->html && i < count; i++)
        ok = ok && pir_output_spares(h.ctx, s->html, paths[i], NULL);
    for (size_t i = 0; i < s->plugins.count; i++)
        ok = ok && pir_plugin_load(h.ctx, NULL, s->plugins.items[i]);
    for (size_t i = 0; i < s->rules.count; i++)
        ok = ok && read_rules(&h, s->rules.items[i]);
    for (size_t i = 0; i < s->read_only.count; i++)
        ok &= pir_context_assume_read_only(h.ctx, s->read_only.items[i]);
    ok = ok && (count == 1 ? read_log(&h, paths[0]) : read_pair(&h, paths[0], paths[1]));
    if (ok || h.report.num_steps)
        ok &= write_all(s, &h);
    int status = ok ? status_of(&h.report, s->prove) : EXIT_TROUBLE;
    free_history(&h);
    pir_context_destroy(h.ctx);
    return status;
}

int main(int argc, char **argv)
{
    settings s = {0};
    const flag flags[] = {
        {FLAG_HEADING, "What to compare"},
        {FLAG_LIST, "pass", "NAME,NAME", &s.passes, "only these passes of the log"},
        {FLAG_SWITCH, "excerpt", NULL, &s.excerpt, "read pastes from the middle of programs"},
        {FLAG_SWITCH, "prove", NULL, &s.prove, "prove that each later program does the same"},
        {FLAG_REPEAT, "rules", "FILE", &s.rules, "let the prover take these rules on trust"},
        {FLAG_LIST, "assume-read-only", "OP,OP", &s.read_only,
         "these custom ops do not write their operands"},
        {FLAG_REPEAT, "load-plugin", "FILE", &s.plugins, "register the ops of a shared library"},

        {FLAG_HEADING, "Output"},
        {FLAG_SWITCH, "stat", NULL, &s.stat, "one line a pass, and no details"},
        {FLAG_SWITCH, "json", NULL, &s.json, "the counts and the proofs as JSON"},
        {FLAG_TEXT, "html", "FILE", &s.html, "write one page with every diff and proof"},
    };
    const tool t = {TOOL_NAME, usage, examples, flags, PIR_COUNT_OF(flags)};

    int first = read_flags(&t, argc, argv);
    int count = argc - first;
    if (count != 1 && count != 2)
        usage_error(TOOL_NAME, "give one log, or two programs");
    if (count == 2 && s.passes.count)
        usage_error(TOOL_NAME, "--pass picks from a log, and two programs are one step");
    int status = run(&s, argv + first, count);
    free_flags(&t);
    return status;
}
