/* The island's water and land: corner sets that stack. */
#include "island.h"
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

enum { FRAME_COUNT = 4 };

static int seed_of(int mask, int look)
{
    return 1 + mask + 256 * look;
}

/* Rises from nothing at the tile's borders. */
static int arch(int pixel)
{
    return pixel < 0 || pixel >= TILE ? 0 : (2 * pixel + 1) * (2 * TILE - 2 * pixel - 1);
}

/* A corner set's depth with a wandering edge. The wander dies away towards the corners, where the
 * next tile may be all terrain or none. */
static int rough_depth(int mask, int seed, int x, int y, int waist)
{
    int depth = corner_depth(mask, x, y, waist);
    /* A straight edge bulges in one copy of a set and is hollow in the other, so a run meanders. */
    int corners = (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3);
    int bulge = corners == 2 ? (seed / 256 % 2 ? 2 * PIXEL : -2 * PIXEL) : 0;
    int wander = bulge * arch(x) * arch(y) / (arch(HALF_TILE) * arch(HALF_TILE)) +
                 tile_noise(seed, x, y, 4, PIXEL);
    return depth + wander * (DEEPEST - abs(depth)) / DEEPEST;
}

int shore_depth(int mask, int seed, int x, int y)
{
    return rough_depth(mask, seed, x, y, HALF_TILE);
}

/* A wavelet that swells and fades over the frames. */
static void draw_ripple(canvas tile, int seed, int frame, color ink)
{
    static const int widths[FRAME_COUNT] = {2, 4, 3, 0};
    int width = widths[(frame + seed) % FRAME_COUNT];
    int x = 3 + roll(seed, 0, 0, 6);
    int y = 2 + roll(seed, 1, 0, 11);
    paint_box(tile, x, y, width, 1, ink);
    if (width > 2) {
        paint_box(tile, x - 2, y + 1, 2, 1, ink);
        paint_box(tile, x + width, y + 1, 2, 1, ink);
    }
}

void draw_open_sea(canvas sheet, int column, int row)
{
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        for (int variant = 0; variant < 4; variant++) {
            canvas tile = tile_at(sheet, column + 4 * frame + variant, row);
            paint_box(tile, 0, 0, TILE, TILE, tone(&ocean, DARK));
            draw_ripple(tile, variant + 20, frame, tone(&ocean, variant < 2 ? MID : LIGHT));
            if (variant == 3) {
                draw_ripple(tile, 9, frame, tone(&ocean, OUTLINE));
            }
        }
    }
}

/* Two bands of colour, with the streaky edges of moving water. */
static void draw_water(canvas tile, int mask, int seed, color outer, color inner)
{
    static const int streaks[] = {6, 6, -6, -6};
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = shore_depth(mask, seed, x, y) + streaks[y % COUNT(streaks)];
            if (depth > -4 * PIXEL) {
                paint(tile, x, y, depth > 2 * PIXEL ? inner : outer);
            }
        }
    }
}

static void paint_shelf(canvas tile, int mask, int look)
{
    draw_water(tile, mask, seed_of(mask, look), tone(&ocean, MID), tone(&ocean, LIGHT));
    if (mask == ALL_CORNERS) {
        draw_ripple(tile, look, 1, tone(&ocean, BRIGHT));
    }
}

static void paint_shallows(canvas tile, int mask, int look)
{
    draw_water(tile, mask, seed_of(mask, look), tone(&ocean, BRIGHT), tone(&lagoon, MID));
    if (mask == ALL_CORNERS) {
        draw_ripple(tile, look, 1, tone(&lagoon, LIGHT));
    }
}

static color sand_color(int seed, int x, int y)
{
    int grain = roll(seed, x, y, 90);
    return tone(&sand, grain == 0 ? DARK : (grain < 4 ? LIGHT : MID));
}

/* `look` counts the frames of one copy of the set, then those of the next. */
static void paint_beach(canvas tile, int mask, int look)
{
    static const int tides[FRAME_COUNT] = {0, 8, 16, 8};
    int tide = tides[look % FRAME_COUNT];
    int seed = seed_of(mask, look / FRAME_COUNT);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = shore_depth(mask, seed, x, y);
            int froth = tile_noise(seed + 1, x, y, 4, PIXEL);
            int waterline = -2 * PIXEL + tide;
            bool breaker = abs(depth + 84 - tide) < 7 && froth > -2;
            if (depth > PIXEL + froth) {
                paint(tile, x, y, sand_color(seed, x, y));
            } else if (depth > waterline) {
                paint(tile, x, y, tone(&sand, DARK));
            } else if (depth > waterline - 20) {
                paint(tile, x, y, FOAM);
            } else if (depth > -100) {
                paint(tile, x, y, breaker ? faded(FOAM, 60) : faded(tone(&lagoon, LIGHT), 40));
            }
        }
    }
}

