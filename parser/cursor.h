/* Takes text that is spaced exactly as Paddle writes it, for the readers' short cuts. The lexer's
 * place lives in memory, where each character read might change it. A cursor does not. */
#ifndef PIR_PARSER_CURSOR_H
#define PIR_PARSER_CURSOR_H

#include "parser/scan.h"

typedef struct pir_cursor {
    const char *p;
    const char *end;
} pir_cursor;

typedef enum pir_shortcut {
    PIR_NO_SHORTCUT,
    PIR_SHORTCUT_TAKEN,
    PIR_SHORTCUT_FAILED, /* and reported why */
} pir_shortcut;

static inline bool pir_skip_span(pir_cursor *c, pir_span text)
{
    if ((size_t)(c->end - c->p) < text.len || !pir_same_bytes(c->p, text.data, text.len))
        return false;
    c->p += text.len;
    return true;
}

static inline bool pir_skip(pir_cursor *c, const char *literal)
{
    if (!pir_span_starts_with(pir_span_between(c->p, c->end), literal))
        return false;
    c->p += strlen(literal);
    return true;
}

/* Takes a number of up to 8 digits that is below `limit`. They are read at once, each in a byte of
 * one word, so that many bytes must be left. */
static inline bool pir_take_short(pir_cursor *c, size_t limit, size_t *number)
{
    const uint8_t *p = (const uint8_t *)c->p;
    if (c->end - c->p < 8)
        return false;
    uint64_t low = p[0] | p[1] << 8 | p[2] << 16 | (uint32_t)p[3] << 24;
    uint64_t high = p[4] | p[5] << 8 | p[6] << 16 | (uint32_t)p[7] << 24;
    uint64_t digits = (low | high << 32) ^ 0x3030303030303030;
    uint64_t others = (digits | (digits + 0x7676767676767676)) & 0x8080808080808080;
    unsigned len = others ? pir_trailing_zeros(others) / 8 : 8;
    if (!len)
        return false;
    digits <<= 64 - 8 * len;
    uint64_t twos = (10 * digits + (digits >> 8)) & 0x00FF00FF00FF00FF;
    uint64_t fours = (100 * twos + (twos >> 16)) & 0x0000FFFF0000FFFF;
    *number = (uint32_t)(10000 * fours + (fours >> 32));
    c->p += len;
    return *number < limit;
}

#endif
