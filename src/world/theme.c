/* Checks a theme, and fills in its defaults. */
#include "rules/compiled.h"
#include "world/stages.h"

enum { MAX_ROAD_COST = 100, MAX_WEIGHT = 1000000, MAX_SPACING = 1024 };

typedef struct theme_check {
    const tkn_rules *rules;
    tkn_error *error;
} theme_check;

const char *tkn_land_shape_name(tkn_land_shape shape)
{
    static const char *const names[] = {"island", "continent", "archipelago"};
    return shape >= 0 && (size_t)shape < KNIT_COUNT(names) ? names[shape] : NULL;
}

bool knit_has_cover(const tkn_land_theme *land)
{
    bool found = false;
    for (size_t i = 0; i < land->water_count + land->band_count; i++) {
        found |=
            (i < land->water_count ? land->water[i] : land->bands[i - land->water_count]).cover;
    }
    return found;
}

tkn_rect knit_footprint(const tkn_figure *figure, tkn_point at)
{
    return (tkn_rect){at.x, at.y, figure->width ? figure->width : 1,
                      figure->height ? figure->height : 1};
}

tkn_tile knit_figure_tile(const tkn_figure *figure, uint32_t roll)
{
    return figure->tile_count ? figure->tiles[roll % figure->tile_count] : TKN_NO_TILE;
}

static bool is_within(const theme_check *c, const char *what, int64_t value, int64_t low,
                      int64_t high)
{
    return (value >= low && value <= high) ||
           KNIT_BAD_INPUT(c->error, "%s is %lld, and must be from %lld to %lld", what,
                          (long long)value, (long long)low, (long long)high);
}

static bool is_list(const theme_check *c, const char *what, const void *items, size_t count)
{
    return items || count == 0 || KNIT_BAD_INPUT(c->error, "%s has a count but no items", what);
}

static bool is_terrain(const theme_check *c, const char *what, int32_t id, int32_t lowest)
{
    return is_within(c, what, id, lowest,
                     knit_min((int64_t)c->rules->info.terrain_count, KNIT_WORLD_TERRAINS - 1));
}

static bool is_plane(const theme_check *c, const char *what, uint32_t plane)
{
    return is_within(c, what, plane, 0, (int64_t)c->rules->info.plane_count - 1);
}

static bool is_range(const theme_check *c, const char *what, tkn_range range)
{
    return (range.low >= 0 && range.low <= range.high) ||
           KNIT_BAD_INPUT(c->error, "%s must go from low to high, and not below 0", what);
}

static bool are_terrains(const theme_check *c, const char *what, tkn_terrain_list list)
{
    bool ok = is_list(c, what, list.ids, list.count);
    for (size_t i = 0; ok && i < list.count; i++) {
        ok = list.ids[i] == TKN_ANY_TERRAIN || is_terrain(c, what, list.ids[i], 1);
    }
    return ok;
}

static bool are_terrain_weights(const theme_check *c, const char *what, tkn_weights list,
                                int32_t low, int32_t high)
{
    bool ok = is_list(c, what, list.items, list.count);
    for (size_t i = 0; ok && i < list.count; i++) {
        ok = is_terrain(c, what, list.items[i].id, 1) &&
             is_within(c, what, list.items[i].weight, low, high);
    }
    return ok;
}

static bool in_item(const theme_check *c, bool ok, const char *list, size_t index)
{
    if (!ok) {
        knit_error_prefix(c->error, "%s[%zu]", list, index);
    }
    return ok;
}

static bool check_bands(const theme_check *c, const char *what, const tkn_band *bands, size_t count)
{
    bool ok = (bands && count > 0) || KNIT_BAD_INPUT(c->error, "%s needs at least one band", what);
    for (size_t i = 0; ok && i < count; i++) {
        ok = is_terrain(c, "terrain", bands[i].terrain, 1) &&
             is_terrain(c, "cover", bands[i].cover, 0) && is_range(c, "height", bands[i].height) &&
             is_range(c, "moisture", bands[i].moisture) && is_range(c, "coast", bands[i].coast);
        ok = in_item(c, ok, what, i);
    }
    return ok;
}

