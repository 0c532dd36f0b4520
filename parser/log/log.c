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

static bool read_next(pir_log_reader *r)
{
    return r->log->source->is_excerpt ? read_from_paste(r) : read_from_log(r);
}

static uint32_t number_before(const pir_log *log, pir_log_place place)
{
    return log->source->quotable.first_line - 1 + (uint32_t)place.line;
}

/* Finding the dumps */

/* Completes the dump that the reader has just added, under the heading `before`. */
static bool summarise_dump(const pir_log_reader *r, const pir_heading *before, pir_log_place place)
{
    pir_found_dump *found = &r->log->dumps.items[r->log->dumps.count - 1];
    pir_span trimmed = pir_trim(r->text);
    found->place = place;
    found->len = r->text.len;
    found->filter = r->copy->filter;
    found->heading = *before;
    found->is_verbatim =
        !found->filter.ranks && memcmp(r->text.data, place.start, r->text.len) == 0;
    for (size_t i = 0; i < PIR_COUNT_OF(found->digest); i++)
        found->digest[i] = pir_hash(trimmed.data, trimmed.len, i);
    found->is_lowered = pir_is_lowered(r->text);
    found->holds_op = found->is_stray && pir_holds_op(r->text);
    return !before->title.data ||
           (found->heading.title.data = pir_intern(r->log->source->ctx, before->title));
}

/* Moves `place` to the reader's next line, and lets go of what is before that and its title. */
static void catch_up(const pir_log_reader *r, pir_log_place *place)
{
    pir_source *source = r->log->source;
    pir_span rest =
        pir_span_between(place->start, source->quotable.text.data + source->quotable.text.len);
    for (; number_before(r->log, *place) != r->number; place->line++)
        pir_span_split(&rest, '\n');
    pir_source_release(source, place->start = rest.data);
    pir_copy_forget(r->copy, r->heading.title.len ? r->heading.title.data : r->next);
}

static bool find_dumps(pir_log *log, pir_log_copy *copy, const char *rank)
{
    size_t first = log->dumps.count;
    pir_log_place place = copy->next;
    pir_log_reader r = {log, copy, copy->text, .number = number_before(log, place)};
    for (; pir_next_line(&r); catch_up(&r, &place)) {
        size_t count = log->dumps.count;
        pir_heading heading = r.heading;
        if (!read_next(&r) || (log->dumps.count > count && !summarise_dump(&r, &heading, place)))
            return false;
    }
    pir_dump banner = {.line = r.heading.line};
    if (r.heading.under_banner && !pir_describe_dump(&r, r.heading.title, &banner))
        return false;
    if (banner.title)
        log->last_banner = banner;
    pir_leave_out_strays(log, first);
    for (size_t i = first; i < log->dumps.count; i++)
        log->dumps.items[i].dump.rank = rank;
    return pir_pair_dumps(log, first, &banner);
}

static bool read_lines(pir_log *log, pir_line_filter filter, const char *rank)
{
    pir_log_copy copy;
    bool ok = pir_copy_start(&copy, log->source, filter,
                             (pir_log_place){log->source->quotable.text.data}) &&
              find_dumps(log, &copy, rank);
    pir_copy_free(&copy);
    return ok;
}

static bool read_ranks(pir_log *log)
{
    pir_context *ctx = log->source->ctx;
    const pir_quotable *original = &log->source->quotable;
    pir_span text = original->text;
    if (!memchr(text.data, '\n', text.len) && memchr(text.data, '\r', text.len)) {
        pir_report(ctx, PIR_WARNING, (pir_location){original->name, original->first_line, 1},
                   "the lines end in CR alone; save the file with LF or CRLF");
        return true;
    }
    if (!pir_split_ranks(log->source, &log->ranks))
        return false;
    if (!log->ranks.list.count)
        return read_lines(log, (pir_line_filter){0}, NULL);
    pir_report(ctx, PIR_NOTE, (pir_location){original->name},
               "this log mixes the lines of %zu ranks, which are read one after the other",
               log->ranks.list.count - 1);
    for (size_t i = 0; i < log->ranks.list.count; i++) {
        const pir_label *own = &log->ranks.list.items[i].label;
        const char *label = pir_intern_visible(ctx, (pir_span){own->text, own->len});
        if (!label ||
            !read_lines(log, (pir_line_filter){log->ranks.by_line.items, i}, *label ? label : NULL))
            return false;
    }
    return true;
}

pir_log *pir_log_read(pir_source *source)
{
    pir_log *log = pir_check_readable(source) ? pir_alloc(source->ctx, 1, sizeof *log) : NULL;
    if (!log)
        return NULL;
    log->source = source;
    if (read_ranks(log))
        return log;
    pir_log_destroy(log);
    return NULL;
}

void pir_log_destroy(pir_log *log)
{
    if (!log)
        return;
    pir_ranks_free(&log->ranks);
    free(log->dumps.items);
    free(log);
}

/* Reading one again */

bool pir_open_dump(const pir_log *log, const pir_found_dump *found, pir_dump_text *opened)
{
    *opened = (pir_dump_text){{found->place.start, found->is_verbatim ? found->len : 0}};
    if (found->is_verbatim)
        return true;
    if (!pir_copy_start(&opened->copy, log->source, found->filter, found->place))
        return false;
    pir_log scratch = {log->source};
    pir_log_reader r = {&scratch,
                        &opened->copy,
                        opened->copy.text,
                        .number = number_before(log, found->place),
                        .heading = found->heading,
                        .text = opened->text};
    pir_diversion quiet = pir_divert_diagnostics(log->source->ctx, NULL, NULL);
    bool ok = !pir_next_line(&r) || read_next(&r);
    opened->text = r.text;
    free(scratch.dumps.items);
    return pir_end_diversion(&quiet) && ok;
}

void pir_close_dump(const pir_log *log, const pir_found_dump *found, pir_dump_text *opened)
{
    pir_copy_free(&opened->copy);
    pir_source_release(log->source, found->place.start);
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
           memcmp(log->dumps.items[first].digest, log->dumps.items[second].digest,
                  sizeof log->dumps.items->digest) == 0;
}

const pir_dump *pir_log_last_banner(const pir_log *log)
{
    return log->last_banner.title ? &log->last_banner : NULL;
}

/* Errors quote the source, from the dump's first line on. */
static pir_module *parse_text(const pir_source *source, const pir_found_dump *found, pir_span text)
{
    const pir_quotable *whole = &source->quotable;
    pir_span rest = pir_span_between(found->place.start, whole->text.data + whole->text.len);
    pir_source part = {
        source->ctx, {whole->name, rest, found->dump.line}, .is_excerpt = source->is_excerpt};
    pir_lexer lx = pir_lexer_start(source->ctx, text, whole->name, found->dump.line);
    lx.has_erased = true;
    return pir_parse_text(&part, lx);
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
    pir_dump_text opened;
    pir_module *module =
        pir_open_dump(log, found, &opened) ? parse_text(source, found, opened.text) : NULL;
    pir_close_dump(log, found, &opened);
    size_t skipped = found->skipped.count;
    if (module && skipped)
        pir_report(source->ctx, PIR_WARNING,
                   (pir_location){source->quotable.name, found->skipped.first, 1},
                   "other output cuts into the program here; %zu such line%s skipped", skipped,
                   skipped == 1 ? " is" : "s are");
    return module;
}
