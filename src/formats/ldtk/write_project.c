/* A new project, or one with rules added. Its tiles are baked from the rules as they were written,
 * so they are what the editor would choose. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/ldtk/ldtk.h"
#include "formats/ldtk/plan.h"

#include <string.h>

enum { MAX_CELLS = 1 << 20, USUAL_LEVEL_CELLS = 16, MAX_UID = 1 << 30 };

/* LDtk has a tile for each cell, and corner tiles have a row and a column more. */
static bool needs_margin(const knit_ldtk_plan *plan)
{
    bool needs = false;
    for (size_t i = 0; i < plan->sketches.count; i++) {
        const tkn_tile_layer *layer = ((knit_ldtk_sketch *)plan->sketches.items)[i].tiles;
        needs |= layer->sites != layer->terrain_sites;
    }
    return needs;
}

static void add_level(knit_ldtk_builder *b, int64_t width, int64_t height)
{
    json_object *root = b->project.file.root;
    json_object *level = knit_ldtk_insert(
        b, knit_ldtk_list_in(b, root, "levels"), 0,
        knit_ldtk_parse(b,
                        "{'identifier':'Level_0', 'iid':null, 'uid':%d, 'worldX':0, 'worldY':0, "
                        "'worldDepth':0, 'pxWid':%lld, 'pxHei':%lld, "
                        "'__bgColor':'#696A79', 'bgColor':null, 'useAutoIdentifier':true, "
                        "'bgRelPath':null, 'bgPos':null, 'bgPivotX':0.5, "
                        "'bgPivotY':0.5, '__smartColor':'#ADADB5', '__bgPos':null, "
                        "'externalRelPath':null, 'fieldInstances':[], "
                        "'layerInstances':[], '__neighbours':[]}",
                        b->next_uid++, (long long)width, (long long)height));
    knit_ldtk_set_iid(b, level, "iid", knit_ldtk_text(root, "iid"), 0);
}

/* LDtk's own rules keep their uids, which seed their rolls. */
static void reserve_ids(knit_ldtk_builder *b)
{
    const tkn_ruleset *ruleset = b->plan->writer->ruleset;
    int64_t next = 1;
    for (size_t i = 0; ruleset->editor == &knit_ldtk_editor && i < ruleset->description.layer_count;
         i++) {
        const tkn_set *set = ruleset->description.layers[i].sets;
        for (size_t p = 0; p < set->pattern_count; p++) {
            next = knit_max(next, (int64_t)set->patterns[p].id + 1);
        }
    }
    b->keeps_ids = ruleset->editor == &knit_ldtk_editor && next < MAX_UID;
    b->next_uid = b->keeps_ids ? (int32_t)next : 1;
}

/* Beyond the map, what its rules take to be there. */
static int32_t value_at(const knit_ldtk_builder *b, uint32_t index, int64_t x, int64_t y)
{
    const tkn_plane *plane = &b->plan->writer->map->terrain[index].plane;
    int32_t outside = 0;
    knit_ldtk_outside_of(&b->plan->writer->ruleset->planes[index], &outside);
    int64_t column = knit_max(0, knit_min(x - plane->x, plane->width - 1));
    int64_t row = knit_max(0, knit_min(y - plane->y, plane->height - 1));
    if (outside != KNIT_LDTK_NONE && (column != x - plane->x || row != y - plane->y)) {
        return outside;
    }
    return plane->values ? plane->values[row * plane->width + column]
                         : plane->wide_values[row * plane->width + column];
}

static bool sample_level(knit_ldtk_builder *b, int64_t width, int64_t height)
{
    const tkn_tile_map *map = b->plan->writer->map;
    size_t count = map->ruleset->description.plane_count;
    b->level = KNIT_NEW(b->plan->arena, tkn_plane, count);
    bool ok = b->level != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        int64_t size = knit_max(map->ruleset->planes[i].cell_size, map->grid.cell_width);
        int64_t left = knit_floor_divide((int64_t)map->picture.x * map->grid.cell_width, size);
        int64_t top = knit_floor_divide((int64_t)map->picture.y * map->grid.cell_width, size);
        int32_t across = (int32_t)((width + size - 1) / size);
        int32_t down = (int32_t)((height + size - 1) / size);
        uint16_t *values = KNIT_NEW(b->plan->arena, uint16_t, (size_t)across * (size_t)down);
        b->level[i] = (tkn_plane){.wide_values = values, .width = across, .height = down};
        for (int32_t cell = 0; values && cell < across * down; cell++) {
            values[cell] = (uint16_t)value_at(b, i, left + cell % across, top + cell / across);
        }
        ok = values != NULL;
    }
    return ok;
}

