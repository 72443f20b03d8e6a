/* Worlds keep their rules on any seed. Given the path of a theme, it checks that instead. */
#include "world_rules.h"
#include "worlds.h"

#include <stdio.h>
#include <tileknit/themes.h>

#define WEIGHTS(...)                                                                  \
    {                                                                                 \
        (const tkn_weight[]){__VA_ARGS__}, COUNT(((const tkn_weight[]){__VA_ARGS__})) \
    }

enum { DEEP = 1, OPEN, SHALLOW, SAND, GRASS, ROCK, MARSH, STREAM, ROAD, BRIDGE, LANE, WOOD, FOG };
enum { GROUND, WAYS, COVER, SKY };
enum { CASTLE, PORT, HUT };

static const char *theme_path;
static const tkn_tile any_tile = 1;

static const tkn_band water[] = {{SHALLOW, .height = {0, 1200}}, {.terrain = DEEP}};
static const tkn_band bands[] = {{ROCK, .height = {8000, TKN_WHOLE}},
                                 {MARSH, .moisture = {8500, TKN_WHOLE}},
                                 {GRASS, WOOD, .moisture = {5500, TKN_WHOLE}},
                                 {.terrain = GRASS}};
static const tkn_place_kind places[] = {
    {{"castle", 2, 2, &any_tile, 1}, .minimum = 1, .maximum = 2, .coast = {2, 255}},
    {{"port", 1, 1, &any_tile, 1}, .minimum = 1, .port = true},
    {{"hut", 1, 1, &any_tile, 1}, .weight = 3, .on = IDS(GRASS, WOOD)}};
static const tkn_doodad_kind doodads[] = {
    {{"boulder", 2, 2, &any_tile, 1}, .on = WEIGHTS({GRASS, 1000}, {ROCK, 3000})},
    {{"shell", 1, 1, &any_tile, 1},
     .on = WEIGHTS({SAND, 2000}),
     .regions = WEIGHTS({PORT, 300}, {TKN_NONE, 0})}};

/* It names neither the open water nor the sand that its rules need between its terrains. */
static const tkn_world_theme sparse_theme = {
    .land = {.cover_plane = COVER,
             .water = water,
             .water_count = COUNT(water),
             .bands = bands,
             .band_count = COUNT(bands)},
    .rivers = {.plane = GROUND, .terrain = STREAM},
    .places = places,
    .place_count = COUNT(places),
    .roads = {WAYS, ROAD, BRIDGE, .lane = LANE, .costs = WEIGHTS({ROCK, 50})},
    .doodads = doodads,
    .doodad_count = COUNT(doodads),
    .clouds = {SKY, FOG}};

static const tkn_terrain_id pairs[][2] = {{DEEP, OPEN},   {OPEN, SHALLOW}, {SHALLOW, SAND},
                                          {SAND, GRASS},  {GRASS, ROCK},   {GRASS, MARSH},
                                          {GRASS, STREAM}};

/* A Wang set with tiles only for those pairs, and no saddles; woods that are never one cell thick;
 * and fog without saddles. */
