#include "formats/editing/saved_map.h"

#include "formats/io/files.h"
#include "formats/io/json.h"
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"
#include "map/map.h"
#include "tileknit/editing.h"

#include <json-c/json_tokener.h>
#include <stdlib.h>
#include <string.h>

/* A game may keep any text there, which then says nothing to us. */
static bool read_note(const char *path, knit_bytes *bytes, knit_json *note)
{
    char text[TKN_NOTE_SIZE];
    if (!knit_read_file(path, KNIT_ANY_FILE, bytes, note->error)) {
        return false;
    }
    if (tkn_map_peek_note(bytes->data, bytes->size, text, note->error) != TKN_OK) {
        knit_error_prefix(note->error, "%s", path);
        return false;
    }
    note->value = json_tokener_parse(text);
    return true;
}

/* Leaves a result that is already set. With a `file`, the text is a path from there. */
static bool take_noted(knit_arena *arena, const knit_json *note, const char *key, const char *file,
                       const char **result)
{
    knit_json node = knit_json_key(note, key);
    if (*result || !knit_json_is(&node, json_type_string)) {
        return true;
    }
    const char *text = json_object_get_string(node.value);
    *result = file && strcmp(text, TKN_BUILT_IN_THEME) != 0 ? knit_path_from_file(arena, file, text)
                                                            : knit_copy_string(arena, text);
    return *result || KNIT_NO_MEMORY(note->error);
}

bool knit_follow_saved(knit_arena *arena, const char *path, const char **rules,
                       tkn_ruleset_options *options, tkn_error *error)
{
    knit_bytes bytes = {0};
    knit_json note = {.error = error};
    options->map = NULL;
    bool ok =
        read_note(path, &bytes, &note) && take_noted(arena, &note, "rules", path, rules) &&
        take_noted(arena, &note, "map", path, &options->map) &&
        take_noted(arena, &note, "level", NULL, &options->level) &&
        take_noted(arena, &note, "layer", NULL, &options->layer) &&
        (*rules ||
         KNIT_BAD_INPUT(error, "%s: it does not name its rules; give them with --rules", path));
    json_object_put(note.value);
    free(bytes.data);
    return ok;
}

static bool find_noted_mesh(knit_map_reader *reader, const knit_json *note)
{
    knit_json size = knit_json_key(note, "mesh_size");
    if (!knit_json_pair(&size, "[width, height]", 0, INT32_MAX, &reader->plane.width,
                        &reader->plane.height)) {
        knit_error_prefix(reader->error, "%s", reader->path);
        return false;
    }
    return knit_find_mesh(reader);
}

static bool generate_noted_world(knit_map_reader *reader, const knit_json *world)
{
    const tkn_world_theme *theme = reader->ruleset->theme;
    if (!theme) {
        knit_warn(reader->reporter, "%s: its places and doodads are left out, since %s is no theme",
                  reader->path, reader->ruleset->path);
        return true;
    }
    const char *shapes[] = {tkn_land_shape_name(0), tkn_land_shape_name(1), tkn_land_shape_name(2),
                            NULL};
    tkn_theme_changes changes = {.shape = TKN_NONE};
    tkn_world_options options = {.struct_size = sizeof options};
    knit_json seed = knit_json_key(world, "seed");
    const char *digits = "0";
    if (!knit_json_string(&seed, &digits) ||
        !knit_read_integer(world, "width", 0, TKN_MAX_WORLD_SIZE, &options.width) ||
        !knit_read_integer(world, "height", 0, TKN_MAX_WORLD_SIZE, &options.height) ||
        !knit_read_choice(world, "shape", shapes, &changes.shape) ||
        !knit_read_integer(world, "land", 0, 100, &changes.share) ||
        !knit_read_integer(world, "region_size", 0, INT32_MAX, &changes.region_size) ||
        !knit_read_integer(world, "river_spacing", 0, INT32_MAX, &changes.river_spacing)) {
        return false;
    }
    options.seed = strtoull(digits, NULL, 10);
    changes.share *= TKN_WHOLE / 100;
    changes.has_shape = changes.shape != TKN_NONE;
    tkn_world_theme changed = *theme;
    if (tkn_world_theme_change(&changed, &changes, reader->error) != TKN_OK) {
        return false;
    }
    reader->world = tkn_world_generate(reader->ruleset->rules, &changed, &options, reader->error);
    return reader->world != NULL;
}

/* A row at a time, since the plane may be narrower than the values that a map gives. */
static bool copy_saved_plane(knit_map_reader *reader)
{
    const tkn_map *saved = reader->saved;
    tkn_box bounds = saved->options.bounds;
    if (!reader->mesh && (!bounds.width || !bounds.height ||
                          (!bounds.depth && saved->info.grid.kind == TKN_GRID_CUBE))) {
        return KNIT_BAD_INPUT(reader->error, "the map is endless, and this needs one with bounds");
    }
    tkn_box box = saved->planes[reader->plane_index].space->box;
    size_t width = (size_t)box.width;
    int32_t depth = (int32_t)knit_max(box.depth, 1);
    if (!knit_begin_plane(reader, width, (size_t)box.height, (size_t)depth)) {
        return false;
    }
    reader->plane.x = box.x;
    reader->plane.y = box.y;
    reader->plane.z = box.z;
    tkn_terrain_id *row = KNIT_NEW(&reader->arena, tkn_terrain_id, width);
    bool ok = row || KNIT_NO_MEMORY(reader->error);
    for (int32_t i = 0; ok && i < box.height * depth; i++) {
        tkn_box line = {box.x, box.y + i % box.height, box.width, 1, box.z + i / box.height, 1};
        ok = tkn_map_read_terrain(saved, reader->plane_index, line, row, width, reader->error) ==
             TKN_OK;
        for (size_t x = 0; ok && x < width; x++) {
            knit_set_value(reader, (size_t)i * width + x, row[x]);
        }
    }
    size_t count = saved->options.context_count;
    reader->contexts = (knit_list){(void *)saved->options.contexts, count, count};
    return ok;
}

bool knit_read_saved_map(knit_map_reader *reader)
{
    knit_bytes bytes = {0};
    knit_json note = {.error = reader->error};
    bool ok = read_note(reader->path, &bytes, &note) &&
              (reader->ruleset->grid.kind != TKN_GRID_MESH || find_noted_mesh(reader, &note));
    if (ok) {
        tkn_map_options options = {.struct_size = sizeof options,
                                   .mesh = reader->mesh,
                                   .chunks_only = true,
                                   .undo_steps = TKN_NONE};
        knit_json world = knit_json_key(&note, "world");
        reader->saved =
            tkn_map_open(reader->ruleset->rules, bytes.data, bytes.size, &options, reader->error);
        ok = reader->saved && copy_saved_plane(reader) &&
             (reader->plane_index > 0 || !knit_json_is(&world, json_type_object) ||
              generate_noted_world(reader, &world));
        if (!ok) {
            knit_error_prefix(reader->error, "%s", reader->path);
        }
    }
    json_object_put(note.value);
    free(bytes.data);
    return ok;
}
