/* The overworld's ground, the ways across it, and the clouds above. */
#include "island.h"
#include "noise.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

enum { FRAME_COUNT = 4 };

static void paint_desert(canvas tile, int mask, int look)
{
    int seed = 1 + mask + 256 * look;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = shore_depth(mask, seed, x, y) + roll(seed, x / 2, y, 2 * PIXEL);
            if (depth > 2 * PIXEL) {
                paint(tile, x, y, tone(&dune, roll(seed, x, y, 40) ? LIGHT : MID));
            } else if (depth > -2 * PIXEL) {
                paint(tile, x, y, faded(tone(&dune, LIGHT), depth > 0 ? 90 : 180));
            }
        }
    }
    static const char crest[] = "...444....\n"
                                ".44222444.\n"
                                "422....224\n";
    if (mask == ALL_CORNERS) {
        draw_sprite(tile, 1 + 4 * (look % 2), 3 + 7 * (look % 2), (sprite){crest, {&dune}});
    }
}

static void paint_upland(canvas tile, int mask, int look)
{
    int seed = 1 + mask + 256 * look;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            if (shore_depth(mask, seed, x, y) + roll(seed, x, y / 2, 4 * PIXEL) > -PIXEL) {
                paint(tile, x, y, tone(&highland, roll(seed, x / 2, y, 30) ? MID : DARK));
            }
        }
    }
}

/* A spring narrows to nothing. */
static int river_depth(int mask, int x, int y)
{
    int taper = mask == NORTH   ? y
                : mask == SOUTH ? TILE - 1 - y
                : mask == WEST  ? x
                : mask == EAST  ? TILE - 1 - x
                                : 0;
    return 4 * PIXEL - 4 * taper - path_distance(mask, x, y) + tile_noise(mask, x, y, 4, 16);
}

static void paint_river(canvas tile, int mask, int frame)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = river_depth(mask, x, y);
            if (depth > 0) {
                bool under_bank =
                    river_depth(mask, x, y - 1) <= 0 || river_depth(mask, x - 1, y) <= 0;
                bool glint = depth > PIXEL && roll(mask, x / 2, y, 11 * FRAME_COUNT) / 3 == frame;
                paint(tile, x, y, tone(&lagoon, under_bank ? OUTLINE : glint ? BRIGHT : MID));
            } else if (depth > -PIXEL) {
                paint(tile, x, y, faded(tone(&grass, OUTLINE), 90));
            } else if (depth > -2 * PIXEL) {
                paint(tile, x, y, faded(tone(&grass, DARK), 170));
            }
        }
    }
}

/* It fans out from each side that a river comes in by, and parts the foam. */
static void paint_mouth(canvas tile, int mask, int look)
{
    (void)look;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const int ways[4][3] = {
                {NORTH, y, x}, {SOUTH, TILE - 1 - y, x}, {WEST, x, y}, {EAST, TILE - 1 - x, y}};
            for (int i = 0; i < COUNT(ways); i++) {
                int out = ways[i][1];
                if (mask & ways[i][0] && out < 7 && abs(2 * ways[i][2] - 15) < 8 + out) {
                    paint(tile, x, y, faded(tone(&lagoon, MID), out < 5 ? 0 : 110));
                }
            }
        }
    }
}

static void paint_track(canvas tile, int mask, int look)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = 3 * PIXEL + 4 - path_distance(mask, x, y) + tile_noise(mask, x, y, 4, 14);
            if (depth > 0) {
                bool worn = depth > PIXEL && roll(mask + look, x / 2, y, 9) > 0;
                paint(tile, x, y, tone(&track, worn ? LIGHT : MID));
            } else if (depth > -PIXEL) {
                paint(tile, x, y, faded(tone(&track, OUTLINE), 150));
            }
        }
    }
}

/* One direction of a bridge. It stops at the middle unless the mask goes on. */
static void draw_span(canvas tile, int mask, bool across, bool deck_only)
{
    /* From one parapet to the other; then comes the shadow. */
    static const int levels[] = {OUTLINE, BRIGHT, DARK,   LIGHT, LIGHT,
                                 LIGHT,   LIGHT,  BRIGHT, DARK,  OUTLINE};
    bool straight = !(mask & (across ? NORTH | SOUTH : WEST | EAST));
    int inset = deck_only ? 6 : 3;
    int first = straight || mask & (across ? WEST : NORTH) ? 0 : inset;
    int last = TILE - 1 - (straight || mask & (across ? EAST : SOUTH) ? 0 : inset);
    for (int along = first; along <= last; along++) {
        int arch = straight && across && along > 3 && along < 12;
        bool end = along == first || along == last;
        for (int i = 0; i < COUNT(levels) + 2 * !end; i++) {
            bool deck = i < COUNT(levels) && levels[i] == LIGHT;
            color ink = i >= COUNT(levels) ? SHADOW
                        : deck ? tone(&paving, (along + i / 2 * 2) % 4 == 0 ? MID : LIGHT)
                               : tone(&paving, end ? OUTLINE : levels[i]);
            if (deck == deck_only) {
                paint(tile, across ? along : 3 + i, across ? 3 + i - arch : along, ink);
            }
        }
    }
}

