/* Turns the chosen Wang sets into a description. */
#include "base/names.h"
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/tiled/rules.h"

#include <string.h>

enum { MAX_FRAMES = 1024, MAX_FRAME_TIME = 3600000 };

typedef struct describing {
    tkn_ruleset *ruleset;
    knit_arena *arena;
    const knit_tiled_notes *notes;
    const tkn_reporter *reporter;
    tkn_error *error;
} describing;

static bool is_taken(const char *name, const void *items, size_t count, size_t size)
{
    bool taken = false;
    for (size_t i = 0; name && !taken && i < count; i++) {
        const char *other = NULL;
        memcpy(&other, (const char *)items + i * size, sizeof other);
        taken = knit_same_name(name, other);
    }
    return taken;
}

const char *knit_unique_name(knit_arena *arena, const char *name, const void *items, size_t count,
                             size_t size)
{
    /* Names are written into XML, which cannot hold control characters. */
    char *plain = name ? knit_copy_string(arena, name) : NULL;
    for (char *at = plain; at && *at; at++) {
        *at = (char)((unsigned char)*at < ' ' ? ' ' : *at);
    }
    name = plain;
    for (size_t n = 2; is_taken(name, items, count, size); n++) {
        name = knit_format(arena, "%s %zu", plain, n);
    }
    return name;
}

static bool describe_terrain(describing *d, const knit_wang_set *set, size_t color,
                             tkn_terrain *terrains, size_t index)
{
    static const char symbols[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const knit_node *node = ((const knit_wang_color *)set->colors.items)[color].node;
    const char *name = knit_text(node, "name", "");
    if (!*name) {
        name = set->colors.count > 1 ? knit_format(d->arena, "%s %zu", set->name, color + 1)
                                     : set->name;
    } else if (is_taken(name, terrains, index - color, sizeof *terrains)) {
        name = knit_format(d->arena, "%s/%s", set->name, name);
    }
    tkn_terrain *terrain = &terrains[index];
    const char *rgb = knit_text(node, "color", "");
    terrain->has_color = knit_parse_color(rgb + (strlen(rgb) == 9 ? 3 : 0), &terrain->color, NULL);
    terrain->name = knit_unique_name(d->arena, name, terrains, index, sizeof *terrains);
    return (terrain->name && (index >= sizeof symbols - 1 ||
                              (terrain->symbol = knit_format(d->arena, "%c", symbols[index])))) ||
           KNIT_NO_MEMORY(d->error);
}

static bool describe_terrains(describing *d)
{
    tkn_description *description = &d->ruleset->description;
    size_t count = 0;
    for (size_t i = 0; i < d->notes->set_count; i++) {
        count += d->notes->sets[i].set->colors.count;
    }
    tkn_terrain *terrains = KNIT_NEW(d->arena, tkn_terrain, count);
    description->terrains = terrains;
    bool ok = (terrains || KNIT_NO_MEMORY(d->error)) &&
              (count <= TKN_MAX_TERRAINS ||
               KNIT_BAD_INPUT(d->error, "%s: its sets have too many colours; pick one with --set",
                              d->ruleset->path));
    for (size_t i = 0; ok && i < d->notes->set_count; i++) {
        knit_chosen_set *chosen = &d->notes->sets[i];
        chosen->terrain_before = (tkn_terrain_id)description->terrain_count;
        for (size_t color = 0; ok && color < chosen->set->colors.count; color++) {
            ok = describe_terrain(d, chosen->set, color, terrains, description->terrain_count++);
        }
    }
    return ok;
}

static bool describe_sheets(describing *d)
{
    knit_chosen_set *sets = d->notes->sets;
    size_t count = d->notes->set_count;
    for (size_t i = 1; i < count; i++) {
        sets[i].sheet = sets[i - 1].sheet + (sets[i].set->tileset != sets[i - 1].set->tileset);
    }
    tkn_ruleset *ruleset = d->ruleset;
    bool ok = knit_add_sheets(ruleset, sets[count - 1].sheet + 1, d->error);
    for (size_t i = 0; ok && i < count; i++) {
        tkn_sheet *sheet = &ruleset->sheets[sets[i].sheet];
        if (sheet->name) {
            continue;
        }
        ok = knit_use_tileset(ruleset, sets[i].sheet, sets[i].set->tileset, d->error) &&
             knit_use_tiled_data(ruleset, sets[i].sheet, sets[i].set->tileset, d->reporter,
                                 d->error) &&
             ((sheet->name = knit_unique_name(d->arena, sheet->name, ruleset->sheets, sets[i].sheet,
                                              sizeof *sheet)) ||
              KNIT_NO_MEMORY(d->error));
        /* The diamond that stands for a hex is taller than it. */
        const knit_stored_map *map = d->notes->map;
        sheet->offset_y -= map && map->grid.kind == TKN_GRID_HEX ? map->grid.hex_side : 0;
    }
    return ok;
}

static tkn_cell cell_of(const tkn_sheet *sheet, int32_t tile)
{
    return (tkn_cell){tile % sheet->columns, tile / sheet->columns};
}

static bool describe_frames(describing *d, const knit_node *tile, const tkn_sheet *sheet,
                            tkn_art *art)
{
    knit_list frames = {0};
    const knit_node *node = knit_first_item(tile, "animation", "animation", "frame");
    for (; node && frames.count < MAX_FRAMES; node = knit_next_item(node)) {
        int32_t id = 0;
        int32_t time = 0;
        if (!knit_get_integer(node, "tileid", 0, KNIT_MAX_TILE_ID, &id, d->error) ||
            !knit_get_integer(node, "duration", 0, INT32_MAX, &time, d->error)) {
            return false;
        }
        tkn_cell cell = cell_of(sheet, id);
        tkn_frame *frame = KNIT_ADD(d->arena, &frames, tkn_frame);
        if (!frame) {
            return KNIT_NO_MEMORY(d->error);
        }
        cell = cell.row < sheet->rows ? cell : art->cell;
        /* A frame of no length is never left. */
        *frame = (tkn_frame){{cell.column - art->cell.column, cell.row - art->cell.row},
                             time > 0 && time < MAX_FRAME_TIME ? (uint32_t)time : MAX_FRAME_TIME};
    }
    art->frames = frames.items;
    art->frame_count = frames.count;
    return true;
}

/* Tiles with the same colours are the only rivals, so a colour's probability counts only if 0. */
static bool describe_tile(describing *d, const knit_chosen_set *chosen, knit_wang_tile tile,
                          size_t color_count, tkn_art *art)
{
    const knit_wang_color *colors = chosen->set->colors.items;
    const knit_node *node = knit_tile_node(chosen->set->tileset, tile.tile);
    const tkn_sheet *sheet = &d->ruleset->sheets[chosen->sheet];
    *art = (tkn_art){.cell = cell_of(sheet, tile.tile), .weight = 1};
    bool ok = knit_get_number(node, "probability", 0, 1e9, &art->weight, d->error) &&
              describe_frames(d, node, sheet, art);
    bool placed = art->weight > 0 && art->cell.row < sheet->rows;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        size_t color = knit_wang_color_at(tile.id, direction);
        if (color > 0 && color <= color_count) {
            art->colors[direction] = (tkn_terrain_id)(chosen->terrain_before + color);
            placed &= colors[color - 1].probability > 0;
        }
    }
    art->weight = placed ? art->weight : TKN_NONE;
    return ok;
}

