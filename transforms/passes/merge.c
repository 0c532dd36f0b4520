/* Merges equal ops: all pure ones, or only `full` and `full_int_array`. */
#include "transforms/builtin_passes.h"
#include "transforms/edits/copies.h"
#include "transforms/rewriter.h"

/* Equal ops have the same newest operand, and most values have one user. So an op waits beside that
 * operand, and goes into the table only when a second comes.
 *
 * Vectors are never merged, since one with two users shares its elements between them. A vector
 * only stands for an earlier one that is equal, so that their users can merge. */
typedef struct merger {
    pir_table seen;
    PIR_VECTOR(pir_op *) waiting;          /* by value index */
    PIR_VECTOR(bool) is_popular;           /* likewise: its users go into the table */
    PIR_VECTOR(const pir_value *) earlier; /* likewise, of a vector */
} merger;

typedef struct candidate {
    const merger *merger;
    const pir_op *op;
} candidate;

static bool can_swap_operands(const pir_op *op)
{
    return pir_op_has(op, PIR_COMMUTATIVE) && op->num_operands == 2 && pir_operand(op, 0) &&
           pir_operand(op, 1) && pir_operand(op, 0)->type->dtype == pir_operand(op, 1)->type->dtype;
}

/* The operands, in an order that does not depend on how a commutative op was written. */
static const pir_value *settled_operand(const merger *m, const pir_op *op, size_t index)
{
    bool swap = can_swap_operands(op) && pir_operand(op, 0)->index > pir_operand(op, 1)->index;
    const pir_value *value = pir_operand(op, swap ? 1 - index : index);
    bool stands_in = value && value->index < m->earlier.capacity && m->earlier.items[value->index];
    return stands_in ? m->earlier.items[value->index] : value;
}

/* Attributes are interned bit for bit, so the inherent attributes stands for shape, dtype, place
 * and value. */
static uint64_t hash_op(const merger *m, const pir_op *op)
{
    const void *words[6] = {op->info, op->attrs.dict->inherent,
                            op->num_results ? pir_result(op, 0)->type : NULL};
    uint64_t hash = 0;
    size_t count = 3;
    for (size_t i = 0; i < op->num_operands; i++) {
        if (count == PIR_COUNT_OF(words)) {
            hash = pir_hash(words, sizeof words, hash);
            count = 0;
        }
        words[count++] = settled_operand(m, op, i);
    }
    return pir_hash(words, count * sizeof *words, hash);
}

static bool computes_the_same(const void *item, const void *key)
{
    const merger *m = ((const candidate *)key)->merger;
    const pir_op *a = item;
    const pir_op *b = ((const candidate *)key)->op;
    if (!a->block || a->info != b->info || a->attrs.dict->inherent != b->attrs.dict->inherent ||
        a->num_operands != b->num_operands || a->num_results != b->num_results)
        return false;
    for (size_t i = 0; i < a->num_operands; i++)
        if (settled_operand(m, a, i) != settled_operand(m, b, i))
            return false;
    for (size_t i = 0; i < a->num_results; i++)
        if (pir_result(a, i)->type != pir_result(b, i)->type)
            return false;
    return a->attrs.name_attr == b->attrs.name_attr || !pir_op_attr(a, "parameter_name");
}

static bool is_stale(pir_rewriter *rw, const pir_op *equivalent)
{
    for (size_t i = 0; i < equivalent->num_operands; i++)
        if (pir_operand(equivalent, i) &&
            pir_rewriter_written_since(rw, pir_operand(equivalent, i), equivalent))
            return true;
    for (size_t i = 0; i < equivalent->num_results; i++)
        if (pir_rewriter_written_since(rw, pir_result(equivalent, i), equivalent))
            return true;
    return false;
}

/* Whether later ops are likelier to merge with `op` than with the equivalent op it could not merge
 * with. */
static bool is_undisturbed(const pir_rewriter *rw, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_is_ever_written(&rw->aliasing, pir_result(op, i)) ||
            pir_value_is_persistable(pir_result(op, i)))
            return false;
    return true;
}

/* Two outputs need two values, but the second can be a copy. That is no gain for a constant. */
static bool can_be_copy(const pir_op *op, pir_hazard hazard)
{
    return hazard.kind == PIR_HAZARD_TWO_NAMES && op->num_results == 1 && op->num_operands &&
           !pir_op_is(op, PIR_PD_ASSIGN) && pir_result(op, 0)->type->kind == PIR_TYPE_TENSOR;
}

