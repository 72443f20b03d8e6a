/* Takes the steps of pinned.txt from standard input, and prints a hash after each. play.lua and
 * Play.cs do the same through the bindings. The rules are in rules.knit. */
#include <tileknit/tileknit.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 20, ROOM = 1 << 16, MOST_NUMBERS = 8 };
static const tkn_box view = {.x = -8, .y = -8, .width = 44, .height = 40};

static tkn_rules *rules;
static tkn_map *map;
static const char *verb;
static int32_t n[MOST_NUMBERS];
static uint32_t hash;

static uint8_t bytes[ROOM];
static size_t size;
static tkn_tile tiles[ROOM];
static tkn_sprite sprites[ROOM];
static tkn_quad quads[ROOM];

static bool is(const char *word)
{
    return strcmp(verb, word) == 0;
}

static uint32_t mixed(uint32_t sum, int64_t value)
{
    return (sum << 5 | sum >> 27) + sum + (uint32_t)value + 1;
}

static void add(int64_t value)
{
    hash = mixed(hash, value);
}

static uint32_t hash_point(uint32_t sum, tkn_point at)
{
    return mixed(mixed(mixed(sum, at.x), at.y), at.z);
}

static void add_tiles(tkn_box window)
{
    int32_t split = rules ? tkn_rules_get_info(rules)->tiles_per_cell : 0;
    for (int32_t i = 0; i < window.width * window.height * split * split; i++) {
        add(tkn_tile_number(tiles[i]));
        add(tkn_tile_transform(tiles[i]));
    }
}

static void add_sprites(size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = hash_point(hash, (tkn_point){sprites[i].x, sprites[i].y, sprites[i].dx});
        add(sprites[i].tile);
    }
}

/* The same blotches of 0, 1 and 2, wherever they are put. */
static tkn_plane blotches(int32_t x, int32_t y, bool wide)
{
    static uint8_t values[WIDTH * HEIGHT];
    static uint16_t wide_values[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int column = i % WIDTH;
        int row = i / WIDTH;
        wide_values[i] = values[i] = (uint8_t)((column * column + 3 * row * row) / 61 % 3);
    }
    return (tkn_plane){.values = wide ? NULL : values,
                       .wide_values = wide ? wide_values : NULL,
                       .width = WIDTH,
                       .height = HEIGHT,
                       .x = x,
                       .y = y};
}

/* Its report, in any order, and all that it has in view. */
static void add_map(void)
{
    static tkn_terrain_id terrain[ROOM];
    const tkn_changes *changes = tkn_map_changes(map);
    uint32_t sum = changes->everything;
    for (size_t i = 0; i < changes->tile_count; i++) {
        tkn_tile_change change = changes->tiles[i];
        sum += mixed(hash_point(change.tile_layer, change.at), change.tile);
    }
    for (size_t i = 0; i < changes->chunk_count; i++) {
        sum += hash_point(changes->chunks[i].tile_layer, changes->chunks[i].chunk);
    }
    tkn_point chunks[64];
    for (size_t i = tkn_map_list_chunks(map, chunks, 64); i-- > 0;) {
        sum += hash_point(0, chunks[i]);
    }
    add(sum);
    add((int64_t)tkn_map_get_info(map)->undo_count);
    for (uint32_t layer = 0; tkn_rules_tile_layer(rules, layer); layer++) {
        size_t count = 0;
        if (tkn_rules_tile_layer(rules, layer)->sprites) {
            tkn_map_read_sprites(map, layer, view, sprites, ROOM, &count, NULL);
            add_sprites(count);
        } else {
            tkn_map_read_tiles(map, layer, view, tiles, ROOM, NULL);
            add_tiles(view);
        }
    }
    tkn_map_read_terrain(map, 0, view, terrain, ROOM, NULL);
    for (int32_t i = 0; i < view.width * view.height; i++) {
        add(terrain[i]);
    }
}

static size_t read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    return file && fclose(file) == 0 ? length : 0;
}

static bool take_map(tkn_map *made)
{
    tkn_map_free(map);
    map = made;
    return map != NULL;
}

