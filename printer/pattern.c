#include "printer/pattern.h"

static bool ends_in(const pir_buffer *out, const char *text)
{
    size_t len = strlen(text);
    return out->len >= len && memcmp(out->data + out->len - len, text, len) == 0;
}

void pir_put_regex(pir_buffer *out, const char *regex)
{
    /* FileCheck would take a brace before the regex for its start. */
    if (ends_in(out, "{")) {
        out->len--;
        pir_put(out, "{{[{]}}");
    }
    pir_put_format(out, "{{%s}}", regex);
}

bool pir_ends_in_gap(const pir_buffer *out)
{
    return ends_in(out, "{{.*}}");
}

void pir_put_gap(pir_buffer *out)
{
    if (!pir_ends_in_gap(out))
        pir_put_regex(out, ".*");
}

/* As RUN, CHECK-2 and CHECK{LITERAL} do, which a colon would make directives. */
static bool ends_in_capitals(const pir_buffer *out)
{
    size_t len = out->len;
    while (len && strchr("0123456789_-}", out->data[len - 1]))
        len--;
    return len && out->data[len - 1] >= 'A' && out->data[len - 1] <= 'Z';
}

/* Returns NULL if `c` may follow as it is. */
static const char *regex_for(const pir_buffer *out, char c)
{
    switch (c) {
    case '{':
        return ends_in(out, "{") ? "[{]" : NULL;
    case '[':
        return ends_in(out, "[") ? "\\[" : NULL;
    case ':':
        return ends_in_capitals(out) ? ":" : NULL;
    case '.':
        return ends_in(out, "END") ? "\\." : NULL;
    case '-':
        return ends_in(out, "expected") ? "-" : NULL;
    case '\r': /* FileCheck drops it before a newline */
        return "[[:space:]]?";
    case '\n':
        return "[[:space:]]";
    default:
        return (unsigned char)c < ' ' && c != '\t' ? "." : NULL;
    }
}

void pir_put_literal(pir_buffer *out, pir_span text)
{
    for (size_t i = 0; i < text.len; i++) {
        const char *regex = regex_for(out, text.data[i]);
        if (regex)
            pir_put_regex(out, regex);
        else
            pir_put_char(out, text.data[i]);
    }
}
