/* The kernels in GCC's and Clang's vector notation. It has no guard: the file of each instruction
 * set includes it, after defining WIDTH in bytes, NAME, TARGET, and MOST_FOLDED, the bytes of table
 * beyond which shuffles are slower than plain loads; and then gives the operations declared here.
 */
#include "base/hash.h"
#include "solve/kernels.h"

#include <string.h>

#define INLINE TARGET __attribute__((always_inline)) static inline

typedef uint8_t __attribute__((vector_size(WIDTH))) byte_vector;
typedef uint16_t __attribute__((vector_size(WIDTH))) pair_vector;
typedef uint32_t __attribute__((vector_size(WIDTH))) word_vector;
typedef int32_t __attribute__((vector_size(WIDTH))) signed_vector;

/* What no shuffle can hold is looked up by plain loads, since gather instructions are slower on
 * many processors. The indexes of a batch are all made first: to read one back at once would stall.
 */
enum { WORDS = WIDTH / 4, BATCH = 256 };

/* The entries of a table of `count` bytes, padded by KNIT_TABLE_PADDING. */
INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes);
INLINE byte_vector lower(byte_vector a, byte_vector b);
/* Sets a bit of the keys, clear until now, where `a` and `b` have any in common. */
INLINE byte_vector mark_shared(byte_vector keys, uint8_t bit, byte_vector a, byte_vector b);
/* Makes words of their bytes, lowest first. Those without a bit in `used` are 0. */
INLINE void join(const byte_vector planes[4], uint32_t used, word_vector words[4]);
/* Stores fewer than a vector's words. */
INLINE void store_some(uint32_t *to, word_vector words, size_t count);
/* Bytes that are 0 or 1, as bits. */
INLINE uint64_t bits_of(byte_vector flags);