static bool begin_project(knit_ldtk_builder *b)
{
    const knit_ldtk_plan *plan = b->plan;
    const tkn_tile_map *map = plan->writer->map;
    int32_t size = tkn_rules_get_info(plan->writer->rules)->grid.cell_width;
    int32_t usual = USUAL_LEVEL_CELLS * size;
    if (map && (knit_rect_is_empty(map->picture) ||
                (int64_t)map->picture.width * map->picture.height > MAX_CELLS)) {
        return KNIT_BAD_INPUT(
            plan->error,
            "%s: the level would be %dx%d, and one for LDtk has from 1 to %d cells; use --region",
            plan->path, map->picture.width, map->picture.height, MAX_CELLS);
    }
    json_object *root = knit_ldtk_parse(
        b,
        "{'__header__':{'fileType':'LDtk Project JSON', 'app':'LDtk', "
        "'doc':'https://ldtk.io/json', "
        "'schema':'https://ldtk.io/files/JSON_SCHEMA.json', 'appAuthor':\"Sebastien 'deepnight' "
        "Benard\", 'appVersion':'1.5.3', 'url':'https://ldtk.io'}, "
        "'iid':null, 'jsonVersion':'1.5.3', 'appBuildId':473702, 'nextUid':0, "
        "'identifierStyle':'Free', 'toc':[], "
        "'worldLayout':'Free', 'worldGridWidth':%d, 'worldGridHeight':%d, 'defaultLevelWidth':%d, "
        "'defaultLevelHeight':%d, "
        "'defaultPivotX':0, 'defaultPivotY':0, 'defaultGridSize':%d, 'defaultEntityWidth':%d, "
        "'defaultEntityHeight':%d, "
        "'bgColor':'#40465B', 'defaultLevelBgColor':'#696A79', 'minifyJson':false, "
        "'externalLevels':false, 'exportTiled':false, "
        "'simplifiedExport':false, 'imageExportMode':'None', 'exportLevelBg':true, "
        "'pngFilePattern':null, 'backupOnSave':false, "
        "'backupLimit':10, 'backupRelPath':null, 'levelNamePattern':'Level_%%idx', "
        "'tutorialDesc':null, 'customCommands':[], 'flags':[], "
        "'defs':{'layers':[], 'entities':[], 'tilesets':[], 'enums':[], 'externalEnums':[], "
        "'levelFields':[]}, "
        "'levels':[], 'worlds':[], 'dummyWorldIid':null}",
        usual, usual, usual, usual, size, size, size);
    b->project = (knit_ldtk_project){.file = {plan->path, root, NULL},
                                     .version = KNIT_LDTK_VERSION(1, 5, 3),
                                     .error = plan->error};
    reserve_ids(b);
    knit_ldtk_set_iid(b, root, "iid", knit_file_name(plan->path), 0);
    knit_ldtk_set_iid(b, root, "dummyWorldIid", knit_file_name(plan->path), 1);
    int32_t margin = map && needs_margin(plan) ? (size + 1) / 2 : 0;
    int64_t width = map ? (int64_t)map->picture.width * size + margin : usual;
    int64_t height = map ? (int64_t)map->picture.height * size + margin : usual;
    add_level(b, width, height);
    b->failed |= map && !sample_level(b, width, height);
    if (margin) {
        knit_note(plan->writer->options->reporter,
                  "%s: corner tiles need one more column and row of values, so the level is half a "
                  "cell wider and higher than the map",
                  plan->path);
    }
    return (!b->failed || KNIT_NO_MEMORY(plan->error)) && knit_ldtk_index_levels(&b->project);
}

