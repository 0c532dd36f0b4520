#include "common/cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void run_out_of_memory(void)
{
    fputs("error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *allocate(void *old, size_t count, size_t size)
{
    void *memory = reallocarray(old, count ? count : 1, size);
    if (!memory)
        run_out_of_memory();
    return memory;
}

char *format_text(const char *format, ...)
{
    char *text = NULL;
    va_list args;
    va_start(args, format);
    if (vasprintf(&text, format, args) < 0)
        run_out_of_memory();
    va_end(args);
    return text;
}

bool is_replaceable(const char *path)
{
    return strcmp(path, "-") != 0 && strncmp(path, "/dev/", strlen("/dev/")) != 0 &&
           pir_kind_of_file(path) != PIR_SPECIAL_FILE;
}

bool wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return pir_is_terminal(stream) && !(refusal && *refusal);
}

static struct {
    double due;
    bool is_shown;
} progress;

void show_progress(const char *what, size_t done, size_t total)
{
    if (pir_wall_seconds() < progress.due || !pir_is_terminal(stderr))
        return;
    fprintf(stderr, "\r%s %zu of %zu\033[K", what, done, total);
    fflush(stderr);
    progress.due = pir_wall_seconds() + 0.1;
    progress.is_shown = true;
}

void end_progress(void)
{
    if (!progress.is_shown)
        return;
    fputs("\r\033[K", stderr);
    fflush(stderr);
    progress.is_shown = false;
}

void show_diagnostic(const pir_diagnostic *diagnostic, void *tool_name)
{
    static const char *const colours[] = {
        [PIR_ERROR] = "31", [PIR_WARNING] = "35", [PIR_NOTE] = "36", [PIR_REMARK] = "34"};
    pir_diagnostic shown = *diagnostic;
    bool in_colour = wants_colour(stderr);
    if (!shown.location.file)
        shown.location = (pir_location){tool_name};
    shown.excerpt = NULL;
    end_progress();
    if (in_colour)
        fprintf(stderr, "\033[%sm", colours[shown.severity]);
    pir_print_diagnostic(&shown, stderr);
    if (in_colour)
        fputs("\033[0m", stderr);
    if (diagnostic->excerpt)
        fprintf(stderr, "%s\n", diagnostic->excerpt);
}

pir_context *start_tool(const char *tool_name)
{
    pir_survive_size_limit();
    progress.due = pir_wall_seconds() + 1;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    pir_context *ctx = pir_context_create();
    if (!ctx)
        run_out_of_memory();
    pir_context_set_diag_handler(ctx, show_diagnostic, (void *)tool_name);
    return ctx;
}
