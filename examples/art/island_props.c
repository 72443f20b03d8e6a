/* What stands on the island.
 *
 * A corner tile's corners are the centres of four cells. Drawing a thing on each corner of the mask
 * therefore lets it reach a whole tile from its cell's centre, overlapping its neighbours. */
#include "island.h"
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

static void draw_broadleaf(canvas tile, int x, int y, const ramp *colors)
{
    static const char trunk[] = ".211.\n"
                                ".321.\n"
                                ".321.\n"
                                "32.21\n";
    paint_oval(tile, x + 2, y + 10, 9, 4, SHADOW);
    draw_outlined(tile, x - 2, y + 7, (sprite){trunk, {&wood}});
    draw_crown(tile, x, y - 1, 10, colors);
}

static void draw_oak(canvas tile, int x, int y)
{
    draw_broadleaf(tile, x, y, &leaves);
}

static void draw_maple(canvas tile, int x, int y)
{
    draw_broadleaf(tile, x, y, &autumn_leaves);
}

static void draw_pine(canvas tile, int x, int y)
{
    static const char pine[] = "......4......\n"
                               "......3......\n"
                               ".....432.....\n"
                               ".....332.....\n"
                               "....43221....\n"
                               "...4332211...\n"
                               "....21111....\n"
                               "....33211....\n"
                               "...4332221...\n"
                               "..433322211..\n"
                               ".43232212111.\n"
                               "...2111111...\n"
                               "..43322211...\n"
                               ".4333322211..\n"
                               "4333232221211\n"
                               ".32.2211.111.\n"
                               ".....bbb.....\n"
                               ".....dcb.....\n";
    paint_oval(tile, x + 3, y + 4, 7, 3, SHADOW);
    draw_outlined(tile, x - 6, y - 13, (sprite){pine, {&needles, &wood}});
}

void draw_palm(canvas tile, int x, int y)
{
    static const char palm[] = "....3443....443.....\n"
                               "..34433332.433332...\n"
                               ".332..22333322..22..\n"
                               ".2...3443233443.....\n"
                               "...344332222333332..\n"
                               "..43322.bcb222.2332.\n"
                               ".332.332cbbc.32..22.\n"
                               ".32..32..dc..222..1.\n"
                               ".2...2...cb...21....\n"
                               ".....1...dc....1....\n"
                               "........ddb.........\n"
                               "........cc..........\n"
                               "........dc..........\n"
                               ".......ddb..........\n"
                               ".......cc...........\n"
                               ".......dc...........\n"
                               ".......dcb..........\n"
                               "......dccb..........\n";
    paint_oval(tile, x + 4, y + 4, 8, 3, FAINT_SHADOW);
    draw_outlined(tile, x - 8, y - 14, (sprite){palm, {&spring_leaves, &wood}});
}

static void draw_cottage(canvas tile, int x, int y, const ramp *roof)
{
    static const char cottage[] = ".................332......\n"
                                  ".................221......\n"
                                  "...eeeeeeeeeeeeee221eee...\n"
                                  "...edddddddddddddbbbbdc...\n"
                                  "..eddcdddcdddcdddcddddcb..\n"
                                  "..dcccccccccccccccccccbb..\n"
                                  "..edddddcdddcdddcdddcdcb..\n"
                                  ".eddcdddcdddcdddcdddcdccb.\n"
                                  ".dcccccccccccccccccccccbb.\n"
                                  ".edddcdddcdddcdddcdddcdcb.\n"
                                  "eddddcdddcdddcdddcdddcdccb\n"
                                  "dcccccccccccccccccccccccbb\n"
                                  "bbbbbbbbbbbbbbbbbbbbbbbbbb\n"
                                  "..B11111111111111111111B..\n"
                                  "..C22222222BBBB22222222B..\n"
                                  "..C3BBBB33BDCDCB33BBBB3B..\n"
                                  "..C3BzyB33BDCDCB33BzyB3B..\n"
                                  "..C3ByxB33BDCDCB33ByxB3B..\n"
                                  "..C3DDDD33BDCDEB33DDDD3B..\n"
                                  "..C3222233BDCDCB3322223B..\n"
                                  "..C1111111BDCDCB1111111B..\n";
    paint_box(tile, x - 9, y - 1, 24, 11, SHADOW);
    draw_outlined(tile, x - 13, y - 14, (sprite){cottage, {&plaster, roof, &wood, &blue_paint}});
}

