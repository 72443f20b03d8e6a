/* The digger example's player, on ground whose height is known. */
#include "player.h"
#include "support.h"

#include <math.h>

typedef struct level {
    tkn_rules *rules;
    tkn_map *map;
    tkn_merger *merger;
} level;

/* 1 is a block, 2 rises to the right, 3 falls, and 4 is a platform. Cell 32 starts a chunk. */
static int open_level(void **state)
{
    static const tkn_terrain terrains[] = {
        {0}, {.slope = TKN_SLOPE_FLOOR_RIGHT}, {.slope = TKN_SLOPE_FLOOR_LEFT}, {0}};
    static const tkn_terrain_id ids[] = {1, 2, 3, 4};
    static level l;
    tkn_set sets[4];
    for (int i = 0; i < 4; i++) {
        sets[i] = (tkn_set){
            .terrains = {&ids[i], 1},
            .layout = "fill",
            .origin = {i, 0},
            .data = {TKN_COLLISION_FULL, .one_way = i == 3 ? TKN_ONE_WAY_YES : TKN_ONE_WAY_NO}};
    }
    l.rules = compile(&(tkn_description){.terrains = terrains,
                                         .terrain_count = 4,
                                         .layers = &(tkn_layer){.sets = sets, .set_count = 4},
                                         .layer_count = 1});
    l.map = tkn_map_new(l.rules, NULL, NULL);
    l.merger = tkn_merger_new(l.rules, NULL);
    tkn_plane plane = typed_plane("000000000000001/"
                                  "440000211300001/"
                                  "000002111130001/"
                                  "111111111111111/"
                                  "111111111111111/"
                                  "111111111111111");
    plane.x = 26;
    tkn_map_set_array(l.map, 0, &plane, NULL);
    free_plane(plane);
    *state = &l;
    return 0;
}

static int close_level(void **state)
{
    level *l = *state;
    tkn_merger_free(l->merger);
    tkn_map_free(l->map);
    tkn_rules_free(l->rules);
    return 0;
}

static void play(const level *l, player *who, int steps)
{
    for (int i = 0; i < steps; i++) {
        assert_true(move_player(who, 1, l->merger, l->map, NULL));
    }
}

static double ground_at(double x)
{
    return 48 - fmax(0, fmin(32, fmin(x - 31 * 16, 37 * 16 - x)));
}

static void walks_over_a_hill_without_catching_and_stops_at_a_wall(void **state)
{
    player who = {.feet = {29 * 16, 20}};
    play(*state, &who, 60);
    assert_true(who.standing && fabs(who.feet.y - 48) < 0.01);
    for (who.way = 1; who.feet.x < 39 * 16;) {
        double x = who.feet.x;
        play(*state, &who, 1);
        assert_true(who.standing && who.feet.x > x + 0.7);
        /* A circle on a slope of 45 degrees is this much above the point beneath it. */
        double raised = ground_at(who.feet.x) - who.feet.y;
        assert_true(raised > -0.1 && raised < PLAYER_RADIUS * (sqrt(2) - 1) + 0.1);
    }
    play(*state, &who, 100);
    assert_true(fabs(who.feet.x - (40 * 16 - PLAYER_RADIUS)) < 0.01);
}

static void stands_still_on_a_slope(void **state)
{
    player who = {.feet = {32 * 16, 0}};
    play(*state, &who, 200);
    assert_true(who.standing && who.feet.x == 32 * 16 && fabs(who.feet.y - 29.5) < 0.1);
}

static void falls_into_what_is_dug_and_walks_along_it(void **state)
{
    const level *l = *state;
    player who = {.feet = {29.5 * 16, 48}};
    play(l, &who, 10);
    tkn_map_paint_box(l->map, &(tkn_brush){.terrain = TKN_EMPTY}, FLAT(29, 3, 6, 2), NULL);
    play(l, &who, 60);
    assert_true(who.standing && fabs(who.feet.y - 80) < 0.01);
    who.way = 1;
    play(l, &who, 200);
    assert_true(fabs(who.feet.x - (35 * 16 - PLAYER_RADIUS)) < 0.01 &&
                fabs(who.feet.y - 80) < 0.01);

    who.way = 0;
    tkn_map_undo(l->map, NULL);
    play(l, &who, 200);
    assert_true(who.standing && fabs(who.feet.y - 16) < 0.01);
}

static void jumps_up_through_a_platform_and_drops_back(void **state)
{
    player who = {.feet = {27 * 16, 48}};
    play(*state, &who, 10);
    who.jumping = true;
    play(*state, &who, 1);
    who.jumping = false;
    play(*state, &who, 150);
    assert_true(who.standing && fabs(who.feet.y - 16) < 0.01);
    who.dropping = true;
    play(*state, &who, 100);
    assert_true(who.standing && fabs(who.feet.y - 48) < 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_over_a_hill_without_catching_and_stops_at_a_wall),
        cmocka_unit_test(stands_still_on_a_slope),
        cmocka_unit_test(falls_into_what_is_dug_and_walks_along_it),
        cmocka_unit_test(jumps_up_through_a_platform_and_drops_back),
    };
    return cmocka_run_group_tests(tests, open_level, close_level);
}
