/* Wang sets, and the terrain that goes between their colours. */
#include "support.h"

static const int corners[] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};

static bool reads(tkn_family family, int direction)
{
    bool side = direction == TKN_TOP || direction == TKN_LEFT || direction == TKN_RIGHT ||
                direction == TKN_BOTTOM;
    return family == TKN_FAMILY_WANG_MIXED || side == (family == TKN_FAMILY_WANG_EDGE);
}

/* Every mix of empty and two terrains; tile n has the colours that n spells in base 3. */
static size_t complete_set(tkn_family family, tkn_art *art)
{
    size_t count = family == TKN_FAMILY_WANG_MIXED ? 6561 : 81;
    for (size_t n = 0; n < count; n++) {
        art[n] = (tkn_art){.cell = {(int32_t)n, 0}};
        for (int direction = 0, rest = (int)n; direction < TKN_DIRECTION_COUNT; direction++) {
            if (reads(family, direction)) {
                art[n].colors[direction] = (tkn_terrain_id)(rest % 3);
                rest /= 3;
            }
        }
    }
    return count;
}

static int32_t model_color(const tkn_request *request, tkn_sites sites, tkn_from_cells from_cells,
                           int32_t x, int32_t y, int direction)
{
    int32_t dx = (direction + (direction > 3)) % 3 - 1;
    int32_t dy = (direction + (direction > 3)) / 3 - 1;
    if (sites == TKN_SITES_EDGES) {
        return terrain_at(request->planes, &request->outside, 2 * x + 1 + dx, 2 * y + 1 + dy);
    }
    if (!from_cells) {
        int32_t shift = sites == TKN_SITES_CELLS ? -1 : 0;
        return terrain_at(request->planes, &request->outside, x + (dx > 0) + shift,
                          y + (dy > 0) + shift);
    }
    int32_t color = terrain_at(request->planes, &request->outside, x, y);
    for (int i = 1; i < 4; i++) {
        int32_t other =
            terrain_at(request->planes, &request->outside, x + i % 2 * dx, y + i / 2 * dy);
        color = (other > color) == (from_cells == TKN_FROM_CELLS_HIGHEST) ? other : color;
    }
    return color;
}

static void check_against_model(tkn_family family, tkn_sites sites, tkn_from_cells from_cells)
{
    tkn_art *art = zeroed(6561, sizeof *art);
    tkn_set set = {.family = family, .tiles = art, .tile_count = complete_set(family, art)};
    tkn_description description = {
        .terrains = (tkn_terrain[2]){{0}},
        .terrain_count = 2,
        .planes = &(tkn_plane_description){.sites = sites},
        .plane_count = 1,
        .layers = &(tkn_layer){.sets = &set, .set_count = 1, .from_cells = from_cells},
        .layer_count = 1};
    tkn_rules *rules = compile(&description);
    tkn_plane plane = random_plane(41, 31, 2);
    tkn_request request = {.planes = &plane, .outside = random_outside(2)};
    solved map = solve(rules, request);
    assert_int_equal(map.area.width, sites == TKN_SITES_EDGES      ? 20
                                     : sites == TKN_SITES_VERTICES ? 40
                                     : from_cells                  ? 41
                                                                   : 42);
    for (int32_t i = 0; i < map.area.width * map.area.height; i++) {
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (reads(family, direction)) {
                assert_int_equal(art[tkn_tile_number(map.tiles[i])].colors[direction],
                                 model_color(&request, sites, from_cells, i % map.area.width,
                                             i / map.area.width, direction));
            }
        }
    }
    /* Without most of the tiles, substitutes must agree between windows too. */
    tkn_rules_free(rules);
    set.tile_count = 40;
    set.symmetry = TKN_SYMMETRY_FLIP_X;
    set.copies = &(tkn_copy){{0, 1}, 1};
    set.copy_count = 1;
    rules = compile(&description);
    assert_windows_equal_whole(rules, 3, 8);
    /* Wrapped, and placed where a cell's number can equal that of the map's last value. */
    tkn_outside_side wrap = {.mode = TKN_OUTSIDE_WRAP};
    plane.x = -68;
    request.outside = (tkn_outside){wrap, wrap, wrap, wrap, wrap, wrap};
    solved whole = solve(rules, request);
    for (int32_t i = 0; i < whole.area.width * whole.area.height; i++) {
        request.window = FLAT(whole.area.x + i % whole.area.width, i / whole.area.width, 1, 1);
        solved one = solve(rules, request);
        assert_int_equal(one.tiles[0], whole.tiles[i]);
        free(one.tiles);
    }
    free(whole.tiles);
    tkn_rules_free(rules);
    free(map.tiles);
    free_plane(plane);
    free(art);
}