static bool open_project(knit_ldtk_builder *b, const char *into)
{
    knit_ldtk_project *project = &b->project;
    if (!knit_ldtk_open(project, into, true, b->plan->error)) {
        return false;
    }
    knit_json root = {.value = project->file.root, .error = project->error};
    if (project->version < KNIT_LDTK_VERSION(1, 5, 0)) {
        return KNIT_BAD_INPUT(
            project->error,
            "%s: it is from an LDtk before 1.5; open and save it in a newer one first", into);
    }
    if (!knit_ldtk_required(&root, "nextUid", 0, MAX_UID, &b->next_uid)) {
        knit_error_prefix(project->error, "%s", into);
        return false;
    }
    return knit_ldtk_move(project, b->plan->path);
}

static bool add_instance(knit_ldtk_builder *b, const knit_ldtk_level *level,
                         const knit_ldtk_layer *layer, uint32_t plane)
{
    int32_t pixels[2] = {0, 0};
    int32_t uid = 0;
    int32_t size = layer->grid_size;
    bool ok = knit_ldtk_required(&level->node, "pxWid", 1, MAX_UID, &pixels[0]) &&
              knit_ldtk_required(&level->node, "pxHei", 1, MAX_UID, &pixels[1]) &&
              knit_read_integer(&level->node, "uid", 0, INT32_MAX, &uid);
    tkn_rect cells = {0, 0, (pixels[0] + size - 1) / size, (pixels[1] + size - 1) / size};
    if (!ok || !((int64_t)cells.width * cells.height <= 4LL * MAX_CELLS ||
                 KNIT_BAD_INPUT(b->plan->error, "it is too large for cells of %d pixels", size))) {
        knit_error_prefix(b->plan->error, "%s: level \"%s\"", b->project.file.path, level->name);
        return false;
    }
    json_object *instances = knit_ldtk_list_in(b, level->node.value, "layerInstances");
    size_t above = 0;
    for (const knit_ldtk_layer *other = b->project.layers; other < layer; other++) {
        above += knit_ldtk_item_with(instances, "layerDefUid", other->uid) != NULL;
    }
    json_object *instance = knit_ldtk_insert(
        b, instances, above,
        knit_ldtk_parse(b,
                        "{'__identifier':null, '__type':'%s', '__cWid':%d, '__cHei':%d, "
                        "'__gridSize':%d, '__opacity':1, '__pxTotalOffsetX':0, "
                        "'__pxTotalOffsetY':0, '__tilesetDefUid':null, '__tilesetRelPath':null, "
                        "'iid':null, 'levelId':%d, 'layerDefUid':%d, "
                        "'pxOffsetX':0, 'pxOffsetY':0, 'visible':true, 'optionalRules':[], "
                        "'intGridCsv':[], 'autoLayerTiles':[], 'seed':%d, "
                        "'overrideTilesetUid':null, 'gridTiles':[], 'entityInstances':[]}",
                        layer->is_int_grid ? "IntGrid" : "AutoLayer", cells.width, cells.height,
                        size, uid, layer->uid, uid));
    knit_ldtk_set_text(b, instance, "__identifier", layer->name);
    knit_ldtk_set_iid(b, instance, "iid", knit_ldtk_text(level->entry, "iid"), layer->uid);
    /* In a new project a terrain's number is its value. */
    json_object *values = knit_ldtk_list_in(b, instance, "intGridCsv");
    for (int32_t i = 0; layer->is_int_grid && !b->failed && i < cells.width * cells.height; i++) {
        knit_ldtk_insert(b, values, SIZE_MAX,
                         json_object_new_int(b->level ? b->level[plane].wide_values[i] : 0));
    }
    return true;
}

static const tkn_context *context_of(const knit_ldtk_builder *b, const knit_ldtk_sketch *sketch)
{
    const tkn_tile_map *map = b->plan->writer->map;
    const tkn_terrain_map *terrain = map ? &map->terrain[sketch->tiles->plane] : NULL;
    for (size_t i = 0; terrain && sketch->described->name && i < terrain->context_count; i++) {
        if (strcmp(terrain->contexts[i].layer, sketch->described->name) == 0) {
            return &terrain->contexts[i];
        }
    }
    return NULL;
}

