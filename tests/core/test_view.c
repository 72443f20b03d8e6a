/* tkn_map_draw against the quads of plain solves. */
#include "worlds.h"

enum { ROOM = 1 << 17, WIDTH = 90, HEIGHT = 80 };

static tkn_quad drawn[ROOM];
static tkn_quad wanted[ROOM];

/* The layers "paths" and "derived" are sorted together, and "scatter" by itself. */
static world *sorted_world(void)
{
    tkn_grid grid;
    assert_true(grid_at(0, &grid));
    world *w = new_world(grid, 1);
    w->layers[1].y_sort = w->layers[2].y_sort = w->layers[4].y_sort = true;
    w->sets[3].symmetry = TKN_SYMMETRY_NONE;
    tkn_rules_free(w->rules);
    w->rules = compile(&w->description);
    return w;
}

static tkn_map *map_of(const world *w, const tkn_plane *plane, tkn_allocator allocator)
{
    tkn_map_options options = {.bounds = box_of_plane(plane), .allocator = allocator};
    tkn_map *map = tkn_map_new(w->rules, &options, NULL);
    assert_int_equal(tkn_map_set_array(map, 0, plane, NULL), TKN_OK);
    return map;
}

static size_t add_layer(const world *w, const tkn_plane *plane, tkn_view view, uint32_t layer,
                        size_t total)
{
    tkn_rect window = view.window;
    tkn_request request = {.tile_layer = layer,
                           .planes = plane,
                           .window = FLAT(window.x, window.y, window.width, window.height)};
    bool sprites = tkn_rules_tile_layer(w->rules, layer)->sprites;
    sprite_list list = sprites ? solve_sprites(w->rules, request) : (sprite_list){0};
    solved grid = sprites ? (solved){0} : solve(w->rules, request);
    tkn_draw_request drawing = {.tile_layer = layer,
                                .window = window,
                                .tiles = grid.tiles,
                                .sprites = list.items,
                                .sprite_count = list.count,
                                .origin = view.origin};
    size_t count = 0;
    assert_int_equal(tkn_make_quads(w->rules, &drawing, wanted + total, ROOM - total, &count, NULL),
                     TKN_OK);
    free(list.items);
    free(grid.tiles);
    return total + count;
}

static void assert_draws_as_solved(const world *w, const tkn_map *map, const tkn_plane *plane,
                                   tkn_view view)
{
    size_t all = tkn_rules_get_info(w->rules)->tile_layer_count;
    size_t end = view.layer_count ? view.first_layer + view.layer_count : all;
    size_t total = 0;
    size_t run = 0;
    for (uint32_t layer = view.first_layer; layer < end; layer++) {
        total = add_layer(w, plane, view, layer, total);
        run = tkn_rules_tile_layer(w->rules, layer)->y_sort ? run : total;
        tkn_sort_quads(wanted + run, total - run);
    }
    size_t count = 0;
    assert_int_equal(tkn_map_draw(map, &view, drawn, total / 2, &count, NULL), TKN_OK);
    assert_int_equal(count, total);
    assert_int_equal(tkn_map_draw(map, &view, drawn, total, &count, NULL), TKN_OK);
    assert_int_equal(count, total);
    assert_memory_equal(drawn, wanted, total * sizeof *drawn);
}

static void a_view_has_its_layers_in_order_and_sorted_ones_interleaved(void **state)
{
    (void)state;
    seed_random(9);
    world *w = sorted_world();
    tkn_plane plane = random_plane(WIDTH, HEIGHT, WORLD_TERRAINS);
    tkn_map *map = map_of(w, &plane, (tkn_allocator){0});
    int32_t all = (int32_t)tkn_rules_get_info(w->rules)->tile_layer_count;
    for (int round = 0; round < 30; round++) {
        int32_t first = random_in(0, all - 1);
        tkn_view view = {
            .first_layer = (uint32_t)first,
            .layer_count = (uint32_t)random_in(0, all - first),
            .window = {random_in(-5, 80), random_in(-5, 70), random_in(1, 12), random_in(1, 12)},
            .origin = {random_in(-99, 99), random_in(-99, 99), 0}};
        assert_draws_as_solved(w, map, &plane, view);
    }
    /* More sprites than it first makes room for. */
    tkn_view scatter = {.first_layer = (uint32_t)all - 1, .window = {0, 0, WIDTH, HEIGHT}};
    assert_in_range(add_layer(w, &plane, scatter, scatter.first_layer, 0), 1025, ROOM);
    assert_draws_as_solved(w, map, &plane, scatter);
    tkn_map_free(map);
    free_plane(plane);
    free_world(w);
}

static void a_view_gives_back_its_memory_and_refuses_what_is_wrong(void **state)
{
    (void)state;
    world *w = sorted_world();
    tkn_plane plane = random_plane(8, 8, WORLD_TERRAINS);
    ledger book = {.countdown = -1};
    tkn_map *map = map_of(w, &plane, allocator_of(&book));
    size_t held = book.held;
    size_t count = 0;
    tkn_error error;
    book.refused = true;
    for (long allowed = 0; book.refused; allowed++) {
        book = (ledger){.countdown = allowed, .held = book.held};
        tkn_status status =
            tkn_map_draw(map, &(tkn_view){.window = {0, 0, 8, 8}}, drawn, ROOM, &count, &error);
        assert_int_equal(status, book.refused ? TKN_ERROR_MEMORY : TKN_OK);
        assert_int_equal(book.held, held);
    }
    book.countdown = -1;
    assert_int_equal(tkn_map_draw(map, NULL, NULL, 0, &count, NULL), TKN_OK);
    assert_int_equal(count, 0);
    assert_int_equal(tkn_map_draw(map, &(tkn_view){.first_layer = 1, .layer_count = UINT32_MAX},
                                  drawn, ROOM, &count, &error),
                     TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "tile layers");
    assert_int_equal(
        tkn_map_draw(map, &(tkn_view){.window = {0, 0, -1, 8}}, drawn, ROOM, &count, &error),
        TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "window");
    assert_int_equal(tkn_map_draw(NULL, NULL, drawn, ROOM, &count, NULL), TKN_ERROR_ARGUMENT);
    tkn_map_free(map);
    free_plane(plane);
    free_world(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_has_its_layers_in_order_and_sorted_ones_interleaved),
        cmocka_unit_test(a_view_gives_back_its_memory_and_refuses_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
