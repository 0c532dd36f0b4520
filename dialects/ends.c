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
