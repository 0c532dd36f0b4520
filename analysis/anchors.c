/* Finds the anchors of lookahead.h, and what is computed from each. */
#include "analysis/lookahead.h"
#include "dialects/paddle_passes.h"

static void trace_pairs_back(const pir_lookahead *look, const pir_block *block)
{
    for (const pir_op *op = block->last; op; op = op->prev) {
        bool leads = false;
        for (size_t i = 0; i < op->num_results; i++)
            leads |= pir_lookalike_of(look, pir_result(op, i))->leads_to_pair;
        for (size_t i = 0; leads && i < op->num_operands; i++)
            if (pir_operand(op, i))
                pir_lookalike_of(look, pir_operand(op, i))->leads_to_pair = true;
        PIR_EACH_BLOCK (inner, op)
            trace_pairs_back(look, inner);
    }
}

/* Paddle takes `dropout` and its kin to have an effect even at test. */
static bool outlives_its_users(const pir_op *op)
{
    return pir_num_regions(op) || pir_op_has(op, PIR_WRITES) || pir_op_has(op, PIR_CONDITIONAL);
}

/* It merges nothing that is computed from such an op, from a vector, or from a value that is
 * written or yielded. */
static bool shields_pair(const pir_lookahead *look, const pir_op *op)
{
    const pir_value *result = op->num_results ? pir_result(op, 0) : NULL;
    bool leads = false;
    for (size_t i = 0; i < op->num_results; i++)
        leads |= pir_lookalike_of(look, pir_result(op, i))->leads_to_pair;
    return leads && !pir_op_has(op, PIR_INPUT | PIR_PARAMETER) &&
           (outlives_its_users(op) || result->type->kind == PIR_TYPE_VECTOR ||
            pir_is_ever_written(look->aliasing, result) ||
            pir_value_has(look->aliasing, result, PIR_IS_YIELDED));
}

static bool writes_outer_value(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; pir_op_has(op, PIR_WRITES) && i < op->num_operands; i++) {
        const pir_value *operand = pir_op_writes_operand(op, i) ? pir_operand(op, i) : NULL;
        if (operand && (pir_value_block(operand) != op->block || pir_is_shared(aliasing, operand)))
            return true;
    }
    return false;
}

static bool reads_deeply_written(const pir_aliasing *aliasing, const pir_op *op)
{
    return aliasing->has_deep_write && pir_reads_set_with(aliasing, op, PIR_WRITTEN_DEEP);
}

static bool is_anchor(const pir_lookahead *look, const pir_op *root)
{
    for (const pir_op *op = root; pir_num_regions(root) && op; op = pir_op_step(op, root))
        if (!pir_op_has(op, PIR_REMOVABLE) || writes_outer_value(look->aliasing, op) ||
            reads_deeply_written(look->aliasing, op))
            return true;
    return reads_deeply_written(look->aliasing, root) || pir_draws_unnoticed(root) ||
           shields_pair(look, root) ||
           pir_removal_hazard(look->aliasing, root) == PIR_REASON_LAST_READER;
}

uint64_t pir_anchors_read_by(const pir_lookahead *look, const pir_op *op)
{
    uint64_t anchors = 0;
    for (size_t i = 0; op && i < op->num_operands; i++)
        anchors |= pir_operand(op, i) ? pir_lookalike_of(look, pir_operand(op, i))->anchors : 0;
    return anchors;
}

static void find_anchors(pir_lookahead *look, const pir_op *op)
{
    uint64_t anchors = pir_anchors_read_by(look, op);
    PIR_EACH_BLOCK (block, op) {
        PIR_EACH_OP (inner, block)
            find_anchors(look, inner);
        anchors |= pir_anchors_read_by(look, pir_block_yield(block));
    }
    if (is_anchor(look, op))
        anchors |= (uint64_t)1 << look->num_anchors++ % 64;
    for (size_t i = 0; i < op->num_results; i++)
        pir_lookalike_of(look, pir_result(op, i))->anchors = anchors;
}

void pir_find_anchors(pir_lookahead *look, bool has_pair)
{
    const pir_block *body = &look->aliasing->module->body;
    if (has_pair)
        trace_pairs_back(look, body);
    PIR_EACH_OP (op, body)
        find_anchors(look, op);
}

/* Merged into this op, an equivalent one reads a shared buffer before anything can overwrite it. */
static bool reads_for_equivalent(const pir_lookahead *look, const pir_op *op)
{
    bool has_equivalent =
        op->num_results &&
        pir_lookalike_of(look, pir_lookahead_class(look, pir_result(op, 0)))->others;
    for (size_t i = 0; has_equivalent && i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_is_shared(look->aliasing, pir_operand(op, i)))
            return true;
    return false;
}

bool pir_lookahead_holds_anchor(const pir_lookahead *look, const pir_op *root)
{
    if (!look->aliasing)
        return false;
    /* Its read may be all that puts the op around it after an anchor. */
    if (look->aliasing->has_deep_write && root->block->region && pir_anchors_read_by(look, root))
        return true;
    const pir_value *vector = pir_vector_kept_by(root);
    if (reads_for_equivalent(look, root) || pir_keeps_vector_unfolded(look, root) ||
        (vector && pir_lookahead_holds_anchor(look, pir_defining_op(vector))))
        return true;
    for (const pir_op *op = root; outlives_its_users(root) && op; op = pir_op_step(op, root))
        if (pir_anchors_read_by(look, op))
            return true;
    return false;
}
