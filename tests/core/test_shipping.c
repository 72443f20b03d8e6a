/* Packed rules and saved maps: round trips, damage, and rules that grow. */
#include "model_map.h"
#include "reseal.h"

typedef struct file {
    uint8_t *bytes;
    size_t size;
} file;

static file pack(const tkn_description *description)
{
    file packed = {0};
    assert_int_equal(tkn_rules_pack(description, NULL, NULL, 0, &packed.size, NULL), TKN_OK);
    packed.bytes = zeroed(packed.size, 1);
    assert_int_equal(
        tkn_rules_pack(description, NULL, packed.bytes, packed.size, &packed.size, NULL), TKN_OK);
    return packed;
}

static file save(const tkn_map *map)
{
    file saved = {0};
    assert_int_equal(tkn_map_save(map, NULL, 0, &saved.size, NULL), TKN_OK);
    saved.bytes = zeroed(saved.size, 1);
    assert_int_equal(tkn_map_save(map, saved.bytes, saved.size, &saved.size, NULL), TKN_OK);
    return saved;
}

/* Whether bytes load. What does load is also used, so that the sanitizers see it. */
typedef bool loader(file bytes, const void *context, tkn_error *error);

static void assert_damage_is_refused(file whole, loader *loads, const void *context, int rounds)
{
    tkn_error error;
    assert_true(loads(whole, context, &error));
    size_t tried = 0;
    size_t refused = 0;
    for (int round = 0; round < rounds; round++) {
        if (skip_round()) {
            continue;
        }
        tried++;
        size_t place = (size_t)random_in(0, (int32_t)whole.size - 1);
        bool cut = round % 4 == 0;
        file damaged = {zeroed(cut ? place + 1 : whole.size, 1), cut ? place : whole.size};
        memcpy(damaged.bytes, whole.bytes, damaged.size);
        damaged.bytes[place] ^= (uint8_t)(round % 2 ? 1 << random_in(0, 7) : random_in(1, 255));
        assert_false(loads(damaged, context, &error));
        assert_int_equal(error.status, TKN_ERROR_INPUT);
        if (damaged.size >= 17) {
            reseal(damaged.bytes, damaged.size);
            bool loaded = loads(damaged, context, &error);
            assert_true(loaded ? !cut : error.status == TKN_ERROR_INPUT);
            refused += !loaded;
        }
        free(damaged.bytes);
    }
    assert_in_range(refused, tried / 4, tried - 1);
}

static void assert_same_tiles(const world *w, const tkn_rules *other)
{
    const tkn_mesh *mesh = w->grid.mesh;
    bool cubes = w->grid.kind == TKN_GRID_CUBE;
    tkn_plane plane = mesh ? random_plane(tkn_mesh_get_info(mesh)->cell_count, 1, WORLD_TERRAINS)
                           : random_plane(20, 24, WORLD_TERRAINS);
    plane.height = cubes ? 6 : plane.height;
    plane.depth = cubes ? 4 : 1;
    const tkn_tile_layer *layer = NULL;
    for (uint32_t i = 0; (layer = tkn_rules_tile_layer(w->rules, i)); i++) {
        tkn_request request = {.tile_layer = i, .planes = &plane, .mesh = mesh, .seed = 5};
        assert_string_equal(layer->name, tkn_rules_tile_layer(other, i)->name);
        if (layer->sprites) {
            sprite_list lists[2] = {solve_sprites(w->rules, request),
                                    solve_sprites(other, request)};
            assert_int_equal(lists[0].count, lists[1].count);
            assert_memory_equal(lists[0].items, lists[1].items,
                                lists[0].count * sizeof(tkn_sprite));
            free(lists[0].items);
            free(lists[1].items);
            continue;
        }
        solved both[2] = {solve(w->rules, request), solve(other, request)};
        tkn_point at;
        for (int32_t cursor = 0; next_point(both[0].area, &cursor, &at);) {
            assert_int_equal(tile_in(&both[0], at), tile_in(&both[1], at));
        }
        free(both[0].tiles);
        free(both[1].tiles);
    }
    free_plane(plane);
}

