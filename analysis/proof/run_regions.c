/* Runs branches, loops and other ops with regions on terms. */
#include "analysis/proof/run.h"

static void list_class(pir_run *run, pir_run_class *class, uint32_t mark)
{
    pir_chain_change entry = {(uint32_t)(class - run->classes), pir_run_chain(run, class)};
    if (class->mark != mark)
        run->terms->failed |= !PIR_PUSH(run->module->ctx, &run->changes, entry);
    class->mark = mark;
}

/* A stretch of run->changes: the classes that an op may change, with their chains before it. */
typedef struct class_list {
    size_t first;
    size_t count;
} class_list;

static class_list list_changed_classes(pir_run *run, const pir_op *root)
{
    size_t first = run->changes.count;
    uint32_t mark = ++run->num_marks;
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        if (pir_run_has_effect(op))
            list_class(run, pir_run_effects(run), mark);
        for (size_t i = 0; i < op->num_operands; i++)
            if (pir_run_writes(op, i))
                list_class(run, pir_run_class_of(run, pir_operand(op, i)), mark);
    }
    return (class_list){first, run->changes.count - first};
}

static pir_run_class *class_at(const pir_run *run, class_list list, size_t index)
{
    return &run->classes[run->changes.items[list.first + index].class_index];
}

static const pir_term *chain_before(const pir_run *run, class_list list, size_t index)
{
    return run->changes.items[list.first + index].chain;
}

/* Branches */

static const pir_term *choose(pir_run *run, const pir_op *op, const pir_term *condition,
                              const pir_term *first, const pir_term *second)
{
    if (first == second)
        return first;
    return pir_term_of(run->terms, (pir_term_head){PIR_TERM_CHOICE, op}, condition, first, second);
}

/* Pushes the chains, then the contents and the buffer of each value that the branch yields. */
static void run_branch(pir_run *run, const pir_op *op, size_t region, class_list list)
{
    const pir_block *block = pir_op_region(op, region)->first;
    if (block)
        pir_run_within(run, block, pir_run_read(run, pir_operand(op, 0)), region);
    for (size_t i = 0; i < list.count; i++)
        pir_push_part(run->terms, pir_run_chain(run, class_at(run, list, i)));
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *value = pir_operand(pir_block_yield(block), i);
        pir_push_part(run->terms, pir_run_read(run, value));
        pir_push_part(run->terms, value ? run->values[value->index].buffer : run->start);
    }
    for (size_t i = 0; i < list.count; i++)
        class_at(run, list, i)->chain = chain_before(run, list, i);
}

static void run_branches(pir_run *run, const pir_op *op, class_list list)
{
    pir_terms *terms = run->terms;
    const pir_term *condition = pir_run_read(run, pir_operand(op, 0));
    size_t first = terms->stack.count;
    size_t each = list.count + 2 * (size_t)op->num_results;
    run_branch(run, op, 0, list);
    run_branch(run, op, 1, list);
    for (size_t i = 0; !terms->failed && i < each; i++) {
        const pir_term *chosen = choose(run, op, condition, terms->stack.items[first + i],
                                        terms->stack.items[first + each + i]);
        terms->stack.items[first + i] = chosen;
    }
    for (size_t i = 0; !terms->failed && i < list.count; i++)
        class_at(run, list, i)->chain = terms->stack.items[first + i];
    for (size_t i = 0, at = first + list.count; !terms->failed && i < op->num_results; i++, at += 2)
        pir_run_define(run, pir_result(op, i), terms->stack.items[at], terms->stack.items[at + 1]);
    terms->stack.count = first;
}

/* Loops. The body is run once, on variables that are named by their depth and their place. */

static const pir_term *variable(pir_run *run, const pir_op *op, uint64_t role, size_t index)
{
    uint64_t number = (uint64_t)run->depth << 40 | role << 32 | index;
    return pir_term_of(run->terms, (pir_term_head){PIR_TERM_VARIABLE, op, number}, NULL, NULL,
                       NULL);
}

static void run_round(pir_run *run, const pir_op *op, const pir_block *block, class_list list)
{
    const pir_op *yield = pir_block_yield(block);
    for (size_t i = 0; i < list.count; i++)
        class_at(run, list, i)->chain = variable(run, op, 0, i);
    for (size_t i = 0; i < block->num_args; i++)
        pir_run_define(run, block->args[i], variable(run, op, 1, i), variable(run, op, 2, i));
    pir_run_within(run, block, variable(run, op, 3, 0), 0);
    for (size_t i = 0; yield && i < yield->num_operands; i++)
        pir_run_push(run, pir_operand(yield, i));
    if (yield && pir_op_has(op, PIR_LOOP))
        pir_run_write(run, op, pir_run_read(run, pir_operand(yield, 0)), pir_operand(op, 0));
    for (size_t i = 0; i < list.count; i++)
        pir_push_part(run->terms, pir_run_chain(run, class_at(run, list, i)));
    pir_push_part(run->terms, variable(run, op, 3, block->num_args));
}

static const pir_term *outcome(pir_run *run, const pir_op *op, const pir_term *whole, uint64_t role,
                               size_t index)
{
    return pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT, op, role << 32 | index}, whole,
                       NULL, NULL);
}

/* Whatever an unknown op does with its regions, it does the same with equal ones. */
static void run_repeatedly(pir_run *run, const pir_op *op, class_list list)
{
    pir_terms *terms = run->terms;
    size_t first = terms->stack.count;
    for (size_t i = 0; i < op->num_operands; i++)
        pir_run_push(run, pir_operand(op, i));
    for (size_t i = 0; i < list.count; i++)
        pir_push_part(terms, chain_before(run, list, i));
    run->depth++;
    PIR_EACH_BLOCK (block, op)
        run_round(run, op, block, list);
    run->depth--;
    pir_term_head head = pir_run_head(run, op);
    head.keys[1] = pir_op_has(op, PIR_LOOP) ? NULL : head.keys[1];
    const pir_term *whole = pir_pop_term(terms, head, first);
    pir_run_note_risk(run, op, whole);
    for (size_t i = 0; i < list.count; i++)
        class_at(run, list, i)->chain = outcome(run, op, whole, 1, i);
    /* Two equal loops still fill buffers of their own. */
    for (size_t i = 0; i < op->num_results; i++) {
        uint32_t number = pir_run_class_of(run, pir_result(op, i))->num_buffers++;
        const pir_term *contents = outcome(run, op, whole, 0, i);
        pir_run_define(run, pir_result(op, i), contents, outcome(run, op, contents, 2, number));
    }
}

void pir_run_regions(pir_run *run, const pir_op *op)
{
    class_list list = list_changed_classes(run, op);
    if (!run->terms->failed)
        (pir_op_has(op, PIR_BRANCH) ? run_branches : run_repeatedly)(run, op, list);
    run->changes.count = list.first;
}
