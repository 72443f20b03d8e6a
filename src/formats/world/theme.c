/* Loads a theme with its rules and its heightmap. */
#include "formats/world/theme.h"

#include "formats/io/built_in.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "tileknit/editing.h"

#include <string.h>
#include <unistd.h>

static bool read_heightmap(const knit_reader *reader, const char *path, tkn_heightmap *heightmap)
{
    knit_image image;
    if (!knit_png_read(path, &image, NULL, reader->error)) {
        return false;
    }
    size_t count = (size_t)image.width * (size_t)image.height;
    uint16_t *values = KNIT_READER_NEW(reader, uint16_t, count);
    for (size_t i = 0; values && i < count; i++) {
        knit_pixel pixel = image.pixels[i];
        int64_t light = pixel.red + pixel.green + pixel.blue;
        values[i] = (uint16_t)(light * pixel.alpha * UINT16_MAX / (3 * 255 * 255));
    }
    *heightmap = (tkn_heightmap){values, image.width, image.height, heightmap->sea_level};
    knit_image_free(&image);
    return values && knit_add_input(reader->ruleset, path, reader->error);
}

static bool check_version(const knit_json *root)
{
    int32_t version = 0;
    return knit_read_integer(root, "tileknit_theme", 1, INT32_MAX, &version) &&
           (version > 0 ||
            KNIT_JSON_FAIL(root, "this is not a theme, which is an object with the key "
                                 "\"tileknit_theme\": 1 that names its ruleset in \"rules\"")) &&
           (version == 1 ||
            KNIT_JSON_FAIL(root, "it is in format %d, and this tileknit reads format 1; upgrade",
                           version));
}

static tkn_ruleset *load_rules(const char *path, const knit_json *root,
                               const tkn_reporter *reporter)
{
    knit_json rules = knit_json_key(root, "rules");
    knit_json set = knit_json_key(root, "set");
    const char *written = NULL;
    tkn_ruleset_options options = {.struct_size = sizeof options, .reporter = reporter};
    if (!check_version(root) || !knit_json_string(&rules, &written) ||
        !(written || KNIT_JSON_EXPECTED(&rules, "the path of a ruleset")) ||
        !knit_json_string(&set, &options.set)) {
        return NULL;
    }
    knit_arena scratch = {0};
    const char *found = knit_path_from_file(&scratch, path, written);
    tkn_ruleset *ruleset =
        found || KNIT_NO_MEMORY(root->error) ? knit_load_rules(found, &options, root->error) : NULL;
    knit_arena_free(&scratch);
    if (!ruleset) {
        knit_json_place_error(&rules);
    }
    return ruleset;
}

static bool fit_rules(tkn_ruleset *ruleset, bool built_in, tkn_error *error)
{
    /* An editor keeps corner terrain on vertices, but its tiles serve as well on the dual grid. */
    for (size_t i = 0; ruleset->editor && i < ruleset->description.plane_count; i++) {
        tkn_plane_description *plane = &ruleset->planes[i];
        plane->sites = plane->sites == TKN_SITES_VERTICES ? TKN_SITES_CELLS : plane->sites;
    }
    /* A sheet with pixels and no image is written beside any map that needs it. */
    for (size_t i = 0; built_in && i < ruleset->description.sheet_count; i++) {
        ruleset->sheets[i].image = NULL;
    }
    return (ruleset->grid.kind == TKN_GRID_SQUARE && !ruleset->description.quarter_tiles) ||
           KNIT_BAD_INPUT(error, "a world needs rules on the square grid, without quarter_tiles");
}

static tkn_theme *read_all(knit_theme_reader *r, const knit_json *root, const char *heightmap)
{
    tkn_ruleset *ruleset = r->reader.ruleset;
    tkn_error *error = r->reader.error;
    tkn_theme *theme = KNIT_READER_NEW(&r->reader, tkn_theme, 1);
    const char *own_heightmap = NULL;
    size_t own_input = ruleset->inputs.count;
    if (!theme || !fit_rules(ruleset, strcmp(r->path, TKN_BUILT_IN_THEME) == 0, error) ||
        !knit_add_input(ruleset, r->path, error) ||
        !knit_read_theme(r, root, &theme->world, &own_heightmap) || !knit_add_collages(r) ||
        tkn_check_theme(ruleset->rules, &theme->world, error) != TKN_OK) {
        knit_error_prefix(error, "%s", r->path);
        return NULL;
    }
    ruleset->theme = &theme->world;
    ruleset->theme_path = ((const char **)ruleset->inputs.items)[own_input];
    theme->ruleset = ruleset;
    theme->rules = ruleset->rules;
    heightmap = heightmap ? heightmap : own_heightmap;
    return !heightmap || read_heightmap(&r->reader, heightmap, &theme->world.land.heightmap) ? theme
                                                                                             : NULL;
}

tkn_theme *tkn_theme_load(const char *path, const tkn_theme_options *options, tkn_error *error)
{
    tkn_error unwanted;
    knit_json root = {.error = error ? error : &unwanted};
    tkn_theme_options given;
    path = path ? path : TKN_BUILT_IN_THEME;
    if (!knit_read_options(&given, sizeof given, options, "tkn_theme_options", root.error) ||
        !knit_json_read(path, &root.value, root.error)) {
        return NULL;
    }
    tkn_ruleset *ruleset = load_rules(path, &root, given.reporter);
    tkn_theme *theme = NULL;
    if (ruleset) {
        knit_theme_reader r = {
            .reader = {.ruleset = ruleset, .reporter = given.reporter, .error = root.error},
            .path = path};
        theme = read_all(&r, &root, given.heightmap);
    } else {
        knit_error_prefix(root.error, "%s", path);
    }
    json_object_put(root.value);
    if (!theme) {
        tkn_ruleset_free(ruleset);
    }
    return theme;
}

void tkn_theme_free(tkn_theme *theme)
{
    if (theme) {
        tkn_ruleset_free((tkn_ruleset *)theme->ruleset);
    }
}

static bool copy_file(knit_outputs *outputs, const char *folder, const knit_built_in_file *file,
                      tkn_error *error)
{
    const char *path = knit_format(&outputs->arena, "%s/%s", folder, file->name);
    knit_output output;
    if (!(path || KNIT_NO_MEMORY(error)) ||
        !(access(path, F_OK) != 0 ||
          KNIT_FAIL(error, TKN_ERROR_FILE, "%s: it is already there; choose another folder",
                    path)) ||
        !knit_outputs_make_folder(outputs, path, error) ||
        !knit_output_open(outputs, path, KNIT_NAMED, &output, error)) {
        return false;
    }
    knit_write(&output, file->bytes, file->size);
    return knit_output_close(&output, true, error);
}

tkn_status tkn_theme_copy_built_in(const char *folder, const tkn_reporter *reporter,
                                   tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    knit_outputs outputs = {.reporter = reporter};
    bool ok = (folder && *folder) || KNIT_BAD_ARGUMENT(error, "no folder was given");
    for (size_t i = 0; ok && knit_built_in_at(i); i++) {
        ok = copy_file(&outputs, folder, knit_built_in_at(i), error);
    }
    return knit_outputs_finish(&outputs, ok, error) ? TKN_OK : error->status;
}
