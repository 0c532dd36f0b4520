/* The steps that pir-diff reports. It holds the programs of the first ones, and parses those of the
 * others again when a report asks for them. */
#ifndef TOOLS_DIFF_HISTORY_H
#define TOOLS_DIFF_HISTORY_H

#include "common/cli.h"

#define TOOL_NAME "pir-diff"

typedef struct history {
    pir_context *ctx;
    const word_list *passes; /* to keep; none keeps all */
    const word_list *dumps;  /* two to compare, in place of the passes; or none */
    const char *traced_name; /* of the dump that a trace starts in; may be NULL */
    pir_rules **rules;       /* for the prover */
    size_t num_rules;
    bool proves;
    bool excerpt;
    bool shows_progress; /* while a report loads steps */

    bool has_text; /* a program was text, whose constants may be rounded */
    pir_step_report report;
    pir_report_step *steps;
    word_list names;    /* of the report and its steps, where no input holds them */
    size_t traced_dump; /* from 1 */
    const pir_module *traced;

    pir_source *source;
    pir_log *log;
    pir_module **modules;
    size_t num_modules;
    size_t num_held; /* of those, which stay to the end */
    size_t held_size;
    pir_diff *loaded;
    size_t last_dump; /* whose program, if it could be parsed, is the next */
    pir_module *last_module;
    bool has_last;
} history;

/* Each returns false if it reported an error. The steps that could be read are still there. */
bool read_rules(history *h, const char *path);
bool read_pair(history *h, const char *before, const char *after);
bool read_log(history *h, const char *path);

void free_history(history *h);

#endif
