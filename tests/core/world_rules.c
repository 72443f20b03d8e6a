#include "world_rules.h"

enum { WATER = TKN_FEATURE_SEA | TKN_FEATURE_LAKE, WET = WATER | TKN_FEATURE_RIVER };

#define REQUIRE(rule) require(w, rule, #rule, __LINE__)

static void require(const tkn_world_info *w, bool kept, const char *rule, int line)
{
    if (!kept) {
        fail_msg("seed %llu at %dx%d, shape %d, breaks the rule on line %d: %s",
                 (unsigned long long)w->seed, w->width, w->height, w->theme->land.shape, line,
                 rule);
    }
}

static size_t area_of(const tkn_world_info *w)
{
    return (size_t)w->width * (size_t)w->height;
}

static bool on_map(const tkn_world_info *w, tkn_point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < w->width && at.y < w->height;
}

static size_t cell_at(const tkn_world_info *w, tkn_point at)
{
    REQUIRE(on_map(w, at));
    return (size_t)at.y * (size_t)w->width + (size_t)at.x;
}

static tkn_point point_at(const tkn_world_info *w, size_t cell)
{
    return (tkn_point){(int32_t)cell % w->width, (int32_t)cell / w->width, 0};
}

static tkn_box box_of(tkn_rect area, int32_t more)
{
    return FLAT(area.x - more, area.y - more, area.width + 2 * more, area.height + 2 * more);
}

