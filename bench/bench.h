#ifndef TILEKNIT_BENCH_H
#define TILEKNIT_BENCH_H

#include "tileknit/tileknit.h"

/* A square map of `size` cells a side. `tiles` has room for one more row and column. */
typedef struct scene {
    int32_t size;
    uint8_t *terrain;
    uint32_t *tiles;
    uint32_t table[256]; /* for the textbook loops: the tile for each mask */
} scene;

/* cave.c: random noise smoothed by four rounds of a 3x3 majority vote. */
bool make_cave(uint8_t *terrain, int32_t size, uint32_t seed);

/* floor.c: reads one byte and writes four for each cell, and does nothing else. */
void run_floor(const scene *map);

/* textbook.c: a loop over cells with bounds checks and a table. */
void run_textbook_blob(const scene *map);
void run_textbook_corner(const scene *map);

/* godot.c: cells a second that Godot 3 autotiles the map at or, given a number of edits to make,
 * edits a second. 0 if it could not be run. */
double time_godot(const scene *map, const char *layout, int edits);

/* edits.c: single edits of a living map, and its memory. */
bool run_edits(bool json);

/* world.c */
bool run_worlds(bool json);

/* main.c */
double now(void);

#endif
