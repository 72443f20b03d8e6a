/* Sets of masks whose tiles say what they are drawn over are, together, one Wang set. */
#include "formats/editors/flat.h"
#include "rules/masks.h"

bool knit_names_its_colors(const knit_flat_set *set)
{
    bool any = false;
    for (size_t i = 0; knit_has_masks(set->family) && i < set->described->tile_count * 8; i++) {
        any |= set->described->tiles[i / 8].colors[i % 8] != TKN_EMPTY;
    }
    return any && set->family != TKN_FAMILY_CORNER && set->family != TKN_FAMILY_FULL;
}

static tkn_terrain_id beneath(const knit_flat_set *set)
{
    size_t count = knit_names_its_colors(set) ? set->described->tile_count * 8 : 0;
    for (size_t i = 0; i < count; i++) {
        tkn_terrain_id shown = set->described->tiles[i / 8].colors[i % 8];
        if (shown && shown != set->terrain) {
            return shown;
        }
    }
    return TKN_EMPTY;
}

/* The set at the bottom of a pile, and how far up it this one lies. */
typedef struct pile_place {
    size_t bottom, height;
} pile_place;

static pile_place place_of(const knit_flat_set *sets, size_t count, size_t index)
{
    pile_place place = {index, 0};
    tkn_terrain_id under = beneath(&sets[index]);
    for (size_t next = 0; under && next < count && place.height < count;) {
        size_t i = next++;
        if (sets[i].terrain == under && sets[i].layer == sets[index].layer &&
            knit_names_its_colors(&sets[i])) {
            place = (pile_place){i, place.height + 1};
            under = beneath(&sets[i]);
            next = 0;
        }
    }
    return place;
}

static void add_tiles(const knit_flat_set *set, knit_flat_set *merged, knit_flat_tile *tiles)
{
    tkn_terrain_id other =
        set->family == TKN_FAMILY_FILL && !beneath(set) ? set->terrain : beneath(set);
    for (size_t i = 0; i < set->tile_count; i++) {
        knit_flat_tile *tile = &tiles[merged->tile_count++];
        *tile = set->tiles[i];
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (merged->directions >> direction & 1 && !tile->colors[direction]) {
                tile->colors[direction] = other;
            }
        }
    }
}

static bool merge(knit_arena *arena, const knit_flat_set *sets, const pile_place *places,
                  size_t count, size_t bottom, knit_flat_set *merged)
{
    size_t room = 0;
    bool blob = false;
    for (size_t i = 0; i < count; i++) {
        room += places[i].bottom == bottom ? sets[i].tile_count : 0;
        blob |= places[i].bottom == bottom && sets[i].family == TKN_FAMILY_BLOB;
    }
    knit_flat_tile *tiles = KNIT_NEW(arena, knit_flat_tile, room);
    tkn_terrain_id *colors = KNIT_NEW(arena, tkn_terrain_id, count + 1);
    tkn_set *described = KNIT_NEW(arena, tkn_set, 1);
    if (!tiles || !colors || !described) {
        return false;
    }
    knit_scheme scheme = {blob ? TKN_FAMILY_WANG_MIXED : TKN_FAMILY_WANG_EDGE, sets[bottom].shape};
    *merged = (knit_flat_set){.name = sets[bottom].name,
                              .layer = sets[bottom].layer,
                              .described = described,
                              .family = scheme.family,
                              .shape = scheme.shape,
                              .directions = (uint8_t)knit_pose_directions(scheme, false),
                              .tiles = tiles};
    colors[0] = beneath(&sets[bottom]);
    *described = (tkn_set){.terrains = {colors, colors[0] != TKN_EMPTY}, .family = scheme.family};
    for (size_t height = 0; height <= count; height++) {
        for (size_t i = 0; i < count; i++) {
            if (places[i].bottom == bottom && places[i].height == height) {
                colors[described->terrains.count++] = sets[i].terrain;
                add_tiles(&sets[i], merged, tiles);
            }
        }
    }
    return true;
}

bool knit_merge_by_colors(knit_arena *arena, knit_flat_set **sets, size_t *count)
{
    pile_place *places = KNIT_NEW(arena, pile_place, *count);
    bool *piled = KNIT_NEW(arena, bool, *count);
    knit_flat_set *kept = KNIT_NEW(arena, knit_flat_set, *count);
    bool ok = places && piled && kept;
    for (size_t i = 0; ok && i < *count; i++) {
        places[i] = place_of(*sets, *count, i);
        piled[places[i].bottom] |= beneath(*sets + i) != TKN_EMPTY;
    }
    size_t kept_count = 0;
    for (size_t i = 0; ok && i < *count; i++) {
        if (piled[i]) {
            ok = merge(arena, *sets, places, *count, i, &kept[kept_count++]);
        } else if (places[i].bottom == i) {
            kept[kept_count++] = (*sets)[i];
        }
    }
    *sets = kept;
    *count = kept_count;
    return ok;
}
