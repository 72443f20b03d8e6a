/* Small worlds from any theme. */
#include "calls_parts.h"

#include "../core/reseal.h"

enum { WATERS = 2, LANDS = 4, TERRAINS = 9, GROUND = 0, WAYS = 1, COVER = 2, SKY = 3 };

static tkn_rules *world_rules(void)
{
    static const tkn_terrain terrains[TERRAINS];
    tkn_plane_description planes[MOST_PLANES] = {{0}};
    planes[WAYS].sites = is_wild();
    planes[COVER].cell_size = is_wild() ? 32 : 0;

    tkn_set set = {.layout = "edge-4x4"};
    tkn_description description = {.grid = is_wild(),
                                   .terrains = terrains,
                                   .terrain_count = TERRAINS,
                                   .planes = planes,
                                   .plane_count = MOST_PLANES,
                                   .layers = &(tkn_layer){.sets = &set, .set_count = 1},
                                   .layer_count = 1};
    tkn_allocator allocator = allocator_of(&book);
    return tkn_rules_compile(&description, &allocator, NULL);
}

static tkn_range any_range(int32_t high)
{
    return one_in(3) ? (tkn_range){number(0, high / 2), number(high / 2, high)} : (tkn_range){0};
}

static tkn_band any_band(int32_t low, int32_t high)
{
    return (tkn_band){(tkn_terrain_id)number(low, high), (tkn_terrain_id)option(0, TERRAINS),
                      any_range(TKN_WHOLE), any_range(TKN_WHOLE), any_range(6)};
}

static tkn_land_theme any_land(void)
{
    tkn_land_theme land = {.shape = number(0, TKN_LAND_ARCHIPELAGO),
                           .share = one_in(8) ? TKN_WHOLE : option(0, TKN_WHOLE),
                           .plane = (uint32_t)number(GROUND, GROUND),
                           .cover_plane = one_in(16) ? WAYS : (uint32_t)number(COVER, COVER)};
    if (one_in(4)) {
        tkn_heightmap *map = &land.heightmap;
        *map = (tkn_heightmap){NULL, extent(10), extent(10), option(0, TKN_WHOLE)};
        size_t count = size_of((tkn_box){0, 0, map->width, map->height, 0, 1});
        uint16_t *values = NEW(uint16_t, count);
        for (size_t i = 0; i < count && i < 100; i++) {
            values[i] = (uint16_t)(pick(256) * 257);
        }
        map->values = values;
    }
    FILL(land.water, land.water_count, tkn_band, 1, 2, any_band(1, WATERS));
    FILL(land.bands, land.band_count, tkn_band, 1, 3, any_band(WATERS + 1, WATERS + LANDS));
    return land;
}

static tkn_figure any_figure(void)
{
    tkn_figure figure = {OR_NULL("hut"), option(1, 4), option(1, 4), NULL, 0};
    FILL(figure.tiles, figure.tile_count, tkn_tile, 0, 2, (tkn_tile)number(1, 16));
    return figure;
}

static tkn_terrain_list any_ground(int32_t low, int32_t high)
{
    tkn_terrain_list list = {0};
    if (one_in(4)) {
        FILL(list.ids, list.count, tkn_terrain_id, 1, 3,
             one_in(8) ? TKN_ANY_TERRAIN : (tkn_terrain_id)number(low, high));
    }
    return list;
}

static tkn_place_kind any_place(void)
{
    return (tkn_place_kind){.figure = any_figure(),
                            .weight = option(TKN_NONE, 9),
                            .minimum = one_in(8) ? number(0, 2) : 0,
                            .maximum = option(2, 4),
                            .on = any_ground(WATERS + 1, TERRAINS),
                            .beside = any_ground(1, TERRAINS),
                            .coast = any_range(8),
                            .port = one_in(3),
                            .gate = option(0, 1),
                            .clearing = option(0, 3)};
}

static tkn_weights any_weights(int32_t low, int32_t high, int32_t most)
{
    tkn_weights weights;
    FILL(weights.items, weights.count, tkn_weight, 0, 3,
         ((tkn_weight){number(low, high), number(1, most)}));
    return weights;
}

