#include "support.h"

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed;
}

int32_t random_in(int32_t low, int32_t high)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)(low + (int64_t)((random_state >> 32) % (uint64_t)((int64_t)high - low + 1)));
}

tkn_outside random_outside(int32_t terrain_count)
{
    tkn_outside_side sides[4];
    for (size_t i = 0; i < COUNT(sides); i++) {
        sides[i].mode = random_in(TKN_OUTSIDE_EXTEND, TKN_OUTSIDE_TERRAIN);
        sides[i].terrain = (tkn_terrain_id)random_in(0, terrain_count);
    }
    return (tkn_outside){sides[0], sides[1], sides[2], sides[3], sides[1], sides[2]};
}

bool skip_round(void)
{
#ifdef __SANITIZE_ADDRESS__
    static unsigned round;
    return round++ % 5 != 0;
#else
    return false;
#endif
}

void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

tkn_plane random_plane(int32_t width, int32_t height, int32_t highest)
{
    uint8_t *values = zeroed((size_t)width * (size_t)height, 1);
    for (int32_t i = 0; i < width * height; i++) {
        int32_t from = random_in(0, 3);
        values[i] = from == 0 && i > 0        ? values[i - 1]
                    : from == 1 && i >= width ? values[i - width]
                                              : (uint8_t)random_in(0, highest);
    }
    return (tkn_plane){.values = values, .width = width, .height = height};
}

tkn_plane typed_plane(const char *rows)
{
    uint8_t *values = zeroed(strlen(rows), 1);
    tkn_plane plane = {.values = values, .width = (int32_t)strcspn(rows, "/"), .height = 1};
    for (; *rows; rows++) {
        if (*rows == '/') {
            plane.height++;
        } else {
            *values++ = (uint8_t)(*rows - '0');
        }
    }
    return plane;
}

void free_plane(tkn_plane plane)
{
    free((void *)plane.values);
    free((void *)plane.wide_values);
}

static int32_t bring_inside(int32_t at, int32_t size, tkn_outside_side side)
{
    while (side.mode == TKN_OUTSIDE_WRAP && (at < 0 || at >= size)) {
        at += at < 0 ? size : -size;
    }
    return at < 0 ? 0 : at >= size ? size - 1 : at;
}

int32_t terrain_at(const tkn_plane *plane, const tkn_outside *outside, int32_t x, int32_t y)
{
    x -= plane->x;
    y -= plane->y;
    tkn_outside_side down = y < 0 ? outside->top : outside->bottom;
    tkn_outside_side across = x < 0 ? outside->left : outside->right;
    if ((y < 0 || y >= plane->height) && down.mode == TKN_OUTSIDE_TERRAIN) {
        return down.terrain;
    }
    if ((x < 0 || x >= plane->width) && across.mode == TKN_OUTSIDE_TERRAIN) {
        return across.terrain;
    }
    int32_t index =
        bring_inside(y, plane->height, down) * plane->width + bring_inside(x, plane->width, across);
    return plane->values ? plane->values[index] : plane->wide_values[index];
}

tkn_rules *compile(const tkn_description *description)
{
    tkn_error error;
    tkn_rules *rules = tkn_rules_compile(description, NULL, &error);
    if (!rules) {
        fail_msg("%s", error.message);
    }
    return rules;
}

tkn_rules *compile_sets(tkn_description description, const tkn_set *sets, size_t count)
{
    static const tkn_terrain unnamed[1000];
    tkn_layer layer = {.sets = sets, .set_count = count};
    description.terrains = unnamed;
    description.layers = &layer;
    description.layer_count = 1;
    return compile(&description);
}

solved solve(const tkn_rules *rules, tkn_request request)
{
    tkn_box area = request.window.width ? request.window : tkn_solve_extent(rules, &request);
    int32_t split = tkn_rules_get_info(rules)->tiles_per_cell;
    area = (tkn_box){area.x * split,      area.y * split, area.width * split,
                     area.height * split, area.z,         area.depth ? area.depth : 1};
    request.capacity = (size_t)area.width * (size_t)area.height * (size_t)area.depth;
    request.tiles = zeroed(request.capacity, sizeof(tkn_tile));
    memset(request.tiles, 0xAB, request.capacity * sizeof(tkn_tile));
    tkn_error error;
    if (tkn_solve(rules, &request, &error) != TKN_OK) {
        fail_msg("%s", error.message);
    }
    return (solved){area, request.tiles};
}

