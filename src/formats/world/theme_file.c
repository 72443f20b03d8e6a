/* The keys of a .theme.json file. Its shares are in per cent, and the core's in hundredths of that.
 */
#include "base/names.h"
#include "formats/io/paths.h"
#include "formats/world/theme.h"

#include <math.h>
#include <string.h>

enum { PER_CENT = TKN_WHOLE / 100, MAX_CELLS = 1024, MAX_COAST = 255, MAX_WEIGHT = 1000000 };

static bool read_share(const knit_json *node, int32_t *result)
{
    double share = 0;
    if (!knit_json_number(node, 0, 100, &share)) {
        return false;
    }
    *result = node->value ? (int32_t)lround(share * PER_CENT) : *result;
    return true;
}

/* For a field whose 0 is its default: `zero` is what stands for an amount of nothing there. */
static bool read_amount(const knit_json *object, const char *key, int32_t zero, int32_t *result)
{
    knit_json node = knit_json_key(object, key);
    bool ok = read_share(&node, result);
    *result = node.value && *result == 0 ? zero : *result;
    return ok;
}

static bool read_count(const knit_json *object, const char *key, int32_t high, int32_t *result)
{
    bool ok = knit_read_integer(object, key, 0, high, result);
    *result = knit_json_key(object, key).value && *result == 0 ? TKN_NONE : *result;
    return ok;
}

/* [low, high], where null leaves that end open. */
static bool read_range(const knit_json *object, const char *key, tkn_range *range)
{
    knit_json node = knit_json_key(object, key);
    bool cells = strcmp(key, "coast") == 0;
    const char *what = cells ? "[nearest, furthest] in cells" : "[low, high] in per cent";
    if (!node.value || !knit_json_is(&node, json_type_array) || knit_json_length(&node) != 2) {
        return !node.value || KNIT_JSON_EXPECTED(&node, what);
    }
    *range = cells ? (tkn_range){1, MAX_COAST} : (tkn_range){0, TKN_WHOLE};
    bool ok = true;
    for (size_t i = 0; ok && i < 2; i++) {
        knit_json item = knit_json_item(&node, i);
        int32_t *end = i ? &range->high : &range->low;
        ok = cells ? knit_json_integer(&item, 1, MAX_COAST, end) : read_share(&item, end);
    }
    return ok &&
           ((range->low <= range->high && range->high > 0) || KNIT_JSON_EXPECTED(&node, what));
}

static bool find_terrain(const knit_theme_reader *r, const knit_json *node, const char *name,
                         int32_t *id)
{
    const tkn_description *description = &r->reader.ruleset->description;
    *id = knit_find_terrain(description, name);
    if (*id < 0) {
        knit_set_unknown_terrain(description, name, node->error);
        knit_json_place_error(node);
    }
    return *id > 0 || (*id == 0 && KNIT_JSON_FAIL(node, "\"%s\" will not do here", name));
}

static bool read_terrain(const knit_theme_reader *r, const knit_json *object, const char *key,
                         bool required, tkn_terrain_id *terrain)
{
    knit_json node = knit_json_key(object, key);
    const char *name = NULL;
    int32_t id = 0;
    bool ok = knit_json_string(&node, &name) &&
              (name ? find_terrain(r, &node, name, &id)
                    : !required || KNIT_JSON_EXPECTED(&node, "the name of a terrain"));
    *terrain = (tkn_terrain_id)id;
    return ok;
}

static bool draws(const tkn_layer *layer, tkn_terrain_id terrain)
{
    bool found = false;
    for (size_t i = 0; i < layer->set_count; i++) {
        const tkn_set *set = &layer->sets[i];
        for (size_t j = 0; j < set->terrains.count; j++) {
            found |= set->terrains.ids[j] == terrain;
        }
    }
    return found;
}

