/* tiles = f(terrain, rules, seed, world position). A solve allocates nothing, keeps no state and
 * uses under 56 KB of stack, or about 80 KB if it is built without optimisation. */
#ifndef TILEKNIT_SOLVE_H
#define TILEKNIT_SOLVE_H

#include "tileknit/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller's terrain, row by row. Set one of the two pointers; bytes are the quick path. On a
 * mesh it is one row, with a value for each of its cells or vertices. */
typedef struct tkn_plane {
    const uint8_t *values;
    const uint16_t *wide_values;
    int32_t width, height;
    size_t stride; /* values from one row to the next; default: width */
    int32_t x, y;  /* world position of the first value */
    /* Cubes come in slices of `height` rows, lowest first; default: one. */
    int32_t z, depth;
} tkn_plane;

/* All instruction sets give the same tiles; the choice is for tests and benchmarks. */
typedef int32_t tkn_isa;
enum {
    TKN_ISA_BEST = 0,
    TKN_ISA_SCALAR = 1,
    TKN_ISA_AVX2 = 2,
    TKN_ISA_AVX512 = 3,
    TKN_ISA_AVX512_VBMI = 4,
    TKN_ISA_NEON = 5,
    TKN_ISA_WASM_SIMD = 6,
    TKN_ISA_COUNT
};

/* Such as "scalar" or "avx2"; NULL if this machine or build cannot run it. */
const char *tkn_isa_name(tkn_isa isa);

typedef void tkn_task(void *context, size_t index);

/* The host's threads. `run` calls the task once for each index below `count`, on any threads and in
 * any order, and returns when all have. Without it, work stays on the calling thread. */
typedef struct tkn_jobs {
    void (*run)(void *user, tkn_task *task, void *context, size_t count);
    void *user;
} tkn_jobs;

/* What one level says about one layer, besides its terrain. */
typedef struct tkn_context {
    uint32_t struct_size;
    const char *layer; /* the name of a described layer */
    uint64_t seed;     /* added to that of the request or the map */
    /* The rest bear on patterns alone. Switches that are not listed are as the rules have them. */
    const tkn_switch *switches;
    size_t switch_count;
    /* Optional: a byte for each cell of `masked`, row by row. Patterns fire only where it is 0. */
    const uint8_t *mask;
    tkn_rect masked;
} tkn_context;

typedef struct tkn_request {
    uint32_t struct_size;
    uint32_t tile_layer;
    const tkn_plane *planes; /* in the description's order */
    size_t plane_count;      /* default 1 */
    const tkn_mesh *mesh;    /* for rules on TKN_GRID_MESH */

    /* The whole map, in the values of the layer's plane; default: what that holds. The plane may
     * hold less, so long as it covers the window and the layer's reach around it. */
    tkn_box bounds;
    tkn_outside outside;
    /* The cells wanted, in world coordinates; default: all that the bounds give. Cells of the
     * window that lie off the map get TKN_NO_TILE. */
    tkn_box window;
    uint64_t seed;

    /* Receives window.height rows of window.width tiles for each slice; twice each for quarter
     * tiles. On a mesh, polygons of another shape than the layer's get TKN_NO_TILE. */
    tkn_tile *tiles;
    size_t capacity; /* tiles that fit there */
    size_t stride;   /* tiles from one row to the next; default: no padding */

    tkn_jobs jobs; /* a large window is split over these, with the same result */
    tkn_isa isa;

    const tkn_context *contexts; /* for any of the layers, at most one each */
    size_t context_count;
} tkn_request;

/* On failure nothing has been written. */
tkn_status tkn_solve(const tkn_rules *rules, const tkn_request *request, tkn_error *error);

/* All the tiles that a request's tile layer has on its map: the default window. It is empty if the
 * request is wrong. */
tkn_box tkn_solve_extent(const tkn_rules *rules, const tkn_request *request);

/* On a regular grid: the terrain that some tiles of a layer read, and the tiles that can change
 * with some terrain. Neither is cut to a map, nor wrapped around it. */
tkn_box tkn_terrain_needed(const tkn_rules *rules, uint32_t tile_layer, tkn_box tiles);
tkn_box tkn_tiles_touched(const tkn_rules *rules, uint32_t tile_layer, tkn_box terrain);

/* The terrain that the request's tile layer sees once it is derived, for the cells of its window:
 * by default, the whole map. Those off the map get TKN_EMPTY. `tiles` and `stride` are not used. */
tkn_status tkn_solve_terrain(const tkn_rules *rules, const tkn_request *request,
                             tkn_terrain_id *values, size_t capacity, tkn_error *error);

/* A tile that a pattern placed. It is drawn where a tile of cell x, y would be, moved by dx, dy
 * pixels; a quarter tile starts from that cell's top left quarter. */
typedef struct tkn_sprite {
    tkn_tile tile;
    int32_t x, y;
    int32_t dx, dy;
    uint32_t pattern; /* its index in the set */
    uint32_t part;    /* orders the sprites of one pattern and cell */
    float opacity;    /* from 0 to 1 */
} tkn_sprite;

/* Lists the sprites of the window's cells in drawing order: the last pattern first, then by row,
 * column and part. The request's `tiles` is not used. `count` gets the number that there are; if
 * that is more than `capacity` the list is of no use, so call again with more room. */
tkn_status tkn_solve_sprites(const tkn_rules *rules, const tkn_request *request,
                             tkn_sprite *sprites, size_t capacity, size_t *count, tkn_error *error);

/* Terrain that may be changed. Set one of the two pointers. */
typedef struct tkn_terrain_edit {
    uint32_t struct_size;
    uint32_t plane;
    uint8_t *values;
    uint16_t *wide_values;
    int32_t width, height;
    size_t stride;
    int32_t depth;
    const tkn_mesh *mesh;
} tkn_terrain_edit;

/* Where two terrains of a Wang set meet but share no tile, changes the later one into those that
 * lie between them. It borrows memory from the rules' allocator. `changed` may be NULL. */
tkn_status tkn_fix_transitions(const tkn_rules *rules, const tkn_terrain_edit *terrain,
                               size_t *changed, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
