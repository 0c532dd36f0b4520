/* Applies rules. The worklist is the program itself, from a cursor on: a rewrite changes only the
 * operands of later ops, which are still to come, and the cursor steps back to the ops it built. */
#include "transforms/edits/copies.h"
#include "transforms/rewriter.h"

enum {
    SPARE_REWRITES = 1000,
};

typedef struct driver {
    pir_rewriter *rw;
    const pir_rule *rules;
    size_t num_rules;
    pir_arena arena;
    PIR_VECTOR(const pir_rule **) by_info; /* lists that end in NULL, by the op info's index */
    uint32_t first_built;
    /* Of ops that rules built or changed, before the cursor moves on. A rule may carry an op
     * through the whole program. */
    size_t max_rewrites_in_place;
    bool changed;
} driver;

/* One try */

static bool need_analyses(pir_rewriter *rw)
{
    pir_analysis *a = &rw->analysis;
    if (pir_analysis_refresh(a) && pir_lookahead_is_needed(&a->aliasing))
        a->failed = !pir_lookahead_start(&a->lookahead, &a->aliasing);
    return !pir_rewriter_failed(rw);
}

/* `op`, or if it is erased, the op that followed it. */
static pir_op *first_standing(pir_op *op)
{
    while (op && !op->block)
        op = op->next;
    return op;
}

/* For a rule that has built ops, and made no change through the rewriter. Returns whether they have
 * come to nothing. If not, the analyses have not seen those that stay. */
static bool discard_drafts(pir_rewriter *rw, const pir_block *block)
{
    const pir_op *end = first_standing(rw->attempt.op);
    rw->builder.failed |= !pir_sweep_drafts(rw, end ? end->prev : block->last);
    bool is_edited = rw->module->revision != rw->attempt.revision;
    if (!is_edited && rw->module->num_ops == rw->attempt.num_ops)
        return true;
    if (!is_edited)
        pir_rewriter_refuse(rw, "builds elsewhere than just before its op");
    pir_analysis_forget(&rw->analysis);
    return false;
}

/* Drafts that come to nothing leave no trace. Afterwards, rw->attempt says where to go on. */
static pir_rewrite attempt_rule(pir_rewriter *rw, const pir_rule *rule, pir_op *op)
{
    pir_module *module = rw->module;
    pir_block *block = op->block;
    bool was_verified = module->is_verified;
    bool had_changed = module->parameters_changed;
    pir_location location = {module->file, op->line, op->column};
    rw->attempt = (pir_attempt){rule, op, op->next, NULL, module->num_ops, module->revision};
    rw->builder = (pir_builder){block, op, op->has_extra ? pir_op_location(op) : location};
    rw->built.count = rw->erased.count = 0;
    module->first_draft = module->op_limit;

    pir_rewrite outcome = rule->apply(rw, op);
    if (module->op_limit > module->first_draft && discard_drafts(rw, block)) {
        module->is_verified = was_verified;
        module->parameters_changed = had_changed;
    }
    module->first_draft = UINT32_MAX;
    if (outcome == PIR_FAILED || pir_rewriter_failed(rw))
        return PIR_FAILED;
    bool fired = outcome == PIR_REWRITTEN || rw->attempt.committed ||
                 module->revision != rw->attempt.revision;
    if ((fired || rw->attempt.hazard.kind) && !pir_rewriter_record(rw, fired))
        return PIR_FAILED;
    return fired ? PIR_REWRITTEN : PIR_NO_MATCH;
}

/* Every op */

static bool has_root(const pir_rule *rule, const pir_op_info *info)
{
    if (info->traits & PIR_OPAQUE || (rule->traits && !(rule->traits & info->traits)))
        return false;
    for (pir_span roots = pir_span_of(rule->root ? rule->root : ""); roots.len;)
        if (pir_span_equal(pir_span_split(&roots, ' '), info->name))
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
    for (size_t i = 0, count = 0; i < d->num_rules; i++)
        if (has_root(&d->rules[i], info))
            (*list)[count++] = &d->rules[i];
    return *list;
}

static pir_rewrite try_rules(driver *d, pir_op *op)
{
    pir_rewriter *rw = d->rw;
    const pir_rule **rule = rules_for(d, op->info);
    pir_rewrite outcome = rule ? PIR_NO_MATCH : PIR_FAILED;
    for (; outcome == PIR_NO_MATCH && *rule && rw->rewrites_left; rule++)
        outcome = attempt_rule(rw, *rule, op);
    /* A rule that edits the module itself leaves the analyses behind. */
    if (outcome == PIR_REWRITTEN && rw->attempt.revision != rw->module->revision)
        return need_analyses(rw) ? outcome : PIR_FAILED;
    return outcome;
}

static bool apply_to_block(driver *d, pir_block *block);

static bool apply_inside(driver *d, const pir_op *op)
{
    PIR_EACH_BLOCK (inner, op)
        if (!apply_to_block(d, inner))
            return false;
    return true;
}

