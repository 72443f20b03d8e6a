#include "noise.h"

#include "canvas.h"

#include <limits.h>

int roll(int seed, int x, int y, int count)
{
    const uint32_t words[] = {(uint32_t)seed, (uint32_t)x, (uint32_t)y, 0};
    uint32_t hash = 1;
    for (int i = 0; i < COUNT(words); i++) {
        hash = (hash + words[i]) * 0x9e3779b1U;
        hash ^= hash >> 15;
    }
    return (int)(hash % (uint32_t)count);
}

int wrap(int value, int period)
{
    return (value % period + period) % period;
}

static int bump_height(int seed, int x, int y, int amplitude)
{
    bool on_border = x % TILE == 0 || y % TILE == 0;
    /* What is on the border recurs in every tile, so it is kept too low to catch the eye. */
    int height = on_border ? amplitude / 3 : amplitude;
    return roll(on_border ? 0 : seed, x % TILE, y % TILE, 2 * height + 1) - height;
}

int tile_noise(int seed, int x, int y, int step, int amplitude)
{
    int right = wrap(x, step);
    int down = wrap(y, step);
    int x0 = wrap(x, TILE) - right;
    int y0 = wrap(y, TILE) - down;
    int upper = bump_height(seed, x0, y0, amplitude) * (step - right) +
                bump_height(seed, x0 + step, y0, amplitude) * right;
    int lower = bump_height(seed, x0, y0 + step, amplitude) * (step - right) +
                bump_height(seed, x0 + step, y0 + step, amplitude) * right;
    return (upper * (step - down) + lower * down) / (step * step);
}

static int nearest_stone(int seed, int x, int y)
{
    /* The first three straddle the borders and so stay put. The other two move with the seed. */
    int lean = roll(seed, 0, 0, 2) ? 2 : -2;
    const int centres[][2] = {{1, 0},
                              {9, 15},
                              {15, 8},
                              {5 + roll(seed, 1, 0, 2), 7 + lean + roll(seed, 2, 0, 2)},
                              {9 + roll(seed, 3, 0, 2), 7 - lean + roll(seed, 4, 0, 2)}};
    int nearest = 0;
    int least = INT_MAX;
    for (int i = 0; i < COUNT(centres); i++) {
        int dx = wrap(x - centres[i][0] + HALF_TILE, TILE) - HALF_TILE;
        int dy = wrap(y - centres[i][1] + HALF_TILE, TILE) - HALF_TILE;
        int distance = 2 * dx * dx + 3 * dy * dy;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

cobble cobble_at(int seed, int x, int y)
{
    int stone = nearest_stone(seed, x, y);
    bool crack = nearest_stone(seed, x + 1, y) != stone || nearest_stone(seed, x, y + 1) != stone;
    bool lit = nearest_stone(seed, x, y - 1) != stone;
    bool shaded = nearest_stone(seed, x + 1, y + 2) != stone;
    return (cobble){stone < 3 ? 0 : 1 + roll(seed, stone, 5, 3), lit ? 1 : -shaded, crack};
}
