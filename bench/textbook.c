#include "bench.h"

static unsigned solid(const uint8_t *terrain, int size, int x, int y)
{
    return x >= 0 && y >= 0 && x < size && y < size && terrain[y * size + x] != 0;
}

void run_textbook_blob(const scene *map)
{
    const uint8_t *terrain = map->terrain;
    uint32_t *tiles = map->tiles;
    int size = map->size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            if (!solid(terrain, size, x, y)) {
                tiles[y * size + x] = TKN_NO_TILE;
                continue;
            }
            unsigned mask =
                solid(terrain, size, x - 1, y - 1) | solid(terrain, size, x, y - 1) << 1 |
                solid(terrain, size, x + 1, y - 1) << 2 | solid(terrain, size, x - 1, y) << 3 |
                solid(terrain, size, x + 1, y) << 4 | solid(terrain, size, x - 1, y + 1) << 5 |
                solid(terrain, size, x, y + 1) << 6 | solid(terrain, size, x + 1, y + 1) << 7;
            tiles[y * size + x] = map->table[mask];
        }
    }
}

void run_textbook_corner(const scene *map)
{
    const uint8_t *terrain = map->terrain;
    uint32_t *tiles = map->tiles;
    int size = map->size;
    for (int y = 0; y <= size; y++) {
        for (int x = 0; x <= size; x++) {
            unsigned mask = solid(terrain, size, x - 1, y - 1) |
                            solid(terrain, size, x, y - 1) << 1 |
                            solid(terrain, size, x - 1, y) << 2 | solid(terrain, size, x, y) << 3;
            tiles[y * (size + 1) + x] = map->table[mask];
        }
    }
}
