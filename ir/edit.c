#include "ir/edit.h"

#include "ir/names.h"
#include "support/number.h"

bool pir_block_error(const pir_block *block, const char *format, ...)
{
    char message[PIR_MAX_MESSAGE];
    va_list args;
    va_start(args, format);
    pir_vformat(message, sizeof message, format, args);
    va_end(args);
    if (block->region)
        return pir_op_error(block->region->op, "has a block that %s", message);
    return PIR_FAIL(block->module->ctx, ((pir_location){block->module->file}),
                    "the module's body %s", message);
}

bool pir_check_block(const pir_block *block)
{
    return block && (!block->is_erased || pir_block_error(block, "has been erased"));
}

bool pir_check_value(const pir_value *value)
{
    if (!value || !value->is_arg)
        return value && pir_check_op(pir_defining_op(value));
    const pir_arg *arg = pir_as_arg(value);
    return pir_check_block(arg->block) &&
           (!arg->is_erased || pir_block_error(arg->block, "no longer has this argument"));
}

bool pir_check_index(const pir_op *op, const char *noun, size_t index, size_t count, size_t limit)
{
    return index < limit || pir_op_error(op, "has %zu %s%s, so the index %zu is past the end",
                                         count, noun, pir_plural(count), index);
}

bool pir_check_attr(const pir_op *op, pir_named_attr attr)
{
    if (!attr.name)
        return pir_op_error(op, "cannot have an attribute whose name is NULL");
    if (!pir_is_attr_name(attr.name))
        return pir_op_error(op, "cannot have an attribute '%s': text cannot spell that name",
                            attr.name);
    if (!attr.value)
        return pir_op_error(op, "has no value for its attribute '%s'", attr.name);
    return attr.value->ctx == pir_op_context(op) ||
           pir_op_error(op, "cannot have a value of another context as its attribute '%s'",
                        attr.name);
}

const char *pir_type_fault(const pir_context *ctx, const pir_type *type)
{
    return !type ? "is NULL" : type->ctx != ctx ? "belongs to another context" : NULL;
}

bool pir_reclassify(pir_op *op)
{
    op->must_match |= op->info->sig == op->info->row;
    return pir_op_classify(op);
}

size_t pir_block_depth(const pir_block *block)
{
    size_t depth = 0;
    for (; block->region; depth++)
        block = block->region->op->block;
    return depth;
}

bool pir_op_encloses(const pir_op *op, const pir_block *block)
{
    while (block->region && block->region->op != op)
        block = block->region->op->block;
    return block->region != NULL;
}

bool pir_block_fits_at(const pir_block *block, size_t depth)
{
    PIR_EACH_OP (op, block)
        PIR_EACH_BLOCK (inner, op)
            if (!pir_block_fits_at(inner, depth + 1))
                return false;
    return depth <= PIR_MAX_NESTING;
}

bool pir_nests_too_deep(const pir_op *op)
{
    return pir_op_error(op, "would nest regions deeper than the limit of %d", PIR_MAX_NESTING);
}

typedef struct scope {
    const pir_block *block;
    const pir_op *spared;
} scope;

static const pir_op *user_of_value(scope s, const pir_value *value)
{
    PIR_EACH_USE (use, value)
        if (!pir_block_is_within(use->op->block, s.block) && use->op != s.spared &&
            !pir_op_encloses(s.spared, use->op->block))
            return use->op;
    return NULL;
}

static const pir_op *user_of_block(scope s, const pir_block *block)
{
    const pir_op *user = NULL;
    for (size_t i = 0; !user && i < block->num_args; i++)
        user = user_of_value(s, block->args[i]);
    PIR_EACH_OP (op, block) {
        for (size_t i = 0; !user && i < op->num_results; i++)
            user = user_of_value(s, pir_result(op, i));
        PIR_EACH_BLOCK (inner, op)
            user = user ? user : user_of_block(s, inner);
    }
    return user;
}

const pir_op *pir_block_outer_user(const pir_block *block, const pir_op *spared)
{
    return user_of_block((scope){block, spared}, block);
}