static void tiles_have_the_colours_of_their_sites(void **state)
{
    (void)state;
    seed_random(1);
    check_against_model(TKN_FAMILY_WANG_CORNER, TKN_SITES_CELLS, TKN_FROM_CELLS_DUAL);
    check_against_model(TKN_FAMILY_WANG_CORNER, TKN_SITES_VERTICES, TKN_FROM_CELLS_DUAL);
    for (tkn_family family = TKN_FAMILY_WANG_CORNER; family <= TKN_FAMILY_WANG_MIXED; family++) {
        check_against_model(family, TKN_SITES_EDGES, TKN_FROM_CELLS_DUAL);
        check_against_model(family, TKN_SITES_CELLS, TKN_FROM_CELLS_LOWEST);
        check_against_model(family, TKN_SITES_CELLS, TKN_FROM_CELLS_HIGHEST);
    }
}

static void plain_corner_sets_derive_their_vertices_alike(void **state)
{
    (void)state;
    seed_random(2);
    for (tkn_from_cells from_cells = TKN_FROM_CELLS_LOWEST; from_cells <= TKN_FROM_CELLS_HIGHEST;
         from_cells++) {
        tkn_layer layer = {
            .sets = &(tkn_set){.layout = "corner-16"}, .set_count = 1, .from_cells = from_cells};
        tkn_rules *rules = compile(&(tkn_description){.layers = &layer, .layer_count = 1});
        tkn_plane plane = random_plane(40, 30, 1);
        tkn_request request = {.planes = &plane};
        solved map = solve(rules, request);
        assert_int_equal(tkn_rules_tile_layer(rules, 0)->offset_x, 0);
        for (int32_t i = 0; i < 40 * 30; i++) {
            int32_t mask = 0;
            for (int corner = 0; corner < 4; corner++) {
                mask |= model_color(&request, TKN_SITES_CELLS, from_cells, i % 40, i / 40,
                                    corners[corner])
                        << corner;
            }
            assert_int_equal(tkn_tile_number(map.tiles[i]), mask);
        }
        assert_windows_equal_whole(rules, 1, 8);
        free(map.tiles);
        free_plane(plane);
        tkn_rules_free(rules);
    }
}

/* Terrains 1 to `count` in a chain: each has the 16 corner tiles over the one before. */
static tkn_rules *compile_chain(tkn_family family, int32_t count, tkn_art *art, ledger *book)
{
    static const tkn_terrain unnamed[250];
    for (int32_t n = 0; n < (count - 1) * 16; n++) {
        art[n] = (tkn_art){.cell = {n % 16, n / 16}};
        for (int corner = 0; corner < 4; corner++) {
            art[n].colors[corners[corner]] = (tkn_terrain_id)(n / 16 + 1 + (n >> corner & 1));
        }
    }
    tkn_set set = {.family = family, .tiles = art, .tile_count = (size_t)(count - 1) * 16};
    tkn_allocator allocator = allocator_of(book);
    return tkn_rules_compile(
        &(tkn_description){.terrains = unnamed,
                           .terrain_count = (size_t)count,
                           .layers = &(tkn_layer){.sets = &set, .set_count = 1},
                           .layer_count = 1},
        &allocator, NULL);
}

static void memory_follows_the_tiles(void **state)
{
    (void)state;
    enum { COLORS = 250, TILES = (COLORS - 1) * 16 };
    tkn_art *art = zeroed(TILES, sizeof *art);
    ledger book = {.countdown = -1};
    tkn_rules *rules = compile_chain(TKN_FAMILY_WANG_MIXED, COLORS, art, &book);
    assert_non_null(rules);
    assert_in_range(book.held, 1, 64 * TILES);
    tkn_rules_free(rules);
    free(art);
}

static void count_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    (void)set, (void)code, (void)at.x, (void)at.y;
    ++*(size_t *)user;
}

