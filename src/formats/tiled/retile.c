#include "formats/tiled/retile.h"

#include "base/rect.h"

#include <stdlib.h>
#include <string.h>

/* A tile that cannot be mended still has its say, which may then unsettle another. */
enum { MOST_ROUNDS = 8 };

uint32_t knit_gid_of_tile(const knit_mending *m, tkn_tile tile)
{
    tkn_tile_info info;
    if (!tkn_tile_get_info(m->ruleset->rules, tile, &info)) {
        return 0;
    }
    const knit_stored_tileset *tileset = m->tilesets[info.sheet];
    if (!tileset) {
        return KNIT_UNPLACEABLE;
    }
    int32_t columns = tileset->sheet.columns > 0
                          ? tileset->sheet.columns
                          : tkn_rules_sheet(m->ruleset->rules, info.sheet)->columns;
    return ((uint32_t)tileset->first_gid + (uint32_t)info.cell.row * (uint32_t)columns +
            (uint32_t)info.cell.column) |
           (tile & ~KNIT_GID_BITS);
}

bool knit_solve_layer(knit_mending *m, uint32_t tile_layer, const knit_stored_layer *source,
                      const knit_wang_set *set)
{
    const knit_stored_map *map = m->cells.map;
    const tkn_retile_options *options = m->retiling->options;
    tkn_error *error = m->retiling->error;
    knit_map_reader reader = {.path = m->retiling->path,
                              .ruleset = m->ruleset,
                              .error = error,
                              .plane_index =
                                  tkn_rules_tile_layer(m->ruleset->rules, tile_layer)->plane};
    tkn_box box = knit_box_for_rules(&m->cells);
    tkn_plane *planes = KNIT_NEW(&reader.arena, tkn_plane, reader.plane_index + 1);
    bool ok =
        (planes || KNIT_NO_MEMORY(error)) && knit_read_layer_terrain(&reader, map, source, set);
    size_t count = (size_t)box.width * (size_t)box.height;
    tkn_request request = {.tile_layer = tile_layer,
                           .planes = planes,
                           .plane_count = reader.plane_index + 1,
                           .window = box,
                           .seed = options->seed,
                           .tiles = ok ? KNIT_NEW(&reader.arena, tkn_tile, count) : NULL,
                           .capacity = count};
    if (ok) {
        planes[reader.plane_index] = reader.plane;
        ok =
            (request.tiles || KNIT_NO_MEMORY(error)) &&
            tkn_solve(m->ruleset->rules, &request, error) == TKN_OK &&
            (set || knit_warn_of_gaps(m->ruleset, &request, reader.path, options->reporter, error));
    }
    for (size_t i = 0; ok && i < knit_cell_count(map); i++) {
        tkn_point at = knit_cell_for_rules(&m->cells, knit_cell_at(map, i));
        tkn_tile tile =
            knit_box_holds(box, at)
                ? request.tiles[(size_t)(at.y - box.y) * (size_t)box.width + (size_t)(at.x - box.x)]
                : TKN_NO_TILE;
        m->solved[i] = tile ? knit_gid_of_tile(m, tile) : m->solved[i];
    }
    knit_arena_free(&reader.arena);
    return ok;
}

void knit_merge_cell(knit_mending *m, size_t index, bool right)
{
    bool placeable = m->solved[index] != KNIT_UNPLACEABLE;
    if (!right) {
        m->states[index] = placeable ? KNIT_MENDED : KNIT_NO_TILE_FITS;
    }
    if (placeable && (!right || m->retiling->options->reroll)) {
        m->layer->gids[index] = m->solved[index];
    }
}

