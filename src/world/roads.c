/* Links neighbouring places by the cheapest tree and some loops, and paints the links. */
#include "world/routes.h"

/* The cheapest meeting of two places' cells, by land or by sea. */
typedef struct meeting {
    uint32_t places[2]; /* the lower first */
    tkn_point cells[2];
    uint32_t cost;
    uint32_t next; /* of the first place's meetings, an index plus one */
    bool by_sea, linked;
} meeting;

typedef struct junction {
    uint32_t first_meeting; /* an index plus one */
    uint32_t leader;        /* towards the one place that stands for all that are linked to it */
    uint32_t links[6];      /* the first few places that it is linked to, each plus one */
} junction;

typedef struct network {
    tkn_world *world;
    knit_waypoint *points;
    junction *junctions; /* for each place */
    knit_list meetings;
} network;

static bool note_meeting(network *n, tkn_point at, int side)
{
    const tkn_point cells[2] = {at, knit_beside(at, side)};
    const knit_waypoint *a = &n->points[knit_index_of(n->world, cells[0])];
    const knit_waypoint *b = &n->points[knit_index_of(n->world, cells[1])];
    int first = b->place < a->place;
    meeting found = {.places = {(first ? b : a)->place - 1, (first ? a : b)->place - 1},
                     .cells = {cells[first], cells[!first]},
                     .cost = a->distance + b->distance + knit_crossing_cost(n->world, at, side),
                     .by_sea = (a->features | b->features) & KNIT_BY_SEA};
    uint32_t *head = &n->junctions[found.places[0]].first_meeting;
    for (uint32_t index = *head; index && n->meetings.items;) {
        meeting *known = (meeting *)n->meetings.items + index - 1;
        index = found.next = known->next;
        if (known->places[1] == found.places[1] && known->by_sea == found.by_sea) {
            *known = found.cost < known->cost ? found : *known;
            return true;
        }
    }
    meeting *added = KNIT_ADD(&n->world->scratch, &n->meetings, meeting);
    if (!added) {
        return KNIT_NO_MEMORY(n->world->error);
    }
    found.next = *head;
    *added = found;
    *head = (uint32_t)n->meetings.count;
    return true;
}

static bool find_meetings(network *n)
{
    const tkn_world *world = n->world;
    const knit_waypoint *point = n->points;
    bool ok = true;
    for (tkn_point at = {0}; ok && at.y < world->height; at.y++) {
        for (at.x = 0; ok && at.x < world->width; at.x++, point++) {
            uint32_t right = at.x + 1 < world->width ? point[1].place : 0;
            uint32_t below = at.y + 1 < world->height ? point[world->width].place : 0;
            ok = !point->place || ((!right || right == point->place || note_meeting(n, at, 1)) &&
                                   (!below || below == point->place || note_meeting(n, at, 2)));
        }
    }
    return ok;
}

