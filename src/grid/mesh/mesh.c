/* Making and freeing a mesh. */
#include "grid/mesh/build.h"

#include "base/error.h"

/* Enough for every face to bring its own, and few enough for the rings to be counted in 32 bits. */
enum { MAX_VERTICES = TKN_MAX_MESH_CELLS * TKN_MAX_CORNERS };

static bool check_arrays(const tkn_mesh_arrays *arrays, tkn_error *error)
{
    if (arrays->face_count == 0) {
        return KNIT_BAD_INPUT(error, "the mesh has no faces");
    }
    if (!arrays->points || !arrays->corner_counts || !arrays->corners) {
        return KNIT_BAD_ARGUMENT(error, "a mesh needs points, corner_counts and corners");
    }
    if (arrays->face_count > TKN_MAX_MESH_CELLS) {
        return KNIT_BAD_INPUT(error, "the mesh has %llu faces; the most is %d",
                              (unsigned long long)arrays->face_count, TKN_MAX_MESH_CELLS);
    }
    if (arrays->vertex_count > MAX_VERTICES) {
        return KNIT_BAD_INPUT(error, "the mesh has %llu vertices; the most is %d",
                              (unsigned long long)arrays->vertex_count, MAX_VERTICES);
    }
    return knit_read_allocator(&arrays->allocator, &(tkn_allocator){0}, error);
}

static knit_box box_around_faces(const knit_mesh_builder *builder)
{
    knit_box box = KNIT_EMPTY_BOX;
    for (int32_t vertex = 0; vertex < builder->vertices.count; vertex++) {
        if (knit_ring_size(&builder->vertices, vertex) > 0) {
            box = knit_box_with(box, builder->vertices.positions[vertex]);
        }
    }
    return box;
}

static bool finish_side(knit_mesh_builder *builder, knit_rings *rings, const tkn_position *points,
                        knit_box bounds, knit_polygons *side)
{
    knit_stand_upright(rings, points);
    *side = (knit_polygons){.count = rings->count,
                            .positions = rings->positions,
                            .starts = rings->starts,
                            .corners = rings->corners,
                            .neighbours = rings->neighbours,
                            .index = knit_index_polygons(builder->arena, rings, points, bounds)};
    return side->index || KNIT_NO_MEMORY(builder->error);
}

static bool fill_mesh(knit_mesh_builder *builder, tkn_mesh *mesh)
{
    if (!knit_mesh_read_faces(builder) || !knit_mesh_link(builder)) {
        return false;
    }
    knit_rings *cells = &builder->cells;
    knit_rings *vertices = &builder->vertices;
    knit_box bounds = box_around_faces(builder);
    mesh->info = (tkn_mesh_info){.cell_count = cells->count,
                                 .vertex_count = vertices->count,
                                 .first_number = builder->arrays.first_number,
                                 .left = bounds.left,
                                 .top = bounds.top,
                                 .right = bounds.right,
                                 .bottom = bounds.bottom};
    return finish_side(builder, cells, vertices->positions, bounds, &mesh->of[0]) &&
           finish_side(builder, vertices, cells->positions, bounds, &mesh->of[1]);
}

tkn_mesh *knit_mesh_build(const tkn_mesh_arrays *arrays, int32_t *failed_face, tkn_error *error)
{
    knit_mesh_builder builder = {.error = error, .failed_face = KNIT_OFF_MESH};
    *failed_face = KNIT_OFF_MESH;
    if (!knit_read_options(&builder.arrays, sizeof builder.arrays, arrays, "tkn_mesh_arrays",
                           error) ||
        !check_arrays(&builder.arrays, error)) {
        return NULL;
    }
    knit_arena arena = {.allocator = builder.arrays.allocator};
    tkn_mesh *mesh = KNIT_NEW(&arena, tkn_mesh, 1);
    if (!mesh) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    mesh->arena = arena;
    builder.arena = &mesh->arena;
    if (!fill_mesh(&builder, mesh)) {
        *failed_face = builder.failed_face;
        tkn_mesh_free(mesh);
        return NULL;
    }
    return mesh;
}

tkn_mesh *tkn_mesh_new(const tkn_mesh_arrays *arrays, tkn_error *error)
{
    int32_t failed_face = KNIT_OFF_MESH;
    return knit_mesh_build(arrays, &failed_face, error);
}

void tkn_mesh_free(tkn_mesh *mesh)
{
    if (mesh) {
        knit_arena_free(&mesh->arena);
    }
}

const tkn_mesh_info *tkn_mesh_get_info(const tkn_mesh *mesh)
{
    return mesh ? &mesh->info : NULL;
}
