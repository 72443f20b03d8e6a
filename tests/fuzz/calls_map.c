/* Edits a living map, watching one part of it. After each call that part must be what a fresh solve
 * gives, and differ from before by just what was reported. */
#include "calls_parts.h"

#include "../core/reseal.h"

enum { MOST_LAYERS = 12, MOST_CALLS = 24, MOST_SAVED = 1 << 16 };

typedef struct snapshot {
    picture planes[MOST_PLANES], layers[MOST_LAYERS];
} snapshot;

typedef struct play {
    const tkn_rules *rules;
    int32_t terrains, plane_count, layer_count;
    tkn_map_options options;
    tkn_map *map;
    tkn_merger *merger;
    tkn_box watched; /* cells, all on the map */
    snapshot now;
    bool in_step, previewing, comparable;
    snapshot before_preview;
    uint8_t *saved;
    size_t saved_size;
} play;

static tkn_box watched_sites(const play *p, tkn_sites sites)
{
    return sites_box(p->rules, p->options.mesh, sites, p->watched);
}

static tkn_plane read_plane(const tkn_map *map, size_t plane, tkn_box box)
{
    tkn_terrain_id *values = NEW(tkn_terrain_id, size_of(box));
    REQUIRE(tkn_map_read_terrain(map, (uint32_t)plane, box, values, size_of(box), NULL) == TKN_OK);
    return (tkn_plane){NULL, values, box.width, box.height, 0, box.x, box.y, box.z, box.depth};
}

static picture read_layer(const play *p, const tkn_map *map, uint32_t index)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(p->rules, index);
    tkn_box window = watched_sites(p, layer->sites);
    picture read = blank_picture(p->rules, index, window);
    size_t count = 0;
    if (!layer->sprites) {
        REQUIRE(tkn_map_read_tiles(map, index, window, read.values, size_of(read.box), NULL) ==
                TKN_OK);
        return read;
    }
    REQUIRE(tkn_map_read_sprites(map, index, window, NULL, 0, &count, NULL) == TKN_OK);
    tkn_sprite *sprites = NEW(tkn_sprite, count);
    REQUIRE(tkn_map_read_sprites(map, index, window, sprites, count, &count, NULL) == TKN_OK);
    add_sprites(read, sprites, count);
    return read;
}

static snapshot look_at(const play *p, const tkn_map *map)
{
    snapshot seen = {0};
    for (size_t i = 0; i < (size_t)p->plane_count; i++) {
        tkn_box box = watched_sites(p, tkn_rules_plane(p->rules, i)->sites);
        tkn_plane plane = read_plane(map, i, box);
        seen.planes[i] = (picture){box, NEW(uint32_t, size_of(box))};
        for (size_t at = 0; at < size_of(box); at++) {
            seen.planes[i].values[at] = plane.wide_values[at];
        }
    }
    for (int32_t i = 0; i < p->layer_count; i++) {
        seen.layers[i] = read_layer(p, map, (uint32_t)i);
    }
    return seen;
}

static bool are_alike(const picture *a, const picture *b, int32_t count)
{
    bool alike = true;
    for (int32_t i = 0; i < count; i++) {
        alike &= memcmp(a[i].values, b[i].values, size_of(a[i].box) * sizeof(uint32_t)) == 0;
    }
    return alike;
}

static bool looks_like(const play *p, const tkn_map *map, const snapshot *other)
{
    snapshot seen = look_at(p, map);
    return are_alike(seen.planes, other->planes, p->plane_count) &&
           are_alike(seen.layers, other->layers, p->layer_count);
}

static int32_t in_own_cells(const play *p, size_t plane, int32_t length, int32_t usual)
{
    int32_t size = tkn_rules_plane(p->rules, plane)->cell_size;
    return size && length < 2 * TKN_MAP_RADIUS
               ? (int32_t)(((int64_t)length * usual + size - 1) / size)
               : length;
}

