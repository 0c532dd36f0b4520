/* Keeps the faults of a run. */
#include "compare/proof/run.h"

enum {
    MAX_READS_COUNTED = 64,
};

bool pir_faults_start(pir_run *run)
{
    const pir_module *module = run->module;
    run->faults.values = pir_alloc(module->ctx, module->value_limit, sizeof *run->faults.values);
    if (run->faults.values)
        pir_find_needed(run, &module->body);
    return run->faults.values != NULL;
}

void pir_faults_free(pir_faults *faults)
{
    free(faults->found.items);
    free(faults->values);
}

pir_value_faults *pir_variable_faults(const pir_run *run, const pir_value *value)
{
    return &run->faults.values[pir_variable(&run->aliases, value)->index];
}

/* It counts once more if its op is needed, so that an unused op does not excuse an equal one. */
void pir_add_fault(pir_run *run, pir_fault fault, const pir_term *a, const pir_term *b)
{
    pir_term_head head = {PIR_TERM_FAULT, NULL, fault.cause};
    fault.term = pir_term_of(run->terms, head, a, b, NULL);
    run->terms->failed |= !PIR_PUSH(run->module->ctx, &run->faults.found, fault);
    if (!pir_is_needed(run, fault.op))
        return;
    fault.term = pir_term_of(run->terms, head, fault.term, NULL, NULL);
    run->terms->failed |= !PIR_PUSH(run->module->ctx, &run->faults.found, fault);
}

void pir_add_fault_per_read(pir_run *run, pir_fault fault, const pir_term *term,
                            const pir_value *value)
{
    int64_t count = run->aliases.values[value->index].num_reads;
    for (int64_t i = 0; i < count && i < MAX_READS_COUNTED; i++)
        pir_add_fault(run, fault, term, pir_number_term(run->terms, pir_const(i)));
}

void pir_note_op(pir_run *run, const pir_op *op, const pir_term *term)
{
    pir_note_failures(run, op, term);
    if (run->has_gradients)
        pir_note_backward(run, op, term);
    if (!run->is_lowered)
        pir_note_predictor(run, op, term);
    pir_note_overwrites(run, op, term);
}

void pir_note_definition(pir_run *run, const pir_value *value)
{
    pir_value_faults *state = &run->faults.values[value->index];
    state->freed_by = state->overwriter = NULL;
    state->inplace_read = 0;
    state->later_name_from = NULL;
}

void pir_note_loop(pir_run *run, const pir_op *op, const pir_term *whole)
{
    pir_note_risk(run, op, whole);
    if (pir_op_has(op, PIR_LOOP))
        pir_note_freeing(run, op, whole);
}

static bool counts(const pir_run *run, const pir_fault *fault)
{
    if (fault->folded && !pir_reads_sure_constants(run, fault->folded))
        return false;
    return !fault->shared || run->faults.values[pir_alias_root(&run->aliases, fault->shared)->index]
                                 .may_be_overwritten;
}

/* The caller reads outputs and inputs, and the next run parameters. */
void pir_note_end(pir_run *run)
{
    PIR_EACH_NESTED_OP (op, run->module) {
        const pir_value *value = pir_op_has(op, PIR_OUTPUT) ? pir_op_operand(op, 0)
                                 : op->num_results && pir_is_given(pir_result(op, 0))
                                     ? pir_result(op, 0)
                                     : NULL;
        if (value)
            pir_note_last_read(run, op, value, pir_name_term(run, op));
    }
    pir_find_sure_constants(run);
    pir_note_misfit_loops(run);
    pir_note_missing_backward(run);
    for (size_t i = 0; i < run->faults.found.count; i++) {
        const pir_fault *fault = &run->faults.found.items[i];
        if (counts(run, fault))
            ((pir_term *)fault->term)->ops[run->terms->side] = fault->op;
    }
}

const pir_term *pir_name_term(pir_run *run, const pir_op *op)
{
    const char *name = pir_intern(run->module->ctx, pir_attr_span(pir_op_binding(op)));
    run->terms->failed |= !name;
    return pir_term_of(run->terms, (pir_term_head){PIR_TERM_GIVEN, NULL, 0, {name}}, NULL, NULL,
                       NULL);
}

/* A fused op has another term than the ops that it replaces, so what Paddle's passes or its
 * backward pass may get wrong with it is only counted: it may take the place of a fault that has
 * gone. */
static bool may_be_inherited(const pir_run *later, const pir_fault *fault)
{
    if (fault->cause == PIR_CAUSE_DROPS_INPUT) /* It goes by the names of the input's readers. */
        return later->task->is_inexact;
    return later->ops[fault->op->index].rounded &&
           !later->task->pairing->ops[1][fault->op->index].stays &&
           (fault->cause == PIR_CAUSE_LOSES_GRADIENT ||
            fault->cause == PIR_CAUSE_OVERWRITES_SAVED || fault->cause == PIR_CAUSE_READS_SHARED ||
            fault->cause == PIR_CAUSE_WOULD_FOLD);
}

/* A write by name is no failure: it leaves results that we cannot model, on either side. */
const pir_fault *pir_new_fault(const pir_run *later)
{
    const pir_run *earlier = later->other;
    const pir_fault *first = NULL;
    size_t num_gone[PIR_NUM_CAUSES] = {0};
    for (size_t i = 0; i < earlier->faults.found.count; i++) {
        const pir_fault *fault = &earlier->faults.found.items[i];
        num_gone[fault->cause] += !fault->term->ops[1] && counts(earlier, fault);
    }
    for (size_t i = 0; i < later->faults.found.count; i++) {
        const pir_fault *fault = &later->faults.found.items[i];
        if ((fault->term->ops[0] && fault->cause != PIR_CAUSE_WRITE_BY_NAME) ||
            !counts(later, fault))
            continue;
        if (num_gone[fault->cause] && may_be_inherited(later, fault))
            num_gone[fault->cause]--;
        else if (!first || fault->cause < first->cause)
            first = fault;
    }
    return first;
}
