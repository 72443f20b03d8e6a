/* Walls that stand in columns: a cell joins sideways by how its whole column lies. */
#ifndef KNIT_SOLVE_RUNS_H
#define KNIT_SOLVE_RUNS_H

#include "solve/block.h"

/* Replaces the keys of those `tiles` whose sets have runs. `members` and `keys` are indexed as the
 * block's values are. */
void knit_key_runs(const knit_block *block, tkn_box tiles, const uint8_t *members, uint8_t *keys);

#endif
