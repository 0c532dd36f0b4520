#include "compare/proof/run.h"

/* Cells */

const pir_term *pir_run_read(pir_run *run, const pir_value *value)
{
    const pir_op *list = pir_list_behind(value);
    if (list)
        return pir_run_result(run, list, pir_run_call(run, list), 0);
    if (value && run->drafts->depth)
        return run->terms->failed ? run->start : run->drafts->terms.items[value->index];
    const pir_run_value *v = value ? &run->values[value->index] : NULL;
    if (!v || !v->contents)
        return run->start;
    const pir_term *now = pir_cell_term(run, pir_cell_of(run, value));
    if (!pir_has_aliased_writes(run, value))
        return now;
    if (now == v->writes_at_definition)
        return v->contents;
    pir_term *read =
        pir_term_of(run->terms, (pir_term_head){PIR_TERM_READ}, pir_unsigned(now), v->buffer, NULL);
    read->type = value->type;
    read->carries_gradient = run->has_gradients;
    if (!read->values[run->terms->side])
        read->values[run->terms->side] = value;
    return pir_with_signs_of(run->terms, read, now, v->contents);
}

void pir_run_write(pir_run *run, const pir_op *op, const pir_term *term, const pir_value *target)
{
    pir_cell *cell = pir_cell_of(run, target);
    pir_term *written = pir_term_of(run->terms, (pir_term_head){PIR_TERM_WRITE, op},
                                    pir_unsigned(pir_cell_term(run, cell)), pir_unsigned(term),
                                    pir_buffer_term(run, target));
    written->type = target->type;
    written->carries_gradient = run->has_gradients && !pir_op_has(op, PIR_LOOP);
    cell->term = pir_with_signs_of(run->terms, written, pir_cell_term(run, cell), term);
}

/* Paddle takes an absent stop_gradient for true. A model does not store those of arguments. */
static const pir_term *as_flagged(pir_run *run, const pir_value *value, const pir_term *contents)
{
    const pir_term *term = pir_unsigned(contents);
    if (!term->carries_gradient || value->is_arg || value->type->kind != PIR_TYPE_TENSOR ||
        pir_run_origin(run, pir_defining_op(value)).is_write_back ||
        pir_value_mark(value, PIR_STOP_GRADIENT) == PIR_FLAG_OFF)
        return contents;
    pir_term *detached = pir_term_of(
        run->terms, (pir_term_head){PIR_TERM_DETACHED, pir_defining_op(value)}, term, NULL, NULL);
    detached->abstract = term->abstract;
    detached->type = term->type;
    return pir_with_signs(run->terms, detached, pir_signs(contents));
}

/* A term that the earlier program has too is no sign of a difference, unless an op that stayed
 * reads it from one that did not. */
static void resume_from_counterpart(pir_run *run, const pir_value *value)
{
    const pir_pairing *pairing = run->task->pairing;
    pir_counterpart other = pairing->counterparts[value->index];
    pir_run_value *v = &run->values[value->index];
    const pir_term *own = pir_unsigned(v->contents);
    const pir_term *theirs = other.value ? run->other->values[other.value->index].contents : NULL;
    v->doubted = NULL;
    if (!theirs || value->is_arg || pir_unsigned(theirs) == own || pir_list_behind(value) ||
        ((own->ops[0] || own->kind == PIR_TERM_GIVEN) &&
         !(other.is_sure && pairing->ops[1][pir_defining_op(value)->index].is_changed)))
        return;
    v->doubted = v->contents;
    v->contents = theirs;
}

