/* What mending a whole map and a brush that inserts in-between terrain have in common. */
#ifndef KNIT_MAP_TRANSITIONS_H
#define KNIT_MAP_TRANSITIONS_H

#include "grid/contacts.h"
#include "rules/compiled.h"

/* The pass's set, if it reads that plane and its colours can be put between one another. */
const knit_wang *knit_wang_with_transitions(const knit_pass *pass, uint32_t plane);

/* The colour that a terrain must become beside the one that `steps` start from, or -1. */
int knit_step_between(const knit_wang *wang, const int16_t *steps, tkn_terrain_id terrain);

/* Wraps a point around the map. Returns NULL if it is then on it, or else the side it is beyond. */
const tkn_outside_side *knit_bring_onto_map(tkn_box map, const tkn_outside *outside, tkn_point *at);

#endif
