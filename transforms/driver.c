/* Applies rules. The worklist is the program itself, from a cursor on: a rewrite changes only the
 * operands of later ops, which are still to come, and the cursor steps back to the ops it built. */
#include "transforms/rewriter.h"

enum {
    MAX_REWRITES_IN_PLACE = 1000, /* of ops that rules built, before the cursor moves on */
};

typedef struct driver {
    pir_rewriter *rw;
    const pir_rule *rules;
    size_t num_rules;
    pir_arena arena;
    PIR_VECTOR(const pir_rule **) by_info; /* lists that end in NULL, by the op info's index */
    uint32_t first_built;
    bool changed;
} driver;

bool pir_rewriter_need_facts(pir_rewriter *rw)
{
    return (rw->aliasing.module || pir_aliasing_find(&rw->aliasing, rw->module)) &&
           (!pir_lookahead_is_needed(&rw->aliasing) ||
            pir_lookahead_start(&rw->lookahead, &rw->aliasing));
}

void pir_rewriter_forget_facts(pir_rewriter *rw)
{
    pir_lookahead_free(&rw->lookahead);
    pir_shapes_free(&rw->shapes);
    pir_aliasing_free(&rw->aliasing);
}

static pir_rule_count *count_for(pir_rewriter *rw, const pir_rule *rule)
{
    pir_rule_counts *counts = rw->counts;
    for (size_t i = counts->count; i--;)
        if (counts->items[i].rule == rule->name && counts->items[i].pass == rw->pass->name)
            return &counts->items[i];
    if (!PIR_PUSH(rw->module->ctx, counts, (pir_rule_count){rw->pass->name, rule->name}))
        return NULL;
    return &counts->items[counts->count - 1];
}

static bool record(pir_rewriter *rw, const pir_rule *rule, const pir_op *op, bool fired)
{
    pir_rule_count *count = count_for(rw, rule);
    if (!count)
        return false;
    ++*(fired ? &count->fired : &count->declined);
    rw->rewrites_left -= fired;
    if (rw->remarks)
        pir_report(rw->module->ctx, PIR_REMARK, rw->builder.location, "%s: %s %s %s%s%s",
                   rw->pass->name, rule->name, fired ? "fired on" : "declined", pir_op_name(op),
                   fired ? "" : ": ", fired ? "" : rw->reason);
    return true;
}

static void erase_unused_new_ops(const pir_rewriter *rw, pir_op *last, bool replaced)
{
    for (pir_op *op = last, *prev; op && op->index >= rw->first_new; op = prev) {
        prev = op->prev;
        if (!pir_op_is_used(op) && !(replaced && pir_op_gives_result(&rw->aliasing, op)))
            pir_op_drop(op);
    }
}

pir_rewrite pir_rewriter_try(pir_rewriter *rw, const pir_rule *rule, pir_op *op)
{
    if (!rw->rewrites_left)
        return PIR_NO_MATCH;
    pir_block *block = op->block;
    pir_op *next = op->next;
    pir_location location = {rw->module->file, op->line, op->column};
    rw->op = op;
    rw->first_new = rw->module->op_limit;
    rw->resume = NULL;
    rw->declined = false;
    rw->builder = (pir_builder){block, op, op->extra ? pir_op_location(op) : location};

    pir_rewrite outcome = rule->apply(rw, op);
    if (rw->module->op_limit > rw->first_new)
        erase_unused_new_ops(rw,
                             op->block ? op->prev
                             : next    ? next->prev
                                       : block->last,
                             !op->block);
    if (outcome == PIR_FAILED || rw->builder.failed)
        return PIR_FAILED;
    if ((outcome == PIR_REWRITTEN || rw->declined) &&
        !record(rw, rule, op, outcome == PIR_REWRITTEN))
        return PIR_FAILED;
    return outcome;
}

static bool has_root(const pir_rule *rule, pir_span name)
{
    for (pir_span roots = pir_span_of(rule->root ? rule->root : ""); roots.len;)
        if (pir_span_equal(pir_span_split(&roots, ' '), name))
            return true;
    return !rule->root;
}

static const pir_rule **rules_for(driver *d, const pir_op_info *info)
{
    if (!PIR_RESERVE(d->arena.ctx, &d->by_info, (size_t)info->index + 1))
        return NULL;
    const pir_rule ***list = &d->by_info.items[info->index];
    if (*list || !(*list = pir_arena_alloc(&d->arena, (d->num_rules + 1) * sizeof **list)))
        return *list;
    for (size_t i = 0, count = 0; !(info->traits & PIR_OPAQUE) && i < d->num_rules; i++)
        if (has_root(&d->rules[i], info->name))
            (*list)[count++] = &d->rules[i];
    return *list;
}

static pir_rewrite try_rules(driver *d, pir_op *op)
{
    const pir_rule **rule = rules_for(d, op->info);
    pir_rewrite outcome = rule ? PIR_NO_MATCH : PIR_FAILED;
    for (; outcome == PIR_NO_MATCH && *rule; rule++)
        outcome = pir_rewriter_try(d->rw, *rule, op);
    return outcome;
}

/* Where to go on after a rewrite: at the first op that it built or moved, else at `next`. */
static pir_op *resume_point(const pir_rewriter *rw, const pir_block *block, pir_op *next)
{
    if (rw->resume && rw->resume->block)
        return rw->resume;
    for (pir_op *op = next ? next->prev : block->last; op && op->index >= rw->first_new;
         op = op->prev)
        next = op;
    return next;
}

static bool apply_to_block(driver *d, pir_block *block)
{
    int in_place = 0;
    for (pir_op *op = block->first, *next; op; op = next) {
        next = pir_next(op);
        in_place = op->index >= d->first_built ? in_place + 1 : 0;
        if (in_place > MAX_REWRITES_IN_PLACE)
            return pir_op_error(op, "is rewritten without end by %s", d->rw->pass->name);
        pir_rewrite outcome = try_rules(d, op);
        if (outcome == PIR_FAILED)
            return false;
        if (outcome == PIR_REWRITTEN) {
            d->changed = true;
            next = resume_point(d->rw, block, next);
        } else if (pir_op_has(op, PIR_BRANCH | PIR_LOOP)) {
            PIR_EACH_BLOCK (inner, op)
                if (!apply_to_block(d, inner))
                    return false;
        }
    }
    return true;
}

pir_rewrite pir_rewriter_apply(pir_rewriter *rw, const pir_rule *rules, size_t count)
{
    driver d = {rw, rules, count, .arena.ctx = rw->module->ctx,
                .first_built = rw->module->op_limit};
    bool ok = pir_rewriter_need_facts(rw) && apply_to_block(&d, &rw->module->body);
    free(d.by_info.items);
    pir_arena_free(&d.arena);
    rw->keeps_facts = true;
    return !ok ? PIR_FAILED : d.changed ? PIR_REWRITTEN : PIR_NO_MATCH;
}
