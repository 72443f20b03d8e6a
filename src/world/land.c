/* The first stage: from heights to terrain that the rules can draw. */
#include "world/stages.h"

#include <stdlib.h>

static void paint_bands(tkn_world *world)
{
    const tkn_land_theme *land = &world->theme.land;
    for (size_t cell = 0; cell < world->cell_count; cell++) {
        bool wet = world->features[cell] & KNIT_WATER;
        const tkn_band *band = wet ? land->water : land->bands;
        const tkn_band *last = band + (wet ? land->water_count : land->band_count) - 1;
        while (band < last && !(knit_in_range(band->height, abs(world->heights[cell])) &&
                                knit_in_range(band->moisture, world->moisture[cell]) &&
                                knit_in_range(band->coast, world->coast[cell]))) {
            band++;
        }
        world->ground[cell] = (uint8_t)band->terrain;
        world->cover[cell] = (uint8_t)band->cover;
    }
}

bool knit_make_land(tkn_world *world)
{
    if (!knit_make_heights(world)) {
        return false;
    }
    knit_measure_coast(world, 1, 1);
    paint_bands(world);
    if (!knit_mend_ground(world) || !knit_find_sea(world)) {
        return false;
    }
    knit_measure_coast(world, 1, 1);
    const tkn_river_theme *rivers = &world->theme.rivers;
    return (!rivers->terrain || knit_make_rivers(world)) &&
           (!world->info.river_count || rivers->plane != world->theme.land.plane ||
            knit_mend_ground(world)) &&
           knit_mend_cover(world);
}