/* Without the key, the plane of the first layer that draws a terrain. */
static bool read_plane(const knit_theme_reader *r, const knit_json *object, const char *key,
                       tkn_terrain_id terrain, uint32_t *plane)
{
    const tkn_description *description = &r->reader.ruleset->description;
    for (size_t i = description->layer_count; i-- > 0;) {
        *plane = draws(&description->layers[i], terrain) ? description->layers[i].plane : *plane;
    }
    knit_json node = knit_json_key(object, key);
    const char *name = NULL;
    return knit_json_string(&node, &name) &&
           (!name || knit_find_plane(&r->reader, &node, name, plane));
}

/* The items of a list, which may be absent. */
static void *new_items(const knit_theme_reader *r, const knit_json *list, size_t size,
                       size_t *count)
{
    *count = knit_json_length(list);
    return knit_expect_list(list, "a list, [ ... ]") ? knit_reader_alloc(&r->reader, *count, size)
                                                     : NULL;
}

static bool read_bands(const knit_theme_reader *r, const knit_json *land, bool water,
                       const tkn_band **result, size_t *count)
{
    const char *const keys[] = {"terrain",  "cover", water ? "depth" : "height",
                                "moisture", "coast", NULL};
    knit_json list = knit_json_key(land, water ? "water" : "bands");
    tkn_band *bands = new_items(r, &list, sizeof *bands, count);
    *result = bands;
    bool ok = bands && (*count > 0 || KNIT_JSON_EXPECTED(&list, "a list of one or more bands"));
    for (size_t i = 0; ok && i < *count; i++) {
        knit_json item = knit_json_item(&list, i);
        ok = knit_json_object(&item, keys) &&
             read_terrain(r, &item, "terrain", true, &bands[i].terrain) &&
             read_terrain(r, &item, "cover", false, &bands[i].cover) &&
             read_range(&item, keys[2], &bands[i].height) &&
             read_range(&item, "moisture", &bands[i].moisture) &&
             read_range(&item, "coast", &bands[i].coast);
    }
    return ok;
}

static tkn_terrain_id first_cover(const tkn_band *bands, size_t count, tkn_terrain_id found)
{
    for (size_t i = 0; !found && i < count; i++) {
        found = bands[i].cover;
    }
    return found;
}

static bool read_land(const knit_theme_reader *r, const knit_json *root, tkn_land_theme *land,
                      const char **heightmap)
{
    static const char *const keys[] = {"shape", "share", "heightmap",   "sea_level", "water",
                                       "bands", "plane", "cover_plane", NULL};
    knit_json node = knit_json_key(root, "land");
    if (!knit_json_object(&node, keys) ||
        !knit_read_named(&node, "shape", tkn_land_shape_name, &land->shape) ||
        !read_amount(&node, "share", 1, &land->share) ||
        !read_amount(&node, "sea_level", 1, &land->heightmap.sea_level) ||
        !knit_read_string(&r->reader, &node, "heightmap", heightmap) ||
        !read_bands(r, &node, true, &land->water, &land->water_count) ||
        !read_bands(r, &node, false, &land->bands, &land->band_count)) {
        return false;
    }
    tkn_terrain_id cover = first_cover(land->water, land->water_count,
                                       first_cover(land->bands, land->band_count, TKN_EMPTY));
    return read_plane(r, &node, "plane", land->bands[land->band_count - 1].terrain, &land->plane) &&
           read_plane(r, &node, "cover_plane", cover, &land->cover_plane) &&
           (!*heightmap ||
            (*heightmap = knit_path_from_file(&r->reader.ruleset->arena, r->path, *heightmap)) ||
            KNIT_NO_MEMORY(root->error));
}

static bool read_rivers(const knit_theme_reader *r, const knit_json *root, tkn_river_theme *rivers)
{
    static const char *const keys[] = {"terrain", "mouth", "spacing", "height", "plane", NULL};
    knit_json node = knit_json_key(root, "rivers");
    return !node.value || (knit_json_object(&node, keys) &&
                           read_terrain(r, &node, "terrain", true, &rivers->terrain) &&
                           read_terrain(r, &node, "mouth", false, &rivers->mouth) &&
                           knit_read_integer(&node, "spacing", 4, MAX_CELLS, &rivers->spacing) &&
                           read_range(&node, "height", &rivers->height) &&
                           read_plane(r, &node, "plane", rivers->terrain, &rivers->plane));
}

