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

#endif
