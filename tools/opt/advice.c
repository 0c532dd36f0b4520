/* Warns where the passes that were asked for can do less than the user expects. */
#include "opt/job.h"

#include <string.h>

static pir_walk_step warn_if_lowered(pir_op *op, void *ctx)
{
    if (pir_op_traits(op) & PIR_OPAQUE && pir_op_attr(op, "kernel_name"))
        pir_report(ctx, PIR_WARNING, pir_op_location(op),
                   "this program is lowered to kernels, which passes leave alone; in a log, "
                   "--list-dumps shows the earlier ones");
    /* A program is lowered as a whole, so its first op that would be tells. */
    bool stays = pir_op_is_a(op, PIR_PARAMETER | PIR_PACKS | PIR_UNPACKS);
    return stays ? PIR_WALK_SKIP : PIR_WALK_STOP;
}

static pir_walk_step warn_without_weights(pir_op *op, void *module)
{
    if (!pir_op_is_a(op, PIR_PARAMETER) || pir_op_is_a(op, PIR_PURE) || !pir_op_bound_name(op))
        return PIR_WALK_SKIP;
    if (!pir_module_weight(module, pir_op_bound_name(op)))
        pir_report(pir_module_context(module), PIR_WARNING,
                   (pir_location){pir_op_location(op).file},
                   "without the weights, -Ofast folds nothing into convolutions; give them with "
                   "--weights=FILE");
    return PIR_WALK_STOP;
}

void advise(const settings *s, const pir_module *module)
{
    if (s->passes.count)
        pir_block_walk(pir_module_body(module), PIR_PRE_ORDER, warn_if_lowered,
                       pir_module_context(module));
    for (size_t i = 0; i < s->passes.count; i++)
        if (strcmp(s->passes.items[i], "Ofast") == 0 && !s->load.no_weights)
            pir_block_walk(pir_module_body(module), PIR_PRE_ORDER, warn_without_weights,
                           (void *)module);
}
