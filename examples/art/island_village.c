/* What the islanders laid out: sets that join from cell to cell. */
#include "island.h"
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

static int road_depth(int mask, int x, int y)
{
    return 5 * PIXEL + 4 - path_distance(mask, x, y) + tile_noise(mask, x, y, 4, 20);
}

static void paint_road(canvas tile, int mask, int look)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = road_depth(mask, x, y);
            int grit = roll(mask + look, x / 2, y, 22);
            if (depth > 0) {
                bool under_verge = road_depth(mask, x, y - 1) <= 0 || depth < 10;
                int level = depth > 2 * PIXEL + 8 && grit > 2 ? LIGHT : MID;
                paint(tile, x, y, tone(&track, under_verge || grit == 0 ? DARK : level));
            } else if (depth > -PIXEL) {
                paint(tile, x, y, faded(tone(&grass, DARK), 70));
            }
        }
    }
}

static bool on_deck(int mask, int x, int y)
{
    return (x >= 2 || mask & WEST) && (x < 14 || mask & EAST) && (y >= 2 || mask & NORTH) &&
           (y < 12 || mask & SOUTH) && ((x >= 2 && x < 14) || (y >= 2 && y < 12));
}

static void draw_post(canvas tile, int x, int y)
{
    static const char post[] = "44\n"
                               "32\n"
                               "21\n";
    draw_outlined(tile, x, y, (sprite){post, {&wood}});
}

void paint_planks(canvas tile, int mask, int look)
{
    bool runs_across = mask & (WEST | EAST);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int along = runs_across ? x : y;
            if (on_deck(mask, x, y)) {
                int level = along % 4 == 3 ? DARK : LIGHT + (roll(look, along / 4, 0, 3) == 0);
                paint(tile, x, y, tone(&wood, level));
            } else if (on_deck(mask, x, y - 1)) {
                paint(tile, x, y, tone(&wood, DARK));
            } else if (on_deck(mask, x, y - 2) || on_deck(mask, x, y + 1) ||
                       on_deck(mask, x - 1, y) || on_deck(mask, x + 1, y)) {
                paint(tile, x, y, tone(&wood, OUTLINE));
            } else if (on_deck(mask, x - 2, y - 4)) {
                paint(tile, x, y, SHADOW);
            }
        }
    }
    if (!(mask & (NORTH | SOUTH))) {
        draw_post(tile, 7, 1);
        draw_post(tile, 7, 11);
    } else if (!runs_across) {
        draw_post(tile, 1, 8);
        draw_post(tile, 13, 8);
    }
}

static void draw_rails(canvas tile, int x, int width)
{
    paint_box(tile, x, 12, width, 2, FAINT_SHADOW);
    for (int y = 5; y <= 8; y += 3) {
        paint_box(tile, x, y, width, 1, tone(&wood, BRIGHT));
        paint_box(tile, x, y + 1, width, 1, tone(&wood, DARK));
    }
}

static void draw_rail_end_on(canvas tile, int y, int height)
{
    paint_box(tile, 7, y, 1, height, tone(&wood, BRIGHT));
    paint_box(tile, 8, y, 1, height, tone(&wood, DARK));
    paint_box(tile, 9, y, 2, height, FAINT_SHADOW);
}

static void paint_fence(canvas tile, int mask, int look)
{
    static const char post[] = "44\n"
                               "32\n"
                               "32\n"
                               "32\n"
                               "32\n"
                               "32\n"
                               "21\n";
    (void)look;
    draw_rails(tile, 0, mask & WEST ? HALF_TILE : 0);
    draw_rails(tile, HALF_TILE, mask & EAST ? HALF_TILE : 0);
    draw_rail_end_on(tile, 0, mask & NORTH ? HALF_TILE : 0);
    draw_rail_end_on(tile, HALF_TILE, mask & SOUTH ? HALF_TILE : 0);
    draw_outlined(tile, 7, 4, (sprite){post, {&wood}});
}

static void paint_wheat(canvas tile, int mask, int look)
{
    static const int stalk[] = {BRIGHT, LIGHT, LIGHT, LIGHT, MID, MID, MID, DARK};
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = blob_depth(mask, x, y, 4);
            int ear = y + 2 * (x % 2) + roll(look + mask, x, y / 8, 2);
            if (depth > 2 * PIXEL - (x % 2) * PIXEL) {
                bool stubble = blob_depth(mask, x, y + 3, 4) < 2 * PIXEL && y > HALF_TILE;
                int level = stubble ? DARK - x % 2 : stalk[ear % COUNT(stalk)];
                paint(tile, x, y, tone(&wheat, level));
            } else if (depth > 0) {
                paint(tile, x, y, tone(&track, depth > PIXEL ? OUTLINE : DARK));
            }
        }
    }
}

static void paint_paving(canvas tile, int mask, int look)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = blob_depth(mask, x, y, 6);
            cobble flag = cobble_at(look, x, y);
            if (depth > 3 * PIXEL) {
                paint(tile, x, y, tone(&paving, flag.crack ? MID : LIGHT + (flag.light > 0)));
            } else if (depth > 0) {
                bool kerb = depth > PIXEL && (x + y) % 4 != 0;
                paint(tile, x, y, tone(&paving, kerb ? MID : DARK));
            }
        }
    }
}

void draw_island_village(canvas sheet)
{
    draw_edge_4x4(sheet, 0, 12, paint_road, 0);
    draw_edge_4x4(sheet, 4, 12, paint_planks, 0);
    draw_edge_4x4(sheet, 8, 12, paint_fence, 0);
    draw_godot_blob(sheet, 12, 12, paint_wheat, 0);
    draw_minitiles(sheet, 0, 10, paint_paving, 3);
}
