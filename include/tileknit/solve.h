/* tiles = f(terrain, rules, seed, world position). Nothing here allocates or keeps state; a
 * call uses under 48 KB of stack. */
#ifndef TILEKNIT_SOLVE_H
#define TILEKNIT_SOLVE_H

#include "tileknit/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller's terrain, row by row. Set one of the two pointers; bytes are the quick path. */
typedef struct tkn_plane {
    const uint8_t *values;
    const uint16_t *wide_values;
    int32_t width, height;
    size_t stride; /* values from one row to the next; default: width */
    int32_t x, y;  /* world position of the first value */
} tkn_plane;

/* All instruction sets give the same tiles; the choice is for tests and benchmarks. */
typedef int32_t tkn_isa;
enum { TKN_ISA_BEST = 0, TKN_ISA_SCALAR = 1, TKN_ISA_AVX2 = 2, TKN_ISA_COUNT };

/* "scalar" or "avx2"; NULL if this machine or build cannot run it. */
const char *tkn_isa_name(tkn_isa isa);

typedef struct tkn_request {
    uint32_t struct_size;
    uint32_t tile_layer;
    const tkn_plane *planes; /* in the description's order */
    size_t plane_count;      /* default 1 */

    /* The whole map in world coordinates; default: what the plane holds. The plane may hold
     * less, so long as it covers the window and the layer's reach around it. */
    tkn_rect bounds;
    tkn_outside outside;
    /* The cells wanted, in world coordinates; default: all that the bounds give. Cells of the
     * window that lie off the map get TKN_NO_TILE. */
    tkn_rect window;
    uint64_t seed;

    /* Receives window.height rows of window.width tiles; twice each for quarter tiles. */
    tkn_tile *tiles;
    size_t capacity; /* tiles that fit there */
    size_t stride;   /* tiles from one row to the next; default: no padding */

    tkn_isa isa;
} tkn_request;

/* On failure nothing has been written. */
tkn_status tkn_solve(const tkn_rules *rules, const tkn_request *request, tkn_error *error);

/* The cells that a tile layer has on a map with these bounds. */
tkn_rect tkn_tile_layer_extent(const tkn_tile_layer *layer, tkn_rect bounds);

typedef struct tkn_gap_use {
    uint64_t count;
    int32_t x, y; /* the first such cell in reading order */
} tkn_gap_use;

/* Counts the cells of a request's window that get a substitute tile. `uses` has one entry for
 * each of the rules' gaps; zero it first, since calls add to it. `tiles` is not used. */
tkn_status tkn_count_gaps(const tkn_rules *rules, const tkn_request *request, tkn_gap_use *uses,
                          tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
