/* Finds what makes Paddle fail on a program, or lose an output. */
#include "compare/proof/run.h"

/* Ops that may fail */

static bool is_static(const pir_abstract *abstract)
{
    for (size_t i = 0; abstract->kind == PIR_TYPE_TENSOR && i < abstract->rank; i++)
        if (!pir_is_const(abstract->dims[i]))
            return false;
    return abstract->kind == PIR_TYPE_TENSOR;
}

/* It could fail only on an integer divisor, or on two dynamic sizes that do not match. */
static bool is_safe_arithmetic(const pir_op *op, const pir_term *call)
{
    size_t num_tensors = 0;
    bool all_static = true;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_term *operand = pir_unsigned(call->parts[i]);
        pir_slot_kind kind = pir_slot_at(op->info->sig->operands, i)->kind;
        if (!pir_operand(op, i) || (kind == PIR_SLOT_SCALAR && operand->kind == PIR_TERM_CONSTANT))
            continue;
        if (kind != PIR_SLOT_TENSOR ||
            pir_dtypes[pir_term_abstract(operand)->dtype].family != PIR_FAMILY_FLOAT)
            return false;
        num_tensors++;
        all_static &= is_static(pir_term_abstract(operand));
    }
    return pir_op_has(op, PIR_TOTAL) && (num_tensors == 1 || all_static);
}

static bool cannot_fail(const pir_op *op, const pir_term *call)
{
    /* c_identity is a copy, but a collective op, which not every device runs. */
    if (pir_op_is_a(op, PIR_PACKS | PIR_UNPACKS | PIR_COPY))
        return !pir_op_is(op, PIR_PD_C_IDENTITY);
    switch (op->info->code) {
    case PIR_PD_SHAPE:
    case PIR_PD_SHAPE64:
        return true;
    case PIR_PD_TRANSPOSE:
        return pir_term_abstract(call)->kind == PIR_TYPE_TENSOR;
    default:
        return !op->num_operands || pir_op_has(op, PIR_OUTPUT) || is_safe_arithmetic(op, call);
    }
}

/* Marks the term as run here. Returns whether the earlier program runs it on this path too. */
static bool ran_before(pir_run *run, const pir_op *op, const pir_term *term)
{
    const pir_term *here = run->path;
    for (const pir_term *path = here; path; path = path->num_parts ? path->parts[0] : NULL) {
        pir_term_head head = {PIR_TERM_RUNNING, path == here ? op : NULL};
        if (pir_term_of(run->terms, head, path, term, NULL)->ops[0])
            return true;
    }
    return false;
}

void pir_note_risk(pir_run *run, const pir_op *op, const pir_term *term)
{
    if (!ran_before(run, op, term))
        pir_add_fault(run, (pir_fault){PIR_CAUSE_MAY_FAIL, op}, run->path, term);
}

/* Such an op fails only where any other with the same outcome does. */
static bool has_constant_layout(const pir_op *op, const pir_term *call, const pir_term *normal)
{
    if (pir_op_is(op, PIR_PD_TRANSPOSE))
        return normal->kind == PIR_TERM_TRANSPOSE;
    return pir_op_is(op, PIR_PD_RESHAPE) &&
           pir_has_constant_data(pir_term_abstract(call->parts[1]));
}

/* A rule says that its right side runs wherever its left side does. */
static void note_implied(pir_run *run, const pir_op *op, const pir_term *call)
{
    for (const pir_term_list *next = call->implied; next && !run->terms->failed;
         next = next->next) {
        uint32_t num_terms = run->terms->count;
        ran_before(run, op, next->term);
        if (run->terms->count > num_terms) /* the mark is new */
            note_implied(run, op, next->term);
    }
}

/* Over the reals, rules lead from either program to a common form. An op on the way there, which
 * the earlier program has on no path, runs if that form does. */