static void a_missing_transition_never_shows_a_third_terrain(void **state)
{
    (void)state;
    tkn_art art[32];
    ledger book = {.countdown = -1};
    tkn_rules *rules = compile_chain(TKN_FAMILY_WANG_CORNER, 3, art, &book);
    tkn_plane plane = typed_plane("1111/1331/1311/1113");
    solved map = solve(rules, (tkn_request){.planes = &plane});
    for (int i = 0; i < 25 * 4; i++) {
        assert_int_not_equal(art[tkn_tile_number(map.tiles[i / 4])].colors[corners[i % 4]], 2);
    }
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void fixing_transitions_leaves_no_gap_and_changes_no_more_than_it_must(void **state)
{
    (void)state;
    seed_random(3);
    enum { COLORS = 5, SIDE = 40, CELLS = SIDE * SIDE };
    tkn_art art[(COLORS - 1) * 16];
    ledger book = {.countdown = -1};
    tkn_rules *rules = compile_chain(TKN_FAMILY_WANG_CORNER, COLORS, art, &book);
    uint8_t painted[CELLS];
    uint8_t values[CELLS];
    for (int i = 0; i < CELLS; i++) {
        values[i] = painted[i] = (uint8_t)(random_in(0, 30) ? COLORS : random_in(1, COLORS));
    }
    size_t changed = 0;
    tkn_terrain_edit edit = {.values = values, .width = SIDE, .height = SIDE};
    assert_int_equal(tkn_fix_transitions(rules, &edit, &changed, NULL), TKN_OK);
    /* In a chain, the highest that a cell can stay is one more for each step from a lower one. */
    for (int i = 0; i < CELLS; i++) {
        int highest = COLORS;
        for (int j = 0; j < CELLS; j++) {
            int across = abs(i % SIDE - j % SIDE);
            int down = abs(i / SIDE - j / SIDE);
            int allowed = painted[j] + (across > down ? across : down);
            highest = allowed < highest ? allowed : highest;
        }
        assert_int_equal(values[i], highest);
        changed -= values[i] != painted[i];
    }
    assert_int_equal(changed, 0);
    size_t gaps = 0;
    tkn_plane plane = {.values = values, .width = SIDE, .height = SIDE};
    tkn_find_gaps(rules, &(tkn_request){.planes = &plane}, count_gap, &gaps, NULL);
    assert_int_equal(gaps, 0);
    tkn_rules_free(rules);
    assert_int_equal(book.held, 0);
}

static void a_value_that_two_sets_repaint_is_counted_once(void **state)
{
    (void)state;
    /* 3 gives way to 2 beside 1 in the first set, and that 2 to 4 in the second. */
    static const tkn_terrain_id pairs[][2] = {{1, 2}, {2, 3}, {1, 4}, {4, 2}};
    tkn_art art[COUNT(pairs) * 16];
    for (int32_t n = 0; n < (int32_t)COUNT(art); n++) {
        art[n] = (tkn_art){.cell = {n % 16, n / 16}};
        for (int corner = 0; corner < 4; corner++) {
            art[n].colors[corners[corner]] = pairs[n / 16][n >> corner & 1];
        }
    }
    const tkn_set sets[] = {
        {.family = TKN_FAMILY_WANG_CORNER, .tiles = art, .tile_count = 32},
        {.family = TKN_FAMILY_WANG_CORNER, .tiles = art + 32, .tile_count = 32}};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 4}, sets, 2);
    uint8_t values[] = {1, 3};
    size_t changed = 0;
    tkn_terrain_edit edit = {.values = values, .width = 2, .height = 1};
    assert_int_equal(tkn_fix_transitions(rules, &edit, &changed, NULL), TKN_OK);
    assert_memory_equal(values, ((uint8_t[]){1, 4}), sizeof values);
    assert_int_equal(changed, 1);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_the_colours_of_their_sites),
        cmocka_unit_test(plain_corner_sets_derive_their_vertices_alike),
        cmocka_unit_test(memory_follows_the_tiles),
        cmocka_unit_test(a_missing_transition_never_shows_a_third_terrain),
        cmocka_unit_test(fixing_transitions_leaves_no_gap_and_changes_no_more_than_it_must),
        cmocka_unit_test(a_value_that_two_sets_repaint_is_counted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
