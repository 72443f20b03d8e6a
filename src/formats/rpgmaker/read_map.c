/* A layer of a map as terrain: its ids, without their shapes. */
#include "formats/rpgmaker/rpgmaker.h"

/* Rules that are laid over RPG Maker's sheets draw each block with the set that is on it. */
static bool match_sets(const tkn_description *description, tkn_terrain_id *terrains)
{
    bool any = false;
    for (size_t i = 0; i < description->layer_count; i++) {
        const tkn_layer *layer = &description->layers[i];
        for (const tkn_set *set = layer->sets; set < layer->sets + layer->set_count; set++) {
            int32_t id = set->terrains.count > 0 ? knit_rpg_id_of_set(description, set) : 0;
            if (id && set->terrains.ids[0] != TKN_ANY_TERRAIN) {
                terrains[id] = set->terrains.ids[0];
                any = true;
            }
        }
    }
    return any;
}

/* Other rules go by name, or if they have none of the names by number. */
static bool match_terrains(knit_map_reader *reader, const knit_rpg_map *map,
                           tkn_terrain_id *terrains)
{
    const tkn_description *description = &reader->ruleset->description;
    knit_rpg_tileset tileset;
    if (!knit_rpg_find_tileset(&reader->arena, map, &tileset, reader->error)) {
        return false;
    }
    bool named = false;
    for (int32_t id = 1; id < KNIT_RPG_IDS; id++) {
        knit_rpg_block block;
        int kind = knit_rpg_kind_of(id);
        if (id == knit_rpg_unshaped(id) && knit_rpg_block_of(id, &block)) {
            int32_t found = kind < 0 ? -1 : knit_find_terrain(description, tileset.names[kind]);
            found = found > 0 ? found : knit_find_terrain(description, block.name);
            terrains[id] = found > 0 ? (tkn_terrain_id)found : TKN_EMPTY;
            named |= found > 0;
        }
    }
    for (int kind = 0; !named && kind < KNIT_RPG_KINDS; kind++) {
        int number = reader->ruleset->bare ? 1 : kind + 1;
        terrains[knit_rpg_id_of_kind(kind)] =
            (size_t)number <= description->terrain_count ? (tkn_terrain_id)number : TKN_EMPTY;
    }
    return true;
}

static bool choose_layer(const knit_map_reader *reader, const knit_rpg_map *map, int *z)
{
    if (!knit_rpg_parse_layer(map->path, reader->layer, z, reader->error)) {
        return false;
    }
    int named = knit_rpg_layer_named(reader->ruleset->planes[reader->plane_index].name);
    *z = named >= 0 ? named : *z;
    if (*z < 0) {
        *z = (int)reader->plane_index;
        if (*z >= KNIT_RPG_LAYERS) {
            return KNIT_BAD_INPUT(reader->error, "%s: it has four layers, but %s has more planes",
                                  map->path, reader->ruleset->path);
        }
        knit_note(reader->reporter, "%s: reading layer %d; --layer picks another", map->path,
                  *z + 1);
    }
    return true;
}

static void warn_of_strays(const knit_map_reader *reader, const knit_rpg_map *map, int z,
                           size_t first, size_t count)
{
    int32_t id = knit_rpg_plane(map, z)[first];
    knit_rpg_block block;
    knit_warn(reader->reporter,
              "%s: layer %d: the rules have no terrain for %zu cell%s, left empty; the first is "
              "%s (id %d) at %zu,%zu",
              map->path, z + 1, count, count == 1 ? "" : "s",
              knit_rpg_block_of(id, &block) ? block.name : "on no sheet", id,
              first % (size_t)map->width, first / (size_t)map->width);
}

bool knit_rpg_read_terrain(knit_map_reader *reader, const knit_rpg_map *map)
{
    tkn_terrain_id *terrains = KNIT_NEW(&reader->arena, tkn_terrain_id, KNIT_RPG_IDS);
    int z = 0;
    if (!(terrains || KNIT_NO_MEMORY(reader->error)) || !choose_layer(reader, map, &z) ||
        !(match_sets(&reader->ruleset->description, terrains) ||
          match_terrains(reader, map, terrains)) ||
        !knit_begin_plane(reader, (size_t)map->width, (size_t)map->height, 1)) {
        return false;
    }
    const int32_t *ids = knit_rpg_plane(map, z);
    size_t strays = 0;
    size_t first = 0;
    for (size_t i = 0; i < knit_rpg_area(map); i++) {
        tkn_terrain_id terrain = terrains[knit_rpg_unshaped(ids[i])];
        knit_set_value(reader, i, terrain);
        if (ids[i] && !terrain && strays++ == 0) {
            first = i;
        }
    }
    if (strays > 0) {
        warn_of_strays(reader, map, z, first, strays);
    }
    return true;
}

bool knit_rpg_read_map(knit_map_reader *reader)
{
    knit_arena arena = {0};
    knit_rpg_map map;
    bool ok = knit_rpg_load_map(&arena, reader->path, &map, reader->error) &&
              knit_rpg_read_terrain(reader, &map);
    knit_arena_free(&arena);
    return ok;
}
