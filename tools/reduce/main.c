/* pir-reduce: shrinks a program while a command says that its fault is still there. */
#include "reduce/tries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_JOBS = 256,
    /* Without --timeout, a try gets this many times as long as the first, and this many seconds. */
    PATIENCE = 10,
};

static const char usage[] =
    "Usage: pir-reduce INPUT --test=COMMAND -o OUTPUT [OPTIONS]\n"
    "\n"
    "Runs `COMMAND FILE` on smaller and smaller programs, and keeps in OUTPUT the smallest on "
    "which\n"
    "it exits with 0. FILE has the format of INPUT, and its weights beside it. Ctrl-C loses\n"
    "nothing. Exit status: 0 done, 1 bad input or one without the fault, 2 bad usage.\n";

static const char examples[] =
    "  pir-reduce model.json --test=./still-crashes.sh -o small.json -j 8\n"
    "  pir-reduce big.pir --test='! pir-opt --rules=my.rules' -o small.pir\n";

typedef struct reduction {
    const char *input;
    const char *output;
    pir_load_options load;
    double limit; /* 0 until it is known */
    size_t jobs;
    bool quiet;

    tester tester;
    pir_reducer *reducer;
    trial trials[MAX_JOBS]; /* oldest first */
    size_t num_running;
    size_t num_judged;
    size_t num_timed_out;
    pir_module *best;
} reduction;

static bool start_trials(reduction *r)
{
    while (r->num_running < (r->best ? r->jobs : 1)) {
        pir_module *candidate = NULL;
        if (!pir_reducer_next(r->reducer, &candidate))
            return false;
        if (!candidate)
            break;
        if (!start_trial(&r->tester, &r->trials[r->num_running++], candidate))
            return false;
    }
    return true;
}

static void end_oldest_trials(reduction *r, size_t count)
{
    for (size_t i = 0; i < count; i++)
        end_trial(&r->trials[i]);
    r->num_running -= count;
    memmove(r->trials, r->trials + count, r->num_running * sizeof *r->trials);
}

static bool refuse_input(const reduction *r, outcome found)
{
    pir_location input = {r->input};
    if (found == TIMED_OUT)
        pir_report(r->tester.ctx, PIR_ERROR, input,
                   "the test is still running on the whole program after %g s; raise --timeout",
                   r->limit);
    else
        pir_report(r->tester.ctx, PIR_ERROR, input,
                   "the whole program does not have the fault: the test exits with %d, and 0 "
                   "would mean that it is there",
                   r->trials[0].status);
    show_output(&r->trials[0], stderr);
    return false;
}

static bool save_best(const reduction *r)
{
    pir_save_options options = {.no_weights = r->tester.save.no_weights};
    return pir_module_save(r->best, r->output, &options);
}

static bool keep_oldest(reduction *r)
{
    trial *oldest = &r->trials[0];
    if (!r->limit)
        r->limit = PATIENCE * (oldest->seconds > 1 ? oldest->seconds : 1);
    pir_module_destroy(r->best);
    r->best = oldest->candidate;
    oldest->candidate = NULL;
    if (!r->quiet)
        fprintf(stderr, "try %zu: %zu ops (%s)\n", r->num_judged, pir_module_num_ops(r->best),
                pir_reducer_step(r->reducer));
    return !is_replaceable(r->output) || save_best(r);
}

static bool search(reduction *r)
{
    while (start_trials(r)) {
        outcome found = r->num_running
                            ? await_trial(&r->tester, r->trials, r->limit ? r->limit : INFINITY)
                            : INTERRUPTED;
        if (found == INTERRUPTED)
            return r->best && (is_replaceable(r->output) || save_best(r));
        if (!r->best && found != HAS_FAULT)
            return refuse_input(r, found);
        r->num_judged++;
        r->num_timed_out += found == TIMED_OUT;
        if ((found == HAS_FAULT && !keep_oldest(r)) ||
            !pir_reducer_judge(r->reducer, found == HAS_FAULT))
            return false;
        end_oldest_trials(r, found == HAS_FAULT ? r->num_running : 1);
    }
    return false;
}

