/* What the stages of the compiler share. In order: validate, fill each set's slots with art,
 * build the passes, then number the tiles. */
#ifndef KNIT_RULES_COMPILE_COMPILER_H
#define KNIT_RULES_COMPILE_COMPILER_H

#include "base/error.h"
#include "rules/compiled.h"

/* Until tiles are numbered, tables hold handles: a recipe's index plus one, or 0 for no tile,
 * with a tile's transform bits above. */
typedef uint32_t knit_handle;

enum { KNIT_RECIPE_BUCKETS = 1024 };

typedef struct knit_catalog_entry {
    knit_recipe recipe;
    knit_handle next_in_bucket;
} knit_catalog_entry;

/* Its tile and frames are handles until numbering. */
typedef struct knit_animation_entry {
    tkn_animation animation;
    const tkn_set_id *set;
} knit_animation_entry;

/* A tile as a set draws it, or one whose cell has data. */
typedef struct knit_tile_use {
    knit_handle tile;
    const struct knit_set *set; /* or NULL */
    int slot;
    int quarter; /* of the whole that the slot draws, for a quarter tile */
    knit_transform transform;
} knit_tile_use;

typedef struct knit_catalog {
    knit_list entries;
    knit_list animations;
    knit_list uses; /* if the description has any tile data */
    knit_handle buckets[KNIT_RECIPE_BUCKETS];
} knit_catalog;

typedef struct knit_candidate {
    int slot;
    knit_recipe recipe;
    knit_transform transform;
    double weight;
    tkn_saddle saddle;
    tkn_symmetry symmetry;
    const tkn_frame *frames;
    size_t frame_count;
    knit_handle handle;
} knit_candidate;

typedef struct knit_slot {
    const knit_candidate *candidates;
    size_t count;
} knit_slot;

typedef struct knit_set {
    const tkn_set *described;
    const tkn_layer *layer;
    const tkn_layout *layout; /* or NULL */
    tkn_family family;
    tkn_shape shape;
    tkn_family beneath; /* of the masks that a set of rules falls back on, or 0 */
    bool on_corners; /* its masks are corner masks, as those of a fill beneath a corner set are */
    knit_list candidates;
    knit_slot *slots;
    knit_compiled_set *compiled;
    bool shadows_guest; /* it draws the terrain of some other set that blends */
    int32_t depth;      /* the longest chain of guests that leads to it */
} knit_set;

static inline knit_scheme knit_scheme_of(const knit_set *set)
{
    return (knit_scheme){set->family, set->shape};
}

typedef struct knit_compiler {
    tkn_description description; /* with defaults filled in */
    tkn_rules *rules;
    knit_arena scratch;
    tkn_error *error;
    knit_catalog *catalog;
    knit_set *sets; /* of all layers, in order */
    size_t set_count;
    knit_list passes; /* knit_pass */
    /* Entries in a table by terrain: empty, the declared terrains, and one for all other ids. */
    size_t id_count;
    bool has_forms;          /* some terrain has a slope, or counts as another */
    bool has_data;           /* some set or sheet has tile data */
    uint8_t *spare_flags[2]; /* id_count of each; cleared before each use */
} knit_compiler;

/* compile.c. These give zeroed memory, or NULL with the error set. */
void *knit_keep(knit_compiler *compiler, size_t count, size_t size);
void *knit_borrow(knit_compiler *compiler, size_t count, size_t size);
#define KNIT_KEEP(compiler, type, count) ((type *)knit_keep(compiler, count, sizeof(type)))
#define KNIT_BORROW(compiler, type, count) ((type *)knit_borrow(compiler, count, sizeof(type)))
/* Replaces a string, if there is one, with a copy that lives with the rules. */
bool knit_keep_string(knit_compiler *compiler, const char **text);
bool knit_keep_table(knit_compiler *compiler, const uint8_t *bytes, knit_terrain_table *table);

/* validate.c */
bool knit_validate(knit_compiler *compiler);
bool knit_check_range(const char *what, int64_t value, int64_t low, int64_t high, tkn_error *error);
bool knit_check_array(const char *what, const void *items, size_t count, size_t limit,
                      tkn_error *error);

/* validate_data.c */
bool knit_check_set_data(knit_compiler *compiler, const tkn_tile_data *data);
bool knit_check_sheet_data(knit_compiler *compiler, const tkn_sheet *sheet);

/* set_options.c: finds a set's layout and family, and refuses options that its family lacks. */
bool knit_settle_family(knit_compiler *compiler, knit_set *set);

/* set_shapes.c: finds the shape of a set's tiles, and refuses what cannot be done on it. */
bool knit_settle_shape(knit_compiler *compiler, knit_set *set);
bool knit_check_symmetry(const knit_compiler *compiler, const knit_set *set, tkn_symmetry symmetry);
/* Whether a sheet's tiles can be transformed so and still cover their cells. */
bool knit_check_turn(const knit_compiler *compiler, const knit_set *set, uint32_t sheet_index,
                     tkn_transform transform);
/* Once every set has its tiles: whether a cell is the same size along the axes that they exchange.
 */
bool knit_check_cube_size(const knit_compiler *compiler);
/* Fails unless each pose that is needed has some art. */
bool knit_check_poses(const knit_compiler *compiler, const knit_set *set, const bool drawn[2]);

