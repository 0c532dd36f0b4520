/* Makes a program ready for Paddle Inference. */
#include "transforms/builtin_passes.h"
#include "transforms/edits/cut.h"

static bool is_training(const pir_op *op)
{
    bool is_test = true;
    return pir_op_has(op, PIR_CONDITIONAL) && !pir_op_has(op, PIR_PURE | PIR_OPAQUE) &&
           pir_attr_as_bool(pir_op_attr(op, "is_test"), &is_test) && !is_test;
}

static bool switch_to_test(pir_module *module, bool *changed)
{
    PIR_EACH_NESTED_OP (op, module) {
        if (!is_training(op))
            continue;
        *changed = true;
        if (!pir_op_set_attr(op, "is_test", pir_attr_bool(module->ctx, true)) ||
            (pir_op_attr(op, "trainable_statistics") &&
             !pir_op_set_attr(op, "trainable_statistics", pir_attr_bool(module->ctx, false))))
            return false;
    }
    return true;
}

static void warn_of_training(const pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module) {
        if (is_training(op)) {
            pir_report(module->ctx, PIR_WARNING, pir_op_location(op),
                       "%s is still in training mode; normalize_program{for_test=1} switches every "
                       "such op to test mode",
                       pir_op_name(op));
            return;
        }
    }
}

static pir_rewrite normalize(pir_rewriter *rw, pir_module *module)
{
    bool switched = false;
    bool cut = false;
    if ((pir_rewriter_option(rw, "for_test") != 0 && !switch_to_test(module, &switched)) ||
        !pir_cut_module(module, &(pir_cut){0}, &cut))
        return PIR_FAILED;
    warn_of_training(module);
    return switched || cut ? PIR_REWRITTEN : PIR_NO_MATCH;
}

static const pir_pass_option for_test = {
    "for_test", 0, "1 puts dropout, batch_norm and their kin in test mode, which changes results"};

const pir_pass pir_normalize_program_pass = {
    .name = "normalize_program",
    .summary = "Prune, and fetch the outputs in columns 0, 1, 2...",
    .options = &for_test,
    .num_options = 1,
    .run = normalize,
};
