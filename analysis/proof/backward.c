/* Finds where Paddle's backward pass would fail, or give another gradient. */
#include "analysis/proof/run.h"

static bool has_no_backward(const pir_op *op)
{
    for (size_t i = 1; i < op->num_results; i++) {
        const pir_value *result = pir_result(op, i);
        if (result->type->kind == PIR_TYPE_VECTOR && !result->first_use &&
            pir_result(op, 0)->first_use && pir_value_stop_gradient(result) == PIR_FLAG_OFF)
            return true;
    }
    return false;
}

/* Paddle differentiates even a branch that never runs, so these are merely counted. */
void pir_note_missing_backward(pir_run *run)
{
    int64_t count = 0;
    PIR_EACH_NESTED_OP (op, run->module)
        if (has_no_backward(op))
            pir_add_fault(run, (pir_fault){PIR_NO_BACKWARD, op},
                          pir_number_term(run->terms, pir_const(count++)), NULL);
}

/* A yield loses it alone, if the value is from outside or is given twice. */
static void check_region_read(pir_run *run, const pir_op *op, size_t index, const pir_term *term)
{
    const pir_value *value = pir_operand(op, index);
    const pir_term *contents = pir_unsigned(pir_run_read(run, value));
    const pir_op **first = &run->faults.values[value->index].region_reader;
    pir_fault fault = {PIR_LOSES_GRADIENT, op};
    if (contents->carries_gradient && *first && *first != op)
        pir_add_fault(run, fault, contents, term);
    if (contents->carries_gradient && pir_op_has(op, PIR_TERMINATOR) &&
        pir_yields_shared(run, op, index))
        pir_add_fault_per_read(run, fault, contents, value);
    *first = *first ? *first : op;
}

static void add_saver(pir_run *run, const pir_value *value, const pir_term *term)
{
    const pir_saver **savers = &pir_variable_faults(run, value)->savers;
    pir_saver saver = {term, *savers};
    *savers = pir_arena_copy(&run->terms->arena, &saver, sizeof saver);
    run->terms->failed |= !*savers;
}

static void note_write(pir_run *run, const pir_op *op, const pir_value *value, const pir_term *term)
{
    const pir_saver **savers = &pir_variable_faults(run, value)->savers;
    for (; *savers; *savers = (*savers)->next)
        pir_add_fault(run, (pir_fault){PIR_OVERWRITES_SAVED, op}, term, (*savers)->term);
}

void pir_note_backward(pir_run *run, const pir_op *op, const pir_term *term)
{
    bool saves = false;
    for (size_t i = 0; !pir_num_regions(op) && i < op->num_results; i++)
        saves |= pir_unsigned(run->values[pir_result(op, i)->index].computed)->carries_gradient;
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements elements = pir_elements_of(pir_operand(op, i));
        if (op->block->region && elements.count && !elements.list)
            check_region_read(run, op, i, term);
        for (size_t e = 0; e < elements.count; e++) {
            if (pir_overwrites(op, i) && !pir_op_has(op, PIR_LOOP))
                note_write(run, op, pir_element(elements, e), term);
            else if (saves)
                add_saver(run, pir_element(elements, e), term);
        }
    }
    for (size_t i = 0; saves && i < op->num_results; i++)
        add_saver(run, pir_result(op, i), term);
}
