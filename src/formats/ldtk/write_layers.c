/* Adds tilesets, IntGrid values and layers to a project, or finds those that it already has. */
#include "base/hash.h"
#include "base/names.h"
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/ldtk/plan.h"
#include "rules/compile/compiler.h"

#include <string.h>

typedef struct layer_writer {
    knit_ldtk_builder *b;
    const knit_ldtk_plan *plan;
    const tkn_description *description;
    json_object *layers, *tilesets;
    json_object **grids; /* the IntGrid layer of each plane */
    size_t position;     /* the next new layer goes here, just above the last */
    knit_list *placed;
} layer_writer;

static int32_t number_at(json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);
    return value ? json_object_get_int(value) : KNIT_LDTK_NONE;
}

static bool has_text(json_object *object, const char *key, const char *text)
{
    const char *own = knit_ldtk_text(object, key);
    return own && text && knit_same_name(own, text);
}

static json_object *item_named(json_object *list, const char *name)
{
    for (size_t i = 0; i < knit_ldtk_length(list); i++) {
        if (has_text(json_object_array_get_idx(list, i), "identifier", name)) {
            return json_object_array_get_idx(list, i);
        }
    }
    return NULL;
}

/* LDtk names layers and tilesets in ASCII letters, digits and underscores. Attempts after the first
 * are numbered. */
static const char *identifier_for(const layer_writer *w, const char *name, int attempt)
{
    const char *start = *name >= '0' && *name <= '9' ? "_" : *name ? "" : "Layer";
    char *made = attempt > 1 ? knit_format(w->plan->arena, "%s%s_%d", start, name, attempt)
                             : knit_format(w->plan->arena, "%s%s", start, name);
    char *to = made;
    for (const char *from = made; made && *from; from++) {
        bool is_plain =
            strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", *from);
        if (is_plain || to == made || to[-1] != '_') {
            *to++ = (char)(is_plain ? *from : '_');
        }
    }
    w->b->failed |= !made;
    if (made) {
        *to = '\0';
    }
    return made;
}

static bool is_same_tileset(const layer_writer *w, json_object *tileset,
                            const knit_ldtk_sketch *sketch)
{
    const tkn_sheet_info *sheet = &sketch->sheet;
    const char *written = knit_ldtk_text(tileset, "relPath");
    const char *image =
        written ? knit_path_from_file(w->plan->arena, w->plan->path, written) : NULL;
    return (image && sheet->image
                ? knit_same_file(image, sheet->image)
                : !image && !sheet->image && has_text(tileset, "identifier", sheet->name)) &&
           number_at(tileset, "tileGridSize") == sheet->tile_width &&
           number_at(tileset, "padding") == sheet->margin &&
           number_at(tileset, "spacing") == sheet->spacing &&
           /* Tiles are numbered by the width, which the user's other rules depend on. */
           number_at(tileset, "pxWid") == sheet->image_width;
}

