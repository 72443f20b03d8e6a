/* Comparing the names that people type. Letter case is folded in ASCII only, whatever the locale.
 */
#ifndef KNIT_BASE_NAMES_H
#define KNIT_BASE_NAMES_H

#include "tileknit/base.h"

/* Equal but for letter case, and `_` typed for `-`. */
bool knit_same_word(const char *a, size_t a_length, const char *b, size_t b_length);
bool knit_same_name(const char *a, const char *b);

/* Finds the known name nearest to a mistyped one. Start with only `typed` set. */
typedef struct knit_suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is near enough to be worth saying */
    size_t distance;
} knit_suggestion;

void knit_suggest(knit_suggestion *suggestion, const char *known);

#endif