static tkn_rules *make_sparse(size_t pair_count, tkn_rules *(*make)(const tkn_description *))
{
    static const int corners[] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};
    static const int32_t thick[] = {208, 248, 104, 214, 255, 107, 22, 31, 11, 127, 223, 251, 254};
    tkn_art mixes[COUNT(pairs) * 16] = {0};
    tkn_art woods[COUNT(thick)] = {0};
    tkn_art fogs[16] = {0};
    size_t mix_count = 0;
    size_t fog_count = 0;
    for (int32_t mask = 0; mask < 16; mask++) {
        for (size_t pair = 0; pair < pair_count && mask != 6 && mask != 9; pair++, mix_count++) {
            mixes[mix_count].cell = (tkn_cell){mask, (int32_t)pair};
            for (int i = 0; i < 4; i++) {
                mixes[mix_count].colors[corners[i]] = pairs[pair][mask >> i & 1];
            }
        }
        if (mask != 0 && mask != 6 && mask != 9) {
            fogs[fog_count++] = (tkn_art){.mask = mask, .cell = {mask, 8}};
        }
    }
    for (size_t i = 0; i < COUNT(thick); i++) {
        woods[i] = (tkn_art){.mask = thick[i], .cell = {(int32_t)i, 9}};
    }
    const tkn_set sets[] = {
        {.family = TKN_FAMILY_WANG_CORNER, .tiles = mixes, .tile_count = mix_count},
        {.terrains = IDS(ROAD, BRIDGE, LANE), .layout = "edge-4x4"},
        {.terrains = IDS(WOOD),
         .family = TKN_FAMILY_BLOB,
         .tiles = woods,
         .tile_count = COUNT(woods)},
        {.terrains = IDS(FOG),
         .family = TKN_FAMILY_CORNER,
         .tiles = fogs,
         .tile_count = fog_count}};
    const tkn_layer layers[] = {{"ground", GROUND, .sets = sets, .set_count = 1},
                                {"ways", WAYS, .sets = sets + 1, .set_count = 1},
                                {"cover", COVER, .sets = sets + 2, .set_count = 1},
                                {"sky", SKY, .sets = sets + 3, .set_count = 1}};
    static const tkn_terrain terrains[] = {
        {.name = "deep"},  {.name = "open"},   {.name = "shallow"}, {.name = "sand"},
        {.name = "grass"}, {.name = "rock"},   {.name = "marsh"},   {.name = "stream"},
        {.name = "road"},  {.name = "bridge"}, {.name = "lane"},    {.name = "wood"},
        {.name = "fog"}};
    static const tkn_plane_description planes[] = {
        {.name = "ground"}, {.name = "ways"}, {.name = "cover"}, {.name = "sky"}};
    return make(&(tkn_description){.terrains = terrains,
                                   .terrain_count = COUNT(terrains),
                                   .planes = planes,
                                   .plane_count = COUNT(planes),
                                   .layers = layers,
                                   .layer_count = COUNT(layers)});
}

static tkn_rules *compile_sparse(size_t pair_count)
{
    return make_sparse(pair_count, compile);
}

/* As two lines of hexadecimal, for the JavaScript package to reproduce the pinned worlds with. */
static tkn_rules *print_packed(const tkn_description *description)
{
    static uint8_t bytes[2][1 << 16];
    size_t sizes[2] = {0};
    tkn_rules_pack(description, NULL, bytes[0], sizeof bytes[0], &sizes[0], NULL);
    tkn_world_theme_pack(&sparse_theme, bytes[1], sizeof bytes[1], &sizes[1], NULL);
    for (size_t which = 0; which < 2; which++) {
        for (size_t i = 0; i < sizes[which] && i < sizeof bytes[0]; i++) {
            printf("%02x", bytes[which][i]);
        }
        printf("\n");
    }
    return NULL;
}

static tkn_world *generate(const tkn_rules *rules, const tkn_world_theme *theme, uint64_t seed,
                           int32_t width, int32_t height)
{
    tkn_error error;
    tkn_world *made = tkn_world_generate(
        rules, theme, &(tkn_world_options){.width = width, .height = height, .seed = seed}, &error);
    if (!made) {
        fail_msg("seed %llu at %dx%d: %s", (unsigned long long)seed, width, height, error.message);
    }
    return made;
}

static void check_seeds(const tkn_rules *rules, tkn_world_theme theme, int32_t count,
                        int32_t smallest)
{
    world_census census = {0};
    seed_random(8);
    for (int32_t seed = 0; seed < count; seed++) {
        if (count > 100 && skip_round()) {
            continue;
        }
        int32_t most = seed % 7 == 0 ? smallest : seed % 51 == 1 ? 160 : 72;
        int32_t width = random_in(smallest, most);
        theme.land.shape = seed % 3;
        tkn_world_options options = {
            .width = width, .height = random_in(smallest, most), .seed = (uint64_t)seed};
        tkn_world *made = tkn_world_new(rules, &theme, &options, NULL);
        assert_world_keeps_rules(made, &census);
        tkn_world_free(made);
    }
    print_message(
        "%zu worlds: %zu rivers, %zu bridges (%zu askew), %zu ports, %zu sea links, %zu loops\n",
        census.worlds, census.rivers, census.bridges, census.askew_bridges, census.ports,
        census.sea_links, census.loops);
    size_t few = census.worlds / 8;
    assert_true(census.rivers > few && census.bridges > few && census.ports > few);
    assert_true(census.sea_links > few && census.loops > few && census.large_doodads > few);
    assert_true(census.askew_bridges < census.worlds / 10);
}

