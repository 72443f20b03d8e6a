#include "schemes.h"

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

void run_textbook_terrains(const scene *shared)
{
    const scene map = *shared;
    double shares[BLOB_TERRAINS + 1][2];
    for (int i = 1; i <= BLOB_TERRAINS; i++) {
        double two = copy_weight(i, 0) + copy_weight(i, 1);
        shares[i][0] = copy_weight(i, 0) / (two + copy_weight(i, 2));
        shares[i][1] = two / (two + copy_weight(i, 2));
    }
    for (int y = 0; y < map.size; y++) {
        uint32_t row_hash = hash_row(y);
        for (int x = 0; x < map.size; x++) {
            unsigned own = terrain_near(&map, x, y);
            unsigned joined = 1U << own | 2U << own % BLOB_TERRAINS;
            if (!own) {
                map.tiles[y * map.size + x] = TKN_NO_TILE;
                continue;
            }
            unsigned mask = 0;
            for (int place = 8; place >= 0; place--) {
                unsigned other = terrain_near(&map, x + place % 3 - 1, y + place / 3 - 1);
                mask = place == 4 ? mask : mask << 1 | (joined >> other & 1);
            }
            uint32_t hash = hash_step(row_hash, (uint32_t)x);
            unsigned copy = (unsigned)is_past_share(hash, shares[own][0]) +
                            (unsigned)is_past_share(hash, shares[own][1]);
            map.tiles[y * map.size + x] =
                map.table[mask] + ((own - 1) * BLOB_COPIES + copy) * BLOB_TILES;
        }
    }
}

void run_textbook_wang(const scene *shared)
{
    const scene map = *shared;
    for (int y = 0; y <= map.size; y++) {
        uint32_t row_hash = hash_row(y);
        for (int x = 0; x <= map.size; x++) {
            unsigned mix =
                (terrain_near(&map, x - 1, y - 1) - 1) | (terrain_near(&map, x, y - 1) - 1) << 2 |
                (terrain_near(&map, x - 1, y) - 1) << 4 | (terrain_near(&map, x, y) - 1) << 6;
            map.tiles[y * (map.size + 1) + x] =
                1 + 2 * mix + is_past_share(hash_step(row_hash, (uint32_t)x), 0.75);
        }
    }
}

void run_textbook_hex(const scene *map)
{
    const uint8_t *terrain = map->terrain;
    uint32_t *tiles = map->tiles;
    int size = map->size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            int shifted = x + y % 2;
            unsigned up_left = solid(terrain, size, shifted - 1, y - 1);
            unsigned up_right = solid(terrain, size, shifted, y - 1);
            unsigned left = solid(terrain, size, x - 1, y);
            unsigned right = solid(terrain, size, x + 1, y);
            unsigned down_left = solid(terrain, size, shifted - 1, y + 1);
            unsigned down_right = solid(terrain, size, shifted, y + 1);
            unsigned mask = (left | up_left) | (up_left | up_right) << 1 | (up_right | right) << 2 |
                            (left | down_left) << 3 | (down_left | down_right) << 4 |
                            (down_right | right) << 5 | solid(terrain, size, x, y) * 63;
            tiles[y * size + x] = map->table[mask];
        }
    }
}

static unsigned corners_of_slice(const scene *map, int x, int y, int z)
{
    int size = map->size;
    if (z < 0 || z >= size) {
        return 0;
    }
    const uint8_t *slice = map->terrain + (size_t)z * (size_t)size * (size_t)size;
    return solid(slice, size, x - 1, y - 1) | solid(slice, size, x, y - 1) << 1 |
           solid(slice, size, x - 1, y) << 2 | solid(slice, size, x, y) << 3;
}

void run_textbook_cube(const scene *shared)
{
    const scene map = *shared;
    uint32_t *tile = map.tiles;
    for (int z = 0; z <= map.size; z++) {
        for (int y = 0; y <= map.size; y++) {
            for (int x = 0; x <= map.size; x++) {
                *tile++ = map.table[corners_of_slice(&map, x, y, z - 1) |
                                    corners_of_slice(&map, x, y, z) << 4];
            }
        }
    }
}
