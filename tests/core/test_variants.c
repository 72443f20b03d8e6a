/* Weights, the position hash, and animation. */
#include "support.h"

enum { SIDE = 320, CELLS = SIDE * SIDE };

static tkn_plane solid_plane(void)
{
    uint8_t *values = memset(zeroed(CELLS, 1), 1, CELLS);
    return (tkn_plane){.values = values, .width = SIDE, .height = SIDE, .x = -100, .y = -100};
}

/* Five standard deviations of a count of that many independent draws. */
static void assert_share(int count, int draws, double share)
{
    double off = count - draws * share;
    assert_true(off * off <= 25 * draws * share * (1 - share));
}

static void weights_hold_and_neighbours_are_independent(void **state)
{
    (void)state;
    const tkn_copy copies[] = {{{1, 0}, 10}, {{2, 0}, TKN_NONE}, {{3, 0}, 11}};
    tkn_set set = {.layout = "fill", .copies = copies, .copy_count = 3};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    tkn_plane plane = solid_plane();
    solved map = solve(rules, (tkn_request){.planes = &plane});
    int counts[4] = {0};
    for (int i = 0; i < CELLS; i++) {
        counts[tkn_tile_number(map.tiles[i])]++;
    }
    assert_share(counts[0], CELLS, 1.0 / 22);
    assert_share(counts[1], CELLS, 10.0 / 22);
    assert_int_equal(counts[2], 0);
    static const int steps[] = {1, 2, 8, SIDE - 1, SIDE, SIDE + 1, SIDE * 16};
    for (size_t step = 0; step < COUNT(steps); step++) {
        int same = 0;
        for (int i = steps[step]; i < CELLS; i++) {
            same += (map.tiles[i] == 4) == (map.tiles[i - steps[step]] == 4);
        }
        assert_share(same, CELLS - steps[step], 0.5);
    }
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void a_seed_changes_variants_and_nothing_else(void **state)
{
    (void)state;
    seed_random(1);
    tkn_set set = {
        .layout = "blob-47", .columns = 47, .copies = &(tkn_copy){{0, 1}, 1}, .copy_count = 1};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    tkn_plane plane = random_plane(SIDE, SIDE, 1);
    solved first = solve(rules, (tkn_request){.planes = &plane});
    static const uint64_t seeds[] = {1, 2, 1ULL << 32};
    for (size_t seed = 0; seed < COUNT(seeds); seed++) {
        solved second = solve(rules, (tkn_request){.planes = &plane, .seed = seeds[seed]});
        int drawn = 0;
        int changed = 0;
        for (int i = 0; i < CELLS; i++) {
            assert_int_equal(tkn_tile_number(first.tiles[i]) % 47,
                             tkn_tile_number(second.tiles[i]) % 47);
            drawn += plane.values[i];
            changed += first.tiles[i] != second.tiles[i];
        }
        assert_share(changed, drawn, 0.5);
        free(second.tiles);
    }
    free(first.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void other_layers_and_sets_do_not_reshuffle_a_layer(void **state)
{
    (void)state;
    const tkn_set sets[] = {
        {.terrains = IDS(2), .layout = "fill", .copies = &(tkn_copy){{1, 0}, 5}, .copy_count = 1},
        {.terrains = IDS(1), .layout = "fill", .copies = &(tkn_copy){{1, 0}, 1}, .copy_count = 1}};
    const tkn_layer layers[] = {{.name = "new", .sets = sets + 1, .set_count = 1},
                                {.name = "tiles", .sets = sets, .set_count = 2}};
    tkn_rules *before = compile_sets((tkn_description){.terrain_count = 1}, sets + 1, 1);
    tkn_rules *after = compile(&(tkn_description){
        .terrains = (tkn_terrain[2]){{0}}, .terrain_count = 2, .layers = layers, .layer_count = 2});
    tkn_plane plane = solid_plane();
    solved old = solve(before, (tkn_request){.planes = &plane});
    solved kept = solve(after, (tkn_request){.planes = &plane, .tile_layer = 1});
    solved added = solve(after, (tkn_request){.planes = &plane});
    assert_memory_equal(old.tiles, kept.tiles, CELLS * sizeof(tkn_tile));
    assert_memory_not_equal(old.tiles, added.tiles, CELLS * sizeof(tkn_tile));
    free(old.tiles);
    free(kept.tiles);
    free(added.tiles);
    free_plane(plane);
    tkn_rules_free(before);
    tkn_rules_free(after);
}

static void frames_follow_the_clock(void **state)
{
    (void)state;
    const tkn_frame frames[] = {{{0, 0}, 100}, {{1, 0}, 50}, {{2, 0}, 100}};
    tkn_set set = {.layout = "fill", .frames = frames, .frame_count = 3};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    static const uint64_t expected[][2] = {{0, 1}, {99, 1}, {100, 2}, {149, 2}, {150, 3}, {250, 1}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_int_equal(tkn_tile_at_time(rules, 1, expected[i][0]), expected[i][1]);
    }
    assert_int_equal(tkn_tile_at_time(rules, 2, 200), 2);
    assert_int_equal(tkn_tile_at_time(rules, TKN_NO_TILE, 200), TKN_NO_TILE);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_hold_and_neighbours_are_independent),
        cmocka_unit_test(a_seed_changes_variants_and_nothing_else),
        cmocka_unit_test(other_layers_and_sets_do_not_reshuffle_a_layer),
        cmocka_unit_test(frames_follow_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
