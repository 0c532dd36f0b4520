/* Pairs the dumps of a log that are of one program. */
#include "ir/diagnostic.h"
#include "parser/log/reader.h"

/* The dumps before one pass that still wait for the dump after it. */
typedef struct waiting {
    size_t count;
    size_t last;
    bool differ;
} waiting;

/* The dumps of one process, from `first` up to `end`. */
typedef struct pairing {
    pir_log *log;
    size_t first;
    size_t end;
    bool is_mixed; /* with another's, and nothing on their lines tells them apart */
} pairing;

static pir_found_dump *at(const pairing *p, size_t index)
{
    return &p->log->dumps.items[index];
}

static void link_dumps(const pairing *p, size_t earlier, size_t later, pir_dump_link link)
{
    if (!at(p, earlier)->dump.complete || !at(p, later)->dump.complete)
        return;
    at(p, later)->earlier = earlier;
    at(p, later)->link = link;
}

/* Links two dumps that no banner ties together, unless they are of two programs. */
static bool link_kin(const pairing *p, size_t earlier, size_t later, pir_dump_link link)
{
    pir_source *source = p->log->source;
    const pir_found_dump *first = at(p, earlier);
    const pir_found_dump *second = at(p, later);
    bool are_kin = true;
    if (!pir_log_same_dumps(p->log, earlier, later)) {
        if (first->is_lowered && !second->is_lowered)
            return true;
        if (!source->is_excerpt && !pir_share_names(p->log, first, second, &are_kin))
            return false;
    }
    if (are_kin)
        link_dumps(p, earlier, later, link);
    return true;
}

/* Without passes */

static bool starts_program(const char *title)
{
    static const char *const titles[] = {"IR before lowering", "ForwardProgram", "BackwardProgram",
                                         "Origin Program"};
    for (size_t i = 0; i < PIR_COUNT_OF(titles); i++)
        if (strstr(title, titles[i]))
            return true;
    return false;
}

static bool pair_neighbours(const pairing *p)
{
    for (size_t i = p->first + 1; i < p->end; i++)
        if (!starts_program(at(p, i)->dump.title) && !link_kin(p, i - 1, i, PIR_LINK_TO_LATER))
            return false;
    return true;
}

/* With passes */

static waiting *waiting_for(pir_arena *arena, pir_map *passes, const char *pass)
{
    waiting *w = pir_map_get(passes, pir_span_of(pass));
    if (w || !(w = pir_arena_alloc(arena, sizeof *w)))
        return w;
    *w = (waiting){0};
    return pir_map_set(arena->ctx, passes, pir_span_of(pass), w) ? w : NULL;
}

static void note_mix(pairing *p, size_t index)
{
    const pir_source *source = p->log->source;
    if (!p->is_mixed)
        pir_report(source->ctx, PIR_WARNING,
                   (pir_location){source->quotable.name, at(p, index)->dump.line, 1},
                   "the dumps of several ranks or threads are mixed here, and nothing tells them "
                   "apart; those in doubt are left out, so give each rank a log of its own");
    p->is_mixed = true;
}

/* Links each dump after a pass to the one before it, where just one text can be meant. */
static bool match_banners(pairing *p)
{
    pir_arena arena = {.ctx = p->log->source->ctx};
    pir_map passes = {0};
    size_t previous = p->first;
    bool ok = true;
    for (size_t i = p->first; i < p->end; i++) {
        const pir_dump *dump = &at(p, i)->dump;
        if (!dump->pass)
            continue;
        waiting *w = waiting_for(&arena, &passes, dump->pass);
        if (!(ok = w != NULL))
            break;
        if (dump->moment == PIR_DUMP_BEFORE) {
            w->differ = w->count++ && (w->differ || !pir_log_same_dumps(p->log, w->last, i));
            w->last = i;
        } else if (w->count) {
            w->count--;
            if (w->last != previous)
                note_mix(p, i);
            if (!w->differ)
                link_dumps(p, w->last, i, PIR_LINK_TO_LATER);
        }
        previous = i;
    }
    pir_map_free(&passes);
    pir_arena_free(&arena);
    return ok;
}

