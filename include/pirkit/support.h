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
    uint8_t *tags;   /* a byte of each slot's hash, or 0: a key that is absent misses no cache */
    size_t capacity; /* a power of two, or 0 */
    size_t count;
} pir_table;

static inline uint8_t pir_table_tag(uint64_t hash)
{
    return (uint8_t)(hash >> 56 | 1);
}

typedef bool pir_table_match_fn(const void *item, const void *key);

/* Returns the slot of the item that matches `key`, or NULL. Its item may be replaced. */
static inline pir_table_slot *pir_table_find_slot(const pir_table *table, uint64_t hash,
                                                  pir_table_match_fn *matches, const void *key)
{
    if (!table->count)
        return NULL;
    size_t mask = table->capacity - 1;
    for (size_t i = hash & mask; table->tags[i]; i = (i + 1) & mask) {
        pir_table_slot *slot = &table->slots[i];
        if (table->tags[i] == pir_table_tag(hash) && slot->hash == hash && matches(slot->item, key))
            return slot;
    }
    return NULL;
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
