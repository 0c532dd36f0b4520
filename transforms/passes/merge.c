/* Merges equal ops: all pure ones, or only `full` and `full_int_array`. */
#include "transforms/passes/builtin.h"

#include <stdlib.h>

/* Equal ops have the same newest operand, and most values have one user. So an op waits beside that
 * operand, and goes into the table only when a second comes.
 *
 * Vectors are never merged, since one with two users shares its elements between them. A vector
 * only stands for an earlier one that is equal, so that their users can merge. */
typedef struct merger {
    pir_table seen;
    size_t value_limit;        /* of the next three, which are by value index */
    pir_op **waiting;          /* the first op of which it is the newest operand */
    bool *is_popular;          /* it has more such ops, which go into the table */
    const pir_value **earlier; /* of a vector; NULL until there is one */
} merger;

typedef struct candidate {
    const merger *merger;
    const pir_op *op;
} candidate;

static bool is_vector(const pir_value *value)
{
    return pir_type_get_kind(pir_value_type(value)) == PIR_TYPE_VECTOR;
}

/* What operand `index` counts as. */
static const pir_value *operand_of(const merger *m, const pir_op *op, size_t index)
{
    const pir_value *value = pir_op_operand(op, index);
    size_t number = value && m->earlier ? pir_value_index(value) : SIZE_MAX;
    return number < m->value_limit && m->earlier[number] ? m->earlier[number] : value;
}

static bool can_swap_operands(const pir_op *op)
{
    return pir_op_is_a(op, PIR_COMMUTATIVE) && pir_op_num_operands(op) == 2 &&
           pir_op_operand(op, 0) && pir_op_operand(op, 1) &&
           dtype_of(pir_op_operand(op, 0)) == dtype_of(pir_op_operand(op, 1));
}

static uint64_t hash_op(const merger *m, const pir_op *op)
{
    uint64_t seed = pir_op_hash(op);
    uint64_t hash = seed;
    bool in_order = !pir_op_is_a(op, PIR_COMMUTATIVE);
    for (size_t i = 0, count = pir_op_num_operands(op); i < count; i++) {
        const pir_value *operand = operand_of(m, op, i);
        hash += pir_hash(&operand, sizeof operand, seed + in_order * i);
    }
    return hash;
}

static bool computes_the_same(const void *item, const void *key)
{
    const merger *m = ((const candidate *)key)->merger;
    const pir_op *a = item;
    const pir_op *b = ((const candidate *)key)->op;
    if (!pir_op_block(a) || !pir_op_is_alike(a, b))
        return false;
    for (size_t i = 0, count = pir_op_num_operands(a); i < count; i++)
        if (operand_of(m, a, i) != operand_of(m, b, i))
            return can_swap_operands(a) && operand_of(m, a, 0) == operand_of(m, b, 1) &&
                   operand_of(m, a, 1) == operand_of(m, b, 0);
    return true;
}

static bool is_stale(pir_rewriter *rw, const pir_op *earlier)
{
    for (size_t i = 0, count = pir_op_num_operands(earlier); i < count; i++)
        if (pir_rewriter_written_since(rw, pir_op_operand(earlier, i), earlier))
            return true;
    for (size_t i = 0, count = pir_op_num_results(earlier); i < count; i++)
        if (pir_rewriter_written_since(rw, pir_op_result(earlier, i), earlier))
            return true;
    return false;
}

/* Whether later ops are likelier to merge with `op` than with the one it could not merge with. */
static bool is_undisturbed(pir_analysis *analysis, const pir_op *op)
{
    for (size_t i = 0; i < pir_op_num_results(op); i++)
        if (pir_analysis_may_be_written(analysis, pir_op_result(op, i)) ||
            pir_value_is_persistable(pir_op_result(op, i)))
            return false;
    return true;
}

/* Two outputs need two values, but the second can be a copy. That is no gain for a constant. */
static bool can_be_copy(const pir_op *op)
{
    return pir_op_num_results(op) == 1 && pir_op_num_operands(op) && !pir_op_is_a(op, PIR_COPY) &&
           pir_type_get_kind(result_type(op)) == PIR_TYPE_TENSOR;
}

static pir_rewrite note_equal_vector(pir_rewriter *rw, const pir_value *vector,
                                     const pir_value *earlier)
{
    merger *m = pir_rewriter_state(rw);
    pir_analysis *analysis = pir_rewriter_analysis(rw);
    if (pir_analysis_may_be_written(analysis, vector) ||
        pir_analysis_may_be_written(analysis, earlier) || pir_value_index(vector) >= m->value_limit)
        return PIR_NO_MATCH;
    if (!m->earlier &&
        !(m->earlier = pir_alloc(pir_rewriter_context(rw), m->value_limit, sizeof *m->earlier)))
        return PIR_FAILED;
    m->earlier[pir_value_index(vector)] = earlier;
    return PIR_NO_MATCH;
}

