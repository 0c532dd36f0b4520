/* Erases ops, and then the producers that this leaves unused. */
#include "transforms/rewriter.h"

bool pir_has_effect(const pir_op *op)
{
    return !pir_op_has(op, PIR_REMOVABLE) || pir_num_regions(op) ||
           pir_op_has(op, PIR_WRITES | PIR_OPAQUE | PIR_TERMINATOR);
}

/* Whether another result keeps the producer of the vector that `op` alone unpacks. */
static bool leaves_vector_unused(const pir_op *op)
{
    const pir_value *vector = pir_vector_kept_by(op);
    const pir_op *producer = vector ? pir_defining_op(vector) : NULL;
    for (size_t i = 0; producer && i < producer->num_results; i++)
        if (i != vector->position && pir_result(producer, i)->first_use)
            return true;
    return false;
}

pir_reason pir_erasure_hazard(const pir_rewriter *rw, const pir_op *op)
{
    const pir_analysis *a = &rw->analysis;
    if ((!pir_op_is_used(op) || pir_vector_kept_by(op)) &&
        pir_lookahead_holds_anchor(&a->lookahead, op))
        return PIR_REASON_PADDLE_DROPS;
    if (pir_has_effect(op) && !pir_writes_unseen(&a->aliasing, op))
        return PIR_REASON_EFFECT;
    if (pir_op_has(op, PIR_UNPACKS) && leaves_vector_unused(op))
        return PIR_REASON_KEEPS_BACKWARD;
    return pir_removal_hazard(&a->aliasing, op);
}

bool pir_rewriter_drop(pir_rewriter *rw, pir_op *op)
{
    if (rw->is_watched && !PIR_PUSH(rw->module->ctx, &rw->erased, op))
        return false;
    pir_op_drop(op);
    return true;
}

bool pir_note_orphans(pir_rewriter *rw, const pir_op *root)
{
    for (const pir_op *op = root; op; op = pir_op_step(op, root)) {
        for (size_t i = 0; i < op->num_operands; i++) {
            pir_op *producer = pir_operand(op, i) ? pir_defining_op(pir_operand(op, i)) : NULL;
            if (producer && !PIR_PUSH(rw->module->ctx, &rw->orphans, producer))
                return false;
        }
    }
    return true;
}

static bool is_orphan(const pir_rewriter *rw, const pir_op *op)
{
    return op->block && !pir_op_is_used(op) && !pir_has_effect(op) &&
           !pir_op_gives_result(&rw->analysis.aliasing, op) && !pir_erasure_hazard(rw, op);
}

static pir_op *next_orphan(pir_rewriter *rw)
{
    while (rw->orphans.count) {
        pir_op *op = rw->orphans.items[--rw->orphans.count];
        if (is_orphan(rw, op))
            return op;
    }
    return NULL;
}

pir_rewrite pir_rewriter_finish(pir_rewriter *rw, pir_op *op)
{
    for (op = op ? op : next_orphan(rw); op; op = next_orphan(rw))
        if (!pir_note_orphans(rw, op) || !pir_rewriter_drop(rw, op))
            return pir_rewriter_stop(rw);
    rw->analysis.revision = rw->attempt.revision = rw->module->revision;
    return PIR_REWRITTEN;
}

pir_rewrite pir_rewriter_erase(pir_rewriter *rw, pir_op *op)
{
    if (!pir_rewriter_prepare(rw, op))
        return PIR_FAILED;
    bool is_needed = pir_op_is_used(op) || pir_op_gives_result(&rw->analysis.aliasing, op);
    pir_reason hazard = is_needed ? PIR_REASON_USED : pir_erasure_hazard(rw, op);
    if (hazard)
        return pir_rewriter_decline_for(rw, (pir_hazard){hazard});
    return pir_rewriter_commit(rw) ? pir_rewriter_finish(rw, op) : pir_rewriter_stop(rw);
}
