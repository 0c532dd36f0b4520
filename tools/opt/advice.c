/* Warns where the passes that were asked for can do less than the user expects. */
#include "opt/job.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A program is lowered as a whole, so its first op that is not a builtin one tells. */
static void warn_if_lowered(const pir_module *module)
{
    const pir_op *op = pir_block_first_op(pir_module_body(module));
    while (op && starts_with(pir_op_name(op), "builtin."))
        op = pir_op_next(op);
    if (op && pir_op_attr(op, "kernel_name"))
        pir_report(pir_module_context(module), PIR_WARNING, pir_op_location(op),
                   "this program is lowered to kernels, which passes leave alone; in a log, "
                   "--list-dumps shows the earlier ones");
}

static void warn_without_weights(const pir_module *module)
{
    const pir_op *op = pir_block_first_op(pir_module_body(module));
    while (op && strcmp(pir_op_name(op), "builtin.parameter") != 0)
        op = pir_op_next(op);
    const char *name = op ? pir_attr_text(pir_op_attr(op, "parameter_name"), NULL) : NULL;
    if (name && !pir_module_weight(module, name))
        pir_report(pir_module_context(module), PIR_WARNING, pir_op_location(op),
                   "without the weights, -Ofast folds nothing into convolutions; give them with "
                   "--weights=FILE");
}

void advise(const settings *s, const pir_module *module)
{
    if (s->passes.count)
        warn_if_lowered(module);
    for (size_t i = 0; i < s->passes.count; i++)
        if (strcmp(s->passes.items[i], "Ofast") == 0 && !s->load.no_weights)
            warn_without_weights(module);
}
