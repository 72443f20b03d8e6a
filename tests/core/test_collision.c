/* Merged shapes against models that ask of each point whether it is solid. */
#include "support.h"

#include <math.h>

enum { CELL = 16, SHEET_SIDE = 12, MOST_POINTS = 7, MOST_PLACED = 1 << 14 };

/* Further than rounding to 64ths of a pixel can move an edge. */
static const double slack = 0.03;

typedef bool point_test(const void *model, tkn_xy at);

static int crossing(tkn_xy from, tkn_xy to, tkn_xy at)
{
    bool spans = (from.y > at.y) != (to.y > at.y);
    return spans && from.x + (at.y - from.y) * (to.x - from.x) / (to.y - from.y) > at.x
               ? (to.y > from.y ? 1 : -1)
               : 0;
}

/* How many of the outlines and rectangles cover a point; a hole counts against it. */
static int cover_of(const tkn_merged *merged, bool one_way, tkn_xy at)
{
    int cover = 0;
    for (const tkn_edge *edge = merged->edges; edge < merged->edges + merged->edge_count; edge++) {
        cover += edge->one_way == one_way ? crossing(edge->from, edge->to, at) : 0;
    }
    for (size_t i = 0; i < merged->rectangle_count; i++) {
        tkn_rectangle box = merged->rectangles[i];
        cover += box.one_way == one_way && at.x > box.x && at.x < box.x + box.width &&
                 at.y > box.y && at.y < box.y + box.height;
    }
    return cover;
}

static double length_of(const tkn_edge *edge)
{
    return hypot(edge->to.x - edge->from.x, edge->to.y - edge->from.y);
}

/* Whether the model says so anywhere near a point. */
static bool is_near(point_test *test, const void *model, tkn_xy at, bool solid)
{
    bool found = test(model, at) == solid;
    for (int i = 0; !found && i < 256; i++) {
        double radius = slack * (1 + i % 8) / 4;
        found = test(model, (tkn_xy){at.x + radius * cos(i), at.y + radius * sin(i)}) == solid;
    }
    return found;
}

static void assert_closed(const tkn_merged *merged)
{
    size_t next = 0;
    for (size_t i = 0; i < merged->outline_count; i++) {
        tkn_outline outline = merged->outlines[i];
        const tkn_edge *edges = merged->edges + outline.first_edge;
        double area = 0;
        assert_int_equal(outline.first_edge, next);
        for (size_t j = 0; j < outline.edge_count; j++, next++) {
            assert_memory_equal(&edges[j].to, &edges[(j + 1) % outline.edge_count].from,
                                sizeof(tkn_xy));
            area += (edges[j].from.x - edges->from.x) * (edges[j].to.y - edges->from.y) -
                    (edges[j].from.y - edges->from.y) * (edges[j].to.x - edges->from.x);
        }
        assert_true(outline.hole ? area < 0 : area > 0);
    }
    assert_int_equal(next, merged->edge_count);
}

/* No edge lies in the solid, where a body would catch on it, unless it says that it is cut. */
static void assert_edges_are_surfaces(const tkn_merged *merged, bool one_way, point_test *test,
                                      const void *model)
{
    assert_closed(merged);
    for (const tkn_edge *edge = merged->edges; edge < merged->edges + merged->edge_count; edge++) {
        tkn_xy middle = {(edge->from.x + edge->to.x) / 2, (edge->from.y + edge->to.y) / 2};
        if (edge->one_way == one_way && length_of(edge) > 2) {
            assert_true(is_near(test, model, middle, true));
            assert_true(edge->cut || is_near(test, model, middle, false));
        }
    }
}

static tkn_xy random_point(tkn_rect pixels)
{
    return (tkn_xy){pixels.x + (random_in(0, pixels.width * 97) + 0.377) / 97,
                    pixels.y + (random_in(0, pixels.height * 89) + 0.613) / 89};
}

