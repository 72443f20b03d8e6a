/* Terrain as a layer sees it. A patch is fetched with the margin of all its steps around it, and
 * each step changes it in place and spoils its own share of that margin. */
#ifndef KNIT_SOLVE_DERIVE_H
#define KNIT_SOLVE_DERIVE_H

#include "base/bits.h"
#include "solve/job.h"

enum { KNIT_PATCH_BYTES = 3072 };

_Static_assert(KNIT_PATCH_BYTES / 2 / KNIT_WORD_BITS > 2 * TKN_DERIVED_REACH,
               "a patch must have room for a row of wide values inside the largest margin");

typedef struct knit_patch {
    knit_area area;   /* of the values */
    knit_area wanted; /* the part of that which is right at the end */
    int64_t top, end; /* the rows that are still right, from the first */
    uint64_t words[KNIT_STEP_WORDS];
    uint16_t values[(KNIT_PATCH_BYTES + 2 * KNIT_KERNEL_SLACK) / 2];
} knit_patch;

/* Steps through one slice of an area of a job's source; `patch->wanted` starts zeroed. */
bool knit_next_patch(const knit_job *job, uint32_t source, knit_area area, knit_patch *patch);

/* Where a position's value is among a patch's. */
static inline size_t knit_patch_index(const knit_patch *patch, int64_t x, int64_t y)
{
    return (size_t)((y - patch->area.y) * patch->area.width + x - patch->area.x);
}

/* The two parts of knit_next_patch. */
void knit_fetch_patch(const knit_job *job, uint32_t source, knit_area wanted, knit_patch *patch);
void knit_run_step(const knit_job *job, uint32_t source, const knit_step *step, knit_patch *patch);

/* As knit_source_fetch, for the layer's own plane and one slice. */
void knit_fetch_derived(const knit_job *job, knit_area area, void *values);

/* Checks a window and the room for it, and empties that. */
bool knit_begin_derived_read(const knit_job *job, tkn_box cells, tkn_terrain_id *values,
                             size_t capacity, tkn_error *error);
/* Copies one or more cells that are on the map into rows `pitch` values apart. */
void knit_copy_derived(const knit_job *job, tkn_box cells, size_t pitch, tkn_terrain_id *values);

#endif
