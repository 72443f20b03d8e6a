/* Living maps: edits, history, chunks, pins and brushes. */
#include "model_map.h"

static tkn_point at(int32_t x, int32_t y)
{
    return (tkn_point){x, y, 0};
}

static void after_any_sequence_the_tiles_are_a_fresh_solve_and_the_reports_exact(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); g++) {
        seed_random(g);
        world *w = new_world(grid, 2);
        for (map_kind kind = 0; kind < MAP_KIND_COUNT; kind++) {
            if (skip_round()) {
                continue;
            }
            model *m = new_model(w, kind, (tkn_allocator){0});
            for (int i = 0; i < (!m->endless ? 40 : grid.kind == TKN_GRID_CUBE ? 5 : 12); i++) {
                assert_int_equal(take_random_step(m), TKN_OK);
            }
            free_model(m);
        }
        free_world(w);
    }
}

/* The model is left alone when a call fails, so each check is that the map is as it was. */
static void failing_each_allocation_in_turn_changes_nothing(void **state)
{
    (void)state;
    const size_t grids[] = {0, 6, 16, 17};
    size_t failures = 0;
    for (size_t g = 0; g < COUNT(grids); g++) {
        tkn_grid grid;
        assert_true(grid_at(grids[g], &grid));
        world *w = new_world(grid, 2);
        ledger book = {.countdown = -1};
        seed_random(g + 40);
        model *m = new_model(w, g % 2 ? WRAPPING : BOUNDED, allocator_of(&book));
        for (uint64_t call = 0; call < 30; call++) {
            if (skip_round()) {
                continue;
            }
            size_t chunks = tkn_map_get_info(m->map)->chunk_count;
            tkn_status status = TKN_ERROR_MEMORY;
            for (long allowed = 0; status != TKN_OK; allowed++, failures += status != TKN_OK) {
                assert_int_equal(tkn_map_get_info(m->map)->chunk_count, chunks);
                book = (ledger){.countdown = allowed, .held = book.held};
                seed_random(call * 31 + g);
                status = take_random_step(m);
                assert_int_equal(status, book.refused ? TKN_ERROR_MEMORY : TKN_OK);
            }
        }
        free_model(m);
        assert_int_equal(book.held, 0);
        free_world(w);
    }
    assert_true(failures > 20);
}

static tkn_map *new_map(const tkn_rules *rules, tkn_map_options options)
{
    tkn_error error;
    tkn_map *map = tkn_map_new(rules, &options, &error);
    if (!map) {
        fail_msg("%s", error.message);
    }
    return map;
}

static void one_edit_solves_nine_blob_tiles_or_four_corner_tiles_at_any_size(void **state)
{
    (void)state;
    const char *layouts[] = {"godot-blob-12x4", "dual-grid-4x4"};
    for (int i = 0; i < 4; i++) {
        int32_t size = i / 2 ? 4096 : 64;
        tkn_rules *rules = tkn_rules_from_layout(layouts[i % 2], NULL, NULL);
        tkn_map *map = new_map(
            rules, (tkn_map_options){.bounds = FLAT(0, 0, size, size), .chunks_only = true});
        assert_int_equal(
            tkn_map_paint_box(map, &(tkn_brush){.terrain = 1}, FLAT(0, 0, size, 64), NULL), TKN_OK);
        assert_int_equal(tkn_map_set(map, 0, at(31, 31), 0, NULL), TKN_OK);
        assert_int_equal(tkn_map_changes(map)->tiles_solved, i % 2 ? 4 : 9);
        assert_int_equal(tkn_map_changes(map)->chunk_count, 4);
        assert_int_equal(tkn_map_changes(map)->tile_count, 0);
        tkn_map_free(map);
        tkn_rules_free(rules);
    }
}

