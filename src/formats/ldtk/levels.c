/* What a level holds for a layer: its values, its seed, and which of its rules run where. */
#include "base/names.h"
#include "formats/io/paths.h"
#include "formats/ldtk/project.h"

#include <string.h>

bool knit_ldtk_load_level(knit_ldtk_project *project, knit_ldtk_level *level)
{
    const char *external = knit_ldtk_text(level->entry, "externalRelPath");
    knit_ldtk_file *file = &level->file;
    if (external && !json_object_object_get(level->entry, "layerInstances") && !file->path) {
        file->path = knit_path_from_file(&project->arena, project->file.path, external);
        if (!(file->path || KNIT_NO_MEMORY(project->error)) ||
            !knit_json_read(file->path, &file->root, project->error)) {
            knit_error_prefix(project->error, "%s: level \"%s\"", project->file.path, level->name);
            return false;
        }
        if (!json_object_is_type(json_object_object_get(file->root, "layerInstances"),
                                 json_type_array)) {
            return KNIT_BAD_INPUT(project->error,
                                  "%s: this is not an LDtk level: it has no \"layerInstances\"",
                                  file->path);
        }
        if (project->file.as_read && json_object_deep_copy(file->root, &file->as_read, NULL) != 0) {
            return KNIT_NO_MEMORY(project->error);
        }
    }
    level->node =
        (knit_json){.value = file->root ? file->root : level->entry, .error = project->error};
    knit_json layers;
    bool ok = knit_ldtk_list(&level->node, "layerInstances", &layers);
    if (!ok) {
        knit_error_prefix(project->error, "%s: level \"%s\"", project->file.path, level->name);
    }
    return ok;
}

/* 2 for its very name, 1 for another spelling of it, and otherwise 0. */
static int match_level(const knit_ldtk_level *level, const char *name)
{
    const char *iid = knit_ldtk_text(level->entry, "iid");
    size_t length = level->world ? strlen(level->world) : 0;
    if (length && strlen(name) > length && name[length] == '/' &&
        knit_same_word(name, length, level->world, length)) {
        name += length + 1;
    }
    return strcmp(level->name, name) == 0 || (iid && strcmp(iid, name) == 0)
               ? 2
               : knit_same_name(level->name, name);
}

knit_ldtk_level *knit_ldtk_find_level(knit_ldtk_project *project, const char *name)
{
    knit_ldtk_level *found = name ? NULL : project->levels;
    int best = 0;
    bool tied = false;
    char known[700] = "";
    for (size_t i = 0; name && i < project->level_count; i++) {
        knit_ldtk_level *level = &project->levels[i];
        int match = match_level(level, name);
        tied = match > best ? false : tied || (match > 0 && match == best);
        found = match > best ? level : found;
        best = match > best ? match : best;
        knit_append(known, sizeof known, "%s%s%s%s", i ? ", " : "",
                    level->world ? level->world : "", level->world ? "/" : "", level->name);
    }
    if (project->level_count == 0) {
        knit_set_error(project->error, TKN_ERROR_INPUT, "%s: the project has no levels",
                       project->file.path);
    } else if (!found || tied) {
        knit_set_error(project->error, TKN_ERROR_INPUT, "%s: %s \"%s\"; the levels are %s",
                       project->file.path, tied ? "several levels are named" : "there is no level",
                       name, known);
    }
    return found && !tied && knit_ldtk_load_level(project, found) ? found : NULL;
}

static bool in_instance(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                        bool ok)
{
    if (!ok && instance->level) {
        const char *path = instance->level->file.path;
        knit_error_prefix(project->error, "%s: level \"%s\", layer \"%s\"",
                          path ? path : project->file.path, instance->level->name,
                          instance->layer->name);
    }
    return ok;
}

static knit_json instance_node(const knit_ldtk_project *project, const knit_ldtk_level *level,
                               int32_t uid)
{
    json_object *all = level ? json_object_object_get(level->node.value, "layerInstances") : NULL;
    return (knit_json){.value = knit_ldtk_item_with(all, "layerDefUid", uid),
                       .error = project->error};
}

static bool read_size(const knit_json *node, int32_t *width, int32_t *height)
{
    return knit_ldtk_required(node, "__cWid", 1, KNIT_MAX_MAP_CELLS, width) &&
           knit_ldtk_required(node, "__cHei", 1, KNIT_MAX_MAP_CELLS / *width, height);
}

