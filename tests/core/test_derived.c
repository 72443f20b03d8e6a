/* Derived terrain, against a model that works out one cell at a time from the docs. */
#include "model_map.h"

enum { MOST_DERIVATIONS = 6, MOST_TESTS = 5, PAD = 16 };

typedef struct recipe {
    tkn_derivation list[MOST_DERIVATIONS];
    tkn_pattern_test tests[MOST_DERIVATIONS][MOST_TESTS];
    size_t count, shared; /* the rest are the last layer's own */
} recipe;

static void shuffle(recipe *r, const tkn_grid *grid)
{
    static const tkn_terrain_id ids[] = {0, 1, 2, 3, TKN_ANY_TERRAIN};
    bool flips = grid->kind <= TKN_GRID_ISOMETRIC;
    int32_t radius = flips ? random_in(1, 4) : 1;
    int32_t steps = flips ? TKN_DERIVED_REACH / radius : 3;
    r->count = (size_t)random_in(2, MOST_DERIVATIONS);
    r->shared = r->count - 1;
    for (size_t i = 0; i < r->count; i++) {
        for (size_t t = 0; t < MOST_TESTS; t++) {
            r->tests[i][t] =
                (tkn_pattern_test){.dx = t ? random_in(-radius, radius) : 0,
                                   .dy = t ? random_in(-radius, radius) : 0,
                                   .terrains = {&ids[random_in(0, 3)], (size_t)random_in(1, 2)},
                                   .negate = random_in(0, 2) == 0};
        }
        bool same_step = i > 0 && i < r->shared && (steps == 1 || random_in(0, 1));
        steps -= !same_step;
        r->list[i] = (tkn_derivation){.tests = r->tests[i],
                                      .test_count = (size_t)random_in(1, 3),
                                      .nearby = r->tests[i] + 3,
                                      .nearby_count = (size_t)random_in(0, 2),
                                      .flip_x = flips && random_in(0, 1),
                                      .flip_y = flips && random_in(0, 1),
                                      .becomes = (tkn_terrain_id)random_in(0, WORLD_TERRAINS),
                                      .same_step = same_step};
    }
}

/* Gives the world's rules as they were. Its first layer goes on seeing painted terrain. */
static tkn_rules *add_recipe(world *w, recipe *r)
{
    tkn_rules *plain = w->rules;
    shuffle(r, &w->grid);
    w->description.derivations = r->list;
    w->description.derivation_count = r->shared;
    w->layers[0].painted = true;
    w->layers[w->description.layer_count - 1].derivations = r->list + r->shared;
    w->layers[w->description.layer_count - 1].derivation_count = 1;
    w->rules = compile(&w->description);
    return plain;
}

/* A picture keeps the shape on screen that it has around cell 0,0. */
static tkn_point moved(const tkn_grid *grid, tkn_point at, int32_t dx, int32_t dy)
{
    if (grid->kind <= TKN_GRID_ISOMETRIC) {
        return (tkn_point){at.x + dx, at.y + dy, 0};
    }
    tkn_position zero = tkn_grid_position(grid, TKN_SITES_CELLS, (tkn_point){0, 0, 0});
    tkn_position shift = tkn_grid_position(grid, TKN_SITES_CELLS, (tkn_point){dx, dy, 0});
    tkn_position from = tkn_grid_position(grid, TKN_SITES_CELLS, at);
    tkn_position to = {from.x + shift.x - zero.x, from.y + shift.y - zero.y, 0};
    assert_true(tkn_grid_locate(grid, TKN_SITES_CELLS, to, &at));
    return at;
}

static size_t count_passing(const tkn_grid *grid, const tkn_plane *plane, tkn_point at, int mirror,
                            const tkn_pattern_test *tests, size_t count)
{
    size_t passing = 0;
    for (const tkn_pattern_test *test = tests; test < tests + count; test++) {
        tkn_point to =
            moved(grid, at, mirror & 1 ? -test->dx : test->dx, mirror & 2 ? -test->dy : test->dy);
        int32_t terrain = terrain_at(plane, &(tkn_outside){0}, to.x, to.y);
        bool listed = false;
        for (size_t i = 0; i < test->terrains.count; i++) {
            tkn_terrain_id id = test->terrains.ids[i];
            listed |= id == TKN_ANY_TERRAIN ? terrain != 0 : terrain == id;
        }
        passing += listed != test->negate;
    }
    return passing;
}

