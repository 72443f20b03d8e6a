/* Unions and intersections of polygons, in integers. Two kinds of polygon are laid over each other;
 * their sides are split where they meet; then the outline of any combination can be traced. */
#ifndef KNIT_GEOMETRY_OVERLAY_H
#define KNIT_GEOMETRY_OVERLAY_H

#include "base/buffer.h"
#include "tileknit/tile_data.h"

/* With sides this short, the product of three differences fits in 64 bits. */
enum { KNIT_DOTS_PER_PIXEL = 64, KNIT_LONGEST_SIDE = 1 << 20, KNIT_FURTHEST_DOT = 1 << 29 };

/* A point in whole 64ths of a pixel. */
typedef struct knit_dot {
    int32_t x, y;
} knit_dot;

/* `from` is the lesser end, by x and then y. */
typedef struct knit_segment {
    knit_dot from, to;
    int32_t step[2]; /* how many more polygons of each kind cover its right than its left */
    int32_t left[2]; /* how many cover its left */
    knit_dot before, after;
} knit_segment;

/* Part of an outline, which has the inside on its right. */
typedef struct knit_traced_side {
    knit_dot from, to, before, after;
    bool covered; /* some polygon is on its left too */
} knit_traced_side;

typedef struct knit_loop {
    size_t first, count;
    bool hole;
} knit_loop;

/* Ready to use when zeroed. After a failure the rest do nothing, so look once, at the end. */
typedef struct knit_overlay {
    tkn_allocator allocator;
    tkn_status status; /* INPUT for a polygon that is too large or too far off */
    knit_buffer segments, spare, dots, work, links;
    knit_buffer sides, loops; /* what was last traced */
} knit_overlay;

/* A region is a bit for each way of being covered: by neither, the first, the second or both. */
enum { KNIT_IN_FIRST = 2 | 8, KNIT_IN_SECOND = 4 | 8, KNIT_IN_BOTH = 8, KNIT_IN_EITHER = 14 };

/* overlay.c */
void knit_overlay_clear(knit_overlay *overlay);
void knit_overlay_free(knit_overlay *overlay);
/* In pixels. `kind` is 0 or 1. */
void knit_overlay_add(knit_overlay *overlay, const tkn_xy *points, size_t count, int kind);
void knit_overlay_settle(knit_overlay *overlay);
/* Adds items, not zeroed, to a buffer. NULL after any failure. */
void *knit_overlay_push(knit_overlay *overlay, knit_buffer *buffer, size_t count, size_t size);
#define KNIT_OVERLAY_PUSH(overlay, buffer, type) \
    ((type *)knit_overlay_push(overlay, buffer, 1, sizeof(type)))
/* Among sorted items that each start with a dot, the first from `low` that is not before this. */
size_t knit_seek_dot(const knit_buffer *items, size_t size, size_t low, knit_dot dot);
/* For anything that starts with a dot. */
int knit_compare_dots(const void *a, const void *b);

/* outlines.c: fills `sides` and `loops`. */
void knit_overlay_trace(knit_overlay *overlay, int region);

/* rectangles.c: adds a tkn_rect of dots for each, from traced sides that are level or upright. */
void knit_overlay_rectangles(knit_overlay *overlay, knit_buffer *rectangles);

static inline bool knit_same_dot(knit_dot a, knit_dot b)
{
    return a.x == b.x && a.y == b.y;
}

static inline knit_dot knit_way(knit_dot from, knit_dot to)
{
    return (knit_dot){to.x - from.x, to.y - from.y};
}

/* Positive if `b` points to the right of `a`, on a screen. */
static inline int64_t knit_turn_between(knit_dot a, knit_dot b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline tkn_xy knit_dot_in_pixels(knit_dot dot)
{
    return (tkn_xy){(double)dot.x / KNIT_DOTS_PER_PIXEL, (double)dot.y / KNIT_DOTS_PER_PIXEL};
}

#endif
