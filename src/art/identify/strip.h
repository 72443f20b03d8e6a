/* The one measure of how well two tiles meet: the squared difference between the colours along
 * their edges. Identification averages it over many pairs, and the seam check takes each alone. */
#ifndef KNIT_ART_IDENTIFY_STRIP_H
#define KNIT_ART_IDENTIFY_STRIP_H

#include "art/image.h"

typedef enum { KNIT_LEFT_SIDE, KNIT_RIGHT_SIDE, KNIT_TOP_SIDE, KNIT_BOTTOM_SIDE } knit_side;

enum { KNIT_STRIP_SPOTS = 4, KNIT_MOST_STRIPS = 257 };

/* Half of a tile's edge, as a few mean colours from left to right or from top to bottom. Each has
 * four premultiplied channels of 16 bits, so that colours can be summed as numbers. */
typedef struct knit_strip {
    uint64_t spots[KNIT_STRIP_SPOTS];
    uint32_t square; /* the sum of the squares of all the channels */
} knit_strip;

/* A sixteenth of a tile, so that enlarging a sheet changes nothing. */
static inline int32_t knit_strip_depth(tkn_rect tile)
{
    int32_t size = tile.width < tile.height ? tile.width : tile.height;
    return size < 32 ? 1 : size / 16;
}

/* The band along one side of an area, `depth` pixels thick and `inset` pixels in. */
knit_strip knit_read_strip(const knit_image *image, tkn_rect area, knit_side side, int32_t inset,
                           int32_t depth);

/* Quarter 0 to 3 of an area. An odd row or column in the middle belongs to both halves. */
tkn_rect knit_strip_quarter(tkn_rect area, int quarter);

/* The mean squared difference of a channel. */
double knit_spot_misfit(uint64_t a, uint64_t b);

/* The colour nearest to `spot` whose channels are all within the range of those of the others. */
uint64_t knit_nearest_blend(uint64_t spot, const uint64_t *others, size_t count);

/* It holds KNIT_MOST_STRIPS. */
typedef struct knit_strip_sum {
    uint64_t spots[KNIT_STRIP_SPOTS];
    uint32_t squares, count;
} knit_strip_sum;

static inline void knit_add_strip(knit_strip_sum *sum, const knit_strip *strip, bool reversed)
{
    size_t flip = reversed ? KNIT_STRIP_SPOTS - 1 : 0;
    sum->spots[0] += strip->spots[flip];
    sum->spots[1] += strip->spots[flip ^ 1];
    sum->spots[2] += strip->spots[flip ^ 2];
    sum->spots[3] += strip->spots[flip ^ 3];
    sum->squares += strip->square;
    sum->count++;
}

static inline void knit_add_sum(knit_strip_sum *sum, const knit_strip_sum *more)
{
    for (int i = 0; i < KNIT_STRIP_SPOTS; i++) {
        sum->spots[i] += more->spots[i];
    }
    sum->squares += more->squares;
    sum->count += more->count;
}

/* The mean misfit over all pairs of the strips, times one less than their count. It takes no
 * longer than summing them. */
double knit_sum_misfit(const knit_strip_sum *sum);

#endif
