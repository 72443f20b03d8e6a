/* The compiled form: what the compiler writes and the solver reads. No scheme is named here;
 * each is only a different filling of these tables. docs/architecture.md walks through them. */
#ifndef KNIT_RULES_COMPILED_H
#define KNIT_RULES_COMPILED_H

#include "base/arena.h"
#include "grid/stencil.h"
#include "rules/derived.h"
#include "rules/match_rules.h"
#include "rules/patterns.h"
#include "rules/wang.h"
#include "tileknit/inspect.h"

enum {
    KNIT_KEY_BITS = 8,
    KNIT_KEY_COUNT = 1 << KNIT_KEY_BITS,
    KNIT_MAX_TABLE_ROWS = 256,
    KNIT_CLASSES_PER_RELATION = 8,
    KNIT_MAX_CHAIN_DEPTH = 16
};

/* The keys that a cell can have: the neighbours that match it, those that it blends into, and
 * those that blend into it. */
enum { KNIT_MATCHES, KNIT_BLENDS, KNIT_GUESTS, KNIT_KEY_KINDS };

/* Up to eight classes, one to a bit: those that each terrain is in, and those that a cell of
 * each terrain looks for around itself. */
typedef struct knit_relation {
    knit_terrain_table is[KNIT_KEY_KINDS], seeks;
    bool sided;    /* its classes are the eight directions, each tested only that way: for slopes */
    bool all_seek; /* every cell that is drawn seeks every class, so `seeks` need not be read */
} knit_relation;

/* One bit of the key: is what lies that way in a class that the cell seeks, among `classes`? */
typedef struct knit_test {
    uint8_t direction, classes;
} knit_test;

/* The classes of a pass on corners. ABOVE is never tested: it puts a terrain's byte in stacking
 * order, for vertices that take the lowest or the highest. */
enum { KNIT_COVERED = 1, KNIT_PRESENT = 2, KNIT_ABOVE = 4 };

enum { KNIT_MAX_FOLDED = 256 };

/* A table with its repeats folded away, small enough to look up with byte shuffles. Most keys
 * differ in bits that their scheme ignores: a blob's 256 fold to 64.
 *     index = ((low[key & 15] + high[key >> 4]) & varies[row]) + start[row] */
typedef struct knit_folded_table {
    uint8_t low[16], high[16], varies[16], start[16];
    uint32_t count;
    uint32_t used_bytes; /* a bit for each byte of an entry that is ever other than 0 */
    uint8_t bytes[4][KNIT_MAX_FOLDED];
} knit_folded_table;

/* Indexed by row and key. fold.c fills in all but the entries. */
typedef struct knit_table {
    uint32_t *entries;
    const knit_choice *choices;      /* the pass's */
    const knit_folded_table *folded; /* the same again, or NULL if it does not fold */
    /* The rolls after which any list moves on to its next variant cut all rolls into ranges.
     * `spread` has each entry's tile for each range, or is NULL if that would be too many. */
    const int32_t *cuts;
    uint32_t cut_count;
    const tkn_tile *spread;
} knit_table;

/* A Wang set's table again, indexed by the colours themselves. They are the digits, highest first,
 * of a row and then of a key. */
typedef struct knit_color_table {
    knit_table table; /* no entries if the set has too many mixes of colours */
    uint8_t directions[TKN_DIRECTION_COUNT];
    uint8_t base, row_places, places;
} knit_color_table;

/* What the members of a pass with rules make of each situation. Those that decide alike share a
 * table of KNIT_NEIGHBOURHOOD_COUNT entries in each array, or one for each part of a column. */
typedef struct knit_decisions {
    knit_terrain_table table_of, first_row; /* by member */
    /* The low byte of the slot, and above it the sides that a host may join. */
    const uint16_t *verdicts;
    const uint16_t *rows; /* its high byte; NULL if each member has just one row */
} knit_decisions;

/* A set has a slot for each thing that it can draw: a mask, a rule, or a Wang tile's colours. */
enum { KNIT_NO_SLOT = 0xFFFF, KNIT_EMPTY_SLOT = KNIT_MASK_COUNT };

typedef struct knit_slot_note {
    uint16_t source; /* the slot whose art it uses */
    bool gap;        /* that art is only the nearest */
} knit_slot_note;

/* What remains of a set once compiled. */
typedef struct knit_compiled_set {
    tkn_set_id id;
    tkn_family masks; /* what its slots are masks of, or 0; a fill beneath corners has CORNER */
    tkn_shape shape;
    tkn_bit_values bits;
    bool invert;
    bool runs, runs_touch; /* it is a wall of columns; and it has terrains that it touches */
    size_t slot_count;
    knit_slot_note *notes;
    knit_match_rules match;
    knit_wang wang;
} knit_compiled_set;

static inline knit_scheme knit_masks_of(const knit_compiled_set *set)
{
    return (knit_scheme){set->masks, set->shape};
}

/* A set's place in a pass. */
typedef struct knit_member {
    const knit_compiled_set *set; /* NULL for cells that none draws */
    uint32_t first_entry;
} knit_member;

typedef enum { KNIT_BY_STENCIL, KNIT_BY_COLORS, KNIT_BY_PATTERNS } knit_matcher;

/* Values beyond the anchors of a window's tiles that those read. */
typedef struct knit_border {
    int32_t left, top, right, bottom, below, above;
} knit_border;

