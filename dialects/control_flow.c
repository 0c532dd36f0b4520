/* What `if`, `while` and `pylayer` ask of their regions. */
#include "dialects/ops.h"
#include "ir/diagnostic.h"

/* Paddle lets shapes differ along an edge of control flow, and leaves some values absent. */
static bool can_flow(const pir_value *from, const pir_value *to)
{
    return !from || !to || from->type->kind != PIR_TYPE_TENSOR ||
           to->type->kind != PIR_TYPE_TENSOR || from->type->dtype == to->type->dtype;
}

static bool verify_condition(const pir_op *op)
{
    const pir_value *condition = pir_operand(op, 0);
    if (!condition)
        return pir_op_error(op, "lacks its condition");
    const pir_type *type = condition->type;
    if (type->kind == PIR_TYPE_TENSOR && (type->dtype != PIR_BOOL || pir_type_numel(type) > 1))
        return pir_op_error(op, "needs one bool as its condition, not %s", type->text.data);
    return true;
}

static bool verify_region_count(const pir_op *op, size_t count)
{
    if (pir_num_regions(op) != count)
        return pir_op_error(op, "has %zu region%s, but takes %zu", pir_num_regions(op),
                            pir_plural(pir_num_regions(op)), count);
    for (size_t i = 0; i < count; i++) {
        const pir_region *region = pir_op_region(op, i);
        if (region->first != region->last || (!region->first && op->num_results))
            return pir_op_error(op, "takes one block in each region");
    }
    return true;
}

/* The block yields `skipped` values of its own, then one for each result of `op`. */
static bool verify_yield(const pir_op *op, const pir_block *block, size_t skipped)
{
    const pir_op *yield = block->last;
    size_t wanted = skipped + op->num_results;
    if (!yield || !pir_op_has(yield, PIR_TERMINATOR))
        return wanted == 0 || pir_op_error(op, "has a block that does not end in cf.yield");
    if (yield->num_operands != wanted)
        return pir_op_error(yield, "gives %u value%s, but %s needs %zu", yield->num_operands,
                            pir_plural(yield->num_operands), pir_op_name(op), wanted);
    for (size_t i = 0; i < op->num_results; i++)
        if (!can_flow(pir_operand(yield, skipped + i), pir_result(op, i)))
            return pir_op_error(yield, "gives %s for result %zu of %s, which is %s",
                                pir_operand(yield, skipped + i)->type->text.data, i,
                                pir_op_name(op), pir_result(op, i)->type->text.data);
    return true;
}

static bool verify_yields(const pir_op *op)
{
    PIR_EACH_BLOCK (block, op)
        if (!verify_yield(op, block, 0))
            return false;
    return true;
}

static bool verify_branches(const pir_op *op)
{
    PIR_EACH_BLOCK (block, op)
        for (size_t i = 0; i < block->num_args; i++)
            if (!pir_value_keyword(block->args[i]))
                return pir_op_error(op, "has a block with an argument, but passes none");
    return verify_yields(op);
}

static bool verify_carried(const pir_op *op, const pir_value *arg)
{
    size_t i = arg->position;
    if (pir_value_keyword(arg))
        return pir_op_error(op, "has a keyword on its argument %zu, but passes them by position",
                            i);
    if (!can_flow(pir_operand(op, i + 1), arg))
        return pir_op_error(op, "passes %s to argument %zu, which is %s",
                            pir_operand(op, i + 1)->type->text.data, i, arg->type->text.data);
    if (!can_flow(arg, pir_result(op, i)))
        return pir_op_error(op, "carries %s as argument %zu, but gives it as %s",
                            arg->type->text.data, i, pir_result(op, i)->type->text.data);
    return true;
}

/* Text states no types for a loop, and takes those of its operands. */
static bool verify_next_values(const pir_op *op, const pir_op *yield)
{
    for (size_t i = 1; i < op->num_operands; i++)
        if (!can_flow(pir_operand(yield, i), pir_operand(op, i)))
            return pir_op_error(yield, "gives %s for a value that %s starts as %s",
                                pir_operand(yield, i)->type->text.data, pir_op_name(op),
                                pir_operand(op, i)->type->text.data);
    return true;
}

static bool verify_while(const pir_op *op)
{
    const pir_block *body = pir_op_block_from(op, 0);
    size_t carried = op->num_operands - 1U;
    if (!body)
        return pir_op_error(op, "lacks its body");
    if (body->num_args != carried || op->num_results != carried)
        return pir_op_error(op, "carries %zu value%s, but has %u argument%s and %u result%s",
                            carried, pir_plural(carried), body->num_args,
                            pir_plural(body->num_args), op->num_results,
                            pir_plural(op->num_results));
    for (size_t i = 0; i < carried; i++)
        if (!verify_carried(op, body->args[i]))
            return false;
    return verify_yield(op, body, 1) && verify_condition(body->last) &&
           verify_next_values(op, body->last);
}

bool pir_verify_control_flow(const pir_op *op)
{
    switch (op->info->row->code) {
    case PIR_PD_IF:
        return verify_region_count(op, 2) && verify_condition(op) && verify_branches(op);
    case PIR_PD_WHILE:
        return verify_region_count(op, 1) && verify_condition(op) && verify_while(op);
    case PIR_PD_PYLAYER:
        return verify_region_count(op, 1) && verify_yields(op);
    default:
        return true;
    }
}
