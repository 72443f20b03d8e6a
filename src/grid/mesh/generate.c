/* Trimming a generator's pattern to the cells that its rectangle needs. */
#include "grid/mesh/generate.h"

#include "base/error.h"
#include "grid/mesh/build.h"

/* These leave room within TKN_MAX_MESH_CELLS for the cells that overhang. */
enum { MAX_SIDE = 16384, MAX_AREA = 4000000 };

typedef struct trimmer {
    const knit_rings *cells, *vertices;
    bool *kept; /* of each cell */
} trimmer;

static bool is_kept(const trimmer *trim, int32_t cell)
{
    return cell != KNIT_OFF_MESH && trim->kept[cell];
}

/* Gives whether any cell is new. */
static bool keep_cells_at(trimmer *trim, int32_t vertex)
{
    const knit_rings *vertices = trim->vertices;
    bool grew = false;
    for (int32_t i = vertices->starts[vertex]; i < vertices->starts[vertex + 1]; i++) {
        int32_t cell = vertices->corners[i];
        if (cell != KNIT_OFF_MESH && !trim->kept[cell]) {
            trim->kept[cell] = grew = true;
        }
    }
    return grew;
}

static void keep_cover(trimmer *trim, knit_box rectangle)
{
    const knit_rings *cells = trim->cells;
    const knit_rings *vertices = trim->vertices;
    for (int32_t cell = 0; cell < cells->count; cell++) {
        trim->kept[cell] =
            knit_boxes_touch(knit_ring_box(cells, cell, vertices->positions), rectangle);
    }
    for (int32_t vertex = 0; vertex < vertices->count; vertex++) {
        if (knit_ring_is_closed(vertices, vertex) &&
            knit_boxes_touch(knit_ring_box(vertices, vertex, cells->positions), rectangle)) {
            keep_cells_at(trim, vertex);
        }
    }
}

/* Whether the kept cells at a vertex make more than one fan. */
static bool is_pinched(const trimmer *trim, int32_t vertex)
{
    const int32_t *ring = trim->vertices->corners + trim->vertices->starts[vertex];
    int32_t count = knit_ring_size(trim->vertices, vertex);
    int fans = 0;
    for (int32_t i = 0; i < count; i++) {
        fans += is_kept(trim, ring[i]) && !is_kept(trim, ring[i > 0 ? i - 1 : count - 1]);
    }
    return fans > 1;
}

static void fill_pinches(trimmer *trim)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t vertex = 0; vertex < trim->vertices->count; vertex++) {
            grew |= is_pinched(trim, vertex) && keep_cells_at(trim, vertex);
        }
    }
}

/* Writes the kept cells and their vertices over the draft. `numbers` starts as zeros. */
static void rewrite_draft(const trimmer *trim, int32_t *numbers, knit_draft *draft)
{
    const knit_rings *cells = trim->cells;
    draft->vertex_count = draft->face_count = draft->corner_count = 0;
    for (int32_t cell = 0; cell < cells->count; cell++) {
        if (!trim->kept[cell]) {
            continue;
        }
        draft->corner_counts[draft->face_count++] = knit_ring_size(cells, cell);
        for (int32_t i = cells->starts[cell]; i < cells->starts[cell + 1]; i++) {
            int32_t vertex = cells->corners[i];
            if (numbers[vertex] == 0) {
                tkn_position point = trim->vertices->positions[vertex];
                numbers[vertex] = knit_draft_vertex(draft, point.x, point.y) + 1;
            }
            draft->corners[draft->corner_count++] = numbers[vertex] - 1;
        }
    }
}

static tkn_mesh_arrays arrays_of(const knit_draft *draft, const tkn_mesh_options *options)
{
    return (tkn_mesh_arrays){.points = draft->points,
                             .vertex_count = (size_t)draft->vertex_count,
                             .corner_counts = draft->corner_counts,
                             .face_count = (size_t)draft->face_count,
                             .corners = draft->corners,
                             .allocator = options->allocator};
}

static bool trim_draft(knit_draft *draft, const tkn_mesh_options *options, tkn_error *error)
{
    knit_arena scratch = {.allocator = options->allocator};
    knit_mesh_builder whole = {
        .arrays = arrays_of(draft, options), .arena = &scratch, .error = error};
    trimmer trim = {&whole.cells, &whole.vertices,
                    KNIT_NEW(&scratch, bool, whole.arrays.face_count)};
    int32_t *numbers = KNIT_NEW(&scratch, int32_t, whole.arrays.vertex_count);
    bool linked = ((trim.kept && numbers) || KNIT_NO_MEMORY(error)) &&
                  knit_mesh_read_faces(&whole) && knit_mesh_link(&whole);
    if (linked) {
        keep_cover(&trim, (knit_box){0, 0, options->width, options->height});
        fill_pinches(&trim);
        rewrite_draft(&trim, numbers, draft);
    }
    knit_arena_free(&scratch);
    return linked;
}

static bool check_options(const tkn_mesh_options *options, tkn_error *error)
{
    if (options->width < 1 || options->width > MAX_SIDE || options->height < 1 ||
        options->height > MAX_SIDE || options->width * options->height > MAX_AREA) {
        return KNIT_BAD_ARGUMENT(error,
                                 "a generated mesh cannot be %ld by %ld; each side is from 1 to "
                                 "%d, and the area at most %d",
                                 (long)options->width, (long)options->height, MAX_SIDE, MAX_AREA);
    }
    return knit_read_allocator(&options->allocator, &(tkn_allocator){0}, error);
}

tkn_mesh *knit_mesh_generate(const tkn_mesh_options *options, knit_mesh_pattern *pattern,
                             tkn_error *error)
{
    tkn_mesh_options own;
    if (!knit_read_options(&own, sizeof own, options, "tkn_mesh_options", error) ||
        !check_options(&own, error)) {
        return NULL;
    }
    knit_arena scratch = {.allocator = own.allocator};
    knit_draft draft = {0};
    tkn_mesh *mesh = NULL;
    if ((pattern(&own, &scratch, &draft) || KNIT_NO_MEMORY(error)) &&
        trim_draft(&draft, &own, error)) {
        tkn_mesh_arrays arrays = arrays_of(&draft, &own);
        mesh = tkn_mesh_new(&arrays, error);
    }
    knit_arena_free(&scratch);
    if (mesh) {
        mesh->info.left = mesh->info.top = 0;
        mesh->info.right = own.width;
        mesh->info.bottom = own.height;
    }
    return mesh;
}
