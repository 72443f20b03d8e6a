/* Finds the set to convert, and draws its tiles as the solver would show them. */
#include "formats/convert/convert.h"

#include "formats/io/tile_data.h"

#include "base/names.h"

#include <string.h>

enum { MOST_NAMES = 400 };

static bool has_color(const knit_flat_set *flat, tkn_terrain_id terrain)
{
    for (size_t i = 0; i < flat->tile_count * TKN_DIRECTION_COUNT; i++) {
        if (flat->tiles[i / TKN_DIRECTION_COUNT].colors[i % TKN_DIRECTION_COUNT] == terrain) {
            return true;
        }
    }
    return false;
}

const tkn_layout *knit_source_layout(const knit_source *source)
{
    return tkn_layout_find(source->flat->described->layout, NULL);
}

static const char *terrain_name(const knit_source *source)
{
    const tkn_terrain *terrain = tkn_rules_terrain(source->ruleset->rules, source->terrain);
    return terrain && terrain->name ? terrain->name : "terrain";
}

static const char *layer_name(const knit_source *source)
{
    const char *name = source->ruleset->description.layers[source->flat->layer->layer].name;
    return name ? name : "tiles";
}

static bool is_named(const knit_source *source, const char *set, const char *terrain)
{
    return (!terrain || knit_same_name(terrain, terrain_name(source))) &&
           (!set || knit_same_name(set, terrain_name(source)) ||
            knit_same_name(set, layer_name(source)) ||
            knit_same_name(set, source->flat->layer->name));
}

bool knit_choose_source(knit_workshop *shop, const tkn_ruleset *ruleset, const knit_flat_set *sets,
                        size_t count, const char *set, const char *terrain, knit_source *chosen)
{
    char all[MOST_NAMES] = "";
    size_t found = 0;
    for (const knit_flat_set *flat = sets; flat < sets + count; flat++) {
        bool wang = knit_is_wang(flat->family);
        size_t last = wang ? ruleset->description.terrain_count : flat->terrain;
        for (size_t id = wang ? 1 : last; id <= last; id++) {
            knit_source each = {ruleset, flat, (tkn_terrain_id)id};
            if (flat->tile_count == 0 || (wang && !has_color(flat, each.terrain))) {
                continue;
            }
            knit_append(all, sizeof all, "%s \"%s\" in \"%s\"", *all ? "," : "",
                        terrain_name(&each), layer_name(&each));
            if (is_named(&each, set, terrain)) {
                *chosen = each;
                found++;
            }
        }
    }
    if (!*all) {
        return KNIT_BAD_INPUT(shop->error,
                              "%s: it has no set that chooses tiles by their neighbours alone, and "
                              "patterns have no layout",
                              shop->path);
    }
    return found == 1 ||
           KNIT_BAD_ARGUMENT(shop->error,
                             "%s: a sheet holds one terrain, and %s; choose with --terrain and "
                             "--set from%s",
                             shop->path, found ? "there are several" : "none has that name", all);
}

tkn_sheet knit_source_art(const knit_source *source)
{
    const tkn_set *set = source->flat->described;
    const tkn_grid *grid = &tkn_rules_get_info(source->ruleset->rules)->grid;
    const tkn_sheet *described = &source->ruleset->sheets[set->sheet];
    const tkn_layout *layout = knit_source_layout(source);
    bool overlaps = layout && layout->overlapping;
    return (tkn_sheet){
        .tile_width = described->tile_width ? described->tile_width : grid->cell_width,
        .tile_height = described->tile_height ? described->tile_height : grid->cell_height,
        .offset_x = described->offset_x - (overlaps ? grid->cell_width / 2 : 0),
        .offset_y = described->offset_y + (overlaps ? grid->cell_height / 2 : 0),
    };
}

typedef struct reading {
    knit_workshop *shop;
    const knit_source *source;
    const tkn_rules *rules;
    knit_tile_set *set;
    tkn_terrain_id background; /* of a Wang set */
    knit_image unturned;
    bool by_tile;
} reading;

/* Moves the edges where a quarter of a whole cell meets the others. */
static void recut(const knit_tile_set *set, tkn_piece *piece)
{
    tkn_rect area =
        knit_quarter_of(set, set->cut_x, set->cut_y, (piece->x > 0) + 2 * (piece->y > 0));
    piece->from = (tkn_rect){piece->from.x + area.x - piece->x, piece->from.y + area.y - piece->y,
                             area.width, area.height};
    piece->x = area.x;
    piece->y = area.y;
}