/* candidates.c: what every kind of set does with its art. */
static inline double knit_real_weight(double weight)
{
    return weight == TKN_NONE ? 0 : weight == 0 ? 1 : weight;
}
/* The set as first drawn is copy 0. */
tkn_copy knit_copy_of(const knit_set *set, size_t index);
knit_candidate knit_candidate_of(const knit_set *set, const tkn_art *art, tkn_copy copy, int slot);
bool knit_add_candidate(knit_compiler *compiler, knit_set *set, const knit_candidate *candidate);
/* Moves the candidate's transform into its recipe. */
void knit_bake_transform(knit_candidate *candidate);
/* Sorts the candidates into that many slots, and enters them in the catalog. */
bool knit_fill_slots(knit_compiler *compiler, knit_set *set, size_t slot_count);
void knit_substitute(knit_set *set, size_t slot, size_t nearest);

/* Each of these fills the slots of one kind of set. */
bool knit_gather_masks(knit_compiler *compiler, knit_set *set);
bool knit_gather_rules(knit_compiler *compiler, knit_set *set);
bool knit_gather_wang(knit_compiler *compiler, knit_set *set);

/* derived_tiles.c. `move` gives the slot that a slot becomes, or -1 on failure. */
typedef int knit_slot_mover(void *user, int slot, knit_transform transform);
bool knit_apply_symmetry(knit_compiler *compiler, knit_set *set, knit_slot_mover *move, void *user);
/* `slots` has the slot, or -1, of each corner mask. */
bool knit_settle_saddles(knit_compiler *compiler, knit_set *set, const int slots[16]);
bool knit_spread_fill(knit_compiler *compiler, knit_set *set);
bool knit_fill_gaps(knit_compiler *compiler, knit_set *set);

/* joins.c: each sets flags in an array of id_count. */
void knit_mark_list(const knit_compiler *compiler, tkn_terrain_list list, uint8_t *flags);
void knit_mark_drawn(const knit_compiler *compiler, const knit_set *set, uint8_t *flags);
void knit_mark_joined(const knit_compiler *compiler, const knit_set *set, uint8_t *flags);
/* This one expects clear flags. */
void knit_mark_blends(const knit_compiler *compiler, const knit_set *set, uint8_t *flags);
bool knit_is_host(const knit_compiler *compiler, const knit_set *host, const knit_set *guest);
/* Sets each set's depth, and refuses a cycle of hosts. */
bool knit_measure_chains(knit_compiler *compiler);

/* pass_builder.c and the files that use it: each adds one pass. */
size_t knit_count_sharing(knit_compiler *compiler, const knit_set *sets, size_t count);
bool knit_build_on_cells(knit_compiler *compiler, knit_set *sets, size_t count);
bool knit_build_on_corners(knit_compiler *compiler, knit_set *set);
bool knit_build_wang(knit_compiler *compiler, knit_set *set);
bool knit_build_compound(knit_compiler *compiler, knit_set *set);
bool knit_build_patterns(knit_compiler *compiler, knit_set *set);

/* pattern_sets.c. The first adds the list to `classes`, unless it is there. */
bool knit_find_class(knit_compiler *compiler, tkn_terrain_list terrains, uint32_t source,
                     knit_pattern_class *classes, size_t *count, uint8_t *index);
/* A picture is typed as the map is around cell 0,0, and keeps that shape wherever it is tried. */
knit_site knit_site_from_odd_cell(const tkn_grid *grid, knit_site site);

/* derivations.c, once the passes are named. */
bool knit_compile_derivations(knit_compiler *compiler);

/* fold.c and decisions.c: a finished pass's tables again, in the forms that the kernels read. */
bool knit_fold_tables(knit_compiler *compiler, knit_pass *pass);
bool knit_gather_decisions(knit_compiler *compiler, knit_pass *pass);

/* catalog.c: sets the candidate's handle; its use and its frames are entered separately. */
bool knit_catalog_add(knit_compiler *compiler, knit_candidate *candidate);
bool knit_catalog_use(knit_compiler *compiler, const knit_set *set,
                      const knit_candidate *candidate);

/* numbering.c */
bool knit_number_tiles(knit_compiler *compiler);

/* tile_data.c: the last step of numbering. `tiles` has `parts` entries for each handle. */
bool knit_compile_tile_data(knit_compiler *compiler, const tkn_tile *tiles, size_t parts);

/* terrain_shapes.c */
enum { KNIT_MAX_TERRAIN_SHAPES = 8, KNIT_MAX_SHAPE_POINTS = 8 };

typedef struct knit_terrain_shapes {
    tkn_polygon polygons[KNIT_MAX_TERRAIN_SHAPES];
    tkn_xy points[KNIT_MAX_TERRAIN_SHAPES][KNIT_MAX_SHAPE_POINTS];
    size_t count;
} knit_terrain_shapes;

/* Whether a slot is for places without the set's terrain. */
bool knit_is_empty_slot(const knit_set *set, int slot);
tkn_slope knit_slope_of_set(const knit_compiler *compiler, const knit_set *set);
/* The FULL shape of a use, in the pixels of its whole tile's art; or with `rim` above 0, its RIM.
 * With `whole_cell` it makes no difference where the terrain is. */
void knit_shape_terrain(const knit_compiler *compiler, const knit_tile_use *use,
                        const tkn_sheet *sheet, double rim, bool whole_cell,
                        knit_terrain_shapes *shapes);

#endif