static void unpacked_rules_choose_the_same_tiles_on_every_grid(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); g++) {
        world *w = new_world(grid, 1);
        file packed = pack(&w->description);
        tkn_rules *rules = tkn_rules_unpack(packed.bytes, packed.size, NULL, NULL);
        free(packed.bytes);
        assert_non_null(rules);
        assert_same_tiles(w, rules);
        tkn_rules_free(rules);
        free_world(w);
    }
}

/* Spelt out from the format in the docs: each field that is not zero is a tag and its value. */
static void the_bytes_are_as_the_docs_give_them(void **state)
{
    (void)state;
    file packed = pack(&(tkn_description){
        .tile_width = 200,
        .layers = &(tkn_layer){.sets = &(tkn_set){.layout = "edge-4x4"}, .set_count = 1},
        .layer_count = 1});
    static const uint8_t width[] = {1, 0x90, 0x03};
    assert_memory_equal(packed.bytes, "TKNR\1", 5);
    assert_memory_equal(packed.bytes + 13, width, sizeof width);
    file again = {memcpy(zeroed(packed.size, 1), packed.bytes, packed.size), packed.size};
    reseal(again.bytes, again.size);
    assert_memory_equal(again.bytes, packed.bytes, packed.size);
    again.bytes[4] = 2;
    tkn_error error;
    assert_null(tkn_rules_unpack(again.bytes, again.size, NULL, &error));
    assert_mentions(&error, "upgrade");
    free(again.bytes);
    free(packed.bytes);
}

static bool unpacks(file bytes, const void *context, tkn_error *error)
{
    tkn_rules *rules = tkn_rules_unpack(bytes.bytes, bytes.size, NULL, error);
    tkn_tile tiles[4096];
    for (uint32_t i = 0; tkn_rules_tile_layer(rules, i); i++) {
        tkn_solve(rules,
                  &(tkn_request){
                      .tile_layer = i, .planes = context, .tiles = tiles, .capacity = COUNT(tiles)},
                  NULL);
    }
    tkn_rules_free(rules);
    return rules != NULL;
}

static void damaged_packs_are_refused(void **state)
{
    (void)state;
    const size_t grids[] = {0, 6, 12};
    tkn_plane plane = random_plane(9, 8, WORLD_TERRAINS);
    for (size_t g = 0; g < COUNT(grids); g++) {
        tkn_grid grid;
        assert_true(grid_at(grids[g], &grid));
        world *w = new_world(grid, 1);
        file packed = pack(&w->description);
        assert_damage_is_refused(packed, unpacks, &plane, 300);
        free(packed.bytes);
        free_world(w);
    }
    free_plane(plane);
}

static model *edited_model(const world *w, map_kind kind)
{
    model *m = new_model(w, kind, (tkn_allocator){0});
    for (int i = 0; i < (m->endless ? 4 : 16); i++) {
        assert_int_equal(take_random_step(m), TKN_OK);
    }
    return m;
}

static void a_saved_map_opens_as_it_was_on_every_grid(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); g++) {
        seed_random(g + 7);
        world *w = new_world(grid, 2);
        model *m = edited_model(w, (map_kind)((g + 1) % MAP_KIND_COUNT));
        file saved = save(m->map);
        tkn_map *opened = tkn_map_open(w->rules, saved.bytes, saved.size,
                                       &(tkn_map_options){.mesh = grid.mesh}, NULL);
        assert_non_null(opened);
        assert_map_equals_model(m, opened);
        file again = save(opened);
        assert_int_equal(again.size, saved.size);
        assert_memory_equal(again.bytes, saved.bytes, saved.size);
        free(again.bytes);
        free(saved.bytes);
        tkn_map_free(opened);
        free_model(m);
        free_world(w);
    }
}

static tkn_map *small_map(const tkn_rules *rules, tkn_terrain_id terrain, tkn_tile pin)
{
    tkn_map *map = tkn_map_new(rules, &(tkn_map_options){.seed = 9}, NULL);
    assert_int_equal(
        tkn_map_paint_box(map, &(tkn_brush){.terrain = terrain}, FLAT(-2, -2, 4, 4), NULL), TKN_OK);
    assert_int_equal(tkn_map_pin(map, 0, (tkn_point){-1, 1, 0}, pin, NULL), TKN_OK);
    return map;
}