static void assert_union(const tkn_merged *merged, bool one_way, point_test *test,
                         const void *model, tkn_rect pixels)
{
    assert_non_null(merged);
    int solid = 0;
    for (int i = 0; i < 1000; i++) {
        tkn_xy at = random_point(pixels);
        int cover = cover_of(merged, one_way, at);
        /* A rectangle may lie over a shape that is not one. */
        assert_in_range(cover, 0, merged->rectangle_count > 0 && merged->edge_count > 0 ? 2 : 1);
        assert_true(is_near(test, model, at, cover > 0));
        solid += cover > 0;
    }
    assert_in_range(solid, 10, 990);
    assert_edges_are_surfaces(merged, one_way, test, model);
}

static tkn_map *map_of(const tkn_rules *rules, const tkn_plane *plane, tkn_box bounds)
{
    tkn_map *map = tkn_map_new(rules, &(tkn_map_options){.bounds = bounds, .seed = 5}, NULL);
    assert_int_equal(tkn_map_set_array(map, 0, plane, NULL), TKN_OK);
    return map;
}

/* A model of polygons that the test itself has placed. */

typedef struct placed {
    tkn_xy points[MOST_POINTS];
    size_t count;
    tkn_xy middle;
} placed;

typedef struct scene {
    tkn_xy points[SHEET_SIDE * SHEET_SIDE][MOST_POINTS];
    tkn_polygon polygons[SHEET_SIDE * SHEET_SIDE];
    tkn_cell_data cells[SHEET_SIDE * SHEET_SIDE];
    placed placed[MOST_PLACED];
    size_t count;
} scene;

static bool in_scene(const void *model, tkn_xy at)
{
    const scene *s = model;
    for (const placed *each = s->placed; each < s->placed + s->count; each++) {
        bool near = fabs(each->middle.x - at.x) < CELL && fabs(each->middle.y - at.y) < CELL;
        int winding = 0;
        for (size_t i = 0; near && i < each->count; i++) {
            winding += crossing(each->points[i], each->points[(i + 1) % each->count], at);
        }
        if (winding) {
            return true;
        }
    }
    return false;
}

/* Whole cells, boxes, and stars that may stick out of their cells, running either way round. */
static void invent_shapes(scene *s)
{
    for (int i = 0; i < SHEET_SIDE * SHEET_SIDE; i++) {
        int kind = random_in(0, 3);
        size_t count = kind < 2 ? 4 : (size_t)random_in(4, MOST_POINTS);
        double left = kind * random_in(0, 7);
        double top = kind * random_in(0, 7);
        double way = random_in(0, 1) ? 1 : -1;
        for (size_t j = 0; j < count; j++) {
            double angle = way * 6.283 * ((double)j + random_in(0, 6) / 10.0) / (double)count;
            double radius = random_in(3, 13);
            s->points[i][j] = kind < 2
                                  ? (tkn_xy){j == 1 || j == 2 ? CELL : left, j < 2 ? top : CELL}
                                  : (tkn_xy){8 + round(radius * cos(angle) * 2) / 2,
                                             8 + round(radius * sin(angle) * 2) / 2};
        }
        s->polygons[i] = (tkn_polygon){s->points[i], count, random_in(0, 5) == 0, 0};
        s->cells[i] = (tkn_cell_data){{i % SHEET_SIDE, i / SHEET_SIDE},
                                      .data = {.polygons = &s->polygons[i], .polygon_count = 1}};
    }
}

static void place(scene *s, tkn_tile tile, double left, double top, bool one_way)
{
    const tkn_polygon *polygon = tile ? &s->polygons[tkn_tile_number(tile)] : NULL;
    if (!polygon || polygon->one_way != one_way) {
        return;
    }
    assert_true(s->count < MOST_PLACED);
    placed *added = &s->placed[s->count++];
    *added = (placed){.count = polygon->point_count, .middle = {left + 8, top + 8}};
    for (size_t i = 0; i < added->count; i++) {
        tkn_xy at = polygon->points[i];
        at = tile & TKN_SWAP_AXES ? (tkn_xy){at.y, at.x} : at;
        added->points[i] = (tkn_xy){left + (tile & TKN_FLIP_X ? CELL - at.x : at.x),
                                    top + (tile & TKN_FLIP_Y ? CELL - at.y : at.y)};
    }
}

