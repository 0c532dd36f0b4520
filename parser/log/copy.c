#include "parser/log/copy.h"

#include "parser/log/lines.h"
#include "support/system.h"

enum {
    COPY_STEP = 16 << 10,
};

static pir_span rest_of_source(const pir_log_copy *copy)
{
    pir_span whole = copy->source->quotable.text;
    return pir_span_between(copy->next.start, whole.data + whole.len);
}

bool pir_copy_start(pir_log_copy *copy, pir_source *source, pir_line_filter filter,
                    pir_log_place first)
{
    *copy = (pir_log_copy){source, filter, first};
    copy->capacity = rest_of_source(copy).len + 1;
    copy->kept = copy->end = copy->text = pir_reserve_pages(copy->capacity);
    if (copy->text && !first.line)
        pir_prefer_huge_pages(copy->text, copy->capacity);
    return copy->text || pir_out_of_memory(source->ctx);
}

void pir_copy_free(pir_log_copy *copy)
{
    if (copy->text)
        pir_unmap(copy->text, copy->capacity);
    copy->text = NULL;
}

static void copy_lines_of_rank(pir_log_copy *copy, pir_span lines)
{
    while (lines.len) {
        const char *line = lines.data;
        pir_span_split(&lines, '\n');
        if (copy->filter.ranks[copy->next.line++] == copy->filter.rank)
            copy->end = pir_copy_bytes(copy->end, line, (size_t)(lines.data - line));
        else
            *copy->end++ = '\n';
    }
}

bool pir_copy_more(pir_log_copy *copy)
{
    pir_span lines = rest_of_source(copy);
    char *start = copy->end;
    if (lines.len > COPY_STEP) {
        pir_span rest = pir_span_after(lines, COPY_STEP);
        pir_span_split(&rest, '\n');
        lines.len -= rest.len;
    }
    if (copy->filter.ranks)
        copy_lines_of_rank(copy, lines);
    else
        copy->end = pir_copy_bytes(start, lines.data, lines.len);
    pir_erase_invisibles(start, (size_t)(copy->end - start));
    copy->next.start += lines.len;
    return lines.len > 0;
}

void pir_copy_forget(pir_log_copy *copy, const char *upto)
{
    if (upto - copy->kept < 2 * (ptrdiff_t)PIR_HUGE_PAGE)
        return;
    upto -= (uintptr_t)upto % PIR_HUGE_PAGE;
    pir_drop_pages(copy->kept, (size_t)(upto - copy->kept));
    copy->kept = upto;
}
