/* Spans of text, and a buffer that collects text. */
#ifndef PIR_SUPPORT_BUFFER_H
#define PIR_SUPPORT_BUFFER_H

#include "support/memory.h"

#include <string.h>

enum {
    PIR_SHORT_LIMIT = 100000000,
};

typedef struct pir_span {
    const char *data;
    size_t len;
} pir_span;

/* The arguments of "%.*s", cut to a length that suits a message. */
#define PIR_SPAN_ARGS(span) (int)((span).len < 200 ? (span).len : 200), (span).data

static inline pir_span pir_span_of(const char *text)
{
    return (pir_span){text, strlen(text)};
}

static inline pir_span pir_span_between(const char *begin, const char *end)
{
    return (pir_span){begin, (size_t)(end - begin)};
}

static inline uint64_t pir_differing_bits(const char *a, const char *b, size_t size)
{
    uint64_t words[2] = {0};
    memcpy(&words[0], a, size);
    memcpy(&words[1], b, size);
    return words[0] ^ words[1];
}

/* Names and types are mostly up to 32 bytes long. Overlapping moves or comparisons of a fixed size
 * cover those, at a fraction of the cost of a call. */
static inline bool pir_same_bytes(const char *a, const char *b, size_t len)
{
    if (len > 32 || len < 4)
        return len == 0 || memcmp(a, b, len) == 0;
    if (len < 8)
        return !(pir_differing_bits(a, b, 4) | pir_differing_bits(a + len - 4, b + len - 4, 4));
    size_t second = len > 16 ? 8 : 0;
    return !(pir_differing_bits(a, b, 8) | pir_differing_bits(a + len - 8, b + len - 8, 8) |
             pir_differing_bits(a + second, b + second, 8) |
             pir_differing_bits(a + len - 8 - second, b + len - 8 - second, 8));
}

/* Returns the end of the copy. */
static inline char *pir_copy_bytes(char *to, const char *from, size_t len)
{
    if (len >= 16 && len <= 32) {
        memcpy(to, from, 16);
        memcpy(to + len - 16, from + len - 16, 16);
    } else if (len >= 8 && len < 16) {
        memcpy(to, from, 8);
        memcpy(to + len - 8, from + len - 8, 8);
    } else if (len) {
        memcpy(to, from, len);
    }
    return to + len;
}

/* Writes a number below PIR_SHORT_LIMIT, needs room for 8 bytes, and returns the end. Printing is
 * mostly the numbers of values, so all digits are found at once, each in a byte of one word. */
static inline char *pir_write_short(char *to, uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    uint64_t digits = tens | (twos - 10 * tens) << 8;
    unsigned zeros = pir_trailing_zeros(digits | UINT64_C(1) << 56) / 8;
    digits = (digits + 0x3030303030303030) >> 8 * zeros;
    for (int i = 0; i < 8; i++)
        to[i] = (char)(digits >> 8 * i);
    return to + 8 - zeros;
}

static inline bool pir_span_equal(pir_span a, pir_span b)
{
    return a.len == b.len && pir_same_bytes(a.data, b.data, b.len);
}

static inline bool pir_span_is(pir_span span, const char *text)
{
    return span.len == strlen(text) && (!span.len || memcmp(span.data, text, span.len) == 0);
}

static inline bool pir_span_starts_with(pir_span span, const char *prefix)
{
    return span.len >= strlen(prefix) && memcmp(span.data, prefix, strlen(prefix)) == 0;
}

/* Takes the text up to the next `separator`, or all of it, off the front of `rest`. */
pir_span pir_span_split(pir_span *rest, char separator);

/* With `write`, a buffer passes its text on whenever it fills; without, it grows. A failure sticks,
 * so check once, with pir_buffer_finish. Start one as (pir_buffer){.ctx = ctx}. */
typedef struct pir_buffer {
    pir_context *ctx;
    pir_write_fn *write;
    void *user;
    char *data;
    size_t len;
    size_t capacity;
    bool failed;
} pir_buffer;

bool pir_buffer_make_room(pir_buffer *buffer, size_t len);

static inline bool pir_has_room(pir_buffer *buffer, size_t len)
{
    return len < buffer->capacity - buffer->len || pir_buffer_make_room(buffer, len);
}

static inline void pir_put_bytes(pir_buffer *buffer, const char *data, size_t len)
{
    if (pir_has_room(buffer, len)) {
        char *to = buffer->data + buffer->len;
        buffer->len += len;
        pir_copy_bytes(to, data, len);
    }
}

static inline void pir_put(pir_buffer *buffer, const char *text)
{
    pir_put_bytes(buffer, text, strlen(text));
}

static inline void pir_put_span(pir_buffer *buffer, pir_span span)
{
    pir_put_bytes(buffer, span.data, span.len);
}

static inline void pir_put_char(pir_buffer *buffer, char c)
{
    pir_put_bytes(buffer, &c, 1);
}

void pir_put_int(pir_buffer *buffer, int64_t number);
void pir_put_repeated(pir_buffer *buffer, char c, size_t count);
/* Not for floats, whose form would follow the locale: see number.h. */
void pir_put_format(pir_buffer *buffer, const char *format, ...) PIR_PRINTF(2, 3);

/* Passes on what is left, or without `write` ends `data` with a NUL. Returns whether every put
 * succeeded. */
bool pir_buffer_finish(pir_buffer *buffer);
void pir_buffer_free(pir_buffer *buffer);
/* Finishes and frees. */
bool pir_buffer_close(pir_buffer *buffer);

#endif
