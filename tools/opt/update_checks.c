/* --update-checks: follows the RUN lines of a test, and writes their checks into it. */
#include "opt/check_lines.h"
#include "opt/job.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

typedef struct update {
    pir_context *ctx;
    const char *path;
    int (*run)(const settings *s);
    run_lines runs;
    text *checks; /* for each of them */
} update;

#define REFUSE(u, run, ...)                                                                        \
    (pir_report((u)->ctx, PIR_ERROR, (pir_location){(u)->path, (run)->line, 1}, __VA_ARGS__), false)

static const char *why_no_checks(const settings *s)
{
    if (s->update_checks || s->list_passes || s->list_dumps || s->summary ||
        s->save.format > PIR_FORMAT_TEXT)
        return "checks are made only for a program that is printed as text";
    if (strcmp(s->output, "-") != 0)
        return "with -o, FileCheck gets nothing to read";
    return strcmp(s->input, "-") == 0 ? "it has no input file; give it %s" : NULL;
}

bool turn_to_checks(settings *s)
{
    const char *reason = why_no_checks(s);
    if (reason) {
        fprintf(stderr, TOOL_NAME ": error: %s\n", reason);
        return false;
    }
    s->save.format = PIR_FORMAT_CHECKS;
    s->reproducer = s->print_dir = NULL;
    s->print_before.count = s->print_after.count = 0;
    s->print_before_all = s->print_after_all = s->timing = s->statistics = false;
    return true;
}

typedef struct command {
    const update *u;
    const run_line *run;
} command;

static int run_command(void *user)
{
    const command *c = user;
    const run_line *run = c->run;
    char **argv = allocate(NULL, run->num_words + 3, sizeof *argv);
    argv[0] = TOOL_NAME;
    argv[1] = "--check-prefix";
    argv[2] = (char *)run->prefix;
    memcpy(argv + 3, run->words.items + 1, (run->num_words - 1) * sizeof *argv);
    argv[run->num_words + 2] = NULL;
    optind = 0;
    return with_settings((int)run->num_words + 2, argv, c->u->run);
}

/* --help prints something else, and a test whose program is refused prints nothing. */
static bool are_checks(const text *out, const char *prefix)
{
    const char *p = out->data;
    const char *end = p + out->len;
    return take(&p, end, "// ") && take(&p, end, prefix) &&
           (take(&p, end, ":") || take(&p, end, LABEL_OF_PART));
}

/* In a process of its own, since bad usage ends one and each command starts afresh. */
static bool follow(const update *u, const run_line *run, text *checks)
{
    append_string(checks, "");
    int status = pir_run_apart(run_command, &(command){u, run}, append, checks);
    if (status < 0)
        return REFUSE(u, run, "cannot start a process: %s", strerror(errno));
    if (status > 0)
        return REFUSE(u, run, "cannot follow this RUN line: its " TOOL_NAME " failed");
    return are_checks(checks, run->prefix) ||
           REFUSE(u, run, "cannot follow this RUN line: it prints no program for %s to check",
                  run->prefix);
}

/* Lines that share a prefix share their checks, which are kept under the first. */
static bool merge_with_earlier(update *u, size_t index)
{
    const run_line *run = &u->runs.items[index];
    for (size_t i = 0; i < index; i++) {
        if (strcmp(u->runs.items[i].prefix, run->prefix) != 0)
            continue;
        u->checks[index].len = 0;
        return strcmp(u->checks[i].data, u->checks[index].data) == 0 ||
               REFUSE(u, run,
                      "this RUN line gives another program than line %u, so both cannot use %s; "
                      "give it a --check-prefix of its own",
                      u->runs.items[i].line, run->prefix);
    }
    return true;
}

static bool rewrite(const update *u, const pir_source *test)
{
    text out = {0};
    size_t len = 0;
    const char *old = pir_source_text(test, &len);
    bool ok = replace_checks(u->ctx, test, &u->runs, u->checks, &out) &&
              ((out.len == len && memcmp(out.data, old, len) == 0) ||
               pir_write_file(u->ctx, u->path, write_collected, &out));
    free(out.data);
    return ok;
}

static bool update_test(update *u, const pir_source *test)
{
    bool ok = read_run_lines(u->ctx, test, &u->runs);
    size_t count = 0;
    u->checks = allocate(NULL, u->runs.count, sizeof *u->checks);
    for (; ok && count < u->runs.count; count++) {
        u->checks[count] = (text){0};
        ok = follow(u, &u->runs.items[count], &u->checks[count]) && merge_with_earlier(u, count);
    }
    ok = ok && rewrite(u, test);
    while (count)
        free(u->checks[--count].data);
    free(u->checks);
    free_run_lines(&u->runs);
    return ok;
}

int update_checks(const char *path, int (*run)(const settings *s))
{
    if (path[0] == '-')
        usage_error(TOOL_NAME, "--update-checks takes the path of a test, not '%s'", path);
    update u = {start_tool(TOOL_NAME), path, run};
    pir_source *test = pir_source_open(u.ctx, path);
    bool ok = test && update_test(&u, test);
    pir_source_destroy(test);
    pir_context_destroy(u.ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
