#include "world/routes.h"

#include "world/perlin.h"
#include "world/queue.h"

#include <stdlib.h>

/* Plain ground costs from PLAIN to four times that. */
enum {
    PLAIN = 3,
    BEND = 2,
    SHORE = 9,
    OPEN_WATER = 3,
    OFFING = 3, /* cells from the shore that ships like to keep */
    DOORWAY = 500,
    BRIDGE = 40,
    EMBARKING = 110,
    PORTAGE = 400,
    /* Along a river, or over a bend in it. Nothing is barred, so that every place is reached. */
    ASKEW = 2000,
    FURTHEST_LANDING = 4000
};

typedef struct search {
    tkn_world *world;
    knit_waypoint *points;
    knit_queue queue;
    uint8_t by_sea; /* KNIT_BY_SEA, once all that roads can reach is done */
} search;

static bool price_cells(const search *s)
{
    tkn_world *world = s->world;
    uint8_t costs[KNIT_WORLD_TERRAINS] = {0};
    for (size_t i = 0; i < world->theme.roads.costs.count; i++) {
        const tkn_weight *cost = &world->theme.roads.costs.items[i];
        costs[cost->id] = (uint8_t)(cost->weight - 1);
    }
    /* Ground that is better in some places than others makes a road wind. */
    knit_fractal going = {knit_world_seed(world, "going"), 4, 4, 0};
    int32_t *row = KNIT_PASSING(world, int32_t, (size_t)world->width);
    size_t cell = 0;
    for (int32_t y = 0; row && y < world->height; y++) {
        knit_fractal_row(&going, y, row, world->width);
        for (int32_t x = 0; x < world->width; x++, cell++) {
            int32_t coast = world->coast[cell];
            int32_t cost = world->features[cell] & KNIT_WATER
                               ? OPEN_WATER + knit_clamp(abs(coast - OFFING), 0, OFFING)
                               : (costs[knit_surface(world, cell)] + 1) *
                                     knit_clamp(PLAIN * 5 / 2 + row[x] / 220, PLAIN, 4 * PLAIN);
            bool edge = x == 0 || y == 0 || x == world->width - 1 || y == world->height - 1;
            s->points[cell].features = world->features[cell];
            s->points[cell].cost = (uint16_t)(cost + (coast == 1) * SHORE + edge * 2 * SHORE);
        }
    }
    return row != NULL;
}

uint32_t knit_crossing_cost(const tkn_world *world, tkn_point from, int side)
{
    tkn_point to = knit_beside(from, side);
    int here = world->features[knit_index_of(world, from)];
    int there = world->features[knit_index_of(world, to)];
    if (!((here | there) & TKN_FEATURE_RIVER)) {
        return !(here & KNIT_WATER) != !(there & KNIT_WATER) ? EMBARKING : 0;
    }
    tkn_point river = there & TKN_FEATURE_RIVER ? to : from;
    bool square = !((here | there) & KNIT_WATER);
    for (int i = 0; i < KNIT_WORLD_SIDES; i++) {
        bool dry =
            !(knit_features_at(world, knit_beside(river, i)) & (KNIT_WET | TKN_FEATURE_PLACE));
        square &= dry == (i % 2 == side % 2);
    }
    return square ? BRIDGE / 2 : ASKEW;
}

static void offer(search *s, tkn_point at, uint32_t place, uint32_t distance, int back)
{
    knit_waypoint *point = &s->points[knit_index_of(s->world, at)];
    if (!point->place ||
        (distance < point->distance && (point->features & KNIT_BY_SEA) == s->by_sea)) {
        *point = (knit_waypoint){distance, place, point->cost, point->features | s->by_sea,
                                 (uint8_t)back};
        knit_queue_add(&s->queue, at, distance);
    }
}

static void step_from(search *s, tkn_point at, uint32_t distance)
{
    const tkn_world *world = s->world;
    const knit_waypoint here = s->points[knit_index_of(world, at)];
    int barred = TKN_FEATURE_PLACE | (s->by_sea ? 0 : KNIT_WATER);
    for (int side = 0; side < KNIT_WORLD_SIDES; side++) {
        tkn_point next = knit_beside(at, side);
        if (!knit_in_world(world, next)) {
            continue;
        }
        const knit_waypoint *there = &s->points[knit_index_of(world, next)];
        uint32_t total = distance + there->cost + (here.back == (side ^ 2) ? 0U : BEND);
        if (there->features & barred || (there->place && there->distance <= total)) {
            continue;
        }
        if ((here.features ^ there->features) & KNIT_WET || here.features & TKN_FEATURE_RIVER) {
            total += knit_crossing_cost(world, at, side);
        }
        total += s->by_sea && !(there->features & KNIT_WATER) ? PORTAGE : 0;
        offer(s, next, here.place, total, side ^ 2);
    }
}

static void spread(search *s)
{
    knit_queue_batch batch;
    while (knit_queue_take(&s->queue, &batch)) {
        uint32_t distance = s->queue.lowest;
        for (size_t i = 0; i < batch.count; i++) {
            knit_prefetch_around(s->world, s->points, sizeof *s->points,
                                 knit_queue_cell(&batch, i));
        }
        for (size_t i = 0; i < batch.count; i++) {
            tkn_point at = knit_queue_cell(&batch, i);
            if (s->points[knit_index_of(s->world, at)].distance == distance) {
                step_from(s, at, distance);
            }
        }
    }
}

/* A port puts to sea for nothing. Any other shore can be used at a price. */
static void put_to_sea(search *s)
{
    const tkn_world *world = s->world;
    for (uint32_t i = 0; i < world->info.place_count; i++) {
        const tkn_place *place = &world->info.places[i];
        if (world->theme.places[place->object.kind].port) {
            offer(s, place->dock, i + 1, 0, KNIT_ROUTE_END);
        }
    }
    tkn_point at = {0};
    for (size_t cell = 0; at.y < world->height; at.y++) {
        for (at.x = 0; at.x < world->width; at.x++, cell++) {
            const knit_waypoint *point = &s->points[cell];
            if (world->coast[cell] == 1 && point->place && !(point->features & KNIT_BY_SEA)) {
                step_from(s, at, (uint32_t)knit_min(point->distance, FURTHEST_LANDING));
            }
        }
    }
}

knit_waypoint *knit_find_routes(tkn_world *world)
{
    search s = {.world = world, .points = KNIT_PASSING(world, knit_waypoint, world->cell_count)};
    if (!s.points || !price_cells(&s) || !knit_queue_open(&s.queue, world)) {
        return NULL;
    }
    for (uint32_t i = 0; i < world->info.place_count; i++) {
        tkn_point gate = world->info.places[i].gate;
        offer(&s, gate, i + 1, 0, KNIT_ROUTE_END);
        /* A road beside the doorway would be drawn as joining it. */
        for (int side = 1; side < KNIT_WORLD_SIDES; side += 2) {
            s.points[knit_index_of(world, knit_beside(knit_beside(gate, 0), side))].cost += DOORWAY;
        }
    }
    spread(&s);
    s.by_sea = KNIT_BY_SEA;
    put_to_sea(&s);
    spread(&s);
    return knit_queue_close(&s.queue) ? s.points : NULL;
}
