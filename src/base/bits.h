#ifndef KNIT_BASE_BITS_H
#define KNIT_BASE_BITS_H

#include "base/rect.h"

enum { KNIT_WORD_BITS = 64 };

static inline int knit_bit_count(uint64_t bits)
{
    /* Sums of two bits, four and eight, and then of all the bytes. */
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return (int)(bits * 0x0101010101010101U >> 56);
}

/* Bits `from` up to but not including `to`. */
static inline uint64_t knit_bit_span(int64_t from, int64_t to)
{
    from = knit_max(from, 0);
    to = knit_min(to, KNIT_WORD_BITS);
    return from < to ? UINT64_MAX >> (KNIT_WORD_BITS - (to - from)) << from : 0;
}

/* Takes the lowest bit that is set out of a word, and gives its place. */
static inline int knit_take_bit(uint64_t *bits)
{
    uint64_t lowest = *bits & (0 - *bits);
    *bits ^= lowest;
#ifdef __GNUC__
    return __builtin_ctzll(lowest);
#else
    return knit_bit_count(lowest - 1);
#endif
}

#endif
