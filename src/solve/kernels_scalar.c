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

static void prefer(const uint8_t *const *rows, size_t row_count, bool highest, size_t count,
                   uint8_t *to)
{
    uint8_t flip = highest ? UINT8_MAX : 0;
    memmove(to, rows[0], count);
    for (size_t row = 1; row < row_count; row++) {
        const uint8_t *other = rows[row];
        for (size_t i = 0; i < count; i++) {
            to[i] = (other[i] ^ flip) < (to[i] ^ flip) ? other[i] : to[i];
        }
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

static void number(const uint8_t *const *digits, size_t places, uint8_t base, size_t count,
                   uint8_t *numbers)
{
    uint8_t largest = (uint8_t)(base - 1);
    memset(numbers, 0, count);
    for (size_t place = 0; place < places; place++) {
        const uint8_t *row = digits[place];
        for (size_t i = 0; i < count; i++) {
            numbers[i] = (uint8_t)(numbers[i] * base + (row[i] < largest ? row[i] : largest));
        }
    }
}

static void decide(const uint16_t *tables, const uint8_t *which, const uint8_t *matches,
                   const uint8_t *blends, size_t count, uint8_t *low, uint8_t *high)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t found = tables[knit_situation_index(matches[i], blends[i], which[i])];
        low[i] = (uint8_t)found;
        high[i] = (uint8_t)(found >> 8);
    }
}

static void choose(const knit_run *run, uint32_t hash, tkn_tile *tiles, size_t stride)
{
    const uint32_t *entries = run->table->entries;
    const knit_choice *choices = run->table->choices;
    size_t count = run->count;
    for (size_t y = 0; y < run->height; y++, tiles += stride) {
        const uint8_t *rows = run->rows + y * run->pitch;
        const uint8_t *keys = run->keys + y * run->pitch;
        for (size_t x = 0; x < count; x++) {
            tiles[x] = entries[rows[x] * KNIT_KEY_COUNT + keys[x]];
        }
        uint32_t row_hash = knit_hash(hash, (uint32_t)run->at.y + (uint32_t)y);
        uint32_t first = (uint32_t)run->at.x;
        for (size_t x = 0; choices && x < count; x++) {
            uint32_t own_hash = knit_hash(row_hash, first + (uint32_t)x);
            tiles[x] = knit_choose(&choices[tiles[x]], own_hash)->tile;
        }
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

const knit_kernels knit_scalar_kernels = {"scalar", classify, prefer, key,
                                          number,   decide,   choose, pack};
