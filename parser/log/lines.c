#include "parser/log/lines.h"

/* The length of the colour code or zero-width character at the start of `rest`, or 0. */
static size_t invisible_len(pir_span rest)
{
    if (pir_span_starts_with(rest, "\xEF\xBB\xBF") || pir_span_starts_with(rest, "\xE2\x80\x8B"))
        return 3;
    if (!pir_span_starts_with(rest, "\x1B["))
        return 0;
    size_t len = 2;
    while (len < rest.len && (pir_is_digit(rest.data[len]) || rest.data[len] == ';'))
        len++;
    return len < rest.len && pir_is_letter(rest.data[len]) ? len + 1 : 0;
}

/* Closes up the line from `p` on, and returns its end. */
static char *close_up(char *p, const char *text_end)
{
    char *end = p + (pir_find(p, text_end, '\n') - p);
    char *stop = end - (end > p && end[-1] == '\r');
    char *out = p;
    while (p < stop) {
        size_t len = invisible_len(pir_span_between(p, stop));
        if (len)
            p += len;
        else
            *out++ = *p++;
    }
    memset(out, PIR_ERASED, (size_t)(stop - out));
    return end;
}

/* Web pages indent with them. Those after a line's first quote may belong to a string. */
static char *erase_no_break_spaces(const char *text, char *p, const char *text_end)
{
    const char *newline = memrchr(text, '\n', (size_t)(p - text));
    const char *stop = pir_find_either(newline ? newline + 1 : text, text_end, '"', '\n');
    for (; p + 1 < stop; p++)
        if (p[0] == '\xC2' && p[1] == '\xA0')
            p[0] = ' ', p[1] = PIR_ERASED;
    return p + (pir_find(p, text_end, '\n') - p);
}

void pir_erase_invisibles(char *text, size_t len)
{
    for (char *p = text; (p = memchr(p, '\xC2', (size_t)(text + len - p)));)
        p = erase_no_break_spaces(text, p, text + len);
    for (const char *lead = "\x1B\xEF\xE2"; *lead; lead++)
        for (char *p = text; (p = memchr(p, *lead, (size_t)(text + len - p)));)
            p = close_up(p, text + len);
}

/* Takes a run of what `is_wanted` accepts off the front of `rest`, and says if there was one. */
static bool take_run(pir_span *rest, bool (*is_wanted)(char))
{
    size_t len = rest->len;
    while (rest->len && is_wanted(rest->data[0]))
        rest->data++, rest->len--;
    return rest->len < len;
}

const char *pir_find_op_start(pir_span line)
{
    const char *end = line.data + line.len;
    for (const char *p = line.data; (p = pir_find(p, end, '(')) + 1 < end; p++) {
        if (p[1] != '%' && p[1] != ')')
            continue;
        const char *close = pir_find(p, end, ')');
        pir_span rest = pir_span_between(close + (close < end), end);
        take_run(&rest, pir_is_blank);
        if (pir_span_starts_with(rest, "="))
            return pir_is_shape_pass_op(line) ? NULL : p;
        p = close - (close == end);
    }
    return NULL;
}

/* As in `"pd_op.exp" (%0)`. */
static bool has_call(pir_span line)
{
    const char *end = line.data + line.len;
    for (const char *p = line.data; (p = pir_find(p, end, '"')) < end;) {
        pir_span rest = pir_span_between(++p, end);
        take_run(&rest, pir_is_blank);
        if (pir_span_starts_with(rest, "(%") || pir_span_starts_with(rest, "() {") ||
            pir_span_starts_with(rest, "(cond=") || pir_span_starts_with(rest, "[id:"))
            return true;
    }
    return false;
}

bool pir_is_shape_pass_op(pir_span line)
{
    pir_span_split(&line, '"');
    return line.len && pir_span_find(pir_span_split(&line, '"'), "(op_");
}

bool pir_resembles_op(pir_span line)
{
    line = pir_trim(line);
    const char *end = line.data + line.len;
    if (pir_find_any(line.data, end, '%', '"', '>') == end || pir_is_shape_pass_op(line))
        return false;
    return (pir_span_starts_with(line, "%") && memchr(line.data, '=', line.len)) ||
           pir_span_starts_with(line, "(%") || has_call(line) ||
           (pir_span_find(line, ": (") && pir_span_find(line, ") ->"));
}

bool pir_is_wrapper(pir_span line)
{
    return pir_span_find(line, "\"builtin.module\"") && pir_resembles_op(line);
}

bool pir_is_elision(pir_span line)
{
    line = pir_trim(line);
    if (line.len && strchr("[(<", line.data[0]))
        line = pir_span_after(line, 1);
    return (pir_span_starts_with(line, "...") || pir_span_starts_with(line, "\xE2\x80\xA6")) &&
           !pir_is_op(line);
}

bool pir_is_fence(pir_span line)
{
    return pir_span_find(line, "```") || pir_span_starts_with(pir_trim(line), "~~~");
}

size_t pir_match_prefix(pir_span line, pir_span prefix)
{
    pir_span rest = line;
    if (!prefix.len)
        return 0;
    take_run(&rest, pir_is_blank);
    while (prefix.len) {
        if (take_run(&prefix, pir_is_blank)) {
            take_run(&rest, pir_is_blank);
        } else if (take_run(&prefix, pir_is_digit)) {
            take_run(&rest, pir_is_blank);
            if (!take_run(&rest, pir_is_digit))
                return 0;
        } else if (rest.len && rest.data[0] == prefix.data[0]) {
            rest.data++, rest.len--, prefix.data++, prefix.len--;
        } else {
            return 0;
        }
    }
    return line.len - rest.len + (rest.len && rest.data[0] == ' ');
}

size_t pir_glog_prefix_len(pir_span line)
{
    if (line.len < 2 || !line.data[0] || !strchr("IWEF", line.data[0]) ||
        !pir_match_prefix((pir_span){line.data + 1, line.len - 1}, pir_span_of("0 0:0:0.0")))
        return 0;
    const char *close = pir_span_find(line, "] ");
    return close ? (size_t)(close - line.data) + 2 : line.len;
}

bool pir_is_rule(pir_span line)
{
    line = pir_trim(line);
    return line.len >= 12 && memcmp(line.data + line.len - 6, "---===", 6) == 0;
}

pir_span pir_strip_comment(pir_span line, bool *in_string)
{
    const char *end = line.data + line.len;
    for (const char *p = line.data; p < end; p++) {
        p = *in_string ? pir_find_closing_quote(p, end) : pir_find_either(p, end, '"', '/');
        if (p == end)
            break;
        if (*p == '"')
            *in_string = !*in_string;
        else if (p + 1 < end && p[1] == '/')
            return pir_span_between(line.data, p);
    }
    return line;
}