static bool gives_vector(const pir_op *op)
{
    return op->num_results == 1 && pir_result(op, 0)->type->kind == PIR_TYPE_VECTOR;
}

static pir_rewrite note_equal_vector(pir_rewriter *rw, const pir_value *vector,
                                     const pir_value *earlier)
{
    merger *m = rw->state;
    if (pir_is_ever_written(&rw->aliasing, vector) || pir_is_ever_written(&rw->aliasing, earlier))
        return PIR_NO_MATCH;
    if (!PIR_RESERVE(rw->module->ctx, &m->earlier, (size_t)vector->index + 1))
        return PIR_FAILED;
    m->earlier.items[vector->index] = earlier;
    return PIR_NO_MATCH;
}

static size_t newest_operand(const merger *m, const pir_op *op)
{
    size_t newest = 0;
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && settled_operand(m, op, i)->index > newest)
            newest = settled_operand(m, op, i)->index;
    return newest;
}

/* Sets `is_first` if no earlier op can be an equivalent op. */
static bool enter(pir_context *ctx, merger *m, pir_op *op, bool *is_first)
{
    size_t index = newest_operand(m, op);
    if (!PIR_RESERVE(ctx, &m->waiting, index + 1) || !PIR_RESERVE(ctx, &m->is_popular, index + 1))
        return false;
    pir_op *first = m->waiting.items[index];
    if ((*is_first = !first))
        m->waiting.items[index] = op;
    if (!first || m->is_popular.items[index])
        return true;
    m->is_popular.items[index] = true;
    return !first->block || pir_table_add(ctx, &m->seen, hash_op(m, first), first);
}

/* op -> an earlier op that computes the same. */
static pir_rewrite merge_with_equivalent(pir_rewriter *rw, pir_op *op)
{
    merger *m = rw->state;
    pir_table *seen = &m->seen;
    bool is_first = true;
    if (pir_op_has(op, PIR_PURE) && !enter(rw->module->ctx, m, op, &is_first))
        return PIR_FAILED;
    if (is_first)
        return PIR_NO_MATCH;
    uint64_t hash = hash_op(m, op);
    pir_table_slot *slot = pir_table_find_slot(seen, hash, computes_the_same, &(candidate){m, op});
    if (!slot)
        return pir_table_add(rw->module->ctx, seen, hash, op) ? PIR_NO_MATCH : PIR_FAILED;

    pir_op *equivalent = slot->item;
    if (!pir_block_is_within(op->block, equivalent->block) || is_stale(rw, equivalent)) {
        slot->item = op;
        return PIR_NO_MATCH;
    }
    if (gives_vector(op))
        return note_equal_vector(rw, pir_result(op, 0), pir_result(equivalent, 0));
    pir_hazard hazard = pir_rewriter_merge_hazard(rw, op, equivalent);
    if (!hazard.kind)
        return pir_rewriter_merge(rw, op, equivalent);
    if (can_be_copy(op, hazard))
        return pir_rewriter_replace(rw, op, pir_pd_copy(&rw->builder, pir_result(equivalent, 0)));
    if (is_undisturbed(rw, op))
        slot->item = op;
    return pir_rewriter_decline_for(rw, hazard);
}

static pir_rewrite merge_all(pir_rewriter *rw, const pir_rule *rule)
{
    merger m = {0};
    rw->state = &m;
    pir_rewrite outcome = PIR_RESERVE(rw->module->ctx, &m.waiting, rw->module->value_limit)
                              ? pir_rewriter_apply(rw, rule, 1)
                              : PIR_FAILED;
    rw->state = NULL;
    pir_table_free(&m.seen);
    free(m.waiting.items);
    free(m.is_popular.items);
    free(m.earlier.items);
    return outcome;
}

static pir_rewrite merge_constants(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rule = {"equal-constants", "pd_op.full pd_op.full_int_array",
                                  merge_with_equivalent};
    (void)module;
    return merge_all(rw, &rule);
}

static pir_rewrite merge_pure_ops(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rule = {"equal-ops", NULL, merge_with_equivalent};
    (void)module;
    return merge_all(rw, &rule);
}

const pir_pass pir_remove_redundant_full_ops_pass = {
    .name = "remove_redundant_full_ops_pass",
    .summary = "Merge equal full and full_int_array ops",
    .run = merge_constants,
};

const pir_pass pir_cse_pass = {
    .name = "common_subexpression_elimination_pass",
    .alias = "cse",
    .summary = "Merge equal pure ops",
    .run = merge_pure_ops,
};