/* A tile that its neighbours overrule is replaced only by one that is exactly right. */
static bool mend_set(knit_mending *m, uint32_t tile_layer, const knit_wang_set *set, bool *changed)
{
    size_t count = knit_cell_count(m->cells.map);
    knit_wang_id *agreed = knit_agree_on_colors(&m->cells, m->layer, set);
    memset(m->solved, 0, count * sizeof *m->solved);
    bool ok = (agreed || KNIT_NO_MEMORY(m->retiling->error)) &&
              knit_solve_layer(m, tile_layer, m->layer, set);
    for (size_t i = 0; ok && i < count; i++) {
        knit_wang_id id = knit_id_of_gid(&m->cells, set, m->layer->gids[i]);
        if (!id) {
            continue;
        }
        bool fits = knit_id_of_gid(&m->cells, set, m->solved[i]) == agreed[i];
        m->solved[i] = fits && (agreed[i] || !m->solved[i]) ? m->solved[i] : KNIT_UNPLACEABLE;
        *changed |= id != agreed[i] && m->solved[i] != KNIT_UNPLACEABLE;
        knit_merge_cell(m, i, id == agreed[i]);
    }
    free(agreed);
    return ok;
}

static bool mend_from_tiles(knit_mending *m, const knit_set_use *uses, size_t first, size_t end)
{
    bool ok = true;
    bool changed = true;
    for (int round = 0; ok && changed && round < MOST_ROUNDS; round++) {
        changed = false;
        for (size_t i = 0; i < knit_cell_count(m->cells.map); i++) {
            m->states[i] = m->states[i] == KNIT_MENDED;
        }
        for (size_t use = first; ok && use < end; use++) {
            ok = mend_set(m, (uint32_t)use, uses[use].chosen->set, &changed);
        }
    }
    return ok;
}

/* A tile that is in none of the sets was put there by hand, and stays. */
static bool mend_from_markers(knit_mending *m, const knit_set_use *uses, size_t first, size_t end)
{
    bool ok = true;
    for (size_t use = first; ok && use < end; use++) {
        ok = knit_solve_layer(m, (uint32_t)use, uses[use].source, NULL);
    }
    for (size_t i = 0; ok && i < knit_cell_count(m->cells.map); i++) {
        uint32_t gid = m->layer->gids[i];
        bool owned = gid == 0;
        bool right = gid == m->solved[i];
        for (size_t use = first; use < end; use++) {
            knit_wang_id id = knit_id_of_gid(&m->cells, uses[use].chosen->set, gid);
            owned |= id != 0;
            right |= id && id == knit_id_of_gid(&m->cells, uses[use].chosen->set, m->solved[i]);
        }
        if (owned) {
            knit_merge_cell(m, i, right);
        }
    }
    return ok;
}

static bool mend_with_own_sets(knit_mending *m, const knit_tiled_notes *notes, bool *found)
{
    const knit_set_use *uses = notes->uses.items;
    size_t first = 0;
    while (first < notes->uses.count && uses[first].target != m->layer) {
        first++;
    }
    size_t end = first;
    while (end < notes->uses.count && uses[end].target == m->layer) {
        end++;
    }
    for (size_t i = 0; i < notes->set_count; i++) {
        m->tilesets[notes->sets[i].sheet] = notes->sets[i].set->tileset;
    }
    *found |= first < end;
    return first == end || (uses[first].source == m->layer ? mend_from_tiles : mend_from_markers)(
                               m, uses, first, end);
}

static void report(const knit_mending *m, const uint32_t *was)
{
    const knit_stored_map *map = m->cells.map;
    size_t left = 0;
    tkn_point first = {0};
    for (size_t i = 0; i < knit_cell_count(map); i++) {
        if (m->states[i] != KNIT_RIGHT && m->layer->gids[i] != was[i]) {
            knit_report_stale(m->retiling, m->layer->full_name, knit_cell_at(map, i));
        } else if (m->states[i] == KNIT_NO_TILE_FITS && left++ == 0) {
            first = knit_cell_at(map, i);
        }
    }
    if (left > 0) {
        knit_warn(m->retiling->options->reporter,
                  "%s: %s: the map's tilesets have no tile that fits at %d,%d, so it is left as it "
                  "is (%zu cell%s in all)",
                  m->retiling->path, m->layer->full_name, first.x, first.y, left,
                  left == 1 ? "" : "s");
    }
}

