/* Aligns two sequences of keys, in order, in close to linear time. */
#ifndef PIR_COMPARE_DIFF_ALIGN_H
#define PIR_COMPARE_DIFF_ALIGN_H

#include "support/memory.h"

#define PIR_UNMATCHED UINT32_MAX

/* Items from `begin` up to `end` of each side. */
typedef struct pir_gap {
    uint32_t begin[2];
    uint32_t end[2];
} pir_gap;

typedef struct pir_aligner {
    pir_context *ctx;
    const uint64_t *keys[2]; /* 0 matches nothing */
    uint32_t *partners[2];   /* the other side's item, or PIR_UNMATCHED */
} pir_aligner;

static inline void pir_pair_up(uint32_t *const partners[2], uint32_t first, uint32_t second)
{
    partners[0][first] = second;
    partners[1][second] = first;
}

/* Pairs items whose key occurs once on each side of the gap: with `in_order`, as many as keep their
 * order. Items that have a partner are passed over. */
bool pir_align_unique(const pir_aligner *a, pir_gap gap, bool in_order);

/* Pairs equal keys in each gap that the pairs so far leave in `whole`. They must be in order. */
bool pir_align_gaps(const pir_aligner *a, pir_gap whole);

#endif
