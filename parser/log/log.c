/* Finds the programs in a log, and parses one at a time. */
#include "ir/diagnostic.h"
#include "parser/log/reader.h"
#include "parser/text/parser.h"
#include "parser/unreadable.h"

static bool starts_ops(pir_span line)
{
    return pir_is_op(line) || pir_span_find(line, "^kw:");
}

/* Each reads what starts on the current line. */

static bool read_from_log(pir_log_reader *r)
{
    pir_span prefix = {0};
    const char *brace = pir_find_opening(r, &prefix);
    if (brace)
        return pir_read_dump(r, brace, prefix);
    if (pir_is_comment(r->line) || pir_is_wrapper(r->line))
        return true;
    if (starts_ops(r->line))
        return pir_read_loose_ops(r);
    pir_note_title(r);
    return true;
}

static bool read_from_paste(pir_log_reader *r)
{
    pir_span line = pir_trim(r->line);
    if (pir_is_comment(line) || pir_is_wrapper(line) || pir_is_elision(line))
        return true;
    if (starts_ops(line))
        return pir_read_excerpt(r);
    bool is_brace = pir_ends_with(line, '{') || pir_ends_with(line, '}');
    if (!is_brace || pir_span_has_suffix(line, "= {"))
        pir_note_title(r);
    return true;
}

static bool find_dumps(pir_log *log, pir_span text, const char *rank)
{
    size_t first = log->dumps.count;
    pir_log_reader r = {log, text, .number = log->source->quotable.first_line - 1};
    bool ok = true;
    while (ok && pir_next_line(&r))
        ok = log->source->is_excerpt ? read_from_paste(&r) : read_from_log(&r);
    pir_dump banner = {.line = r.title_number};
    if (!ok || (r.under_banner && !pir_describe_dump(&r, r.title, &banner)))
        return false;
    if (banner.title)
        log->last_banner = banner;
    pir_leave_out_strays(log, first);
    for (size_t i = first; i < log->dumps.count; i++)
        log->dumps.items[i].dump.rank = rank;
    return pir_pair_dumps(log, first, &banner);
}

static bool read_ranks(pir_log *log, pir_span text)
{
    pir_context *ctx = log->source->ctx;
    const pir_quotable *original = &log->source->quotable;
    if (!memchr(text.data, '\n', text.len) && memchr(text.data, '\r', text.len)) {
        pir_report(ctx, PIR_WARNING, (pir_location){original->name, original->first_line, 1},
                   "the lines end in CR alone; save the file with LF or CRLF");
        return true;
    }
    if (!pir_split_ranks(ctx, text, &log->ranks))
        return false;
    if (!log->ranks.count)
        return find_dumps(log, text, NULL);
    free(log->text);
    log->text = NULL;
    pir_report(ctx, PIR_NOTE, (pir_location){original->name},
               "this log mixes the lines of %zu ranks, which are read one after the other",
               log->ranks.count - 1);
    for (size_t i = 0; i < log->ranks.count; i++) {
        const pir_rank *rank = &log->ranks.items[i];
        const char *label = pir_intern_visible(ctx, (pir_span){rank->label.text, rank->label.len});
        if (!label ||
            !find_dumps(log, (pir_span){rank->text.data, rank->text.len}, *label ? label : NULL))
            return false;
    }
    return true;
}

pir_log *pir_log_read(pir_source *source)
{
    pir_span text = source->quotable.text;
    pir_log *log = pir_check_readable(source) ? pir_alloc(source->ctx, 1, sizeof *log) : NULL;
    if (!log)
        return NULL;
    log->source = source;
    if ((log->text = pir_alloc(source->ctx, text.len + 1, 1))) {
        pir_erase_invisibles(memcpy(log->text, text.data, text.len), text.len);
        if (read_ranks(log, (pir_span){log->text, text.len}))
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
    pir_ranks_free(&log->ranks);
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
    pir_module *module = pir_parse_text(source, lx);
    size_t skipped = found->skipped.count;
    if (module && skipped)
        pir_report(source->ctx, PIR_WARNING,
                   (pir_location){source->quotable.name, found->skipped.first, 1},
                   "other output cuts into the program here; %zu such line%s skipped", skipped,
                   skipped == 1 ? " is" : "s are");
    return module;
}
