/* Match and blend rules, symmetry and compound numbers. */
#include "support.h"

enum { RULES = 7, NEIGHBOURHOODS = 6561, OWN = 1, HOST = 2 };

/* Digit 0 is neither, 1 a match and 2 a blend, which are also the terrains that cause them. */
static int digit(int neighbourhood, int direction)
{
    for (; direction > 0; direction--) {
        neighbourhood /= 3;
    }
    return neighbourhood % 3;
}

static bool fits(const char *when, tkn_blends_as reading, int neighbourhood)
{
    static const char *const marks[] = {".!=?", "#+=?", "~+!?"};
    bool all = true;
    for (int direction = 0; direction < 8; direction++) {
        int seen = digit(neighbourhood, direction);
        seen = seen == 2 && reading ? reading == TKN_BLENDS_AS_MATCH : seen;
        all &= strchr(marks[seen], when[direction + (direction > 3)]) != NULL;
    }
    return all;
}

typedef struct model {
    char when[RULES][10];
    tkn_art art[RULES];
    tkn_rule rules[RULES];
    tkn_zone zones[RULES]; /* one for each rule */
    bool fits[RULES][NEIGHBOURHOODS];
    bool narrower[RULES][RULES];
} model;

static void invent_rules(model *m)
{
    static const char *const names[RULES] = {"0", "1", "2", "3", "4", "5", "6"};
    for (int r = 0; r < RULES; r++) {
        for (int place = 0; place < 9; place++) {
            bool loose = r == RULES - 1 || random_in(0, 9) < (place == 1 || place == 3 ? 3 : 9);
            m->when[r][place] = (char)(place == 4 ? '@' : loose ? '?' : ".#~+!="[random_in(0, 5)]);
        }
        m->art[r] = (tkn_art){.cell = {r, 0}};
        m->rules[r] =
            (tkn_rule){.name = names[r], .when = m->when[r], .tiles = &m->art[r], .tile_count = 1};
        m->zones[r] = (tkn_zone){.priority = random_in(0, 3) == 0,
                                 .blends_as = random_in(0, 2),
                                 .rules = &m->rules[r],
                                 .rule_count = 1};
        for (int n = 0; n < NEIGHBOURHOODS; n++) {
            m->fits[r][n] = fits(m->when[r], m->zones[r].blends_as, n);
        }
    }
    for (int pair = 0; pair < RULES * RULES; pair++) {
        const bool *a = m->fits[pair / RULES];
        const bool *b = m->fits[pair % RULES];
        bool inside = memcmp(a, b, NEIGHBOURHOODS) != 0;
        for (int n = 0; n < NEIGHBOURHOODS; n++) {
            inside &= !a[n] || b[n];
        }
        m->narrower[pair / RULES][pair % RULES] = inside;
    }
}

static int model_winner(const model *m, int neighbourhood, bool list_order)
{
    for (int r = 0; r < RULES; r++) {
        bool wins = m->fits[r][neighbourhood];
        for (int other = 0; other < RULES; other++) {
            int higher = m->zones[other].priority - m->zones[r].priority;
            wins &= !m->fits[other][neighbourhood] ||
                    !(higher > 0 || (higher == 0 && !list_order && m->narrower[other][r]));
        }
        if (wins) {
            return r;
        }
    }
    return -1;
}

static void mark_unreachable(void *user, const tkn_finding *finding)
{
    if (finding->kind == TKN_FINDING_UNREACHABLE) {
        ++*(int *)user;
    }
}

typedef struct hearing {
    const model *m;
    int neighbourhood, winner, verdicts;
} hearing;

static void check_verdict(void *user, const tkn_verdict *verdict)
{
    hearing *h = user;
    int r = verdict->rule.name[0] - '0';
    bool fitting = h->m->fits[r][h->neighbourhood];
    assert_int_equal(verdict->outcome, r == h->winner ? TKN_OUTCOME_WON
                                       : fitting      ? TKN_OUTCOME_LOST
                                                      : TKN_OUTCOME_MISFIT);
    assert_int_equal(verdict->misfit_count == 0, fitting);
    assert_int_equal(strstr(verdict->reason, "higher priority") != NULL,
                     fitting && h->m->zones[r].priority < h->m->zones[h->winner].priority);
    h->verdicts++;
}

/* Each neighbourhood in turn, from the top down. */
static tkn_plane all_neighbourhoods(void)
{
    uint8_t *values = zeroed(NEIGHBOURHOODS, 9);
    for (int n = 0; n < NEIGHBOURHOODS; n++) {
        for (int place = 0; place < 9; place++) {
            values[n * 9 + place] = (uint8_t)(place == 4 ? OWN : digit(n, place - (place > 4)));
        }
    }
    return (tkn_plane){.values = values, .width = 3, .height = 3 * NEIGHBOURHOODS};
}