static bool check_land(const theme_check *c, const tkn_land_theme *land)
{
    const tkn_heightmap *map = &land->heightmap;
    bool ok = is_within(c, "land.shape", land->shape, 0, TKN_LAND_ARCHIPELAGO) &&
              is_within(c, "land.share", land->share, 0, TKN_WHOLE) &&
              is_within(c, "land.sea_level", map->sea_level, 0, TKN_WHOLE) &&
              (!map->values || (is_within(c, "the heightmap's width", map->width, 1, 1 << 16) &&
                                is_within(c, "the heightmap's height", map->height, 1, 1 << 16))) &&
              is_plane(c, "land.plane", land->plane) &&
              is_plane(c, "land.cover_plane", land->cover_plane) &&
              check_bands(c, "land.water", land->water, land->water_count) &&
              check_bands(c, "land.bands", land->bands, land->band_count);
    for (size_t i = 0; ok && i < land->water_count * land->band_count; i++) {
        tkn_terrain_id terrain = land->water[i % land->water_count].terrain;
        ok = terrain != land->bands[i / land->water_count].terrain ||
             KNIT_BAD_INPUT(c->error, "land: \"%s\" cannot be both water and land",
                            knit_terrain_name(c->rules, terrain));
    }
    return ok;
}

static bool check_figure(const theme_check *c, const tkn_figure *figure)
{
    return (figure->name || KNIT_BAD_INPUT(c->error, "it needs a name")) &&
           is_within(c, "its width", figure->width, 0, TKN_MAX_FOOTPRINT) &&
           is_within(c, "its height", figure->height, 0, TKN_MAX_FOOTPRINT) &&
           is_list(c, "tiles", figure->tiles, figure->tile_count);
}

static bool check_place(const theme_check *c, const tkn_place_kind *kind)
{
    return check_figure(c, &kind->figure) &&
           is_within(c, "weight", kind->weight, TKN_NONE, MAX_WEIGHT) &&
           is_within(c, "maximum", kind->maximum, 0, INT32_MAX) &&
           is_within(c, "minimum", kind->minimum, 0, kind->maximum ? kind->maximum : INT32_MAX) &&
           are_terrains(c, "on", kind->on) && are_terrains(c, "beside", kind->beside) &&
           is_range(c, "coast", kind->coast) &&
           is_within(c, "gate", kind->gate, 0, knit_max(kind->figure.width, 1)) &&
           is_within(c, "clearing", kind->clearing, 0, TKN_MAX_FOOTPRINT);
}

static bool check_doodad(const theme_check *c, const tkn_doodad_kind *kind, size_t place_count)
{
    bool ok = check_figure(c, &kind->figure) &&
              are_terrain_weights(c, "on", kind->on, 0, TKN_WHOLE) &&
              is_within(c, "clump", kind->clump, TKN_NONE, MAX_SPACING) &&
              is_list(c, "regions", kind->regions.items, kind->regions.count);
    for (size_t i = 0; ok && i < kind->regions.count; i++) {
        const tkn_weight *item = &kind->regions.items[i];
        ok = is_within(c, "a kind of region", item->id, TKN_NONE, (int64_t)place_count - 1) &&
             is_within(c, "its percentage", item->weight, 0, TKN_WHOLE);
    }
    return ok;
}

static bool check_kinds(const theme_check *c, const tkn_world_theme *theme)
{
    bool ok = is_list(c, "places", theme->places, theme->place_count) &&
              is_list(c, "doodads", theme->doodads, theme->doodad_count) &&
              ((theme->place_count <= TKN_MAX_KINDS && theme->doodad_count <= TKN_MAX_KINDS) ||
               KNIT_BAD_INPUT(c->error, "a theme has at most %d kinds of place, and of doodad",
                              TKN_MAX_KINDS));
    for (size_t i = 0; ok && i < theme->place_count; i++) {
        ok = in_item(c, check_place(c, &theme->places[i]), "places", i);
    }
    for (size_t i = 0; ok && i < theme->doodad_count; i++) {
        ok = in_item(c, check_doodad(c, &theme->doodads[i], theme->place_count), "doodads", i);
    }
    return ok;
}

