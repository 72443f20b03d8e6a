/* A solved map's merged shapes, for its JSON and its pictures. */
#ifndef KNIT_FORMATS_TILEMAP_SHAPES_H
#define KNIT_FORMATS_TILEMAP_SHAPES_H

#include "formats/tilemap/tile_map.h"

/* Adds the keys "tile_data" and "shapes" to a JSON map, where it has those. */
bool knit_print_shapes(knit_writer *writer, knit_output *output);

/* Lists as tkn_edge all that a picture shows, in the writer's arena. */
bool knit_list_shape_lines(knit_writer *writer, knit_list *lines);
/* Draws one row of an enlarged picture whose top left is at `corner` in the world's pixels. */
void knit_draw_shape_lines(const tkn_edge *lines, size_t count, tkn_xy corner, int32_t scale,
                           int32_t y, const knit_image *row);

#endif