/* Tiled flips whole images, which suits a diamond only if its art is centred on it. */
static void describe_symmetry(const describing *d, const knit_wang_set *read, tkn_set *set)
{
    const tkn_description *description = &d->ruleset->description;
    const tkn_sheet *sheet = &d->ruleset->sheets[set->sheet];
    const knit_node *node = knit_child(read->tileset->node, "transformations");
    bool square = description->grid == TKN_GRID_SQUARE;
    bool x = knit_is_set(node, "hflip");
    bool y = knit_is_set(node, "vflip");
    bool turns = knit_is_set(node, "rotate");
    bool can_x = square || description->tile_width - sheet->tile_width == 2 * sheet->offset_x;
    bool can_y = square || sheet->tile_height - description->tile_height == 2 * sheet->offset_y;
    bool can_turn = square && sheet->tile_width == sheet->tile_height;
    if ((x && !can_x) || (y && !can_y) || (turns && !can_turn)) {
        knit_note(d->reporter,
                  "%s: \"%s\" does without the flips and turns that would move its art "
                  "off its cells",
                  d->ruleset->path, read->name);
    }
    set->symmetry = knit_symmetry_of_flags(x && can_x, y && can_y, turns && can_turn);
    set->turn_variants = node && !knit_is_set(node, "preferuntransformed");
}

static bool has_empty_places(const tkn_set *set, uint8_t directions)
{
    bool found = false;
    for (size_t i = 0; i < set->tile_count * TKN_DIRECTION_COUNT; i++) {
        found |= (directions >> i % 8 & 1) && set->tiles[i / 8].colors[i % 8] == TKN_EMPTY;
    }
    return found;
}

/* Ground that has no edge against nothing goes on, in its first colour, under the other sets. */
static bool lay_ground(describing *d, tkn_set *set)
{
    tkn_terrain_id ground = UINT16_MAX;
    for (size_t i = 0; i < set->tile_count * TKN_DIRECTION_COUNT; i++) {
        tkn_terrain_id color = set->tiles[i / 8].colors[i % 8];
        ground = color && color < ground && set->tiles[i / 8].weight > 0 ? color : ground;
    }
    size_t own = set->terrains.count;
    set->alias_count = d->ruleset->description.terrain_count - own;
    tkn_alias *aliases = KNIT_NEW(d->arena, tkn_alias, set->alias_count);
    for (size_t i = 0; aliases && i < set->alias_count; i++) {
        aliases[i] = (tkn_alias){(tkn_terrain_id)(own + i + 1), ground};
    }
    set->aliases = aliases;
    return aliases || KNIT_NO_MEMORY(d->error);
}

