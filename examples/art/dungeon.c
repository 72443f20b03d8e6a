/* A dungeon from above. The positions here are those in dungeon.knit.json. */
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

static const ramp flagstones = {{0x2c2a3c, 0x5c5868, 0x757080, 0x837e8c, 0x98929c}};
static const ramp masonry = {{0x241c2c, 0x54404c, 0x7c5c5c, 0x98746a, 0xbc9880}};
static const ramp coping = {{0x16121e, 0x262032, 0x302a3e, 0x8c7a80, 0xbcaaa4}};

static void draw_floor(canvas tile, int seed)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            bool quartered = seed % 3 == 1;
            int size = quartered ? HALF_TILE : TILE;
            bool joint = x % size == size - 1 || y % size == size - 1;
            bool crack = seed == 3 && x > 3 && y == 4 + x / 2 + roll(seed, x / 2, 0, 2);
            bool lit = x % size == 0 || y % size == 0 || roll(seed, x / 2, y, 20) == 0;
            paint(tile, x, y, tone(&flagstones, joint || crack ? DARK : lit ? LIGHT : MID));
        }
    }
}

static void draw_top(canvas tile, int mask, int look)
{
    static const int rim[] = {OUTLINE, BRIGHT, LIGHT, LIGHT, OUTLINE, DARK};
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = blob_depth(mask, x, y, 1) / PIXEL;
            int inside = roll(look, x / 2, y, 14) == 0 ? DARK : MID;
            paint(tile, x, y, tone(&coping, depth < COUNT(rim) ? rim[depth] : inside));
        }
    }
}

/* Two cells high, and darker towards its foot. */
static void draw_face(canvas area, int mask)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < TILE; x++) {
            int course = y / 4;
            int along = x + course % 2 * 4;
            int level = MID + (roll(1, along % TILE / 8, course, 4) == 0) - (course > 5);
            level = y % 4 == 3 || along % 8 == 7 ? level - 1 : level + (y % 4 == 0);
            level += !(mask & WEST) && x == 1 ? 1 : !(mask & EAST) && x == TILE - 2 ? -1 : 0;
            bool end = (!(mask & WEST) && x == 0) || (!(mask & EAST) && x == TILE - 1);
            paint(area, x, y, tone(&masonry, end ? OUTLINE : level));
        }
    }
}

/* Cast by what lies to the left, above, or at the corner between. */
static void draw_shadow(canvas tile, int mask)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            bool beside = x < 6 && mask & WEST;
            bool beneath = y < 4 && mask & NORTH;
            if (beside || beneath || (x < 6 && y < 4)) {
                paint(tile, x, y, 0x98100c24U);
            }
        }
    }
}

/* Three cells high, standing in the lowest. */
static void draw_pillar(canvas area)
{
    static const int roundness[] = {OUTLINE, LIGHT, BRIGHT, LIGHT, BRIGHT,
                                    LIGHT,   MID,   LIGHT,  MID,   DARK};
    paint_oval(area, 9, 43, 7, 4, 0x98100c24U);
    for (int y = 6; y < 45; y++) {
        bool slab = y < 13 || y > 38;
        for (int x = slab ? 1 : 3; x < (slab ? 15 : 13); x++) {
            bool edge = x == 1 || x == 14 || y == 6 || y == 12 || y == 44;
            int level = !slab ? roundness[x - 3] - (y < 15) : y < 10 || y == 39 ? BRIGHT : MID;
            paint(area, x, y, tone(&paving, edge || (!slab && x == 12) ? OUTLINE : level));
        }
    }
}

void draw_dungeon(canvas sheet)
{
    draw_minitiles(sheet, 0, 0, draw_top, 1);
    for (int i = 0; i < 4; i++) {
        static const int ends[] = {0, EAST, WEST | EAST, WEST};
        static const int casters[] = {WEST | NORTH, WEST, NORTH, NW};
        draw_floor(tile_at(sheet, i, 1), i);
        draw_shadow(tile_at(sheet, i, 2), casters[i]);
        draw_face(tiles_at(sheet, i, 3, 1, 2), ends[i]);
    }
    draw_pillar(tiles_at(sheet, 4, 2, 1, 3));
}
