/* The chunks of a .vox file, in MagicaVoxel's own axes. */
#ifndef KNIT_FORMATS_MAPS_VOX_FILE_H
#define KNIT_FORMATS_MAPS_VOX_FILE_H

#include "base/arena.h"
#include "base/error.h"

typedef struct knit_vox_model {
    size_t offset; /* of its chunk in the file */
    int32_t size[3];
    const uint8_t *voxels; /* x, y, z and palette index; all are inside the size */
    size_t voxel_count;
} knit_vox_model;

/* Coordinate i of the result is sign[i] * point[axis[i]] + shift[i]. */
typedef struct knit_vox_transform {
    int axis[3], sign[3];
    int64_t shift[3];
} knit_vox_transform;

#define KNIT_VOX_IDENTITY ((knit_vox_transform){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

/* A transform, a group or a shape. */
typedef struct knit_vox_node {
    size_t offset;
    int32_t id, layer; /* the layer is -1 for none */
    bool hidden, is_shape;
    int32_t model;
    knit_vox_transform transform;
    const uint8_t *children; /* ids, of four bytes each */
    size_t child_count;
} knit_vox_node;

/* Points into the bytes that it was read from. */
typedef struct knit_vox_file {
    knit_arena arena;
    knit_list models, nodes;
    knit_list hidden_layers; /* int32_t */
    const uint8_t *palette;  /* RGBA for index 1 and up, or NULL */
} knit_vox_file;

#define KNIT_VOX_FAIL(error, offset, ...)                 \
    (knit_set_error(error, TKN_ERROR_INPUT, __VA_ARGS__), \
     knit_error_prefix(error, "byte %zu", (size_t)(offset)), false)

/* `file` starts zeroed, and its arena is the caller's to free. It gets at least one model. */
bool knit_vox_parse(const uint8_t *bytes, size_t size, knit_vox_file *file, tkn_error *error);

#endif
