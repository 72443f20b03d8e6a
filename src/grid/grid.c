/* The public questions about a grid, answered from its lattices or from its mesh. */
#include "grid/grid.h"

#include "grid/mesh/mesh.h"
#include "grid/stencil.h"

static bool is_usable(const tkn_grid *given, tkn_sites sites, tkn_grid *grid)
{
    if (!given || (sites != TKN_SITES_CELLS && sites != TKN_SITES_VERTICES)) {
        return false;
    }
    *grid = *given;
    return grid->kind == TKN_GRID_MESH ? grid->mesh != NULL : knit_settle_grid(grid, NULL);
}

static bool is_on_mesh(const knit_polygons *polygons, tkn_point at)
{
    return at.x >= 0 && at.x < polygons->count && at.y == 0 && at.z == 0;
}

static size_t list_on_mesh(const knit_polygons *polygons, knit_places places, tkn_point at,
                           tkn_point *list)
{
    const int32_t *items = places == KNIT_CORNERS ? polygons->corners : polygons->neighbours;
    size_t count = 0;
    for (int32_t i = polygons->starts[at.x]; i < polygons->starts[at.x + 1]; i++) {
        if (count < TKN_MAX_CORNERS && (places == KNIT_NEIGHBOURS || items[i] != KNIT_OFF_MESH)) {
            list[count++] = (tkn_point){items[i], 0, 0};
        }
    }
    return count;
}

size_t knit_spots_around(const tkn_grid *grid, tkn_sites sites, knit_places places, tkn_point at,
                         knit_spot spots[8])
{
    knit_lattice own = knit_lattice_of(grid, sites);
    knit_lattice dual = knit_lattice_of(grid, knit_dual_sites(sites));
    int pose = knit_pose_at(own.shape, &dual, own.phases[knit_phase(at.x, at.y)]);
    int ring[8];
    size_t count = knit_ring(own.shape, places, pose, ring);
    for (size_t i = 0; i < count; i++) {
        spots[i] = knit_spot_beside(knit_spot_of(&own, at),
                                    knit_shapes[own.shape].places[places][ring[i]]);
    }
    return count;
}

static size_t list_around(const tkn_grid *given, tkn_sites sites, knit_places places, tkn_point at,
                          tkn_point *list)
{
    tkn_grid grid;
    if (!list || !is_usable(given, sites, &grid)) {
        return 0;
    }
    if (grid.kind == TKN_GRID_MESH) {
        const knit_polygons *polygons = &grid.mesh->of[sites];
        return is_on_mesh(polygons, at) ? list_on_mesh(polygons, places, at, list) : 0;
    }
    knit_spot spots[8];
    knit_lattice found =
        knit_lattice_of(&grid, places == KNIT_CORNERS ? knit_dual_sites(sites) : sites);
    size_t count = knit_spots_around(&grid, sites, places, at, spots);
    for (size_t i = 0; i < count; i++) {
        if (!knit_point_at(&found, spots[i], &list[i])) {
            return 0;
        }
    }
    return count;
}

size_t tkn_grid_corners(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_point *corners)
{
    return list_around(grid, sites, KNIT_CORNERS, at, corners);
}

size_t tkn_grid_neighbors(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_point *neighbors)
{
    return list_around(grid, sites, KNIT_NEIGHBOURS, at, neighbors);
}

int32_t knit_closed_corner_count(const knit_polygons *polygons, int32_t index)
{
    int32_t count = polygons->starts[index + 1] - polygons->starts[index];
    return count > 0 && polygons->corners[polygons->starts[index + 1] - 1] != KNIT_OFF_MESH ? count
                                                                                            : 0;
}

tkn_shape knit_shape_on_mesh(const knit_polygons *polygons, int32_t index)
{
    int32_t count = knit_closed_corner_count(polygons, index);
    return count == 3   ? TKN_SHAPE_TRIANGLE
           : count == 4 ? TKN_SHAPE_SQUARE
           : count == 6 ? TKN_SHAPE_HEX
                        : TKN_NO_SHAPE;
}

size_t tkn_grid_polygon(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_position *corners)
{
    tkn_grid settled;
    if (!corners || !is_usable(grid, sites, &settled)) {
        return 0;
    }
    if (settled.kind == TKN_GRID_MESH) {
        const knit_polygons *own = &settled.mesh->of[sites];
        int32_t count = is_on_mesh(own, at) ? knit_closed_corner_count(own, at.x) : 0;
        for (int32_t i = 0; i < count; i++) {
            corners[i] = settled.mesh->of[knit_dual_sites(sites)]
                             .positions[own->corners[own->starts[at.x] + i]];
        }
        return (size_t)count;
    }
    knit_spot spots[8];
    size_t count = knit_spots_around(&settled, sites, KNIT_CORNERS, at, spots);
    for (size_t i = 0; i < count; i++) {
        corners[i] = knit_pixels_of(&settled, spots[i]);
    }
    return count;
}

tkn_position tkn_grid_position(const tkn_grid *grid, tkn_sites sites, tkn_point at)
{
    tkn_grid settled;
    if (!is_usable(grid, sites, &settled)) {
        return (tkn_position){0};
    }
    if (settled.kind == TKN_GRID_MESH) {
        const knit_polygons *own = &settled.mesh->of[sites];
        return is_on_mesh(own, at) ? own->positions[at.x] : (tkn_position){0};
    }
    knit_lattice lattice = knit_lattice_of(&settled, sites);
    return knit_pixels_of(&settled, knit_spot_of(&lattice, at));
}