static void place_all(scene *s, const tkn_map *map, tkn_box cells, bool one_way)
{
    static const tkn_xy offsets[] = {{0, 0}, {3 - 8, -5 - 8}};
    static tkn_sprite sprites[MOST_PLACED];
    tkn_point at;
    s->count = 0;
    for (int32_t cursor = 0; next_point(cells, &cursor, &at);) {
        for (uint32_t layer = 0; layer < 2; layer++) {
            place(s, tkn_map_tile(map, layer, at), at.x * (double)CELL + offsets[layer].x,
                  at.y * (double)CELL + offsets[layer].y, one_way);
        }
    }
    size_t count = 0;
    assert_int_equal(tkn_map_read_sprites(map, 2, cells, sprites, MOST_PLACED, &count, NULL),
                     TKN_OK);
    assert_true(count > 0);
    for (const tkn_sprite *each = sprites; each < sprites + count; each++) {
        place(s, each->tile, each->x * (double)CELL + each->dx, each->y * (double)CELL + each->dy,
              one_way);
    }
}

/* Turned blob tiles, a dual grid that is moved, and scattered sprites. */
static tkn_rules *compile_scene(const scene *s, const tkn_allocator *allocator, tkn_error *error)
{
    static const tkn_terrain terrains[3];
    const tkn_set sets[] = {
        {.terrains = IDS(1),
         .layout = "godot-blob-12x4",
         .symmetry = TKN_SYMMETRY_MIRROR,
         .turn_variants = true},
        {.terrains = IDS(2), .layout = "corner-4x4", .origin = {0, 4}},
        {.patterns =
             &(tkn_pattern){.tests = &(tkn_pattern_test){.terrains = IDS(3)},
                            .test_count = 1,
                            .chance = 0.5,
                            .jitter_x = 20,
                            .jitter_y = 9,
                            .drawings = &(tkn_drawing){&(tkn_part){.cell = {2, 9}}, 1, 1, false},
                            .drawing_count = 1},
         .pattern_count = 1}};
    const tkn_layer layers[] = {
        {.name = "blob", .sets = &sets[0], .set_count = 1},
        {.name = "dual", .offset_x = 3, .offset_y = -5, .sets = &sets[1], .set_count = 1},
        {.name = "props", .sets = &sets[2], .set_count = 1}};
    tkn_sheet sheet = {
        .columns = SHEET_SIDE, .rows = SHEET_SIDE, .data = s->cells, .data_count = COUNT(s->cells)};
    return tkn_rules_compile(&(tkn_description){.terrains = terrains,
                                                .terrain_count = 3,
                                                .sheets = &sheet,
                                                .sheet_count = 1,
                                                .layers = layers,
                                                .layer_count = 3},
                             allocator, error);
}

static void outlines_enclose_the_union_of_any_shapes(void **state)
{
    (void)state;
    scene *s = zeroed(1, sizeof *s);
    for (int round = 0; round < 6; round++) {
        if (round > 0 && skip_round()) {
            continue;
        }
        seed_random((uint64_t)round);
        invent_shapes(s);
        tkn_rules *rules = compile_scene(s, NULL, NULL);
        tkn_plane plane = random_plane(18, 14, 3);
        plane.x = round % 2 ? 100000000 : -9;
        plane.y = -7;
        tkn_map *map = map_of(rules, &plane, box_of_plane(&plane));
        tkn_merger *merger = tkn_merger_new(rules, NULL);
        for (int i = 0; i < 4; i++) {
            place_all(s, map, FLAT(plane.x, plane.y, 19, 15), i % 2);
            assert_union(
                tkn_merge_window(merger, map, (tkn_rect){0},
                                 &(tkn_merge_options){.rectangles = i / 2}, NULL),
                i % 2, in_scene, s,
                (tkn_rect){(plane.x - 2) * CELL, (plane.y - 2) * CELL, 22 * CELL, 18 * CELL});
        }
        tkn_merger_free(merger);
        tkn_map_free(map);
        free_plane(plane);
        tkn_rules_free(rules);
    }
    free(s);
}

