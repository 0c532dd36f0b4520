#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    STREAM_CAPACITY = 128 << 10,
    FIRST_CAPACITY = 128,
};

pir_span pir_span_split(pir_span *rest, char separator)
{
    const char *found = memchr(rest->data, separator, rest->len);
    pir_span front = found ? pir_span_between(rest->data, found) : *rest;
    *rest = pir_span_between(front.data + front.len + (found != NULL), rest->data + rest->len);
    return front;
}

static void flush(pir_buffer *buffer)
{
    if (!buffer->failed && buffer->len)
        buffer->failed = !buffer->write(buffer->data, buffer->len, buffer->user);
    buffer->len = 0;
}

bool pir_buffer_make_room(pir_buffer *buffer, size_t len)
{
    if (buffer->write)
        flush(buffer);
    size_t least = buffer->write ? STREAM_CAPACITY : FIRST_CAPACITY;
    size_t wanted = buffer->len + len + 1;
    if (!buffer->failed && wanted > buffer->capacity)
        buffer->failed = !pir_vector_grow(buffer->ctx, &buffer->data, &buffer->capacity,
                                          wanted > least ? wanted : least, 1);
    return !buffer->failed;
}

void pir_put_int(pir_buffer *buffer, int64_t number)
{
    if (number <= -PIR_SHORT_LIMIT || number >= PIR_SHORT_LIMIT) {
        pir_put_format(buffer, "%lld", (long long)number);
        return;
    }
    if (!pir_has_room(buffer, sizeof "-99999999"))
        return;
    char *to = buffer->data + buffer->len;
    *to = '-';
    to = pir_write_short(to + (number < 0), (uint32_t)llabs(number));
    buffer->len = (size_t)(to - buffer->data);
}

void pir_put_repeated(pir_buffer *buffer, char c, size_t count)
{
    while (count--)
        pir_put_char(buffer, c);
}

void pir_put_format(pir_buffer *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    size_t len = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (!pir_has_room(buffer, len))
        return;
    va_start(args, format);
    buffer->len += (size_t)vsnprintf(buffer->data + buffer->len, len + 1, format, args);
    va_end(args);
}

bool pir_buffer_finish(pir_buffer *buffer)
{
    if (buffer->write)
        flush(buffer);
    else if (pir_buffer_make_room(buffer, 0))
        buffer->data[buffer->len] = '\0';
    return !buffer->failed;
}

void pir_buffer_free(pir_buffer *buffer)
{
    free(buffer->data);
    *buffer = (pir_buffer){.ctx = buffer->ctx};
}

bool pir_buffer_close(pir_buffer *buffer)
{
    bool ok = pir_buffer_finish(buffer);
    pir_buffer_free(buffer);
    return ok;
}
