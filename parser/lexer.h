/* A cursor over program text. Every function here skips white space and comments first. */
#ifndef PIR_PARSER_LEXER_H
#define PIR_PARSER_LEXER_H

#include "parser/scan.h"
#include "pirkit/context.h"

typedef struct pir_lexer {
    pir_context *ctx;
    const char *p;
    const char *end;
    const char *begin; /* of the first line */
    const char *line_start;
    uint32_t line;
    const char *file;
    bool has_erased; /* the text comes from the log reader */
    bool has_crlf;
    pir_location kept_break; /* the first line break that became part of a value */
} pir_lexer;

/* The text's first line is line `line` of `file`. */
pir_lexer pir_lexer_start(pir_context *ctx, pir_span text, const char *file, uint32_t line);

void pir_lexer_skip_more(pir_lexer *lx);

/* Returns the next character without taking it, or NUL at the end. */
static inline char pir_peek(pir_lexer *lx)
{
    if (lx->p < lx->end && *lx->p == ' ')
        lx->p++;
    if (lx->p < lx->end && (signed char)*lx->p > ' ' && *lx->p != '/')
        return *lx->p;
    pir_lexer_skip_more(lx);
    return (char)(lx->p < lx->end ? *lx->p : '\0');
}

static inline bool pir_accept(pir_lexer *lx, char c)
{
    if (pir_peek(lx) != c)
        return false;
    lx->p++;
    return true;
}

static inline pir_span pir_rest(pir_lexer *lx)
{
    pir_peek(lx);
    return pir_span_between(lx->p, lx->end);
}

static inline bool pir_accept_text(pir_lexer *lx, const char *text)
{
    bool found = pir_span_starts_with(pir_rest(lx), text);
    lx->p += found ? strlen(text) : 0;
    return found;
}

/* Moves on to `to`, counting the lines on the way. */
void pir_advance_to(pir_lexer *lx, const char *to);

/* `at` is not after the cursor's line. */
pir_location pir_locate(const pir_lexer *lx, const char *at);

/* Where the white space at the end of the text starts. */
const char *pir_end_of_text(const pir_lexer *lx);

/* Both report an error and return false. */
bool pir_error_at(const pir_lexer *lx, const char *at, const char *format, ...) PIR_PRINTF(3, 4);
bool pir_expected(pir_lexer *lx, const char *what);

static inline bool pir_expect(pir_lexer *lx, char c, const char *what)
{
    return pir_accept(lx, c) || pir_expected(lx, what);
}

/* Takes letters, digits, `_` and `.`; possibly none. */
pir_span pir_take_word(pir_lexer *lx);
bool pir_take_int(pir_lexer *lx, int64_t *number);

/* Says that `text`, which starts on the cursor's line or before, is kept as it stands. */
void pir_note_kept_text(pir_lexer *lx, pir_span text);

/* Takes text whose brackets balance, up to one of `stops` outside them or the end of the line. */
bool pir_take_balanced(pir_lexer *lx, const char *stops, pir_span *text);
/* Takes the bracket at the cursor, through its partner. */
bool pir_take_bracketed(pir_lexer *lx);

/* Takes the string at the cursor. `text` is valid until `scratch` is next used. */
bool pir_take_string(pir_lexer *lx, pir_buffer *scratch, pir_span *text);

#endif
