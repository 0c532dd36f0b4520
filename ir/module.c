/* Modules and their weights. */
#include "ir/module.h"

#include "ir/edit.h"

pir_module *pir_module_create(pir_context *ctx)
{
    pir_module *module = ctx ? pir_alloc(ctx, 1, sizeof *module) : NULL;
    if (!module)
        return NULL;
    module->ctx = ctx;
    module->arena.ctx = ctx;
    module->body.module = module;
    module->last_id = -1;
    module->first_draft = UINT32_MAX;
    module->provenance.trainable = true;
    return module;
}

void pir_module_destroy(pir_module *module)
{
    if (!module)
        return;
    if (module->weights_file.release)
        module->weights_file.release(module->weights_file.data, module->weights_file.size);
    free(module->origins.list.items);
    pir_map_free(&module->weights);
    free(module->extras.items);
    pir_arena_free(&module->arena);
    free(module);
}

pir_context *pir_module_context(const pir_module *module)
{
    return module ? module->ctx : NULL;
}

pir_block *pir_module_body(const pir_module *module)
{
    return module ? (pir_block *)&module->body : NULL;
}

int pir_module_format_version(const pir_module *module)
{
    return module ? module->provenance.format_version : 0;
}

size_t pir_module_num_ops(const pir_module *module)
{
    return module ? module->num_ops : 0;
}

uint64_t pir_module_revision(const pir_module *module)
{
    return module ? module->revision : 0;
}

size_t pir_module_value_limit(const pir_module *module)
{
    return module ? module->value_limit : 0;
}

const pir_weight *pir_module_weight(const pir_module *module, const char *name)
{
    return module && name ? pir_map_get(&module->weights, pir_span_of(name)) : NULL;
}

bool pir_module_owns_weights(const pir_module *module)
{
    return module && (module->has_weights_in_arena || module->weights_file.release);
}

bool pir_module_borrow_weight(pir_module *module, pir_span name, pir_kept_weight kept)
{
    pir_weight *weight = pir_arena_copy(&module->arena, &kept, sizeof kept);
    pir_map_entry *entry = weight ? pir_map_entry_for(module->ctx, &module->weights, name) : NULL;
    if (!entry)
        return false;
    weight->name = entry->key.data;
    entry->value = weight;
    return true;
}

bool pir_module_set_weight(pir_module *module, const char *name, const pir_type *type,
                           const void *data)
{
    if (!module)
        return false;
    if (!name)
        return PIR_FAIL(module->ctx, PIR_NOWHERE, "a weight's name is NULL");
    const char *fault = pir_type_fault(module->ctx, type);
    if (fault)
        return PIR_FAIL(module->ctx, PIR_NOWHERE, "the type of the weight %s %s", name, fault);
    int64_t size = pir_type_numel(type);
    if (size < 0 || PIR_MUL_OVERFLOWS(size, pir_dtype_size(type->dtype), &size))
        return PIR_FAIL(module->ctx, PIR_NOWHERE,
                        "the weight %s needs a tensor type of a known size, not %s", name,
                        type->text.data);
    if (size && !data)
        return PIR_FAIL(module->ctx, PIR_NOWHERE, "the data of the weight %s is NULL", name);
    /* A new weight that a rule makes is one of its drafts. */
    if (module->first_draft == UINT32_MAX || pir_module_weight(module, name))
        pir_note_edit(module, NULL);
    pir_weight weight = {name, type, pir_arena_copy(&module->arena, data, size), (size_t)size};
    module->parameters_changed = module->has_weights_in_arena = true;
    return weight.data &&
           pir_module_borrow_weight(module, pir_span_of(name), (pir_kept_weight){weight});
}
