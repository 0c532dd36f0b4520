/* A copy of a log for its reader to erase in. It is made as the reader gets there, and forgotten
 * behind it, so it takes the memory of one dump and not of the log. */
#ifndef PIR_PARSER_LOG_COPY_H
#define PIR_PARSER_LOG_COPY_H

#include "parser/source.h"

/* The start of a line in the source. */
typedef struct pir_log_place {
    const char *start;
    size_t line; /* from 0 */
} pir_log_place;

/* Which lines a copy has; the others are left empty. Without `ranks`, it has all. */
typedef struct pir_line_filter {
    const uint16_t *ranks; /* by line */
    size_t rank;
} pir_line_filter;

typedef struct pir_log_copy {
    pir_source *source;
    pir_line_filter filter;
    pir_log_place next; /* to be copied; `line` is counted only with a filter */
    char *text;
    size_t capacity;
    char *end; /* of the whole lines that it has so far */
    const char *kept;
} pir_log_copy;

/* Free it even if this fails. */
bool pir_copy_start(pir_log_copy *copy, pir_source *source, pir_line_filter filter,
                    pir_log_place first);
void pir_copy_free(pir_log_copy *copy);

/* Returns false at the end of the log. */
bool pir_copy_more(pir_log_copy *copy);
/* Says that nothing before `upto` is read again. */
void pir_copy_forget(pir_log_copy *copy, const char *upto);

/* Takes the line that starts at `*next`, and moves that on. */
static inline bool pir_take_line(pir_log_copy *copy, const char **next, pir_span *line)
{
    if (*next == copy->end && !pir_copy_more(copy))
        return false;
    pir_span rest = pir_span_between(*next, copy->end);
    *line = pir_span_split(&rest, '\n');
    *next = rest.data;
    return true;
}

#endif