static int32_t steps_between(tkn_point a, tkn_point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static int terrain_on(const tkn_world_info *w, uint32_t plane, size_t cell)
{
    return w->planes[plane].values[cell];
}

static int cover_of(const tkn_world_info *w, size_t cell)
{
    const tkn_land_theme *land = &w->theme->land;
    return land->cover_plane == land->plane ? 0 : terrain_on(w, land->cover_plane, cell);
}

static int surface_of(const tkn_world_info *w, size_t cell)
{
    return cover_of(w, cell) ? cover_of(w, cell) : terrain_on(w, w->theme->land.plane, cell);
}

static int32_t weight_in(tkn_weights list, int32_t id, int32_t otherwise)
{
    for (size_t i = 0; i < list.count; i++) {
        otherwise = list.items[i].id == id ? list.items[i].weight : otherwise;
    }
    return otherwise;
}

static bool lists(tkn_terrain_list list, int terrain)
{
    bool found = list.count == 0;
    for (size_t i = 0; i < list.count; i++) {
        found |= list.ids[i] == terrain;
    }
    return found;
}

static size_t root_of(size_t *parents, size_t item)
{
    while (parents[item] != item) {
        item = parents[item] = parents[parents[item]];
    }
    return item;
}

/* Joins the cells of each body of water, and of each island. Free the result. */
static size_t *find_bodies(const tkn_world_info *w)
{
    size_t *parents = zeroed(area_of(w), sizeof *parents);
    for (size_t cell = 0; cell < area_of(w); cell++) {
        parents[cell] = cell;
        const size_t others[] = {point_at(w, cell).x > 0 ? cell - 1 : cell,
                                 point_at(w, cell).y > 0 ? cell - (size_t)w->width : cell};
        for (size_t i = 0; i < COUNT(others); i++) {
            if ((w->heights[others[i]] < 0) == (w->heights[cell] < 0)) {
                size_t own = root_of(parents, cell);
                parents[own] = root_of(parents, others[i]);
            }
        }
    }
    return parents;
}

static void check_land(const tkn_world_info *w, size_t *bodies)
{
    const tkn_land_theme *land = &w->theme->land;
    for (size_t cell = 0; cell < area_of(w); cell++) {
        int terrain = terrain_on(w, land->plane, cell);
        bool looks_wet = false;
        for (size_t i = 0; i < land->water_count; i++) {
            looks_wet |= terrain == land->water[i].terrain;
        }
        REQUIRE(terrain != TKN_EMPTY);
        REQUIRE((w->heights[cell] < 0) == ((w->features[cell] & WATER) != 0));
        for (size_t i = 0; i < land->band_count; i++) {
            REQUIRE(terrain != land->bands[i].terrain || w->heights[cell] >= 0);
        }
        REQUIRE(!looks_wet || w->features[cell] & WET);
        /* A generated world has the sea all round it. */
        REQUIRE(land->heightmap.values || ((w->features[cell] & TKN_FEATURE_SEA) != 0) ==
                                              (root_of(bodies, cell) == root_of(bodies, 0)));
    }
}

static void check_rivers(const tkn_world_info *w, world_census *census)
{
    bool *drains = zeroed(area_of(w), sizeof *drains);
    for (const tkn_path *river = w->rivers; river != w->rivers + w->river_count; river++) {
        size_t end = cell_at(w, river->cells[river->count - 1]);
        REQUIRE(w->features[end] & TKN_FEATURE_SEA || drains[end]);
        for (size_t i = 0; i + 1 < river->count; i++) {
            size_t cell = cell_at(w, river->cells[i]);
            REQUIRE(steps_between(river->cells[i], river->cells[i + 1]) == 1);
            REQUIRE(w->heights[cell] >= w->heights[cell_at(w, river->cells[i + 1])]);
            REQUIRE(w->features[cell] & TKN_FEATURE_RIVER && !cover_of(w, cell));
            int terrain = terrain_on(w, w->theme->rivers.plane, cell);
            REQUIRE(terrain == w->theme->rivers.terrain ||
                    terrain == w->theme->land.water->terrain ||
                    (w->features[cell] & TKN_FEATURE_ROAD &&
                     w->theme->roads.plane == w->theme->rivers.plane));
            drains[cell] = true;
        }
        census->rivers++;
    }
    free(drains);
}

static int32_t squared_distance(tkn_point a, tkn_point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void check_regions(const tkn_world_info *w)
{
    size_t *areas = zeroed(w->region_count, sizeof *areas);
    for (size_t cell = 0; cell < area_of(w); cell++) {
        tkn_point at = point_at(w, cell);
        REQUIRE(w->owners[cell] < w->region_count);
        const tkn_region *owner = &w->regions[w->owners[cell]];
        int32_t nearest = INT32_MAX;
        for (size_t i = 0; i < w->region_count; i++) {
            int32_t distance = squared_distance(w->regions[i].center, at);
            nearest = distance < nearest ? distance : nearest;
        }
        REQUIRE(squared_distance(owner->center, at) == nearest);
        REQUIRE(box_holds(box_of(owner->bounds, 0), at));
        areas[w->owners[cell]]++;
    }
    for (size_t i = 0; i < w->region_count; i++) {
        REQUIRE(areas[i] * w->region_count * 3 > area_of(w));
        REQUIRE(areas[i] * w->region_count < area_of(w) * 2);
    }
    free(areas);
}

static bool has_water(const tkn_world_info *w, tkn_box box)
{
    tkn_point at;
    for (int32_t cursor = 0; next_point(box, &cursor, &at);) {
        if (on_map(w, at) && w->heights[cell_at(w, at)] < 0) {
            return true;
        }
    }
    return false;
}

static void check_place(const tkn_world_info *w, const uint8_t *wild, const tkn_place *place,
                        world_census *census)
{
    const tkn_place_kind *kind = &w->theme->places[place->object.kind];
    tkn_rect area = place->object.footprint;
    REQUIRE(w->regions[place->region].place == place - w->places);
    REQUIRE(area.width == kind->figure.width && area.height == kind->figure.height);
    REQUIRE(place->object.tile != TKN_NO_TILE);
    bool has_neighbour = false;
    tkn_point at;
    for (int32_t cursor = 0; next_point(box_of(area, 1), &cursor, &at);) {
        if (!box_holds(box_of(area, 0), at)) {
            has_neighbour |= on_map(w, at) && lists(kind->beside, wild[cell_at(w, at)]);
            continue;
        }
        size_t cell = cell_at(w, at);
        REQUIRE(w->owners[cell] == place->region);
        REQUIRE(w->heights[cell] >= 0 && !(w->features[cell] & WET) && !cover_of(w, cell));
        REQUIRE(w->features[cell] & TKN_FEATURE_PLACE);
        REQUIRE(lists(kind->on, wild[cell]));
    }
    REQUIRE(has_neighbour);
    REQUIRE(kind->coast.low < 2 || !has_water(w, box_of(area, kind->coast.low - 1)));
    REQUIRE(kind->coast.high % 255 == 0 || has_water(w, box_of(area, kind->coast.high)));
    REQUIRE(place->gate.y == area.y + area.height && place->gate.x >= area.x &&
            place->gate.x < area.x + area.width && w->heights[cell_at(w, place->gate)] >= 0);
    if (kind->port) {
        tkn_point dock = place->dock;
        REQUIRE(w->features[cell_at(w, dock)] & TKN_FEATURE_SEA &&
                box_holds(box_of(area, 1), dock));
        REQUIRE((dock.x >= area.x && dock.x < area.x + area.width) ||
                (dock.y >= area.y && dock.y < area.y + area.height));
        census->ports++;
    }
}

static void check_places(const tkn_world_info *w, const uint8_t *wild, world_census *census)
{
    int32_t counts[TKN_MAX_KINDS] = {0};
    for (size_t i = 0; i < w->place_count; i++) {
        check_place(w, wild, &w->places[i], census);
        counts[w->places[i].object.kind]++;
    }
    for (size_t i = 0; i < w->theme->place_count; i++) {
        const tkn_place_kind *kind = &w->theme->places[i];
        REQUIRE(counts[i] >= kind->minimum && (!kind->maximum || counts[i] <= kind->maximum));
    }
}

static bool starts_at(const tkn_world_info *w, tkn_point at, uint32_t index)
{
    const tkn_place *place = &w->places[index];
    return steps_between(at, place->gate) == 0 ||
           (w->theme->places[place->object.kind].port && steps_between(at, place->dock) == 0);
}

static void check_link(const tkn_world_info *w, const tkn_link *link, bool *paved,
                       world_census *census)
{
    const tkn_road_theme *roads = &w->theme->roads;
    const tkn_point *cells = link->path.cells;
    REQUIRE(link->from < w->place_count && link->to < w->place_count && link->from != link->to);
    REQUIRE(starts_at(w, cells[0], link->from) &&
            starts_at(w, cells[link->path.count - 1], link->to));
    bool sails = false;
    for (size_t i = 0; i < link->path.count; i++) {
        size_t cell = cell_at(w, cells[i]);
        int features = w->features[cell];
        int terrain = terrain_on(w, roads->plane, cell);
        REQUIRE(i == 0 || steps_between(cells[i - 1], cells[i]) == 1);
        REQUIRE(!(features & TKN_FEATURE_PLACE) && features & TKN_FEATURE_ROAD &&
                !cover_of(w, cell));
        paved[cell] = true;
        if (w->heights[cell] < 0) {
            REQUIRE(terrain == roads->lane || terrain == roads->pier);
            sails = true;
        } else if (features & TKN_FEATURE_RIVER) {
            REQUIRE(terrain == roads->bridge);
            census->bridges++;
            census->askew_bridges +=
                cells[i - 1].x != cells[i + 1].x && cells[i - 1].y != cells[i + 1].y;
        } else {
            REQUIRE(terrain == roads->terrain);
        }
    }
    REQUIRE(sails == link->by_sea);
    census->sea_links += sails;
}

static void check_graph(const tkn_world_info *w, size_t *bodies, bool *paved, world_census *census)
{
    size_t *groups = zeroed(w->place_count + 1, sizeof *groups);
    for (size_t i = 0; i < w->place_count; i++) {
        groups[i] = i;
    }
    for (int by_sea = 0; by_sea < 2; by_sea++) {
        for (const tkn_link *link = w->links; link != w->links + w->link_count; link++) {
            if (link->by_sea == by_sea) {
                check_link(w, link, paved, census);
                size_t from = root_of(groups, link->from);
                census->loops += from == root_of(groups, link->to);
                groups[from] = root_of(groups, link->to);
            }
        }
        /* Roads alone join an island, unless a place fills an isthmus; lanes then join the rest. */
        for (size_t i = 1; i < w->place_count; i++) {
            bool same_island = root_of(bodies, cell_at(w, w->places[i].gate)) ==
                               root_of(bodies, cell_at(w, w->places[0].gate));
            bool joined = root_of(groups, i) == root_of(groups, 0);
            REQUIRE(by_sea ? joined : same_island || !joined);
        }
    }
    free(groups);
}

static void check_doodads(const tkn_world_info *w, bool *taken, world_census *census)
{
    tkn_point at;
    for (size_t i = 0; i < w->place_count; i++) {
        for (int32_t cursor = 0;
             next_point(box_of(w->places[i].object.footprint, 0), &cursor, &at);) {
            REQUIRE(!taken[cell_at(w, at)]);
            taken[cell_at(w, at)] = true;
        }
    }
    size_t last_foot = 0;
    for (const tkn_world_object *doodad = w->doodads; doodad != w->doodads + w->doodad_count;
         doodad++) {
        const tkn_doodad_kind *kind = &w->theme->doodads[doodad->kind];
        tkn_rect area = doodad->footprint;
        size_t foot = cell_at(w, (tkn_point){area.x, area.y + area.height - 1, 0});
        int32_t place = w->regions[w->owners[foot]].place;
        int32_t others = weight_in(kind->regions, TKN_NONE, 100);
        REQUIRE(foot >= last_foot && doodad->tile != TKN_NO_TILE);
        REQUIRE(area.width == kind->figure.width && area.height == kind->figure.height);
        REQUIRE((place < 0 ? others
                           : weight_in(kind->regions, (int32_t)w->places[place].object.kind,
                                       others)) > 0);
        for (int32_t cursor = 0; next_point(box_of(area, 0), &cursor, &at);) {
            size_t cell = cell_at(w, at);
            REQUIRE(!taken[cell] && !(w->features[cell] & (TKN_FEATURE_RIVER | TKN_FEATURE_ROAD)));
            REQUIRE(weight_in(kind->on, surface_of(w, cell), 0) > 0);
            taken[cell] = true;
        }
        last_foot = foot;
        census->large_doodads += area.width * area.height > 1;
    }
}

static void count_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    (void)set;
    (void)code;
    (void)at;
    ++*(size_t *)user;
}

static void check_tiles(const tkn_world_info *w)
{
    const tkn_rules_info *info = tkn_rules_get_info(w->rules);
    size_t vertex_count = (size_t)(w->width + 1) * (size_t)(w->height + 1);
    bool *drawn = zeroed(vertex_count, sizeof *drawn);
    const tkn_sheet_info *last_sheet = tkn_rules_sheet(w->rules, info->sheet_count - 1);
    size_t gaps = 0;
    for (uint32_t i = 0; i < info->tile_layer_count; i++) {
        const tkn_tile_layer *layer = tkn_rules_tile_layer(w->rules, i);
        tkn_request request = {.tile_layer = i,
                               .planes = w->planes,
                               .plane_count = info->plane_count,
                               .seed = w->seed};
        REQUIRE(tkn_find_gaps(w->rules, &request, count_gap, &gaps, NULL) == TKN_OK && gaps == 0);
        solved layer_tiles = solve(w->rules, request);
        for (size_t at = 0; layer->sites == TKN_SITES_VERTICES && at < vertex_count; at++) {
            tkn_tile tile = layer_tiles.tiles[at];
            tkn_tile_info art;
            drawn[at] |= tile != TKN_NO_TILE && layer->plane == w->theme->land.plane;
            /* A saddle that had to be composed is cut along a diagonal. */
            REQUIRE(!last_sheet->assembled || !tkn_tile_get_info(w->rules, tile, &art) ||
                    art.pieces[0].clip == TKN_CLIP_NONE);
        }
        free(layer_tiles.tiles);
    }
    REQUIRE(!memchr(drawn, false, vertex_count));
    free(drawn);
}

static void require_done(const tkn_world_info *w, tkn_status status, const tkn_error *error)
{
    require(w, status == TKN_OK, error->message, __LINE__);
}

void assert_world_keeps_rules(tkn_world *empty, world_census *census)
{
    const tkn_world_info *info = tkn_world_get_info(empty);
    tkn_error error = {0};
    require_done(info, tkn_world_make_land(empty, &error), &error);
    /* A place's conditions are about the land as it was before anything was cleared. */
    uint8_t *wild = zeroed(area_of(info), 1);
    for (size_t cell = 0; cell < area_of(info); cell++) {
        wild[cell] = (uint8_t)surface_of(info, cell);
    }
    require_done(info, tkn_world_make_regions(empty, &error), &error);
    require_done(info, tkn_world_make_places(empty, &error), &error);
    require_done(info, tkn_world_make_roads(empty, &error), &error);
    require_done(info, tkn_world_make_doodads(empty, &error), &error);
    if (info->theme->clouds.terrain) {
        require_done(info, tkn_world_set_clouds(empty, (const uint32_t[]){0, 4, 8}, 3, &error),
                     &error);
    }
    size_t *bodies = find_bodies(info);
    bool *taken = zeroed(area_of(info), sizeof *taken);
    check_land(info, bodies);
    check_rivers(info, census);
    check_regions(info);
    check_places(info, wild, census);
    check_graph(info, bodies, taken, census);
    check_doodads(info, taken, census);
    check_tiles(info);
    census->worlds++;
    free(wild);
    free(taken);
    free(bodies);
}
