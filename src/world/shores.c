/* How far each cell is from a shore, and which water is the sea. */
#include "world/stages.h"

#include <string.h>

/* Copied out of the world, which a write to a byte of `coast` might be thought to change. */
typedef struct shore {
    const uint8_t *features;
    uint8_t *coast;
} shore;

static int through(shore s, size_t cell, size_t other, int step)
{
    bool same = !(s.features[cell] & KNIT_WATER) == !(s.features[other] & KNIT_WATER);
    return step + same * s.coast[other];
}

/* Hears from the four neighbours that have been passed already. `way` is 1 or -1. */
static void sweep(tkn_world *world, int straight, int diagonal, int32_t way)
{
    const shore s = {world->features, world->coast};
    const int32_t width = world->width;
    size_t ahead = (size_t)(ptrdiff_t)way;
    size_t cell = way > 0 ? 0 : world->cell_count - 1;
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < width; x++, cell += ahead) {
            size_t last_row = cell - ahead * (size_t)width;
            int64_t least = s.coast[cell];
            if (y > 0) {
                size_t before = x > 0 ? last_row - ahead : last_row;
                size_t after = x + 1 < width ? last_row + ahead : last_row;
                least = knit_min(least, through(s, cell, last_row, straight));
                least = knit_min(least, through(s, cell, before, diagonal));
                least = knit_min(least, through(s, cell, after, diagonal));
            }
            if (x > 0) {
                least = knit_min(least, through(s, cell, cell - ahead, straight));
            }
            s.coast[cell] = (uint8_t)least;
        }
    }
}

void knit_measure_coast(tkn_world *world, int straight, int diagonal)
{
    memset(world->coast, UINT8_MAX, world->cell_count);
    sweep(world, straight, diagonal, 1);
    sweep(world, straight, diagonal, -1);
}

static bool is_lake(const tkn_world *world, int32_t x, int32_t y)
{
    return knit_features_at(world, (tkn_point){x, y, 0}) == TKN_FEATURE_LAKE;
}

static bool add_seed(tkn_world *world, knit_buffer *seeds, int32_t x, int32_t y)
{
    tkn_point *added = KNIT_PUSH(&world->arena.allocator, seeds, tkn_point);
    if (added) {
        *added = (tkn_point){x, y, 0};
    }
    return added || KNIT_NO_MEMORY(world->error);
}

/* Turns a lake into sea, a run of a row at a time. */
static bool salt(tkn_world *world, knit_buffer *seeds, int32_t x, int32_t y)
{
    bool ok = !is_lake(world, x, y) || add_seed(world, seeds, x, y);
    while (ok && seeds->count > 0) {
        tkn_point at = ((const tkn_point *)seeds->items)[--seeds->count];
        while (is_lake(world, at.x, at.y) && is_lake(world, at.x - 1, at.y)) {
            at.x--;
        }
        for (int32_t first = at.x; ok && is_lake(world, at.x, at.y); at.x++) {
            world->features[knit_index_of(world, at)] = TKN_FEATURE_SEA;
            for (int32_t row = at.y - 1; ok && row <= at.y + 1; row += 2) {
                ok = !is_lake(world, at.x, row) ||
                     (at.x > first && is_lake(world, at.x - 1, row)) ||
                     add_seed(world, seeds, at.x, row);
            }
        }
    }
    return ok;
}

bool knit_find_sea(tkn_world *world)
{
    knit_buffer seeds = {0};
    bool ok = true;
    for (int32_t i = 0; ok && i < knit_max(world->width, world->height); i++) {
        ok = salt(world, &seeds, i, 0) && salt(world, &seeds, i, world->height - 1) &&
             salt(world, &seeds, 0, i) && salt(world, &seeds, world->width - 1, i);
    }
    knit_buffer_free(&world->arena.allocator, &seeds);
    if (!memchr(world->features, TKN_FEATURE_SEA, world->cell_count)) {
        for (size_t cell = 0; cell < world->cell_count; cell++) {
            world->features[cell] = world->features[cell] ? TKN_FEATURE_SEA : 0;
        }
    }
    return ok;
}
