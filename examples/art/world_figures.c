/* The overworld's places and doodads. Buildings are put together from a few parts, each of which
 * stands with the middle of its foot at x, y. */
#include "island.h"
#include "noise.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

static void draw_long_house(canvas target, int x, int y, const ramp *roof)
{
    static const char house[] = ".........21..\n"
                                ".eeeeeeee21d.\n"
                                ".eddcdddcddc.\n"
                                "edcdddcdddccb\n"
                                "dcccccccccccb\n"
                                "bbbbbbbbbbbbb\n"
                                ".22222222221.\n"
                                ".3w33BB33w32.\n"
                                ".3y33CB33y32.\n"
                                ".2222CB22221.\n";
    paint_box(target, x - 3, y - 6, 12, 8, SHADOW);
    draw_outlined(target, x - 6, y - 10, (sprite){house, {&plaster, roof, &wood, &blue_paint}});
}

static void draw_gabled_house(canvas target, int x, int y, const ramp *roof)
{
    static const char house[] = "....e....\n"
                                "...edb...\n"
                                "..eddcb..\n"
                                ".edddccb.\n"
                                "eddd2cccb\n"
                                "edd232ccb\n"
                                "dd23w32cb\n"
                                ".2333332.\n"
                                ".33BB332.\n"
                                ".33CB3w2.\n"
                                ".22CB221.\n";
    paint_box(target, x - 2, y - 6, 9, 8, SHADOW);
    draw_outlined(target, x - 4, y - 11, (sprite){house, {&plaster, roof, &wood, &blue_paint}});
}

/* A wall, or with `round` a tower, with battlements on top. */
static void draw_masonry(canvas target, int x, int y, int half, int height, bool round)
{
    paint_box(target, x - half + 2, y - height / 2, 2 * half + 1, height / 2 + 2, FAINT_SHADOW);
    paint_box(target, x - half - 1, y - height - 1, 2 * half + 2, height + 2,
              tone(&paving, OUTLINE));
    for (int dy = 0; dy < height; dy++) {
        for (int dx = -half; dx < half; dx++) {
            int level = !round           ? LIGHT
                        : 2 * dx >= half ? DARK
                        : dx >= 0        ? MID + (dx == 0)
                                         : LIGHT + (dx > -half);
            bool joint = dy % 3 == 1 && wrap(dx + dy, 4) < 2 && level > DARK;
            bool gap = dy < 2 && wrap(dx + half, 3) == 2;
            level = gap                           ? OUTLINE
                    : dy == 3 || dy == height - 1 ? DARK
                    : dy < 3                      ? level + !round
                                                  : level - joint;
            paint(target, x + dx, y - height + dy, tone(&paving, level));
        }
    }
}

static void draw_flag(canvas target, int x, int y, const ramp *colors)
{
    draw_sprite(target, x, y - 4, (sprite){"a332.\na3221\na....\na....\n", {colors, &wood}});
}

static void draw_turret(canvas target, int x, int y, int half, int height, const ramp *roof)
{
    draw_masonry(target, x, y, half, height, true);
    paint_box(target, x - 1, y - height + 5, 1 + (half > 3), 3, tone(&stone, OUTLINE));
    int rows = 2 * half + 2;
    for (int dy = 0; roof && dy <= rows; dy++) {
        int across = lesser(1 + (dy + 1) / 2, half + 2);
        for (int dx = -across; dx < across; dx++) {
            bool rim = dx == -across || dx == across - 1 || dy == rows;
            int level = 3 * dx >= across - 1 ? DARK : dx >= -1 ? MID : LIGHT + (dx == 1 - across);
            paint(target, x + dx, y - height + 2 - rows + dy, tone(roof, rim ? OUTLINE : level));
        }
    }
}

static void draw_gateway(canvas target, int x, int y)
{
    static const char gateway[] = "..4444..\n"
                                  ".4aaaa3.\n"
                                  "4aababa2\n"
                                  "4acbcba2\n"
                                  "3acbcba2\n"
                                  "4acbcba2\n"
                                  "3acbcba2\n";
    draw_sprite(target, x - 4, y - 7, (sprite){gateway, {&paving, &wood}});
}

static void draw_yard(canvas area, int x, int y, int radius_x, int radius_y)
{
    paint_oval(area, x, y, radius_x, radius_y, faded(tone(&track, MID), 110));
    paint_oval(area, x, y, radius_x - 2, radius_y - 2, tone(&track, LIGHT));
}

static void draw_castle(canvas area, const ramp *roof)
{
    draw_masonry(area, 24, 28, 17, 9, false);
    paint_box(area, 7, 27, 34, 10, tone(&paving, DARK));
    draw_turret(area, 8, 29, 3, 13, roof);
    draw_turret(area, 40, 29, 3, 13, roof);
    draw_masonry(area, 24, 34, 9, 16, false);
    draw_turret(area, 24, 27, 4, 15, roof);
    for (int i = -1; i <= 1; i += 2) {
        paint_box(area, 24 + 6 * i - (i > 0), 25, 1, 3, tone(&stone, OUTLINE));
    }
    draw_flag(area, 23, 4, &gold);
    draw_masonry(area, 24, 45, 17, 10, false);
    draw_masonry(area, 24, 46, 7, 13, false);
    draw_gateway(area, 24, 47);
    draw_turret(area, 6, 46, 4, 14, roof);
    draw_turret(area, 41, 46, 4, 14, roof);
}

