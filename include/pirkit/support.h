/* Memory and hash tables, for passes that keep state. Each call reports "out of memory" to the
 * context before it fails, so its caller only passes the failure on. */
#ifndef PIRKIT_SUPPORT_H
#define PIRKIT_SUPPORT_H

#include "pirkit/base.h"

PIR_BEGIN_DECLS

/* Returns `count` zeroed items, for the caller to free(); not NULL for a count of 0. */
void *pir_alloc(pir_context *ctx, size_t count, size_t size);

uint64_t pir_hash(const void *data, size_t size, uint64_t seed);

typedef struct pir_table_slot {
    uint64_t hash;
    void *item;
} pir_table_slot;

/* Starts zeroed. It cannot be listed, so no result depends on hashes of addresses. */
typedef struct pir_table {
    pir_table_slot *slots;
    size_t capacity; /* a power of two, or 0 */
    size_t count;
} pir_table;

typedef bool pir_table_match_fn(const void *item, const void *key);

/* Returns the slot of the item that matches `key`, or NULL. Its item may be replaced. */
static inline pir_table_slot *pir_table_find_slot(const pir_table *table, uint64_t hash,
                                                  pir_table_match_fn *matches, const void *key)
{
    if (!table->count)
        return NULL;
    for (size_t i = hash;; i++) {
        pir_table_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->item)
            return NULL;
        if (slot->hash == hash && matches(slot->item, key))
            return slot;
    }
}

static inline void *pir_table_find(const pir_table *table, uint64_t hash,
                                   pir_table_match_fn *matches, const void *key)
{
    pir_table_slot *slot = pir_table_find_slot(table, hash, matches, key);
    return slot ? slot->item : NULL;
}

/* Adds an item that is not there yet. Fails if `item` is NULL. */
bool pir_table_add(pir_context *ctx, pir_table *table, uint64_t hash, void *item);
void pir_table_free(pir_table *table);

PIR_END_DECLS

#endif
