/* Makes a program ready for Paddle Inference. */
#include "transforms/passes/builtin.h"

static bool is_training(const pir_op *op)
{
    bool is_test = true;
    return pir_op_is_a(op, PIR_CONDITIONAL) && !pir_op_is_a(op, PIR_PURE) &&
           pir_attr_as_bool(pir_op_attr(op, "is_test"), &is_test) && !is_test;
}

static pir_walk_step switch_to_test(pir_op *op, void *ctx)
{
    bool ok = !is_training(op) ||
              (pir_op_set_attr(op, "is_test", pir_attr_bool(ctx, true)) &&
               (!pir_op_attr(op, "trainable_statistics") ||
                pir_op_set_attr(op, "trainable_statistics", pir_attr_bool(ctx, false))));
    return ok ? PIR_WALK_ON : PIR_WALK_STOP;
}

static pir_walk_step warn_of_training(pir_op *op, void *user)
{
    (void)user;
    if (!is_training(op))
        return PIR_WALK_ON;
    pir_op_report(op, PIR_WARNING,
                  "is still in training mode; normalize_program{for_test=1} switches every such op "
                  "to test mode");
    return PIR_WALK_STOP;
}

static pir_rewrite normalize(pir_rewriter *rw, pir_module *module)
{
    pir_block *body = pir_module_body(module);
    uint64_t revision = pir_module_revision(module);
    if ((pir_rewriter_option(rw, "for_test") != 0 &&
         !pir_block_walk(body, PIR_PRE_ORDER, switch_to_test, pir_module_context(module))) ||
        !pir_module_cut(module, &(pir_cut){0}))
        return PIR_FAILED;
    pir_block_walk(body, PIR_PRE_ORDER, warn_of_training, NULL);
    return pir_module_revision(module) == revision ? PIR_NO_MATCH : PIR_REWRITTEN;
}

static const pir_pass_option for_test = {
    "for_test", 0, "1 puts dropout, batch_norm and their kin in test mode, which changes results",
    PIR_OPTION_FLAG};

const pir_pass pir_normalize_program_pass = {
    .name = "normalize_program",
    .summary = "Prune, and fetch the outputs in columns 0, 1, 2...",
    .options = &for_test,
    .num_options = 1,
    .run = normalize,
};
