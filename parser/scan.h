/* Searching text. */
#ifndef PIR_PARSER_SCAN_H
#define PIR_PARSER_SCAN_H

#include "ir/names.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Returns the first `a`, `b` or `c` in [p, end), or `end`. The stretches between them are too short
 * to pay for a call to memchr. */
static inline const char *pir_find_any(const char *p, const char *end, char a, char b, char c)
{
#ifdef __SSE2__
    for (; end - p >= 16; p += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)p);
        int found = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(a)) |
                                      _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b)) |
                                      _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)));
        if (found)
            return p + pir_trailing_zeros((unsigned)found);
    }
#endif
    while (p < end && *p != a && *p != b && *p != c)
        p++;
    return p;
}

static inline const char *pir_find_either(const char *p, const char *end, char a, char b)
{
    return pir_find_any(p, end, a, b, b);
}

static inline const char *pir_find(const char *p, const char *end, char c)
{
    return pir_find_either(p, end, c, c);
}

/* Returns the first quote from `p` on that has no backslash before it, or `end`. */
static inline const char *pir_find_closing_quote(const char *p, const char *end)
{
    const char *quote = pir_find(p, end, '"');
    while (quote < end && quote > p && quote[-1] == '\\')
        quote = pir_find(quote + 1, end, '"');
    return quote;
}

/* Lines are too short to pay for the table that memmem makes. */
static inline const char *pir_span_find(pir_span span, const char *text)
{
    const char *end = span.data + span.len;
    for (const char *p = span.data; (p = pir_find(p, end, text[0])) < end; p++)
        if (pir_span_starts_with(pir_span_between(p, end), text))
            return p;
    return NULL;
}

static inline pir_span pir_span_after(pir_span line, size_t len)
{
    return (pir_span){line.data + len, line.len - len};
}

static inline bool pir_span_has_suffix(pir_span span, const char *suffix)
{
    return span.len >= strlen(suffix) &&
           pir_span_is(pir_span_after(span, span.len - strlen(suffix)), suffix);
}

static inline bool pir_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool pir_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline pir_span pir_trim(pir_span span)
{
    while (span.len && pir_is_blank(span.data[0]))
        span.data++, span.len--;
    while (span.len && pir_is_blank(span.data[span.len - 1]))
        span.len--;
    return span;
}

#endif
