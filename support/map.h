/* A map from bytes to a pointer, which remembers the order in which keys came. For lookups that
 * happen once an op, pir_table is faster. */
#ifndef PIR_SUPPORT_MAP_H
#define PIR_SUPPORT_MAP_H

#include "support/buffer.h"

typedef struct pir_map_entry {
    pir_span key; /* the map's own copy, with a NUL after it */
    void *value;
} pir_map_entry;

/* Starts zeroed. */
typedef struct pir_map {
    struct pir_map_node *nodes;
} pir_map;

/* Returns the value, or NULL if the key is not there. */
void *pir_map_get(const pir_map *map, pir_span key);
/* Returns the key's entry, after adding one with a NULL value if there was none. */
pir_map_entry *pir_map_entry_for(pir_context *ctx, pir_map *map, pir_span key);
bool pir_map_set(pir_context *ctx, pir_map *map, pir_span key, void *value);

pir_map_entry *pir_map_first(const pir_map *map);
pir_map_entry *pir_map_next(const pir_map_entry *entry);

void pir_map_free(pir_map *map);

#endif
