/* Descriptions whose parts do not go together, or that pass a limit by one. */
#include "support.h"

enum { MANY = 2100 };

static const tkn_terrain unnamed[MANY];

/* With no `words`, it must compile. */
static void assert_outcome(tkn_description description, const tkn_set *sets, size_t count,
                           const char *words)
{
    const tkn_layer layer = {.sets = sets, .set_count = count};
    description.layers = &layer;
    description.layer_count = 1;
    description.terrain_count = description.terrain_count ? description.terrain_count : 3;
    description.terrains = description.terrains ? description.terrains : unnamed;
    tkn_error error = {0};
    tkn_rules *rules = tkn_rules_compile(&description, NULL, &error);
    assert_mentions(&error, words ? words : "");
    assert_string_equal(words ? "" : error.message, "");
    assert_int_equal(error.status, rules ? TKN_OK : TKN_ERROR_INPUT);
    tkn_rules_free(rules);
}

#define ONE(items, count, type, ...) .items = &(type){__VA_ARGS__}, .count = 1
#define ON_PLANE(...) ONE(planes, plane_count, tkn_plane_description, __VA_ARGS__)
#define TILE(...) ONE(tiles, tile_count, tkn_art, __VA_ARGS__)
#define PATTERN(...) ONE(patterns, pattern_count, tkn_pattern, __VA_ARGS__)
#define TEST(...) ONE(tests, test_count, tkn_pattern_test, __VA_ARGS__)
#define RULE(...) ONE(zones, zone_count, tkn_zone, ONE(rules, rule_count, tkn_rule, __VA_ARGS__))
#define FIELDS(...) \
    .fields = (tkn_field[]){__VA_ARGS__}, .field_count = COUNT(((tkn_field[]){__VA_ARGS__}))

typedef struct refusal {
    const char *words;
    tkn_description description;
    tkn_set set;
} refusal;

static void assert_refused(const refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_outcome(cases[i].description, &cases[i].set, 1, cases[i].words);
    }
}

static void what_a_grid_cannot_do_is_named(void **state)
{
    (void)state;
    const tkn_set fill = {.layout = "fill"};
    const tkn_description hex = {.grid = TKN_GRID_HEX};
    const tkn_plane_description two[] = {{.name = "a"}, {.sites = TKN_SITES_VERTICES}};
    const refusal cases[] = {
        {"made of quarters",
         hex,
         {.family = TKN_FAMILY_FILL, TILE(.quarters = (tkn_cell[4]){{0}})}},
        {"\"column\" is for the square",
         hex,
         {RULE(.when = "????@????", .column = TKN_COLUMN_TRUNK)}},
        {"are for the square grid", hex, {PATTERN(.flip_x = true)}},
        {"is for cubes", hex, {.layout = "fill", .symmetry = TKN_SYMMETRY_UPRIGHT}},
        {"four sides", hex, {.layout = "fill", .data.collision = TKN_COLLISION_RIM}},
        {"only planes of cells",
         {.grid = TKN_GRID_HEX, .planes = two, .plane_count = 2},
         {PATTERN(TEST(.other_plane = 2))}},
        {"terrain on edges", {.grid = TKN_GRID_HEX, ON_PLANE(.sites = TKN_SITES_EDGES)}, fill},
        {"slopes are for",
         {.grid = TKN_GRID_HEX,
          ONE(terrains, terrain_count, tkn_terrain, .slope = TKN_SLOPE_FLOOR_HALF)},
         fill},
        {"no one \"empty\" tile",
         {.grid = TKN_GRID_TRIANGLE},
         {.family = TKN_FAMILY_EDGE, TILE(.mask = TKN_MASK_EMPTY)}},
        {"whole pixels", {.grid = TKN_GRID_TRIANGLE, .tile_width = 2, .tile_height = 1}, fill},
        {"whole pixels",
         {.grid = TKN_GRID_TRIANGLE_SIDEWAYS, .tile_width = 1, .tile_height = 2},
         fill},
        {"derived only on",
         {.grid = TKN_GRID_CUBE, ONE(derivations, derivation_count, tkn_derivation, .becomes = 1)},
         fill},
        {"on a mesh, a shape",
         {.grid = TKN_GRID_MESH},
         {.layout = "fill", .shape = TKN_SHAPE_CUBE}},
        {"only patterns can read", {ON_PLANE(.cell_size = 32)}, fill},
        {"every sheet",
         {.quarter_tiles = true, ONE(sheets, sheet_count, tkn_sheet, .tile_width = 8)},
         fill},
    };
    assert_refused(cases, COUNT(cases));
}