bool knit_ldtk_read_instance(const knit_ldtk_project *project, const knit_ldtk_level *level,
                             const knit_ldtk_layer *layer, knit_ldtk_instance *instance)
{
    *instance = (knit_ldtk_instance){
        .level = level, .layer = layer, .node = instance_node(project, level, layer->uid)};
    const knit_json *node = &instance->node;
    int32_t tileset = KNIT_LDTK_NONE;
    bool ok = !node->value ||
              (read_size(node, &instance->width, &instance->height) &&
               knit_read_integer(node, "seed", INT32_MIN, INT32_MAX, &instance->seed) &&
               knit_read_integer(node, "pxOffsetX", -KNIT_LDTK_MAX_PIXELS, KNIT_LDTK_MAX_PIXELS,
                                 &instance->offset_x) &&
               knit_read_integer(node, "pxOffsetY", -KNIT_LDTK_MAX_PIXELS, KNIT_LDTK_MAX_PIXELS,
                                 &instance->offset_y) &&
               knit_read_integer(node, "overrideTilesetUid", KNIT_LDTK_NONE, INT32_MAX, &tileset));
    const knit_ldtk_tileset *other = knit_ldtk_tileset_of(project, tileset);
    instance->tileset = other && layer->tileset ? other : layer->tileset;
    return in_instance(project, instance, ok);
}

static bool read_cells(const knit_ldtk_instance *instance, const knit_json *list, bool sparse,
                       uint16_t *values)
{
    bool ok = true;
    for (size_t i = 0; ok && i < knit_json_length(list); i++) {
        knit_json item = knit_json_item(list, i);
        int32_t cell = (int32_t)i;
        int32_t value = 0;
        ok = sparse ? knit_ldtk_required(&item, "coordId", 0,
                                         instance->width * instance->height - 1, &cell) &&
                          knit_ldtk_required(&item, "v", -1, TKN_MAX_TERRAINS - 1, &value)
                    : knit_json_integer(&item, -1, TKN_MAX_TERRAINS, &value);
        if (ok && value + sparse > 0) {
            values[cell] = (uint16_t)(value + sparse);
        }
    }
    return ok;
}

bool knit_ldtk_read_values(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                           knit_arena *arena, tkn_plane *plane)
{
    bool sparse = !knit_json_key(&instance->node, "intGridCsv").value &&
                  knit_json_key(&instance->node, "intGrid").value;
    size_t count = (size_t)instance->width * (size_t)instance->height;
    knit_json list;
    if (!knit_ldtk_list(&instance->node, sparse ? "intGrid" : "intGridCsv", &list) ||
        !(sparse || knit_json_length(&list) == count ||
          KNIT_JSON_FAIL(&list, "it has %zu values, and %dx%d cells need %zu",
                         knit_json_length(&list), instance->width, instance->height, count))) {
        return in_instance(project, instance, false);
    }
    uint16_t *values = KNIT_NEW(arena, uint16_t, count);
    *plane =
        (tkn_plane){.wide_values = values, .width = instance->width, .height = instance->height};
    return (values || KNIT_NO_MEMORY(project->error)) &&
           in_instance(project, instance, read_cells(instance, &list, sparse, values));
}

/* Whether a value is the wanted one, or a list that has it. */
static bool is_among(json_object *wanted, json_object *value)
{
    bool found = json_object_equal(wanted, value);
    for (size_t i = 0; !found && i < knit_ldtk_length(value); i++) {
        found = json_object_equal(wanted, json_object_array_get_idx(value, i));
    }
    return found && wanted;
}

static bool is_active(json_object *group)
{
    json_object *active = json_object_object_get(group, "active");
    return !active || json_object_get_boolean(active);
}

static bool is_optional(json_object *group)
{
    return json_object_get_boolean(json_object_object_get(group, "isOptional"));
}

bool knit_ldtk_has_switch(json_object *group)
{
    return !is_active(group) || is_optional(group) ||
           knit_ldtk_length(json_object_object_get(group, "requiredBiomeValues")) > 0;
}

