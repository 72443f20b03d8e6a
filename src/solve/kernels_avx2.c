/* Compiled for AVX2 function by function, so the library needs no special flags and still runs
 * on any x86 processor. */
#include "solve/kernels.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include "base/hash.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static __m256i load(const void *from)
{
    return _mm256_loadu_si256((const __m256i *)from);
}

AVX2 static void store(void *to, __m256i value)
{
    _mm256_storeu_si256((__m256i *)to, value);
}

AVX2 static __m256i sixteen_entries(const uint8_t *bytes)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}

/* A shuffle looks up sixteen entries, so a longer table takes one for each sixteen. */
AVX2 static inline __m256i shuffle_table(const uint8_t *bytes, uint32_t count, __m256i indexes)
{
    __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 16
    for (uint32_t first = 0; first < 256 && first < count; first += 16) {
        /* Indexes from 16 up saturate to a set top bit, for which a shuffle gives 0. */
        __m256i low = _mm256_adds_epu8(indexes, _mm256_set1_epi8(0x70));
        found = _mm256_or_si256(found, _mm256_shuffle_epi8(sixteen_entries(bytes + first), low));
        indexes = _mm256_sub_epi8(indexes, _mm256_set1_epi8(16));
    }
    return found;
}

AVX2 static void classify(knit_terrain_table table, const uint8_t *terrain, size_t count,
                          uint8_t *classes)
{
    uint32_t last = table.count > UINT8_MAX ? UINT8_MAX : table.count - 1;
    __m256i limit = _mm256_set1_epi8((char)last);
    if (last < 16) {
        __m256i entries = sixteen_entries(table.bytes);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i += 32) {
            __m256i ids = _mm256_min_epu8(load(terrain + i), limit);
            store(classes + i, _mm256_shuffle_epi8(entries, ids));
        }
        return;
    }
    for (size_t i = 0; i < count; i += 32) {
        __m256i ids = _mm256_min_epu8(load(terrain + i), limit);
        store(classes + i, shuffle_table(table.bytes, last + 1, ids));
    }
}

AVX2 static void key(const knit_test *tests, const uint8_t *const *around, const uint8_t *seeks,
                     size_t count, bool first, uint8_t *keys)
{
    const uint8_t *sites[KNIT_KEY_BITS];
    __m256i classes[KNIT_KEY_BITS];
    for (int bit = 0; bit < KNIT_KEY_BITS; bit++) {
        sites[bit] = around[tests[bit].direction];
        classes[bit] = _mm256_set1_epi8((char)tests[bit].classes);
    }
    __m256i zero = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += 32) {
        __m256i sought = seeks ? load(seeks + i) : _mm256_set1_epi8(-1);
        __m256i failed = zero;
#pragma GCC unroll 8
        for (int bit = 0; bit < KNIT_KEY_BITS; bit++) {
            __m256i shared =
                _mm256_and_si256(_mm256_and_si256(sought, classes[bit]), load(sites[bit] + i));
            /* Averaging with 0 or 255 shifts right and brings that bit in at the top. */
            failed = _mm256_avg_epu8(failed, _mm256_cmpeq_epi8(shared, zero));
        }
        __m256i bits = _mm256_xor_si256(failed, _mm256_set1_epi8(-1));
        store(keys + i, first ? bits : _mm256_or_si256(bits, load(keys + i)));
    }
}

/* Joins the four bytes of 32 entries, whose groups of four are in the order 0 2 4 6 1 3 5 7. */
AVX2 static inline void store_entries(uint32_t *to, const __m256i bytes[4])
{
    __m256i first_low = _mm256_unpacklo_epi8(bytes[0], bytes[1]);
    __m256i first_high = _mm256_unpacklo_epi8(bytes[2], bytes[3]);
    __m256i second_low = _mm256_unpackhi_epi8(bytes[0], bytes[1]);
    __m256i second_high = _mm256_unpackhi_epi8(bytes[2], bytes[3]);
    store(to, _mm256_unpacklo_epi16(first_low, first_high));
    store(to + 8, _mm256_unpackhi_epi16(first_low, first_high));
    store(to + 16, _mm256_unpacklo_epi16(second_low, second_high));
    store(to + 24, _mm256_unpackhi_epi16(second_low, second_high));
}

