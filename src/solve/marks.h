/* A mark is what orders a sprite, and is enough to make it from. It is half a sprite's size, so a
 * list's own room holds its marks twice over, and they sort in linear time with no other memory. */
#ifndef KNIT_SOLVE_MARKS_H
#define KNIT_SOLVE_MARKS_H

#include "tileknit/solve.h"

#include <string.h>

typedef struct knit_mark {
    uint32_t rank; /* of its pattern, from the last */
    uint32_t row;  /* from the top of the cells being listed */
    int32_t x;
    uint32_t part;
} knit_mark;

_Static_assert(2 * sizeof(knit_mark) == sizeof(tkn_sprite), "marks are sorted in sprites' room");

/* That room has another type, so marks are kept as bytes. */
typedef struct knit_stored_mark {
    unsigned char bytes[sizeof(knit_mark)];
} knit_stored_mark;

static inline knit_mark knit_load_mark(const knit_stored_mark *stored)
{
    knit_mark mark;
    memcpy(&mark, stored, sizeof mark);
    return mark;
}

/* Field by field: to read them back as one would stall. */
static inline void knit_store_mark(knit_stored_mark *stored, knit_mark mark)
{
    memcpy(stored->bytes + offsetof(knit_mark, rank), &mark.rank, sizeof mark.rank);
    memcpy(stored->bytes + offsetof(knit_mark, row), &mark.row, sizeof mark.row);
    memcpy(stored->bytes + offsetof(knit_mark, x), &mark.x, sizeof mark.x);
    memcpy(stored->bytes + offsetof(knit_mark, part), &mark.part, sizeof mark.part);
}

enum { KNIT_MARK_DIGIT_BITS = 6, KNIT_MARK_DIGITS = 1 << KNIT_MARK_DIGIT_BITS };

/* Both keep the order of equals, and spoil the tallies that they are given: of the marks in each
 * row from `first_row` on, or of those with each last digit of a rank. The second spoils `from`. */
void knit_sort_marks_by_row(const knit_stored_mark *from, size_t count, uint32_t first_row,
                            size_t in_row[KNIT_MARK_DIGITS], knit_stored_mark *to);
void knit_sort_marks_by_rank(knit_stored_mark *from, size_t count, size_t rank_count,
                             size_t of_digit[KNIT_MARK_DIGITS], knit_stored_mark *to);

#endif
