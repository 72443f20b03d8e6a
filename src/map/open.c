/* Reads a saved map, finding each name in it among rules that may have changed since. */
#include "map/saved.h"

#include <string.h>

enum { GONE = -1 };

/* Something that was saved by name, and its number now. */
typedef struct named {
    const char *name;
    int32_t now;
} named;

typedef struct named_list {
    named *items;
    size_t count;
} named_list;

typedef struct opening {
    knit_decoder decoder;
    knit_arena arena;
    const tkn_rules *rules;
    named_list terrains, sheets, layers, planes;
    char note[TKN_NOTE_SIZE];
    int32_t split; /* its tiles to a cell */
    tkn_map_options options;
    tkn_map *map;
} opening;

static void KNIT_PRINTF(2, 3) mismatch(opening *o, const char *format, ...)
{
    if (!o->decoder.failed && o->decoder.error) {
        *o->decoder.error = (tkn_error){.status = TKN_ERROR_INPUT};
        va_list arguments;
        va_start(arguments, format);
        knit_append_list(o->decoder.error->message, sizeof o->decoder.error->message, format,
                         arguments);
        va_end(arguments);
    }
    o->decoder.failed = true;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static named_list begin_list(opening *o)
{
    size_t count = knit_decode_count(&o->decoder);
    named *items = knit_decoder_alloc(&o->decoder, &o->arena, count, sizeof *items);
    return (named_list){items, items ? count : 0};
}

static tkn_point decode_point(knit_decoder *decoder)
{
    int32_t x = knit_decode_signed(decoder);
    int32_t y = knit_decode_signed(decoder);
    return (tkn_point){x, y, knit_decode_signed(decoder)};
}

/* A layer that gains sets is split into tile layers with other names; a pin follows its set. */
static int32_t find_layer(const tkn_rules *rules, const char *name, const char *layer,
                          const char *set)
{
    int32_t best = GONE;
    int best_match = 0;
    for (size_t i = 0; i < rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &rules->passes[i];
        int match = same_text(pass->layer.name, name) ? 2 : 0;
        for (size_t member = 0;
             !match && same_text(pass->layer_name, layer) && member < pass->member_count;
             member++) {
            match = pass->members[member].set && same_text(pass->members[member].set->id.name, set);
        }
        best = match > best_match && !pass->layer.sprites ? (int32_t)i : best;
        best_match = best == (int32_t)i ? match : best_match;
    }
    return best;
}

static void decode_names(opening *o)
{
    const tkn_rules *rules = o->rules;
    o->terrains = begin_list(o);
    for (size_t i = 0; i < o->terrains.count; i++) {
        const char *name = knit_decode_text(&o->decoder, &o->arena);
        bool unmoved =
            !name || (i < rules->info.terrain_count && same_text(rules->terrains[i].name, name));
        o->terrains.items[i] =
            (named){name, unmoved ? (int32_t)i + 1 : tkn_rules_find_terrain(rules, name)};
    }
    o->sheets = begin_list(o);
    for (size_t i = 0; i < o->sheets.count; i++) {
        named *sheet = &o->sheets.items[i];
        *sheet = (named){knit_decode_text(&o->decoder, &o->arena), GONE};
        for (size_t now = 0; now < rules->info.sheet_count; now++) {
            bool fits = !rules->sheets[now].info.assembled &&
                        same_text(rules->sheets[now].info.name, sheet->name);
            sheet->now = fits && (sheet->now == GONE || now == i) ? (int32_t)now : sheet->now;
        }
    }
    o->layers = begin_list(o);
    for (size_t i = 0; i < o->layers.count; i++) {
        const char *name = knit_decode_text(&o->decoder, &o->arena);
        const char *layer = knit_decode_text(&o->decoder, &o->arena);
        o->layers.items[i] =
            (named){name, find_layer(rules, name, layer, knit_decode_text(&o->decoder, &o->arena))};
    }
}

/* What is no longer there matters only if the map uses it. */
static int32_t look_up(opening *o, const named_list *list, size_t index, const char *what)
{
    if (index >= list->count) {
        knit_refuse(&o->decoder, "a number is out of range");
    } else if (list->items[index].now == GONE) {
        mismatch(o, "the saved map uses the %s \"%s\", which these rules do not have", what,
                 list->items[index].name ? list->items[index].name : "");
    }
    return o->decoder.failed ? 0 : list->items[index].now;
}

/* Terrain that the rules did not declare keeps its number. */
static tkn_terrain_id decode_terrain(opening *o)
{
    size_t id = (size_t)knit_decode(&o->decoder, UINT16_MAX);
    return (tkn_terrain_id)(id == TKN_EMPTY || id > o->terrains.count
                                ? id
                                : (size_t)look_up(o, &o->terrains, id - 1, "terrain"));
}

static void decode_settings(opening *o)
{
    knit_decoder *decoder = &o->decoder;
    const tkn_rules_info *info = &o->rules->info;
    const tkn_mesh_info *mesh =
        o->options.mesh ? tkn_mesh_get_info(o->options.mesh) : &(tkn_mesh_info){0};
    tkn_grid_kind kind = (tkn_grid_kind)knit_decode(decoder, TKN_GRID_MESH);
    if (kind != info->grid.kind ||
        knit_decode(decoder, INT32_MAX) != (uint64_t)info->grid.coordinates) {
        mismatch(
            o,
            "the saved map is on a %s grid, and these rules have another grid or other coordinates",
            tkn_grid_name(kind));
    }
    int32_t cells = (int32_t)knit_decode(decoder, INT32_MAX);
    int32_t vertices = (int32_t)knit_decode(decoder, INT32_MAX);
    if (cells != mesh->cell_count || vertices != mesh->vertex_count) {
        mismatch(o, "the saved map is on a mesh of %d cells and %d vertices; give it that mesh",
                 cells, vertices);
    }
    o->split = (int32_t)knit_decode(decoder, 2);
    o->options.wide |= knit_decode(decoder, 1) != 0;
    o->options.seed = knit_decode(decoder, UINT64_MAX);
    tkn_point first = decode_point(decoder);
    tkn_point size = decode_point(decoder);
    o->options.bounds = (tkn_box){first.x, first.y, size.x, size.y, first.z, size.z};
    tkn_outside *outside = &o->options.outside;
    tkn_outside_side *sides[] = {&outside->top,  &outside->right, &outside->bottom,
                                 &outside->left, &outside->above, &outside->below};
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        sides[i]->mode = (tkn_outside_mode)knit_decode(decoder, TKN_OUTSIDE_TERRAIN);
        sides[i]->terrain = decode_terrain(o);
    }
}

