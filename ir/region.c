/* An op's regions, and the blocks in them. No edit nests them deeper than PIR_MAX_NESTING, so code
 * may recurse into them even if the module does not verify. */
#include "ir/edit.h"

size_t pir_op_num_regions(const pir_op *op)
{
    return op ? pir_num_regions(op) : 0;
}

pir_region *pir_op_region(const pir_op *op, size_t index)
{
    return index < pir_op_num_regions(op) ? pir_extra(op)->regions[index] : NULL;
}

pir_op *pir_region_op(const pir_region *region)
{
    return region ? region->op : NULL;
}

pir_block *pir_region_first_block(const pir_region *region)
{
    return region ? region->first : NULL;
}

pir_region *pir_op_create_region(pir_op *op)
{
    pir_arena *arena = &op->block->module->arena;
    if (pir_num_regions(op) == PIR_MAX_OPERANDS) {
        pir_op_error(op, "has more regions than the limit of %d", PIR_MAX_OPERANDS);
        return NULL;
    }
    pir_op_extra *extra = pir_op_need_extra(op);
    pir_region **regions =
        extra ? pir_with_room(arena, extra->regions, extra->num_regions, sizeof *regions) : NULL;
    pir_region *region = regions ? pir_arena_alloc(arena, sizeof *region) : NULL;
    if (!region)
        return NULL;
    *region = (pir_region){.op = op, .position = extra->num_regions};
    extra->regions = regions;
    return regions[extra->num_regions++] = region;
}

pir_region *pir_op_add_region(pir_op *op)
{
    pir_region *region = pir_check_op(op) ? pir_op_create_region(op) : NULL;
    if (!region)
        return NULL;
    pir_note_edit(op->block->module, op);
    if (pir_reclassify(op))
        return region;
    pir_extra(op)->num_regions--;
    return NULL;
}

static void append(pir_region *region, pir_block *block)
{
    block->region = region;
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
    pir_note_edit(block->module, region->op);
}

pir_block *pir_region_add_block(pir_region *region)
{
    if (!pir_check_op(pir_region_op(region)))
        return NULL;
    const pir_block *outer = region->op->block;
    if (pir_block_depth(outer) == PIR_MAX_NESTING) {
        pir_nests_too_deep(region->op);
        return NULL;
    }
    pir_block *block = pir_arena_alloc(&outer->module->arena, sizeof *block);
    if (!block)
        return NULL;
    block->module = outer->module;
    append(region, block);
    return block;
}

static bool can_take_body(const pir_op *op, const pir_region *source)
{
    if (!source || pir_op_module(source->op) != op->block->module)
        return pir_op_error(op, "can take a body only from a region of its module");
    if (!pir_check_op(source->op))
        return false;
    for (const pir_block *block = source->first; block; block = block->next) {
        if (pir_block_is_within(op->block, block))
            return pir_op_error(op, "cannot take the body that it lies in");
        if (!pir_block_fits_at(block, pir_block_depth(op->block) + 1))
            return pir_nests_too_deep(op);
    }
    return true;
}

bool pir_region_take_body(pir_region *region, pir_region *source)
{
    if (!pir_check_op(pir_region_op(region)) || !can_take_body(region->op, source))
        return false;
    pir_block *first = source->first;
    source->first = source->last = NULL;
    pir_note_edit(source->op->block->module, source->op);
    for (pir_block *block = first; block; block = block->next)
        append(region, block);
    return true;
}

static void take_out(const pir_block *block)
{
    pir_region *region = block->region;
    pir_block *prev = NULL;
    for (pir_block *other = region->first; other != block; other = other->next)
        prev = other;
    *(prev ? &prev->next : &region->first) = block->next;
    if (!block->next)
        region->last = prev;
    pir_note_edit(block->module, region->op);
}

bool pir_block_erase(pir_block *block)
{
    if (!pir_check_block(block))
        return false;
    if (!block->region)
        return pir_block_error(block, "cannot be erased");
    const pir_op *user = pir_block_outer_user(block, NULL);
    if (user) {
        pir_block_error(block, "cannot be erased while a value in it is used outside");
        pir_op_report(user, PIR_NOTE, "uses it");
        return false;
    }
    pir_block_drop_contents(block);
    take_out(block);
    return true;
}
