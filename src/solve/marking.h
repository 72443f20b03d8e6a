#ifndef KNIT_SOLVE_MARKING_H
#define KNIT_SOLVE_MARKING_H

#include "solve/job.h"
#include "solve/marks.h"

/* A mark's part counts mirrors, then a drawing's parts, then quarters if tiles are cut in those. */
enum { KNIT_MOST_MIRRORS = 4, KNIT_QUARTER_BITS = 2 };

/* It counts every mark, and keeps those that fit. `spare` has as much room as `marks`. */
typedef struct knit_marking {
    knit_stored_mark *marks, *spare;
    size_t capacity, count;
    size_t *of_digit; /* a tally by rank, to add to */
} knit_marking;

/* For cells on the map. Each pattern's marks are in order among themselves. */
void knit_mark_cells(const knit_job *job, tkn_box cells, knit_marking *found);

#endif