/* The map lies over the corner that four chunks share. */
static void chunks_together_enclose_the_same_union(void **state)
{
    (void)state;
    scene *s = zeroed(1, sizeof *s);
    for (int round = 0; round < 6; round++) {
        if (round > 0 && skip_round()) {
            continue;
        }
        seed_random((uint64_t)round + 100);
        invent_shapes(s);
        tkn_rules *rules = compile_scene(s, NULL, NULL);
        tkn_plane plane = random_plane(16, 16, 3);
        plane.x = plane.y = -8;
        tkn_map *map = map_of(rules, &plane, box_of_plane(&plane));
        place_all(s, map, FLAT(-8, -8, 17, 17), false);
        tkn_merger *mergers[4];
        const tkn_merged *chunks[4];
        for (int i = 0; i < 4; i++) {
            mergers[i] = tkn_merger_new(rules, NULL);
            chunks[i] =
                tkn_merge_chunk(mergers[i], map, (tkn_point){-(i % 2), -(i / 2), 0}, NULL, NULL);
            assert_edges_are_surfaces(chunks[i], false, in_scene, s);
        }
        for (int i = 0; i < 3000; i++) {
            tkn_xy at = random_point(i % 2 ? (tkn_rect){-32, -160, 64, 320}
                                           : (tkn_rect){-160, -32, 320, 64});
            int cover = 0;
            for (int chunk = 0; chunk < 4; chunk++) {
                cover += cover_of(chunks[chunk], false, at);
            }
            assert_true(is_near(in_scene, s, at, cover > 0));
        }
        for (int i = 0; i < 4; i++) {
            tkn_merger_free(mergers[i]);
        }
        tkn_map_free(map);
        free_plane(plane);
        tkn_rules_free(rules);
    }
    free(s);
}

/* A model that knows only the terrain. */

typedef struct land {
    const tkn_rules *rules;
    const tkn_map *map;
    double rim;
} land;

static bool in_terrain(const land *l, tkn_xy at)
{
    const tkn_grid *grid = &tkn_rules_get_info(l->rules)->grid;
    tkn_point cell = {(int32_t)floor(at.x / CELL), (int32_t)floor(at.y / CELL), 0};
    if (grid->kind != TKN_GRID_SQUARE) {
        tkn_grid_locate(grid, TKN_SITES_CELLS, (tkn_position){at.x, at.y, 0}, &cell);
    }
    tkn_terrain_id id = tkn_map_terrain(l->map, 0, cell);
    const tkn_terrain *terrain = tkn_rules_terrain(l->rules, id);
    double x = at.x / CELL - cell.x;
    double height = 1 - (at.y / CELL - cell.y);
    switch (terrain ? terrain->slope : TKN_SLOPE_NONE) {
    case TKN_SLOPE_FLOOR_RIGHT:
        return height < x;
    case TKN_SLOPE_FLOOR_LEFT_THICK:
        return height < 1 - x / 2;
    case TKN_SLOPE_CEILING_HALF:
        return height > 0.5;
    default:
        return id != TKN_EMPTY;
    }
}

static bool in_land(const void *model, tkn_xy at)
{
    const land *l = model;
    bool near_edge = l->rim == 0;
    for (int i = 0; !near_edge && i < 4; i++) {
        near_edge = !in_terrain(
            l, (tkn_xy){at.x + (i % 2 ? l->rim : -l->rim), at.y + (i / 2 ? l->rim : -l->rim)});
    }
    return near_edge && in_terrain(l, at);
}

