/* Chooses the reader of rules by their file, and applies the caller's options. */
#include "formats/editors/editor.h"
#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"

static bool read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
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

static bool load(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    ruleset->sites = options->sites;
    bool was_read = read_rules(ruleset, options, error);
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

tkn_ruleset *knit_load_rules(const char *path, const tkn_ruleset_options *options, tkn_error *error)
{
    tkn_ruleset *ruleset = knit_new_ruleset(path, error);
    if (ruleset && !load(ruleset, options, error)) {
        tkn_ruleset_free(ruleset);
        return NULL;
    }
    return ruleset;
}
