/* The log reader, whose parts share this state. It works on a copy of the log, in which it erases
 * all that stands on a program's lines and is not part of it. */
#ifndef PIR_PARSER_LOG_READER_H
#define PIR_PARSER_LOG_READER_H

#include "parser/log/ranks.h"
#include "parser/source.h"

/* How a dump is tied to an earlier one of its program. */
typedef enum pir_dump_link {
    PIR_NO_LINK,
    PIR_LINK_TO_LATER,   /* a step that its own title names */
    PIR_LINK_TO_EARLIER, /* a step that the earlier one's names */
    PIR_LINK_GAP,
} pir_dump_link;

/* Lines of other output among a program's, glog's apart. */
typedef struct pir_skipped {
    uint32_t first;
    size_t count;
} pir_skipped;

/* What the lines before a program's say of it. */
typedef struct pir_heading {
    pir_span title; /* the last line that could introduce one */
    uint32_t line;  /* of that */
    bool under_banner;
    bool in_fence;
} pir_heading;

/* A dump's text is not kept, only what it takes to read it again. */
typedef struct pir_found_dump {
    pir_dump dump;
    pir_log_place place; /* of its first line */
    size_t len;
    pir_line_filter filter;
    pir_heading heading; /* its title is interned */
    bool is_verbatim;    /* nothing in it was erased, so the source has its text */
    uint64_t digest[2];  /* of its text, trimmed */
    bool is_lowered;
    bool is_stray; /* ops with nothing around them that marks a program */
    bool holds_op; /* if it is that */
    pir_skipped skipped;
    pir_dump_link link;
    size_t earlier;
} pir_found_dump;

struct pir_log {
    pir_source *source;
    pir_ranks ranks;
    PIR_VECTOR(pir_found_dump) dumps;
    pir_dump last_banner; /* its title is NULL if there is none */
    const char *unfinished_pass;
};

typedef struct pir_log_reader {
    pir_log *log;
    pir_log_copy *copy;
    const char *next; /* line */
    pir_span line;
    uint32_t number; /* of `line` */
    pir_heading heading;
    pir_span text; /* of the last dump, from the start of its first line */
} pir_log_reader;

/* How far into strings and regions a program's lines have led. */
typedef struct pir_nesting {
    long depth;
    bool in_string;
    pir_span last; /* line that was not empty */
    size_t breaks; /* ops that go on in the next line */
    pir_skipped skipped;
} pir_nesting;

static inline bool pir_next_line(pir_log_reader *r)
{
    if (!pir_take_line(r->copy, &r->next, &r->line))
        return false;
    r->number++;
    return true;
}

static inline pir_span pir_unprefixed(const pir_log_reader *r, pir_span prefix)
{
    return pir_span_after(r->line, pir_match_prefix(r->line, prefix));
}

/* The text is the reader's own copy. */
static inline void pir_erase(pir_span text)
{
    memset((char *)text.data, PIR_ERASED, text.len);
}

/* log.c */

typedef struct pir_dump_text {
    pir_span text;
    pir_log_copy copy;
} pir_dump_text;

/* Close it even if this fails. */
bool pir_open_dump(const pir_log *log, const pir_found_dump *found, pir_dump_text *opened);
void pir_close_dump(const pir_log *log, const pir_found_dump *found, pir_dump_text *opened);

/* dumps.c */

/* With its control characters escaped. */
const char *pir_intern_visible(pir_context *ctx, pir_span text);
bool pir_describe_dump(const pir_log_reader *r, pir_span title, pir_dump *dump);
void pir_note_title(pir_log_reader *r);
/* Returns the brace on this line that opens a program, and sets the prefix of its lines. */
const char *pir_find_opening(const pir_log_reader *r, pir_span *prefix);
/* Whether the program is over before `line`, though it was not closed. A region's brace stands
 * under an op's types or another brace. */
bool pir_starts_another(pir_span line, pir_span previous);
/* Erases what is not the program's from the current line, which is `line` after its prefix. */
void pir_enter_line(const pir_log_reader *r, pir_span line, pir_nesting *n);
/* Adds the dump that runs from `start` through the current line, which uses up the title. */
bool pir_add_dump(pir_log_reader *r, pir_found_dump found, const char *start, const pir_nesting *n);
bool pir_read_dump(pir_log_reader *r, const char *brace, pir_span prefix);

/* intruders.c */

/* Joins the current line again if a glog record has cut it in two. */
void pir_mend_line(pir_log_reader *r, pir_span prefix);
/* Whether nothing is missing from the statement that `line`, which is trimmed, ends. */
bool pir_ends_statement(pir_span line);
/* Whether `line`, which comes among a program's, is surely no part of it. */
bool pir_is_foreign(pir_span line, const pir_nesting *n);

/* excerpts.c */

bool pir_read_excerpt(pir_log_reader *r);

/* loose_ops.c */

/* As in `(%0, %1)`; empty if `line` is no op or has no results. */
pir_span pir_results_of(pir_span line);
bool pir_is_heading(pir_span line);
bool pir_holds_op(pir_span text);
/* Sets the prefix and the title of the ops that start on the current line. */
bool pir_describe_loose_ops(const pir_log_reader *r, pir_span *prefix, pir_dump *dump);
bool pir_read_loose_ops(pir_log_reader *r);
/* Stray ops are programs only in a log that has no others. */
void pir_leave_out_strays(pir_log *log, size_t first);

/* steps.c */

/* Pairs the dumps from `first` on, which are one rank's. */
bool pir_pair_dumps(pir_log *log, size_t first, const pir_dump *last_banner);

/* kinship.c */

/* Two dumps share no names if their inputs, their outputs or their parameters have none in common,
 * or if one has none and is of another op, which it then shows alone. Fails for lack of memory. */
bool pir_share_names(const pir_log *log, const pir_found_dump *a, const pir_found_dump *b,
                     bool *share);
bool pir_is_lowered(pir_span text);

#endif
