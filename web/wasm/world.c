#include "shim.h"

#include <stdlib.h>

tkn_world_theme *EXPORT(theme_unpack)(const tkn_rules *rules, const void *bytes, size_t size)
{
    return tkn_world_theme_unpack(rules, bytes, size, &failure);
}

void EXPORT(theme_free)(tkn_world_theme *theme)
{
    tkn_world_theme_free(theme);
}

/* `changes` are the shape or TKN_NONE, and then the numbers of tkn_theme_changes. */
tkn_world *EXPORT(world_generate)(const tkn_rules *rules, const tkn_world_theme *theme,
                                  int32_t width, int32_t height, uint64_t seed,
                                  const int32_t *changes)
{
    tkn_world_theme changed = *theme;
    tkn_theme_changes wanted = {.shape = changes[0],
                                .has_shape = changes[0] != TKN_NONE,
                                .share = changes[1],
                                .region_size = changes[2],
                                .river_spacing = changes[3]};
    if (tkn_world_theme_change(&changed, &wanted, &failure) != TKN_OK) {
        return NULL;
    }
    tkn_world_options options = {
        .struct_size = sizeof options, .width = width, .height = height, .seed = seed};
    return tkn_world_generate(rules, &changed, &options, &failure);
}

void EXPORT(world_free)(tkn_world *world)
{
    tkn_world_free(world);
}

static void put_object(const tkn_world_object *object, const tkn_figure *figure)
{
    tkn_rect area = object->footprint;
    put_text("kind", figure->name);
    put_number("kindIndex", object->kind);
    put_box("footprint", (tkn_box){area.x, area.y, area.width, area.height, 0, 1});
    put_number("tile", object->tile);
}

static void put_path(const char *key, tkn_path path)
{
    begin(key, '[');
    for (size_t i = 0; i < path.count; i++) {
        put_point(NULL, path.cells[i]);
    }
    end(']');
}

static void put_routes(const tkn_world_info *info)
{
    begin("rivers", '[');
    for (size_t i = 0; i < info->river_count; i++) {
        put_path(NULL, info->rivers[i]);
    }
    end(']');
    begin("links", '[');
    for (size_t i = 0; i < info->link_count; i++) {
        begin(NULL, '{');
        put_number("from", info->links[i].from);
        put_number("to", info->links[i].to);
        put_flag("bySea", info->links[i].by_sea);
        put_path("path", info->links[i].path);
        end('}');
    }
    end(']');
}

void EXPORT(world_info)(const tkn_world *world)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    const tkn_world_theme *theme = info->theme;
    begin(NULL, '{');
    put_number("width", info->width);
    put_number("height", info->height);
    put_text("shape", tkn_land_shape_name(theme->land.shape));
    size_t cells = (size_t)info->width * (size_t)info->height;
    size_t dry = 0;
    for (size_t i = 0; i < cells; i++) {
        dry += info->heights[i] >= 0;
    }
    put_number("land", 100.0 * (double)dry / (double)cells);
    put_number("regionSize", theme->region_size);
    put_number("riverSpacing", theme->rivers.spacing);
    if (theme->clouds.terrain) {
        put_number("cloudPlane", theme->clouds.plane);
    }
    begin("regions", '[');
    for (size_t i = 0; i < info->region_count; i++) {
        put_point(NULL, info->regions[i].center);
    }
    end(']');
    begin("places", '[');
    for (const tkn_place *place = info->places; place < info->places + info->place_count; place++) {
        begin(NULL, '{');
        put_object(&place->object, &theme->places[place->object.kind].figure);
        put_number("region", place->region);
        put_point("gate", place->gate);
        end('}');
    }
    end(']');
    begin("doodads", '[');
    for (size_t i = 0; i < info->doodad_count; i++) {
        begin(NULL, '{');
        put_object(&info->doodads[i], &theme->doodads[info->doodads[i].kind].figure);
        end('}');
    }
    end(']');
    put_routes(info);
    end('}');
}

/* The heights, the moisture, the features or the owners. */
const void *EXPORT(world_field)(const tkn_world *world, size_t which)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    return (const void *[]){info->heights, info->moisture, info->features, info->owners}[which];
}

void EXPORT(world_set_clouds)(tkn_world *world, const uint32_t *discovered, size_t count)
{
    tkn_world_set_clouds(world, discovered, count, &failure);
}

tkn_map *EXPORT(world_map)(const tkn_world *world, bool chunks_only, int32_t undo_steps)
{
    tkn_map_options options = {
        .struct_size = sizeof options, .chunks_only = chunks_only, .undo_steps = undo_steps};
    return tkn_world_map(world, &options, &failure);
}

bool EXPORT(world_is_untouched)(const tkn_world *world, const tkn_map *map, int32_t x, int32_t y,
                                int32_t width, int32_t height)
{
    return tkn_world_is_untouched(world, map, (tkn_rect){x, y, width, height});
}