static bool draw_tile(reading *r, tkn_tile tile, knit_image *picture)
{
    const knit_tile_set *set = r->set;
    tkn_tile turn = tile & ~TKN_TILE_NUMBER_BITS;
    tkn_tile_info info;
    if (!tkn_tile_get_info(r->rules, tile, &info) ||
        !knit_make_picture(r->shop, set->width, set->height, picture)) {
        return false;
    }
    if (turn & TKN_SWAP_AXES && r->source->flat->shape != TKN_SHAPE_SQUARE) {
        return KNIT_BAD_INPUT(r->shop->error, "%s: a diamond cannot be turned pixel for pixel",
                              r->shop->path);
    }
    uint32_t sheet = tkn_rules_sheet(r->rules, info.sheet)->source;
    const knit_sheet_art *art = &r->source->ruleset->art[sheet];
    if (!knit_has_pixels(art, r->shop->error)) {
        return false;
    }
    memset(r->unturned.pixels, 0, sizeof(knit_pixel) * (size_t)set->width * (size_t)set->height);
    bool moved = (set->cut_x != set->width / 2 || set->cut_y != set->height / 2) &&
                 !r->source->ruleset->sheets[sheet].subtiles;
    for (tkn_piece *piece = info.pieces; piece < info.pieces + info.piece_count; piece++) {
        if (moved && piece->from.width < set->width && !piece->transform) {
            recut(set, piece);
        }
        knit_copy_piece(&r->unturned, &art->image, piece);
    }
    knit_copy_piece(picture, &r->unturned, &(tkn_piece){knit_whole(set), .transform = turn});
    return true;
}

bool knit_has_cell_data(const knit_source *source)
{
    bool found = false;
    for (size_t i = 0; i < source->flat->tile_count; i++) {
        const tkn_rules *rules = source->ruleset->rules;
        tkn_tile_info info = {0};
        tkn_tile_get_info(rules, source->flat->tiles[i].tile, &info);
        found |= source->ruleset->sheets[tkn_rules_sheet(rules, info.sheet)->source].data_count > 0;
    }
    return found;
}

static bool take_data(const reading *r, tkn_tile tile, tkn_tile_data *data)
{
    tkn_xy middle = {r->set->width / 2.0, r->set->height / 2.0};
    knit_tile_pose pose = {tkn_tile_transform(tile), .in_art = {middle}, .placed = {middle}};
    return !r->by_tile || knit_posed_data(&r->shop->arena, r->rules, tile, &pose, data) ||
           KNIT_NO_MEMORY(r->shop->error);
}

static bool draw_variant(reading *r, const knit_flat_tile *flat, knit_variant *variant)
{
    const tkn_animation *animation = NULL;
    tkn_tile plain = flat->tile & TKN_TILE_NUMBER_BITS;
    for (size_t i = 0;
         (animation = tkn_rules_animation(r->rules, i)) && animation->tile != plain;) {
        i++;
    }
    size_t count = animation ? animation->frame_count : 0;
    knit_step *steps = KNIT_MAKE(r->shop, knit_step, count);
    *variant = (knit_variant){
        KNIT_MAKE(r->shop, knit_image, count + 1), count == 0, steps, count, flat->weight, {0}};
    bool ok = take_data(r, flat->tile, &variant->data) && steps && variant->pictures &&
              (count > 0 || draw_tile(r, flat->tile, variant->pictures));
    for (size_t i = 0; ok && i < count; i++) {
        const tkn_animation_frame *frames = animation->frames;
        size_t first = 0;
        while (frames[first].tile != frames[i].tile) {
            first++;
        }
        steps[i] =
            (knit_step){first < i ? steps[first].picture : (uint32_t)variant->picture_count++,
                        frames[i].milliseconds};
        ok = first < i || draw_tile(r, frames[i].tile | (flat->tile - plain),
                                    &variant->pictures[steps[i].picture]);
    }
    return ok;
}

/* -1 for a tile that is not of the terrain against its background. */
static int slot_of(const reading *r, const knit_flat_tile *tile)
{
    const knit_flat_set *flat = r->source->flat;
    tkn_family family = r->set->family;
    int mask = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_terrain_id color = tile->colors[direction];
        if (flat->directions >> direction & 1 && color != r->source->terrain &&
            color != r->background) {
            return -1;
        }
        mask |= color == r->source->terrain ? knit_mask_bit(knit_on_squares(family), direction) : 0;
    }
    if (family != TKN_FAMILY_CORNER && mask == 0 && tile->centre == TKN_EMPTY) {
        return KNIT_BACKGROUND;
    }
    return knit_is_mask_of(family, mask) ? mask : -1;
}

