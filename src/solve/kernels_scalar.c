#include "base/hash.h"
#include "solve/kernels.h"

#include <string.h>

static void classify(knit_terrain_table table, const uint8_t *terrain, size_t count,
                     uint8_t *classes)
{
    uint32_t last = table.count - 1;
    if (last <= 1) {
        /* The usual case, in a form that compilers vectorise. */
        uint8_t of_empty = table.bytes[0];
        uint8_t of_others = table.bytes[last];
        for (size_t i = 0; i < count; i++) {
            classes[i] = terrain[i] ? of_others : of_empty;
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        classes[i] = table.bytes[terrain[i] < last ? terrain[i] : last];
    }
}

static void key(const knit_test *tests, const uint8_t *const *around, const uint8_t *seeks,
                size_t count, bool first, uint8_t *keys)
{
    if (first) {
        memset(keys, 0, count);
    }
    for (int bit = 0; bit < KNIT_KEY_BITS; bit++) {
        const uint8_t *site = around[tests[bit].direction];
        uint8_t classes = tests[bit].classes;
        uint8_t value = (uint8_t)(1 << bit);
        /* A site shares all its classes with itself. */
        const uint8_t *sought = seeks ? seeks : site;
        for (size_t i = 0; classes && i < count; i++) {
            uint8_t shared = site[i] & sought[i] & classes;
            keys[i] |= (uint8_t)(-(shared != 0) & value);
        }
    }
}

static void look_up(const knit_table *table, const knit_run *run, uint32_t *entries)
{
    const uint8_t *rows = run->rows;
    const uint8_t *keys = run->keys;
    for (size_t i = 0, count = run->count; i < count; i++) {
        entries[i] = table->entries[rows[i] * KNIT_KEY_COUNT + keys[i]];
    }
}

static void pick(const knit_choice *choices, uint32_t row_hash, uint32_t x, size_t count,
                 uint32_t *entries)
{
    for (size_t i = 0; i < count; i++) {
        entries[i] = knit_choose(&choices[entries[i]], knit_hash(row_hash, x + (uint32_t)i))->tile;
    }
}

static uint64_t pack(const uint8_t *flags)
{
    uint64_t bits = 0;
    for (int i = 0; i < 64; i++) {
        bits |= (uint64_t)(flags[i] & 1) << i;
    }
    return bits;
}

const knit_kernels knit_scalar_kernels = {"scalar", classify, key, look_up, pick, pack};
