/* The steps that every kind of pass is built with. */
#ifndef KNIT_RULES_COMPILE_PASS_BUILDER_H
#define KNIT_RULES_COMPILE_PASS_BUILDER_H

#include "rules/compile/compiler.h"

typedef struct knit_builder {
    knit_compiler *compiler;
    knit_pass pass;
    knit_list choices; /* knit_choice */
    size_t rows_used;
    bool has_variants;
} knit_builder;

tkn_sites knit_sites_of(const knit_compiler *compiler, const knit_set *set);
/* Where the tiles are if they read those places. */
tkn_sites knit_tile_sites(const knit_compiler *compiler, const knit_set *set, knit_places places);
/* Corners are derived if the layer says so; neighbours are read as they are. */
knit_reading knit_reading_of(const knit_compiler *compiler, const knit_set *set,
                             knit_scheme scheme);
/* A set with masks has one row; any other has an entry for each slot. */
size_t knit_rows_for(const knit_set *set);

/* The pass starts with a stencil for the reading, and the border and reach that go with it. */
bool knit_begin_pass(knit_builder *b, knit_compiler *compiler, const knit_set *first,
                     knit_reading reading, size_t rows, size_t members);
/* Makes the key a mask of the scheme. */
void knit_test_each_direction(knit_builder *b, knit_scheme scheme, uint8_t classes);

/* Gives a set its rows. `slot_of_key` has a slot or KNIT_NO_SLOT for each key, or is NULL for
 * one entry for each slot. A set without `slots`, or none at all, draws nothing. */
bool knit_add_member(knit_builder *b, size_t index, const knit_set *set,
                     const uint16_t *slot_of_key);

bool knit_finish_pass(knit_builder *b);

#endif
