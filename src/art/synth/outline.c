/* The outline of the terrain on a piece, as a signed distance. */
#include "art/synth/plan.h"

#include "base/hash.h"
#include "base/noise.h"

#include <math.h>

int32_t knit_shorter_side(const knit_synth_plan *plan)
{
    return plan->tile[0] < plan->tile[1] ? plan->tile[0] : plan->tile[1];
}

/* The depth in the region where both u and v are positive, with its corner rounded. */
static float depth_in_corner(float u, float v, float radius)
{
    float across = radius - u;
    float down = radius - v;
    return across > 0 && down > 0 ? radius - sqrtf(across * across + down * down) : fminf(u, v);
}

/* What one bare corner takes away. Curves stop short of the sides, to cross them squarely. */
static float depth_by_corner(const knit_synth_plan *plan, const knit_synth_piece *piece,
                             const int end[2], const int32_t pixel[2])
{
    float past[2];
    float outer = (float)plan->radius;
    float inner = outer;
    for (int axis = 0; axis < 2; axis++) {
        float size = (float)piece->size[axis];
        float inset = plan->layout->family == TKN_FAMILY_CORNER ? size / 2 : (float)plan->inset;
        float place = fminf(fmaxf((float)pixel[axis], 0), size - 1) + 0.5F;
        past[axis] = (end[axis] ? size - place : place) - inset;
        outer = fminf(outer, (piece->sides[axis][!end[axis]] ? size : size / 2) - inset);
        inner = fminf(inner, inset);
    }
    bool beside = piece->sides[0][end[0]];
    bool above = piece->sides[1][end[1]];
    return beside && above ? -depth_in_corner(-past[0], -past[1], inner)
           : beside        ? past[1]
           : above         ? past[0]
                           : depth_in_corner(past[0], past[1], outer);
}

float knit_piece_depth(const knit_synth_plan *plan, const knit_synth_piece *piece, int32_t x,
                       int32_t y)
{
    if (piece->empty) {
        return -KNIT_FAR;
    }
    /* A saddle that is apart is the other saddle, joined, with terrain and background exchanged. */
    float depth = KNIT_FAR;
    for (int corner = 0; corner < 4; corner++) {
        if (piece->corners[corner / 2][corner % 2] == piece->apart) {
            int end[2] = {corner % 2, corner / 2};
            depth = fminf(depth, depth_by_corner(plan, piece, end, (int32_t[]){x, y}));
        }
    }
    return piece->apart ? -depth : depth;
}

uint32_t knit_piece_seed(const knit_synth_plan *plan, const knit_synth_piece *piece)
{
    return knit_hash(knit_hash(plan->seed, (uint32_t)piece->at[0]), (uint32_t)piece->at[1]);
}

float knit_rough_depth(const knit_synth_plan *plan, const knit_synth_piece *piece, int32_t x,
                       int32_t y)
{
    float depth = knit_piece_depth(plan, piece, x, y);
    int32_t bump = knit_shorter_side(plan) / 4;
    float share = 1;
    for (int axis = 0; axis < 2; axis++) {
        float place = (float)(axis ? y : x);
        float from_side = fminf(place, (float)piece->size[axis] - 1 - place);
        share = fminf(share, fmaxf(from_side - 0.5F, 0) / (float)bump);
    }
    int32_t noise =
        knit_value_noise(knit_piece_seed(plan, piece), bump, x + bump / 2, y + bump / 2);
    /* The noise is seldom near its limits, so it is stretched and clipped. */
    float swing = fminf(fmaxf((float)noise * 3 / KNIT_NOISE_RANGE - 1.5F, -1), 1);
    return depth + share * (float)plan->roughness * swing;
}
