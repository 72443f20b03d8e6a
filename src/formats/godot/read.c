/* A TileSet or a scene as rules, and a scene as a map. */
#include "base/names.h"
#include "formats/godot/rules.h"
#include "formats/io/paths.h"

#include <string.h>

const knit_gd_terrain_set *knit_gd_find_set(knit_gd *gd, const knit_gd_tileset *tileset,
                                            const char *name)
{
    for (size_t id = 1; id <= tileset->terrains.count; id++) {
        if (knit_same_name(knit_gd_terrain_of(tileset, id)->shown.name, name)) {
            return knit_gd_set_of(tileset, id);
        }
    }
    const knit_gd_terrain_set *sets = tileset->sets.items;
    for (size_t i = 0; i < tileset->sets.count; i++) {
        if (strcmp(knit_gd_format(gd, "%d", sets[i].number), name) == 0) {
            return &sets[i];
        }
    }
    return NULL;
}

bool knit_gd_refuse_set(knit_gd *gd, const knit_gd_tileset *tileset, const char *name)
{
    char known[600] = "";
    for (size_t id = 1; id <= tileset->terrains.count; id++) {
        const knit_gd_terrain *terrain = knit_gd_terrain_of(tileset, id);
        if (terrain->number == 0) {
            knit_append(known, sizeof known, "%s%d:", id > 1 ? "; " : "",
                        knit_gd_set_of(tileset, id)->number);
        }
        knit_append(known, sizeof known, "%s %s", terrain->number ? "," : "", terrain->shown.name);
    }
    return knit_gd_fail(gd, "%s: no set has the number or the terrain \"%s\"; there are %s",
                        tileset->section->document->path, name, *known ? known : "none");
}

static bool is_scene(const char *path)
{
    return path && knit_has_extension(path, ".tscn");
}

typedef bool layer_test(const knit_gd_layer *layer, const void *wanted);

static bool is_called(const knit_gd_layer *layer, const void *name)
{
    return knit_gd_is_called(layer, name);
}

static bool has_tileset(const knit_gd_layer *layer, const void *tileset)
{
    return layer->tileset == tileset;
}

static bool is_visible(const knit_gd_layer *layer, const void *unused)
{
    (void)unused;
    return layer->visible;
}

static bool has_terrain(const knit_gd_layer *layer, const void *unused)
{
    (void)unused;
    for (size_t i = 0; i < layer->cells.count; i++) {
        if (knit_gd_marks_of(layer, (const knit_gd_cell *)layer->cells.items + i).centre) {
            return true;
        }
    }
    return false;
}

/* Keeps the layers that pass, if there are any. */
static bool narrow(knit_list *list, layer_test *passes, const void *wanted)
{
    knit_gd_layer *layers = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (passes(&layers[i], wanted)) {
            layers[kept++] = layers[i];
        }
    }
    list->count = kept ? kept : list->count;
    return kept > 0;
}

static void narrow_to_shown(knit_gd *gd, const char *path, knit_list *layers)
{
    narrow(layers, has_terrain, NULL);
    size_t count = layers->count;
    const char *all = knit_gd_list_names(gd, layers);
    if (narrow(layers, is_visible, NULL) && layers->count < count) {
        knit_note(gd->reporter, "%s: of %s, only what is visible is used: %s", path, all,
                  knit_gd_list_names(gd, layers));
    }
}

/* In a scene, --set may start with the node whose TileSet is meant. Gives the rest of it. */
static const char *narrow_by_set(knit_gd *gd, knit_list *layers, const char *set)
{
    if (!set || narrow(layers, is_called, set)) {
        return NULL;
    }
    const char *last = knit_file_name(set);
    return last > set &&
                   narrow(layers, is_called, knit_gd_format(gd, "%.*s", (int)(last - set - 1), set))
               ? last
               : set;
}

/* Gives what is left of --set. */
static const char *choose_in_scene(knit_gd *gd, const knit_gd_document *scene,
                                   const tkn_ruleset_options *options, knit_gd_rules *rules)
{
    bool is_map = options->map && knit_same_file(options->map, scene->path);
    knit_gd_layer_choice choice = {.name = is_map || !options->map ? options->layer : NULL};
    knit_list layers = {0};
    if (!knit_gd_read_layers(gd, scene, choice, &layers)) {
        return NULL;
    }
    const char *set = narrow_by_set(gd, &layers, options->set);
    narrow_to_shown(gd, scene->path, &layers);
    const char *names = knit_gd_list_names(gd, &layers);
    size_t count = layers.count;
    rules->tileset = ((const knit_gd_layer *)layers.items)->tileset;
    if (narrow(&layers, has_tileset, rules->tileset) && layers.count < count) {
        knit_gd_fail(gd, "%s: its layers have different TileSets; name one with --set: %s",
                     scene->path, names);
    }
    rules->layers = is_map ? layers : (knit_list){0};
    return set;
}

