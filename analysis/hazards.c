#include "analysis/hazards.h"

#include "analysis/region_gradients.h"
#include "dialects/paddle_passes.h"

const char *pir_reason_text(pir_reason reason)
{
    static const char *const reasons[] = {
        [PIR_NO_REASON] = "",
        [PIR_REASON_RULE] = "the rule declines",
        [PIR_REASON_ORDER] = "a value would be read where it is not defined",
        [PIR_REASON_WRITTEN_BETWEEN] = "a value is written between two ops",
        [PIR_REASON_NO_WEIGHT] = "the parameter's weight is not at hand",
        [PIR_REASON_WRITTEN_WEIGHT] = "the program writes the parameter",
        [PIR_REASON_WEIGHT_IN_REGION] = "Paddle loads parameters only at the top level",
        [PIR_REASON_TYPE] = "the replacement has another type",
        [PIR_REASON_PERSISTABLE] = "its result is persistable",
        [PIR_REASON_GRADIENT] = "one of the two values has stop_gradient, and the other does not",
        [PIR_REASON_REGION_GRADIENT] =
            "a region's backward pass may lack an outer value, or lose the gradient of one",
        [PIR_REASON_SAVED] = "a value is written in place, and the backward pass may still read it",
        [PIR_REASON_LOOP_OPERAND] = "a while loop frees one of the two values",
        [PIR_REASON_KEEPS_LOOP_OPERAND] = "its read keeps a while loop from freeing an operand",
        [PIR_REASON_SHARED] =
            "a value shares its buffer, which Paddle's inplace_pass may overwrite",
        [PIR_REASON_YIELDS_OUTER] = "the region would yield a value from outside it",
        [PIR_REASON_YIELDS_TWICE] = "the region would yield one value twice",
        [PIR_REASON_LAST_READER] = "its read keeps Paddle's inplace_pass off a shared buffer",
        [PIR_REASON_PADDLE_MERGES] =
            "Paddle Inference would then merge two ops that must stay apart",
        [PIR_REASON_PADDLE_FOLDS] = "Paddle Inference would then fold an op that it cannot fold",
        [PIR_REASON_PADDLE_DROPS] = "Paddle would then drop, merge or reorder an op that matters",
        [PIR_REASON_KEEPS_BACKWARD] = "Paddle cannot differentiate an op whose vector has no user",
        [PIR_REASON_WRITTEN] = "one of the two values is written while the other is still needed",
        [PIR_REASON_TWO_NAMES] = "both values are outputs, and a value can bear only one name",
        [PIR_REASON_RENAMES_INPUT] = "the output would rename an input or a parameter",
        [PIR_REASON_ZERO_SIGN] = "it turns -0.0 into 0.0, and a later op may tell the difference",
        [PIR_REASON_USED] = "a result is still used",
        [PIR_REASON_EFFECT] = "it has an effect",
    };
    return (size_t)reason < PIR_COUNT_OF(reasons) ? reasons[reason] : "";
}

static bool may_be(const pir_aliasing *aliasing, const pir_value *value, pir_value_flag own,
                   pir_alias_flag shared)
{
    return pir_value_has(aliasing, value, own) ||
           (pir_value_has(aliasing, value, PIR_IS_LINKED) &&
            pir_alias_set_of(aliasing, value)->flags & shared);
}

bool pir_may_be_named(const pir_aliasing *aliasing, const pir_value *value)
{
    return may_be(aliasing, value, PIR_IS_OUTPUT, PIR_HOLDS_OUTPUT);
}

static pir_reason output_hazard(const pir_aliasing *aliasing, const pir_value *result,
                                const pir_value *value)
{
    if (!pir_may_be_named(aliasing, result))
        return PIR_NO_REASON;
    if (pir_may_be_named(aliasing, value))
        return PIR_REASON_TWO_NAMES;
    /* Paddle spares an input or a parameter only where the output op reads that very value. */
    bool is_direct = pir_value_has(aliasing, result, PIR_IS_OUTPUT) &&
                     pir_value_has(aliasing, value, PIR_IS_INPUT | PIR_IS_PARAMETER);
    bool renames = !is_direct || pir_alias_set_of(aliasing, result)->flags & PIR_OUTPUT_RENAMES;
    if ((renames && may_be(aliasing, value, PIR_IS_INPUT, PIR_HOLDS_INPUT)) ||
        (!is_direct && may_be(aliasing, value, PIR_IS_PARAMETER, PIR_HOLDS_PARAMETER)))
        return PIR_REASON_RENAMES_INPUT;
    return PIR_NO_REASON;
}

