#include "solve/marks.h"

static inline size_t digit_of(const knit_stored_mark *mark, size_t field, uint32_t first, int shift)
{
    uint32_t value = 0;
    memcpy(&value, mark->bytes + field, sizeof value);
    return (value - first) >> shift & (KNIT_MARK_DIGITS - 1);
}

/* `places` has how many marks have each digit. */
static inline void deal_by_digit(const knit_stored_mark *from, size_t count, size_t field,
                                 uint32_t first, int shift, size_t places[KNIT_MARK_DIGITS],
                                 knit_stored_mark *to)
{
    for (size_t digit = 0, sum = 0; digit < KNIT_MARK_DIGITS; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&to[places[digit_of(&from[i], field, first, shift)]++], &from[i], sizeof *to);
    }
}

void knit_sort_marks_by_row(const knit_stored_mark *from, size_t count, uint32_t first_row,
                            size_t in_row[KNIT_MARK_DIGITS], knit_stored_mark *to)
{
    deal_by_digit(from, count, offsetof(knit_mark, row), first_row, 0, in_row, to);
}

void knit_sort_marks_by_rank(knit_stored_mark *from, size_t count, size_t rank_count,
                             size_t of_digit[KNIT_MARK_DIGITS], knit_stored_mark *to)
{
    size_t field = offsetof(knit_mark, rank);
    deal_by_digit(from, count, field, 0, 0, of_digit, to);
    for (int shift = KNIT_MARK_DIGIT_BITS; (uint64_t)1 << shift < rank_count;
         shift += KNIT_MARK_DIGIT_BITS) {
        size_t places[KNIT_MARK_DIGITS] = {0};
        for (size_t i = 0; i < count; i++) {
            from[i] = to[i];
            places[digit_of(&from[i], field, 0, shift)]++;
        }
        deal_by_digit(from, count, field, 0, shift, places, to);
    }
}
