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
const knit_stencil *knit_corner_stencil(const knit_compiler *compiler, const knit_set *set);
/* A set with masks has one row; any other has an entry for each slot. */
size_t knit_rows_for(const knit_set *set);

bool knit_begin_pass(knit_builder *b, knit_compiler *compiler, const knit_set *first, size_t rows,
                     size_t members);
/* Sets the pass's extent, shift and border. */
void knit_use_stencil(knit_builder *b, const knit_stencil *stencil);

/* Gives a set its rows. `slot_of_key` has a slot or KNIT_NO_SLOT for each key, or is NULL for
 * one entry for each slot. A set without `slots`, or none at all, draws nothing. */
bool knit_add_member(knit_builder *b, size_t index, const knit_set *set,
                     const uint16_t *slot_of_key);

bool knit_finish_pass(knit_builder *b);

#endif