static void draw_market_town(canvas area, const ramp *roof, const ramp *other)
{
    draw_yard(area, 24, 21, 22, 11);
    draw_long_house(area, 10, 15, roof);
    draw_turret(area, 27, 19, 3, 12, other);
    draw_gabled_house(area, 20, 18, roof);
    draw_long_house(area, 38, 17, roof);
    draw_gabled_house(area, 6, 27, other);
    draw_gabled_house(area, 15, 30, roof);
    draw_long_house(area, 36, 29, other);
}

static void draw_field(canvas area, int x, int y, int width, int height)
{
    paint_box(area, x, y, width, height, tone(&track, DARK));
    for (int i = 0; i < (width - 2) * (height - 2); i++) {
        int row = i / (width - 2);
        paint(area, x + 1 + i % (width - 2), y + 1 + row,
              tone(&wheat, row % 3 == 2 ? DARK : LIGHT + (row % 3 == 0) - (i + row) % 2));
    }
}

static void draw_village(canvas area, const ramp *roof)
{
    draw_yard(area, 19, 21, 13, 10);
    draw_long_house(area, 10, 14, roof);
    draw_gabled_house(area, 24, 19, &wheat);
    draw_gabled_house(area, 12, 29, roof);
}

static void draw_windmill(canvas area)
{
    draw_field(area, 1, 19, 15, 11);
    draw_long_house(area, 9, 17, &wheat);
    draw_turret(area, 22, 29, 4, 13, &red_paint);
    paint_box(area, 21, 25, 2, 4, tone(&wood, DARK));
    for (int i = 0; i < 4 * 8; i++) {
        int out = i / 4;
        int dx = i % 2 ? 1 : -1;
        int dy = i % 4 / 2 ? 1 : -1;
        for (int cloth = 0; out > 1 && cloth < 4; cloth++) {
            paint(area, 22 + dx * out - (dx == dy) * dx * cloth,
                  14 + dy * out - (dx != dy) * dy * cloth,
                  tone(&plaster, cloth == 3 || out == 7 ? OUTLINE : BRIGHT));
        }
        paint(area, 22 + dx * out, 14 + dy * out, tone(&wood, OUTLINE));
    }
}

static void draw_port(canvas area)
{
    static const char beacon[] = "..dc..\n"
                                 ".edcb.\n"
                                 ".0ED0.\n"
                                 ".0DC0.\n"
                                 "343321\n"
                                 ".edcb.\n"
                                 ".edcb.\n"
                                 ".4432.\n"
                                 ".4032.\n"
                                 ".4432.\n"
                                 "dedccb\n"
                                 "dedccb\n"
                                 "dedccb\n"
                                 "344321\n"
                                 "340021\n"
                                 "340021\n";
    paint_box(area, 1, 9, 30, 22, tone(&wood, OUTLINE));
    for (int y = 10; y < 29; y++) {
        paint_box(area, 2, y, 28, 1, tone(&wood, y % 3 ? LIGHT + (y % 9 == 1) : MID));
    }
    paint_box(area, 2, 29, 28, 1, tone(&wood, DARK));
    draw_long_house(area, 10, 14, &blue_paint);
    paint_box(area, 24, 13, 6, 7, SHADOW);
    draw_outlined(area, 21, 2, (sprite){beacon, {&plaster, &red_paint, &gold}});
    draw_gabled_house(area, 8, 27, &blue_paint);
    draw_outlined(area, 15, 20, (sprite){"443\n221\n321\n", {&wood}});
}

static void draw_tent(canvas area, int x, int y, const ramp *cloth)
{
    static const char tent[] = ".....3.....\n"
                               "....432....\n"
                               "...43321...\n"
                               "...43221...\n"
                               "..4330221..\n"
                               ".433000221.\n"
                               "43330002211\n";
    paint_oval(area, x + 2, y, 6, 2, SHADOW);
    draw_outlined(area, x - 5, y - 7, (sprite){tent, {cloth}});
}

static void draw_camp(canvas area)
{
    static const char fire[] = "..d..\n"
                               ".c3c.\n"
                               ".343.\n"
                               "BCBCB\n";
    draw_yard(area, 17, 19, 15, 12);
    draw_tent(area, 10, 15, &plaster);
    draw_tent(area, 23, 13, &red_paint);
    draw_sprite(area, 18, 18, (sprite){fire, {&gold, &red_paint, &wood}});
    draw_outlined(area, 5, 22, (sprite){".42222.\n4313111\n3242222\n", {&wood}});
}