static bool write_tileset(const layer_writer *w, const knit_ldtk_sketch *sketch, int32_t *uid)
{
    knit_ldtk_builder *b = w->b;
    const tkn_sheet_info *sheet = &sketch->sheet;
    json_object *tileset = NULL;
    for (size_t i = knit_ldtk_length(w->tilesets); i-- > 0;) {
        json_object *known = json_object_array_get_idx(w->tilesets, i);
        tileset = is_same_tileset(w, known, sketch) ? known : tileset;
    }
    bool is_new = !tileset;
    if (is_new) {
        const char *image = NULL;
        if (sheet->image && !knit_path_for_file(w->plan->arena, w->plan->path, sheet->image, &image,
                                                w->plan->error)) {
            return false;
        }
        const char *name = knit_ldtk_free_identifier(b, w->tilesets, sheet->name);
        tileset = knit_ldtk_insert(
            b, w->tilesets, SIZE_MAX,
            knit_ldtk_parse(b,
                            "{'__cWid':%d, '__cHei':0, 'identifier':null, 'uid':%d, "
                            "'relPath':null, 'embedAtlas':null, 'pxWid':%d, 'pxHei':0, "
                            "'tileGridSize':%d, 'spacing':%d, 'padding':%d, 'tags':[], "
                            "'tagsSourceEnumUid':null, 'enumTags':[], 'customData':[], "
                            "'savedSelections':[], 'cachedPixelData':null}",
                            knit_ldtk_tiles_across(sheet->image_width, sheet->tile_width,
                                                   sheet->margin, sheet->spacing),
                            b->next_uid++, sheet->image_width, sheet->tile_width, sheet->spacing,
                            sheet->margin));
        knit_ldtk_set_text(b, tileset, "identifier", name);
        knit_ldtk_set_text(b, tileset, "relPath", image);
    }
    knit_ldtk_set_number(b, tileset, "__cHei",
                         knit_ldtk_tiles_across(sheet->image_height, sheet->tile_width,
                                                sheet->margin, sheet->spacing));
    knit_ldtk_set_number(b, tileset, "pxHei", sheet->image_height);
    if (sketch->opaque_tiles && (is_new || sketch->has_own_image)) {
        json_object *cached = knit_ldtk_parse(b, "{}");
        knit_ldtk_set_text(b, cached, "opaqueTiles", sketch->opaque_tiles);
        knit_ldtk_set(b, tileset, "cachedPixelData", cached);
    }
    *uid = number_at(tileset, "uid");
    return true;
}

static int32_t grid_size_of(const layer_writer *w, uint32_t plane)
{
    int32_t own = w->description->planes[plane].cell_size;
    return own ? own : tkn_rules_get_info(w->plan->writer->rules)->grid.cell_width;
}

static json_object *add_layer(layer_writer *w, const char *name, const char *type, uint32_t plane)
{
    knit_ldtk_builder *b = w->b;
    json_object *layer = knit_ldtk_insert(
        b, w->layers, w->position,
        knit_ldtk_parse(b,
                        "{'__type':'%s', 'identifier':null, 'type':'%s', 'uid':%d, 'doc':null, "
                        "'uiColor':null, 'gridSize':%d, 'guideGridWid':0, "
                        "'guideGridHei':0, 'displayOpacity':1, 'inactiveOpacity':1, "
                        "'hideInList':false, 'hideFieldsWhenInactive':false, "
                        "'canSelectWhenInactive':true, 'renderInWorldView':true, 'pxOffsetX':0, "
                        "'pxOffsetY':0, 'parallaxFactorX':0, "
                        "'parallaxFactorY':0, 'parallaxScaling':true, 'requiredTags':[], "
                        "'excludedTags':[], 'autoTilesKilledByOtherLayerUid':null, "
                        "'uiFilterTags':[], 'useAsyncRender':false, 'intGridValues':[], "
                        "'intGridValuesGroups':[], 'autoRuleGroups':[], "
                        "'autoSourceLayerDefUid':null, 'tilesetDefUid':null, 'tilePivotX':0, "
                        "'tilePivotY':0, 'biomeFieldUid':null}",
                        type, type, b->next_uid++, grid_size_of(w, plane)));
    knit_ldtk_set_text(b, layer, "identifier", name);
    return layer;
}

static bool is_placed(const layer_writer *w, json_object *layer)
{
    bool found = false;
    for (size_t i = 0; i < w->placed->count; i++) {
        found |= ((knit_ldtk_placed *)w->placed->items)[i].layer == layer;
    }
    return found;
}

static bool can_hold_plane(const layer_writer *w, json_object *layer, uint32_t plane)
{
    return has_text(layer, "__type", "IntGrid") &&
           number_at(layer, "gridSize") == grid_size_of(w, plane) && !is_placed(w, layer);
}

/* For a plane with no name, a layer that already has one of its terrains. */
static json_object *find_grid_by_values(const layer_writer *w, uint32_t plane)
{
    for (size_t i = 0; !w->description->planes[plane].name && i < knit_ldtk_length(w->layers);
         i++) {
        json_object *layer = json_object_array_get_idx(w->layers, i);
        for (size_t t = 0; can_hold_plane(w, layer, plane) && t < w->description->terrain_count;
             t++) {
            if (item_named(json_object_object_get(layer, "intGridValues"),
                           w->description->terrains[t].name)) {
                return layer;
            }
        }
    }
    return NULL;
}

