#include "grid/contacts.h"

#include <string.h>

/* The corners of a point's corners. */
static size_t list_by_corners(knit_contacts *contacts, tkn_point at)
{
    tkn_point tiles[TKN_MAX_CORNERS];
    size_t tile_count = tkn_grid_corners(&contacts->grid, contacts->sites, at, tiles);
    size_t count = 0;
    for (size_t t = 0; t < tile_count; t++) {
        tkn_point others[TKN_MAX_CORNERS];
        size_t other_count =
            tkn_grid_corners(&contacts->grid, knit_dual_sites(contacts->sites), tiles[t], others);
        for (size_t i = 0; i < other_count; i++) {
            bool known = memcmp(&others[i], &at, sizeof at) == 0;
            for (size_t j = 0; j < count; j++) {
                known |= memcmp(&others[i], &contacts->found[j], sizeof at) == 0;
            }
            if (!known && count < KNIT_MAX_CONTACTS) {
                contacts->found[count++] = others[i];
            }
        }
    }
    return count;
}

/* A cell of a map of edges is three values across. */
static size_t list_within_two(knit_contacts *contacts, tkn_point at)
{
    size_t count = 0;
    for (int32_t i = 0; i < 25; i++) {
        if (i != 12) {
            contacts->found[count++] = (tkn_point){at.x + i % 5 - 2, at.y + i / 5 - 2, 0};
        }
    }
    return count;
}

static size_t walk(knit_contacts *contacts, tkn_point at)
{
    bool edges = contacts->sites == TKN_SITES_EDGES;
    if (contacts->by == KNIT_CORNERS) {
        return edges ? list_within_two(contacts, at) : list_by_corners(contacts, at);
    }
    size_t count = tkn_grid_neighbors(&contacts->grid, edges ? TKN_SITES_VERTICES : contacts->sites,
                                      at, contacts->found);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        contacts->found[kept] = contacts->found[i];
        kept += !contacts->grid.mesh || contacts->found[i].x >= 0;
    }
    return kept;
}

void knit_prepare_contacts(knit_contacts *contacts, const tkn_grid *grid, tkn_sites sites,
                           knit_places by)
{
    contacts->grid = *grid;
    contacts->by = by;
    contacts->sites = sites;
    for (int phase = 0; phase < KNIT_PHASES && !grid->mesh; phase++) {
        tkn_point at = {phase % 2, phase / 2, 0};
        contacts->step_count = walk(contacts, at);
        for (size_t i = 0; i < contacts->step_count; i++) {
            tkn_point to = contacts->found[i];
            contacts->steps[phase][i] = (tkn_point){to.x - at.x, to.y - at.y, to.z};
        }
    }
}

size_t knit_list_contacts(knit_contacts *contacts, tkn_point at)
{
    if (contacts->grid.mesh) {
        return walk(contacts, at);
    }
    const tkn_point *steps = contacts->steps[knit_phase(at.x, at.y)];
    for (size_t i = 0; i < contacts->step_count; i++) {
        contacts->found[i] = (tkn_point){at.x + steps[i].x, at.y + steps[i].y, at.z + steps[i].z};
    }
    return contacts->step_count;
}
