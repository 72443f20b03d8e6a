#include "shim.h"

#include <stdlib.h>

tkn_mesh *EXPORT(mesh_new)(const double *points, size_t vertex_count, const int32_t *corner_counts,
                           size_t face_count, const int32_t *corners)
{
    return tkn_mesh_new(&(tkn_mesh_arrays){.struct_size = sizeof(tkn_mesh_arrays),
                                           .points = points,
                                           .vertex_count = vertex_count,
                                           .corner_counts = corner_counts,
                                           .face_count = face_count,
                                           .corners = corners},
                        &failure);
}

tkn_mesh *EXPORT(mesh_generate)(bool quads, int32_t width, int32_t height, uint64_t seed)
{
    tkn_mesh_options options = {
        .struct_size = sizeof options, .width = width, .height = height, .seed = seed};
    return (quads ? tkn_mesh_townscaper : tkn_mesh_voronoi)(&options, &failure);
}

void EXPORT(mesh_free)(tkn_mesh *mesh)
{
    tkn_mesh_free(mesh);
}

void EXPORT(mesh_info)(const tkn_mesh *mesh)
{
    const tkn_mesh_info *info = tkn_mesh_get_info(mesh);
    begin(NULL, '{');
    put_number("cellCount", info->cell_count);
    put_number("vertexCount", info->vertex_count);
    put_number("left", info->left);
    put_number("top", info->top);
    put_number("right", info->right);
    put_number("bottom", info->bottom);
    end('}');
}

static const tkn_grid *grid_of(const tkn_map *map)
{
    return &tkn_map_get_info(map)->grid;
}

static void answer_positions(const tkn_position *positions, size_t count)
{
    double *to = answer(count, 3 * sizeof *to);
    for (size_t i = 0; to && i < count; i++) {
        *to++ = positions[i].x;
        *to++ = positions[i].y;
        *to++ = positions[i].z;
    }
}

static void answer_points(const tkn_point *points, size_t count)
{
    int32_t *to = answer(count, 3 * sizeof *to);
    for (size_t i = 0; to && i < count; i++) {
        *to++ = points[i].x;
        *to++ = points[i].y;
        *to++ = points[i].z;
    }
}

void EXPORT(grid_position)(const tkn_map *map, tkn_sites sites, int32_t x, int32_t y, int32_t z)
{
    tkn_position position = tkn_grid_position(grid_of(map), sites, (tkn_point){x, y, z});
    answer_positions(&position, 1);
}

void EXPORT(grid_polygon)(const tkn_map *map, tkn_sites sites, int32_t x, int32_t y, int32_t z)
{
    tkn_position corners[TKN_MAX_CORNERS];
    answer_positions(corners, tkn_grid_polygon(grid_of(map), sites, (tkn_point){x, y, z}, corners));
}

void EXPORT(grid_neighbors)(const tkn_map *map, tkn_sites sites, int32_t x, int32_t y, int32_t z)
{
    tkn_point around[TKN_MAX_CORNERS];
    answer_points(around, tkn_grid_neighbors(grid_of(map), sites, (tkn_point){x, y, z}, around));
}

void EXPORT(grid_corners)(const tkn_map *map, tkn_sites sites, int32_t x, int32_t y, int32_t z)
{
    tkn_point around[TKN_MAX_CORNERS];
    answer_points(around, tkn_grid_corners(grid_of(map), sites, (tkn_point){x, y, z}, around));
}

void EXPORT(grid_locate)(const tkn_map *map, tkn_sites sites, double x, double y, double z)
{
    tkn_point at;
    answer_points(&at, tkn_grid_locate(grid_of(map), sites, (tkn_position){x, y, z}, &at));
}

void EXPORT(grid_extent)(const tkn_map *map, tkn_sites from, tkn_sites to, const int32_t *box)
{
    answer_box(tkn_grid_extent(grid_of(map), from, to, box_of(box)));
}