static tkn_weight *new_weights(const knit_theme_reader *r, const knit_json *node, const char *what,
                               tkn_weights *result)
{
    result->count = knit_json_length(node);
    tkn_weight *items = knit_expect_object(node, what)
                            ? KNIT_READER_NEW(&r->reader, tkn_weight, result->count)
                            : NULL;
    result->items = items;
    return items;
}

/* Costs, or else shares. */
static bool read_by_terrain(const knit_theme_reader *r, const knit_json *node, bool costs,
                            tkn_weights *result)
{
    tkn_weight *item = new_weights(r, node, "numbers by terrain, such as {\"grass\": 2}", result);
    bool ok = item != NULL;
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(node, &cursor, &member); item++) {
        ok = find_terrain(r, node, member.key, &item->id) &&
             (member.value || KNIT_JSON_EXPECTED(&member, "a number")) &&
             (costs ? knit_json_integer(&member, 1, 100, &item->weight)
                    : read_share(&member, &item->weight));
    }
    return ok;
}

static bool read_roads(const knit_theme_reader *r, const knit_json *root, tkn_road_theme *roads)
{
    static const char *const keys[] = {"terrain", "bridge", "pier",  "lane",
                                       "costs",   "loops",  "plane", NULL};
    knit_json node = knit_json_key(root, "roads");
    knit_json costs = knit_json_key(&node, "costs");
    return !node.value ||
           (knit_json_object(&node, keys) &&
            read_terrain(r, &node, "terrain", false, &roads->terrain) &&
            read_terrain(r, &node, "bridge", false, &roads->bridge) &&
            read_terrain(r, &node, "pier", false, &roads->pier) &&
            read_terrain(r, &node, "lane", false, &roads->lane) &&
            read_by_terrain(r, &costs, true, &roads->costs) &&
            read_amount(&node, "loops", TKN_NONE, &roads->loops) &&
            read_plane(r, &node, "plane", roads->terrain ? roads->terrain : roads->lane,
                       &roads->plane));
}

static bool read_place(knit_theme_reader *r, const knit_json *node, tkn_place_kind *kind)
{
    static const char *const keys[] = {"name",    "size",    "sheet",    "art",    "weight",
                                       "minimum", "maximum", "on",       "beside", "coast",
                                       "port",    "gate",    "clearing", NULL};
    return knit_json_object(node, keys) && knit_read_figure(r, node, &kind->figure) &&
           read_count(node, "weight", MAX_WEIGHT, &kind->weight) &&
           knit_read_integer(node, "minimum", 0, INT32_MAX, &kind->minimum) &&
           knit_read_integer(node, "maximum", 1, INT32_MAX, &kind->maximum) &&
           knit_read_terrains(&r->reader, node, "on", &kind->on) &&
           knit_read_terrains(&r->reader, node, "beside", &kind->beside) &&
           read_range(node, "coast", &kind->coast) &&
           knit_read_boolean(node, "port", &kind->port) &&
           knit_read_integer(node, "gate", 1, kind->figure.width, &kind->gate) &&
           knit_read_integer(node, "clearing", 0, TKN_MAX_FOOTPRINT, &kind->clearing);
}