static bool is_on(const knit_ldtk_instance *instance, json_object *group)
{
    json_object *wanted = json_object_object_get(group, "requiredBiomeValues");
    json_object *fields =
        instance->level ? json_object_object_get(instance->level->node.value, "fieldInstances")
                        : NULL;
    json_object *biome = knit_ldtk_item_with(fields, "defUid", instance->layer->biome_uid);
    if (!is_active(group) || knit_ldtk_length(wanted) == 0 || !biome) {
        return (is_active(group) && !is_optional(group)) ||
               is_among(json_object_object_get(group, "uid"),
                        json_object_object_get(instance->node.value, "optionalRules"));
    }
    size_t present = 0;
    for (size_t i = 0; i < knit_ldtk_length(wanted); i++) {
        present += is_among(json_object_array_get_idx(wanted, i),
                            json_object_object_get(biome, "__value"));
    }
    bool needs_all =
        json_object_get_int(json_object_object_get(group, "biomeRequirementMode")) == 1;
    return needs_all ? present == knit_ldtk_length(wanted) : present > 0;
}

/* Groups that share a name are told apart by their uids. */
static const char *name_switch(json_object *groups, size_t index, knit_arena *arena)
{
    json_object *group = json_object_array_get_idx(groups, index);
    const char *name = knit_ldtk_text(group, "name");
    bool shared = !name;
    for (size_t i = 0; !shared && i < knit_ldtk_length(groups); i++) {
        json_object *other = json_object_array_get_idx(groups, i);
        const char *known = knit_ldtk_text(other, "name");
        shared = i != index && known && strcmp(known, name) == 0 && knit_ldtk_has_switch(other);
    }
    return shared ? knit_format(arena, "%s #%d", name ? name : "group",
                                json_object_get_int(json_object_object_get(group, "uid")))
                  : knit_copy_string(arena, name);
}

static bool read_switches(const knit_ldtk_instance *instance, knit_arena *arena,
                          tkn_context *context)
{
    json_object *groups = json_object_object_get(instance->layer->node.value, "autoRuleGroups");
    tkn_switch *switches = KNIT_NEW(arena, tkn_switch, knit_ldtk_length(groups));
    context->switches = switches;
    bool ok = switches != NULL;
    for (size_t i = 0; ok && i < knit_ldtk_length(groups); i++) {
        json_object *group = json_object_array_get_idx(groups, i);
        if (knit_ldtk_has_switch(group)) {
            switches[context->switch_count] =
                (tkn_switch){name_switch(groups, i, arena), is_on(instance, group)};
            ok = switches[context->switch_count++].name != NULL;
        }
    }
    return ok;
}

/* The cells where another layer has a tile placed by hand. */
static bool read_mask(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                      knit_arena *arena, tkn_context *context)
{
    knit_json killer = instance_node(project, instance->level, instance->layer->killer_uid);
    knit_json tiles = {0};
    tkn_rect *area = &context->masked;
    bool ok = knit_ldtk_list(&killer, "gridTiles", &tiles);
    if (!ok || knit_json_length(&tiles) == 0 || !read_size(&killer, &area->width, &area->height)) {
        return ok && knit_json_length(&tiles) == 0;
    }
    uint8_t *mask = knit_alloc(arena, (size_t)area->width, (size_t)area->height);
    context->mask = mask;
    ok = mask || KNIT_NO_MEMORY(project->error);
    for (size_t i = 0; ok && i < knit_json_length(&tiles); i++) {
        knit_json tile = knit_json_item(&tiles, i);
        knit_json data;
        ok = knit_ldtk_list(&tile, "d", &data);
        int32_t cell = ok && knit_json_length(&data)
                           ? json_object_get_int(knit_json_item(&data, 0).value)
                           : -1;
        if (cell >= 0 && cell < area->width * area->height) {
            mask[cell] = 1;
        }
    }
    return ok;
}

bool knit_ldtk_read_context(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                            knit_arena *arena, tkn_context *context)
{
    *context = (tkn_context){.layer = knit_copy_string(arena, instance->layer->name),
                             .seed = (uint32_t)instance->seed};
    return ((context->layer && read_switches(instance, arena, context)) ||
            KNIT_NO_MEMORY(project->error)) &&
           in_instance(project, instance, read_mask(project, instance, arena, context));
}
