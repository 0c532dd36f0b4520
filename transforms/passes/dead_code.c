/* Erases what a program does not need, or what its outputs do not. */
#include "transforms/builtin_passes.h"
#include "transforms/edits/copies.h"
#include "transforms/rewriter.h"

/* The analysis has already applied the guards, and has listed the ops that this one leaves unused.
 */
static pir_rewrite erase_dead_op(pir_rewriter *rw, pir_op *op)
{
    (void)rw;
    pir_op_drop(op);
    return PIR_REWRITTEN;
}

static pir_rewrite erase_dead_ops(pir_rewriter *rw, pir_needs needs)
{
    static const pir_rule rule = {"dead-op", NULL, erase_dead_op};
    pir_op_list dead = {0};
    pir_rewrite outcome =
        pir_find_dead_ops(&rw->aliasing, &rw->lookahead, needs, &dead) ? PIR_NO_MATCH : PIR_FAILED;
    for (size_t i = 0; outcome != PIR_FAILED && rw->rewrites_left && i < dead.count; i++)
        outcome = pir_rewriter_try(rw, &rule, dead.items[i]);
    free(dead.items);
    return outcome;
}

static pir_rewrite eliminate_dead_code(pir_rewriter *rw, pir_module *module)
{
    (void)module;
    return pir_rewriter_need_facts(rw) ? erase_dead_ops(rw, PIR_OUTPUTS_AND_EFFECTS) : PIR_FAILED;
}

static pir_rewrite prune(pir_rewriter *rw, pir_module *module)
{
    if (!pir_rewriter_need_facts(rw))
        return PIR_FAILED;
    if (rw->aliasing.num_outputs) {
        pir_rewrite outcome = erase_dead_ops(rw, PIR_OUTPUTS_ONLY);
        return outcome != PIR_REWRITTEN || pir_add_needed_copies(module) ? outcome : PIR_FAILED;
    }
    pir_report(
        module->ctx, PIR_ERROR, (pir_location){module->file, 1, 1},
        "the program has no output, so prune would drop all of it; name some with --outputs");
    return PIR_FAILED;
}

const pir_pass pir_dce_pass = {
    .name = "dead_code_elimination_pass",
    .alias = "dce",
    .summary = "Erase ops that have no effect and whose results are unused",
    .run = eliminate_dead_code,
};

const pir_pass pir_prune_pass = {
    .name = "prune",
    .summary = "Keep only what the outputs need: drop other ops, inputs and parameters",
    .run = prune,
};
