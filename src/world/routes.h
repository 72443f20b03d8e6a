/* The cheapest way from every cell to some place. Where the cells of two places touch, those places
 * are neighbours, and the two ways back make a route between them. */
#ifndef KNIT_WORLD_ROUTES_H
#define KNIT_WORLD_ROUTES_H

#include "world/stages.h"

/* The second marks a cell whose way back crosses water. */
enum { KNIT_ROUTE_END = KNIT_WORLD_SIDES, KNIT_BY_SEA = 128 };

typedef struct knit_waypoint {
    uint32_t distance;
    uint32_t place;   /* its index plus one */
    uint16_t cost;    /* of stepping here */
    uint8_t features; /* the world's, to save a wait for memory, and KNIT_BY_SEA */
    uint8_t back;     /* the side that leads to the place, or KNIT_ROUTE_END */
} knit_waypoint;

/* One for each cell, in the world's scratch; NULL with the error set. */
knit_waypoint *knit_find_routes(tkn_world *world);

/* What a step costs beyond that of the cell that it ends on: a bridge, or taking ship. */
uint32_t knit_crossing_cost(const tkn_world *world, tkn_point from, int side);

#endif
