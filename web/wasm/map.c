#include "shim.h"

#include <stdlib.h>

/* `saved` is NULL for a new one. */
tkn_map *EXPORT(map_new)(const tkn_rules *rules, const void *saved, size_t size,
                         const int32_t *bounds, const int32_t *outside, const tkn_mesh *mesh,
                         uint64_t seed, const tkn_terrain_id *backgrounds, bool streamed,
                         bool chunks_only, int32_t undo_steps)
{
    tkn_map_options options = {.struct_size = sizeof options,
                               .bounds = box_of(bounds),
                               .outside = outside_of(outside),
                               .mesh = mesh,
                               .seed = seed,
                               .backgrounds = backgrounds,
                               .streamed = streamed,
                               .chunks_only = chunks_only,
                               .undo_steps = undo_steps};
    return saved ? tkn_map_open(rules, saved, size, &options, &failure)
                 : tkn_map_new(rules, &options, &failure);
}

void EXPORT(map_free)(tkn_map *map)
{
    tkn_map_free(map);
}

void EXPORT(map_bounds)(const tkn_map *map)
{
    answer_box(tkn_map_get_info(map)->bounds);
}

size_t EXPORT(map_steps)(const tkn_map *map, bool to_redo)
{
    return to_redo ? tkn_map_get_info(map)->redo_count : tkn_map_get_info(map)->undo_count;
}

void EXPORT(map_seed)(const tkn_map *map)
{
    uint64_t *seed = answer(1, sizeof *seed);
    if (seed) {
        *seed = tkn_map_get_info(map)->seed;
    }
}

void EXPORT(map_set_seed)(tkn_map *map, uint64_t seed)
{
    tkn_map_set_seed(map, seed);
}

void EXPORT(map_note)(const tkn_map *map)
{
    put_text(NULL, tkn_map_note(map));
}

void EXPORT(map_set_note)(tkn_map *map, const char *note)
{
    tkn_map_set_note(map, note, &failure);
}

uint32_t EXPORT(map_terrain)(const tkn_map *map, uint32_t plane, int32_t x, int32_t y, int32_t z)
{
    return tkn_map_terrain(map, plane, (tkn_point){x, y, z});
}

tkn_tile EXPORT(map_tile)(const tkn_map *map, uint32_t layer, int32_t x, int32_t y, int32_t z)
{
    return tkn_map_tile(map, layer, (tkn_point){x, y, z});
}

void EXPORT(map_read_terrain)(const tkn_map *map, uint32_t plane, const int32_t *box, size_t count)
{
    tkn_terrain_id *values = answer(count, sizeof *values);
    if (values) {
        tkn_map_read_terrain(map, plane, box_of(box), values, count, &failure);
    }
}

void EXPORT(map_read_tiles)(const tkn_map *map, uint32_t layer, const int32_t *box)
{
    size_t count = tiles_in(tkn_map_get_info(map)->rules, box_of(box));
    tkn_tile *tiles = answer(count, sizeof *tiles);
    if (tiles) {
        tkn_map_read_tiles(map, layer, box_of(box), tiles, count, &failure);
    }
}

/* The caller frees them. A first guess at the room spares most windows a second solve. */
static tkn_sprite *read_sprites(const tkn_map *map, uint32_t layer, tkn_box window, size_t *count)
{
    for (size_t room = 1024;; room = *count) {
        tkn_sprite *sprites = allocate(room, sizeof *sprites);
        bool ok = sprites && tkn_map_read_sprites(map, layer, window, sprites, room, count,
                                                  &failure) == TKN_OK;
        if (ok && *count <= room) {
            return sprites;
        }
        free(sprites);
        if (!ok) {
            return NULL;
        }
    }
}

void EXPORT(map_read_sprites)(const tkn_map *map, uint32_t layer, const int32_t *box)
{
    size_t count = 0;
    tkn_sprite *sprites = read_sprites(map, layer, box_of(box), &count);
    put_sprites(sprites, sprites ? count : 0);
    free(sprites);
}

