/* --verify-diagnostics: holds diagnostics against `// expected-error {{text}}` comments. */
#ifndef TOOLS_OPT_EXPECTED_H
#define TOOLS_OPT_EXPECTED_H

#include "opt/settings.h"
#include "opt/test_file.h"

#include <regex.h>

/* What follows an `expected-` in a comment. */
typedef struct designator {
    pir_severity severity;
    bool is_regex;
    long offset;       /* from its own line to the diagnostic's */
    const char *place; /* the `@` that gives the offset */
    const char *place_end;
    const char *text; /* between the braces; NULL if there are none */
    size_t len;
} designator;

/* Returns the comment on `line`, which is empty if there is none. */
part comment_of(part line);
/* Takes the next designator off the front of `comment`, if there is one. */
bool take_designator(part *comment, designator *d);

typedef struct expectation {
    pir_severity severity;
    uint32_t line;
    uint32_t comment_line;
    const char *text;
    size_t len;
    regex_t *regex; /* NULL for plain text */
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
