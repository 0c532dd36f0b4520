/* Finds what makes Paddle fail on a program whose values are all right. */
#include "analysis/proof/equivalence.h"
#include "analysis/shapes.h"

typedef enum fault_kind {
    TWO_NAMES,
    RENAMED_INPUT,
    COLUMN_ORDER,
    FREED_OPERAND,
    MISFIT,
    WRITE_BY_NAME,
    NUM_FAULT_KINDS,
} fault_kind;

static const char *const fault_texts[] = {
    [TWO_NAMES] = " gives a second name to an output, which then loses its first",
    [RENAMED_INPUT] = " renames an input or a parameter, which is then never filled",
    [COLUMN_ORDER] = " comes after a higher column, whose output Paddle Inference then loses",
    [FREED_OPERAND] = " reads a value that a while loop has freed",
    [MISFIT] = " does not fit its operands or its own type",
    [WRITE_BY_NAME] = " overwrites an input or a parameter by its name, at no certain time",
};

typedef struct finder {
    pir_buffers buffers;
    const pir_value **variables; /* by value index: the first value of its variable, if another */
    const pir_op **namers;       /* by the index of a variable: its first output op */
    const pir_op **freers;       /* likewise: the loop that frees it */
    const pir_op *faults[NUM_FAULT_KINDS]; /* one of each kind */
    size_t counts[NUM_FAULT_KINDS];
    int64_t highest_column;
} finder;

static void note(finder *f, fault_kind kind, const pir_op *op)
{
    f->faults[kind] = op;
    f->counts[kind]++;
}

static const pir_value *variable_of(const finder *f, const pir_value *value)
{
    return f->variables[value->index] ? f->variables[value->index] : value;
}

static void check_output(finder *f, const pir_op *op)
{
    const pir_value *variable = variable_of(f, pir_operand(op, 0));
    const pir_op *source = pir_definer(variable);
    bool is_input = source && pir_op_has(source, PIR_INPUT);
    bool same_name = is_input && pir_op_binding(source) == pir_op_binding(op);
    if (f->namers[variable->index])
        note(f, TWO_NAMES, op);
    f->namers[variable->index] = op;
    if (pir_op_column(op) < f->highest_column)
        note(f, COLUMN_ORDER, op);
    else if (pir_op_column(op) != INT64_MAX)
        f->highest_column = pir_op_column(op);
    bool is_indirect =
        variable != pir_operand(op, 0) && source && pir_op_has(source, PIR_INPUT | PIR_PARAMETER);
    if (is_indirect || (is_input && same_name == (pir_op_acts_as(op) == PIR_PD_FETCH)))
        note(f, RENAMED_INPUT, op);
    if (pir_writer_during(&f->buffers, pir_operand(op, 0), PIR_END_OF_RUN, PIR_END_OF_RUN))
        note(f, WRITE_BY_NAME, op);
}

static bool body_reads(const finder *f, const pir_op *loop, const pir_value *value)
{
    PIR_EACH_USE (use, value) {
        uint32_t time = pir_time_of(&f->buffers, use->op);
        if (time > pir_time_of(&f->buffers, loop) && time < f->buffers.times.items[loop->index].end)
            return true;
    }
    return false;
}

/* The next run, the caller, or the next round of an outer loop may be what reads it. */
static void note_freeing(finder *f, const pir_op *loop)
{
    for (size_t i = 1; i < loop->num_operands; i++) {
        const pir_value *operand = pir_operand(loop, i);
        if (!operand || body_reads(f, loop, operand))
            continue;
        const pir_value *variable = variable_of(f, operand);
        const pir_op *source = pir_definer(variable);
        if (f->freers[variable->index] || f->namers[variable->index] ||
            (source && pir_op_has(source, PIR_PARAMETER)) ||
            pir_outermost_loop(loop, pir_value_block(variable)))
            note(f, FREED_OPERAND, loop);
        f->freers[variable->index] = loop;
    }
}

static void check_read(finder *f, const pir_op *op, const pir_value *value)
{
    const pir_op *list = value ? pir_definer(value) : NULL;
    if (value && f->freers[variable_of(f, value)->index])
        note(f, FREED_OPERAND, op);
    for (size_t i = 0; pir_op_is(list, PIR_BUILTIN_COMBINE) && i < list->num_operands; i++)
        if (pir_operand(list, i) && f->freers[variable_of(f, pir_operand(list, i))->index])
            note(f, FREED_OPERAND, op);
}

static void check_op(finder *f, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        check_read(f, op, pir_operand(op, i));
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *earlier = pir_earlier_in_variable(pir_result(op, i));
        f->variables[pir_result(op, i)->index] = earlier ? variable_of(f, earlier) : NULL;
    }
    if (pir_op_has(op, PIR_OUTPUT))
        check_output(f, op);
    if (pir_op_has(op, PIR_LOOP))
        note_freeing(f, op);
}

static bool find_faults(finder *f, const pir_module *module)
{
    pir_shapes shapes = {0};
    size_t count = module->value_limit;
    void **memory = pir_alloc(module->ctx, 3 * count, sizeof *memory);
    bool ok = memory && pir_buffers_find(&f->buffers, module) &&
              pir_shapes_find(&shapes, &f->buffers, PIR_FOR_FOLDING, NULL);
    if (ok) {
        f->variables = (const pir_value **)memory;
        f->namers = (const pir_op **)memory + count;
        f->freers = (const pir_op **)memory + 2 * count;
        PIR_EACH_NESTED_OP (op, module)
            check_op(f, op);
        f->faults[MISFIT] = shapes.first_misfit;
        f->counts[MISFIT] = shapes.num_misfits;
    }
    pir_shapes_free(&shapes);
    pir_buffers_free(&f->buffers);
    free(memory);
    return ok;
}

/* A fault that the earlier program has too is not the later one's doing. But a write by name is no
 * failure: it leaves results that we cannot model. */
bool pir_compare_faults(const pir_module *before, const pir_module *after, pir_doubt *doubt)
{
    finder earlier = {0};
    finder later = {0};
    if (!find_faults(&earlier, before) || !find_faults(&later, after))
        return false;
    doubt->types_are_wrong = earlier.faults[MISFIT] != NULL;
    for (int kind = 0; kind < NUM_FAULT_KINDS && !doubt->exists; kind++) {
        if (later.counts[kind] <= (kind == WRITE_BY_NAME ? 0 : earlier.counts[kind]))
            continue;
        pir_put(doubt->text, "in the later program, ");
        pir_put_op_mention(doubt, 1, later.faults[kind]);
        pir_put(doubt->text, fault_texts[kind]);
        doubt->exists = true;
    }
    return true;
}
