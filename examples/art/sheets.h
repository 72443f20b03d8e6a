/* The sheets, by the file that draws them. Each function is given a clear canvas. */
#ifndef ART_SHEETS_H
#define ART_SHEETS_H

#include "canvas.h"

/* The three parts of island.png, whose positions island.knit.json repeats. */
void draw_island_ground(canvas sheet);
void draw_island_village(canvas sheet);
void draw_island_props(canvas sheet);

/* island_ground.c */
void draw_grass_blob(canvas sheet);

#endif
