/* Blocks, and walks over them. */
#include "ir/edit.h"

pir_block *pir_block_next(const pir_block *block)
{
    return block ? block->next : NULL;
}

pir_op *pir_block_parent(const pir_block *block)
{
    return pir_region_op(pir_block_region(block));
}

pir_region *pir_block_region(const pir_block *block)
{
    return block ? block->region : NULL;
}

bool pir_block_is_erased(const pir_block *block)
{
    return block && block->is_erased;
}

pir_module *pir_block_module(const pir_block *block)
{
    return block ? block->module : NULL;
}

pir_op *pir_block_first_op(const pir_block *block)
{
    return block ? block->first : NULL;
}

pir_op *pir_block_last_op(const pir_block *block)
{
    return block ? block->last : NULL;
}

bool pir_block_is_within(const pir_block *block, const pir_block *outer)
{
    while (block && block != outer && block->region)
        block = block->region->op->block;
    return block && block == outer;
}

const pir_op *pir_block_yield(const pir_block *block)
{
    return block && block->last && pir_op_has(block->last, PIR_TERMINATOR) ? block->last : NULL;
}

pir_block *pir_op_block_from(const pir_op *op, size_t region)
{
    for (; region < pir_num_regions(op); region++)
        if (pir_extra(op)->regions[region]->first)
            return pir_extra(op)->regions[region]->first;
    return NULL;
}

pir_block *pir_block_following(const pir_block *block)
{
    if (block->next || !block->region)
        return block->next;
    return pir_op_block_from(block->region->op, block->region->position + 1U);
}

static pir_op *first_op_from(const pir_block *block)
{
    while (block && !block->first)
        block = pir_block_following(block);
    return block ? block->first : NULL;
}

pir_op *pir_op_following(const pir_op *op, const pir_op *root)
{
    pir_op *next = first_op_from(pir_op_block_from(op, 0));
    for (; !next && op && op != root; op = pir_op_parent(op))
        next = op->next ? op->next : first_op_from(pir_block_following(op->block));
    return next;
}

/* Where to go on after a visit to `op`, which `next` followed before it. */
static pir_op *resume_at(const pir_block *block, const pir_op *op, pir_op *next)
{
    while (next && !next->block)
        next = next->next;
    if (!next || next->block == block)
        return next;
    return op->block == block ? op->next : NULL;
}

static bool walk(pir_block *block, pir_walk_order order, pir_walk_fn *visit, void *user)
{
    for (pir_op *op = block->first, *next; op; op = resume_at(block, op, next)) {
        next = op->next;
        pir_walk_step step = order == PIR_PRE_ORDER ? visit(op, user) : PIR_WALK_ON;
        if (step == PIR_WALK_ON && op->block) {
            PIR_EACH_BLOCK (inner, op)
                if (!walk(inner, order, visit, user))
                    return false;
        }
        if (order == PIR_POST_ORDER && op->block)
            step = visit(op, user);
        if (step == PIR_WALK_STOP)
            return false;
    }
    return true;
}

bool pir_block_walk(pir_block *block, pir_walk_order order, pir_walk_fn *visit, void *user)
{
    if (!pir_check_block(block))
        return false;
    if (!visit)
        return pir_block_error(block, "cannot be walked with a function that is NULL");
    if (order != PIR_PRE_ORDER && order != PIR_POST_ORDER)
        return pir_block_error(block, "cannot be walked: %d is not an order", (int)order);
    return walk(block, order, visit, user);
}