static bool read_places(knit_theme_reader *r, const knit_json *root, tkn_world_theme *theme)
{
    knit_json list = knit_json_key(root, "places");
    tkn_place_kind *kinds = new_items(r, &list, sizeof *kinds, &theme->place_count);
    theme->places = kinds;
    bool ok = kinds && (theme->place_count <= TKN_MAX_KINDS ||
                        KNIT_JSON_FAIL(&list, "there can be at most %d kinds", TKN_MAX_KINDS));
    for (size_t i = 0; ok && i < theme->place_count; i++) {
        knit_json item = knit_json_item(&list, i);
        ok = read_place(r, &item, &kinds[i]);
        for (size_t earlier = 0; ok && earlier <= i; earlier++) {
            const char *taken = earlier < i ? kinds[earlier].figure.name : "other";
            ok = !knit_same_name(taken, kinds[i].figure.name) ||
                 KNIT_JSON_FAIL(&item, "the name \"%s\" is taken", taken);
        }
    }
    return ok;
}

static bool read_by_region(const knit_theme_reader *r, const knit_json *node,
                           const tkn_world_theme *theme, tkn_weights *result)
{
    const char *names[TKN_MAX_KINDS + 2] = {"other"};
    for (size_t i = 0; i < theme->place_count; i++) {
        names[i + 1] = theme->places[i].figure.name;
    }
    tkn_weight *item = new_weights(r, node, "factors by place, such as {\"town\": 3}", result);
    bool ok = item && (!node->value || knit_json_object(node, names));
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(node, &cursor, &member); item++) {
        double factor = 1;
        ok = knit_json_number(&member, 0, 100, &factor);
        *item = (tkn_weight){TKN_NONE, (int32_t)lround(factor * 100)};
        for (size_t i = 0; i < theme->place_count; i++) {
            item->id =
                strcmp(theme->places[i].figure.name, member.key) == 0 ? (int32_t)i : item->id;
        }
    }
    return ok;
}

static bool read_doodads(knit_theme_reader *r, const knit_json *root, tkn_world_theme *theme)
{
    static const char *const keys[] = {"name", "size",    "sheet", "art",
                                       "on",   "regions", "clump", NULL};
    knit_json list = knit_json_key(root, "doodads");
    tkn_doodad_kind *kinds = new_items(r, &list, sizeof *kinds, &theme->doodad_count);
    theme->doodads = kinds;
    bool ok = kinds != NULL;
    for (size_t i = 0; ok && i < theme->doodad_count; i++) {
        knit_json item = knit_json_item(&list, i);
        knit_json on = knit_json_key(&item, "on");
        knit_json regions = knit_json_key(&item, "regions");
        ok = knit_json_object(&item, keys) && knit_read_figure(r, &item, &kinds[i].figure) &&
             (on.value || KNIT_JSON_EXPECTED(&on, "shares by terrain, such as {\"grass\": 2}")) &&
             read_by_terrain(r, &on, false, &kinds[i].on) &&
             read_by_region(r, &regions, theme, &kinds[i].regions) &&
             read_count(&item, "clump", MAX_CELLS, &kinds[i].clump);
    }
    return ok;
}

static bool read_clouds(const knit_theme_reader *r, const knit_json *root, tkn_cloud_theme *clouds)
{
    static const char *const keys[] = {"terrain", "plane", NULL};
    knit_json node = knit_json_key(root, "clouds");
    return !node.value || (knit_json_object(&node, keys) &&
                           read_terrain(r, &node, "terrain", true, &clouds->terrain) &&
                           read_plane(r, &node, "plane", clouds->terrain, &clouds->plane));
}

bool knit_read_theme(knit_theme_reader *r, const knit_json *root, tkn_world_theme *theme,
                     const char **heightmap)
{
    static const char *const keys[] = {"$schema", "tileknit_theme", "rules",       "set",
                                       "land",    "rivers",         "region_size", "places",
                                       "roads",   "doodads",        "clouds",      NULL};
    theme->struct_size = sizeof *theme;
    return knit_json_object(root, keys) && read_land(r, root, &theme->land, heightmap) &&
           read_rivers(r, root, &theme->rivers) &&
           knit_read_integer(root, "region_size", 4, MAX_CELLS, &theme->region_size) &&
           read_places(r, root, theme) && read_roads(r, root, &theme->roads) &&
           read_doodads(r, root, theme) && read_clouds(r, root, &theme->clouds);
}
