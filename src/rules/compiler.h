/* What the stages of the compiler share. In order: validate, gather each set's art, build the
 * passes, then number the tiles. */
#ifndef KNIT_RULES_COMPILER_H
#define KNIT_RULES_COMPILER_H

#include "base/error.h"
#include "rules/compiled.h"
#include "rules/masks.h"

/* Until tiles are numbered, tables hold handles: a recipe's index plus one, or 0 for no tile. */
typedef uint32_t knit_handle;

enum { KNIT_RECIPE_BUCKETS = 1024 };

typedef struct knit_catalog {
    knit_list entries;
    knit_list animations;
    knit_handle buckets[KNIT_RECIPE_BUCKETS];
} knit_catalog;

typedef struct knit_compiler {
    tkn_description description; /* with defaults filled in */
    tkn_rules *rules;
    knit_arena scratch;
    tkn_error *error;
    knit_catalog *catalog;
    knit_list passes; /* knit_pass */
    knit_list gaps;   /* tkn_gap */
    /* Entries in a table by terrain: empty, the declared terrains, and one for all other ids. */
    size_t id_count;
    uint8_t *spare_flags; /* id_count of them, for joins.c */
} knit_compiler;

typedef struct knit_candidate {
    int mask; /* KNIT_EMPTY_SLOT for the empty tile of a set on cells */
    knit_recipe recipe;
    double weight;
    tkn_saddle saddle;
    const tkn_frame *frames;
    size_t frame_count;
    knit_handle handle;
} knit_candidate;

enum { KNIT_EMPTY_SLOT = KNIT_MASK_COUNT, KNIT_SLOT_COUNT };

/* The tiles that can be drawn for one mask. */
typedef struct knit_slot {
    const knit_candidate *candidates;
    size_t count;
    uint32_t gap; /* if they are another mask's, the gap's index plus one */
} knit_slot;

typedef struct knit_set {
    const tkn_set *described;
    uint32_t layer, index;
    const char *name;
    const tkn_layout *layout; /* NULL for a table of the user's */
    tkn_family family;
    bool on_corners; /* its masks are corner masks, as those of a fill beneath a corner set are */
    knit_slot slots[KNIT_SLOT_COUNT];
} knit_set;

/* validate.c */
bool knit_validate(knit_compiler *compiler);
bool knit_check_outside(const tkn_outside *outside, tkn_error *error);

/* set_art.c: fills a set's slots. */
bool knit_gather_art(knit_compiler *compiler, knit_set *set);

/* derived_art.c: `list` holds knit_candidate. */
bool knit_settle_saddles(knit_compiler *compiler, const knit_set *set, knit_list *list);
bool knit_spread_fill(knit_compiler *compiler, knit_list *list);
bool knit_fill_gaps(knit_compiler *compiler, knit_set *set);

/* joins.c: each sets flags in an array of id_count. */
void knit_mark_drawn(const knit_compiler *compiler, const tkn_set *set, uint8_t *flags);
void knit_mark_joined(const knit_compiler *compiler, const knit_set *set, uint8_t *flags);

/* passes.c */
bool knit_build_passes(knit_compiler *compiler, const knit_set *sets, size_t count);

/* fold.c */
bool knit_fold_table(knit_compiler *compiler, knit_table *table, size_t rows);

/* catalog.c */
bool knit_catalog_add(knit_compiler *compiler, const knit_recipe *recipe, knit_handle *handle);
bool knit_catalog_animate(knit_compiler *compiler, const knit_set *set,
                          const knit_candidate *candidate);
bool knit_number_tiles(knit_compiler *compiler);

#endif
