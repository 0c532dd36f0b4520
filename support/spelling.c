/* Suggestions for mistyped words. */
#include "pirkit/context.h"

#include <string.h>

enum {
    MAX_WORD = 100,
    EDIT = 4 * MAX_WORD,
    TOO_FAR = 2 * MAX_WORD * EDIT,
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows[3][MAX_WORD + 1];
    size_t len = strlen(b);
    size_t i = 0;
    for (size_t j = 0; j <= len; j++)
        rows[0][j] = j;
    for (; a[i]; i++) {
        const size_t *older = rows[(i + 2) % 3];
        const size_t *old = rows[i % 3];
        size_t *row = rows[(i + 1) % 3];
        row[0] = i + 1;
        for (size_t j = 0; j < len; j++) {
            row[j + 1] = smaller(old[j] + (a[i] != b[j]), smaller(old[j + 1], row[j]) + 1);
            if (i && j && a[i] == b[j - 1] && a[i - 1] == b[j])
                row[j + 1] = smaller(row[j + 1], older[j - 1] + 1);
        }
    }
    return rows[i % 3][len];
}

/* Of two that are as many edits away, one of the same length is nearer. An abbreviation counts as
 * nearer than two edits. */
static size_t remoteness(const char *word, const char *candidate)
{
    size_t len = strlen(word);
    if (!candidate || len > MAX_WORD || strlen(candidate) > MAX_WORD)
        return TOO_FAR;
    size_t distance = edit_distance(word, candidate);
    bool is_part = len >= 4 && strstr(candidate, word);
    if (distance > 1 && len >= 3 && strncmp(candidate, word, len) == 0)
        return 2 * EDIT - MAX_WORD + distance;
    return is_part || distance <= 1 + len / 3 ? EDIT * distance + (strlen(candidate) != len)
                                              : TOO_FAR;
}

const char *pir_closer_word(const char *word, const char *best, const char *candidate)
{
    return remoteness(word, candidate) < remoteness(word, best) ? candidate : best;
}