/* layout QUARTERS; unpack */
static bool make_rules(void)
{
    take_map(NULL);
    tkn_rules_free(rules);
    rules = is("unpack")
                ? tkn_rules_unpack(bytes, read_file("rules.knit"), NULL, NULL)
                : tkn_rules_from_layout(
                      n[0] ? "rpgmaker-a2" : "blob-47",
                      &(tkn_layout_options){.quarter_tiles = n[0], .collision = TKN_COLLISION_FULL},
                      NULL);
    add(rules ? (int64_t)tkn_rules_get_info(rules)->tile_layer_count : 0);
    return rules != NULL;
}

/* solve LAYER SEED WIDE */
static bool solve(void)
{
    tkn_plane planes[] = {blotches(0, 0, n[2]), blotches(2, 1, n[2])};
    tkn_request request = {.tile_layer = (uint32_t)n[0],
                           .planes = planes,
                           .plane_count = tkn_rules_get_info(rules)->plane_count,
                           .seed = (uint64_t)(int64_t)n[1],
                           .tiles = tiles,
                           .capacity = ROOM};
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, request.tile_layer);
    size_t count = 0;
    if (layer && layer->sprites) {
        tkn_status status = tkn_solve_sprites(rules, &request, sprites, ROOM, &count, NULL);
        add_sprites(count);
        return status == TKN_OK;
    }
    tkn_status status = tkn_solve(rules, &request, NULL);
    add_tiles(tkn_solve_extent(rules, &request));
    return status == TKN_OK;
}

static tkn_draw_request read_layer(uint32_t layer)
{
    tkn_draw_request request = {.tile_layer = layer,
                                .window = {view.x, view.y, view.width, view.height},
                                .tiles = tiles,
                                .sprites = sprites};
    if (tkn_rules_tile_layer(rules, layer)->sprites) {
        tkn_map_read_sprites(map, layer, view, sprites, ROOM, &request.sprite_count, NULL);
    } else {
        tkn_map_read_tiles(map, layer, view, tiles, ROOM, NULL);
    }
    return request;
}

static void add_quads(size_t count)
{
    for (size_t i = 0; i < count * 4; i++) {
        const tkn_quad *quad = &quads[i / 4];
        tkn_vertex at = quad->corners[i % 4];
        hash = hash_point(hash, (tkn_point){(int32_t)at.x, (int32_t)at.y, (int32_t)quad->foot});
        add((int64_t)(at.u * 4096) * 4096 + (int64_t)(at.v * 4096) + quad->sheet);
    }
}

/* draw FIRST_LAYER LAYER_COUNT X Y, where those are the origin; quads LAYER, which then sorts. */
static bool draw(void)
{
    tkn_rect window = {view.x, view.y, view.width, view.height};
    uint32_t layer = (uint32_t)n[0];
    size_t count = 0;
    tkn_status status = TKN_OK;
    if (is("draw")) {
        tkn_view wanted = {.first_layer = layer,
                           .layer_count = (uint32_t)n[1],
                           .window = window,
                           .origin = {n[2], n[3], 0}};
        status = tkn_map_draw(map, &wanted, quads, ROOM, &count, NULL);
    } else {
        tkn_draw_request request = read_layer(layer);
        status = tkn_make_quads(rules, &request, quads, ROOM, &count, NULL);
        quads[0].foot = 999;
        tkn_sort_quads(quads, count);
    }
    add_quads(count);
    return status == TKN_OK;
}

static void add_box(tkn_box box)
{
    add(hash_point(hash_point(0, (tkn_point){box.x, box.y, box.z}),
                   (tkn_point){box.width, box.height, box.depth}));
}

