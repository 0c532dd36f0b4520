/* The search: each reduction in turn tries all of its parts at once, then halves, then quarters,
 * from the last part to the first. It ends when a whole round has gained nothing. */
#include "dialects/ends.h"
#include "ir/diagnostic.h"
#include "pirkit/model.h"
#include "pirkit/reduce.h"
#include "transforms/reduce/reduction.h"

static const pir_reduction *const reductions[] = {
    &pir_remove_ops,     &pir_inline_regions, &pir_drop_outputs, &pir_bypass_ops,
    &pir_make_sizes_one, &pir_halve_sizes,    &pir_drop_attrs,
};

/* Names one candidate that the best program gives. */
typedef struct step {
    size_t turn;    /* counts reductions over all rounds, from 1; 0 stands for the whole program */
    size_t length;  /* of a run of parts; 0 before they have been counted */
    size_t skipped; /* parts after the run */
    uint64_t hash;  /* of the candidate's file */
} step;

struct pir_reducer {
    const pir_module *lender;
    pir_module *best;
    step next;
    size_t last_turn;
    PIR_VECTOR(step) waiting;
    pir_table judged; /* by hash */
};

static const pir_reduction *reduction_of(step at)
{
    return reductions[(at.turn - 1) % PIR_COUNT_OF(reductions)];
}

/* Making a candidate */

/* A copy of the best program borrows the weights that were cropped for it, and may outlive it. */
static bool take_weights(const pir_reducer *r, pir_module *module)
{
    pir_stored_list stored = {0};
    bool ok = pir_list_stored(module, false, &stored);
    for (size_t i = 0; ok && i < stored.count; i++) {
        const pir_weight *weight = pir_module_weight(module, stored.items[i].name.data);
        const pir_weight *first = pir_module_weight(r->lender, stored.items[i].name.data);
        if (weight && weight->data != first->data)
            ok = pir_module_set_weight(module, weight->name, weight->type, weight->data);
    }
    module->parameters_changed = true; /* so that they are saved beside text too */
    free(stored.items);
    return ok;
}

static bool apply(pir_shrinking *s, step at)
{
    pir_parts parts = {0};
    bool ok = reduction_of(at)->list(s->module, &parts);
    if (ok) {
        size_t end = parts.count - at.skipped;
        size_t first = end > at.length ? end - at.length : 0;
        ok = reduction_of(at)->apply(s, parts.items + first, end - first) && s->module->num_ops;
    }
    free(parts.items);
    return ok;
}

static bool add_to_hash(const char *data, size_t size, void *hash)
{
    *(uint64_t *)hash = pir_hash(data, size, *(uint64_t *)hash);
    return true;
}

/* False if its format cannot hold it. */
static bool hash_file(const pir_module *module, uint64_t *hash)
{
    *hash = 0;
    return module->provenance.format_version ? pir_module_write_json(module, add_to_hash, hash)
                                             : pir_module_print(module, NULL, add_to_hash, hash);
}

/* Leaves s->module NULL if the step gives no program. Free `s` even after a failure. */
static bool shrink(const pir_reducer *r, step *at, pir_shrinking *s)
{
    pir_diversion diversion = pir_divert_diagnostics(r->best->ctx, NULL, NULL);
    if (!pir_shrinking_start(s, r->best) || (at->turn && !apply(s, *at)) ||
        !pir_module_verify(s->module) || !(hash_file(s->module, &at->hash) || !at->turn) ||
        !take_weights(r, s->module)) {
        pir_module_destroy(s->module);
        s->module = NULL;
    }
    return pir_end_diversion(&diversion);
}

static bool make(const pir_reducer *r, step *at, pir_module **candidate)
{
    pir_shrinking s;
    bool ok = shrink(r, at, &s);
    *candidate = ok ? s.module : NULL;
    s.module = ok ? NULL : s.module;
    pir_shrinking_free(&s);
    return ok;
}

/* Remembering */

static bool always(const void *item, const void *key)
{
    (void)item;
    (void)key;
    return true;
}

