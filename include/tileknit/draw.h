/* Tiles as textured quads, for any renderer. */
#ifndef TILEKNIT_DRAW_H
#define TILEKNIT_DRAW_H

#include "tileknit/map.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tkn_vertex {
    float x, y; /* pixels */
    float u, v; /* from 0 to 1 across the sheet's image, from its top left */
} tkn_vertex;

/* Draw it as the triangles 0,1,2 and 0,2,3, without culling: a mirrored tile runs the other way
 * round. Where it is a single triangle, the last corner repeats. */
typedef struct tkn_quad {
    tkn_vertex corners[4];
    uint32_t sheet; /* a described one, so the artist's own image is the only texture needed */
    float opacity;  /* below 1 only for some sprites */
    /* What tkn_sort_quads goes by, in this order. */
    float foot; /* tkn_tile_foot, from the origin; 0 unless its layer has `y_sort` */
    uint32_t tile_layer, index;
} tkn_quad;

typedef struct tkn_draw_request {
    uint32_t struct_size;
    uint32_t tile_layer;
    const tkn_mesh *mesh; /* for rules on one */
    double mesh_scale;    /* pixels to one of its units; default: the rules' cell width */

    /* What tkn_solve or tkn_map_read_tiles gave for a window... */
    tkn_rect window;
    const tkn_tile *tiles;
    size_t stride; /* default: no padding */
    /* ...or, for a layer of sprites, these. */
    const tkn_sprite *sprites;
    size_t sprite_count;

    uint64_t milliseconds; /* picks the frames of animations */
    /* The position that becomes 0,0, such as the camera's. Far from it floats are too coarse. */
    tkn_position origin;
} tkn_draw_request;

/* Lists quads in drawing order, up to four for a tile. `count` gets the number that there are; if
 * that is more than `capacity`, call again with more room. Cubes have modules instead. It allocates
 * nothing. */
tkn_status tkn_make_quads(const tkn_rules *rules, const tkn_draw_request *request, tkn_quad *quads,
                          size_t capacity, size_t *count, tkn_error *error);

/* Interleaves the quads of neighbouring layers that have `y_sort`, and any of a game's own. */
void tkn_sort_quads(tkn_quad *quads, size_t count);

/* The fields that it shares with tkn_draw_request mean the same. */
typedef struct tkn_view {
    uint32_t struct_size;
    uint32_t first_layer, layer_count; /* of tile layers; default: all from the first */
    tkn_rect window;
    double mesh_scale;
    uint64_t milliseconds;
    tkn_position origin;
} tkn_view;

/* Reads a window of a map and lists the quads of its layers, as tkn_make_quads does, with those
 * that have `y_sort` interleaved. It borrows memory from the map's allocator. */
tkn_status tkn_map_draw(const tkn_map *map, const tkn_view *view, tkn_quad *quads, size_t capacity,
                        size_t *count, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
