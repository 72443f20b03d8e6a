/* Which Wang sets become rules, and which of a map's layers each is for. */
#include "base/names.h"
#include "formats/tiled/rules.h"

#include <string.h>

static size_t count_tiles(const knit_stored_map *map, const knit_stored_layer *layer,
                          const knit_wang_set *set, size_t enough)
{
    size_t count = 0;
    for (size_t i = 0; i < knit_cell_count(map) && count < enough; i++) {
        int32_t tile = 0;
        count += layer->gids[i] && knit_tileset_of(map, layer->gids[i], &tile) == set->tileset &&
                 knit_id_of_tile(set, tile);
    }
    return count;
}

const knit_wang_set *knit_main_set(const knit_stored_map *map, const knit_stored_layer *layer)
{
    const knit_wang_set *best = NULL;
    size_t most = 0;
    for (size_t t = 0; t < map->tileset_count; t++) {
        const knit_wang_set *sets = map->tilesets[t].sets.items;
        for (size_t i = 0; i < map->tilesets[t].sets.count; i++) {
            size_t count = count_tiles(map, layer, &sets[i], SIZE_MAX);
            best = count > most ? &sets[i] : best;
            most = count > most ? count : most;
        }
    }
    return best;
}

const knit_stored_layer *knit_choose_layer(const knit_stored_map *map, const char *name,
                                           const char *usual_name, tkn_error *error)
{
    const knit_stored_layer *layers = map->layers.items;
    if (name) {
        return knit_find_layer(map, name, error);
    }
    const knit_stored_layer *found = map->layers.count == 1 ? layers
                                     : usual_name           ? knit_find_layer(map, usual_name, NULL)
                                                            : NULL;
    if (found) {
        return found;
    }
    size_t painted = 0;
    for (size_t i = 0; layers && i < map->layers.count; i++) {
        bool has_terrain = knit_main_set(map, &layers[i]) != NULL;
        found = has_terrain ? &layers[i] : found;
        painted += has_terrain;
    }
    if (painted != 1 && error) {
        knit_set_error(error, TKN_ERROR_INPUT, "%s: say which layer has the terrain, with --layer",
                       map->document->path);
        knit_append_layer_names(map, error);
    }
    return painted == 1 ? found : NULL;
}

bool knit_find_markers(const knit_stored_map *map, const knit_stored_layer *layer,
                       const knit_stored_layer **markers, tkn_error *error)
{
    const char *name = knit_property(layer->node, KNIT_MARKERS_PROPERTY);
    *markers = name ? knit_find_layer(map, name, error) : NULL;
    if (name && !*markers) {
        knit_append(error->message, sizeof error->message, "; see the property \"%s\" of \"%s\"",
                    KNIT_MARKERS_PROPERTY, layer->full_name);
        return false;
    }
    return *markers != layer ||
           KNIT_NODE_FAIL(layer->node, error, "layer \"%s\" cannot be its own markers", name);
}

/* Another marking of much the same tiles would only cover the first. */
static bool repeats_another(const knit_tiled_notes *notes, const knit_wang_set *set)
{
    const knit_wang_tile *tiles = set->tiles.items;
    size_t shared = 0;
    for (size_t i = 0; i < set->tiles.count; i++) {
        bool found = false;
        for (size_t j = 0; !found && j < notes->set_count; j++) {
            const knit_wang_set *other = notes->sets[j].set;
            found = other->tileset == set->tileset && knit_id_of_tile(other, tiles[i].tile);
        }
        shared += found;
    }
    return shared * 2 > set->tiles.count;
}

static bool list_sets(tkn_ruleset *ruleset, knit_tiled_notes *notes,
                      const tkn_ruleset_options *options, tkn_error *error)
{
    size_t most = 0;
    for (size_t t = 0; t < notes->tileset_count; t++) {
        most += notes->tilesets[t].sets.count;
    }
    if (!(notes->sets = KNIT_NEW(&ruleset->arena, knit_chosen_set, most))) {
        return KNIT_NO_MEMORY(error);
    }
    char all[600] = "";
    for (size_t t = 0; t < notes->tileset_count; t++) {
        const knit_wang_set *sets = notes->tilesets[t].sets.items;
        for (size_t i = 0; i < notes->tilesets[t].sets.count; i++) {
            const knit_wang_set *set = &sets[i];
            if (set->tiles.count == 0) {
                continue;
            }
            knit_append(all, sizeof all, "%s\"%s\"", *all ? ", " : "", set->name);
            if (!options->set && repeats_another(notes, set)) {
                knit_note(
                    options->reporter,
                    "%s: \"%s\" marks the same tiles as an earlier set, so only --set uses it",
                    ruleset->path, set->name);
            } else if (!options->set || knit_same_name(options->set, set->name)) {
                notes->sets[notes->set_count++].set = set;
            }
        }
    }
    return notes->set_count > 0 ||
           (*all ? KNIT_BAD_INPUT(error, "%s: no terrain set is named \"%s\"; it has %s",
                                  ruleset->path, options->set, all)
                 : KNIT_BAD_INPUT(error,
                                  "%s: it has no terrain set with tiles; mark one in Tiled's "
                                  "tileset editor, or give other rules with --rules",
                                  ruleset->path));
}