static void draw_tuft(canvas tile, int x, int y, const ramp *colors, bool pale)
{
    const char *rows = pale ? "3.3\n"
                              ".3.\n"
                            : "1..1\n"
                              ".11.\n";
    draw_sprite(tile, x, y, (sprite){rows, {colors}});
}

/* Scatters tufts over the part of a corner tile that is well inside its terrain. */
static void draw_tufts(canvas tile, int mask, int seed, const ramp *colors)
{
    for (int i = 0; i < 2; i++) {
        int x = roll(seed, i, 1, 13);
        int y = HALF_TILE * wrap(i + seed / 256, 2) + roll(seed, i, 2, 7);
        if (rough_depth(mask, seed, x + 1, y + 1, 4) > 6 * PIXEL) {
            draw_tuft(tile, x, y, colors, i == 1);
        }
    }
}

/* Moves an edge up and down from column to column, like blades of grass. */
static int blades(int x)
{
    static const int heights[] = {0, 1, 0, 0, -1, 0, 1, 0};
    return heights[wrap(x, COUNT(heights))];
}

static bool on_turf(int mask, int seed, int x, int y)
{
    return shore_depth(mask, seed, x + blades(y / 2 * 3), y + blades(x)) > PIXEL;
}

static void paint_grass(canvas tile, int mask, int look)
{
    int seed = seed_of(mask, look);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            if (!on_turf(mask, seed, x, y)) {
                bool shaded = on_turf(mask, seed, x, y - 1) || on_turf(mask, seed, x - 1, y - 2);
                paint(tile, x, y, shaded ? faded(tone(&sand, OUTLINE), 120) : CLEAR);
            } else if (!on_turf(mask, seed, x, y + 1)) {
                paint(tile, x, y, tone(&grass, OUTLINE));
            } else if (!on_turf(mask, seed, x, y + 2) ||
                       shore_depth(mask, seed, x, y) < 2 * PIXEL) {
                paint(tile, x, y, tone(&grass, DARK));
            } else {
                paint(tile, x, y, tone(&grass, on_turf(mask, seed, x - 1, y - 2) ? MID : LIGHT));
            }
        }
    }
    draw_tufts(tile, mask, seed, &grass);
}

static void draw_flowers(canvas tile, int seed, int count, const ramp *colors)
{
    static const char flower[] = ".3.\n"
                                 "3d3\n"
                                 ".2.\n"
                                 ".B.\n";
    for (int i = 0; i < count; i++) {
        draw_sprite(tile, wrap(seed + 5 * i, 13), 4 * wrap(seed + i, 3) + roll(seed, i, 0, 4),
                    (sprite){flower, {colors, &gold, &grass}});
    }
}

void paint_meadow(canvas tile, int mask, int look)
{
    int seed = seed_of(mask, look);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            if (shore_depth(mask, seed, x, y) + roll(seed, x, y / 2, 3 * PIXEL) > 0) {
                paint(tile, x, y, tone(&meadow, MID));
            }
        }
    }
    draw_tufts(tile, mask, seed, &meadow);
}

/* A cliff is the gap between two outlines of the same mask: the brink, high in the tile, and the
 * foot, which is lower and a little wider. */
static bool on_top(int mask, int seed, int x, int y)
{
    return rough_depth(mask, seed, x, y, 3) > PIXEL;
}

static bool on_cliff(int mask, int seed, int x, int y)
{
    return rough_depth(mask, seed, x, y, 13) > -PIXEL || rough_depth(mask, seed, x, y, 3) > -PIXEL;
}

static int cliff_level(int mask, int seed, int x, int y)
{
    if (!on_cliff(mask, seed, x, y + 1) || !on_cliff(mask, seed, x, y - 1) ||
        !on_cliff(mask, seed, x + 1, y) || !on_cliff(mask, seed, x - 1, y)) {
        return OUTLINE;
    }
    if (on_top(mask, seed, x, y - 1)) {
        return OUTLINE;
    }
    /* Cobbles with x and y swapped stand upright, like columns of rock. */
    cobble rock = cobble_at(seed, y, x);
    int facing = corner_depth(mask, x + 1, y, 8) - corner_depth(mask, x - 1, y, 8);
    bool dim = facing < -PIXEL || on_top(mask, seed, x, y - 2) || !on_cliff(mask, seed, x, y + 3);
    int level = rock.crack ? DARK : MID + (rock.light > 0) + (rock.stone > 1);
    return level - (dim && level > DARK);
}

static void draw_cliff(canvas tile, int mask, int seed, const ramp *top)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            if (on_top(mask, seed, x, y)) {
                bool lit = !on_top(mask, seed, x - 1, y - 1) || !on_top(mask, seed, x + 1, y + 2);
                int level = on_top(mask, seed, x, y + 1) ? MID + 2 * lit : DARK;
                paint(tile, x, y, tone(top, level));
            } else if (on_cliff(mask, seed, x, y)) {
                paint(tile, x, y, tone(&crag, cliff_level(mask, seed, x, y)));
            } else if (on_cliff(mask, seed, x - 3, y - 2) || on_cliff(mask, seed, x, y - 2)) {
                paint(tile, x, y, SHADOW);
            }
        }
    }
}

