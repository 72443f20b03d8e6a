/* An LDtk project in memory: its JSON, and an index of the parts that auto-layers use. */
#ifndef KNIT_FORMATS_LDTK_PROJECT_H
#define KNIT_FORMATS_LDTK_PROJECT_H

#include "formats/editors/editor.h"

#define KNIT_LDTK_VERSION(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))

enum {
    KNIT_LDTK_NONE = -1, /* for a uid */
    KNIT_LDTK_MAX_PIXELS = 8191,
    /* In a rule's pattern, group g is (g + 1) * KNIT_LDTK_GROUP. */
    KNIT_LDTK_GROUP = 1000,
    KNIT_LDTK_ANYTHING = 1000001
};

typedef struct knit_ldtk_file {
    const char *path;
    json_object *root;
    json_object *as_read; /* in a project that is being edited */
} knit_ldtk_file;

typedef struct knit_ldtk_tileset {
    json_object *json;
    int32_t uid;
    const char *name, *image, *opaque_tiles; /* the last two may be NULL */
    int32_t width, height, tile_size, spacing, padding;
    int32_t columns; /* as LDtk numbers tiles: a part of one counts */
} knit_ldtk_tileset;

static inline int32_t knit_ldtk_tiles_across(int32_t pixels, int32_t tile, int32_t padding,
                                             int32_t spacing)
{
    return pixels > 2 * padding ? (pixels - 2 * padding - 1) / (tile + spacing) + 1 : 1;
}

typedef struct knit_ldtk_value {
    int32_t value, group;
    const char *name, *color; /* either may be NULL */
} knit_ldtk_value;

typedef struct knit_ldtk_layer {
    knit_json node;
    const char *name;
    bool is_int_grid, is_auto_layer;
    int32_t uid, grid_size, offset_x, offset_y;
    int32_t killer_uid, biome_uid;
    double opacity, pivot_x, pivot_y;
    const struct knit_ldtk_layer *source; /* an IntGrid layer is its own; it may be NULL */
    const knit_ldtk_tileset *tileset;     /* or NULL */
    knit_ldtk_value *values;
    size_t value_count;
} knit_ldtk_layer;

typedef struct knit_ldtk_level {
    json_object *entry; /* in the project's own file */
    const char *name, *world;
    knit_ldtk_file file; /* of an external level, once it is loaded */
    knit_json node;      /* with its layers, once it is loaded */
} knit_ldtk_level;

typedef struct knit_ldtk_project {
    knit_arena arena;
    knit_ldtk_file file;
    int32_t version;
    knit_ldtk_tileset *tilesets;
    size_t tileset_count;
    knit_ldtk_layer *layers; /* topmost first */
    size_t layer_count;
    knit_ldtk_level *levels;
    size_t level_count;
    tkn_error *error;
} knit_ldtk_project;

/* project.c. Close it either way. */
bool knit_ldtk_open(knit_ldtk_project *project, const char *path, bool editing, tkn_error *error);
void knit_ldtk_close(knit_ldtk_project *project);
/* Makes the index of tilesets and layers anew from the JSON. */
bool knit_ldtk_index_definitions(knit_ldtk_project *project);
bool knit_ldtk_index_levels(knit_ldtk_project *project);
/* These give NULL, and no error, for what is not there. */
const knit_ldtk_tileset *knit_ldtk_tileset_of(const knit_ldtk_project *project, int32_t uid);
const knit_ldtk_layer *knit_ldtk_layer_named(const knit_ldtk_project *project, const char *name);
/* An IntGrid layer or an auto-layer that the user named; NULL with the error set. */
const knit_ldtk_layer *knit_ldtk_find_layer(const knit_ldtk_project *project, const char *name);
/* Passes `ok` on, having put the place in front of the error if it is false. */
bool knit_ldtk_in_layer(const knit_ldtk_project *project, const knit_ldtk_layer *layer, bool ok);

/* An object's members. A list may be missing or null. */
bool knit_ldtk_list(const knit_json *object, const char *key, knit_json *list);
bool knit_ldtk_required(const knit_json *object, const char *key, int32_t low, int32_t high,
                        int32_t *result);
/* NULL for anything but a line of text. */
const char *knit_ldtk_text(json_object *object, const char *key);
/* 0 for anything but a list. */
size_t knit_ldtk_length(json_object *list);
/* The first item of a list whose `key` is that number, or NULL. */
json_object *knit_ldtk_item_with(json_object *list, const char *key, int32_t number);

/* One layer in one level. */
typedef struct knit_ldtk_instance {
    const knit_ldtk_level *level;
    const knit_ldtk_layer *layer;
    knit_json node; /* with no value if the level lacks the layer */
    int32_t width, height, seed, offset_x, offset_y;
    const knit_ldtk_tileset *tileset; /* NULL if the layer has none */
} knit_ldtk_instance;

/* levels.c. By name, as "World/Level" or by iid, and loaded; NULL gives the first. */
knit_ldtk_level *knit_ldtk_find_level(knit_ldtk_project *project, const char *name);
bool knit_ldtk_load_level(knit_ldtk_project *project, knit_ldtk_level *level);
/* `level` may be NULL. */
bool knit_ldtk_read_instance(const knit_ldtk_project *project, const knit_ldtk_level *level,
                             const knit_ldtk_layer *layer, knit_ldtk_instance *instance);
bool knit_ldtk_read_values(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                           knit_arena *arena, tkn_plane *plane);
/* Whether a group of rules can differ from level to level, or is off. */
bool knit_ldtk_has_switch(json_object *group);
/* Its switches are those groups, in order. */
bool knit_ldtk_read_context(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                            knit_arena *arena, tkn_context *context);

/* read_patterns.c: a layer's rules as a set, with cells numbered as on that tileset. */
bool knit_ldtk_read_set(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                        knit_arena *arena, tkn_set *set);
/* The pixels by which a stamp moves the tile that is `at` cells from its first, of `last` + 1. */
static inline int32_t knit_ldtk_stamp_offset(int32_t at, int32_t last, double pivot,
                                             double tile_pivot, int32_t grid_size)
{
    return (int32_t)((at - pivot * last + tile_pivot) * grid_size);
}

/* read_rules.c: describes some layers, lowest first, each of which has a source and a tileset. */
bool knit_ldtk_describe(const knit_ldtk_project *project, const knit_ldtk_instance *instances,
                        size_t count, tkn_ruleset *ruleset);
bool knit_ldtk_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                          tkn_error *error);

/* read_map.c */
bool knit_ldtk_read_map(knit_map_reader *reader);

/* bake.c: mends one layer's autoLayerTiles in every level that is `chosen`, or in all for NULL.
 * Stale cells are told to `retiling`, which may be NULL. */
bool knit_ldtk_bake(knit_ldtk_project *project, const knit_ldtk_layer *layer,
                    const knit_ldtk_level *chosen, knit_retiling *retiling);

/* save.c. Makes the paths in a project that is being edited lead from `path`. */
bool knit_ldtk_move(knit_ldtk_project *project, const char *path);
/* Writes such a project, with its external levels. */
bool knit_ldtk_save(knit_ldtk_project *project, const char *path, knit_outputs *outputs);

/* print_json.c. Where `value` is as `as_read`, which was parsed from `text`, that text is kept.
 * Both are NULL for a new file. */
void knit_ldtk_print_json(knit_output *output, json_object *value, json_object *as_read,
                          const char *text);
/* A list given as text, with a newline after each item, which takes far less memory than a tree. */
json_object *knit_ldtk_printed_list(const char *lines);

/* write_project.c */
bool knit_write_ldtk(knit_writer *writer, const char *path);

#endif