static void compare_with_fresh_solve(const play *p, uint32_t index)
{
    const tkn_map_info *info = tkn_map_get_info(p->map);
    const tkn_tile_layer *layer = tkn_rules_tile_layer(p->rules, index);
    tkn_box bounds = info->bounds;
    bounds.width = in_own_cells(p, layer->plane, bounds.width, info->grid.cell_width);
    bounds.height = in_own_cells(p, layer->plane, bounds.height, info->grid.cell_height);
    tkn_plane planes[MOST_PLANES];
    tkn_request request = {.tile_layer = index,
                           .planes = planes,
                           .plane_count = (size_t)p->plane_count,
                           .mesh = p->options.mesh,
                           .bounds = plane_box(p->rules, p->options.mesh, layer->plane, bounds),
                           .outside = p->options.outside,
                           .window = watched_sites(p, layer->sites),
                           .seed = info->seed,
                           .contexts = p->options.contexts,
                           .context_count = p->options.context_count};
    bool small = bounds.width < 100 && bounds.height < 100 && bounds.depth < 100;
    for (size_t i = 0; i < request.plane_count; i++) {
        planes[i] =
            read_plane(p->map, i,
                       small || request.mesh ? plane_box(p->rules, request.mesh, i, bounds)
                                             : tkn_terrain_needed(p->rules, index, request.window));
    }
    picture fresh = solve_picture(p->rules, request);
    REQUIRE(fresh.values || !small); /* a large map may wrap to what was not read */
    for (size_t i = 0; fresh.values && i < size_of(fresh.box); i++) {

        REQUIRE(fresh.values[i] == p->now.layers[index].values[i] ||
                tkn_map_is_pinned(p->map, index, point_in(fresh.box, i)));
    }
}

static void check_report(const play *p, const snapshot *before, uint32_t index)
{
    const tkn_changes *changes = tkn_map_changes(p->map);
    const tkn_tile_layer *layer = tkn_rules_tile_layer(p->rules, index);
    picture was = before->layers[index];
    picture now = p->now.layers[index];
    bool *reported = NEW(bool, size_of(now.box));
    for (size_t i = 0; i < changes->tile_count; i++) {
        const tkn_tile_change *change = &changes->tiles[i];
        int64_t at = change->tile_layer == index ? index_in(now.box, change->at) : -1;
        if (at >= 0) {
            REQUIRE(!reported[at] && was.values[at] != now.values[at]);
            REQUIRE(change->tile == (layer->sprites ? TKN_NO_TILE : now.values[at]));
            reported[at] = true;
        }
    }
    bool any_chunk = changes->everything;
    for (size_t i = 0; i < changes->chunk_count; i++) {
        any_chunk |= changes->chunks[i].tile_layer == index;
    }
    /* A vertex that is repeated where the map wraps is reported under its first name. */
    bool exact = !changes->everything && !p->options.chunks_only &&
                 (layer->sites == TKN_SITES_CELLS || !may_wrap(p->rules, &p->options.outside));
    for (size_t i = 0; i < size_of(now.box); i++) {
        REQUIRE(was.values[i] == now.values[i] || (any_chunk && (reported[i] || !exact)));
    }
}

static void after_change(play *p, tkn_status status)
{
    if (!succeeded(status)) {
        REQUIRE(looks_like(p, p->map, &p->now));
        return;
    }
    snapshot before = p->now;
    p->now = look_at(p, p->map);
    size_t mark = mark_borrowed();
    for (uint32_t i = 0; i < (uint32_t)p->layer_count; i++) {
        check_report(p, &before, i);
    }
    compare_with_fresh_solve(p, (uint32_t)pick(p->layer_count));
    give_back(mark);
}

