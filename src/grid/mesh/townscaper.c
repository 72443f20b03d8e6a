/* Oskar Stålberg's grid. Hexagonal chunks of a lattice of triangles are paired at random into
 * rhombuses. Those and the triangles left over are cut into quads, which are then relaxed. */
#include "grid/mesh/relax.h"

#include "base/rect.h"
#include "grid/mesh/geometry.h"

/* In the mesh's units: measured, to give one quad to each unit of area. */
#define TRIANGLE_SIDE 2.22
/* Chunks reach this far beyond the rectangle, so that their loose border hardly affects it. */
#define MARGIN 6.0

enum {
    CHUNK_SIDE = 4, /* in triangles */
    CHUNK_SPAN = 2 * CHUNK_SIDE,
    CHUNK_TRIANGLES = 6 * CHUNK_SIDE * CHUNK_SIDE,
    /* A triangle's side is this many steps, so that every midpoint and centre is on a step. */
    STEPS = 6,
    /* Each lattice point has itself, three midpoints and two centres. */
    VERTICES_PER_POINT = 6
};

/* In steps, along the lattice's axes: q to the right, and r down and to the right. */
typedef struct spot {
    int32_t q, r;
} spot;

typedef struct town {
    knit_draft *draft;
    tkn_rect lattice;  /* of points, with the rows shifted to stand above each other */
    int32_t *vertices; /* for each point's spots: a vertex plus one, or 0 */
} town;

static spot add(spot a, spot b)
{
    return (spot){a.q + b.q, a.r + b.r};
}

/* Chunks are welded by asking for the same spots. */
static int32_t vertex_at(town *grid, spot at)
{
    /* By the steps from the point at the top left: down, then across. */
    static const int8_t kinds[STEPS][STEPS] = {
        [0][3] = 1, [3][0] = 2, [3][3] = 3, [2][2] = 4, [4][4] = 5};
    int64_t q = knit_floor_divide(at.q, STEPS);
    int64_t r = knit_floor_divide(at.r, STEPS);
    int64_t point = (r - grid->lattice.y) * grid->lattice.width +
                    (q + knit_floor_divide(r, 2) - grid->lattice.x);
    int32_t *known =
        &grid->vertices[point * VERTICES_PER_POINT + kinds[at.r - r * STEPS][at.q - q * STEPS]];
    if (*known == 0) {
        const double step = TRIANGLE_SIDE / STEPS;
        *known = 1 + knit_draft_vertex(grid->draft, (at.q + at.r / 2.0) * step,
                                       at.r * KNIT_HALF_ROOT_3 * step);
    }
    return *known - 1;
}

static spot midpoint(spot a, spot b)
{
    return (spot){(a.q + b.q) / 2, (a.r + b.r) / 2};
}

/* Cuts a triangle or a rhombus into a quad at each corner. */
static void add_quads(town *grid, spot chunk_centre, const spot *corners, int count)
{
    spot sum = {0, 0};
    for (int i = 0; i < count; i++) {
        sum = add(sum, corners[i]);
    }
    knit_draft *draft = grid->draft;
    for (int i = 0; i < count; i++) {
        const spot quad[] = {corners[i],
                             midpoint(corners[i], corners[(i + 1) % count]),
                             {sum.q / count, sum.r / count},
                             midpoint(corners[i], corners[(i + count - 1) % count])};
        for (int j = 0; j < 4; j++) {
            draft->corners[draft->corner_count++] = vertex_at(grid, add(chunk_centre, quad[j]));
        }
        draft->corner_counts[draft->face_count++] = 4;
    }
}

/* A triangle is named by its centre, from the chunk's. */
static bool in_chunk(spot triangle)
{
    const int32_t reach = CHUNK_SIDE * STEPS;
    int32_t third = triangle.q + triangle.r;
    return knit_max(knit_max(triangle.q, triangle.r), third) < reach &&
           knit_min(knit_min(triangle.q, triangle.r), third) > -reach;
}

/* From the centre of a triangle that points down to a corner, clockwise from the top left. For one
 * that points up, `sign` is -1. The triangle across the side opposite a corner is as far again the
 * other way. */
static spot arm(int corner, int32_t sign)
{
    static const spot arms[] = {{-2, -2}, {4, -2}, {-2, 4}};
    return (spot){sign * arms[corner % 3].q, sign * arms[corner % 3].r};
}

/* There are two triangles to each point of the parallelogram round a chunk. */
enum { TRIANGLE_SLOTS = 2 * CHUNK_SPAN * CHUNK_SPAN };

static spot triangle_in_slot(int slot)
{
    int32_t inset = slot % 2 ? 4 : 2;
    return (spot){(slot / 2 % CHUNK_SPAN - CHUNK_SIDE) * STEPS + inset,
                  (slot / 2 / CHUNK_SPAN - CHUNK_SIDE) * STEPS + inset};
}