tkn_shape tkn_grid_shape(const tkn_grid *grid, tkn_sites sites, tkn_point at, int32_t *pose)
{
    int32_t unwanted = 0;
    pose = pose ? pose : &unwanted;
    *pose = 0;
    tkn_grid settled;
    if (!is_usable(grid, sites, &settled)) {
        return TKN_NO_SHAPE;
    }
    if (settled.kind == TKN_GRID_MESH) {
        const knit_polygons *own = &settled.mesh->of[sites];
        return is_on_mesh(own, at) ? knit_shape_on_mesh(own, at.x) : TKN_NO_SHAPE;
    }
    knit_lattice own = knit_lattice_of(&settled, sites);
    knit_lattice dual = knit_lattice_of(&settled, knit_dual_sites(sites));
    *pose = knit_pose_at(own.shape, &dual, own.phases[knit_phase(at.x, at.y)]);
    return own.shape;
}

/* Each side is measured from its upper end, so the two polygons that share it agree to the bit. */
bool knit_polygon_holds(const tkn_position *corners, size_t count, double x, double y)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        tkn_position next = corners[i + 1 < count ? i + 1 : 0];
        tkn_position upper = corners[i].y < next.y ? corners[i] : next;
        tkn_position lower = corners[i].y < next.y ? next : corners[i];
        inside ^= y >= upper.y && y < lower.y &&
                  (x - upper.x) * (lower.y - upper.y) >= (y - upper.y) * (lower.x - upper.x);
    }
    return inside;
}

static bool holds(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_position position)
{
    tkn_position corners[8];
    size_t count = tkn_grid_polygon(grid, sites, at, corners);
    if (grid->kind != TKN_GRID_CUBE) {
        return knit_polygon_holds(corners, count, position.x, position.y);
    }
    return count == 8 && position.x >= corners[0].x && position.y >= corners[0].y &&
           position.z >= corners[0].z && position.x < corners[7].x && position.y < corners[7].y &&
           position.z < corners[7].z;
}

static bool is_moderate(double value)
{
    return value > -1e14 && value < 1e14;
}

bool tkn_grid_locate(const tkn_grid *grid, tkn_sites sites, tkn_position position, tkn_point *at)
{
    enum { RADIUS = 4, SIDE = 2 * RADIUS + 1 };
    tkn_grid settled;
    if (!at || !is_usable(grid, sites, &settled) || !is_moderate(position.x) ||
        !is_moderate(position.y) || !is_moderate(position.z)) {
        return false;
    }
    if (settled.kind == TKN_GRID_MESH) {
        *at = (tkn_point){.x = sites == TKN_SITES_CELLS
                                   ? knit_mesh_cell_at(settled.mesh, position)
                                   : knit_mesh_vertex_at(settled.mesh, position)};
        return at->x != KNIT_OFF_MESH;
    }
    knit_lattice lattice = knit_lattice_of(&settled, sites);
    knit_spot near = knit_spot_near(&settled, position);
    int slices = settled.kind == TKN_GRID_CUBE ? 3 : 1;
    for (int i = 0; i < SIDE * SIDE * slices; i++) {
        knit_spot spot = {near.x + i % SIDE - RADIUS, near.y + i / SIDE % SIDE - RADIUS,
                          near.z + i / (SIDE * SIDE) - slices / 2};
        if (knit_point_at(&lattice, spot, at) && holds(&settled, sites, *at, position)) {
            return true;
        }
    }
    return false;
}

tkn_box tkn_grid_extent(const tkn_grid *grid, tkn_sites from, tkn_sites to, tkn_box box)
{
    tkn_grid settled;
    if (from < 0 || from > TKN_SITES_EDGES || !is_usable(grid, to, &settled)) {
        return (tkn_box){0};
    }
    if (settled.kind == TKN_GRID_MESH) {
        return (tkn_box){.width = settled.mesh->of[to].count, .height = 1, .depth = 1};
    }
    if (from == to) {
        return knit_box_of(box);
    }
    knit_stencil stencil;
    knit_reading reading = {.values = from,
                            .tiles = to,
                            .shape = knit_lattice_of(&settled, to).shape,
                            .places = KNIT_CORNERS,
                            .directions = UINT8_MAX};
    knit_make_stencil(&settled, reading, &stencil);
    return knit_stencil_extent(&stencil, knit_box_of(box));
}

knit_frame knit_frame_around_all(const tkn_position *points, size_t count)
{
    knit_frame frame = {0};
    for (size_t i = 0; i < count; i++) {
        knit_frame point = {points[i].x, points[i].y, points[i].x, points[i].y};
        frame = i == 0 ? point : knit_frame_around(frame, point);
    }
    return frame;
}

knit_frame knit_frame_of(const tkn_grid *grid, tkn_sites sites, tkn_point at)
{
    tkn_position corners[TKN_MAX_CORNERS];
    return knit_frame_around_all(corners, tkn_grid_polygon(grid, sites, at, corners));
}