static void assert_follows_terrain(tkn_rules *rules, int32_t highest, double rim)
{
    const tkn_grid *grid = &tkn_rules_get_info(rules)->grid;
    tkn_plane plane = random_plane(12, 10, highest);
    tkn_map *map = map_of(rules, &plane, (tkn_box){0});
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    tkn_position far = tkn_grid_position(grid, TKN_SITES_CELLS, (tkn_point){12, 10, 0});
    tkn_rect pixels = {grid->kind == TKN_GRID_ISOMETRIC ? -100 : -10, -10,
                       (int32_t)fmax(far.x, 200), (int32_t)far.y + 20};
    for (int rectangles = 0; rectangles < 2; rectangles++) {
        assert_union(tkn_merge_window(merger, map, (tkn_rect){-2, -2, 16, 14},
                                      &(tkn_merge_options){.rectangles = rectangles}, NULL),
                     false, in_land, &(land){rules, map, rim}, pixels);
    }
    tkn_merger_free(merger);
    tkn_map_free(map);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void full_and_rim_follow_the_terrain_in_every_layout(void **state)
{
    (void)state;
    seed_random(7);
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        bool knows_corners =
            layout->family == TKN_FAMILY_CORNER || layout->family == TKN_FAMILY_BLOB;
        for (int way = 0; way < (knows_corners ? 4 : 2); way++) {
            if (skip_round()) {
                continue;
            }
            tkn_layout_options options = {.quarter_tiles = way % 2 && !layout->overlapping,
                                          .collision =
                                              way / 2 ? TKN_COLLISION_RIM : TKN_COLLISION_FULL};
            tkn_error error = {0};
            tkn_rules *rules = tkn_rules_from_layout(layout->name, &options, &error);
            assert_string_equal(error.message, "");
            assert_follows_terrain(rules, 1, way / 2 ? 4 : 0);
        }
    }
}

/* One tile of each mask that no turn gives, so the rest are turned. */
static void full_follows_the_terrain_on_other_grids(void **state)
{
    (void)state;
    static const int32_t triangle[] = {1, 3, 7};
    static const int32_t square[] = {1, 3, 6, 7, 15};
    static const int32_t fill[] = {0};
    static const struct {
        tkn_grid_kind grid;
        int32_t width, height;
        tkn_family family;
        const int32_t *masks;
        size_t count;
    } cases[] = {{TKN_GRID_ISOMETRIC, 32, 16, TKN_FAMILY_CORNER, square, 5},
                 {TKN_GRID_STAGGERED, 32, 16, TKN_FAMILY_CORNER, square, 5},
                 {TKN_GRID_HEX, 28, 32, TKN_FAMILY_CORNER, triangle, 3},
                 {TKN_GRID_HEX_FLAT, 32, 28, TKN_FAMILY_CORNER, triangle, 3},
                 {TKN_GRID_HEX, 20, 22, TKN_FAMILY_FILL, fill, 1},
                 {TKN_GRID_TRIANGLE, 32, 28, TKN_FAMILY_FILL, fill, 1}};
    seed_random(8);
    for (size_t i = 0; i < COUNT(cases); i++) {
        tkn_art tiles[5];
        for (size_t j = 0; j < cases[i].count; j++) {
            tiles[j] = (tkn_art){.mask = cases[i].masks[j], .cell = {(int32_t)j, 0}};
        }
        tkn_set set = {.terrains = IDS(1),
                       .family = cases[i].family,
                       .tiles = tiles,
                       .tile_count = cases[i].count,
                       .symmetry = TKN_SYMMETRY_ROTATE,
                       .data.collision = TKN_COLLISION_FULL};
        assert_follows_terrain(compile_sets((tkn_description){.grid = cases[i].grid,
                                                              .tile_width = cases[i].width,
                                                              .tile_height = cases[i].height,
                                                              .terrain_count = 1},
                                            &set, 1),
                               1, 0);
    }
}

static tkn_rules *compile_slopes(bool quarter_tiles)
{
    static const tkn_terrain terrains[] = {{0},
                                           {.slope = TKN_SLOPE_FLOOR_RIGHT, .of = 1},
                                           {.slope = TKN_SLOPE_FLOOR_LEFT_THICK, .of = 1},
                                           {.slope = TKN_SLOPE_CEILING_HALF, .of = 1}};
    static const tkn_terrain_id ids[] = {1, 2, 3, 4};
    tkn_set sets[4];
    for (int i = 0; i < 4; i++) {
        sets[i] = (tkn_set){.terrains = {&ids[i], 1},
                            .layout = i ? "fill" : "godot-blob-12x4",
                            .origin = {i, i ? 4 : 0},
                            .data.collision = TKN_COLLISION_FULL};
    }
    return compile(&(tkn_description){.quarter_tiles = quarter_tiles,
                                      .terrains = terrains,
                                      .terrain_count = 4,
                                      .layers = &(tkn_layer){.sets = sets, .set_count = 4},
                                      .layer_count = 1});
}