static bool opens(file bytes, const void *context, tkn_error *error)
{
    tkn_map *map = tkn_map_open(context, bytes.bytes, bytes.size, NULL, error);
    tkn_tile tiles[64];
    tkn_map_read_tiles(map, 0, FLAT(-4, -4, 8, 8), tiles, COUNT(tiles), NULL);
    tkn_map_set(map, 0, (tkn_point){0}, 1, NULL);
    tkn_map_free(map);
    return map != NULL;
}

static void damaged_maps_are_refused_and_every_allocation_may_fail(void **state)
{
    (void)state;
    tkn_grid grid;
    assert_true(grid_at(0, &grid));
    world *w = new_world(grid, 2);
    tkn_map *map = small_map(w->rules, 2, 3);
    file saved = save(map);
    file packed = pack(&w->description);
    assert_damage_is_refused(saved, opens, w->rules, 3000);
    tkn_map *opened = NULL;
    for (long allowed = 0; !opened; allowed++) {
        ledger book = {.countdown = allowed};
        tkn_allocator allocator = allocator_of(&book);
        tkn_error error = {0};
        tkn_rules *rules = tkn_rules_unpack(packed.bytes, packed.size, &allocator, &error);
        opened = rules ? tkn_map_open(rules, saved.bytes, saved.size, NULL, &error) : NULL;
        assert_int_equal(error.status, book.refused ? TKN_ERROR_MEMORY : TKN_OK);
        tkn_map_free(opened);
        tkn_rules_free(rules);
        assert_int_equal(book.held, 0);
    }
    free(packed.bytes);
    free(saved.bytes);
    tkn_map_free(map);
    free_world(w);
}

static tkn_rules *rules_of(const tkn_terrain *terrains, size_t count, const tkn_sheet *sheets,
                           uint32_t land)
{
    return compile(&(tkn_description){
        .terrains = terrains,
        .terrain_count = count,
        .sheets = sheets,
        .sheet_count = land + 1,
        .layers =
            &(tkn_layer){.sets = &(tkn_set){.layout = "edge-4x4", .sheet = land}, .set_count = 1},
        .layer_count = 1});
}

static void terrains_keep_their_names_and_pins_their_cells_when_rules_grow(void **state)
{
    (void)state;
    const tkn_terrain terrains[] = {{.name = "mud"}, {.name = "sand"}, {.name = "rock"}};
    const tkn_sheet sheets[] = {{.name = "new", .columns = 2, .rows = 3},
                                {.name = "land", .columns = 7, .rows = 9}};
    tkn_rules *before =
        rules_of(terrains + 1, 2, &(tkn_sheet){.name = "land", .columns = 4, .rows = 5}, 0);
    tkn_rules *grown = rules_of(terrains, 3, sheets, 1);
    tkn_rules *shrunk = rules_of(terrains, 2, sheets, 1);
    tkn_map *map = small_map(before, 2, (4 * 4 + 3 + 1) | TKN_FLIP_X);
    file saved = save(map);
    tkn_map *opened = tkn_map_open(grown, saved.bytes, saved.size, NULL, NULL);
    assert_int_equal(tkn_map_terrain(opened, 0, (tkn_point){-2, 1, 0}), 3);
    assert_int_equal(tkn_map_tile(opened, 0, (tkn_point){-1, 1, 0}),
                     (2 * 3 + 4 * 7 + 3 + 1) | TKN_FLIP_X);
    assert_int_equal(tkn_map_get_info(opened)->seed, 9);
    tkn_error error;
    assert_null(tkn_map_open(shrunk, saved.bytes, saved.size, NULL, &error));
    assert_mentions(&error, "\"rock\"");
    free(saved.bytes);
    tkn_map_free(opened);
    tkn_map_free(map);
    tkn_rules_free(shrunk);
    tkn_rules_free(grown);
    tkn_rules_free(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unpacked_rules_choose_the_same_tiles_on_every_grid),
        cmocka_unit_test(the_bytes_are_as_the_docs_give_them),
        cmocka_unit_test(damaged_packs_are_refused),
        cmocka_unit_test(a_saved_map_opens_as_it_was_on_every_grid),
        cmocka_unit_test(damaged_maps_are_refused_and_every_allocation_may_fail),
        cmocka_unit_test(terrains_keep_their_names_and_pins_their_cells_when_rules_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
