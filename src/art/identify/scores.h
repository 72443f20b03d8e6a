/* Tries plans at every place in a cut. */
#ifndef KNIT_ART_IDENTIFY_SCORES_H
#define KNIT_ART_IDENTIFY_SCORES_H

#include "art/identify/cuts.h"
#include "art/identify/joints.h"

#define KNIT_MOST_OF_SHEET 0.65

typedef struct knit_guess {
    const knit_cut *cut;
    const knit_plan *plan;
    tkn_cell origin;
    double share;    /* of the cells with art on them */
    bool alone;      /* that is most of them */
    double fit;      /* as in a tkn_reading */
    double strength; /* how far that is beyond what chance gives a plan of this size */
    double strays;   /* unless it is alone: the share of its cells that do not seem to belong */
    double worth;    /* the strength times the pixels that it accounts for */
} knit_guess;

/* Adds a knit_guess for each that has any strength. The plans must fit in the cut. `only` is the
 * one origin to try, or NULL. False if memory runs out. */
bool knit_score_cut(knit_arena *arena, const knit_image *image, const knit_cut *cut,
                    const knit_list *plans, const tkn_cell *only, knit_list *guesses);

#endif
