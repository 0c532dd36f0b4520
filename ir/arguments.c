/* A block's arguments. */
#include "ir/edit.h"
#include "ir/names.h"

size_t pir_block_num_args(const pir_block *block)
{
    return block ? block->num_args : 0;
}

pir_value *pir_block_arg(const pir_block *block, size_t index)
{
    return index < pir_block_num_args(block) ? block->args[index] : NULL;
}

static bool make_room(pir_block *block)
{
    pir_value **args =
        pir_with_room(&block->module->arena, block->args, block->num_args, sizeof *args);
    if (args)
        block->args = args;
    return args != NULL;
}

static void put_in(pir_block *block, size_t index, pir_value *arg)
{
    for (size_t i = block->num_args++; i > index; i--)
        (block->args[i] = block->args[i - 1])->position = i;
    (block->args[index] = arg)->position = index;
    pir_as_arg(arg)->block = block;
    pir_note_edit(block->module, pir_block_parent(block));
}

static void take_out(const pir_value *arg)
{
    pir_block *block = pir_as_arg(arg)->block;
    block->num_args--;
    for (size_t i = arg->position; i < block->num_args; i++)
        (block->args[i] = block->args[i + 1])->position = i;
    pir_note_edit(block->module, pir_block_parent(block));
}

static bool check_index(const pir_block *block, size_t index, size_t limit)
{
    return index < limit ||
           pir_block_error(block, "takes %u argument%s, so the index %zu is past the end",
                           block->num_args, pir_plural(block->num_args), index);
}

static bool check_new_arg(const pir_block *block, const pir_type *type, const char *keyword)
{
    const char *fault = pir_type_fault(block->module->ctx, type);
    if (fault)
        return pir_block_error(block, "cannot take an argument whose type %s", fault);
    if (keyword && !pir_is_one_name(keyword, pir_ends_value_name))
        return pir_block_error(block, "cannot take the keyword '%s': text cannot spell that name",
                               keyword);
    return block->module->value_limit < PIR_MAX_VALUES ||
           pir_block_error(block, "would pass the limit of %d values", PIR_MAX_VALUES);
}

pir_value *pir_block_insert_arg(pir_block *block, size_t index, const pir_type *type,
                                const char *keyword)
{
    if (!pir_check_block(block) || !check_index(block, index, block->num_args + 1U) ||
        !check_new_arg(block, type, keyword))
        return NULL;
    pir_module *module = block->module;
    if (keyword && !(keyword = pir_intern(module->ctx, pir_span_of(keyword))))
        return NULL;
    pir_arg *arg = make_room(block) ? pir_arena_alloc(&module->arena, sizeof *arg) : NULL;
    if (!arg)
        return NULL;
    arg->value = (pir_value){.type = type, .index = module->value_limit++, .is_arg = true};
    arg->keyword = keyword;
    put_in(block, index, &arg->value);
    return &arg->value;
}

pir_value *pir_block_add_arg(pir_block *block, const pir_type *type, const char *keyword)
{
    return pir_block_insert_arg(block, pir_block_num_args(block), type, keyword);
}

bool pir_block_erase_arg(pir_block *block, size_t index)
{
    if (!pir_check_block(block) || !check_index(block, index, block->num_args))
        return false;
    pir_value *arg = block->args[index];
    if (arg->first_use)
        return pir_block_error(block, "cannot lose its argument %zu while that is used", index);
    take_out(arg);
    pir_as_arg(arg)->is_erased = true;
    return true;
}

bool pir_block_take_arg(pir_block *block, pir_value *arg)
{
    if (!make_room(block))
        return false;
    take_out(arg);
    put_in(block, block->num_args, arg);
    return true;
}