/* A scene that uses the very TileSet that is given as rules is read as if it had brought it. */
static void find_layers_of(knit_gd *gd, const tkn_ruleset_options *options, knit_gd_rules *rules)
{
    knit_gd_layer_choice choice = {.name = options->layer, .stand_in = rules->tileset};
    knit_list layers = {0};
    if (knit_gd_read_layers(gd, knit_gd_load(gd, options->map), choice, &layers) &&
        narrow(&layers, has_tileset, rules->tileset)) {
        narrow_to_shown(gd, options->map, &layers);
        rules->layers = layers;
    }
}

bool knit_gd_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    knit_gd gd = {.arena = &ruleset->arena, .reporter = options->reporter, .error = error};
    knit_gd_rules *rules = KNIT_GD_NEW(&gd, knit_gd_rules, 1);
    const knit_gd_document *document = knit_gd_load(&gd, ruleset->path);
    if (!rules || !document) {
        return false;
    }
    const char *set = options->set;
    if (is_scene(ruleset->path)) {
        set = choose_in_scene(&gd, document, options, rules);
    } else if ((rules->tileset = knit_gd_tileset_in(&gd, document)) && is_scene(options->map)) {
        find_layers_of(&gd, options, rules);
    }
    if (gd.failed || !rules->tileset) {
        return false;
    }
    if (set && !(rules->only = knit_gd_find_set(&gd, rules->tileset, set))) {
        return knit_gd_refuse_set(&gd, rules->tileset, set);
    }
    bool ok = knit_gd_describe(&gd, rules, ruleset);
    if (ok && ruleset->description.layer_count == 0) {
        return knit_gd_fail(&gd, "%s: no cell of %s has a terrain%s", options->map,
                            knit_gd_list_names(&gd, &rules->layers), set ? " of that set" : "");
    }
    for (size_t i = 0; ok && i < gd.documents.count; i++) {
        ok = knit_add_input(ruleset, ((knit_gd_document **)gd.documents.items)[i]->path, error);
    }
    return ok;
}

static const knit_gd_rules *own_rules(const tkn_ruleset *ruleset, const char *scene)
{
    const knit_gd_rules *rules =
        ruleset->editor == &knit_godot_editor ? ruleset->editor_notes : NULL;
    const knit_gd_layer *layer = rules && rules->planes.count > 0 ? rules->layers.items : NULL;
    return layer && knit_same_file(layer->section->document->path, scene) ? rules : NULL;
}

/* The one layer that a plane of other rules is read from. */
static const knit_gd_layer *choose_layer(knit_gd *gd, const char *path, const char *name,
                                         const char *plane)
{
    knit_list layers = {0};
    if (!knit_gd_read_layers(gd, knit_gd_load(gd, path), (knit_gd_layer_choice){.name = name},
                             &layers)) {
        return NULL;
    }
    if (plane) {
        narrow(&layers, is_called, plane);
    }
    narrow_to_shown(gd, path, &layers);
    if (layers.count > 1) {
        knit_gd_fail(gd, "%s: several layers have terrain; choose one with --layer: %s", path,
                     knit_gd_list_names(gd, &layers));
    }
    return gd->failed ? NULL : layers.items;
}

static bool reads_only_corners(const tkn_description *description)
{
    bool only = description->plane_count == 1;
    for (size_t i = 0; i < description->layer_count; i++) {
        for (size_t j = 0; j < description->layers[i].set_count; j++) {
            const tkn_set *set = &description->layers[i].sets[j];
            const tkn_layout *layout = set->layout ? tkn_layout_find(set->layout, NULL) : NULL;
            tkn_family family = layout ? layout->family : set->family;
            only &= family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER;
        }
    }
    return only;
}

/* Corner tiles keep their places if they read the scene's own corners. */
bool knit_gd_fit_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    if (own_rules(ruleset, options->map) || options->sites ||
        !reads_only_corners(&ruleset->description)) {
        return true;
    }
    knit_arena arena = {0};
    knit_gd gd = {.arena = &arena, .error = error};
    const knit_gd_layer *layer =
        choose_layer(&gd, options->map, options->layer, ruleset->planes->name);
    for (size_t i = 0; layer && i < layer->cells.count; i++) {
        const knit_gd_cell *cell = (const knit_gd_cell *)layer->cells.items + i;
        knit_gd_marks marks = knit_gd_marks_of(layer, cell);
        const knit_gd_terrain_set *set =
            marks.centre ? knit_gd_set_of(layer->tileset, marks.centre) : NULL;
        if (set && set->mode == KNIT_GD_CORNERS && !set->dual) {
            ruleset->planes->sites = TKN_SITES_VERTICES;
        }
    }
    knit_arena_free(&arena);
    return !gd.failed;
}

