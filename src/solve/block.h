/* A block of tiles, small enough for the stack and the first-level cache, with all the terrain that
 * it reads. This is where grids differ; a matcher sees only a row of classes for each direction. */
#ifndef KNIT_SOLVE_BLOCK_H
#define KNIT_SOLVE_BLOCK_H

#include "solve/job.h"

/* Tiles across a block whose stencil is not uniform, and with the border of the longest chain. */
enum {
    KNIT_GATHERED_TILES = 1088,
    KNIT_GATHERED_ROW = KNIT_GATHERED_TILES + 4 * KNIT_MAX_CHAIN_DEPTH
};

typedef struct knit_block {
    const knit_job *job;
    void *terrain; /* the matcher gives these two room for the values, and KNIT_KERNEL_SLACK */
    uint8_t *classes;
    knit_area area;
    size_t pitch, fetched;
    knit_terrain_table table;
    _Alignas(64) uint8_t gathered[TKN_DIRECTION_COUNT + 1][KNIT_GATHERED_ROW + KNIT_KERNEL_SLACK];
} knit_block;

/* Steps through one slice of a window in blocks that are at most `widest` tiles across and read
 * at most `values` values. `tiles` starts zeroed. */
bool knit_next_block(const knit_pass *pass, tkn_box window, int64_t widest, int64_t values,
                     tkn_box *tiles);

void knit_fetch_block(knit_block *block, tkn_box tiles);
void knit_classify_block(knit_block *block, knit_terrain_table table);

/* Where a tile's anchor is among the fetched values. */
size_t knit_anchor_index(const knit_block *block, knit_spot tile);

/* Points to the classes that lie in each direction from `count` tiles along a row. Where a tile has
 * nothing that way they are 0, and for a pose bit 0 or 255. With a uniform stencil the row may run
 * on through the border into the next. */
void knit_read_row(knit_block *block, knit_spot first, size_t count,
                   const uint8_t *rows[TKN_DIRECTION_COUNT]);

#endif