static bool describe_set(describing *d, const knit_set_use *use, tkn_set *set)
{
    const knit_chosen_set *chosen = use->chosen;
    const knit_wang_set *read = chosen->set;
    bool painted = !use->source || use->source != use->target;
    /* Tiled has no tile without a colour, so a background is a last colour of this name. */
    const knit_wang_color *last =
        (const knit_wang_color *)read->colors.items + read->colors.count - 1;
    size_t count =
        read->colors.count - (painted && read->colors.count > 1 &&
                              knit_same_name(knit_text(last->node, "name", ""), "empty"));
    tkn_terrain_id *terrains = KNIT_NEW(d->arena, tkn_terrain_id, count);
    tkn_art *tiles = KNIT_NEW(d->arena, tkn_art, read->tiles.count);
    *set = (tkn_set){.terrains = {terrains, count},
                     .sheet = chosen->sheet,
                     .family = read->family,
                     .tiles = tiles,
                     .tile_count = read->tiles.count};
    bool ok = (terrains && tiles) || KNIT_NO_MEMORY(d->error);
    for (size_t i = 0; ok && i < count; i++) {
        terrains[i] = (tkn_terrain_id)(chosen->terrain_before + i + 1);
    }
    bool placed = false;
    for (size_t i = 0; ok && i < set->tile_count; i++) {
        ok = describe_tile(d, chosen, ((const knit_wang_tile *)read->tiles.items)[i], count,
                           &tiles[i]);
        placed |= tiles[i].weight > 0;
    }
    describe_symmetry(d, read, set);
    return ok &&
           (placed ||
            KNIT_NODE_FAIL(last->node, d->error,
                           "every tile of \"%s\" has a probability of 0, or is not on the "
                           "image; pick another set with --set",
                           read->name)) &&
           (!painted || chosen != d->notes->sets || has_empty_places(set, read->directions) ||
            lay_ground(d, set));
}

static const char *name_layer(const describing *d, const knit_set_use *use)
{
    const knit_set_use *uses = d->notes->uses.items;
    size_t sharing = 0;
    for (size_t i = 0; i < d->notes->uses.count; i++) {
        sharing += uses[i].target == use->target;
    }
    return !use->target || !*use->target->name ? use->chosen->set->name
           : sharing == 1
               ? use->target->name
               : knit_format(d->arena, "%s.%s", use->target->name, use->chosen->set->name);
}

bool knit_describe_wang_sets(tkn_ruleset *ruleset, const knit_tiled_notes *notes,
                             const tkn_reporter *reporter, tkn_error *error)
{
    describing d = {ruleset, &ruleset->arena, notes, reporter, error};
    size_t count = notes->uses.count;
    const knit_set_use *uses = notes->uses.items;
    tkn_layer *layers = KNIT_NEW(d.arena, tkn_layer, count);
    tkn_set *sets = KNIT_NEW(d.arena, tkn_set, count);
    ruleset->description.layers = layers;
    ruleset->description.layer_count = count;
    /* Only corner sets can lie on the dual grid, and a map's layers do not. */
    bool dual = !notes->map;
    for (size_t i = 0; i < count; i++) {
        dual &= uses[i].chosen->set->family == TKN_FAMILY_WANG_CORNER;
    }
    bool ok =
        ((layers && sets) || KNIT_NO_MEMORY(error)) && describe_terrains(&d) && describe_sheets(&d);
    for (size_t i = 0; ok && i < count; i++) {
        const knit_stored_layer *target = uses[i].target;
        uint32_t plane = ruleset->description.plane_count > 1 ? (uint32_t)i : 0;
        bool derived = !dual && ruleset->planes[plane].sites == TKN_SITES_CELLS;
        layers[i] = (tkn_layer){
            .name = knit_unique_name(d.arena, name_layer(&d, &uses[i]), layers, i, sizeof *layers),
            .plane = plane,
            .offset_x = target ? target->offset_x : 0,
            .offset_y = target ? target->offset_y : 0,
            .sets = &sets[i],
            .set_count = 1,
            .from_cells = derived ? TKN_FROM_CELLS_LOWEST : TKN_FROM_CELLS_DUAL};
        ruleset->planes[plane].name = uses[i].target ? layers[i].name : NULL;
        ok = (layers[i].name || KNIT_NO_MEMORY(error)) && describe_set(&d, &uses[i], &sets[i]);
    }
    return ok;
}
