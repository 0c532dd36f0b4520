#include "opt/settings.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_RADIUS = 4,
};

static const char usage[] =
    "Usage: pir-opt [OPTIONS] [INPUT]\n"
    "\n"
    "Reads a PIR program as text, a Paddle log or a JSON model, runs passes on it, and writes it.\n"
    "INPUT may be a model's folder; with none, or -, reads standard input. A value V is a name,\n"
    "%N as printed, what a layer or a kind of op gives, or with operands: before that, what it\n"
    "reads. Exit status: 0 done, 1 bad input or a failed pass, 2 bad usage.\n";

static const char examples[] =
    "  pir-opt paddle.log --dump=1 -O\n"
    "  pir-opt test.pir --pass=cse,dce --print-ir-after-change --remarks\n"
    "  pir-opt model.json --set-shape=image=1,3,64,64 -O -o fixed.json\n"
    "  pir-opt model.json --outputs=%17 --rename=fetch_name_0=features -o backbone.json\n"
    "  pir-opt detector/ --outputs=operands:multiclass_nms3 --model-version=1 -o no_nms/\n";

static pir_format read_format(const char *text)
{
    static const char *const names[] = {[PIR_FORMAT_TEXT] = "text",
                                        [PIR_FORMAT_JSON] = "json",
                                        [PIR_FORMAT_DOT] = "dot",
                                        [PIR_FORMAT_CHECKS] = "checks"};
    for (pir_format format = PIR_FORMAT_TEXT; text && format <= PIR_FORMAT_CHECKS; format++)
        if (strcmp(text, names[format]) == 0)
            return format;
    if (text)
        usage_error(TOOL_NAME, "--emit takes text, json, dot or checks, not '%s'", text);
    return PIR_FORMAT_OF_PATH;
}

static long long read_count(const char *name, const char *text, long long least,
                            long long otherwise)
{
    long long number = otherwise;
    if (text && (!read_integer(text, &number) || number < least))
        usage_error(TOOL_NAME, "--%s takes a number from %lld, not '%s'", name, least, text);
    return number;
}

static int read_version(const char *text)
{
    if (text && (strlen(text) != 1 || !strchr("1234", text[0])))
        usage_error(
            TOOL_NAME,
            "--model-version takes 1 for Paddle 3.0, 2 for 3.1, 3 for 3.2 or 4 for 3.3, not '%s'",
            text);
    return text ? text[0] - '0' : 0;
}

static void split_renames(const word_list *renames)
{
    for (size_t i = 0; i < renames->count; i++) {
        char *equals = strchr(renames->items[i], '=');
        if (!equals)
            usage_error(TOOL_NAME, "--rename takes OLD=NEW, not '%s'", renames->items[i]);
        if (strchr(equals, ',') && strchr(equals + 1, '='))
            usage_error(TOOL_NAME, "'%s' looks like a list; give --rename once for each name",
                        renames->items[i]);
        *equals = '\0';
    }
}

static char *trimmed(char *text)
{
    text += strspn(text, " ");
    for (size_t len = strlen(text); len && text[len - 1] == ' ';)
        text[--len] = '\0';
    return text;
}

/* As Python shows a list or a tuple, such as (4,). */
static char *without_brackets(char *text)
{
    size_t len = strlen(text);
    if (len < 2 ||
        !((text[0] == '[' && text[len - 1] == ']') || (text[0] == '(' && text[len - 1] == ')')))
        return text;
    text[len - 1 - (len > 3 && text[len - 2] == ',')] = '\0';
    return text + 1;
}

static pir_input_shape read_shape(char *text, int64_t dims[PIR_MAX_RANK])
{
    pir_input_shape shape = {text, dims};
    char *rest = strrchr(text, '=');
    if (!rest)
        usage_error(TOOL_NAME, "--set-shape takes NAME=1,3,640,640, not '%s'", text);
    *rest++ = '\0';
    rest = without_brackets(trimmed(rest));
    while (rest && (*rest || shape.rank)) {
        const char *word = trimmed(strsep(&rest, ",x"));
        long long dim = PIR_DYNAMIC;
        bool is_dynamic = strcmp(word, "None") == 0 || strcmp(word, "?") == 0;
        if (shape.rank == PIR_MAX_RANK || (!is_dynamic && !read_integer(word, &dim)) ||
            dim < PIR_DYNAMIC)
            usage_error(
                TOOL_NAME,
                "--set-shape takes up to %d sizes between commas, with -1 or None for a dynamic "
                "one, not '%s'",
                PIR_MAX_RANK, word);
        dims[shape.rank++] = dim;
    }
    return shape;
}