static tkn_status paint(play *p, tkn_map *map, int32_t way)
{
    tkn_brush brush = {struct_size(sizeof brush), (uint32_t)number(0, p->plane_count - 1),
                       (tkn_terrain_id)number(0, p->terrains), one_in(3)};
    const tkn_brush *given = OR_NULL(&brush);
    tkn_box near =
        watched_sites(p, tkn_rules_plane(p->rules, brush.plane % (uint32_t)p->plane_count)->sites);
    tkn_point points[] = {point_near(near), point_near(near), point_near(near)};
    tkn_terrain_id terrains[] = {brush.terrain, 0, (tkn_terrain_id)number(0, p->terrains)};
    tkn_box box = box_near(near);
    tkn_plane array = any_plane(box, p->terrains);
    const tkn_point *list = OR_NULL(points);
    size_t count = (size_t)pick(4);
    tkn_position position = tkn_grid_position(&tkn_map_get_info(p->map)->grid, 0, points[0]);
    position.x += real(-1, 1);
    const tkn_map_info *info = tkn_map_get_info(p->map);
    bool vast = info->bounds.width > 200 || info->bounds.height > 200 || info->bounds.depth > 200;
    risk_memory();
    switch (way) {
    case 0:
        return tkn_map_set_array(map, brush.plane, OR_NULL(&array), error_slot());
    case 1:
        return tkn_map_set_many(map, brush.plane, list, OR_NULL(terrains), count, error_slot());
    case 2:
        return tkn_map_paint(map, given, list, count, error_slot());
    case 3:
        return tkn_map_paint_under(map, given, position, error_slot());
    case 4:
        return tkn_map_paint_line(map, given, points[0], points[1], error_slot());
    case 5:
        box.width = is_wild() ? INT32_MAX : box.width;
        return tkn_map_paint_box(map, given, box, error_slot());
    case 6:
        return tkn_map_paint_flood(map, given, points[0],
                                   (vast && info->chunk_count > 2) || one_in(2) ? &near : NULL,
                                   error_slot());
    default:
        return tkn_map_set(map, brush.plane, points[0], brush.terrain, error_slot());
    }
}

static tkn_status pin(play *p, tkn_map *map)
{
    uint32_t layer = (uint32_t)number(0, p->layer_count - 1);
    tkn_point at = point_near(p->now.layers[layer % (uint32_t)p->layer_count].box);
    tkn_tile tile = (tkn_tile)number(0, 4);
    tile |= tkn_transform_bits(option(0, 7));
    tkn_tile_change pins[2];
    bool unpin = tkn_map_list_pins(p->map, pins, COUNT(pins)) > 0 && one_in(2);
    risk_memory();
    if (unpin) {
        REQUIRE(tkn_map_is_pinned(p->map, pins->tile_layer, pins->at));
        REQUIRE(tkn_map_tile(p->map, pins->tile_layer, pins->at) == pins->tile);
        return tkn_map_unpin(map, pins->tile_layer, one_in(4) ? at : pins->at, error_slot());
    }
    return tkn_map_pin(map, layer, at, tile, error_slot());
}

static void edit(play *p)
{
    snapshot before = p->now;
    size_t steps = tkn_map_get_info(p->map)->undo_count;
    tkn_map *map = OR_NULL(p->map);
    int32_t way = pick(12);
    after_change(p, way < 9 ? paint(p, map, way) : pin(p, map));
    if (tkn_map_get_info(p->map)->undo_count != steps + 1 || p->in_step || !one_in(4)) {
        return;
    }
    snapshot after = p->now;
    tkn_status undone = tkn_map_undo(p->map, error_slot());
    after_change(p, undone);
    REQUIRE(undone == TKN_ERROR_MEMORY || looks_like(p, p->map, &before));
    if (undone == TKN_OK) {
        tkn_status redone = tkn_map_redo(p->map, error_slot());
        after_change(p, redone);
        REQUIRE(redone == TKN_ERROR_MEMORY || looks_like(p, p->map, &after));
    }
}

static void use_history(play *p)
{
    tkn_map *map = OR_NULL(p->map);
    int32_t way = pick(5);
    if (way == 0) {
        p->in_step = map ? !p->in_step : p->in_step;
        (p->in_step ? tkn_map_begin_step : tkn_map_end_step)(map);
        return;
    }
    risk_memory();
    if (way > 2) {
        after_change(p, (way == 3 ? tkn_map_undo : tkn_map_redo)(map, error_slot()));
    } else if (p->previewing != is_wild()) {
        tkn_status status = tkn_map_end_preview(map, error_slot());
        after_change(p, status);
        REQUIRE(status != TKN_OK || !p->comparable || looks_like(p, map, &p->before_preview));
        p->previewing &= status != TKN_OK;
    } else if (succeeded(tkn_map_begin_preview(map, error_slot()))) {
        REQUIRE(!p->previewing);
        p->previewing = p->comparable = true;
        p->before_preview = p->now;
    }
}