/* A plane without a name, as the only one usually is, goes by its place. */
static int32_t find_plane(const tkn_rules *rules, const char *name, size_t index)
{
    for (size_t i = 0; name && i < rules->info.plane_count; i++) {
        if (same_text(rules->planes[i].name, name)) {
            return (int32_t)i;
        }
    }
    return index < rules->info.plane_count && (!name || !rules->planes[index].name) ? (int32_t)index
                                                                                    : GONE;
}

static void decode_planes(opening *o)
{
    size_t count = o->rules->info.plane_count;
    tkn_terrain_id *backgrounds =
        knit_decoder_alloc(&o->decoder, &o->arena, count, sizeof *backgrounds);
    for (size_t i = 0; backgrounds && i < o->options.background_count; i++) {
        backgrounds[i] = o->options.backgrounds[i];
    }
    o->options.backgrounds = backgrounds;
    o->options.background_count = count;
    o->planes = begin_list(o);
    for (size_t i = 0; backgrounds && i < o->planes.count; i++) {
        const char *name = knit_decode_text(&o->decoder, &o->arena);
        o->planes.items[i] = (named){name, find_plane(o->rules, name, i)};
        int32_t plane = look_up(o, &o->planes, i, "plane");
        if (knit_decode(&o->decoder, TKN_SITES_EDGES) != (uint64_t)o->rules->planes[plane].sites) {
            mismatch(o, "the saved map and these rules differ on where plane %d has its values",
                     plane);
        }
        backgrounds[plane] = decode_terrain(o);
    }
}

static void decode_values(opening *o, knit_chunk *chunk, uint32_t plane)
{
    tkn_map *map = o->map;
    const int32_t *shifts = map->planes[plane].space->shifts;
    uint8_t *values = chunk->sides[KNIT_NOW].values + map->planes[plane].offset;
    for (size_t left = (size_t)1 << (shifts[0] + shifts[1] + shifts[2]);
         left > 0 && !o->decoder.failed;) {
        tkn_terrain_id terrain = decode_terrain(o);
        size_t run = (size_t)knit_decode(&o->decoder, left - 1) + 1;
        if (!knit_check_plane(map, plane, terrain, NULL)) {
            mismatch(o, "the saved map has terrain %d, which needs a `wide` map", terrain);
        }
        knit_fill_values(values, map->value_size, run, terrain);
        values += run * map->value_size;
        left -= run;
    }
}