static void five_hundred_seeds_keep_the_rules(void **state)
{
    (void)state;
    tkn_theme *theme = tkn_theme_load(theme_path, NULL, NULL);
    assert_non_null(theme);
    check_seeds(theme->rules, theme->world, 510, 24);
    tkn_theme_free(theme);
}

static void sparse_rules_miss_no_tile(void **state)
{
    (void)state;
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    check_seeds(rules, sparse_theme, 90, 32);

    /* The same again without the solver: each vertex has one of the pairs, and is no saddle. */
    tkn_world *made = generate(rules, &sparse_theme, 1, 100, 70);
    const uint8_t *ground = tkn_world_get_info(made)->planes[GROUND].values;
    bool seen[COUNT(pairs)] = {0};
    for (size_t i = 0; i < 100 * 69; i++) {
        const uint8_t four[] = {ground[i], ground[i + (i % 100 < 99)], ground[i + 100],
                                ground[i + 100 + (i % 100 < 99)]};
        bool drawn = false;
        for (size_t pair = 0; pair < COUNT(pairs); pair++) {
            int masks[2] = {0};
            for (int corner = 0; corner < 8; corner++) {
                masks[corner / 4] |= (four[corner % 4] == pairs[pair][corner / 4]) << corner % 4;
            }
            drawn |= masks[0] + masks[1] == 15 && masks[0] != 6 && masks[0] != 9;
            seen[pair] |= masks[0] && masks[1];
        }
        assert_true(drawn);
    }
    assert_true(seen[0] && seen[1] && seen[2] && seen[3] && seen[4] && seen[5]);
    tkn_world_free(made);
    tkn_rules_free(rules);

    tkn_error error;
    rules = compile_sparse(4);
    assert_null(tkn_world_generate(rules, &sparse_theme, NULL, &error));
    assert_mentions(&error,
                    "no chain of transitions in the rules leads from \"rock\" to \"shallow\"");
    tkn_rules_free(rules);
}

static uint32_t fold(uint32_t hash, int64_t value)
{
    return (hash ^ (uint32_t)value) * 16777619U;
}

static uint32_t fold_object(uint32_t hash, const tkn_world_object *object)
{
    return fold(fold(fold(hash, object->kind), object->footprint.x), object->footprint.y);
}

static uint32_t hash_of(const tkn_world *made)
{
    const tkn_world_info *w = tkn_world_get_info(made);
    uint32_t hash = 2166136261U;
    for (int32_t i = 0; i < w->width * w->height; i++) {
        hash = fold(fold(fold(fold(hash, w->heights[i]), w->moisture[i]), w->features[i]),
                    w->owners[i]);
        for (size_t plane = 0; plane < tkn_rules_get_info(w->rules)->plane_count; plane++) {
            hash = fold(hash, w->planes[plane].values[i]);
        }
    }
    for (size_t i = 0; i < w->place_count + w->doodad_count; i++) {
        hash = fold_object(hash, i < w->place_count ? &w->places[i].object
                                                    : &w->doodads[i - w->place_count]);
    }
    for (size_t i = 0; i < w->link_count; i++) {
        hash = fold(fold(fold(hash, w->links[i].from), w->links[i].to),
                    (int64_t)w->links[i].path.count);
    }
    return hash;
}