static bool fits(const tkn_grid *grid, const tkn_plane *plane, tkn_point at,
                 const tkn_derivation *d)
{
    bool found = false;
    for (int mirror = 0; mirror < 4; mirror++) {
        found |= (d->flip_x || !(mirror & 1)) && (d->flip_y || !(mirror & 2)) &&
                 count_passing(grid, plane, at, mirror, d->tests, d->test_count) == d->test_count &&
                 (!d->nearby_count ||
                  count_passing(grid, plane, at, mirror, d->nearby, d->nearby_count));
    }
    return found;
}

/* The map with what lies outside it painted in all round, and then derived. */
static tkn_plane derive(const tkn_grid *grid, const tkn_request *request, const recipe *r,
                        size_t count)
{
    const tkn_plane *map = request->planes;
    tkn_plane now = {.width = map->width + 2 * PAD,
                     .height = map->height + 2 * PAD,
                     .x = map->x - PAD,
                     .y = map->y - PAD};
    size_t size = (size_t)now.width * (size_t)now.height;
    uint8_t *values = zeroed(size, 1);
    uint8_t *before = zeroed(size, 1);
    bool *taken = zeroed(size, sizeof *taken);
    now.values = before;
    tkn_point at;
    for (int32_t next = 0; next_point(box_of_plane(&now), &next, &at);) {
        values[next - 1] = (uint8_t)terrain_at(map, &request->outside, at.x, at.y);
    }
    for (const tkn_derivation *d = r->list; d < r->list + count; d++) {
        if (!d->same_step) {
            memcpy(before, values, size);
            memset(taken, 0, size * sizeof *taken);
        }
        for (int32_t next = 0; next_point(box_of_plane(&now), &next, &at);) {
            if (!taken[next - 1] && fits(grid, &now, at, d)) {
                values[next - 1] = (uint8_t)d->becomes;
                taken[next - 1] = true;
            }
        }
    }
    free(before);
    free(taken);
    now.values = values;
    return now;
}

static void assert_same_output(const world *w, const tkn_rules *plain, tkn_request request,
                               const tkn_plane *derived)
{
    request.window = tkn_solve_extent(w->rules, &request);
    tkn_request wider = request;
    wider.planes = derived;
    wider.outside = (tkn_outside){0};
    const tkn_tile_layer *layer = tkn_rules_tile_layer(plain, request.tile_layer);
    if (layer->sprites) {
        sprite_list ours = solve_sprites(w->rules, request);
        sprite_list theirs = solve_sprites(plain, wider);
        assert_int_equal(ours.count, theirs.count);
        assert_memory_equal(ours.items, theirs.items, ours.count * sizeof *ours.items);
        free(ours.items);
        free(theirs.items);
    } else if (layer->sites == TKN_SITES_CELLS) {
        solved ours = solve(w->rules, request);
        solved theirs = solve(plain, wider);
        assert_memory_equal(ours.tiles, theirs.tiles,
                            (size_t)(ours.area.width * ours.area.height) * sizeof(tkn_tile));
        free(ours.tiles);
        free(theirs.tiles);
    }
}

static void count_wins(void *user, const tkn_verdict *verdict)
{
    *(uint32_t *)user += verdict->outcome == TKN_OUTCOME_WON;
}

/* Gives how many cells changed. */
static size_t assert_same_terrain(const tkn_rules *rules, const tkn_request *request,
                                  const tkn_plane *derived)
{
    const tkn_plane *map = request->planes;
    size_t size = (size_t)map->width * (size_t)map->height;
    tkn_terrain_id *values = zeroed(size, sizeof *values);
    assert_int_equal(tkn_solve_terrain(rules, request, values, size, NULL), TKN_OK);
    size_t changed = 0;
    tkn_point at;
    for (int32_t next = 0; next_point(box_of_plane(map), &next, &at);) {
        assert_int_equal(values[next - 1], terrain_at(derived, &request->outside, at.x, at.y));
        if (values[next - 1] != map->values[next - 1] && changed++ % 16 == 0) {
            uint32_t wins = 0;
            assert_int_equal(tkn_explain_terrain(rules, request, at, count_wins, &wins, NULL),
                             TKN_OK);
            assert_true(wins > 0);
        }
    }
    free(values);
    return changed;
}

