/* Sorts an op's attributes into the model's lists. Equal lists are spelled once. */
#include "models/versions.h"
#include "models/write/writer.h"

typedef struct list_key {
    const pir_op_info *info;
    const pir_dict *dict;
    uintptr_t variant; /* the list, and whether the op was built */
} list_key;

/* In two parts around the name attribute. */
typedef struct cached_list {
    list_key key;
    size_t begin;
    size_t name_attr; /* 0 if it is not in this list */
    size_t end;
} cached_list;

bool pir_json_check(const pir_op *op, const char *what, const char *name, const char *fault)
{
    return !fault ||
           pir_op_error(op, "cannot be saved with its %s '%.200s': %s", what, name, fault);
}

static bool is_parameter_field(const char *name)
{
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < PIR_NUM_PARAMETER_FLAGS; i++)
            if (strcmp(name, pir_parameter_flags[list][i].name) == 0)
                return true;
    return strcmp(name, "parameter_name") == 0;
}

static bool belongs_in(pir_attr_list list, const char *name)
{
    if (list >= PIR_LIST_DA)
        return !is_parameter_field(name) &&
               (list == PIR_LIST_DA) == (strcmp(name, "op_dist_attr") == 0);
    return (list == PIR_LIST_OA) ==
           (strcmp(name, "stop_gradient") == 0 || strcmp(name, "persistable") == 0);
}

static bool cache_entry(pir_json_writer *w, const pir_op *op, pir_named_attr entry,
                        cached_list *cached)
{
    const pir_attr_slot *slot = pir_signature_attr(op->info->row, entry.name);
    const pir_attr *value = entry.value;
    /* Paddle upgrades an older file as it loads it, so an op of ours must be as old. */
    if (value && slot && pir_json_is_ours(w, op) && w->version < PIR_NEWEST_FORMAT &&
        !pir_json_check(op, "attribute", slot->name,
                        pir_attr_for_version(op, slot, w->version, &value)))
        return false;
    if (entry.value && !value)
        return true;
    /* Text does not tell the name of a tensor from a string. */
    if (slot && pir_op_is(op, PIR_BUILTIN_CONSTANT) && value && value->kind == PIR_ATTR_STRING &&
        !w->module->provenance.format_version &&
        !(value =
              pir_attr_with_text(w->module->ctx, PIR_ATTR_TENSOR_NAME, pir_attr_span(value), NULL)))
        return false;

    pir_put(&w->cache, w->cache.len > cached->begin + 1 ? ",{\"AT\":" : "{\"AT\":");
    if (!value)
        cached->name_attr = w->cache.len;
    else if (!pir_json_check(op, "attribute", entry.name, pir_put_json_attr(&w->cache, value)))
        return false;
    pir_put(&w->cache, ",\"N\":");
    const char *fault = pir_put_json_text(&w->cache, pir_span_of(entry.name));
    pir_put_char(&w->cache, '}');
    return pir_json_check(op, "attribute", entry.name, fault);
}

/* The row's attributes come first, in its order. */
static bool cache_list(pir_json_writer *w, const pir_op *op, pir_attr_list list,
                       cached_list *cached)
{
    const pir_signature *row = op->info->row;
    const pir_dict *dict = w->attrs.dict;
    size_t num_slots = row ? row->num_attrs : 0;
    cached->begin = w->cache.len;
    pir_put_char(&w->cache, '[');
    for (size_t turn = 0; turn <= num_slots; turn++) {
        const pir_attr_slot *slot = turn < num_slots ? &row->attrs[turn] : NULL;
        for (size_t i = 0; i < dict->count; i++)
            if (pir_signature_attr(row, dict->entries[i].name) == slot &&
                belongs_in(list, dict->entries[i].name) &&
                !cache_entry(w, op, dict->entries[i], cached))
                return false;
    }
    pir_put_char(&w->cache, ']');
    cached->end = w->cache.len;
    return !w->cache.failed;
}

static bool has_key(const void *item, const void *key)
{
    return memcmp(item, key, sizeof(list_key)) == 0;
}

bool pir_put_attr_list(pir_json_writer *w, const pir_op *op, pir_attr_list list)
{
    list_key key = {op->info, w->attrs.dict, 2 * list + op->built};
    uint64_t hash = pir_hash(&key, sizeof key, 0);
    cached_list *cached = pir_table_find(&w->lists, hash, has_key, &key);
    if (!cached) {
        cached = pir_arena_copy(&w->arena, &(cached_list){key}, sizeof *cached);
        if (!cached || !cache_list(w, op, list, cached) ||
            !pir_table_add(w->module->ctx, &w->lists, hash, cached))
            return false;
    }
    size_t from = cached->name_attr ? cached->name_attr : cached->begin;
    pir_put_bytes(&w->out, w->cache.data + cached->begin, from - cached->begin);
    const char *fault = cached->name_attr ? pir_put_json_attr(&w->out, w->attrs.name_attr) : NULL;
    pir_put_bytes(&w->out, w->cache.data + from, cached->end - from);
    return pir_json_check(op, "name", fault ? w->attrs.name_attr->text : "", fault);
}

void pir_put_parameter_flags(pir_json_writer *w, const pir_op *op, pir_attr_list list)
{
    for (size_t i = 0; i < PIR_NUM_PARAMETER_FLAGS; i++) {
        pir_parameter_flag flag = pir_parameter_flags[list][i];
        const pir_attr *given = pir_op_attr(op, flag.name);
        pir_attr_as_bool(pir_attr_num_items(given) ? given->items[0] : given, &flag.usual);
        pir_put(&w->out, i ? "," : "");
        pir_put_char(&w->out, flag.usual ? '1' : '0');
    }
}
