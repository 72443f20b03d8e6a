#include "formats/ruleset/ruleset.h"

#include "formats/editors/editor.h"
#include "formats/gltf/gltf.h"
#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <string.h>

bool knit_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    static const tkn_bare_sheet defaults;
    const char *path = ruleset->path;
    if (knit_has_extension(path, ".png")) {
        tkn_bare_sheet sheet = options->sheet ? *options->sheet : defaults;
        sheet.grid = sheet.grid ? sheet.grid : options->mesh ? "mesh" : "square";
        int slot = knit_rpg_whole_sheet(path, &sheet);
        if (slot >= 0) {
            return knit_rpg_read_sheet(ruleset, slot, options, error);
        }
        return knit_read_bare_sheet(ruleset, &sheet, options->reporter, error);
    }
    ruleset->editor = knit_editor_of(path);
    bool packed = knit_has_extension(path, ".knit");
    if (!ruleset->editor && !packed && !knit_has_extension(path, ".json") &&
        !knit_has_extension(path, ".jsonc")) {
        return KNIT_BAD_INPUT(error,
                              "%s: rules must be a ruleset (.knit.json), a sheet (.png), packed "
                              "rules (.knit), or a file of Tiled, LDtk, Godot or RPG Maker",
                              path);
    }
    if (options->sheet) {
        return KNIT_BAD_ARGUMENT(error,
                                 "%s: --layout, --tile-size and the other sheet options are for a "
                                 "bare PNG; other rules state those themselves",
                                 path);
    }
    if (options->set && !ruleset->editor) {
        return KNIT_BAD_ARGUMENT(error, "%s: --set picks among the sets in an editor's file", path);
    }
    return ruleset->editor ? ruleset->editor->read_rules(ruleset, options, error)
           : packed        ? knit_read_pack(ruleset, error)
                           : knit_read_ruleset_file(ruleset, options->reporter, error);
}

static bool override_grid(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                          tkn_error *error)
{
    if (options->coordinates) {
        ruleset->description.coordinates = *options->coordinates;
    }
    if (options->mesh && ruleset->grid.kind != TKN_GRID_MESH) {
        return KNIT_BAD_ARGUMENT(
            error, "%s: its grid is %s, so it cannot go on the mesh %s; give it \"grid\": \"mesh\"",
            ruleset->path, ruleset->grid.name, options->mesh);
    }
    return !options->mesh ||
           (ruleset->mesh_path = knit_copy_string(&ruleset->arena, options->mesh)) ||
           KNIT_NO_MEMORY(error);
}

bool knit_compile_ruleset(tkn_ruleset *ruleset, tkn_error *error)
{
    ruleset->rules = knit_trace_sheets(ruleset, error)
                         ? tkn_rules_compile(&ruleset->description, NULL, error)
                         : NULL;
    if (!ruleset->rules) {
        /* A bare sheet's one layer and set are not places that its user wrote. */
        static const char only_set[] = "layers[0].sets[0]: ";
        size_t length = sizeof only_set - 1;
        if (error && ruleset->bare && strncmp(error->message, only_set, length) == 0) {
            memmove(error->message, error->message + length, sizeof error->message - length);
        }
        knit_error_prefix(error, "%s", ruleset->path);
    }
    return ruleset->rules != NULL;
}

static bool load(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    ruleset->sites = options->sites;
    bool was_read = knit_read_rules(ruleset, options, error);
    ruleset->sites = NULL;
    const knit_editor *of_map = was_read && options->map ? knit_editor_of(options->map) : NULL;
    if (!was_read || (of_map && of_map->fit_rules && !of_map->fit_rules(ruleset, options, error)) ||
        !override_grid(ruleset, options, error)) {
        return false;
    }
    ruleset->description.quarter_tiles |= options->quarter_tiles;
    for (size_t i = 0; i < ruleset->description.plane_count; i++) {
        tkn_plane_description *plane = &ruleset->planes[i];
        if (options->outside &&
            !knit_parse_outside(ruleset, options->outside, &plane->outside, error)) {
            knit_error_prefix(error, "--outside");
            return false;
        }
    }
    return knit_compile_ruleset(ruleset, error);
}

bool knit_add_input(tkn_ruleset *ruleset, const char *path, tkn_error *error)
{
    const char **added = KNIT_ADD(&ruleset->arena, &ruleset->inputs, const char *);
    return (added && (*added = knit_copy_string(&ruleset->arena, path))) || KNIT_NO_MEMORY(error);
}

tkn_ruleset *knit_new_ruleset(const char *path, tkn_error *error)
{
    knit_arena arena = {0};
    tkn_ruleset *ruleset = KNIT_NEW(&arena, tkn_ruleset, 1);
    if (!ruleset) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    ruleset->arena = arena;
    ruleset->path = knit_copy_string(&ruleset->arena, path);
    ruleset->planes = KNIT_NEW(&ruleset->arena, tkn_plane_description, 1);
    ruleset->description = (tkn_description){
        .struct_size = sizeof(tkn_description), .planes = ruleset->planes, .plane_count = 1};
    knit_set_grid(ruleset, TKN_GRID_SQUARE);
    if (!((ruleset->path && ruleset->planes) || KNIT_NO_MEMORY(error)) ||
        !knit_add_input(ruleset, path, error)) {
        tkn_ruleset_free(ruleset);
        return NULL;
    }
    return ruleset;
}

tkn_ruleset *knit_load_rules(const char *path, const tkn_ruleset_options *options, tkn_error *error)
{
    tkn_ruleset *ruleset = knit_new_ruleset(path, error);
    if (ruleset && !load(ruleset, options, error)) {
        tkn_ruleset_free(ruleset);
        return NULL;
    }
    return ruleset;
}

void tkn_ruleset_free(tkn_ruleset *ruleset)
{
    if (!ruleset) {
        return;
    }
    for (size_t i = 0; i < ruleset->description.sheet_count; i++) {
        knit_image_free(&ruleset->art[i].image);
        knit_modules_free(ruleset->modules[i]);
    }
    tkn_rules_free(ruleset->rules);
    knit_arena_free(&ruleset->arena);
}

const tkn_rules *tkn_ruleset_rules(const tkn_ruleset *ruleset)
{
    return ruleset ? ruleset->rules : NULL;
}

const tkn_description *tkn_ruleset_description(const tkn_ruleset *ruleset)
{
    return ruleset ? &ruleset->description : NULL;
}
