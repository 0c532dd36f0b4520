#include "ir/dict.h"

#include "ir/context.h"

bool pir_is_label_key(pir_span key)
{
    return pir_span_is(key, "struct_name") || pir_span_is(key, "parameter_name");
}

static bool is_annotation(const char *name)
{
    static const char *const names[] = {"op_callstack", "persistable", "stop_gradient",
                                        "struct_name", "sym_shape_str"};
    for (size_t i = 0; i < PIR_COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool has_entries(const void *item, const void *key)
{
    const pir_dict *dict = item;
    pir_span entries = {(const char *)dict->entries, dict->count * sizeof *dict->entries};
    return pir_span_equal(entries, *(const pir_span *)key);
}

/* Fills in what a new dictionary caches. */
static bool summarise(pir_context *ctx, pir_dict *dict)
{
    pir_attrs attrs = {dict, NULL};
    dict->stop_gradient = pir_attrs_get(attrs, "stop_gradient");
    dict->persistable = pir_attrs_get(attrs, "persistable");
    dict->is_distributed = pir_attrs_get(attrs, "op_dist_attr") != NULL;

    pir_named_attr *kept = pir_alloc(ctx, dict->count, sizeof *kept);
    size_t count = 0;
    if (!kept)
        return false;
    for (size_t i = 0; i < dict->count; i++)
        if (!is_annotation(dict->entries[i].name))
            kept[count++] = dict->entries[i];
    dict->essence = count == dict->count ? dict : pir_dict_intern(ctx, kept, count);
    free(kept);
    return dict->essence != NULL;
}

const pir_dict *pir_dict_intern(pir_context *ctx, const pir_named_attr *entries, size_t count)
{
    pir_span key = {(const char *)entries, count * sizeof *entries};
    uint64_t hash = pir_hash(key.data, key.len, 0);
    pir_dict *dict = pir_table_find(&ctx->dicts, hash, has_entries, &key);
    if (dict)
        return dict;
    if (!(dict = pir_arena_alloc(&ctx->arena, sizeof *dict + key.len)))
        return NULL;
    dict->index = ctx->num_dicts++;
    dict->count = (uint32_t)count;
    if (count)
        memcpy(dict->entries, entries, key.len);
    return summarise(ctx, dict) && pir_table_add(ctx, &ctx->dicts, hash, dict) ? dict : NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const pir_named_attr *)a)->name, ((const pir_named_attr *)b)->name);
}

static size_t first_out_of_order(const pir_named_attr *entries, size_t count)
{
    size_t i = 1;
    while (i < count && compare_names(&entries[i - 1], &entries[i]) < 0)
        i++;
    return i;
}

const char *pir_sort_attrs(pir_named_attr *entries, size_t count)
{
    if (first_out_of_order(entries, count) >= count)
        return NULL;
    qsort(entries, count, sizeof *entries, compare_names);
    size_t repeated = first_out_of_order(entries, count);
    return repeated < count ? entries[repeated].name : NULL;
}

pir_attrs pir_attrs_intern(pir_context *ctx, pir_named_attr *entries, size_t count)
{
    const pir_attr *label = NULL;
    pir_sort_attrs(entries, count);
    for (size_t i = 0; i < count && !label; i++) {
        if (entries[i].value->kind == PIR_ATTR_STRING &&
            pir_is_label_key(pir_span_of(entries[i].name))) {
            label = entries[i].value;
            entries[i].value = NULL;
        }
    }
    return (pir_attrs){pir_dict_intern(ctx, entries, count), label};
}

pir_attrs pir_attrs_with(pir_context *ctx, pir_attrs attrs, const char *name, const pir_attr *value)
{
    name = attrs.dict ? pir_intern(ctx, pir_span_of(name)) : NULL;
    pir_named_attr *entries = name ? pir_alloc(ctx, attrs.dict->count + 1, sizeof *entries) : NULL;
    if (!entries)
        return (pir_attrs){0};
    size_t count = 0;
    for (size_t i = 0; i < attrs.dict->count; i++)
        if (attrs.dict->entries[i].name != name)
            entries[count++] = pir_attrs_at(attrs, i);
    if (value)
        entries[count++] = (pir_named_attr){name, value};
    attrs = pir_attrs_intern(ctx, entries, count);
    free(entries);
    return attrs;
}

const pir_attr *pir_attrs_get(pir_attrs attrs, const char *name)
{
    for (size_t i = 0; i < attrs.dict->count; i++) {
        const char *key = attrs.dict->entries[i].name;
        if (key[0] == name[0] && strcmp(key, name) == 0)
            return pir_attrs_at(attrs, i).value;
    }
    return NULL;
}
