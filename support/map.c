#include "support/map.h"

#include "support/memory.h"

#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(key, len, hash) ((hash) = (unsigned)pir_hash(key, len, 0))
#include <uthash.h>

typedef struct pir_map_node {
    pir_map_entry entry;
    UT_hash_handle hh;
    char key[];
} node;

static node *find(const pir_map *map, pir_span key)
{
    node *found = NULL;
    HASH_FIND(hh, map->nodes, key.data, key.len, found);
    return found;
}

void *pir_map_get(const pir_map *map, pir_span key)
{
    node *found = find(map, key);
    return found ? found->entry.value : NULL;
}

pir_map_entry *pir_map_entry_for(pir_context *ctx, pir_map *map, pir_span key)
{
    node *n = find(map, key);
    if (n)
        return &n->entry;
    if (!(n = pir_alloc(ctx, 1, sizeof *n + key.len + 1)))
        return NULL;
    n->entry.key = (pir_span){memcpy(n->key, key.data, key.len), key.len};
    HASH_ADD_KEYPTR(hh, map->nodes, n->key, key.len, n);
    if (n->hh.tbl)
        return &n->entry;
    free(n);
    pir_out_of_memory(ctx);
    return NULL;
}

bool pir_map_set(pir_context *ctx, pir_map *map, pir_span key, void *value)
{
    pir_map_entry *entry = pir_map_entry_for(ctx, map, key);
    if (entry)
        entry->value = value;
    return entry != NULL;
}

pir_map_entry *pir_map_first(const pir_map *map)
{
    return (pir_map_entry *)map->nodes;
}

pir_map_entry *pir_map_next(const pir_map_entry *entry)
{
    return ((const node *)entry)->hh.next;
}

void pir_map_free(pir_map *map)
{
    node *n = map->nodes;
    HASH_CLEAR(hh, map->nodes);
    for (node *next; n; n = next) {
        next = n->hh.next;
        free(n);
    }
}
