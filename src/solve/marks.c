#include "solve/marks.h"

enum { DIGIT_BITS = 6, DIGITS = 1 << DIGIT_BITS };

_Static_assert((int)KNIT_MARK_ROWS <= (int)DIGITS, "a row is one digit");

static inline size_t digit_of(const knit_stored_mark *mark, size_t field, uint32_t first, int shift)
{
    uint32_t value = 0;
    memcpy(&value, mark->bytes + field, sizeof value);
    return (value - first) >> shift & (DIGITS - 1);
}

static inline void sort_by_digit(const knit_stored_mark *from, size_t count, size_t field,
                                 uint32_t first, int shift, knit_stored_mark *to)
{
    size_t places[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        places[digit_of(&from[i], field, first, shift)]++;
    }
    for (size_t digit = 0, sum = 0; digit < DIGITS; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&to[places[digit_of(&from[i], field, first, shift)]++], &from[i], sizeof *to);
    }
}

void knit_sort_marks_by_row(const knit_stored_mark *from, size_t count, uint32_t first_row,
                            knit_stored_mark *to)
{
    sort_by_digit(from, count, offsetof(knit_mark, row), first_row, 0, to);
}

void knit_sort_marks_by_rank(knit_stored_mark *from, size_t count, size_t rank_count,
                             knit_stored_mark *to)
{
    sort_by_digit(from, count, offsetof(knit_mark, rank), 0, 0, to);
    for (int shift = DIGIT_BITS; (uint64_t)1 << shift < rank_count; shift += DIGIT_BITS) {
        memcpy(from, to, count * sizeof *to);
        sort_by_digit(from, count, offsetof(knit_mark, rank), 0, shift, to);
    }
}
