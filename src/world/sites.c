#include "world/sites.h"

#include "rules/compiled.h"

static bool is_listed(tkn_terrain_list list, uint8_t terrain)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.ids[i] == terrain || list.ids[i] == TKN_ANY_TERRAIN) {
            return true;
        }
    }
    return list.count == 0;
}

static bool is_owned(const tkn_world *world, tkn_point at, uint32_t region)
{
    return knit_in_world(world, at) && world->owners[knit_index_of(world, at)] == region;
}

/* The region must also hold the cells beside and below, so that a road can pass any two places.
 * Regions are convex, so for those the corners will do. */
static bool has_room(const tkn_world *world, const tkn_place *place)
{
    tkn_rect area = place->object.footprint;
    for (int i = 0; i < 4; i++) {
        tkn_point corner = {i % 2 ? area.x + area.width : area.x - 1,
                            i / 2 ? area.y + area.height : area.y, 0};
        if (!is_owned(world, corner, place->region)) {
            return false;
        }
    }
    return !(knit_features_at(world, place->gate) & KNIT_WET);
}

static bool has_neighbour(const tkn_world *world, tkn_rect area, tkn_terrain_list wanted)
{
    for (tkn_point at = {0, area.y - 1, 0}; at.y <= area.y + area.height; at.y++) {
        for (at.x = area.x - 1; at.x <= area.x + area.width; at.x++) {
            if (knit_in_world(world, at) && !knit_box_holds(knit_slice_box(area, 0), at) &&
                is_listed(wanted, knit_surface(world, knit_index_of(world, at)))) {
                return true;
            }
        }
    }
    return false;
}

/* A cell of the sea beside the footprint, with more sea beyond it. The lowest is best in view. */
static bool find_dock(const tkn_world *world, tkn_place *place)
{
    tkn_rect area = place->object.footprint;
    for (int32_t i = area.width * area.height * KNIT_WORLD_SIDES; i-- > 0;) {
        int side = i % KNIT_WORLD_SIDES;
        int32_t cell = i / KNIT_WORLD_SIDES;
        tkn_point dock = knit_beside(
            (tkn_point){area.x + cell % area.width, area.y + cell / area.width, 0}, side);
        if (knit_features_at(world, dock) == TKN_FEATURE_SEA &&
            is_owned(world, dock, place->region) &&
            knit_features_at(world, knit_beside(dock, side)) == TKN_FEATURE_SEA) {
            place->dock = dock;
            return true;
        }
    }
    return false;
}

static knit_site_verdict judge_site(const tkn_world *world, const tkn_place_kind *kind,
                                    tkn_place *place)
{
    tkn_rect area = place->object.footprint;
    if (!has_room(world, place)) {
        return KNIT_SITE_LACKS_LAND;
    }
    bool suits = true;
    int32_t coast = UINT8_MAX;
    for (tkn_point at = {0, area.y, 0}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++) {
            size_t cell = knit_index_of(world, at);
            if (world->features[cell] & KNIT_WET) {
                return KNIT_SITE_LACKS_LAND;
            }
            suits = suits && is_listed(kind->on, knit_surface(world, cell));
            coast = (int32_t)knit_min(coast, world->coast[cell]);
        }
    }
    return !suits                                                  ? KNIT_SITE_LACKS_TERRAIN
           : !knit_in_range(kind->coast, coast)                    ? KNIT_SITE_LACKS_COAST
           : !has_neighbour(world, area, kind->beside)             ? KNIT_SITE_LACKS_NEIGHBOUR
           : kind->port && (coast > 1 || !find_dock(world, place)) ? KNIT_SITE_LACKS_SEA
                                                                   : KNIT_SITE_FITS;
}

knit_site_verdict knit_find_site(const tkn_world *world, uint32_t region, uint32_t kind,
                                 tkn_place *place)
{
    const tkn_place_kind *wanted = &world->theme.places[kind];
    const tkn_region *within = &world->regions[region];
    tkn_rect bounds = within->bounds;
    tkn_rect size = knit_footprint(&wanted->figure, (tkn_point){0});
    int32_t gate = wanted->gate ? wanted->gate - 1 : size.width / 2;
    knit_site_verdict furthest = KNIT_SITE_LACKS_LAND;
    int32_t nearest = INT32_MAX;
    for (tkn_point at = {0, bounds.y, 0}; at.y + size.height < bounds.y + bounds.height; at.y++) {
        for (at.x = bounds.x + 1; at.x + size.width < bounds.x + bounds.width; at.x++) {
            int32_t dx = 2 * (at.x - within->center.x) + size.width - 1;
            int32_t dy = 2 * (at.y - within->center.y) + size.height - 1;
            if (dx * dx + dy * dy >= nearest ||
                world->features[knit_index_of(world, at)] & KNIT_WET) {
                continue;
            }
            tkn_place site = {.object = {kind, {at.x, at.y, size.width, size.height}, TKN_NO_TILE},
                              .region = region,
                              .gate = {at.x + gate, at.y + size.height, 0}};
            knit_site_verdict verdict = judge_site(world, wanted, &site);
            furthest = verdict > furthest ? verdict : furthest;
            if (verdict == KNIT_SITE_FITS) {
                nearest = dx * dx + dy * dy;
                *place = site;
            }
        }
    }
    return furthest;
}

static void append_terrains(const tkn_world *world, const char *before, tkn_terrain_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        knit_append(world->error->message, sizeof world->error->message, "%s %s",
                    i ? " or" : before, knit_terrain_name(world->info.rules, list.ids[i]));
    }
}

void knit_append_site_verdict(const tkn_world *world, uint32_t kind, knit_site_verdict verdict)
{
    const tkn_place_kind *wanted = &world->theme.places[kind];
    tkn_rect size = knit_footprint(&wanted->figure, (tkn_point){0});
    char *message = world->error->message;
    size_t room = sizeof world->error->message;
    knit_append(message, room, "no region has room for %ldx%ld cells of land", (long)size.width,
                (long)size.height);
    if (verdict >= KNIT_SITE_LACKS_TERRAIN) {
        append_terrains(world, " on", wanted->on);
    }
    if (verdict >= KNIT_SITE_LACKS_COAST && wanted->coast.high >= UINT8_MAX) {
        knit_append(message, room, ", %ld or more cells from the coast", (long)wanted->coast.low);
    } else if (verdict >= KNIT_SITE_LACKS_COAST && wanted->coast.high > 0) {
        knit_append(message, room, ", %ld to %ld cells from the coast", (long)wanted->coast.low,
                    (long)wanted->coast.high);
    }
    if (verdict >= KNIT_SITE_LACKS_NEIGHBOUR) {
        append_terrains(world, ", beside", wanted->beside);
    }
    if (verdict >= KNIT_SITE_LACKS_SEA) {
        knit_append(message, room, ", with the sea along one side");
    }
}
