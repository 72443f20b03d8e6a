/* The shapes that a brush paints. */
#include "grid/mesh/mesh.h"
#include "map/stroke.h"

/* Past this many chunks a box is surely a mistake, and would not fit in memory. */
enum { MOST_CHUNKS = 1 << 22 };

static bool begin_stroke(knit_stroke *stroke, tkn_map *map, const tkn_brush *brush,
                         tkn_error *error)
{
    if (!knit_read_options(&stroke->brush, sizeof *brush, brush, "tkn_brush", error) ||
        !knit_check_plane(map, stroke->brush.plane, stroke->brush.terrain, error)) {
        return false;
    }
    stroke->map = map;
    stroke->plane = &map->planes[stroke->brush.plane];
    stroke->painted = stroke->pending = (knit_buffer){0};
    knit_begin_edit(map);
    return true;
}

static tkn_status finish_stroke(knit_stroke *stroke, tkn_error *error)
{
    if (stroke->brush.transitions) {
        knit_insert_transitions(stroke);
    }
    knit_buffer_free(&stroke->map->allocator, &stroke->painted);
    knit_buffer_free(&stroke->map->allocator, &stroke->pending);
    return knit_finish_edit(stroke->map, KNIT_RECORDED, error);
}

static void paint_point(knit_stroke *stroke, tkn_point at)
{
    if (knit_can_paint(stroke, &at)) {
        knit_put_box(stroke->map, stroke->brush.plane, knit_point_box(at), stroke->brush.terrain);
        if (stroke->brush.transitions) {
            knit_push_point(stroke->map, &stroke->painted, at);
        }
    }
}