static tkn_tile find_assembled(opening *o, uint32_t source)
{
    knit_decoder *decoder = &o->decoder;
    knit_recipe recipe = {.sheet = source, .cut = (uint8_t)knit_decode(decoder, UINT8_MAX)};
    recipe.overlap = (uint8_t)knit_decode(decoder, UINT8_MAX);
    recipe.missing = (uint16_t)knit_decode(decoder, UINT8_MAX);
    for (int quarter = 0; quarter < 4; quarter++) {
        recipe.cells[quarter].column = knit_decode_signed(decoder);
        recipe.cells[quarter].row = knit_decode_signed(decoder);
        recipe.transforms[quarter] = (knit_transform)knit_decode(decoder, UINT8_MAX);
    }
    for (const knit_sheet *sheet = o->rules->sheets;
         sheet < o->rules->sheets + o->rules->info.sheet_count; sheet++) {
        for (size_t i = 0; i < sheet->recipe_count; i++) {
            if (memcmp(&sheet->recipes[i], &recipe, sizeof recipe) == 0) {
                return (tkn_tile)sheet->info.first_tile + (tkn_tile)i + 1;
            }
        }
    }
    mismatch(o,
             "the saved map pins a tile put together from sheet \"%s\", which these rules no "
             "longer make",
             o->rules->sheets[source].info.name);
    return TKN_NO_TILE;
}

/* A module goes by its name, since a file's nodes have no fixed order. */
static tkn_tile find_drawn(opening *o, const knit_sheet *sheet)
{
    const tkn_sheet_info *info = &sheet->info;
    int32_t column = knit_decode_signed(&o->decoder);
    int32_t row = knit_decode_signed(&o->decoder);
    const char *name = knit_decode_text(&o->decoder, &o->arena);
    for (int32_t i = 0; name && sheet->drawn.tile_names && i < info->tile_count; i++) {
        if (same_text(sheet->drawn.tile_names[i], name)) {
            return (tkn_tile)(info->first_tile + i + 1);
        }
    }
    if (name) {
        mismatch(o, "the saved map pins \"%s\", which sheet \"%s\" does not have", name,
                 info->name);
    } else if (column < 0 || row < 0 || column >= info->columns || row >= info->rows) {
        mismatch(o, "the saved map pins tile %d,%d, which is off sheet \"%s\"", column, row,
                 info->name);
    }
    return o->decoder.failed ? TKN_NO_TILE
                             : (tkn_tile)(info->first_tile + row * info->columns + column + 1);
}

static knit_pin decode_pin(opening *o, tkn_point key)
{
    knit_decoder *decoder = &o->decoder;
    knit_pin pin = {.tile_layer = (uint32_t)look_up(
                        o, &o->layers, (size_t)knit_decode(decoder, UINT32_MAX), "tile layer")};
    tkn_point home = pin.at = decode_point(decoder);
    uint64_t form = knit_decode(decoder, KNIT_PIN_ASSEMBLED);
    if (form != KNIT_PIN_NOTHING) {
        int32_t sheet = look_up(o, &o->sheets, (size_t)knit_decode(decoder, UINT32_MAX), "sheet");
        pin.tile = tkn_transform_bits((tkn_transform)knit_decode(decoder, TKN_MAX_TRANSFORMS - 1));
        pin.tile |= form == KNIT_PIN_DRAWN ? find_drawn(o, &o->rules->sheets[sheet])
                                           : find_assembled(o, (uint32_t)sheet);
    }
    if (o->split != o->rules->info.tiles_per_cell) {
        mismatch(o, "the saved map has pins, and only one of it and these rules has quarter tiles");
    }
    if (!knit_check_pin(o->map, pin.tile_layer, pin.tile, NULL) ||
        !knit_bring_tile_home(o->map, pin.tile_layer, &home) || !knit_same_point(home, pin.at) ||
        !knit_same_point(knit_chunk_of_pin(o->map, pin.tile_layer, home), key)) {
        knit_refuse(decoder, "a pin is off the map, outside its chunk or turned in no known way");
    }
    return pin;
}