static void draw_mine(canvas area)
{
    static const char adit[] = "444444444\n"
                               "221111122\n"
                               ".3aaaaa2.\n"
                               ".3aaaaa2.\n"
                               ".3aaaaa2.\n"
                               ".3acaca2.\n"
                               ".3bcbcb2.\n";
    draw_crag(area, 12, 24, 22, 11);
    draw_crag(area, 21, 27, 17, 9);
    draw_outlined(area, 18, 23, (sprite){adit, {&wood, &stone}});
    draw_outlined(area, 7, 26, (sprite){".edd.\n33221\n.211.\n", {&stone, &gold}});
}

static void draw_ruins(canvas area)
{
    draw_masonry(area, 14, 14, 8, 7, false);
    draw_turret(area, 7, 19, 4, 16, NULL);
    draw_turret(area, 25, 20, 3, 9, NULL);
    draw_masonry(area, 10, 28, 4, 5, false);
    draw_boulder(area, 19, 20, 3, &paving);
    draw_crown(area, 5, 20, 4, &spring_leaves);
    draw_crown(area, 27, 21, 4, &leaves);
}

static void draw_watchtower(canvas area)
{
    draw_turret(area, 7, 30, 4, 17, &amethyst);
    paint_box(area, 6, 26, 2, 4, tone(&wood, DARK));
    draw_flag(area, 6, 5, &gold);
}

static void draw_cactus_plant(canvas tile)
{
    static const char plant[] = "...32...\n"
                                "...32.32\n"
                                "32.32.32\n"
                                "32.32321\n"
                                "3233211.\n"
                                ".2232...\n"
                                "...32...\n"
                                "...21...\n";
    paint_oval(tile, 10, 12, 4, 2, FAINT_SHADOW);
    draw_outlined(tile, 4, 4, (sprite){plant, {&cactus}});
}

static void draw_small_palm(canvas tile)
{
    static const char palm[] = "..343..43...\n"
                               ".4332243332.\n"
                               "32.343322.21\n"
                               "..432cb232..\n"
                               ".32..db..21.\n"
                               ".2...cb...1.\n"
                               "....dc......\n"
                               "....cb......\n"
                               "....dc......\n"
                               "...dcb......\n";
    paint_oval(tile, 9, 13, 5, 2, FAINT_SHADOW);
    draw_outlined(tile, 2, 3, (sprite){palm, {&spring_leaves, &wood}});
}

static void draw_doodads(canvas sheet, int row)
{
    draw_small_things(sheet, 0, row);
    draw_small_oak(tile_at(sheet, 9, row), 8, 16, &leaves);
    draw_small_oak(tile_at(sheet, 10, row), 8, 16, &spring_leaves);
    draw_small_pine(tile_at(sheet, 11, row), 7, 15);
    draw_small_palm(tile_at(sheet, 12, row));
    draw_cactus_plant(tile_at(sheet, 13, row));
    canvas stump = tile_at(sheet, 14, row);
    paint_oval(stump, 9, 11, 4, 2, SHADOW);
    draw_outlined(stump, 5, 7, (sprite){".443.\n.343.\n.221.\n22111\n", {&wood}});
    draw_ship(tiles_at(sheet, 0, row + 1, 2, 2), 16, 18);
    draw_palm(tiles_at(sheet, 2, row + 1, 2, 2), 13, 20);
    draw_field(tiles_at(sheet, 4, row + 1, 2, 1), 2, 2, 28, 13);

    canvas circle = tiles_at(sheet, 6, row + 1, 2, 2);
    static const int stones[][2] = {{14, 5}, {6, 9}, {22, 9}, {5, 18}, {23, 18}, {14, 22}};
    for (int i = 0; i < COUNT(stones); i++) {
        paint_oval(circle, stones[i][0] + 3, stones[i][1] + 5, 4, 2, SHADOW);
        draw_outlined(circle, stones[i][0], stones[i][1],
                      (sprite){"43.\n432\n332\n321\n221\n", {&stone}});
    }
}

void draw_world_figures(canvas sheet)
{
    draw_castle(tiles_at(sheet, 0, 0, 3, 3), &blue_paint);
    draw_castle(tiles_at(sheet, 3, 0, 3, 3), &red_paint);
    draw_market_town(tiles_at(sheet, 6, 0, 3, 2), &red_paint, &blue_paint);
    draw_market_town(tiles_at(sheet, 9, 0, 3, 2), &copper, &red_paint);
    draw_watchtower(tiles_at(sheet, 12, 0, 1, 2));
    draw_village(tiles_at(sheet, 0, 3, 2, 2), &red_paint);
    draw_village(tiles_at(sheet, 2, 3, 2, 2), &wheat);
    draw_windmill(tiles_at(sheet, 4, 3, 2, 2));
    draw_port(tiles_at(sheet, 6, 3, 2, 2));
    draw_camp(tiles_at(sheet, 8, 3, 2, 2));
    draw_mine(tiles_at(sheet, 10, 3, 2, 2));
    draw_ruins(tiles_at(sheet, 12, 3, 2, 2));
    draw_doodads(sheet, 5);
}
