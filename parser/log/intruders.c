/* Takes other output out of a program's lines. */
#include "parser/log/reader.h"

/* Where a glog record starts that takes up the rest of the line, or NULL. */
static const char *find_record(pir_span line)
{
    const char *end = line.data + line.len;
    if (pir_ends_with(line, '>'))
        return NULL;
    for (const char *p = line.data; p + 1 < end; p++)
        if (*p >= 'E' && *p <= 'W' && pir_is_digit(p[1]) &&
            pir_glog_prefix_len(pir_span_between(p, end)))
            return pir_resembles_op(pir_span_between(p, end)) ? NULL : p;
    return NULL;
}

/* The rest of a line comes after the record that cut into it. It moves up, and the line breaks move
 * after it, so that later lines keep their numbers. */
void pir_mend_line(pir_log_reader *r, pir_span prefix)
{
    pir_span line = pir_unprefixed(r, prefix);
    const char *record = find_record(line);
    if (!record || record == line.data)
        return;
    char *out = (char *)record;
    pir_span head = pir_trim(pir_span_between(line.data, record));
    bool is_code = head.len && strchr("({}^%", head.data[0]);
    pir_log_reader last = *r;
    for (pir_log_reader ahead = *r; is_code && record && pir_next_line(&ahead); last = ahead) {
        pir_span more = pir_unprefixed(&ahead, prefix);
        if (pir_find_op_start(more) == pir_trim(more).data)
            break;
        record = find_record(more);
        more.len = record ? (size_t)(record - more.data) : more.len;
        out = (char *)memmove(out, more.data, more.len) + more.len;
    }
    const char *end = last.line.data + last.line.len;
    pir_erase(pir_span_between(out, end));
    memset(out, '\n', last.number - r->number);
    if (last.number > r->number) {
        r->next = out + 1;
        r->line = pir_span_between(r->line.data, out);
    }
}

static bool ends_in_plain_type(pir_span line)
{
    pir_dtype dtype = PIR_UNDEFINED;
    const char *space = memrchr(line.data, ' ', line.len);
    pir_span word = pir_span_between(space ? space + 1 : line.data, line.data + line.len);
    return pir_span_is(word, "cf.outlet") || pir_span_is(word, "pd_op.") ||
           pir_dtype_from_element(word, &dtype);
}

bool pir_ends_statement(pir_span line)
{
    if (!line.len || pir_span_is(line, "{") || pir_span_is(line, "^") || pir_is_elision(line))
        return true;
    if (strchr("}^%", line.data[0]))
        return strchr("{}", line.data[line.len - 1]) || pir_span_is(line, "^kw:");
    if (!pir_span_find(line, "->"))
        return pir_ends_with(line, '{') && pir_span_find(line, "cond=");
    if (pir_span_has_suffix(line, "->"))
        return pir_span_starts_with(line, "()");
    return strchr(">]{}", line.data[line.len - 1]) || ends_in_plain_type(line);
}

static bool names_value(pir_span line)
{
    const char *end = line.data + line.len;
    for (const char *p = line.data; (p = pir_find(p, end, '%')) + 1 < end; p++)
        if (pir_is_digit(p[1]) || pir_is_letter(p[1]))
            return true;
    return false;
}

/* Errs on the side of the program, whose parser then has the last word. */
static bool may_be_code(pir_span line)
{
    if (strchr("()}^%,:", line.data[0]) || pir_span_starts_with(line, "->"))
        return true;
    if (line.data[0] == '{') {
        pir_span rest = pir_trim(pir_span_after(line, 1));
        return !rest.len || strchr("(}^/", rest.data[0]);
    }
    return pir_is_comment(line) || pir_is_elision(line) || pir_ends_with(line, '{') ||
           names_value(line) || pir_span_find(line, "tensor<") || pir_span_is(line, "else") ||
           pir_is_op(line);
}

bool pir_is_foreign(pir_span line, const pir_nesting *n)
{
    line = pir_trim(line);
    if (!line.len || n->in_string)
        return false;
    return (!may_be_code(line) || pir_is_shape_pass_op(line)) && pir_ends_statement(n->last);
}
