/* What the tools share: flags from one table, and diagnostics on the terminal. */
#ifndef TOOLS_COMMON_CLI_H
#define TOOLS_COMMON_CLI_H

#include "support/system.h"

#include <pirkit/pirkit.h>

enum {
    EXIT_USAGE = 2,
};

typedef struct word_list {
    char **items;
    size_t count;
} word_list;

typedef enum flag_kind {
    FLAG_HEADING, /* starts a group in --help */
    FLAG_SWITCH,  /* sets a bool */
    FLAG_TEXT,    /* sets a const char * */
    FLAG_REPEAT,  /* adds its value to a word_list */
    FLAG_LIST,    /* adds each word between commas to a word_list */
    FLAG_LEVEL,   /* adds its letter and what follows, as "Ofast", to a word_list */
    FLAG_WHOLE,   /* adds itself, as "--name=value", to a word_list */
} flag_kind;

typedef struct flag {
    flag_kind kind;
    const char *name;  /* one letter for a short flag */
    const char *value; /* as --help shows it */
    void *target;
    const char *help;
} flag;

typedef struct tool {
    const char *name;
    const char *usage;    /* the lines above the flags */
    const char *examples; /* the lines below them */
    const flag *flags;
    size_t num_flags;
} tool;

/* Fills in the flags' targets and returns the index of the first other argument. Exits after
 * --help, --version or bad usage. */
int read_flags(const tool *t, int argc, char **argv);
void free_flags(const tool *t);

_Noreturn void usage_error(const char *tool_name, const char *format, ...) PIR_PRINTF(2, 3);

/* Exits if memory runs out. */
void *allocate(void *old, size_t count, size_t size);

/* Returns the text, for the caller to free(). It exits likewise. */
char *format_text(const char *format, ...) PIR_PRINTF(1, 2);

/* Reads a whole decimal integer. */
bool read_integer(const char *text, long long *number);
/* Reads the value of --dump, which may be NULL. */
void read_dump(const char *tool_name, const char *text, pir_load_options *load);

/* Whether writing to `path` again replaces what was written, as it does not on a stream. */
bool is_replaceable(const char *path);

/* Only on a terminal, and not under NO_COLOR. */
bool wants_colour(FILE *stream);

/* Shows "WHAT 3 of 250" on a terminal, once the tool has run for a second. The line is taken away
 * by end_progress, or by a diagnostic. */
void show_progress(const char *what, size_t done, size_t total);
void end_progress(void);

/* A handler that prints to standard error. `tool_name` stands in for a missing file name. */
void show_diagnostic(const pir_diagnostic *diagnostic, void *tool_name);

/* Returns a context whose diagnostics go to show_diagnostic. */
pir_context *start_tool(const char *tool_name);

#endif