void pir_run_define(pir_run *run, const pir_value *value, const pir_term *contents,
                    const pir_term *buffer)
{
    pir_run_value *v = &run->values[value->index];
    pir_cell *cell = pir_cell_of(run, value);
    pir_note_definition(run, value);
    v->contents = as_flagged(run, value, contents);
    if (run->task->resumes && run->terms->side)
        resume_from_counterpart(run, value);
    if (!pir_has_aliased_writes(run, value)) {
        cell->term = v->contents;
        return;
    }
    uint32_t *count = &run->values[pir_alias_root(&run->aliases, value)->index].num_buffers;
    v->writes_at_definition = pir_cell_term(run, cell);
    v->buffer =
        buffer ? buffer
               : pir_term_of(run->terms,
                             (pir_term_head){PIR_TERM_BUFFER, pir_defining_op(value), ++*count},
                             pir_unsigned(contents), NULL, NULL);
}

/* Ops */

bool pir_run_has_effect(const pir_op *op)
{
    bool is_observed_at_end = pir_op_has(op, PIR_OUTPUT) && !op->block->region;
    bool is_given = pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && pir_op_binding(op);
    return !pir_op_has(op, PIR_REMOVABLE) && !is_observed_at_end && !is_given;
}

/* A result that may be a view is known by the buffers that it may share. */
static const pir_term *view_buffer(pir_run *run, const pir_op *op, const pir_value *result,
                                   const pir_term *contents)
{
    const pir_value *root = pir_alias_root(&run->aliases, result);
    size_t first = run->terms->stack.count;
    if (!pir_has_aliased_writes(run, result) ||
        (!op->info->sig->num_links && !pir_op_has(op, PIR_ALIASES_ALL)))
        return NULL;
    pir_push_part(run->terms, pir_unsigned(contents));
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements elements = pir_elements_of(pir_operand(op, i));
        for (size_t e = 0; e < elements.count; e++)
            if (pir_alias_root(&run->aliases, pir_element(elements, e)) == root)
                pir_push_part(run->terms, pir_buffer_term(run, pir_element(elements, e)));
    }
    pir_term_head head = {PIR_TERM_BUFFER, op, ++run->values[root->index].num_buffers};
    return pir_pop_term(run->terms, head, first);
}

/* A write that gives a result is made when that is defined. */
static void write_operands(pir_run *run, const pir_op *op, const pir_term *call)
{
    const pir_term *signs = pir_run_passed_signs(run, op, call);
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements targets = pir_elements_of(pir_overwrites(op, i) ? pir_operand(op, i) : NULL);
        for (size_t e = 0; e < targets.count; e++) {
            const pir_value *target = pir_element(targets, e);
            const pir_value *result = targets.list ? NULL : pir_result_written_over(op, i);
            const pir_term *place = pir_number_term(run->terms, pir_const((int64_t)(e << 16 | i)));
            const pir_term *written =
                result
                    ? run->values[result->index].computed
                    : pir_with_signs(run->terms,
                                     pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT, op},
                                                 call, place, NULL),
                                     signs);
            if (!result || pir_has_aliased_writes(run, target))
                pir_run_write(run, op, written, target);
        }
    }
}

/* It only gives an existing variable another name. */
static bool is_renaming(const pir_run *run, const pir_op *op, const pir_value *result)
{
    return pir_variable(&run->aliases, result) != result &&
           !pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL);
}

static void define_renamed(pir_run *run, const pir_op *op, const pir_value *result)
{
    const pir_value *variable = pir_variable(&run->aliases, result);
    pir_run_value *v = &run->values[result->index];
    v->contents = pir_run_read(run, variable);
    v->buffer = run->values[variable->index].buffer;
    v->writes_at_definition = pir_cell_term(run, pir_cell_of(run, variable));
    run->ops[op->index].identity =
        pir_op_is(op, PIR_BUILTIN_SLICE) ? "slice-of-combine" : "split-of-combine";
}

static bool has_kernels(const pir_task *task)
{
    return task->programs[0].has_kernels || task->programs[1].has_kernels;
}

static void note_kernel(pir_run *run, const pir_op *op, const pir_term *call)
{
    const char *kernel = pir_run_origin(run, op).kernel;
    ((pir_term *)call)->has_kernel |= kernel != NULL;
    run->ops[op->index].kernel = pir_term_of(
        run->terms, (pir_term_head){PIR_TERM_KERNEL, op, 0, {kernel}}, call, NULL, NULL);
}