static int slot_of(spot triangle)
{
    int32_t q = triangle.q + CHUNK_SIDE * STEPS;
    int32_t r = triangle.r + CHUNK_SIDE * STEPS;
    return (r / STEPS * CHUNK_SPAN + q / STEPS) * 2 + (q % STEPS == 4);
}

/* A side inside a chunk: a triangle that points down, and its corner opposite that side. */
typedef struct inner_side {
    spot triangle;
    int corner;
} inner_side;

/* Lists them in a random order, and gives their number. */
static uint32_t shuffle_sides(inner_side *sides, uint32_t seed)
{
    uint32_t count = 0;
    for (int slot = 0; slot < TRIANGLE_SLOTS; slot += 2) {
        spot triangle = triangle_in_slot(slot);
        for (int corner = 0; corner < 3; corner++) {
            if (in_chunk(triangle) && in_chunk(add(triangle, arm(corner, -1)))) {
                uint32_t place = knit_hash(seed, count) % (count + 1);
                sides[count++] = sides[place];
                sides[place] = (inner_side){triangle, corner};
            }
        }
    }
    return count;
}

static void add_chunk(town *grid, spot centre, uint32_t seed)
{
    inner_side sides[3 * CHUNK_TRIANGLES / 2] = {0};
    bool paired[TRIANGLE_SLOTS] = {0};
    uint32_t count = shuffle_sides(sides, seed);
    for (uint32_t i = 0; i < count; i++) {
        int corner = sides[i].corner;
        spot down = sides[i].triangle;
        spot up = add(down, arm(corner, -1));
        if (!paired[slot_of(down)] && !paired[slot_of(up)]) {
            paired[slot_of(down)] = paired[slot_of(up)] = true;
            const spot rhombus[] = {add(down, arm(corner, 1)), add(down, arm(corner + 1, 1)),
                                    add(up, arm(corner, -1)), add(down, arm(corner + 2, 1))};
            add_quads(grid, centre, rhombus, 4);
        }
    }
    for (int slot = 0; slot < TRIANGLE_SLOTS; slot++) {
        spot single = triangle_in_slot(slot);
        if (in_chunk(single) && !paired[slot]) {
            int32_t sign = slot % 2 ? -1 : 1;
            const spot triangle[] = {add(single, arm(0, sign)), add(single, arm(1, sign)),
                                     add(single, arm(2, sign))};
            add_quads(grid, centre, triangle, 3);
        }
    }
}

/* Chunks have flat tops and stand in columns, with the odd ones half a chunk lower. */
static tkn_rect chunks_for(const tkn_mesh_options *options)
{
    const double side = CHUNK_SIDE * TRIANGLE_SIDE;
    /* Past the middle of its even chunks, a row is unbroken for half their height, and a column
     * for half a side. */
    int32_t last_column = (int32_t)((options->width + MARGIN - side / 2) / (1.5 * side)) + 1;
    int32_t last_row = (int32_t)((options->height + MARGIN + KNIT_HALF_ROOT_3 * side) /
                                 (2 * KNIT_HALF_ROOT_3 * side));
    return (tkn_rect){-1, -1, last_column + 2, last_row + 2};
}

static bool draw_townscaper(const tkn_mesh_options *options, knit_arena *arena, knit_draft *draft)
{
    tkn_rect chunks = chunks_for(options);
    town grid = {.draft = draft,
                 .lattice = {(chunks.x - 1) * 3 * CHUNK_SIDE / 2, (chunks.y - 1) * CHUNK_SPAN,
                             (chunks.width + 1) * 3 * CHUNK_SIDE / 2,
                             (chunks.height + 1) * CHUNK_SPAN + 1}};
    size_t spots = (size_t)grid.lattice.width * (size_t)grid.lattice.height * VERTICES_PER_POINT;
    size_t quads = (size_t)chunks.width * (size_t)chunks.height * CHUNK_TRIANGLES * 3;
    grid.vertices = KNIT_NEW(arena, int32_t, spots);
    draft->points = KNIT_NEW(arena, double, 2 * spots);
    draft->corner_counts = KNIT_NEW(arena, int32_t, quads);
    draft->corners = KNIT_NEW(arena, int32_t, 4 * quads);
    if (!grid.vertices || !draft->points || !draft->corner_counts || !draft->corners) {
        return false;
    }
    for (int32_t row = chunks.y; row < chunks.y + chunks.height; row++) {
        uint32_t row_seed = knit_hash(knit_mesh_seed(options), (uint32_t)row);
        for (int32_t column = chunks.x; column < chunks.x + chunks.width; column++) {
            int32_t halves = 2 * row + (column % 2 != 0);
            spot centre = {(3 * column - halves) / 2 * CHUNK_SIDE * STEPS,
                           halves * CHUNK_SIDE * STEPS};
            add_chunk(&grid, centre, knit_hash(row_seed, (uint32_t)column));
        }
    }
    return knit_relax_quads(draft, arena);
}

tkn_mesh *tkn_mesh_townscaper(const tkn_mesh_options *options, tkn_error *error)
{
    return knit_mesh_generate(options, draw_townscaper, error);
}