static bool is_vouched_for(const pir_run *run, const pir_op *op, const pir_term *call)
{
    bool is_needed = false;
    for (size_t i = 0; i < op->num_results; i++)
        is_needed |= run->faults.values[pir_result(op, i)->index].is_needed;
    return run->task->is_inexact && run->terms->side && !call->ops[0] && is_needed;
}

static void note_plain_risk(pir_run *run, const pir_op *op, const pir_term *call)
{
    if (!run->terms->side)
        note_implied(run, op, call);
    if (run->terms->failed || cannot_fail(op, call) || pir_run_origin(run, op).is_write_back ||
        is_vouched_for(run, op, call))
        return;
    const pir_term *normal =
        op->num_results ? pir_unsigned(run->values[pir_result(op, 0)->index].computed) : call;
    bool is_known_good = normal != call && ran_before(run, op, normal);
    if (!is_known_good || !has_constant_layout(op, call, normal))
        pir_note_risk(run, op, call);
    else
        ran_before(run, op, call);
}

static void note_misfits(pir_run *run, const pir_op *op, const pir_term *call)
{
    if (call->is_misfit)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_TYPE_CONFLICT, op}, call, NULL);
    for (size_t i = 0; i < op->num_results && !pir_has_stale_types(run, op); i++) {
        const pir_value *result = pir_result(op, i);
        const pir_term *term = pir_unsigned(run->values[result->index].computed);
        const pir_type *first = term->type;
        /* Where a rule and a type conflict, the term keeps no size of either. */
        bool conflicts = pir_term_abstract(term)->kind == PIR_TYPE_TENSOR
                             ? pir_conflicts(term->abstract, result->type) ||
                                   term->abstract->dtype != result->type->dtype
                             : first && first->dtype != result->type->dtype;
        if (conflicts)
            pir_add_fault(run, (pir_fault){PIR_CAUSE_TYPE_CONFLICT, op}, term,
                          pir_term_of(run->terms,
                                      (pir_term_head){PIR_TERM_NUMBER,
                                                      NULL,
                                                      0,
                                                      {NULL, pir_run_type_key(run, result->type)}},
                                      NULL, NULL, NULL));
    }
}

/* Paddle refuses to load such a loop, even where it never runs. */
void pir_note_misfit_loops(pir_run *run)
{
    int64_t count = 0;
    PIR_EACH_NESTED_OP (op, run->module) {
        for (size_t i = 0; pir_op_has(op, PIR_LOOP) && i < op->num_results; i++) {
            pir_region_flow flow = pir_loop_flow(op, i);
            if (flow.init && flow.init->type->rank != flow.result->type->rank)
                pir_add_fault(run, (pir_fault){PIR_CAUSE_TYPE_CONFLICT, op},
                              pir_number_term(run->terms, pir_const(count++)), NULL);
        }
    }
}

/* Outputs */

static void check_output(pir_run *run, const pir_op *op)
{
    const pir_value *value = pir_operand(op, 0);
    const pir_value *variable = pir_variable(&run->aliases, value);
    const pir_value *namesake = pir_map_get(&run->aliases.given, pir_attr_span(pir_op_binding(op)));
    const pir_op *source = pir_is_given(variable) ? pir_defining_op(variable) : NULL;
    const pir_term *name = pir_name_term(run, op);
    const pir_op **output_op = &pir_variable_faults(run, value)->output_op;
    bool is_fetch = pir_is_fetch(op);
    if (*output_op && *output_op != op)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_TWO_NAMES, op}, name,
                      pir_name_term(run, *output_op));
    *output_op = op;
    if (pir_op_column(op) < run->faults.highest_column)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_COLUMN_ORDER, op}, name, NULL);
    else if (pir_op_column(op) != INT64_MAX)
        run->faults.highest_column = pir_op_column(op);
    if (source && (!pir_is_given(value) ||
                   (pir_op_has(source, PIR_INPUT) && (namesake == variable) == is_fetch)))
        pir_add_fault(run, (pir_fault){PIR_CAUSE_RENAMED_INPUT, op}, name, NULL);
    if (namesake && namesake != value &&
        !(is_fetch && pir_op_has(pir_defining_op(namesake), PIR_INPUT)))
        pir_add_fault(run, (pir_fault){PIR_CAUSE_WRITE_BY_NAME, op}, name, NULL);
}

