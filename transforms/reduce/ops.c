/* The reductions that take ops away. */
#include "transforms/reduce/reduction.h"

/* What unpacks a vector goes with the op that makes it. */
static bool computes(const pir_op *op)
{
    return !pir_op_has(op, PIR_OUTPUT | PIR_TERMINATOR | PIR_UNPACKS) &&
           !(pir_is_plumbing(op) && pir_op_is_used(op));
}

static bool list_ops(const pir_module *module, pir_parts *parts, bool (*is_part)(const pir_op *op))
{
    PIR_EACH_NESTED_OP (op, module)
        if (is_part(op) && !PIR_PUSH(module->ctx, parts, (pir_part){op}))
            return false;
    return true;
}

/* Removing. That cuts the program: at its start, at its end or in two. */

static bool list_computing_ops(const pir_module *module, pir_parts *parts)
{
    return list_ops(module, parts, computes);
}

/* An output of the value goes with it. So does every user of one that cannot be an input. */
static bool doom_users(pir_shrinking *s, pir_value *value, bool *is_doomed)
{
    bool is_needed = false;
    PIR_EACH_USE (use, value) {
        is_doomed[use->op->index] |= pir_op_has(use->op, PIR_OUTPUT);
        is_needed |= !is_doomed[use->op->index];
    }
    if (!is_needed || pir_turn_into_input(s, value))
        return true;
    PIR_EACH_USE (use, value) {
        if (pir_op_has(use->op, PIR_TERMINATOR) && !is_doomed[use->op->index])
            return false;
        is_doomed[use->op->index] = true;
    }
    return true;
}

static bool remove_ops(pir_shrinking *s, const pir_part *parts, size_t count)
{
    pir_module *module = s->module;
    uint32_t num_ops = module->op_limit;
    bool *is_doomed = pir_alloc(module->ctx, num_ops, sizeof *is_doomed);
    pir_parts doomed = {0};
    bool ok = is_doomed != NULL;
    for (size_t i = 0; ok && i < count; i++)
        is_doomed[parts[i].op->index] = true;
    for (pir_op *op = module->body.first; ok && op; op = pir_op_step(op, NULL)) {
        const pir_op *parent = pir_op_parent(op);
        if (parent && is_doomed[parent->index]) {
            is_doomed[op->index] = true;
        } else if (is_doomed[op->index]) {
            for (size_t i = 0; ok && i < op->num_results; i++)
                ok = doom_users(s, pir_result(op, i), is_doomed);
            ok = ok && PIR_PUSH(module->ctx, &doomed, (pir_part){op});
        }
    }
    while (ok && doomed.count)
        pir_op_drop(doomed.items[--doomed.count].op);
    free(doomed.items);
    free(is_doomed);
    return ok && pir_mend_ends(s, false);
}

const pir_reduction pir_remove_ops = {"remove ops", list_computing_ops, remove_ops};

/* Bypassing */

/* An operand of the type of the op's first result, if no other result is used; or NULL. */
static pir_value *stand_in(const pir_op *op)
{
    for (size_t i = 1; i < op->num_results; i++)
        if (pir_result(op, i)->first_use)
            return NULL;
    for (size_t i = 0; op->num_results && i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_operand(op, i)->type == pir_result(op, 0)->type)
            return pir_operand(op, i);
    return NULL;
}

static bool can_be_bypassed(const pir_op *op)
{
    return computes(op) && stand_in(op);
}

static bool list_bypassable_ops(const pir_module *module, pir_parts *parts)
{
    return list_ops(module, parts, can_be_bypassed);
}

static bool bypass_ops(pir_shrinking *s, const pir_part *parts, size_t count)
{
    for (size_t i = count; i--;) {
        pir_move_uses(pir_result(parts[i].op, 0), stand_in(parts[i].op));
        pir_op_drop(parts[i].op);
    }
    return pir_mend_ends(s, false);
}

const pir_reduction pir_bypass_ops = {"bypass ops", list_bypassable_ops, bypass_ops};

/* Inlining. A loop's condition comes before the values that it carries, so all match from the end.
 */

static bool can_be_inlined(const pir_op *op, const pir_block *block)
{
    const pir_op *yield = pir_block_yield(block);
    return block->num_args <= op->num_operands &&
           op->num_results <= (yield ? yield->num_operands : 0);
}

static bool list_blocks(const pir_module *module, pir_parts *parts)
{
    PIR_EACH_NESTED_OP (op, module)
        PIR_EACH_BLOCK (block, op)
            if (can_be_inlined(op, block) && !PIR_PUSH(module->ctx, parts, (pir_part){op, block}))
                return false;
    return true;
}

static bool inline_block(pir_op *op, const pir_block *block)
{
    const pir_op *yield = pir_block_yield(block);
    bool ok = true;
    for (size_t i = 1; ok && i <= block->num_args; i++)
        ok = pir_value_replace_all_uses(block->args[block->num_args - i],
                                        pir_operand(op, op->num_operands - i));
    while (ok && block->first != yield)
        ok = pir_op_move(block->first, op->block, op);
    for (size_t i = 1; ok && i <= op->num_results; i++)
        ok = pir_value_replace_all_uses(pir_result(op, op->num_results - i),
                                        pir_operand(yield, yield->num_operands - i));
    return ok && pir_op_erase(op);
}

static bool inline_blocks(pir_shrinking *s, const pir_part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pir_op_is_erased(parts[i].op) && !inline_block(parts[i].op, parts[i].block))
            return false;
    return pir_mend_ends(s, false);
}

const pir_reduction pir_inline_regions = {"inline regions", list_blocks, inline_blocks};

/* Dropping outputs, with all that only they need */

static bool is_spare_output(const pir_op *op)
{
    return pir_op_has(op, PIR_OUTPUT) && !pir_op_is_used(op);
}

static bool list_outputs(const pir_module *module, pir_parts *parts)
{
    return list_ops(module, parts, is_spare_output);
}

static bool drop_outputs(pir_shrinking *s, const pir_part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pir_op_drop(parts[i].op);
    PIR_EACH_NESTED_OP (op, s->module)
        if (pir_op_has(op, PIR_OUTPUT))
            return pir_mend_ends(s, true);
    return false;
}

const pir_reduction pir_drop_outputs = {"drop outputs", list_outputs, drop_outputs};
