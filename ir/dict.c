#include "ir/dict.h"

#include "ir/context.h"
#include "ir/names.h"

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names != NULL;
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
    for (size_t i = 0; i < PIR_NUM_CACHED_ATTRS; i++)
        dict->cached[i] = pir_attrs_get(attrs, ctx->hooks->cached[i]);
    dict->is_distributed = pir_attrs_get(attrs, ctx->hooks->distributed_attr) != NULL;

    pir_named_attr *kept = pir_alloc(ctx, dict->count, sizeof *kept);
    size_t count = 0;
    if (!kept)
        return false;
    for (size_t i = 0; i < dict->count; i++) {
        pir_named_attr entry = dict->entries[i];
        dict->is_faulty |=
            !pir_is_attr_name(entry.name) || (entry.value && entry.value->ctx != ctx);
        if (!is_among(entry.name, ctx->hooks->annotations))
            kept[count++] = entry;
    }
    dict->inherent = count == dict->count ? dict : pir_dict_intern(ctx, kept, count);
    free(kept);
    return dict->inherent != NULL;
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
    const pir_attr *name_attr = NULL;
    pir_sort_attrs(entries, count);
    for (size_t i = 0; i < count && !name_attr; i++) {
        if (entries[i].value->kind == PIR_ATTR_STRING &&
            is_among(entries[i].name, ctx->hooks->name_attrs)) {
            name_attr = entries[i].value;
            entries[i].value = NULL;
        }
    }
    return (pir_attrs){pir_dict_intern(ctx, entries, count), name_attr};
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
        if (key == name || (key[0] == name[0] && strcmp(key, name) == 0))
            return pir_attrs_at(attrs, i).value;
    }
    return NULL;
}
