/* Where a map's cells, vertices and edges are: their bounds, their wrapping and their chunks. */
#include "map/map.h"

enum { FLAT_SHIFT = 5, CUBE_SHIFT = 4, MESH_SHIFT = 10 };

static bool settle_axis(int32_t *start, int32_t *length, tkn_error *error)
{
    if (*length == 0) {
        *start = -TKN_MAP_RADIUS;
        *length = 2 * TKN_MAP_RADIUS;
    }
    return (*length > 0 && *start >= -TKN_MAP_RADIUS &&
            (int64_t)*start + *length <= TKN_MAP_RADIUS) ||
           KNIT_BAD_ARGUMENT(error, "a map's bounds must lie within %d cells of the origin",
                             TKN_MAP_RADIUS);
}

static bool settle_bounds(tkn_map *map, tkn_error *error)
{
    tkn_box *bounds = &map->info.bounds;
    *bounds = map->options.bounds;
    if (map->info.grid.mesh) {
        *bounds = tkn_grid_extent(&map->info.grid, TKN_SITES_CELLS, TKN_SITES_CELLS, *bounds);
        return true;
    }
    if (map->info.grid.kind != TKN_GRID_CUBE) {
        *bounds = knit_box_of(*bounds);
        if (bounds->z != 0 || bounds->depth != 1) {
            return KNIT_BAD_ARGUMENT(error, "a %s grid has one slice, at z = 0",
                                     tkn_grid_name(map->info.grid.kind));
        }
    }
    return settle_axis(&bounds->x, &bounds->width, error) &&
           settle_axis(&bounds->y, &bounds->height, error) &&
           settle_axis(&bounds->z, &bounds->depth, error);
}

/* A map wraps as a whole, so all its planes must. */
static bool wraps_along(const tkn_map *map, int axis)
{
    const int32_t lengths[3] = {map->options.bounds.width, map->options.bounds.height,
                                map->options.bounds.depth};
    bool wraps = lengths[axis] > 0 && !map->info.grid.mesh &&
                 (axis < 2 || map->info.grid.kind == TKN_GRID_CUBE);
    for (size_t i = 0; i < map->rules->info.plane_count; i++) {
        wraps &= knit_wrapping_sides(&map->planes[i].outside, axis) == 2;
    }
    return wraps;
}

static tkn_box box_of_sites(const tkn_map *map, tkn_sites sites, tkn_box cells)
{
    if (sites == TKN_SITES_EDGES) {
        return (tkn_box){2 * cells.x, 2 * cells.y, 2 * cells.width + 1, 2 * cells.height + 1, 0, 1};
    }
    return tkn_grid_extent(&map->info.grid, TKN_SITES_CELLS, sites, cells);
}

static void settle_space(tkn_map *map, tkn_sites sites)
{
    knit_space *space = &map->spaces[sites];
    tkn_box cells = map->info.bounds;
    bool cubes = map->info.grid.kind == TKN_GRID_CUBE;
    space->box = space->stored = box_of_sites(map, sites, cells);
    if (map->info.grid.mesh) {
        space->shifts[0] = MESH_SHIFT;
        return;
    }
    /* Two cells further along there are one, two or four more of these. */
    tkn_box two = box_of_sites(map, sites, (tkn_box){0, 0, 2, 2, 0, 1});
    tkn_box four = box_of_sites(map, sites, (tkn_box){0, 0, 4, 4, 0, 1});
    const int32_t advances[3] = {four.width - two.width, four.height - two.height, 2};
    const int32_t lengths[3] = {cells.width, cells.height, cells.depth};
    int32_t *stored[3] = {&space->stored.width, &space->stored.height, &space->stored.depth};
    for (int axis = 0; axis < (cubes ? 3 : 2); axis++) {
        space->shifts[axis] = (cubes ? CUBE_SHIFT : FLAT_SHIFT) + advances[axis] / 2 - 1;
        if (wraps_along(map, axis)) {
            *stored[axis] = space->periods[axis] =
                (int32_t)((int64_t)lengths[axis] * advances[axis] / 2);
        }
    }
}