static size_t count_listed(const tkn_changes *changes, const tkn_tile_change *tile,
                           const tkn_chunk_change *chunk)
{
    size_t found = 0;
    for (size_t i = 0; tile && i < changes->tile_count; i++) {
        found += !memcmp(&changes->tiles[i], tile, sizeof *tile);
    }
    for (size_t i = 0; chunk && i < changes->chunk_count; i++) {
        found += !memcmp(&changes->chunks[i], chunk, sizeof *chunk);
    }
    return found;
}

static void assert_same_report(const tkn_changes *ours, const tkn_changes *theirs)
{
    assert_int_equal(ours->tile_count, theirs->tile_count);
    assert_int_equal(ours->chunk_count, theirs->chunk_count);
    for (size_t i = 0; i < theirs->tile_count; i++) {
        assert_int_equal(count_listed(ours, &theirs->tiles[i], NULL), 1);
    }
    for (size_t i = 0; i < theirs->chunk_count; i++) {
        assert_int_equal(count_listed(ours, NULL, &theirs->chunks[i]), 1);
    }
}

/* With sets of masks alone, tkn_map_set has a way of its own. The model vouches for the other. */
static void setting_one_value_equals_a_batch_of_one(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid) && !grid.mesh; g++) {
        world *w = new_world(grid, 2);
        w->layers[2] = w->layers[3];
        w->description.layer_count = 3;
        tkn_rules *rules = compile(&w->description);
        for (int kind = 0; kind < 3; kind++) {
            if (skip_round()) {
                continue;
            }
            ledger book = {.countdown = -1};
            tkn_outside_side wrap = {TKN_OUTSIDE_WRAP, 0};
            tkn_map_options options = {
                .bounds = kind ? FLAT(-8, -8, 16, 14) : (tkn_box){0},
                .outside = {.left = kind ? wrap : (tkn_outside_side){0},
                            .right = kind == 2 ? wrap : (tkn_outside_side){0}},
                .wide = kind == 1,
                .seed = g,
                .allocator = allocator_of(&book)};
            tkn_map *ours = new_map(rules, options);
            options.allocator = (tkn_allocator){0};
            tkn_map *theirs = new_map(rules, options);
            for (int i = 0; i < 600; i++) {
                tkn_point point = at(random_in(-9, 8), random_in(-9, 6));
                tkn_terrain_id terrain = (tkn_terrain_id)random_in(0, WORLD_TERRAINS);
                uint32_t plane = (uint32_t)random_in(0, 1);
                tkn_terrain_id before = tkn_map_terrain(ours, plane, point);
                for (long allowed = 0; book.countdown = allowed++,
                          tkn_map_set(ours, plane, point, terrain, NULL) != TKN_OK;) {
                    assert_int_equal(tkn_map_terrain(ours, plane, point), before);
                }
                book.countdown = -1;
                assert_int_equal(tkn_map_set_many(theirs, plane, &point, &terrain, 1, NULL),
                                 TKN_OK);
                assert_same_report(tkn_map_changes(ours), tkn_map_changes(theirs));
                for (int side = 0; i % 9 == 0 && side < 2; side++) {
                    tkn_map *map = side ? ours : theirs;
                    assert_int_equal(i % 2 ? tkn_map_undo(map, NULL)
                                           : tkn_map_pin(map, (uint32_t)i / 18 % 4, point, 1, NULL),
                                     TKN_OK);
                }
                assert_same_report(tkn_map_changes(ours), tkn_map_changes(theirs));
            }
            tkn_map_free(ours);
            tkn_map_free(theirs);
        }
        tkn_rules_free(rules);
        free_world(w);
    }
    free_grid(grid);
}