typedef struct knit_pass {
    tkn_tile_layer layer;
    const char *layer_name, *set_name; /* what its name was made of */
    uint32_t salt;
    int32_t lift; /* the part of its offset_y that does not move its tiles' feet */
    knit_matcher matcher;
    knit_stencil stencil;
    knit_border border; /* the stencil's, and more for chains, columns and patterns */

    knit_test tests[KNIT_KEY_BITS];
    const knit_relation *relations; /* their keys are or-ed together */
    size_t relation_count;
    /* With rules, keys go through each member's verdicts; without, the member and the key of
     * matches are the table's row and column as they stand. */
    bool has_rules;
    bool has_runs;       /* never with rules */
    int32_t chain_depth; /* rounds of hosts hearing from their guests */
    knit_decisions decisions;

    /* By the cell's own terrain. A pass on corners has no such table and seeks every class; if it
     * is `stacked`, its member is 1 where a corner is PRESENT. */
    knit_terrain_table member_of;
    bool stacked;
    size_t member_count;
    knit_member *members;

    size_t row_count;
    knit_table table; /* tiles or, when there are `choices`, the starts of lists there */
    knit_color_table by_colors;
    knit_choice *choices;
    size_t choice_count;
    uint8_t *member_of_row;
    uint16_t *slots; /* of each entry */
    bool has_gaps;

    knit_patterns patterns;
    bool has_shapes; /* some tile of its described layer has */

    /* For its own plane, then any others that its patterns read. */
    knit_derivation derivations[KNIT_MAX_PATTERN_PLANES];
    knit_margin margin; /* the furthest that those look beyond the border */
} knit_pass;

/* The pass's set, if it reads that plane and its colours can be put between one another. */
static inline const knit_wang *knit_wang_with_transitions(const knit_pass *pass, uint32_t plane)
{
    return pass->matcher == KNIT_BY_COLORS && pass->layer.plane == plane &&
                   pass->members->set->id.family != TKN_FAMILY_WANG_EDGE
               ? &pass->members->set->wang
               : NULL;
}

typedef enum {
    KNIT_CUT_NONE,     /* cells[0] as it was drawn */
    KNIT_CUT_QUARTERS, /* each quarter from its own cell */
    KNIT_CUT_RISING,   /* cells[0] above the diagonal from bottom left to top right, [3] below */
    KNIT_CUT_FALLING   /* the same about the other diagonal */
} knit_cut;

/* How to make a tile from a sheet. It has no padding, so it can be hashed and compared as bytes. */
typedef struct knit_recipe {
    uint32_t sheet;
    uint8_t cut;
    uint8_t overlap;  /* each half of a diagonal cut also shows beneath the other */
    uint16_t missing; /* a bit for each quarter that is left clear */
    tkn_cell cells[4];
    knit_transform transforms[4]; /* of each of those cells, before it is cut */
} knit_recipe;

typedef struct knit_sheet {
    tkn_sheet_info info;
    tkn_sheet drawn;            /* the source's geometry, with defaults filled in */
    const knit_recipe *recipes; /* for the tiles of an assembled sheet */
    size_t recipe_count;
} knit_sheet;

typedef struct knit_data_entry {
    tkn_tile tile;
    tkn_tile_data data;
} knit_data_entry;

struct tkn_rules {
    knit_arena arena;
    tkn_rules_info info;
    tkn_terrain *terrains;
    tkn_plane_description *planes;
    knit_compiled_set *sets;
    size_t set_count;
    knit_pass *passes; /* one for each tile layer */
    knit_step *steps;  /* the description's, then each layer's own */
    size_t step_count;
    knit_sheet *sheets;
    const tkn_animation *animations;
    size_t animation_count;
    const knit_data_entry *tile_data; /* in order of knit_data_rank */
    size_t tile_data_count;
    int32_t shape_reach; /* the most tiles by which two can be apart while their shapes touch */
    /* With quarter tiles the tables hold indexes into this: TL, TR, BL, BR for each. */
    const tkn_tile *quarters;
};

/* By number, and then by transform. */
static inline uint32_t knit_data_rank(tkn_tile tile)
{
    return tile << 6 | tile >> 26;
}

/* The layer must be one of the rules' own. */
static inline uint32_t knit_index_of_layer(const tkn_rules *rules, const tkn_tile_layer *layer)
{
    return (uint32_t)((const knit_pass *)(const void *)layer - rules->passes);
}

/* The poses that tiles of a shape are asked for in: a mesh turns its triangles to suit the art. */
static inline int knit_pose_count(const tkn_rules *rules, tkn_shape shape)
{
    return knit_shapes[shape].pose_bit && rules->info.grid.kind != TKN_GRID_MESH ? 2 : 1;
}

/* How many of the two sides of an axis wrap. */
static inline int knit_wrapping_sides(const tkn_outside *outside, int axis)
{
    const tkn_outside_side sides[3][2] = {{outside->left, outside->right},
                                          {outside->top, outside->bottom},
                                          {outside->below, outside->above}};
    return (sides[axis][0].mode == TKN_OUTSIDE_WRAP) + (sides[axis][1].mode == TKN_OUTSIDE_WRAP);
}

bool knit_check_outside(const tkn_outside *outside, tkn_error *error);

/* "empty", "any", or "terrain" for one without a name. */
const char *knit_terrain_name(const tkn_rules *rules, tkn_terrain_id id);

#endif
