/* Random points that are neither crowded nor sparse: a Poisson disc sample, in integers. */
#ifndef KNIT_GRID_MESH_SITES_H
#define KNIT_GRID_MESH_SITES_H

#include "tileknit/base.h"

/* The plane is cut into square plots, this many steps wide, that hold one site or none. */
enum { KNIT_PLOT_SIZE = 1024 };

typedef struct knit_plot {
    int16_t x, y; /* of its site, from its own top left */
    bool taken;
} knit_plot;

typedef struct knit_sites {
    int32_t columns, rows;
    knit_plot *plots; /* in reading order */
} knit_sites;

/* Fills zeroed plots, but for two all round the edge, and gives the number of sites. No two are
 * nearer than a plot's diagonal, and no place is further from one than 1.25 diagonals. */
int32_t knit_scatter_sites(knit_sites *sites, uint32_t seed);

#endif
