/* Finds the readers that race with a write which Paddle's executor does not see: those that no
 * chain of values puts before or after the op around that write. */
#include "compare/proof/run.h"

enum {
    MAX_SWEEPS = 256, /* past these, the program is taken to depend on each of its ops */
};

static bool is_marked(const pir_run *run, const pir_value *value)
{
    return value && run->faults.values[value->index].sweep == run->faults.num_sweeps;
}

static void mark(pir_run *run, const pir_value *value)
{
    if (value)
        run->faults.values[value->index].sweep = run->faults.num_sweeps;
}

static bool reads_variable(const pir_run *run, const pir_op *root, const pir_value *variable)
{
    for (const pir_op *op = root; op; op = pir_op_step(op, root))
        for (size_t i = 0; i < op->num_operands; i++)
            if (pir_operand(op, i) && pir_variable(&run->aliases, pir_operand(op, i)) == variable)
                return true;
    return false;
}

static int64_t count_racing_before(pir_run *run, const pir_op *writer, const pir_value *variable)
{
    int64_t count = 0;
    run->faults.num_sweeps++;
    for (const pir_op *root = writer; root; root = root->prev) {
        bool is_ordered = root == writer;
        for (size_t i = 0; i < root->num_results; i++)
            is_ordered |= is_marked(run, pir_result(root, i));
        for (const pir_op *op = root; is_ordered && op; op = pir_op_step(op, root))
            for (size_t i = 0; i < op->num_operands; i++)
                mark(run, pir_operand(op, i));
        count += !is_ordered && pir_is_needed(run, root) && reads_variable(run, root, variable);
    }
    return count;
}

static int64_t count_racing_after(pir_run *run, const pir_op *writer, const pir_value *variable)
{
    int64_t count = 0;
    run->faults.num_sweeps++;
    for (const pir_op *root = writer; root; root = root->next) {
        bool is_ordered = root == writer;
        for (const pir_op *op = root; op; op = pir_op_step(op, root))
            for (size_t i = 0; i < op->num_operands; i++)
                is_ordered |= is_marked(run, pir_operand(op, i));
        for (size_t i = 0; is_ordered && i < root->num_results; i++)
            mark(run, pir_result(root, i));
        count += !is_ordered && pir_is_needed(run, root) && reads_variable(run, root, variable);
    }
    return count;
}

void pir_note_deep_write(pir_run *run, const pir_op *op, const pir_value *value,
                         const pir_term *term)
{
    pir_fault fault = {PIR_CAUSE_DEEP_WRITE, op};
    if (run->faults.num_sweeps >= MAX_SWEEPS) {
        pir_add_fault(run, fault, term,
                      pir_number_term(run->terms, pir_const(-(int64_t)run->aliases.num_ops)));
        return;
    }
    const pir_value *variable = pir_variable(&run->aliases, value);
    const pir_op *writer = op;
    while (writer->block != pir_value_block(value))
        writer = pir_op_parent(writer);
    int64_t count =
        count_racing_before(run, writer, variable) + count_racing_after(run, writer, variable);
    for (int64_t i = 0; i < count; i++)
        pir_add_fault(run, fault, term, pir_number_term(run->terms, pir_const(i)));
}
