/* Finds the values whose recorded types may be wrong when the program runs. */
#include "analysis/buffers.h"
#include "dialects/constants.h"

static size_t count_dims(const pir_type *type, int64_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < type->rank; i++)
        count += type->dims[i] == size;
    return count;
}

/* `squeeze` drops an unknown dimension only if it turns out to be 1. Paddle records that it goes
 * if it is named, and that it stays if no axis is. */
static bool squeeze_guesses(const pir_op *op)
{
    size_t unknown = count_dims(pir_operand(op, 0)->type, PIR_DYNAMIC);
    const pir_type *axes = pir_operand(op, 1)->type;
    return unknown && ((!axes->num_elements && pir_type_numel(axes) <= 0) ||
                       count_dims(pir_result(op, 0)->type, PIR_DYNAMIC) < unknown);
}

/* For some ops, such as `solve`, Paddle records 1 for the broadcast of 1 and an unknown size. No
 * rule of ours checks them. A gradient has the shape of its operand. */
static bool may_guess_broadcast(const pir_op *op)
{
    bool reads_unknown = false;
    for (size_t i = 0; i < op->num_operands; i++)
        reads_unknown |= pir_operand(op, i) && count_dims(pir_operand(op, i)->type, PIR_DYNAMIC);
    return reads_unknown && count_dims(pir_result(op, 0)->type, 1) &&
           !strstr(op->info->name.data, "_grad");
}

/* With no index, Paddle empties the first dimension, whichever axis it was given. */
static bool gather_guesses(const pir_op *op)
{
    const pir_value *axis = pir_operand(op, 2);
    double number = 0;
    return pir_type_numel(pir_operand(op, 1)->type) <= 0 &&
           !(pir_definer(axis) &&
             pir_constant_splat(pir_definer(axis), axis->type->dtype, &number) && number == 0);
}

bool pir_op_guesses_type(const pir_op *op)
{
    pir_op_code code = pir_op_acts_as(op);
    if (code == PIR_PD_SQUEEZE || code == PIR_PD_SQUEEZE_)
        return squeeze_guesses(op);
    if (code == PIR_PD_GATHER)
        return gather_guesses(op);
    return !op->info->sig->infer && op->info->code && pir_op_has(op, PIR_PURE) &&
           op->num_operands > 1 && op->num_results && may_guess_broadcast(op);
}

/* A `reshape` to a shape without 0 or -1 states its own type. */
static bool states_its_shape(const pir_op *op)
{
    const pir_op *source = pir_op_is(op, PIR_PD_RESHAPE) ? pir_definer(pir_operand(op, 1)) : NULL;
    pir_ints shape;
    bool is_whole =
        pir_op_is(source, PIR_PD_FULL_INT_ARRAY) && pir_op_ints(source, "value", &shape);
    for (size_t i = 0; is_whole && i < shape.count; i++)
        is_whole = shape.items[i] > 0;
    return is_whole;
}

static bool passes_on_doubt(const pir_buffers *buffers, const pir_op *op)
{
    for (size_t i = states_its_shape(op); i < op->num_operands; i++)
        if (pir_operand(op, i) &&
            pir_buffer_of(buffers, pir_operand(op, i))->flags & PIR_TYPE_UNSURE)
            return true;
    return pir_op_guesses_type(op);
}

/* A second sweep carries the doubt round loops. */
void pir_spread_unsure_types(const pir_buffers *buffers)
{
    for (int sweeps = buffers->loops.count ? 2 : 1; sweeps--;)
        PIR_EACH_NESTED_OP (op, buffers->module)
            for (size_t i = 0; i < op->num_results && passes_on_doubt(buffers, op); i++)
                pir_buffer_of(buffers, pir_result(op, i))->flags |= PIR_TYPE_UNSURE;
}