static void slopes_are_solid_below_their_lines(void **state)
{
    (void)state;
    seed_random(9);
    assert_follows_terrain(compile_slopes(false), 4, 0);
    assert_follows_terrain(compile_slopes(true), 4, 0);
}

static void a_floor_runs_on_across_a_border(void **state)
{
    (void)state;
    tkn_rules *rules = compile_slopes(false);
    tkn_plane plane = typed_plane("0021/1111");
    plane.x = 30;
    tkn_map *map = map_of(rules, &plane, (tkn_box){0});
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    const tkn_merged *merged = tkn_merge_chunk(merger, map, (tkn_point){0}, NULL, NULL);
    assert_int_equal(merged->edge_count, 4);
    const tkn_xy floor[] = {{480, 16}, {512, 16}, {480, 32}, {528, 0}};
    assert_memory_equal(&merged->edges[0], floor, sizeof floor);
    assert_false(merged->edges[0].cut);
    assert_true(merged->edges[1].cut);

    merged = tkn_merge_window(merger, map, (tkn_rect){28, -2, 8, 8},
                              &(tkn_merge_options){.rectangles = true}, NULL);
    assert_int_equal(merged->rectangle_count, 2);
    assert_memory_equal(&merged->rectangles[1], ((double[]){480, 16, 64, 16}), 4 * sizeof(double));
    assert_int_equal(merged->edge_count, 3);
    assert_int_equal(merged->edges[0].cut + merged->edges[1].cut + merged->edges[2].cut, 2);
    tkn_merger_free(merger);
    tkn_map_free(map);
    free_plane(plane);
    tkn_rules_free(rules);
}

static double digest_of(const tkn_merged *merged)
{
    double sum = 0;
    for (const tkn_edge *e = merged->edges; e < merged->edges + merged->edge_count; e++) {
        sum += sin(e->from.x + 3 * e->from.y + 5 * e->to.x + 7 * e->to.y + 11 * e->before.x +
                   13 * e->before.y + 17 * e->after.x + 19 * e->after.y + e->cut);
    }
    return sum;
}

static void every_chunk_that_an_edit_changes_is_stale(void **state)
{
    (void)state;
    tkn_rules *rules = compile_slopes(false);
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    seed_random(10);
    for (int way = 0; way < 3; way++) {
        tkn_outside_side side = {way == 2 ? TKN_OUTSIDE_WRAP : TKN_OUTSIDE_EXTEND, 0};
        tkn_map *map =
            tkn_map_new(rules,
                        &(tkn_map_options){.bounds = FLAT(0, 0, 40, 64),
                                           .outside = {side, side, side, side, side, side},
                                           .chunks_only = way == 1},
                        NULL);
        double known[4] = {0};
        for (int edit = 0; edit < 120; edit++) {
            tkn_point at = {random_in(0, 1) ? random_in(30, 33) : random_in(38, 41) % 40,
                            random_in(30, 33), 0};
            assert_int_equal(tkn_map_set(map, 0, at, (tkn_terrain_id)random_in(0, 4), NULL),
                             TKN_OK);
            size_t count = 0;
            const tkn_point *stale = tkn_merger_stale_chunks(merger, map, &count, NULL);
            assert_in_range(count, 0, 4);
            for (int i = 0; i < 4; i++) {
                double now = digest_of(
                    tkn_merge_chunk(merger, map, (tkn_point){i % 2, i / 2, 0}, NULL, NULL));
                bool listed = false;
                for (size_t j = 0; j < count; j++) {
                    listed |= stale[j].x == i % 2 && stale[j].y == i / 2;
                }
                assert_true(listed || now == known[i]);
                known[i] = now;
            }
        }
        size_t count = 0;
        tkn_map_set(map, 0, (tkn_point){10, 10, 0}, 1, NULL);
        tkn_merger_stale_chunks(merger, map, &count, NULL);
        assert_int_equal(count, way == 1 ? 4 : 1);
        tkn_map_free(map);
    }
    tkn_merger_free(merger);
    tkn_rules_free(rules);
}