static void draw_house(canvas tile, int x, int y)
{
    draw_cottage(tile, x, y, &red_paint);
}

static void draw_farmhouse(canvas tile, int x, int y)
{
    draw_cottage(tile, x, y, &blue_paint);
}

static void draw_lighthouse(canvas tile, int x, int y)
{
    static const char lighthouse[] = ".....dc.....\n"
                                     "...eddccb...\n"
                                     "..eddcccbb..\n"
                                     "...0ED0DC...\n"
                                     "...0EE0DC...\n"
                                     "...0DD0CC...\n"
                                     ".3443333221.\n"
                                     ".1111111111.\n"
                                     "...ccccbb...\n"
                                     "...edccbb...\n"
                                     "...edccbb...\n"
                                     "..34433221..\n"
                                     "..34400221..\n"
                                     "..34400221..\n"
                                     "..34433221..\n"
                                     "..deddccbb..\n"
                                     "..deddccbb..\n"
                                     ".ddeddcccbb.\n"
                                     ".ddeddcccbb.\n"
                                     ".3444333221.\n"
                                     ".3443ww3221.\n"
                                     ".344wyxw221.\n"
                                     "3344wyxw2211\n"
                                     ".233wyxw211.\n";
    paint_oval(tile, x + 4, y + 8, 10, 4, SHADOW);
    draw_outlined(tile, x - 6, y - 15, (sprite){lighthouse, {&plaster, &red_paint, &gold, &wood}});
}

void draw_ship(canvas tile, int x, int y)
{
    static const char ship[] = "............bDDC..........\n"
                               "............bCC...........\n"
                               "...........4b.............\n"
                               "..........44b3............\n"
                               ".........443b43...........\n"
                               "........4443b443..........\n"
                               ".......44433b4443.........\n"
                               "......DDDDCCb44433........\n"
                               ".....DDDDDCCb444433.......\n"
                               ".....4444332b4444332......\n"
                               "....44444332b44443322.....\n"
                               "...444443332b333332222....\n"
                               "...333333222b.............\n"
                               "eee.........b..........eee\n"
                               "deeebbbbbbbbbbbbbbbbeeeed.\n"
                               ".cdeeeeeeeeeeeeeeeeeeddc..\n"
                               ".cccccccccccccccccccccb...\n"
                               "..cdddddddddddddddddcb....\n"
                               "...bbbbbbbbbbbbbbbbbb.....\n";
    paint_oval(tile, x + 1, y + 7, 14, 4, FAINT_SHADOW);
    paint_oval(tile, x - 1, y + 6, 13, 2, faded(FOAM, 60));
    draw_outlined(tile, x - 13, y - 13, (sprite){ship, {&plaster, &wood, &red_paint}});
}

typedef void prop_painter(canvas tile, int x, int y);

enum { OAK, PINE, PALM, HOUSE, FARMHOUSE, LIGHTHOUSE, SHIP, MAPLE, PROP_COUNT };

static void paint_props(canvas tile, int mask, int look)
{
    static prop_painter *const painters[PROP_COUNT] = {draw_oak,   draw_pine,      draw_palm,
                                                       draw_house, draw_farmhouse, draw_lighthouse,
                                                       draw_ship,  draw_maple};
    for (int corner = 0; corner < 4; corner++) {
        if (mask & 1 << corner) {
            painters[look](tile, corner % 2 * TILE, corner / 2 * TILE);
        }
    }
}

/* Among three or four oaks there is room for a smaller tree, which closes the canopy. Being wholly
 * inside the tile, it can differ from one variant to the next. */
static void paint_forest(canvas tile, int mask, int look)
{
    int gaps = ALL_CORNERS - mask;
    paint_props(tile, mask & (TOP_LEFT | TOP_RIGHT), OAK);
    if ((gaps & (gaps - 1)) == 0) {
        draw_crown(tile, HALF_TILE, HALF_TILE, HALF_TILE, look ? &spring_leaves : &leaves);
    }
    paint_props(tile, mask & (BOTTOM_LEFT | BOTTOM_RIGHT), OAK);
}

