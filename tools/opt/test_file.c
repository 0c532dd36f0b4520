#include "opt/test_file.h"

#include <string.h>

bool starts_with(const char *p, const char *end, const char *word)
{
    return (size_t)(end - p) >= strlen(word) && memcmp(p, word, strlen(word)) == 0;
}

const char *find(const char *p, const char *end, const char *word)
{
    return memmem(p, (size_t)(end - p), word, strlen(word));
}

const char *skip(const char *p, const char *end, const char *characters)
{
    while (p < end && *p && strchr(characters, *p))
        p++;
    return p;
}

bool take(const char **p, const char *end, const char *word)
{
    bool found = starts_with(*p, end, word);
    *p += found ? strlen(word) : 0;
    return found;
}

part whole_of(const pir_source *source)
{
    size_t len = 0;
    const char *begin = pir_source_text(source, &len);
    return (part){begin, begin + len, 1};
}

part take_line(part *rest)
{
    const char *newline = find(rest->begin, rest->end, "\n");
    part line = {rest->begin, newline ? newline + 1 : rest->end, rest->line++};
    rest->begin = line.end;
    return line;
}

part take_part(part *rest, bool split)
{
    part front = {rest->begin, rest->begin, rest->line};
    while (rest->begin < rest->end) {
        part line = take_line(rest);
        const char *p = skip(line.begin, line.end, " \t\r\n" BOM);
        if (split && starts_with(p, line.end, SEPARATOR) &&
            !starts_with(p, line.end, SEPARATOR "-"))
            break;
        front.has_code |= p < line.end && !starts_with(p, line.end, "//");
        front.end = line.end;
    }
    return front;
}

bool append(const char *data, size_t size, void *user)
{
    text *t = user;
    if (t->len + size >= t->capacity) {
        t->capacity = 2 * (t->len + size) + 1;
        t->data = allocate(t->data, t->capacity, 1);
    }
    memcpy(t->data + t->len, data, size);
    t->len += size;
    t->data[t->len] = '\0';
    return true;
}

void append_string(text *t, const char *string)
{
    append(string, strlen(string), t);
}

void append_between(text *t, const char *begin, const char *end)
{
    append(begin, (size_t)(end - begin), t);
}

bool write_collected(pir_write_fn *write, void *sink, void *user)
{
    const text *t = user;
    return write(t->data, t->len, sink);
}