/* Each becomes 19 floats: x, y, u and v of four corners, its sheet, its opacity and its foot. */
static void answer_quads(const tkn_rules *rules, const tkn_draw_request *request)
{
    static tkn_quad *quads;
    static size_t room;
    size_t count = 0;
    while (tkn_make_quads(rules, request, quads, room, &count, &failure) == TKN_OK &&
           count > room) {
        free(quads);
        quads = allocate(count, sizeof *quads);
        room = quads ? count : 0;
        if (!quads) {
            return;
        }
    }
    float *to = answer(count, 19 * sizeof *to);
    for (size_t i = 0; to && quads && i < count; i++) {
        for (const tkn_vertex *corner = quads[i].corners; corner < quads[i].corners + 4; corner++) {
            *to++ = corner->x;
            *to++ = corner->y;
            *to++ = corner->u;
            *to++ = corner->v;
        }
        *to++ = (float)quads[i].sheet;
        *to++ = quads[i].opacity;
        *to++ = quads[i].foot;
    }
}

void EXPORT(map_quads)(const tkn_map *map, uint32_t layer, const int32_t *box, uint64_t time,
                       double x, double y, double mesh_scale)
{
    const tkn_map_info *info = tkn_map_get_info(map);
    tkn_box window = box_of(box);
    tkn_draw_request request = {.struct_size = sizeof request,
                                .tile_layer = layer,
                                .mesh = info->grid.mesh,
                                .mesh_scale = mesh_scale,
                                .window = {window.x, window.y, window.width, window.height},
                                .milliseconds = time,
                                .origin = {x, y, 0}};
    void *solved = NULL;
    if (tkn_rules_tile_layer(info->rules, layer)->sprites) {
        request.sprites = solved = read_sprites(map, layer, window, &request.sprite_count);
    } else {
        size_t count = tiles_in(info->rules, window);
        request.tiles = solved = allocate(count, sizeof(tkn_tile));
        if (solved) {
            tkn_map_read_tiles(map, layer, window, solved, count, &failure);
        }
    }
    if (failure.status == TKN_OK) {
        answer_quads(info->rules, &request);
    }
    free(solved);
}

void EXPORT(map_set)(tkn_map *map, uint32_t plane, int32_t x, int32_t y, int32_t z,
                     tkn_terrain_id terrain)
{
    tkn_map_set(map, plane, (tkn_point){x, y, z}, terrain, &failure);
}

void EXPORT(map_set_array)(tkn_map *map, uint32_t plane, const int32_t *listed)
{
    tkn_plane *array = planes_of(listed, 1);
    if (array) {
        tkn_map_set_array(map, plane, array, &failure);
    }
    free(array);
}

/* A plane, a terrain and whether to add transitions. */
static tkn_brush brush_of(const int32_t *numbers)
{
    return (tkn_brush){.struct_size = sizeof(tkn_brush),
                       .plane = (uint32_t)numbers[0],
                       .terrain = (tkn_terrain_id)numbers[1],
                       .transitions = numbers[2]};
}

static tkn_point point_of(const int32_t *numbers)
{
    return (tkn_point){numbers[0], numbers[1], numbers[2]};
}

void EXPORT(map_paint)(tkn_map *map, const int32_t *numbers, const int32_t *listed, size_t count)
{
    tkn_brush brush = brush_of(numbers);
    tkn_point *points = allocate(count, sizeof *points);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = point_of(listed + 3 * i);
    }
    if (points) {
        tkn_map_paint(map, &brush, points, count, &failure);
    }
    free(points);
}

void EXPORT(map_paint_under)(tkn_map *map, const int32_t *numbers, double x, double y, double z)
{
    tkn_brush brush = brush_of(numbers);
    tkn_map_paint_under(map, &brush, (tkn_position){x, y, z}, &failure);
}

void EXPORT(map_paint_line)(tkn_map *map, const int32_t *numbers, const int32_t *ends)
{
    tkn_brush brush = brush_of(numbers);
    tkn_map_paint_line(map, &brush, point_of(ends), point_of(ends + 3), &failure);
}

void EXPORT(map_paint_box)(tkn_map *map, const int32_t *numbers, const int32_t *box)
{
    tkn_brush brush = brush_of(numbers);
    tkn_map_paint_box(map, &brush, box_of(box), &failure);
}

void EXPORT(map_paint_flood)(tkn_map *map, const int32_t *numbers, const int32_t *start,
                             const int32_t *box)
{
    tkn_brush brush = brush_of(numbers);
    tkn_box within = box_of(box);
    tkn_map_paint_flood(map, &brush, point_of(start), box ? &within : NULL, &failure);
}

