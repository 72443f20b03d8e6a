#include "art/guide.h"

#include "grid/grid.h"
#include "rules/masks.h"

#include <math.h>
#include <string.h>

const uint32_t knit_guide_colors[KNIT_GUIDE_COLORS] = {0x4A8FD4, 0x7FBF5A, 0xE8CF8A, 0xC8664A,
                                                       0x8E6FC2, 0x49B8A8, 0xE08AB8, 0x8A8F99,
                                                       0x8C6239, 0xF0F0E8};

typedef struct guide {
    const knit_placement *placement;
    tkn_family family;
    uint8_t corners[KNIT_MAX_TILE_CORNERS], sides[KNIT_MAX_TILE_CORNERS];
} guide;

/* How far inside the side from a corner to the next a point is. */
static double depth_in(const knit_placement *placement, size_t side, double x, double y,
                       bool in_pixels)
{
    tkn_position a = placement->corners[side];
    tkn_position b = placement->corners[(side + 1) % placement->count];
    double area = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    return in_pixels ? area / hypot(b.x - a.x, b.y - a.y) : area;
}

/* Each side's depth, as 1 in the middle of the tile. Shapes made from these alone are the same on
 * a tile that is turned or squashed. */
static void find_depths(const knit_placement *placement, double x, double y, double *depths)
{
    tkn_position middle = {0};
    for (size_t i = 0; i < placement->count; i++) {
        middle.x += placement->corners[i].x / (double)placement->count;
        middle.y += placement->corners[i].y / (double)placement->count;
    }
    for (size_t i = 0; i < placement->count; i++) {
        depths[i] = fmax(depth_in(placement, i, x, y, false) /
                             depth_in(placement, i, middle.x, middle.y, false),
                         1e-9);
    }
}

/* Wachspress's weights, of which only a side's own two corners count along it. */
static int color_by_corners(const guide *g, const double *depths)
{
    size_t count = g->placement->count;
    double weights[KNIT_GUIDE_COLORS] = {0};
    for (size_t i = 0; i < count; i++) {
        weights[g->corners[i]] += 1 / (depths[i] * depths[(i + count - 1) % count]);
    }
    int best = 0;
    for (int color = 1; color < KNIT_GUIDE_COLORS; color++) {
        best = weights[color] >= weights[best] * (1 - 1e-9) ? color : best;
    }
    return best;
}

/* An arm runs from a hub to the middle of each side that has a colour. */
static int color_by_sides(const guide *g, const double *depths)
{
    size_t count = g->placement->count;
    size_t nearest = 0;
    int hub = g->family == TKN_FAMILY_EDGE;
    for (size_t i = 0; i < count; i++) {
        nearest = depths[i] < depths[nearest] ? i : nearest;
        hub = g->sides[i] && (!hub || g->sides[i] < hub) ? g->sides[i] : hub;
    }
    double width = count == 3 ? 1.0 : count == 4 ? 0.6 : 0.5;
    int color = depths[nearest] > 0.65 ? hub : 0;
    for (size_t i = 0; i < count; i++) {
        bool on_arm = fabs(depths[(i + 1) % count] - depths[(i + count - 1) % count]) < width &&
                      depths[i] < 1;
        color = on_arm && g->sides[i] && (!color || i == nearest) && depths[nearest] <= 0.65
                    ? g->sides[i]
                    : color;
    }
    return color;
}

static int color_of_blob(const guide *g, const double *depths)
{
    static const double inset = 0.3;
    bool covered = true;
    for (size_t i = 0; i < 4; i++) {
        covered &=
            depths[i] > inset || (g->sides[i] && (g->corners[i] || depths[(i + 3) % 4] > inset));
    }
    return covered;
}

static int color_at(const guide *g, double x, double y)
{
    double depths[KNIT_MAX_TILE_CORNERS] = {0};
    find_depths(g->placement, x, y, depths);
    return knit_places_of(g->family) == KNIT_CORNERS ? color_by_corners(g, depths)
           : g->family == TKN_FAMILY_BLOB            ? color_of_blob(g, depths)
                                                     : color_by_sides(g, depths);
}

