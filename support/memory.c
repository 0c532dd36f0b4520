#include "support/memory.h"

#include "support/system.h"

#include <string.h>

enum {
    SMALLEST_CHUNK = 16 << 10,
    LARGEST_CHUNK = 32 << 20,
};

/* On a million ops, faulting memory in 4 KB at a time costs more than any pass. */
void *pir_alloc(pir_context *ctx, size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (memory)
        pir_prefer_huge_pages(memory, count * size);
    else
        pir_out_of_memory(ctx);
    return memory;
}

/* Memory that will all be touched soon may as well be touched now, a huge page at a time. */
void *pir_alloc_dense(pir_context *ctx, size_t count, size_t size)
{
    size_t bytes = 0;
    bool is_large = !PIR_MUL_OVERFLOWS(count, size, &bytes) && bytes >= PIR_HUGE_PAGE;
    void *memory = NULL;
    if (!is_large || posix_memalign(&memory, PIR_HUGE_PAGE, bytes) != 0)
        return pir_alloc(ctx, count, size);
    pir_prefer_huge_pages(memory, bytes);
    return memset(memory, 0, bytes);
}

bool pir_vector_grow(pir_context *ctx, void *items, size_t *capacity, size_t wanted, size_t size)
{
    size_t doubled = *capacity ? 2 * *capacity : 8;
    size_t grown = wanted > doubled ? wanted : doubled;
    void *old = NULL;
    void *new = pir_alloc_dense(ctx, grown, size);
    if (!new)
        return false;
    memcpy(&old, items, sizeof old);
    if (old)
        memcpy(new, old, *capacity * size);
    free(old);
    memcpy(items, &new, sizeof new);
    *capacity = grown;
    return true;
}

struct pir_chunk {
    struct pir_chunk *next;
    char data[];
};

static size_t next_chunk_size(const pir_arena *arena)
{
#ifdef PIR_EXACT_ARENAS
    /* A chunk for each allocation lets sanitizers see its bounds, and tests make it fail. */
    (void)arena;
    return 0;
#else
    size_t size = 3 * arena->total;
    if (size > PIR_HUGE_PAGE)
        size += -size % PIR_HUGE_PAGE;
    return size < SMALLEST_CHUNK ? SMALLEST_CHUNK : size > LARGEST_CHUNK ? LARGEST_CHUNK : size;
#endif
}

void *pir_arena_alloc_in_new_chunk(pir_arena *arena, size_t size)
{
    size_t usual = next_chunk_size(arena);
    size_t capacity = size > usual ? size : usual;
    size_t slack = capacity >= PIR_HUGE_PAGE ? PIR_HUGE_PAGE : 0;
    struct pir_chunk *chunk = pir_alloc(arena->ctx, 1, sizeof *chunk + slack + capacity);
    if (!chunk)
        return NULL;
    char *data = chunk->data + (slack ? -(uintptr_t)chunk->data % PIR_HUGE_PAGE : 0);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->total += capacity;
    if (capacity - size > arena->room) {
        arena->cursor = data + size;
        arena->room = capacity - size;
    }
    return data;
}

void *pir_arena_copy(pir_arena *arena, const void *data, size_t size)
{
    void *copy = pir_arena_alloc(arena, size + 1);
    if (copy && size)
        memcpy(copy, data, size);
    return copy;
}

void pir_arena_free(pir_arena *arena)
{
    for (struct pir_chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (pir_arena){.ctx = arena->ctx};
}
