/* Any set of four-sided tiles as a Wang set. A set of masks has one colour, where it joins. */
#include "formats/editors/flat.h"
#include "formats/tiled/rules.h"
#include "formats/tiled/tileset.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COLORS = 254 };

typedef struct brushing {
    knit_writer *writer;
    const char *path;
    const tkn_reporter *reporter;
    const knit_flat_set *flat;
    knit_brush brush;
    tkn_terrain_id terrains[KNIT_MAX_WANG_COLORS + 1]; /* of its colours */
} brushing;

static uint8_t color_of(brushing *b, tkn_terrain_id terrain)
{
    size_t color = 0;
    while (color < b->brush.color_count && b->terrains[color] != terrain) {
        color++;
    }
    if (color == b->brush.color_count && color <= MOST_COLORS) {
        b->terrains[b->brush.color_count++] = terrain;
    }
    return (uint8_t)(color + 1);
}

static bool is_bare(const knit_flat_tile *tile)
{
    static const tkn_terrain_id none[TKN_DIRECTION_COUNT];
    return memcmp(tile->colors, none, sizeof none) == 0;
}

static bool shows_its_centre(const knit_flat_tile *tile)
{
    bool shows = false;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        shows |= tile->colors[direction] == tile->centre;
    }
    return shows;
}

/* A corner is shared by four tiles, so it cannot have a colour that the sides beside it lack. */
static bool has_lone_corner(const knit_flat_tile *tile)
{
    const tkn_terrain_id *at = tile->colors;
    return (at[TKN_TOP_LEFT] && !(at[TKN_TOP] && at[TKN_LEFT])) ||
           (at[TKN_TOP_RIGHT] && !(at[TKN_TOP] && at[TKN_RIGHT])) ||
           (at[TKN_BOTTOM_LEFT] && !(at[TKN_BOTTOM] && at[TKN_LEFT])) ||
           (at[TKN_BOTTOM_RIGHT] && !(at[TKN_BOTTOM] && at[TKN_RIGHT]));
}

/* Tiled has no tile without a colour, so a background needs one of its own: the last. */
static uint8_t number_colors(brushing *b)
{
    const knit_flat_set *flat = b->flat;
    tkn_terrain_list listed =
        flat->terrain ? (tkn_terrain_list){&flat->terrain, 1} : flat->described->terrains;
    bool background = false;
    for (size_t i = 0; i < listed.count; i++) {
        if (listed.ids[i]) {
            color_of(b, listed.ids[i]);
        }
    }
    for (size_t i = 0; i < flat->tile_count * TKN_DIRECTION_COUNT; i++) {
        const knit_flat_tile *tile = &flat->tiles[i / 8];
        background |= is_bare(tile) && !tile->centre;
        if (tile->colors[i % 8]) {
            color_of(b, tile->colors[i % 8]);
        }
    }
    return background ? color_of(b, TKN_EMPTY) : 0;
}

static bool name_colors(brushing *b)
{
    static const uint32_t palette[] = {0xFF0000, 0x00C000, 0x0000FF, 0xFF7700,
                                       0x00E9FF, 0xFF00D8, 0xFFFF00, 0xA000FF};
    b->brush.colors = KNIT_NEW(&b->writer->outputs.arena, tkn_terrain, b->brush.color_count);
    for (size_t i = 0; b->brush.colors && i < b->brush.color_count; i++) {
        const tkn_terrain *terrain =
            b->terrains[i] ? tkn_rules_terrain(b->writer->rules, b->terrains[i]) : NULL;
        b->brush.colors[i] = (tkn_terrain){.name = !b->terrains[i]            ? "empty"
                                                   : terrain && terrain->name ? terrain->name
                                                                              : "terrain",
                                           .color = terrain && terrain->has_color
                                                        ? terrain->color
                                                        : palette[i % KNIT_COUNT(palette)]};
    }
    return b->brush.colors || KNIT_NO_MEMORY(b->writer->error);
}

static int compare_ids(const void *first, const void *second)
{
    const knit_brush_tile *a = first;
    const knit_brush_tile *b = second;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : knit_compare_brush_tiles(a, b);
}

/* Variants that are all alike need no word. */
static void drop_even_odds(knit_brush_tile *tiles, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool even = true;
        for (; end < count && tiles[end].id == tiles[first].id; end++) {
            even &= tiles[end].probability == 1;
        }
        for (size_t i = first; even && i < end; i++) {
            tiles[i].probability = 0;
        }
    }
}

/* A set that came from Tiled goes back on its own image, without the saddles composed for it. */
static bool is_our_addition(const knit_writer *writer, tkn_tile tile)
{
    tkn_tile_info info;
    return knit_tiled_notes_of(writer->ruleset) && tkn_tile_get_info(writer->rules, tile, &info) &&
           tkn_rules_sheet(writer->rules, info.sheet)->assembled;
}