/* A pixel whose middle is on the outline goes to one of the two tiles there. Once tiles flip that
 * may be neither, so then both have it. */
static bool is_drawn(const knit_placement *placement, double x, double y, int32_t bleed, bool flips)
{
    if (bleed == 0 && !flips) {
        return knit_polygon_holds(placement->corners, placement->count, x, y);
    }
    bool drawn = true;
    for (size_t i = 0; i < placement->count; i++) {
        drawn &= depth_in(placement, i, x, y, true) > (bleed > 0 ? 0.5 - bleed : -1e-9);
    }
    return drawn;
}

static knit_pixel pixel_of(uint32_t rgb, uint32_t percent)
{
    return (knit_pixel){(uint8_t)((rgb >> 16) * percent / 100),
                        (uint8_t)((rgb >> 8 & 255) * percent / 100),
                        (uint8_t)((rgb & 255) * percent / 100), 255};
}

void knit_draw_guide_tile(knit_image *sheet, const knit_placement *placement, tkn_family family,
                          const uint8_t colors[TKN_DIRECTION_COUNT], int32_t bleed, bool flips)
{
    guide g = {.placement = placement, .family = family};
    int corners[8];
    int sides[8];
    knit_ring(placement->shape, KNIT_CORNERS, placement->pose, corners);
    knit_ring(placement->shape, KNIT_NEIGHBOURS, placement->pose, sides);
    for (size_t i = 0; i < placement->count; i++) {
        g.corners[i] = colors[corners[i]];
        g.sides[i] = colors[sides[i]];
    }
    knit_frame box = knit_frame_around_all(placement->corners, placement->count);
    for (int64_t row = (int64_t)box.top - bleed; row < (int64_t)box.bottom + bleed; row++) {
        for (int64_t column = (int64_t)box.left - bleed; column < (int64_t)box.right + bleed;
             column++) {
            double x = (double)column + 0.5;
            double y = (double)row + 0.5;
            int color = color_at(&g, x, y);
            if (!is_drawn(placement, x, y, bleed, flips)) {
                continue;
            }
            bool rim = color_at(&g, x - 1, y) < color || color_at(&g, x + 1, y) < color ||
                       color_at(&g, x, y - 1) < color || color_at(&g, x, y + 1) < color;
            /* Paths lie over other layers, so their background only hints at the tile's outline. */
            bool bare = color == 0 && knit_places_of(family) != KNIT_CORNERS;
            knit_pixel pixel = pixel_of(knit_guide_colors[color], rim ? 70 : 100);
            pixel.alpha = !bare ? 255 : is_drawn(placement, x, y, 0, flips) ? 40 : 0;
            *knit_pixel_at(sheet, column, row) = pixel.alpha ? pixel : (knit_pixel){0};
        }
    }
}

void knit_draw_label(knit_image *sheet, int32_t x, int32_t y, const char *digits)
{
    /* Five rows of three bits, an octal digit each. */
    static const uint16_t glyphs[10] = {075557, 026227, 071747, 071317, 055711,
                                        074717, 074757, 071122, 075757, 075717};
    int32_t width = (int32_t)strlen(digits) * KNIT_LABEL_PITCH + 1;
    for (int32_t row = 0; row < KNIT_LABEL_HEIGHT && y + row < sheet->height; row++) {
        for (int32_t column = 0; column < width && x + column < sheet->width; column++) {
            int digit = digits[column / KNIT_LABEL_PITCH] - '0';
            int across = column % KNIT_LABEL_PITCH;
            bool inked = digit >= 0 && across > 0 && row >= 1 && row <= 5 &&
                         (glyphs[digit] >> ((5 - row) * 3 + 3 - across) & 1);
            *knit_pixel_at(sheet, x + column, y + row) = pixel_of(inked ? 0xFFFFFF : 0x30343C, 100);
        }
    }
}
