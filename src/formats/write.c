/* Chooses a writer by a path's extension. */
#include "formats/gltf/gltf.h"
#include "formats/io/paths.h"
#include "formats/tiled/tiled.h"

enum { MAX_SCALE = 64 };

typedef struct format {
    const char *extension;
    bool (*write)(knit_writer *writer, const char *path);
    tkn_grid_kind first, last; /* the grids that it can hold; a picture also takes meshes */
} format;

static const format formats[] = {
    {".png", knit_write_png, TKN_GRID_SQUARE, TKN_GRID_TRIANGLE_SIDEWAYS},
    {".csv", knit_write_csv, TKN_GRID_SQUARE, TKN_GRID_MESH},
    {".json", knit_write_json, TKN_GRID_SQUARE, TKN_GRID_MESH},
    {".tmx", knit_write_tmx, TKN_GRID_SQUARE, TKN_GRID_HEX_FLAT},
    {".tmj", knit_write_tmj, TKN_GRID_SQUARE, TKN_GRID_HEX_FLAT},
    {".gltf", knit_write_gltf, TKN_GRID_CUBE, TKN_GRID_CUBE},
    {".glb", knit_write_gltf, TKN_GRID_CUBE, TKN_GRID_CUBE},
};

static bool holds(const format *chosen, tkn_grid_kind kind)
{
    return (kind >= chosen->first && kind <= chosen->last) ||
           (kind == TKN_GRID_MESH && chosen->write == knit_write_png);
}

static bool check_holds(const format *chosen, const tkn_ruleset *ruleset, const char *path,
                        tkn_error *error)
{
    char others[128] = "";
    for (size_t i = 0; i < KNIT_COUNT(formats); i++) {
        knit_append(others, sizeof others, holds(&formats[i], ruleset->grid.kind) ? " %s" : "%.0s",
                    formats[i].extension);
    }
    return holds(chosen, ruleset->grid.kind) ||
           KNIT_BAD_ARGUMENT(error, "%s: %s cannot hold a %s grid, which goes to%s", path,
                             chosen->extension, ruleset->grid.name, others);
}

static const format *format_of(const char *path, tkn_error *error)
{
    char known[128] = "";
    for (size_t i = 0; i < KNIT_COUNT(formats); i++) {
        if (path && knit_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
        knit_append(known, sizeof known, " %s", formats[i].extension);
    }
    knit_set_error(error, TKN_ERROR_ARGUMENT,
                   "%s: the extension picks an output's format, and must be one of%s",
                   path ? path : "NULL", known);
    return NULL;
}

tkn_status tkn_check_output_path(const char *path, tkn_error *error)
{
    return format_of(path, error) ? TKN_OK : TKN_ERROR_ARGUMENT;
}

static bool protect_inputs(knit_writer *writer)
{
    const tkn_ruleset *ruleset = writer->map->ruleset;
    bool ok = knit_outputs_protect(&writer->outputs, ruleset->path, writer->error) &&
              (!ruleset->mesh_path ||
               knit_outputs_protect(&writer->outputs, ruleset->mesh_path, writer->error));
    for (size_t i = 0; ok && i < ruleset->description.sheet_count; i++) {
        ok = knit_outputs_protect(&writer->outputs, ruleset->sheets[i].image, writer->error);
        const knit_modules *modules = ruleset->modules[i];
        for (size_t file = 0; ok && modules && file < knit_modules_file_count(modules); file++) {
            ok = knit_outputs_protect(&writer->outputs, knit_modules_file(modules, file),
                                      writer->error);
        }
    }
    for (size_t i = 0; ok && i < writer->map->input_count; i++) {
        ok = knit_outputs_protect(&writer->outputs, writer->map->inputs[i], writer->error);
    }
    return ok;
}

tkn_status tkn_tile_map_write(const tkn_tile_map *map, const tkn_write_options *options,
                              tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_write_options given;
    if (!knit_read_options(&given, sizeof given, options, "tkn_write_options", error)) {
        return error->status;
    }
    if (!map || !given.paths || given.scale < 0 || given.scale > MAX_SCALE) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "writing needs a map, its paths, and a scale from 1 to %d", MAX_SCALE);
        return error->status;
    }
    given.scale = given.scale ? given.scale : 1;
    knit_writer writer = {.map = map,
                          .rules = map->ruleset->rules,
                          .options = &given,
                          .outputs = {.reporter = given.reporter},
                          .error = error};
    bool ok = protect_inputs(&writer);
    for (size_t i = 0; ok && i < given.path_count; i++) {
        const format *chosen = format_of(given.paths[i], error);
        ok = chosen && check_holds(chosen, map->ruleset, given.paths[i], error) &&
             chosen->write(&writer, given.paths[i]);
    }
    ok = ok && knit_progress(given.reporter, "finishing", 1, 1, error);
    return knit_outputs_finish(&writer.outputs, ok, error) ? TKN_OK : error->status;
}
