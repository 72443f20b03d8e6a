/* What the two forms of a glTF file are made of, and the writing of either. */
#ifndef KNIT_FORMATS_GLTF_CONTAINER_H
#define KNIT_FORMATS_GLTF_CONTAINER_H

#include "formats/io/outputs.h"

enum {
    KNIT_GLB_MAGIC = 0x46546C67, /* "glTF" */
    KNIT_GLB_JSON = 0x4E4F534A,
    KNIT_GLB_BINARY = 0x004E4942,
    KNIT_GLB_VERSION = 2,
    KNIT_GLB_HEADER_SIZE = 12,
    KNIT_GLB_CHUNK_HEADER_SIZE = 8
};

enum {
    KNIT_GL_BYTE = 5120,
    KNIT_GL_UNSIGNED_BYTE = 5121,
    KNIT_GL_SHORT = 5122,
    KNIT_GL_UNSIGNED_SHORT = 5123,
    KNIT_GL_UNSIGNED_INT = 5125,
    KNIT_GL_FLOAT = 5126,
    KNIT_GL_ARRAY_BUFFER = 34962,
    KNIT_GL_ELEMENT_ARRAY_BUFFER = 34963
};

/* A buffer or a buffer view. `stride` and `target` are 0 when not given. */
typedef struct knit_gltf_view {
    const uint8_t *data;
    size_t size;
    int32_t stride, target;
} knit_gltf_view;

/* Swaps y and z, so it leads from map space to glTF's and back. */
static inline int knit_gltf_axis(int axis)
{
    return (3 - axis) % 3;
}

typedef struct knit_gltf_writer {
    knit_output output;
    bool binary;
    knit_arena arena; /* freed on closing */
    knit_list views;  /* knit_gltf_view */
    tkn_error *error;
} knit_gltf_writer;

/* Between opening and closing, print members of the root object, each after a comma.
 * `copyright` may be NULL. */
bool knit_gltf_open(knit_gltf_writer *writer, knit_outputs *outputs, const char *path,
                    const char *copyright, tkn_error *error);
/* Views are numbered as they are added. Their data must last until the file is closed. */
bool knit_gltf_add_view(knit_gltf_writer *writer, knit_gltf_view view);
/* `ok` is whether the caller succeeded; the result is whether the file is complete. */
bool knit_gltf_close(knit_gltf_writer *writer, bool ok);

/* glTF forbids empty arrays, so a member of the root begins only with its item 0. */
void knit_gltf_begin_item(knit_output *output, const char *key, size_t index);
void knit_gltf_end_items(knit_output *output, size_t count);
/* The members "scene" and "scenes". */
void knit_gltf_print_scene(knit_output *output, const uint32_t *roots, size_t count);
/* In brackets. The numbers must be finite. */
void knit_gltf_print_reals(knit_output *output, const double *numbers, size_t count);

#endif
