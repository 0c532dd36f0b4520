/* Creating, changing and erasing ops. */
#include "ir/diagnostic.h"
#include "ir/module.h"

static void insert(pir_op *op, pir_block *block, pir_op *before)
{
    pir_note_edit(block->module, op);
    op->block = block;
    op->next = before;
    op->prev = before ? before->prev : block->last;
    *(op->prev ? &op->prev->next : &block->first) = op;
    *(before ? &before->prev : &block->last) = op;
}

static void take_out(pir_op *op)
{
    *(op->prev ? &op->prev->next : &op->block->first) = op->next;
    *(op->next ? &op->next->prev : &op->block->last) = op->prev;
}

static bool within_limits(const pir_module *module, const pir_op_info *info, size_t num_operands,
                          size_t num_results, pir_location location)
{
    if (num_operands > PIR_MAX_OPERANDS || num_results > PIR_MAX_OPERANDS)
        return PIR_FAIL(module->ctx, location,
                        "%.*s has %zu operands and %zu results; the limit is %d of each",
                        PIR_SPAN_ARGS(info->name), num_operands, num_results, PIR_MAX_OPERANDS);
    if (module->op_limit >= PIR_MAX_VALUES || module->value_limit + num_results > PIR_MAX_VALUES)
        return PIR_FAIL(module->ctx, location,
                        "the program has more ops or values than the limit of %d", PIR_MAX_VALUES);
    return true;
}

pir_op *pir_op_create(pir_block *block, pir_op *before, const pir_op_info *info,
                      size_t num_operands, size_t num_results, pir_location location)
{
    pir_module *module = block->module;
    if (!info || !within_limits(module, info, num_operands, num_results, location))
        return NULL;
    pir_op *op = pir_arena_alloc(&module->arena, sizeof *op + num_results * sizeof(pir_value) +
                                                     num_operands * sizeof(pir_use));
    if (!op)
        return NULL;
    op->info = info;
    op->index = module->op_limit++;
    op->num_results = (uint16_t)num_results;
    op->num_operands = (uint16_t)num_operands;
    op->line = location.line;
    op->column = location.column;
    for (uint32_t i = 0; i < num_results; i++) {
        pir_result(op, i)->index = module->value_limit++;
        pir_result(op, i)->position = i;
    }
    pir_prefetch(op, PIR_PREFETCH_DISTANCE);
    for (size_t i = 0; i < num_operands; i++)
        pir_operand_use(op, i)->op = op;
    insert(op, block, before);
    module->num_ops++;
    if (!location.file || location.file == module->file)
        return op;
    if (pir_op_need_extra(op)) {
        op->extra->file = location.file;
        return op;
    }
    pir_op_drop(op);
    return NULL;
}

pir_op_extra *pir_op_need_extra(pir_op *op)
{
    if (!op->extra && (op->extra = pir_arena_alloc(&op->block->module->arena, sizeof *op->extra)))
        op->extra->id = -1;
    return op->extra;
}

bool pir_op_move(pir_op *op, pir_block *block, pir_op *before)
{
    for (const pir_op *outer = pir_block_parent(block); outer; outer = pir_op_parent(outer))
        if (outer == op)
            return pir_op_error(op, "cannot move into itself");
    if (block->module != op->block->module || (before && before->block != block))
        return pir_op_error(op, "can move only to before an op of the given block, in its module");
    if (before != op) {
        take_out(op);
        insert(op, block, before);
    }
    return true;
}

void pir_op_drop(pir_op *op)
{
    PIR_EACH_BLOCK (block, op)
        for (pir_op *inner = block->last, *prev; inner; inner = prev) {
            prev = inner->prev;
            pir_op_drop(inner);
        }
    for (size_t i = 0; i < op->num_operands; i++)
        pir_op_set_operand(op, i, NULL);
    pir_note_change(op);
    take_out(op);
    op->erased_from = op->block->module;
    op->erased_from->num_ops--;
    op->block = NULL;
}

bool pir_op_is_used(const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_result(op, i)->first_use)
            return true;
    return false;
}

bool pir_op_erase(pir_op *op)
{
    if (pir_op_is_used(op))
        return pir_op_error(op, "cannot be erased while a result is used");
    pir_op_drop(op);
    return true;
}

const char *pir_op_name(const pir_op *op)
{
    return op->info->name.data;
}

bool pir_op_is_erased(const pir_op *op)
{
    return op && !op->block;
}

int64_t pir_op_id(const pir_op *op)
{
    return op->extra ? op->extra->id : -1;
}

pir_block *pir_op_block(const pir_op *op)
{
    return op->block;
}

pir_op *pir_op_next(const pir_op *op)
{
    return op->next;
}

pir_op *pir_op_prev(const pir_op *op)
{
    return op && op->block ? op->prev : NULL;
}

size_t pir_op_num_operands(const pir_op *op)
{
    return op->num_operands;
}

pir_value *pir_op_operand(const pir_op *op, size_t index)
{
    return op && index < op->num_operands ? pir_operand(op, index) : NULL;
}

void pir_op_set_operand(pir_op *op, size_t index, pir_value *value)
{
    pir_use *use = pir_operand_use(op, index);
    pir_note_edit(op->block->module, op);
    if (use->value) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
    }
    pir_use_attach(use, value);
}

size_t pir_op_num_results(const pir_op *op)
{
    return op->num_results;
}

pir_value *pir_op_result(const pir_op *op, size_t index)
{
    return op && index < op->num_results ? pir_result(op, index) : NULL;
}

size_t pir_op_num_regions(const pir_op *op)
{
    return pir_num_regions(op);
}

pir_region *pir_op_region(const pir_op *op, size_t index)
{
    return &op->extra->regions[index];
}

const pir_attr *pir_op_attr(const pir_op *op, const char *name)
{
    return pir_attrs_get(op->attrs, name);
}

size_t pir_op_num_attrs(const pir_op *op)
{
    return op->attrs.dict->count;
}

pir_named_attr pir_op_attr_at(const pir_op *op, size_t index)
{
    return pir_attrs_at(op->attrs, index);
}

static bool change_attr(pir_op *op, const char *name, const pir_attr *value)
{
    pir_attrs old = op->attrs;
    pir_note_change(op);
    op->attrs = pir_attrs_with(pir_op_context(op), old, name, value);
    if (op->attrs.dict && pir_op_classify(op)) {
        pir_note_change(op);
        return true;
    }
    op->attrs = old;
    return false;
}

bool pir_op_set_attr(pir_op *op, const char *name, const pir_attr *value)
{
    return value && change_attr(op, name, value);
}

bool pir_op_remove_attr(pir_op *op, const char *name)
{
    return change_attr(op, name, NULL);
}
