/* The solver against a cell-by-cell model of docs/schemes.md. Sheets are in mask order, so the
 * expected tile follows from the mask alone. */
#include "support.h"

static const int blob_masks[47] = {0,   2,   8,   10,  11,  16,  18,  22,  24,  26,  27,  30,
                                   31,  64,  66,  72,  74,  75,  80,  82,  86,  88,  90,  91,
                                   94,  95,  104, 106, 107, 120, 122, 123, 126, 127, 208, 210,
                                   214, 216, 218, 219, 222, 223, 248, 250, 251, 254, 255};

static const char *const cell_layouts[] = {"full-256", "blob-47", "edge-16", "fill"};

static int32_t column_for(size_t layout, int mask)
{
    bool top = mask & 2;
    bool left = mask & 8;
    bool right = mask & 16;
    bool bottom = mask & 64;
    if (layout != 1) {
        return layout == 0 ? mask : layout == 2 ? top + 2 * left + 4 * right + 8 * bottom : 0;
    }
    mask &=
        90 | (top && left) | (top && right) << 2 | (bottom && left) << 5 | (bottom && right) << 7;
    int32_t rank = 0;
    while (rank < 46 && blob_masks[rank] != mask) {
        rank++;
    }
    return rank;
}

static tkn_tile model_cell(const tkn_set *sets, const tkn_request *request, int32_t x, int32_t y)
{
    int32_t own = terrain_at(request->planes, &request->outside, x, y);
    if (own == 0) {
        return TKN_NO_TILE;
    }
    int mask = 0;
    for (int bit = 0; bit < 8; bit++) {
        int place = bit + (bit > 3);
        int32_t other =
            terrain_at(request->planes, &request->outside, x + place % 3 - 1, y + place / 3 - 1);
        const tkn_set *set = &sets[own - 1];
        mask |= (other == own || other == set->joins.ids[0] || other == set->mutual.ids[0] ||
                 (other > 0 && sets[other - 1].mutual.ids[0] == own))
                << bit;
    }
    return (tkn_tile)((own - 1) * 256 + column_for((size_t)own % 4, mask) + 1);
}

/* Terrain n has row n - 1 of the sheet, and joins two others at random. */
static void check_sets_on_cells(int32_t count)
{
    tkn_set *sets = zeroed((size_t)count, sizeof *sets);
    tkn_terrain_id *ids = zeroed((size_t)count * 3, sizeof *ids);
    for (int32_t i = 0; i < count; i++) {
        tkn_terrain_id *own = &ids[i * 3];
        own[0] = (tkn_terrain_id)(i + 1);
        own[1] = (tkn_terrain_id)random_in(0, count);
        own[2] = (tkn_terrain_id)random_in(1, count);
        sets[i] = (tkn_set){.terrains = {own, 1},
                            .joins = {own + 1, 1},
                            .mutual = {own + 2, 1},
                            .layout = cell_layouts[(i + 1) % 4],
                            .origin = {0, i}};
    }
    tkn_sheet sheet = {.columns = 256};
    tkn_description description = {
        .terrain_count = (size_t)count, .sheets = &sheet, .sheet_count = 1};
    tkn_rules *rules = compile_sets(description, sets, (size_t)count);
    for (int round = 0; round < 30; round++) {
        tkn_plane plane = random_plane(round ? random_in(1, 90) : 1, round ? 20 : 1, count);
        tkn_request request = {.planes = &plane, .outside = random_outside(count)};
        request.isa = round % 2 ? TKN_ISA_SCALAR : TKN_ISA_BEST;
        solved map = solve(rules, request);
        for (int32_t i = 0; i < plane.width * plane.height; i++) {
            assert_int_equal(map.tiles[i],
                             model_cell(sets, &request, i % plane.width, i / plane.width));
        }
        free(map.tiles);
        free_plane(plane);
    }
    tkn_rules_free(rules);
    free(ids);
    free(sets);
}

static void sets_on_cells_match_the_model(void **state)
{
    (void)state;
    seed_random(1);
    static const int32_t counts[] = {1, 2, 3, 8, 9, 15, 16, 17, 40, 255};
    for (size_t i = 0; i < COUNT(counts); i++) {
        check_sets_on_cells(counts[i]);
    }
}

static void terrains_past_255_work(void **state)
{
    (void)state;
    const tkn_set set = {.terrains = IDS(700), .joins = IDS(444), .layout = "edge-16"};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 900}, &set, 1);
    /* 188 has the low byte of both, and 60000 is not declared. */
    const uint16_t values[] = {188, 700, 444, 700, 60000};
    tkn_outside_side empty = {TKN_OUTSIDE_TERRAIN, TKN_EMPTY};
    tkn_plane plane = {.wide_values = values, .width = 5, .height = 1};
    solved map = solve(
        rules,
        (tkn_request){.planes = &plane,
                      .outside = {.top = empty, .right = empty, .bottom = empty, .left = empty}});
    assert_memory_equal(map.tiles, ((tkn_tile[]){0, 4 + 1, 0, 2 + 1, 0}), 5 * sizeof(tkn_tile));
    free(map.tiles);
    tkn_rules_free(rules);
}