static void change_settings(play *p)
{
    tkn_map *map = OR_NULL(p->map);
    const tkn_context *contexts = NULL;
    size_t count = 0;
    p->comparable = false;
    if (one_in(2)) {
        tkn_map_set_seed(map, any_seed());
        error_slot();
        if (map) {
            after_change(p, TKN_OK);
        }
        return;
    }
    any_contexts(p->rules, p->watched, &contexts, &count);
    risk_memory();
    tkn_status status = tkn_map_set_contexts(map, contexts, count, error_slot());
    p->options.contexts = status == TKN_OK ? contexts : p->options.contexts;
    p->options.context_count = status == TKN_OK ? count : p->options.context_count;
    after_change(p, status);
}

static void stream(play *p)
{
    tkn_map *map = OR_NULL(p->map);
    tkn_sites sites = option(0, TKN_SITES_EDGES);
    tkn_point chunk = tkn_map_chunk_at(map, sites, point_near(p->watched));
    chunk.x = is_wild() ? number(0, 0) : chunk.x;
    tkn_map_chunk_box(map, sites, chunk);
    tkn_plane planes[MOST_PLANES];
    size_t count = (size_t)pick(p->plane_count + 1);
    for (size_t i = 0; i < count; i++) {
        planes[i] = any_plane(box_near(p->watched), p->terrains);
    }
    int32_t way = pick(4);
    p->comparable = false;
    if (way == 0) {
        uint8_t *bytes = NEW(uint8_t, MOST_SAVED);
        size_t size = 0;
        if (succeeded(tkn_map_save_chunk(map, chunk, bytes, MOST_SAVED, &size, error_slot())) &&
            size <= MOST_SAVED) {
            p->saved = bytes;
            p->saved_size = size;
        }
        return;
    }
    risk_memory();
    tkn_status status = way == 1 ? tkn_map_unload_chunk(map, chunk, error_slot())
                        : way == 2 && p->saved
                            ? tkn_map_load_saved(map, p->saved, p->saved_size, error_slot())
                            : tkn_map_load_chunk(map, chunk, OR_NULL(planes), count, error_slot());
    after_change(p, status);
    REQUIRE(status != TKN_OK || way == 2 || tkn_map_has_chunk(map, chunk) == (way == 3));
}

static void save_and_open(play *p)
{
    char *note = memset(NEW(char, TKN_NOTE_SIZE + 1), 'n', is_wild() ? TKN_NOTE_SIZE : 5);
    tkn_map *map = OR_NULL(p->map);
    risk_memory();
    succeeded(tkn_map_set_note(map, OR_NULL(note), error_slot()));
    size_t size = 0;
    risk_memory();
    if (!succeeded(tkn_map_save(map, NULL, 0, OR_NULL(&size), error_slot())) || size > MOST_SAVED) {
        return;
    }
    uint8_t *bytes = NEW(uint8_t, size);
    if (!succeeded(tkn_map_save(map, bytes, size, &size, error_slot()))) {
        return;
    }
    REQUIRE(tkn_map_peek_note(bytes, size, note, NULL) == TKN_OK &&
            strcmp(note, tkn_map_note(map)) == 0);
    bool damaged = one_in(4);
    if (damaged) {
        size_t place = (size_t)pick((int32_t)size);
        bytes[place] = (uint8_t)pick(256);
        reseal(bytes, size);
        succeeded(tkn_map_peek_note(bytes, size, OR_NULL(note), error_slot()));
    }
    tkn_map_options options = {.mesh = p->options.mesh, .wide = p->options.wide || one_in(4)};
    risk_memory();
    bool may_fail = damaged || book.countdown >= 0 || book.held > book.limit / 4;
    tkn_map *opened = tkn_map_open(p->rules, bytes, size, &options, error_slot());
    REQUIRE(was_made(opened) || may_fail);
    if (opened && !looks_like(p, opened, &p->now)) {
        REQUIRE(damaged);
    } else if (opened && !damaged) {
        REQUIRE(tkn_map_list_chunks(opened, NULL, 0) == tkn_map_get_info(map)->chunk_count);
        REQUIRE(tkn_map_list_pins(opened, NULL, 0) == tkn_map_list_pins(map, NULL, 0));
    }
    tkn_map_free(opened);
    p->saved = bytes;
    p->saved_size = size;
}