/* The colour against which the terrain has the most masks. */
static void find_background(reading *r)
{
    const knit_flat_set *flat = r->source->flat;
    tkn_terrain_id best = TKN_EMPTY;
    size_t most = 0;
    for (size_t id = 0; id <= r->source->ruleset->description.terrain_count; id++) {
        bool seen[KNIT_TILE_SET_SLOTS] = {0};
        size_t count = 0;
        r->background = (tkn_terrain_id)id;
        for (size_t i = 0; i < flat->tile_count; i++) {
            int slot = slot_of(r, &flat->tiles[i]);
            if (slot >= 0 && !seen[slot]) {
                seen[slot] = true;
                count++;
            }
        }
        best = count > most ? r->background : best;
        most = count > most ? count : most;
    }
    r->background = best;
}

/* A saddle is known to be apart if it was composed so, or is the second of a layout's pair. */
static bool is_apart(const reading *r, const knit_flat_tile *tile)
{
    const tkn_set *set = r->source->flat->described;
    const tkn_layout *layout = knit_source_layout(r->source);
    tkn_tile_info info;
    if (set->saddles || !tkn_tile_get_info(r->rules, tile->tile, &info)) {
        return set->saddles == TKN_SADDLE_APART;
    }
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    size_t before = 0;
    while (tile - before > r->source->flat->tiles &&
           slot_of(r, tile - before - 1) == slot_of(r, tile)) {
        before++;
    }
    return info.pieces->clip ||
           (count > 0 && tiles[count - 1].saddle && (before % 2 == 1) != set->invert);
}

static bool read_tiles(reading *r)
{
    const knit_flat_set *flat = r->source->flat;
    knit_list lists[KNIT_TILE_SET_SLOTS] = {0};
    for (const knit_flat_tile *tile = flat->tiles; tile < flat->tiles + flat->tile_count; tile++) {
        int slot = slot_of(r, tile);
        if (r->set->family == TKN_FAMILY_CORNER && (slot == 6 || slot == 9) && is_apart(r, tile)) {
            slot = knit_apart_slot(slot);
        }
        if (slot < 0) {
            continue;
        }
        knit_variant *variant = KNIT_ADD(&r->shop->arena, &lists[slot], knit_variant);
        if (!(variant || KNIT_NO_MEMORY(r->shop->error)) || !draw_variant(r, tile, variant)) {
            return false;
        }
        r->set->slots[slot] = (knit_variants){lists[slot].items, lists[slot].count};
    }
    return true;
}

bool knit_read_tile_set(knit_workshop *shop, const knit_source *source, int32_t cut_x,
                        int32_t cut_y, knit_tile_set *set)
{
    const knit_flat_set *flat = source->flat;
    const tkn_layout *layout = knit_source_layout(source);
    tkn_sheet art = knit_source_art(source);
    *set = (knit_tile_set){
        .family = flat->family == TKN_FAMILY_WANG_CORNER  ? TKN_FAMILY_CORNER
                  : flat->family == TKN_FAMILY_WANG_EDGE  ? TKN_FAMILY_EDGE
                  : flat->family == TKN_FAMILY_WANG_MIXED ? TKN_FAMILY_BLOB
                                                          : flat->family,
        .width = art.tile_width,
        .height = art.tile_height,
        .cut_x = cut_x ? cut_x : art.tile_width / 2,
        .cut_y = cut_y ? cut_y : art.tile_height / 2,
        .copies = flat->described->copy_count + 1,
        .spare_repeats = source->ruleset->bare && layout && layout->form != TKN_FORM_RULES,
    };
    if (cut_x < 0 || cut_y < 0 || cut_x >= set->width || cut_y >= set->height) {
        return KNIT_BAD_ARGUMENT(shop->error, "%s: the cut at %d,%d is not inside its %dx%d tiles",
                                 shop->path, cut_x, cut_y, set->width, set->height);
    }
    reading r = {shop,
                 source,
                 source->ruleset->rules,
                 set,
                 .background = TKN_EMPTY,
                 .by_tile = knit_has_cell_data(source)};
    if (knit_is_wang(flat->family)) {
        find_background(&r);
    }
    return knit_make_picture(shop, set->width, set->height, &r.unturned) && read_tiles(&r);
}