static bool apply_to_block(driver *d, pir_block *block)
{
    const pir_attempt *attempt = &d->rw->attempt;
    size_t in_place = 0;
    const pir_op *rewritten = NULL;
    for (pir_op *op = block->first, *next; op; op = next) {
        next = pir_next(op);
        in_place = op->index >= d->first_built || op == rewritten ? in_place : 0;
        if (in_place > d->max_rewrites_in_place)
            return pir_rewriter_report_endless(d->rw, op);
        pir_rewrite outcome = try_rules(d, op);
        if (outcome == PIR_FAILED)
            return false;
        if (outcome == PIR_REWRITTEN) {
            d->changed = true;
            in_place++;
            rewritten = op;
            next = first_standing(attempt->resume ? attempt->resume : attempt->next);
        } else if (pir_op_has(op, PIR_BRANCH | PIR_LOOP)) {
            if (!apply_inside(d, op))
                return false;
            next = first_standing(op->next);
        }
    }
    return true;
}

/* What a `run` function calls */

static bool start_rules(pir_rewriter *rw)
{
    if (rw->attempt.op)
        pir_rewriter_refuse(rw, "applies rules from inside a rule");
    return !pir_rewriter_failed(rw) && need_analyses(rw);
}

static bool check_rules(pir_rewriter *rw, const pir_rule *rules, size_t count)
{
    if (count && !rules)
        pir_rewriter_refuse(rw, "gives NULL for a rule");
    else if (!pir_check_rules(rw->module->ctx, rw->step->pass->name, rules, count))
        pir_rewriter_stop(rw);
    return !pir_rewriter_failed(rw);
}

/* Gives the `run` function its builder back. */
static pir_rewrite end_rules(pir_rewriter *rw, pir_builder builder, pir_rewrite outcome)
{
    rw->attempt = (pir_attempt){0};
    rw->builder = builder;
    rw->builder.failed = outcome == PIR_FAILED;
    return outcome;
}

pir_rewrite pir_rewriter_apply(pir_rewriter *rw, const pir_rule *rules, size_t count)
{
    pir_builder builder = rw->builder;
    if (!start_rules(rw) || !check_rules(rw, rules, count))
        return PIR_FAILED;
    driver d = {rw,
                rules,
                count,
                .arena.ctx = rw->module->ctx,
                .first_built = rw->module->op_limit,
                .max_rewrites_in_place = SPARE_REWRITES + 2 * rw->module->num_ops};
    bool ok = apply_to_block(&d, &rw->module->body);
    free(d.by_info.items);
    pir_arena_free(&d.arena);
    return end_rules(rw, builder, !ok ? PIR_FAILED : d.changed ? PIR_REWRITTEN : PIR_NO_MATCH);
}

/* Passes leave alone what stands inside an op other than `if` or `while`. */
static bool is_open_to_rules(const pir_op *op)
{
    while ((op = pir_op_parent(op)))
        if (!pir_op_has(op, PIR_BRANCH | PIR_LOOP))
            return false;
    return true;
}

pir_rewrite pir_rewriter_try(pir_rewriter *rw, const pir_rule *rule, pir_op *op)
{
    pir_builder builder = rw->builder;
    if (!start_rules(rw) || !check_rules(rw, rule, 1))
        return PIR_FAILED;
    if (op && op->block && op->block->module != rw->module)
        return pir_rewriter_refuse(rw, "tries a rule on an op of another module");
    if (!op || !op->block || !rw->rewrites_left || !has_root(rule, op->info) ||
        !is_open_to_rules(op))
        return PIR_NO_MATCH;
    return end_rules(rw, builder, attempt_rule(rw, rule, op));
}

/* Liveness has applied the guards, and has listed the ops that this one leaves unused. */
static pir_rewrite erase_dead_op(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_drop(rw, op) ? PIR_REWRITTEN : PIR_FAILED;
}

pir_rewrite pir_rewriter_erase_dead(pir_rewriter *rw, pir_needs needs)
{
    static const pir_rule rule = {"dead-op", NULL, erase_dead_op};
    pir_builder builder = rw->builder;
    pir_analysis *a = &rw->analysis;
    if (!start_rules(rw))
        return PIR_FAILED;
    if (needs == PIR_OUTPUTS_ONLY && !a->aliasing.num_outputs) {
        pir_report(rw->module->ctx, PIR_ERROR, (pir_location){rw->module->file, 1, 1},
                   "the program has no output, so %s would drop all of it; name some with "
                   "--outputs",
                   rw->step->pass->name);
        return end_rules(rw, builder, PIR_FAILED);
    }
    pir_op_list dead = {0};
    pir_rewrite outcome =
        pir_find_dead_ops(&a->aliasing, &a->lookahead, needs, &dead) ? PIR_NO_MATCH : PIR_FAILED;
    for (size_t i = 0; outcome != PIR_FAILED && rw->rewrites_left && i < dead.count; i++)
        outcome = attempt_rule(rw, &rule, dead.items[i]);
    free(dead.items);
    if (outcome == PIR_REWRITTEN && needs == PIR_OUTPUTS_ONLY && !pir_add_needed_copies(rw->module))
        outcome = PIR_FAILED;
    return end_rules(rw, builder, outcome);
}