/* ask LAYER X Y: all that can be asked about the cell under a pixel. */
static void ask(void)
{
    const tkn_grid *grid = &tkn_rules_get_info(rules)->grid;
    uint32_t layer = (uint32_t)n[0];
    tkn_point at = {0};
    tkn_grid_locate(grid, TKN_SITES_CELLS, (tkn_position){n[1], n[2], 0}, &at);
    tkn_point around[TKN_MAX_CORNERS];
    for (size_t i = tkn_grid_neighbors(grid, TKN_SITES_CELLS, at, around); i-- > 0;) {
        hash = hash_point(hash, around[i]);
    }
    add((int64_t)tkn_grid_position(grid, TKN_SITES_VERTICES, at).x);
    add((int64_t)tkn_tile_place(rules, layer, at).y);
    add((int64_t)tkn_tile_foot(rules, layer, at));
    tkn_box cell = {at.x, at.y, 1, 1, 0, 0};
    add_box(tkn_terrain_needed(rules, layer, cell));
    add_box(tkn_tiles_touched(rules, layer, cell));
    tkn_terrain_id derived = 0;
    tkn_map_read_derived(map, layer, cell, &derived, 1, NULL);
    add(derived);
    add(tkn_map_terrain(map, 0, at));
    add(tkn_map_is_pinned(map, layer, at));
    add(tkn_map_has_chunk(map, tkn_map_chunk_at(map, TKN_SITES_CELLS, at)));
    tkn_tile_info info = {0};
    tkn_tile_get_info(rules, tkn_tile_at_time(rules, tkn_map_tile(map, layer, at), 150), &info);
    for (uint32_t i = 0; i < info.piece_count; i++) {
        hash = hash_point(
            hash, (tkn_point){info.pieces[i].from.x, info.pieces[i].from.y, info.pieces[i].x});
    }
}

static void add_xy(tkn_xy at)
{
    add((int64_t)(at.x * 64));
    add((int64_t)(at.y * 64));
}

static void add_merged(const tkn_merged *merged)
{
    for (size_t i = 0; i < merged->outline_count; i++) {
        tkn_outline outline = merged->outlines[i];
        add(outline.hole + 2 * outline.one_way);
        for (uint32_t j = 0; j < outline.edge_count; j++) {
            tkn_edge edge = merged->edges[outline.first_edge + j];
            add_xy(edge.before);
            add_xy(edge.from);
            add_xy(edge.to);
            add_xy(edge.after);
            add(edge.cut + 2 * edge.one_way);
        }
    }
    for (size_t i = 0; i < merged->rectangle_count; i++) {
        tkn_rectangle box = merged->rectangles[i];
        add_xy((tkn_xy){box.x, box.y});
        add_xy((tkn_xy){box.width, box.height});
        add(box.one_way);
    }
}

/* merge RECTANGLES PHYSICS_LAYER TAGGED NAMED: the view, the stale chunks, and every layer as an
 * array. Then the first polygon of the tile at 2,2 of the first layer. */
static bool merge(void)
{
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    tkn_merge_options options = {.rectangles = n[0],
                                 .physics_layer = (uint32_t)n[1],
                                 .tag = n[2] ? "glacé" : NULL,
                                 .layer = n[3] ? "plants" : NULL};
    tkn_rect window = {view.x, view.y, view.width, view.height};
    const tkn_merged *merged = tkn_merge_window(merger, map, window, &options, NULL);
    if (merged) {
        add_merged(merged);
        size_t count = 0;
        const tkn_point *stale = tkn_merger_stale_chunks(merger, map, &count, NULL);
        for (size_t i = 0; i < count; i++) {
            add_merged(tkn_merge_chunk(merger, map, stale[i], &options, NULL));
        }
    }
    for (uint32_t i = 0; merged && tkn_rules_tile_layer(rules, i); i++) {
        tkn_draw_request layer = read_layer(i);
        add_merged(tkn_merge_tiles(merger, &layer, 1, (tkn_rect){0, 0, 9, 9}, &options, NULL));
    }
    tkn_merger_free(merger);
    tkn_xy points[64];
    size_t count = tkn_tile_polygon(rules, tkn_map_tile(map, 0, (tkn_point){2, 2, 0}), 0, 0, 2, -3,
                                    points, 64);
    for (size_t i = 0; i < count; i++) {
        add_xy(points[i]);
    }
    return merged != NULL;
}

/* Each begins with a plane and a terrain, and goes on as its function does. */
static tkn_status paint(void)
{
    tkn_brush brush = {.plane = (uint32_t)n[0], .terrain = (tkn_terrain_id)n[1]};
    tkn_point points[] = {{n[2], n[3], 0}, {n[4], n[5], 0}};
    if (is("paint")) {
        return tkn_map_paint(map, &brush, points, 2, NULL);
    }
    if (is("under")) {
        return tkn_map_paint_under(map, &brush, (tkn_position){n[2], n[3], 0}, NULL);
    }
    if (is("line")) {
        return tkn_map_paint_line(map, &brush, points[0], points[1], NULL);
    }
    if (is("box")) {
        return tkn_map_paint_box(map, &brush, (tkn_box){n[2], n[3], n[4], n[5], 0, 0}, NULL);
    }
    tkn_box within = {0, 0, n[4], n[4], 0, 0};
    return tkn_map_paint_flood(map, &brush, points[0], n[4] ? &within : NULL, NULL);
}

