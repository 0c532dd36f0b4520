/* Regions, blocks, and walks over them. */
#include "ir/module.h"

pir_op *pir_region_op(const pir_region *region)
{
    return region->op;
}

pir_block *pir_region_first_block(const pir_region *region)
{
    return region->first;
}

pir_block *pir_region_add_block(pir_region *region)
{
    pir_module *module = region->op->block->module;
    pir_block *block = pir_arena_alloc(&module->arena, sizeof *block);
    if (!block)
        return NULL;
    pir_note_edit(module, region->op);
    block->module = module;
    block->region = region;
    *(region->last ? &region->last->next : &region->first) = block;
    return region->last = block;
}

/* An array in an arena is full when its count is 0 or a power of two. Returns it with room for one
 * more. */
static void *with_room(pir_arena *arena, void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    void *grown = pir_arena_alloc(arena, (count ? 2 * count : 1) * size);
    return grown && count ? memcpy(grown, items, count * size) : grown;
}

pir_region *pir_op_add_region(pir_op *op)
{
    pir_op_extra *extra = pir_op_need_extra(op);
    if (!extra)
        return NULL;
    pir_region *regions =
        with_room(&op->block->module->arena, extra->regions, extra->num_regions, sizeof *regions);
    if (!regions)
        return NULL;
    for (size_t i = 0; regions != extra->regions && i < extra->num_regions; i++)
        for (pir_block *block = regions[i].first; block; block = block->next)
            block->region = &regions[i];
    extra->regions = regions;
    regions[extra->num_regions] = (pir_region){.op = op};
    return &regions[extra->num_regions++];
}

pir_block *pir_block_next(const pir_block *block)
{
    return block->next;
}

pir_op *pir_block_parent(const pir_block *block)
{
    return block->region ? block->region->op : NULL;
}

pir_module *pir_block_module(const pir_block *block)
{
    return block->module;
}

pir_op *pir_block_first_op(const pir_block *block)
{
    return block->first;
}

pir_op *pir_block_last_op(const pir_block *block)
{
    return block->last;
}

bool pir_block_is_within(const pir_block *block, const pir_block *outer)
{
    while (block != outer && block->region)
        block = block->region->op->block;
    return block == outer;
}

const pir_op *pir_block_yield(const pir_block *block)
{
    return block && block->last && pir_op_has(block->last, PIR_TERMINATOR) ? block->last : NULL;
}

pir_value *pir_block_add_arg(pir_block *block, const pir_type *type, const char *keyword)
{
    pir_module *module = block->module;
    if (!type || (keyword && !(keyword = pir_intern(module->ctx, pir_span_of(keyword)))))
        return NULL;
    pir_value **args = with_room(&module->arena, block->args, block->num_args, sizeof *args);
    pir_arg *arg = args ? pir_arena_alloc(&module->arena, sizeof *arg) : NULL;
    if (!arg)
        return NULL;
    arg->value = (pir_value){
        .type = type, .index = module->value_limit++, .position = block->num_args, .is_arg = true};
    pir_note_edit(module, pir_block_parent(block));
    arg->block = block;
    arg->keyword = keyword;
    block->args = args;
    return args[block->num_args++] = &arg->value;
}

bool pir_block_take_arg(pir_block *block, pir_value *arg)
{
    pir_block *home = pir_as_arg(arg)->block;
    pir_value **args = with_room(&block->module->arena, block->args, block->num_args, sizeof *args);
    if (!args)
        return false;
    home->num_args--;
    for (size_t i = arg->position; i < home->num_args; i++)
        (home->args[i] = home->args[i + 1])->position = i;
    pir_as_arg(arg)->block = block;
    arg->position = block->num_args;
    block->args = args;
    args[block->num_args++] = arg;
    return true;
}

size_t pir_block_num_args(const pir_block *block)
{
    return block->num_args;
}

pir_value *pir_block_arg(const pir_block *block, size_t index)
{
    return block->args[index];
}

pir_block *pir_op_block_from(const pir_op *op, size_t region)
{
    for (; region < pir_num_regions(op); region++)
        if (op->extra->regions[region].first)
            return op->extra->regions[region].first;
    return NULL;
}

pir_block *pir_block_following(const pir_block *block)
{
    if (block->next || !block->region)
        return block->next;
    const pir_op *op = block->region->op;
    return pir_op_block_from(op, (size_t)(block->region - op->extra->regions) + 1);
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

bool pir_block_walk(pir_block *block, pir_walk_order order, pir_walk_fn *visit, void *user)
{
    for (pir_op *op = block->first, *next; op; op = next) {
        next = op->next;
        pir_walk_step step = order == PIR_PRE_ORDER ? visit(op, user) : PIR_WALK_ON;
        if (step == PIR_WALK_ON && op->block) {
            PIR_EACH_BLOCK (inner, op)
                if (!pir_block_walk(inner, order, visit, user))
                    return false;
        }
        if (step == PIR_WALK_STOP || (order == PIR_POST_ORDER && visit(op, user) == PIR_WALK_STOP))
            return false;
    }
    return true;
}