/* The one level of a new project takes the map's seed and switches. */
static void write_context(knit_ldtk_builder *b, const knit_ldtk_placed *placed,
                          json_object *instance)
{
    const knit_ldtk_sketch *sketch = placed->sketch;
    const tkn_tile_map *map = b->plan->writer->map;
    const tkn_context *context = context_of(b, sketch);
    knit_ldtk_set_number(
        b, instance, "seed",
        (int32_t)(uint32_t)((map ? map->seed : 0) + (context ? context->seed : 0)));
    for (size_t g = 0; g < sketch->groups.count; g++) {
        const knit_ldtk_group *group = (knit_ldtk_group *)sketch->groups.items + g;
        bool on = group->switched && group->switched->on;
        for (size_t i = 0; group->switched && context && i < context->switch_count; i++) {
            on = strcmp(context->switches[i].name, group->switched->name) == 0
                     ? context->switches[i].on
                     : on;
        }
        json_object *uid =
            json_object_object_get(knit_ldtk_written_group(placed->layer, group), "uid");
        if (on && uid) {
            knit_ldtk_insert(b, knit_ldtk_list_in(b, instance, "optionalRules"), SIZE_MAX,
                             json_object_get(uid));
        }
    }
    if (context && context->mask) {
        knit_ldtk_lose(b->plan, sketch, sketch->first_set->patterns ? "patterns" : sketch->name,
                       "the cells that the level masks out");
    }
}

static bool write_instance(knit_ldtk_builder *b, knit_ldtk_level *level,
                           const knit_ldtk_layer *layer, const knit_ldtk_placed *placed)
{
    knit_ldtk_project *project = &b->project;
    knit_ldtk_instance instance;
    if (!knit_ldtk_load_level(project, level) ||
        !knit_ldtk_read_instance(project, level, layer, &instance) ||
        (!instance.node.value && (!add_instance(b, level, layer, placed->plane) ||
                                  !knit_ldtk_read_instance(project, level, layer, &instance)))) {
        return false;
    }
    json_object *json = instance.node.value;
    if (placed->sketch && instance.tileset) {
        knit_ldtk_set_number(b, json, "__opacity", layer->opacity);
        knit_ldtk_set_number(b, json, "__pxTotalOffsetX", layer->offset_x + instance.offset_x);
        knit_ldtk_set_number(b, json, "__pxTotalOffsetY", layer->offset_y + instance.offset_y);
        knit_ldtk_set_number(b, json, "__tilesetDefUid", instance.tileset->uid);
        knit_ldtk_set_text(b, json, "__tilesetRelPath", instance.tileset->image);
    }
    if (placed->sketch && !project->file.as_read) {
        write_context(b, placed, json);
    }
    return !b->failed || KNIT_NO_MEMORY(project->error);
}

static bool write_levels(knit_ldtk_builder *b, const knit_list *all)
{
    knit_ldtk_project *project = &b->project;
    bool ok =
        (!b->failed || KNIT_NO_MEMORY(project->error)) && knit_ldtk_index_definitions(project);
    for (size_t i = 0; ok && i < all->count; i++) {
        const knit_ldtk_placed *placed = (knit_ldtk_placed *)all->items + i;
        const knit_ldtk_layer *layer = project->layers;
        while (layer->node.value != placed->layer) {
            layer++;
        }
        for (size_t level = 0; ok && level < project->level_count; level++) {
            ok = write_instance(b, &project->levels[level], layer, placed);
        }
        ok = ok && (!placed->sketch || knit_ldtk_bake(project, layer, NULL, NULL));
    }
    return ok;
}

bool knit_write_ldtk(knit_writer *writer, const char *path)
{
    knit_ldtk_plan plan;
    knit_ldtk_builder b = {.plan = &plan};
    knit_list placed = {0};
    const char *into = writer->options->into;
    bool ok = knit_ldtk_make_plan(&plan, writer, path) &&
              (into ? open_project(&b, into) : begin_project(&b)) &&
              knit_ldtk_write_layers(&b, &placed);
    if (ok) {
        knit_ldtk_set_number(&b, b.project.file.root, "nextUid", b.next_uid);
    }
    ok = ok && write_levels(&b, &placed) && knit_ldtk_write_figures(&b, &placed) &&
         knit_ldtk_save(&b.project, path, &writer->outputs);
    knit_ldtk_close(&b.project);
    return ok;
}
