/* Gathers what a scene uses from its libraries, numbering items in the order that they are met. */
#ifndef KNIT_FORMATS_GLTF_MERGE_H
#define KNIT_FORMATS_GLTF_MERGE_H

#include "formats/gltf/document.h"

typedef struct knit_gltf_merge {
    knit_gltf_writer *writer; /* whose arena holds everything here */
    const knit_modules *const *libraries;
    int32_t **numbers; /* by library and kind, then by item: its new index plus one, or 0 */
    knit_list used[KNIT_GLTF_KINDS];
    knit_list extensions;
} knit_gltf_merge;

bool knit_gltf_merge_start(knit_gltf_merge *merge, knit_gltf_writer *writer,
                           const knit_scene *scene);

/* The text of an item with its indexes renumbered; what they lead to is now in use. Takes over
 * `copy`, whose NULL means that memory ran out. Gives NULL on failure. */
const char *knit_gltf_merge_item(knit_gltf_merge *merge, size_t library, knit_gltf_kind kind,
                                 json_object *copy);

/* Prints everything that is in use, from meshes down. */
bool knit_gltf_merge_finish(knit_gltf_merge *merge);

/* One node of a module's instance. The first is the instance's own, and its children and theirs
 * follow. */
typedef struct knit_gltf_part {
    const char *members; /* JSON without braces: all but children, and the first's name and place */
    size_t first_child, child_count;
} knit_gltf_part;

typedef struct knit_gltf_parts {
    knit_list parts;     /* none for a module without a mesh */
    double linear[3][3]; /* goes into the first part's matrix */
} knit_gltf_parts;

bool knit_gltf_merge_module(knit_gltf_merge *merge, size_t library, size_t module,
                            knit_gltf_parts *result);

#endif
