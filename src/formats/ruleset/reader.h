/* What the parts of the ruleset reader share. docs/rulesets.md and the schema describe the keys. */
#ifndef KNIT_FORMATS_RULESET_READER_H
#define KNIT_FORMATS_RULESET_READER_H

#include "formats/io/json.h"
#include "formats/io/tile_data.h"
#include "formats/ruleset/ruleset.h"
#include "rules/masks.h"

enum { KNIT_MAX_COORDINATE = 32767 };

typedef struct knit_import {
    const char *name;
    tkn_ruleset *loaded;
    tkn_description
        copy;         /* in the ruleset's arena, sharing nothing, so it can be changed in place */
    uint32_t *sheets; /* the ruleset's index of each of its own */
} knit_import;

typedef struct knit_reader {
    tkn_ruleset *ruleset;
    const tkn_reporter *reporter;
    tkn_error *error;
    knit_import *imports;
    size_t import_count;
    knit_list *slope_steps; /* tkn_derivation: what puts slopes on steps, for every layer to see */
} knit_reader;

/* Zeroed memory that lives with the ruleset; NULL with the error set. */
void *knit_reader_alloc(const knit_reader *reader, size_t count, size_t size);
#define KNIT_READER_NEW(reader, type, count) \
    ((type *)knit_reader_alloc(reader, count, sizeof(type)))

/* These read one key of an object, and leave the result alone if it is not there. */
bool knit_read_choice(const knit_json *object, const char *key, const char *const *words,
                      int32_t *result);
/* The same, for the words that a function gives from 0 up until NULL. */
bool knit_read_named(const knit_json *object, const char *key, const char *(*name_of)(int32_t),
                     int32_t *result);
bool knit_read_string(const knit_reader *reader, const knit_json *object, const char *key,
                      const char **result);
bool knit_read_cell(const knit_json *object, const char *key, int32_t lowest, tkn_cell *result);
bool knit_read_weight(const knit_json *object, double *result);
/* A terrain, a group, "any", or a list of them. */
bool knit_read_terrains(const knit_reader *reader, const knit_json *object, const char *key,
                        tkn_terrain_list *result);

bool knit_find_plane(const knit_reader *reader, const knit_json *node, const char *name,
                     uint32_t *index);
/* A list, or an object, which may be absent but not anything else. */
bool knit_expect_list(const knit_json *node, const char *what);
bool knit_expect_object(const knit_json *node, const char *what);

/* grids.c */
bool knit_read_grid(const knit_reader *reader, const knit_json *root);

/* import*.c: rules from other files. Each step adds to what the ruleset itself has said. */
bool knit_load_imports(knit_reader *reader, const knit_json *root);
/* The first import's description, or NULL. It gives the defaults for the grid and the planes. */
const tkn_description *knit_first_import(const knit_reader *reader);
bool knit_import_terrains(const knit_reader *reader, const knit_json *root);
size_t knit_count_imported_sheets(const knit_reader *reader);
/* They follow the ruleset's own, for which room has been made with theirs. */
bool knit_import_sheets(const knit_reader *reader, size_t own_count);
/* Adds to a list of tkn_layer. `plane` is NULL to find each by its name; `node` has no value for
 * all imports. */
bool knit_import_layers(const knit_reader *reader, const knit_json *node, const uint32_t *plane,
                        knit_list *layers);
/* Adds those of every import to a list of tkn_derivation. */
bool knit_import_derivations(const knit_reader *reader, const knit_json *root, knit_list *list);
void knit_free_imports(const knit_reader *reader);

/* ruleset_terrains.c */
bool knit_read_terrains_and_groups(const knit_reader *reader, const knit_json *root);

/* ruleset_derived.c. Both add to a list of tkn_derivation. `plane` is NULL at the top level. */
bool knit_add_derivation(const knit_reader *reader, knit_list *list, tkn_derivation derivation);
bool knit_read_derived(const knit_reader *reader, const knit_json *object, const uint32_t *plane,
                       knit_list *list);

/* ruleset_slopes.c. All of a layer's slopes share two steps, so that their reaches do not add. */
typedef struct knit_slope_steps {
    knit_list placing, under;
} knit_slope_steps;

/* Adds to the layer's `sets` those for the slopes of the one at `index`. */
bool knit_read_slopes(const knit_reader *reader, const knit_json *object, const tkn_layer *layer,
                      size_t index, knit_list *sets, knit_slope_steps *steps);

/* ruleset_data.c */
#define KNIT_DATA_KEYS "collision", "one_way", "tags", "properties"
/* Lays an object's keys over what `data` has. */
bool knit_read_data(const knit_reader *reader, const knit_json *object, tkn_tile_data *data);
/* Gives them to some cells of a sheet; with NULL, refuses them. */
bool knit_read_cell_data(const knit_reader *reader, const knit_json *object, uint32_t sheet,
                         const tkn_rect *cells);
bool knit_read_sheet_data(const knit_reader *reader, const knit_json *object, uint32_t sheet);

/* ruleset_sets.c */
bool knit_read_set(const knit_reader *reader, const knit_json *node, const tkn_layer *layer,
                   tkn_set *set);

typedef struct knit_set_reader {
    const knit_reader *reader;
    const tkn_layer *layer;
    tkn_set *set;
    knit_scheme scheme;
    int32_t columns; /* for tiles that are given by number */
    int32_t frame_time;
} knit_set_reader;

enum { KNIT_DEFAULT_FRAME_TIME = 200, KNIT_MAX_FRAME_TIME = 3600000 };

bool knit_read_sheet_name(const knit_set_reader *r, const knit_json *object);

/* ruleset_tiles.c */
bool knit_read_symmetry(const knit_json *object, tkn_symmetry *symmetry);
bool knit_read_saddle(const knit_json *object, const char *key, tkn_saddle *saddle);
bool knit_read_frames(const knit_set_reader *r, const knit_json *object, const tkn_frame **result,
                      size_t *count);
/* [column, row], a number in reading order, or a module's name. */
bool knit_read_place(const knit_set_reader *r, const knit_json *node, tkn_cell *cell);
/* Adds a tile, null for none, or a list of tiles, to a list of tkn_art. */
bool knit_read_art(const knit_set_reader *r, const knit_json *node, int32_t mask, knit_list *list);

/* Each of these reads its own keys of a set. */
bool knit_read_mask_tiles(const knit_set_reader *r, const knit_json *object);
bool knit_read_variants(const knit_set_reader *r, const knit_json *object);
bool knit_read_quarter_table(const knit_set_reader *r, const knit_json *object);
bool knit_read_zones(const knit_set_reader *r, const knit_json *object);
bool knit_read_wang_tiles(const knit_set_reader *r, const knit_json *object);
bool knit_read_aliases(const knit_set_reader *r, const knit_json *object);
bool knit_read_patterns(const knit_set_reader *r, const knit_json *object);

#endif