static void every_matcher_sees_what_the_model_derives(void **state)
{
    (void)state;
    size_t changed = 0;
    for (size_t round = 0; round < 30; round++) {
        tkn_grid grid;
        recipe r;
        seed_random(round);
        assert_true(grid_at(round < 12 ? round : 0, &grid));
        world *w = new_world(grid, 1);
        tkn_rules *plain = add_recipe(w, &r);
        bool large = round % 10 == 9;
        tkn_plane map = random_plane(2 * random_in(1, large ? 70 : 12),
                                     2 * random_in(1, large ? 40 : 8), WORLD_TERRAINS);
        map.x = random_in(-99, 99);
        map.y = random_in(-99, 99);
        tkn_request request = {.planes = &map, .outside = random_outside(WORLD_TERRAINS)};
        const tkn_plane derived[] = {derive(&grid, &request, &r, 0),
                                     derive(&grid, &request, &r, r.shared),
                                     derive(&grid, &request, &r, r.count)};
        for (const tkn_tile_layer *layer; (layer = tkn_rules_tile_layer(plain, request.tile_layer));
             request.tile_layer++) {
            size_t sees =
                (size_t)(layer->layer > 0) + (layer->layer + 1 == w->description.layer_count);
            assert_same_output(w, plain, request, &derived[sees]);
            changed += assert_same_terrain(w->rules, &request, &derived[sees]);
        }
        for (size_t i = 0; i < COUNT(derived); i++) {
            free_plane(derived[i]);
        }
        free_plane(map);
        tkn_rules_free(plain);
        free_world(w);
    }
    assert_true(changed > 5000);
}

static void any_window_equals_the_whole(void **state)
{
    (void)state;
    static const size_t grids[] = {0, 0, 6, 10};
    for (size_t round = 0; round < COUNT(grids); round++) {
        tkn_grid grid;
        recipe r;
        seed_random(round + 100);
        assert_true(grid_at(grids[round], &grid));
        world *w = new_world(grid, 1);
        tkn_rules_free(add_recipe(w, &r));
        assert_windows_equal_whole(w->rules, WORLD_TERRAINS, round == 0 ? 8 : 3);
        free_world(w);
    }
}

static void living_maps_report_exactly(void **state)
{
    (void)state;
    static const size_t grids[] = {0, 0, 0, 2, 6, 10};
    for (size_t round = 0; round < COUNT(grids); round++) {
        tkn_grid grid;
        recipe r;
        seed_random(round + 200);
        assert_true(grid_at(grids[round], &grid));
        world *w = new_world(grid, 2);
        /* With masks alone, a single edit would take the short way but for the derivations. */
        if (round < 2) {
            w->layers[2] = w->layers[1];
            w->layers[2].name = "again";
            w->description.layer_count = 3;
        }
        tkn_rules_free(add_recipe(w, &r));
        for (map_kind kind = 0; kind < MAP_KIND_COUNT; kind++) {
            if (skip_round()) {
                continue;
            }
            model *m = new_model(w, kind, (tkn_allocator){0});
            for (int i = 0; i < (m->endless ? 8 : 30); i++) {
                assert_int_equal(take_random_step(m), TKN_OK);
            }
            free_model(m);
        }
        free_world(w);
    }
}

enum { WALL = 1, UPPER, LOWER };

static const tkn_terrain_id faces[] = {TKN_EMPTY, WALL, UPPER, LOWER};
static const tkn_pattern_test under[][2] = {
    {{.terrains = {&faces[0], 1}}, {.dy = -1, .terrains = {&faces[WALL], 1}}},
    {{.terrains = {&faces[0], 1}}, {.dy = -1, .terrains = {&faces[UPPER], 1}}}};
