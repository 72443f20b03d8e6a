#ifndef KNIT_GRID_MESH_RELAX_H
#define KNIT_GRID_MESH_RELAX_H

#include "grid/mesh/generate.h"

/* Moves the vertices of clockwise quads, to make each more like a unit square. False when memory
 * runs out. */
bool knit_relax_quads(knit_draft *draft, knit_arena *arena);

#endif