/* Falls from the cell above, over a cliff's face, into its own cell. */
static void draw_waterfall(canvas tile, int x, int y, int frame)
{
    for (int dx = -6; dx < 6; dx++) {
        bool side = dx == -6 || dx == 5;
        for (int dy = -TILE; dy < 0; dy++) {
            int streak = wrap(dy - 2 * frame + roll(0, dx, 0, 8), 8);
            int level = dy < -13 ? MID : (dy == -13 || streak < 2 ? BRIGHT : LIGHT - streak / 5);
            paint(tile, x + dx, y + dy, tone(&lagoon, side ? OUTLINE : level));
        }
    }
    paint_oval(tile, x, y + 1, 8, 4, tone(&lagoon, BRIGHT));
    for (int i = 0; i < 5; i++) {
        paint_oval(tile, x - 6 + 3 * i, y - 1 + abs(wrap(frame + 2 * i, 4) - 2), 2, 2, FOAM);
    }
}

static void paint_waterfall(canvas tile, int mask, int frame)
{
    for (int corner = 0; corner < 4; corner++) {
        if (mask & 1 << corner) {
            draw_waterfall(tile, corner % 2 * TILE, corner / 2 * TILE, frame);
        }
    }
}

static void draw_sheep(canvas tile, int x, int y)
{
    static const char sheep[] = "...44443.\n"
                                ".44444433\n"
                                "bb4443432\n"
                                "cb3433322\n"
                                "bb233221.\n"
                                "...a..a..\n";
    paint_oval(tile, x + 6, y + 6, 5, 2, SHADOW);
    draw_outlined(tile, x, y, (sprite){sheep, {&plaster, &stone}});
}

static void draw_well(canvas tile)
{
    static const char well[] = ".CEEEEEEDC.\n"
                               "CDDDDDDDCCB\n"
                               "BBBBBBBBBBB\n"
                               ".c...b...b.\n"
                               ".c334b433b.\n"
                               ".3wwwwwww2.\n"
                               ".3xyzyyxx2.\n"
                               ".344444332.\n"
                               ".232232121.\n"
                               "..2121211..\n";
    paint_oval(tile, 9, 12, 6, 3, SHADOW);
    draw_outlined(tile, 2, 2, (sprite){well, {&paving, &wood, &red_paint, &blue_paint}});
}

/* Things of one tile, in a row: two each of rocks, reefs, bushes and sheep, then the well. */
void draw_small_things(canvas sheet, int column, int row)
{
    for (int i = 0; i < 2; i++) {
        canvas rock = tile_at(sheet, column + i, row);
        paint_oval(rock, 9, 11, 7 - i, 3, SHADOW);
        draw_boulder(rock, 7 + i, 8 - i, 6 - i, &stone);
        draw_boulder(rock, 12 - 8 * i, 12, 3, &stone);

        canvas reef = tile_at(sheet, column + 2 + i, row);
        paint_oval(reef, 8, 11, 8 - 2 * i, 4 - i, faded(FOAM, 50));
        draw_boulder(reef, 8, 8 + i, 6 - 2 * i, &stone);

        canvas bush = tile_at(sheet, column + 4 + i, row);
        paint_oval(bush, 9, 12, 6, 3, SHADOW);
        draw_crown(bush, 7 + i, 8, 6, i ? &leaves : &spring_leaves);
        for (int berry = 0; berry < 4 * i; berry++) {
            paint(bush, 5 + 2 * berry, 6 + berry * 3 % 5, tone(&petals, LIGHT));
        }

        draw_sheep(tile_at(sheet, column + 6 + i, row), 1 + 3 * i, 7 - 5 * i);
    }
    draw_well(tile_at(sheet, column + 8, row));
}

void draw_island_props(canvas sheet)
{
    for (int prop = PINE; prop < PROP_COUNT; prop++) {
        draw_dual_grid(sheet, 4 * (prop - PINE), 16, paint_props, prop);
    }
    draw_dual_grid(sheet, 16, 20, paint_forest, 0);
    draw_dual_grid(sheet, 20, 20, paint_forest, 1);
    for (int frame = 0; frame < 4; frame++) {
        draw_dual_grid(sheet, 4 * frame, 20, paint_waterfall, frame);
    }
    draw_small_things(sheet, 0, 11);
}
