/* The compiled form: what the compiler writes and the solver reads. No scheme is named here;
 * each is only a different filling of these tables. docs/architecture.md walks through them. */
#ifndef KNIT_RULES_COMPILED_H
#define KNIT_RULES_COMPILED_H

#include "base/arena.h"
#include "grid/stencil.h"
#include "tileknit/rules.h"

enum {
    KNIT_KEY_BITS = 8,
    KNIT_KEY_COUNT = 1 << KNIT_KEY_BITS,
    KNIT_MAX_TABLE_ROWS = 256,
    KNIT_CLASSES_PER_RELATION = 8,
    KNIT_TABLE_PADDING = 16
};

/* A byte for each terrain. Ids past the end read the last entry, and the storage is padded to a
 * multiple of KNIT_TABLE_PADDING for vector loads. */
typedef struct knit_terrain_table {
    const uint8_t *bytes;
    uint32_t count;
} knit_terrain_table;

/* Up to eight classes, one to a bit: those that each terrain is in, and those that a cell of
 * each terrain looks for around itself. */
typedef struct knit_relation {
    knit_terrain_table is, seeks;
} knit_relation;

/* One bit of the key: is the site in a class that the cell seeks, among `classes`? */
typedef struct knit_test {
    knit_site site;
    uint8_t classes;
} knit_test;

/* A list of variants: the first whose `last` is not below a 31-bit roll is chosen. */
typedef struct knit_choice {
    int32_t last;
    tkn_tile tile;
} knit_choice;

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

/* Indexed by row and key. */
typedef struct knit_table {
    uint32_t *entries;
    const knit_folded_table *folded; /* the same again, or NULL if it does not fold */
} knit_table;

typedef struct knit_pass {
    tkn_tile_layer layer;
    uint32_t salt;

    knit_test tests[KNIT_KEY_BITS];
    const knit_relation *relations; /* their keys are or-ed together */
    size_t relation_count;

    knit_terrain_table row_of; /* the cell's own terrain picks a row of the table */
    size_t row_count;
    knit_table table; /* tiles or, when there are `choices`, the starts of lists there */
    knit_choice *choices;
    size_t choice_count;
    knit_table gaps; /* 0, or a gap's index plus one; it has no entries if no mask lacks art */
} knit_pass;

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
} knit_recipe;

typedef struct knit_sheet {
    tkn_sheet_info info;
    tkn_sheet drawn;            /* the source's geometry, with defaults filled in */
    const knit_recipe *recipes; /* for the tiles of an assembled sheet */
    size_t recipe_count;
} knit_sheet;

struct tkn_rules {
    knit_arena arena;
    tkn_rules_info info;
    const char **terrain_names;
    tkn_outside *outsides; /* for each plane */
    knit_pass *passes;     /* one for each tile layer */
    knit_sheet *sheets;
    const tkn_gap *gaps;
    const tkn_animation *animations;
    size_t animation_count;
    /* With quarter tiles the tables hold indexes into this: TL, TR, BL, BR for each. */
    const tkn_tile *quarters;
};

#endif
