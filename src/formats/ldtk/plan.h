/* Any rules on their way to LDtk: as its layers, each with one tileset, and its kind of rule. */
#ifndef KNIT_FORMATS_LDTK_PLAN_H
#define KNIT_FORMATS_LDTK_PLAN_H

#include "formats/editors/flat.h"
#include "formats/ldtk/project.h"

enum {
    KNIT_LDTK_SIDE = 2 * TKN_PATTERN_RADIUS + 1,
    KNIT_LDTK_SITES = KNIT_LDTK_SIDE * KNIT_LDTK_SIDE,
    KNIT_LDTK_MIDDLE = KNIT_LDTK_SITES / 2
};

static inline int knit_ldtk_site(int dx, int dy)
{
    return KNIT_LDTK_MIDDLE + dy * KNIT_LDTK_SIDE + dx;
}

typedef struct knit_ldtk_rule {
    /* At each site NULL, or a flag for empty, for each terrain, and for all other values. */
    const uint8_t *accepts[KNIT_LDTK_SITES];
    /* Earlier rules take the cells that would fail `loose` and pass `instead`, so where one entry
     * cannot say the first, the second may stand in. Both may be NULL. */
    const uint8_t *loose, *instead;
    int32_t rank; /* orders a group */
    /* Without its tests. Its parts are cells of the layer's tileset, at LDtk's own offsets. */
    tkn_pattern pattern;
} knit_ldtk_rule;

typedef struct knit_ldtk_group {
    const char *name;
    const tkn_switch *switched; /* or NULL */
    knit_list rules;
} knit_ldtk_group;

typedef struct knit_ldtk_sketch {
    const tkn_tile_layer *tiles;
    const tkn_layer *described;
    const tkn_set *first_set;
    const char *name;
    /* Its tileset: the artist's image, or one that is written because that will not do. */
    tkn_sheet_info sheet;
    bool has_own_image;
    knit_list own_tiles; /* tkn_tile: those of that image */
    const char *opaque_tiles;
    knit_list groups;
    bool differs_at_edges;
} knit_ldtk_sketch;

typedef struct knit_ldtk_plan {
    knit_writer *writer;
    const char *path;
    knit_arena *arena;
    tkn_error *error;
    size_t flag_count;  /* in a rule's `accepts` */
    knit_list sketches; /* lowest first */
} knit_ldtk_plan;

/* plan.c. It also writes the images that are needed. */
bool knit_ldtk_make_plan(knit_ldtk_plan *plan, knit_writer *writer, const char *path);
void knit_ldtk_lose(const knit_ldtk_plan *plan, const knit_ldtk_sketch *sketch, const char *name,
                    const char *what);
knit_ldtk_group *knit_ldtk_add_group(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                                     const char *name);
bool knit_ldtk_add_rule(const knit_ldtk_plan *plan, knit_ldtk_group *group,
                        const knit_ldtk_rule *rule);
/* A tile's place on the layer's tileset. */
bool knit_ldtk_place_tile(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch, tkn_tile tile,
                          tkn_cell *cell);
/* The one terrain that lies all around a plane; KNIT_LDTK_NONE if it extends. False for any other.
 */
bool knit_ldtk_outside_of(const tkn_plane_description *plane, int32_t *terrain);

/* plan_tiles.c: for a set of masks or colours. */
bool knit_ldtk_plan_tiles(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                          const knit_flat_set *set);

/* A value of the IntGrid layer that rules are written for. */
typedef struct knit_ldtk_meaning {
    int32_t value, group;
    size_t flag; /* its place in a rule's `accepts` */
    bool is_new;
} knit_ldtk_meaning;

typedef struct knit_ldtk_builder {
    const knit_ldtk_plan *plan;
    knit_ldtk_project project;
    bool failed; /* memory ran out in json-c */
    bool keeps_ids;
    int32_t next_uid;
    tkn_plane *level; /* for a map: each plane's `wide_values`, as the level will have them */
    /* Of the plane in hand. */
    knit_ldtk_meaning *meanings;
    size_t meaning_count;
} knit_ldtk_builder;

