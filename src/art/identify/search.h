/* Every cut, layout and origin is a guess. The best guesses of one cut, taken so that none overlap,
 * are a cover of the sheet. */
#ifndef KNIT_ART_IDENTIFY_SEARCH_H
#define KNIT_ART_IDENTIFY_SEARCH_H

#include "art/identify/scores.h"

typedef struct knit_cover {
    knit_list guesses; /* knit_guess: all those of the cut, the best first */
    knit_list chosen;  /* knit_guess */
    double worth, share;
} knit_cover;

/* Adds a knit_cover for each cut that has any guess. `layout` is the only one to try, or NULL.
 * False if memory runs out. */
bool knit_find_covers(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                      const tkn_layout *layout, knit_list *covers);

static inline bool knit_has_origin(const tkn_bare_sheet *known)
{
    return known->has_origin || known->origin.column != 0 || known->origin.row != 0;
}

bool knit_guesses_overlap(const knit_guess *a, const knit_guess *b);

/* For qsort: in reading order, and the best first. */
int knit_by_place(const void *first, const void *second);
int knit_by_worth(const void *first, const void *second);

#endif