static tkn_world_theme any_theme(void)
{
    tkn_world_theme theme = {
        .struct_size = struct_size(sizeof theme),
        .land = any_land(),
        .rivers = {(uint32_t)number(GROUND, WAYS), (tkn_terrain_id)number(0, TERRAINS),
                   (tkn_terrain_id)option(0, TERRAINS), number(4, 9), any_range(TKN_WHOLE)},
        .region_size = one_in(4) ? 0 : number(4, 9),
        .roads = {(uint32_t)number(GROUND, WAYS), (tkn_terrain_id)number(0, TERRAINS),
                  (tkn_terrain_id)option(0, TERRAINS), (tkn_terrain_id)option(0, TERRAINS),
                  (tkn_terrain_id)number(0, TERRAINS), any_weights(1, TERRAINS, 100),
                  one_in(8) ? TKN_NONE : option(0, TKN_WHOLE)},
        .clouds = {(uint32_t)number(SKY, SKY), (tkn_terrain_id)number(0, TERRAINS)}};
    FILL(theme.places, theme.place_count, tkn_place_kind, 0, 3, any_place());
    FILL(theme.doodads, theme.doodad_count, tkn_doodad_kind, 0, 2,
         ((tkn_doodad_kind){any_figure(), any_weights(1, TERRAINS, TKN_WHOLE),
                            any_weights(TKN_NONE, (int32_t)theme.place_count - 1, 300),
                            option(TKN_NONE, 6)}));
    return theme;
}

static void check_path(const tkn_world_info *info, tkn_path path, uint8_t feature)
{
    for (size_t i = 0; i < path.count; i++) {
        tkn_point at = path.cells[i];
        int64_t index = index_in((tkn_box){0, 0, info->width, info->height, 0, 1}, at);
        REQUIRE(index >= 0 && (info->features[index] & feature));
        REQUIRE(i == 0 || abs(at.x - path.cells[i - 1].x) + abs(at.y - path.cells[i - 1].y) == 1);
    }
}

static void check_world(const tkn_world_info *info)
{
    tkn_box all = {0, 0, info->width, info->height, 0, 1};
    bool *taken = NEW(bool, size_of(all));
    for (size_t i = 0; i < info->place_count + info->doodad_count; i++) {
        tkn_rect on = i < info->place_count ? info->places[i].object.footprint
                                            : info->doodads[i - info->place_count].footprint;
        tkn_box footprint = {on.x, on.y, on.width, on.height, 0, 1};
        for (size_t cell = 0; cell < size_of(footprint); cell++) {
            int64_t index = index_in(all, point_in(footprint, cell));
            REQUIRE(index >= 0 && !taken[index]);
            taken[index] = true;
        }
    }
    for (size_t i = 0; i < info->river_count; i++) {
        check_path(info, info->rivers[i], TKN_FEATURE_RIVER | TKN_FEATURE_SEA);
    }
    for (size_t i = 0; i < info->link_count; i++) {
        REQUIRE(info->links[i].from < info->place_count && info->links[i].to < info->place_count);
        check_path(info, info->links[i].path, TKN_FEATURE_ROAD);
    }
    for (size_t i = 0; info->region_count > 0 && i < size_of(all); i++) {
        REQUIRE(info->owners[i] < info->region_count);
    }
}

static void use_world(tkn_world *world)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    check_world(info);
    const uint32_t *discovered = NULL;
    size_t count = 0;
    FILL(discovered, count, uint32_t, 0, 3, (uint32_t)number(0, 2));
    risk_memory();
    succeeded(tkn_world_set_clouds(OR_NULL(world), discovered, count, error_slot()));
    tkn_map_options options = {.struct_size = struct_size(sizeof options),
                               .outside = any_outside(TERRAINS),
                               .streamed = one_in(4),
                               .wide = one_in(4)};
    const tkn_map_options *given = one_in(2) ? &options : NULL;
    risk_memory();
    tkn_map *map = tkn_world_map(OR_NULL(world), given, error_slot());
    tkn_rect all = {0, 0, info->width, info->height};
    REQUIRE(was_made(map) == tkn_world_is_untouched(world, map, all));
    tkn_world_is_untouched(world, map,
                           rect_of(box_near((tkn_box){0, 0, all.width, all.height, 0, 1})));
    tkn_map_free(map);
}

