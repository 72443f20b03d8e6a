/* Meshes and their duals, against geometry and brute force. */
#include "worlds.h"

#include "grid/mesh/mesh.h"

#include <math.h>

enum { CELLS, VERTICES };

typedef tkn_mesh *generator(const tkn_mesh_options *options, tkn_error *error);
static generator *const generators[] = {tkn_mesh_voronoi, tkn_mesh_townscaper};

typedef struct ring {
    int32_t count;
    const int32_t *corners, *neighbours;
    const tkn_position *points;
} ring;

static ring ring_of(const tkn_mesh *mesh, int side, int32_t index)
{
    const knit_polygons *polygons = &mesh->of[side];
    int32_t start = polygons->starts[index];
    return (ring){polygons->starts[index + 1] - start, polygons->corners + start,
                  polygons->neighbours + start, mesh->of[!side].positions};
}

static bool is_closed(ring own)
{
    return own.count > 0 && own.corners[own.count - 1] != KNIT_OFF_MESH;
}

static tkn_position corner(ring own, int32_t i)
{
    return own.points[own.corners[i % own.count]];
}

static double turn(tkn_position a, tkn_position b, tkn_position c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double distance_squared(tkn_position a, tkn_position b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static double area(ring own)
{
    double sum = 0;
    for (int32_t i = 0; i < own.count; i++) {
        sum += turn((tkn_position){0}, corner(own, i), corner(own, i + 1)) / 2;
    }
    return sum;
}

/* By signed triangles from the first corner, where the library casts a ray. */
static bool holds(ring own, tkn_position point)
{
    int winding = 0;
    for (int32_t i = 1; is_closed(own) && i + 1 < own.count; i++) {
        int turns = (turn(corner(own, 0), corner(own, i), point) > 0) +
                    (turn(corner(own, i), corner(own, i + 1), point) > 0) +
                    (turn(corner(own, i + 1), corner(own, 0), point) > 0);
        winding += (turns == 3) - (turns == 0);
    }
    return winding != 0;
}

static int32_t only_holder(const tkn_mesh *mesh, int side, tkn_position point)
{
    int32_t found = KNIT_OFF_MESH;
    for (int32_t i = 0; i < mesh->of[side].count; i++) {
        if (holds(ring_of(mesh, side, i), point)) {
            assert_int_equal(found, KNIT_OFF_MESH);
            found = i;
        }
    }
    return found;
}

static double random_between(double low, double high)
{
    return low + (high - low) * random_in(1, 999999936) / 999999937;
}

static int32_t place_in(ring own, int32_t wanted)
{
    for (int32_t i = 0; i < own.count; i++) {
        if (own.corners[i] == wanted) {
            return i;
        }
    }
    fail_msg("%d is not in the ring", wanted);
    return 0;
}

/* A side from a to b is run from b to a by the neighbour; and in the dual, the side of b that
 * starts at this polygon leads to that neighbour, with a across it. */
static void assert_side_agrees(const tkn_mesh *mesh, int side, int32_t index, int32_t i)
{
    ring own = ring_of(mesh, side, index);
    int32_t from = own.corners[i];
    int32_t to = own.corners[(i + 1) % own.count];
    assert_true(from != KNIT_OFF_MESH || (side == VERTICES && i == own.count - 1));
    if (own.neighbours[i] != KNIT_OFF_MESH) {
        ring other = ring_of(mesh, side, own.neighbours[i]);
        int32_t back = place_in(other, to);
        assert_int_equal(other.corners[(back + 1) % other.count], from);
        assert_int_equal(other.neighbours[back], index);
    }
    if (to != KNIT_OFF_MESH) {
        ring dual = ring_of(mesh, !side, to);
        int32_t place = place_in(dual, index);
        assert_int_equal(dual.corners[(place + 1) % dual.count], own.neighbours[i]);
        assert_int_equal(dual.neighbours[place], from);
    }
}

/* Euler's formula gives the number of pieces less the number of holes. */
static void assert_sound(const tkn_mesh *mesh, int pieces_less_holes)
{
    assert_int_equal(tkn_mesh_get_info(mesh)->cell_count, mesh->of[CELLS].count);
    assert_int_equal(tkn_mesh_get_info(mesh)->vertex_count, mesh->of[VERTICES].count);
    int32_t doubled_euler = 0;
    for (int side = CELLS; side <= VERTICES; side++) {
        for (int32_t index = 0; index < mesh->of[side].count; index++) {
            ring own = ring_of(mesh, side, index);
            doubled_euler += own.count > 0 ? 2 : 0;
            assert_true(!is_closed(own) || area(own) > 0);
            for (int32_t i = 0; i < own.count; i++) {
                assert_side_agrees(mesh, side, index, i);
                doubled_euler -= side == CELLS ? 1 + (own.neighbours[i] == KNIT_OFF_MESH) : 0;
            }
        }
    }
    assert_int_equal(doubled_euler, 2 * pieces_less_holes);
}

static void assert_locates(const tkn_mesh *mesh, tkn_position point)
{
    int32_t cell = only_holder(mesh, CELLS, point);
    int32_t vertex = only_holder(mesh, VERTICES, point);
    if (vertex == KNIT_OFF_MESH && cell != KNIT_OFF_MESH) {
        ring own = ring_of(mesh, CELLS, cell);
        vertex = own.corners[0];
        for (int32_t i = 1; i < own.count; i++) {
            if (distance_squared(corner(own, i), point) <
                distance_squared(own.points[vertex], point)) {
                vertex = own.corners[i];
            }
        }
    }
    assert_int_equal(knit_mesh_cell_at(mesh, point), cell);
    assert_int_equal(knit_mesh_vertex_at(mesh, point), vertex);
}

static void assert_locates_anywhere(const tkn_mesh *mesh, int rounds)
{
    const tkn_mesh_info *info = tkn_mesh_get_info(mesh);
    for (int i = 0; i < rounds; i++) {
        double x = random_between(info->left - 2, info->right + 2);
        double y = random_between(info->top - 2, info->bottom + 2);
        assert_locates(mesh, (tkn_position){x, y, 0});
    }
}

#define LIST(type, ...) (const type[]){__VA_ARGS__}, COUNT(((const type[]){__VA_ARGS__}))
#define POINTS(...) LIST(double, __VA_ARGS__) / 2
#define SIZES(...) LIST(int32_t, __VA_ARGS__)
#define CORNERS(...) ((const int32_t[]){__VA_ARGS__})
#define MESH(points, sizes, corners) ((tkn_mesh_arrays){0, points, sizes, corners, 1, {0}})

static tkn_mesh *make(tkn_mesh_arrays arrays)
{
    tkn_error error = {0};
    tkn_mesh *mesh = tkn_mesh_new(&arrays, &error);
    assert_string_equal(error.message, "");
    return mesh;
}

static void assert_ring(ring own, const int32_t *corners, size_t count)
{
    assert_int_equal(own.count, count);
    assert_memory_equal(own.corners, corners, count * sizeof *corners);
}

static void four_squares_of_either_winding(void **state)
{
    (void)state;
    tkn_mesh *mesh =
        make(MESH(POINTS(0, 0, 2, 0, 4, 0, 0, 2, 2, 2, 4, 2, 0, 4, 2, 4, 4, 4, 9, 9),
                  SIZES(4, 4, 4, 4), CORNERS(4, 3, 0, 1, 2, 1, 4, 5, 3, 6, 7, 4, 5, 8, 7, 4)));
    assert_sound(mesh, 1);
    assert_ring(ring_of(mesh, CELLS, 0), SIZES(0, 1, 4, 3));
    assert_ring(ring_of(mesh, CELLS, 1), SIZES(1, 2, 5, 4));
    assert_ring(ring_of(mesh, VERTICES, 4), SIZES(0, 1, 3, 2));
    assert_ring(ring_of(mesh, VERTICES, 1), SIZES(1, 0, KNIT_OFF_MESH));
    assert_int_equal(ring_of(mesh, VERTICES, 9).count, 0);
    const tkn_mesh_info *info = tkn_mesh_get_info(mesh);
    assert_true(info->left == 0 && info->top == 0 && info->right == 4 && info->bottom == 4);
    assert_int_equal(info->first_number, 1);
    assert_int_equal(knit_mesh_cell_at(mesh, (tkn_position){2, 2, 0}), 3);
    const tkn_position nowhere[] = {{NAN, 1, 0}, {1, NAN, 0}, {-INFINITY, 1, 0}, {1e300, 1, 0}};
    for (size_t i = 0; i < COUNT(nowhere); i++) {
        assert_int_equal(knit_mesh_vertex_at(mesh, nowhere[i]), KNIT_OFF_MESH);
    }
    seed_random(1);
    assert_locates_anywhere(mesh, 500);
    tkn_mesh_free(mesh);
}

static void concave_faces_round_a_hole(void **state)
{
    (void)state;
    tkn_mesh *mesh = make(MESH(POINTS(0, 0, 3, 0, 3, 3, 0, 3, 1, 1, 2, 1, 2, 2, 1, 2), SIZES(6, 6),
                               CORNERS(0, 1, 2, 6, 5, 4, 0, 3, 2, 6, 7, 4)));
    assert_sound(mesh, 0);
    /* Half of the large square less half of the small one. */
    tkn_position centroid = {(4.5 * 2 - 0.5 * 5 / 3) / 4, (4.5 * 1 - 0.5 * 4 / 3) / 4, 0};
    assert_true(distance_squared(mesh->of[CELLS].positions[0], centroid) < 1e-24);
    assert_true(area(ring_of(mesh, CELLS, 1)) == 4);
    seed_random(2);
    assert_locates_anywhere(mesh, 1000);
    tkn_mesh_free(mesh);
}

/* However the face is listed, its ring starts at the first of these points. */
static void assert_starts_at_first(const double *points, size_t point_count)
{
    int32_t count = (int32_t)point_count;
    for (int32_t listing = 0; listing < 2 * count; listing++) {
        int32_t corners[6];
        for (int32_t i = 0; i < count; i++) {
            corners[i] = (listing < count ? listing + i : listing - i) % count;
        }
        tkn_mesh *mesh =
            make((tkn_mesh_arrays){0, points, point_count, &count, 1, corners, 0, {0}});
        assert_ring(ring_of(mesh, CELLS, 0), CORNERS(0, 1, 2, 3, 4, 5), point_count);
        tkn_mesh_free(mesh);
    }
}

static void rings_start_upright(void **state)
{
    (void)state;
    assert_starts_at_first(POINTS(1, 0, 2, 2, 0, 2));
    assert_starts_at_first(POINTS(0, 0, 2, 0, 1, 2));
    assert_starts_at_first(POINTS(1, 0, 4, 1, 3, 4, 0, 3));
    assert_starts_at_first(POINTS(0, 1, 3, 0, 4, 3, 1, 4));
    assert_starts_at_first(POINTS(0, 1, 1, 0, 2, 1, 1, 2));
    assert_starts_at_first(POINTS(0, 1, 2, 0, 4, 1, 4, 3, 2, 4, 0, 3));
}

static void assert_refused(tkn_mesh_arrays arrays, const char *start)
{
    tkn_error error = {0};
    assert_null(tkn_mesh_new(&arrays, NULL));
    assert_null(tkn_mesh_new(&arrays, &error));
    assert_int_equal(error.status, TKN_ERROR_INPUT);
    error.message[strlen(start)] = '\0';
    assert_string_equal(error.message, start);
}

static void bad_faces_are_named(void **state)
{
    (void)state;
#define SQUARE POINTS(0, 0, 2, 0, 2, 2, 0, 2, 1, 1, 3, 0)
    assert_refused(MESH(SQUARE, SIZES(3, 2), CORNERS(0, 1, 2, 0, 2)), "face 2 has 2 corners");
    assert_refused(MESH(SQUARE, SIZES(65), CORNERS(0)), "face 1 has 65 corners");
    assert_refused(MESH(SQUARE, SIZES(3), CORNERS(0, 1, 6)), "face 1 uses vertex 7, but");
    assert_refused(MESH(SQUARE, SIZES(3), CORNERS(0, 1, -1)), "face 1 uses vertex 0, but");
    assert_refused(MESH(SQUARE, SIZES(4), CORNERS(0, 1, 2, 1)), "face 1 uses vertex 2 twice");
    assert_refused(MESH(SQUARE, SIZES(3), CORNERS(0, 4, 2)), "face 1 has no area");
    assert_refused(MESH(SQUARE, SIZES(4), CORNERS(0, 1, 3, 2)), "face 1 crosses itself");
    assert_refused(MESH(SQUARE, SIZES(4), CORNERS(0, 5, 1, 2)), "face 1 crosses itself");
    assert_refused(MESH(SQUARE, SIZES(3, 3, 3), CORNERS(0, 1, 2, 0, 2, 5, 0, 2, 3)),
                   "face 3 shares the edge between vertices 1 and 3 with faces 1 and 2");
    assert_refused(MESH(SQUARE, SIZES(3, 3), CORNERS(0, 1, 2, 1, 0, 3)),
                   "face 2 folds over face 1");
    assert_refused(MESH(SQUARE, SIZES(3, 3), CORNERS(0, 1, 4, 2, 3, 4)),
                   "face 2 touches face 1 only at vertex 5");
    assert_refused(MESH(POINTS(0, 0, 1, 0, 0, NAN), SIZES(3), CORNERS(0, 1, 2)),
                   "face 1 uses vertex 3, which is not finite");
    assert_refused(MESH(POINTS(0, 0, 1, 0, 0, 1, INFINITY, 0), SIZES(3), CORNERS(0, 1, 2)),
                   "vertex 4, which no face uses");
    assert_refused((tkn_mesh_arrays){0}, "the mesh has no faces");
}

/* Its long slanting faces also make the index settle for fewer buckets. */
static void a_vertex_takes_so_many_faces(void **state)
{
    (void)state;
    enum { FACES = TKN_MAX_CORNERS + 1 };
    double points[2 * (FACES + 2)] = {0};
    int32_t sizes[FACES];
    int32_t corners[3 * FACES] = {0};
    for (int32_t i = 0; i <= FACES; i++) {
        points[2 * i + 2] = 200 - i;
        points[2 * i + 3] = 100 + i;
    }
    for (int32_t i = 0; i < FACES; i++) {
        sizes[i] = 3;
        corners[3 * i + 1] = i + 1;
        corners[3 * i + 2] = i + 2;
    }
    tkn_mesh_arrays arrays = {0, points, FACES + 2, sizes, FACES, corners, 0, {0}};
    assert_refused(arrays, "face 64 makes more than 64 faces at vertex 0");
    arrays.face_count--;
    tkn_mesh *mesh = make(arrays);
    assert_sound(mesh, 1);
    seed_random(3);
    assert_locates_anywhere(mesh, 1000);
    tkn_mesh_free(mesh);
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    const tkn_mesh_options bad[] = {{.width = 0, .height = 4},
                                    {.width = 4, .height = -1},
                                    {.width = INT32_MAX, .height = INT32_MAX},
                                    {.width = 2001, .height = 2000},
                                    {.struct_size = 3, .width = 4, .height = 4}};
    for (size_t i = 0; i < 2 * COUNT(bad); i++) {
        tkn_error error = {0};
        assert_null(generators[i % 2](&bad[i / 2], &error));
        assert_int_equal(error.status, TKN_ERROR_ARGUMENT);
    }
    assert_null(tkn_mesh_voronoi(NULL, NULL));
    assert_null(tkn_mesh_new(NULL, NULL));
    tkn_mesh_free(NULL);
}

static tkn_mesh *generate(generator *make_mesh, int32_t width, int32_t height, uint64_t seed)
{
    tkn_mesh *mesh =
        make_mesh(&(tkn_mesh_options){.width = width, .height = height, .seed = seed}, NULL);
    assert_non_null(mesh);
    return mesh;
}

/* With no holes, covering the rectangle's outline is covering all of it. */
static void assert_covers(const tkn_mesh *mesh, double width, double height)
{
    const tkn_mesh_info *info = tkn_mesh_get_info(mesh);
    assert_true(info->left == 0 && info->top == 0);
    assert_true(info->right == width && info->bottom == height);
    for (int i = 0; i < 40; i++) {
        tkn_position point = {i & 1 ? width : 0, i & 2 ? height : 0, 0};
        point.x = i >= 4 && i < 22 ? random_between(0, width) : point.x;
        point.y = i >= 22 ? random_between(0, height) : point.y;
        assert_int_not_equal(only_holder(mesh, CELLS, point), KNIT_OFF_MESH);
        assert_int_not_equal(only_holder(mesh, VERTICES, point), KNIT_OFF_MESH);
    }
    for (int32_t i = 0; i < info->vertex_count; i++) {
        tkn_position point = mesh->of[VERTICES].positions[i];
        assert_true(point.x > -3 && point.y > -3 && point.x < width + 3 && point.y < height + 3);
    }
}

static void generated_meshes_cover_their_rectangles(void **state)
{
    (void)state;
    seed_random(4);
    for (uint64_t round = 0; round < 80; round++) {
        int32_t width = round < 4 ? 1 : random_in(1, 24);
        int32_t height = round < 2 ? 1 : random_in(1, 24);
        tkn_mesh *mesh = generate(generators[round % 2], width, height, round);
        assert_sound(mesh, 1);
        assert_covers(mesh, width, height);
        assert_locates_anywhere(mesh, 40);
        tkn_mesh_free(mesh);
    }
}

/* Every corner turns clockwise, by an angle whose sine is above `least_sine`. */
static void assert_well_shaped(ring own, double least_sine)
{
    for (int32_t i = 0; i < own.count; i++) {
        tkn_position a = corner(own, i);
        tkn_position b = corner(own, i + 1);
        tkn_position c = corner(own, i + 2);
        double sides = distance_squared(a, b) * distance_squared(b, c);
        assert_true(turn(a, b, c) > 0);
        assert_true(turn(a, b, c) * turn(a, b, c) > least_sine * least_sine * sides);
    }
}

static void assert_cells_have_unit_area(const tkn_mesh *mesh)
{
    double total = 0;
    for (int32_t cell = 0; cell < mesh->of[CELLS].count; cell++) {
        double own = area(ring_of(mesh, CELLS, cell));
        assert_true(own > 0.4 && own < 2.5);
        total += own;
    }
    assert_true(total > 0.98 * mesh->of[CELLS].count && total < 1.02 * mesh->of[CELLS].count);
}

static void voronoi_has_three_cells_at_each_vertex(void **state)
{
    (void)state;
    tkn_mesh *mesh = generate(tkn_mesh_voronoi, 200, 150, 5);
    assert_sound(mesh, 1);
    assert_cells_have_unit_area(mesh);
    for (int32_t vertex = 0; vertex < mesh->of[VERTICES].count; vertex++) {
        ring own = ring_of(mesh, VERTICES, vertex);
        if (is_closed(own)) {
            assert_int_equal(own.count, 3);
            assert_well_shaped(own, 0.35);
        }
    }
    int32_t with_corners[TKN_MAX_CORNERS + 1] = {0};
    for (int32_t cell = 0; cell < mesh->of[CELLS].count; cell++) {
        with_corners[ring_of(mesh, CELLS, cell).count]++;
    }
    for (int count = 5; count <= 7; count++) {
        assert_true(with_corners[count] > mesh->of[CELLS].count / 8);
    }
    tkn_mesh_free(mesh);
}

static void townscaper_has_convex_quads(void **state)
{
    (void)state;
    tkn_mesh *mesh = generate(tkn_mesh_townscaper, 200, 150, 6);
    assert_sound(mesh, 1);
    assert_cells_have_unit_area(mesh);
    for (int32_t cell = 0; cell < mesh->of[CELLS].count; cell++) {
        assert_int_equal(ring_of(mesh, CELLS, cell).count, 4);
        assert_well_shaped(ring_of(mesh, CELLS, cell), 0.5);
    }
    tkn_mesh_free(mesh);
}

/* Points along a side are rounded to either hand of it, or fall on it exactly. */
static void no_point_falls_between_cells(void **state)
{
    (void)state;
    for (size_t kind = 0; kind < COUNT(generators); kind++) {
        tkn_mesh *mesh = generate(generators[kind], 20, 20, 7);
        for (int32_t cell = 0; cell < mesh->of[CELLS].count; cell++) {
            ring own = ring_of(mesh, CELLS, cell);
            for (int32_t i = 0; i < 7 * own.count; i++) {
                tkn_position a = corner(own, i / 7);
                tkn_position b = corner(own, i / 7 + 1);
                double share = i % 7 / 7.0;
                tkn_position point = {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0};
                int32_t found = knit_mesh_cell_at(mesh, point);
                ring around = ring_of(mesh, VERTICES, own.corners[i / 7]);
                if (share > 0) {
                    assert_true(found == cell || found == own.neighbours[i / 7]);
                } else {
                    place_in(around, found);
                }
            }
        }
        tkn_mesh_free(mesh);
    }
}

static void growing_keeps_the_pattern_near_the_origin(void **state)
{
    (void)state;
    seed_random(8);
    for (size_t kind = 0; kind < COUNT(generators); kind++) {
        tkn_mesh *small = generate(generators[kind], 30, 30, 8);
        tkn_mesh *large = generate(generators[kind], 70, 55, 8);
        for (int i = 0; i < 500; i++) {
            double x = random_between(0, 20);
            tkn_position point = {x, random_between(0, 20), 0};
            tkn_position before = small->of[CELLS].positions[knit_mesh_cell_at(small, point)];
            tkn_position after = large->of[CELLS].positions[knit_mesh_cell_at(large, before)];
            assert_true(distance_squared(before, after) < 1e-6);
        }
        tkn_mesh_free(small);
        tkn_mesh_free(large);
    }
}

static uint64_t fold(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x100000001B3U;
    return hash ^ hash >> 32;
}

static uint64_t hash_and_free(tkn_mesh *mesh)
{
    uint64_t hash = 0;
    for (int side = CELLS; side <= VERTICES; side++) {
        for (int32_t index = 0; index < mesh->of[side].count; index++) {
            uint64_t bits[2];
            memcpy(bits, &mesh->of[side].positions[index], sizeof bits);
            hash = fold(fold(hash, bits[0]), bits[1]);
            ring own = ring_of(mesh, side, index);
            for (int32_t i = 0; i < own.count; i++) {
                hash = fold(hash, (uint32_t)own.corners[i]);
            }
        }
    }
    tkn_mesh_free(mesh);
    return hash;
}

/* Saved maps name cells by index, so these can never change. */
static void generated_meshes_are_pinned(void **state)
{
    (void)state;
    const uint64_t pinned[] = {0x5D598D77F12CDC58U, 0xF77ED1885A300A4FU};
    for (size_t kind = 0; kind < COUNT(generators); kind++) {
        assert_int_equal(hash_and_free(generate(generators[kind], 40, 30, 9)), pinned[kind]);
        assert_int_not_equal(hash_and_free(generate(generators[kind], 40, 30, 9 + (1ULL << 32))),
                             pinned[kind]);
    }
}

/* The generators end in tkn_mesh_new. At this size each array is an allocation of its own. */
static void every_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t kind = 0; kind < COUNT(generators); kind++) {
        tkn_mesh *mesh = NULL;
        ledger book = {0};
        tkn_mesh_options options = {.width = 50, .height = 50, .allocator = allocator_of(&book)};
        long allowed = 0;
        for (; !mesh; allowed++) {
            book = (ledger){.countdown = allowed};
            tkn_error error = {0};
            mesh = generators[kind](&options, &error);
            assert_int_equal(error.status, mesh ? TKN_OK : TKN_ERROR_MEMORY);
            assert_true(mesh ? !book.refused : book.held == 0);
        }
        assert_true(allowed > 20);
        tkn_mesh_free(mesh);
        assert_int_equal(book.held, 0);
        options.allocator.release = NULL;
        assert_null(generators[kind](&options, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_squares_of_either_winding),
        cmocka_unit_test(concave_faces_round_a_hole),
        cmocka_unit_test(rings_start_upright),
        cmocka_unit_test(bad_faces_are_named),
        cmocka_unit_test(a_vertex_takes_so_many_faces),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(generated_meshes_cover_their_rectangles),
        cmocka_unit_test(voronoi_has_three_cells_at_each_vertex),
        cmocka_unit_test(townscaper_has_convex_quads),
        cmocka_unit_test(no_point_falls_between_cells),
        cmocka_unit_test(growing_keeps_the_pattern_near_the_origin),
        cmocka_unit_test(generated_meshes_are_pinned),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
