/* Tiles whose colour is a function of position, and the sets of them that are reused by turning.
 *
 * Only + - * / and sqrt are used, which every machine rounds alike. */
#ifndef ART_SHADER_H
#define ART_SHADER_H

#include "canvas.h"

/* In pixels from the middle of a tile, with y down. */
typedef struct point {
    double x, y;
} point;

point scaled(point p, double times);
point from_to(point from, point to);
point part_way(point from, point to, double share);
double dot(point a, point b);
double norm(point p);
double distance_to_segment(point p, point from, point to);

/* From -1 to 1, with bumps `step` pixels apart. */
double smooth_noise(int seed, point p, double step);
/* Whether p is on one of some scattered dots, which have a square of side `step` each. */
bool on_speck(int seed, point p, int step, double radius);
/* From 0 for all of the first to 100 for all of the second. */
color mixed(color first, color second, int percent);

/* Bit i of a mask is corner or side i, counted clockwise. */
bool has_place(int mask, int place, int places);

typedef color shader(point p, int mask, int look);

void shade_tile(canvas tile, shader *shade, int mask, int look);

typedef struct tile_shape {
    int width, height, places;
} tile_shape;

/* Fills a row with each mask that is the lowest of its turns, in rising order: 4 tiles for a
 * triangle, 6 for a square and 14 for a hex. Returns the next free column. */
int draw_turning_set(canvas sheet, tile_shape shape, int row, shader *shade, int look);
canvas shaped_tile_at(canvas sheet, tile_shape shape, int column, int row);

#endif
