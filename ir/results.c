/* An op's results. A result finds its op by its address, so another number of them takes a new op.
 */
#include "ir/edit.h"

size_t pir_op_num_results(const pir_op *op)
{
    return op ? op->num_results : 0;
}

pir_value *pir_op_result(const pir_op *op, size_t index)
{
    return op && index < op->num_results ? pir_result(op, index) : NULL;
}

typedef struct change {
    size_t index;
    const pir_type *inserted; /* NULL if the result there is erased */
} change;

/* The old position of the new result `index`; SIZE_MAX for the inserted one. */
static size_t old_position(change c, size_t index)
{
    if (index < c.index)
        return index;
    return !c.inserted ? index + 1 : index == c.index ? SIZE_MAX : index - 1;
}

static const pir_attr *shifted_marks(const pir_op *heir, const pir_attr *marks, change c)
{
    pir_context *ctx = pir_op_context(heir);
    const pir_attr **items = pir_alloc(ctx, heir->num_results, sizeof *items);
    if (!items)
        return NULL;
    for (size_t i = 0; i < heir->num_results; i++) {
        size_t old = old_position(c, i);
        items[i] = old == SIZE_MAX ? pir_attr_bool(ctx, false) : marks->items[old];
    }
    marks = pir_attr_array(ctx, items, heir->num_results);
    free(items);
    return marks;
}

/* The cached attributes have an item for each result, which must stay with that result. */
static bool inherit_attrs(pir_op *heir, const pir_op *op, change c)
{
    pir_context *ctx = pir_op_context(op);
    heir->attrs = op->attrs;
    for (size_t i = 0; heir->attrs.dict && i < PIR_NUM_CACHED_ATTRS; i++) {
        const pir_attr *marks = op->attrs.dict->cached[i];
        if (!marks || marks->kind != PIR_ATTR_ARRAY || marks->size != op->num_results)
            continue;
        if (!(marks = shifted_marks(heir, marks, c)))
            return false;
        heir->attrs = pir_attrs_with(ctx, heir->attrs, ctx->hooks->cached[i], marks);
    }
    return heir->attrs.dict != NULL;
}

/* All that can fail. The heir only borrows the regions, which its classification depends on. */
static bool prepare_heir(pir_op *heir, const pir_op *op, change c)
{
    heir->built = op->built;
    heir->must_match = op->must_match;
    for (size_t i = 0; i < op->num_operands; i++)
        pir_use_attach(pir_operand_use(heir, i), pir_operand(op, i));
    for (size_t i = 0; i < heir->num_results; i++) {
        size_t old = old_position(c, i);
        pir_result(heir, i)->type = old == SIZE_MAX ? c.inserted : pir_result(op, old)->type;
    }
    if (!inherit_attrs(heir, op, c) || (op->has_extra && !pir_op_need_extra(heir)))
        return false;
    if (op->has_extra) {
        *pir_extra(heir) = *pir_extra(op);
        pir_extra(heir)->trailer = (pir_span){0}; /* it describes the old results */
    }
    return pir_reclassify(heir);
}

static void drop_without_regions(pir_op *op)
{
    if (op->has_extra)
        pir_extra(op)->num_regions = 0;
    pir_op_drop(op);
}

/* The heir goes after the op, so that a builder that stood before the op stands before it. */
static pir_op *change_results(pir_op *op, change c)
{
    size_t count = c.inserted ? op->num_results + 1U : op->num_results - 1U;
    pir_op *heir =
        pir_op_create(op->block, op->next, op->info, op->num_operands, count, pir_op_location(op));
    if (!heir)
        return NULL;
    if (!prepare_heir(heir, op, c)) {
        heir->attrs.dict = NULL;
        drop_without_regions(heir);
        return NULL;
    }
    for (size_t i = 0; i < pir_num_regions(heir); i++)
        pir_extra(heir)->regions[i]->op = heir;
    for (size_t i = 0; i < count; i++)
        if (old_position(c, i) != SIZE_MAX)
            pir_move_uses(pir_result(op, old_position(c, i)), pir_result(heir, i));
    drop_without_regions(op);
    pir_note_change(heir);
    return heir;
}

pir_op *pir_op_insert_result(pir_op *op, size_t index, const pir_type *type)
{
    if (!pir_check_op(op) ||
        !pir_check_index(op, "result", index, op->num_results, op->num_results + 1U))
        return NULL;
    const char *fault = pir_type_fault(pir_op_context(op), type);
    if (!fault)
        return change_results(op, (change){index, type});
    pir_op_error(op, "cannot have a result whose type %s", fault);
    return NULL;
}

pir_op *pir_op_erase_result(pir_op *op, size_t index)
{
    if (!pir_check_op(op) ||
        !pir_check_index(op, "result", index, op->num_results, op->num_results))
        return NULL;
    if (!pir_result(op, index)->first_use)
        return change_results(op, (change){index});
    pir_op_error(op, "cannot lose its result %zu while that is used", index);
    return NULL;
}
