/* Choosing the corner that a ring starts at. */
#include "grid/mesh/build.h"

#include <string.h>

enum { MOST_CORNERS = 6 };

/* In radians, anticlockwise. Some regular shapes, such as a triangle that points down, fit two
 * turns equally. Leaning the art makes them all choose alike, whatever their rounding. */
#define LEAN 0.002

/* The corners of upright art, seen from its centre; NULL for a shape that has no art. */
static const tkn_position *upright_corners(int32_t count)
{
    static const tkn_position triangle[] = {
        {0, -1, 0}, {KNIT_HALF_ROOT_3, 0.5, 0}, {-KNIT_HALF_ROOT_3, 0.5, 0}};
    static const tkn_position square[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const tkn_position hex[] = {
        {-KNIT_HALF_ROOT_3, -0.5, 0}, {0, -1, 0}, {KNIT_HALF_ROOT_3, -0.5, 0},
        {KNIT_HALF_ROOT_3, 0.5, 0},   {0, 1, 0},  {-KNIT_HALF_ROOT_3, 0.5, 0}};
    return count == 3 ? triangle : count == 4 ? square : count == MOST_CORNERS ? hex : NULL;
}

/* The start that puts the art's corners nearest to the ring's, by least squares. */
static int32_t best_start(const tkn_position *art, const int32_t *corners, int32_t count,
                          const tkn_position *points)
{
    tkn_position leaning[2 * MOST_CORNERS];
    for (int32_t i = 0; i < count; i++) {
        double x = points[corners[i]].x - points[corners[0]].x;
        double y = points[corners[i]].y - points[corners[0]].y;
        leaning[i] = leaning[count + i] = (tkn_position){x - LEAN * y, y + LEAN * x, 0};
    }
    int32_t best = 0;
    double best_fit = -DBL_MAX;
    for (int32_t start = 0; start < count; start++) {
        double fit = 0;
        for (int32_t i = 0; i < count; i++) {
            fit += art[i].x * leaning[start + i].x + art[i].y * leaning[start + i].y;
        }
        if (fit > best_fit) {
            best = start;
            best_fit = fit;
        }
    }
    return best;
}

static void start_at(int32_t *ring, int32_t count, int32_t start)
{
    int32_t before[MOST_CORNERS];
    memcpy(before, ring, (size_t)count * sizeof *ring);
    for (int32_t i = 0; i < count; i++) {
        ring[i] = before[start + i < count ? start + i : start + i - count];
    }
}

void knit_stand_upright(knit_rings *rings, const tkn_position *points)
{
    for (int32_t polygon = 0; polygon < rings->count; polygon++) {
        int32_t count = knit_ring_size(rings, polygon);
        const tkn_position *art = upright_corners(count);
        if (art && knit_ring_is_closed(rings, polygon)) {
            int32_t first = rings->starts[polygon];
            int32_t start = best_start(art, rings->corners + first, count, points);
            start_at(rings->corners + first, count, start);
            start_at(rings->neighbours + first, count, start);
        }
    }
}
