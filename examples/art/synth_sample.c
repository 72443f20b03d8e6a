/* A grassy island in the sea, as one picture with no tiles in it, and the guide that marks its
 * land. */
#include "noise.h"
#include "palette.h"
#include "sheets.h"
#include "sprite.h"

#include <math.h>

enum { CLIFF_HEIGHT = 5 };

/* From -1 to 1, with bumps `step` pixels apart. */
static double smooth_noise(int seed, int x, int y, int step)
{
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double across = (double)(corner % 2 ? x % step : step - x % step) / step;
        double down = (double)(corner / 2 ? y % step : step - y % step) / step;
        sum += across * across * (3 - 2 * across) * down * down * (3 - 2 * down) *
               roll(seed, x / step + corner % 2, y / step + corner / 2, 1000);
    }
    return sum / 500 - 1;
}

static double depth_in_box(int x, int y, const int box[5])
{
    double across = fmax(fmax(box[0] + box[4] - x, x - box[2] + box[4]), 0);
    double down = fmax(fmax(box[1] + box[4] - y, y - box[3] + box[4]), 0);
    return box[4] - sqrt(across * across + down * down);
}

/* Straight shores, capes and bays that face every way: what the tiles will need. */
static bool is_turf(int x, int y)
{
    /* Left, top, right, bottom and the radius of the corners. */
    static const int land[][5] = {
        {14, 12, 134, 112, 16}, {90, 74, 172, 140, 14}, {158, 14, 180, 34, 10}};
    static const int ponds[][5] = {{34, 30, 56, 54, 9}, {128, 96, 148, 118, 9}};
    double depth = -100;
    for (int i = 0; i < COUNT(land); i++) {
        depth = fmax(depth, depth_in_box(x, y, land[i]));
    }
    for (int i = 0; i < COUNT(ponds); i++) {
        depth = fmin(depth, -depth_in_box(x, y, ponds[i]));
    }
    return x >= 0 && y >= 0 && depth + 1.8 * smooth_noise(1, x, y, 7) > 0;
}

/* How many rows below the turf a pixel of the cliff is; 0 on the turf, and -1 in the sea. */
static int drop_at(int x, int y)
{
    for (int drop = 0; drop <= CLIFF_HEIGHT; drop++) {
        if (is_turf(x, y - drop)) {
            return drop;
        }
    }
    return -1;
}

static bool is_near_land(int x, int y, int radius)
{
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy < radius * (radius + 1) && drop_at(x + dx, y + dy) >= 0) {
                return true;
            }
        }
    }
    return false;
}

static color sea_at(int x, int y)
{
    if (is_near_land(x, y, 1 + (smooth_noise(2, x, y, 4) > 0))) {
        return FOAM;
    }
    if (is_near_land(x, y, 4)) {
        return tone(&lagoon, DARK);
    }
    double swell = smooth_noise(3, x + 2 * y, 4 * y, 9);
    return tone(&ocean, swell > 0.72 ? BRIGHT : swell < -0.6 ? MID : LIGHT);
}

static color land_at(int x, int y, int drop)
{
    if (drop > 0) {
        int face = roll(4, x / 2, 0, 3);
        return tone(&crag, drop == 1 || drop == CLIFF_HEIGHT ? DARK - (drop > 1) : DARK + face);
    }
    if (!is_turf(x - 1, y) || !is_turf(x + 1, y) || !is_turf(x, y - 1) || !is_turf(x, y + 1)) {
        return tone(&grass, OUTLINE);
    }
    if (!is_turf(x, y - 2) || !is_turf(x - 2, y)) {
        return tone(&grass, BRIGHT);
    }
    double lush = smooth_noise(5, x, 2 * y, 7) + 0.5 * smooth_noise(6, x, y, 2);
    return tone(&grass, lush > 0.6 ? LIGHT : MID);
}

void draw_synth_sample(canvas sheet)
{
    static const sprite plants[] = {{"1.1\n.1.\n", {&grass}},
                                    {"..1\n1.1\n.1.\n", {&grass}},
                                    {"4..\n1.4\n.11\n", {&grass}},
                                    {".d.\ndDd\n.1.\n", {&grass, &plaster, &wheat}}};
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            int drop = drop_at(x, y);
            paint(sheet, x, y, drop < 0 ? sea_at(x, y) : land_at(x, y, drop));
        }
    }
    for (int row = 0; row < sheet.height / 7; row++) {
        for (int column = 0; column < sheet.width / 7; column++) {
            int x = column * 7 + roll(7, column, row, 5);
            int y = row * 7 + roll(8, column, row, 5);
            int kind = roll(9, column, row, 40);
            if (kind < 20 && is_turf(x - 3, y - 3) && is_turf(x + 5, y - 3) &&
                is_turf(x - 3, y + 5) && is_turf(x + 5, y + 5)) {
                draw_sprite(sheet, x, y, plants[kind < 18 ? kind % 3 : 3]);
            }
        }
    }
}

void draw_synth_guide(canvas sheet)
{
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            paint(sheet, x, y, drop_at(x, y) >= 0 ? 0xffffffU : 0);
        }
    }
}
