/* Reads rules and maps, and hands them over in the forms that the core takes. */
#include "server.h"

#include <json-c/linkhash.h>
#include <stdlib.h>
#include <string.h>

tkn_ruleset *load_rules(call *c)
{
    const char *path = text_of(member(c->asked, "rules"));
    if (!path) {
        refuse(&c->error, "the call names no rules");
        return NULL;
    }
    tkn_ruleset_options options = strcmp(path, c->project->rules) == 0
                                      ? c->project->reading
                                      : (tkn_ruleset_options){.struct_size = sizeof options};
    options.reporter = &c->reporter;
    return tkn_ruleset_load(path, &options, &c->error);
}

/* The three kinds of packing ask for their room alike. */
typedef tkn_status packer(const void *what, void *bytes, size_t room, size_t *size,
                          tkn_error *error);

static tkn_status pack_rules(const void *what, void *bytes, size_t room, size_t *size,
                             tkn_error *error)
{
    return tkn_rules_pack(what, NULL, bytes, room, size, error);
}

static tkn_status pack_theme(const void *what, void *bytes, size_t room, size_t *size,
                             tkn_error *error)
{
    return tkn_world_theme_pack(what, bytes, room, size, error);
}

static tkn_status pack_map(const void *what, void *bytes, size_t room, size_t *size,
                           tkn_error *error)
{
    return tkn_map_save(what, bytes, room, size, error);
}

static bool add_packed(call *c, const char *key, packer *pack, const void *what)
{
    size_t size = 0;
    void *bytes = pack(what, NULL, 0, &size, &c->error) == TKN_OK ? malloc(size) : NULL;
    bool ok = bytes && pack(what, bytes, size, &size, &c->error) == TKN_OK;
    if (ok) {
        add_bytes(c, c->reply, key, bytes, size);
    }
    free(bytes);
    return ok;
}

static void add_images(call *c, const tkn_ruleset *ruleset)
{
    json_object *images = add_list(c->reply, "images");
    const tkn_description *description = tkn_ruleset_description(ruleset);
    for (size_t i = 0; description->grid != TKN_GRID_CUBE && i < description->sheet_count; i++) {
        int32_t width = 0;
        int32_t height = 0;
        tkn_error why;
        const uint8_t *pixels = tkn_ruleset_pixels(ruleset, i, &width, &height, &why);
        json_object *image = add_object(images, NULL);
        add_number(image, "width", width);
        add_number(image, "height", height);
        if (pixels) {
            add_bytes(c, image, "pixels", pixels, (size_t)width * (size_t)height * 4);
        } else {
            add_json_text(image, "error", why.message);
        }
    }
}

/* The page draws modules from their own files, which are among those that were just read. */
static bool add_models(call *c)
{
    json_object *models = add_object(c->reply, "models");
    json_object *read = c->watched;
    c->watched = NULL;
    bool ok = read != NULL;
    for (struct lh_entry *file = ok ? lh_table_head(json_object_get_object(read)) : NULL;
         file && ok; file = lh_entry_next(file)) {
        size_t size = 0;
        char *bytes = read_whole(c, lh_entry_k(file), &size);
        ok = bytes != NULL;
        if (ok) {
            add_bytes(c, models, lh_entry_k(file), bytes, size);
        }
        free(bytes);
    }
    return ok;
}

bool call_rules(call *c)
{
    tkn_ruleset *ruleset = load_rules(c);
    if (!ruleset) {
        return false;
    }
    const tkn_description *description = tkn_ruleset_description(ruleset);
    tkn_ruleset_origin origin = tkn_ruleset_get_origin(ruleset);
    if (origin.is_ruleset) {
        add_json_text(c->reply, "ruleset", origin.path);
    }
    add(c->reply, "sets", json_of_sets(description));
    add_images(c, ruleset);
    json_object *formats = add_list(c->reply, "formats");
    tkn_format format;
    for (size_t i = 0; tkn_ruleset_format(ruleset, i, &format); i++) {
        json_object *item = add_object(formats, NULL);
        add_json_text(item, "extension", format.extension);
        add_json_text(item, "name", format.name);
        add(item, "ofRules", json_object_new_boolean(format.of_rules));
    }
    bool ok = add_packed(c, "packed", pack_rules, description) &&
              (!origin.theme || add_packed(c, "theme", pack_theme, origin.theme)) &&
              (description->grid != TKN_GRID_CUBE || add_models(c));
    tkn_ruleset_free(ruleset);
    return ok;
}

