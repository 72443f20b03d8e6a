#include "steps.h"

#include <stdlib.h>

enum { ROOM = 1 << 16, MOST_QUADS = 1 << 13 };

static const uint64_t seed = 0xFEDCBA9876543210U;
static const tkn_mesh_options mesh_options = {.width = 23, .height = 17, .seed = 11};

/* From 0 to below the limit, by nothing but its arguments. */
static int32_t roll(int32_t first, int32_t second, int32_t limit)
{
    digest sum = 0;
    add_point(&sum, (tkn_point){first, second, limit});
    return (int32_t)(sum % (uint64_t)limit);
}

static bool has_cubes(const subject *s)
{
    return s->description.grid == TKN_GRID_CUBE;
}

static tkn_sites sites_of(const subject *s)
{
    return tkn_rules_plane(s->rules, 0)->sites;
}

/* It lies across the origin, and the borders of chunks. */
static tkn_box small_box(const subject *s)
{
    return s->mesh        ? (tkn_box){.width = s->plane.width, .height = 1}
           : has_cubes(s) ? (tkn_box){-4, -3, 9, 7, -2, 5}
                          : (tkn_box){.x = -11, .y = -7, .width = 23, .height = 15};
}

/* Patches of three by three, with one value in five changed. */
static tkn_plane scatter_terrain(tkn_box box)
{
    uint8_t *values = zeroed(cells_in(box), 1);
    for (int32_t i = 0; i < (int32_t)cells_in(box); i++) {
        int32_t speck = roll(i, 0, 5 * (PAINTED_TERRAINS + 1));
        values[i] = (uint8_t)(speck <= PAINTED_TERRAINS ? speck
                                                        : roll(i % box.width / 3, i / box.width / 3,
                                                               PAINTED_TERRAINS + 1));
    }
    return (tkn_plane){values, NULL, box.width, box.height, 0, box.x, box.y, box.z, box.depth};
}

static tkn_map *new_map(const subject *s, const tkn_rules *rules)
{
    tkn_error error;
    tkn_map_options options = {.bounds = small_box(s), .mesh = s->mesh, .seed = seed};
    tkn_map *map = tkn_map_new(rules, &options, &error);
    require(map, error.message);
    tkn_plane plane = scatter_terrain(options.bounds);
    succeed(tkn_map_set_array(map, 0, &plane, &error), &error);
    free((void *)plane.values);
    return map;
}

subject open_scene(const scene *which, tkn_jobs jobs)
{
    tkn_error error;
    subject s = {.description = describe(which), .generate = which->generate, .jobs = jobs};
    s.rules = tkn_rules_compile(&s.description, NULL, &error);
    require(s.rules, error.message);
    tkn_box box = {.x = -31, .y = -20, .width = 67, .height = 33};
    if (which->large) {
        box = has_cubes(&s) ? (tkn_box){-20, -21, 43, 41, -19, 40}
                            : (tkn_box){.x = -131, .y = -120, .width = 277, .height = 241};
    }
    if (s.generate) {
        s.mesh = s.generate(&mesh_options, &error);
        require(s.mesh, error.message);
        const tkn_mesh_info *info = tkn_mesh_get_info(s.mesh);
        box = (tkn_box){.width = sites_of(&s) ? info->vertex_count : info->cell_count, .height = 1};
    }
    s.plane = scatter_terrain(box);
    s.map = new_map(&s, s.rules);
    return s;
}

void close_scene(subject *s)
{
    tkn_map_free(s->map);
    free((void *)s->plane.values);
    tkn_mesh_free(s->mesh);
    tkn_rules_free(s->rules);
}

