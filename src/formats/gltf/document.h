/* A glTF file in memory. Loading checks all that the writers follow, so they need not. */
#ifndef KNIT_FORMATS_GLTF_DOCUMENT_H
#define KNIT_FORMATS_GLTF_DOCUMENT_H

#include "formats/gltf/container.h"
#include "formats/gltf/gltf.h"
#include "formats/io/json.h"

enum { KNIT_GLTF_MAX_DEPTH = 64, KNIT_GLTF_NONE = -1 };

/* The root's arrays, ordered so that an item refers only to later kinds, nodes' children aside. */
typedef enum {
    KNIT_GLTF_NODES,
    KNIT_GLTF_MESHES,
    KNIT_GLTF_MATERIALS,
    KNIT_GLTF_TEXTURES,
    KNIT_GLTF_SAMPLERS,
    KNIT_GLTF_IMAGES,
    KNIT_GLTF_ACCESSORS,
    KNIT_GLTF_VIEWS,
    KNIT_GLTF_BUFFERS,
    KNIT_GLTF_KINDS
} knit_gltf_kind;

extern const char *const knit_gltf_keys[KNIT_GLTF_KINDS];

typedef struct knit_gltf_node {
    const char *name; /* or NULL */
    int32_t parent;   /* or KNIT_GLTF_NONE */
    int32_t *children;
    size_t child_count;
    bool holds_mesh;     /* itself or below */
    double linear[3][3]; /* its rotation and scale, row by row */
} knit_gltf_node;

struct knit_modules {
    knit_arena arena;
    json_object *root;
    size_t counts[KNIT_GLTF_KINDS];
    knit_gltf_view binary_chunk;
    knit_gltf_view *views;
    knit_gltf_node *nodes;
    knit_list modules; /* int32_t: a node */
    knit_list files;   /* const char * */
};

/* The steps of loading, in order. All but the first leave the path out of their errors. */

/* Sets `root` and `binary_chunk`. */
bool knit_gltf_parse(knit_modules *document, const char *path, tkn_error *error);
/* Sets `counts`, checks every index, and removes what cannot be carried into another file. */
bool knit_gltf_check_references(knit_modules *document, const knit_json *root);
/* Sets `views`. An image from outside gets a view of its own, and then refers to that. */
bool knit_gltf_load_views(knit_modules *document, const knit_json *root);
bool knit_gltf_check_meshes(const knit_modules *document, const knit_json *root);
/* Sets `nodes` and `modules`. */
bool knit_gltf_read_nodes(knit_modules *document, const knit_json *root);

/* Reads a file into the document's arena, with a NUL after it, and adds it to `files`. */
bool knit_gltf_read_file(knit_modules *document, const char *path, knit_gltf_view *bytes,
                         tkn_error *error);

json_object *knit_gltf_item(const knit_modules *document, knit_gltf_kind kind, size_t index);
/* Whether the root's array of that key holds the text. */
bool knit_gltf_lists(const knit_modules *document, const char *key, const char *text);

/* A whole number that must be there. */
bool knit_gltf_integer(const knit_json *object, const char *key, int32_t low, int32_t *result);
/* The number of one of `count` items, which `key` names in the error. */
bool knit_gltf_index(const knit_json *value, const char *key, size_t count, int32_t *result);
/* Fails for any value but an array; no value will do. */
bool knit_gltf_optional_array(const knit_json *value);
/* Adds or replaces a member. Takes over the value, whose NULL means that memory ran out. */
bool knit_gltf_set(const knit_json *object, const char *key, json_object *value);

/* Visits a value and all in it, parents first, but nothing inside "extras". The visitor may change
 * the members of an object that it is given, or replace a number. */
typedef bool knit_gltf_visitor(void *user, const knit_json *value);
bool knit_gltf_walk(const knit_json *start, knit_gltf_visitor *visit, void *user);

/* Whether a value inside an item of kind `owner` is an index, and into what. */
bool knit_gltf_is_reference(knit_gltf_kind owner, const knit_json *value, knit_gltf_kind *target);
bool knit_gltf_is_extensions(const knit_json *value);

#endif
