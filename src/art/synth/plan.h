/* What a synthesised sheet is made of: its pieces, and the shape of the terrain on each. A piece is
 * a tile, or a quarter in a layout that is cut into quarters. */
#ifndef KNIT_ART_SYNTH_PLAN_H
#define KNIT_ART_SYNTH_PLAN_H

#include "art/image.h"
#include "base/arena.h"
#include "tileknit/tools.h"

enum { KNIT_MIN_SYNTH_TILE = 8, KNIT_MAX_SYNTH_TILE = 256 };

/* Deeper into terrain or background than any tile is wide. */
#define KNIT_FAR 4096.0F

/* Pairs are indexed by axis, x first. Two pieces can meet where a side and its two corners agree.
 */
typedef struct knit_synth_piece {
    int32_t at[2], size[2]; /* on the sheet */
    bool second[2];         /* it is the right or bottom half of its tile */
    bool corners[2][2];     /* [bottom][right]: terrain covers it */
    bool sides[2][2];       /* [axis][far end]: terrain crosses it */
    bool apart;             /* a saddle whose two corners do not join */
    bool empty; /* all background, unlike a lone blob, which also covers none of those */
} knit_synth_piece;

typedef struct knit_synth_plan {
    /* The caller sets these. */
    const tkn_layout *layout;
    int32_t tile[2], variants;
    int32_t inset, radius, roughness;
    uint32_t seed;
    bool has_background; /* that is not clear, and so needs a tile of its own */
    bool may_add_row;    /* for that tile */

    int32_t width, height;
    int32_t rows; /* of cells in one variant; each variant lies below the last */
    knit_synth_piece *pieces;
    size_t piece_count;
    bool has_midlines; /* the halves of a tile are pieces, and have borders of their own */
    bool adds_background, lacks_background;
    tkn_layout_tile background;
} knit_synth_plan;

/* Where the work runs, and who hears how it goes. */
typedef struct knit_synth_work {
    knit_arena arena;
    tkn_jobs jobs;
    const tkn_reporter *reporter;
    bool (*progress)(const tkn_reporter *reporter, const char *task, int64_t done, int64_t total,
                     tkn_error *error);
    tkn_error *error;
} knit_synth_work;

static inline bool knit_is_cut(const tkn_layout *layout)
{
    return layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
}

/* Whether there are enough variants to hide that a tile repeats. */
static inline bool knit_has_variety(const knit_synth_plan *plan)
{
    return plan->variants > 2;
}

/* Where a piece's pixel is in its tile. */
static inline int32_t knit_phase_of(const knit_synth_plan *plan, const knit_synth_piece *piece,
                                    int axis, int32_t place)
{
    return piece->second[axis] * (plan->tile[axis] / 2) + place;
}

/* Fails, with the reason, for a layout whose tiles cannot share their borders. */
bool knit_check_synth_layout(const tkn_layout *layout, const int32_t tile[2], tkn_error *error);
bool knit_plan_pieces(knit_arena *arena, knit_synth_plan *plan, tkn_error *error);

/* outline.c */
int32_t knit_shorter_side(const knit_synth_plan *plan);
/* How far a pixel's middle is inside the terrain, or negative outside it. The outline runs straight
 * on past the piece's sides, as it does in every neighbour. */
float knit_piece_depth(const knit_synth_plan *plan, const knit_synth_piece *piece, int32_t x,
                       int32_t y);
/* The same with the plan's roughness, which dies away towards the sides. */
float knit_rough_depth(const knit_synth_plan *plan, const knit_synth_piece *piece, int32_t x,
                       int32_t y);
uint32_t knit_piece_seed(const knit_synth_plan *plan, const knit_synth_piece *piece);

#endif