/* The end of the outermost loop that `time` falls in; `time` itself outside loops. */
static uint32_t end_of_loop_at(const pir_aliasing *aliasing, uint32_t time)
{
    size_t low = 0;
    for (size_t high = aliasing->loops.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (aliasing->loops.items[middle].end < time)
            low = middle + 1;
        else
            high = middle;
    }
    const pir_op_time *loop = low < aliasing->loops.count ? &aliasing->loops.items[low] : NULL;
    return loop && loop->begin < time ? loop->end : time;
}

/* An op that writes `written` after `op` has run, while `needed` is still to be read. Inside a
 * loop, every op is before and after every other. */
static const pir_op *writer_while_needed(const pir_aliasing *aliasing, const pir_op *op,
                                         const pir_value *written, const pir_value *needed)
{
    if (!pir_is_ever_written(aliasing, written))
        return NULL;
    const pir_op *loop = pir_outermost_loop(op, NULL);
    uint32_t now = pir_time_of(aliasing, op);
    uint32_t last_read = pir_alias_set_of(aliasing, needed)->last_read;
    return pir_writer_during(aliasing, written, loop ? pir_time_of(aliasing, loop) + 1 : now,
                             end_of_loop_at(aliasing, last_read > now ? last_read : now));
}

static pir_reason standing_hazard(const pir_aliasing *aliasing, const pir_value *result,
                                  const pir_value *value, pir_likeness likeness)
{
    if (result->type != value->type)
        return PIR_REASON_TYPE;
    if (likeness == PIR_MADE_FOR_IT)
        return PIR_NO_REASON;
    if (pir_value_carries_gradient(result) != pir_value_carries_gradient(value))
        return PIR_REASON_GRADIENT;
    if (pir_value_has(aliasing, result, PIR_IS_LOOP_OPERAND) ||
        pir_value_has(aliasing, value, PIR_IS_LOOP_OPERAND))
        return PIR_REASON_LOOP_OPERAND;
    return PIR_NO_REASON;
}

/* The backward pass of an op reads its operands and results after the last op has run. */
static bool may_spoil_backward(const pir_aliasing *aliasing, const pir_value *value)
{
    return aliasing->trains_with_writes &&
           pir_alias_set_of(aliasing, value)->flags & PIR_WRITTEN_IN_PLACE;
}

static pir_reason sharing_hazard(const pir_aliasing *aliasing, const pir_value *result,
                                 const pir_value *value)
{
    if (pir_is_shared(aliasing, result) || pir_is_shared(aliasing, value))
        return PIR_REASON_SHARED;
    if (!pir_value_has(aliasing, result, PIR_IS_YIELDED))
        return PIR_NO_REASON;
    if (pir_value_block(value) != pir_value_block(result) ||
        pir_value_has(aliasing, value, PIR_IS_INPUT | PIR_IS_PARAMETER))
        return PIR_REASON_YIELDS_OUTER;
    return pir_value_has(aliasing, value, PIR_IS_YIELDED) ? PIR_REASON_YIELDS_TWICE : PIR_NO_REASON;
}

pir_hazard pir_replacement_hazard(const pir_aliasing *aliasing, const pir_value *result,
                                  const pir_value *value, pir_likeness likeness)
{
    pir_reason kind = standing_hazard(aliasing, result, value, likeness);
    if (kind || likeness == PIR_SAME_VARIABLE)
        return (pir_hazard){kind};
    if (likeness != PIR_SAME_BUFFER) {
        const pir_op *op = pir_defining_op(result);
        const pir_op *writer = writer_while_needed(aliasing, op, value, result);
        bool is_private =
            likeness == PIR_MADE_FOR_IT && !pir_alias_set_of(aliasing, value)->last_read;
        if (!writer && !is_private)
            writer = writer_while_needed(aliasing, op, result, value);
        /* Each round of a loop gives a buffer of its own, and several may come out of it. */
        if (!writer && !is_private && pir_is_ever_written(aliasing, result) &&
            pir_outermost_loop(op, NULL))
            writer = writer_while_needed(aliasing, op, result, result);
        if (writer)
            return (pir_hazard){PIR_REASON_WRITTEN, writer};
    }
    kind = output_hazard(aliasing, result, value);
    if (!kind && likeness != PIR_SAME_BUFFER)
        kind = sharing_hazard(aliasing, result, value);
    if (!kind && likeness == PIR_EQUAL_CONTENTS &&
        pir_upsets_region_gradient(aliasing, result, value))
        kind = PIR_REASON_REGION_GRADIENT;
    if (!kind && (may_spoil_backward(aliasing, result) || may_spoil_backward(aliasing, value)))
        kind = PIR_REASON_SAVED;
    return (pir_hazard){kind};
}

