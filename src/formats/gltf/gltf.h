/* glTF 2.0, as .gltf or .glb: modules are read from it, and scenes and templates are written.
 * Map space is x east, y south and z up. It goes to glTF as X = x, Y = z and Z = y. */
#ifndef KNIT_FORMATS_GLTF_GLTF_H
#define KNIT_FORMATS_GLTF_GLTF_H

#include "art/cubes.h"
#include "formats/io/outputs.h"

/* The modules of one file. A module is a named node with its children, and its origin is the
 * centre of its cube. It keeps the rotation and scale of its node and of those above, but not their
 * translation. A node without a name goes by its mesh's. */
typedef struct knit_modules knit_modules;

/* Reads every buffer and image that the file refers to. Gives NULL on failure. */
knit_modules *knit_modules_load(const char *path, tkn_error *error);
void knit_modules_free(knit_modules *modules);

/* The scene's roots come first, then other roots, then their children and so on down. Of nodes
 * that share a name only the first is a module. Text lives as long as `modules`. */
size_t knit_module_count(const knit_modules *modules);
const char *knit_module_name(const knit_modules *modules, size_t module);

/* The files that were read, starting with the one that was asked for. */
size_t knit_modules_file_count(const knit_modules *modules);
const char *knit_modules_file(const knit_modules *modules, size_t file);

/* A point p of the module lands at matrix * p + centre, all in map space. */
typedef struct knit_instance {
    size_t library, module;
    double matrix[3][3]; /* row by row: a signed permutation, which may mirror */
    tkn_position centre; /* in glTF's units */
    tkn_point cell;      /* only for the node's name */
} knit_instance;

/* Gives a layer's next instance, or false when there are no more. `cursor` starts at 0 for each
 * layer and is the function's own. Layers are gone through once, in order. */
typedef bool knit_instance_source(void *user, size_t layer, size_t *cursor,
                                  knit_instance *instance);

typedef struct knit_scene {
    const knit_modules *const *libraries;
    size_t library_count;
    const char *const *layer_names;
    size_t layer_count;
    knit_instance_source *next_instance;
    void *user;
} knit_scene;

/* Writes one self-contained file, which is binary if the path ends in .glb. */
bool knit_write_scene(knit_outputs *outputs, const char *path, const knit_scene *scene,
                      tkn_error *error);

typedef struct knit_cube_tile {
    const char *name;
    uint8_t colors[8]; /* as in art/cubes.h */
} knit_cube_tile;

typedef struct knit_cube_terrain {
    const char *name;
    uint32_t rgb; /* 0xRRGGBB */
} knit_cube_terrain;

typedef struct knit_cube_template {
    const knit_cube_tile *tiles;
    size_t tile_count;
    bool faces;    /* pipes that join at faces, rather than a surface between corners */
    bool lone_hub; /* the pipe without arms is a hub of colour 1, rather than nothing */
    const knit_cube_terrain *palette; /* indexed by colour; entry 0 is empty and is not read */
    size_t palette_count;
} knit_cube_template;

/* Writes a module for each tile, in rows. */
bool knit_write_cube_template(knit_outputs *outputs, const char *path,
                              const knit_cube_template *cubes, tkn_error *error);

#endif
