/* Finds the buffers that have two live names. By default Paddle runs inplace_pass, which lets the
 * last reader of a value overwrite it, and which takes every value for a buffer of its own. Whether
 * such a program is right depends on which ops read the names, so passes leave those alone. */
#include "analysis/aliasing.h"
#include "dialects/paddle_passes.h"

enum {
    /* Past these, a value counts as shared, and a reader as the last. */
    MAX_USES_CHECKED = 64,
    MAX_OPS_BEFORE_USER = 16,
};

/* `op` is what shares it: for a yield, the op around that. */
static bool share(pir_aliasing *aliasing, const pir_value *value, const pir_op *op)
{
    pir_alias_set *root = pir_alias_set_of(aliasing, value);
    size_t index = (size_t)(root - aliasing->values.items);
    if (!PIR_RESERVE(aliasing->module->ctx, &aliasing->sole_sharers, index + 1))
        return false;
    const pir_op **sole = &aliasing->sole_sharers.items[index];
    *sole = !(root->flags & PIR_SHARED) || *sole == op ? op : NULL;
    root->flags |= PIR_SHARED;
    aliasing->has_sharing = true;
    return true;
}

/* Of a shared value; NULL if several ops share it. */
static const pir_op *sole_sharer(const pir_aliasing *aliasing, const pir_value *value)
{
    size_t index = (size_t)(pir_alias_set_of(aliasing, value) - aliasing->values.items);
    return index < aliasing->sole_sharers.capacity ? aliasing->sole_sharers.items[index] : NULL;
}

bool pir_is_shared_apart_from(const pir_aliasing *aliasing, const pir_value *value,
                              const pir_op *op)
{
    return pir_is_shared(aliasing, value) && sole_sharer(aliasing, value) != op;
}

bool pir_may_be_read_after(const pir_aliasing *aliasing, const pir_value *value, const pir_op *op,
                           bool sizes_count)
{
    size_t count = 0;
    PIR_EACH_USE (use, value)
        if (count++ == MAX_USES_CHECKED ||
            (pir_time_of(aliasing, use->op) > pir_time_of(aliasing, op) &&
             (sizes_count || !pir_reads_only_sizes(use->op))))
            return true;
    return false;
}

/* The pass spares a value that any inner region reads, and the result of an in-place op while the
 * name before it has a reader to come. A region does not keep the elements of an outer vector from
 * being freed. */
bool pir_read_protects(const pir_aliasing *aliasing, const pir_value *value, const pir_op *op)
{
    bool has_overwriter = false;
    size_t count = 0;
    if (value->type->kind != PIR_TYPE_TENSOR || !pir_is_shared(aliasing, value))
        return false;
    if (pir_alias_set_of(aliasing, value)->flags & PIR_IN_OUTER_VECTOR)
        return true;
    PIR_EACH_USE (use, value) {
        if (count++ == MAX_USES_CHECKED)
            return true;
        if (op->block == pir_value_block(value) && !pir_reads_only_sizes(use->op) &&
            pir_time_of(aliasing, use->op) > pir_time_of(aliasing, op))
            return false;
        has_overwriter |= use->op != op &&
                          (pir_op_has(use->op, PIR_WRITES) ||
                           (!pir_is_spared(value) && pir_op_is_a(use->op, PIR_HAS_INPLACE_FORM)));
    }
    return has_overwriter;
}

static size_t count_reads(const pir_op *op, const pir_value *value)
{
    size_t count = 0;
    size_t checked = 0;
    for (const pir_use *use = value->first_use; use && checked++ < MAX_USES_CHECKED;
         use = use->next)
        count += use->op == op;
    return count;
}

bool pir_outlasts(const pir_aliasing *aliasing, const pir_value *operand, const pir_op *op)
{
    return pir_value_has(aliasing, operand, PIR_IS_INPUT | PIR_IS_PARAMETER | PIR_IS_OUTPUT) ||
           pir_outermost_loop(op, pir_value_block(operand)) ||
           pir_may_be_read_after(aliasing, operand, op, true);
}

static bool note_yield(pir_aliasing *aliasing, const pir_op *yield)
{
    for (size_t i = 0; i < yield->num_operands; i++) {
        const pir_value *value = pir_operand(yield, i);
        if (!value)
            continue;
        if ((pir_value_block(value) != yield->block ||
             pir_value_has(aliasing, value, PIR_IS_YIELDED)) &&
            !share(aliasing, value, pir_op_parent(yield)))
            return false;
        aliasing->values.items[value->index].own_flags |= PIR_IS_YIELDED;
    }
    return true;
}

/* Only constants and other vectors stand between it and its one user. */
static bool is_used_at_once(const pir_op *combine)
{
    const pir_value *vector = pir_result(combine, 0);
    const pir_op *op = combine->next;
    if (!pir_value_has_one_use(vector))
        return !vector->first_use;
    for (int i = 0; op && op != vector->first_use->op && i < MAX_OPS_BEFORE_USER; i++)
        op = !op->num_operands || pir_op_has(op, PIR_PACKS) ? op->next : NULL;
    return op == vector->first_use->op;
}