static void a_small_edit_allocates_nothing_and_unloading_gives_memory_back(void **state)
{
    (void)state;
    ledger book = {.countdown = -1};
    tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4", NULL, NULL);
    tkn_map *map =
        new_map(rules, (tkn_map_options){.undo_steps = 8, .allocator = allocator_of(&book)});
    assert_int_equal(tkn_map_paint_box(map, &(tkn_brush){.terrain = 1}, FLAT(0, 0, 32, 32), NULL),
                     TKN_OK);
    for (int32_t i = 0; i < 400; i++) {
        book.countdown = i < 100 ? -1 : 0;
        assert_int_equal(tkn_map_set(map, 0, at(i % 20 + 2, 5), i / 20 % 2 != 0, NULL), TKN_OK);
    }
    assert_int_equal(tkn_map_get_info(map)->undo_count, 8);
    book.countdown = -1;
    size_t held = book.held;
    tkn_plane plane = random_plane(32, 32, 1);
    for (int32_t i = 1; i < 200; i++) {
        plane.x = i * 32;
        assert_int_equal(tkn_map_load_chunk(map, at(i, 0), &plane, 1, NULL), TKN_OK);
        assert_int_equal(tkn_map_unload_chunk(map, at(i, 0), NULL), TKN_OK);
    }
    assert_int_equal(tkn_map_unload_chunk(map, at(1, 0), NULL), TKN_OK);
    assert_in_range(book.held, 0, held + 4096);
    free_plane(plane);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static void setting_one_value_without_memory_changes_nothing(void **state)
{
    (void)state;
    ledger book = {.countdown = -1};
    tkn_rules *rules = tkn_rules_from_layout("blob-47", NULL, NULL);
    tkn_map *map = new_map(rules, (tkn_map_options){.allocator = allocator_of(&book)});
    assert_int_equal(tkn_map_load_chunk(map, at(0, 0), NULL, 0, NULL), TKN_OK);
    size_t refusals = 0;
    for (int32_t i = 0; i < 100; i++) {
        tkn_point point = at(i % 10, i / 10);
        for (long allowed = 0; book.countdown = allowed, tkn_map_set(map, 0, point, 1, NULL);
             allowed++) {
            assert_int_equal(tkn_map_terrain(map, 0, point), TKN_EMPTY);
            assert_int_equal(tkn_map_changes(map)->tile_count, 0);
            assert_int_equal(tkn_map_get_info(map)->undo_count, i);
            refusals++;
        }
    }
    assert_true(refusals > 3);
    book.countdown = -1;
    for (int32_t i = 100; i-- > 0;) {
        assert_int_equal(tkn_map_terrain(map, 0, at(i % 10, i / 10)), 1);
        assert_int_equal(tkn_map_undo(map, NULL), TKN_OK);
        assert_int_equal(tkn_map_terrain(map, 0, at(i % 10, i / 10)), TKN_EMPTY);
    }
    tkn_map_free(map);
    tkn_rules_free(rules);
    assert_int_equal(book.held, 0);
}

static void a_stroke_is_one_step_and_old_steps_are_forgotten(void **state)
{
    (void)state;
    tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4", NULL, NULL);
    tkn_map *map = new_map(rules, (tkn_map_options){.undo_steps = 3});
    for (int32_t y = 0; y < 10; y++) {
        tkn_map_begin_step(map);
        for (int32_t x = 0; x < 4; x++) {
            assert_int_equal(tkn_map_set(map, 0, at(x / 2, y), (tkn_terrain_id)(x + 1), NULL),
                             TKN_OK);
        }
        tkn_map_end_step(map);
    }
    for (int i = 0; i < 6; i++) {
        assert_int_equal(tkn_map_undo(map, NULL), TKN_OK);
    }
    assert_int_equal(tkn_map_redo(map, NULL), TKN_OK);
    for (int32_t y = 0; y < 10; y++) {
        assert_int_equal(tkn_map_terrain(map, 0, at(0, y)), y < 8 ? 2 : 0);
        assert_int_equal(tkn_map_terrain(map, 0, at(1, y)), y < 8 ? 4 : 0);
    }
    tkn_map_free(map);
    map = new_map(rules, (tkn_map_options){.undo_steps = TKN_NONE});
    assert_int_equal(tkn_map_set(map, 0, at(0, 0), 1, NULL), TKN_OK);
    assert_int_equal(tkn_map_undo(map, NULL), TKN_OK);
    assert_int_equal(tkn_map_terrain(map, 0, at(0, 0)), 1);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

/* How far a position is from a segment, squared. */
static double straying(tkn_position p, tkn_position a, tkn_position b)
{
    tkn_position way = {b.x - a.x, b.y - a.y, b.z - a.z};
    p = (tkn_position){p.x - a.x, p.y - a.y, p.z - a.z};
    double along = (p.x * way.x + p.y * way.y + p.z * way.z) /
                   (way.x * way.x + way.y * way.y + way.z * way.z + 1e-9);
    along = along < 0 ? 0 : along > 1 ? 1 : along;
    p = (tkn_position){p.x - way.x * along, p.y - way.y * along, p.z - way.z * along};
    return p.x * p.x + p.y * p.y + p.z * p.z;
}

static void check_line(const world *w, uint32_t plane)
{
    const tkn_grid *grid = &w->grid;
    bool cubes = grid->kind == TKN_GRID_CUBE;
    double cell = cubes || grid->mesh ? 1 : 12;
    tkn_map *map = new_map(w->rules, (tkn_map_options){.mesh = grid->mesh});
    tkn_point ends[2];
    tkn_position places[2];
    for (int i = 0; i < 2; i++) {
        places[i] = (tkn_position){random_in(1, 15) * cell + 0.3, random_in(1, 15) * cell + 0.2,
                                   cubes * random_in(0, 9)};
        assert_true(tkn_grid_locate(grid, (tkn_sites)plane, places[i], &ends[i]));
        places[i] = grid->mesh ? tkn_grid_position(grid, (tkn_sites)plane, ends[i]) : places[i];
        assert_int_equal(
            tkn_map_paint_under(map, &(tkn_brush){.plane = plane, .terrain = 3}, places[i], NULL),
            TKN_OK);
        assert_int_equal(tkn_map_terrain(map, plane, ends[i]), 3);
        places[i] = tkn_grid_position(grid, (tkn_sites)plane, ends[i]);
    }
    assert_int_equal(
        tkn_map_paint_line(map, &(tkn_brush){.plane = plane, .terrain = 1}, ends[0], ends[1], NULL),
        TKN_OK);
    /* A flood goes by sides, so it covers the line only if that is joined by them. */
    assert_int_equal(
        tkn_map_paint_flood(map, &(tkn_brush){.plane = plane, .terrain = 2}, ends[0], NULL, NULL),
        TKN_OK);
    assert_int_equal(tkn_map_terrain(map, plane, ends[1]), 2);
    tkn_point point;
    tkn_box all = grid->mesh ? FLAT(0, 0, 3000, 1)
                  : cubes    ? (tkn_box){-2, -2, 20, 20, -2, 14}
                             : FLAT(-20, -20, 60, 60);
    for (int32_t cursor = 0; next_point(all, &cursor, &point);) {
        tkn_terrain_id terrain = tkn_map_terrain(map, plane, point);
        assert_true(
            terrain == 0 ||
            (terrain == 2 && straying(tkn_grid_position(grid, (tkn_sites)plane, point), places[0],
                                      places[1]) < cell * cell * (grid->mesh ? 4 : 1.01)));
    }
    tkn_map_free(map);
}

static void a_line_is_joined_by_sides_and_keeps_near_the_straight_one(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); g++) {
        world *w = new_world(grid, 2);
        for (uint32_t i = 0; i < 12; i++) {
            check_line(w, i % 2);
        }
        free_world(w);
    }
}

