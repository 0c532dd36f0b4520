#include "compare/diff/align.h"

#include <string.h>

enum {
    MAX_SPLIT_DEPTH = 6,
    WINDOW = 128,
};

static uint32_t size_of(pir_gap gap, int side)
{
    return gap.end[side] - gap.begin[side];
}

/* Unique keys */

/* A key of the first side: how often each side has it, and where last. */
typedef struct occurrence {
    uint64_t key;
    uint32_t count[2];
    uint32_t last[2];
} occurrence;

static bool has_key(const void *item, const void *key)
{
    return ((const occurrence *)item)->key == *(const uint64_t *)key;
}

typedef struct candidate {
    uint32_t item[2];
    uint32_t previous; /* in the longest run in order that ends here */
    uint32_t tail;     /* the candidate that ends the best run of this length */
} candidate;

/* The candidates are in the order of the first side. */
static void pair_longest_run(const pir_aligner *a, candidate *all, uint32_t count)
{
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = 0;
        for (uint32_t high = longest; low < high;) {
            uint32_t middle = (low + high) / 2;
            if (all[all[middle].tail].item[1] < all[i].item[1])
                low = middle + 1;
            else
                high = middle;
        }
        all[i].previous = low ? all[low - 1].tail : PIR_UNMATCHED;
        all[low].tail = i;
        longest += low == longest;
    }
    for (uint32_t i = longest ? all[longest - 1].tail : PIR_UNMATCHED; i != PIR_UNMATCHED;
         i = all[i].previous)
        pir_pair_up(a->partners, all[i].item[0], all[i].item[1]);
}

static bool is_open(const pir_aligner *a, int side, uint32_t item)
{
    return a->keys[side][item] && a->partners[side][item] == PIR_UNMATCHED;
}

/* `all` has an entry for each item of the first side. A key is counted at its first item. */
static bool count_keys(const pir_aligner *a, pir_gap gap, occurrence *all)
{
    pir_table table = {0};
    bool ok = pir_table_reserve(a->ctx, &table, size_of(gap, 0));
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = gap.begin[side]; ok && i < gap.end[side]; i++) {
            if (!is_open(a, side, i))
                continue;
            uint64_t key = a->keys[side][i];
            uint64_t hash = pir_hash(&key, sizeof key, 0);
            occurrence *o = pir_table_find(&table, hash, has_key, &key);
            if (!o && side == 0)
                ok = pir_table_add(a->ctx, &table, hash, o = &all[i - gap.begin[0]]);
            if (o) {
                o->key = key;
                o->count[side]++;
                o->last[side] = i;
            }
        }
    }
    pir_table_free(&table);
    return ok;
}

bool pir_align_unique(const pir_aligner *a, pir_gap gap, bool in_order)
{
    occurrence *all = pir_alloc(a->ctx, size_of(gap, 0), sizeof *all);
    candidate *candidates = all && count_keys(a, gap, all)
                                ? pir_alloc(a->ctx, size_of(gap, 0), sizeof *candidates)
                                : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; candidates && i < size_of(gap, 0); i++)
        if (all[i].count[0] == 1 && all[i].count[1] == 1)
            candidates[count++] = (candidate){{all[i].last[0], all[i].last[1]}};
    if (in_order)
        pair_longest_run(a, candidates, count);
    for (uint32_t i = 0; !in_order && i < count; i++)
        pir_pair_up(a->partners, candidates[i].item[0], candidates[i].item[1]);
    free(all);
    free(candidates);
    return candidates != NULL;
}

/* Repeated keys */

static bool are_equal(const pir_aligner *a, uint32_t first, uint32_t second)
{
    return a->keys[0][first] && a->keys[0][first] == a->keys[1][second];
}

/* Finds each item of the shorter side at its earliest in the longer one. A pass that only erases
 * ops always comes out so. */
static bool embed(const pir_aligner *a, pir_gap gap, bool commit)
{
    int shorter = size_of(gap, 1) <= size_of(gap, 0);
    uint32_t at[2] = {gap.begin[0], gap.begin[1]};
    for (; at[0] < gap.end[0] && at[1] < gap.end[1]; at[!shorter]++) {
        if (!are_equal(a, at[0], at[1]))
            continue;
        if (commit)
            pir_pair_up(a->partners, at[0], at[1]);
        at[shorter]++;
    }
    return at[shorter] == gap.end[shorter];
}

/* Follows a longest common subsequence of the gap's front, for half of what it looked at. */
static void align_window(const pir_aligner *a, pir_gap *gap)
{
    uint8_t longest[WINDOW + 1][WINDOW + 1];
    uint32_t rows = size_of(*gap, 0) < WINDOW ? size_of(*gap, 0) : WINDOW;
    uint32_t columns = size_of(*gap, 1) < WINDOW ? size_of(*gap, 1) : WINDOW;
    memset(longest[rows], 0, columns + 1);
    for (uint32_t i = rows; i--;) {
        longest[i][columns] = 0;
        for (uint32_t j = columns; j--;) {
            uint8_t skipping =
                longest[i + 1][j] > longest[i][j + 1] ? longest[i + 1][j] : longest[i][j + 1];
            longest[i][j] = are_equal(a, gap->begin[0] + i, gap->begin[1] + j)
                                ? longest[i + 1][j + 1] + 1
                                : skipping;
        }
    }
    for (uint32_t i = 0, j = 0; i < rows && j < columns && i < WINDOW / 2 && j < WINDOW / 2;) {
        bool is_pair = are_equal(a, gap->begin[0], gap->begin[1]);
        bool drop_first = longest[i + 1][j] != longest[i][j + 1]
                              ? longest[i + 1][j] > longest[i][j + 1]
                              : size_of(*gap, 0) >= size_of(*gap, 1);
        if (is_pair)
            pir_pair_up(a->partners, gap->begin[0], gap->begin[1]);
        if (is_pair || drop_first)
            i++, gap->begin[0]++;
        if (is_pair || !drop_first)
            j++, gap->begin[1]++;
    }
}

static bool align_gaps(const pir_aligner *a, pir_gap whole, int depth);

static bool has_pairs(const pir_aligner *a, pir_gap gap)
{
    for (uint32_t i = gap.begin[0]; i < gap.end[0]; i++)
        if (a->partners[0][i] != PIR_UNMATCHED)
            return true;
    return false;
}

static bool align_gap(const pir_aligner *a, pir_gap gap, int depth)
{
    if (embed(a, gap, false))
        return embed(a, gap, true);
    if (depth < MAX_SPLIT_DEPTH && (size_of(gap, 0) > WINDOW / 2 || size_of(gap, 1) > WINDOW / 2)) {
        if (!pir_align_unique(a, gap, true))
            return false;
        if (has_pairs(a, gap))
            return align_gaps(a, gap, depth + 1);
    }
    while (size_of(gap, 0) && size_of(gap, 1))
        align_window(a, &gap);
    return true;
}

static bool align_gaps(const pir_aligner *a, pir_gap whole, int depth)
{
    pir_gap gap = whole;
    for (uint32_t i = whole.begin[0]; i <= whole.end[0]; i++) {
        uint32_t partner = i < whole.end[0] ? a->partners[0][i] : whole.end[1];
        if (partner == PIR_UNMATCHED)
            continue;
        gap.end[0] = i;
        gap.end[1] = partner;
        if (size_of(gap, 0) && size_of(gap, 1) && !align_gap(a, gap, depth))
            return false;
        gap = (pir_gap){{i + 1, partner + 1}};
    }
    return true;
}

bool pir_align_gaps(const pir_aligner *a, pir_gap whole)
{
    return align_gaps(a, whole, 0);
}
