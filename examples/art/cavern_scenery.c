/* The side view's sky, plants and cave ornaments, on a plain grid. */
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

/* Three fills from pale to deep, then two tiles that dither between neighbouring fills. */
static void draw_skies(canvas row)
{
    static const int thresholds[2][4] = {{0, 4, 1, 5}, {6, 2, 7, 3}};
    for (int i = 0; i < 3; i++) {
        paint_box(tile_at(row, i, 0), 0, 0, TILE, TILE, tone(&sky, LIGHT - i));
    }
    for (int i = 0; i < 2; i++) {
        for (int y = 0; y < TILE; y++) {
            for (int x = 0; x < TILE; x++) {
                bool deeper = y / 2 <= thresholds[y % 2][(x + y / 2 * 2) % 4];
                paint(tile_at(row, 3 + i, 0), x, y, tone(&sky, LIGHT - i - deeper));
            }
        }
    }
}

static void draw_cloud(canvas area)
{
    static const struct {
        int x, y, radius;
    } puffs[] = {{20, 14, 10}, {32, 18, 8}, {9, 21, 7}, {41, 23, 6}, {22, 24, 8}};
    /* Cutting the puffs off gives the cloud its flat base. */
    canvas above_base = part_of(area, 0, 0, area.width, 27);
    for (int i = 0; i < COUNT(puffs); i++) {
        int radius = puffs[i].radius;
        paint_oval(above_base, puffs[i].x, puffs[i].y, radius, radius, tone(&cloud, MID));
        paint_oval(above_base, puffs[i].x - 1, puffs[i].y - 1, radius - 1, radius - 1,
                   tone(&cloud, BRIGHT));
    }
    paint_box(area, 4, 25, 43, 1, tone(&cloud, MID));
    paint_box(area, 4, 26, 42, 1, tone(&cloud, DARK));
    paint_box(area, 8, 27, 34, 1, tone(&cloud, DARK));
}

static void draw_tree(canvas area)
{
    static const char trunk[] = "21....11...11\n"
                                ".21...11..11.\n"
                                ".221.111.121.\n"
                                "..221111121..\n"
                                "...2221121...\n"
                                "...322221....\n"
                                "....32221....\n"
                                "....33221....\n"
                                "....32221....\n"
                                "....32121....\n"
                                "....32121..32\n"
                                "....33221.32.\n"
                                "....4322222..\n"
                                "....432221...\n"
                                "....32221....\n"
                                "....31221....\n"
                                "....31221....\n"
                                "....33221....\n"
                                "....43211....\n"
                                "....43211....\n"
                                "....33221....\n"
                                "....32221....\n"
                                "...4321221...\n"
                                "...3321221...\n"
                                "..433222211..\n"
                                ".43321222111.\n"
                                "3321.221.1211\n";
    static const struct {
        int x, y, radius;
        const ramp *colors;
    } crowns[] = {{24, 28, 11, &leaves},        {36, 29, 11, &leaves},
                  {12, 29, 11, &leaves},        {33, 17, 11, &leaves},
                  {14, 18, 11, &spring_leaves}, {24, 12, 11, &spring_leaves},
                  {23, 24, 9, &spring_leaves}};
    draw_outlined(area, 18, 37, (sprite){trunk, {&wood}});
    for (int i = 0; i < COUNT(crowns); i++) {
        draw_crown(area, crowns[i].x, crowns[i].y, crowns[i].radius, crowns[i].colors);
    }
}

static void draw_bush(canvas area)
{
    draw_crown(area, 24, 12, 7, &leaves);
    draw_crown(area, 7, 13, 6, &leaves);
    draw_crown(area, 15, 10, 9, &spring_leaves);
    for (int i = 0; i < 5; i++) {
        paint_box(area, 6 + 5 * i, 11 - i * 2 % 5, 2, 1, tone(&red_paint, LIGHT));
    }
}

static void draw_boulders(canvas area)
{
    draw_boulder(area, 14, 24, 13, &stone);
    draw_boulder(area, 26, 29, 6, &stone);
    draw_sprite(area, 8, 17,
                (sprite){"...1.....\n"
                         "...1.....\n"
                         "..1......\n"
                         "..11.....\n"
                         "....1....\n"
                         "....1....\n",
                         {&stone}});
}

static void draw_tuft(canvas tile, int seed)
{
    for (int x = 2; x < TILE - 2; x += 2) {
        int height = 2 + roll(seed, x, 0, 4) + lesser(x, TILE - 2 - x) / 2;
        int lean = x < HALF_TILE ? -1 : 1;
        for (int i = 0; i < height; i++) {
            paint(tile, x + (i > 3 ? lean : 0), TILE - 1 - i, tone(&grass, i < 2 ? OUTLINE : DARK));
            if (i < height - 2) {
                paint(tile, x + 1, TILE - 1 - i, tone(&grass, i < 1 ? DARK : LIGHT));
            }
        }
    }
}