tkn_tile tile_in(const solved *result, tkn_point at)
{
    tkn_box area = result->area;
    return box_holds(area, at)
               ? result->tiles[((at.z - area.z) * area.height + at.y - area.y) * area.width + at.x -
                               area.x]
               : TKN_NO_TILE;
}

tkn_tile tile_at(const solved *result, int32_t x, int32_t y)
{
    return tile_in(result, (tkn_point){x, y, 0});
}

bool box_holds(tkn_box box, tkn_point at)
{
    return at.x >= box.x && at.y >= box.y && at.z >= box.z && at.x - box.x < box.width &&
           at.y - box.y < box.height && at.z - box.z < box.depth;
}

bool next_point(tkn_box box, int32_t *cursor, tkn_point *at)
{
    int32_t index = (*cursor)++;
    if (index >= box.width * box.height * box.depth) {
        return false;
    }
    *at = (tkn_point){box.x + index % box.width, box.y + index / box.width % box.height,
                      box.z + index / box.width / box.height};
    return true;
}

tkn_box box_of_plane(const tkn_plane *plane)
{
    return (tkn_box){plane->x,      plane->y, plane->width,
                     plane->height, plane->z, plane->depth ? plane->depth : 1};
}

int32_t terrain_in(const tkn_plane *plane, const tkn_outside *outside, tkn_point at)
{
    int32_t depth = box_of_plane(plane).depth;
    int32_t z = at.z - plane->z;
    const tkn_outside_side *side = z < 0 ? &outside->below : z >= depth ? &outside->above : NULL;
    if (side && side->mode == TKN_OUTSIDE_TERRAIN) {
        return side->terrain;
    }
    z = !side                            ? z
        : side->mode == TKN_OUTSIDE_WRAP ? (z % depth + depth) % depth
        : z < 0                          ? 0
                                         : depth - 1;
    tkn_plane slice = *plane;
    slice.values += z * plane->width * plane->height;
    return terrain_at(&slice, outside, at.x, at.y);
}

sprite_list solve_sprites(const tkn_rules *rules, tkn_request request)
{
    sprite_list list = {0};
    tkn_error error;
    if (tkn_solve_sprites(rules, &request, NULL, 0, &list.count, &error) != TKN_OK) {
        fail_msg("%s", error.message);
    }
    list.items = zeroed(list.count, sizeof *list.items);
    size_t count = 0;
    assert_int_equal(tkn_solve_sprites(rules, &request, list.items, list.count, &count, NULL),
                     TKN_OK);
    assert_int_equal(count, list.count);
    return list;
}

void assert_mentions(const tkn_error *error, const char *words)
{
    if (!strstr(error->message, words)) {
        fail_msg("\"%s\" is not in: %s", words, error->message);
    }
}

/* A whole layer of either kind. */
typedef struct whole_layer {
    solved grid;
    sprite_list sprites;
} whole_layer;

static void assert_sprites_part_of(sprite_list whole, const tkn_rules *rules, tkn_request request)
{
    sprite_list part = solve_sprites(rules, request);
    tkn_box window = request.window;
    size_t matched = 0;
    for (const tkn_sprite *at = whole.items; at < whole.items + whole.count; at++) {
        if (window.width == 0 || (at->x >= window.x && at->x < window.x + window.width &&
                                  at->y >= window.y && at->y < window.y + window.height)) {
            assert_true(matched < part.count);
            assert_memory_equal(at, &part.items[matched++], sizeof *at);
        }
    }
    assert_int_equal(matched, part.count);
    free(part.items);
}

static void assert_part_of(const whole_layer *whole, const tkn_rules *rules, tkn_request request)
{
    if (whole->sprites.items) {
        assert_sprites_part_of(whole->sprites, rules, request);
        return;
    }
    solved part = solve(rules, request);
    tkn_point at;
    for (int32_t cursor = 0; next_point(part.area, &cursor, &at);) {
        assert_int_equal(tile_in(&part, at), tile_in(&whole->grid, at));
    }
    free(part.tiles);
}