static void parts_that_do_not_go_together_are_named(void **state)
{
    (void)state;
    const tkn_description plain = {0};
    const tkn_field corners = {.mask = TKN_FAMILY_CORNER};
    const tkn_field edges = {.mask = TKN_FAMILY_EDGE};
    const tkn_plane_description two[] = {{.name = "a"}, {.name = "b"}};
    const tkn_derivation step[] = {{.becomes = 1}, {.plane = 1, .same_step = true}};
    const refusal cases[] = {
        {"all be of corners", plain, {FIELDS(corners, edges)}},
        {"at most 8 bits", plain, {FIELDS(edges, edges, edges)}},
        {"fields[0]: a field is", plain, {FIELDS({.random_bits = 1, .mask = TKN_FAMILY_EDGE})}},
        {"fields[0]: a field is", plain, {FIELDS({.mask = TKN_FAMILY_BLOB})}},
        {"the one environment",
         plain,
         {FIELDS({.environments = IDS(1)}, {.environments = IDS(2)})}},
        {"at most 16 bits", plain, {FIELDS({.random_bits = 13}, edges)}},
        {"no corner mask beside it", plain, {FIELDS({.environments = IDS(1, 2)}, corners)}},
        {"single terrains", plain, {FIELDS({.environments = IDS(TKN_ANY_TERRAIN)})}},
        {"no rules", plain, {ONE(zones, zone_count, tkn_zone, .name = "none")}},
        {"need a witness", plain, {PATTERN(.exclusive = true, TEST(.needs_witness = true))}},
        {"no whole tile",
         {ONE(sheets, sheet_count, tkn_sheet, .subtiles = true)},
         {.family = TKN_FAMILY_FILL, TILE(0)}},
        {"share one plane",
         {.planes = two, .plane_count = 2, .derivations = step, .derivation_count = 2},
         {.layout = "fill"}},
        {"hold more than",
         {ONE(sheets, sheet_count, tkn_sheet, .columns = 8192, .rows = 8192)},
         {.layout = "fill"}},
    };
    assert_refused(cases, COUNT(cases));
}

static const tkn_terrain_id *numbered(void)
{
    static tkn_terrain_id ids[MANY];
    for (size_t i = 0; i < MANY; i++) {
        ids[i] = (tkn_terrain_id)(i + 1);
    }
    return ids;
}

static void blends_may_not_form_a_cycle_or_too_long_a_chain(void **state)
{
    (void)state;
    const tkn_terrain_id *ids = numbered();
    const tkn_set loose = {RULE(.when = "????@????")};
    tkn_set sets[18];
    for (size_t i = 0; i < COUNT(sets); i++) {
        sets[i] = loose;
        sets[i].terrains = (tkn_terrain_list){&ids[i], 1};
        sets[i].blends = (tkn_terrain_list){&ids[i + 1], 1};
    }
    assert_outcome((tkn_description){.terrain_count = 20}, sets, 17, NULL);
    assert_outcome((tkn_description){.terrain_count = 20}, sets, 18, "at most 16 links");
    const tkn_terrain named[] = {{.name = "clay"}, {.name = "dirt"}, {.name = "mud"}};
    sets[2].blends.ids = ids;
    assert_outcome((tkn_description){.terrains = named}, sets, 3, "dirt is the host of clay");
}

static void each_limit_is_reached_and_not_passed(void **state)
{
    (void)state;
    static tkn_art art[256];
    static tkn_pattern_test tests[65];
    static tkn_pattern stamps[61];
    static tkn_rule rules[2049];
    const tkn_terrain_id *ids = numbered();
    const tkn_description crowded = {.terrain_count = 256};
    const tkn_drawing drawing = {ONE(parts, part_count, tkn_part, .dx = 0)};
    const tkn_derivation far = {TEST(.dx = TKN_PATTERN_RADIUS, .terrains = IDS(1)), .becomes = 1};
    const tkn_derivation steps[] = {far, far, far};
    for (size_t i = 0; i < COUNT(rules); i++) {
        rules[i] = (tkn_rule){.when = "????@????"};
        art[i % COUNT(art)] = (tkn_art){.colors = {ids[i % COUNT(art)]}};
        tests[i % COUNT(tests)] = (tkn_pattern_test){.terrains = {&ids[i % COUNT(tests)], 1}};
        stamps[i % COUNT(stamps)] =
            (tkn_pattern){.exclusive = true, .drawings = &drawing, .drawing_count = 1};
    }
    for (size_t over = 0; over < 2; over++) {
        const refusal cases[] = {
            {"at most 255 colours",
             crowded,
             {.family = TKN_FAMILY_WANG_CORNER, .tiles = art, .tile_count = 255 + over}},
            {"at most 64 different lists",
             crowded,
             {PATTERN(.tests = tests, .test_count = 64 + over)}},
            {"60 exclusive patterns", crowded, {.patterns = stamps, .pattern_count = 60 + over}},
            {"2049 rules",
             crowded,
             {.list_order = true,
              ONE(zones, zone_count, tkn_zone, .rules = rules, .rule_count = 2048 + over)}},
            {"look 12 cells one way",
             {.derivations = steps, .derivation_count = 2 + over},
             {.layout = "fill"}},
        };
        for (size_t i = 0; i < COUNT(cases); i++) {
            assert_outcome(cases[i].description, &cases[i].set, 1, over ? cases[i].words : NULL);
        }
    }
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    static const char euro[3] = "\xE2\x82\xAC";
    for (size_t shift = 0; shift < sizeof euro; shift++) {
        char name[1500] = "xx";
        for (size_t i = 0; i < 1400; i++) {
            name[shift + i] = euro[i % sizeof euro];
        }
        tkn_error error;
        assert_null(tkn_layout_find(name, &error));
        size_t kept = strlen(strchr(error.message, euro[0]));
        assert_true(kept > 900 && kept % sizeof euro == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_grid_cannot_do_is_named),
        cmocka_unit_test(parts_that_do_not_go_together_are_named),
        cmocka_unit_test(blends_may_not_form_a_cycle_or_too_long_a_chain),
        cmocka_unit_test(each_limit_is_reached_and_not_passed),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
