#include "dialects/ends.h"

#include "pirkit/model.h"

static bool is_stored(const pir_module *module, const pir_op *op, bool all_inputs)
{
    if (!pir_op_has(op, PIR_PARAMETER | PIR_INPUT) || !pir_op_binding(op))
        return false;
    pir_flag persistable = pir_value_mark(pir_result(op, 0), PIR_PERSISTABLE);
    if (pir_has_weight(op))
        return persistable != PIR_FLAG_OFF;
    return pir_op_has(op, PIR_INPUT) && persistable == PIR_FLAG_ON &&
           (all_inputs || pir_map_get(&module->weights, pir_attr_span(pir_op_binding(op))));
}

static int compare_stored(const void *first, const void *second)
{
    const pir_stored *a = first;
    const pir_stored *b = second;
    int order =
        memcmp(a->name.data, b->name.data, a->name.len < b->name.len ? a->name.len : b->name.len);
    if (order || a->name.len != b->name.len)
        return order ? order : a->name.len < b->name.len ? -1 : 1;
    return (a->op->index > b->op->index) - (a->op->index < b->op->index);
}

bool pir_list_stored(const pir_module *module, bool all_inputs, pir_stored_list *list)
{
    list->count = 0;
    PIR_EACH_NESTED_OP (op, module)
        if (is_stored(module, op, all_inputs) &&
            !PIR_PUSH(module->ctx, list, (pir_stored){pir_attr_span(pir_op_binding(op)), op}))
            return false;
    if (!list->count)
        return true;
    qsort(list->items, list->count, sizeof *list->items, compare_stored);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (list->items[i].name.data != list->items[kept - 1].name.data)
            list->items[kept++] = list->items[i];
    list->count = kept;
    return true;
}

/* Public lists */

static pir_port port_of(const pir_op *op, pir_value *value)
{
    return (pir_port){pir_op_bound_name(op), value, (pir_op *)op};
}

static size_t count_ops(const pir_module *module, pir_traits traits)
{
    size_t count = 0;
    PIR_EACH_NESTED_OP (op, module)
        count += pir_op_has(op, traits);
    return count;
}

pir_port *pir_module_inputs(const pir_module *module, size_t *count)
{
    const pir_block *body = &module->body;
    pir_port *ports =
        pir_alloc(module->ctx, body->num_args + count_ops(module, PIR_INPUT), sizeof *ports);
    *count = 0;
    if (!ports)
        return NULL;
    for (size_t i = 0; i < body->num_args; i++)
        ports[(*count)++] = (pir_port){pir_as_arg(body->args[i])->keyword, body->args[i]};
    PIR_EACH_NESTED_OP (op, module)
        if (pir_op_has(op, PIR_INPUT))
            ports[(*count)++] = port_of(op, pir_result(op, 0));
    return ports;
}

static int compare_outputs(const void *a, const void *b)
{
    return pir_compare_outputs(((const pir_port *)a)->op, ((const pir_port *)b)->op);
}

pir_port *pir_module_outputs(const pir_module *module, size_t *count)
{
    pir_port *ports = pir_alloc(module->ctx, count_ops(module, PIR_OUTPUT), sizeof *ports);
    *count = 0;
    if (!ports)
        return NULL;
    PIR_EACH_NESTED_OP (op, module)
        if (pir_op_has(op, PIR_OUTPUT))
            ports[(*count)++] = port_of(op, pir_operand(op, 0));
    qsort(ports, *count, sizeof *ports, compare_outputs);
    return ports;
}

pir_port *pir_module_weights(const pir_module *module, size_t *count)
{
    pir_stored_list stored = {0};
    pir_port *ports = pir_list_stored(module, false, &stored)
                          ? pir_alloc(module->ctx, stored.count, sizeof *ports)
                          : NULL;
    *count = ports ? stored.count : 0;
    for (size_t i = 0; i < *count; i++)
        ports[i] = port_of(stored.items[i].op, pir_result(stored.items[i].op, 0));
    free(stored.items);
    return ports;
}
