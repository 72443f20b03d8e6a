#include "bench.h"

#include <stdlib.h>

static int clamp(int value, int size)
{
    return value < 0 ? 0 : value >= size ? size - 1 : value;
}

bool make_cave(uint8_t *terrain, int32_t size, uint32_t seed)
{
    size_t count = (size_t)size * (size_t)size;
    uint8_t *across = calloc(count, 1);
    if (!across) {
        return false;
    }
    uint64_t state = seed;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        terrain[i] = (uint8_t)(state >> 63);
    }
    for (int round = 0; round < 4; round++) {
        for (int y = 0; y < size; y++) {
            const uint8_t *row = terrain + (size_t)y * (size_t)size;
            for (int x = 0; x < size; x++) {
                across[y * size + x] =
                    (uint8_t)(row[clamp(x - 1, size)] + row[x] + row[clamp(x + 1, size)]);
            }
        }
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                terrain[y * size + x] = across[clamp(y - 1, size) * size + x] +
                                            across[y * size + x] +
                                            across[clamp(y + 1, size) * size + x] >=
                                        5;
            }
        }
    }
    free(across);
    return true;
}
