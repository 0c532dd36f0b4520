/* Runs branches, loops and other ops with regions on terms. */
#include "compare/proof/run.h"

enum {
    MAX_ROUNDS = 6, /* of finding what a loop changes; after these, everything may */
};

/* A stretch of run->changes: the cells that an op may change, with their terms before it. */
typedef struct cell_list {
    size_t first;
    size_t count;
} cell_list;

static void list_cell(pir_run *run, pir_cell *cell)
{
    pir_cell_change entry = {cell, pir_cell_term(run, cell)};
    if (cell->mark != run->num_marks)
        run->terms->failed |= !PIR_PUSH(run->module->ctx, &run->changes, entry);
    cell->mark = run->num_marks;
}

static bool is_local_to(const pir_run *run, const pir_value *value, const pir_op *root)
{
    const pir_value *variable = pir_variable(&run->aliases, value);
    if (pir_has_aliased_writes(run, value) || pir_is_given(variable))
        return false;
    PIR_EACH_BLOCK (block, root)
        if (pir_block_is_within(pir_value_block(variable), block))
            return true;
    return false;
}

static cell_list list_changed_cells(pir_run *run, const pir_op *root)
{
    size_t first = run->changes.count;
    run->num_marks++;
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        if (pir_run_has_effect(op))
            list_cell(run, pir_run_effects(run));
        for (size_t i = 0; i < op->num_operands; i++) {
            pir_elements targets =
                pir_elements_of(pir_overwrites(op, i) ? pir_operand(op, i) : NULL);
            for (size_t e = 0; e < targets.count; e++)
                if (!is_local_to(run, pir_element(targets, e), root))
                    list_cell(run, pir_cell_of(run, pir_element(targets, e)));
        }
    }
    return (cell_list){first, run->changes.count - first};
}

static pir_cell_change change_at(const pir_run *run, cell_list list, size_t index)
{
    return run->changes.items[list.first + index];
}

static void run_within(pir_run *run, const pir_block *block, const pir_term *condition,
                       size_t branch)
{
    const pir_term *outer = run->path;
    if (condition)
        run->path = pir_term_of(run->terms, (pir_term_head){PIR_TERM_PATH, NULL, branch}, outer,
                                condition, NULL);
    pir_run_block(run, block);
    if (pir_block_yield(block))
        pir_note_op(run, pir_block_yield(block), run->path);
    run->path = outer;
}

/* Branches */

static const pir_term *choose(pir_run *run, const pir_op *op, const pir_term *condition,
                              const pir_term *first, const pir_term *second)
{
    const pir_term *a = pir_unsigned(first);
    const pir_term *b = pir_unsigned(second);
    if (first == second)
        return first;
    pir_term *chosen =
        a == b ? (pir_term *)a
               : pir_term_of(run->terms, (pir_term_head){PIR_TERM_CHOICE, op}, condition, a, b);
    if (a != b && !chosen->abstract) {
        chosen->abstract =
            pir_widen(&run->terms->symbols, pir_term_abstract(a),
                      pir_differing_dims(pir_term_abstract(a), pir_term_abstract(b)));
        chosen->type = a->type;
        chosen->carries_gradient = a->carries_gradient || b->carries_gradient;
    }
    if (a == first && b == second)
        return chosen;
    return pir_with_signs(
        run->terms, chosen,
        pir_term_of(run->terms, (pir_term_head){PIR_TERM_SIGNS, op}, condition, first, second));
}

/* Pushes the cells, then the contents and the buffer of each value that the branch yields. */
static void run_branch(pir_run *run, const pir_op *op, size_t region, const pir_term *condition,
                       cell_list list)
{
    const pir_block *block = pir_op_region(op, region)->first;
    if (block)
        run_within(run, block, condition, region);
    for (size_t i = 0; i < list.count; i++)
        pir_push_part(run->terms, pir_cell_term(run, change_at(run, list, i).cell));
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *value = pir_flow_through(op, block, i).yielded;
        pir_push_part(run->terms, pir_run_read(run, value));
        pir_push_part(run->terms, pir_buffer_term(run, value));
    }
    for (size_t i = 0; i < list.count; i++)
        change_at(run, list, i).cell->term = change_at(run, list, i).before;
}

static void run_branches(pir_run *run, const pir_op *op, cell_list list)
{
    pir_terms *terms = run->terms;
    const pir_term *condition = pir_run_read(run, pir_operand(op, 0));
    bool is_known = pir_term_abstract(condition)->is_splat;
    size_t first = terms->stack.count;
    size_t each = list.count + 2 * (size_t)op->num_results;
    run->ops[op->index].identity = is_known ? "constant-if" : NULL;
    pir_note_op(run, op, condition);
    run_branch(run, op, is_known && condition->abstract->splat == 0, is_known ? NULL : condition,
               list);
    if (!is_known)
        run_branch(run, op, 1, condition, list);
    for (size_t i = 0; !is_known && !terms->failed && i < each; i++) {
        const pir_term *chosen = choose(run, op, condition, terms->stack.items[first + i],
                                        terms->stack.items[first + each + i]);
        terms->stack.items[first + i] = chosen;
    }
    for (size_t i = 0; !terms->failed && i < list.count; i++)
        change_at(run, list, i).cell->term = terms->stack.items[first + i];
    for (size_t i = 0, at = first + list.count; !terms->failed && i < op->num_results; i++, at += 2)
        pir_run_define(run, pir_result(op, i), terms->stack.items[at], terms->stack.items[at + 1]);
    terms->stack.count = first;
}