static size_t newest_operand(const merger *m, const pir_op *op)
{
    size_t newest = 0;
    for (size_t i = 0, count = pir_op_num_operands(op); i < count; i++) {
        const pir_value *operand = operand_of(m, op, i);
        size_t index = operand ? pir_value_index(operand) : 0;
        newest = index > newest ? index : newest;
    }
    return newest;
}

/* Sets `is_first` if no earlier op can be equivalent. */
static bool enter(pir_rewriter *rw, merger *m, pir_op *op, bool *is_first)
{
    size_t index = newest_operand(m, op);
    if (index >= m->value_limit || m->is_popular[index])
        return true;
    pir_op *first = m->waiting[index];
    if ((*is_first = !first)) {
        m->waiting[index] = op;
        return true;
    }
    m->is_popular[index] = true;
    return !pir_op_block(first) ||
           pir_table_add(pir_rewriter_context(rw), &m->seen, hash_op(m, first), first);
}

/* op -> an earlier op that computes the same. */
static pir_rewrite merge_with_equivalent(pir_rewriter *rw, pir_op *op)
{
    merger *m = pir_rewriter_state(rw);
    bool is_first = false;
    if (!enter(rw, m, op, &is_first))
        return PIR_FAILED;
    if (is_first)
        return PIR_NO_MATCH;
    uint64_t hash = hash_op(m, op);
    pir_table_slot *slot =
        pir_table_find_slot(&m->seen, hash, computes_the_same, &(candidate){m, op});
    if (!slot)
        return pir_table_add(pir_rewriter_context(rw), &m->seen, hash, op) ? PIR_NO_MATCH
                                                                           : PIR_FAILED;
    pir_op *earlier = slot->item;
    if (!pir_block_is_within(pir_op_block(op), pir_op_block(earlier)) || is_stale(rw, earlier)) {
        slot->item = op;
        return PIR_NO_MATCH;
    }
    if (pir_op_num_results(op) == 1 && is_vector(pir_op_result(op, 0)))
        return note_equal_vector(rw, pir_op_result(op, 0), pir_op_result(earlier, 0));

    pir_rewrite outcome = pir_rewriter_replace_with_op(rw, op, earlier);
    if (outcome != PIR_NO_MATCH)
        return outcome;
    if (pir_rewriter_reason(rw) == PIR_REASON_TWO_NAMES && can_be_copy(op))
        return pir_rewriter_replace(
            rw, op, pir_pd_copy(pir_rewriter_builder(rw), pir_op_result(earlier, 0)));
    if (is_undisturbed(pir_rewriter_analysis(rw), op))
        slot->item = op;
    return PIR_NO_MATCH;
}

static bool begin(pir_rewriter *rw)
{
    merger *m = pir_rewriter_state(rw);
    pir_context *ctx = pir_rewriter_context(rw);
    m->value_limit = pir_module_value_limit(pir_rewriter_module(rw));
    return (m->waiting = pir_alloc(ctx, m->value_limit, sizeof *m->waiting)) &&
           (m->is_popular = pir_alloc(ctx, m->value_limit, sizeof *m->is_popular));
}

static void end(pir_rewriter *rw)
{
    merger *m = pir_rewriter_state(rw);
    pir_table_free(&m->seen);
    free(m->waiting);
    free(m->is_popular);
    free(m->earlier);
}

static const pir_rule equal_constants = {"equal-constants", "pd_op.full pd_op.full_int_array",
                                         merge_with_equivalent, PIR_PURE};
static const pir_rule equal_ops = {"equal-ops", NULL, merge_with_equivalent, PIR_PURE};

const pir_pass pir_remove_redundant_full_ops_pass = {
    .name = "remove_redundant_full_ops_pass",
    .summary = "Merge equal full and full_int_array ops",
    .rules = &equal_constants,
    .num_rules = 1,
    .state_size = sizeof(merger),
    .begin = begin,
    .end = end,
};

const pir_pass pir_cse_pass = {
    .name = "common_subexpression_elimination_pass",
    .alias = "cse",
    .summary = "Merge equal pure ops",
    .rules = &equal_ops,
    .num_rules = 1,
    .state_size = sizeof(merger),
    .begin = begin,
    .end = end,
};
