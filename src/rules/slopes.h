#ifndef KNIT_RULES_SLOPES_H
#define KNIT_RULES_SLOPES_H

#include "tileknit/description.h"

/* Floors come first, then the ceilings that mirror them in the same order. */
enum { KNIT_FLOOR_SLOPES = TKN_SLOPE_FLOOR_HALF };

/* A bit for each direction in which a cell of one shape can join a neighbour of the other: where it
 * is solid on that side or corner, and the neighbour is solid along all of that. */
uint8_t knit_slope_contacts(tkn_slope own, tkn_slope other);

#endif
