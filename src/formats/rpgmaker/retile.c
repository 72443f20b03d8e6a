/* Recomputes the shapes of a map's autotiles. Their kinds, and all else, stay. */
#include "formats/rpgmaker/rpgmaker.h"

typedef struct reshaping {
    knit_retiling *retiling;
    knit_rpg_map map;
    int only; /* the layer, or -1 for all */
    tkn_ruleset *ruleset;
} reshaping;

static bool is_wanted(const reshaping *r, int z)
{
    return r->only < 0 || r->only == z;
}

/* Shapes are the same for every tileset, so the usual rules read no other file. */
static bool make_rules(reshaping *r)
{
    const tkn_retile_options *options = r->retiling->options;
    const char *outside = options->reading->outside;
    tkn_error *error = r->retiling->error;
    if (options->rules) {
        return (r->ruleset = tkn_ruleset_load(options->rules, options->reading, error)) &&
               (knit_same_file(options->rules, r->map.path) ||
                knit_outputs_protect(&r->retiling->outputs, options->rules, error));
    }
    knit_rpg_plan plan = {
        .tileset.unknown = "no art is needed", .map = &r->map, .layer = options->layer};
    tkn_ruleset *ruleset = r->ruleset = knit_new_ruleset(r->map.path, error);
    if (!ruleset || !knit_rpg_name_kinds(&ruleset->arena, &plan.tileset, error) ||
        !knit_rpg_describe(ruleset, &plan, error)) {
        return false;
    }
    for (size_t i = 0; outside && i < ruleset->description.plane_count; i++) {
        if (!knit_parse_outside(ruleset, outside, &ruleset->planes[i].outside, error)) {
            knit_error_prefix(error, "--outside");
            return false;
        }
    }
    return knit_compile_ruleset(ruleset, error);
}

static void take_shapes(reshaping *r, int z, const int32_t *solved)
{
    char place[] = "layer 1";
    place[sizeof place - 2] = (char)('1' + z);
    int32_t *ids = knit_rpg_plane(&r->map, z);
    size_t width = (size_t)r->map.width;
    for (size_t i = 0; i < knit_rpg_area(&r->map); i++) {
        int kind = knit_rpg_kind_of(ids[i]);
        if (kind >= 0 && kind == knit_rpg_kind_of(solved[i]) && ids[i] != solved[i]) {
            ids[i] = solved[i];
            knit_report_stale(r->retiling, place,
                              (tkn_point){(int32_t)(i % width), (int32_t)(i / width), 0});
        }
    }
}

/* Such rules solve the whole map at once. Any others take its layers in turn. */
static bool has_plane_for_each_layer(const reshaping *r)
{
    return knit_rpg_layer_named(r->ruleset->planes->name) >= 0;
}

static bool reshape(reshaping *r, int z)
{
    const tkn_description *description = &r->ruleset->description;
    tkn_error *error = r->retiling->error;
    const char layer[] = {(char)('1' + z), '\0'};
    knit_map_reader reader = {
        .path = r->map.path, .ruleset = r->ruleset, .layer = layer, .error = error};
    tkn_terrain_map *planes = KNIT_NEW(&reader.arena, tkn_terrain_map, description->plane_count);
    const tkn_terrain_map **list =
        KNIT_NEW(&reader.arena, const tkn_terrain_map *, description->plane_count);
    bool ok = (planes && list) || KNIT_NO_MEMORY(error);
    for (uint32_t i = 0; ok && i < description->plane_count; i++) {
        reader.plane_index = i;
        ok = knit_rpg_read_terrain(&reader, &r->map);
        planes[i] = (tkn_terrain_map){.plane = reader.plane, .path = r->map.path};
        list[i] = &planes[i];
    }
    tkn_tile_map_options solving = {.planes = list, .plane_count = description->plane_count};
    tkn_tile_map *tiles = ok ? tkn_tile_map_solve(r->ruleset, &solving, error) : NULL;
    knit_rpg_map solved;
    unsigned drawn = 0;
    ok = tiles && knit_rpg_new_map(&reader.arena, r->map.width, r->map.height, &solved, error) &&
         knit_rpg_place_tiles(tiles, &solved, &drawn, error);
    for (int from = 0; ok && from < KNIT_RPG_LAYERS; from++) {
        int to = has_plane_for_each_layer(r) ? from : z;
        if (is_wanted(r, to)) {
            take_shapes(r, to, knit_rpg_plane(&solved, from));
        }
    }
    if (tiles && !ok) {
        knit_error_prefix(error, "%s", r->map.path);
    }
    tkn_tile_map_free(tiles);
    knit_arena_free(&reader.arena);
    return ok;
}

static bool has_autotiles(const knit_rpg_map *map, int z)
{
    bool any = false;
    for (size_t i = 0; !any && i < knit_rpg_area(map); i++) {
        any = knit_rpg_kind_of(knit_rpg_plane(map, z)[i]) >= 0;
    }
    return any;
}

bool knit_rpg_retile(knit_retiling *retiling)
{
    const tkn_retile_options *options = retiling->options;
    reshaping r = {.retiling = retiling};
    bool ok =
        knit_rpg_load_map(&retiling->outputs.arena, retiling->path, &r.map, retiling->error) &&
        knit_rpg_parse_layer(retiling->path, options->layer, &r.only, retiling->error);
    for (int z = 0; ok && z < KNIT_RPG_LAYERS && !(r.ruleset && has_plane_for_each_layer(&r));
         z++) {
        ok = !is_wanted(&r, z) || !has_autotiles(&r.map, z) ||
             ((r.ruleset || make_rules(&r)) && reshape(&r, z));
    }
    tkn_ruleset_free(r.ruleset);
    return ok && (!options->output ||
                  knit_rpg_save_map(&retiling->outputs, &r.map, options->output, retiling->error));
}