/* build_json.c. After a failure these do nothing. Each value is handed over. */
json_object *knit_ldtk_parse(knit_ldtk_builder *b, const char *format, ...) KNIT_PRINTF(2, 3);
void knit_ldtk_set(knit_ldtk_builder *b, json_object *object, const char *key, json_object *value);
/* A member that already has the value keeps its spelling. Text may be NULL. */
void knit_ldtk_set_number(knit_ldtk_builder *b, json_object *object, const char *key,
                          double number);
void knit_ldtk_set_text(knit_ldtk_builder *b, json_object *object, const char *key,
                        const char *text);
/* The list under a key, made if there is none. */
json_object *knit_ldtk_list_in(knit_ldtk_builder *b, json_object *object, const char *key);
/* An index past the end appends. Gives the item, or NULL. */
json_object *knit_ldtk_insert(knit_ldtk_builder *b, json_object *list, size_t index,
                              json_object *item);
/* Sets a member to a UUID that is the same whenever `scope` and `number` are. */
void knit_ldtk_set_iid(knit_ldtk_builder *b, json_object *object, const char *key,
                       const char *scope, int32_t number);

/* Entries of a pattern that no value passes two of, and that together pass what a site accepts. */
typedef struct knit_ldtk_entries {
    int32_t *entries;
    size_t count;
} knit_ldtk_entries;

/* entries.c. The first puts new values in the groups, after `last_group`, that a plane's rules can
 * best use, and gives the last of those. */
int32_t knit_ldtk_group_values(const knit_ldtk_builder *b, uint32_t plane, int32_t last_group);
bool knit_ldtk_list_entries(const knit_ldtk_builder *b, const knit_ldtk_rule *rule, int site,
                            knit_ldtk_entries *list);

/* A rule, and the LDtk rules that it becomes. Each of those forms picks one entry at each site. */
typedef struct knit_ldtk_forms {
    const knit_ldtk_rule *rule;
    knit_ldtk_entries sites[KNIT_LDTK_SITES];
    knit_list chosen;  /* uint64_t: with a digit for each site, the first lowest */
    bool lacks_unused; /* it has only the forms that the level needs */
    bool lacks_some;   /* whether needed or not */
} knit_ldtk_forms;

/* forms.c: for each rule of each of a sketch's groups. NULL with the error set. */
knit_ldtk_forms *knit_ldtk_choose_forms(const knit_ldtk_builder *b, const knit_ldtk_sketch *sketch);

/* write_rules.c. Adds or replaces the sketch's groups in a layer's definition. */
bool knit_ldtk_write_groups(knit_ldtk_builder *b, const knit_ldtk_sketch *sketch, int32_t grid_size,
                            json_object *layer);
/* The group of a layer's definition that one of ours became, or NULL. */
json_object *knit_ldtk_written_group(json_object *layer, const knit_ldtk_group *group);

/* Where a plane or a sketch is in the project. */
typedef struct knit_ldtk_placed {
    json_object *layer;
    const knit_ldtk_sketch *sketch; /* NULL for an IntGrid layer without rules */
    uint32_t plane;
} knit_ldtk_placed;

/* write_layers.c: adds or updates the tilesets and the layers' definitions, and lists those. */
bool knit_ldtk_write_layers(knit_ldtk_builder *b, knit_list *placed);
/* Some of its steps, by themselves. */
bool knit_ldtk_use_tileset(knit_ldtk_builder *b, const knit_ldtk_sketch *sketch, int32_t *uid);
const char *knit_ldtk_free_identifier(knit_ldtk_builder *b, json_object *list, const char *name);
json_object *knit_ldtk_add_entity_layer(knit_ldtk_builder *b, const char *name, size_t position);

/* write_figures.c: once the level is complete, adds a world's places and doodads. */
bool knit_ldtk_write_figures(knit_ldtk_builder *b, const knit_list *placed);

#endif
