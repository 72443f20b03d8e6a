/* The smallest set of tiles that a scheme needs, and the files that start an artist on it. */
#ifndef KNIT_FORMATS_TEMPLATE_TEMPLATE_H
#define KNIT_FORMATS_TEMPLATE_TEMPLATE_H

#include "formats/io/outputs.h"
#include "formats/ruleset/ruleset.h"
#include "rules/masks.h"

typedef struct knit_template_tile {
    uint8_t colors[TKN_DIRECTION_COUNT];
    bool pose;
} knit_template_tile;

typedef struct knit_template {
    tkn_template_options options; /* with defaults filled in */
    knit_grid_choice choice;
    tkn_grid grid;
    tkn_sites terrain_sites, sites;
    knit_scheme scheme;
    uint64_t mixes; /* of terrain on a tile, before any symmetry */
    knit_arena arena;
    knit_list tiles;
} knit_template;

/* Free the arena either way. A layout's template needs no plan, and gets only its options. */
bool knit_plan_template(const tkn_template_options *options, knit_template *plan, tkn_error *error);

/* A tile's terrains as digits, in the order of their directions. */
void knit_spell_digits(const knit_template *plan, const knit_template_tile *tile, char digits[9]);

/* layout.c: for options with a `sheet`. */
bool knit_write_layout_template(const tkn_template_options *options, const char *art_path,
                                const char *rules_path, tkn_error *error);

#endif
