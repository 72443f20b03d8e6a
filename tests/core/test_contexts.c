/* A layer's own seed, switches and mask, in a solve and in a map; and LDtk's dice. */
#include "support.h"

static const tkn_drawing one_of_four[] = {
    {.parts = &(tkn_part){.cell = {0, 0}}, .part_count = 1},
    {.parts = &(tkn_part){.cell = {1, 0}}, .part_count = 1},
    {.parts = &(tkn_part){.cell = {2, 0}}, .part_count = 1},
    {.parts = &(tkn_part){.cell = {3, 0}}, .part_count = 1},
};
static const tkn_terrain_id first_terrain = 1;
static const tkn_pattern_test on_terrain = {.terrains = {&first_terrain, 1}};
static const tkn_pattern_test under_terrain = {
    .dy = -1, .terrains = {&first_terrain, 1}, .needs_witness = true};

static const tkn_pattern weather[] = {
    {.tests = &on_terrain,
     .test_count = 1,
     .drawings = one_of_four,
     .drawing_count = 4,
     .switch_number = 1},
    {.tests = &under_terrain,
     .test_count = 1,
     .outside = {TKN_OUTSIDE_TERRAIN, 1},
     .drawings = one_of_four,
     .drawing_count = 4,
     .switch_number = 2,
     .opacity = 0.5},
};
static const tkn_switch usual[] = {{"snow", false}, {"moss", true}};
static const tkn_set weather_set = {.patterns = weather,
                                    .pattern_count = COUNT(weather),
                                    .switches = usual,
                                    .switch_count = COUNT(usual)};

static tkn_rules *compile_set(const tkn_set *set)
{
    return compile_sets((tkn_description){.terrain_count = 2}, set, 1);
}

static void assert_same_and_free(sprite_list a, sprite_list b)
{
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.items, b.items, a.count * sizeof *a.items);
    free(a.items);
    free(b.items);
}

static sprite_list read_sprites(const tkn_map *map, uint32_t tile_layer, tkn_box window)
{
    size_t room = (size_t)window.width * (size_t)window.height;
    sprite_list list = {zeroed(room, sizeof(tkn_sprite)), 0};
    assert_int_equal(
        tkn_map_read_sprites(map, tile_layer, window, list.items, room, &list.count, NULL), TKN_OK);
    return list;
}

static void switches_and_masks_decide_what_fires(void **state)
{
    (void)state;
    tkn_rules *rules = compile_set(&weather_set);
    tkn_plane plane = typed_plane("0000/1111/0000");
    sprite_list list = solve_sprites(rules, (tkn_request){.planes = &plane});
    assert_int_equal(list.count, 8);
    assert_true(list.items[7].pattern == 1 && list.items[7].opacity == 0.5F);
    free(list.items);

    tkn_context context = {.layer = tkn_rules_tile_layer(rules, 0)->name,
                           .switches = (tkn_switch[]){{"moss", false}, {"snow", true}},
                           .switch_count = 2,
                           .mask = (uint8_t[]){1, 0, 7},
                           .masked = {-1, 1, 3, 1}};
    list = solve_sprites(rules,
                         (tkn_request){.planes = &plane, .contexts = &context, .context_count = 1});
    assert_int_equal(list.count, 3);
    for (size_t i = 0; i < list.count; i++) {
        assert_true(list.items[i].pattern == 0 && list.items[i].opacity == 1);
        assert_int_equal(list.items[i].x, i + (i > 0));
    }
    free(list.items);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void a_layers_seed_adds_to_the_requests(void **state)
{
    (void)state;
    tkn_rules *rules = compile_set(&weather_set);
    tkn_plane plane = random_plane(30, 20, 1);
    tkn_context context = {.layer = tkn_rules_tile_layer(rules, 0)->name, .seed = 40};
    assert_same_and_free(
        solve_sprites(rules, (tkn_request){.planes = &plane, .seed = 42}),
        solve_sprites(
            rules,
            (tkn_request){.planes = &plane, .seed = 2, .contexts = &context, .context_count = 1}));
    free_plane(plane);
    tkn_rules_free(rules);
}

static void wrong_contexts_and_patterns_are_refused(void **state)
{
    (void)state;
    tkn_rules *rules = compile_set(&weather_set);
    const char *layer = tkn_rules_tile_layer(rules, 0)->name;
    const struct {
        tkn_context contexts[2];
        const char *says;
    } cases[] = {
        {{{.layer = "sky"}}, "no layer \"sky\""},
        {{{.layer = layer, .switches = &(tkn_switch){"rain", true}, .switch_count = 1}},
         "no switch \"rain\""},
        {{{.layer = layer, .mask = (uint8_t[]){1}}}, "a mask cannot be 0x0"},
        {{{.layer = layer}, {.layer = layer}}, "contexts[1]"},
    };
    tkn_error error;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(tkn_map_new(
            rules, &(tkn_map_options){.contexts = cases[i].contexts, .context_count = 2}, &error));
        assert_mentions(&error, cases[i].says);
    }
    tkn_rules_free(rules);

    const tkn_pattern wrong[] = {
        {.switch_number = 1}, {.opacity = 2}, {.noise.octaves = 40}, {.exclusive = true}};
    const char *const says[] = {"switch_number", "opacity", "octaves", "LDtk's dice"};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        tkn_layer only = {
            .sets = &(tkn_set){.patterns = &wrong[i], .pattern_count = 1, .dice = TKN_DICE_LDTK},
            .set_count = 1};
        assert_null(
            tkn_rules_compile(&(tkn_description){.layers = &only, .layer_count = 1}, NULL, &error));
        assert_mentions(&error, says[i]);
    }
}