static digest hash_solves(const subject *s, tkn_request request)
{
    digest sum = 0;
    tkn_error error;
    const tkn_rules_info *info = tkn_rules_get_info(s->rules);
    request.mesh = s->mesh;
    request.seed = seed;
    for (; request.tile_layer < info->tile_layer_count; request.tile_layer++) {
        tkn_box box = tkn_solve_extent(s->rules, &request);
        size_t room = cells_in(box) * (size_t)(info->tiles_per_cell * info->tiles_per_cell);
        size_t count = 0;
        if (tkn_rules_tile_layer(s->rules, request.tile_layer)->sprites) {
            tkn_sprite *sprites = zeroed(2 * room, sizeof *sprites);
            succeed(tkn_solve_sprites(s->rules, &request, sprites, 2 * room, &count, &error),
                    &error);
            require(count <= 2 * room, "too many sprites");
            add_sprites(&sum, sprites, count);
            free(sprites);
        } else {
            request.tiles = zeroed(room, sizeof *request.tiles);
            request.capacity = room;
            succeed(tkn_solve(s->rules, &request, &error), &error);
            add_tiles(&sum, request.tiles, room);
            for (size_t i = 1; i < room; i++) {
                count += request.tiles[i] != request.tiles[i - 1];
            }
            free(request.tiles);
        }
        require(count > 10, "a layer is too plain for its hash to tell much");
    }
    return sum;
}

digest hash_tiles(const subject *s)
{
    return hash_solves(s, (tkn_request){.planes = &s->plane, .jobs = s->jobs});
}

/* Far from the origin, and with every instruction set that there is here. */
digest hash_far(const subject *s)
{
    tkn_plane plane = s->plane;
    tkn_request request = {.planes = &plane, .isa = TKN_ISA_SCALAR};
    if (!s->mesh) {
        plane.x = 200000001;
        plane.y = -199999999;
        plane.height = 9;
        plane.depth = has_cubes(s) ? 3 : 0;
    }
    digest sum = hash_solves(s, request);
    while (++request.isa < TKN_ISA_COUNT) {
        require(!tkn_isa_name(request.isa) || hash_solves(s, request) == sum,
                "two instruction sets disagree");
    }
    return sum;
}

static void add_position(digest *sum, tkn_position position)
{
    add_real(sum, position.x);
    add_real(sum, position.y);
    add_real(sum, position.z);
}

/* Each is a multiple of an eighth, so it is exact, and many lie on the borders of cells. */
static tkn_position some_position(const subject *s, int32_t number)
{
    int32_t limit = s->mesh ? 8 * mesh_options.height : has_cubes(s) ? 24 : 640;
    return (tkn_position){roll(number, 1, limit) / 8.0, roll(number, 2, limit) / 8.0,
                          has_cubes(s) ? roll(number, 3, limit) / 8.0 : 0};
}

digest hash_grid(const subject *s)
{
    digest sum = 0;
    tkn_grid grid = tkn_rules_get_info(s->rules)->grid;
    tkn_mesh *mesh = s->generate ? s->generate(&mesh_options, NULL) : NULL;
    grid.mesh = mesh;
    for (int32_t i = 0; i < 400; i++) {
        tkn_sites sites = i % 2 ? TKN_SITES_VERTICES : TKN_SITES_CELLS;
        tkn_point at = {0};
        if (tkn_grid_locate(&grid, sites, some_position(s, i), &at)) {
            tkn_position corners[TKN_MAX_CORNERS];
            tkn_point neighbors[TKN_MAX_CORNERS];
            add_point(&sum, at);
            add_position(&sum, tkn_grid_position(&grid, sites, at));
            for (size_t n = tkn_grid_polygon(&grid, sites, at, corners); n-- > 0;) {
                add_position(&sum, corners[n]);
            }
            for (size_t n = tkn_grid_neighbors(&grid, sites, at, neighbors); n-- > 0;) {
                add_point(&sum, neighbors[n]);
            }
        }
    }
    require(sum, "no position is on the grid");
    tkn_mesh_free(mesh);
    return sum;
}

static digest hash_map(const subject *s, const tkn_map *map)
{
    digest sum = 0;
    add_map(&sum, map, small_box(s));
    return sum;
}

digest hash_packed(const subject *s)
{
    tkn_error error;
    size_t size = 0;
    void *bytes = zeroed(ROOM, 1);
    succeed(tkn_rules_pack(&s->description, NULL, bytes, ROOM, &size, &error), &error);
    require(size <= ROOM, "the packed rules are too large");
    tkn_rules *rules = tkn_rules_unpack(bytes, size, NULL, &error);
    require(rules, error.message);
    tkn_map *map = new_map(s, rules);
    require(hash_map(s, map) == hash_map(s, s->map), "packing changed the tiles");
    digest sum = 0;
    add_bytes(&sum, bytes, size);
    tkn_map_free(map);
    tkn_rules_free(rules);
    free(bytes);
    return sum;
}