/* Land before sea, and then the cheapest. No two are equal, so any sort gives one order. */
static int compare_meetings(const void *first, const void *second)
{
    const meeting *a = first;
    const meeting *b = second;
    const uint32_t keys[][2] = {{a->by_sea, b->by_sea},
                                {a->cost, b->cost},
                                {a->places[0], b->places[0]},
                                {a->places[1], b->places[1]}};
    size_t i = 0;
    while (i + 1 < KNIT_COUNT(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

static uint32_t leader_of(const network *n, uint32_t place)
{
    while (n->junctions[place].leader != place) {
        place = n->junctions[place].leader = n->junctions[n->junctions[place].leader].leader;
    }
    return place;
}

static void link_places(const network *n, meeting *chosen)
{
    for (int end = 0; end < 2; end++) {
        junction *own = &n->junctions[chosen->places[end]];
        size_t slot = 0;
        while (slot + 1 < KNIT_COUNT(own->links) && own->links[slot]) {
            slot++;
        }
        own->links[slot] = chosen->places[!end] + 1;
    }
    n->junctions[leader_of(n, chosen->places[0])].leader = leader_of(n, chosen->places[1]);
    chosen->linked = true;
    n->world->info.link_count++;
}

/* Whether two places are one link apart or two, so that another would save little. */
static bool are_close(const network *n, const meeting *spare)
{
    const junction *a = &n->junctions[spare->places[0]];
    const junction *b = &n->junctions[spare->places[1]];
    bool close = false;
    for (size_t i = 0; i < KNIT_COUNT(a->links) && a->links[i]; i++) {
        for (size_t j = 0; j < KNIT_COUNT(b->links); j++) {
            close |= a->links[i] == b->links[j] || a->links[i] == spare->places[1] + 1;
        }
    }
    return close;
}

static bool joins_ports(const tkn_world *world, const meeting *spare)
{
    return world->theme.places[world->info.places[spare->places[0]].object.kind].port &&
           world->theme.places[world->info.places[spare->places[1]].object.kind].port;
}

static void choose_links(const network *n)
{
    meeting *all = n->meetings.items;
    uint64_t total = 0;
    knit_sort(all, n->meetings.count, sizeof *all, compare_meetings);
    for (size_t i = 0; i < n->meetings.count; i++) {
        if (leader_of(n, all[i].places[0]) != leader_of(n, all[i].places[1])) {
            link_places(n, &all[i]);
            total += all[i].cost;
        }
    }
    uint64_t dearest = 3 * total / (uint64_t)knit_max((int64_t)n->world->info.link_count, 1);
    int32_t share = n->world->theme.roads.loops;
    /* The first is always taken, so that a small world has its loop too. */
    int32_t owed = TKN_WHOLE;
    for (size_t i = 0; share > 0 && i < n->meetings.count; i++) {
        if (all[i].linked || all[i].cost > dearest || are_close(n, &all[i]) ||
            (all[i].by_sea && !joins_ports(n->world, &all[i]))) {
            continue;
        }
        if (owed >= TKN_WHOLE) {
            link_places(n, &all[i]);
            owed -= TKN_WHOLE;
        }
        owed += share;
    }
}

/* Counts the cells of the way back to a place. It turns on to any road there that it touches, or
 * the two would be drawn as a ladder. */
static size_t survey_way(const network *n, tkn_point at)
{
    const tkn_world *world = n->world;
    for (size_t count = 1;; count++) {
        knit_waypoint *point = &n->points[knit_index_of(world, at)];
        int features = knit_features_at(world, at);
        bool may_turn =
            point->back != KNIT_ROUTE_END && !(features & (TKN_FEATURE_ROAD | TKN_FEATURE_RIVER));
        for (int side = 0; may_turn && side < KNIT_WORLD_SIDES; side++) {
            tkn_point next = knit_beside(at, side);
            if (knit_features_at(world, next) == (features | TKN_FEATURE_ROAD) &&
                n->points[knit_index_of(world, next)].place == point->place) {
                point->back = (uint8_t)side;
            }
        }
        if (point->back == KNIT_ROUTE_END) {
            return count;
        }
        at = knit_beside(at, point->back);
    }
}

static void pave(tkn_world *world, tkn_point at, tkn_terrain_id terrain)
{
    const tkn_road_theme *theme = &world->theme.roads;
    size_t cell = knit_index_of(world, at);
    uint8_t *painted = &world->planes[theme->plane][cell];
    bool is_pier = world->features[cell] & TKN_FEATURE_ROAD && *painted == theme->pier;
    *painted = terrain && !is_pier ? (uint8_t)terrain : *painted;
    world->features[cell] |= TKN_FEATURE_ROAD;
    world->cover[cell] = TKN_EMPTY;
}

static void pave_path(tkn_world *world, tkn_path path)
{
    const tkn_road_theme *theme = &world->theme.roads;
    for (size_t i = 0; i < path.count; i++) {
        int features = knit_features_at(world, path.cells[i]);
        bool lands = i == 0 || i + 1 == path.count ||
                     !(knit_features_at(world, path.cells[i - 1]) & KNIT_WATER) ||
                     !(knit_features_at(world, path.cells[i + 1]) & KNIT_WATER);
        pave(world, path.cells[i],
             features & KNIT_WATER          ? (lands ? theme->pier : theme->lane)
             : features & TKN_FEATURE_RIVER ? theme->bridge
                                            : theme->terrain);
    }
}

static bool lay_link(const network *n, const meeting *chosen, tkn_link *link)
{
    size_t counts[2] = {survey_way(n, chosen->cells[0]), survey_way(n, chosen->cells[1])};
    tkn_point *cells = KNIT_LASTING(n->world, tkn_point, counts[0] + counts[1]);
    if (!cells) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        tkn_point at = chosen->cells[end];
        for (size_t i = 0; i < counts[end]; i++) {
            cells[end ? counts[0] + i : counts[0] - 1 - i] = at;
            at = knit_beside(at, n->points[knit_index_of(n->world, at)].back);
        }
    }
    *link = (tkn_link){
        chosen->places[0], chosen->places[1], chosen->by_sea, {cells, counts[0] + counts[1]}};
    pave_path(n->world, link->path);
    return true;
}

/* The road and the pier run one cell in beneath the place, so that their tiles lead up to it. */
static void pave_doorways(tkn_world *world, const tkn_place *place)
{
    const tkn_road_theme *theme = &world->theme.roads;
    if (knit_features_at(world, place->gate) & TKN_FEATURE_ROAD) {
        pave(world, knit_beside(place->gate, 0), theme->terrain);
    }
    for (int side = 0; world->theme.places[place->object.kind].port && side < KNIT_WORLD_SIDES;
         side++) {
        tkn_point quay = knit_beside(place->dock, side);
        if (knit_box_holds(knit_slice_box(place->object.footprint, 0), quay)) {
            pave(world, quay, theme->pier);
            pave(world, place->dock, theme->pier);
        }
    }
}

bool knit_make_roads(tkn_world *world)
{
    network n = {.world = world,
                 .junctions = KNIT_PASSING(world, junction, world->info.place_count)};
    if (!n.junctions || !(n.points = knit_find_routes(world)) || !find_meetings(&n)) {
        return false;
    }
    for (uint32_t i = 0; i < world->info.place_count; i++) {
        n.junctions[i].leader = i;
    }
    choose_links(&n);
    tkn_link *link = KNIT_LASTING(world, tkn_link, world->info.link_count);
    world->info.links = link;
    const meeting *all = n.meetings.items;
    bool ok = link != NULL;
    for (size_t i = 0; ok && i < n.meetings.count; i++) {
        ok = !all[i].linked || lay_link(&n, &all[i], link++);
    }
    for (size_t i = 0; ok && i < world->info.place_count; i++) {
        pave_doorways(world, &world->info.places[i]);
    }
    return ok && knit_mend_cover(world);
}