/* On a small map that does not wrap, even a huge window is soon read. */
static int32_t any_width(const play *p, int32_t usual)
{
    tkn_box bounds = tkn_map_get_info(p->map)->bounds;
    bool small =
        bounds.width < 100 && bounds.depth < 100 && !may_wrap(p->rules, &p->options.outside);
    return small && is_wild() ? number(0, 0) : usual;
}

static void read_anywhere(play *p)
{
    const tkn_map *map = OR_NULL(p->map);
    uint32_t layer = (uint32_t)number(0, p->layer_count - 1);
    tkn_box box = box_near(p->watched);
    tkn_point at = {box.x, box.y, box.z};
    size_t room = size_of(box) - (size_of(box) && is_wild());
    tkn_terrain_id *values = OR_NULL(NEW(tkn_terrain_id, room));
    uint32_t plane = (uint32_t)number(0, p->plane_count - 1);
    tkn_terrain_id first = tkn_map_terrain(map, plane, at);
    if (succeeded(tkn_map_read_terrain(map, plane, box, values, room, error_slot()))) {
        REQUIRE(room == 0 || values[0] == first);
    }
    succeeded(tkn_map_read_derived(map, layer, box, values, room, error_slot()));
    succeeded(tkn_map_read_tiles(map, layer, box, NEW(tkn_tile, 4 * room), 4 * room, error_slot()));
    box.width = any_width(p, box.width);
    box.depth = any_width(p, box.depth);
    succeeded(tkn_map_read_terrain(map, plane, box, values, room, error_slot()));
    size_t count = 0;
    succeeded(tkn_map_read_sprites(map, layer, box, NEW(tkn_sprite, room), room, OR_NULL(&count),
                                   error_slot()));
    succeeded(tkn_map_find_gaps(map, layer, box, OR_NULL(count_gap), &count, error_slot()));
    tkn_explanation why = {.struct_size = struct_size(sizeof why)};
    succeeded(tkn_map_explain(map, layer, at, OR_NULL(&why), check_verdict, NULL, error_slot()));
    tkn_map_tile(map, layer, at);
    tkn_map_is_pinned(map, layer, at);
    tkn_point chunks[2];
    REQUIRE(tkn_map_list_chunks(map, chunks, COUNT(chunks)) == 0 ||
            tkn_map_has_chunk(map, *chunks));
}

static void draw_and_merge(play *p)
{
    const tkn_map *map = OR_NULL(p->map);
    tkn_view view = {.struct_size = struct_size(sizeof view),
                     .first_layer = (uint32_t)option(0, p->layer_count - 1),
                     .layer_count = (uint32_t)option(0, 1),
                     .window = rect_of(box_near(p->watched)),
                     .mesh_scale = real(0, 16),
                     .milliseconds = any_seed(),
                     .origin = {real(0, 99), real(0, 99), 0}};
    view.window.width = any_width(p, view.window.width);
    size_t room = (size_t)pick(256);
    size_t count = 0;
    risk_memory();
    succeeded(tkn_map_draw(map, &view, NEW(tkn_quad, room), room, OR_NULL(&count), error_slot()));
    tkn_merge_options options = any_merge_options();
    tkn_merger *merger = OR_NULL(p->merger);
    risk_memory();
    const tkn_point *stale = tkn_merger_stale_chunks(merger, map, OR_NULL(&count), error_slot());
    bool by_chunk = was_made(stale) && one_in(8);
    tkn_point chunk = by_chunk && count > 0 ? *stale : point_near((tkn_box){0, 0, 1, 1, 0, 1});
    bool unset = view.window.width == 0 && view.window.height == 0;
    view.window.width += unset && tkn_map_get_info(p->map)->bounds.width > 100;
    risk_memory();
    check_merged(by_chunk ? tkn_merge_chunk(merger, map, chunk, &options, error_slot())
                          : tkn_merge_window(merger, map, view.window, &options, error_slot()));
}

