/* Fits brushes to one sheet. There a tile has one id in a set, and all tiles turn alike. */
#include "formats/tiled/tileset.h"
#include "grid/transform.h"

#include <stdlib.h>

int knit_compare_brush_tiles(const void *first, const void *second)
{
    const knit_brush_tile *a = first;
    const knit_brush_tile *b = second;
    return a->tile != b->tile ? (a->tile < b->tile ? -1 : 1) : (a->id < b->id) - (a->id > b->id);
}

static bool is_on(const tkn_sheet_info *sheet, tkn_tile tile)
{
    int32_t id = tkn_tile_number(tile) - sheet->first_tile;
    return id >= 0 && id < sheet->tile_count;
}

const tkn_sheet_info *knit_sheet_of_brush(const tkn_rules *rules, const knit_brush *brush)
{
    const tkn_sheet_info *best = tkn_rules_sheet(rules, 0);
    const tkn_sheet_info *sheet = NULL;
    size_t most = 0;
    for (size_t s = 0; (sheet = tkn_rules_sheet(rules, s)); s++) {
        size_t count = 0;
        for (size_t i = 0; i < brush->tile_count; i++) {
            count += is_on(sheet, brush->tiles[i].tile);
        }
        best = count > most ? sheet : best;
        most = count > most ? count : most;
    }
    return best;
}

static int compare_id(const void *key, const void *item)
{
    knit_wang_id a = *(const knit_wang_id *)key;
    knit_wang_id b = ((const knit_brush_tile *)item)->id;
    return (a > b) - (a < b);
}

/* Whether it allows every turn that the brush uses, and would give the brush nothing new. */
static bool suits(const knit_brush *brush, tkn_symmetry symmetry, bool turn_variants)
{
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    size_t count = tkn_shape_transforms(TKN_SHAPE_SQUARE, symmetry, transforms);
    unsigned allowed = 0;
    bool ok = count == 1 ||
              (brush->layer->shape == TKN_SHAPE_SQUARE && brush->turn_variants == turn_variants);
    for (size_t t = 0; ok && t < count; t++) {
        knit_permutation moves = knit_permute(TKN_SHAPE_SQUARE, KNIT_NEIGHBOURS, transforms[t]);
        allowed |= 1U << transforms[t];
        for (size_t i = 0; ok && i < brush->tile_count; i++) {
            knit_wang_id moved = knit_move_wang_id(brush->tiles[i].id, moves.to);
            ok = bsearch(&moved, brush->tiles, brush->tile_count, sizeof *brush->tiles, compare_id);
        }
    }
    for (size_t i = 0; ok && i < brush->tile_count; i++) {
        ok = allowed >> tkn_tile_transform(brush->tiles[i].tile) & 1;
    }
    return ok;
}

/* TKN_SYMMETRY_INHERITED if there is none for all of them. */
static tkn_symmetry common_symmetry(const knit_tileset *tileset)
{
    static const tkn_symmetry choices[] = {TKN_SYMMETRY_NONE,   TKN_SYMMETRY_FLIP_X,
                                           TKN_SYMMETRY_FLIP_Y, TKN_SYMMETRY_FLIP_XY,
                                           TKN_SYMMETRY_ROTATE, TKN_SYMMETRY_MIRROR};
    const knit_brush *brushes = tileset->brushes.items;
    for (size_t choice = 0; choice < KNIT_COUNT(choices); choice++) {
        size_t i = 0;
        while (i < tileset->brushes.count &&
               suits(&brushes[i], choices[choice], tileset->turn_variants)) {
            i++;
        }
        if (i == tileset->brushes.count) {
            return choices[choice];
        }
    }
    return TKN_SYMMETRY_INHERITED;
}

static bool keep_own_tiles(knit_writer *writer, knit_tileset *tileset, knit_brush *brush)
{
    size_t count = brush->tile_count;
    knit_brush_tile *tiles = knit_copy(&writer->outputs.arena, brush->tiles, count, sizeof *tiles);
    if (!tiles) {
        return KNIT_NO_MEMORY(writer->error);
    }
    qsort(tiles, count, sizeof *tiles, knit_compare_brush_tiles);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool turned = tkn_tile_transform(tiles[i].tile) != 0;
        bool repeated = kept > 0 && tiles[kept - 1].tile == tiles[i].tile;
        bool own = is_on(&tileset->sheet.info, tiles[i].tile);
        tileset->left_out += !own || (turned && !tileset->symmetry) ||
                             (repeated && tiles[kept - 1].id != tiles[i].id);
        if (own && !turned && !repeated) {
            tiles[kept++] = tiles[i];
        }
    }
    brush->tiles = tiles;
    brush->tile_count = kept;
    return true;
}