static void every_allocation_may_fail_and_a_second_merge_needs_none(void **state)
{
    (void)state;
    scene *s = zeroed(1, sizeof *s);
    ledger book = {0};
    tkn_allocator allocator = allocator_of(&book);
    tkn_error error = {0};
    tkn_rules *rules = NULL;
    seed_random(11);
    invent_shapes(s);
    for (long allowed = 0; !rules; allowed++) {
        book.countdown = allowed;
        rules = compile_scene(s, &allocator, &error);
        assert_int_equal(error.status, TKN_ERROR_MEMORY);
    }
    book.countdown = -1;
    tkn_plane plane = random_plane(8, 8, 3);
    tkn_map *map = map_of(rules, &plane, box_of_plane(&plane));
    tkn_merge_options options = {.rectangles = true};
    bool merged = false;
    for (long allowed = 0; !merged; allowed++) {
        book.countdown = allowed;
        tkn_merger *merger = tkn_merger_new(rules, &error);
        merged = merger && tkn_merge_window(merger, map, (tkn_rect){0}, &options, &error);
        assert_int_equal(error.status, TKN_ERROR_MEMORY);
        book.countdown = -1;
        for (int again = 0; merger && again < 6; again++) {
            book.countdown = again < 5 ? -1 : 0;
            assert_non_null(tkn_merge_window(merger, map, (tkn_rect){0}, &options, NULL));
        }
        tkn_merger_free(merger);
    }
    tkn_map_free(map);
    free_plane(plane);
    tkn_rules_free(rules);
    assert_int_equal(book.held, 0);
    free(s);
}

static void shapes_merge_from_far_away_up_to_a_limit(void **state)
{
    (void)state;
    static const tkn_terrain terrain;
    for (int32_t cells = 250; cells <= 260; cells += 10) {
        double x = 4 * cells;
        tkn_polygon far = {.points = (tkn_xy[]){{x, 0}, {x + 4, 0}, {x + 4, 4}, {x, 4}},
                           .point_count = 4};
        tkn_cell_data data = {.data = {.polygons = &far, .polygon_count = 1}};
        tkn_sheet sheet = {.columns = 1, .rows = 1, .data = &data, .data_count = 1};
        tkn_layer layer = {.sets = &(tkn_set){.terrains = IDS(1), .layout = "fill"},
                           .set_count = 1};
        tkn_rules *rules = tkn_rules_compile(&(tkn_description){.tile_width = 4,
                                                                .tile_height = 4,
                                                                .terrains = &terrain,
                                                                .terrain_count = 1,
                                                                .sheets = &sheet,
                                                                .sheet_count = 1,
                                                                .layers = &layer,
                                                                .layer_count = 1},
                                             NULL, NULL);
        tkn_plane plane = {.values = (uint8_t[]){1}, .width = 1, .height = 1};
        tkn_map *map = map_of(rules, &plane, box_of_plane(&plane));
        tkn_merger *merger = tkn_merger_new(rules, NULL);
        tkn_error error = {0};
        const tkn_merged *merged = tkn_merge_window(merger, map, (tkn_rect){0}, NULL, &error);
        if (cells == 250) {
            assert_non_null(merged);
            assert_int_equal(cover_of(merged, false, (tkn_xy){x + 2, 2}), 1);
        } else {
            assert_null(merged);
            assert_non_null(strstr(error.message, "too far from its cell"));
        }
        tkn_merger_free(merger);
        tkn_map_free(map);
        tkn_rules_free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_enclose_the_union_of_any_shapes),
        cmocka_unit_test(chunks_together_enclose_the_same_union),
        cmocka_unit_test(full_and_rim_follow_the_terrain_in_every_layout),
        cmocka_unit_test(full_follows_the_terrain_on_other_grids),
        cmocka_unit_test(slopes_are_solid_below_their_lines),
        cmocka_unit_test(a_floor_runs_on_across_a_border),
        cmocka_unit_test(every_chunk_that_an_edit_changes_is_stale),
        cmocka_unit_test(every_allocation_may_fail_and_a_second_merge_needs_none),
        cmocka_unit_test(shapes_merge_from_far_away_up_to_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
