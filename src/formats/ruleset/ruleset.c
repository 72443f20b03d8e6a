#include "formats/ruleset/ruleset.h"

#include "formats/gltf/gltf.h"

#include <string.h>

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
    return ruleset->rules && knit_drop_small_images(ruleset, error);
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
