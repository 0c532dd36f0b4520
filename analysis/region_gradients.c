#include "analysis/region_gradients.h"

#include "dialects/paddle_passes.h"
#include "ir/edit.h"

enum {
    MAX_USES_CHECKED = 64, /* past these, a value counts as read anywhere */
    MAX_OPS_CHECKED = 64,  /* and past these, as computed from such a value */
    AT_TOP = 1 << 0,
    IN_REGION = 1 << 1,
    ON_BOTH_LEVELS = AT_TOP | IN_REGION,
};

static bool is_in_or_under(const pir_op *op, const pir_op *outer)
{
    return op == outer || pir_op_encloses(outer, op->block);
}

static bool is_read_in_region(const pir_value *value, const pir_op *apart_from)
{
    size_t count = 0;
    PIR_EACH_USE (use, value)
        if (count++ == MAX_USES_CHECKED ||
            (use->op->block->region && !is_in_or_under(use->op, apart_from)))
            return true;
    return false;
}

static unsigned level_of(const pir_op *op)
{
    return op->block->region ? IN_REGION : AT_TOP;
}

/* Where the backward pass reads it, but for the ops in and under `apart_from`. */
static unsigned levels_reading(const pir_value *value, const pir_op *apart_from)
{
    unsigned levels = 0;
    size_t count = 0;
    PIR_EACH_USE (use, value) {
        if (count++ == MAX_USES_CHECKED)
            return pir_type_family(value->type) >= PIR_FAMILY_FLOAT ? ON_BOTH_LEVELS : 0;
        if (pir_is_read_backward(use) && !is_in_or_under(use->op, apart_from))
            levels |= level_of(use->op);
    }
    return levels;
}

static bool is_outer(const pir_aliasing *aliasing, const pir_value *value)
{
    return aliasing->traits & (PIR_BRANCH | PIR_LOOP) && !pir_value_block(value)->region;
}

static bool reads_yielded(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *value = pir_operand(op, i);
        if (value && is_outer(aliasing, value) && pir_value_has(aliasing, value, PIR_IS_YIELDED) &&
            pir_value_carries_gradient(value))
            return true;
    }
    return false;
}

bool pir_upsets_region_gradient(const pir_aliasing *aliasing, const pir_value *result,
                                const pir_value *value)
{
    const pir_op *op = pir_defining_op(result);
    unsigned levels = is_outer(aliasing, value) ? levels_reading(result, NULL) : 0;
    if (levels && (levels | levels_reading(value, op)) == ON_BOTH_LEVELS)
        return true;
    if (!(aliasing->traits & (PIR_BRANCH | PIR_LOOP)) || !pir_value_carries_gradient(result))
        return false;
    if (reads_yielded(aliasing, op))
        return true;
    if (pir_value_has(aliasing, value, PIR_IS_INPUT))
        return is_read_in_region(result, NULL) || is_read_in_region(value, NULL);
    return is_read_in_region(result, NULL) &&
           (is_read_in_region(value, op) ||
            (pir_value_block(value) != op->block && !pir_value_has_one_use(result)));
}

bool pir_bypass_upsets_region_gradient(const pir_aliasing *aliasing, const pir_op *user,
                                       const pir_op *op, const pir_value *operand)
{
    return is_outer(aliasing, operand) && user->num_results && pir_passes_gradient(user) &&
           (user->info != op->info || user->block != op->block) &&
           (level_of(user) | levels_reading(operand, NULL)) == ON_BOTH_LEVELS;
}

static bool stems_from_both_levels(const pir_value *value, const pir_op *apart_from, int *count)
{
    const pir_op *source = pir_value_carries_gradient(value) ? pir_defining_op(value) : NULL;
    for (size_t i = 0; source && i < source->num_operands; i++) {
        const pir_value *operand = pir_operand(source, i);
        if (operand && ((*count)++ >= MAX_OPS_CHECKED ||
                        levels_reading(operand, apart_from) == ON_BOTH_LEVELS ||
                        stems_from_both_levels(operand, apart_from, count)))
            return true;
    }
    return false;
}

/* A region hands a gradient to every outer value that it reads, even for nothing. So Paddle
 * differentiates the ops behind that value, which may be all that keep their operands. `going` is
 * `op`, or an op around it. */
static bool leads_gradient_out(const pir_op *op, const pir_op *going)
{
    int count = 0;
    if (!pir_is_in_trained_region(op))
        return false;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *value = pir_operand(op, i);
        if (value && !pir_value_block(value)->region && !is_read_in_region(value, going) &&
            stems_from_both_levels(value, going, &count))
            return true;
    }
    return false;
}

/* What replaces a result takes over the gradient's way out. Nothing replaces a vector. */
bool pir_removal_upsets_region_gradient(const pir_op *op)
{
    bool is_replaced = pir_op_is_used(op) && pir_passes_gradient(op) &&
                       pir_result(op, 0)->type->kind != PIR_TYPE_VECTOR;
    return !is_replaced && leads_gradient_out(op, op);
}

bool pir_inlining_upsets_region_gradient(const pir_op *op, const pir_op *root)
{
    bool comes_to_top = level_of(root) == AT_TOP && pir_op_parent(op) == root;
    if (leads_gradient_out(op, root))
        return true;
    if (!comes_to_top || !op->num_results || !pir_passes_gradient(op))
        return false;
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && levels_reading(pir_operand(op, i), root) & IN_REGION)
            return true;
    return false;
}
