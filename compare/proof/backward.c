/* Finds where Paddle's backward pass would fail, or give another gradient. */
#include "compare/proof/run.h"
#include "dialects/paddle_passes.h"

enum {
    MAX_USES_CHECKED = 64,
};

/* In a region, Paddle differentiates even an op that is not used. */
static bool has_no_backward(const pir_op *op)
{
    for (size_t i = 0; i < op->num_results && !pir_op_is_a(op, PIR_PACKS); i++) {
        const pir_value *result = pir_result(op, i);
        if (result->type->kind == PIR_TYPE_VECTOR && !result->first_use &&
            (pir_result(op, 0)->first_use || op->block->region) &&
            (pir_value_mark(result, PIR_STOP_GRADIENT) == PIR_FLAG_OFF ||
             pir_is_in_trained_region(op)))
            return true;
    }
    return false;
}

static uint64_t kind_of_reader(const pir_op *op)
{
    return (uint64_t)1 << pir_hash(op->info->name.data, op->info->name.len, !op->block->region) %
                              64;
}

static void reach_operands(pir_run *run, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i))
            run->faults.values[pir_operand(op, i)->index].is_reached = true;
}

static bool is_reached(const pir_run *run, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (run->faults.values[pir_result(op, i)->index].is_reached)
            return true;
    return pir_is_needed(run, op);
}

/* The backward pass goes on to all that a region reads, even to what only a dead op there does. */
static void find_reached(pir_run *run)
{
    for (const pir_op *op = run->module->body.last; op; op = op->prev)
        for (const pir_op *inner = is_reached(run, op) ? op : NULL; inner;
             inner = pir_op_step(inner, op))
            reach_operands(run, inner);
}

static bool is_differentiated(const pir_run *run, const pir_op *op)
{
    const pir_value_faults *state = &run->faults.values[pir_result(op, 0)->index];
    return op->block->region ? state->is_needed : state->is_reached;
}

/* Paddle keeps for the backward pass only what the ops at the top level need. So it matters which
 * kinds of op read a value that a region reads too. */
static void check_outer_value(pir_run *run, const pir_op *op, const pir_value *value)
{
    uint64_t kinds[2] = {0};
    if (!run->aliases.values[value->index].is_read_inside || !run->values[value->index].computed)
        return;
    PIR_EACH_USE (use, value)
        if (pir_is_read_backward(use) && is_differentiated(run, use->op))
            kinds[!use->op->block->region] |= kind_of_reader(use->op);
    if (kinds[0] && kinds[1])
        pir_add_fault(run, (pir_fault){PIR_CAUSE_DROPS_INPUT, op},
                      pir_unsigned(run->values[value->index].computed),
                      pir_number_term(run->terms, pir_const((int64_t)(kinds[0] | kinds[1]))));
}

/* An input may be lost even without a reader at the top level. */
static void check_input(pir_run *run, const pir_op *input)
{
    const pir_value *value = pir_result(input, 0);
    uint64_t kinds = 0;
    if (!run->aliases.values[value->index].is_read_inside ||
        !run->values[value->index].contents->carries_gradient)
        return;
    PIR_EACH_USE (use, value) {
        const pir_value *result = pir_op_result(use->op, 0);
        if (result && is_differentiated(run, use->op) &&
            pir_value_mark(result, PIR_STOP_GRADIENT) == PIR_FLAG_OFF)
            kinds |= kind_of_reader(use->op);
    }
    pir_add_fault(run, (pir_fault){PIR_CAUSE_DROPS_INPUT, input}, pir_name_term(run, input),
                  pir_number_term(run->terms, pir_const((int64_t)kinds)));
}

/* Paddle differentiates even a branch that never runs, so this goes by ops, not by terms. */
void pir_note_missing_backward(pir_run *run)
{
    int64_t count = 0;
    find_reached(run);
    PIR_EACH_NESTED_OP (op, run->module) {
        if (has_no_backward(op) && !run->ops[op->index].rounded)
            pir_add_fault(run, (pir_fault){PIR_CAUSE_NO_BACKWARD, op},
                          pir_number_term(run->terms, pir_const(count++)), NULL);
        if (pir_op_has(op, PIR_INPUT) && op->num_results && pir_is_given(pir_result(op, 0)))
            check_input(run, op);
        else
            for (size_t i = 0; !op->block->region && i < op->num_results; i++)
                check_outer_value(run, op, pir_result(op, i));
    }
}

static const pir_term *count_backward_reads(pir_run *run, const pir_value *value)
{
    int64_t count = 0;
    size_t checked = 0;
    for (const pir_use *use = value->first_use; use && checked++ < MAX_USES_CHECKED;
         use = use->next)
        count += pir_is_read_backward(use) && pir_is_needed(run, use->op);
    return pir_number_term(run->terms, pir_const(count));
}

/* The backward pass of a region may lose the gradient of a value with two readers there, and of one
 * that it yields from outside or twice, depending on how many readers that has. */
static void check_region_read(pir_run *run, const pir_op *op, size_t index, const pir_term *term)
{
    const pir_value *value = pir_operand(op, index);
    const pir_term *contents = pir_unsigned(pir_run_read(run, value));
    const pir_op **first = &run->faults.values[value->index].region_reader;
    pir_fault fault = {PIR_CAUSE_LOSES_GRADIENT, op};
    if (contents->carries_gradient && *first && *first != op)
        pir_add_fault(run, fault, contents, term);
    if (contents->carries_gradient && pir_op_has(op, PIR_TERMINATOR) &&
        pir_yields_shared(run, op, index))
        pir_add_fault(run, fault, contents, count_backward_reads(run, value));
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
        pir_add_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SAVED, op}, term, (*savers)->term);
}

void pir_note_backward(pir_run *run, const pir_op *op, const pir_term *term)
{
    bool saves = false;
    bool may_save = !pir_num_regions(op) && pir_is_needed(run, op);
    for (size_t i = 0; may_save && i < op->num_results; i++)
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