/* These are not derived: they only pin what players' seeds give, on every platform. */
static void one_seed_gives_one_world(void **state)
{
    (void)state;
    static const uint32_t pinned[] = {0x86B58FD4, 0x2A08A0BB, 0x1B243B0E};
    static const uint64_t seeds[] = {0, 7, UINT64_MAX};
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    tkn_world_theme theme = sparse_theme;
    for (theme.land.shape = 0; theme.land.shape < 3; theme.land.shape++) {
        tkn_world *made = generate(rules, &theme, seeds[theme.land.shape], 96, 61);
        assert_int_equal(hash_of(made), pinned[theme.land.shape]);
        tkn_world_free(made);
    }
    tkn_rules_free(rules);
}

static void stages_run_by_themselves(void **state)
{
    (void)state;
    tkn_error error;
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    tkn_world *staged = tkn_world_new(rules, &sparse_theme, NULL, NULL);
    assert_int_equal(tkn_world_make_regions(staged, NULL), TKN_OK);
    assert_int_equal(tkn_world_get_info(staged)->region_count, 5 * 4);
    assert_int_equal(tkn_world_make_places(staged, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "after the land");
    assert_int_equal(tkn_world_make_land(staged, NULL), TKN_OK);
    assert_int_equal(tkn_world_make_land(staged, NULL), TKN_ERROR_ARGUMENT);
    assert_int_equal(tkn_world_make_places(staged, NULL), TKN_OK);
    assert_int_equal(tkn_world_make_roads(staged, NULL), TKN_OK);
    assert_int_equal(tkn_world_make_doodads(staged, NULL), TKN_OK);
    tkn_world *whole = generate(rules, &sparse_theme, 0, 64, 48);
    assert_int_equal(hash_of(staged), hash_of(whole));

    tkn_world *wild = tkn_world_new(rules, &sparse_theme, NULL, NULL);
    assert_int_equal(tkn_world_make_land(wild, NULL) + tkn_world_make_doodads(wild, NULL), TKN_OK);
    assert_true(tkn_world_get_info(wild)->doodad_count > 0);
    assert_int_equal(tkn_world_set_clouds(wild, NULL, 0, NULL), TKN_ERROR_ARGUMENT);
    tkn_world_free(wild);
    tkn_world_free(whole);
    tkn_world_free(staged);
    tkn_rules_free(rules);
}

static void it_loads_into_a_live_map(void **state)
{
    (void)state;
    tkn_theme *theme = tkn_theme_load(NULL, NULL, NULL);
    tkn_world *made = generate(theme->rules, &theme->world, 3, 70, 64);
    const tkn_world_info *w = tkn_world_get_info(made);
    assert_int_equal(tkn_world_set_clouds(made, NULL, 0, NULL), TKN_OK);
    assert_int_equal(tkn_world_set_clouds(made, &w->places->region, 1, NULL), TKN_OK);
    for (int32_t i = 0; i < w->width * w->height; i++) {
        assert_int_equal(w->planes[w->theme->clouds.plane].values[i],
                         w->owners[i] == w->places->region ? TKN_EMPTY : w->theme->clouds.terrain);
    }
    tkn_map *map = tkn_world_map(made, NULL, NULL);
    assert_int_equal(tkn_map_get_info(map)->undo_count, 0);
    for (uint32_t layer = 0; tkn_rules_tile_layer(theme->rules, layer); layer++) {
        solved fresh =
            solve(theme->rules,
                  (tkn_request){.tile_layer = layer,
                                .planes = w->planes,
                                .seed = 3,
                                .plane_count = tkn_rules_get_info(theme->rules)->plane_count});
        size_t count = (size_t)fresh.area.width * (size_t)fresh.area.height;
        tkn_tile *live = zeroed(count, sizeof *live);
        assert_int_equal(tkn_map_read_tiles(map, layer, fresh.area, live, count, NULL), TKN_OK);
        assert_memory_equal(live, fresh.tiles, count * sizeof *live);
        free(live);
        free(fresh.tiles);
    }
    tkn_map_free(map);
    tkn_world_free(made);
    tkn_theme_free(theme);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    long allowed = 0;
    for (bool done = false; !done; allowed++) {
        ledger book = {.countdown = allowed};
        tkn_error error = {0};
        tkn_world_options options = {.width = 48, .height = 40, .allocator = allocator_of(&book)};
        tkn_world *made = tkn_world_generate(rules, &sparse_theme, &options, &error);
        tkn_map *map =
            made && tkn_world_set_clouds(made, NULL, 0, &error) == TKN_OK
                ? tkn_world_map(made, &(tkn_map_options){.allocator = options.allocator}, &error)
                : NULL;
        done = map != NULL;
        assert_int_equal(error.status, done ? TKN_OK : TKN_ERROR_MEMORY);
        assert_int_equal(book.refused, !done);
        tkn_map_free(map);
        tkn_world_free(made);
        assert_int_equal(book.held, 0);
    }
    assert_true(allowed > 20);
    tkn_rules_free(rules);
}

/* Level land, wholly grass, with water only where a test digs it. */
static tkn_world_theme plain_theme(uint16_t *heights, size_t side)
{
    for (size_t i = 0; i < side * side; i++) {
        heights[i] = 40000;
    }
    tkn_world_theme theme = {.land = sparse_theme.land, .roads = sparse_theme.roads};
    theme.land.heightmap = (tkn_heightmap){heights, (int32_t)side, (int32_t)side, 0};
    theme.land.bands = &bands[COUNT(bands) - 1];
    theme.land.band_count = 1;
    return theme;
}

static void a_required_place_says_why_it_cannot_fit(void **state)
{
    (void)state;
    static const tkn_terrain_id rock = ROCK;
    static const struct {
        tkn_place_kind kind;
        const char *words;
    } cases[] = {{{{"hall", 16, 9, NULL, 0}, .minimum = 1},
                  "needs 1 of \"hall\", but no region has room for 16x9"},
                 {{{.name = "mine"}, .minimum = 1, .on = {&rock, 1}}, "1x1 cells of land on rock;"},
                 {{{.name = "mine"}, .minimum = 1, .beside = {&rock, 1}}, "beside rock;"},
                 {{{.name = "hut"}, .minimum = 1, .coast = {1, 3}}, "1 to 3 cells from the coast;"},
                 {{{.name = "port"}, .minimum = 1, .port = true}, "with the sea along one side;"},
                 {{{.name = "hut"}, .minimum = 10}, "fits only 9 of the 9 regions;"}};
    uint16_t heights[24 * 24];
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    tkn_world_theme theme = plain_theme(heights, 24);
    theme.place_count = 1;
    for (size_t i = 0; i < COUNT(cases); i++) {
        tkn_error error;
        theme.places = &cases[i].kind;
        assert_null(tkn_world_generate(rules, &theme, NULL, &error));
        assert_int_equal(error.status, TKN_ERROR_INPUT);
        assert_mentions(&error, cases[i].words);
    }

    /* Only the corner region will do for the second kind, so the first has to leave it free. */
    const tkn_place_kind rivals[] = {{{.name = "hut"}, .minimum = 8},
                                     {{.name = "well"}, .minimum = 1, .coast = {1, 1}}};
    heights[0] = 0;
    theme.places = rivals;
    theme.place_count = COUNT(rivals);
    for (uint64_t seed = 0; seed < 10; seed++) {
        tkn_world *made = generate(rules, &theme, seed, 24, 24);
        assert_int_equal(tkn_world_get_info(made)->places[8].region, 0);
        tkn_world_free(made);
    }
    tkn_rules_free(rules);
}

/* The pairs of cells side by side that both have a doodad, over what chance alone would give. */
static double clumpiness(const tkn_world_info *w)
{
    double both = 0;
    for (int32_t i = 1; i < w->width * w->height; i++) {
        both += (w->features[i - 1] & w->features[i] & TKN_FEATURE_DOODAD) != 0;
    }
    return both * w->width * w->height / (double)w->doodad_count / (double)w->doodad_count;
}

static void weights_hold(void **state)
{
    (void)state;
    const tkn_place_kind kinds[] = {{{.name = "few"}, .weight = 1},
                                    {{.name = "many"}, .weight = 4},
                                    {{.name = "none"}, .weight = TKN_NONE}};
    tkn_doodad_kind tree = {{.name = "tree"},
                            .on = WEIGHTS({GRASS, 400}),
                            .clump = TKN_NONE,
                            .regions = WEIGHTS({0, 300})};
    uint16_t height = 0;
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    tkn_world_theme theme = plain_theme(&height, 1);
    theme.places = kinds;
    theme.place_count = COUNT(kinds);
    theme.doodads = &tree;
    theme.doodad_count = 1;
    tkn_world *made = generate(rules, &theme, 1, 360, 360);
    const tkn_world_info *w = tkn_world_get_info(made);
    size_t counts[3] = {0};
    size_t open_cells[2] = {0};
    size_t trees[2] = {0};
    for (size_t i = 0; i < w->place_count; i++) {
        counts[w->places[i].object.kind]++;
    }
    assert_int_equal(counts[0] + counts[1], 900);
    assert_in_range(counts[0], 180 - 40, 180 + 40);
    for (int32_t i = 0; i < 360 * 360; i++) {
        uint32_t kind = w->places[w->regions[w->owners[i]].place].object.kind;
        open_cells[kind] += !(w->features[i] & (TKN_FEATURE_ROAD | TKN_FEATURE_PLACE));
        trees[kind] += w->features[i] == TKN_FEATURE_DOODAD;
    }
    assert_in_range(trees[0] * TKN_WHOLE / open_cells[0], 1100, 1300);
    assert_in_range(trees[1] * TKN_WHOLE / open_cells[1], 370, 430);
    /* A triangulation has two spare links for each place, and at most 40% of those are kept. */
    assert_in_range(w->link_count, 900 + 90, 900 + 2 * 900 * 4 / 10);
    tkn_world_free(made);

    theme.place_count = tree.regions.count = 0;
    for (tree.clump = TKN_NONE; tree.clump < 1; tree.clump++) {
        made = generate(rules, &theme, 1, 256, 256);
        w = tkn_world_get_info(made);
        assert_in_range(w->doodad_count * TKN_WHOLE / 256 / 256, 330, 470);
        assert_true(tree.clump == TKN_NONE ? clumpiness(w) < 1.3 : clumpiness(w) > 2);
        tkn_world_free(made);
    }
    tkn_rules_free(rules);
}

static size_t road_cells_on_rock(const tkn_rules *rules, const tkn_world_theme *theme)
{
    tkn_world *made = generate(rules, theme, 2, 160, 160);
    const tkn_world_info *w = tkn_world_get_info(made);
    size_t count = 0;
    for (int32_t i = 0; i < w->width * w->height; i++) {
        count += w->features[i] == TKN_FEATURE_ROAD && w->planes[GROUND].values[i] == ROCK;
    }
    assert_true(theme->roads.loops != TKN_NONE || w->link_count == w->place_count - 1);
    tkn_world_free(made);
    return count;
}

static void roads_follow_cheap_ground(void **state)
{
    (void)state;
    tkn_rules *rules = compile_sparse(COUNT(pairs));
    tkn_world_theme theme = sparse_theme;
    theme.roads.loops = TKN_NONE;
    size_t when_dear = road_cells_on_rock(rules, &theme);
    theme.roads.costs.count = 0;
    assert_true(when_dear * 3 < road_cells_on_rock(rules, &theme));
    tkn_rules_free(rules);
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_seeds_keep_the_rules),
        cmocka_unit_test(sparse_rules_miss_no_tile),
        cmocka_unit_test(one_seed_gives_one_world),
        cmocka_unit_test(stages_run_by_themselves),
        cmocka_unit_test(it_loads_into_a_live_map),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_required_place_says_why_it_cannot_fit),
        cmocka_unit_test(weights_hold),
        cmocka_unit_test(roads_follow_cheap_ground),
    };
    if (count > 1 && strcmp(words[1], "--print-packed") == 0) {
        make_sparse(COUNT(pairs), print_packed);
        return 0;
    }
    if (count > 1) {
        theme_path = words[1];
        cmocka_set_test_filter("five_hundred_seeds*");
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
