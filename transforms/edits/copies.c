#include "transforms/edits/copies.h"

#include "analysis/lookahead.h"
#include "dialects/regions.h"

static bool read_copies(pir_op *op, size_t index, size_t count)
{
    pir_builder builder = {op->block, op, pir_op_location(op)};
    pir_value *value = pir_operand(op, index);
    while (count--)
        value = pir_pd_copy(&builder, value);
    if (value)
        pir_op_set_operand(op, index, value);
    return value != NULL;
}

static size_t alias_set_index(const pir_aliasing *aliasing, const pir_value *value)
{
    return (size_t)(pir_alias_set_of(aliasing, value) - aliasing->values.items);
}

/* Where the program itself writes a buffer, the sharing is part of what it means. */
static void mark_overwritable(const pir_aliasing *aliasing, bool *marks)
{
    PIR_EACH_NESTED_OP (op, aliasing->module) {
        for (size_t i = 0; i < op->num_operands && pir_op_is_a(op, PIR_HAS_INPLACE_FORM); i++) {
            const pir_value *value = pir_operand(op, i);
            if (value && pir_is_shared(aliasing, value) && !pir_is_spared(value) &&
                !(pir_alias_set_of(aliasing, value)->flags & PIR_WRITTEN_IN_PLACE) &&
                pir_value_block(value) == op->block &&
                !pir_may_be_read_after(aliasing, value, op, false))
                marks[alias_set_index(aliasing, value)] = true;
        }
    }
}

static bool lends_operand(const pir_op *op, size_t index)
{
    if (pir_op_has(op, PIR_TERMINATOR))
        return pir_yields_borrowed(op, index);
    return pir_op_is_a(op, PIR_PACKS) && !pir_value_has_one_use(pir_operand(op, index));
}

static bool end_sharing(const pir_aliasing *aliasing)
{
    const pir_module *module = aliasing->module;
    bool *marks = pir_alloc(module->ctx, module->value_limit, sizeof *marks);
    uint32_t op_limit = module->op_limit;
    bool ok = marks != NULL;
    if (ok)
        mark_overwritable(aliasing, marks);
    for (pir_op *op = module->body.first; ok && op; op = pir_op_step(op, NULL)) {
        for (size_t i = op->num_operands; ok && op->index < op_limit && i--;) {
            const pir_value *value = pir_operand(op, i);
            if (value && value->type->kind == PIR_TYPE_TENSOR &&
                marks[alias_set_index(aliasing, value)] && lends_operand(op, i))
                ok = read_copies(op, i, 1);
        }
    }
    free(marks);
    return ok;
}

/* Two copies of equal values are equal too, so each output gets one more than the last. */
static bool part_equal_outputs(const pir_aliasing *aliasing)
{
    const pir_module *module = aliasing->module;
    pir_lookahead look = {0};
    size_t *counts = pir_alloc(module->ctx, module->value_limit, sizeof *counts);
    bool ok = counts && pir_lookahead_start(&look, aliasing);
    for (pir_op *op = module->body.first; ok && op; op = op->next) {
        size_t *count = pir_op_is(op, PIR_PD_FETCH)
                            ? &counts[pir_lookahead_class(&look, pir_operand(op, 0))->index]
                            : NULL;
        ok = !count || read_copies(op, 0, (*count)++);
    }
    pir_lookahead_free(&look);
    free(counts);
    return ok;
}

bool pir_add_needed_copies(pir_module *module)
{
    pir_aliasing aliasing = {0};
    bool ok = pir_aliasing_find(&aliasing, module) && end_sharing(&aliasing);
    pir_aliasing_free(&aliasing);
    ok = ok && pir_aliasing_find(&aliasing, module) && part_equal_outputs(&aliasing);
    pir_aliasing_free(&aliasing);
    return ok;
}