/* A 16-bit copy of just what a window can reach, with room between its rows. */
static tkn_plane cut_out(const tkn_plane *whole, tkn_box box)
{
    static const tkn_outside extend;
    tkn_plane part = {.x = box.x,
                      .y = box.y,
                      .z = box.z,
                      .width = box.width,
                      .height = box.height,
                      .depth = box.depth};
    part.stride = (size_t)part.width + 3;
    uint16_t *values = zeroed(part.stride * (size_t)(box.height * box.depth), sizeof *values);
    tkn_point at;
    for (int32_t cursor = 0; next_point(box, &cursor, &at);) {
        values[(size_t)((at.z - box.z) * box.height + at.y - box.y) * part.stride +
               (size_t)(at.x - box.x)] = (uint16_t)terrain_in(whole, &extend, at);
    }
    part.wide_values = values;
    return part;
}

static void check_layer_windows(const tkn_rules *rules, tkn_request request)
{
    const tkn_plane *plane = request.planes;
    const tkn_outside *outside = &request.outside;
    bool wraps = outside->top.mode == TKN_OUTSIDE_WRAP || outside->left.mode == TKN_OUTSIDE_WRAP ||
                 outside->right.mode == TKN_OUTSIDE_WRAP ||
                 outside->bottom.mode == TKN_OUTSIDE_WRAP;
    request.isa = TKN_ISA_SCALAR;
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, request.tile_layer);
    whole_layer whole = {.grid = layer->sprites ? (solved){{0}, NULL} : solve(rules, request),
                         .sprites =
                             layer->sprites ? solve_sprites(rules, request) : (sprite_list){0}};
    tkn_box all = tkn_solve_extent(rules, &request);
    for (request.isa = 0; request.isa < TKN_ISA_COUNT; request.isa++) {
        if (!tkn_isa_name(request.isa)) {
            continue;
        }
        request.window = (tkn_box){0};
        assert_part_of(&whole, rules, request);
        request.window =
            (tkn_box){all.x + random_in(-3, all.width),    all.y + random_in(-3, all.height),
                      random_in(1, all.width + 3),         random_in(1, all.height + 3),
                      all.z + random_in(0, all.depth / 2), random_in(1, all.depth + 1)};
        assert_part_of(&whole, rules, request);
        if (!wraps) {
            tkn_plane part =
                cut_out(plane, tkn_terrain_needed(rules, request.tile_layer, request.window));
            tkn_request partial = request;
            partial.planes = &part;
            partial.bounds = box_of_plane(plane);
            assert_part_of(&whole, rules, partial);
            free_plane(part);
        }
    }
    free(whole.grid.tiles);
    free(whole.sprites.items);
}

void assert_windows_equal_whole(const tkn_rules *rules, int32_t highest_terrain, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        if (skip_round()) {
            continue;
        }
        /* Some maps are wider or taller than one of the solver's blocks. */
        int32_t width = round % 8 == 7 ? random_in(1020, 1100) : random_in(1, 70);
        int32_t height = round % 8 == 6 ? random_in(200, 300) : random_in(1, 24);
        tkn_grid_kind kind = tkn_rules_get_info(rules)->grid.kind;
        int32_t depth = kind == TKN_GRID_CUBE ? random_in(1, 4) : 1;
        /* A staggered map can wrap only if its size is even. */
        width += kind > TKN_GRID_ISOMETRIC && width % 2;
        height += kind > TKN_GRID_ISOMETRIC && height % 2;
        tkn_plane plane = random_plane(width, height * depth, highest_terrain);
        plane.height = height;
        plane.depth = depth;
        plane.z = kind == TKN_GRID_CUBE ? random_in(-9, 9) : 0;
        int32_t far = round % 2 ? 900000000 : 40;
        plane.x = random_in(-far, far);
        plane.y = random_in(-far, far);
        tkn_request request = {.planes = &plane,
                               .outside = random_outside(highest_terrain),
                               .seed = (uint64_t)random_in(0, 1000)};
        for (; tkn_rules_tile_layer(rules, request.tile_layer); request.tile_layer++) {
            check_layer_windows(rules, request);
        }
        free_plane(plane);
    }
}
