/* Merges equal ops: all pure ones, or only `full` and `full_int_array`. */
#include "transforms/passes/builtin.h"

#include <stdlib.h>

enum {
    FEW_USES = 8,
};

/* Of a value. */
enum {
    IS_AWAITED = 1 << 0, /* it is the newest operand of some op */
    IS_POPULAR = 1 << 1, /* those ops are in the table */
    IS_WAITING = 1 << 2, /* it is the first result of such an op that is not */
};

/* Equal ops have the same newest operand, and most values have few users. So an op waits for an
 * equal one among the users of that operand, and goes into the table only if there are many.
 *
 * Vectors are never merged, since one with two users shares its elements between them. A vector
 * only stands for an earlier one that is equal, so that their users can merge. */
typedef struct merger {
    pir_table seen;
    size_t value_limit; /* of the next two, which are by value index */
    uint8_t *states;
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

/* NULL if it has none. */
static const pir_value *newest_operand(const merger *m, const pir_op *op)
{
    const pir_value *newest = NULL;
    size_t limit = 0;
    for (size_t i = 0, count = pir_op_num_operands(op); i < count; i++) {
        const pir_value *operand = operand_of(m, op, i);
        size_t index = operand ? pir_value_index(operand) + 1 : 0;
        newest = index > limit ? operand : newest;
        limit = index > limit ? index : limit;
    }
    return newest;
}

/* NULL for no value, or one that the pass has made. */
static uint8_t *state_of(const merger *m, const pir_value *value)
{
    size_t index = value ? pir_value_index(value) : SIZE_MAX;
    return index < m->value_limit ? &m->states[index] : NULL;
}

static uint8_t *own_state(const merger *m, const pir_op *op)
{
    return state_of(m, pir_op_result(op, 0));
}

static bool is_waiting(const merger *m, const pir_op *op)
{
    return own_state(m, op) && *own_state(m, op) & IS_WAITING;
}

static bool make_popular(pir_rewriter *rw, merger *m, const pir_value *value)
{
    *state_of(m, value) |= IS_POPULAR;
    for (const pir_use *use = pir_value_first_use(value); use; use = pir_use_next(use)) {
        pir_op *user = pir_use_op(use);
        if (!is_waiting(m, user) || newest_operand(m, user) != value)
            continue;
        *own_state(m, user) &= ~IS_WAITING;
        if (!pir_table_add(pir_rewriter_context(rw), &m->seen, hash_op(m, user), user))
            return false;
    }
    return true;
}

/* Where an op was looked for, and the earlier one that is equivalent to it. */
typedef struct place {
    pir_op *earlier;
    pir_table_slot *slot; /* of that, if it is in the table */
} place;

/* Returns false if `newest` has too many users for that. */
static bool find_among_users(merger *m, const pir_op *op, const pir_value *newest, place *found)
{
    uint8_t *state = state_of(m, newest);
    const pir_use *use = *state & IS_AWAITED ? pir_value_first_use(newest) : NULL;
    for (int count = 0; use && !found->earlier; use = pir_use_next(use)) {
        if (++count > FEW_USES)
            return false;
        if (is_waiting(m, pir_use_op(use)) &&
            computes_the_same(pir_use_op(use), &(candidate){m, op}))
            found->earlier = pir_use_op(use);
    }
    *state |= IS_AWAITED;
    *own_state(m, op) |= found->earlier ? 0 : IS_WAITING;
    return true;
}

/* If there is no equivalent op, later ones will find this. The user of a vector that stands for
 * another is not among the users of that one, so it cannot wait there. */
static bool find_equivalent(pir_rewriter *rw, merger *m, pir_op *op, place *found)
{
    const pir_value *newest = newest_operand(m, op);
    const uint8_t *state = state_of(m, newest);
    if (state && !(*state & IS_POPULAR)) {
        if (own_state(m, op) && !(m->earlier && is_vector(newest)) &&
            find_among_users(m, op, newest, found))
            return true;
        if (!make_popular(rw, m, newest))
            return false;
    }
    uint64_t hash = hash_op(m, op);
    found->slot = pir_table_find_slot(&m->seen, hash, computes_the_same, &(candidate){m, op});
    found->earlier = found->slot ? found->slot->item : NULL;
    return found->slot || pir_table_add(pir_rewriter_context(rw), &m->seen, hash, op);
}

/* Later ops are to find `op`, and not the earlier one. */
static pir_rewrite take_place(const merger *m, place found, pir_op *op)
{
    if (found.slot) {
        found.slot->item = op;
    } else {
        *own_state(m, found.earlier) &= ~IS_WAITING;
        *own_state(m, op) |= IS_WAITING;
    }
    return PIR_NO_MATCH;
}

/* op -> an earlier op that computes the same. */
static pir_rewrite merge_with_equivalent(pir_rewriter *rw, pir_op *op)
{
    merger *m = pir_rewriter_state(rw);
    place found = {0};
    if (!find_equivalent(rw, m, op, &found))
        return PIR_FAILED;
    pir_op *earlier = found.earlier;
    if (!earlier)
        return PIR_NO_MATCH;
    if (!pir_block_is_within(pir_op_block(op), pir_op_block(earlier)) || is_stale(rw, earlier))
        return take_place(m, found, op);
    if (pir_op_num_results(op) == 1 && is_vector(pir_op_result(op, 0)))
        return note_equal_vector(rw, pir_op_result(op, 0), pir_op_result(earlier, 0));

    pir_rewrite outcome = pir_rewriter_replace_with_op(rw, op, earlier);
    if (outcome != PIR_NO_MATCH)
        return outcome;
    if (pir_rewriter_reason(rw) == PIR_REASON_TWO_NAMES && can_be_copy(op))
        return pir_rewriter_replace(
            rw, op, pir_pd_copy(pir_rewriter_builder(rw), pir_op_result(earlier, 0)));
    return is_undisturbed(pir_rewriter_analysis(rw), op) ? take_place(m, found, op) : PIR_NO_MATCH;
}

static bool begin(pir_rewriter *rw)
{
    merger *m = pir_rewriter_state(rw);
    pir_context *ctx = pir_rewriter_context(rw);
    m->value_limit = pir_module_value_limit(pir_rewriter_module(rw));
    return (m->states = pir_alloc(ctx, m->value_limit, sizeof *m->states));
}

static void end(pir_rewriter *rw)
{
    merger *m = pir_rewriter_state(rw);
    pir_table_free(&m->seen);
    free(m->states);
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
