/* A world's places and doodads, which no rule draws, as layers of entities. An entity has one tile,
 * so each variant of a kind is an entity of its own, tagged with the kind. */
#include "formats/io/paths.h"
#include "formats/ldtk/plan.h"

typedef struct figure_entity {
    const knit_object *example;
    json_object *definition;
} figure_entity;

typedef struct figure_writer {
    knit_ldtk_builder *b;
    json_object *definitions, *level;
    knit_list entities;
    int32_t count; /* of instances */
} figure_writer;

static json_object *member_of(json_object *object, const char *key)
{
    return json_object_get(json_object_object_get(object, key));
}

static int32_t number_of(json_object *object, const char *key)
{
    return json_object_get_int(json_object_object_get(object, key));
}

static bool use_sheet_of(const figure_writer *w, const tkn_tile_info *tile, knit_sheet_file *file,
                         int32_t *uid)
{
    const knit_ldtk_plan *plan = w->b->plan;
    if (!knit_list_sheet_file(plan->writer, plan->path,
                              tkn_rules_sheet(plan->writer->rules, tile->sheet), file)) {
        return false;
    }
    knit_ldtk_sketch sketch = {.sheet = file->info};
    sketch.sheet.image = knit_path_from_file(plan->arena, plan->path, file->image);
    return (sketch.sheet.image || KNIT_NO_MEMORY(plan->error)) &&
           knit_ldtk_use_tileset(w->b, &sketch, uid);
}

static json_object *define_entity(const figure_writer *w, const knit_object *object)
{
    knit_ldtk_builder *b = w->b;
    tkn_tile_info tile;
    knit_sheet_file file;
    int32_t tileset = 0;
    if (!(tkn_tile_get_info(b->plan->writer->rules, object->tile, &tile) ||
          KNIT_BAD_INPUT(b->plan->error, "the rules lack a tile of \"%s\"", object->name)) ||
        !use_sheet_of(w, &tile, &file, &tileset)) {
        return NULL;
    }
    const tkn_sheet_info *sheet = &file.info;
    json_object *entities = knit_ldtk_list_in(b, w->definitions, "entities");
    const char *identifier = knit_ldtk_free_identifier(b, entities, object->name);
    json_object *entity = knit_ldtk_insert(
        b, entities, SIZE_MAX,
        knit_ldtk_parse(
            b,
            "{'identifier':null, 'uid':%d, 'tags':[], 'exportToToc':false, "
            "'allowOutOfBounds':true, 'doc':null, 'width':%d, 'height':%d, 'resizableX':false, "
            "'resizableY':false, 'minWidth':null, 'maxWidth':null, 'minHeight':null, "
            "'maxHeight':null, 'keepAspectRatio':false, 'tileOpacity':1, 'fillOpacity':0, "
            "'lineOpacity':0, 'hollow':false, 'color':'#BE4A2F', 'renderMode':'Tile', "
            "'showName':false, 'tilesetId':%d, 'tileRenderMode':'FitInside', "
            "'tileRect':{'tilesetUid':%d, 'x':%d, 'y':%d, 'w':%d, 'h':%d}, 'uiTileRect':null, "
            "'nineSliceBorders':[], 'maxCount':0, 'limitScope':'PerLevel', "
            "'limitBehavior':'MoveLastOne', 'pivotX':0, 'pivotY':0, 'fieldDefs':[]}",
            b->next_uid++, object->width, object->height, tileset, tileset,
            sheet->margin + tile.cell.column * (sheet->tile_width + sheet->spacing),
            sheet->margin + tile.cell.row * (sheet->tile_height + sheet->spacing),
            sheet->tile_width, sheet->tile_height));
    knit_ldtk_set_text(b, entity, "identifier", identifier);
    knit_ldtk_insert(b, knit_ldtk_list_in(b, entity, "tags"), 0,
                     json_object_new_string(object->name));
    return !b->failed || KNIT_NO_MEMORY(b->plan->error) ? entity : NULL;
}

static json_object *entity_for(figure_writer *w, const knit_object *object)
{
    for (size_t i = 0; i < w->entities.count; i++) {
        const figure_entity *known = (figure_entity *)w->entities.items + i;
        if (known->example->tile == object->tile && known->example->name == object->name) {
            return known->definition;
        }
    }
    figure_entity *added = KNIT_ADD(w->b->plan->arena, &w->entities, figure_entity);
    if (!added) {
        (void)KNIT_NO_MEMORY(w->b->plan->error);
        return NULL;
    }
    *added = (figure_entity){object, define_entity(w, object)};
    return added->definition;
}

