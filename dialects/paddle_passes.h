/* How Paddle Inference's default passes, and Paddle's backward pass, see an op. */
#ifndef PIR_DIALECTS_PADDLE_PASSES_H
#define PIR_DIALECTS_PADDLE_PASSES_H

#include "dialects/ops.h"

/* They know that an op draws only if it has a seed. */
static inline bool pir_draws_unnoticed(const pir_op *op)
{
    return pir_op_has(op, PIR_RANDOM) && !pir_op_attr(op, "seed");
}

/* Whether they may merge, fold or drop it. An op with a seed counts as a draw even at test. */
static inline bool pir_seems_pure(const pir_op *op)
{
    return op->num_results && !pir_op_has(op, PIR_PARAMETER) &&
           pir_op_has(op, PIR_PURE | PIR_RANDOM) &&
           !(op->info->sig->traits & PIR_RANDOM && pir_op_attr(op, "seed"));
}

/* Of 0.0 and -0.0, these give the second. */
static inline bool pir_only_seems_commutative(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_MAXIMUM) || pir_op_is(op, PIR_PD_MINIMUM);
}

static inline bool pir_seems_commutative(const pir_op *op)
{
    return pir_op_has(op, PIR_COMMUTATIVE) || pir_only_seems_commutative(op);
}

/* Whether operand `index` could be one value with the first, and the op would then spoil it by
 * working in place, as scatter(a, i, a) does. inplace_pass does not look. */
static inline bool pir_could_be_target(const pir_op *op, size_t index)
{
    return index && pir_op_is_a(op, PIR_READS_ACROSS) && pir_operand(op, index) &&
           pir_operand(op, index)->type == pir_operand(op, 0)->type;
}

/* inplace_pass does not count these among a value's readers. */
static inline bool pir_reads_only_sizes(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_SHAPE) || pir_op_is(op, PIR_PD_SHAPE64) ||
           pir_op_is(op, PIR_PD_NUMEL);
}

/* The executor sees a region's write to an outer value only one level down. A deeper one races with
 * the value's other readers, unless other values happen to order them. `op` writes `operand`. */
static inline bool pir_is_deep_write(const pir_op *op, const pir_value *operand)
{
    const pir_block *home = pir_value_block(operand);
    return pir_op_has(op, PIR_WRITES) && !pir_op_has(op, PIR_LOOP) && op->block != home &&
           pir_op_parent(op)->block != home;
}

/* inplace_pass counts a dynamic batch as -1 rows, and gives up on any other dynamic size. */
static inline bool pir_count_for_inplace(const pir_type *type, uint64_t *count)
{
    *count = 1;
    for (size_t i = 0; i < type->rank; i++) {
        if (type->dims[i] < 0 && (i || type->rank == 1))
            return false;
        *count *= (uint64_t)type->dims[i];
    }
    return true;
}

/* Whether inplace_pass would put a result of `op` on its operand, as far as their types go. */
static inline bool pir_fits_in_place(const pir_op *op, const pir_type *operand,
                                     const pir_type *result)
{
    uint64_t counts[2];
    if (operand->kind != PIR_TYPE_TENSOR || result->kind != PIR_TYPE_TENSOR)
        return operand == result;
    return operand->dtype == result->dtype &&
           (pir_op_is(op, PIR_PD_RESHAPE) || pir_op_is(op, PIR_PD_SQUEEZE) ||
            pir_op_is(op, PIR_PD_UNSQUEEZE) ||
            (pir_count_for_inplace(operand, &counts[0]) &&
             pir_count_for_inplace(result, &counts[1]) && counts[0] == counts[1]));
}

/* Whether they are known to fold the op when its operands are constants. */
static inline bool pir_is_surely_folded(const pir_op *op)
{
    return op->num_results == 1 && !pir_op_is_a(op, PIR_UNPACKS) &&
           !pir_op_is(op, PIR_PD_FULL_WITH_TENSOR) && !pir_op_is(op, PIR_PD_LINSPACE) &&
           (pir_result(op, 0)->type->kind == PIR_TYPE_TENSOR || pir_op_is_a(op, PIR_PACKS));
}

/* Whether a gradient may go back through `op`. */
static inline bool pir_passes_gradient(const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_value_carries_gradient(pir_result(op, i)))
            return true;
    return !op->num_results;
}

/* In a region that passes a gradient, Paddle differentiates every op, whatever its marks. */
static inline bool pir_is_in_trained_region(const pir_op *op)
{
    while ((op = pir_op_parent(op)))
        if (op->num_results && pir_passes_gradient(op))
            return true;
    return false;
}

/* Whether the backward pass of its op may want the value, or only its sizes. */
static inline bool pir_is_read_backward(const pir_use *use)
{
    const pir_signature *sig = use->op->info->sig;
    const pir_type *type = pir_operand(use->op, pir_use_position(use))->type;
    return pir_type_family(type) >= PIR_FAMILY_FLOAT && use->op->num_results &&
           pir_passes_gradient(use->op) &&
           (!sig || !sig->operands.count || pir_op_is_a(use->op, PIR_PACKS) ||
            pir_slot_at(sig->operands, pir_use_position(use))->kind == PIR_SLOT_TENSOR);
}

#endif
