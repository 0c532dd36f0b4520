/* Creating, moving and erasing ops. */
#include "ir/edit.h"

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
    if (block->is_erased) {
        pir_check_block(block);
        return NULL;
    }
    if (!info || !within_limits(module, info, num_operands, num_results, location))
        return NULL;
    pir_op *op = pir_arena_alloc(&module->arena, sizeof *op + num_results * sizeof(pir_value) +
                                                     num_operands * sizeof(pir_use));
    if (!op)
        return NULL;
    *op = (pir_op){.info = info,
                   .index = module->op_limit++,
                   .num_results = (uint16_t)num_results,
                   .num_operands = (uint16_t)num_operands,
                   .line = location.line,
                   .column = location.column};
    pir_value *results = pir_result(op, 0);
    pir_use *uses = (pir_use *)(results + num_results);
    for (uint32_t i = 0; i < num_results; i++)
        results[i] = (pir_value){.index = module->value_limit++, .position = i};
    pir_prefetch(op, PIR_PREFETCH_DISTANCE);
    for (size_t i = 0; i < num_operands; i++)
        uses[i].op = op;
    insert(op, block, before);
    module->num_ops++;
    if (!location.file || location.file == module->file)
        return op;
    if (pir_op_need_extra(op)) {
        pir_extra(op)->file = location.file;
        return op;
    }
    pir_op_drop(op);
    return NULL;
}

pir_op_extra *pir_op_need_extra(pir_op *op)
{
    if (op->has_extra)
        return pir_extra(op);
    pir_module *module = op->block->module;
    pir_op_extra *extra = pir_arena_alloc(&module->arena, sizeof *extra);
    if (!extra || !PIR_RESERVE(module->ctx, &module->extras, (size_t)op->index + 1))
        return NULL;
    extra->id = -1;
    op->has_extra = true;
    return module->extras.items[op->index] = extra;
}

static bool can_move(const pir_op *op, const pir_block *block, const pir_op *before)
{
    if (!block || block->module != op->block->module || (before && before->block != block))
        return pir_op_error(op, "can move only to before an op of the given block, in its module");
    if (block->is_erased)
        return pir_op_error(op, "cannot move into a block that has been erased");
    if (!pir_num_regions(op) || block == op->block)
        return true;
    if (pir_op_encloses(op, block))
        return pir_op_error(op, "cannot move into itself");
    size_t depth = pir_block_depth(block);
    if (depth <= pir_block_depth(op->block))
        return true;
    PIR_EACH_BLOCK (inner, op)
        if (!pir_block_fits_at(inner, depth + 1))
            return pir_nests_too_deep(op);
    return true;
}

bool pir_op_move(pir_op *op, pir_block *block, pir_op *before)
{
    if (!pir_check_op(op) || !can_move(op, block, before))
        return false;
    if (before != op) {
        take_out(op);
        insert(op, block, before);
    }
    return true;
}

void pir_block_drop_contents(pir_block *block)
{
    for (pir_op *op = block->last, *prev; op; op = prev) {
        prev = op->prev;
        pir_op_drop(op);
    }
    block->is_erased = true;
}

void pir_op_drop(pir_op *op)
{
    PIR_EACH_BLOCK (block, op)
        pir_block_drop_contents(block);
    for (size_t i = 0; i < op->num_operands; i++)
        pir_use_detach(pir_operand_use(op, i));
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
    if (!pir_check_op(op))
        return false;
    if (pir_op_is_used(op))
        return pir_op_error(op, "cannot be erased while a result is used");
    PIR_EACH_BLOCK (block, op) {
        const pir_op *user = pir_block_outer_user(block, op);
        if (user) {
            pir_op_error(op, "cannot be erased while a value in it is used outside");
            pir_op_report(user, PIR_NOTE, "uses it");
            return false;
        }
    }
    pir_op_drop(op);
    return true;
}

const char *pir_op_name(const pir_op *op)
{
    return op ? op->info->name.data : NULL;
}

bool pir_op_is_erased(const pir_op *op)
{
    return op && !op->block;
}

int64_t pir_op_id(const pir_op *op)
{
    return op && op->has_extra ? pir_extra(op)->id : -1;
}

pir_block *pir_op_block(const pir_op *op)
{
    return op ? op->block : NULL;
}

pir_op *pir_op_next(const pir_op *op)
{
    return op ? op->next : NULL;
}

pir_op *pir_op_prev(const pir_op *op)
{
    return op && op->block ? op->prev : NULL;
}

bool pir_op_is_before(const pir_op *op, const pir_op *other)
{
    if (!pir_op_block(op) || pir_op_block(other) != op->block)
        return false;
    do
        op = op->next;
    while (op && op != other);
    return op != NULL;
}
