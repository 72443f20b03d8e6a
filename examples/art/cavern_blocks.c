/* The side view's blocks and walls. */
#include "block_template.h"
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

/* Gives a pixel's level in a ramp. */
typedef int texture(int seed, int x, int y);

typedef struct material {
    texture *grain;
    const ramp *colors;
    const ramp *gems; /* set into the block, if any */
    const ramp *ore;  /* likewise */
    const ramp *turf; /* grows on its open edges, if any */
    bool sawn;        /* it has sharp corners */
} material;

static int soil_grain(int seed, int x, int y)
{
    /* One clod in each quarter of the tile, or none. */
    int quarter = x / HALF_TILE + 2 * (y / HALF_TILE);
    int width = roll(seed, quarter, 0, 5);
    int dx = x % HALF_TILE - roll(seed, quarter, 1, HALF_TILE - width);
    int dy = y % HALF_TILE - roll(seed, quarter, 2, 6);
    if (width > 1 && dy >= 0 && dy <= 2 && dx >= 0 && dx <= width) {
        if (dy == 2) {
            return dx > 0 && dx < width ? DARK : MID;
        }
        if (dx == width) {
            return dy == 1 ? DARK : MID;
        }
        return dx + dy > 0 || width == 2 ? LIGHT : MID;
    }
    return roll(seed, x / 2, y, 30) == 0 ? DARK : MID;
}

static int rock_grain(int seed, int x, int y)
{
    cobble rock = cobble_at(seed, x, y);
    if (rock.crack) {
        return DARK;
    }
    return rock.light > 0 || (rock.stone == 3 && rock.light == 0) ? LIGHT : MID;
}

static int dark_rock_grain(int seed, int x, int y)
{
    return rock_grain(seed, x, y) == LIGHT ? MID : DARK;
}

static int sand_grain(int seed, int x, int y)
{
    int drift = wrap(y + tile_noise(seed, x, y, 8, 3), 8);
    if (drift == 5 && roll(seed, x / 3, y, 3) > 0) {
        return LIGHT;
    }
    return roll(seed, x, y, 28) == 0 ? DARK : MID;
}

static int plank_grain(int seed, int x, int y)
{
    int board = y / 4;
    if (y % 4 == 3 || x == roll(seed, board, 0, 40)) {
        return DARK;
    }
    return y % 4 == 0 && roll(seed, x / 4, board, 4) > 0 ? LIGHT : MID;
}

static int upright_plank_grain(int seed, int x, int y)
{
    return plank_grain(seed, y, x);
}

static const material plain_dirt = {.grain = soil_grain, .colors = &dirt};

/* Positive where the nearest edge is above the pixel, and negative where it is below. */
static int upness(int mask, int x, int y)
{
    return blob_depth(mask, x, y + 1, 5) - blob_depth(mask, x, y - 1, 5);
}

/* How far a pixel is inside the ragged border with the host. */
static int depth_from_host(int mask, int seed, int x, int y)
{
    int bump = upness(mask, x, y) != 0 ? tile_noise(seed, x, HALF_TILE, 4, 24)
                                       : tile_noise(seed, HALF_TILE, y, 4, 24);
    return blob_depth(mask, x, y, HALF_TILE) - 40 - bump;
}

/* Outlines an open edge, and lights it from above. */
static int edge_level(const material *block, int level, int to_air, int up, int chip)
{
    if (to_air <= PIXEL) {
        return OUTLINE;
    }
    if (to_air <= 2 * PIXEL + (block->sawn ? 0 : chip)) {
        return up > 0 ? level + 1 + (level < LIGHT) : DARK;
    }
    return level;
}

static color block_color(const material *block, block_cell cell, int seed, int x, int y)
{
    /* Open edges are left straight, so that things can stand flush on them. */
    int to_air = blob_depth(cell.solid, x, y, block->sawn ? 2 : 5);
    if (to_air <= 0) {
        return CLEAR;
    }
    int into_block = depth_from_host(cell.own, seed + 1, x, y);
    /* Grass is its host's soil throughout, so there is no border to draw. */
    bool bordered = !block->turf;
    const material *here = bordered && into_block <= 0 ? &plain_dirt : block;
    int chip = roll(seed, x / 2, y / 2, PIXEL);
    int level = edge_level(block, here->grain(seed, x, y), to_air, upness(cell.solid, x, y), chip);
    if (bordered && into_block > -PIXEL && into_block <= PIXEL &&
        to_air > 2 * PIXEL + (block->sawn ? 0 : chip)) {
        level = into_block > 0 && upness(cell.own, x, y) > 0 ? LIGHT : DARK;
    }
    return tone(here->colors, level);
}

