/* The island's art that the overworld has too. */
#ifndef ART_ISLAND_H
#define ART_ISLAND_H

#include "palette.h"
#include "shapes.h"

/* island_ground.c */
int shore_depth(int mask, int seed, int x, int y);
tile_painter paint_meadow;
/* One of the two copies of the beach, the shelf, the shallows and the grass: 28 by 4 tiles. */
void draw_shores(canvas sheet, int copy);
void draw_open_sea(canvas sheet, int column, int row);
void draw_ground_variants(canvas sheet, int column, int row);

/* island_village.c */
tile_painter paint_planks;

/* island_props.c */
void draw_palm(canvas tile, int x, int y);
void draw_ship(canvas tile, int x, int y);
void draw_small_things(canvas sheet, int column, int row);

#endif