static void decode_pins(opening *o, knit_chunk *chunk)
{
    tkn_map *map = o->map;
    size_t count = knit_decode_count(&o->decoder);
    knit_pin *pins = count > 0 && count < SIZE_MAX / sizeof *pins
                         ? knit_allocate(&map->allocator, count * sizeof *pins)
                         : NULL;
    if (!pins) {
        map->out_of_memory |= count > 0;
        return;
    }
    knit_replace_pins(map, chunk, memset(pins, 0, count * sizeof *pins), count);
    for (size_t i = 0; i < count && !o->decoder.failed; i++) {
        pins[i] = decode_pin(o, chunk->key);
    }
    knit_sort(pins, count, sizeof *pins, knit_compare_pins);
    for (size_t i = 0; i < count && !o->decoder.failed; i++) {
        if (i > 0 && knit_compare_pins(&pins[i - 1], &pins[i]) == 0) {
            knit_refuse(&o->decoder, "two pins are on one tile");
        }
        knit_suspect_pin(map, pins[i]);
    }
}

static tkn_status decode_chunks(opening *o, knit_edit_end end)
{
    tkn_map *map = o->map;
    tkn_point last = {0};
    for (size_t i = 0, count = knit_decode_count(&o->decoder);
         i < count && !o->decoder.failed && !map->out_of_memory; i++) {
        tkn_point key = decode_point(&o->decoder);
        if (!knit_check_chunk(map, key, NULL) || (i > 0 && knit_compare_points(last, key) >= 0)) {
            knit_refuse(&o->decoder, "a chunk is off the map, or out of order");
        }
        knit_chunk *chunk = o->decoder.failed ? NULL : knit_reset_chunk(map, last = key, true);
        for (size_t plane = 0; chunk && plane < o->planes.count; plane++) {
            decode_values(o, chunk, (uint32_t)o->planes.items[plane].now);
        }
        if (chunk) {
            decode_pins(o, chunk);
        }
    }
    bool read = map->out_of_memory || knit_finish_decoding(&o->decoder);
    tkn_status status = knit_finish_edit(map, read ? end : KNIT_DROPPED, o->decoder.error);
    return status != TKN_OK || read ? status : o->decoder.error->status;
}

static bool decode_head(opening *o, const void *bytes, size_t size, tkn_error *error)
{
    if (!knit_begin_decoding(&o->decoder, &knit_saved_kind, bytes, size, error)) {
        return false;
    }
    knit_decode_note(&o->decoder, o->note);
    decode_names(o);
    decode_settings(o);
    knit_decode_contexts(&o->decoder, &o->arena, o->rules, &o->options);
    decode_planes(o);
    return !o->decoder.failed;
}

tkn_map *tkn_map_open(const tkn_rules *rules, const void *bytes, size_t size,
                      const tkn_map_options *options, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    opening o = {.rules = rules};
    if (!knit_read_map_options(rules, options, &o.options, error)) {
        return NULL;
    }
    o.arena.allocator = o.options.allocator;
    bool read = decode_head(&o, bytes, size, error);
    o.map = read ? tkn_map_new(rules, &o.options, error) : NULL;
    if (read && !o.map && error->status == TKN_ERROR_ARGUMENT) {
        error->status = TKN_ERROR_INPUT;
        knit_error_prefix(error, "the saved map");
    }
    if (o.map && decode_chunks(&o, KNIT_UNREPORTED) != TKN_OK) {
        tkn_map_free(o.map);
        o.map = NULL;
    }
    if (o.map) {
        o.map->changes.everything = true;
        memcpy(o.map->note, o.note, sizeof o.note);
    }
    knit_arena_free(&o.arena);
    return o.map;
}

tkn_status tkn_map_load_saved(tkn_map *map, const void *bytes, size_t size, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    if (!knit_check_plane(map, 0, TKN_EMPTY, error)) {
        return error->status;
    }
    opening o = {.arena.allocator = map->allocator,
                 .rules = map->rules,
                 .options = map->options,
                 .map = map};
    knit_begin_edit(map);
    tkn_status status =
        decode_head(&o, bytes, size, error) ? decode_chunks(&o, KNIT_NOT_RECORDED) : error->status;
    knit_arena_free(&o.arena);
    return status;
}
