#include "schemes.h"

#include <stdlib.h>

/* Adds to each value those before and after it along an axis, whose ends repeat. */
static void sum_along(const uint8_t *restrict from, size_t count, size_t step, size_t length,
                      uint8_t *restrict to)
{
    size_t line = step * length;
    for (size_t start = 0; start < count; start += line, from += line, to += line) {
        for (size_t i = 0; i < step; i++) {
            to[i] = (uint8_t)(2 * from[i] + from[i + step]);
            to[line - 1 - i] = (uint8_t)(2 * from[line - 1 - i] + from[line - 1 - i - step]);
        }
        for (size_t i = step; i < line - step; i++) {
            to[i] = (uint8_t)(from[i - step] + from[i] + from[i + step]);
        }
    }
}

bool make_cave(uint8_t *terrain, int32_t size, int32_t depth, uint32_t seed)
{
    size_t side = (size_t)size;
    size_t count = side * side * (size_t)depth;
    uint8_t *sums = calloc(count, 1);
    if (!sums) {
        return false;
    }
    uint64_t state = seed;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        terrain[i] = (uint8_t)(state >> 63);
    }
    for (int round = 0; round < 4; round++) {
        sum_along(terrain, count, 1, side, sums);
        sum_along(sums, count, side, side, terrain);
        if (depth > 1) {
            sum_along(terrain, count, side * side, (size_t)depth, sums);
        }
        for (size_t i = 0; i < count; i++) {
            terrain[i] = depth > 1 ? sums[i] >= 14 : terrain[i] >= 5;
        }
    }
    free(sums);
    return true;
}
