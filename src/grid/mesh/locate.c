/* Finding the polygon at a position, through a grid of buckets. */
#include "grid/mesh/build.h"

/* Long slanting polygons lie in many buckets, so the grid is made coarser to stay within this. */
enum { MAX_ENTRIES_PER_POLYGON = 16 };

typedef struct axis {
    double start, length;
    int32_t buckets;
} axis;

typedef struct knit_polygon_index {
    axis across, down;
    int32_t *starts; /* of each bucket's entries, and of the end */
    int32_t *entries;
} knit_polygon_index;

/* The buckets that a polygon may reach, with both ends included. */
typedef struct bucket_span {
    int32_t left, top, right, bottom;
} bucket_span;

/* Never falls as the coordinate rises, so a point in a box is in one of that box's buckets. */
static int32_t bucket_of(const axis *along, double coordinate)
{
    double place = (coordinate - along->start) / along->length * along->buckets;
    return place >= along->buckets ? along->buckets - 1 : place > 0 ? (int32_t)place : 0;
}

static bucket_span span_of(const knit_polygon_index *index, const knit_rings *rings,
                           int32_t polygon, const tkn_position *points)
{
    if (!knit_ring_is_closed(rings, polygon)) {
        return (bucket_span){0, 0, -1, -1};
    }
    knit_box box = knit_ring_box(rings, polygon, points);
    return (bucket_span){bucket_of(&index->across, box.left), bucket_of(&index->down, box.top),
                         bucket_of(&index->across, box.right), bucket_of(&index->down, box.bottom)};
}

/* About a bucket for each polygon, in the shape of the average one. Gives their number. */
static int64_t shape_buckets(knit_polygon_index *index, const knit_rings *rings,
                             const tkn_position *points)
{
    double widths = 0;
    double heights = 0;
    int64_t closed = 0;
    for (int32_t polygon = 0; polygon < rings->count; polygon++) {
        if (knit_ring_is_closed(rings, polygon)) {
            knit_box box = knit_ring_box(rings, polygon, points);
            widths += (box.right - box.left) / index->across.length;
            heights += (box.bottom - box.top) / index->down.length;
            closed++;
        }
    }
    for (int64_t buckets = 2; buckets <= closed; buckets *= 2) {
        bool wide = widths * index->across.buckets < heights * index->down.buckets;
        (wide ? &index->across : &index->down)->buckets *= 2;
    }
    return closed;
}

/* Gives the number of entries. */
static size_t size_buckets(knit_polygon_index *index, const knit_rings *rings,
                           const tkn_position *points)
{
    int64_t most = MAX_ENTRIES_PER_POLYGON * shape_buckets(index, rings, points);
    for (;;) {
        int64_t entries = 0;
        for (int32_t polygon = 0; polygon < rings->count && entries <= most; polygon++) {
            bucket_span span = span_of(index, rings, polygon, points);
            entries += (int64_t)(span.right - span.left + 1) * (span.bottom - span.top + 1);
        }
        if (entries <= most && entries <= INT32_MAX) {
            return (size_t)entries;
        }
        index->across.buckets = (index->across.buckets + 1) / 2;
        index->down.buckets = (index->down.buckets + 1) / 2;
    }
}

/* Counts each bucket's entries in `starts`; or, given their ends there, fills them backwards. */
static void visit_buckets(knit_polygon_index *index, const knit_rings *rings,
                          const tkn_position *points, bool filling)
{
    for (int32_t polygon = rings->count - 1; polygon >= 0; polygon--) {
        bucket_span span = span_of(index, rings, polygon, points);
        for (int32_t y = span.top; y <= span.bottom; y++) {
            int32_t *row = index->starts + y * index->across.buckets;
            for (int32_t x = span.left; x <= span.right; x++) {
                if (filling) {
                    index->entries[--row[x]] = polygon;
                } else {
                    row[x]++;
                }
            }
        }
    }
}

const knit_polygon_index *knit_index_polygons(knit_arena *arena, const knit_rings *rings,
                                              const tkn_position *points, knit_box bounds)
{
    knit_polygon_index index = {.across = {bounds.left, bounds.right - bounds.left, 1},
                                .down = {bounds.top, bounds.bottom - bounds.top, 1}};
    size_t entries = size_buckets(&index, rings, points);
    size_t buckets = (size_t)index.across.buckets * (size_t)index.down.buckets;
    index.starts = KNIT_NEW(arena, int32_t, buckets + 1);
    index.entries = KNIT_NEW(arena, int32_t, entries);
    if (!index.starts || !index.entries) {
        return NULL;
    }
    visit_buckets(&index, rings, points, false);
    for (size_t i = 0; i < buckets; i++) {
        index.starts[i + 1] += index.starts[i];
    }
    visit_buckets(&index, rings, points, true);
    return knit_copy(arena, &index, 1, sizeof index);
}

/* Whether a ray to the right of a position crosses a side. The answer, rounding included, does not
 * depend on which way the side runs, so the two polygons that share it never disagree. */
static bool ray_crosses(tkn_position position, tkn_position a, tkn_position b)
{
    if ((a.y <= position.y) == (b.y <= position.y)) {
        return false;
    }
    if ((a.x <= position.x) == (b.x <= position.x)) {
        return position.x < a.x;
    }
    return (a.y < b.y ? knit_turn(a, b, position) : knit_turn(b, a, position)) > 0;
}

static bool holds(const knit_polygons *polygons, int32_t polygon, const tkn_position *points,
                  tkn_position position)
{
    int32_t end = polygons->starts[polygon + 1];
    int32_t from = polygons->corners[end - 1];
    bool inside = false;
    for (int32_t i = polygons->starts[polygon]; i < end; i++) {
        inside ^= ray_crosses(position, points[from], points[polygons->corners[i]]);
        from = polygons->corners[i];
    }
    return inside;
}

static int32_t polygon_at(const knit_polygons *polygons, const tkn_position *points,
                          tkn_position position)
{
    const knit_polygon_index *index = polygons->index;
    int32_t bucket = bucket_of(&index->down, position.y) * index->across.buckets +
                     bucket_of(&index->across, position.x);
    for (int32_t i = index->starts[bucket]; i < index->starts[bucket + 1]; i++) {
        if (holds(polygons, index->entries[i], points, position)) {
            return index->entries[i];
        }
    }
    return KNIT_OFF_MESH;
}

int32_t knit_mesh_cell_at(const tkn_mesh *mesh, tkn_position position)
{
    return polygon_at(&mesh->of[0], mesh->of[1].positions, position);
}

int32_t knit_mesh_vertex_at(const tkn_mesh *mesh, tkn_position position)
{
    int32_t vertex = polygon_at(&mesh->of[1], mesh->of[0].positions, position);
    return vertex != KNIT_OFF_MESH ? vertex : knit_mesh_corner_near(mesh, position);
}

int32_t knit_mesh_corner_near(const tkn_mesh *mesh, tkn_position position)
{
    const knit_polygons *cells = &mesh->of[0];
    int32_t cell = knit_mesh_cell_at(mesh, position);
    int32_t vertex = KNIT_OFF_MESH;
    if (cell == KNIT_OFF_MESH) {
        return vertex;
    }
    double nearest = DBL_MAX;
    for (int32_t i = cells->starts[cell]; i < cells->starts[cell + 1]; i++) {
        double distance = knit_distance_squared(mesh->of[1].positions[cells->corners[i]], position);
        if (distance < nearest) {
            nearest = distance;
            vertex = cells->corners[i];
        }
    }
    return vertex;
}
