#include "analysis/hazards.h"

const char *pir_hazard_reason(pir_hazard_kind kind)
{
    static const char *const reasons[] = {
        [PIR_NO_HAZARD] = "",
        [PIR_HAZARD_TYPE] = "the replacement has another type",
        [PIR_HAZARD_PERSISTABLE] = "its result is persistable",
        [PIR_HAZARD_DETACHES] = "its result has stop_gradient, and the replacement does not",
        [PIR_HAZARD_LOOP_OPERAND] = "a while loop frees one of the two values",
        [PIR_HAZARD_KEEPS_LOOP_OPERAND] = "its read keeps a while loop from freeing an operand",
        [PIR_HAZARD_RETYPED] = "an in-place op changes the shape or type of one of the values",
        [PIR_HAZARD_TYPE_UNSURE] =
            "an earlier op may give an operand another shape than its type's",
        [PIR_HAZARD_WRITTEN] = "one of the two values is written while the other is still needed",
        [PIR_HAZARD_TWO_NAMES] = "both values are outputs, and a value can bear only one name",
        [PIR_HAZARD_RENAMES_INPUT] = "the output would rename an input or a parameter",
        [PIR_HAZARD_ZERO_SIGN] = "it turns -0.0 into 0.0, and a later op may tell the difference",
        [PIR_HAZARD_USED] = "a result is still used",
        [PIR_HAZARD_EFFECT] = "it has an effect",
    };
    return reasons[kind];
}

static bool may_be(const pir_buffers *buffers, const pir_value *value, pir_value_flag own,
                   pir_buffer_flag shared)
{
    return pir_value_has(buffers, value, own) || (pir_value_has(buffers, value, PIR_IS_LINKED) &&
                                                  pir_buffer_of(buffers, value)->flags & shared);
}

bool pir_may_be_named(const pir_buffers *buffers, const pir_value *value)
{
    return may_be(buffers, value, PIR_IS_OUTPUT, PIR_HOLDS_OUTPUT);
}

static pir_hazard_kind output_hazard(const pir_buffers *buffers, const pir_value *result,
                                     const pir_value *value)
{
    if (!pir_may_be_named(buffers, result))
        return PIR_NO_HAZARD;
    if (pir_may_be_named(buffers, value))
        return PIR_HAZARD_TWO_NAMES;
    /* Paddle spares an input or a parameter only where the output op reads that very value. */
    bool is_direct = pir_value_has(buffers, result, PIR_IS_OUTPUT) &&
                     pir_value_has(buffers, value, PIR_IS_INPUT | PIR_IS_PARAMETER);
    bool renames = !is_direct || pir_buffer_of(buffers, result)->flags & PIR_OUTPUT_RENAMES;
    if ((renames && may_be(buffers, value, PIR_IS_INPUT, PIR_HOLDS_INPUT)) ||
        (!is_direct && may_be(buffers, value, PIR_IS_PARAMETER, PIR_HOLDS_PARAMETER)))
        return PIR_HAZARD_RENAMES_INPUT;
    return PIR_NO_HAZARD;
}

/* The end of the outermost loop that `time` falls in; `time` itself outside loops. */
static uint32_t end_of_loop_at(const pir_buffers *buffers, uint32_t time)
{
    size_t low = 0;
    for (size_t high = buffers->loops.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (buffers->loops.items[middle].end < time)
            low = middle + 1;
        else
            high = middle;
    }
    const pir_op_time *loop = low < buffers->loops.count ? &buffers->loops.items[low] : NULL;
    return loop && loop->begin < time ? loop->end : time;
}

/* An op that writes `written` after `op` has run, while `needed` is still to be read. Inside a
 * loop, every op is before and after every other. */
static const pir_op *writer_while_needed(const pir_buffers *buffers, const pir_op *op,
                                         const pir_value *written, const pir_value *needed)
{
    if (!pir_is_ever_written(buffers, written))
        return NULL;
    const pir_op *loop = pir_outermost_loop(op, NULL);
    uint32_t now = pir_time_of(buffers, op);
    uint32_t last_read = pir_buffer_of(buffers, needed)->last_read;
    return pir_writer_during(buffers, written, loop ? pir_time_of(buffers, loop) + 1 : now,
                             end_of_loop_at(buffers, last_read > now ? last_read : now));
}

static bool is_constant(const pir_value *value)
{
    const pir_op *op = pir_definer(value);
    return op && pir_op_has(op, PIR_PURE) && op->num_operands == 0;
}

static bool detaches(const pir_value *result, const pir_value *value)
{
    return pir_value_stop_gradient(result) == PIR_FLAG_ON &&
           pir_value_stop_gradient(value) == PIR_FLAG_OFF &&
           !(is_constant(result) && is_constant(value));
}

static pir_hazard_kind standing_hazard(const pir_buffers *buffers, const pir_value *result,
                                       const pir_value *value, pir_likeness likeness)
{
    if (result->type != value->type)
        return PIR_HAZARD_TYPE;
    if ((pir_buffer_of(buffers, result)->flags | pir_buffer_of(buffers, value)->flags) &
        PIR_RETYPED)
        return PIR_HAZARD_RETYPED;
    if (likeness == PIR_MADE_FOR_IT)
        return PIR_NO_HAZARD;
    if (detaches(result, value))
        return PIR_HAZARD_DETACHES;
    if (pir_value_has(buffers, result, PIR_IS_LOOP_OPERAND) ||
        pir_value_has(buffers, value, PIR_IS_LOOP_OPERAND))
        return PIR_HAZARD_LOOP_OPERAND;
    return PIR_NO_HAZARD;
}

pir_hazard pir_replacement_hazard(const pir_buffers *buffers, const pir_value *result,
                                  const pir_value *value, pir_likeness likeness)
{
    pir_hazard_kind kind = standing_hazard(buffers, result, value, likeness);
    if (kind || likeness == PIR_SAME_VARIABLE)
        return (pir_hazard){kind};
    if (likeness != PIR_SAME_BUFFER) {
        const pir_op *op = pir_definer(result);
        const pir_op *writer = writer_while_needed(buffers, op, value, result);
        bool is_private = likeness == PIR_MADE_FOR_IT && !pir_buffer_of(buffers, value)->last_read;
        if (!writer && !is_private)
            writer = writer_while_needed(buffers, op, result, value);
        /* Each round of a loop gives a buffer of its own, and several may come out of it. */
        if (!writer && !is_private && pir_is_ever_written(buffers, result) &&
            pir_outermost_loop(op, NULL))
            writer = writer_while_needed(buffers, op, result, result);
        if (writer)
            return (pir_hazard){PIR_HAZARD_WRITTEN, writer};
    }
    return (pir_hazard){output_hazard(buffers, result, value)};
}

/* Paddle spares an operand of a loop only if the body reads it from outside too. */
static bool keeps_loop_operand(const pir_buffers *buffers, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && pir_value_has(buffers, operand, PIR_IS_LOOP_OPERAND) &&
            pir_outermost_loop(op, pir_value_block(operand)))
            return true;
    }
    return false;
}

pir_hazard_kind pir_removal_hazard(const pir_buffers *buffers, const pir_op *op)
{
    if (op->attrs.dict->persistable && !pir_op_has(op, PIR_PARAMETER))
        for (size_t i = 0; i < op->num_results; i++)
            if (pir_value_persistable(pir_result(op, i)) == PIR_FLAG_ON)
                return PIR_HAZARD_PERSISTABLE;
    if (op->block->region && keeps_loop_operand(buffers, op))
        return PIR_HAZARD_KEEPS_LOOP_OPERAND;
    return PIR_NO_HAZARD;
}
