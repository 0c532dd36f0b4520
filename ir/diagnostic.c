#include "ir/diagnostic.h"

#include "ir/context.h"
#include "support/number.h"
#include "support/visible.h"

#include <stdio.h>

enum {
    WINDOW = 160, /* bytes shown of a long line */
    EXCERPT_SIZE = 2 * WINDOW + 16,
};

void pir_context_set_diag_handler(pir_context *ctx, pir_diag_handler *handler, void *user)
{
    ctx->handler = handler;
    ctx->handler_user = user;
}

const char *pir_severity_name(pir_severity severity)
{
    static const char *const names[] = {"error", "warning", "note", "remark"};
    return (unsigned)severity < PIR_COUNT_OF(names) ? names[severity] : names[PIR_ERROR];
}

void pir_print_diagnostic(const pir_diagnostic *diagnostic, void *stream)
{
    pir_location at = diagnostic->location;
    if (at.file)
        fprintf(stream, "%s:", at.file);
    if (at.line)
        fprintf(stream, "%u:", at.line);
    if (at.line && at.column)
        fprintf(stream, "%u:", at.column);
    fprintf(stream, "%s%s: %s\n", at.file || at.line ? " " : "",
            pir_severity_name(diagnostic->severity), diagnostic->message);
    if (diagnostic->excerpt)
        fprintf(stream, "%s\n", diagnostic->excerpt);
}

static pir_span find_line(const pir_quotable *source, uint32_t number)
{
    pir_span rest = source->text;
    for (uint32_t line = source->first_line; line < number && rest.len; line++)
        pir_span_split(&rest, '\n');
    pir_span line = pir_span_split(&rest, '\n');
    line.len -= line.len && line.data[line.len - 1] == '\r';
    return line;
}

static bool continues_character(char c)
{
    return (c & 0xC0) == 0x80;
}

/* Writes a window of `line` around byte `at`, and under it a caret. Control characters are not
 * passed on to the user's terminal. */
static void write_excerpt(char *out, pir_span line, size_t at)
{
    at = at < line.len ? at : line.len;
    size_t begin = line.len > WINDOW && at > WINDOW / 2 ? at - WINDOW / 2 : 0;
    size_t end = line.len - begin > WINDOW ? begin + WINDOW : line.len;
    while (begin < at && continues_character(line.data[begin]))
        begin++;
    while (end > at && end < line.len && continues_character(line.data[end]))
        end--;

    out = stpcpy(out, begin ? "..." : "");
    for (size_t i = begin; i < end; i++) {
        size_t len = pir_control_len((pir_span){line.data + i, end - i});
        *out++ = (char)(len ? '?' : line.data[i]);
        i += len > 1;
    }
    out = stpcpy(stpcpy(out, end < line.len ? "...\n" : "\n"), begin ? "   " : "");
    for (size_t i = begin; i < at; i++)
        if (!continues_character(line.data[i]))
            *out++ = line.data[i] == '\t' ? '\t' : ' ';
    stpcpy(out, "^");
}

void pir_vreport(pir_context *ctx, pir_severity severity, pir_location location, const char *format,
                 va_list args)
{
    if (!ctx || !ctx->handler)
        return;
    char raw[PIR_MAX_MESSAGE];
    char message[PIR_MAX_MESSAGE];
    char excerpt[EXCERPT_SIZE];
    pir_diagnostic diagnostic = {severity, location, message, NULL};

    pir_vformat(raw, sizeof raw, format, args);
    pir_copy_visible(message, sizeof message, pir_span_of(raw));

    const pir_quotable *source = ctx->quotable;
    if (source && source->name == location.file && location.column && severity == PIR_ERROR) {
        write_excerpt(excerpt, find_line(source, location.line), location.column - 1);
        diagnostic.excerpt = excerpt;
    }
    ctx->handler(&diagnostic, ctx->handler_user);
}

void pir_report(pir_context *ctx, pir_severity severity, pir_location location, const char *format,
                ...)
{
    va_list args;
    va_start(args, format);
    pir_vreport(ctx, severity, location, format, args);
    va_end(args);
}

bool pir_out_of_memory(pir_context *ctx)
{
    if (ctx)
        ctx->times_out_of_memory++;
    return PIR_FAIL(ctx, PIR_NOWHERE, "out of memory");
}

pir_diversion pir_divert_diagnostics(pir_context *ctx, pir_diag_handler *handler, void *user)
{
    pir_diversion diversion = {ctx, ctx->handler, ctx->handler_user, ctx->times_out_of_memory};
    pir_context_set_diag_handler(ctx, handler, user);
    return diversion;
}

bool pir_end_diversion(const pir_diversion *diversion)
{
    pir_context *ctx = diversion->ctx;
    pir_context_set_diag_handler(ctx, diversion->handler, diversion->user);
    return ctx->times_out_of_memory == diversion->times_out_of_memory || pir_out_of_memory(ctx);
}

void pir_keep_first_error(const pir_diagnostic *diagnostic, void *buffer)
{
    const pir_buffer *text = buffer;
    if (diagnostic->severity == PIR_ERROR && !text->len && !text->failed)
        pir_put(buffer, diagnostic->message);
}
