/* Keeps the faults of a run. */
#include "compare/proof/run.h"

enum {
    MAX_READS_COUNTED = 64,
};

const char *pir_fault_text(pir_fault_kind kind)
{
    static const char *const texts[PIR_NUM_FAULT_KINDS] = {
        [PIR_MAY_FAIL] = "may fail or never end, and runs where it did not",
        [PIR_MISFIT_OP] = "does not fit its operands or its own type",
        [PIR_TWO_NAMES] = "gives a second name to an output, which then loses its first",
        [PIR_RENAMED_INPUT] = "renames an input or a parameter, which is then never filled",
        [PIR_COLUMN_ORDER] =
            "comes after a higher column, whose output Paddle Inference then loses",
        [PIR_READS_FETCHED] = "reads the result of a fetch, which Paddle then frees",
        [PIR_WRITE_BY_NAME] = "overwrites an input or a parameter by its name, at no certain time",
        [PIR_FREED_OPERAND] = "reads a value that a while loop may have freed",
        [PIR_VECTOR_IN_BRANCH] =
            "takes a vector from outside its region, whose elements Paddle may then lose",
        [PIR_NO_BACKWARD] = "has a vector without a user, so Paddle cannot differentiate it",
        [PIR_LOSES_GRADIENT] =
            "may lose a gradient: a region reads a value twice, or yields an outer one",
        [PIR_OVERWRITES_SAVED] =
            "overwrites a value that the backward pass of an earlier op may read",
        [PIR_DROPS_INPUT] =
            "has other readers, so Paddle may not keep it for the backward pass of a region",
        [PIR_SHARES] = "shares a buffer that Paddle's inplace_pass or a write may overwrite",
        [PIR_OVERWRITES_SHARED] =
            "may overwrite a shared buffer, at least under Paddle's inplace_pass",
        [PIR_READS_SHARED] =
            "reads a shared buffer that Paddle's inplace_pass or a write may overwrite",
        [PIR_WOULD_MERGE] =
            "looks like an earlier op, with which Paddle Inference would wrongly merge it",
        [PIR_WOULD_FOLD] = "has a constant operand, which Paddle Inference would wrongly fold",
        [PIR_WOULD_DROP] = "has an effect, but Paddle Inference would drop it as unused",
    };
    return texts[kind];
}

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

void pir_add_fault(pir_run *run, pir_fault fault, const pir_term *a, const pir_term *b)
{
    fault.term =
        pir_term_of(run->terms, (pir_term_head){PIR_TERM_FAULT, NULL, fault.kind}, a, b, NULL);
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
    pir_note_predictor(run, op, term);
    pir_note_overwrites(run, op, term);
}

void pir_note_definition(pir_run *run, const pir_value *value)
{
    pir_value_faults *state = &run->faults.values[value->index];
    state->freer = state->overwriter = NULL;
    state->inplace_read = 0;
}

void pir_note_loop(pir_run *run, const pir_op *op, const pir_term *whole)
{
    pir_note_risk(run, op, whole);
    if (pir_op_has(op, PIR_LOOP))
        pir_note_freeing(run, op, whole);
}

static bool counts(const pir_run *run, const pir_fault *fault)
{
    return !fault->shared || run->faults.values[pir_class_root(&run->aliases, fault->shared)->index]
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

/* A write by name is no failure: it leaves results that we cannot model, on either side. */
const pir_fault *pir_new_fault(const pir_run *later)
{
    const pir_fault *first = NULL;
    for (size_t i = 0; i < later->faults.found.count; i++) {
        const pir_fault *fault = &later->faults.found.items[i];
        bool is_new = !fault->term->ops[0] || fault->kind == PIR_WRITE_BY_NAME;
        if (is_new && counts(later, fault) && (!first || fault->kind < first->kind))
            first = fault;
    }
    return first;
}