pir_reason pir_bypass_hazard(const pir_aliasing *aliasing, const pir_op *user, const pir_op *op,
                             const pir_value *operand)
{
    if (pir_value_carries_gradient(operand) && !pir_passes_gradient(op) &&
        pir_passes_gradient(user) && !pir_op_is_a(op, PIR_PACKS))
        return PIR_REASON_GRADIENT;
    if (may_spoil_backward(aliasing, operand))
        return PIR_REASON_SAVED;
    if (pir_bypass_upsets_region_gradient(aliasing, user, op, operand))
        return PIR_REASON_REGION_GRADIENT;
    return pir_is_shared(aliasing, operand) ? PIR_REASON_SHARED : PIR_NO_REASON;
}

/* Paddle spares an operand of a loop only if the body reads it from outside too. */
static bool keeps_loop_operand(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && pir_value_has(aliasing, operand, PIR_IS_LOOP_OPERAND) &&
            pir_outermost_loop(op, pir_value_block(operand)))
            return true;
    }
    return false;
}

bool pir_is_last_reader_of_shared(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; aliasing->has_sharing && i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_read_protects(aliasing, pir_operand(op, i), op))
            return true;
    return false;
}

const pir_value *pir_vector_kept_by(const pir_op *op)
{
    const pir_value *vector = pir_op_is(op, PIR_BUILTIN_SPLIT) ? pir_operand(op, 0) : NULL;
    const pir_op *producer = vector ? pir_defining_op(vector) : NULL;
    return producer && (pir_value_carries_gradient(vector) || pir_is_in_trained_region(op)) &&
                   pir_value_has_one_use(vector) && !pir_op_is_a(producer, PIR_PACKS)
               ? vector
               : NULL;
}

static bool keeps_backward(const pir_aliasing *aliasing, const pir_op *op)
{
    const pir_value *vector = pir_vector_kept_by(op);
    const pir_op *producer = vector ? pir_defining_op(vector) : NULL;
    return producer && ((vector->position && pir_result(producer, 0)->first_use) ||
                        pir_removal_hazard(aliasing, producer));
}

pir_reason pir_removal_hazard(const pir_aliasing *aliasing, const pir_op *op)
{
    if (pir_op_has_mark(op, PIR_PERSISTABLE) && !pir_op_has(op, PIR_PARAMETER))
        for (size_t i = 0; i < op->num_results; i++)
            if (pir_value_is_persistable(pir_result(op, i)))
                return PIR_REASON_PERSISTABLE;
    if (op->block->region && keeps_loop_operand(aliasing, op))
        return PIR_REASON_KEEPS_LOOP_OPERAND;
    if (op->block->region && pir_removal_upsets_region_gradient(op))
        return PIR_REASON_REGION_GRADIENT;
    if (keeps_backward(aliasing, op))
        return PIR_REASON_KEEPS_BACKWARD;
    if (pir_is_last_reader_of_shared(aliasing, op))
        return PIR_REASON_LAST_READER;
    return PIR_NO_REASON;
}

bool pir_writes_unseen(const pir_aliasing *aliasing, const pir_op *op)
{
    if (pir_op_effect(op) != PIR_EFFECT_INPLACE || pir_op_has(op, PIR_OPAQUE))
        return false;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_op_writes_operand(op, i) ? pir_operand(op, i) : NULL;
        if (operand &&
            (pir_outlasts(aliasing, operand, op) ||
             pir_alias_set_of(aliasing, operand)->flags & (PIR_SHARED | PIR_OUTLIVES_RUN)))
            return false;
    }
    return true;
}
