/* Splits a large box into bands for the host's threads. Any part of a solve equals that part of the
 * whole, so how it is split changes nothing. */
#ifndef KNIT_SOLVE_BANDS_H
#define KNIT_SOLVE_BANDS_H

#include "tileknit/solve.h"

enum { KNIT_MAX_BANDS = 64 };

typedef void knit_band_task(void *user, tkn_box band, size_t index);

/* 1 if the box is small, or there are no jobs. */
size_t knit_count_bands(const tkn_jobs *jobs, tkn_box box);
/* Returns when the task has run for each band of a box that is not empty. */
void knit_run_bands(const tkn_jobs *jobs, tkn_box box, knit_band_task *task, void *user);

#endif