static void run_plain(pir_run *run, const pir_op *op)
{
    const pir_term *call = pir_run_call(run, op);
    const pir_term *seen =
        pir_op_has(op, PIR_OUTPUT) ? pir_run_read(run, pir_operand(op, 0)) : NULL;
    for (size_t i = 0; i < op->num_results; i++)
        run->values[pir_result(op, i)->index].computed = pir_run_origin(run, op).is_write_back
                                                             ? pir_run_read(run, pir_operand(op, 0))
                                                             : pir_run_result(run, op, call, i);
    if (has_kernels(run->task) && !run->terms->failed)
        note_kernel(run, op, call);
    pir_note_op(run, op, call);
    if (pir_run_has_effect(op))
        pir_run_effects(run)->term = call;
    if (pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL))
        write_operands(run, op, call);
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *result = pir_result(op, i);
        pir_run_value *v = &run->values[result->index];
        if (!is_renaming(run, op, result))
            pir_run_define(run, result, v->computed, view_buffer(run, op, result, v->computed));
        else
            define_renamed(run, op, result);
        v->fetched = seen;
    }
}

void pir_run_block(pir_run *run, const pir_block *block)
{
    for (const pir_op *op = block->first; op && !run->terms->failed; op = op->next) {
        if (pir_num_regions(op))
            pir_run_regions(run, op);
        else if (!(op->num_results && pir_is_given(pir_result(op, 0))) &&
                 (!pir_op_has(op, PIR_TERMINATOR) || !block->region))
            run_plain(run, op);
    }
}

/* Text without flags, and a model saved as not trainable, have no gradients to lose. */
static bool has_gradients(const pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; op->num_operands && i < op->num_results; i++)
            if (pir_value_mark(pir_result(op, i), PIR_STOP_GRADIENT) == PIR_FLAG_OFF)
                return true;
    return false;
}

static bool prepare(pir_run *run)
{
    const pir_module *module = run->module;
    size_t count = module->value_limit;
    return pir_aliases_find(&run->aliases, module) && pir_faults_start(run) &&
           (run->values = pir_alloc(module->ctx, count, sizeof *run->values)) &&
           (run->cells = pir_alloc(module->ctx, count + 1, sizeof *run->cells)) &&
           (run->ops = pir_alloc(module->ctx, module->op_limit, sizeof *run->ops));
}

bool pir_run_programs(pir_run runs[2], pir_run common)
{
    const pir_raised *programs = common.task->programs;
    pir_terms *terms = common.terms;
    common.start = common.path =
        pir_term_of(terms, (pir_term_head){PIR_TERM_START}, NULL, NULL, NULL);
    common.is_lowered = programs[0].is_lowered || programs[1].is_lowered;
    /* Kernels and folded constants are for a program that is not differentiated again. */
    common.has_gradients = !has_kernels(common.task) && !common.task->pairing->has_folds &&
                           has_gradients(programs[0].module);
    for (int side = 0; side < 2; side++) {
        runs[side] = common;
        runs[side].module = programs[side].module;
        runs[side].other = &runs[!side];
    }
    if (!prepare(&runs[0]) || !prepare(&runs[1]))
        return false;
    for (int side = 0; side < 2; side++) {
        terms->side = side;
        pir_run_givens(&runs[side]);
        pir_run_block(&runs[side], &runs[side].module->body);
        pir_note_end(&runs[side]);
    }
    return !terms->failed && !terms->symbols.failed;
}

void pir_run_free(pir_run *run)
{
    pir_aliases_free(&run->aliases);
    pir_faults_free(&run->faults);
    free(run->values);
    free(run->cells);
    free(run->ops);
    free(run->attr_texts.items);
    free(run->changes.items);
}
