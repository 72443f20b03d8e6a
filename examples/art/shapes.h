/* The outline that each neighbour mask calls for, and where the standard layouts keep each mask.
 *
 * An outline is given as a pixel's depth inside it, negative outside. Colouring by depth gives
 * rims and shading that carry on into the next tile. */
#ifndef ART_SHAPES_H
#define ART_SHAPES_H

#include "canvas.h"

/* Depths are in sixteenths of a pixel. */
enum { PIXEL = 16, DEEPEST = HALF_TILE * PIXEL };

enum { TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, ALL_CORNERS = 15 };
enum { NW = 1, NORTH = 2, NE = 4, WEST = 8, EAST = 16, SW = 32, SOUTH = 64, SE = 128 };
enum { ALL_NEIGHBOURS = 255 };

int length_of(int x, int y);
int lesser(int a, int b);

/* For terrain at the mask's corners. A level edge lies `waist` pixels down the tile. */
int corner_depth(int mask, int x, int y, int waist);
/* For a cell that joins the mask's neighbours, with outer corners rounded to this radius. */
int blob_depth(int mask, int x, int y, int radius);
/* How far a pixel is from a line that runs from the tile's centre out of the mask's sides. */
int path_distance(int mask, int x, int y);

/* Draws the tile for one mask. `look` is a seed, a frame or a style, as the painter likes. */
typedef void tile_painter(canvas tile, int mask, int look);

/* Each of these draws a whole set, whose first tile is at the column and row. */
void draw_dual_grid(canvas sheet, int column, int row, tile_painter *painter, int look);
void draw_edge_4x4(canvas sheet, int column, int row, tile_painter *painter, int look);
void draw_godot_blob(canvas sheet, int column, int row, tile_painter *painter, int look);
void draw_minitiles(canvas sheet, int column, int row, tile_painter *painter, int look);

#endif
