#include "shapes.h"

int length_of(int x, int y)
{
    int length = 0;
    while ((length + 1) * (length + 1) <= x * x + y * y) {
        length++;
    }
    return length;
}

int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int centre_of(int pixel)
{
    return pixel * PIXEL + PIXEL / 2;
}

/* How far across the tile a pixel is, from 0 to 256, with 128 at the waist. It is eased a little:
 * with none, a lone cell is a diamond, and with much, a slanting coast is a staircase. */
static int progress(int pixel, int waist)
{
    int beyond = centre_of(pixel) - waist * PIXEL;
    int even = 128 + 128 * beyond / ((beyond < 0 ? waist : TILE - waist) * PIXEL);
    even = even < 0 ? 0 : lesser(even, 256);
    int eased = even * even * (768 - 2 * even) / 65536;
    return (2 * even + eased) / 3;
}

int corner_depth(int mask, int x, int y, int waist)
{
    int right = progress(x, HALF_TILE);
    int down = progress(y, waist);
    int upper = (mask & TOP_LEFT ? 256 - right : 0) + (mask & TOP_RIGHT ? right : 0);
    int lower = (mask & BOTTOM_LEFT ? 256 - right : 0) + (mask & BOTTOM_RIGHT ? right : 0);
    return (upper * (256 - down) + lower * down) / 256 - DEEPEST;
}

int blob_depth(int mask, int x, int y, int radius)
{
    bool west = x < HALF_TILE;
    bool north = y < HALF_TILE;
    int to_side = centre_of(west ? x : TILE - 1 - x);
    int to_end = centre_of(north ? y : TILE - 1 - y);
    bool side_joins = mask & (west ? WEST : EAST);
    bool end_joins = mask & (north ? NORTH : SOUTH);
    if (side_joins && end_joins) {
        int corner = north ? (west ? NW : NE) : (west ? SW : SE);
        return mask & corner ? DEEPEST : lesser(length_of(to_side, to_end), DEEPEST);
    }
    if (side_joins || end_joins) {
        return side_joins ? to_end : to_side;
    }
    int bend = radius * PIXEL;
    if (to_side < bend && to_end < bend) {
        return bend - length_of(bend - to_side, bend - to_end);
    }
    return lesser(to_side, to_end);
}

int path_distance(int mask, int x, int y)
{
    int dx = centre_of(x) - DEEPEST;
    int dy = centre_of(y) - DEEPEST;
    int side = mask & (WEST | EAST);
    int end = mask & (NORTH | SOUTH);
    if ((side == WEST || side == EAST) && (end == NORTH || end == SOUTH)) {
        /* A bend is a quarter circle round the corner between its two sides. */
        int from_corner = length_of(side == WEST ? DEEPEST + dx : DEEPEST - dx,
                                    end == NORTH ? DEEPEST + dy : DEEPEST - dy);
        return length_of(from_corner - DEEPEST, 0);
    }
    int to_level_arm = length_of(mask & (dx < 0 ? WEST : EAST) ? 0 : dx, dy);
    int to_upright_arm = length_of(dx, mask & (dy < 0 ? NORTH : SOUTH) ? 0 : dy);
    return lesser(to_level_arm, to_upright_arm);
}

enum { UNUSED = -1 };

static void draw_set(canvas area, const int *masks, tile_painter *painter, int look)
{
    for (int row = 0; row < area.height / TILE; row++) {
        for (int column = 0; column < area.width / TILE; column++, masks++) {
            if (*masks != UNUSED) {
                painter(tile_at(area, column, row), *masks, look);
            }
        }
    }
}

void draw_dual_grid(canvas sheet, int column, int row, tile_painter *painter, int look)
{
    static const int masks[] = {4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, UNUSED, 8, 6, 1};
    draw_set(tiles_at(sheet, column, row, 4, 4), masks, painter, look);
}

void draw_edge_4x4(canvas sheet, int column, int row, tile_painter *painter, int look)
{
    static const int masks[] = {64, 80, 88, 72, 66, 82, 90, 74, 2, 18, 26, 10, 0, 16, 24, 8};
    draw_set(tiles_at(sheet, column, row, 4, 4), masks, painter, look);
}

void draw_godot_blob(canvas sheet, int column, int row, tile_painter *painter, int look)
{
    static const int masks[4][12] = {
        {64, 80, 88, 72, 91, 216, 120, 94, 208, 250, 248, 104},
        {66, 82, 90, 74, 210, 254, 251, 106, 214, 126, UNUSED, 123},
        {2, 18, 26, 10, 86, 223, 127, 75, 222, 255, 219, 107},
        {0, 16, 24, 8, 122, 30, 27, 218, 22, 31, 95, 11},
    };
    for (int i = 0; i < COUNT(masks); i++) {
        draw_set(tiles_at(sheet, column, row + i, 12, 1), masks[i], painter, look);
    }
}

void draw_minitiles(canvas sheet, int column, int row, tile_painter *painter, int look)
{
    static const int masks[] = {0, NORTH | SOUTH, WEST | EAST, NORTH | SOUTH | WEST | EAST,
                                ALL_NEIGHBOURS};
    draw_set(tiles_at(sheet, column, row, 5, 1), masks, painter, look);
}