static tkn_status edit(void)
{
    uint32_t index = (uint32_t)n[0];
    tkn_point at = {n[1], n[2], 0};
    if (is("set")) {
        return tkn_map_set(map, index, at, (tkn_terrain_id)n[3], NULL);
    }
    if (is("many")) {
        return tkn_map_set_many(map, index, (tkn_point[]){at, {n[4], n[5], 0}},
                                (tkn_terrain_id[]){(uint16_t)n[3], (uint16_t)n[6]}, 2, NULL);
    }
    if (is("fill")) {
        tkn_plane values = blotches(at.x, at.y, n[3]);
        return tkn_map_set_array(map, index, &values, NULL);
    }
    if (is("pin")) {
        return tkn_map_pin(map, index, at, (tkn_tile)n[3], NULL);
    }
    if (is("unpin")) {
        return tkn_map_unpin(map, index, at, NULL);
    }
    if (is("undo") || is("redo")) {
        return (is("undo") ? tkn_map_undo : tkn_map_redo)(map, NULL);
    }
    if (is("begin") || is("end")) {
        (is("begin") ? tkn_map_begin_step : tkn_map_end_step)(map);
        return TKN_OK;
    }
    if (is("seed")) {
        tkn_map_set_seed(map, (uint64_t)(int64_t)n[0]);
        return TKN_OK;
    }
    return paint();
}

static bool change_map(void)
{
    tkn_point chunk = {n[0], n[1], 0};
    if (is("new")) { /* SEED STREAMED WIDTH HEIGHT BACKGROUND */
        tkn_map_options options = {.seed = (uint64_t)n[0],
                                   .streamed = n[1],
                                   .bounds = {.width = n[2], .height = n[3]},
                                   .backgrounds = (tkn_terrain_id[]){(uint16_t)n[4], 0}};
        return take_map(tkn_map_new(rules, &options, NULL));
    }
    if (is("reopen")) {
        return tkn_map_save(map, bytes, ROOM, &size, NULL) == TKN_OK &&
               take_map(tkn_map_open(rules, bytes, size, NULL, NULL));
    }
    if (is("load")) {
        tkn_box box = tkn_map_chunk_box(map, TKN_SITES_CELLS, chunk);
        tkn_plane planes[] = {blotches(box.x, box.y, false), blotches(box.x + 9, box.y, true)};
        return tkn_map_load_chunk(map, chunk, planes, 2, NULL) == TKN_OK;
    }
    return TKN_OK == (is("unload")    ? tkn_map_unload_chunk(map, chunk, NULL)
                      : is("stash")   ? tkn_map_save_chunk(map, chunk, bytes, ROOM, &size, NULL)
                      : is("restore") ? tkn_map_load_saved(map, bytes, size, NULL)
                                      : edit());
}

static bool step(void)
{
    if (is("layout") || is("unpack")) {
        return make_rules();
    }
    if (is("solve")) {
        return solve();
    }
    if (is("draw") || is("quads")) {
        return draw();
    }
    if (is("merge")) {
        return merge();
    }
    if (is("ask")) {
        ask();
        return true;
    }
    bool done = change_map();
    if (done) {
        add_map();
    }
    return done;
}

int main(void)
{
    for (char line[200]; fgets(line, sizeof line, stdin);) {
        verb = strtok(line, " \n");
        for (int i = 0; i < MOST_NUMBERS; i++) {
            const char *word = strtok(NULL, " \n");
            n[i] = word ? (int32_t)strtol(word, NULL, 10) : 0;
        }
        hash = 0;
        if (step()) {
            printf("%08lx\n", (unsigned long)hash);
        } else {
            puts("refused");
        }
    }
    take_map(NULL);
    tkn_rules_free(rules);
    return 0;
}
