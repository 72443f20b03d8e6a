#include "formats/maps/maps.h"

#include "formats/editing/saved_map.h"
#include "formats/editors/editor.h"
#include "formats/io/paths.h"

typedef struct loaded_map {
    tkn_terrain_map map;
    knit_arena arena;
    tkn_mesh *mesh;
} loaded_map;

bool knit_begin_plane(knit_map_reader *reader, size_t width, size_t height, size_t depth)
{
    if (width == 0 || height == 0) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map has no cells", reader->path);
    }
    if (width > KNIT_MAX_MAP_CELLS / height / depth) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map is %zux%zu; the limit is %d cells",
                              reader->path, width, height * depth, KNIT_MAX_MAP_CELLS);
    }
    bool wide = reader->ruleset->description.terrain_count > UINT8_MAX;
    reader->values = knit_alloc(&reader->arena, width * height * depth, wide ? 2 : 1);
    reader->plane = (tkn_plane){.values = wide ? NULL : reader->values,
                                .wide_values = wide ? reader->values : NULL,
                                .width = (int32_t)width,
                                .height = (int32_t)height,
                                .depth = (int32_t)depth};
    return reader->values || KNIT_NO_MEMORY(reader->error);
}

static bool read_map(knit_map_reader *reader)
{
    const char *path = reader->path;
    const knit_editor *editor = knit_editor_of(path);
    if (editor) {
        return editor->read_map(reader);
    }
    if (knit_has_extension(path, ".csv") || knit_has_extension(path, ".tsv")) {
        return knit_read_csv_map(reader);
    }
    if (knit_has_extension(path, ".json")) {
        return knit_refuse_as_map(path, reader->error);
    }
    if (knit_has_extension(path, ".png")) {
        return knit_read_png_map(reader);
    }
    if (knit_has_extension(path, ".vox")) {
        return knit_read_vox_map(reader);
    }
    if (knit_has_extension(path, ".knitmap")) {
        return knit_read_saved_map(reader);
    }
    /* A pipe such as /dev/stdin has no extension. */
    if (knit_has_extension(path, ".txt") || knit_has_extension(path, "")) {
        return knit_read_text_map(reader);
    }
    return KNIT_BAD_INPUT(
        reader->error, "%s: a map must be .txt, .csv, .png, .vox, .knitmap or an editor's%s", path,
        knit_has_extension(path, ".obj") ? "; a mesh goes with one, by --mesh" : "");
}

tkn_terrain_map *tkn_terrain_map_load(const char *path, const tkn_ruleset *ruleset,
                                      const tkn_terrain_map_options *options, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_terrain_map_options given;
    if (!knit_read_options(&given, sizeof given, options, "tkn_terrain_map_options", error)) {
        return NULL;
    }
    if (!path || !ruleset || given.plane >= ruleset->description.plane_count) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "loading a map needs a path, a ruleset and one of its planes");
        return NULL;
    }
    knit_map_reader reader = {.ruleset = ruleset,
                              .level = given.level,
                              .layer = given.layer,
                              .reporter = given.reporter,
                              .error = error,
                              .plane_index = given.plane};
    loaded_map *loaded = KNIT_NEW(&reader.arena, loaded_map, 1);
    reader.path = knit_copy_string(&reader.arena, path);
    if (!(loaded && reader.path ? read_map(&reader) : KNIT_NO_MEMORY(error)) ||
        (ruleset->grid.kind == TKN_GRID_MESH && !reader.saved && !knit_lay_over_mesh(&reader))) {
        tkn_world_free(reader.world);
        tkn_map_free(reader.saved);
        tkn_mesh_free(reader.mesh);
        knit_arena_free(&reader.arena);
        return NULL;
    }
    *loaded =
        (loaded_map){{sizeof loaded->map, reader.plane, reader.path, reader.mesh,
                      reader.contexts.items, reader.contexts.count, reader.saved, reader.world},
                     reader.arena,
                     reader.mesh};
    return &loaded->map;
}

tkn_status tkn_terrain_map_fix_transitions(tkn_terrain_map *map, const tkn_ruleset *ruleset,
                                           uint32_t plane, const tkn_reporter *reporter,
                                           tkn_error *error)
{
    if (!knit_check_size(map, sizeof *map, "tkn_terrain_map", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_plane values = map ? map->plane : (tkn_plane){0};
    tkn_terrain_edit edit = {.plane = plane,
                             .values = (uint8_t *)values.values,
                             .wide_values = (uint16_t *)values.wide_values,
                             .width = values.width,
                             .height = values.height,
                             .depth = values.depth,
                             .mesh = map ? map->mesh : NULL};
    size_t changed = 0;
    tkn_status status = tkn_fix_transitions(tkn_ruleset_rules(ruleset), &edit, &changed, error);
    if (map && status == TKN_OK) {
        knit_note(reporter, "%s: put in-between terrain in %zu place%s%s", map->path, changed,
                  changed == 1 ? "" : "s",
                  changed ? ""
                          : "; it goes only between the colours of a Wang set that share no tile");
    }
    return status;
}

void tkn_terrain_map_free(tkn_terrain_map *map)
{
    if (map) {
        tkn_world_free((tkn_world *)map->world);
        tkn_map_free((tkn_map *)map->saved);
        tkn_mesh_free(((loaded_map *)map)->mesh);
        knit_arena_free(&((loaded_map *)map)->arena);
    }
}
