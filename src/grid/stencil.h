/* A stencil lists the terrain values that choose one tile. A grid is a set of stencils. */
#ifndef KNIT_GRID_STENCIL_H
#define KNIT_GRID_STENCIL_H

#include <stdint.h>

enum { KNIT_MAX_SITES = 8 };

/* Relative to the value that has the tile's own coordinates. */
typedef struct knit_site {
    int8_t dx, dy;
} knit_site;

typedef struct knit_stencil {
    uint8_t count;
    knit_site sites[KNIT_MAX_SITES]; /* in reading order */
    int8_t extra;                    /* tiles along an axis, less the values along it */
    int8_t shift;                    /* where the tiles are drawn, in half cells */
} knit_stencil;

/* The eight cells around a cell. */
extern const knit_stencil knit_square_neighbours;
/* The four painted cells that meet under a tile of the dual grid. */
extern const knit_stencil knit_square_dual;
/* The four vertices of a cell. */
extern const knit_stencil knit_square_vertices;

#endif