static tkn_point some_point(const subject *s, int32_t number)
{
    tkn_box box = small_box(s);
    return (tkn_point){box.x + roll(number, 1, box.width), box.y + roll(number, 2, box.height),
                       box.depth ? box.z + roll(number, 3, box.depth) : 0};
}

static tkn_status edit(const subject *s, tkn_map *map, int32_t number, tkn_error *error)
{
    tkn_brush brush = {.terrain = (tkn_terrain_id)roll(number, 4, PAINTED_TERRAINS + 1),
                       .transitions = number % 3 == 0};
    tkn_point at = some_point(s, number);
    switch (number % 8) {
    case 0:
        return tkn_map_paint_box(map, &brush, (tkn_box){at.x, at.y, 4, 2, at.z, 1}, error);
    case 1:
        return tkn_map_paint_flood(map, &brush, at, NULL, error);
    case 2:
        return tkn_map_paint_under(map, &brush, some_position(s, number), error);
    case 3:
        return tkn_map_undo(map, error);
    case 4:
        return tkn_rules_tile_layer(s->rules, 0)->sprites ? tkn_map_redo(map, error)
                                                          : tkn_map_pin(map, 0, at, 2, error);
    default:
        return tkn_map_paint_line(map, &brush, at, some_point(s, -number), error);
    }
}

digest hash_edits(const subject *s)
{
    digest sum = 0;
    tkn_error error;
    tkn_map *map = new_map(s, s->rules);
    for (int32_t number = 0; number < 16; number++) {
        succeed(edit(s, map, number, &error), &error);
        /* Their order is not promised, so it must not count. */
        const tkn_changes *changes = tkn_map_changes(map);
        for (size_t i = 0; i < changes->tile_count; i++) {
            digest one = changes->tiles[i].tile_layer;
            add_point(&one, changes->tiles[i].at);
            add_number(&one, changes->tiles[i].tile);
            sum += one;
        }
        add_number(&sum, number);
    }
    add_map(&sum, map, small_box(s));
    tkn_map_free(map);
    return sum;
}

digest hash_saved(const subject *s)
{
    tkn_error error;
    size_t size = 0;
    void *bytes = zeroed(ROOM, 1);
    succeed(tkn_map_save(s->map, bytes, ROOM, &size, &error), &error);
    require(size <= ROOM, "the saved map is too large");
    tkn_map *map = tkn_map_open(s->rules, bytes, size, &(tkn_map_options){.mesh = s->mesh}, &error);
    require(map, error.message);
    require(hash_map(s, map) == hash_map(s, s->map), "saving changed the tiles");
    digest sum = 0;
    add_bytes(&sum, bytes, size);
    tkn_map_free(map);
    free(bytes);
    return sum;
}

static tkn_rect small_rect(const subject *s)
{
    tkn_box box = small_box(s);
    return (tkn_rect){box.x, box.y, box.width, box.height};
}

digest hash_quads(const subject *s)
{
    digest sum = 0;
    tkn_error error;
    size_t count = 0;
    tkn_quad *quads = zeroed(MOST_QUADS, sizeof *quads);
    tkn_view view = {
        .window = small_rect(s), .mesh_scale = 9.3, .milliseconds = 1170, .origin = {3.3, -7.1, 0}};
    succeed(tkn_map_draw(s->map, &view, quads, MOST_QUADS, &count, &error), &error);
    require(count > 0 && count <= MOST_QUADS, "there are no quads, or too many");
    for (const tkn_quad *quad = quads; quad < quads + count; quad++) {
        for (const tkn_vertex *corner = quad->corners; corner < quad->corners + 4; corner++) {
            add_position(&sum, (tkn_position){corner->x, corner->y, quad->foot});
            add_position(&sum, (tkn_position){corner->u, corner->v, quad->opacity});
        }
    }
    free(quads);
    return sum;
}

