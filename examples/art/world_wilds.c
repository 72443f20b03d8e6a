/* Forests, hills and mountains. Each is a row of variants that are twice as large as a cell and
 * stand a little off its centre, so that they overlap into a mass with no grid in it. */
#include "noise.h"
#include "shapes.h"
#include "sheets.h"
#include "sprite.h"

#include <stdlib.h>

/* The middle of the cell's bottom edge, in the tile. */
enum { FOOT_X = 16, FOOT_Y = 28, VARIANTS = 8 };

void draw_small_oak(canvas target, int x, int y, const ramp *colors)
{
    paint_oval(target, x + 1, y - 1, 6, 3, SHADOW);
    draw_outlined(target, x - 1, y - 4, (sprite){"21\n21\n21\n", {&wood}});
    draw_crown(target, x, y - 9, 7, colors);
}

void draw_small_pine(canvas target, int x, int y)
{
    static const char pine[] = "....4....\n"
                               "....3....\n"
                               "...432...\n"
                               "...321...\n"
                               "..43221..\n"
                               "...211...\n"
                               "..43221..\n"
                               ".4332211.\n"
                               "..22111..\n"
                               ".4332211.\n"
                               "433232111\n"
                               "....b....\n";
    paint_oval(target, x + 2, y - 1, 5, 2, SHADOW);
    draw_outlined(target, x - 4, y - 13, (sprite){pine, {&needles, &wood}});
}

static void draw_woods(canvas tile, int seed)
{
    int lean = seed % 2 ? 4 : -4;
    draw_small_oak(tile, FOOT_X + lean + roll(seed, 0, 0, 3) - 1, FOOT_Y - 6 - roll(seed, 1, 0, 2),
                   seed % 4 == 3 ? &spring_leaves : &leaves);
    draw_small_oak(tile, FOOT_X - lean + roll(seed, 2, 0, 3) - 1, FOOT_Y + roll(seed, 3, 0, 2),
                   seed == VARIANTS - 1 ? &autumn_leaves
                   : seed == 2          ? &spring_leaves
                                        : &leaves);
}

static void draw_pines(canvas tile, int seed)
{
    int lean = seed % 2 ? 1 : -1;
    draw_small_pine(tile, FOOT_X + 4 * lean, FOOT_Y - 8 + roll(seed, 0, 0, 2));
    if (seed % 4 < 3) {
        draw_small_pine(tile, FOOT_X - 5 * lean, FOOT_Y - 4 - roll(seed, 1, 0, 2));
    }
    draw_small_pine(tile, FOOT_X + lean * (roll(seed, 2, 0, 5) - 1), FOOT_Y + 1);
}

typedef struct summit {
    int x, y; /* its top */
    int height, half_width;
    int snow; /* rows of it */
    int seed;
} summit;

/* Wanders a pixel or so either way from row to row. */
static int zigzag(int seed, int row)
{
    int from = roll(seed, row / 3, 0, 5);
    return (from * (3 - row % 3) + roll(seed, row / 3 + 1, 0, 5) * (row % 3)) / 3 - 2;
}

static bool on_mountain(const summit *s, int dx, int dy)
{
    int half =
        1 + dy * (s->half_width + 2) / s->height + (dy > 3) * zigzag(s->seed + (dx < 0), dy) / 2;
    int hem =
        s->height + 3 - dx * dx * 4 / (s->half_width * s->half_width) - roll(s->seed, dx / 2, 9, 2);
    return dy >= 0 && dy < hem && dx >= -half && dx < lesser(half, s->half_width) &&
           dx >= -s->half_width;
}

