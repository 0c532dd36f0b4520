/* Recognises text whose long lines were broken. Joining them again would be a guess. */
#include "parser/log/lines.h"
#include "parser/text/parser.h"

/* An op, or the arguments of a block. */
static bool starts_statement(pir_span line)
{
    line = pir_trim(line);
    return pir_find_op_start(line) || pir_span_starts_with(line, "^") ||
           pir_span_starts_with(line, "%kwarg_") ||
           (pir_span_starts_with(line, "(%") && !memchr(line.data, ')', line.len));
}

static bool is_remainder(pir_span line)
{
    line = pir_trim(line);
    return line.len && !starts_statement(line) && !pir_span_starts_with(line, "//") &&
           !pir_span_is(line, "{") && !pir_span_is(line, "}") && !pir_span_is(line, "} else {");
}

/* An op's line ends in its types or a brace. */
static bool breaks_off(pir_span line)
{
    line = pir_trim(line);
    return !pir_span_find(line, "->") || !strchr(">]{}", line.data[line.len - 1]);
}

/* Finds the end of the op's line that the cursor is on or soon after, if the next carries it on. */
static pir_location find_wrap(const pir_lexer *lx)
{
    pir_span line = pir_span_between(lx->line_start, pir_find(lx->line_start, lx->end, '\n'));
    while (!starts_statement(line) && line.data > lx->begin) {
        const char *end = line.data - 1;
        const char *newline = memrchr(lx->begin, '\n', (size_t)(end - lx->begin));
        line = pir_span_between(newline ? newline + 1 : lx->begin, end);
    }
    const char *end = line.data + line.len;
    if (end == lx->end || !starts_statement(line) || !breaks_off(line) ||
        !is_remainder(pir_span_between(end + 1, pir_find(end + 1, lx->end, '\n'))))
        return (pir_location){0};
    return pir_locate(lx, end - (end[-1] == '\r'));
}

void pir_report_wrapping(const pir_lexer *lx, bool was_read)
{
    pir_location wrap = was_read || lx->kept_break.line ? lx->kept_break : find_wrap(lx);
    if (wrap.line && was_read)
        pir_report(lx->ctx, PIR_WARNING, wrap,
                   "this line break is kept as part of a value; if the lines were wrapped, join "
                   "them again");
    else if (wrap.line)
        pir_report(lx->ctx, PIR_NOTE, wrap,
                   "the line breaks off here; if it was wrapped, join it again, or if other output "
                   "cuts in, remove that");
}
