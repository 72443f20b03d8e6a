/* What stands on the hexes: a row for each kind, and a column for each variant. */
#include "noise.h"
#include "shader.h"
#include "sheets.h"
#include "sprite.h"

/* The middle of the hex, in a tile that is wider and taller than it. */
enum { MIDDLE_X = HEX_PROP_SIZE / 2, MIDDLE_Y = HEX_PROP_SIZE - 28, VARIANTS = 4 };

/* Places that fill a hex, from the back. */
static const int grove[][2] = {{-6, -13}, {7, -14}, {-14, -4}, {0, -4},  {14, -5},
                               {-7, 5},   {8, 5},   {-15, 11}, {15, 12}, {0, 15}};

static void draw_oak(canvas tile, int x, int y, int dice)
{
    const ramp *colors = dice % 3 ? &leaves : &spring_leaves;
    paint_oval(tile, x + 2, y + 4, 7, 3, SHADOW);
    paint_box(tile, x - 1, y, 2, 5, tone(&wood, DARK));
    draw_crown(tile, x, y - 4, 7 + dice % 2, dice == 0 ? &autumn_leaves : colors);
}

static void draw_fir(canvas tile, int x, int y, int dice)
{
    static const char fir[] = "....4....\n"
                              "....3....\n"
                              "...432...\n"
                              "...332...\n"
                              "..43221..\n"
                              "...211...\n"
                              "..43321..\n"
                              ".4332211.\n"
                              "..22111..\n"
                              ".4333221.\n"
                              "433322211\n"
                              ".3.211.1.\n"
                              "....b....\n"
                              "....c....\n";
    paint_oval(tile, x + 2, y + 4, 6, 2, SHADOW);
    draw_outlined(tile, x - 4, y - 10, (sprite){fir, {dice % 4 ? &needles : &leaves, &wood}});
}

static void draw_grove(canvas tile, int variant, void (*draw_tree)(canvas, int, int, int))
{
    for (int i = 0; i < COUNT(grove); i++) {
        if (roll(variant, i, 3, 9)) {
            draw_tree(tile, MIDDLE_X + grove[i][0] + roll(variant, i, 0, 5) - 2,
                      MIDDLE_Y + grove[i][1] + roll(variant, i, 1, 3) - 1, roll(variant, i, 2, 14));
        }
    }
}

static void draw_forest(canvas tile, int variant)
{
    draw_grove(tile, variant, draw_oak);
}

static void draw_firs(canvas tile, int variant)
{
    draw_grove(tile, variant, draw_fir);
}

static void draw_mound(canvas tile, int x, int y, int radius, const ramp *colors)
{
    int square = radius * radius;
    paint_oval(tile, x + 3, y + 1, radius - 1, 3, FAINT_SHADOW);
    for (int dx = 1 - radius; dx < radius; dx++) {
        int bell = square - dx * dx;
        int height = (bell * bell / square + bell) * 4 / (9 * radius);
        for (int up = -bell * 3 / square; up <= height; up++) {
            int across = dx + (height - up) / 2 - up / 3;
            int level = across > radius / 3 ? DARK : (across > -2 || up < 1 ? MID : LIGHT);
            if (up == height) {
                level = dx < -radius * 2 / 3 ? DARK : OUTLINE;
            } else if (up >= height - 2 && up > 1 && dx < 0) {
                level = BRIGHT;
            }
            paint(tile, x + dx, y - up, tone(colors, level));
        }
    }
}

static void draw_mounds(canvas tile, int variant, const ramp *colors)
{
    int side = variant % 2 ? 1 : -1;
    draw_mound(tile, MIDDLE_X + 5 * side, MIDDLE_Y - 5, 13 + variant / 2, colors);
    draw_mound(tile, MIDDLE_X - 8 * side, MIDDLE_Y + 4, 13, colors);
    draw_mound(tile, MIDDLE_X + 5 * side, MIDDLE_Y + 13, 14 - variant / 2 * 3, colors);
}

static void draw_hills(canvas tile, int variant)
{
    static const ramp turf = {{0x3c5c44, 0x62944c, 0x94bc58, 0xb6d46c, 0xdae896}};
    draw_mounds(tile, variant, &turf);
}

static void draw_dunes(canvas tile, int variant)
{
    static const ramp drift = {{0x9a6c48, 0xc09458, 0xe2c27c, 0xeed698, 0xfaecbc}};
    draw_mounds(tile, variant, &drift);
}

