#include "base/names.h"

#include "base/rect.h"

#include <string.h>

enum { LONGEST_COMPARED = 63 };

static int folded(char letter)
{
    if (letter == '_') {
        return '-';
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool knit_same_word(const char *a, size_t a_length, const char *b, size_t b_length)
{
    if (a_length != b_length) {
        return false;
    }
    for (size_t i = 0; i < a_length; i++) {
        if (folded(a[i]) != folded(b[i])) {
            return false;
        }
    }
    return true;
}

bool knit_same_name(const char *a, const char *b)
{
    return knit_same_word(a, strlen(a), b, strlen(b));
}

/* Letters added, dropped, changed or swapped. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int64_t best = knit_min(knit_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                    cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = knit_min(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void knit_suggest(knit_suggestion *suggestion, const char *known)
{
    size_t typed_length = strlen(suggestion->typed);
    size_t known_length = strlen(known);
    if (typed_length > LONGEST_COMPARED || known_length > LONGEST_COMPARED) {
        return;
    }
    size_t distance = edit_distance(suggestion->typed, typed_length, known, known_length);
    bool near =
        distance <= 1 + typed_length / 4 || (typed_length > 3 && strstr(known, suggestion->typed));
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
