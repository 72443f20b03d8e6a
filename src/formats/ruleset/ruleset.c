#include "formats/ruleset/ruleset.h"

#include "formats/io/paths.h"

#include <string.h>

static bool read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    static const tkn_bare_sheet defaults;
    const char *path = ruleset->path;
    if (knit_has_extension(path, ".png")) {
        return knit_read_bare_sheet(ruleset, options->sheet ? options->sheet : &defaults,
                                    options->reporter, error);
    }
    if (!knit_has_extension(path, ".json") && !knit_has_extension(path, ".jsonc")) {
        return KNIT_BAD_INPUT(error, "%s: rules must be a ruleset (.knit.json) or a sheet (.png)",
                              path);
    }
    if (options->sheet) {
        return KNIT_BAD_ARGUMENT(error,
                                 "%s: --layout, --tile-size and the other sheet options are for a "
                                 "bare PNG; a ruleset states those itself",
                                 path);
    }
    return knit_read_ruleset_file(ruleset, options->reporter, error);
}

static bool load(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    ruleset->sites = options->sites;
    if (!read_rules(ruleset, options, error)) {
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
    ruleset->rules = tkn_rules_compile(&ruleset->description, NULL, error);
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

tkn_ruleset *tkn_ruleset_load(const char *path, const tkn_ruleset_options *options,
                              tkn_error *error)
{
    tkn_ruleset_options given;
    if (!(path || KNIT_BAD_ARGUMENT(error, "no path was given")) ||
        !knit_read_options(&given, sizeof given, options, "tkn_ruleset_options", error)) {
        return NULL;
    }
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
    if (ruleset->path && ruleset->planes ? !load(ruleset, &given, error) : !KNIT_NO_MEMORY(error)) {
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