void EXPORT(map_pin)(tkn_map *map, uint32_t layer, int32_t x, int32_t y, int32_t z, tkn_tile tile)
{
    tkn_map_pin(map, layer, (tkn_point){x, y, z}, tile, &failure);
}

void EXPORT(map_unpin)(tkn_map *map, uint32_t layer, int32_t x, int32_t y, int32_t z)
{
    tkn_map_unpin(map, layer, (tkn_point){x, y, z}, &failure);
}

/* Five numbers each: a layer, x, y, z and a tile. */
static void answer_tiles(const tkn_tile_change *tiles, size_t count)
{
    int32_t *to = answer(count, 5 * sizeof *to);
    for (size_t i = 0; to && i < count; i++) {
        *to++ = (int32_t)tiles[i].tile_layer;
        *to++ = tiles[i].at.x;
        *to++ = tiles[i].at.y;
        *to++ = tiles[i].at.z;
        *to++ = (int32_t)tiles[i].tile;
    }
}

void EXPORT(map_pins)(const tkn_map *map)
{
    size_t count = tkn_map_list_pins(map, NULL, 0);
    tkn_tile_change *pins = allocate(count, sizeof *pins);
    answer_tiles(pins, pins ? tkn_map_list_pins(map, pins, count) : 0);
    free(pins);
}

/* Gives whether everything changed instead. */
bool EXPORT(map_changed_tiles)(const tkn_map *map)
{
    answer_tiles(tkn_map_changes(map)->tiles, tkn_map_changes(map)->tile_count);
    return tkn_map_changes(map)->everything;
}

void EXPORT(map_changed_chunks)(const tkn_map *map)
{
    const tkn_changes *changes = tkn_map_changes(map);
    int32_t *to = answer(changes->chunk_count, 4 * sizeof *to);
    for (size_t i = 0; to && i < changes->chunk_count; i++) {
        *to++ = (int32_t)changes->chunks[i].tile_layer;
        *to++ = changes->chunks[i].chunk.x;
        *to++ = changes->chunks[i].chunk.y;
        *to++ = changes->chunks[i].chunk.z;
    }
}

void EXPORT(map_step)(tkn_map *map, bool begins)
{
    (begins ? tkn_map_begin_step : tkn_map_end_step)(map);
}

void EXPORT(map_preview)(tkn_map *map, bool begins)
{
    (begins ? tkn_map_begin_preview : tkn_map_end_preview)(map, &failure);
}

void EXPORT(map_replay)(tkn_map *map, bool forwards)
{
    (forwards ? tkn_map_redo : tkn_map_undo)(map, &failure);
}

void EXPORT(map_chunk_box)(const tkn_map *map, tkn_sites sites, int32_t x, int32_t y, int32_t z)
{
    answer_box(tkn_map_chunk_box(map, sites, (tkn_point){x, y, z}));
}

void EXPORT(map_unload_chunk)(tkn_map *map, int32_t x, int32_t y, int32_t z)
{
    tkn_map_unload_chunk(map, (tkn_point){x, y, z}, &failure);
}

void EXPORT(map_load_chunk)(tkn_map *map, int32_t x, int32_t y, int32_t z, const int32_t *listed,
                            size_t count)
{
    tkn_plane *planes = planes_of(listed, count);
    if (planes) {
        tkn_map_load_chunk(map, (tkn_point){x, y, z}, planes, count, &failure);
    }
    free(planes);
}

void EXPORT(map_load_saved)(tkn_map *map, const void *bytes, size_t size)
{
    tkn_map_load_saved(map, bytes, size, &failure);
}

/* `chunk` is NULL for all of them. */
void EXPORT(map_save)(const tkn_map *map, const int32_t *chunk)
{
    size_t size = 1 << 20;
    for (size_t room = 0; size > room && failure.status == TKN_OK;) {
        void *bytes = answer(room = size, 1);
        if (bytes && chunk) {
            tkn_map_save_chunk(map, point_of(chunk), bytes, room, &size, &failure);
        } else if (bytes) {
            tkn_map_save(map, bytes, room, &size, &failure);
        }
    }
    shorten_answer(size, 1);
}