/* In any order, and on after a failure. */
static void run_stages(const tkn_rules *rules, const tkn_world_theme *theme,
                       const tkn_world_options *options)
{
    static tkn_status (*const stages[])(tkn_world *, tkn_error *) = {
        tkn_world_make_land, tkn_world_make_regions, tkn_world_make_places, tkn_world_make_roads,
        tkn_world_make_doodads};
    tkn_world *world = tkn_world_new(rules, theme, options, error_slot());
    bool sound = was_made(world);
    for (size_t i = 0; i < 7; i++) {
        size_t stage = one_in(3) ? (size_t)pick(COUNT(stages)) : i % COUNT(stages);
        risk_memory();
        tkn_status status = stages[stage](world, error_slot());
        sound &= succeeded(status) || status == TKN_ERROR_ARGUMENT;
    }
    if (sound) {
        use_world(world);
    }
    tkn_world_free(world);
}

static tkn_world_theme *pack_and_unpack(const tkn_rules *rules, const tkn_world_theme *theme,
                                        bool damaged)
{
    size_t size = 0;
    REQUIRE(tkn_world_theme_pack(theme, NULL, 0, &size, NULL) == TKN_OK);
    uint8_t *bytes = NEW(uint8_t, size);
    REQUIRE(tkn_world_theme_pack(theme, bytes, size, &size, NULL) == TKN_OK);
    if (damaged) {
        size_t place = (size_t)pick((int32_t)size);
        bytes[place] = (uint8_t)pick(256);
        reseal(bytes, size);
    }
    risk_memory();
    bool may_fail = damaged || book.countdown >= 0;
    tkn_world_theme *unpacked = tkn_world_theme_unpack(rules, bytes, size, error_slot());
    REQUIRE(was_made(unpacked) || may_fail);
    return unpacked;
}

static void make_again(const tkn_world_info *first, const tkn_world_theme *theme)
{
    bool damaged = one_in(4);
    tkn_world_theme *unpacked = pack_and_unpack(first->rules, theme, damaged);
    tkn_world_options options = {
        .width = first->width, .height = first->height, .seed = first->seed};
    tkn_world *world = tkn_world_generate(first->rules, unpacked, &options, error_slot());
    if (was_made(world) && !damaged) {
        const tkn_world_info *again = tkn_world_get_info(world);
        size_t cells = (size_t)first->width * (size_t)first->height;
        REQUIRE(memcmp(first->features, again->features, cells) == 0);
        for (size_t plane = 0; plane < MOST_PLANES; plane++) {
            REQUIRE(memcmp(first->planes[plane].values, again->planes[plane].values, cells) == 0);
        }
    }
    tkn_world_free(world);
    tkn_world_theme_free(unpacked);
}

void call_world(void)
{
    tkn_rules *rules = world_rules();
    tkn_world_theme theme = any_theme();
    if (one_in(4)) {
        tkn_theme_changes changes = {struct_size(sizeof changes),
                                     number(0, TKN_LAND_ARCHIPELAGO),
                                     one_in(2),
                                     option(0, TKN_WHOLE),
                                     option(4, 9),
                                     option(4, 9)};
        succeeded(tkn_world_theme_change(&theme, OR_NULL(&changes), error_slot()));
    }
    bool valid = succeeded(tkn_check_theme(rules, OR_NULL(&theme), error_slot()));
    size_t size = 0;
    succeeded(tkn_world_theme_pack(&theme, NULL, 0, OR_NULL(&size), error_slot()));
    tkn_world_options options = {struct_size(sizeof options),
                                 is_wild() ? number(0, 8) / 2 * 2 : 8 + pick(33),
                                 7 + extent(26),
                                 any_seed(),
                                 {0}};
    options.width = options.width > 99 && options.width <= TKN_MAX_WORLD_SIZE ? 99 : options.width;
    if (one_in(4)) {
        run_stages(rules, &theme, &options);
    } else {
        risk_memory();
        tkn_world *world = tkn_world_generate(rules, &theme, &options, error_slot());
        if (was_made(world)) {
            if (valid && one_in(3)) {
                make_again(tkn_world_get_info(world), &theme);
            }
            use_world(world);
        }
        tkn_world_free(world);
    }
    tkn_rules_free(rules);
}