/* The shapes are followed in memory by their dimensions. */
static void read_shapes(settings *s)
{
    size_t count = s->shape_texts.count;
    s->shapes = allocate(NULL, count, sizeof *s->shapes + PIR_MAX_RANK * sizeof(int64_t));
    for (size_t i = 0; i < count; i++)
        s->shapes[i] =
            read_shape(s->shape_texts.items[i], (int64_t *)(s->shapes + count) + i * PIR_MAX_RANK);
}

static void check_combinations(const settings *s)
{
    if (s->load.weights && s->load.no_weights)
        usage_error(TOOL_NAME, "--weights and --no-weights exclude each other");
    bool writes_other = s->save.format == PIR_FORMAT_JSON || s->save.format == PIR_FORMAT_DOT;
    if (s->split_input && (writes_other || s->load.weights || s->load.dump || s->load.dump_name))
        usage_error(TOOL_NAME, "--split-input-file reads and writes plain text only");
    const char *dot = strrchr(s->output, '.');
    bool draws =
        s->save.format ? s->save.format == PIR_FORMAT_DOT : dot && strcmp(dot, ".dot") == 0;
    if (s->around.count && (!draws || s->summary))
        usage_error(TOOL_NAME, "--around narrows a graph; add --emit=dot, or -o FILE.dot");
    if (s->summary && s->save.format)
        usage_error(TOOL_NAME, "--summary and --emit exclude each other");
}

