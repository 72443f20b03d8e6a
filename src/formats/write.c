/* Chooses a writer by a path's extension. */
#include "base/names.h"
#include "formats/editors/editor.h"
#include "formats/gltf/gltf.h"
#include "formats/io/paths.h"
#include "tileknit/editing.h"

#include <string.h>

enum { MAX_SCALE = 64 };

#define ALL_GRIDS KNIT_GRIDS(TKN_GRID_SQUARE, TKN_GRID_MESH)

static const knit_output_format own_formats[] = {
    {".png", "png", knit_write_png, .grids = ALL_GRIDS & ~(1U << TKN_GRID_CUBE)},
    {".csv", "csv", knit_write_csv, .grids = ALL_GRIDS},
    {".json", "json", knit_write_json, .grids = ALL_GRIDS},
    {".gltf", "gltf", knit_write_gltf, .grids = 1U << TKN_GRID_CUBE},
    {".glb", "gltf", knit_write_gltf, .grids = 1U << TKN_GRID_CUBE},
    {".knit", "packed", knit_write_pack, .grids = ALL_GRIDS, .of_rules = true},
    {".h", "packed", knit_write_pack_header, .grids = ALL_GRIDS, .of_rules = true},
    {".knittheme", "packed", knit_write_packed_theme, .grids = 1U << TKN_GRID_SQUARE,
     .of_rules = true},
    {0},
};

/* Ours, then each editor's; NULL past the last. */
static const knit_output_format *format_at(size_t index)
{
    const knit_editor *const *editor = knit_editors;
    for (const knit_output_format *list = own_formats; list;
         list = *editor ? (*editor++)->formats : NULL) {
        for (; list->extension; list++) {
            if (index-- == 0) {
                return list;
            }
        }
    }
    return NULL;
}

bool tkn_ruleset_format(const tkn_ruleset *ruleset, size_t index, tkn_format *format)
{
    const knit_output_format *each = NULL;
    for (size_t i = 0; ruleset && format && (each = format_at(i)); i++) {
        if (each->grids >> ruleset->grid.kind & 1 &&
            (ruleset->theme || each->write != knit_write_packed_theme) && index-- == 0) {
            *format = (tkn_format){each->extension, each->name, each->of_rules};
            return true;
        }
    }
    return false;
}

/* Each word follows a space, and is followed by one. */
static void list_once(char *list, size_t size, const char *word)
{
    char spaced[32] = "";
    knit_append(spaced, sizeof spaced, " %s ", word);
    if (!strstr(list, spaced)) {
        knit_append(list, size, "%s", spaced + (*list != '\0'));
    }
}

static int without_last_space(const char *list)
{
    return *list ? (int)strlen(list) - 1 : 0;
}

static bool check_holds(const knit_output_format *chosen, const knit_writer *writer,
                        const char *path)
{
    const knit_grid_choice *grid = &writer->ruleset->grid;
    char others[256] = "";
    const knit_output_format *each = NULL;
    for (size_t i = 0; (each = format_at(i)); i++) {
        if (each->grids >> grid->kind & 1 && each->of_rules == !writer->map) {
            list_once(others, sizeof others, each->extension);
        }
    }
    return chosen->grids >> grid->kind & 1 ||
           KNIT_BAD_ARGUMENT(writer->error, "%s: %s cannot hold a %s grid, which goes to%.*s", path,
                             chosen->extension, grid->name, without_last_space(others), others);
}

static bool check_format_name(const char *name, tkn_error *error)
{
    char known[256] = "";
    const knit_output_format *each = NULL;
    for (size_t i = 0; name && (each = format_at(i)); i++) {
        if (knit_same_name(each->name, name)) {
            return true;
        }
        list_once(known, sizeof known, each->name);
    }
    return !name || KNIT_BAD_ARGUMENT(error, "unknown format \"%s\"; the formats are%.*s", name,
                                      without_last_space(known), known);
}

/* With a map, a format for maps comes before one for rules that has the same extension. */
static const knit_output_format *format_of(const char *path, const char *name, bool has_map,
                                           tkn_error *error)
{
    const knit_output_format *best = NULL;
    const knit_output_format *each = NULL;
    int best_score = -1;
    char known[256] = "";
    for (size_t i = 0; (each = format_at(i)); i++) {
        bool named =
            name ? knit_same_name(each->name, name) : path && each->claims && each->claims(path);
        if ((!has_map && !each->of_rules) || (each->by_name && !named)) {
            continue;
        }
        int score = 2 * named + !each->of_rules;
        if (path && knit_has_extension(path, each->extension) && score > best_score) {
            best = each;
            best_score = score;
        }
        list_once(known, sizeof known, each->extension);
    }
    if (!best) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "%s: the extension picks an output's format, and must be one of%.*s",
                       path ? path : "NULL", without_last_space(known), known);
    }
    return check_format_name(name, error) ? best : NULL;
}

