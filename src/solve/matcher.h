/* A matcher does the first two steps, classify and key, for a window of one pass. It hands over
 * runs of cells in no promised order. */
#ifndef KNIT_SOLVE_MATCHER_H
#define KNIT_SOLVE_MATCHER_H

#include "solve/job.h"

enum { KNIT_MAX_RUN = 1024 };

typedef void knit_run_visitor(void *user, const knit_run *run);

/* These take one slice. For neighbourhoods that fit a table: masks, rules and compound numbers. */
void knit_match_stencil(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user);
/* The most values that a tile may read along an axis for its pass to be previewed. */
enum { KNIT_PREVIEW_SPAN = 3, KNIT_PREVIEW_TILES = KNIT_PREVIEW_SPAN * KNIT_PREVIEW_SPAN };

/* Whether a pass is of masks, and its tiles all read a few values at the same offsets. */
bool knit_can_preview(const knit_job *job);

typedef struct knit_changed_tile {
    tkn_point at;
    tkn_tile tile;
} knit_changed_tile;

/* Lists the tiles that would differ if one value were changed. Those that it can touch, and all
 * that they read, must be on the map, and the job's terrain must come from a reader. */
size_t knit_preview_value(const knit_job *job, tkn_point at, tkn_terrain_id value,
                          knit_changed_tile changed[KNIT_PREVIEW_TILES]);

/* For Wang sets. The second needs the pass's `by_colors`, and its runs cannot be explained. */
void knit_match_colors(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user);
void knit_number_colors(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user);

/* Whichever of those the job's pass needs, for any cells of the map, in runs of one row. */
void knit_match(const knit_job *job, tkn_box cells, knit_run_visitor *visit, void *user);

/* The last two steps, look up and pick, for one row. With quarter tiles these are indexes of
 * quarters. */
void knit_choose_tiles(const knit_job *job, const knit_run *run, tkn_tile *tiles);
uint32_t knit_cell_hash(const knit_job *job, tkn_point at);

/* What a cell of a run saw: a Wang code, a situation's index, or else its slot. */
uint64_t knit_run_code(const knit_pass *pass, const knit_run *run, size_t index);

static inline size_t knit_run_entry(const knit_run *run, size_t index)
{
    return run->rows[index] * (size_t)KNIT_KEY_COUNT + run->keys[index];
}

static inline const knit_compiled_set *knit_set_of_entry(const knit_pass *pass, size_t entry)
{
    return pass->members[pass->member_of_row[entry / KNIT_KEY_COUNT]].set;
}

#endif
