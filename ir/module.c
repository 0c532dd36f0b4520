/* Modules and their weights. */
#include "ir/module.h"

#include "ir/diagnostic.h"

pir_module *pir_module_create(pir_context *ctx)
{
    pir_module *module = pir_alloc(ctx, 1, sizeof *module);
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
    pir_arena_free(&module->arena);
    free(module);
}

pir_context *pir_module_context(const pir_module *module)
{
    return module->ctx;
}

pir_block *pir_module_body(const pir_module *module)
{
    return (pir_block *)&module->body;
}

int pir_module_format_version(const pir_module *module)
{
    return module->provenance.format_version;
}

size_t pir_module_num_ops(const pir_module *module)
{
    return module->num_ops;
}

uint64_t pir_module_revision(const pir_module *module)
{
    return module->revision;
}

size_t pir_module_value_limit(const pir_module *module)
{
    return module->value_limit;
}

const pir_weight *pir_module_weight(const pir_module *module, const char *name)
{
    return pir_map_get(&module->weights, pir_span_of(name));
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
    if (!type)
        return false;
    int64_t size = pir_type_numel(type);
    if (size < 0 || __builtin_mul_overflow(size, pir_dtype_size(type->dtype), &size))
        return PIR_FAIL(module->ctx, PIR_NOWHERE,
                        "the weight %s needs a tensor type of a known size, not %s", name,
                        type->text.data);
    pir_weight weight = {name, type, pir_arena_copy(&module->arena, data, size), (size_t)size};
    module->parameters_changed = true;
    return weight.data &&
           pir_module_borrow_weight(module, pir_span_of(name), (pir_kept_weight){weight});
}
