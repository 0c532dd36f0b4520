#include "transforms/builtin_passes.h"
#include "transforms/edits/retype.h"
#include "transforms/rewriter.h"

static pir_rewrite infer_shapes(pir_rewriter *rw, pir_module *module)
{
    bool afresh = pir_rewriter_option(rw, "afresh") != 0;
    const pir_type **types = pir_alloc(module->ctx, module->value_limit, sizeof *types);
    bool changed = false;
    bool ok = types && pir_retype(module, afresh, types, &changed);
    free(types);
    return !ok ? PIR_FAILED : changed ? PIR_REWRITTEN : PIR_NO_MATCH;
}

static const pir_pass_option afresh = {
    "afresh", 0, "1 forgets all recorded sizes but those of inputs and parameters"};

const pir_pass pir_infer_shapes_pass = {
    .name = "infer_shapes_pass",
    .summary = "Infer every type from the inputs and parameters",
    .options = &afresh,
    .num_options = 1,
    .run = infer_shapes,
};
