/* What each cell of a Terraria-style sheet shows. */
#ifndef ART_BLOCK_TEMPLATE_H
#define ART_BLOCK_TEMPLATE_H

#include "canvas.h"

/* Each cell is followed by a gap. */
enum { BLOCK_PITCH = TILE + 2, WALL_SIZE = 2 * TILE, WALL_PITCH = WALL_SIZE + 4 };

/* Each template is the one before it with more cells. */
typedef enum block_template { PLAIN_TEMPLATE, BLEND_TEMPLATE, GRASS_TEMPLATE } block_template;

typedef struct block_cell {
    int column, row;
    int solid; /* a mask of the neighbours that are not open air */
    int own;   /* a mask of the neighbours that are not the host */
} block_cell;

typedef void block_painter(canvas sheet, block_cell cell, const void *style);

/* Calls the painter for every cell. Where grass gives a cell a new meaning, it is called again. */
void draw_template(canvas sheet, block_template kind, block_painter *painter, const void *style);

#endif