static void paint_bridge(canvas tile, int mask, int look)
{
    (void)look;
    for (int pass = 0; pass < 4; pass++) {
        bool across = pass % 2;
        if (mask & (across ? WEST | EAST : NORTH | SOUTH) || (!mask && across)) {
            draw_span(tile, mask, across, pass >= 2);
        }
    }
}

static void paint_lane(canvas tile, int mask, int look)
{
    (void)look;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            bool dash = (x + 2) % 8 >= 4 || (y + 2) % 8 >= 4;
            bool straight = mask == (NORTH | SOUTH) || mask == (WEST | EAST);
            bool middle = abs(2 * x - 15) < 9 && abs(2 * y - 15) < 9;
            bool border = x < 2 || y < 2 || x >= TILE - 2 || y >= TILE - 2;
            if (path_distance(mask, x, y) < 14 && (straight ? dash : middle && !border)) {
                paint(tile, x, y, faded(FOAM, 90));
            }
        }
    }
}

/* Round puffs on the corners and between them, the lower in front. */
static void paint_cloud(canvas tile, int mask, int look)
{
    static const struct puff {
        int x, y, radius, needs;
    } puffs[] = {{8, 0, 7, TOP_LEFT | TOP_RIGHT},
                 {0, 0, 11, TOP_LEFT},
                 {16, 0, 11, TOP_RIGHT},
                 {8, 8, 8, TOP_LEFT | BOTTOM_RIGHT},
                 {8, 8, 8, TOP_RIGHT | BOTTOM_LEFT},
                 {8, 16, 7, BOTTOM_LEFT | BOTTOM_RIGHT},
                 {0, 16, 11, BOTTOM_LEFT},
                 {16, 16, 11, BOTTOM_RIGHT}};
    /* The shadow, the rim, the shaded underside, and the top. */
    const struct {
        int down, shrink;
        color ink;
    } coats[] = {{4, 1, SHADOW},
                 {0, 0, tone(&cloud, OUTLINE)},
                 {-1, 1, tone(&cloud, DARK)},
                 {-2, 2, tone(&cloud, MID)},
                 {-2, 4, tone(&cloud, LIGHT)}};
    for (int coat = 0; coat < COUNT(coats); coat++) {
        for (int i = 0; i < TILE * TILE; i++) {
            int x = i % TILE;
            int y = i / TILE;
            bool inside =
                corner_depth(mask, x, y - coats[coat].down, HALF_TILE) > coats[coat].shrink * PIXEL;
            for (const struct puff *p = puffs; p < puffs + COUNT(puffs); p++) {
                inside |= (mask & p->needs) == p->needs &&
                          length_of(2 * (x - p->x) + 1, 2 * (y - p->y - coats[coat].down) + 1) <
                              2 * (p->radius - coats[coat].shrink);
            }
            paint(tile, x, y, inside ? coats[coat].ink : CLEAR);
        }
    }
    if (mask == ALL_CORNERS && look > 0) {
        int radius = 4 + look;
        int y = 4 + look * 5 % 7;
        paint_oval(tile, HALF_TILE, y + 1, radius, 5, tone(&cloud, MID));
        paint_oval(tile, HALF_TILE + 1, y + 2, radius - 2, 4, tone(&cloud, DARK));
        paint_oval(tile, HALF_TILE, y + 1, radius, 4, tone(&cloud, MID));
        paint_oval(tile, HALF_TILE, y - 1, radius + 1, 4, tone(&cloud, LIGHT));
        paint_oval(tile, HALF_TILE - 1, y - 1, radius - 2, 3, tone(&cloud, BRIGHT));
    }
}

void draw_world_ground(canvas sheet)
{
    for (int copy = 0; copy < 2; copy++) {
        draw_shores(sheet, copy);
        draw_dual_grid(sheet, 28, 4 * copy, paint_desert, 16 + copy);
    }
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        draw_edge_4x4(sheet, 4 * frame, 8, paint_river, frame);
        paint_cloud(tile_at(sheet, 24 + frame, 16), ALL_CORNERS, frame);
    }
    draw_edge_4x4(sheet, 16, 8, paint_mouth, 0);
    draw_dual_grid(sheet, 20, 8, paint_meadow, 20);
    draw_dual_grid(sheet, 24, 8, paint_upland, 22);
    draw_edge_4x4(sheet, 0, 12, paint_track, 0);
    draw_edge_4x4(sheet, 4, 12, paint_bridge, 0);
    draw_edge_4x4(sheet, 8, 12, paint_planks, 0);
    draw_edge_4x4(sheet, 12, 12, paint_lane, 0);
    draw_dual_grid(sheet, 24, 12, paint_cloud, 0);
    draw_open_sea(sheet, 0, 16);
    draw_ground_variants(sheet, 16, 16);
}
