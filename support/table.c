#include "support/memory.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t pir_hash(const void *data, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(data, size, seed);
}

static void place(pir_table *table, pir_table_slot slot)
{
    size_t mask = table->capacity - 1;
    size_t i = slot.hash & mask;
    while (table->tags[i])
        i = (i + 1) & mask;
    table->tags[i] = pir_table_tag(slot.hash);
    table->slots[i] = slot;
    table->count++;
}

bool pir_table_reserve(pir_context *ctx, pir_table *table, size_t count)
{
    if (4 * count <= 3 * table->capacity)
        return true;
    pir_table grown = {.capacity = 64};
    while (3 * grown.capacity < 4 * count)
        grown.capacity *= 2;
    grown.slots = pir_alloc_dense(ctx, grown.capacity, sizeof *grown.slots + sizeof *grown.tags);
    if (!grown.slots)
        return false;
    grown.tags = (uint8_t *)(grown.slots + grown.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->tags[i])
            place(&grown, table->slots[i]);
    free(table->slots);
    *table = grown;
    return true;
}

bool pir_table_add(pir_context *ctx, pir_table *table, uint64_t hash, void *item)
{
    if (!item || !pir_table_reserve(ctx, table, table->count + 1))
        return false;
    place(table, (pir_table_slot){hash, item});
    return true;
}

void pir_table_free(pir_table *table)
{
    free(table->slots);
    *table = (pir_table){0};
}
