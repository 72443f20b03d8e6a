#include "sprite.h"

#include "noise.h"
#include "shapes.h"

#include <stdlib.h>
#include <string.h>

static void stamp(canvas target, int left, int top, sprite picture, bool silhouette)
{
    static const char symbols[] = "01234abcdeABCDEvwxyz";
    int x = left;
    int y = top;
    for (const char *next = picture.rows; *next; next++) {
        const char *symbol = strchr(symbols, *next);
        if (symbol) {
            int index = (int)(symbol - symbols);
            int level = silhouette ? OUTLINE : index % TONE_COUNT;
            paint(target, x, y, tone(picture.ramps[index / TONE_COUNT], level));
        }
        x = *next == '\n' ? left : x + 1;
        y += *next == '\n';
    }
}

void draw_sprite(canvas target, int left, int top, sprite picture)
{
    stamp(target, left, top, picture, false);
}

void draw_outlined(canvas target, int left, int top, sprite picture)
{
    stamp(target, left - 1, top, picture, true);
    stamp(target, left + 1, top, picture, true);
    stamp(target, left, top - 1, picture, true);
    stamp(target, left, top + 1, picture, true);
    stamp(target, left, top, picture, false);
}

/* A ring of lobes round a disc. */
static bool in_crown(int dx, int dy, int radius)
{
    /* In sixteenths of the way from the centre to the ring. */
    static const int lobes[][2] = {{-6, -15}, {7, -14},  {16, -3}, {14, 9},
                                   {1, 14},   {-13, 10}, {-16, -3}};
    int lobe_radius = radius * 7;
    int ring = radius * PIXEL - lobe_radius;
    int x = dx * PIXEL + PIXEL / 2;
    int y = dy * PIXEL + PIXEL / 2;
    bool inside = length_of(x, y) < ring;
    for (int i = 0; !inside && i < COUNT(lobes); i++) {
        inside = length_of(x - lobes[i][0] * ring / 16, y - lobes[i][1] * ring / 16) < lobe_radius;
    }
    return inside;
}

/* A ball's shading, broken up by overlapping sprays of leaves. */
static int leaf_level(int dx, int dy, int radius)
{
    static const char sprays[6][7] = {"343102", "444323", "232211", "102343", "323444", "211232"};
    int from_light = length_of(dx * PIXEL + radius * 4, dy * PIXEL + radius * 9) / radius;
    int spray = sprays[wrap(dy, 6)][wrap(dx + dy / 3, 6)] - '0';
    int level = (28 + 3 * spray - from_light) / 8;
    return level < DARK && spray > 1 ? DARK : level;
}

void draw_crown(canvas target, int x, int y, int radius, const ramp *colors)
{
    for (int dy = -radius; dy < radius; dy++) {
        for (int dx = -radius; dx < radius; dx++) {
            if (in_crown(dx, dy, radius)) {
                bool rim = !in_crown(dx - 1, dy, radius) || !in_crown(dx + 1, dy, radius) ||
                           !in_crown(dx, dy - 1, radius) || !in_crown(dx, dy + 1, radius);
                int level = rim ? OUTLINE : leaf_level(dx, dy, radius);
                paint(target, x + dx, y + dy, tone(colors, level));
            }
        }
    }
}

/* A box with its corners cut off, more deeply at the top. */
static bool in_boulder(int dx, int dy, int radius)
{
    int across = 2 * dx + 1;
    return abs(across) < 2 * radius && dy >= -radius && 3 * dy <= 2 * radius &&
           -5 * across - 8 * dy < 12 * radius && 4 * across - 8 * dy < 11 * radius &&
           abs(across) + 2 * dy < 3 * radius - 1;
}

void draw_boulder(canvas target, int x, int y, int radius, const ramp *colors)
{
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (!in_boulder(dx, dy, radius)) {
                continue;
            }
            bool rim = !in_boulder(dx - 1, dy, radius) || !in_boulder(dx + 1, dy, radius) ||
                       !in_boulder(dx, dy - 1, radius) || !in_boulder(dx, dy + 1, radius);
            int below_ridge = dy + radius / 5 + abs(dx - radius / 4) / 3;
            int level = 4 * dx > radius + dy || 2 * dy > radius ? DARK : MID;
            if (below_ridge <= 0) {
                level = below_ridge == 0 && 4 * dx <= radius ? BRIGHT : LIGHT;
            }
            paint(target, x + dx, y + dy, tone(colors, rim ? OUTLINE : level));
        }
    }
}
