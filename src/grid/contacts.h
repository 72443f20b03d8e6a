/* The values that can be on one corner tile with a value. */
#ifndef KNIT_GRID_CONTACTS_H
#define KNIT_GRID_CONTACTS_H

#include "grid/lattice.h"

enum { KNIT_MAX_LATTICE_CONTACTS = 26 };

typedef struct knit_contacts {
    tkn_grid grid;
    tkn_sites sites;
    /* On a regular grid they are the same steps from every point of a phase. */
    tkn_point steps[KNIT_PHASES][KNIT_MAX_LATTICE_CONTACTS];
    size_t step_count;
    tkn_point found[TKN_MAX_CORNERS * TKN_MAX_CORNERS];
} knit_contacts;

void knit_prepare_contacts(knit_contacts *contacts, const tkn_grid *grid, const tkn_mesh *mesh,
                           tkn_sites sites);

/* Lists them in `found`, and returns how many there are. */
size_t knit_list_contacts(knit_contacts *contacts, tkn_point at);

#endif
