/* Reads the RUN lines of a test that pipe pir-opt into FileCheck. It runs nothing. */
#ifndef TOOLS_OPT_RUN_LINES_H
#define TOOLS_OPT_RUN_LINES_H

#include "opt/test_file.h"

/* What may stand before a directive on a line of its own. */
#define COMMENT_MARKS " \t/#;"

typedef struct run_line {
    uint32_t line;
    word_list words;    /* of the whole pipeline, without quotes and with %s and %S replaced */
    size_t num_words;   /* of pir-opt's command, which comes first */
    const char *prefix; /* FileCheck's */
    bool reads_test;    /* whether pir-opt is given the test itself */
    part marks;         /* what stands before "RUN:" */
} run_line;

typedef struct run_lines {
    run_line *items;
    size_t count;
} run_lines;

/* Passes over lines without FileCheck, and refuses one that it cannot follow. The caller frees
 * `lines` either way. */
bool read_run_lines(pir_context *ctx, const pir_source *test, run_lines *lines);
void free_run_lines(run_lines *lines);

#endif