/* A terrain with no name goes by its number. */
static json_object *value_for(const layer_writer *w, json_object *values, size_t terrain,
                              bool *is_new)
{
    const tkn_terrain *described = terrain <= w->description->terrain_count
                                       ? &w->description->terrains[terrain - 1]
                                       : &(tkn_terrain){0};
    json_object *value = described->name ? item_named(values, described->name)
                                         : knit_ldtk_item_with(values, "value", (int32_t)terrain);
    *is_new = !value;
    int32_t number = 1;
    for (size_t i = 0; i < knit_ldtk_length(values); i++) {
        number = (int32_t)knit_max(
            number, (int64_t)number_at(json_object_array_get_idx(values, i), "value") + 1);
    }
    if (!value) {
        uint32_t color =
            described->has_color ? described->color : knit_hash(1, (uint32_t)terrain) | 0x404040;
        value = knit_ldtk_insert(
            w->b, values, SIZE_MAX,
            knit_ldtk_parse(
                w->b, "{'value':%d, 'identifier':null, 'color':'#%06X', 'tile':null, 'groupUid':0}",
                number, color & 0xFFFFFF));
        knit_ldtk_set_text(w->b, value, "identifier", described->name);
    }
    return value;
}

/* Finds or adds a value for each terrain. A value that is none of them is "any other". */
static bool list_meanings(const layer_writer *w, json_object *grid)
{
    knit_ldtk_builder *b = w->b;
    json_object *values = knit_ldtk_list_in(b, grid, "intGridValues");
    size_t others = w->plan->flag_count - 1;
    b->meanings = KNIT_NEW(w->plan->arena, knit_ldtk_meaning, knit_ldtk_length(values) + others);
    if (!b->meanings) {
        return KNIT_NO_MEMORY(w->plan->error);
    }
    for (size_t terrain = 1; terrain < others && knit_ldtk_length(values) < KNIT_LDTK_GROUP;
         terrain++) {
        bool is_new = false;
        json_object *value = value_for(w, values, terrain, &is_new);
        for (size_t i = 0; i < knit_ldtk_length(values); i++) {
            if (json_object_array_get_idx(values, i) == value) {
                b->meanings[i] = (knit_ldtk_meaning){.flag = terrain, .is_new = is_new};
            }
        }
    }
    b->meaning_count = knit_ldtk_length(values);
    bool ok = true;
    for (size_t i = 0; ok && i < b->meaning_count; i++) {
        knit_ldtk_meaning *meaning = &b->meanings[i];
        meaning->value = number_at(json_object_array_get_idx(values, i), "value");
        meaning->group =
            (int32_t)knit_max(0, number_at(json_object_array_get_idx(values, i), "groupUid"));
        meaning->flag = meaning->flag ? meaning->flag : others;
        ok = meaning->value < KNIT_LDTK_GROUP ||
             KNIT_BAD_INPUT(w->plan->error, "%s: LDtk's rules tell apart no more than %d values",
                            w->plan->path, KNIT_LDTK_GROUP - 1);
    }
    return ok;
}

static void group_values(const layer_writer *w, json_object *grid, uint32_t plane)
{
    knit_ldtk_builder *b = w->b;
    json_object *groups = knit_ldtk_list_in(b, grid, "intGridValuesGroups");
    int32_t known = 0;
    for (size_t i = 0; i < knit_ldtk_length(groups); i++) {
        known = (int32_t)knit_min(
            KNIT_LDTK_GROUP,
            knit_max(known, number_at(json_object_array_get_idx(groups, i), "uid")));
    }
    int32_t last = knit_ldtk_group_values(b, plane, known);
    while (known < last) {
        known++;
        knit_ldtk_insert(
            b, groups, SIZE_MAX,
            knit_ldtk_parse(b, "{'uid':%d, 'identifier':'joined_%d', 'color':null}", known, known));
    }
    for (size_t i = 0; !b->failed && i < b->meaning_count; i++) {
        if (b->meanings[i].is_new) {
            knit_ldtk_set_number(
                b, json_object_array_get_idx(json_object_object_get(grid, "intGridValues"), i),
                "groupUid", b->meanings[i].group);
        }
    }
}

