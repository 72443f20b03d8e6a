/* Chooses the reader of a map by its file. */
#include "formats/editing/saved_map.h"
#include "formats/editors/editor.h"
#include "formats/io/paths.h"

typedef struct loaded_map {
    tkn_terrain_map map;
    knit_arena arena;
    tkn_mesh *mesh;
} loaded_map;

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

void tkn_terrain_map_free(tkn_terrain_map *map)
{
    if (map) {
        tkn_world_free((tkn_world *)map->world);
        tkn_map_free((tkn_map *)map->saved);
        tkn_mesh_free(((loaded_map *)map)->mesh);
        knit_arena_free(&((loaded_map *)map)->arena);
    }
}
