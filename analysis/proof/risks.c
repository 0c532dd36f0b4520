/* Finds an op that may fail or hang in the later program where the earlier one does not run it. */
#include "analysis/proof/run.h"

/* An index may be out of range, a divisor 0, and two dynamic sizes may not match. */
static bool may_fail(const pir_op *op)
{
    if (pir_num_regions(op))
        return pir_op_repeats(op);
    if (!op->info->sig->infer && !pir_op_has(op, PIR_PURE | PIR_WRITES))
        return false;
    for (size_t i = 0; op->num_operands > 1 && i < op->num_operands; i++) {
        const pir_type *type = pir_operand(op, i) ? pir_operand(op, i)->type : NULL;
        bool is_data = pir_slot_at(op->info->sig->operands, i)->kind == PIR_SLOT_TENSOR;
        if (type && (pir_type_numel(type) < 0 ||
                     (i && is_data && pir_type_family(type) == PIR_FAMILY_INTEGER)))
            return !pir_op_is(op, PIR_BUILTIN_COMBINE) && !pir_op_is(op, PIR_PD_SCALE);
    }
    return false;
}

static const pir_term *running(pir_run *run, const pir_op *op, const pir_term *path,
                               const pir_term *term)
{
    return pir_term_of(run->terms, (pir_term_head){PIR_TERM_RUNNING, op}, path, term, NULL);
}

void pir_run_note_risk(pir_run *run, const pir_op *op, const pir_term *term)
{
    if (!may_fail(op))
        return;
    for (const pir_term *path = run->path; path; path = path->num_parts ? path->parts[0] : NULL)
        if (running(run, op, path, term)->ops[0])
            return;
    run->terms->failed |= !PIR_PUSH(run->module->ctx, &run->new_risks, op);
}

void pir_run_within(pir_run *run, const pir_block *block, const pir_term *condition, size_t branch)
{
    const pir_term *outer = run->path;
    run->path = pir_term_of(run->terms, (pir_term_head){PIR_TERM_PATH, NULL, branch}, outer,
                            condition, NULL);
    pir_run_block(run, block);
    run->path = outer;
}
