#include "parser/lexer.h"

#include "ir/diagnostic.h"
#include "support/number.h"

pir_lexer pir_lexer_start(pir_context *ctx, pir_span text, const char *file, uint32_t line)
{
    const char *end = text.data + text.len;
    const char *newline = memchr(text.data, '\n', text.len);
    bool has_crlf = newline && newline > text.data && newline[-1] == '\r';
    return (pir_lexer){ctx, text.data, end, text.data, text.data, line, file, .has_crlf = has_crlf};
}

void pir_lexer_skip_more(pir_lexer *lx)
{
    const char *p = lx->p;
    while (p < lx->end) {
        pir_span rest = pir_span_between(p, lx->end);
        if (*p == '\n') {
            lx->line++;
            for (lx->line_start = ++p; p < lx->end && *p == ' ';)
                p++;
        } else if (*p == '(') { /* NOLINT(bugprone-branch-clone): the usual end, found early */
            break;
        } else if (pir_is_blank(*p) && (*p != PIR_ERASED || lx->has_erased)) {
            p++;
        } else if (pir_span_starts_with(rest, "//")) {
            p = pir_find_either(p, lx->end, '\n', '\r');
        } else if (*p & 0x80 && pir_wide_blank_len(rest)) {
            p += pir_wide_blank_len(rest);
        } else {
            break;
        }
    }
    lx->p = p;
}

void pir_advance_to(pir_lexer *lx, const char *to)
{
    for (const char *p = lx->p; (p = pir_find(p, to, '\n')) < to; lx->line++)
        lx->line_start = ++p;
    lx->p = to;
}

pir_location pir_locate(const pir_lexer *lx, const char *at)
{
    const char *start = lx->line_start;
    uint32_t line = lx->line;
    for (; start > at; line--)
        for (start--; start > lx->begin && start[-1] != '\n';)
            start--;
    return (pir_location){lx->file, line, (uint32_t)(at - start) + 1};
}

bool pir_error_at(const pir_lexer *lx, const char *at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    pir_vreport(lx->ctx, PIR_ERROR, pir_locate(lx, at), format, args);
    va_end(args);
    return false;
}

static bool is_word_char(char c)
{
    return pir_is_letter(c) || pir_is_digit(c) || c == '.';
}

const char *pir_end_of_text(const pir_lexer *lx)
{
    const char *last = lx->end;
    while (last > lx->begin && pir_is_blank(last[-1]))
        last--;
    return last;
}

bool pir_expected(pir_lexer *lx, const char *what)
{
    pir_span rest = pir_rest(lx);
    if (!rest.len)
        return pir_error_at(lx, pir_end_of_text(lx), "expected %s, but the input ends here", what);
    unsigned char first = (unsigned char)rest.data[0];
    if (first < ' ' || first > '~')
        return pir_error_at(lx, lx->p, "expected %s, found the byte 0x%02X", what, first);
    int len = 1;
    while (len < 40 && (size_t)len < rest.len && is_word_char(rest.data[len]) &&
           (is_word_char((char)first) || first == '%'))
        len++;
    return pir_error_at(lx, lx->p, "expected %s, found '%.*s'", what, len, rest.data);
}

pir_span pir_take_word(pir_lexer *lx)
{
    const char *start = pir_rest(lx).data;
    while (lx->p < lx->end && is_word_char(*lx->p))
        lx->p++;
    return pir_span_between(start, lx->p);
}