/* A pipeline that starts again on other text, and not on the lowered form, has another program. */
static bool starts_again(const pairing *p, size_t opening, size_t earlier, size_t later)
{
    const pir_dump *dump = &at(p, later)->dump;
    return dump->pass == at(p, opening)->dump.pass && dump->scope == at(p, opening)->dump.scope &&
           !pir_log_same_dumps(p->log, earlier, later) &&
           at(p, earlier)->is_lowered == at(p, later)->is_lowered;
}

static bool link_in_turn(const pairing *p, size_t opening, size_t earlier, size_t later)
{
    const pir_dump *from = &at(p, earlier)->dump;
    const pir_dump *to = &at(p, later)->dump;
    if (to->moment == PIR_DUMP_BEFORE && from->moment == PIR_DUMP_AFTER)
        return p->log->source->is_excerpt || starts_again(p, opening, earlier, later) ||
               link_kin(p, earlier, later, PIR_LINK_GAP);
    if (to->moment == PIR_DUMP_BEFORE)
        return link_kin(p, earlier, later, PIR_LINK_TO_EARLIER);
    if (from->moment == PIR_DUMP_AFTER || from->pass != to->pass)
        return link_kin(p, earlier, later, PIR_LINK_TO_LATER);
    link_dumps(p, earlier, later, PIR_LINK_TO_LATER);
    return true;
}

/* Other dumps may stand between those of passes, as when constant folding runs the executor. A log
 * may also show only one side of each pass, and then a plain dump can be the other. */
static bool pair_passes(const pairing *p, size_t opening)
{
    bool ok = opening == p->first || at(p, opening)->dump.moment != PIR_DUMP_AFTER ||
              link_kin(p, opening - 1, opening, PIR_LINK_TO_LATER);
    size_t last = opening;
    for (size_t i = opening + 1; ok && i < p->end; i++) {
        if (!at(p, i)->dump.pass)
            continue;
        ok = link_in_turn(p, opening, last, i);
        last = i;
    }
    return ok && (last + 1 == p->end || at(p, last)->dump.moment != PIR_DUMP_BEFORE ||
                  starts_program(at(p, last + 1)->dump.title) ||
                  link_kin(p, last, last + 1, PIR_LINK_TO_EARLIER));
}

static const char *unfinished_pass(const pairing *p, const pir_dump *banner)
{
    const pir_dump *last = p->end > p->first ? &at(p, p->end - 1)->dump : NULL;
    /* Dumps that were shortened by hand are found under no banner. */
    if (banner->pass)
        return !last || last->pass ? banner->pass : NULL;
    return last && (last->moment == PIR_DUMP_BEFORE || !last->complete) ? last->pass : NULL;
}

bool pir_pair_dumps(pir_log *log, size_t first, const pir_dump *last_banner)
{
    pairing p = {log, first, log->dumps.count};
    if (!log->unfinished_pass)
        log->unfinished_pass = unfinished_pass(&p, last_banner);
    size_t opening = first;
    while (opening < p.end && !at(&p, opening)->dump.pass)
        opening++;
    if (opening == p.end)
        return pair_neighbours(&p);
    return match_banners(&p) && (p.is_mixed || pair_passes(&p, opening));
}

static pir_dump_link link_of(const pir_log *log, size_t index)
{
    return index < log->dumps.count ? log->dumps.items[index].link : PIR_NO_LINK;
}

const pir_dump *pir_log_step_to(const pir_log *log, size_t index)
{
    if (link_of(log, index) == PIR_LINK_TO_EARLIER)
        return pir_log_dump(log, pir_log_step_from(log, index));
    return link_of(log, index) == PIR_LINK_TO_LATER ? pir_log_dump(log, index) : NULL;
}

size_t pir_log_step_from(const pir_log *log, size_t index)
{
    return link_of(log, index) ? log->dumps.items[index].earlier : index;
}

bool pir_log_gap_before(const pir_log *log, size_t index, size_t *earlier)
{
    *earlier = pir_log_step_from(log, index);
    return link_of(log, index) == PIR_LINK_GAP;
}

const char *pir_log_unfinished_pass(const pir_log *log)
{
    return log->unfinished_pass;
}