static void mark_tiles(brushing *b, uint8_t background)
{
    const knit_flat_set *flat = b->flat;
    bool fill = flat->family == TKN_FAMILY_FILL;
    int directions = knit_wang_directions_of(b->brush.family);
    size_t lone = 0;
    size_t diagonal = 0;
    for (const knit_flat_tile *tile = flat->tiles; tile < flat->tiles + flat->tile_count; tile++) {
        bool is_lone = !fill && tile->centre && !shows_its_centre(tile);
        bool is_diagonal = flat->family == TKN_FAMILY_FULL && has_lone_corner(tile);
        lone += is_lone;
        diagonal += is_diagonal;
        knit_wang_id id = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            tkn_terrain_id terrain = fill ? tile->centre : tile->colors[direction];
            if (directions >> direction & 1) {
                id |= (knit_wang_id)(terrain ? color_of(b, terrain) : background) << 8 * direction;
            }
        }
        if (!is_lone && !is_diagonal && !is_our_addition(b->writer, tile->tile)) {
            b->brush.tiles[b->brush.tile_count++] = (knit_brush_tile){tile->tile, id, tile->weight};
        }
    }
    qsort(b->brush.tiles, b->brush.tile_count, sizeof *b->brush.tiles, compare_ids);
    drop_even_odds(b->brush.tiles, b->brush.tile_count);
    if (lone > 0) {
        knit_warn(b->reporter,
                  "%s: \"%s\" loses its tile for a lone cell, since Tiled marks only corners and "
                  "edges; place that one by hand",
                  b->path, b->brush.name);
    }
    if (diagonal > 0) {
        knit_warn(b->reporter,
                  "%s: \"%s\" loses %zu tiles for cells that touch only at a corner, which Tiled "
                  "cannot mark",
                  b->path, b->brush.name, diagonal);
    }
}

static tkn_family wang_family_for(tkn_family family)
{
    return family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER ? TKN_FAMILY_WANG_CORNER
           : family == TKN_FAMILY_EDGE || family == TKN_FAMILY_HORIZONTAL ||
                   family == TKN_FAMILY_WANG_EDGE
               ? TKN_FAMILY_WANG_EDGE
               : TKN_FAMILY_WANG_MIXED;
}

/* NULL for one of Tiled's own sets that an earlier layer has used too. */
static const char *name_of(const tkn_ruleset *ruleset, const knit_flat_set *flat)
{
    const knit_tiled_notes *notes = knit_tiled_notes_of(ruleset);
    const tkn_layer *layer = &ruleset->description.layers[flat->layer->layer];
    if (!notes) {
        return !flat->terrain && layer->set_count == 1 && layer->name ? layer->name : flat->name;
    }
    const knit_set_use *uses = notes->uses.items;
    const knit_set_use *use = &uses[flat->layer->layer];
    while (uses->chosen != use->chosen) {
        uses++;
    }
    return uses == use ? use->chosen->set->name : NULL;
}

static bool add_brush(brushing *b, const char *name, knit_list *brushes)
{
    knit_arena *arena = &b->writer->outputs.arena;
    const knit_flat_set *flat = b->flat;
    b->brush = (knit_brush){
        .name = knit_unique_name(arena, name, brushes->items, brushes->count, sizeof b->brush),
        .family = wang_family_for(flat->family),
        .layer = flat->layer,
        .turn_variants = flat->described->turn_variants,
        .tiles = KNIT_NEW(arena, knit_brush_tile, flat->tile_count)};
    if (!b->brush.name || !b->brush.tiles) {
        return KNIT_NO_MEMORY(b->writer->error);
    }
    uint8_t background = number_colors(b);
    if (!knit_has_four_sides(flat->shape) || b->brush.color_count > MOST_COLORS) {
        knit_warn(b->reporter, "%s: \"%s\" loses its terrain marks, since Tiled's sets have %s",
                  b->path, name,
                  knit_has_four_sides(flat->shape) ? "at most 254 colours" : "four sides");
        return true;
    }
    mark_tiles(b, background);
    if (b->brush.tile_count == 0) {
        return true;
    }
    knit_brush *added = KNIT_ADD(arena, brushes, knit_brush);
    bool ok = (added || KNIT_NO_MEMORY(b->writer->error)) && name_colors(b);
    if (ok) {
        *added = b->brush;
    }
    return ok;
}

bool knit_list_brushes(knit_writer *writer, const char *path, const tkn_reporter *reporter,
                       knit_list *brushes)
{
    knit_flat_set *sets = NULL;
    size_t count = 0;
    bool ok = knit_flatten(writer, path, KNIT_KEEPS_COLORS | (reporter ? 0 : KNIT_QUIETLY), &sets,
                           &count);
    for (size_t i = 0; ok && i < count; i++) {
        brushing b = {.writer = writer, .path = path, .reporter = reporter, .flat = &sets[i]};
        const char *name = name_of(writer->ruleset, &sets[i]);
        ok = !name || add_brush(&b, name, brushes);
    }
    return ok;
}
