/* Erases what a program does not need, or what its outputs do not. */
#include "transforms/passes/builtin.h"

static pir_rewrite eliminate_dead_code(pir_rewriter *rw, pir_module *module)
{
    (void)module;
    return pir_rewriter_erase_dead(rw, PIR_OUTPUTS_AND_EFFECTS);
}

static pir_rewrite prune(pir_rewriter *rw, pir_module *module)
{
    (void)module;
    return pir_rewriter_erase_dead(rw, PIR_OUTPUTS_ONLY);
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