/* Recovered terrain is read by just the sets that have a tile on the layer. */
static bool use_sets(tkn_ruleset *ruleset, knit_tiled_notes *notes, const knit_stored_layer *source,
                     const knit_stored_layer *target, tkn_error *error)
{
    const char *only =
        target && target != source ? knit_property(target->node, KNIT_SET_PROPERTY) : NULL;
    for (size_t i = 0; i < notes->set_count; i++) {
        const knit_wang_set *set = notes->sets[i].set;
        if ((only && !knit_same_name(only, set->name)) ||
            (source && source == target && !count_tiles(notes->map, source, set, 1))) {
            continue;
        }
        knit_set_use *use = KNIT_ADD(&ruleset->arena, &notes->uses, knit_set_use);
        if (!use) {
            return KNIT_NO_MEMORY(error);
        }
        *use = (knit_set_use){&notes->sets[i], source, target};
    }
    return true;
}

static bool holds_markers(const knit_stored_map *map, const knit_stored_layer *layer)
{
    const knit_stored_layer *layers = map->layers.items;
    bool found = false;
    for (size_t i = 0; !found && i < map->layers.count; i++) {
        const char *name = knit_property(layers[i].node, KNIT_MARKERS_PROPERTY);
        found = name && knit_find_layer(map, name, NULL) == layer;
    }
    return found;
}

static bool use_layers(tkn_ruleset *ruleset, knit_tiled_notes *notes,
                       const tkn_ruleset_options *options, tkn_error *error)
{
    const knit_stored_map *map = notes->map;
    const knit_stored_layer *layers = map->layers.items;
    const knit_stored_layer *only =
        options->layer ? knit_find_layer(map, options->layer, error) : NULL;
    bool as_markers = options->sites && *options->sites == TKN_SITES_CELLS;
    bool ok = only || !options->layer;
    for (size_t i = 0; ok && !as_markers && i < map->layers.count; i++) {
        const knit_stored_layer *markers = NULL;
        size_t before = notes->uses.count;
        if ((only && only != &layers[i]) || holds_markers(map, &layers[i])) {
            continue;
        }
        ok =
            knit_find_markers(map, &layers[i], &markers, error) &&
            use_sets(ruleset, notes, markers ? markers : &layers[i], &layers[i], error) &&
            (!markers || options->set || notes->uses.count > before ||
             KNIT_NODE_FAIL(layers[i].node, error,
                            "layer \"%s\" asks for the set \"%s\", which is not among those in use",
                            layers[i].full_name, knit_property(layers[i].node, KNIT_SET_PROPERTY)));
    }
    if (!ok || notes->uses.count > 0) {
        return ok;
    }
    /* With nothing to recover, the layer can only hold markers; `retile` has no use for those. */
    const knit_stored_layer *source = only ? only : knit_choose_layer(map, NULL, "terrain", NULL);
    return use_sets(ruleset, notes, source, NULL, error);
}

/* The others would only bring terrains and images that nothing needs. */
static void drop_unused_sets(knit_tiled_notes *notes)
{
    knit_set_use *uses = notes->uses.items;
    size_t kept = 0;
    for (size_t i = 0; i < notes->set_count; i++) {
        bool used = false;
        for (size_t u = 0; u < notes->uses.count; u++) {
            used |= uses[u].chosen == &notes->sets[i] || uses[u].source != uses[u].target;
            uses[u].chosen =
                uses[u].chosen == &notes->sets[i] ? &notes->sets[kept] : uses[u].chosen;
        }
        notes->sets[kept] = notes->sets[i];
        kept += used;
    }
    notes->set_count = kept;
}

bool knit_choose_sets(tkn_ruleset *ruleset, knit_tiled_notes *notes,
                      const tkn_ruleset_options *options, tkn_error *error)
{
    bool ok = list_sets(ruleset, notes, options, error) &&
              (notes->own ? use_layers(ruleset, notes, options, error)
                          : use_sets(ruleset, notes, NULL, NULL, error));
    drop_unused_sets(notes);
    return ok;
}
