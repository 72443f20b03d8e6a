/* Where in a region a kind of place can stand. */
#ifndef KNIT_WORLD_SITES_H
#define KNIT_WORLD_SITES_H

#include "world/stages.h"

/* The conditions of a site, in the order that they are tried. */
typedef enum {
    KNIT_SITE_LACKS_LAND,
    KNIT_SITE_LACKS_TERRAIN,
    KNIT_SITE_LACKS_COAST,
    KNIT_SITE_LACKS_NEIGHBOUR,
    KNIT_SITE_LACKS_SEA,
    KNIT_SITE_FITS
} knit_site_verdict;

/* Finds the site nearest the region's centre. Without one, gives the furthest that any got. */
knit_site_verdict knit_find_site(const tkn_world *world, uint32_t region, uint32_t kind,
                                 tkn_place *place);

/* Says why a kind fits no region, given the furthest that it got. */
void knit_append_site_verdict(const tkn_world *world, uint32_t kind, knit_site_verdict verdict);

#endif