tkn_status tkn_check_output_path(const char *path, const char *format, tkn_error *error)
{
    return format_of(path, format, true, error) ? TKN_OK : TKN_ERROR_ARGUMENT;
}

/* The file that --into names is there to be replaced. */
static bool protect(knit_writer *writer, const char *input)
{
    const char *into = writer->options->into;
    return !input || (into && knit_same_file(input, into)) ||
           knit_outputs_protect(&writer->outputs, input, writer->error);
}

bool knit_open_writer(knit_writer *writer, const tkn_ruleset *ruleset, const tkn_tile_map *map,
                      const tkn_write_options *options, tkn_error *error)
{
    *writer = (knit_writer){.map = map,
                            .ruleset = ruleset,
                            .rules = ruleset->rules,
                            .options = options,
                            .outputs = {.reporter = options->reporter},
                            .error = error};
    bool ok = protect(writer, ruleset->mesh_path);
    for (size_t i = 0; ok && i < ruleset->inputs.count; i++) {
        ok = protect(writer, ((const char *const *)ruleset->inputs.items)[i]);
    }
    for (size_t i = 0; ok && i < ruleset->description.sheet_count; i++) {
        ok = protect(writer, ruleset->sheets[i].image);
        const knit_modules *modules = ruleset->modules[i];
        for (size_t file = 0; ok && modules && file < knit_modules_file_count(modules); file++) {
            ok = protect(writer, knit_modules_file(modules, file));
        }
    }
    for (size_t i = 0; ok && map && i < map->input_count; i++) {
        ok = protect(writer, map->inputs[i]);
    }
    return ok;
}

static bool note_lost_data(const knit_output_format *chosen, const knit_writer *writer,
                           const char *path)
{
    if (tkn_rules_tile_with_data(writer->rules, 0) &&
        (knit_same_name(chosen->name, "ldtk") || knit_same_name(chosen->name, "rpgmaker"))) {
        knit_note(writer->options->reporter,
                  "%s: the tiles' collision, tags and properties are not in it", path);
    }
    return true;
}

bool knit_write_path(knit_writer *writer, const char *path)
{
    const knit_output_format *chosen =
        format_of(path, writer->options->format, writer->map != NULL, writer->error);
    return chosen && check_holds(chosen, writer, path) &&
           (!writer->options->into || chosen->takes_into ||
            KNIT_BAD_ARGUMENT(writer->error,
                              "%s: --into updates an editor's tileset, and this is not one",
                              path)) &&
           chosen->write(writer, path) && note_lost_data(chosen, writer, path);
}

bool knit_close_writer(knit_writer *writer, bool ok)
{
    return knit_outputs_finish(&writer->outputs, ok, writer->error);
}

tkn_status knit_write_all(const tkn_ruleset *ruleset, const tkn_tile_map *map,
                          const tkn_write_options *options, knit_file_writer *write_extra,
                          const char *extra, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_write_options given;
    if (!knit_read_options(&given, sizeof given, options, "tkn_write_options", error)) {
        return error->status;
    }
    if (!ruleset || (!given.paths && (given.path_count > 0 || !extra)) || given.scale < 0 ||
        given.scale > MAX_SCALE) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "writing needs a map or rules, their paths, and a scale from 1 to %d",
                       MAX_SCALE);
        return error->status;
    }
    given.scale = given.scale ? given.scale : 1;
    knit_writer writer;
    bool ok = knit_open_writer(&writer, ruleset, map, &given, error);
    for (size_t i = 0; ok && i < given.path_count; i++) {
        ok = knit_write_path(&writer, given.paths[i]);
    }
    ok = ok && (!extra || write_extra(&writer, extra));
    return knit_close_writer(&writer, ok) ? TKN_OK : error->status;
}

tkn_status tkn_tile_map_write(const tkn_tile_map *map, const tkn_write_options *options,
                              tkn_error *error)
{
    return knit_write_all(map ? map->ruleset : NULL, map, options, NULL, NULL, error);
}

tkn_status tkn_ruleset_write(const tkn_ruleset *ruleset, const tkn_write_options *options,
                             tkn_error *error)
{
    return knit_write_all(ruleset, NULL, options, NULL, NULL, error);
}