bool load_planes(call *c, inputs *loaded)
{
    *loaded = (inputs){.ruleset = load_rules(c)};
    size_t count = loaded->ruleset ? tkn_ruleset_description(loaded->ruleset)->plane_count : 0;
    json_object *paths = member(c->asked, "paths");
    size_t given =
        json_object_is_type(paths, json_type_array) ? json_object_array_length(paths) : 0;
    /* What the rules were read from is not this call's news. */
    c->watched = add_object(c->reply, "watched");
    c->messages = add_list(c->reply, "warnings");
    loaded->maps = count ? calloc(count, sizeof(tkn_terrain_map *)) : NULL;
    bool ok = loaded->maps && (given > 0 || refuse(&c->error, "the call names no map"));
    for (uint32_t i = 0; ok && i < count; i++) {
        const tkn_ruleset_options *reading = &c->project->reading;
        tkn_terrain_map_options options = {sizeof options, i, reading->level, reading->layer,
                                           &c->reporter};
        /* One file may hold every plane. */
        const char *path = text_of(json_object_array_get_idx(paths, i < given ? i : 0));
        loaded->maps[i] = tkn_terrain_map_load(path, loaded->ruleset, &options, &c->error);
        ok = loaded->maps[loaded->map_count++] != NULL;
    }
    return ok && tkn_check_planes(loaded->ruleset, (const tkn_terrain_map *const *)loaded->maps,
                                  &c->error) == TKN_OK;
}

static void add_mesh(call *c, const tkn_mesh *mesh)
{
    const tkn_mesh_info *info = tkn_mesh_get_info(mesh);
    const tkn_grid grid = {.kind = TKN_GRID_MESH, .mesh = mesh};
    json_object *object = add_object(c->reply, "mesh");
    json_object *frame = add_list(object, "frame");
    const double sides[] = {info->left, info->top, info->right, info->bottom};
    for (size_t i = 0; i < COUNT(sides); i++) {
        add(frame, NULL, json_object_new_double(sides[i]));
    }
    json_object *points = add_list(object, "points");
    for (int32_t i = 0; i < info->vertex_count; i++) {
        tkn_position at = tkn_grid_position(&grid, TKN_SITES_VERTICES, (tkn_point){i, 0, 0});
        add(points, NULL, json_object_new_double(at.x));
        add(points, NULL, json_object_new_double(at.y));
    }
    json_object *faces = add_list(object, "faces");
    for (int32_t i = 0; i < info->cell_count; i++) {
        tkn_point corners[TKN_MAX_CORNERS];
        size_t count = tkn_grid_corners(&grid, TKN_SITES_CELLS, (tkn_point){i, 0, 0}, corners);
        json_object *face = add_list(faces, NULL);
        for (size_t corner = 0; corner < count; corner++) {
            add_number(face, NULL, corners[corner].x);
        }
    }
}

static tkn_map *make_live_map(call *c, const inputs *loaded)
{
    const tkn_rules *rules = tkn_ruleset_rules(loaded->ruleset);
    const tkn_terrain_map *first = loaded->maps[0];
    tkn_grid grid = tkn_rules_get_info(rules)->grid;
    grid.mesh = first->mesh;
    tkn_plane held = first->plane;
    const char *seed = text_of(member(c->asked, "seed"));
    size_t context_count = 0;
    for (size_t i = 0; i < loaded->map_count; i++) {
        context_count += loaded->maps[i]->context_count;
    }
    tkn_context *contexts = calloc(context_count + 1, sizeof *contexts);
    for (size_t i = 0, next = 0; contexts && i < loaded->map_count; i++) {
        for (size_t own = 0; own < loaded->maps[i]->context_count; own++) {
            contexts[next++] = loaded->maps[i]->contexts[own];
        }
    }
    tkn_map_options options = {
        .struct_size = sizeof options,
        .bounds =
            tkn_grid_extent(&grid, tkn_rules_plane(rules, 0)->sites, TKN_SITES_CELLS,
                            (tkn_box){held.x, held.y, held.width, held.height, held.z, held.depth}),
        .mesh = first->mesh,
        .seed = seed ? strtoull(seed, NULL, 10) : 0,
        .chunks_only = true,
        .undo_steps = TKN_NONE,
        .contexts = contexts,
        .context_count = context_count};
    tkn_map *map = contexts ? tkn_map_new(rules, &options, &c->error) : NULL;
    free(contexts);
    for (uint32_t i = 0; map && i < loaded->map_count; i++) {
        if (tkn_map_set_array(map, i, &loaded->maps[i]->plane, &c->error) != TKN_OK) {
            tkn_map_free(map);
            map = NULL;
        }
    }
    return map;
}

bool call_map(call *c)
{
    inputs loaded = {0};
    bool ok = load_planes(c, &loaded);
    json_object *stamps = add_object(c->reply, "stamps");
    const tkn_map *saved = ok ? loaded.maps[0]->saved : NULL;
    for (size_t i = 0; ok && i < loaded.map_count; i++) {
        add(stamps, loaded.maps[i]->path, stamp_of(c->project, loaded.maps[i]->path));
        saved = strcmp(loaded.maps[i]->path, loaded.maps[0]->path) == 0 ? saved : NULL;
    }
    tkn_map *made = ok && !saved ? make_live_map(c, &loaded) : NULL;
    ok = (saved || made) && add_packed(c, "saved", pack_map, saved ? saved : made);
    if (ok && loaded.maps[0]->mesh) {
        add_mesh(c, loaded.maps[0]->mesh);
    }
    tkn_map_free(made);
    free_inputs(&loaded);
    return ok;
}
