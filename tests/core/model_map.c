#include "model_map.h"

static size_t size_of(tkn_box box)
{
    return (size_t)(box.width * box.height) * (size_t)box.depth;
}

static size_t index_in(tkn_box box, tkn_point at)
{
    return (size_t)((at.z - box.z) * box.height + at.y - box.y) * (size_t)box.width +
           (size_t)(at.x - box.x);
}

static uint32_t *value_in(const field *f, tkn_point at)
{
    return &f->values[index_in(f->home, at)];
}

static bool same(tkn_point a, tkn_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static int32_t lap(int32_t position, int32_t start, int32_t length)
{
    return start + ((position - start) % length + length) % length;
}

static bool bring_home(const model *m, const field *f, tkn_point *at)
{
    tkn_box home = f->home;
    if (m->wraps) {
        *at = (tkn_point){lap(at->x, home.x, home.width), lap(at->y, home.y, home.height),
                          lap(at->z, home.z, home.depth)};
    }
    return box_holds(home, *at);
}

static field new_field(const model *m, tkn_sites sites, uint32_t value)
{
    const tkn_grid *grid = &m->world->grid;
    field f = {.sites = sites, .box = tkn_grid_extent(grid, TKN_SITES_CELLS, sites, m->cells)};
    f.home = f.box;
    if (m->wraps) {
        tkn_box next = m->cells;
        next = (tkn_box){next.x + next.width,
                         next.y + next.height,
                         2,
                         2,
                         grid->kind == TKN_GRID_CUBE ? next.z + next.depth : 0,
                         1};
        next = tkn_grid_extent(grid, TKN_SITES_CELLS, sites, next);
        f.home = (tkn_box){f.box.x,          f.box.y, next.x - f.box.x,
                           next.y - f.box.y, f.box.z, next.z > f.box.z ? next.z - f.box.z : 1};
    }
    f.values = zeroed(size_of(f.home), sizeof *f.values);
    for (size_t i = 0; i < size_of(f.home); i++) {
        f.values[i] = value;
    }
    return f;
}

/* A number for all the sprites of each cell. */
static void digest_sprites(sprite_list list, tkn_box box, uint32_t *digests)
{
    for (const tkn_sprite *s = list.items; s < list.items + list.count; s++) {
        uint32_t *digest = &digests[index_in(box, (tkn_point){s->x, s->y, 0})];
        *digest = *digest * 1000003U + s->tile * 977 + s->pattern * 31 + s->part +
                  (uint32_t)s->dy * 7919 + 1;
    }
    free(list.items);
}

static uint32_t *solve_afresh(const model *m, const tkn_plane *planes, uint32_t layer)
{
    const tkn_rules *rules = m->world->rules;
    tkn_box box = m->shown[layer].home;
    tkn_request request = {.tile_layer = layer,
                           .planes = planes,
                           .plane_count = 2,
                           .mesh = m->world->grid.mesh,
                           .outside = m->options.outside,
                           .seed = m->options.seed,
                           .window = box};
    if (tkn_rules_tile_layer(rules, layer)->sprites) {
        uint32_t *digests = zeroed(size_of(box), sizeof *digests);
        digest_sprites(solve_sprites(rules, request), box, digests);
        return digests;
    }
    uint32_t *tiles = solve(rules, request).tiles;
    for (size_t i = 0; i < size_of(box); i++) {
        tiles[i] = m->pins[layer].values[i] == NOT_PINNED ? tiles[i] : m->pins[layer].values[i];
    }
    return tiles;
}

static tkn_plane plane_of(const model *m, const field *f)
{
    uint8_t *values = zeroed(size_of(f->box), 1);
    tkn_point at;
    for (int32_t cursor = 0; next_point(f->box, &cursor, &at);) {
        bring_home(m, f, &at);
        values[cursor - 1] = (uint8_t)*value_in(f, at);
    }
    tkn_box box = f->box;
    return (tkn_plane){.values = values,
                       .width = box.width,
                       .height = box.height,
                       .x = box.x,
                       .y = box.y,
                       .z = box.z,
                       .depth = box.depth};
}

void assert_map_equals_model(const model *m, const tkn_map *map)
{
    for (uint32_t plane = 0; plane < 2; plane++) {
        const field *f = &m->terrain[plane];
        tkn_terrain_id *values = zeroed(size_of(f->home), sizeof *values);
        assert_int_equal(tkn_map_read_terrain(map, plane, f->home, values, size_of(f->home), NULL),
                         TKN_OK);
        size_t wrong = 0;
        for (size_t i = 0; i < size_of(f->home); i++) {
            wrong += values[i] != f->values[i];
        }
        assert_int_equal(wrong, 0);
        free(values);
    }
    for (uint32_t layer = 0; layer < m->layer_count; layer++) {
        tkn_box box = m->shown[layer].home;
        uint32_t *tiles = zeroed(size_of(box), sizeof *tiles);
        if (tkn_rules_tile_layer(m->world->rules, layer)->sprites) {
            sprite_list list = {zeroed(size_of(box) * 2, sizeof(tkn_sprite)), 0};
            assert_int_equal(tkn_map_read_sprites(map, layer, box, list.items, size_of(box) * 2,
                                                  &list.count, NULL),
                             TKN_OK);
            digest_sprites(list, box, tiles);
        } else {
            assert_int_equal(tkn_map_read_tiles(map, layer, box, tiles, size_of(box), NULL),
                             TKN_OK);
        }
        assert_true(memcmp(tiles, m->shown[layer].values, size_of(box) * sizeof *tiles) == 0);
        free(tiles);
    }
}

/* Crosses off each reported tile of a layer, which must be all that differ. */
static void check_report(const model *m, uint32_t layer, uint32_t *before)
{
    const tkn_changes *changes = tkn_map_changes(m->map);
    const field *now = &m->shown[layer];
    bool sprites = tkn_rules_tile_layer(m->world->rules, layer)->sprites;
    size_t *hits = zeroed(changes->chunk_count + 1, sizeof *hits);
    for (const tkn_tile_change *c = changes->tiles; c && c < changes->tiles + changes->tile_count;
         c++) {
        if (c->tile_layer != layer) {
            continue;
        }
        assert_true(box_holds(now->home, c->at));
        assert_int_not_equal(before[index_in(now->home, c->at)], *value_in(now, c->at));
        assert_int_equal(c->tile, sprites ? TKN_NO_TILE : *value_in(now, c->at));
        before[index_in(now->home, c->at)] = *value_in(now, c->at);
        size_t chunk = 0;
        while (chunk < changes->chunk_count &&
               (changes->chunks[chunk].tile_layer != layer ||
                !box_holds(tkn_map_chunk_box(m->map, now->sites, changes->chunks[chunk].chunk),
                           c->at))) {
            chunk++;
        }
        hits[chunk]++;
    }
    for (size_t i = 0; i < changes->chunk_count; i++) {
        assert_true(changes->chunks[i].tile_layer != layer || hits[i] > 0);
    }
    assert_int_equal(hits[changes->chunk_count], 0);
    assert_true(memcmp(before, now->values, size_of(now->home) * sizeof *before) == 0);
    free(hits);
}

static void solve_and_check(model *m, bool reported)
{
    tkn_plane planes[2] = {plane_of(m, &m->terrain[0]), plane_of(m, &m->terrain[1])};
    for (uint32_t layer = 0; layer < m->layer_count; layer++) {
        uint32_t *before = m->shown[layer].values;
        m->shown[layer].values = solve_afresh(m, planes, layer);
        if (reported) {
            check_report(m, layer, before);
        }
        free(before);
    }
    assert_map_equals_model(m, m->map);
    free_plane(planes[0]);
    free_plane(planes[1]);
}

model *new_model(const world *w, map_kind kind, tkn_allocator allocator)
{
    static const tkn_outside_side wrap = {TKN_OUTSIDE_WRAP, 0};
    model *m = zeroed(1, sizeof *m);
    bool cubes = w->grid.kind == TKN_GRID_CUBE;
    m->world = w;
    m->endless = !w->grid.mesh && (kind == ENDLESS || kind == STREAMED);
    m->wraps = !w->grid.mesh && kind == WRAPPING;
    m->backgrounds[CELL_PLANE] = (tkn_terrain_id)random_in(0, 1);
    /* An endless map is edited in the chunks around the origin, and modelled well past them. */
    m->cells = m->endless ? (cubes ? (tkn_box){-19, -19, 38, 38, -19, 38} : FLAT(-44, -44, 88, 88))
                          : (tkn_box){random_in(-20, -10),
                                      random_in(-20, -10),
                                      2 * random_in(1, cubes ? 10 : 30),
                                      2 * random_in(1, cubes ? 10 : 20),
                                      cubes ? -3 : 0,
                                      cubes ? 6 : 1};
    m->options =
        (tkn_map_options){.bounds = m->endless ? (tkn_box){0} : m->cells,
                          .mesh = w->grid.mesh,
                          .seed = 77,
                          .outside = m->wraps ? (tkn_outside){wrap, wrap, wrap, wrap, wrap, wrap}
                                     : m->endless ? (tkn_outside){.top = {0}}
                                                  : random_outside(WORLD_TERRAINS),
                          .backgrounds = m->backgrounds,
                          .streamed = kind == STREAMED,
                          .wide = random_in(0, 3) == 0,
                          .undo_steps = MOST_STEPS,
                          .allocator = allocator};
    bool across = m->options.outside.left.mode == TKN_OUTSIDE_WRAP &&
                  m->options.outside.right.mode == TKN_OUTSIDE_WRAP;
    bool down = m->options.outside.top.mode == TKN_OUTSIDE_WRAP &&
                m->options.outside.bottom.mode == TKN_OUTSIDE_WRAP;
    if (!m->wraps && (across || down || m->options.outside.above.mode == TKN_OUTSIDE_WRAP)) {
        m->options.outside.left.mode = m->options.outside.top.mode = m->options.outside.below.mode =
            TKN_OUTSIDE_EXTEND;
    }
    tkn_error error;
    m->map = tkn_map_new(w->rules, &m->options, &error);
    if (!m->map) {
        fail_msg("%s", error.message);
    }
    m->layer_count = tkn_rules_get_info(w->rules)->tile_layer_count;
    m->terrain[CELL_PLANE] = new_field(m, TKN_SITES_CELLS, m->backgrounds[CELL_PLANE]);
    m->terrain[VERTEX_PLANE] = new_field(m, TKN_SITES_VERTICES, TKN_EMPTY);
    for (uint32_t layer = 0; layer < m->layer_count; layer++) {
        m->pins[layer] = new_field(m, tkn_rules_tile_layer(w->rules, layer)->sites, NOT_PINNED);
        m->shown[layer] = new_field(m, m->pins[layer].sites, 0);
    }
    solve_and_check(m, false);
    return m;
}

void free_model(model *m)
{
    tkn_map_free(m->map);
    for (size_t i = 0; i < MOST_STEPS; i++) {
        free(m->steps[i].changes);
    }
    for (size_t i = 0; i < m->stored_count; i++) {
        free(m->stored[i].bytes);
        free(m->stored[i].contents.changes);
    }
    for (size_t i = 0; i < m->layer_count; i++) {
        free(m->pins[i].values);
        free(m->shown[i].values);
    }
    free(m->terrain[0].values);
    free(m->terrain[1].values);
    free(m);
}

static void put(step *s, field *f, tkn_point at, uint32_t value)
{
    if (*value_in(f, at) == value) {
        return;
    }
    if ((s->count & (s->count - 1)) == 0) {
        change *changes = zeroed(s->count * 2 + 1, sizeof *changes);
        for (size_t i = 0; i < s->count; i++) {
            changes[i] = s->changes[i];
        }
        free(s->changes);
        s->changes = changes;
    }
    s->changes[s->count++] = (change){f, at, *value_in(f, at), value};
    *value_in(f, at) = value;
}

static bool is_open(const model *m, const field *f, tkn_point *at)
{
    return bring_home(m, f, at) &&
           (!m->options.streamed ||
            tkn_map_has_chunk(m->map, tkn_map_chunk_at(m->map, f->sites, *at)));
}

static void edit(model *m, step *s, field *f, tkn_point at, uint32_t value)
{
    if (is_open(m, f, &at)) {
        put(s, f, at, value);
    }
}

static void replay(const step *s, bool forwards)
{
    for (size_t i = 0; i < s->count; i++) {
        const change *c = &s->changes[forwards ? i : s->count - 1 - i];
        *value_in(c->in, c->at) = forwards ? c->after : c->before;
    }
}

/* Near the map, and in an endless one no further out than the model. */
static tkn_point random_point(const model *m, const field *f)
{
    tkn_box box = f->home;
    bool cubes = m->world->grid.kind == TKN_GRID_CUBE;
    int32_t spare = m->world->grid.mesh ? 0 : 3;
    if (m->endless) {
        return (tkn_point){random_in(-12, 8), random_in(-12, 8), cubes ? random_in(-12, 8) : 0};
    }
    return (tkn_point){box.x + random_in(-3, box.width + 2),
                       box.y + random_in(-spare, box.height - 1 + spare),
                       cubes ? box.z + random_in(-1, box.depth) : 0};
}

static tkn_box random_box(const model *m, const field *f)
{
    tkn_point at = random_point(m, f);
    return (tkn_box){at.x,
                     at.y,
                     random_in(1, 7),
                     random_in(1, 7),
                     at.z,
                     m->world->grid.kind == TKN_GRID_CUBE ? random_in(1, 4) : 1};
}

static bool is_within(const model *m, const field *f, tkn_box box, tkn_point wanted)
{
    tkn_point at;
    bool found = false;
    for (int32_t cursor = 0; !found && next_point(box, &cursor, &at);) {
        found = bring_home(m, f, &at) && same(at, wanted);
    }
    return found;
}

static void flood(model *m, step *s, field *f, tkn_point start, tkn_box within, uint32_t terrain)
{
    if (!is_open(m, f, &start) || !is_within(m, f, within, start)) {
        return;
    }
    uint32_t replaced = *value_in(f, start);
    put(s, f, start, terrain);
    for (size_t next = 0; next < s->count; next++) {
        tkn_point around[TKN_MAX_CORNERS];
        for (size_t i = tkn_grid_neighbors(&m->world->grid, f->sites, s->changes[next].at, around);
             i-- > 0;) {
            if (is_open(m, f, &around[i]) && *value_in(f, around[i]) == replaced &&
                is_within(m, f, within, around[i])) {
                put(s, f, around[i], terrain);
            }
        }
    }
}

/* For edits whose shapes have tests of their own. */
static void copy_from_map(model *m, step *s, uint32_t plane)
{
    tkn_point at;
    for (int32_t cursor = 0; next_point(m->terrain[plane].home, &cursor, &at);) {
        put(s, &m->terrain[plane], at, tkn_map_terrain(m->map, plane, at));
    }
}

static tkn_status set_values(model *m, step *s, uint32_t plane, bool as_array)
{
    field *f = &m->terrain[plane];
    tkn_box box = random_box(m, f);
    tkn_point points[7 * 7 * 4];
    tkn_terrain_id values[COUNT(points)];
    size_t count = as_array ? size_of(box) : (size_t)random_in(1, 5);
    for (int32_t i = 0; (size_t)i < count;) {
        values[i] = (tkn_terrain_id)random_in(0, WORLD_TERRAINS);
        points[i] = random_point(m, f);
        i += as_array ? !next_point(box, &i, &points[i]) : 1;
    }
    tkn_plane array = {.wide_values = values,
                       .width = box.width,
                       .height = box.height,
                       .x = box.x,
                       .y = box.y,
                       .z = box.z,
                       .depth = box.depth};
    tkn_status status = as_array     ? tkn_map_set_array(m->map, plane, &array, NULL)
                        : count == 1 ? tkn_map_set(m->map, plane, points[0], values[0], NULL)
                                     : tkn_map_set_many(m->map, plane, points, values, count, NULL);
    for (size_t i = 0; status == TKN_OK && i < count; i++) {
        edit(m, s, f, points[i], values[i]);
    }
    return status;
}

static tkn_status paint(model *m, step *s, uint32_t plane, int32_t kind)
{
    field *f = &m->terrain[plane];
    tkn_brush brush = {.plane = plane,
                       .terrain = (tkn_terrain_id)random_in(0, WORLD_TERRAINS),
                       .transitions = kind == 3};
    tkn_box box = random_box(m, f);
    tkn_point at = {box.x, box.y, box.z};
    tkn_status status = kind == 0   ? tkn_map_paint_box(m->map, &brush, box, NULL)
                        : kind == 1 ? tkn_map_paint_flood(m->map, &brush, at, &box, NULL)
                        : kind == 2
                            ? tkn_map_paint_line(m->map, &brush, at, random_point(m, f), NULL)
                            : tkn_map_paint(m->map, &brush, &at, 1, NULL);
    for (int32_t cursor = 0; status == TKN_OK && kind == 0 && next_point(box, &cursor, &at);) {
        edit(m, s, f, at, brush.terrain);
    }
    if (status == TKN_OK && kind == 1) {
        flood(m, s, f, at, box, brush.terrain);
    } else if (status == TKN_OK && kind > 1) {
        copy_from_map(m, s, plane);
    }
    return status;
}

static tkn_status pin(model *m, step *s)
{
    uint32_t layer = (uint32_t)random_in(0, 3);
    field *f = &m->pins[layer];
    /* Few places, so that pins are also moved and taken away. */
    tkn_point at = {random_in(-1, 1), m->world->grid.mesh ? 0 : random_in(-1, 0), 0};
    uint32_t tile = random_in(0, 2) ? (uint32_t)random_in(0, 9) : NOT_PINNED;
    tkn_status status = tile == NOT_PINNED ? tkn_map_unpin(m->map, layer, at, NULL)
                                           : tkn_map_pin(m->map, layer, at, tile, NULL);
    if (status == TKN_OK) {
        edit(m, s, f, at, tile);
    }
    assert_int_equal(tkn_map_is_pinned(m->map, layer, at),
                     bring_home(m, f, &at) && *value_in(f, at) != NOT_PINNED);
    return status;
}

static bool ends_as_it_began(const step *s)
{
    bool unchanged = true;
    for (size_t i = 0; unchanged && i < s->count; i++) {
        size_t first = 0;
        while (s->changes[first].in != s->changes[i].in ||
               !same(s->changes[first].at, s->changes[i].at)) {
            first++;
        }
        unchanged = s->changes[first].before == *value_in(s->changes[i].in, s->changes[i].at);
    }
    return unchanged;
}

static tkn_status make_edit(model *m, int32_t kind)
{
    step s = {0};
    uint32_t plane = random_in(0, 2) == 0;
    tkn_status status = kind < 3   ? set_values(m, &s, plane, kind == 0)
                        : kind < 7 ? paint(m, &s, plane, kind - 3)
                                   : pin(m, &s);
    if (ends_as_it_began(&s)) {
        free(s.changes);
        return status;
    }
    free(m->steps[m->done].changes);
    m->steps[m->done++] = s;
    m->step_count = m->done;
    return status;
}

static tkn_status step_through_history(model *m, bool forwards)
{
    const step *s =
        (forwards ? m->done < m->step_count : m->done > 0) ? &m->steps[m->done - !forwards] : NULL;
    bool loaded = true;
    for (size_t i = 0; s && i < s->count; i++) {
        loaded &= tkn_map_has_chunk(
            m->map, tkn_map_chunk_at(m->map, s->changes[i].in->sites, s->changes[i].at));
    }
    tkn_status status = (forwards ? tkn_map_redo : tkn_map_undo)(m->map, NULL);
    assert_true(status == TKN_ERROR_MEMORY || status == (loaded ? TKN_OK : TKN_ERROR_ARGUMENT));
    if (s && status == TKN_OK) {
        replay(s, forwards);
        m->done = forwards ? m->done + 1 : m->done - 1;
    }
    return status == TKN_ERROR_ARGUMENT ? TKN_OK : status;
}

static void clear_chunk(model *m, step *s, tkn_point key)
{
    for (size_t i = 0; i < 2 + m->layer_count; i++) {
        field *f = i < 2 ? &m->terrain[i] : &m->pins[i - 2];
        tkn_point at;
        for (int32_t cursor = 0;
             next_point(tkn_map_chunk_box(m->map, f->sites, key), &cursor, &at);) {
            if (box_holds(f->home, at)) {
                put(s, f, at, i < 2 ? m->backgrounds[i] : NOT_PINNED);
            }
        }
    }
}

static tkn_status unload(model *m, tkn_point key)
{
    if (!tkn_map_has_chunk(m->map, key) || m->stored_count == MOST_STORED) {
        return tkn_map_set_many(m->map, 0, NULL, NULL, 0, NULL);
    }
    size_t size = 0;
    assert_int_equal(tkn_map_save_chunk(m->map, key, NULL, 0, &size, NULL), TKN_OK);
    uint8_t *bytes = zeroed(size, 1);
    assert_int_equal(tkn_map_save_chunk(m->map, key, bytes, size, &size, NULL), TKN_OK);
    tkn_status status = tkn_map_unload_chunk(m->map, key, NULL);
    assert_int_equal(tkn_map_has_chunk(m->map, key), status != TKN_OK);
    if (status != TKN_OK) {
        free(bytes);
        return status;
    }
    m->stored[m->stored_count].key = key;
    m->stored[m->stored_count].bytes = bytes;
    m->stored[m->stored_count].size = size;
    m->stored[m->stored_count].contents = (step){0};
    clear_chunk(m, &m->stored[m->stored_count++].contents, key);
    return status;
}

static tkn_status reload(model *m)
{
    size_t which = (size_t)random_in(0, (int32_t)m->stored_count - 1);
    tkn_status status =
        tkn_map_load_saved(m->map, m->stored[which].bytes, m->stored[which].size, NULL);
    if (status == TKN_OK) {
        step cleared = {0};
        clear_chunk(m, &cleared, m->stored[which].key);
        replay(&m->stored[which].contents, false);
        free(cleared.changes);
        free(m->stored[which].bytes);
        free(m->stored[which].contents.changes);
        m->stored[which] = m->stored[--m->stored_count];
    }
    return status;
}

static tkn_status load(model *m, tkn_point key)
{
    tkn_box box = tkn_map_chunk_box(m->map, TKN_SITES_CELLS, key);
    tkn_plane plane = random_plane(box.width, box.height * box.depth, WORLD_TERRAINS);
    plane = (tkn_plane){.values = plane.values,
                        .width = box.width,
                        .height = box.height,
                        .x = box.x,
                        .y = box.y,
                        .z = box.z,
                        .depth = box.depth};
    tkn_status status = tkn_map_load_chunk(m->map, key, &plane, 1, NULL);
    step s = {0};
    if (status == TKN_OK) {
        clear_chunk(m, &s, key);
    }
    tkn_point at;
    for (int32_t cursor = 0; status == TKN_OK && next_point(box, &cursor, &at);) {
        if (box_holds(m->terrain[CELL_PLANE].home, at)) {
            put(&s, &m->terrain[CELL_PLANE], at, plane.values[cursor - 1]);
        }
    }
    free(s.changes);
    free_plane(plane);
    return status;
}

tkn_status take_random_step(model *m)
{
    int32_t kind = random_in(0, 15);
    tkn_point at;
    do {
        at = random_point(m, m->terrain);
    } while (!bring_home(m, m->terrain, &at));
    tkn_point key = tkn_map_chunk_at(m->map, TKN_SITES_CELLS, at);
    tkn_status status = kind < 9                             ? make_edit(m, kind)
                        : kind < 12                          ? step_through_history(m, kind == 11)
                        : kind == 12                         ? unload(m, key)
                        : kind == 13 || m->stored_count == 0 ? load(m, key)
                                                             : reload(m);
    assert_true(status == TKN_OK || status == TKN_ERROR_MEMORY);
    solve_and_check(m, true);
    assert_int_equal(tkn_map_get_info(m->map)->undo_count, m->done);
    assert_int_equal(tkn_map_get_info(m->map)->redo_count, m->step_count - m->done);
    return status;
}