static void the_winner_is_the_documented_one(void **state)
{
    (void)state;
    seed_random(1);
    tkn_plane plane = all_neighbourhoods();
    model *m = zeroed(1, sizeof *m);
    for (int round = 0; round < 24; round++) {
        invent_rules(m);
        tkn_set set = {.terrains = IDS(OWN),
                       .blends = IDS(HOST),
                       .zones = m->zones,
                       .zone_count = RULES,
                       .list_order = round % 3 == 0};
        tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 2}, &set, 1);
        solved map = solve(rules, (tkn_request){.planes = &plane});
        bool won[RULES] = {false};
        int unreachable = RULES;
        for (int n = 0; n < NEIGHBOURHOODS; n++) {
            int winner = model_winner(m, n, set.list_order);
            assert_int_equal(tkn_tile_number(tile_at(&map, 1, n * 3 + 1)), winner);
            unreachable -= winner >= 0 && !won[winner];
            won[winner < 0 ? 0 : winner] = true;
        }
        for (int n = round; n < NEIGHBOURHOODS; n += 97) {
            hearing h = {m, n, model_winner(m, n, set.list_order), 0};
            assert_int_equal(tkn_explain(rules, &(tkn_request){.planes = &plane},
                                         (tkn_point){1, n * 3 + 1, 0}, &(tkn_explanation){0},
                                         check_verdict, &h, NULL),
                             TKN_OK);
            assert_int_equal(h.verdicts, RULES);
        }
        int found = 0;
        tkn_check_rules(rules, mark_unreachable, &found);
        assert_int_equal(found, unreachable);
        free(map.tiles);
        tkn_rules_free(rules);
    }
    free(m);
    free_plane(plane);
}

static void a_set_may_have_more_rules_than_a_byte_can_number(void **state)
{
    (void)state;
    enum { STEP = 11, EXACT = NEIGHBOURHOODS / STEP + 1 };
    static char when[EXACT + 1][10] = {[EXACT] = "????@????"};
    static tkn_art art[EXACT + 1];
    static tkn_rule list[EXACT + 1];
    for (int r = 0; r <= EXACT; r++) {
        for (int place = 0; r < EXACT && place < 9; place++) {
            when[r][place] = (char)(place == 4 ? '@' : ".#~"[digit(r * STEP, place - (place > 4))]);
        }
        art[r] = (tkn_art){.cell = {r, 0}};
        list[r] = (tkn_rule){.when = when[r], .tiles = &art[r], .tile_count = 1};
    }
    const tkn_set sets[] = {{.terrains = IDS(HOST), .layout = "edge-16", .origin = {0, 1}},
                            {.terrains = IDS(OWN),
                             .blends = IDS(HOST),
                             .list_order = true,
                             .zones = &(tkn_zone){.rules = list, .rule_count = EXACT + 1},
                             .zone_count = 1}};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 2}, sets, 2);
    tkn_plane plane = all_neighbourhoods();
    solved map = solve(rules, (tkn_request){.planes = &plane});
    for (int n = 0; n < NEIGHBOURHOODS; n++) {
        assert_int_equal(tkn_tile_number(tile_at(&map, 1, n * 3 + 1)), n % STEP ? EXACT : n / STEP);
    }
    assert_windows_equal_whole(rules, 2, 4);
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void windows_equal_the_whole_through_chains_and_columns(void **state)
{
    (void)state;
    seed_random(2);
    const tkn_rule loose[] = {
        {.when = "?~? ?@? ???", .tiles = &(tkn_art){.cell = {1, 0}}, .tile_count = 1},
        {.when = "??? #@. ???", .tiles = &(tkn_art){.cell = {2, 0}}, .tile_count = 1}};
    const tkn_set sets[] = {
        {.terrains = IDS(1), .layout = "blob-47", .origin = {20, 0}},
        {.terrains = IDS(2), .layout = "terraria-blend", .blends = IDS(1)},
        {.terrains = IDS(3), .layout = "terraria-grass", .blends = IDS(2)},
        {.terrains = IDS(4), .layout = "terraria-platform"},
        {.terrains = IDS(5), .layout = "terraria-cactus", .blends = IDS(1)},
        {.terrains = IDS(6),
         .zones = &(tkn_zone){.rules = loose, .rule_count = 2},
         .zone_count = 1,
         .blends = IDS(3),
         .symmetry = TKN_SYMMETRY_MIRROR},
    };
    for (size_t count = 3; count <= COUNT(sets); count++) {
        tkn_description description = {.terrain_count = 6, .quarter_tiles = count == 4};
        tkn_rules *rules = compile_sets(description, sets, count);
        assert_true(count > 4 || tkn_rules_tile_layer(rules, 0)->reach == 3);
        assert_windows_equal_whole(rules, (int32_t)count, 16);
        tkn_rules_free(rules);
    }
    tkn_rules *cactus = tkn_rules_from_layout("terraria-cactus", NULL, NULL);
    assert_windows_equal_whole(cactus, 30, 16);
    tkn_rules_free(cactus);
}

