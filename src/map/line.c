/* A line on any grid: a walk from neighbour to neighbour that keeps close to the straight one. */
#include "map/stroke.h"

#include <string.h>

typedef struct walk {
    knit_stroke *stroke;
    knit_lattice lattice;
    tkn_position from, to;
    uint8_t *visited; /* on a mesh, where a walk can be led astray and must turn back */
} walk;

/* Where a point would be if the cells were regular, so that some neighbour is always nearer. */
static tkn_position position_of(const walk *w, tkn_point at)
{
    if (w->visited) {
        return tkn_grid_position(&w->stroke->map->info.grid, w->stroke->plane->sites, at);
    }
    knit_spot spot = knit_spot_of(&w->lattice, at);
    const knit_shape *shape = &knit_shapes[w->lattice.shape];
    return (tkn_position){(double)spot.x * shape->unit_x, (double)spot.y * shape->unit_y,
                          (double)spot.z};
}

static tkn_position difference(tkn_position a, tkn_position b)
{
    return (tkn_position){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double square_of(tkn_position way)
{
    return way.x * way.x + way.y * way.y + way.z * way.z;
}

/* In proportion to the square of a point's distance from the straight line. */
static double straying(const walk *w, tkn_position position)
{
    tkn_position a = difference(w->to, w->from);
    tkn_position b = difference(position, w->from);
    return square_of(
        (tkn_position){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

/* Of the neighbours that are nearer the end, the one that strays least; failing that, the nearest.
 */
static bool step_from(const walk *w, tkn_point at, tkn_point end, tkn_point *next)
{
    knit_contacts *contacts = &w->stroke->contacts;
    double left = square_of(difference(position_of(w, at), w->to));
    int best_rank = 3;
    double best = 0;
    for (size_t i = 0, count = knit_list_contacts(contacts, at); i < count; i++) {
        tkn_point other = contacts->found[i];
        tkn_position position = position_of(w, other);
        double distance = square_of(difference(position, w->to));
        int rank = knit_same_point(other, end) ? 0 : distance < left - left * 1e-12 ? 1 : 2;
        double score = rank == 1 ? straying(w, position) : distance;
        if (!(w->visited && w->visited[other.x]) &&
            (rank < best_rank || (rank == best_rank && score < best))) {
            best_rank = rank;
            best = score;
            *next = other;
        }
    }
    return best_rank < 3;
}

void knit_trace_line(knit_stroke *stroke, tkn_point from, tkn_point to)
{
    tkn_map *map = stroke->map;
    tkn_box all = stroke->plane->space->box;
    knit_buffer visited = {0};
    walk w = {.stroke = stroke, .lattice = knit_lattice_of(&map->info.grid, stroke->plane->sites)};
    if (map->options.mesh) {
        w.visited = knit_box_holds(all, from) && knit_box_holds(all, to)
                        ? knit_map_add(map, &visited, (size_t)all.width, 1)
                        : NULL;
        if (!w.visited) {
            return;
        }
        memset(w.visited, 0, (size_t)all.width);
    } else if (map->info.grid.kind != TKN_GRID_CUBE && (from.z || to.z)) {
        return;
    }
    w.from = position_of(&w, from);
    w.to = position_of(&w, to);
    knit_prepare_contacts(&stroke->contacts, &map->info.grid, stroke->plane->sites,
                          KNIT_NEIGHBOURS);
    knit_buffer *path = &stroke->pending;
    knit_push_point(map, path, from);
    while (path->count > 0 && !map->out_of_memory) {
        tkn_point at = ((const tkn_point *)path->items)[path->count - 1];
        if (knit_same_point(at, to)) {
            break;
        }
        if (w.visited) {
            w.visited[at.x] = 1;
        }
        if (step_from(&w, at, to, &at)) {
            knit_push_point(map, path, at);
        } else {
            path->count--;
        }
    }
    knit_buffer_free(&map->allocator, &visited);
}