static color mountain_color(const summit *s, int dx, int dy)
{
    int ridge = (dy > 2) * zigzag(s->seed + 2, dy) + dy / 6;
    bool lit = dx < ridge;
    /* A spur runs down each face, and turns a sliver of it the other way. */
    int spur = (lit ? -dy / 2 : dy * 2 / 3) + zigzag(s->seed + 3, dy) / 2;
    bool on_spur = dy > s->height / 3 && dx >= spur && dx <= spur + dy / 9;
    int level = lit ? (on_spur ? MID : LIGHT + (dx >= ridge - 2 && dy < s->height * 2 / 3))
                    : (on_spur ? MID : DARK);
    if (dy < s->snow + (s->snow > 0) * roll(s->seed, (dx + 32) / 2, 7, 4)) {
        return lit ? tone(&cloud, on_spur ? DARK : BRIGHT) : tone(&sky, on_spur ? BRIGHT : MID + 1);
    }
    return tone(&crag, level);
}

static void draw_summit(canvas tile, summit s)
{
    for (int dy = -1; dy < s.height + 4; dy++) {
        for (int dx = -s.half_width - 1; dx <= s.half_width + 2; dx++) {
            bool touches = on_mountain(&s, dx - 1, dy) || on_mountain(&s, dx + 1, dy) ||
                           on_mountain(&s, dx, dy + 1);
            if (on_mountain(&s, dx, dy)) {
                paint(tile, s.x + dx, s.y + dy, mountain_color(&s, dx, dy));
            } else if (touches && dy < s.height - 2) {
                paint(tile, s.x + dx, s.y + dy, tone(&crag, OUTLINE));
            } else if (on_mountain(&s, dx - 2, dy - 1)) {
                paint(tile, s.x + dx, s.y + dy, dx > 0 ? SHADOW : FAINT_SHADOW);
            }
        }
    }
}

void draw_crag(canvas target, int x, int y, int height, int half_width)
{
    draw_summit(target, (summit){x, y - height, height, half_width, 0, x + height});
}

static void draw_mountain(canvas tile, int seed, bool high)
{
    int height = (high ? 17 : 12) + roll(seed, 0, 0, 5);
    int shift = seed % 2 * 4 - 2;
    int foot = FOOT_Y - 1 - seed / 2;
    draw_summit(tile, (summit){FOOT_X + shift, foot - height, height, 13, high ? height * 2 / 5 : 0,
                               7 * seed + 100 * high});
    if (seed >= VARIANTS - 2) {
        draw_summit(tile, (summit){FOOT_X + (shift < 0 ? 6 : -6), FOOT_Y - 8, 7, 8, 0, seed});
    }
}

static void draw_hill(canvas tile, int x, int y, int radius, int height)
{
    for (int dx = -radius; dx < radius; dx++) {
        int across = 2 * dx + 1;
        int rise = height - height * across * across / (4 * radius * radius);
        for (int up = 0; up <= rise; up++) {
            int shade = 2 * dx - up + height / 2;
            int level =
                shade > radius * 2 / 3 ? DARK : (shade < -2 && up > rise / 3 ? BRIGHT : LIGHT);
            bool brow = up == rise || up > height - height * (abs(across) + 2) * (abs(across) + 2) /
                                                        (4 * radius * radius);
            if (up > 0 || dx % 2) {
                paint(tile, x + dx, y - up, tone(&highland, brow ? OUTLINE : level));
            }
        }
    }
}

static void draw_hills(canvas tile, int seed)
{
    int lean = seed % 2 ? 1 : -1;
    if (seed % 4 < 2) {
        draw_hill(tile, FOOT_X + 4 * lean, FOOT_Y - 8, 7, 6);
    }
    draw_hill(tile, FOOT_X - lean * roll(seed, 0, 0, 4), FOOT_Y - 2 - roll(seed, 1, 0, 4), 9,
              7 + seed % 3);
}

void draw_world_wilds(canvas sheet)
{
    for (int seed = 0; seed < VARIANTS; seed++) {
        draw_woods(tiles_at(sheet, 2 * seed, 0, 2, 2), seed);
        draw_pines(tiles_at(sheet, 2 * seed, 2, 2, 2), seed);
        draw_hills(tiles_at(sheet, 2 * seed, 4, 2, 2), seed);
        draw_mountain(tiles_at(sheet, 2 * seed, 6, 2, 2), seed, false);
        draw_mountain(tiles_at(sheet, 2 * seed, 8, 2, 2), seed, true);
    }
}
