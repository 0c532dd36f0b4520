/* The lines and parts of a test file, and text that is collected in memory. */
#ifndef TOOLS_OPT_TEST_FILE_H
#define TOOLS_OPT_TEST_FILE_H

#include "common/cli.h"

#define BOM "\xEF\xBB\xBF"
#define SEPARATOR "// -----"
/* After a check prefix, this matches the separator. */
#define LABEL_OF_PART "-LABEL: {{^}}" SEPARATOR "\n"

/* Whole lines, with their ends. */
typedef struct part {
    const char *begin;
    const char *end;
    uint32_t line;
    bool has_code;
} part;

part whole_of(const pir_source *source);
/* Each takes the next line or part off the front of `rest`. */
part take_line(part *rest);
part take_part(part *rest, bool split);

/* Each looks no further than `end`. */
bool starts_with(const char *p, const char *end, const char *word);
const char *find(const char *p, const char *end, const char *word);
const char *skip(const char *p, const char *end, const char *characters);
/* Moves past `word`, if that is next. */
bool take(const char **p, const char *end, const char *word);

/* Starts zeroed. Once there is `data`, a NUL follows it. */
typedef struct text {
    char *data;
    size_t len;
    size_t capacity;
} text;

/* A pir_write_fn for the text in `user`. */
bool append(const char *data, size_t size, void *user);
void append_string(text *t, const char *string);
void append_between(text *t, const char *begin, const char *end);
/* A pir_contents_fn for the text in `user`. */
bool write_collected(pir_write_fn *write, void *sink, void *user);

#endif