/* A sideways waver, by rows. */
static int jag(int seed, int down, int reach)
{
    return (int)(smooth_noise(seed, (point){0, down}, 4) * reach);
}

static void draw_peak(canvas tile, int x, int foot, int height, int seed)
{
    paint_oval(tile, x + 3, foot - 1, height * 2 / 3, 5, FAINT_SHADOW);
    for (int down = 0; down < height + 4; down++) {
        int spread = down < height ? down * 2 / 3 : height * (height + 4 - down) * 2 / 15;
        int left = -spread - 1 + (down > 4 ? jag(seed, down, 2) : 0);
        int right = spread + 1 + (down > 4 ? jag(seed + 1, down, 2) : 0);
        int ridge = jag(seed + 2, down, 3) + down / 7;
        for (int dx = left; dx <= right; dx++) {
            /* Gullies fan out from the summit. */
            double gully = smooth_noise(seed, (point){dx * 24.0 / (down + 6), down / 3.0}, 3.5);
            bool lit = dx <= ridge;
            color ink =
                tone(&crag, lit ? LIGHT + (gully > 0.4) - (gully < -0.25) : DARK + (gully > 0.45));
            if (down < height - 21 + (int)(gully * 6)) {
                ink = lit ? tone(&cloud, BRIGHT) : mixed(tone(&cloud, OUTLINE), 0x727688, 25);
            }
            bool rim = down < height - 2 && (down == 0 || dx == left || dx == right);
            paint(tile, x + dx, foot - height + down, rim ? tone(&crag, OUTLINE) : ink);
        }
    }
}

static void draw_mountain(canvas tile, int variant)
{
    int side = variant % 2 ? 1 : -1;
    draw_peak(tile, MIDDLE_X + 12 * side, MIDDLE_Y + 3, 24, variant * 20);
    draw_peak(tile, MIDDLE_X - 2 * side, MIDDLE_Y + 10, 32 + variant * 2, variant * 20 + 5);
    draw_peak(tile, MIDDLE_X + 9 * side, MIDDLE_Y + 16, 16, variant * 20 + 10);
}

static void draw_fields(canvas tile, int variant)
{
    static const ramp *const crops[] = {&wheat, &meadow, &wheat, &track};
    for (int plot = 0; plot < 4; plot++) {
        int left = MIDDLE_X - 18 + plot % 2 * 17 + plot / 2 * 3;
        int top = MIDDLE_Y - 14 + plot / 2 * 14;
        const ramp *crop = crops[(plot + plot / 2 + variant) % COUNT(crops)];
        for (int y = 0; y < 13; y++) {
            for (int x = 0; x < 16; x++) {
                int furrow = ((plot + variant / 2) % 3 ? y : x) % 3;
                bool rim = x == 0 || y == 0 || x == 15 || y == 12;
                paint(tile, left + x, top + y, tone(crop, rim || !furrow ? DARK : DARK + furrow));
            }
        }
    }
}

static void draw_cottage(canvas tile, int x, int y, const ramp *roof)
{
    static const char cottage[] = "........2...\n"
                                  "..eeeeee1e..\n"
                                  ".edddddddcb.\n"
                                  ".dcdcdcdccb.\n"
                                  "edddddddddcb\n"
                                  "bbbbbbbbbbbb\n"
                                  ".1111111111.\n"
                                  ".3w33BB33w2.\n"
                                  ".3333CB3332.\n"
                                  ".2222CB2221.\n";
    paint_box(tile, x - 3, y, 12, 7, SHADOW);
    draw_outlined(tile, x - 6, y - 5, (sprite){cottage, {&plaster, roof, &wood, &blue_paint}});
}

static void draw_village(canvas tile, int variant)
{
    static const int plots[][2] = {{-7, -12}, {8, -9}, {-12, 1}, {12, 4}, {-2, 11}};
    paint_oval(tile, MIDDLE_X, MIDDLE_Y + 2, 19, 15, tone(&track, DARK));
    paint_oval(tile, MIDDLE_X, MIDDLE_Y + 2, 18, 14, tone(&track, LIGHT));
    for (int i = 0; i < COUNT(plots); i++) {
        draw_cottage(tile, MIDDLE_X + plots[i][0] * (variant % 2 ? -1 : 1), MIDDLE_Y + plots[i][1],
                     (i + variant) % 4 ? &red_paint : &wheat);
    }
}