/* Loops. The body is run on variables, which are named by what the loop starts with, by their depth
 * and by their place. Whatever an unknown op does with its regions, it does the same with equal
 * ones. */

typedef struct loop {
    pir_run *run;
    const pir_op *op;
    cell_list cells;
    size_t base; /* where its parts start on the stack of terms */
    pir_term *start;
    const pir_term *entry; /* the start, and which of the loops with that start it is */
    const pir_term
        *signs;  /* all that it reads and yields, with their signs; NULL if none has any */
    bool drifts; /* further than its variables allowed for */
    bool is_last_round;
} loop;

typedef enum variable_role {
    CELL,
    CARRIED,
    BUFFER,
} variable_role;

/* Pushes the term without its signs, which go into l->signs. */
static void push_unsigned(loop *l, const pir_term *term)
{
    pir_terms *terms = l->run->terms;
    pir_push_part(terms, pir_unsigned(term));
    if (pir_signs(term))
        l->signs =
            pir_term_of(terms, (pir_term_head){PIR_TERM_SIGNS, l->op},
                        pir_number_term(terms, pir_const((int64_t)(terms->stack.count - l->base))),
                        term, l->signs);
}

/* A term that stands for `first` and all that it becomes. */
static const pir_term *carried_term(const loop *l, pir_term_kind kind, const pir_term *source,
                                    uint64_t place, const pir_term *first, pir_drift drift)
{
    pir_terms *terms = l->run->terms;
    first = pir_unsigned(first);
    pir_sym how = pir_const((int64_t)drift.dims << 1 | drift.gains_gradient);
    pir_term *term = pir_term_of(terms, (pir_term_head){kind, l->op, place}, source,
                                 pir_number_term(terms, how), NULL);
    if (!term->abstract) {
        term->abstract = pir_op_has(l->op, PIR_LOOP)
                             ? pir_widen(&terms->symbols, pir_term_abstract(first), drift.dims)
                             : &pir_unknown;
        term->type = first->type;
        term->carries_gradient = first->carries_gradient || drift.gains_gradient;
    }
    return term;
}

static const pir_term *variable(const loop *l, variable_role role, size_t index,
                                const pir_term *first, pir_drift drift)
{
    uint64_t place = (uint64_t)l->run->depth << 40 | (uint64_t)role << 32 | index;
    return carried_term(l, PIR_TERM_VARIABLE, l->entry, place, first, drift);
}

static void note_drift(loop *l, pir_drift *drift, const pir_term *variable, const pir_term *next)
{
    next = pir_unsigned(next);
    uint32_t dims = pir_term_abstract(variable)->kind == PIR_TYPE_OPAQUE
                        ? 0
                        : pir_differing_dims(variable->abstract, pir_term_abstract(next));
    bool gains_gradient = next->carries_gradient && !variable->carries_gradient;
    l->drifts |= (dims & ~drift->dims) || gains_gradient;
    drift->dims |= l->is_last_round ? PIR_ALL_DIFFER : dims;
    drift->gains_gradient |= gains_gradient || (l->is_last_round && l->run->has_gradients);
    l->drifts |= l->is_last_round;
}

static const pir_term *first_carried(const loop *l, size_t index)
{
    bool is_known = pir_op_has(l->op, PIR_LOOP) && !l->run->terms->failed;
    return is_known ? l->start->parts[2 * (index + 1)] : l->run->start;
}

static const pir_term *cell_variable(const loop *l, size_t index)
{
    pir_cell_change change = change_at(l->run, l->cells, index);
    return variable(l, CELL, index, change.before, change.cell->drift);
}

static const pir_term *arg_variable(const loop *l, const pir_block *block, size_t index)
{
    return variable(l, CARRIED, index, first_carried(l, index),
                    l->run->values[block->args[index]->index].drift);
}

/* Pushes what the round yields, and what it leaves in the cells. */
static void run_round(loop *l, const pir_block *block)
{
    pir_run *run = l->run;
    const pir_op *yield = pir_block_yield(block);
    bool is_while = pir_op_has(l->op, PIR_LOOP);
    for (size_t i = 0; i < l->cells.count; i++)
        change_at(run, l->cells, i).cell->term = cell_variable(l, i);
    for (size_t i = 0; i < block->num_args; i++)
        pir_run_define(run, block->args[i], arg_variable(l, block, i),
                       variable(l, BUFFER, i, run->start, (pir_drift){0}));
    run_within(run, block, l->entry, 0);
    for (size_t i = 0; yield && i < yield->num_operands; i++) {
        const pir_term *next = pir_run_read(run, pir_operand(yield, i));
        push_unsigned(l, next);
        pir_push_part(run->terms, pir_buffer_term(run, pir_operand(yield, i)));
        if (is_while && i)
            note_drift(l, &run->values[block->args[i - 1]->index].drift,
                       arg_variable(l, block, i - 1), next);
    }
    if (is_while)
        pir_run_write(run, l->op, pir_run_read(run, pir_loop_next_condition(l->op)),
                      pir_loop_condition(l->op));
    for (size_t i = 0; i < l->cells.count; i++) {
        pir_cell *cell = change_at(run, l->cells, i).cell;
        push_unsigned(l, pir_cell_term(run, cell));
        note_drift(l, &cell->drift, cell_variable(l, i), pir_cell_term(run, cell));
    }
    pir_push_part(run->terms, pir_number_term(run->terms, pir_const(block->num_args)));
}

