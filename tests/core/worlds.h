/* Rules that use many schemes at once, on any grid. */
#ifndef TILEKNIT_TESTS_WORLDS_H
#define TILEKNIT_TESTS_WORLDS_H

#include "support.h"

enum { WORLD_TERRAINS = 3, CELL_PLANE = 0, VERTEX_PLANE = 1 };

typedef struct world {
    tkn_grid grid; /* it owns its mesh */
    tkn_description description;
    tkn_rules *rules;
    tkn_layer layers[8];
    tkn_set sets[12];
    size_t set_count;
} world;

/* Every regular grid in each of its coordinates, then a Townscaper and a Voronoi mesh; false past
 * the last. */
bool grid_at(size_t index, tkn_grid *grid);
void free_grid(tkn_grid grid);

/* Takes over the grid. With one plane, all its layers read cells. */
world *new_world(tkn_grid grid, size_t plane_count);
void free_world(world *made);

#endif