static void draw_tower(canvas tile, int x, int foot, int height, const ramp *roof)
{
    static const char spire[] = "....bDDC\n"
                                "....bCC.\n"
                                "....b...\n"
                                "....E...\n"
                                "...EDC..\n"
                                "...DDB..\n"
                                "..EDDCB.\n"
                                "..DDCCB.\n"
                                ".EDDCCBB\n"
                                "EDDDCCCBB\n";
    static const int levels[] = {OUTLINE, LIGHT, BRIGHT, BRIGHT, LIGHT, MID, MID, DARK, OUTLINE};
    for (int i = 0; i < COUNT(levels); i++) {
        paint_box(tile, x - 4 + i, foot - height, 1, height, tone(&paving, levels[i]));
    }
    paint_box(tile, x - 3, foot, 7, 1, tone(&paving, OUTLINE));
    paint_box(tile, x - 1, foot - height + 3, 2, 3, tone(&paving, OUTLINE));
    draw_outlined(tile, x - 4, foot - height - 10, (sprite){spire, {&paving, &wood, roof}});
}

static void draw_rampart(canvas tile, int x, int foot, int width, int height)
{
    for (int dx = 0; dx < width; dx++) {
        int top = height + (dx % 4 < 2 ? 2 : 0);
        for (int up = 0; up <= top; up++) {
            int level =
                up >= height - 1 ? BRIGHT : LIGHT - (roll(1, (dx + up) / 3, up / 2, 3) == 0);
            paint(tile, x - width / 2 + dx, foot - up,
                  tone(&paving, up == 0 || up == top ? OUTLINE : level));
        }
    }
}

static void draw_castle(canvas tile, int variant)
{
    const ramp *roof = variant / 2 ? &red_paint : &blue_paint;
    paint_oval(tile, MIDDLE_X + 3, MIDDLE_Y + 7, 23, 13, SHADOW);
    paint_box(tile, MIDDLE_X - 14, MIDDLE_Y - 5, 28, 16, tone(&paving, DARK));
    draw_rampart(tile, MIDDLE_X, MIDDLE_Y - 3, 24, 8);
    for (int side = -1; side <= 1; side += 2) {
        draw_tower(tile, MIDDLE_X + 12 * side, MIDDLE_Y - 1, 15, roof);
    }
    draw_tower(tile, MIDDLE_X, MIDDLE_Y + 3, 26, roof);
    draw_rampart(tile, MIDDLE_X, MIDDLE_Y + 14, 28, 10);
    paint_oval(tile, MIDDLE_X, MIDDLE_Y + 11, 4, 4, tone(&wood, OUTLINE));
    paint_box(tile, MIDDLE_X - 3, MIDDLE_Y + 10, 6, 5, tone(&wood, DARK));
    for (int side = -1; side <= 1; side += 2) {
        draw_tower(tile, MIDDLE_X + 16 * side, MIDDLE_Y + 15, 15, roof);
    }
}

static void draw_cog(canvas tile, int variant)
{
    static const char cog[] = "..........bDDC......\n"
                              "..........b.........\n"
                              ".....cccccccccc.....\n"
                              "......44DD44CC32....\n"
                              ".......44DD44CC32...\n"
                              ".......44DD44CC32...\n"
                              ".......44DD44CC32...\n"
                              ".......44DD33CC22...\n"
                              "......33CC33BB22....\n"
                              "eeee......b.......ee\n"
                              "dcdc......b.....eed.\n"
                              "ddeeeeeeeeeeeeeeddc.\n"
                              ".ccccccccccccccccb..\n"
                              "..cdddddddddddddb...\n"
                              "...bbbbbbbbbbbbb....\n";
    paint_oval(tile, MIDDLE_X - 1, MIDDLE_Y + 6, 12, 3, faded(FOAM, 90));
    draw_outlined(tile, MIDDLE_X - 10, MIDDLE_Y - 9,
                  (sprite){cog, {&plaster, &wood, variant % 2 ? &red_paint : &blue_paint}});
}

void draw_hex_props(canvas sheet)
{
    static void (*const painters[])(canvas, int) = {draw_forest,   draw_firs,   draw_hills,
                                                    draw_mountain, draw_dunes,  draw_fields,
                                                    draw_village,  draw_castle, draw_cog};
    const tile_shape box = {HEX_PROP_SIZE, HEX_PROP_SIZE, 0};
    for (int row = 0; row < COUNT(painters); row++) {
        for (int variant = 0; variant < VARIANTS; variant++) {
            painters[row](shaped_tile_at(sheet, box, variant, row), variant);
        }
    }
}
