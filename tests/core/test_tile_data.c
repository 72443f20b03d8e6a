/* What a tile has of its set's data and of its cell's. */
#include "support.h"

#include <math.h>

static void a_tile_has_its_own_data_over_its_sets(void **state)
{
    (void)state;
    const tkn_polygon spike = {(const tkn_xy[]){{0, 16}, {4, 2}, {8, 16}}, 3, false, 2};
    const tkn_property usual[] = {{"damage", TKN_PROPERTY_INTEGER, NULL, 0},
                                  {"sound", TKN_PROPERTY_TEXT, "thud", 0}};
    const tkn_cell_data cells[] = {
        {{1, 0},
         0,
         {.polygons = &spike,
          .polygon_count = 1,
          .tags = (const char *[]){"sharp"},
          .tag_count = 1,
          .properties = &(tkn_property){"damage", TKN_PROPERTY_INTEGER, NULL, 3},
          .property_count = 1}},
        {{1, 0}, 2, {.collision = TKN_COLLISION_NONE}}};
    tkn_set set = {.layout = "edge-4x4",
                   .data = {TKN_COLLISION_FULL, TKN_ONE_WAY_YES, .tags = (const char *[]){"rock"},
                            .tag_count = 1, .properties = usual, .property_count = 2}};
    tkn_description description = {.sheets = &(tkn_sheet){.data = cells, .data_count = 2},
                                   .sheet_count = 1,
                                   .layers = &(tkn_layer){.sets = &set, .set_count = 1},
                                   .layer_count = 1};
    uint8_t bytes[1024];
    size_t size = 0;
    assert_int_equal(tkn_rules_pack(&description, NULL, bytes, sizeof bytes, &size, NULL), TKN_OK);
    tkn_rules *rules = tkn_rules_unpack(bytes, size, NULL, NULL);
    assert_true(tkn_tile_has_tag(rules, 2, "rock") && tkn_tile_has_tag(rules, 2, "sharp"));
    assert_false(tkn_tile_has_tag(rules, 1, "sharp"));
    assert_true(tkn_tile_property(rules, 2 | TKN_FLIP_X, "damage")->number == 3);
    assert_true(tkn_tile_property(rules, 1, "damage")->number == 0);
    assert_string_equal(tkn_tile_property(rules, 2, "sound")->text, "thud");
    assert_null(tkn_tile_property(rules, 2, "colour"));
    assert_null(tkn_tile_get_data(rules, TKN_NO_TILE));
    const tkn_polygon *kept = tkn_tile_get_data(rules, 2)->polygons;
    assert_true(kept->one_way && kept->physics_layer == 2);
    assert_int_equal(tkn_tile_get_data(rules, 2 | TKN_FLIP_Y)->polygon_count, 0);
    tkn_xy points[3];
    assert_int_equal(tkn_tile_polygon(rules, 2 | TKN_FLIP_X, 0, 0, 2, -1, points, 3), 3);
    assert_memory_equal(points, ((tkn_xy[]){{48, 0}, {44, -14}, {40, 0}}), sizeof points);
    assert_int_equal(tkn_tile_polygon(rules, 2, 1, 0, 0, 0, points, 3), 0);

    tkn_merger *merger = tkn_merger_new(rules, NULL);
    tkn_draw_request row = {.window = {0, 0, 3, 1}, .tiles = (tkn_tile[]){1, 2, 1}};
    const struct {
        tkn_merge_options options;
        size_t edges;
    } cases[] = {{{.layer = "tiles"}, 8},
                 {{.physics_layer = 2}, 3},
                 {{.tag = "sharp"}, 0},
                 {{.tag = "rock"}, 8}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(
            tkn_merge_tiles(merger, &row, 1, (tkn_rect){0}, &cases[i].options, NULL)->edge_count,
            cases[i].edges);
    }
    tkn_error error;
    assert_null(tkn_merge_tiles(merger, &row, 1, (tkn_rect){0},
                                &(tkn_merge_options){.layer = "sky"}, &error));
    assert_mentions(&error, "no layer \"sky\"");
    tkn_merger_free(merger);
    tkn_rules_free(rules);
}

static void wrong_data_says_where_and_why(void **state)
{
    (void)state;
    const tkn_xy far[] = {{0, 0}, {1, 1}, {NAN, 0}};
    const struct {
        tkn_tile_data first, second;
        tkn_cell_data cell;
        const char *words;
    } cases[] = {{.first = {.polygons = &(tkn_polygon){far, 2, false, 0}, .polygon_count = 1},
                  .words = "sets[0]: a polygon needs three"},
                 {.cell.data = {.polygons = &(tkn_polygon){far, 3, false, 0}, .polygon_count = 1},
                  .words = "tile 0,0: the point"},
                 {.cell.data.collision = TKN_COLLISION_RIM, .words = "is for a set"},
                 {.cell = {{4, 0}, 0, {.collision = TKN_COLLISION_FULL}}, .words = "has 4 columns"},
                 {.first.collision = TKN_COLLISION_ALPHA,
                  .second.collision = TKN_COLLISION_ALPHA,
                  .words = "traced"},
                 {.second.collision = TKN_COLLISION_FULL, .words = "give one tile different"},
                 {.second = {.tags = (const char *[]){"a,b"}, .tag_count = 1}, .words = "comma"},
                 {.first = {.properties = &(tkn_property){"n", TKN_PROPERTY_INTEGER, NULL, 0.5},
                            .property_count = 1},
                  .words = "\"n\""}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const tkn_set sets[] = {{.layout = "edge-4x4", .data = cases[i].first},
                                {.layout = "edge-4x4", .data = cases[i].second}};
        tkn_error error;
        assert_null(tkn_rules_compile(
            &(tkn_description){.sheets = &(tkn_sheet){.data = &cases[i].cell, .data_count = 1},
                               .sheet_count = 1,
                               .layers = &(tkn_layer){.sets = sets, .set_count = 2},
                               .layer_count = 1},
            NULL, &error));
        assert_mentions(&error, cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_has_its_own_data_over_its_sets),
        cmocka_unit_test(wrong_data_says_where_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