bool knit_gd_paint_plane(knit_gd *gd, const knit_gd_rules *rules, knit_map_reader *reader)
{
    const knit_gd_plane *plane = (const knit_gd_plane *)rules->planes.items + reader->plane_index;
    knit_gd_board board = *plane->board;
    board.outside = reader->ruleset->planes[reader->plane_index].outside;
    return knit_gd_paint(
        gd, &board,
        &(knit_gd_painting){rules->bounds, plane->corners, rules->ids, !rules->numbered}, reader);
}

/* By name, or else by its place among the terrains that the TileSet has. */
static tkn_terrain_id match_terrain(knit_gd *gd, const knit_map_reader *reader,
                                    const knit_gd_tileset *tileset, size_t id)
{
    const tkn_description *description = &reader->ruleset->description;
    const char *name = knit_gd_terrain_of(tileset, id)->shown.name;
    int32_t found = reader->ruleset->bare ? 1 : knit_find_terrain(description, name);
    if (found >= 0) {
        return (tkn_terrain_id)found;
    }
    if (id <= description->terrain_count) {
        knit_note(gd->reporter,
                  "%s: %s has no terrain \"%s\", so that is read as its terrain %zu, \"%s\"",
                  reader->path, reader->ruleset->path, name, id,
                  description->terrains[id - 1].name);
        return (tkn_terrain_id)id;
    }
    knit_warn(gd->reporter,
              "%s: %s has no terrain \"%s\", nor a terrain %zu, so that is read as empty",
              reader->path, reader->ruleset->path, name, id);
    return TKN_EMPTY;
}

static bool read_for_other_rules(knit_gd *gd, knit_map_reader *reader)
{
    const tkn_plane_description *plane = &reader->ruleset->planes[reader->plane_index];
    const knit_gd_layer *layer = choose_layer(gd, reader->path, reader->layer, plane->name);
    if (!layer) {
        return false;
    }
    /* Squares and diamonds have the same neighbours. */
    tkn_grid grid = tkn_rules_get_info(reader->ruleset->rules)->grid;
    tkn_shape ours = knit_lattice_of(&grid, TKN_SITES_CELLS).shape;
    tkn_shape theirs = knit_gd_shape_of(layer->geometry);
    if (theirs == TKN_SHAPE_DIAMOND && grid.kind == TKN_GRID_SQUARE) {
        grid = (tkn_grid){.kind = TKN_GRID_ISOMETRIC};
    } else if (grid.kind == TKN_GRID_MESH ||
               (ours != theirs &&
                (theirs != TKN_SHAPE_SQUARE || grid.kind != TKN_GRID_ISOMETRIC))) {
        return knit_gd_fail(gd, "%s: the cells of %s are %s, and %s is for a %s grid", reader->path,
                            layer->name, tkn_shape_name(theirs), reader->ruleset->path,
                            reader->ruleset->grid.name);
    }
    knit_gd_board board;
    size_t count = layer->tileset->terrains.count + 1;
    tkn_terrain_id *ids = KNIT_GD_NEW(gd, tkn_terrain_id, count);
    if (!ids || !knit_gd_lay_board(gd, layer, &grid, &board)) {
        return false;
    }
    for (size_t i = 0; i < layer->cells.count * (TKN_DIRECTION_COUNT + 1); i++) {
        const knit_gd_marks *marks = &board.marks[i / 9];
        bool shown = i % 9 < TKN_DIRECTION_COUNT && plane->sites != TKN_SITES_CELLS &&
                     layer->tileset->version == 4;
        ids[shown ? marks->peering[i % 9] : marks->centre] = true;
    }
    for (size_t id = 0; id < count; id++) {
        ids[id] = id && ids[id] ? match_terrain(gd, reader, layer->tileset, id) : TKN_EMPTY;
    }
    board.outside = plane->outside;
    return knit_gd_paint(gd, &board, &(knit_gd_painting){board.bounds, NULL, ids, true}, reader);
}

bool knit_gd_read_map(knit_map_reader *reader)
{
    knit_arena arena = {0};
    knit_gd gd = {.arena = &arena, .reporter = reader->reporter, .error = reader->error};
    const knit_gd_rules *rules = own_rules(reader->ruleset, reader->path);
    bool ok = rules ? knit_gd_paint_plane(&gd, rules, reader) : read_for_other_rules(&gd, reader);
    knit_arena_free(&arena);
    return ok;
}
