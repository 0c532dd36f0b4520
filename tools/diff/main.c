/* pir-diff: shows what passes did, and whether that was safe. */
#include "diff/history.h"

#include <stdlib.h>
#include <string.h>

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
    "or with --prove all proved, on the conditions of --allow at most; 1 different, not proved,\n"
    "or a pass never finished; 2 trouble.\n";

static const char examples[] = "  pir-diff paddle.log --stat\n"
                               "  pir-diff paddle.log --prove --allow=all\n"
                               "  pir-diff paddle.log --pass=constant_folding_pass\n"
                               "  pir-diff paddle.log --trace=last:%12 --hide-attrs\n"
                               "  pir-diff paddle.log --html=passes.html\n"
                               "  pir-diff --prove model.json smaller.json\n";

typedef struct settings {
    word_list passes;
    word_list dumps;
    word_list ops;
    word_list read_only;
    word_list plugins;
    word_list rules;
    word_list allowed;
    const char *html;
    const char *trace;
    bool hide_attrs;
    bool brief;
    bool stat;
    bool json;
    bool prove;
    bool excerpt;
} settings;

typedef struct writing {
    const history *h;
    pir_report_form form;
    const char *value; /* to trace */
} writing;

static bool write_report(pir_write_fn *write, void *sink, void *user)
{
    const writing *w = user;
    return pir_write_report(w->h->ctx, &w->h->report, w->form, write, sink);
}

/* The %N of --trace=DUMP:%N, or NULL. */
static const char *traced_value(const char *trace)
{
    const char *colon = strrchr(trace, ':');
    return colon && colon != trace && colon[1] == '%' ? colon + 1 : NULL;
}

static bool write_trace(pir_write_fn *write, void *sink, void *user)
{
    const writing *w = user;
    return pir_write_trace(&w->h->report, w->h->traced_dump, w->h->traced, w->value, write, sink);
}

static unsigned condition_named(const char *word)
{
    for (unsigned bit = 1; bit <= PIR_ALL_CONDITIONS; bit *= 2)
        if (strcmp(word, pir_condition_name(bit)) == 0)
            return bit;
    return strcmp(word, "all") == 0 ? PIR_ALL_CONDITIONS : 0;
}

static int status_of(const pir_step_report *report, const settings *s)
{
    unsigned allowed = 0;
    for (size_t i = 0; i < s->allowed.count; i++)
        allowed |= condition_named(s->allowed.items[i]);
    for (const pir_report_step *step = report->steps;
         step && step < report->steps + report->num_steps; step++)
        if (s->prove ? step->proof->mismatch || step->proof->conditions & ~allowed
                     : step->is_unloaded || (step->diff && !pir_diff_is_empty(step->diff)))
            return EXIT_DIFFERENT;
    return report->unfinished ? EXIT_DIFFERENT : EXIT_SAME;
}

/* A page comes with the summary alone. */
static bool write_all(const settings *s, history *h)
{
    pir_report_form form = s->json                ? PIR_REPORT_JSON
                           : s->brief && s->prove ? PIR_REPORT_JUDGED_REWRITES
                           : s->brief             ? PIR_REPORT_REWRITES
                           : s->prove && !s->stat ? PIR_REPORT_PROOFS
                           : s->stat || s->html   ? PIR_REPORT_STAT
                                                  : PIR_REPORT_FULL;
    h->shows_progress = true;
    if (s->html && !pir_write_file(h->ctx, s->html, write_report, &(writing){h, PIR_REPORT_HTML}))
        return false;
    if (s->prove && h->has_text)
        pir_report(h->ctx, PIR_NOTE, (pir_location){0},
                   "constants in text are compared as printed, and Paddle prints six digits");
    end_progress();
    h->shows_progress = !pir_is_terminal(stdout);
    h->report.colour = wants_colour(stdout);
    if (s->trace)
        return pir_write_file(h->ctx, "-", write_trace,
                              &(writing){h, .value = traced_value(s->trace)});
    return pir_write_file(h->ctx, "-", write_report, &(writing){h, form});
}

static void point_to_counterexample(const history *h)
{
    for (size_t i = 0; i < h->report.num_steps; i++) {
        const pir_proof *proof = h->report.steps[i].proof;
        if (proof && proof->mismatch) {
            pir_report(h->ctx, PIR_NOTE, (pir_location){0},
                       "`pir-paddle compare` on the same files looks for a counterexample");
            return;
        }
    }
}

