/* A patchwork while it is being sewn, and what its parts cost. */
#ifndef KNIT_ART_SYNTH_SEWING_H
#define KNIT_ART_SYNTH_SEWING_H

#include "art/synth/cut.h"
#include "art/synth/patchwork.h"
#include "base/hash.h"
#include "base/rect.h"

enum {
    KNIT_WORST_COST = 1 << 13, /* of one pixel or seam */
    /* Dearer than a pixel with all its seams, so that it never lasts. */
    KNIT_OFF_THE_SAMPLE = 8 * KNIT_WORST_COST,
    KNIT_SHORTLIST = 2
};

/* A patch is what to add to a pixel's offset to find its source. */
typedef struct knit_sewing {
    const knit_sample *sample;
    knit_stitch *stitches;
    int32_t width, height;
    int32_t next; /* the step in the sample along the patchwork's axis */
    uint32_t dice;
    int32_t level_costs[KNIT_LEVELS], tone_weight;
    int32_t first_patch;
    /* These have an item for each pixel. */
    int32_t *offsets;
    const knit_texel **patterns; /* what it should look like, or NULL */
    int32_t *tolls;              /* for giving up the first patch */
    uint8_t *tries;
    knit_cut_node *nodes;
    int32_t *queue;
} knit_sewing;

static inline int32_t knit_roll(knit_sewing *s, int32_t count)
{
    s->dice = knit_hash(s->dice, 1);
    return (int32_t)((int64_t)s->dice * count >> 32);
}

static inline int32_t knit_patch_at(const knit_sewing *s, int32_t pixel)
{
    return s->stitches[pixel].source - s->offsets[pixel];
}

/* The next pixel to the right, below, left or above; -1 past the picture's side. */
static inline int32_t knit_pixel_beside(const knit_sewing *s, int32_t x, int32_t y, int way)
{
    x += (way == 0) - (way == 2);
    y += (way == 1) - (way == 3);
    return x >= 0 && x < s->width && y >= 0 && y < s->height ? y * s->width + x : -1;
}

/* Whether a pixel is in the area and may change. */
static inline bool knit_is_open(const knit_sewing *s, tkn_rect area, int32_t x, int32_t y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height &&
           !s->stitches[y * s->width + x].fixed;
}

static inline int32_t knit_pixel_cost(const knit_sewing *s, int32_t pixel, int32_t patch)
{
    const knit_stitch *stitch = &s->stitches[pixel];
    int32_t source = patch + s->offsets[pixel];
    int32_t level = knit_level_at(s->sample, source);
    if (level == 0) {
        return KNIT_OFF_THE_SAMPLE;
    }
    knit_oddness odd = s->sample->oddness[source];
    int32_t change = stitch->smooth ? knit_color_change(s->sample, source, source + s->next) : 0;
    int32_t cost =
        s->level_costs[abs(level - stitch->level)] +
        (stitch->calm * odd.detail + s->tone_weight * odd.tone + stitch->smooth * change) / 16;
    if (s->patterns[pixel]) {
        cost += knit_byte_distance(s->patterns[pixel]->values, s->sample->texels[source].values, 4);
    }
    return cost < KNIT_WORST_COST ? cost : KNIT_WORST_COST;
}

/* search.c: lists patches that would suit an area around a pixel, best first, and returns how many:
 * at least one. It scans the places at that pixel's level, evenly thinned to about `most`. */
int knit_find_patches(knit_sewing *s, int32_t pixel, tkn_rect area, int32_t most,
                      int32_t best[KNIT_SHORTLIST]);

#endif