INLINE byte_vector load(const uint8_t *from)
{
    byte_vector bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

INLINE void store(uint8_t *to, byte_vector bytes)
{
    memcpy(to, &bytes, sizeof bytes);
}

INLINE byte_vector all(uint8_t value)
{
    return (byte_vector){0} + value;
}

/* 0, 1, 2 and so on. */
INLINE signed_vector count_words(void)
{
    static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (signed_vector)load((const uint8_t *)counting);
}

TARGET static void classify(knit_terrain_table table, const uint8_t *terrain, size_t count,
                            uint8_t *classes)
{
    uint32_t last = table.count > UINT8_MAX ? UINT8_MAX : table.count - 1;
    byte_vector limit = all((uint8_t)last);
    if (last < 16) {
        /* A copy cannot be written over, so it stays in a register. */
        uint8_t near[WIDTH];
        memcpy(near, table.bytes, sizeof near);
#pragma GCC unroll 2
        for (size_t i = 0; i < count; i += WIDTH) {
            store(classes + i, find(near, 16, lower(load(terrain + i), limit)));
        }
        return;
    }
    for (size_t i = 0; i < count; i += WIDTH) {
        store(classes + i, find(table.bytes, last + 1, lower(load(terrain + i), limit)));
    }
}

TARGET static void prefer(const uint8_t *const *rows, size_t row_count, bool highest, size_t count,
                          uint8_t *to)
{
    byte_vector flip = all(highest ? UINT8_MAX : 0);
    /* Three at a time, as on hexes. A row that is taken twice does no harm. */
    const uint8_t *a = rows[0];
    for (size_t row = 1; row < row_count; row += 2, a = to) {
        const uint8_t *b = rows[row];
        const uint8_t *c = rows[row + 1 < row_count ? row + 1 : row];
        for (size_t i = 0; i < count; i += WIDTH) {
            byte_vector lowest = lower(load(a + i) ^ flip, load(b + i) ^ flip);
            store(to + i, lower(lowest, load(c + i) ^ flip) ^ flip);
        }
    }
}

INLINE void key_of_bits(int bits, const knit_test *tests, const uint8_t *const *around,
                        const uint8_t *seeks, size_t count, bool first, uint8_t *keys)
{
    const uint8_t *sites[KNIT_KEY_BITS];
    byte_vector classes[KNIT_KEY_BITS];
#pragma GCC unroll 8
    for (int bit = 0; bit < bits; bit++) {
        sites[bit] = around[tests[bit].direction];
        classes[bit] = all(tests[bit].classes);
    }
    for (size_t i = 0; i < count; i += WIDTH) {
        byte_vector sought = seeks ? load(seeks + i) : all(UINT8_MAX);
        byte_vector found = {0};
#pragma GCC unroll 8
        for (int bit = 0; bit < bits; bit++) {
            found = mark_shared(found, (uint8_t)(1 << bit), sought & classes[bit],
                                load(sites[bit] + i));
        }
        store(keys + i, first ? found : found | load(keys + i));
    }
}

TARGET static void key(const knit_test *tests, const uint8_t *const *around, const uint8_t *seeks,
                       size_t count, bool first, uint8_t *keys)
{
    if (tests[4].classes | tests[5].classes | tests[6].classes | tests[7].classes) {
        key_of_bits(KNIT_KEY_BITS, tests, around, seeks, count, first, keys);
    } else {
        key_of_bits(4, tests, around, seeks, count, first, keys);
    }
}

TARGET static void number(const uint8_t *const *digits, size_t places, uint8_t base, size_t count,
                          uint8_t *numbers)
{
    byte_vector largest = all((uint8_t)(base - 1));
    for (size_t i = 0; i < count; i += WIDTH) {
        /* No byte overflows, so two can be multiplied as one. */
        pair_vector sum = {0};
        for (size_t place = 0; place < places; place++) {
            sum = sum * (uint16_t)base + (pair_vector)lower(load(digits[place] + i), largest);
        }
        store(numbers + i, (byte_vector)sum);
    }
}

/* Two indexes in one load. It is volatile so that the compiler does not make a gather of it. */
INLINE uint64_t two_indexes(const word_vector *indexes, size_t pair)
{
    typedef uint64_t __attribute__((may_alias)) two_words;
    return ((const volatile two_words *)indexes)[pair];
}

INLINE void index_situations(byte_vector which, byte_vector ones, byte_vector twos,
                             word_vector indexes[4])
{
    static const uint8_t base_three[KNIT_TABLE_PADDING] = KNIT_BASE_THREE;
    byte_vector low = find(base_three, 16, twos & 15);
    byte_vector high = find(base_three, 16, twos >> 4);
    const byte_vector planes[4] = {low + low + find(base_three, 16, ones & 15),
                                   high + high + find(base_three, 16, ones >> 4), which};
    word_vector words[4];
    join(planes, 7, words);
#pragma GCC unroll 4
    for (int part = 0; part < 4; part++) {
        pair_vector halves = (pair_vector)words[part];
        word_vector sums = (word_vector)((halves & 255) + (halves >> 8) * 81);
        indexes[part] = (sums & UINT16_MAX) + (sums >> 16) * KNIT_NEIGHBOURHOOD_COUNT;
    }
}

TARGET static void decide(const uint16_t *tables, const uint8_t *which, const uint8_t *matches,
                          const uint8_t *blends, size_t count, uint8_t *low, uint8_t *high)
{
    uint16_t even[BATCH / 2] = {0};
    uint16_t odd[BATCH / 2] = {0};
    for (size_t first = 0; first < count; first += BATCH) {
        size_t batch = count - first < BATCH ? count - first : BATCH;
        word_vector indexes[BATCH / WORDS];
        for (size_t i = 0; i < batch; i += WIDTH) {
            index_situations(load(which + first + i), load(matches + first + i),
                             load(blends + first + i), &indexes[i / WORDS]);
        }
#pragma GCC unroll 8
        for (size_t pair = 0; pair < batch / 2; pair++) {
            uint64_t two = two_indexes(indexes, pair);
            even[pair] = tables[(uint32_t)two];
            odd[pair] = tables[two >> 32];
        }
        if (batch % 2) {
            even[batch / 2] = tables[(uint32_t)two_indexes(indexes, batch / 2)];
        }
        for (size_t i = 0; i < batch; i += WIDTH) {
            pair_vector of_even = (pair_vector)load((const uint8_t *)even + i);
            pair_vector of_odd = (pair_vector)load((const uint8_t *)odd + i);
            store(low + first + i, (byte_vector)((of_even & 255) | of_odd << 8));
            store(high + first + i, (byte_vector)(of_even >> 8 | (of_odd & 0xFF00)));
        }
    }
}

INLINE void find_folded(const knit_folded_table *table, uint32_t used, uint32_t entries,
                        byte_vector rows, byte_vector keys, word_vector words[4])
{
    byte_vector index = find(table->low, 16, keys & 15) + find(table->high, 16, keys >> 4);
    index = (index & find(table->varies, 16, rows)) + find(table->start, 16, rows);
    byte_vector planes[4] = {{0}};
#pragma GCC unroll 4
    for (int byte = 0; byte < 4; byte++) {
        if (used >> byte & 1) {
            planes[byte] = find(table->bytes[byte], entries, index);
        }
    }
    join(planes, used, words);
}

/* Half a vector from each of two rows, which are at least that far apart. */
INLINE byte_vector load_halves(const uint8_t *first, size_t pitch)
{
    byte_vector in_first = (byte_vector)(count_words() < WORDS / 2);
    return (load(first) & in_first) | (load(first + pitch - WIDTH / 2) & ~in_first);
}

INLINE void choose_folded(const knit_run *run, uint32_t used, uint32_t entries, tkn_tile *tiles,
                          size_t stride)
{
    const knit_folded_table *table = run->table->folded;
    const uint8_t *rows = run->rows;
    const uint8_t *keys = run->keys;
    size_t count = run->count;
    size_t pitch = run->pitch;
    size_t height = run->height;
    size_t y = 0;
    word_vector words[4];
    /* A game's chunk is often half a vector wide. */
    for (; count == WIDTH / 2 && y + 1 < height; y += 2, tiles += 2 * stride) {
        find_folded(table, used, entries, load_halves(rows + y * pitch, pitch),
                    load_halves(keys + y * pitch, pitch), words);
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; part++) {
            memcpy(tiles + part / 2 * stride + part % 2 * WORDS, &words[part], sizeof *words);
        }
    }
    for (; y < height; y++, tiles += stride) {
        for (size_t x = 0; x < count; x += WIDTH) {
            find_folded(table, used, entries, load(rows + y * pitch + x),
                        load(keys + y * pitch + x), words);
#pragma GCC unroll 4
            for (size_t part = 0; part < 4; part++) {
                size_t at = x + part * WORDS;
                if (at + WORDS > count) {
                    store_some(tiles + at, words[part], count - at);
                    break;
                }
                memcpy(tiles + at, &words[part], sizeof *words);
            }
        }
    }
}