static color turf_at(const ramp *turf, int seed, int depth, int up, int along, int thickest)
{
    /* The roots hang in points, four pixels wide. */
    int tuft = (roll(seed, along / 4, 7, 2) + 2 - abs(along % 4 - 2)) * PIXEL;
    int thickness = lesser((up > 0 ? 4 : 2) * PIXEL + tuft, thickest);
    if (depth <= 0 || depth > thickness + PIXEL) {
        return CLEAR;
    }
    if (depth > thickness) {
        return faded(tone(turf, OUTLINE), 90);
    }
    if (depth <= PIXEL) {
        return tone(turf, OUTLINE);
    }
    if (depth <= 2 * PIXEL) {
        return tone(turf, LIGHT + (up > 0 && roll(seed, along, 8, 4) > 0));
    }
    if (depth > thickness - PIXEL) {
        return tone(turf, DARK);
    }
    return tone(turf, depth <= 3 * PIXEL && up > 0 ? LIGHT : MID);
}

static color turf_color(const ramp *turf, block_cell cell, int seed, int x, int y)
{
    int up = upness(cell.solid, x, y);
    /* It thins out towards bare soil. */
    return turf_at(turf, seed, blob_depth(cell.solid, x, y, 5), up, up != 0 ? x : y,
                   blob_depth(cell.own, x, y, 1) + 24);
}

static void draw_gems(canvas tile, int seed, const ramp *colors)
{
    static const char large[] = ".343.\n"
                                "34322\n"
                                "22211\n"
                                ".211.\n"
                                "..1..\n";
    static const char small[] = "43\n"
                                "21\n";
    bool on_left = roll(seed, 0, 9, 2);
    bool on_top = roll(seed, 1, 9, 2);
    draw_outlined(tile, on_left ? 3 : 8, on_top ? 4 : 8, (sprite){large, {colors}});
    draw_outlined(tile, on_left ? 11 : 3, on_top ? 6 : 8, (sprite){small, {colors}});
    draw_outlined(tile, on_left ? 8 : 6, on_top ? 11 : 3, (sprite){small, {colors}});
}

static void draw_nuggets(canvas tile, int seed, const ramp *colors)
{
    static const char *const veins[] = {"..343.......\n"
                                        ".344332..43.\n"
                                        ".333221..21.\n"
                                        "..22132.....\n"
                                        ".....21.....\n"
                                        "............\n"
                                        "........343.\n"
                                        ".43....34332\n"
                                        "3322...23221\n"
                                        ".211....211.\n",
                                        ".......343..\n"
                                        "43....34332.\n"
                                        "21....23221.\n"
                                        ".......211..\n"
                                        "...343......\n"
                                        "..344332....\n"
                                        ".3433221....\n"
                                        ".232211..43.\n"
                                        "..211...3322\n"
                                        ".........21.\n",
                                        "...43.......\n"
                                        "..3322......\n"
                                        "...21..343..\n"
                                        "......344332\n"
                                        "......333221\n"
                                        ".343...22321\n"
                                        "34332....21.\n"
                                        "23221.......\n"
                                        ".211...43...\n"
                                        ".......21...\n"};
    draw_outlined(tile, 2, 2 + roll(seed, 0, 10, 3),
                  (sprite){veins[roll(seed, 1, 10, COUNT(veins))], {colors}});
}

static int seed_of(block_cell cell)
{
    return 2 * (1 + cell.column + 16 * cell.row);
}

static void paint_block(canvas sheet, block_cell cell, const void *style)
{
    const material *block = style;
    canvas tile = part_of(sheet, cell.column * BLOCK_PITCH, cell.row * BLOCK_PITCH, TILE, TILE);
    int seed = seed_of(cell);
    erase(tile);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            paint(tile, x, y, block_color(block, cell, seed, x, y));
            if (block->turf) {
                paint(tile, x, y, turf_color(block->turf, cell, seed, x, y));
            }
        }
    }
    if (block->gems) {
        draw_gems(tile, seed, block->gems);
    }
    if (block->ore) {
        draw_nuggets(tile, seed, block->ore);
    }
}

/* A wall stops at its cell's border where it joins another. Elsewhere it overhangs, so that no sky
 * shows round the corners of the blocks beside it. */
static void paint_wall(canvas sheet, block_cell cell, const void *style)
{
    const material *wall = style;
    canvas area =
        part_of(sheet, cell.column * WALL_PITCH, cell.row * WALL_PITCH, WALL_SIZE, WALL_SIZE);
    int seed = seed_of(cell);
    for (int y = -HALF_TILE; y < TILE + HALF_TILE; y++) {
        for (int x = -HALF_TILE; x < TILE + HALF_TILE; x++) {
            int dx = x < 0 ? -x : x - lesser(x, TILE - 1);
            int dy = y < 0 ? -y : y - lesser(y, TILE - 1);
            if ((dx > 0 && cell.solid & (x < 0 ? WEST : EAST)) ||
                (dy > 0 && cell.solid & (y < 0 ? NORTH : SOUTH))) {
                continue;
            }
            int overhang = wall->sawn ? 1 : 3 + roll(seed, (dx > 0 ? y : x) / 3, 0, 2);
            int beyond = length_of(dx, dy);
            if (beyond <= overhang) {
                int level = wall->grain(seed, wrap(x, TILE), wrap(y, TILE));
                paint(area, x + HALF_TILE, y + HALF_TILE,
                      tone(wall->colors, beyond == overhang ? DARK : level));
            }
        }
    }
}

