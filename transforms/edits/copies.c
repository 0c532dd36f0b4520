#include "transforms/edits/copies.h"

#include "analysis/lookahead.h"

pir_value *pir_build_copy(pir_builder *builder, pir_value *value)
{
    if (!value)
        return NULL;
    pir_context *ctx = builder->block->module->ctx;
    pir_named_attr flag = {"stop_gradient",
                           pir_attr_integers(ctx, PIR_ATTR_BOOL, (int64_t[]){false}, 1)};
    pir_op_spec spec = {"pd_op.assign", &value, 1, &flag, pir_carries_gradient(value),
                        &value->type,   1};
    return pir_op_result(pir_builder_add(builder, &spec), 0);
}

static bool read_copies(pir_op *op, size_t index, size_t count)
{
    pir_builder builder = {op->block, op, pir_op_location(op)};
    pir_value *value = pir_operand(op, index);
    while (count--)
        value = pir_build_copy(&builder, value);
    if (value)
        pir_op_set_operand(op, index, value);
    return value != NULL;
}

static size_t class_index(const pir_buffers *buffers, const pir_value *value)
{
    return (size_t)(pir_buffer_of(buffers, value) - buffers->values.items);
}

/* Where the program itself writes a buffer, the sharing is part of what it means. */
static void mark_overwritable(const pir_buffers *buffers, bool *marks)
{
    PIR_EACH_NESTED_OP (op, buffers->module) {
        for (size_t i = 0; i < op->num_operands && pir_has_inplace_form(op); i++) {
            const pir_value *value = pir_operand(op, i);
            if (value && pir_is_shared(buffers, value) && !pir_is_spared(value) &&
                !(pir_buffer_of(buffers, value)->flags & PIR_WRITTEN_IN_PLACE) &&
                pir_value_block(value) == op->block && !pir_may_be_read_after(buffers, value, op))
                marks[class_index(buffers, value)] = true;
        }
    }
}

static bool lends_operand(const pir_op *op, size_t index)
{
    const pir_value *value = pir_operand(op, index);
    if (!pir_op_has(op, PIR_TERMINATOR))
        return pir_op_is(op, PIR_BUILTIN_COMBINE) && !pir_has_one_use(value);
    for (size_t i = 0; i < index; i++)
        if (pir_operand(op, i) == value)
            return true;
    return pir_value_block(value) != op->block;
}

static bool end_sharing(const pir_buffers *buffers)
{
    const pir_module *module = buffers->module;
    bool *marks = pir_alloc(module->ctx, module->value_limit, sizeof *marks);
    uint32_t op_limit = module->op_limit;
    bool ok = marks != NULL;
    if (ok)
        mark_overwritable(buffers, marks);
    for (pir_op *op = module->body.first; ok && op; op = pir_op_step(op, NULL)) {
        for (size_t i = op->num_operands; ok && op->index < op_limit && i--;) {
            const pir_value *value = pir_operand(op, i);
            if (value && value->type->kind == PIR_TYPE_TENSOR &&
                marks[class_index(buffers, value)] && lends_operand(op, i))
                ok = read_copies(op, i, 1);
        }
    }
    free(marks);
    return ok;
}

/* Two copies of equal values are equal too, so each output gets one more than the last. */
static bool part_equal_outputs(const pir_buffers *buffers)
{
    const pir_module *module = buffers->module;
    pir_lookahead look = {0};
    size_t *counts = pir_alloc(module->ctx, module->value_limit, sizeof *counts);
    bool ok = counts && pir_lookahead_start(&look, buffers);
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
    pir_buffers buffers = {0};
    bool ok = pir_buffers_find(&buffers, module) && end_sharing(&buffers);
    pir_buffers_free(&buffers);
    ok = ok && pir_buffers_find(&buffers, module) && part_equal_outputs(&buffers);
    pir_buffers_free(&buffers);
    return ok;
}