static bool note_placed(const layer_writer *w, json_object *layer, const knit_ldtk_sketch *sketch,
                        uint32_t plane)
{
    knit_ldtk_placed *added = KNIT_ADD(w->plan->arena, w->placed, knit_ldtk_placed);
    if (added) {
        *added = (knit_ldtk_placed){layer, sketch, plane};
    }
    return added || KNIT_NO_MEMORY(w->plan->error);
}

/* The layer that carries the rules of its plane's IntGrid layer: that of its name, or the lowest.
 */
static bool is_host(const layer_writer *w, const knit_ldtk_sketch *sketch)
{
    const char *plane = w->description->planes[sketch->tiles->plane].name;
    const knit_ldtk_sketch *host = NULL;
    for (size_t i = 0; i < w->plan->sketches.count; i++) {
        const knit_ldtk_sketch *each = (knit_ldtk_sketch *)w->plan->sketches.items + i;
        bool better = each->tiles->plane == sketch->tiles->plane &&
                      (!host || (plane && strcmp(plane, each->name) == 0));
        host = better ? each : host;
    }
    return host == sketch;
}

static json_object *find_grid(layer_writer *w, uint32_t plane, const char *name)
{
    json_object *grid = find_grid_by_values(w, plane);
    for (int attempt = 1; !grid && !w->b->failed; attempt++) {
        const char *identifier = identifier_for(w, name, attempt);
        json_object *known = item_named(w->layers, identifier);
        grid = !known                            ? add_layer(w, identifier, "IntGrid", plane)
               : can_hold_plane(w, known, plane) ? known
                                                 : NULL;
    }
    return grid;
}

/* Ours replace none of the user's rules, and never change the tileset beneath those. */
static bool can_take_rules(json_object *layer, const knit_ldtk_sketch *sketch, int32_t tileset)
{
    size_t ours = 0;
    for (size_t i = 0; i < sketch->groups.count; i++) {
        ours += knit_ldtk_written_group(layer, (knit_ldtk_group *)sketch->groups.items + i) != NULL;
    }
    return ours == knit_ldtk_length(json_object_object_get(layer, "autoRuleGroups")) ||
           (ours > 0 && number_at(layer, "tilesetDefUid") == tileset);
}

static json_object *find_auto_layer(layer_writer *w, const knit_ldtk_sketch *sketch,
                                    int32_t tileset)
{
    int32_t source = number_at(w->grids[sketch->tiles->plane], "uid");
    json_object *layer = NULL;
    for (int attempt = 1; !layer && !w->b->failed; attempt++) {
        const char *identifier = identifier_for(w, sketch->name, attempt);
        json_object *known = item_named(w->layers, identifier);
        bool will_do = has_text(known, "__type", "AutoLayer") &&
                       number_at(known, "autoSourceLayerDefUid") == source &&
                       can_take_rules(known, sketch, tileset) && !is_placed(w, known);
        layer = !known    ? add_layer(w, identifier, "AutoLayer", sketch->tiles->plane)
                : will_do ? known
                          : NULL;
    }
    knit_ldtk_set_number(w->b, layer, "autoSourceLayerDefUid", source);
    return layer;
}

static size_t index_of(json_object *list, json_object *item)
{
    size_t index = 0;
    while (index < knit_ldtk_length(list) && json_object_array_get_idx(list, index) != item) {
        index++;
    }
    return index;
}

/* An IntGrid layer that was made for an earlier auto-layer moves up to where its own rules go. */
static void raise_new_layer(const layer_writer *w, json_object *layer)
{
    size_t index = index_of(w->layers, layer);
    if (!w->b->failed && index > w->position && !json_object_object_get(layer, "tilesetDefUid") &&
        !w->b->project.file.as_read) {
        json_object_get(layer);
        json_object_array_del_idx(w->layers, index, 1);
        knit_ldtk_insert(w->b, w->layers, w->position, layer);
    }
}

