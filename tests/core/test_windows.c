/* Any window equals the same part of the whole, for every scheme and instruction set. */
#include "support.h"

static void every_layout(void **state)
{
    (void)state;
    seed_random(1);
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        for (int form = 0; form < 4; form++) {
            tkn_copy copies[] = {{{0, 40}, 0.5}, {{40, 0}, 2}};
            tkn_set set = {
                .layout = layout->name, .copies = copies, .copy_count = form % 2 ? 2 : 0};
            tkn_sheet sheet = {.subtiles = layout->form == TKN_FORM_SUBTILES};
            tkn_description description = {
                .quarter_tiles = form >= 2, .sheets = &sheet, .sheet_count = 1};
            tkn_rules *rules = compile_sets(description, &set, 1);
            assert_windows_equal_whole(rules, 1, 8);
            tkn_rules_free(rules);
        }
    }
}

static void stacked_and_mixed_sets(void **state)
{
    (void)state;
    seed_random(2);
    const tkn_set sets[] = {
        {.terrains = IDS(1), .layout = "fill", .copies = &(tkn_copy){{1, 0}, 1}, .copy_count = 1},
        {.terrains = IDS(2), .layout = "box-5x3", .origin = {0, 1}, .joins = IDS(3)},
        {.terrains = IDS(3), .layout = "lpc-3x6", .origin = {5, 1}, .saddles = TKN_SADDLE_JOINED},
        {.terrains = IDS(4), .layout = "corner-18", .origin = {8, 1}, .invert = true},
        {.terrains = IDS(5), .layout = "edge-4x4", .origin = {0, 8}, .mutual = IDS(6)},
        {.terrains = IDS(6), .layout = "cr31-blob-7x7", .origin = {4, 8}},
    };
    for (size_t count = 4; count <= COUNT(sets); count += 2) {
        tkn_plane_description plane = {.sites = count == 4 ? TKN_SITES_VERTICES : TKN_SITES_CELLS};
        tkn_description description = {.terrain_count = 6, .planes = &plane, .plane_count = 1};
        tkn_rules *rules = compile_sets(description, sets, count);
        assert_windows_equal_whole(rules, 7, 48);
        tkn_rules_free(rules);
    }
}

static void a_wrapped_dual_grid_repeats_its_first_tiles(void **state)
{
    (void)state;
    seed_random(3);
    tkn_set set = {.layout = "dual-grid", .copies = &(tkn_copy){{4, 0}, 1}, .copy_count = 1};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    tkn_plane plane = random_plane(40, 40, 1);
    tkn_outside_side wrap = {.mode = TKN_OUTSIDE_WRAP};
    solved map =
        solve(rules,
              (tkn_request){.planes = &plane,
                            .outside = {.top = wrap, .right = wrap, .bottom = wrap, .left = wrap}});
    for (int32_t i = 0; i <= 40; i++) {
        assert_int_equal(tile_at(&map, 40, i), tile_at(&map, 0, i));
        assert_int_equal(tile_at(&map, i, 40), tile_at(&map, i, 0));
    }
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void a_stride_leaves_the_gaps_alone(void **state)
{
    (void)state;
    seed_random(4);
    enum { WIDTH = 45, STRIDE = 50, HEIGHT = 3, USED = STRIDE * (HEIGHT - 1) + WIDTH };
    tkn_rules *rules = tkn_rules_from_layout("blob-47", NULL, NULL);
    tkn_plane plane = random_plane(WIDTH, HEIGHT, 1);
    tkn_tile tiles[USED];
    memset(tiles, 0xFF, sizeof tiles);
    tkn_request request = {.planes = &plane, .tiles = tiles, .capacity = USED, .stride = STRIDE};
    assert_int_equal(tkn_solve(rules, &request, NULL), TKN_OK);
    solved whole = solve(rules, (tkn_request){.planes = &plane});
    for (int32_t i = 0; i < USED; i++) {
        assert_int_equal(tiles[i],
                         i % STRIDE < WIDTH ? tile_at(&whole, i % STRIDE, i / STRIDE) : UINT32_MAX);
    }
    free(whole.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void the_ends_of_the_coordinates_work(void **state)
{
    (void)state;
    tkn_rules *rules = tkn_rules_from_layout("corner-16", NULL, NULL);
    tkn_plane plane = typed_plane("10/01");
    solved near = solve(rules, (tkn_request){.planes = &plane});
    plane.x = INT32_MIN;
    plane.y = INT32_MAX - 3;
    solved far = solve(rules, (tkn_request){.planes = &plane});
    assert_memory_equal(near.tiles, far.tiles, 9 * sizeof(tkn_tile));
    free(near.tiles);
    free(far.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout),
        cmocka_unit_test(stacked_and_mixed_sets),
        cmocka_unit_test(a_wrapped_dual_grid_repeats_its_first_tiles),
        cmocka_unit_test(a_stride_leaves_the_gaps_alone),
        cmocka_unit_test(the_ends_of_the_coordinates_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