/* Two loops that start alike may go on otherwise, so each has variables of its own. */
static const pir_term *numbered_entry(const loop *l)
{
    pir_terms *terms = l->run->terms;
    pir_term *known =
        pir_term_of(terms, (pir_term_head){PIR_TERM_ENTRY, NULL, 0, {l->op}}, l->start, NULL, NULL);
    if (!known->normal) {
        pir_term_head head = {PIR_TERM_ENTRY, l->op, ++l->start->num_loops[terms->side]};
        known->normal = pir_term_of(terms, head, l->start, NULL, NULL);
    }
    return known->normal;
}

static void enter(loop *l)
{
    pir_run *run = l->run;
    for (size_t i = 0; i < l->op->num_operands; i++) {
        push_unsigned(l, pir_run_read(run, pir_operand(l->op, i)));
        pir_push_part(run->terms, pir_buffer_term(run, pir_operand(l->op, i)));
    }
    for (size_t i = 0; i < l->cells.count; i++)
        push_unsigned(l, change_at(run, l->cells, i).before);
    l->start = pir_pop_term(run->terms, (pir_term_head){PIR_TERM_ENTRY, l->op}, l->base);
    l->entry = numbered_entry(l);
}

/* The signs that go round count for the values themselves if any op of the body observes one. */
static const pir_term *run_rounds(loop *l)
{
    pir_run *run = l->run;
    const pir_term *signs_before = l->signs;
    uint32_t observers_before = run->num_observers;
    size_t faults_before = run->faults.found.count;
    run->depth++;
    for (int round = 1; round == 1 || (l->drifts && !run->terms->failed); round++) {
        run->faults.found.count = faults_before;
        run->terms->stack.count = l->base;
        l->signs = signs_before;
        l->drifts = false;
        l->is_last_round = round == MAX_ROUNDS;
        pir_push_part(run->terms, l->entry);
        PIR_EACH_BLOCK (block, l->op)
            run_round(l, block);
    }
    run->depth--;
    bool observes = run->num_observers != observers_before || !pir_op_has(l->op, PIR_LOOP);
    pir_push_part(run->terms, l->signs && observes ? l->signs : run->start);
    pir_term_head head = pir_run_head(run, l->op);
    head.keys[1] = pir_op_has(l->op, PIR_LOOP) ? NULL : head.keys[1];
    return pir_pop_term(run->terms, head, l->base);
}

static const pir_term *outcome(const loop *l, const pir_term *whole, variable_role role,
                               size_t index, const pir_term *first, pir_drift drift)
{
    const pir_term *term =
        carried_term(l, PIR_TERM_RESULT, whole, (uint64_t)role << 32 | index, first, drift);
    bool has_signs = first->type && pir_type_family(first->type) != PIR_FAMILY_BOOL &&
                     pir_type_family(first->type) != PIR_FAMILY_INTEGER;
    return pir_with_signs(l->run->terms, term, has_signs || !first->type ? l->signs : NULL);
}

static void run_repeatedly(pir_run *run, const pir_op *op, cell_list cells)
{
    loop l = {run, op, cells, run->terms->stack.count};
    enter(&l);
    pir_note_op(run, op, l.entry);
    const pir_term *whole = run_rounds(&l);
    pir_note_loop(run, op, whole);
    for (size_t i = 0; i < cells.count; i++) {
        pir_cell_change change = change_at(run, cells, i);
        const pir_term *term =
            outcome(&l, whole, CELL, i, pir_unsigned(change.before), change.cell->drift);
        change.cell->term = change.cell == pir_run_effects(run) ? pir_unsigned(term) : term;
    }
    /* Two equal loops still fill buffers of their own. */
    for (size_t i = 0; i < op->num_results; i++) {
        pir_drift drift = pir_op_has(op, PIR_LOOP)
                              ? run->values[pir_loop_flow(op, i).arg->index].drift
                              : (pir_drift){0, run->has_gradients};
        pir_run_define(run, pir_result(op, i),
                       outcome(&l, whole, CARRIED, i, first_carried(&l, i), drift), NULL);
    }
}

void pir_run_regions(pir_run *run, const pir_op *op)
{
    cell_list list = list_changed_cells(run, op);
    if (!run->terms->failed)
        (pir_op_has(op, PIR_BRANCH) ? run_branches : run_repeatedly)(run, op, list);
    run->changes.count = list.first;
}