/* Needs at least 32 cells: the last vector overlaps the one before it. */
AVX2 static void look_up_folded(const knit_folded_table *table, const knit_run *run,
                                uint32_t *entries)
{
    __m256i low = sixteen_entries(table->low);
    __m256i high = sixteen_entries(table->high);
    __m256i varies = sixteen_entries(table->varies);
    __m256i start = sixteen_entries(table->start);
    __m256i nibble = _mm256_set1_epi8(15);
    const uint8_t *all_rows = run->rows;
    const uint8_t *all_keys = run->keys;
    uint32_t count = table->count;
    uint32_t used = table->used_bytes;
    for (size_t next = 0, last = run->count - 32; next < last + 32; next += 32) {
        size_t i = next < last ? next : last;
        __m256i keys = load(all_keys + i);
        __m256i rows = load(all_rows + i);
        __m256i index = _mm256_add_epi8(
            _mm256_shuffle_epi8(low, _mm256_and_si256(keys, nibble)),
            _mm256_shuffle_epi8(high, _mm256_and_si256(_mm256_srli_epi16(keys, 4), nibble)));
        index = _mm256_add_epi8(_mm256_and_si256(index, _mm256_shuffle_epi8(varies, rows)),
                                _mm256_shuffle_epi8(start, rows));
        index = _mm256_permutevar8x32_epi32(index, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
        __m256i bytes[4] = {shuffle_table(table->bytes[0], count, index)};
#pragma GCC unroll 3
        for (int byte = 1; byte < 4; byte++) {
            if (used >> byte & 1) {
                bytes[byte] = shuffle_table(table->bytes[byte], count, index);
            }
        }
        store_entries(entries + i, bytes);
    }
}

/* For a table that does not fold, plain loads are quicker than gathers on many processors. */
AVX2 static void look_up(const knit_table *table, const knit_run *run, uint32_t *entries)
{
    if (table->folded && run->count >= 32) {
        look_up_folded(table->folded, run, entries);
    } else {
        knit_scalar_kernels.look_up(table, run, entries);
    }
}

AVX2 static __m256i fold(__m256i value, int shift)
{
    return _mm256_xor_si256(value, _mm256_srli_epi32(value, shift));
}

AVX2 static __m256i times(__m256i value, uint32_t factor)
{
    return _mm256_mullo_epi32(value, _mm256_set1_epi32((int)factor));
}

AVX2 static void pick(const knit_choice *choices, uint32_t row_hash, uint32_t x, size_t count,
                      uint32_t *entries)
{
    __m256i columns =
        _mm256_add_epi32(_mm256_set1_epi32((int)x), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    __m256i steps = times(columns, KNIT_HASH_STEP);
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        __m256i hash = _mm256_xor_si256(steps, _mm256_set1_epi32((int)row_hash));
        hash = times(fold(times(fold(hash, 16), KNIT_MIX_FIRST), 15), KNIT_MIX_SECOND);
        __m256i roll = _mm256_srli_epi32(fold(hash, 16), 1);
        __m256i index = load(entries + i);
        __m256i beyond;
        do {
            __m256i last = _mm256_i32gather_epi32(&choices->last, index, sizeof *choices);
            beyond = _mm256_cmpgt_epi32(roll, last);
            index = _mm256_sub_epi32(index, beyond);
        } while (!_mm256_testz_si256(beyond, beyond));
        store(entries + i,
              _mm256_i32gather_epi32((const int *)&choices->tile, index, sizeof *choices));
        steps = _mm256_add_epi32(steps, _mm256_set1_epi32((int)(KNIT_HASH_STEP * 8)));
    }
    knit_scalar_kernels.pick(choices, row_hash, x + (uint32_t)i, count - i, entries + i);
}

AVX2 static uint64_t pack(const uint8_t *flags)
{
    uint32_t low = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(load(flags), 7));
    uint32_t high = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(load(flags + 32), 7));
    return (uint64_t)high << 32 | low;
}

const knit_kernels *knit_avx2_kernels(void)
{
    static const knit_kernels kernels = {"avx2", classify, key, look_up, pick, pack};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const knit_kernels *knit_avx2_kernels(void)
{
    return NULL;
}

#endif