tkn_status tkn_map_paint(tkn_map *map, const tkn_brush *brush, const tkn_point *points,
                         size_t count, tkn_error *error)
{
    knit_stroke stroke;
    if (!(points || count == 0 || KNIT_BAD_ARGUMENT(error, "`points` is NULL")) ||
        !begin_stroke(&stroke, map, brush, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        paint_point(&stroke, points[i]);
    }
    return finish_stroke(&stroke, error);
}

/* The values of a map of edges are the vertices of a grid of half the size. */
static bool locate(const knit_stroke *stroke, tkn_position position, tkn_point *at)
{
    const tkn_mesh *mesh = stroke->map->options.mesh;
    if (mesh && stroke->plane->sites == TKN_SITES_VERTICES) {
        *at = (tkn_point){knit_mesh_corner_near(mesh, position), 0, 0};
        return at->x != KNIT_OFF_MESH;
    }
    bool edges = stroke->plane->sites == TKN_SITES_EDGES;
    position = edges ? (tkn_position){position.x * 2, position.y * 2, 0} : position;
    return tkn_grid_locate(&stroke->map->info.grid,
                           edges ? TKN_SITES_VERTICES : stroke->plane->sites, position, at);
}

tkn_status tkn_map_paint_under(tkn_map *map, const tkn_brush *brush, tkn_position position,
                               tkn_error *error)
{
    knit_stroke stroke;
    tkn_point at;
    if (!begin_stroke(&stroke, map, brush, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    if (locate(&stroke, position, &at)) {
        paint_point(&stroke, at);
    }
    return finish_stroke(&stroke, error);
}

static bool is_near(tkn_point at)
{
    const int32_t reach = 4 * TKN_MAP_RADIUS - 1;
    return knit_box_holds((tkn_box){-reach, -reach, 2 * reach, 2 * reach, -reach, 2 * reach}, at);
}

static bool check_line(tkn_point from, tkn_point to, tkn_error *error)
{
    enum { LONGEST = 1 << 22 };
    tkn_box around = {0};
    if (is_near(from) && is_near(to)) {
        around = knit_box_around(knit_point_box(from), knit_point_box(to));
    }
    return (!knit_box_is_empty(around) &&
            (int64_t)around.width + around.height + around.depth <= LONGEST + 3) ||
           KNIT_BAD_ARGUMENT(error, "a line can be at most %d long, and must lie near the map",
                             LONGEST);
}

tkn_status tkn_map_paint_line(tkn_map *map, const tkn_brush *brush, tkn_point from, tkn_point to,
                              tkn_error *error)
{
    knit_stroke stroke;
    if (!check_line(from, to, error) || !begin_stroke(&stroke, map, brush, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_trace_line(&stroke, from, to);
    for (size_t i = 0; i < stroke.pending.count; i++) {
        paint_point(&stroke, ((const tkn_point *)stroke.pending.items)[i]);
    }
    return finish_stroke(&stroke, error);
}

/* Cuts a box to the map, or to one lap of it where it wraps. */
static tkn_box trim_box(const knit_space *space, tkn_box box)
{
    tkn_box cut = knit_box_overlap(box, space->stored);
    const int32_t *periods = space->periods;
    return (tkn_box){periods[0] ? box.x : cut.x,
                     periods[1] ? box.y : cut.y,
                     periods[0] ? (int32_t)knit_min(box.width, periods[0]) : cut.width,
                     periods[1] ? (int32_t)knit_min(box.height, periods[1]) : cut.height,
                     periods[2] ? box.z : cut.z,
                     periods[2] ? (int32_t)knit_min(box.depth, periods[2]) : cut.depth};
}

static bool check_size(const tkn_map *map, const tkn_brush *brush, tkn_box *box, tkn_error *error)
{
    uint32_t plane = brush ? brush->plane : 0;
    if (!knit_check_plane(map, plane, TKN_EMPTY, error) ||
        !knit_check_box("box", knit_box_of(*box), 0, error)) {
        return false;
    }
    const knit_space *space = map->planes[plane].space;
    *box = trim_box(space, knit_box_of(*box));
    tkn_point chunks = knit_chunk_of(space, (tkn_point){box->width, box->height, box->depth - 1});
    return (chunks.x + 1.0) * (chunks.y + 1.0) * (chunks.z + 1.0) <= MOST_CHUNKS ||
           KNIT_BAD_ARGUMENT(error, "one edit can cover at most %d chunks", MOST_CHUNKS);
}

tkn_status tkn_map_paint_box(tkn_map *map, const tkn_brush *brush, tkn_box box, tkn_error *error)
{
    knit_stroke stroke;
    if (!check_size(map, brush, &box, error) || !begin_stroke(&stroke, map, brush, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    for (knit_map_part part = {0};
         !map->out_of_memory && knit_next_part(stroke.plane->space, box, true, &part);) {
        tkn_box own = part.box;
        knit_put_box(map, stroke.brush.plane, own, stroke.brush.terrain);
        for (int32_t i = 0; stroke.brush.transitions && i < own.width * own.height * own.depth;
             i++) {
            paint_point(&stroke,
                        (tkn_point){own.x + i % own.width, own.y + i / own.width % own.height,
                                    own.z + i / own.width / own.height});
        }
    }
    return finish_stroke(&stroke, error);
}

typedef struct flood {
    knit_stroke stroke;
    tkn_box within;
    bool only_loaded;
    tkn_terrain_id replaced;
} flood;

static bool holds_along(int32_t start, int32_t length, int32_t period, int32_t position)
{
    int64_t along = (int64_t)position - start;
    along -= period ? knit_floor_divide(along, period) * period : 0;
    return along >= 0 && along < length;
}

static void flow_into(flood *f, tkn_point at)
{
    tkn_map *map = f->stroke.map;
    const knit_space *space = f->stroke.plane->space;
    if (!knit_can_paint(&f->stroke, &at) ||
        !holds_along(f->within.x, f->within.width, space->periods[0], at.x) ||
        !holds_along(f->within.y, f->within.height, space->periods[1], at.y) ||
        !holds_along(f->within.z, f->within.depth, space->periods[2], at.z)) {
        return;
    }
    const knit_chunk *chunk = knit_find_chunk(map, knit_chunk_of(space, at));
    if ((chunk || !f->only_loaded) &&
        knit_value_in(map, chunk, KNIT_NOW, f->stroke.brush.plane, at) == f->replaced) {
        paint_point(&f->stroke, at);
        knit_push_point(map, &f->stroke.pending, at);
    }
}

tkn_status tkn_map_paint_flood(tkn_map *map, const tkn_brush *brush, tkn_point start,
                               const tkn_box *within, tkn_error *error)
{
    const int32_t endless = 2 * TKN_MAP_RADIUS;
    flood f;
    f.within = within ? *within : (tkn_box){0};
    if ((within && !check_size(map, brush, &f.within, error)) ||
        !begin_stroke(&f.stroke, map, brush, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_box bounds = map->info.bounds;
    f.within = within ? f.within : f.stroke.plane->space->stored;
    f.only_loaded =
        !within && (bounds.width == endless || bounds.height == endless || bounds.depth == endless);
    f.replaced = tkn_map_terrain(map, f.stroke.brush.plane, start);
    knit_buffer *pending = &f.stroke.pending;
    knit_prepare_contacts(&f.stroke.contacts, &map->info.grid, f.stroke.plane->sites,
                          KNIT_NEIGHBOURS);
    if (f.replaced != f.stroke.brush.terrain) {
        flow_into(&f, start);
    }
    while (pending->count > 0 && !map->out_of_memory) {
        size_t count = knit_list_contacts(&f.stroke.contacts,
                                          ((const tkn_point *)pending->items)[--pending->count]);
        for (size_t i = 0; i < count; i++) {
            flow_into(&f, f.stroke.contacts.found[i]);
        }
    }
    return finish_stroke(&f.stroke, error);
}
