#include "parser/log/ranks.h"

enum {
    MAX_RANKS = 256, /* more labels than that are the numbers of lines */
};

/* The length of the number, date or time that `text` starts with. */
static size_t number_len(pir_span text)
{
    size_t len = 1;
    while (len < text.len && (pir_is_digit(text.data[len]) ||
                              (len + 1 < text.len && pir_is_digit(text.data[len + 1]) &&
                               text.data[len] && strchr(":.,/-T", text.data[len]))))
        len++;
    return len;
}

/* As 10:05:59, 2026-03-01 or 12.5 are, and 1,0 or 10.0.0.1 are not. */
static bool is_time(pir_span number)
{
    const char *end = number.data + number.len;
    const char *dot = pir_find(number.data, end, '.');
    if (dot < end)
        return pir_find(dot + 1, end, '.') == end;
    return number.len >= strlen("10:05") && pir_find_any(number.data, end, ':', '-', '/') < end;
}

static pir_label label_of(pir_span text)
{
    pir_label label = {0};
    while (text.len) {
        pir_span part = {text.data, pir_is_digit(text.data[0]) ? number_len(text) : 1};
        text = pir_span_after(text, part.len);
        if (pir_is_blank(part.data[0]) || (part.len > 1 && is_time(part)))
            continue;
        if (label.len + part.len > sizeof label.text)
            break;
        memcpy(label.text + label.len, part.data, part.len);
        label.len += part.len;
    }
    return label;
}

/* The rank with the longest label that `start` starts with, or NULL. */
static pir_rank *rank_of(const pir_ranks *ranks, const pir_label *start)
{
    pir_rank *best = NULL;
    for (size_t i = 0; i < ranks->count; i++) {
        const pir_label *label = &ranks->items[i].label;
        if (label->len <= start->len && memcmp(label->text, start->text, label->len) == 0 &&
            (!best || label->len > best->label.len))
            best = &ranks->items[i];
    }
    return best;
}

static pir_rank *rank_labelled(const pir_ranks *ranks, const pir_label *label)
{
    pir_rank *rank = rank_of(ranks, label);
    return rank && rank->label.len == label->len ? rank : NULL;
}

/* A label is what stands before a closing brace. */
static bool find_labels(pir_context *ctx, pir_span text, pir_ranks *ranks)
{
    while (text.len && ranks->count <= MAX_RANKS) {
        pir_span line = pir_trim(pir_span_split(&text, '\n'));
        const char *end = line.data + line.len;
        if (line.len < 2 || end[-1] != '}' || pir_find_any(line.data, end, '%', '"', '{') < end)
            continue;
        pir_rank rank = {label_of(pir_span_between(line.data, end - 1)), .text.ctx = ctx};
        if (rank.label.len && !rank_labelled(ranks, &rank.label) && !PIR_PUSH(ctx, ranks, rank))
            return false;
    }
    return true;
}

/* A label that comes back after another is no clock and no counter. */
static bool take_turns(pir_span text, const pir_ranks *ranks)
{
    const pir_rank *last = NULL;
    while (text.len) {
        pir_span line = pir_span_split(&text, '\n');
        const char *op = pir_find_op_start(line);
        pir_label label = label_of(pir_span_between(line.data, op ? op : line.data));
        pir_rank *rank = rank_labelled(ranks, &label);
        if (!rank || rank == last)
            continue;
        if (rank->was_seen)
            return true;
        rank->was_seen = true;
        last = rank;
    }
    return false;
}

static bool deal_lines(pir_span text, const pir_ranks *ranks)
{
    for (size_t number = 0; text.len; number++) {
        pir_span line = pir_span_split(&text, '\n');
        pir_label start = label_of(line);
        pir_rank *rank = rank_of(ranks, &start);
        pir_put_repeated(&rank->text, '\n', number - rank->num_lines);
        pir_put_span(&rank->text, line);
        rank->num_lines = number;
    }
    for (size_t i = 0; i < ranks->count; i++)
        if (!pir_buffer_finish(&ranks->items[i].text))
            return false;
    return true;
}

bool pir_split_ranks(pir_context *ctx, pir_span text, pir_ranks *ranks)
{
    if (!find_labels(ctx, text, ranks))
        return false;
    if (ranks->count < 2 || ranks->count > MAX_RANKS || !take_turns(text, ranks)) {
        ranks->count = 0;
        return true;
    }
    return PIR_PUSH(ctx, ranks, (pir_rank){.text.ctx = ctx}) && deal_lines(text, ranks);
}

void pir_ranks_free(pir_ranks *ranks)
{
    for (size_t i = 0; i < ranks->count; i++)
        pir_buffer_free(&ranks->items[i].text);
    free(ranks->items);
}