/* knit_hash, halved, from the product of its value and KNIT_HASH_STEP. */
INLINE signed_vector roll(uint32_t state, word_vector steps)
{
    word_vector value = steps ^ state;
    value = (value ^ value >> 16) * KNIT_MIX_FIRST;
    value = (value ^ value >> 15) * KNIT_MIX_SECOND;
    return (signed_vector)((value ^ value >> 16) >> 1);
}

/* Turns entries into indexes of the spread table. */
INLINE void add_ranges(const knit_table *table, uint32_t row_hash, uint32_t x,
                       word_vector indexes[4])
{
    word_vector steps = (word_vector)count_words() * KNIT_HASH_STEP + x * KNIT_HASH_STEP;
    signed_vector rolls[4];
#pragma GCC unroll 4
    for (uint32_t part = 0; part < 4; part++) {
        rolls[part] = roll(row_hash, steps + part * WORDS * KNIT_HASH_STEP);
        indexes[part] *= table->cut_count + 1;
    }
    for (uint32_t cut = 0; cut < table->cut_count; cut++) {
#pragma GCC unroll 4
        for (int part = 0; part < 4; part++) {
            indexes[part] -= (word_vector)(rolls[part] > table->cuts[cut]);
        }
    }
}

TARGET static void choose_spread(const knit_run *run, uint32_t hash, tkn_tile *tiles, size_t stride)
{
    const knit_table table = *run->table;
    size_t count = run->count;
    for (size_t y = 0; y < run->height; y++, tiles += stride) {
        const uint8_t *rows = run->rows + y * run->pitch;
        const uint8_t *keys = run->keys + y * run->pitch;
        uint32_t row_hash = knit_hash(hash, (uint32_t)run->at.y + (uint32_t)y);
        uint32_t first = (uint32_t)run->at.x;
        for (size_t x = 0; x < count; x += BATCH) {
            size_t batch = count - x < BATCH ? count - x : BATCH;
            word_vector indexes[BATCH / WORDS];
            for (size_t i = 0; i < batch; i += WIDTH) {
                const byte_vector planes[4] = {load(keys + x + i), load(rows + x + i)};
                word_vector words[4];
                join(planes, 3, words);
                if (table.cut_count > 0) {
                    add_ranges(&table, row_hash, first + (uint32_t)(x + i), words);
                }
#pragma GCC unroll 4
                for (size_t part = 0; part < 4; part++) {
                    indexes[i / WORDS + part] = words[part];
                }
            }
#pragma GCC unroll 8
            for (size_t pair = 0; pair < batch / 2; pair++) {
                uint64_t two = two_indexes(indexes, pair);
                two = table.spread[(uint32_t)two] | (uint64_t)table.spread[two >> 32] << 32;
                memcpy(tiles + x + 2 * pair, &two, sizeof two);
            }
            if (batch % 2) {
                tiles[x + batch - 1] = table.spread[(uint32_t)two_indexes(indexes, batch / 2)];
            }
        }
    }
}

TARGET static void choose(const knit_run *run, uint32_t hash, tkn_tile *tiles, size_t stride)
{
    const knit_folded_table *folded = run->table->folded;
    if (folded && folded->used_bytes == 1 && folded->count <= 16) {
        choose_folded(run, 1, 16, tiles, stride);
    } else if (folded && folded->used_bytes == 1 && folded->count <= MOST_FOLDED) {
        choose_folded(run, 1, folded->count, tiles, stride);
    } else if (folded &&
               folded->count * (uint32_t)knit_bit_count(folded->used_bytes) <= MOST_FOLDED) {
        choose_folded(run, folded->used_bytes, folded->count, tiles, stride);
    } else if (WIDTH == 64 && run->count <= 32) {
        /* Half of each vector's hashes would be wasted, on just the chunks that games ask for. */
        knit_avx2_kernels()->choose(run, hash, tiles, stride);
    } else if (run->table->spread) {
        choose_spread(run, hash, tiles, stride);
    } else {
        knit_scalar_kernels.choose(run, hash, tiles, stride);
    }
}

TARGET static uint64_t pack(const uint8_t *flags)
{
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int i = 0; i < KNIT_WORD_BITS; i += WIDTH) {
        bits |= bits_of(load(flags + i)) << i;
    }
    return bits;
}

static const knit_kernels vector_kernels = {NAME,   classify, prefer, key,
                                            number, decide,   choose, pack};