static bool write_sketch(layer_writer *w, const knit_ldtk_sketch *sketch)
{
    knit_ldtk_builder *b = w->b;
    uint32_t plane = sketch->tiles->plane;
    json_object **grid = &w->grids[plane];
    bool is_first = !*grid;
    if (is_first) {
        const char *name = w->description->planes[plane].name;
        *grid = find_grid(w, plane, name ? name : sketch->name);
        w->position = (size_t)knit_min((int64_t)w->position, (int64_t)index_of(w->layers, *grid));
    }
    int32_t tileset = 0;
    if (!write_tileset(w, sketch, &tileset) || !list_meanings(w, *grid) ||
        (is_first && !note_placed(w, *grid, NULL, plane))) {
        return false;
    }
    if (is_first) {
        group_values(w, *grid, plane);
    }
    bool on_grid = is_host(w, sketch) && can_take_rules(*grid, sketch, tileset);
    json_object *layer = on_grid ? *grid : find_auto_layer(w, sketch, tileset);
    raise_new_layer(w, layer);
    w->position = (size_t)knit_min((int64_t)w->position, (int64_t)index_of(w->layers, layer));
    if (!json_object_object_get(layer, "tilesetDefUid")) {
        knit_ldtk_set_number(b, layer, "displayOpacity",
                             knit_real_weight(sketch->first_set->opacity));
        knit_ldtk_set_number(b, layer, "pxOffsetX",
                             sketch->described->offset_x + sketch->sheet.offset_x);
        knit_ldtk_set_number(b, layer, "pxOffsetY",
                             sketch->described->offset_y + sketch->sheet.offset_y);
    }
    knit_ldtk_set_number(b, layer, "tilesetDefUid", tileset);
    return knit_ldtk_write_groups(b, sketch, grid_size_of(w, plane), layer) &&
           note_placed(w, layer, sketch, plane);
}

static layer_writer writer_for(knit_ldtk_builder *b)
{
    json_object *definitions = json_object_object_get(b->project.file.root, "defs");
    return (layer_writer){.b = b,
                          .plan = b->plan,
                          .description = &b->plan->writer->ruleset->description,
                          .layers = knit_ldtk_list_in(b, definitions, "layers"),
                          .tilesets = knit_ldtk_list_in(b, definitions, "tilesets")};
}

bool knit_ldtk_write_layers(knit_ldtk_builder *b, knit_list *placed)
{
    const knit_ldtk_plan *plan = b->plan;
    layer_writer w = writer_for(b);
    w.grids = KNIT_NEW(plan->arena, json_object *, w.description->plane_count);
    w.placed = placed;
    while (w.position < knit_ldtk_length(w.layers) &&
           has_text(json_object_array_get_idx(w.layers, w.position), "__type", "Entities")) {
        w.position++;
    }
    bool ok = w.grids || KNIT_NO_MEMORY(plan->error);
    for (size_t i = 0; ok && i < plan->sketches.count; i++) {
        ok = write_sketch(&w, (knit_ldtk_sketch *)plan->sketches.items + i);
    }
    return ok;
}

bool knit_ldtk_use_tileset(knit_ldtk_builder *b, const knit_ldtk_sketch *sketch, int32_t *uid)
{
    layer_writer w = writer_for(b);
    return write_tileset(&w, sketch, uid);
}

const char *knit_ldtk_free_identifier(knit_ldtk_builder *b, json_object *list, const char *name)
{
    layer_writer w = writer_for(b);
    const char *identifier = identifier_for(&w, name, 1);
    for (int attempt = 2; item_named(list, identifier); attempt++) {
        identifier = identifier_for(&w, name, attempt);
    }
    return identifier;
}

json_object *knit_ldtk_add_entity_layer(knit_ldtk_builder *b, const char *name, size_t position)
{
    layer_writer w = writer_for(b);
    w.position = position;
    return add_layer(&w, knit_ldtk_free_identifier(b, w.layers, name), "Entities", 0);
}
