/* The terrains whose cells stay empty, which may be markers or may have been forgotten. */
#ifndef TILEKNIT_CLI_CHECK_UNDRAWN_H
#define TILEKNIT_CLI_CHECK_UNDRAWN_H

#include "tileknit/description.h"

/* Sets the flag of each terrain that a set draws, or that a pattern or a derivation asks about.
 * `used` has a flag for every tkn_terrain_id, TKN_ANY_TERRAIN included. */
void mark_used_terrains(const tkn_description *description, bool *used);

#endif
