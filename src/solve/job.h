/* A request that has been checked, and the blocks that its window is cut into. */
#ifndef KNIT_SOLVE_JOB_H
#define KNIT_SOLVE_JOB_H

#include "solve/kernels.h"
#include "solve/source.h"

typedef struct knit_job {
    const tkn_rules *rules;
    const knit_pass *pass;
    const knit_kernels *kernels;
    tkn_request request; /* with defaults filled in */
    /* The layer's own plane, then any others that its patterns read. */
    knit_source sources[KNIT_MAX_PATTERN_PLANES];
    tkn_rect cells; /* the part of the window that is on the map */
    uint32_t seed_hash;
} knit_job;

/* Every failure is TKN_ERROR_ARGUMENT. `window`, if not NULL, replaces the request's. */
bool knit_prepare_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                      const tkn_rect *window, tkn_error *error);

/* The values that some cells read. */
knit_area knit_area_read(const knit_pass *pass, tkn_rect cells);

/* Steps through a window in blocks that are at most `widest` cells across and read at most
 * `values` values. `block` starts zeroed. */
bool knit_next_block(const knit_pass *pass, tkn_rect window, int64_t widest, int64_t values,
                     tkn_rect *block);

/* Looks up fetched values of either size. */
void knit_classify(const knit_job *job, const knit_source *source, const void *values,
                   knit_terrain_table table, size_t first, size_t count, uint8_t *classes);

#endif