static void a_host_follows_a_guest_in_another_layer(void **state)
{
    (void)state;
    seed_random(3);
    const tkn_set sets[] = {{.terrains = IDS(1), .layout = "terraria-block"},
                            {.terrains = IDS(2), .layout = "terraria-blend", .blends = IDS(1)}};
    const tkn_layer layers[] = {{.sets = sets, .set_count = 1},
                                {.name = "ore", .sets = sets + 1, .set_count = 1}};
    tkn_rules *together = compile_sets((tkn_description){.terrain_count = 2}, sets, 2);
    tkn_rules *apart = compile(&(tkn_description){
        .terrains = (tkn_terrain[2]){{0}}, .terrain_count = 2, .layers = layers, .layer_count = 2});
    tkn_plane plane = random_plane(60, 60, 2);
    solved both = solve(together, (tkn_request){.planes = &plane});
    solved host = solve(apart, (tkn_request){.planes = &plane});
    for (int i = 0; i < 60 * 60; i++) {
        assert_int_equal(host.tiles[i], plane.values[i] == 1 ? both.tiles[i] : TKN_NO_TILE);
    }
    free(both.tiles);
    free(host.tiles);
    free_plane(plane);
    tkn_rules_free(together);
    tkn_rules_free(apart);
}

static void a_host_follows_a_guest_whose_terrain_its_layer_also_draws(void **state)
{
    (void)state;
    const tkn_rule open = {.when = "??? ?@? ???", .open = "T L R B"};
    const tkn_set sets[] = {{.terrains = IDS(1), .layout = "edge-16"},
                            {.terrains = IDS(2), .layout = "fill"},
                            {.terrains = IDS(2),
                             .blends = IDS(1),
                             .zones = &(tkn_zone){.rules = &open, .rule_count = 1},
                             .zone_count = 1}};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 2}, sets, 3);
    tkn_plane plane = typed_plane("000/012/000");
    solved map = solve(rules, (tkn_request){.planes = &plane});
    assert_int_equal(tkn_tile_number(tile_at(&map, 1, 1)), 4);
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void the_longest_chain_works_with_columns(void **state)
{
    (void)state;
    seed_random(5);
    enum { SETS = 17 };
    tkn_terrain_id ids[SETS];
    tkn_set sets[SETS];
    for (size_t i = 0; i < SETS; i++) {
        ids[i] = (tkn_terrain_id)(i + 1);
        sets[i] = (tkn_set){.terrains = {&ids[i], 1},
                            .blends = {&ids[i - (i > 0)], i > 0},
                            .layout = i + 1 < SETS ? "terraria-blend" : "terraria-cactus"};
    }
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = SETS}, sets, SETS);
    assert_int_equal(tkn_rules_tile_layer(rules, 0)->reach, 16 + TKN_MAX_COLUMN_HEIGHT);
    assert_windows_equal_whole(rules, SETS, 3);
    tkn_rules_free(rules);
}

/* The usual table numbers corners anticlockwise from the lower right, and turns anticlockwise. */
static void the_rotation_table_is_derived(void **state)
{
    (void)state;
    static const int table[][3] = {{2, 1, 1}, {4, 1, 2},  {8, 1, 3},  {6, 3, 1},  {12, 3, 2},
                                   {9, 3, 3}, {10, 5, 1}, {14, 7, 1}, {13, 7, 2}, {11, 7, 3},
                                   {1, 1, 0}, {3, 3, 0},  {5, 5, 0},  {7, 7, 0},  {15, 15, 0}};
    static const tkn_tile turns[] = {0, TKN_SWAP_AXES | TKN_FLIP_Y, TKN_FLIP_X | TKN_FLIP_Y,
                                     TKN_SWAP_AXES | TKN_FLIP_X};
    static const int drawn[] = {0, 1, 3, 5, 7, 15};
    tkn_set set = {.layout = "corner-6"};
    assert_int_equal(
        tkn_parse_bits("BR TR TL BL", TKN_FAMILY_CORNER, TKN_SHAPE_SQUARE, &set.bits, NULL),
        TKN_OK);
    tkn_plane_description sites = {.sites = TKN_SITES_VERTICES};
    tkn_rules *rules = compile_sets((tkn_description){.planes = &sites, .plane_count = 1}, &set, 1);
    for (size_t i = 0; i < COUNT(table); i++) {
        int mask = table[i][0];
        const uint8_t values[] = {(mask & 4) != 0, (mask & 2) != 0, (mask & 8) != 0,
                                  (mask & 1) != 0};
        solved map =
            solve(rules,
                  (tkn_request){.planes = &(tkn_plane){.values = values, .width = 2, .height = 2}});
        tkn_tile transform = map.tiles[0] & ~TKN_TILE_NUMBER_BITS;
        assert_int_equal(drawn[tkn_tile_number(map.tiles[0])], table[i][1]);
        assert_true(transform == turns[table[i][2]] || (mask == 10 && transform == turns[3]));
        free(map.tiles);
    }
    tkn_rules_free(rules);
}

