/* Suggestions for mistyped words. */
#include "pirkit/context.h"

#include <string.h>

enum {
    MAX_WORD = 100,
    TOO_FAR = 1000,
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[MAX_WORD + 1];
    size_t len = strlen(b);
    for (size_t j = 0; j <= len; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= len; j++) {
            size_t cost = smaller(diagonal + (*a != b[j - 1]), smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = cost;
        }
    }
    return row[len];
}

static size_t remoteness(const char *word, const char *candidate)
{
    size_t len = strlen(word);
    if (!candidate || len > MAX_WORD || strlen(candidate) > MAX_WORD)
        return TOO_FAR;
    size_t distance = edit_distance(word, candidate);
    bool is_part = len >= 4 && strstr(candidate, word);
    return is_part || distance <= 1 + len / 3 ? distance : TOO_FAR;
}

const char *pir_closer_word(const char *word, const char *best, const char *candidate)
{
    return remoteness(word, candidate) < remoteness(word, best) ? candidate : best;
}