bool pir_take_int(pir_lexer *lx, int64_t *number)
{
    const char *p = pir_rest(lx).data;
    p += p < lx->end && *p == '-';
    if (p == lx->end || !pir_is_digit(*p))
        return pir_expected(lx, "an integer");
    while (p < lx->end && pir_is_digit(*p))
        p++;
    if (!pir_parse_int(pir_span_between(lx->p, p), number))
        return pir_error_at(lx, lx->p, "this integer does not fit in 64 bits");
    lx->p = p;
    return true;
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

void pir_note_kept_text(pir_lexer *lx, pir_span text)
{
    const char *newline = pir_find(text.data, text.data + text.len, '\n');
    if (newline < text.data + text.len && !lx->kept_break.line)
        lx->kept_break = pir_locate(lx, newline - (newline[-1] == '\r'));
}

static void take_verbatim(pir_lexer *lx, const char *to)
{
    pir_note_kept_text(lx, pir_span_between(lx->p, to));
    pir_advance_to(lx, to);
}

/* Scans from the cursor to one of `stops` at depth 0, or with none to the first bracket's partner.
 * Only brackets may span lines. */
static bool scan_balanced(pir_lexer *lx, const char *stops)
{
    const char *p = lx->p;
    size_t depth = 0;
    for (; p < lx->end && (depth || (*p != '\n' && !is_one_of(*p, stops))); p++) {
        if (*p == '"' && (p = pir_find_closing_quote(p + 1, lx->end)) == lx->end)
            return pir_error_at(lx, lx->p, "a string in here has no closing quote");
        bool closes = is_one_of(*p, ")]}>") && !(*p == '>' && p > lx->p && p[-1] == '-');
        if (closes && !depth)
            return pir_error_at(lx, lx->p, "the brackets in here do not balance");
        depth += is_one_of(*p, "([{<");
        if (closes && --depth == 0 && !*stops) {
            p++;
            break;
        }
    }
    if (depth)
        return pir_error_at(lx, lx->p, "a bracket in here is never closed");
    take_verbatim(lx, p);
    return true;
}

bool pir_take_balanced(pir_lexer *lx, const char *stops, pir_span *text)
{
    const char *start = pir_rest(lx).data;
    if (!scan_balanced(lx, stops))
        return false;
    *text = pir_trim(pir_span_between(start, lx->p));
    return true;
}

bool pir_take_bracketed(pir_lexer *lx)
{
    return scan_balanced(lx, "");
}

static bool ends_value(const pir_lexer *lx, const char *after)
{
    pir_lexer ahead = *lx;
    ahead.p = after;
    return is_one_of(pir_peek(&ahead), ",}]") || ahead.p == ahead.end;
}

/* Paddle does not escape backslashes, so a string that ends in one seems to go on. If it then ends
 * nowhere sensible, and one \" on the way could have closed it, that one did. */
static const char *find_string_end(pir_lexer *lx)
{
    const char *end = pir_find_closing_quote(lx->p + 1, lx->end);
    if (end < lx->end && ends_value(lx, end + 1))
        return end;
    const char *candidate = NULL;
    for (const char *q = lx->p; (q = pir_find(q + 1, end, '"')) < end;) {
        if (q + 1 == lx->end || !is_one_of(q[1], ",}]"))
            continue;
        if (candidate) {
            pir_error_at(lx, lx->p,
                         "cannot tell where this string ends: a backslash at its end looks the "
                         "same as an escaped quote; load the JSON model in its place");
            return NULL;
        }
        candidate = q;
    }
    if (candidate || (end < lx->end && pir_find(lx->p, end, '\n') == end))
        return candidate ? candidate : end;
    pir_error_at(lx, lx->p, "this string has no closing quote");
    return NULL;
}

bool pir_take_string(pir_lexer *lx, pir_buffer *scratch, pir_span *text)
{
    const char *end = find_string_end(lx);
    if (!end)
        return false;
    scratch->len = 0;
    for (const char *p = lx->p + 1; p < end; p++) {
        bool is_escape = *p == '\\' && p + 1 < end && p[1] == '"';
        bool is_added =
            (*p == '\r' && p[1] == '\n' && lx->has_crlf) || (*p == PIR_ERASED && lx->has_erased);
        if (!is_escape && !is_added)
            pir_put_char(scratch, *p);
    }
    take_verbatim(lx, end + 1);
    if (!pir_buffer_finish(scratch))
        return false;
    *text = (pir_span){scratch->data, scratch->len};
    return true;
}