static void choose_options(play *p, const tkn_mesh *mesh)
{
    bool cubes = tkn_rules_get_info(p->rules)->grid.kind == TKN_GRID_CUBE;
    tkn_map_options *o = &p->options;
    *o = (tkn_map_options){.struct_size = struct_size(sizeof *o),
                           .outside = any_outside(p->terrains),
                           .mesh = mesh,
                           .seed = any_seed(),
                           .streamed = one_in(8),
                           .wide = one_in(4),
                           .chunks_only = one_in(6),
                           .undo_steps = option(TKN_NONE, 3),
                           .jobs = any_jobs()};
    if (!one_in(4)) {
        o->bounds = (tkn_box){option(-36, 30),
                              option(-36, 30),
                              number(0, one_in(6) ? 70 : 14),
                              number(0, 12),
                              cubes ? option(-4, 14) : 0,
                              number(cubes, cubes ? 4 : 1)};
    }
    if (one_in(8)) {
        move_to_an_end(&o->bounds, -TKN_MAP_RADIUS, TKN_MAP_RADIUS);
    }
    if (one_in(2)) {
        FILL(o->backgrounds, o->background_count, tkn_terrain_id, 1, p->plane_count + is_wild(),
             (tkn_terrain_id)number(0, p->terrains));
    }
    if (one_in(6)) {
        any_contexts(p->rules, (tkn_box){0, 0, 9, 9, 0, 1}, &o->contexts, &o->context_count);
    }
}

/* Around the origin, where chunks meet, or at either end of a long axis. */
static void watch_along(int32_t *start, int32_t *length, int32_t most)
{
    if (*length > most) {
        int32_t way = pick(*length < 100 ? 2 : 6);
        *start = way == 0                                                ? *start
                 : way == 1 || *start > -most || *start + *length < most ? *start + *length - most
                                                                         : -most / 2;
        *length = most;
    }
}

void call_map(const tkn_rules *rules, const tkn_mesh *mesh)
{
    static void (*const calls[])(play *) = {
        edit,        edit,   edit,          edit,          edit,           use_history,
        use_history, stream, save_and_open, read_anywhere, draw_and_merge, change_settings};
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    play p = {.rules = rules,
              .terrains = info->terrain_count ? (int32_t)info->terrain_count : 1,
              .plane_count = (int32_t)info->plane_count,
              .layer_count = info->tile_layer_count < MOST_LAYERS ? (int32_t)info->tile_layer_count
                                                                  : MOST_LAYERS};
    choose_options(&p, mesh);
    risk_memory();
    p.map = tkn_map_new(OR_NULL(rules), &p.options, error_slot());
    if (!was_made(p.map)) {
        return;
    }
    p.merger = tkn_merger_new(rules, error_slot());
    was_made(p.merger);
    p.watched = tkn_map_get_info(p.map)->bounds;
    if (!mesh) {
        watch_along(&p.watched.x, &p.watched.width, 14);
        watch_along(&p.watched.y, &p.watched.height, 10);
        watch_along(&p.watched.z, &p.watched.depth, 3);
    }
    p.now = look_at(&p, p.map);
    be_tame();
    for (uint32_t i = 0; i < info->plane_count && !one_in(4); i++) {
        tkn_plane terrain = any_plane(p.now.planes[i].box, p.terrains);
        after_change(&p, tkn_map_set_array(p.map, i, &terrain, error_slot()));
    }
    for (int call = 0; call < MOST_CALLS && has_input(); call++) {
        choose_wildness();
        ONE_OF(calls)(&p);
    }
    tkn_merger_free(p.merger);
    tkn_map_free(p.map);
}