bool pir_may_overwrite_element(const pir_op *op, const pir_op *previous)
{
    const pir_value *value = pir_op_is_a(op, PIR_HAS_INPLACE_FORM) ? pir_op_operand(op, 0) : NULL;
    for (int i = 0; value && previous && i < MAX_OPS_BEFORE_USER; i++, previous = previous->prev) {
        if (previous->num_operands && !pir_op_has(previous, PIR_PACKS))
            break;
        for (size_t j = 0; j < previous->num_operands; j++)
            if (pir_operand(previous, j) == value)
                return true;
    }
    return false;
}

/* Whether Paddle would merge a `combine` in a region with one outside it. A loop then frees the
 * elements after its first round, unless it also reads them directly. */
static bool has_outer_twin(const pir_op *combine)
{
    const pir_value *first = combine->block->region ? pir_op_operand(combine, 0) : NULL;
    size_t count = 0;
    for (const pir_use *use = first ? first->first_use : NULL; use; use = use->next) {
        const pir_op *other = use->op;
        bool is_twin = other->info == combine->info && other->block != combine->block &&
                       other->num_operands == combine->num_operands &&
                       pir_block_is_within(combine->block, other->block);
        for (size_t i = 0; is_twin && i < combine->num_operands; i++)
            is_twin = pir_operand(other, i) == pir_operand(combine, i);
        if (is_twin || count++ == MAX_USES_CHECKED)
            return true;
    }
    return false;
}

static bool note_outer_vector(pir_aliasing *aliasing, const pir_op *combine)
{
    bool enters_region = has_outer_twin(combine);
    PIR_EACH_USE (use, pir_result(combine, 0))
        enters_region |= use->op->block != combine->block;
    for (size_t i = 0; enters_region && i < combine->num_operands; i++) {
        const pir_value *element = pir_operand(combine, i);
        if (!element)
            continue;
        if (!share(aliasing, element, combine))
            return false;
        pir_alias_set_of(aliasing, element)->flags |= PIR_IN_OUTER_VECTOR;
    }
    return true;
}

/* The results are the only names that the elements have. */
static bool unpacks_for_good(const pir_op *split)
{
    const pir_value *vector = pir_operand(split, 0);
    return pir_value_has_one_use(vector) && pir_value_block(vector) == split->block &&
           !vector->is_arg && !pir_defining_op(vector)->info->sig->num_links;
}

static bool is_viewed(const pir_op *op, size_t index)
{
    const pir_signature *sig = op->info->sig;
    for (size_t i = 0; i < sig->num_links; i++)
        if (!sig->links[i].writes &&
            &sig->operands.items[sig->links[i].operand] == pir_slot_at(sig->operands, index))
            return true;
    return false;
}

static bool gives_second_name(const pir_aliasing *aliasing, const pir_op *op, size_t index)
{
    const pir_value *operand = pir_operand(op, index);
    const pir_value *result = pir_result_written_over(op, index);
    if (pir_op_has(op, PIR_ALIASES_ALL | PIR_WRITES_ALL) && op->num_results)
        return true;
    if (pir_op_has(op, PIR_LOOP))
        return index && (pir_outlasts(aliasing, operand, op) || count_reads(op, operand) > 1);
    if (result)
        return result->first_use && pir_outlasts(aliasing, operand, op);
    if (pir_op_has(op, PIR_PACKS))
        return !is_used_at_once(op);
    if (pir_op_has(op, PIR_UNPACKS))
        return !unpacks_for_good(op);
    return !pir_op_has(op, PIR_OUTPUT) && is_viewed(op, index);
}

bool pir_note_sharing(pir_aliasing *aliasing, const pir_op *op)
{
    if (pir_op_has(op, PIR_TERMINATOR))
        return note_yield(aliasing, op);
    if (pir_op_has(op, PIR_PACKS) && !note_outer_vector(aliasing, op))
        return false;
    for (size_t i = 0; i < op->num_operands; i++) {
        if (pir_operand(op, i) &&
            (gives_second_name(aliasing, op, i) || pir_could_be_target(op, i)) &&
            !share(aliasing, pir_operand(op, i), op))
            return false;
        if (pir_could_be_target(op, i) && !share(aliasing, pir_operand(op, 0), op))
            return false;
    }
    return true;
}

/* A `reshape` or a `scale` by 1 does no harm in place, but its result is then one more name. No
 * other reader is sure to prevent that, since Paddle Inference may merge it into an earlier one. */
bool pir_spread_sharing(pir_aliasing *aliasing)
{
    PIR_EACH_NESTED_OP (op, aliasing->module) {
        const pir_value *value = op->num_results ? pir_op_operand(op, 0) : NULL;
        if (value && pir_is_shared(aliasing, value) && !pir_is_spared(value) &&
            pir_op_is_a(op, PIR_HAS_INPLACE_FORM) &&
            !share(aliasing, pir_result(op, 0), sole_sharer(aliasing, value)))
            return false;
    }
    return true;
}