static bool check_ways(const theme_check *c, const tkn_river_theme *rivers,
                       const tkn_road_theme *roads)
{
    return is_plane(c, "rivers.plane", rivers->plane) &&
           is_terrain(c, "rivers.terrain", rivers->terrain, 0) &&
           is_terrain(c, "rivers.mouth", rivers->mouth, 0) &&
           is_within(c, "rivers.spacing", rivers->spacing, 4, MAX_SPACING) &&
           is_range(c, "rivers.height", rivers->height) &&
           is_plane(c, "roads.plane", roads->plane) &&
           is_terrain(c, "roads.terrain", roads->terrain, 0) &&
           is_terrain(c, "roads.bridge", roads->bridge, 0) &&
           is_terrain(c, "roads.pier", roads->pier, 0) &&
           is_terrain(c, "roads.lane", roads->lane, 0) &&
           are_terrain_weights(c, "roads.costs", roads->costs, 1, MAX_ROAD_COST) &&
           is_within(c, "roads.loops", roads->loops, TKN_NONE, TKN_WHOLE);
}

/* Cover is cleared and clouds are lifted, which must not wipe out anything else. */
static bool check_planes(const theme_check *c, const tkn_world_theme *theme)
{
    for (size_t i = 0; i < c->rules->info.plane_count; i++) {
        if (c->rules->planes[i].sites != TKN_SITES_CELLS) {
            return KNIT_BAD_INPUT(c->error, "a world is painted on cells; give every plane of its "
                                            "rules \"sites\": \"cells\"");
        }
        int32_t size = c->rules->planes[i].cell_size;
        if (size != 0 && size != c->rules->info.grid.cell_width) {
            return KNIT_BAD_INPUT(c->error, "a world's planes must all have the map's cell size");
        }
    }
    const tkn_road_theme *roads = &theme->roads;
    const struct {
        const char *name;
        uint32_t plane;
        bool used, alone;
    } uses[] = {{"land", theme->land.plane, true, false},
                {"rivers", theme->rivers.plane, theme->rivers.terrain != 0, false},
                {"roads", roads->plane, roads->pier || roads->lane, false},
                {"cover", theme->land.cover_plane, knit_has_cover(&theme->land), true},
                {"clouds", theme->clouds.plane, theme->clouds.terrain != 0, true}};
    for (size_t i = 0; i < KNIT_COUNT(uses); i++) {
        for (size_t j = 0; uses[i].used && uses[i].alone && j < i; j++) {
            if (uses[j].used && uses[j].plane == uses[i].plane) {
                return KNIT_BAD_INPUT(c->error,
                                      "the %s and the %s are on one plane; draw the %s with a "
                                      "layer that has a \"plane\" of its own",
                                      uses[i].name, uses[j].name, uses[i].name);
            }
        }
    }
    return true;
}

static void fill_defaults(tkn_world_theme *theme)
{
    tkn_river_theme *rivers = &theme->rivers;
    tkn_road_theme *roads = &theme->roads;
    tkn_heightmap *heightmap = &theme->land.heightmap;
    heightmap->sea_level = heightmap->sea_level ? heightmap->sea_level : TKN_WHOLE / 2;
    rivers->spacing = rivers->spacing ? rivers->spacing : 14;
    if (rivers->height.low == 0 && rivers->height.high == 0) {
        rivers->height = (tkn_range){5000, 8000};
    }
    theme->region_size = theme->region_size ? theme->region_size : 12;
    roads->bridge = roads->bridge ? roads->bridge : roads->terrain;
    roads->pier = roads->pier ? roads->pier : roads->bridge;
    roads->loops = roads->loops ? roads->loops : 4000;
}

bool knit_settle_theme(const tkn_rules *rules, const tkn_world_theme *given, tkn_world_theme *theme,
                       tkn_error *error)
{
    if (!rules || !given) {
        return KNIT_BAD_ARGUMENT(error, "a world needs rules and a theme");
    }
    if (!knit_read_options(theme, sizeof *theme, given, "tkn_world_theme", error)) {
        return false;
    }
    fill_defaults(theme);
    const theme_check c = {rules, error};
    return (rules->info.grid.kind == TKN_GRID_SQUARE ||
            KNIT_BAD_INPUT(error, "a world needs rules on the square grid")) &&
           check_land(&c, &theme->land) && check_ways(&c, &theme->rivers, &theme->roads) &&
           is_within(&c, "region_size", theme->region_size, 4, MAX_SPACING) &&
           check_kinds(&c, theme) && is_plane(&c, "clouds.plane", theme->clouds.plane) &&
           is_terrain(&c, "clouds.terrain", theme->clouds.terrain, 0) && check_planes(&c, theme);
}

tkn_status tkn_check_theme(const tkn_rules *rules, const tkn_world_theme *theme, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_world_theme settled;
    return knit_settle_theme(rules, theme, &settled, error) ? TKN_OK : error->status;
}
