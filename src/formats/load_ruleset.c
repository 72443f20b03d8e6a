/* Finds the rules behind a path: its own, or those that a theme or a saved map names. */
#include "formats/editing/saved_map.h"
#include "formats/io/paths.h"
#include "tileknit/editing.h"
#include "tileknit/themes.h"

#include <string.h>
#include <strings.h>

static bool is_theme(const char *path)
{
    static const char ending[] = ".theme.json";
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

static tkn_ruleset *load_theme_rules(const char *path, const tkn_ruleset_options *given,
                                     tkn_error *error)
{
    if (given->sheet || given->sites || given->outside || given->coordinates || given->mesh ||
        given->quarter_tiles || given->set) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "%s: a theme's rules are read as they are written, so leave out the options "
                       "that change rules",
                       path);
        return NULL;
    }
    tkn_theme_options options = {.struct_size = sizeof options, .reporter = given->reporter};
    tkn_theme *theme = tkn_theme_load(path, &options, error);
    /* The theme lives in its ruleset. */
    return theme ? (tkn_ruleset *)theme->ruleset : NULL;
}

tkn_ruleset *tkn_ruleset_load(const char *path, const tkn_ruleset_options *options,
                              tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_ruleset_options given;
    if (!(path || KNIT_BAD_ARGUMENT(error, "no path was given")) ||
        !knit_read_options(&given, sizeof given, options, "tkn_ruleset_options", error)) {
        return NULL;
    }
    knit_arena scratch = {0};
    const char *own = knit_has_extension(path, ".knitmap") ? NULL : path;
    const char *saved = own ? given.map : path;
    bool found = !saved || !knit_has_extension(saved, ".knitmap") ||
                 knit_follow_saved(&scratch, saved, &own, &given, error);
    tkn_ruleset *ruleset =
        found && own ? (is_theme(own) ? load_theme_rules : knit_load_rules)(own, &given, error)
                     : NULL;
    if (!ruleset && found && own != path) {
        knit_error_prefix(error, "%s: its rules", path);
    }
    knit_arena_free(&scratch);
    return ruleset;
}

tkn_ruleset_origin tkn_ruleset_get_origin(const tkn_ruleset *ruleset)
{
    return !ruleset
               ? (tkn_ruleset_origin){0}
               : (tkn_ruleset_origin){.path = ruleset->path,
                                      .is_ruleset = !ruleset->editor && !ruleset->bare &&
                                                    !knit_has_extension(ruleset->path, ".png") &&
                                                    !knit_has_extension(ruleset->path, ".knit"),
                                      .theme_path = ruleset->theme_path,
                                      .theme = ruleset->theme};
}