static bool is_known(const pir_reducer *r, uint64_t hash)
{
    for (size_t i = 0; i < r->waiting.count; i++)
        if (r->waiting.items[i].hash == hash)
            return true;
    return pir_table_find(&r->judged, hash, always, NULL);
}

/* Searching */

/* Moves r->next on to a run that exists, or past the last turn. */
static bool settle(pir_reducer *r)
{
    for (step *at = &r->next; at->turn && at->turn <= r->last_turn; *at = (step){at->turn + 1}) {
        pir_parts parts = {0};
        bool ok = reduction_of(*at)->list(r->best, &parts);
        free(parts.items);
        if (!ok)
            return false;
        if (at->skipped >= parts.count && at->length > 1)
            *at = (step){at->turn, (at->length + 1) / 2};
        at->length = at->length && at->length < parts.count ? at->length : parts.count;
        if (at->skipped < parts.count)
            break;
    }
    return true;
}

bool pir_reducer_next(pir_reducer *r, pir_module **candidate)
{
    *candidate = NULL;
    while (!*candidate) {
        if (!settle(r))
            return false;
        step at = r->next;
        if (at.turn > r->last_turn)
            return true;
        r->next.skipped += at.length;
        r->next.turn += !at.turn;
        pir_module *made = NULL;
        if (!make(r, &at, &made))
            return false;
        if (!made || is_known(r, at.hash)) {
            pir_module_destroy(made);
        } else if (PIR_PUSH(r->best->ctx, &r->waiting, at)) {
            *candidate = made;
        } else {
            pir_module_destroy(made);
            return false;
        }
    }
    return true;
}

static bool has_waiting(const pir_reducer *r)
{
    return r->waiting.count || PIR_FAIL(r->best->ctx, PIR_NOWHERE, "no candidate is waiting");
}

/* The parts of the run are gone, so the same step now names the run before them. */
static bool accept(pir_reducer *r, step at)
{
    pir_module *best = NULL;
    if (!make(r, &at, &best))
        return false;
    pir_module_destroy(r->best);
    r->best = best;
    r->next = at;
    r->last_turn = at.turn + PIR_COUNT_OF(reductions);
    r->waiting.count = 0;
    return true;
}

bool pir_reducer_judge(pir_reducer *r, bool has_fault)
{
    if (!has_waiting(r) || !pir_table_add(r->best->ctx, &r->judged, r->waiting.items->hash, r))
        return false;
    step at = r->waiting.items[0];
    if (has_fault && at.turn)
        return accept(r, at);
    memmove(r->waiting.items, r->waiting.items + 1, --r->waiting.count * sizeof at);
    if (!has_fault && !at.turn)
        r->last_turn = r->waiting.count = 0;
    return true;
}

const char *pir_reducer_step(const pir_reducer *r)
{
    if (!r->waiting.count)
        return NULL;
    return r->waiting.items->turn ? reduction_of(r->waiting.items[0])->name : "the whole program";
}

pir_module *pir_reducer_feeder(const pir_reducer *r)
{
    pir_shrinking candidate = {0};
    pir_shrinking feeder = {0};
    pir_module *made = NULL;
    if (has_waiting(r) && shrink(r, r->waiting.items, &candidate) &&
        pir_shrinking_start(&feeder, r->best) &&
        pir_fetch_only(&feeder, candidate.inputs.items, candidate.inputs.count) &&
        take_weights(r, feeder.module)) {
        made = feeder.module;
        feeder.module = NULL;
    }
    pir_shrinking_free(&candidate);
    pir_shrinking_free(&feeder);
    return made;
}

pir_reducer *pir_reducer_create(const pir_module *module)
{
    pir_reducer *r =
        module && pir_module_verify(module) ? pir_alloc(module->ctx, 1, sizeof *r) : NULL;
    if (r)
        *r = (pir_reducer){module, pir_module_clone(module), .last_turn = PIR_COUNT_OF(reductions)};
    if (r && r->best)
        return r;
    free(r);
    return NULL;
}

void pir_reducer_destroy(pir_reducer *r)
{
    if (!r)
        return;
    pir_module_destroy(r->best);
    pir_table_free(&r->judged);
    free(r->waiting.items);
    free(r);
}
