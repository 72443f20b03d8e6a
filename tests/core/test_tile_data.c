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

static void masks_beneath_rules_have_their_sets_data(void **state)
{
    (void)state;
    const tkn_rule junction = {
        .when = "?#? #@# ?#?", .tiles = &(tkn_art){.cell = {0, 4}}, .tile_count = 1};
    const tkn_set set = {.layout = "edge-4x4",
                         .zones = &(tkn_zone){.rules = &junction, .rule_count = 1},
                         .zone_count = 1,
                         .data.collision = TKN_COLLISION_FULL};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    for (tkn_tile tile = 1; tile <= 17; tile++) {
        tkn_xy points[4];
        assert_int_equal(tkn_tile_polygon(rules, tile, 0, 0, 0, 0, points, 4), 4);
        assert_memory_equal(points, ((tkn_xy[]){{0, 0}, {16, 0}, {16, 16}, {0, 16}}),
                            sizeof points);
    }
    tkn_rules_free(rules);
}

static void art_that_was_traced_and_found_clear_unpacks(void **state)
{
    (void)state;
    const tkn_set set = {.layout = "fill", .data.collision = TKN_COLLISION_ALPHA};
    const tkn_description description = {
        .sheets = &(tkn_sheet){.traced = &(tkn_cell_data){.transform = 0}},
        .sheet_count = 1,
        .layers = &(tkn_layer){.sets = &set, .set_count = 1},
        .layer_count = 1};
    uint8_t bytes[256];
    size_t size = 0;
    assert_int_equal(tkn_rules_pack(&description, NULL, bytes, sizeof bytes, &size, NULL), TKN_OK);
    tkn_rules *rules = tkn_rules_unpack(bytes, size, NULL, NULL);
    assert_non_null(rules);
    assert_int_equal(tkn_tile_polygon(rules, 1, 0, 0, 0, 0, NULL, 0), 0);
    tkn_rules_free(rules);
}

static void sets_share_a_tile_only_if_all_their_data_is_equal(void **state)
{
    (void)state;
    for (int differs = 0; differs <= 8; differs++) {
        tkn_xy points[2][3] = {{{0, 0}, {8, 0}, {0, 8}},
                               {{0, 0}, {8 + (differs == 1), 0}, {0, 8 + (differs == 2)}}};
        const tkn_polygon polygons[] = {{points[0], 3, false, 0},
                                        {points[1], 3, differs == 3, differs == 4}};
        const char *const tags[] = {"ice", differs == 5 ? "mud" : "ice"};
        const tkn_property properties[2][2] = {
            {{"sound", TKN_PROPERTY_TEXT, "thud", 0}, {"damage", TKN_PROPERTY_NUMBER, NULL, 1}},
            {{differs == 6 ? "noise" : "sound", TKN_PROPERTY_TEXT, differs == 7 ? "ring" : "thud",
              0},
             {"damage", TKN_PROPERTY_NUMBER, NULL, 1 + (differs == 8)}}};
        tkn_set sets[2];
        for (size_t i = 0; i < 2; i++) {
            sets[i] = (tkn_set){.layout = "fill",
                                .data = {.polygons = &polygons[i],
                                         .polygon_count = 1,
                                         .tags = &tags[i],
                                         .tag_count = 1,
                                         .properties = properties[i],
                                         .property_count = 2}};
        }
        const tkn_layer layer = {.sets = sets, .set_count = 2};
        tkn_rules *rules =
            tkn_rules_compile(&(tkn_description){.layers = &layer, .layer_count = 1}, NULL, NULL);
        assert_int_equal(rules != NULL, differs == 0);
        tkn_rules_free(rules);
    }
}

static void shapes_too_far_apart_to_merge_exactly_are_refused(void **state)
{
    (void)state;
    tkn_rules *rules =
        tkn_rules_from_layout("fill", &(tkn_layout_options){.collision = TKN_COLLISION_FULL}, NULL);
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    tkn_draw_request apart[] = {{.window = {0, 0, 1, 1}, .tiles = (tkn_tile[]){1}},
                                {.window = {1 << 18, 0, 1, 1}, .tiles = (tkn_tile[]){1}}};
    assert_int_equal(tkn_merge_tiles(merger, apart, 2, (tkn_rect){0}, NULL, NULL)->outline_count,
                     2);
    apart[1].window.x = 1 << 20;
    tkn_error error;
    assert_null(tkn_merge_tiles(merger, apart, 2, (tkn_rect){0}, NULL, &error));
    assert_mentions(&error, "pixels apart");
    tkn_merger_free(merger);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_has_its_own_data_over_its_sets),
        cmocka_unit_test(wrong_data_says_where_and_why),
        cmocka_unit_test(masks_beneath_rules_have_their_sets_data),
        cmocka_unit_test(art_that_was_traced_and_found_clear_unpacks),
        cmocka_unit_test(sets_share_a_tile_only_if_all_their_data_is_equal),
        cmocka_unit_test(shapes_too_far_apart_to_merge_exactly_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