static void paint_plateau(canvas tile, int mask, int look)
{
    draw_cliff(tile, mask, seed_of(mask, look), &highland);
    draw_tufts(tile, mask, seed_of(mask, look), &highland);
}

static void paint_peak(canvas tile, int mask, int look)
{
    int seed = seed_of(mask, look);
    draw_cliff(tile, mask, seed, &scree);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            cobble slab = cobble_at(seed, x, y);
            if (!slab.crack && slab.light >= 0 && rough_depth(mask, seed, x, y, 3) > 4 * PIXEL) {
                paint(tile, x, y, tone(&scree, LIGHT));
            }
        }
    }
}

static void paint_pond(canvas tile, int mask, int look)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = corner_depth(mask, x, y, HALF_TILE);
            if (depth > 2 * PIXEL) {
                bool under_bank = corner_depth(mask, x - 1, y - 2, HALF_TILE) <= 2 * PIXEL;
                int level = depth < 3 * PIXEL ? BRIGHT : MID;
                paint(tile, x, y, tone(&lagoon, under_bank ? OUTLINE : level));
            } else if (depth > PIXEL) {
                paint(tile, x, y, tone(&highland, OUTLINE));
            } else if (depth > -PIXEL / 2) {
                paint(tile, x, y, tone(&highland, DARK));
            }
        }
    }
    if (mask == ALL_CORNERS) {
        draw_ripple(tile, look, 1, tone(&lagoon, BRIGHT));
    }
}

/* Variants of the inside tiles: four of grass, then four of meadow. */
void draw_ground_variants(canvas sheet, int column, int row)
{
    static const ramp *const blooms[] = {&cloud, &gold, &cloud, &petals};
    for (int i = 0; i < 4; i++) {
        canvas lawn = tile_at(sheet, column + i, row);
        paint_box(lawn, 0, 0, TILE, TILE, tone(&grass, MID));
        canvas pasture = tile_at(sheet, column + 4 + i, row);
        paint_meadow(pasture, ALL_CORNERS, 30 + i);
        draw_flowers(pasture, 7 * i + 1, 3 - i / 2, blooms[i]);
    }
    draw_flowers(tile_at(sheet, column + 1, row), 3, 2, &cloud);
    canvas stony = tile_at(sheet, column + 2, row);
    static const char pebbles[] = ".43.....\n"
                                  "3321....\n"
                                  "bbbb..43\n"
                                  "......bb\n";
    draw_sprite(stony, 4, 7, (sprite){pebbles, {&paving, &grass}});
    draw_flowers(tile_at(sheet, column + 3, row), 8, 1, &gold);
}

void draw_shores(canvas sheet, int copy)
{
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        draw_dual_grid(sheet, 4 * frame, 4 * copy, paint_beach, FRAME_COUNT * copy + frame);
    }
    draw_dual_grid(sheet, 16, 4 * copy, paint_shelf, 4 + copy);
    draw_dual_grid(sheet, 20, 4 * copy, paint_shallows, 8 + copy);
    draw_dual_grid(sheet, 24, 4 * copy, paint_grass, 12 + copy);
}

void draw_island_ground(canvas sheet)
{
    for (int copy = 0; copy < 2; copy++) {
        draw_shores(sheet, copy);
        draw_dual_grid(sheet, 28, 4 * copy, paint_plateau, 16 + copy);
        draw_dual_grid(sheet, 24 + 4 * copy, 12, paint_peak, 24 + copy);
    }
    draw_open_sea(sheet, 0, 8);
    draw_ground_variants(sheet, 24, 8);
    draw_dual_grid(sheet, 16, 8, paint_meadow, 20);
    draw_dual_grid(sheet, 20, 8, paint_pond, 0);
}

static int rim_depth(int mask, int x, int y)
{
    return blob_depth(mask, x, y, 7) + tile_noise(mask, x, y, 4, 12);
}

static void paint_rimmed_grass(canvas tile, int mask, int look)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = rim_depth(mask, x, y);
            bool faces_down = blob_depth(mask, x, y - 1, 7) > blob_depth(mask, x, y, 7);
            if (depth > 4 * PIXEL + 8) {
                paint(tile, x, y, tone(&grass, MID));
            } else if (depth > 3 * PIXEL + 4) {
                paint(tile, x, y, tone(&grass, faces_down ? OUTLINE : DARK));
            } else if (depth > PIXEL + 4) {
                paint(tile, x, y, sand_color(mask, x, y));
            } else if (depth > 0) {
                paint(tile, x, y, tone(&sand, DARK));
            }
        }
    }
    draw_tuft(tile, 5 + roll(look, mask, 0, 3), 5 + roll(look, mask, 1, 4), &grass, mask % 3 == 0);
}

void draw_grass_blob(canvas sheet)
{
    draw_godot_blob(sheet, 0, 0, paint_rimmed_grass, 0);
}
