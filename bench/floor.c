#include "bench.h"

/* The floor gets the widest vectors that the processor has, or it would be no floor. */
#if defined(__x86_64__) && defined(__GLIBC__)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static void
widen(const uint8_t *restrict terrain, uint32_t *restrict tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tiles[i] = terrain[i];
    }
}

void run_floor(const scene *map)
{
    widen(map->terrain, map->tiles, (size_t)map->size * (size_t)map->size * (size_t)map->depth);
}
