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
    for (size_t i = 0; i < ranks->list.count; i++) {
        const pir_label *label = &ranks->list.items[i].label;
        if (label->len <= start->len && memcmp(label->text, start->text, label->len) == 0 &&
            (!best || label->len > best->label.len))
            best = &ranks->list.items[i];
    }
    return best;
}

static pir_rank *rank_labelled(const pir_ranks *ranks, const pir_label *label)
{
    pir_rank *rank = rank_of(ranks, label);
    return rank && rank->label.len == label->len ? rank : NULL;
}

/* Sweeps over the lines */

typedef struct sweep {
    pir_context *ctx;
    pir_ranks *ranks;
    const pir_rank *last;
    bool take_turns;
    bool is_done;
} sweep;

/* A label is what stands before a closing brace. */
static bool find_label(sweep *s, pir_span line)
{
    line = pir_trim(line);
    const char *end = line.data + line.len;
    if (line.len < 2 || end[-1] != '}' || pir_find_any(line.data, end, '%', '"', '{') < end)
        return true;
    pir_rank rank = {label_of(pir_span_between(line.data, end - 1))};
    bool ok = !rank.label.len || rank_labelled(s->ranks, &rank.label) ||
              PIR_PUSH(s->ctx, &s->ranks->list, rank);
    s->is_done = s->ranks->list.count > MAX_RANKS;
    return ok;
}

/* A label that comes back after another is no clock and no counter. */
static bool find_turn(sweep *s, pir_span line)
{
    const char *op = pir_find_op_start(line);
    pir_label label = label_of(pir_span_between(line.data, op ? op : line.data));
    pir_rank *rank = rank_labelled(s->ranks, &label);
    if (rank && rank != s->last) {
        s->is_done = s->take_turns = rank->was_seen;
        rank->was_seen = true;
        s->last = rank;
    }
    return true;
}

static bool deal_line(sweep *s, pir_span line)
{
    pir_label start = label_of(line);
    uint16_t rank = (uint16_t)(rank_of(s->ranks, &start) - s->ranks->list.items);
    return PIR_PUSH(s->ctx, &s->ranks->by_line, rank);
}

static bool sweep_lines(pir_source *source, sweep *s, bool (*visit)(sweep *s, pir_span line))
{
    pir_log_copy copy;
    pir_span line;
    bool ok = pir_copy_start(&copy, source, (pir_line_filter){0},
                             (pir_log_place){source->quotable.text.data});
    s->is_done = false;
    for (const char *next = copy.text; ok && !s->is_done && pir_take_line(&copy, &next, &line);) {
        ok = visit(s, line);
        pir_copy_forget(&copy, next);
        pir_source_release(source, copy.next.start);
    }
    pir_copy_free(&copy);
    return ok;
}

bool pir_split_ranks(pir_source *source, pir_ranks *ranks)
{
    sweep s = {source->ctx, ranks};
    if (!sweep_lines(source, &s, find_label) ||
        (ranks->list.count > 1 && !s.is_done && !sweep_lines(source, &s, find_turn)))
        return false;
    if (s.take_turns)
        return PIR_PUSH(s.ctx, &ranks->list, (pir_rank){0}) && sweep_lines(source, &s, deal_line);
    ranks->list.count = 0;
    return true;
}

void pir_ranks_free(pir_ranks *ranks)
{
    free(ranks->list.items);
    free(ranks->by_line.items);
}