static bool add_figure(figure_writer *w, json_object *instance, const knit_object *object)
{
    knit_ldtk_builder *b = w->b;
    const tkn_tile_map *map = b->plan->writer->map;
    json_object *definition = entity_for(w, object);
    if (!definition) {
        return false;
    }
    long long x = object->x - map->pixels.x;
    long long y = object->y - object->height - map->pixels.y;
    json_object *entity = knit_ldtk_insert(
        b, knit_ldtk_list_in(b, instance, "entityInstances"), SIZE_MAX,
        knit_ldtk_parse(b,
                        "{'__identifier':null, '__grid':[%lld,%lld], '__pivot':[0,0], "
                        "'__tags':null, '__tile':null, '__smartColor':'#BE4A2F', 'iid':null, "
                        "'width':%d, 'height':%d, 'defUid':null, 'px':[%lld,%lld], "
                        "'fieldInstances':[], '__worldX':%lld, '__worldY':%lld}",
                        x / map->grid.cell_width, y / map->grid.cell_width, object->width,
                        object->height, x, y, x, y));
    knit_ldtk_set(b, entity, "__identifier", member_of(definition, "identifier"));
    knit_ldtk_set(b, entity, "__tags", member_of(definition, "tags"));
    knit_ldtk_set(b, entity, "__tile", member_of(definition, "tileRect"));
    knit_ldtk_set(b, entity, "defUid", member_of(definition, "uid"));
    knit_ldtk_set_iid(b, entity, "iid", knit_ldtk_text(instance, "iid"), w->count++);
    return !b->failed || KNIT_NO_MEMORY(b->plan->error);
}

static bool add_figure_layer(figure_writer *w, const knit_tile_grid *grid, size_t position)
{
    knit_ldtk_builder *b = w->b;
    int32_t size = b->plan->writer->map->grid.cell_width;
    json_object *layer = knit_ldtk_add_entity_layer(b, grid->name, position);
    json_object *instance = knit_ldtk_insert(
        b, knit_ldtk_list_in(b, w->level, "layerInstances"), position,
        knit_ldtk_parse(b,
                        "{'__identifier':null, '__type':'Entities', '__cWid':%d, '__cHei':%d, "
                        "'__gridSize':%d, '__opacity':1, '__pxTotalOffsetX':0, "
                        "'__pxTotalOffsetY':0, '__tilesetDefUid':null, '__tilesetRelPath':null, "
                        "'iid':null, 'levelId':%d, 'layerDefUid':null, 'pxOffsetX':0, "
                        "'pxOffsetY':0, 'visible':true, 'optionalRules':[], 'intGridCsv':[], "
                        "'autoLayerTiles':[], 'seed':0, 'overrideTilesetUid':null, "
                        "'gridTiles':[], 'entityInstances':[]}",
                        (number_of(w->level, "pxWid") + size - 1) / size,
                        (number_of(w->level, "pxHei") + size - 1) / size, size,
                        number_of(w->level, "uid")));
    knit_ldtk_set_number(b, layer, "gridSize", size);
    knit_ldtk_set(b, instance, "__identifier", member_of(layer, "identifier"));
    knit_ldtk_set(b, instance, "layerDefUid", member_of(layer, "uid"));
    knit_ldtk_set_iid(b, instance, "iid", knit_ldtk_text(w->level, "iid"), number_of(layer, "uid"));
    bool ok = !b->failed || KNIT_NO_MEMORY(b->plan->error);
    for (size_t i = 0; ok && i < grid->objects.count; i++) {
        ok = add_figure(w, instance, (const knit_object *)grid->objects.items + i);
    }
    return ok;
}

bool knit_ldtk_write_figures(knit_ldtk_builder *b, const knit_list *placed)
{
    const tkn_tile_map *map = b->plan->writer->map;
    if (!map || !map->world || b->project.file.as_read) {
        return true;
    }
    json_object *root = b->project.file.root;
    figure_writer w = {.b = b,
                       .definitions = json_object_object_get(root, "defs"),
                       .level =
                           json_object_array_get_idx(json_object_object_get(root, "levels"), 0)};
    /* Layers are listed from the top, and these go beneath the lowest of the clouds. */
    const tkn_cloud_theme *clouds = &map->world->theme->clouds;
    json_object *layers = json_object_object_get(w.definitions, "layers");
    size_t position = 0;
    for (size_t i = 0; clouds->terrain && i < placed->count * knit_ldtk_length(layers); i++) {
        const knit_ldtk_placed *each = (knit_ldtk_placed *)placed->items + i % placed->count;
        if (each->plane == clouds->plane &&
            each->layer == json_object_array_get_idx(layers, i / placed->count)) {
            position = i / placed->count + 1;
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < map->grid_count; i++) {
        ok = !map->grids[i].of_figures || add_figure_layer(&w, &map->grids[i], position);
    }
    knit_ldtk_set_number(b, root, "nextUid", b->next_uid);
    return ok && (!b->failed || KNIT_NO_MEMORY(b->plan->error));
}