static bool retile_layer(knit_mending *m, const knit_tiled_notes *own, bool *found)
{
    const knit_stored_map *map = m->cells.map;
    tkn_error *error = m->retiling->error;
    size_t count = knit_cell_count(map);
    uint32_t *was = knit_copy(&m->arena, m->layer->gids, count, sizeof *was);
    m->solved = KNIT_NEW(&m->arena, uint32_t, count);
    m->states = KNIT_NEW(&m->arena, uint8_t, count);
    m->tilesets = KNIT_NEW(&m->arena, const knit_stored_tileset *,
                           tkn_rules_get_info(m->ruleset->rules)->sheet_count);
    const knit_stored_layer *markers = NULL;
    bool ok = ((was && m->solved && m->states && m->tilesets) || KNIT_NO_MEMORY(error)) &&
              (own ? mend_with_own_sets(m, own, found)
                   : knit_find_markers(map, m->layer, &markers, error) &&
                         (!markers || knit_mend_with_other_rules(m, markers)));
    *found |= markers != NULL;
    if (ok) {
        report(m, was);
    }
    ok = ok && knit_store_layer(map, m->layer, was, error);
    knit_arena_free(&m->arena);
    return ok;
}

static bool retile_map(knit_retiling *retiling, const tkn_ruleset *ruleset,
                       const knit_stored_map *map, const knit_tiled_notes *own)
{
    const tkn_retile_options *options = retiling->options;
    const knit_stored_layer *layers = map->layers.items;
    const knit_stored_layer *only =
        options->layer ? knit_find_layer(map, options->layer, retiling->error) : NULL;
    bool ok =
        (only || !options->layer) &&
        (!options->output || knit_move_paths(map->document, options->output, retiling->error));
    bool found = false;
    for (size_t i = 0; ok && !knit_rect_is_empty(map->cells) && i < map->layers.count; i++) {
        knit_mending m = {.retiling = retiling, .ruleset = ruleset, .layer = &layers[i]};
        knit_open_wang_cells(&m.cells, map, ruleset->grid.kind);
        ok = knit_progress(options->reporter, layers[i].name, (int64_t)i,
                           (int64_t)map->layers.count, retiling->error) &&
             ((only && only != &layers[i]) || retile_layer(&m, own, &found));
    }
    if (ok && !found) {
        knit_warn(options->reporter, "%s: %s %sthe property \"%s\" that names a layer of markers",
                  retiling->path, only ? "that layer does not have" : "no layer has",
                  own ? "tiles of a terrain set, or " : "", KNIT_MARKERS_PROPERTY);
    }
    const char *const *inputs = ruleset->inputs.items;
    for (size_t i = 0; ok && i < ruleset->inputs.count; i++) {
        ok = knit_same_file(inputs[i], retiling->path) ||
             knit_outputs_protect(&retiling->outputs, inputs[i], retiling->error);
    }
    return ok && (!options->output || knit_save_document(map->document, &retiling->outputs,
                                                         options->output, retiling->error));
}

bool knit_retile_tiled(knit_retiling *retiling)
{
    const tkn_retile_options *options = retiling->options;
    static const tkn_sites cells = TKN_SITES_CELLS;
    tkn_ruleset_options reading = *options->reading;
    tkn_ruleset *ruleset = tkn_ruleset_load(options->rules ? options->rules : retiling->path,
                                            &reading, retiling->error);
    const knit_tiled_notes *notes = ruleset ? knit_tiled_notes_of(ruleset) : NULL;
    if (notes && !notes->own && ruleset->planes->sites != TKN_SITES_CELLS) {
        /* Another tileset's sets can only be drawn from markers, which are on cells. */
        reading.sites = &cells;
        tkn_ruleset_free(ruleset);
        ruleset = tkn_ruleset_load(options->rules, &reading, retiling->error);
        notes = ruleset ? knit_tiled_notes_of(ruleset) : NULL;
    }
    const knit_stored_map *map = notes ? notes->map : NULL;
    if (ruleset && !map) {
        knit_document *document =
            knit_read_document(&ruleset->arena, retiling->path, retiling->error);
        map = document ? knit_read_tiled_map(document, true, options->reporter, retiling->error)
                       : NULL;
    }
    bool ok = map && retile_map(retiling, ruleset, map, notes && notes->own ? notes : NULL);
    tkn_ruleset_free(ruleset);
    return ok;
}