static void drawn_art_beats_turned_art_tile_by_tile(void **state)
{
    (void)state;
    /* A pipe end that may turn, a shaded one that may not, and a lone piece. */
    const tkn_art art[] = {{.mask = 2, .cell = {0, 0}, .symmetry = TKN_SYMMETRY_ROTATE},
                           {.mask = 16, .cell = {1, 0}},
                           {.mask = 0, .cell = {2, 0}}};
    tkn_set set = {.family = TKN_FAMILY_EDGE, .tiles = art, .tile_count = 3};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    tkn_plane plane = typed_plane("0000/0110/0000");
    solved map = solve(rules, (tkn_request){.planes = &plane});
    assert_int_equal(tile_at(&map, 1, 1), 2);
    assert_int_equal(tile_at(&map, 2, 1), 1 | TKN_SWAP_AXES | TKN_FLIP_Y);
    free(map.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static int edge_bits(const tkn_plane *plane, int32_t x, int32_t y, int32_t terrain)
{
    static const tkn_outside extend;
    return (terrain_at(plane, &extend, x, y - 1) == terrain) |
           (terrain_at(plane, &extend, x - 1, y) == terrain) << 1 |
           (terrain_at(plane, &extend, x + 1, y) == terrain) << 2 |
           (terrain_at(plane, &extend, x, y + 1) == terrain) << 3;
}

static void compound_numbers_are_their_fields_side_by_side(void **state)
{
    (void)state;
    seed_random(4);
    const tkn_field two[] = {{.environments = IDS(1, 2)},
                             {.mask = TKN_FAMILY_EDGE, .of = IDS(1)},
                             {.mask = TKN_FAMILY_EDGE, .of = IDS(2)}};
    const tkn_field varied[] = {{.random_bits = 2}, {.mask = TKN_FAMILY_CORNER}};
    const tkn_set sets[] = {{.fields = two, .field_count = 3},
                            {.fields = varied, .field_count = 2, .terrains = IDS(1)},
                            {.layout = "corner-16", .columns = 16, .terrains = IDS(1)}};
    tkn_description description = {.terrain_count = 2};
    tkn_rules *rules[3];
    solved maps[3];
    tkn_plane plane = random_plane(50, 50, 2);
    for (size_t i = 0; i < 3; i++) {
        rules[i] = compile_sets(description, &sets[i], 1);
        maps[i] = solve(rules[i], (tkn_request){.planes = &plane});
        assert_windows_equal_whole(rules[i], 2, 8);
    }
    int seen[4] = {0};
    for (int32_t i = 0; i < 50 * 50; i++) {
        int32_t x = i % 50;
        int32_t y = i / 50;
        int expected = (plane.values[i] - 1) * 256 + edge_bits(&plane, x, y, 1) * 16 +
                       edge_bits(&plane, x, y, 2);
        assert_int_equal(tkn_tile_number(maps[0].tiles[i]), plane.values[i] ? expected : -1);
        assert_int_equal(tkn_tile_number(maps[1].tiles[i]) % 16, tkn_tile_number(maps[2].tiles[i]));
        seen[tkn_tile_number(maps[1].tiles[i]) / 16]++;
    }
    for (size_t i = 0; i < 4; i++) {
        assert_in_range(seen[i], 520, 730);
    }
    for (size_t i = 0; i < 3; i++) {
        free(maps[i].tiles);
        tkn_rules_free(rules[i]);
    }
    free_plane(plane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_winner_is_the_documented_one),
        cmocka_unit_test(a_set_may_have_more_rules_than_a_byte_can_number),
        cmocka_unit_test(windows_equal_the_whole_through_chains_and_columns),
        cmocka_unit_test(a_host_follows_a_guest_in_another_layer),
        cmocka_unit_test(a_host_follows_a_guest_whose_terrain_its_layer_also_draws),
        cmocka_unit_test(the_longest_chain_works_with_columns),
        cmocka_unit_test(the_rotation_table_is_derived),
        cmocka_unit_test(drawn_art_beats_turned_art_tile_by_tile),
        cmocka_unit_test(compound_numbers_are_their_fields_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
