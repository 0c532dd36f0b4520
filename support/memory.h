/* Memory. Every function here reports "out of memory" to the context before it fails, so callers
 * only pass the failure on. What is not in an arena is released with free(). */
#ifndef PIR_SUPPORT_MEMORY_H
#define PIR_SUPPORT_MEMORY_H

#include "pirkit/support.h"
#include "support/compiler.h"

#include <stdlib.h>

/* Reports the error and returns false. */
bool pir_out_of_memory(pir_context *ctx);

/* Vectors */

#define PIR_VECTOR(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* `items` is the address of the vector's pointer. */
bool pir_vector_grow(pir_context *ctx, void *items, size_t *capacity, size_t wanted, size_t size);

/* Makes room for `wanted` items in all. New room is zeroed. */
#define PIR_RESERVE(ctx, vector, wanted)                                                           \
    ((wanted) <= (vector)->capacity ||                                                             \
     pir_vector_grow(ctx, &(vector)->items, &(vector)->capacity, wanted, sizeof *(vector)->items))

#define PIR_PUSH(ctx, vector, ...)                                                                 \
    (PIR_RESERVE(ctx, vector, (vector)->count + 1) &&                                              \
     ((vector)->items[(vector)->count++] = (__VA_ARGS__), true))

/* As pir_alloc, for memory that will all be used. */
void *pir_alloc_dense(pir_context *ctx, size_t count, size_t size);

/* Tables */

/* Makes room for `count` items in all. */
bool pir_table_reserve(pir_context *ctx, pir_table *table, size_t count);

/* Arenas */

/* Start one as (pir_arena){.ctx = ctx}. */
typedef struct pir_arena {
    pir_context *ctx;
    char *cursor;
    size_t room;
    size_t total;
    struct pir_chunk *chunks;
} pir_arena;

void *pir_arena_alloc_in_new_chunk(pir_arena *arena, size_t size);

/* Returns `size` zeroed bytes, aligned to 8. */
static inline void *pir_arena_alloc(pir_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        return pir_arena_alloc_in_new_chunk(arena, size);
    void *memory = arena->cursor;
    arena->cursor += size;
    arena->room -= size;
    return memory;
}

/* Returns a copy with a NUL after it. */
void *pir_arena_copy(pir_arena *arena, const void *data, size_t size);

void pir_arena_free(pir_arena *arena);

#endif
