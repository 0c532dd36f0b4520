/* Copies of ops and modules. */
#include "ir/module.h"

typedef struct value_pair {
    const pir_value *original;
    pir_value *copy;
} value_pair;

typedef struct cloner {
    pir_arena arena;
    pir_table copies; /* of value_pair */
} cloner;

static uint64_t hash_value(const pir_value *value)
{
    return pir_hash(&value->index, sizeof value->index, 0);
}

static bool is_pair_of(const void *item, const void *key)
{
    return ((const value_pair *)item)->original == key;
}

static bool remember(cloner *c, const pir_value *original, pir_value *copy)
{
    value_pair *pair = pir_arena_copy(&c->arena, &(value_pair){original, copy}, sizeof *pair);
    return pir_table_add(c->arena.ctx, &c->copies, hash_value(original), pair);
}

/* A value that was not copied stands for itself. */
static pir_value *copy_of(const cloner *c, pir_value *value)
{
    value_pair *pair =
        value ? pir_table_find(&c->copies, hash_value(value), is_pair_of, value) : NULL;
    return pair ? pair->copy : value;
}

static pir_op *clone_op(cloner *c, const pir_op *op, pir_block *block, pir_op *before);

static bool clone_block(cloner *c, const pir_block *block, pir_block *copy)
{
    for (size_t i = 0; i < block->num_args; i++) {
        const pir_arg *arg = pir_as_arg(block->args[i]);
        pir_value *value = pir_block_add_arg(copy, arg->value.type, arg->keyword);
        if (!value || !remember(c, &arg->value, value))
            return false;
        pir_as_arg(value)->attrs = arg->attrs;
    }
    PIR_EACH_OP (op, block)
        if (!clone_op(c, op, copy, NULL))
            return false;
    return true;
}

static bool clone_extra(cloner *c, const pir_op *op, pir_op *copy)
{
    if (!pir_op_need_extra(copy))
        return false;
    *pir_extra(copy) = *pir_extra(op);
    pir_extra(copy)->num_regions = 0;
    pir_module *module = copy->block->module;
    if (module == op->block->module && pir_extra(op)->id >= 0)
        pir_extra(copy)->id = ++module->last_id;
    for (size_t i = 0; i < pir_extra(op)->num_regions; i++) {
        pir_region *region = pir_op_create_region(copy);
        if (!region)
            return false;
        for (const pir_block *block = pir_extra(op)->regions[i]->first; block; block = block->next)
            if (!pir_region_add_block(region) || !clone_block(c, block, region->last))
                return false;
    }
    return true;
}

static pir_op *clone_op(cloner *c, const pir_op *op, pir_block *block, pir_op *before)
{
    pir_op *copy = pir_op_create(block, before, op->info, op->num_operands, op->num_results,
                                 pir_op_location(op));
    if (!copy)
        return NULL;
    copy->attrs = op->attrs;
    copy->built = op->built;
    copy->must_match = op->must_match;
    bool ok = !op->has_extra || clone_extra(c, op, copy);
    for (size_t i = 0; i < op->num_results; i++) {
        pir_result(copy, i)->type = pir_result(op, i)->type;
        ok = ok && remember(c, pir_result(op, i), pir_result(copy, i));
    }
    pir_note_change(copy);
    if (!ok)
        pir_op_drop(copy);
    return ok ? copy : NULL;
}

/* Operands come last: in a module that does not verify, an op may read a value defined after it. */
static void link_operands(const cloner *c, const pir_op *op, const pir_op *copy, const pir_op *root)
{
    for (; op; op = pir_op_step(op, root), copy = pir_op_step(copy, NULL))
        for (size_t i = 0; i < op->num_operands; i++)
            pir_use_attach(pir_operand_use(copy, i), copy_of(c, pir_operand(op, i)));
}

static void free_cloner(cloner *c)
{
    pir_table_free(&c->copies);
    pir_arena_free(&c->arena);
}

pir_op *pir_op_copy(const pir_op *op, pir_block *block, pir_op *before)
{
    cloner c = {.arena.ctx = block->module->ctx};
    pir_op *copy = clone_op(&c, op, block, before);
    if (copy)
        link_operands(&c, op, copy, op);
    free_cloner(&c);
    return copy;
}

static bool borrow_weights(const pir_module *module, pir_module *copy)
{
    for (pir_map_entry *e = pir_map_first(&module->weights); e; e = pir_map_next(e))
        if (!pir_module_borrow_weight(copy, e->key, *(pir_kept_weight *)e->value))
            return false;
    return true;
}

pir_module *pir_module_clone(const pir_module *module)
{
    pir_module *copy = module ? pir_module_create(module->ctx) : NULL;
    if (!copy)
        return NULL;
    copy->file = module->file;
    copy->last_id = module->last_id;
    copy->provenance = module->provenance;

    cloner c = {.arena.ctx = module->ctx};
    bool ok = clone_block(&c, &module->body, &copy->body) && borrow_weights(module, copy) &&
              pir_copy_origins(module, copy);
    if (ok)
        link_operands(&c, module->body.first, copy->body.first, NULL);
    copy->parameters_changed = module->parameters_changed;
    free_cloner(&c);
    if (!ok)
        pir_module_destroy(copy);
    return ok ? copy : NULL;
}
