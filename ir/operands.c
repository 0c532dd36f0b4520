/* An op's operands. */
#include "ir/edit.h"

size_t pir_op_num_operands(const pir_op *op)
{
    return op ? op->num_operands : 0;
}

pir_value *pir_op_operand(const pir_op *op, size_t index)
{
    return op && index < op->num_operands ? pir_operand(op, index) : NULL;
}

static bool check_operand(const pir_op *op, size_t index, const pir_value *value)
{
    const char *fault = value ? pir_value_fault(op->block->module, value) : NULL;
    return !fault || pir_op_error(op, "cannot take an operand %zu that %s", index, fault);
}

static void repoint(pir_use *use, pir_value *value)
{
    pir_use_detach(use);
    pir_use_attach(use, value);
}

bool pir_op_set_operand(pir_op *op, size_t index, pir_value *value)
{
    if (!pir_check_op(op) ||
        !pir_check_index(op, "operand", index, op->num_operands, op->num_operands) ||
        !check_operand(op, index, value))
        return false;
    pir_use *use = pir_operand_use(op, index);
    pir_value *old = use->value;
    pir_note_edit(op->block->module, op);
    repoint(use, value);
    if ((old && value && old->type == value->type) || pir_reclassify(op))
        return true;
    repoint(use, old);
    return false;
}

static void detach_all(const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        pir_use_detach(pir_operand_use(op, i));
}

static void attach_all(pir_op *op, pir_value *const *values, size_t count)
{
    op->num_operands = (uint16_t)count;
    for (size_t i = 0; i < count; i++) {
        pir_operand_use(op, i)->op = op;
        pir_use_attach(pir_operand_use(op, i), values[i]);
    }
}

/* Detaches the operands and leaves room for `count`, or fails with the op as it was. */
static bool clear_for(pir_op *op, size_t count)
{
    if (count <= (op->has_outgrown ? pir_extra(op)->operand_room : op->num_operands)) {
        detach_all(op);
        return true;
    }
    pir_use *uses = pir_arena_alloc(&op->block->module->arena, 2 * count * sizeof *uses);
    if (!uses || !pir_op_need_extra(op))
        return false;
    detach_all(op);
    pir_extra(op)->operands = uses;
    pir_extra(op)->operand_room = (uint32_t)(2 * count);
    op->has_outgrown = true;
    return true;
}

static bool exchange(pir_op *op, pir_value *const *old, pir_value *const *values, size_t count)
{
    size_t old_count = op->num_operands;
    if (!clear_for(op, count))
        return false;
    pir_note_edit(op->block->module, op);
    attach_all(op, values, count);
    if (pir_reclassify(op))
        return true;
    detach_all(op);
    attach_all(op, old, old_count);
    return false;
}

/* Puts `added` values in the place of `removed` operands from `index` on. */
static bool splice(pir_op *op, size_t index, size_t removed, pir_value *const *values, size_t added)
{
    size_t kept = op->num_operands - removed;
    if (added > PIR_MAX_OPERANDS - kept)
        return pir_op_error(op, "cannot have more operands than the limit of %d", PIR_MAX_OPERANDS);
    for (size_t i = 0; i < added; i++)
        if (!check_operand(op, index + i, values[i]))
            return false;
    pir_value **old = pir_alloc(pir_op_context(op), op->num_operands + kept + added, sizeof *old);
    if (!old)
        return false;
    pir_value **list = old + op->num_operands;
    for (size_t i = 0; i < op->num_operands; i++)
        old[i] = pir_operand(op, i);
    for (size_t i = 0; i < kept; i++)
        list[i < index ? i : i + added] = old[i < index ? i : i + removed];
    for (size_t i = 0; i < added; i++)
        list[index + i] = values[i];
    bool ok = exchange(op, old, list, kept + added);
    free(old);
    return ok;
}

bool pir_op_set_operands(pir_op *op, pir_value *const *values, size_t count)
{
    if (!pir_check_op(op))
        return false;
    if (count && !values)
        return pir_op_error(op, "cannot take a list of operands that is NULL");
    return splice(op, 0, op->num_operands, values, count);
}

bool pir_op_insert_operand(pir_op *op, size_t index, pir_value *value)
{
    return pir_check_op(op) &&
           pir_check_index(op, "operand", index, op->num_operands, op->num_operands + 1U) &&
           splice(op, index, 0, &value, 1);
}

bool pir_op_erase_operand(pir_op *op, size_t index)
{
    return pir_check_op(op) &&
           pir_check_index(op, "operand", index, op->num_operands, op->num_operands) &&
           splice(op, index, 1, NULL, 0);
}
