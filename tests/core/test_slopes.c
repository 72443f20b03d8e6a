/* Slopes' polygons, and joins worked out from those. */
#include "support.h"

static double cross(tkn_position a, tkn_position b, double x, double y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static bool is_solid(tkn_slope slope, double x, double y)
{
    tkn_position corners[4];
    size_t count = tkn_slope_polygon(slope, corners);
    bool inside = true;
    for (size_t i = 0; i < count; i++) {
        inside &= cross(corners[i], corners[(i + 1) % count], x, y) >= 0;
    }
    return inside;
}

static void each_polygon_is_what_its_name_says(void **state)
{
    (void)state;
    for (tkn_slope slope = 0; slope < TKN_SLOPE_COUNT; slope++) {
        const char *name = tkn_slope_name(slope);
        for (int i = 0; i < 100; i++) {
            int row = i / 10;
            double x = 0.052 + i % 10 * 0.1;
            double y = 0.05 + row * 0.1;
            double along = strstr(name, "left") ? 1 - x : x;
            double thickness = !slope                  ? 1
                               : strstr(name, "half")  ? 0.5
                               : strstr(name, "thin")  ? along / 2
                               : strstr(name, "thick") ? 0.5 + along / 2
                                                       : along;
            assert_int_equal(is_solid(slope, x, y),
                             (strstr(name, "ceiling") ? y : 1 - y) < thickness);
        }
    }
    tkn_position corners[4];
    assert_int_equal(tkn_slope_polygon(TKN_SLOPE_CEILING_LEFT_THIN, corners), 3);
    assert_int_equal(tkn_slope_polygon(TKN_SLOPE_COUNT, corners), 0);
    assert_null(tkn_slope_name(-1));
}

/* Just inside a cell, at each place along a side, or where a corner meets its two sides. */
static bool touches(tkn_slope slope, int dx, int dy, double along)
{
    const double edge = 0.4999;
    if (dx && dy) {
        return is_solid(slope, 0.5 + dx * edge, 0.5 + dy * 0.4) &&
               is_solid(slope, 0.5 + dx * 0.4, 0.5 + dy * edge);
    }
    return is_solid(slope, dx ? 0.5 + dx * edge : along, dy ? 0.5 + dy * edge : along);
}

static bool joins(tkn_slope own, tkn_slope other, int dx, int dy)
{
    bool any = false;
    bool all = true;
    for (int half = 0; half < 2; half++) {
        bool solid = touches(own, dx, dy, 0.25 + half * 0.5);
        any |= solid;
        all &= !solid || touches(other, -dx, -dy, 0.25 + half * 0.5);
    }
    return any && all;
}

/* Terrain n + 1 has slope n, and the last is a stranger. Two sets draw the rest between them. */
static void cells_join_where_their_polygons_meet(void **state)
{
    (void)state;
    enum { STRANGER = TKN_SLOPE_COUNT + 1 };
    tkn_terrain terrains[STRANGER] = {0};
    tkn_terrain_id ids[TKN_SLOPE_COUNT];
    tkn_art art[256];
    for (int32_t i = 0; i < 256; i++) {
        art[i] = (tkn_art){.mask = i, .cell = {i, 0}};
    }
    for (tkn_slope slope = 0; slope < TKN_SLOPE_COUNT; slope++) {
        terrains[slope] = (tkn_terrain){.slope = slope, .of = slope > 0};
        ids[slope] = (tkn_terrain_id)(slope + 1);
    }
    const tkn_set sets[] = {
        {.terrains = {ids, 6}, .family = TKN_FAMILY_FULL, .tiles = art, .tile_count = 256},
        {.terrains = {ids + 6, TKN_SLOPE_COUNT - 6},
         .family = TKN_FAMILY_FULL,
         .tiles = art,
         .tile_count = 256}};
    tkn_rules *rules =
        compile(&(tkn_description){.terrains = terrains,
                                   .terrain_count = STRANGER,
                                   .layers = &(tkn_layer){.sets = sets, .set_count = 2},
                                   .layer_count = 1});
    seed_random(5);
    static uint8_t values[64 * 64];
    for (size_t i = 0; i < COUNT(values); i++) {
        values[i] = (uint8_t)random_in(0, STRANGER);
    }
    tkn_plane plane = {.values = values, .width = 64, .height = 64};
    solved result = solve(rules, (tkn_request){.planes = &plane});
    tkn_point at;
    for (int32_t next = 0; next_point(box_of_plane(&plane), &next, &at);) {
        int32_t own = values[next - 1];
        int32_t mask = 0;
        for (int bit = 0; bit < 8; bit++) {
            int dx = (bit + (bit > 3)) % 3 - 1;
            int dy = (bit + (bit > 3)) / 3 - 1;
            int32_t other = terrain_at(&plane, &(tkn_outside){0}, at.x + dx, at.y + dy);
            mask |= (other % STRANGER && joins(own - 1, other - 1, dx, dy)) << bit;
        }
        assert_int_equal(tkn_tile_number(tile_in(&result, at)), own % STRANGER ? mask : -1);
    }
    assert_windows_equal_whole(rules, STRANGER, 4);
    free(result.tiles);
    tkn_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_polygon_is_what_its_name_says),
        cmocka_unit_test(cells_join_where_their_polygons_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