static void a_flood_on_an_endless_map_ends_with_the_loaded_chunks(void **state)
{
    (void)state;
    tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4", NULL, NULL);
    tkn_map *map = new_map(rules, (tkn_map_options){0});
    assert_int_equal(tkn_map_set(map, 0, at(-1, 0), 2, NULL), TKN_OK);
    assert_int_equal(tkn_map_paint_flood(map, &(tkn_brush){.terrain = 1}, at(-5, 5), NULL, NULL),
                     TKN_OK);
    assert_int_equal(tkn_map_get_info(map)->chunk_count, 1);
    assert_int_equal(tkn_map_terrain(map, 0, at(-32, 31)), 1);
    assert_int_equal(tkn_map_terrain(map, 0, at(-1, 0)), 2);
    tkn_error error;
    assert_int_equal(
        tkn_map_paint_box(map, &(tkn_brush){.terrain = 1}, FLAT(0, 0, 1 << 27, 1 << 27), &error),
        TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "chunks");
    assert_int_equal(tkn_map_set(map, 0, at(0, 0), 300, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "wide");
    assert_int_equal(tkn_map_set(map, 0, at(INT32_MAX, INT32_MIN), 1, &error), TKN_OK);
    assert_int_equal(tkn_map_set(map, 0, at(TKN_MAP_RADIUS - 1, -TKN_MAP_RADIUS), 1, &error),
                     TKN_OK);
    assert_int_equal(tkn_map_changes(map)->tile_count, 1);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

/* In a world's Wang set only neighbouring numbers meet. */
static void assert_no_clash(const tkn_map *map, tkn_box vertices)
{
    const tkn_grid *grid = &tkn_map_get_info(map)->grid;
    tkn_point vertex;
    for (int32_t cursor = 0; next_point(vertices, &cursor, &vertex);) {
        tkn_point cells[TKN_MAX_CORNERS];
        for (size_t count = tkn_grid_corners(grid, TKN_SITES_VERTICES, vertex, cells), i = 0;
             i < count * count; i++) {
            assert_true(tkn_map_terrain(map, 0, cells[i / count]) -
                            tkn_map_terrain(map, 0, cells[i % count]) <=
                        1);
        }
    }
}

static void the_brush_puts_in_between_terrain_around_what_it_paints(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); g++) {
        world *w = new_world(grid, 1);
        bool cubes = grid.kind == TKN_GRID_CUBE;
        tkn_map *map = new_map(w->rules, (tkn_map_options){.mesh = grid.mesh});
        for (int i = 0; i < 12; i++) {
            tkn_brush brush = {.terrain = (tkn_terrain_id)(i == 0 ? 3 : random_in(0, 3)),
                               .transitions = true};
            tkn_point point = grid.mesh ? at(random_in(600, 620), 0)
                                        : (tkn_point){random_in(-3, 3), random_in(-3, 3), cubes};
            assert_int_equal(tkn_map_paint(map, &brush, &point, 1, NULL), TKN_OK);
            assert_int_equal(tkn_map_terrain(map, 0, point), brush.terrain);
            assert_no_clash(map, grid.mesh ? FLAT(0, 0, 3000, 1)
                                 : cubes   ? (tkn_box){-7, -7, 15, 15, -3, 9}
                                           : FLAT(-20, -20, 40, 40));
            for (int32_t x = -4; g == 0 && i == 0 && x <= 4; x++) {
                assert_int_equal(tkn_map_terrain(map, 0, at(point.x + x, point.y + x / 2)),
                                 abs(x) < 3 ? 3 - abs(x) : 0);
            }
        }
        tkn_map_free(map);
        free_world(w);
    }
}

