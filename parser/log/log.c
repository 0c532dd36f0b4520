/* Finds the programs in a log, and parses one at a time. */
#include "ir/diagnostic.h"
#include "parser/log/reader.h"
#include "parser/text/parser.h"

static bool find_dumps(pir_log *log)
{
    const pir_quotable *original = &log->source->quotable;
    pir_span text = original->text;
    if (!memchr(text.data, '\n', text.len) && memchr(text.data, '\r', text.len)) {
        pir_report(log->source->ctx, PIR_WARNING,
                   (pir_location){original->name, original->first_line, 1},
                   "the lines end in CR alone; save the file with LF or CRLF");
        return true;
    }
    pir_log_reader r = {log, {log->text, text.len}, .number = original->first_line - 1};
    bool ok = true;
    while (ok && pir_next_line(&r)) {
        pir_span prefix = {0};
        const char *brace = pir_find_opening(&r, &prefix);
        if (brace)
            ok = pir_read_dump(&r, brace, prefix);
        else if (pir_is_comment(r.line))
            continue;
        else if (pir_is_op(r.line) || pir_span_find(r.line, "^kw:"))
            ok = pir_read_loose_ops(&r);
        else
            pir_note_title(&r);
    }
    if (ok)
        pir_leave_out_strays(log);
    log->last_banner.line = r.title_number;
    return ok && (!r.under_banner || pir_describe_dump(&r, r.title, &log->last_banner));
}

pir_log *pir_log_read(pir_source *source)
{
    pir_span text = source->quotable.text;
    pir_log *log = pir_alloc(source->ctx, 1, sizeof *log);
    if (!log)
        return NULL;
    log->source = source;
    if ((log->text = pir_alloc(source->ctx, text.len + 1, 1))) {
        pir_erase_invisibles(memcpy(log->text, text.data, text.len), text.len);
        if (find_dumps(log))
            return log;
    }
    pir_log_destroy(log);
    return NULL;
}

void pir_log_destroy(pir_log *log)
{
    if (!log)
        return;
    free(log->text);
    free(log->dumps.items);
    free(log);
}

size_t pir_log_num_dumps(const pir_log *log)
{
    return log->dumps.count;
}

const pir_dump *pir_log_dump(const pir_log *log, size_t index)
{
    return index < log->dumps.count ? &log->dumps.items[index].dump : NULL;
}

bool pir_log_same_dumps(const pir_log *log, size_t first, size_t second)
{
    return first < log->dumps.count && second < log->dumps.count &&
           pir_span_equal(pir_trim(log->dumps.items[first].text),
                          pir_trim(log->dumps.items[second].text));
}

const pir_dump *pir_log_last_banner(const pir_log *log)
{
    return log->last_banner.title ? &log->last_banner : NULL;
}

pir_module *pir_log_parse(const pir_log *log, size_t index)
{
    pir_source *source = log->source;
    size_t count = log->dumps.count;
    if (index >= count) {
        pir_report(source->ctx, PIR_ERROR, (pir_location){source->quotable.name},
                   "the log has %zu dump%s, so the index %zu is past the end", count,
                   pir_plural(count), index);
        return NULL;
    }
    const pir_found_dump *found = &log->dumps.items[index];
    pir_lexer lx =
        pir_lexer_start(source->ctx, found->text, source->quotable.name, found->dump.line);
    lx.has_erased = true;
    return pir_parse_text(source, lx);
}
