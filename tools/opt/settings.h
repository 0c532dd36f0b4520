/* pir-opt's command line. */
#ifndef TOOLS_OPT_SETTINGS_H
#define TOOLS_OPT_SETTINGS_H

#include "common/cli.h"

#define TOOL_NAME "pir-opt"

typedef struct settings {
    const char *input;
    const char *output;
    pir_load_options load;
    pir_save_options save;
    bool list_dumps;
    bool list_passes;
    bool summary;
    int model_version; /* 0 keeps it */
    word_list around;

    word_list inputs;
    word_list outputs;
    word_list renames;     /* each is "OLD", a NUL, and "NEW" */
    word_list shape_texts; /* `shapes` points into them */
    pir_input_shape *shapes;

    word_list plugins;
    word_list passes;
    word_list read_only;
    word_list hidden_attrs;
    long long max_rewrites; /* -1 for no limit */

    word_list print_before;
    word_list print_after;
    bool print_before_all;
    bool print_after_all;
    bool print_after_change;
    const char *print_dir;
    const char *reproducer;
    bool timing;
    bool statistics;
    bool remarks;

    bool verify_types;
    bool split_input;
    bool verify_diagnostics;
    word_list kept_attrs;
    const char *update_checks;
} settings;

/* Reads the command line, calls `run`, and returns its exit status. */
int with_settings(int argc, char **argv, int (*run)(const settings *s));

/* The file that a word of `passes` names, or NULL if it names passes. */
const char *rules_file_in(const char *word);

#endif
