/* Platforms and cactus, which have short templates of their own. */
#include "block_template.h"
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

typedef enum neighbour { AIR, PLATFORM, BLOCK } neighbour;

static void draw_platform(canvas tile, neighbour west, neighbour east)
{
    static const char west_bracket[] = "21..32\n"
                                       "21.32.\n"
                                       "2132..\n"
                                       "232...\n"
                                       "21....\n";
    static const char east_bracket[] = "32..32\n"
                                       ".32.32\n"
                                       "..3232\n"
                                       "...322\n"
                                       "....21\n";
    if (west == BLOCK) {
        draw_outlined(tile, 0, 6, (sprite){west_bracket, {&wood}});
    }
    if (east == BLOCK) {
        draw_outlined(tile, 10, 6, (sprite){east_bracket, {&wood}});
    }
    static const int levels[] = {BRIGHT, LIGHT, MID, DARK};
    int left = west == AIR;
    int width = TILE - left - (east == AIR);
    paint_box(tile, left, 0, width, 6, tone(&wood, OUTLINE));
    paint_box(tile, 0, 1, TILE, 4, tone(&wood, OUTLINE));
    for (int i = 0; i < COUNT(levels); i++) {
        paint_box(tile, left, 1 + i, width, 1, tone(&wood, levels[i]));
    }
    paint_box(tile, 7, 1, 1, 3, tone(&wood, DARK));
    paint(tile, 5, 2, tone(&wood, DARK));
    paint(tile, 9, 2, tone(&wood, DARK));
}

void draw_platforms(canvas sheet)
{
    static const neighbour ends[][2] = {{PLATFORM, PLATFORM}, {PLATFORM, AIR},   {AIR, PLATFORM},
                                        {BLOCK, PLATFORM},    {PLATFORM, BLOCK}, {AIR, AIR},
                                        {BLOCK, AIR},         {AIR, BLOCK}};
    for (int i = 0; i < COUNT(ends); i++) {
        draw_platform(part_of(sheet, i * BLOCK_PITCH, 0, TILE, TILE), ends[i][0], ends[i][1]);
    }
}

/* Marks a piece of the trunk, which is thicker than an arm. It is no neighbour's bit. */
enum { TRUNK = 256, STEM = NORTH | SOUTH };

static int cactus_depth(int piece, int x, int y)
{
    if (!(piece & TRUNK)) {
        return 4 * PIXEL - path_distance(piece, x, y);
    }
    int trunk = 6 * PIXEL - path_distance(piece & STEM, x, y);
    int branches = 4 * PIXEL - path_distance(piece & (WEST | EAST), x, y);
    return trunk > branches ? trunk : branches;
}

static void draw_cactus_piece(canvas tile, int piece)
{
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int depth = cactus_depth(piece, x, y);
            int lit = cactus_depth(piece, x + 1, y + 1) - cactus_depth(piece, x - 1, y - 1);
            int level = lit > 0 ? LIGHT : MID;
            if (depth <= PIXEL) {
                level = OUTLINE;
            } else if (depth / PIXEL == 3 || (lit < 0 && depth < 2 * PIXEL)) {
                level--;
            } else if (depth / PIXEL % 2 == 0 && wrap(y + 2 * x, 8) == 0) {
                level = BRIGHT;
            }
            paint(tile, x, y, depth > 0 ? tone(&cactus, level) : CLEAR);
        }
    }
    if (piece == (TRUNK | SOUTH)) {
        static const char flower[] = "3.43\n"
                                     ".22.\n";
        draw_outlined(tile, 6, 1, (sprite){flower, {&petals}});
    }
}

void draw_cactus(canvas sheet)
{
    /* The sides that each piece grows out of. */
    static const int pieces[3][7] = {
        {TRUNK | SOUTH, TRUNK | SOUTH | EAST, SOUTH, SOUTH, TRUNK | SOUTH | WEST,
         TRUNK | SOUTH | WEST | EAST, 0},
        {TRUNK | STEM, 0, STEM, STEM, 0, 0, WEST},
        {TRUNK | STEM, TRUNK | STEM | EAST, NORTH | WEST, NORTH | EAST, TRUNK | STEM | WEST,
         TRUNK | STEM | WEST | EAST, EAST},
    };
    for (int row = 0; row < COUNT(pieces); row++) {
        for (int column = 0; column < COUNT(pieces[row]); column++) {
            if (pieces[row][column]) {
                canvas tile = part_of(sheet, column * BLOCK_PITCH, row * BLOCK_PITCH, TILE, TILE);
                draw_cactus_piece(tile, pieces[row][column]);
            }
        }
    }
}