static int run(const settings *s, char **paths, int count)
{
    history h = {start_tool(TOOL_NAME), &s->passes, &s->dumps,
                 .proves = s->prove || s->html || s->brief};
    size_t len = s->trace ? (size_t)(traced_value(s->trace) - 1 - s->trace) : 0;
    char *traced_name = s->trace ? memcpy(allocate(NULL, len + 1, 1), s->trace, len) : NULL;
    if (traced_name)
        traced_name[len] = 0;
    h.traced_name = traced_name;
    h.report.hide_attrs = s->hide_attrs;
    h.report.ops = (const char *const *)s->ops.items;
    h.report.num_ops = s->ops.count;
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
    end_progress();
    if (ok && s->prove && !s->json)
        point_to_counterexample(&h);
    int status = !ok ? EXIT_TROUBLE : s->trace ? EXIT_SAME : status_of(&h.report, s);
    free(traced_name);
    free_history(&h);
    pir_context_destroy(h.ctx);
    return status;
}

static void check_usage(const settings *s, int count)
{
    if (count != 1 && count != 2)
        usage_error(TOOL_NAME, "give one log, or two programs");
    if (count == 2 && (s->passes.count || s->dumps.count))
        usage_error(TOOL_NAME, "--%s picks from a log, and two programs are one step",
                    s->passes.count ? "pass" : "dumps");
    if (s->dumps.count && s->dumps.count != 2)
        usage_error(TOOL_NAME, "--dumps takes two dumps, as in --dumps=3,9");
    if (s->dumps.count && s->passes.count)
        usage_error(TOOL_NAME, "--dumps and --pass both pick what to compare; give one");
    if (s->trace && !traced_value(s->trace))
        usage_error(TOOL_NAME, "--trace takes a dump and a value, as in --trace=3:%%12; not '%s'",
                    s->trace);
    if (s->trace && (s->passes.count || s->dumps.count || s->ops.count))
        usage_error(TOOL_NAME,
                    "--trace follows its op through every step, without --pass, --dumps or --op");
    if (s->trace && (s->stat || s->brief || s->json || s->prove || s->html))
        usage_error(
            TOOL_NAME,
            "--trace is a report of its own, without --stat, --brief, --json, --prove or --html");
    if (s->brief && (s->stat || s->json || s->ops.count))
        usage_error(TOOL_NAME, "--brief is a report of its own, without --stat, --json or --op");
    if (s->allowed.count && !s->prove)
        usage_error(TOOL_NAME, "--allow is for the conditions of --prove");
    for (size_t i = 0; i < s->allowed.count; i++)
        if (!condition_named(s->allowed.items[i]))
            usage_error(TOOL_NAME, "--allow takes rounding, constants, kernels or all; not '%s'",
                        s->allowed.items[i]);
    if (s->ops.count && (s->html || (s->prove && !s->stat && !s->json)))
        usage_error(TOOL_NAME, "--op narrows the diff, --stat and --json, but not %s",
                    s->html ? "the page, which has a search" : "a proof; add --stat to see both");
}

int main(int argc, char **argv)
{
    settings s = {0};
    const flag flags[] = {
        {FLAG_HEADING, "What to compare"},
        {FLAG_LIST, "pass", "NAME,NAME", &s.passes, "only these passes of the log"},
        {FLAG_LIST, "dumps", "A,B", &s.dumps, "these two dumps of the log, as in --dumps=3,9"},
        {FLAG_SWITCH, "excerpt", NULL, &s.excerpt, "read pastes from the middle of programs"},
        {FLAG_SWITCH, "prove", NULL, &s.prove, "prove that each later program does the same"},
        {FLAG_LIST, "allow", "CONDITION,...", &s.allowed,
         "accept rounding, constants, kernels, or all"},
        {FLAG_REPEAT, "rules", "FILE", &s.rules, "let the prover take these rules on trust"},
        {FLAG_LIST, "assume-read-only", "OP,OP", &s.read_only,
         "these custom ops do not write their operands"},
        {FLAG_REPEAT, "load-plugin", "FILE", &s.plugins, "register the ops of a shared library"},

        {FLAG_HEADING, "Output"},
        {FLAG_SWITCH, "stat", NULL, &s.stat, "one line a pass, and no details"},
        {FLAG_SWITCH, "brief", NULL, &s.brief,
         "only the rewrites, with like ones counted together"},
        {FLAG_LIST, "op", "NAME,NAME", &s.ops, "only the changes to these ops"},
        {FLAG_SWITCH, "hide-attrs", NULL, &s.hide_attrs,
         "leave attributes out; name those that differ"},
        {FLAG_TEXT, "trace", "DUMP:%N", &s.trace,
         "the history of the op that gives %N in that dump"},
        {FLAG_SWITCH, "json", NULL, &s.json, "the counts and the proofs as JSON"},
        {FLAG_TEXT, "html", "FILE", &s.html, "write one page with every diff and proof"},
    };
    const tool t = {TOOL_NAME, usage, examples, flags, PIR_COUNT_OF(flags)};

    int first = read_flags(&t, argc, argv);
    int count = argc - first;
    check_usage(&s, count);
    int status = run(&s, argv + first, count);
    free_flags(&t);
    return status;
}
