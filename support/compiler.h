/* What the library takes from its compiler beyond C11. */
#ifndef PIR_SUPPORT_COMPILER_H
#define PIR_SUPPORT_COMPILER_H

#include <stdint.h>

#ifndef __GNUC__
#error "pirkit needs the built-in functions of GCC or Clang; for another compiler, define these"
#endif

#define PIR_UNLIKELY(condition) __builtin_expect(condition, 0)

/* Each sets `*result`, and returns whether the true one does not fit in its type. */
#define PIR_ADD_OVERFLOWS(a, b, result) __builtin_add_overflow(a, b, result)
#define PIR_SUB_OVERFLOWS(a, b, result) __builtin_sub_overflow(a, b, result)
#define PIR_MUL_OVERFLOWS(a, b, result) __builtin_mul_overflow(a, b, result)

/* `bits` is not 0. */
static inline unsigned pir_trailing_zeros(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

/* Unless it is inlined at once, GCC drops a function that only prefetches, as having no effect. */
#define PIR_PREFETCHER static inline __attribute__((always_inline)) void

enum {
    PIR_CACHE_LINE = 64,
    PIR_PREFETCH_SIZE = 3 * PIR_CACHE_LINE,
    PIR_PREFETCH_DISTANCE = 16384,
};

/* Asks for the memory at `distance` from `here`, which need not exist. */
PIR_PREFETCHER pir_prefetch_line(const void *here, intptr_t distance)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic would be undefined */
    __builtin_prefetch((const void *)((uintptr_t)here + (uintptr_t)distance));
}

/* The same for an op's worth. */
PIR_PREFETCHER pir_prefetch(const void *here, intptr_t distance)
{
    for (intptr_t done = 0; done < PIR_PREFETCH_SIZE; done += PIR_CACHE_LINE)
        pir_prefetch_line(here, distance + done);
}

#endif