const char *rules_file_in(const char *word)
{
    static const char prefix[] = "--rules=";
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

int with_settings(int argc, char **argv, int (*run)(const settings *s))
{
    settings s = {.output = "-"};
    const char *emit = NULL;
    const char *dump = NULL;
    const char *limit = NULL;
    const char *radius = NULL;
    const char *version = NULL;
    const flag flags[] = {
        {FLAG_HEADING, "Input"},
        {FLAG_TEXT, "dump", "N|last|after:PASS", &dump,
         "pick one program of a log; also before:PASS"},
        {FLAG_SWITCH, "list-dumps", NULL, &s.list_dumps, "list the programs of a log"},
        {FLAG_SWITCH, "excerpt", NULL, &s.load.excerpt,
         "read a paste from the middle of a program"},
        {FLAG_TEXT, "weights", "FILE", &s.load.weights, "default: the .pdiparams beside the input"},
        {FLAG_SWITCH, "no-weights", NULL, &s.load.no_weights, "neither read nor write weights"},
        {FLAG_LIST, "assume-read-only", "OP,OP", &s.read_only,
         "these custom ops do not write their operands"},
        {FLAG_REPEAT, "load-plugin", "FILE", &s.plugins,
         "register the ops and passes of a shared library"},

        {FLAG_HEADING, "Output"},
        {FLAG_TEXT, "o", "FILE", &s.output, "or a folder; default: standard output"},
        {FLAG_TEXT, "emit", "text|json|dot|checks", &emit,
         "default: by FILE's extension, else text"},
        {FLAG_TEXT, "model-version", "N", &version, "write a model for Paddle 3.0 (1) to 3.3 (4)"},
        {FLAG_LIST, "around", "V,V", &s.around, "draw only the ops near these values"},
        {FLAG_TEXT, "radius", "N", &radius, "how near; default: 4 ops"},
        {FLAG_SWITCH, "summary", NULL, &s.summary, "write inputs, outputs and counts instead"},
        {FLAG_SWITCH, "paddle-floats", NULL, &s.save.print.paddle_floats,
         "always six digits, as Paddle prints"},
        {FLAG_SWITCH, "print-ids", NULL, &s.save.print.ids, "show [id:N] on every op"},
        {FLAG_LIST, "hide-attrs", "A,B", &s.hidden_attrs, "leave these attributes out of text"},

        {FLAG_HEADING, "Edits, made in this order before any pass"},
        {FLAG_LIST, "inputs", "V,V", &s.inputs, "cut at these values"},
        {FLAG_LIST, "outputs", "V,V", &s.outputs, "keep what these need, and fetch them"},
        {FLAG_REPEAT, "rename", "OLD=NEW", &s.renames, "rename an input or an output"},
        {FLAG_REPEAT, "set-shape", "NAME=1,3,-1", &s.shape_texts,
         "set an input's shape; -1 is dynamic"},

        {FLAG_HEADING, "Passes, run in the order given"},
        {FLAG_LEVEL, "O", ", -Ofast", &s.passes,
         "every exact clean-up; plus folds that move rounding"},
        {FLAG_REPEAT, "pass", "A,B{key=value}", &s.passes, "run these passes"},
        {FLAG_WHOLE, "rules", "FILE", &s.passes, "apply these rules until nothing changes"},
        {FLAG_SWITCH, "list-passes", NULL, &s.list_passes, "list passes, options and pipelines"},

        {FLAG_HEADING, "Debugging, on standard error"},
        {FLAG_LIST, "print-ir-before", "PASS", &s.print_before,
         "dump the program before this pass"},
        {FLAG_LIST, "print-ir-after", "PASS", &s.print_after, "dump it after this pass"},
        {FLAG_SWITCH, "print-ir-before-all", NULL, &s.print_before_all,
         "dump it before every pass"},
        {FLAG_SWITCH, "print-ir-after-all", NULL, &s.print_after_all, "dump it after every pass"},
        {FLAG_SWITCH, "print-ir-after-change", NULL, &s.print_after_change,
         "dump it after a pass only if that changed it"},
        {FLAG_TEXT, "print-ir-dir", "DIR", &s.print_dir, "write each dump to a file in DIR"},
        {FLAG_SWITCH, "remarks", NULL, &s.remarks, "say why each rule fired or declined"},
        {FLAG_SWITCH, "statistics", NULL, &s.statistics, "count that for each rule"},
        {FLAG_SWITCH, "timing", NULL, &s.timing, "show the CPU time of each pass"},
        {FLAG_TEXT, "max-rewrites", "N", &limit, "stop rewriting after N rewrites, to bisect"},
        {FLAG_TEXT, "reproducer", "FILE", &s.reproducer, "if a pass fails, write its input here"},

        {FLAG_HEADING, "Tests"},
        {FLAG_SWITCH, "verify-types", NULL, &s.verify_types,
         "check types against inference, as read and after each pass"},
        {FLAG_SWITCH, "split-input-file", NULL, &s.split_input,
         "take each part between // ----- lines alone"},
        {FLAG_SWITCH, "verify-diagnostics", NULL, &s.verify_diagnostics,
         "check them against // expected-error {{...}}"},
        {FLAG_TEXT, "update-checks", "FILE", &s.update_checks,
         "rewrite a test's CHECK lines from its RUN lines"},
        {FLAG_TEXT, "check-prefix", "NAME", &s.save.checks.prefix,
         "for --emit=checks; default: CHECK"},
        {FLAG_LIST, "keep-attrs", "A,B", &s.kept_attrs,
         "have checks pin these, such as stop_gradient"},
    };
    const tool t = {TOOL_NAME, usage, examples, flags, PIR_COUNT_OF(flags)};

    int first = read_flags(&t, argc, argv);
    if (argc - first > 1)
        usage_error(TOOL_NAME, "there are two inputs, %s and %s", argv[first], argv[first + 1]);
    s.input = first < argc ? argv[first] : "-";
    if (s.update_checks && argc > 2 + (s.update_checks == argv[argc - 1]))
        usage_error(TOOL_NAME,
                    "--update-checks takes one file, and its options from the RUN lines");
    read_dump(TOOL_NAME, dump, &s.load);
    s.save.format = read_format(emit);
    s.save.no_weights = s.load.no_weights;
    s.save.print.hidden_attrs = (const char *const *)s.hidden_attrs.items;
    s.save.print.num_hidden_attrs = s.hidden_attrs.count;
    s.save.checks.kept_attrs = (const char *const *)s.kept_attrs.items;
    s.save.checks.num_kept_attrs = s.kept_attrs.count;
    s.max_rewrites = read_count("max-rewrites", limit, 0, -1);
    s.save.graph.radius = (size_t)read_count("radius", radius, 1, USUAL_RADIUS);
    s.model_version = read_version(version);
    s.print_after_all |=
        !s.print_after.count &&
        (s.print_after_change || (s.print_dir && !s.print_before.count && !s.print_before_all));
    split_renames(&s.renames);
    read_shapes(&s);
    check_combinations(&s);

    int status = run(&s);
    free(s.shapes);
    free_flags(&t);
    return status;
}