static const tkn_derivation two_high[] = {{.tests = under[0], .test_count = 2, .becomes = UPPER},
                                          {.tests = under[1], .test_count = 2, .becomes = LOWER}};

static void digging_a_wall_mends_its_face(void **state)
{
    (void)state;
    const tkn_art art[] = {{.cell = {0, 0}}, {.cell = {1, 0}}, {.cell = {2, 0}}};
    tkn_set sets[3];
    for (size_t i = 0; i < COUNT(sets); i++) {
        sets[i] = (tkn_set){.terrains = {&faces[i + 1], 1},
                            .family = TKN_FAMILY_FILL,
                            .tiles = &art[i],
                            .tile_count = 1};
    }
    tkn_rules *rules = compile_sets(
        (tkn_description){.terrain_count = 3, .derivations = two_high, .derivation_count = 2}, sets,
        3);
    assert_int_equal(tkn_rules_tile_layer(rules, 0)->reach, 3);
    tkn_box needed = tkn_terrain_needed(rules, 0, FLAT(10, 10, 1, 1));
    tkn_box touched = tkn_tiles_touched(rules, 0, FLAT(10, 10, 1, 1));
    assert_memory_equal(&needed, &FLAT(9, 7, 3, 5), sizeof needed);
    assert_memory_equal(&touched, &FLAT(9, 9, 3, 5), sizeof touched);

    tkn_map *map = tkn_map_new(rules, NULL, NULL);
    assert_int_equal(tkn_map_paint_box(map, &(tkn_brush){.terrain = WALL}, FLAT(8, 8, 5, 3), NULL),
                     TKN_OK);
    assert_int_equal(tkn_map_set(map, 0, (tkn_point){10, 10, 0}, TKN_EMPTY, NULL), TKN_OK);
    const tkn_changes *changes = tkn_map_changes(map);
    assert_int_equal(changes->tile_count, 3);
    tkn_terrain_id column[4];
    assert_int_equal(tkn_map_read_derived(map, 0, FLAT(10, 9, 1, 4), column, 4, NULL), TKN_OK);
    assert_memory_equal(column, ((tkn_terrain_id[]){WALL, UPPER, LOWER, TKN_EMPTY}), sizeof column);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(changes->tiles[i].at.y, 10 + i);
        assert_int_equal(tkn_tile_number(changes->tiles[i].tile), column[i + 1] - 1);
    }
    assert_int_equal(tkn_map_terrain(map, 0, (tkn_point){10, 11, 0}), TKN_EMPTY);
    assert_int_equal(tkn_map_read_derived(map, 0, FLAT(10, 9, 1, 4), column, 3, NULL),
                     TKN_ERROR_ARGUMENT);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static void a_derived_id_must_fit_the_planes_values(void **state)
{
    (void)state;
    tkn_derivation high = {.becomes = 300};
    tkn_rules *rules = compile_sets(
        (tkn_description){.terrain_count = 300, .derivations = &high, .derivation_count = 1},
        &(tkn_set){.layout = "godot-blob-12x4"}, 1);
    tkn_plane narrow = {.values = (const uint8_t[]){1}, .width = 1, .height = 1};
    tkn_plane wide = {.wide_values = (const uint16_t[]){1}, .width = 1, .height = 1};
    tkn_terrain_id value = 0;
    tkn_error error;
    assert_int_equal(tkn_solve_terrain(rules, &(tkn_request){.planes = &narrow}, &value, 1, &error),
                     TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "wide_values");
    assert_int_equal(tkn_solve_terrain(rules, &(tkn_request){.planes = &wide}, &value, 1, &error),
                     TKN_OK);
    assert_int_equal(value, 300);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_matcher_sees_what_the_model_derives),
        cmocka_unit_test(any_window_equals_the_whole),
        cmocka_unit_test(living_maps_report_exactly),
        cmocka_unit_test(digging_a_wall_mends_its_face),
        cmocka_unit_test(a_derived_id_must_fit_the_planes_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
