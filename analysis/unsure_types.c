/* Finds the values whose recorded types may be wrong when the program runs. */
#include "analysis/buffers.h"

/* Without axes, `squeeze` also drops an unknown dimension that turns out to be 1. */
bool pir_op_guesses_rank(const pir_op *op)
{
    pir_op_code code = pir_op_acts_as(op);
    if (code != PIR_PD_SQUEEZE && code != PIR_PD_SQUEEZE_)
        return false;
    const pir_type *axes = pir_operand(op, 1)->type;
    return pir_type_numel(pir_operand(op, 0)->type) < 0 && !axes->num_elements &&
           pir_type_numel(axes) <= 0;
}

/* A `reshape` states its own rank. */
static bool passes_on_doubt(const pir_buffers *buffers, const pir_op *op)
{
    for (size_t i = pir_op_is(op, PIR_PD_RESHAPE); i < op->num_operands; i++)
        if (pir_operand(op, i) &&
            pir_buffer_of(buffers, pir_operand(op, i))->flags & PIR_TYPE_UNSURE)
            return true;
    return pir_op_guesses_rank(op);
}

/* A second sweep carries the doubt round loops. */
void pir_spread_unsure_types(const pir_buffers *buffers)
{
    for (int sweeps = buffers->loops.count ? 2 : 1; sweeps--;)
        PIR_EACH_NESTED_OP (op, buffers->module)
            for (size_t i = 0; i < op->num_results && passes_on_doubt(buffers, op); i++)
                pir_buffer_of(buffers, pir_result(op, i))->flags |= PIR_TYPE_UNSURE;
}