static void draw_flower(canvas tile, const ramp *colors, const ramp *heart)
{
    static const char flower[] = "..33...\n"
                                 ".3432..\n"
                                 "33dc22.\n"
                                 "32cb21.\n"
                                 ".2221..\n"
                                 "..21...\n"
                                 "...C...\n"
                                 "...C.DD\n"
                                 "DD.CDC.\n"
                                 ".CCC...\n"
                                 "...B...\n";
    draw_outlined(tile, 4, 5, (sprite){flower, {colors, heart, &grass}});
}

static void draw_mushroom(canvas tile)
{
    static const char mushroom[] = "..3332......\n"
                                   ".3e32e2.....\n"
                                   "33322221....\n"
                                   "2e22e211....\n"
                                   "11111111....\n"
                                   "...cb....32.\n"
                                   "...dc...3e21\n"
                                   "...dc....dc.\n"
                                   "..ddc....dc.\n";
    draw_outlined(tile, 2, 7, (sprite){mushroom, {&red_paint, &plaster}});
}

/* A cone of rock that hangs from the top of the tile or stands on its bottom. */
static void draw_spike(canvas tile, int x, int length, bool hanging)
{
    for (int i = 0; i < length; i++) {
        int half = (length - i + 3) / 4;
        int y = hanging ? i : TILE - 1 - i;
        paint_box(tile, x - half, y, 2 * half + 1, 1, tone(&stone, OUTLINE));
        for (int dx = 1 - half; dx < half && i < length - 1; dx++) {
            paint(tile, x + dx, y, tone(&stone, dx < 0 ? LIGHT : MID - (dx > 0)));
        }
    }
}

static void draw_vine(canvas tile)
{
    /* It starts and ends in the same column, so that vines stack. */
    static const char vine[] = "....1....\n"
                               "....1.43.\n"
                               "....1332.\n"
                               "....121..\n"
                               ".43.1....\n"
                               "4321.....\n"
                               ".211.....\n"
                               "...1.....\n"
                               "....1....\n"
                               "....1.33.\n"
                               ".....1322\n"
                               ".....1.1.\n"
                               "..43.1...\n"
                               ".3321....\n"
                               ".21.1....\n"
                               "....1....\n";
    draw_sprite(tile, 4, 0, (sprite){vine, {&jungle}});
}

static void draw_crystal(canvas tile)
{
    static const char crystal[] = ".....4......\n"
                                  "....442.....\n"
                                  "....432.....\n"
                                  "...43321....\n"
                                  "...43321...4\n"
                                  "...43221..42\n"
                                  "4..33221.432\n"
                                  "43.33221.321\n"
                                  "332032210321\n"
                                  ".3203221322.\n"
                                  ".3213211321.\n"
                                  "..21221121..\n";
    draw_outlined(tile, 2, 4, (sprite){crystal, {&amethyst}});
}

static void draw_window(canvas tile)
{
    paint_box(tile, 1, 1, 14, 14, tone(&wood, OUTLINE));
    paint_box(tile, 2, 2, 12, 12, tone(&wood, LIGHT));
    for (int pane = 0; pane < 4; pane++) {
        int x = 3 + pane % 2 * 6;
        int y = 3 + pane / 2 * 6;
        paint_box(tile, x, y, 4, 4, tone(&sky, DARK));
        paint_box(tile, x + 1, y + 1, 3, 3, tone(&sky, BRIGHT));
    }
}

static void draw_torch(canvas tile)
{
    static const char torch[] = "..c.\n"
                                ".cd.\n"
                                "cdec\n"
                                "cedc\n"
                                "1221\n"
                                ".32.\n"
                                ".32.\n"
                                ".32.\n"
                                ".21.\n";
    for (int radius = HALF_TILE; radius > 3; radius -= 2) {
        paint_oval(tile, HALF_TILE, HALF_TILE, radius, radius, faded(tone(&copper, LIGHT), 225));
    }
    draw_sprite(tile, 6, 5, (sprite){torch, {&wood, &gold}});
}

void draw_scenery(canvas sheet)
{
    draw_skies(tiles_at(sheet, 0, 0, 5, 1));
    for (int i = 0; i < 3; i++) {
        draw_tuft(tile_at(sheet, i, 1), i);
    }
    draw_flower(tile_at(sheet, 3, 1), &petals, &gold);
    draw_flower(tile_at(sheet, 4, 1), &gold, &copper);
    draw_mushroom(tile_at(sheet, 5, 1));

    draw_spike(tile_at(sheet, 0, 2), 7, 15, true);
    draw_spike(tile_at(sheet, 1, 2), 11, 7, true);
    draw_spike(tile_at(sheet, 1, 2), 5, 12, true);
    draw_vine(tile_at(sheet, 2, 2));
    draw_spike(tile_at(sheet, 3, 2), 12, 6, false);
    draw_spike(tile_at(sheet, 3, 2), 6, 14, false);
    draw_crystal(tile_at(sheet, 4, 2));
    draw_torch(tile_at(sheet, 5, 2));
    draw_window(tile_at(sheet, 5, 5));

    draw_tree(tiles_at(sheet, 0, 3, 3, 4));
    draw_cloud(tiles_at(sheet, 3, 3, 3, 2));
    draw_boulders(tiles_at(sheet, 3, 5, 2, 2));
    draw_bush(tiles_at(sheet, 0, 7, 2, 1));
}