static void groups_count_as_one_and_keep_their_sheets(void **state)
{
    (void)state;
    enum { STONE = 1, ORE, ROAD };
    const tkn_set sets[] = {
        {.terrains = IDS(STONE), .layout = "edge-16", .columns = 16},
        {.terrains = IDS(ORE), .layout = "edge-16", .columns = 16, .origin = {0, 1}},
        {.terrains = IDS(ROAD),
         .layout = "edge-16",
         .columns = 16,
         .origin = {0, 2},
         .joins = IDS(STONE)},
    };
    tkn_group rock = {"rock", IDS(STONE, ORE)};
    tkn_rules *rules = compile_sets(
        (tkn_description){.terrain_count = 3, .groups = &rock, .group_count = 1}, sets, 3);
    tkn_plane plane = typed_plane("00000/01230/00000");
    solved map = solve(rules, (tkn_request){.planes = &plane});
    enum { LEFT = 2, RIGHT = 4 };
    assert_int_equal(tkn_tile_number(tile_at(&map, 1, 1)), RIGHT);
    assert_int_equal(tkn_tile_number(tile_at(&map, 2, 1)), 16 + LEFT);
    assert_int_equal(tkn_tile_number(tile_at(&map, 3, 1)), 32 + LEFT);
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static tkn_tile model_corner(const tkn_request *request, int32_t shift, int32_t x, int32_t y)
{
    int32_t own = (int32_t)request->tile_layer + 1;
    int covered = 0;
    bool present = false;
    for (int corner = 0; corner < 4; corner++) {
        int32_t terrain = terrain_at(request->planes, &request->outside, x + shift + corner % 2,
                                     y + shift + corner / 2);
        covered |= (terrain >= own) << corner;
        present |= terrain == own;
    }
    if (!present && (own > 1 || covered == 15)) {
        return TKN_NO_TILE;
    }
    return (tkn_tile)((own - 1) * 16 + (present ? covered : 0) + 1);
}

static void stacked_corner_sets_match_the_model(void **state)
{
    (void)state;
    seed_random(2);
    static const tkn_terrain_id ids[] = {1, 2, 3, 4};
    tkn_set sets[4];
    for (int32_t i = 0; i < 4; i++) {
        sets[i] = (tkn_set){
            .terrains = {ids + i, 1}, .layout = "corner-16", .columns = 16, .origin = {0, i}};
    }
    for (int round = 0; round < 40; round++) {
        tkn_plane_description sites = {.sites = round % 2};
        int32_t extra = sites.sites == TKN_SITES_VERTICES ? -1 : 1;
        tkn_rules *rules = compile_sets(
            (tkn_description){.terrain_count = 4, .planes = &sites, .plane_count = 1}, sets, 4);
        tkn_plane plane = random_plane(random_in(2, 80), 12, 4);
        tkn_request request = {.planes = &plane, .outside = random_outside(4)};
        for (; request.tile_layer < 4; request.tile_layer++) {
            solved map = solve(rules, request);
            assert_int_equal(map.area.width, plane.width + extra);
            assert_int_equal(map.area.height, plane.height + extra);
            assert_int_equal(tkn_rules_tile_layer(rules, 0)->offset_x, extra > 0 ? -8 : 0);
            for (int32_t i = 0; i < map.area.width * map.area.height; i++) {
                assert_int_equal(map.tiles[i],
                                 model_corner(&request, extra > 0 ? -1 : 0, i % map.area.width,
                                              i / map.area.width));
            }
            free(map.tiles);
        }
        free_plane(plane);
        tkn_rules_free(rules);
    }
}

static void each_layer_reads_its_own_plane(void **state)
{
    (void)state;
    const tkn_set set = {.layout = "fill"};
    const tkn_layer layers[] = {{.name = "walls", .plane = 1, .sets = &set, .set_count = 1},
                                {.name = "blocks", .sets = &set, .set_count = 1}};
    const tkn_plane_description described[2] = {{.name = "blocks"}, {.name = "walls"}};
    tkn_rules *rules = compile(&(tkn_description){
        .planes = described, .plane_count = 2, .layers = layers, .layer_count = 2});
    tkn_plane planes[] = {typed_plane("10"), typed_plane("01")};
    for (uint32_t layer = 0; layer < 2; layer++) {
        solved map =
            solve(rules, (tkn_request){.tile_layer = layer, .planes = planes, .plane_count = 2});
        assert_int_equal(map.tiles[0], layer);
        assert_int_equal(map.tiles[1], 1 - layer);
        free(map.tiles);
    }
    free_plane(planes[0]);
    free_plane(planes[1]);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_on_cells_match_the_model),
        cmocka_unit_test(terrains_past_255_work),
        cmocka_unit_test(groups_count_as_one_and_keep_their_sheets),
        cmocka_unit_test(stacked_corner_sets_match_the_model),
        cmocka_unit_test(each_layer_reads_its_own_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