static void a_map_keeps_its_contexts_through_edits_and_saving(void **state)
{
    (void)state;
    tkn_rules *rules = compile_set(&weather_set);
    tkn_plane plane = random_plane(70, 9, 2);
    tkn_plane mask = random_plane(50, 5, 1);
    tkn_box whole = box_of_plane(&plane);
    tkn_context context = {.layer = tkn_rules_tile_layer(rules, 0)->name,
                           .seed = 9,
                           .switches = &(tkn_switch){"snow", true},
                           .switch_count = 1,
                           .mask = mask.values,
                           .masked = {15, 2, 50, 5}};
    tkn_request request = {.planes = &plane, .seed = 3, .contexts = &context, .context_count = 1};
    tkn_map *map = tkn_map_new(
        rules, &(tkn_map_options){.bounds = whole, .contexts = &context, .context_count = 1}, NULL);
    tkn_map_set_seed(map, request.seed);
    assert_int_equal(tkn_map_set_array(map, 0, &plane, NULL), TKN_OK);
    assert_same_and_free(read_sprites(map, 0, whole), solve_sprites(rules, request));

    uint8_t bytes[4096];
    size_t size = 0;
    assert_int_equal(tkn_map_save(map, bytes, sizeof bytes, &size, NULL), TKN_OK);
    tkn_map *opened = tkn_map_open(rules, bytes, size, NULL, NULL);
    assert_same_and_free(read_sprites(opened, 0, whole), solve_sprites(rules, request));

    assert_int_equal(tkn_map_set_contexts(opened, NULL, 0, NULL), TKN_OK);
    assert_true(tkn_map_changes(opened)->everything);
    request.context_count = 0;
    assert_same_and_free(read_sprites(opened, 0, whole), solve_sprites(rules, request));

    /* Rules that have since lost the switch still open it. */
    tkn_rules *plain = compile_set(&(tkn_set){.patterns = &(tkn_pattern){0}, .pattern_count = 1});
    tkn_map *older = tkn_map_open(plain, bytes, size, NULL, NULL);
    assert_non_null(older);
    tkn_map_free(older);
    tkn_rules_free(plain);
    tkn_map_free(opened);
    tkn_map_free(map);
    free_plane(mask);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void a_witness_changes_its_whole_block(void **state)
{
    (void)state;
    tkn_rules *rules = compile_set(&weather_set);
    tkn_map *map = tkn_map_new(rules, &(tkn_map_options){.bounds = FLAT(0, 0, 40, 10)}, NULL);
    assert_int_equal(tkn_map_set(map, 0, (tkn_point){19, 9, 0}, 1, NULL), TKN_OK);
    const tkn_changes *changes = tkn_map_changes(map);
    assert_int_equal(changes->tile_count, 12);
    for (size_t i = 0; i < changes->tile_count; i++) {
        assert_true(box_holds(FLAT(9, 0, 12, 1), changes->tiles[i].at));
    }
    tkn_map_free(map);
    assert_windows_equal_whole(rules, 2, 20);
    tkn_rules_free(rules);
}

static void a_plane_of_larger_cells_ends_with_the_map(void **state)
{
    (void)state;
    tkn_set set = {.patterns = &(tkn_pattern){.drawings = one_of_four, .drawing_count = 1},
                   .pattern_count = 1};
    tkn_rules *rules =
        compile(&(tkn_description){.tile_width = 8,
                                   .planes = (tkn_plane_description[]){{0}, {.cell_size = 16}},
                                   .plane_count = 2,
                                   .layers = &(tkn_layer){.plane = 1, .sets = &set, .set_count = 1},
                                   .layer_count = 1});
    tkn_map *map = tkn_map_new(rules, &(tkn_map_options){.bounds = FLAT(0, 0, 5, 4)}, NULL);
    sprite_list list = read_sprites(map, 0, FLAT(0, 0, 5, 4));
    assert_int_equal(list.count, 3 * 2);
    tkn_position place = tkn_tile_place(rules, 0, (tkn_point){2, 1, 0});
    assert_true(place.x == 32 && place.y == 32);
    free(list.items);
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static bool fires(tkn_pattern pattern, tkn_dice dice, uint64_t seed, int32_t x, int32_t y)
{
    pattern.drawings = one_of_four;
    pattern.drawing_count = 1;
    tkn_rules *rules =
        compile_set(&(tkn_set){.patterns = &pattern, .pattern_count = 1, .dice = dice});
    tkn_plane plane = {.values = (uint8_t[]){0}, .width = 1, .height = 1, .x = x, .y = y};
    sprite_list list = solve_sprites(rules, (tkn_request){.planes = &plane, .seed = seed});
    free(list.items);
    tkn_rules_free(rules);
    return list.count > 0;
}

/* The values are the editor's. */
static void ldtks_dice_roll_as_it_does(void **state)
{
    (void)state;
    const int32_t rolls[][4] = {
        {1, 0, 0, 92}, {12345, 3, 7, 73}, {9999999, 100, 200, 42}, {4242424, 17, 5, 40}};
    for (size_t i = 0; i < COUNT(rolls); i++) {
        for (int above = 0; above < 2; above++) {
            tkn_pattern pattern = {.id = 1, .chance = (rolls[i][3] + above - 0.5) / 100};
            assert_int_equal(
                fires(pattern, TKN_DICE_LDTK, (uint64_t)rolls[i][0] - 1, rolls[i][1], rolls[i][2]),
                above);
        }
    }
    const struct {
        tkn_noise_gate gate;
        int32_t x, y;
        bool passes;
    } noises[] = {{{.seed = 0, .octaves = 1, .scale = 0.5}, 1, 1, false},
                  {{.seed = 12345, .octaves = 2, .scale = 0.2}, 3, 7, false},
                  {{.seed = 12345, .octaves = 2, .scale = 0.2}, 5, 10, true},
                  {{.seed = 15000000, .octaves = 3, .scale = 0.35}, 17, 4, false},
                  {{.seed = 777, .octaves = 2, .scale = 0.2}, 260, 131, true},
                  {{.seed = 777, .octaves = 2, .scale = 0.2}, 260 - 500, 131 - 250, true}};
    for (size_t i = 0; i < COUNT(noises); i++) {
        tkn_pattern pattern = {.noise = noises[i].gate};
        assert_int_equal(fires(pattern, TKN_DICE_LDTK_0_5, 99, noises[i].x, noises[i].y),
                         noises[i].passes);
        pattern.noise.seed -= 5;
        assert_int_equal(fires(pattern, TKN_DICE_LDTK, 5, noises[i].x, noises[i].y),
                         noises[i].passes);
    }
}

int main(void)
{
    seed_random(6);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switches_and_masks_decide_what_fires),
        cmocka_unit_test(a_layers_seed_adds_to_the_requests),
        cmocka_unit_test(wrong_contexts_and_patterns_are_refused),
        cmocka_unit_test(a_map_keeps_its_contexts_through_edits_and_saving),
        cmocka_unit_test(a_witness_changes_its_whole_block),
        cmocka_unit_test(a_plane_of_larger_cells_ends_with_the_map),
        cmocka_unit_test(ldtks_dice_roll_as_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