void draw_dirt(canvas sheet)
{
    draw_template(sheet, PLAIN_TEMPLATE, paint_block, &plain_dirt);
}

void draw_wood(canvas sheet)
{
    static const material block = {.grain = plank_grain, .colors = &wood, .sawn = true};
    draw_template(sheet, PLAIN_TEMPLATE, paint_block, &block);
}

void draw_stone(canvas sheet)
{
    static const material block = {.grain = rock_grain, .colors = &stone};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_copper(canvas sheet)
{
    static const material block = {.grain = dark_rock_grain, .colors = &stone, .ore = &copper};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_gold(canvas sheet)
{
    static const material block = {.grain = dark_rock_grain, .colors = &stone, .ore = &gold};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_ruby(canvas sheet)
{
    static const material block = {.grain = rock_grain, .colors = &stone, .gems = &ruby};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_sapphire(canvas sheet)
{
    static const material block = {.grain = rock_grain, .colors = &stone, .gems = &sapphire};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_sand(canvas sheet)
{
    static const material block = {.grain = sand_grain, .colors = &dune};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_mud(canvas sheet)
{
    static const material block = {.grain = soil_grain, .colors = &mud};
    draw_template(sheet, BLEND_TEMPLATE, paint_block, &block);
}

void draw_grass(canvas sheet)
{
    static const material block = {.grain = soil_grain, .colors = &dirt, .turf = &grass};
    draw_template(sheet, GRASS_TEMPLATE, paint_block, &block);
}

void draw_jungle(canvas sheet)
{
    static const material block = {.grain = soil_grain, .colors = &mud, .turf = &jungle};
    draw_template(sheet, GRASS_TEMPLATE, paint_block, &block);
}

void draw_dirt_wall(canvas sheet)
{
    static const material wall = {.grain = rock_grain, .colors = &dirt_wall};
    draw_template(sheet, PLAIN_TEMPLATE, paint_wall, &wall);
}

void draw_plank_wall(canvas sheet)
{
    static const material wall = {
        .grain = upright_plank_grain, .colors = &plank_wall, .sawn = true};
    draw_template(sheet, PLAIN_TEMPLATE, paint_wall, &wall);
}

/* `ends` is how thick the floor is at its left and right, and y counts down from the open side of
 * the slope's cell. */
static int slope_depth(const int ends[2], int x, int y)
{
    int rise = ends[1] - ends[0];
    if (rise == 0) {
        return y < HALF_TILE ? y - HALF_TILE : blob_depth(SOUTH, x, y - HALF_TILE, 5);
    }
    int down =
        (2 * y + 1 + 2 * (ends[0] - TILE)) * PIXEL / 2 + rise * (2 * x + 1) * PIXEL / (2 * TILE);
    return abs(rise) == TILE ? down + PIXEL / 2 : down;
}

/* `cells` is 0 for the slopes, and 1 for the tiles under them. */
static void paint_slopes(canvas sheet, int row, const material *block, int cells)
{
    static const int ends[][2] = {{0, 16}, {16, 0}, {0, 8}, {8, 16}, {16, 8}, {8, 0}, {8, 8}};
    for (int i = 0; i < 2 * COUNT(ends); i++) {
        int up = i < COUNT(ends) ? 1 : -1;
        canvas tile = tile_at(sheet, i % COUNT(ends), row + (up < 0));
        int seed = 2 * (1 + i + 16 * row);
        bool untouched = cells > 0 && ends[i % COUNT(ends)][0] * ends[i % COUNT(ends)][1] > 0;
        for (int y = 0; !untouched && y < TILE; y++) {
            for (int x = 0; x < TILE; x++) {
                int depth = slope_depth(ends[i % COUNT(ends)], x,
                                        (up > 0 ? y : TILE - 1 - y) + cells * TILE);
                int level = edge_level(block, block->grain(seed, x, y), depth, up,
                                       roll(seed, x / 2, y / 2, PIXEL));
                paint(tile, x, y, depth > 0 ? tone(block->colors, level) : CLEAR);
                if (block->turf) {
                    paint(tile, x, y, turf_at(block->turf, seed, depth, up, x, DEEPEST));
                }
            }
        }
    }
}

void draw_slopes(canvas sheet)
{
    static const material blocks[] = {{.grain = soil_grain, .colors = &dirt},
                                      {.grain = rock_grain, .colors = &stone},
                                      {.grain = sand_grain, .colors = &dune},
                                      {.grain = soil_grain, .colors = &dirt, .turf = &grass},
                                      {.grain = soil_grain, .colors = &mud, .turf = &jungle}};
    int row = 0;
    for (int i = 0; i < COUNT(blocks); i++) {
        /* Turf is deep enough to reach the cell beneath. */
        for (int cells = 0; cells <= (blocks[i].turf != NULL); cells++, row += 2) {
            paint_slopes(sheet, row, &blocks[i], cells);
        }
    }
}
