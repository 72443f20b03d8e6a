/* The body is a column of circles, which are pushed out of any edge that they overlap. */
#include "player.h"

#include <math.h>

enum { NEAR_CELLS = 4, CIRCLES = 3 };

static const double pace = 0.8, gravity = 0.055, leap = 2.6, fastest_fall = 3;

static tkn_xy centre_of(const player *who, int circle)
{
    return (tkn_xy){who->feet.x, who->feet.y - PLAYER_RADIUS - circle * PLAYER_RADIUS};
}

static tkn_xy from_edge(const tkn_edge *edge, tkn_xy at)
{
    tkn_xy way = {edge->to.x - edge->from.x, edge->to.y - edge->from.y};
    at = (tkn_xy){at.x - edge->from.x, at.y - edge->from.y};
    double share = (at.x * way.x + at.y * way.y) / (way.x * way.x + way.y * way.y);
    share = fmin(fmax(share, 0), 1);
    return (tkn_xy){at.x - share * way.x, at.y - share * way.y};
}

static void push_out(player *who, const tkn_edge *edge, int circle, double last_y)
{
    tkn_xy centre = centre_of(who, circle);
    tkn_xy away = from_edge(edge, centre);
    double distance = hypot(away.x, away.y);
    if (distance >= PLAYER_RADIUS || distance == 0) {
        return;
    }
    double depth = (PLAYER_RADIUS - distance) / distance;
    bool floor = circle == 0 && edge->to.x > edge->from.x && -away.y > 0.6 * distance;
    bool came_from_above = last_y <= centre.y - away.y + 2 && who->fall >= 0;
    if (edge->one_way && (!floor || !came_from_above || who->dropping)) {
        return;
    }
    if (floor) {
        /* Straight up, so that standing on a slope does not slide. */
        who->feet.y += depth * distance * distance / away.y;
        who->standing = who->fall >= 0;
        who->fall = fmin(who->fall, 0);
        return;
    }
    who->feet = (tkn_xy){who->feet.x + away.x * depth, who->feet.y + away.y * depth};
    who->fall = away.y > 0.6 * distance ? fmax(who->fall, 0) : who->fall;
}

static bool is_buried(const player *who, const tkn_merged *ground)
{
    tkn_xy at = centre_of(who, 0);
    bool inside = false;
    for (size_t i = 0; i < ground->edge_count; i++) {
        tkn_xy a = ground->edges[i].from;
        tkn_xy b = ground->edges[i].to;
        inside ^= !ground->edges[i].one_way && (a.y > at.y) != (b.y > at.y) &&
                  a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y) > at.x;
    }
    return inside;
}

static void take_step(player *who, const tkn_merged *ground)
{
    /* Whoever has been built over climbs out. */
    if (is_buried(who, ground)) {
        who->feet.y -= 2;
        who->fall = 0;
        return;
    }
    double last_y = who->feet.y;
    bool stood = who->standing;
    who->fall = stood && who->jumping ? -leap : fmin(who->fall + gravity, fastest_fall);
    /* Pressing down keeps the feet on a slope that falls away. */
    who->feet.y += stood && !who->jumping ? pace + gravity : who->fall;
    who->feet.x += who->way * pace;
    who->standing = false;
    for (size_t i = 0; i < ground->edge_count * CIRCLES; i++) {
        if (!ground->edges[i / CIRCLES].cut) {
            push_out(who, &ground->edges[i / CIRCLES], (int)(i % CIRCLES), last_y);
        }
    }
}

/* A few cells are quick to merge every frame, so what was just dug is never out of date. */
bool move_player(player *who, int steps, tkn_merger *merger, const tkn_map *map, tkn_error *error)
{
    tkn_point cell;
    tkn_grid_locate(&tkn_map_get_info(map)->grid, TKN_SITES_CELLS,
                    (tkn_position){who->feet.x, who->feet.y, 0}, &cell);
    tkn_rect near = {cell.x - NEAR_CELLS, cell.y - NEAR_CELLS, 2 * NEAR_CELLS + 1,
                     2 * NEAR_CELLS + 1};
    const tkn_merged *ground = tkn_merge_window(merger, map, near, NULL, error);
    for (int i = 0; ground && i < steps; i++) {
        take_step(who, ground);
    }
    return ground != NULL;
}
