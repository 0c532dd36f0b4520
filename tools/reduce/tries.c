#include "reduce/tries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char output_name[] = ".output";

static bool fail(const tester *t, const char *place, const char *what)
{
    pir_report(t->ctx, PIR_ERROR, (pir_location){place}, "cannot %s: %s", what, strerror(errno));
    return false;
}

static void remove_folder(char *path)
{
    if (path)
        pir_remove_folder(path);
    free(path);
}

bool start_tester(tester *t)
{
    t->held = pir_hold_interrupts();
    t->folder = format_text("%s/" TOOL_NAME "-XXXXXX", pir_temporary_folder());
    if (pir_create_unique_folder(t->folder))
        return true;
    fail(t, pir_temporary_folder(), "make a folder here");
    free(t->folder);
    t->folder = NULL;
    return false;
}

void end_tester(tester *t)
{
    remove_folder(t->folder);
    pir_release_interrupts(t->held);
}

/* A command is the name of a program here, or else a line for the shell, which gets the file as
 * $1, or else at its end. */
static bool start_test(const tester *t, trial *started, char *file)
{
    bool is_file = pir_kind_of_file(t->command) == PIR_REGULAR_FILE;
    char *program = format_text("%s%s", t->command[0] == '/' ? "" : "./", t->command);
    char *line = format_text("%s%s", is_file ? "\"$0\"" : t->command,
                             is_file || !strstr(t->command, "$1") ? " \"$1\"" : "");
    char *output = format_text("%s/%s", started->folder, output_name);
    char *words[] = {"sh", "-c", line, is_file ? program : "sh", file, NULL};
    started->start = pir_wall_seconds();
    started->process = pir_start_shell(words, output, t->held);
    bool ok = started->process > 0 || fail(t, NULL, "run the test");
    free(output);
    free(line);
    free(program);
    return ok;
}

bool start_trial(tester *t, trial *started, pir_module *candidate)
{
    *started = (trial){candidate, format_text("%s/%zu", t->folder, ++t->num_started)};
    char *file = format_text("%s/%s", started->folder, t->file_name);
    bool ok = (pir_create_folder(started->folder) || fail(t, started->folder, "make it")) &&
              pir_module_save(candidate, file, &t->save) && start_test(t, started, file);
    free(file);
    return ok;
}

outcome await_trial(tester *t, trial *running, double limit)
{
    bool has_ended = pir_await(running->process, running->start + limit - pir_wall_seconds(),
                               t->held, &running->status);
    running->seconds = pir_wall_seconds() - running->start;
    if ((t->is_interrupted = pir_is_interrupted(t->held)))
        return INTERRUPTED;
    return !has_ended ? TIMED_OUT : running->status ? LACKS_FAULT : HAS_FAULT;
}

void show_output(const trial *ended, FILE *stream)
{
    char *path = format_text("%s/%s", ended->folder, output_name);
    FILE *output = fopen(path, "r");
    for (int c; output && (c = getc(output)) != EOF;)
        putc(c, stream);
    if (output)
        fclose(output);
    free(path);
}

void end_trial(trial *started)
{
    if (started->process > 0)
        pir_end_process(started->process);
    remove_folder(started->folder);
    pir_module_destroy(started->candidate);
}