static void sum_up(const reduction *r, const pir_module *whole)
{
    fprintf(stderr, "%s%s has %zu of %zu ops, after %zu tries",
            r->tester.is_interrupted ? "interrupted: " : "", r->output, pir_module_num_ops(r->best),
            pir_module_num_ops(whole), r->num_judged);
    if (r->num_timed_out)
        fprintf(stderr, "; %zu ran for over %g s, and count as without the fault", r->num_timed_out,
                r->limit);
    fputc('\n', stderr);
}

static bool has_weights(const pir_module *module)
{
    size_t count = 0;
    pir_port *weights = pir_module_weights(module, &count);
    bool found = count && pir_module_weight(module, weights->name);
    free(weights);
    return found;
}

static bool reduce(reduction *r, const pir_module *whole)
{
    bool is_model = pir_module_format_version(whole);
    r->tester.file_name = is_model ? "candidate.json" : "candidate.pir";
    r->tester.save.no_weights = !has_weights(whole);
    bool ok = start_tester(&r->tester) && (r->reducer = pir_reducer_create(whole)) && search(r);
    end_oldest_trials(r, r->num_running);
    if (ok && !r->quiet)
        sum_up(r, whole);
    pir_module_destroy(r->best);
    pir_reducer_destroy(r->reducer);
    end_tester(&r->tester);
    return ok;
}

static void read_numbers(reduction *r, const char *jobs, const char *limit)
{
    long long number = 1;
    char *end = NULL;
    if (jobs && (!read_integer(jobs, &number) || number < 1 || number > MAX_JOBS))
        usage_error(TOOL_NAME, "-j takes a number from 1 to %d, not '%s'", MAX_JOBS, jobs);
    r->jobs = (size_t)number;
    if (limit && (!((r->limit = strtod(limit, &end)) > 0) || *end))
        usage_error(TOOL_NAME, "--timeout takes a number of seconds above 0, not '%s'", limit);
}

int main(int argc, char **argv)
{
    reduction r = {0};
    const char *dump = NULL;
    const char *jobs = NULL;
    const char *limit = NULL;
    word_list plugins = {0};
    const flag flags[] = {
        {FLAG_HEADING, "Input and output"},
        {FLAG_TEXT, "dump", "N|last|after:PASS", &dump,
         "pick one program of a log; also before:PASS"},
        {FLAG_TEXT, "weights", "FILE", &r.load.weights, "default: the .pdiparams beside the input"},
        {FLAG_SWITCH, "no-weights", NULL, &r.load.no_weights, "neither read nor write weights"},
        {FLAG_REPEAT, "load-plugin", "FILE", &plugins, "register the ops of a shared library"},
        {FLAG_TEXT, "o", "FILE", &r.output, "where to keep the smallest program so far"},
        {FLAG_SWITCH, "quiet", NULL, &r.quiet, "show no progress"},

        {FLAG_HEADING, "The test"},
        {FLAG_TEXT, "test", "COMMAND", &r.tester.command, "a program, or a line for the shell"},
        {FLAG_TEXT, "timeout", "SECONDS", &limit,
         "for each try; default: 10 times the first, and 10 or more"},
        {FLAG_TEXT, "j", "N", &jobs, "run N tries at once; the result is the same"},
    };
    const tool t = {TOOL_NAME, usage, examples, flags, PIR_COUNT_OF(flags)};
    int first = read_flags(&t, argc, argv);
    if (argc - first != 1 || !r.tester.command || !*r.tester.command || !r.output)
        usage_error(TOOL_NAME, "it needs one input, --test=COMMAND and -o OUTPUT");
    r.input = argv[first];
    read_dump(TOOL_NAME, dump, &r.load);
    read_numbers(&r, jobs, limit);

    pir_context *ctx = r.tester.ctx = start_tool(TOOL_NAME);
    bool ok = pir_output_spares(ctx, r.output, r.input, r.load.weights);
    for (size_t i = 0; ok && i < plugins.count; i++)
        ok = pir_plugin_load(ctx, NULL, plugins.items[i]);
    pir_module *whole = ok ? pir_module_load(ctx, r.input, &r.load) : NULL;
    ok = whole && reduce(&r, whole);
    pir_module_destroy(whole);
    pir_context_destroy(ctx);
    free_flags(&t);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
