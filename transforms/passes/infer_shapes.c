#include "transforms/passes/builtin.h"

static pir_rewrite infer_shapes(pir_rewriter *rw, pir_module *module)
{
    uint64_t revision = pir_module_revision(module);
    if (!pir_module_infer_types(module, pir_rewriter_option(rw, "afresh") != 0))
        return PIR_FAILED;
    return pir_module_revision(module) == revision ? PIR_NO_MATCH : PIR_REWRITTEN;
}

static const pir_pass_option afresh = {
    "afresh", 0, "1 forgets all recorded sizes but those of inputs and parameters",
    PIR_OPTION_FLAG};

const pir_pass pir_infer_shapes_pass = {
    .name = "infer_shapes_pass",
    .summary = "Infer every type from the inputs and parameters",
    .options = &afresh,
    .num_options = 1,
    .run = infer_shapes,
};
