#include "formats/ldtk/project.h"

#include "base/names.h"
#include "formats/io/paths.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_IMAGE_SIDE = 32767 };

bool knit_ldtk_required(const knit_json *object, const char *key, int32_t low, int32_t high,
                        int32_t *result)
{
    knit_json node = knit_json_key(object, key);
    return node.value ? knit_json_integer(&node, low, high, result)
                      : KNIT_JSON_EXPECTED(&node, "a whole number");
}

bool knit_ldtk_list(const knit_json *object, const char *key, knit_json *list)
{
    *list = knit_json_key(object, key);
    return !list->value || knit_json_is(list, json_type_array) ||
           KNIT_JSON_EXPECTED(list, "a list");
}

const char *knit_ldtk_text(json_object *object, const char *key)
{
    knit_json owner = {.value = object};
    knit_json node = knit_json_key(&owner, key);
    const char *text = NULL;
    return knit_json_string(&node, &text) ? text : NULL;
}

size_t knit_ldtk_length(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *knit_ldtk_item_with(json_object *list, const char *key, int32_t number)
{
    for (size_t i = 0; i < knit_ldtk_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        json_object *found = json_object_object_get(item, key);
        if (found && json_object_get_int(found) == number) {
            return item;
        }
    }
    return NULL;
}

static const char *name_of(knit_ldtk_project *project, json_object *object, const char *kind,
                           int64_t number)
{
    const char *name = knit_ldtk_text(object, "identifier");
    name = name ? name : knit_format(&project->arena, "%s_%lld", kind, (long long)number);
    return name || KNIT_NO_MEMORY(project->error) ? name : NULL;
}

static bool read_tileset(knit_ldtk_project *project, const knit_json *node,
                         knit_ldtk_tileset *tileset)
{
    *tileset = (knit_ldtk_tileset){
        .json = node->value,
        .image = knit_ldtk_text(node->value, "relPath"),
        .opaque_tiles =
            knit_ldtk_text(json_object_object_get(node->value, "cachedPixelData"), "opaqueTiles")};
    if (!knit_ldtk_required(node, "uid", 0, INT32_MAX, &tileset->uid) ||
        !knit_ldtk_required(node, "tileGridSize", 1, TKN_MAX_TILE_SIZE, &tileset->tile_size) ||
        !knit_read_integer(node, "pxWid", 0, MAX_IMAGE_SIDE, &tileset->width) ||
        !knit_read_integer(node, "pxHei", 0, MAX_IMAGE_SIDE, &tileset->height) ||
        !knit_read_integer(node, "spacing", 0, TKN_MAX_TILE_SIZE, &tileset->spacing) ||
        !knit_read_integer(node, "padding", 0, TKN_MAX_TILE_SIZE, &tileset->padding)) {
        return false;
    }
    tileset->columns = knit_ldtk_tiles_across(tileset->width, tileset->tile_size, tileset->padding,
                                              tileset->spacing);
    /* Art that is built into the editor is looked for as a PNG of that name. */
    const char *embedded = tileset->image ? NULL : knit_ldtk_text(node->value, "embedAtlas");
    if (embedded && !(tileset->image = knit_format(&project->arena, "%s.png", embedded))) {
        return KNIT_NO_MEMORY(project->error);
    }
    tileset->name = name_of(project, node->value, "Tileset", tileset->uid);
    return tileset->name != NULL;
}

static bool read_values(knit_ldtk_project *project, const knit_json *node, knit_ldtk_layer *layer)
{
    knit_json list;
    bool ok = knit_ldtk_list(node, "intGridValues", &list);
    layer->value_count = ok && layer->is_int_grid ? knit_json_length(&list) : 0;
    layer->values = KNIT_NEW(&project->arena, knit_ldtk_value, layer->value_count);
    ok = ok && (layer->values || KNIT_NO_MEMORY(project->error));
    for (size_t i = 0; ok && i < layer->value_count; i++) {
        knit_json item = knit_json_item(&list, i);
        knit_ldtk_value *value = &layer->values[i];
        /* Before 0.8 a value was its place in the list. */
        *value = (knit_ldtk_value){.value = i < TKN_MAX_TERRAINS ? (int32_t)i + 1 : 1,
                                   .name = knit_ldtk_text(item.value, "identifier"),
                                   .color = knit_ldtk_text(item.value, "color")};
        ok = knit_read_integer(&item, "value", 1, TKN_MAX_TERRAINS, &value->value) &&
             knit_read_integer(&item, "groupUid", 0, INT32_MAX, &value->group);
    }
    return ok;
}

static bool read_layer(knit_ldtk_project *project, const knit_json *node, knit_ldtk_layer *layer)
{
    static const char *const types[] = {"IntGrid", "AutoLayer", "Tiles", "Entities", NULL};
    knit_json named = knit_json_key(node, knit_json_has(node, "__type") ? "__type" : "type");
    int32_t type = KNIT_LDTK_NONE;
    if (!knit_json_choice(&named, types, &type)) {
        return false;
    }
    *layer = (knit_ldtk_layer){.node = {.value = node->value, .error = project->error},
                               .is_int_grid = type == 0,
                               .is_auto_layer = type == 1,
                               .killer_uid = KNIT_LDTK_NONE,
                               .biome_uid = KNIT_LDTK_NONE,
                               .opacity = 1};
    int32_t tileset = KNIT_LDTK_NONE;
    bool ok =
        knit_ldtk_required(node, "uid", 0, INT32_MAX, &layer->uid) &&
        (layer->name = name_of(project, node->value, "Layer", layer->uid)) &&
        knit_ldtk_required(node, "gridSize", 1, TKN_MAX_TILE_SIZE, &layer->grid_size) &&
        knit_read_integer(node, "pxOffsetX", -KNIT_LDTK_MAX_PIXELS, KNIT_LDTK_MAX_PIXELS,
                          &layer->offset_x) &&
        knit_read_integer(node, "pxOffsetY", -KNIT_LDTK_MAX_PIXELS, KNIT_LDTK_MAX_PIXELS,
                          &layer->offset_y) &&
        knit_read_integer(node, "autoTilesKilledByOtherLayerUid", KNIT_LDTK_NONE, INT32_MAX,
                          &layer->killer_uid) &&
        knit_read_integer(node, "biomeFieldUid", KNIT_LDTK_NONE, INT32_MAX, &layer->biome_uid) &&
        knit_read_integer(node, "tilesetDefUid", KNIT_LDTK_NONE, INT32_MAX, &tileset) &&
        knit_read_integer(node, "autoTilesetDefUid", KNIT_LDTK_NONE, INT32_MAX, &tileset) &&
        knit_read_number(node, "displayOpacity", 0, 1, &layer->opacity) &&
        knit_read_number(node, "tilePivotX", 0, 1, &layer->pivot_x) &&
        knit_read_number(node, "tilePivotY", 0, 1, &layer->pivot_y) &&
        read_values(project, node, layer);
    layer->tileset = knit_ldtk_tileset_of(project, tileset);
    return ok;
}

static void link_source(const knit_ldtk_project *project, knit_ldtk_layer *layer)
{
    json_object *uid = json_object_object_get(layer->node.value, "autoSourceLayerDefUid");
    layer->source = layer->is_int_grid ? layer : NULL;
    for (size_t i = 0; layer->is_auto_layer && uid && i < project->layer_count; i++) {
        const knit_ldtk_layer *other = &project->layers[i];
        layer->source =
            other->is_int_grid && other->uid == json_object_get_int(uid) ? other : layer->source;
    }
}

static bool in_project(const knit_ldtk_project *project, bool ok)
{
    if (!ok) {
        knit_error_prefix(project->error, "%s", project->file.path);
    }
    return ok;
}

bool knit_ldtk_index_definitions(knit_ldtk_project *project)
{
    knit_json root = {.value = project->file.root, .error = project->error};
    knit_json definitions = knit_json_key(&root, "defs");
    knit_json tilesets;
    knit_json layers;
    if (!(knit_json_is(&definitions, json_type_object) ||
          KNIT_BAD_INPUT(project->error, "this is not an LDtk project: it has no \"defs\"")) ||
        !knit_ldtk_list(&definitions, "tilesets", &tilesets) ||
        !knit_ldtk_list(&definitions, "layers", &layers)) {
        return in_project(project, false);
    }
    project->tileset_count = knit_json_length(&tilesets);
    project->layer_count = knit_json_length(&layers);
    project->tilesets = KNIT_NEW(&project->arena, knit_ldtk_tileset, project->tileset_count);
    project->layers = KNIT_NEW(&project->arena, knit_ldtk_layer, project->layer_count);
    bool ok = (project->tilesets && project->layers) || KNIT_NO_MEMORY(project->error);
    for (size_t i = 0; ok && i < project->tileset_count; i++) {
        knit_json item = knit_json_item(&tilesets, i);
        ok = read_tileset(project, &item, &project->tilesets[i]);
    }
    for (size_t i = 0; ok && i < project->layer_count; i++) {
        knit_json item = knit_json_item(&layers, i);
        ok = read_layer(project, &item, &project->layers[i]);
    }
    for (size_t i = 0; ok && i < project->layer_count; i++) {
        link_source(project, &project->layers[i]);
    }
    return in_project(project, ok);
}

static bool add_levels(knit_ldtk_project *project, const knit_json *owner, const char *world,
                       knit_list *levels)
{
    knit_json list;
    bool ok = knit_ldtk_list(owner, "levels", &list);
    for (size_t i = 0; ok && i < knit_json_length(&list); i++) {
        knit_json item = knit_json_item(&list, i);
        knit_ldtk_level *added = KNIT_ADD(&project->arena, levels, knit_ldtk_level);
        if (!added) {
            return KNIT_NO_MEMORY(project->error);
        }
        *added = (knit_ldtk_level){.entry = item.value,
                                   .name = name_of(project, item.value, "Level", (int64_t)i),
                                   .world = world};
        ok = added->name &&
             (knit_json_is(&item, json_type_object) || KNIT_JSON_EXPECTED(&item, "a level"));
    }
    return ok;
}

bool knit_ldtk_index_levels(knit_ldtk_project *project)
{
    knit_json root = {.value = project->file.root, .error = project->error};
    knit_json worlds;
    knit_list levels = {0};
    bool ok = add_levels(project, &root, NULL, &levels) && knit_ldtk_list(&root, "worlds", &worlds);
    for (size_t i = 0; ok && i < knit_json_length(&worlds); i++) {
        knit_json world = knit_json_item(&worlds, i);
        const char *name = name_of(project, world.value, "World", (int64_t)i);
        ok = name && add_levels(project, &world, name, &levels);
    }
    project->levels = levels.items;
    project->level_count = levels.count;
    return in_project(project, ok);
}

/* A file that does not say is taken to be of the newest editor. */
static int32_t version_of(json_object *root)
{
    const char *text = knit_ldtk_text(json_object_object_get(root, "__header__"), "appVersion");
    text = text ? text : knit_ldtk_text(root, "jsonVersion");
    int32_t version = 0;
    for (int i = 0; text && i < 3; i++) {
        char *end = NULL;
        long part = strtol(text, &end, 10);
        version = version * 1000 + (part < 0 || part > 999 ? 999 : (int32_t)part);
        text = end + (*end == '.');
    }
    return version ? version : INT32_MAX;
}

bool knit_ldtk_open(knit_ldtk_project *project, const char *path, bool editing, tkn_error *error)
{
    *project = (knit_ldtk_project){.file = {.path = path}, .error = error};
    if (knit_has_extension(path, ".ldtkl")) {
        return KNIT_BAD_INPUT(error,
                              "%s: a level's rules are in its project; give the .ldtk file, and "
                              "pick the level with --level",
                              path);
    }
    if (!knit_json_read(path, &project->file.root, error) ||
        !knit_ldtk_index_definitions(project)) {
        return false;
    }
    project->version = version_of(project->file.root);
    return knit_ldtk_index_levels(project) &&
           (!editing ||
            json_object_deep_copy(project->file.root, &project->file.as_read, NULL) == 0 ||
            KNIT_NO_MEMORY(error));
}

void knit_ldtk_close(knit_ldtk_project *project)
{
    for (size_t i = 0; i <= project->level_count; i++) {
        const knit_ldtk_file *file =
            i < project->level_count ? &project->levels[i].file : &project->file;
        json_object_put(file->root);
        json_object_put(file->as_read);
    }
    knit_arena_free(&project->arena);
}

const knit_ldtk_tileset *knit_ldtk_tileset_of(const knit_ldtk_project *project, int32_t uid)
{
    for (size_t i = 0; i < project->tileset_count; i++) {
        if (project->tilesets[i].uid == uid) {
            return &project->tilesets[i];
        }
    }
    return NULL;
}

const knit_ldtk_layer *knit_ldtk_layer_named(const knit_ldtk_project *project, const char *name)
{
    const knit_ldtk_layer *alike = NULL;
    for (size_t i = 0; i < project->layer_count; i++) {
        if (strcmp(project->layers[i].name, name) == 0) {
            return &project->layers[i];
        }
        alike = knit_same_name(project->layers[i].name, name) ? &project->layers[i] : alike;
    }
    return alike;
}

const knit_ldtk_layer *knit_ldtk_find_layer(const knit_ldtk_project *project, const char *name)
{
    const knit_ldtk_layer *layer = knit_ldtk_layer_named(project, name);
    if (layer && layer->source) {
        return layer;
    }
    char known[512] = "";
    for (size_t i = 0; i < project->layer_count; i++) {
        if (project->layers[i].source) {
            knit_append(known, sizeof known, "%s%s", *known ? ", " : "", project->layers[i].name);
        }
    }
    knit_set_error(project->error, TKN_ERROR_INPUT,
                   "%s: \"%s\" is not an IntGrid layer, or an auto-layer that reads one; it has %s",
                   project->file.path, name, *known ? known : "none");
    return NULL;
}

bool knit_ldtk_in_layer(const knit_ldtk_project *project, const knit_ldtk_layer *layer, bool ok)
{
    if (!ok) {
        knit_error_prefix(project->error, "%s: layer \"%s\"", project->file.path, layer->name);
    }
    return ok;
}