digest hash_collision(const subject *s)
{
    digest sum = 0;
    tkn_error error;
    tkn_merger *merger = tkn_merger_new(s->rules, &error);
    require(merger, error.message);
    for (int rectangles = 0; rectangles < 2; rectangles++) {
        const tkn_merged *merged =
            tkn_merge_window(merger, s->map, (tkn_rect){-5, -4, 11, 8},
                             &(tkn_merge_options){.rectangles = rectangles}, &error);
        require(merged, error.message);
        require(merged->edge_count + merged->rectangle_count > 0, "there are no shapes");
        for (size_t i = 0; i < merged->edge_count; i++) {
            tkn_edge edge = merged->edges[i];
            add_position(&sum, (tkn_position){edge.from.x, edge.from.y, edge.cut});
            add_position(&sum, (tkn_position){edge.after.x, edge.after.y, edge.one_way});
        }
        for (size_t i = 0; i < merged->rectangle_count; i++) {
            tkn_rectangle box = merged->rectangles[i];
            add_position(&sum, (tkn_position){box.x, box.y, box.one_way});
            add_position(&sum, (tkn_position){box.width, box.height, 0});
        }
    }
    tkn_merger_free(merger);
    return sum;
}

/* All 256 neighbourhoods, each in four by four cells, and the pieces of the sheet that they get. */
digest hash_layout(const subject *s)
{
    enum { SIDE = 64, MOST = (SIDE + 1) * (SIDE + 1) };
    uint8_t values[SIDE * SIDE] = {0};
    for (int mask = 0; mask < 256; mask++) {
        int nine = (mask & 15) | 16 | (mask >> 4) << 5;
        for (int i = 0; i < 9; i++) {
            values[(mask / 16 * 4 + i / 3) * SIDE + mask % 16 * 4 + i % 3] = nine >> i & 1;
        }
    }
    tkn_error error;
    tkn_rules *rules = tkn_rules_from_layout(s->layout->name, NULL, &error);
    require(rules, error.message);
    tkn_tile tiles[MOST] = {0};
    tkn_plane plane = {.values = values, .width = SIDE, .height = SIDE};
    tkn_request request = {.planes = &plane, .seed = seed, .tiles = tiles, .capacity = MOST};
    succeed(tkn_solve(rules, &request, &error), &error);
    digest sum = 0;
    add_tiles(&sum, tiles, MOST);
    for (size_t i = 0; i < MOST; i++) {
        tkn_tile_info info;
        for (uint32_t n = tkn_tile_get_info(rules, tiles[i], &info) ? info.piece_count : 0; n--;) {
            const tkn_piece *piece = &info.pieces[n];
            add_point(&sum, (tkn_point){piece->from.x, piece->from.y, piece->from.width});
            add_point(&sum, (tkn_point){piece->x, piece->y, piece->clip});
            add_number(&sum, piece->transform);
        }
    }
    tkn_rules_free(rules);
    return sum;
}

digest hash_world(const subject *s)
{
    tkn_error error;
    tkn_world_options options = {.width = 71, .height = 53, .seed = seed};
    tkn_world *world = tkn_world_generate(s->rules, &s->theme, &options, &error);
    require(world, error.message);
    succeed(tkn_world_set_clouds(world, (const uint32_t[]){0, 3}, 2, &error), &error);
    digest sum = 0;
    add_world(&sum, world);
    tkn_world_free(world);
    return sum;
}

digest hash_packed_theme(const subject *s)
{
    tkn_error error;
    size_t size = 0;
    void *bytes = zeroed(ROOM, 1);
    succeed(tkn_world_theme_pack(&s->theme, bytes, ROOM, &size, &error), &error);
    require(size <= ROOM, "the packed theme is too large");
    tkn_world_theme *theme = tkn_world_theme_unpack(s->rules, bytes, size, &error);
    require(theme, error.message);
    require(hash_world(&(subject){.rules = s->rules, .theme = *theme}) == hash_world(s),
            "packing changed the world");
    digest sum = 0;
    add_bytes(&sum, bytes, size);
    tkn_world_theme_free(theme);
    free(bytes);
    return sum;
}