static void quarter_tiles_are_reported_and_pinned_one_by_one(void **state)
{
    (void)state;
    tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4",
                                             &(tkn_layout_options){.quarter_tiles = true}, NULL);
    tkn_map *map = new_map(rules, (tkn_map_options){0});
    assert_int_equal(tkn_map_set(map, 0, at(-1, -1), 1, NULL), TKN_OK);
    assert_int_equal(tkn_map_changes(map)->tile_count, 4);
    assert_int_equal(tkn_map_pin(map, 0, at(-1, -2), 7, NULL), TKN_OK);
    assert_int_equal(tkn_map_changes(map)->tile_count, 1);
    tkn_plane plane = typed_plane("000/010/000");
    solved fresh = solve(rules, (tkn_request){.planes = &plane});
    tkn_tile tiles[4];
    assert_int_equal(tkn_map_read_tiles(map, 0, FLAT(-1, -1, 1, 1), tiles, 4, NULL), TKN_OK);
    for (int32_t i = 0; i < 4; i++) {
        assert_int_equal(tiles[i], i == 1 ? 7 : tile_at(&fresh, 2 + i % 2, 2 + i / 2));
        assert_int_equal(tiles[i], tkn_map_tile(map, 0, at(i % 2 - 2, i / 2 - 2)));
    }
    free(fresh.tiles);
    free_plane(plane);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static void a_window_goes_round_a_map_that_wraps(void **state)
{
    (void)state;
    tkn_outside_side wrap = {TKN_OUTSIDE_WRAP, 0};
    tkn_grid grid;
    assert_true(grid_at(0, &grid));
    world *w = new_world(grid, 1);
    tkn_map *map = new_map(w->rules, (tkn_map_options){.bounds = FLAT(0, 0, 5, 0),
                                                       .outside = {.left = wrap, .right = wrap}});
    tkn_plane plane = random_plane(5, 4, WORLD_TERRAINS);
    assert_int_equal(tkn_map_set_array(map, 0, &plane, NULL), TKN_OK);
    for (uint64_t seed = 0; seed < 2; tkn_map_set_seed(map, ++seed)) {
        solved fresh = solve(w->rules, (tkn_request){.planes = &plane,
                                                     .seed = seed,
                                                     .outside = {.left = wrap, .right = wrap}});
        tkn_tile tiles[17];
        assert_int_equal(tkn_map_read_tiles(map, 0, FLAT(-10, 2, 17, 1), tiles, COUNT(tiles), NULL),
                         TKN_OK);
        for (int32_t x = 0; x < 17; x++) {
            assert_int_equal(tiles[x], tile_at(&fresh, x % 5, 2));
        }
        assert_int_equal(tkn_map_changes(map)->everything, seed > 0);
        free(fresh.tiles);
    }
    free_plane(plane);
    tkn_map_free(map);
    free_world(w);
}