bool knit_mark_tileset(knit_writer *writer, const knit_list *brushes, knit_tileset *tileset)
{
    const tkn_sheet_info *sheet = &tileset->sheet.info;
    const tkn_animation *animation = NULL;
    for (size_t i = 0; (animation = tkn_rules_animation(writer->rules, i)); i++) {
        if (is_on(sheet, animation->tile) && tileset->animation_count++ == 0) {
            tileset->animations = animation;
        }
    }
    for (size_t i = 0; i < brushes->count; i++) {
        const knit_brush *brush = (const knit_brush *)brushes->items + i;
        if (knit_sheet_of_brush(writer->rules, brush)->first_tile != sheet->first_tile) {
            continue;
        }
        knit_brush *added = KNIT_ADD(&writer->outputs.arena, &tileset->brushes, knit_brush);
        if (!added) {
            return KNIT_NO_MEMORY(writer->error);
        }
        *added = *brush;
        tileset->turn_variants |= brush->turn_variants;
    }
    tileset->symmetry = common_symmetry(tileset);
    bool ok = true;
    for (size_t i = 0; ok && i < tileset->brushes.count; i++) {
        ok = keep_own_tiles(writer, tileset, (knit_brush *)tileset->brushes.items + i);
    }
    return ok;
}

static bool note_data(knit_writer *writer, const knit_tileset *tileset, knit_tile_note *note)
{
    knit_arena *arena = &writer->outputs.arena;
    tkn_tile tile = (tkn_tile)(tileset->sheet.info.first_tile + note->id + 1);
    const tkn_tile_data *data =
        tileset->data ? &tileset->data[note->id] : tkn_tile_get_data(writer->rules, tile);
    tkn_property property;
    for (size_t i = 0; data && knit_property_at(arena, data, i, &property); i++) {
        tkn_property *added = KNIT_ADD(arena, &note->properties, tkn_property);
        if (!added || (property.type == TKN_PROPERTY_TEXT && !property.text)) {
            return KNIT_NO_MEMORY(writer->error);
        }
        *added = property;
    }
    note->polygons = data ? data->polygons : NULL;
    note->polygon_count = data ? data->polygon_count : 0;
    return true;
}

/* Tiled flips a tile's shapes with it. */
static void warn_of_flipped_data(const knit_writer *writer, const knit_tileset *tileset)
{
    size_t count = 0;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t i = 0; (tile = tkn_rules_tile_with_data(writer->rules, i)); i++) {
        const tkn_tile_data *plain = tkn_tile_get_data(writer->rules, tile & TKN_TILE_NUMBER_BITS);
        count += tkn_tile_transform(tile) && is_on(&tileset->sheet.info, tile) &&
                 !knit_data_is_alike(tkn_tile_get_data(writer->rules, tile),
                                     plain ? plain : &(tkn_tile_data){0});
    }
    if (count > 0) {
        knit_warn(writer->options->reporter,
                  "%s: %zu flipped tiles have shapes or properties of their own, and in Tiled get "
                  "those of the plain tile",
                  writer->ruleset->path, count);
    }
}

bool knit_list_tile_notes(knit_writer *writer, knit_tileset *tileset)
{
    size_t count = (size_t)tileset->sheet.info.tile_count;
    knit_tile_note *notes = KNIT_NEW(&writer->outputs.arena, knit_tile_note, count);
    if (!notes) {
        return KNIT_NO_MEMORY(writer->error);
    }
    for (size_t i = 0; i < tileset->animation_count; i++) {
        notes[knit_local_id(tileset, tileset->animations[i].tile)].animation =
            &tileset->animations[i];
    }
    const knit_brush *brushes = tileset->brushes.items;
    for (size_t b = 0; b < tileset->brushes.count; b++) {
        for (size_t i = 0; i < brushes[b].tile_count; i++) {
            knit_tile_note *note = &notes[knit_local_id(tileset, brushes[b].tiles[i].tile)];
            note->probability =
                note->probability > 0 ? note->probability : brushes[b].tiles[i].probability;
        }
    }
    tileset->notes = (knit_list){notes, 0, count};
    for (size_t id = 0; id < count; id++) {
        notes[id].id = (int32_t)id;
        if (!note_data(writer, tileset, &notes[id])) {
            return false;
        }
        if (!knit_note_is_empty(&notes[id])) {
            notes[tileset->notes.count++] = notes[id];
        }
    }
    tileset->grid = tkn_rules_get_info(writer->rules)->grid;
    if (tileset->grid.kind >= TKN_GRID_ISOMETRIC && tileset->grid.kind < TKN_GRID_HEX) {
        tileset->diamond = (tkn_xy){tileset->grid.cell_width, tileset->grid.cell_height};
    }
    warn_of_flipped_data(writer, tileset);
    return true;
}