/* Freeing */

static bool is_repeated_for(const pir_op *op, const pir_value *variable)
{
    while (op->block != pir_value_block(variable) && (op = pir_op_parent(op)))
        if (!pir_op_has(op, PIR_BRANCH))
            return true;
    return false;
}

/* A read by the body keeps a loop from freeing its operand, until Paddle folds or merges that read.
 * So it is a fault either way, and twice without the read. */
static void add_freeing_fault(pir_run *run, const pir_op *op, const pir_term *term, bool is_certain)
{
    pir_add_fault(run, (pir_fault){PIR_CAUSE_FREED_OPERAND, op}, term, NULL);
    if (is_certain)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_FREED_OPERAND, op}, term, term);
}

/* The next run, the caller, the next round of an outer loop, or the body by another name may be
 * what reads it. */
void pir_note_freeing(pir_run *run, const pir_op *loop, const pir_term *whole)
{
    for (size_t i = 0; i < loop->num_results; i++) {
        const pir_value *operand = pir_loop_flow(loop, i).init;
        if (!operand)
            continue;
        const pir_value *variable = pir_variable(&run->aliases, operand);
        const pir_op *source = pir_defining_op(variable);
        pir_value_faults *state = pir_variable_faults(run, operand);
        state->is_surely_freed = !pir_body_reads(loop, operand);
        bool has_other_name_inside =
            !run->aliases.values[operand->index].is_read_inside &&
            run->aliases.values[variable->index].is_read_inside_by_any_name;
        if (state->freed_by || state->output_op || (source && pir_op_has(source, PIR_PARAMETER)) ||
            has_other_name_inside || is_repeated_for(loop, variable))
            add_freeing_fault(run, loop,
                              pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT, NULL, i},
                                          whole, whole, NULL),
                              state->is_surely_freed);
        state->freed_by = loop;
    }
}

/* Reads */

/* Only their other reads keep the elements from being freed. */
static void note_outer_vector(pir_run *run, const pir_op *op, pir_elements elements,
                              const pir_term *term)
{
    int64_t num_reads = 0;
    for (size_t e = 0; e < elements.count; e++) {
        const pir_value *variable = pir_variable(&run->aliases, pir_element(elements, e));
        num_reads += run->aliases.values[variable->index].num_reads_by_any_name;
    }
    pir_add_fault(run, (pir_fault){PIR_CAUSE_OUTER_VECTOR, op}, term,
                  pir_number_term(run->terms, pir_const(num_reads)));
}

static void check_reads(pir_run *run, const pir_op *op, const pir_term *term)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements elements = pir_elements_of(pir_operand(op, i));
        if (elements.count && pir_is_fetch(pir_defining_op(elements.value)))
            pir_add_fault(run, (pir_fault){PIR_CAUSE_READS_FETCHED, op}, term, NULL);
        if (elements.list && elements.list->block != op->block)
            note_outer_vector(run, op, elements, term);
        for (size_t e = 0; e < elements.count; e++) {
            const pir_value_faults *state = pir_variable_faults(run, pir_element(elements, e));
            if (state->freed_by)
                add_freeing_fault(run, op, term, state->is_surely_freed);
        }
    }
}

void pir_note_failures(pir_run *run, const pir_op *op, const pir_term *term)
{
    check_reads(run, op, term);
    if (pir_op_has(op, PIR_OUTPUT) && pir_op_operand(op, 0))
        check_output(run, op);
    if (term->kind == PIR_TERM_OP && !pir_num_regions(op) && !pir_op_has(op, PIR_TERMINATOR)) {
        note_plain_risk(run, op, term);
        note_misfits(run, op, term);
    }
}
