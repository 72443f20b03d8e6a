/* Errors, memory and the small value types that every other header uses.
 *
 * In a struct that the caller fills, zero means "default", so start from {0} or use designated
 * initialisers. Those that begin with `struct_size` can grow: set it to the struct's sizeof, or
 * leave it 0 to mean the struct as it was in the first release. Any `tkn_error *` may be NULL.
 * Names are spelt the American way. docs/compatibility.md says what later releases keep. */
#ifndef TILEKNIT_BASE_H
#define TILEKNIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TKN_VERSION "1.0.0"

/* The version of the library that is linked, which may be newer than TKN_VERSION. */
const char *tkn_version(void);

/* No index; and an amount of zero, in a field where 0 means the default. */
#define TKN_NONE (-1)

typedef int32_t tkn_status;
enum {
    TKN_OK = 0,
    TKN_ERROR_ARGUMENT = 1, /* the call itself is wrong or incomplete */
    TKN_ERROR_MEMORY = 2,
    TKN_ERROR_INPUT = 3, /* rules, a map or an image are wrong */
    TKN_ERROR_FILE = 4,  /* a file could not be read or written */
    TKN_ERROR_CANCELED = 5
};

/* Written only when a call fails. */
typedef struct tkn_error {
    tkn_status status;
    char message[1020]; /* UTF-8: the place, the cause and, where there is one, the mend */
} tkn_error;

/* Set both functions or neither; neither means malloc and free. `allocate` returns memory
 * aligned as malloc's is, or NULL. `release` is given the size that was asked for. */
typedef struct tkn_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} tkn_allocator;

/* x grows to the right and y downwards. */
typedef struct tkn_rect {
    int32_t x, y, width, height;
} tkn_rect;

/* Cells, vertices or tiles. z and depth are for cubes, and a depth of 0 counts as 1. */
typedef struct tkn_box {
    int32_t x, y, width, height;
    int32_t z, depth;
} tkn_box;

/* A cell or a vertex. z counts slices upwards and is 0 on a flat grid; on a mesh x is an index. */
typedef struct tkn_point {
    int32_t x, y, z;
} tkn_point;

/* In pixels on a regular grid, in cells on a grid of cubes, and in its own units on a mesh. */
typedef struct tkn_position {
    double x, y, z;
} tkn_position;

/* A place on a sheet, counted in tiles from the top left. */
typedef struct tkn_cell {
    int32_t column, row;
} tkn_cell;

/* One solved cell. The low 26 bits are the tile's number plus one, so zeroed memory is an empty
 * layer. The top six are its tkn_transform, which on a flat grid has the same bits as in Tiled.
 * To draw a square tile, swap its axes first and then flip it. */
typedef uint32_t tkn_tile;
#define TKN_NO_TILE 0U
#define TKN_TILE_NUMBER_BITS 0x03FFFFFFU
#define TKN_FLIP_X 0x80000000U
#define TKN_FLIP_Y 0x40000000U
#define TKN_SWAP_AXES 0x20000000U

/* Tiles are numbered from 0 in a sheet's reading order, running on from sheet to sheet.
 * Gives -1 for TKN_NO_TILE. */
static inline int32_t tkn_tile_number(tkn_tile tile)
{
    return (int32_t)(tile & TKN_TILE_NUMBER_BITS) - 1;
}

#ifdef __cplusplus
}
#endif

#endif
