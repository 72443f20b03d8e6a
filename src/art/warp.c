#include "art/warp.h"

#include "base/rect.h"
#include "grid/grid.h"

#include <math.h>

/* Keeps a point that falls exactly between two pixels on one side, whatever the rounding. */
static const double nudge = 1e-6;
/* How far, in pixels, the steps of a drawn outline may stray from the true one. */
static const double rim = 1.5;

enum { MOST_STEPS_OUT = 16 };

static double cross(tkn_position a, tkn_position b)
{
    return a.x * b.y - a.y * b.x;
}

static tkn_position between(tkn_position from, tkn_position to)
{
    return (tkn_position){to.x - from.x, to.y - from.y, 0};
}

static tkn_position moved(tkn_position from, tkn_position way, double times)
{
    return (tkn_position){from.x + way.x * times, from.y + way.y * times, 0};
}

/* By the first three corners alone. */
static tkn_position map_evenly(const knit_warp *warp, tkn_position point)
{
    tkn_position first = between(warp->to[0], warp->to[1]);
    tkn_position second = between(warp->to[0], warp->to[2]);
    tkn_position way = between(warp->to[0], point);
    double area = cross(first, second);
    point = moved(warp->from[0], between(warp->from[0], warp->from[1]), cross(way, second) / area);
    return moved(point, between(warp->from[0], warp->from[2]), cross(first, way) / area);
}

static bool is_even(const knit_warp *warp)
{
    bool even = true;
    for (size_t i = 2; i < warp->count; i++) {
        tkn_position error = between(map_evenly(warp, warp->to[i]), warp->from[i]);
        even &= fabs(error.x) + fabs(error.y) < nudge;
    }
    return even;
}

/* Floater's mean value coordinates: smooth inside any polygon, and even along its sides, so the
 * art of neighbours still meets. */
static tkn_position map_smoothly(const knit_warp *warp, tkn_position point)
{
    tkn_position ways[KNIT_MAX_TILE_CORNERS];
    double lengths[KNIT_MAX_TILE_CORNERS];
    for (size_t i = 0; i < warp->count; i++) {
        ways[i] = between(point, warp->to[i]);
        lengths[i] = sqrt(ways[i].x * ways[i].x + ways[i].y * ways[i].y);
    }
    tkn_position sum = {0};
    double total = 0;
    for (size_t i = 0; i < warp->count; i++) {
        size_t next = (i + 1) % warp->count;
        double apart =
            lengths[i] * lengths[next] + ways[i].x * ways[next].x + ways[i].y * ways[next].y;
        if (apart < 1e-9) {
            return moved(warp->from[i], between(warp->from[i], warp->from[next]),
                         lengths[i] / (lengths[i] + lengths[next] + 1e-12));
        }
        double half_tangent = cross(ways[i], ways[next]) / apart;
        sum = moved(moved(sum, warp->from[i], half_tangent / lengths[i]), warp->from[next],
                    half_tangent / lengths[next]);
        total += half_tangent / lengths[i] + half_tangent / lengths[next];
    }
    return moved((tkn_position){0}, sum, 1 / total);
}

static knit_pixel sample(const knit_image *source, tkn_rect tile, tkn_position point)
{
    double x = floor(point.x + nudge);
    double y = floor(point.y + nudge);
    return x >= 0 && y >= 0 && x < tile.width && y < tile.height
               ? *knit_pixel_at(source, tile.x + (int64_t)x, tile.y + (int64_t)y)
               : (knit_pixel){0};
}

/* One pixel towards the middle of the art. */
static tkn_position step_inwards(const knit_warp *warp, tkn_position point)
{
    tkn_position middle = {0};
    for (size_t i = 0; i < warp->count; i++) {
        middle = moved(middle, warp->outline[i], 1.0 / (double)warp->count);
    }
    tkn_position way = between(point, middle);
    return moved((tkn_position){0}, way, 1 / (sqrt(way.x * way.x + way.y * way.y) + nudge));
}

/* Of the pixel that holds the point. */
static bool is_within_outline(const knit_warp *warp, tkn_position point)
{
    return knit_polygon_holds(warp->outline, warp->count, floor(point.x + nudge) + 0.5,
                              floor(point.y + nudge) + 0.5);
}

/* The steps of a drawn outline are not those of a turned one, which would leave pinholes between
 * tiles. So at its rim a clear pixel gives way to the next one in. */
static knit_pixel sample_within(const knit_image *source, const knit_warp *warp, tkn_position point)
{
    knit_pixel pixel = sample(source, warp->tile, point);
    if (pixel.alpha) {
        return pixel;
    }
    tkn_position way = step_inwards(warp, point);
    tkn_position beyond = moved(point, way, -rim);
    if (knit_polygon_holds(warp->outline, warp->count, beyond.x, beyond.y)) {
        return pixel;
    }
    pixel = sample(source, warp->tile, moved(point, way, rim / 2));
    return pixel.alpha ? pixel : sample(source, warp->tile, moved(point, way, rim * 1.25));
}

/* Likewise those steps must not spill onto a neighbour, so outside the polygon a pixel from within
 * the outline gives way to the next one out. */
static knit_pixel sample_beyond(const knit_image *source, const knit_warp *warp, tkn_position point)
{
    knit_pixel pixel = sample(source, warp->tile, point);
    if (pixel.alpha == 0 || warp->rigid) {
        return pixel;
    }
    tkn_position way = step_inwards(warp, point);
    for (int steps = 0; steps < MOST_STEPS_OUT && is_within_outline(warp, point); steps++) {
        point = moved(point, way, -0.5);
    }
    return sample(source, warp->tile, point);
}

static int64_t clamped(double value, int32_t most)
{
    return value > 0 ? (value < most ? (int64_t)value : most) : 0;
}

void knit_draw_warped(knit_image *target, const knit_image *source, const knit_warp *warp)
{
    tkn_rect room = warp->overhang;
    bool cut = knit_rect_is_empty(room);
    knit_frame box = cut ? knit_frame_around_all(warp->to, warp->count)
                         : (knit_frame){room.x, room.y, room.x + room.width, room.y + room.height};
    bool even = is_even(warp);
    int64_t right = clamped(ceil(box.right), target->width);
    int64_t bottom = clamped(ceil(box.bottom), target->height);
    for (int64_t y = clamped(box.top, target->height); y < bottom; y++) {
        for (int64_t x = clamped(box.left, target->width); x < right; x++) {
            tkn_position point = {(double)x + 0.5, (double)y + 0.5, 0};
            bool inside = knit_polygon_holds(warp->to, warp->count, point.x, point.y);
            if (cut && !inside) {
                continue;
            }
            point = even ? map_evenly(warp, point) : map_smoothly(warp, point);
            knit_lay_pixel(knit_pixel_at(target, x, y), inside
                                                            ? sample_within(source, warp, point)
                                                            : sample_beyond(source, warp, point));
        }
    }
}
