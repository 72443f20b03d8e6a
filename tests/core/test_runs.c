/* Walls that join by whole columns. */
#include "support.h"

enum { BRICK = 1, SLATE = 2, GRASS = 3, TOP = 2, LEFT = 8, RIGHT = 16, BOTTOM = 64 };

/* A tile's number is its mask. Brick touches slate, and slate touches nothing. */
static tkn_rules *compile_walls(void)
{
    tkn_art tiles[16];
    for (int i = 0; i < 16; i++) {
        int mask = (i & 1) * TOP | (i >> 1 & 1) * LEFT | (i >> 2 & 1) * RIGHT | (i >> 3) * BOTTOM;
        tiles[i] = (tkn_art){.mask = mask, .cell = {mask, 0}};
    }
    tkn_set sets[] = {{.terrains = IDS(GRASS)},
                      {.terrains = IDS(BRICK), .touches = IDS(SLATE), .runs = true},
                      {.terrains = IDS(SLATE), .runs = true}};
    for (size_t i = 0; i < COUNT(sets); i++) {
        sets[i].family = TKN_FAMILY_EDGE;
        sets[i].tiles = tiles;
        sets[i].tile_count = COUNT(tiles);
    }
    return compile_sets((tkn_description){.terrain_count = 3}, sets, COUNT(sets));
}

static int mask_at(const tkn_rules *rules, const char *rows, tkn_outside outside, int x, int y)
{
    tkn_plane plane = typed_plane(rows);
    solved result = solve(rules, (tkn_request){.planes = &plane, .outside = outside});
    int mask = tkn_tile_number(tile_at(&result, x, y));
    free(result.tiles);
    free_plane(plane);
    return mask;
}

static void a_wall_joins_level_and_overhanging_columns(void **state)
{
    (void)state;
    tkn_rules *rules = compile_walls();
    tkn_outside usual = {0};
    assert_int_equal(mask_at(rules, "001/111/111", usual, 1, 2), TOP | LEFT);
    assert_int_equal(mask_at(rules, "202/112/201", usual, 1, 1), LEFT | RIGHT);
    assert_int_equal(mask_at(rules, "200/212/302", usual, 1, 1), 0);
    assert_int_equal(mask_at(rules, "201/221/201", usual, 1, 1), 0);
    tkn_rules_free(rules);
}

static void only_extend_ends_a_run_at_the_edge(void **state)
{
    (void)state;
    tkn_rules *rules = compile_walls();
    tkn_outside_side wrap = {.mode = TKN_OUTSIDE_WRAP};
    tkn_outside_side slate = {TKN_OUTSIDE_TERRAIN, SLATE};
    assert_int_equal(mask_at(rules, "1", (tkn_outside){0}, 0, 0), 0);
    assert_int_equal(mask_at(rules, "3", (tkn_outside){0}, 0, 0), TOP | LEFT | RIGHT | BOTTOM);
    assert_int_equal(mask_at(rules, "1", (tkn_outside){.left = wrap, .right = wrap}, 0, 0),
                     LEFT | RIGHT);
    assert_int_equal(mask_at(rules, "0/1/0", (tkn_outside){.left = slate}, 0, 1), LEFT);
    tkn_rules_free(rules);
}

/* Digging the top of one of two tall columns borders the other for as far down as a cell looks. */
static void an_edit_reaches_as_far_as_a_cell_looks(void **state)
{
    (void)state;
    tkn_rules *rules = compile_walls();
    assert_int_equal(tkn_rules_tile_layer(rules, 0)->reach, TKN_MAX_COLUMN_HEIGHT);
    tkn_map *map = tkn_map_new(rules, NULL, NULL);
    assert_int_equal(
        tkn_map_paint_box(map, &(tkn_brush){.terrain = BRICK}, FLAT(-1, -20, 2, 100), NULL),
        TKN_OK);
    assert_int_equal(tkn_map_set(map, 0, (tkn_point){0, -20, 0}, TKN_EMPTY, NULL), TKN_OK);
    /* In its own column, only the hole and the new top change. */
    assert_int_equal(tkn_map_changes(map)->tile_count, TKN_MAX_COLUMN_HEIGHT + 1 + 2);
    for (int32_t down = 1; down < 99; down++) {
        assert_int_equal(tkn_tile_number(tkn_map_tile(map, 0, (tkn_point){-1, down - 20, 0})),
                         TOP | BOTTOM | (down > TKN_MAX_COLUMN_HEIGHT ? RIGHT : 0));
    }
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static void windows_equal_the_whole(void **state)
{
    (void)state;
    seed_random(6);
    tkn_rules *rules = compile_walls();
    assert_windows_equal_whole(rules, 3, 16);
    tkn_rules_free(rules);
}

static void runs_keep_to_square_edge_sets_apart_from_rules(void **state)
{
    (void)state;
    tkn_set sets[] = {{.terrains = IDS(1), .layout = "blob-47", .runs = true},
                      {.terrains = IDS(2), .layout = "terraria-blend", .blends = IDS(1)}};
    tkn_description description = {.terrains = (tkn_terrain[]){{.name = "a"}, {.name = "b"}},
                                   .terrain_count = 2,
                                   .layers = &(tkn_layer){.sets = sets, .set_count = 2},
                                   .layer_count = 1};
    tkn_error error;
    assert_null(tkn_rules_compile(&description, NULL, &error));
    assert_mentions(&error, "edge sets");
    sets[0].layout = "edge-16";
    sets[1].blends.count = 0;
    tkn_rules *rules = compile(&description);
    assert_int_equal(tkn_rules_tile_layer(rules, 1)->reach, 1);
    tkn_rules_free(rules);
    sets[1].blends.count = 1;
    assert_null(tkn_rules_compile(&description, NULL, &error));
    assert_mentions(&error, "nothing can blend");
    description.grid = TKN_GRID_ISOMETRIC;
    assert_null(tkn_rules_compile(&description, NULL, &error));
    assert_mentions(&error, "square grid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_joins_level_and_overhanging_columns),
        cmocka_unit_test(only_extend_ends_a_run_at_the_edge),
        cmocka_unit_test(an_edit_reaches_as_far_as_a_cell_looks),
        cmocka_unit_test(windows_equal_the_whole),
        cmocka_unit_test(runs_keep_to_square_edge_sets_apart_from_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
