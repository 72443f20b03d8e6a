/* The values that touch a value: by CORNERS, all that can be on one corner tile with it, and by
 * NEIGHBOURS, those that share a side. */
#ifndef KNIT_GRID_CONTACTS_H
#define KNIT_GRID_CONTACTS_H

#include "grid/lattice.h"

/* Any more, on a mesh of huge fans, are left out. */
enum { KNIT_MAX_LATTICE_CONTACTS = 26, KNIT_MAX_CONTACTS = 8 * TKN_MAX_CORNERS };

typedef struct knit_contacts {
    tkn_grid grid;
    tkn_sites sites;
    knit_places by;
    /* On a regular grid they are the same steps from every point of a phase. */
    tkn_point steps[KNIT_PHASES][KNIT_MAX_LATTICE_CONTACTS];
    size_t step_count;
    tkn_point found[KNIT_MAX_CONTACTS];
} knit_contacts;

void knit_prepare_contacts(knit_contacts *contacts, const tkn_grid *grid, tkn_sites sites,
                           knit_places by);

/* Lists them in `found`, and returns how many there are. */
size_t knit_list_contacts(knit_contacts *contacts, tkn_point at);

#endif
