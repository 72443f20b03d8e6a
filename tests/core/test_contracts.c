/* What the headers promise about memory, threads and wrong arguments. */
#include "worlds.h"

#include <math.h>
#include <pthread.h>

static tkn_rules *compile_rich(bool quarter_tiles, const tkn_allocator *allocator, tkn_error *error)
{
    const tkn_frame frames[] = {{{0, 0}, 100}, {{0, 20}, 100}};
    const tkn_art removal = {.mask = 255, .weight = TKN_NONE};
    const tkn_art corner = {.colors = {1}};
    const tkn_pattern pattern = {.tests = &(tkn_pattern_test){.terrains = IDS(1)},
                                 .test_count = 1,
                                 .drawings = &(tkn_drawing){&(tkn_part){{1, 1}, 0, 0}, 1, 0, false},
                                 .drawing_count = 1,
                                 .name = "p"};
    const tkn_set sets[] = {
        {.terrains = IDS(1), .layout = "fill", .origin = {30, 0}},
        {.terrains = IDS(2), .layout = "lpc-3x6", .frames = frames, .frame_count = 2},
        {.terrains = IDS(3),
         .layout = "rpgmaker",
         .origin = {8, 0},
         .tiles = &removal,
         .tile_count = 1},
        {.terrains = IDS(2), .layout = "terraria-grass", .origin = {40, 0}, .blends = IDS(3)},
        {.family = TKN_FAMILY_WANG_CORNER,
         .tiles = &corner,
         .tile_count = 1,
         .symmetry = TKN_SYMMETRY_ROTATE},
        {.fields = (tkn_field[]){{.random_bits = 1}, {.mask = TKN_FAMILY_EDGE}}, .field_count = 2},
        {.patterns = &pattern, .pattern_count = 1},
    };
    const tkn_terrain terrains[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
    tkn_description description = {.quarter_tiles = quarter_tiles,
                                   .terrains = terrains,
                                   .terrain_count = 3,
                                   .layers = &(tkn_layer){.sets = sets, .set_count = COUNT(sets)},
                                   .layer_count = 1};
    return tkn_rules_compile(&description, allocator, error);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    for (int quarter_tiles = 0; quarter_tiles < 2; quarter_tiles++) {
        tkn_rules *rules = NULL;
        ledger book = {0};
        long allowed = 0;
        for (; !rules; allowed++) {
            book = (ledger){.countdown = allowed};
            tkn_error error = {0};
            tkn_allocator allocator = allocator_of(&book);
            rules = compile_rich(quarter_tiles, &allocator, &error);
            assert_int_equal(error.status, rules ? TKN_OK : TKN_ERROR_MEMORY);
            assert_true(rules ? !book.refused : book.held == 0);
        }
        assert_true(allowed > 5);

        assert_windows_equal_whole(rules, 3, 2);
        assert_false(book.refused);
        tkn_rules_free(rules);
        assert_int_equal(book.held, 0);
    }
}

typedef struct band {
    const tkn_rules *rules;
    tkn_request request;
    tkn_status status;
} band;

static void *solve_band(void *user)
{
    band *own = user;
    own->status = tkn_solve(own->rules, &own->request, NULL);
    return NULL;
}

static void threads_share_rules(void **state)
{
    (void)state;
    enum { THREADS = 4, WIDTH = 500, ROWS = 100, BAND_CELLS = WIDTH * ROWS };
    tkn_rules *rules = compile_rich(false, NULL, NULL);
    tkn_plane plane = random_plane(WIDTH, ROWS * THREADS, 3);
    solved whole = solve(rules, (tkn_request){.planes = &plane, .tile_layer = 2});
    tkn_tile *tiles = zeroed((size_t)BAND_CELLS * THREADS, sizeof *tiles);
    pthread_t threads[THREADS];
    band bands[THREADS];
    for (int i = 0; i < THREADS; i++) {
        bands[i] = (band){.rules = rules,
                          .request = {.planes = &plane,
                                      .tile_layer = 2,
                                      .window = FLAT(0, i * ROWS, WIDTH, ROWS),
                                      .tiles = tiles + i * BAND_CELLS,
                                      .capacity = BAND_CELLS}};
        assert_int_equal(pthread_create(&threads[i], NULL, solve_band, &bands[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(bands[i].status, TKN_OK);
    }
    assert_memory_equal(tiles, whole.tiles, sizeof *tiles * BAND_CELLS * THREADS);
    free(tiles);
    free(whole.tiles);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void wrong_requests_write_nothing(void **state)
{
    (void)state;
    tkn_rules *rules = tkn_rules_from_layout("dual-grid", NULL, NULL);
    tkn_plane plane = typed_plane("11/11");
    tkn_tile tiles[9] = {0};
    const struct {
        tkn_request request;
        const char *words;
    } cases[] = {
        {{.planes = &plane, .tiles = tiles, .capacity = 4}, "3x3 tiles"},
        {{.planes = &plane, .capacity = 9}, "NULL"},
        {{.planes = &plane, .tiles = tiles, .capacity = 9, .stride = 2}, "stride"},
        {{.planes = &plane, .tiles = tiles, .capacity = 9, .stride = SIZE_MAX}, "capacity"},
        {{.planes = &plane, .tile_layer = 1}, "no tile layer 1"},
        {{.planes = &plane, .isa = 99}, "instruction set"},
        {{.planes = &plane, .window = FLAT(0, 0, -1, 1)}, "window"},
        {{.planes = &plane, .window = FLAT(INT32_MAX, 0, 2, 1)}, "32-bit"},
        {{.planes = &plane, .bounds = FLAT(0, 0, 9, 2), .window = FLAT(1, 0, 2, 1)}, "column 2"},
        {{.planes = &plane, .outside.top.mode = 9}, "tkn_outside_mode"},
        {{.planes = &plane, .outside.top = {TKN_OUTSIDE_TERRAIN, 300}}, "wide_values"},
        {{.planes = &(tkn_plane){.width = 1, .height = 1}}, "values"},
        {{.planes = &plane, .struct_size = 12345}, "struct_size"},
        {{.tiles = tiles}, "planes[0]"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tkn_error error;
        assert_int_equal(tkn_solve(rules, &cases[i].request, &error), TKN_ERROR_ARGUMENT);
        assert_mentions(&error, cases[i].words);
        assert_int_equal(tkn_solve(rules, &cases[i].request, NULL), TKN_ERROR_ARGUMENT);
        assert_memory_equal(tiles, (tkn_tile[9]){0}, sizeof tiles);
    }
    assert_int_equal(tkn_solve(NULL, NULL, NULL), TKN_ERROR_ARGUMENT);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void wrong_descriptions_say_where_and_why(void **state)
{
    (void)state;
    const struct {
        tkn_set set;
        const char *words;
    } cases[] = {
        {{.layout = "godot-blob-12x5"}, "did you mean \"godot-blob-12x4\""},
        {{.sheet = 0}, "needs a \"layout\""},
        {{.family = TKN_FAMILY_EDGE}, "no tile to draw"},
        {{.layout = "fill", .sheet = 1}, "sheet is 1"},
        {{.layout = "fill", .terrains = IDS(4)}, "terrain 4"},
        {{.layout = "fill", .joins = {NULL, 1}}, "NULL"},
        {{.layout = "fill", .weight = NAN}, "weight"},
        {{.layout = "fill", .origin = {-1, 0}}, "left of sheet"},
        {{.layout = "fill", .origin = {INT32_MAX, 0}}, "column"},
        {{.layout = "fill", .frames = &(tkn_frame){{0, 0}, 0}, .frame_count = 1}, "time"},
        {{.layout = "blob-47", .invert = true}, "corner sets"},
        {{.layout = "blob-47", .tiles = &(tkn_art){.mask = 1}, .tile_count = 1}, "blob mask 1"},
        {{.layout = "edge-16", .tiles = &(tkn_art){.mask = 5}, .tile_count = 1}, "T=2 L=8"},
        {{.layout = "edge-16", .bits = {{0, 1, 0, 1, 2, 0, 4, 0}}}, "power of two"},
        {{.layout = "sub-blob"}, "subtiles"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tkn_error error;
        tkn_layer layer = {.sets = &cases[i].set, .set_count = 1};
        tkn_description description = {.layers = &layer, .layer_count = 1};
        assert_null(tkn_rules_compile(&description, NULL, &error));
        assert_mentions(&error, "layers[0].sets[0]: ");
        assert_mentions(&error, cases[i].words);
        assert_null(tkn_rules_compile(&description, NULL, NULL));
    }
    assert_null(tkn_rules_compile(NULL, NULL, NULL));
    assert_null(tkn_rules_from_layout(NULL, NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(threads_share_rules),
        cmocka_unit_test(wrong_requests_write_nothing),
        cmocka_unit_test(wrong_descriptions_say_where_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
