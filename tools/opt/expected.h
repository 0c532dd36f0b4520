/* --verify-diagnostics: holds diagnostics against `// expected-error {{text}}` comments. */
#ifndef TOOLS_OPT_EXPECTED_H
#define TOOLS_OPT_EXPECTED_H

#include "opt/settings.h"

typedef struct expectation {
    pir_severity severity;
    uint32_t line;
    uint32_t comment_line;
    const char *text;
    size_t len;
    bool met;
} expectation;

typedef struct expectations {
    const char *file;
    expectation *items;
    size_t count;
    bool failed;
} expectations;

/* Reads the comments of `source`, which must outlive `e`, and takes over ctx's diagnostics. */
void start_expecting(expectations *e, pir_context *ctx, const pir_source *source);
/* Reports what never came, and returns whether all was as expected. */
bool end_expecting(expectations *e, pir_context *ctx);

#endif
