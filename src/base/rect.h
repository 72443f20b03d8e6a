#ifndef KNIT_BASE_RECT_H
#define KNIT_BASE_RECT_H

#include "tileknit/base.h"

static inline int64_t knit_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t knit_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t knit_floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline bool knit_rect_is_empty(tkn_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* In an option, a rectangle without a size asks for the default. */
static inline bool knit_rect_is_unset(tkn_rect rect)
{
    return rect.width == 0 && rect.height == 0;
}

static inline tkn_rect knit_rect_overlap(tkn_rect a, tkn_rect b)
{
    int64_t left = knit_max(a.x, b.x);
    int64_t top = knit_max(a.y, b.y);
    int64_t right = knit_min((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    int64_t bottom = knit_min((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    return (tkn_rect){(int32_t)left, (int32_t)top, (int32_t)knit_max(right - left, 0),
                      (int32_t)knit_max(bottom - top, 0)};
}

static inline tkn_rect knit_rect_of(tkn_box box)
{
    return (tkn_rect){box.x, box.y, box.width, box.height};
}

/* Gives a caller's box its default depth. The functions below expect that. */
static inline tkn_box knit_box_of(tkn_box given)
{
    given.depth = given.depth ? given.depth : 1;
    return given;
}

static inline tkn_box knit_slice_box(tkn_rect rect, int32_t z)
{
    return (tkn_box){rect.x, rect.y, rect.width, rect.height, z, 1};
}

static inline tkn_box knit_point_box(tkn_point at)
{
    return (tkn_box){at.x, at.y, 1, 1, at.z, 1};
}

static inline bool knit_box_is_empty(tkn_box box)
{
    return box.width <= 0 || box.height <= 0 || box.depth <= 0;
}

static inline bool knit_box_holds(tkn_box box, tkn_point at)
{
    return at.x >= box.x && at.y >= box.y && at.z >= box.z && (int64_t)at.x - box.x < box.width &&
           (int64_t)at.y - box.y < box.height && (int64_t)at.z - box.z < box.depth;
}

static inline bool knit_box_contains(tkn_box box, tkn_box part)
{
    return knit_box_holds(box, (tkn_point){part.x, part.y, part.z}) &&
           (int64_t)part.x - box.x + part.width <= box.width &&
           (int64_t)part.y - box.y + part.height <= box.height &&
           (int64_t)part.z - box.z + part.depth <= box.depth;
}

/* The result must fit in 32 bits. */
static inline tkn_box knit_box_around(tkn_box a, tkn_box b)
{
    if (knit_box_is_empty(a) || knit_box_is_empty(b)) {
        return knit_box_is_empty(a) ? b : a;
    }
    int64_t x = knit_min(a.x, b.x);
    int64_t y = knit_min(a.y, b.y);
    int64_t z = knit_min(a.z, b.z);
    return (tkn_box){(int32_t)x,
                     (int32_t)y,
                     (int32_t)(knit_max(a.x + a.width, b.x + b.width) - x),
                     (int32_t)(knit_max(a.y + a.height, b.y + b.height) - y),
                     (int32_t)z,
                     (int32_t)(knit_max(a.z + a.depth, b.z + b.depth) - z)};
}

static inline tkn_box knit_box_overlap(tkn_box a, tkn_box b)
{
    tkn_rect flat = knit_rect_overlap(knit_rect_of(a), knit_rect_of(b));
    tkn_rect up = knit_rect_overlap((tkn_rect){a.z, 0, a.depth, 1}, (tkn_rect){b.z, 0, b.depth, 1});
    return (tkn_box){flat.x, flat.y, flat.width, flat.height, up.x, up.width};
}

static inline bool knit_same_point(tkn_point a, tkn_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* By slice, row and column. */
static inline int knit_compare_points(tkn_point a, tkn_point b)
{
    return a.z != b.z   ? (a.z > b.z) - (a.z < b.z)
           : a.y != b.y ? (a.y > b.y) - (a.y < b.y)
                        : (a.x > b.x) - (a.x < b.x);
}

#endif