bool knit_settle_spaces(tkn_map *map, tkn_error *error)
{
    if (!settle_bounds(map, error)) {
        return false;
    }
    const int32_t lengths[2] = {map->info.bounds.width, map->info.bounds.height};
    for (int axis = 0; axis < 2; axis++) {
        if (wraps_along(map, axis) &&
            !knit_check_wrap(&map->info.grid, axis, lengths[axis], error)) {
            return false;
        }
    }
    for (tkn_sites sites = 0; sites <= TKN_SITES_EDGES; sites++) {
        settle_space(map, sites);
    }
    for (size_t i = 0; i < map->rules->info.plane_count * 3; i++) {
        int axis = (int)(i % 3);
        bool exists = axis < 2 || map->info.grid.kind == TKN_GRID_CUBE;
        map->planes[i / 3].half_wraps |=
            exists && knit_wrapping_sides(&map->planes[i / 3].outside, axis) > 0 &&
            !wraps_along(map, axis);
    }
    tkn_box chunk = knit_chunk_box(map->spaces, (tkn_point){0});
    map->info.chunk_size = (tkn_point){chunk.width, chunk.height, chunk.depth};
    return true;
}

tkn_box knit_chunk_box(const knit_space *space, tkn_point chunk)
{
    int64_t width = (int64_t)1 << space->shifts[0];
    int64_t height = (int64_t)1 << space->shifts[1];
    int64_t depth = (int64_t)1 << space->shifts[2];
    return knit_box_of_area(
        (knit_area){chunk.x * width, chunk.y * height, width, height, chunk.z * depth, depth});
}

static int64_t wrapped(int64_t position, int32_t start, int32_t period)
{
    return period ? position - knit_floor_divide(position - start, period) * period : position;
}

bool knit_bring_home(const knit_space *space, tkn_point *at)
{
    if (knit_box_holds(space->stored, *at)) {
        return true;
    }
    *at = (tkn_point){(int32_t)wrapped(at->x, space->box.x, space->periods[0]),
                      (int32_t)wrapped(at->y, space->box.y, space->periods[1]),
                      (int32_t)wrapped(at->z, space->box.z, space->periods[2])};
    return knit_box_holds(space->stored, *at);
}

/* Finds the run along one axis that starts `offset` into a box, or as soon after as is on the map.
 */
static bool find_run(const knit_space *space, tkn_box whole, bool by_chunk, int axis,
                     knit_map_part *part)
{
    tkn_box home = space->stored;
    int32_t start = axis == 0 ? home.x : axis == 1 ? home.y : home.z;
    int64_t end = (int64_t)start + (axis == 0 ? home.width : axis == 1 ? home.height : home.depth);
    int64_t first = axis == 0 ? whole.x : axis == 1 ? whole.y : whole.z;
    int64_t length = axis == 0 ? whole.width : axis == 1 ? whole.height : whole.depth;
    int64_t *offset = &part->offsets[axis];
    *offset = space->periods[axis] ? *offset : knit_max(*offset, start - first);
    int64_t at = wrapped(first + *offset, start, space->periods[axis]);
    int64_t size = (int64_t)1 << space->shifts[axis];
    end = by_chunk ? knit_min(end, (at | (size - 1)) + 1) : end;
    int64_t run = knit_min(end - at, length - *offset);
    *(axis == 0 ? &part->box.x : axis == 1 ? &part->box.y : &part->box.z) = (int32_t)at;
    *(axis == 0   ? &part->box.width
      : axis == 1 ? &part->box.height
                  : &part->box.depth) = (int32_t)knit_max(run, 0);
    return run > 0;
}

bool knit_next_part(const knit_space *space, tkn_box whole, bool by_chunk, knit_map_part *part)
{
    if (!part->started) {
        part->started = true;
        return find_run(space, whole, by_chunk, 0, part) &&
               find_run(space, whole, by_chunk, 1, part) &&
               find_run(space, whole, by_chunk, 2, part);
    }
    for (int axis = 0; axis < 3; axis++) {
        part->offsets[axis] += axis == 0   ? part->box.width
                               : axis == 1 ? part->box.height
                                           : part->box.depth;
        if (find_run(space, whole, by_chunk, axis, part)) {
            return true;
        }
        part->offsets[axis] = 0;
        find_run(space, whole, by_chunk, axis, part);
    }
    return false;
}

static const knit_space *space_of(const tkn_map *map, tkn_sites sites)
{
    return map && sites >= 0 && sites <= TKN_SITES_EDGES ? &map->spaces[sites] : NULL;
}

tkn_point tkn_map_chunk_at(const tkn_map *map, tkn_sites sites, tkn_point at)
{
    const knit_space *space = space_of(map, sites);
    if (!space) {
        return (tkn_point){0};
    }
    knit_bring_home(space, &at);
    return knit_chunk_of(space, at);
}

tkn_box tkn_map_chunk_box(const tkn_map *map, tkn_sites sites, tkn_point chunk)
{
    return space_of(map, sites) ? knit_chunk_box(space_of(map, sites), chunk) : (tkn_box){0};
}