static void planes_past_a_short_list_of_backgrounds_are_empty(void **state)
{
    (void)state;
    tkn_grid grid;
    assert_true(grid_at(0, &grid));
    world *w = new_world(grid, 2);
    tkn_map_options options = {.backgrounds = (tkn_terrain_id[]){3, 2}};
    for (; options.background_count <= 2; options.background_count++) {
        tkn_map *map = new_map(w->rules, options);
        assert_int_equal(tkn_map_terrain(map, 0, at(5, 5)), 3);
        assert_int_equal(tkn_map_terrain(map, 1, at(5, 5)), options.background_count == 1 ? 0 : 2);
        tkn_map_free(map);
    }
    tkn_error error;
    assert_null(tkn_map_new(w->rules, &options, &error));
    assert_mentions(&error, "more backgrounds (3) than planes (2)");
    free_world(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_sequence_the_tiles_are_a_fresh_solve_and_the_reports_exact),
        cmocka_unit_test(failing_each_allocation_in_turn_changes_nothing),
        cmocka_unit_test(one_edit_solves_nine_blob_tiles_or_four_corner_tiles_at_any_size),
        cmocka_unit_test(setting_one_value_equals_a_batch_of_one),
        cmocka_unit_test(a_small_edit_allocates_nothing_and_unloading_gives_memory_back),
        cmocka_unit_test(setting_one_value_without_memory_changes_nothing),
        cmocka_unit_test(a_stroke_is_one_step_and_old_steps_are_forgotten),
        cmocka_unit_test(a_line_is_joined_by_sides_and_keeps_near_the_straight_one),
        cmocka_unit_test(a_flood_on_an_endless_map_ends_with_the_loaded_chunks),
        cmocka_unit_test(the_brush_puts_in_between_terrain_around_what_it_paints),
        cmocka_unit_test(quarter_tiles_are_reported_and_pinned_one_by_one),
        cmocka_unit_test(a_window_goes_round_a_map_that_wraps),
        cmocka_unit_test(planes_past_a_short_list_of_backgrounds_are_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
