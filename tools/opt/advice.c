/* Warns where the edits and passes that were asked for can do less than the user expects. */
#include "opt/job.h"

#include <stdlib.h>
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

static void warn_without_weights(const pir_module *module)
{
    size_t count = 0;
    pir_port *stored = pir_module_weights(module, &count);
    if (count && !pir_module_weight(module, stored->name))
        pir_report(pir_module_context(module), PIR_WARNING,
                   (pir_location){pir_op_location(stored->op).file},
                   "without the weights, -Ofast folds nothing into convolutions; give them with "
                   "--weights=FILE");
    free(stored);
}

void advise(const settings *s, const pir_module *module)
{
    if (s->passes.count)
        pir_block_walk(pir_module_body(module), PIR_PRE_ORDER, warn_if_lowered,
                       pir_module_context(module));
    for (size_t i = 0; i < s->passes.count; i++)
        if (strcmp(s->passes.items[i], "Ofast") == 0 && !s->load.no_weights)
            warn_without_weights(module);
}

static bool is_dynamic(const pir_type *type)
{
    for (size_t i = 0; i < pir_type_num_elements(type); i++)
        if (is_dynamic(pir_type_element(type, i)))
            return true;
    return pir_type_get_kind(type) == PIR_TYPE_TENSOR && pir_type_numel(type) < 0;
}

static bool lacks_rule(const pir_op *op)
{
    const pir_op_def *row = pir_op_definition(op);
    return !pir_op_num_regions(op) && (!row || !row->infer);
}

static const char *why_dynamic(const pir_op *op)
{
    if (lacks_rule(op))
        return "it has no inference rule, so a size is lost here";
    if (pir_op_num_regions(op))
        return "a size varies inside it";
    if (pir_op_is_a(op, PIR_HAS_INPLACE_FORM))
        return "a size depends on the numbers that it reads, or keeps Paddle's inplace_pass off a "
               "shared buffer";
    return "a size depends on the numbers that it reads";
}

static pir_walk_step tell_if_lost(pir_op *op, void *num_left)
{
    const pir_type *lost = NULL;
    for (size_t i = 0; i < pir_op_num_operands(op); i++)
        if (is_dynamic(pir_value_type(pir_op_operand(op, i))))
            return PIR_WALK_ON;
    for (size_t i = pir_op_num_results(op); i--;)
        if (pir_value_first_use(pir_op_result(op, i)) &&
            is_dynamic(pir_value_type(pir_op_result(op, i))))
            lost = pir_value_type(pir_op_result(op, i));
    if (!lost || pir_op_is_a(op, PIR_PARAMETER))
        return PIR_WALK_ON;
    pir_op_report(op, lacks_rule(op) ? PIR_WARNING : PIR_NOTE, "gives %s: %s", pir_type_text(lost),
                  why_dynamic(op));
    return --*(int *)num_left ? PIR_WALK_ON : PIR_WALK_STOP;
}

static bool has_dynamic(const pir_port *ports, size_t count)
{
    while (count && !is_dynamic(pir_value_type(ports[count - 1].value)))
        count--;
    return count;
}

bool tell_lost_sizes(const pir_module *module)
{
    size_t counts[2] = {0};
    int most_told = 5;
    pir_port *inputs = pir_module_inputs(module, &counts[0]);
    pir_port *outputs = pir_module_outputs(module, &counts[1]);
    bool ok = inputs && outputs;
    if (ok && !has_dynamic(inputs, counts[0]) && has_dynamic(outputs, counts[1]))
        pir_block_walk(pir_module_body(module), PIR_PRE_ORDER, tell_if_lost, &most_told);
    free(inputs);
    free(outputs);
    return ok;
}
