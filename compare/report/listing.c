/* The text of a diff's two programs, an op at a time. */
#include "compare/report/report.h"

enum {
    INDENT = 4,
};

bool pir_listing_of(pir_listing *listing, const pir_module *module)
{
    *listing = (pir_listing){{.ctx = module->ctx},
                             pir_alloc(module->ctx, module->op_limit, sizeof(pir_text_range))};
    if (listing->ranges)
        pir_put_module(&listing->text, module, NULL, listing->ranges);
    return listing->ranges && pir_buffer_finish(&listing->text);
}

void pir_listing_free(pir_listing *listing)
{
    pir_buffer_free(&listing->text);
    free(listing->ranges);
}

static const char *start_of(const pir_listing *listing, const pir_op *op)
{
    const char *begin = listing->text.data + listing->ranges[op->index].begin;
    while (begin[-1] == ' ')
        begin--;
    return begin;
}

static const char *newline_after(const pir_listing *listing, const pir_op *op)
{
    size_t end = listing->ranges[op->index].end;
    return memchr(listing->text.data + end, '\n', listing->text.len - end);
}

pir_span pir_listing_line(const pir_listing *listing, const pir_op *op)
{
    const char *end = newline_after(listing, op);
    while (end[-1] == ' ')
        end--;
    return pir_span_between(start_of(listing, op), end);
}

pir_span pir_listing_head(const pir_listing *listing, const pir_op *op)
{
    pir_span line = pir_listing_line(listing, op);
    const char *name = memchr(line.data, '"', line.len);
    const char *rest = name + op->info->name.len;
    const char *end = listing->text.data + listing->ranges[op->index].end;
    const char *attrs = memmem(rest, (size_t)(end - rest), ") {", 3);
    return attrs ? pir_span_between(line.data, attrs + 1) : line;
}

static size_t depth_of(const pir_op *op)
{
    size_t depth = 0;
    for (; op; op = pir_op_parent(op))
        depth++;
    return depth;
}

/* A line belongs to the op around `op` at whose indent it stands, and a keyword argument to the
 * op of the line before it. */
void pir_put_braces(pir_buffer *out, const pir_listing *listing, const pir_diff *diff,
                    const pir_change *change)
{
    const pir_op *owner = pir_changed_op(change);
    const pir_op *next = pir_op_step(owner, NULL);
    int side = change->kind != PIR_REMOVED;
    pir_span rest = pir_span_between(newline_after(listing, owner) + 1,
                                     next ? start_of(listing, next)
                                          : listing->text.data + listing->text.len - strlen("}\n"));
    for (size_t depth = rest.len ? depth_of(owner) : 0; rest.len;) {
        pir_span line = pir_span_split(&rest, '\n');
        size_t indent = strspn(line.data, " ");
        for (; line.len && depth > 1 && depth * INDENT > indent; depth--)
            owner = pir_op_parent(owner);
        bool has_moved = diff->sides[side].has_moved[pir_item_of(diff, side, owner)];
        if (!line.len || (!side && !has_moved))
            continue;
        pir_put_char(out, pir_change_marks[!has_moved ? PIR_UNCHANGED
                                           : side     ? PIR_ADDED
                                                      : PIR_REMOVED]);
        pir_put_span(out, line);
        pir_put_char(out, '\n');
    }
}
