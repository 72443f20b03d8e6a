#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool check_input_arguments(const arguments *given)
{
    const char *name = given->command->name;
    if (given->plain.count > 1) {
        return usage_error(given, "%s takes one map, but \"%s\" follows \"%s\"", name,
                           given->plain.words[1], given->plain.words[0]);
    }
    if (given->plain.count == 0 && !option_text(given, OPTION_PLANE)) {
        return usage_error(given, "%s needs a map", name);
    }
    return option_text(given, OPTION_RULES) ||
           usage_error(given, "%s needs --rules: a ruleset, or a PNG sheet with --layout", name);
}

static bool __attribute__((format(printf, 2, 3)))
wrong_planes(tkn_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = TKN_ERROR_ARGUMENT;
    return false;
}

/* --plane names some of the planes, and MAP is the first of the rest. */
static bool assign_paths(const arguments *given, const tkn_description *description,
                         const char **paths, tkn_error *error)
{
    const char *rules = option_text(given, OPTION_RULES);
    const word_list *named = &given->given[OPTION_PLANE];
    for (size_t i = 0; i < named->count; i++) {
        const char *word = named->words[i];
        size_t length = strcspn(word, "=");
        size_t plane = 0;
        for (; plane < description->plane_count; plane++) {
            const char *name = description->planes[plane].name;
            if (name && strlen(name) == length && strncasecmp(name, word, length) == 0) {
                break;
            }
        }
        if (plane == description->plane_count || !word[length]) {
            wrong_planes(error, "--plane %s: expected NAME=FILE, and %s names %s", word, rules,
                         description->planes->name ? "the planes" : "no \"planes\"");
            for (plane = 0; description->planes->name && plane < description->plane_count;
                 plane++) {
                size_t used = strlen(error->message);
                snprintf(error->message + used, sizeof error->message - used, "%s %s",
                         plane ? "," : "", description->planes[plane].name);
            }
            return false;
        }
        paths[plane] = word + length + 1;
    }
    const char *map = given->plain.count > 0 ? given->plain.words[0] : NULL;
    for (size_t plane = 0; plane < description->plane_count; plane++) {
        if (!paths[plane] && !map) {
            return wrong_planes(error, "%s has a plane \"%s\"; give its map with --plane %s=FILE",
                                rules, description->planes[plane].name,
                                description->planes[plane].name);
        }
        if (!paths[plane]) {
            paths[plane] = map;
            map = NULL;
        }
    }
    return !map || wrong_planes(error, "%s: every plane already has its map from --plane", map);
}

bool load_inputs(const arguments *given, const rules_options *rules, inputs *loaded,
                 tkn_error *error)
{
    const tkn_reporter *reporter = rules->options.reporter;
    *loaded = (inputs){
        .ruleset = tkn_ruleset_load(option_text(given, OPTION_RULES), &rules->options, error)};
    if (!loaded->ruleset) {
        return false;
    }
    const tkn_description *description = tkn_ruleset_description(loaded->ruleset);
    const char **paths = calloc(description->plane_count, sizeof(const char *));
    loaded->maps = calloc(description->plane_count, sizeof(tkn_terrain_map *));
    bool ok = paths && loaded->maps;
    if (!ok) {
        *error = (tkn_error){TKN_ERROR_MEMORY, "out of memory"};
    }
    ok = ok && assign_paths(given, description, paths, error);
    for (uint32_t i = 0; ok && i < description->plane_count; i++) {
        tkn_terrain_map *map = tkn_terrain_map_load(paths[i], loaded->ruleset, i, reporter, error);
        loaded->maps[loaded->map_count++] = map;
        ok = map &&
             (!option_text(given, OPTION_FIX_TRANSITIONS) ||
              tkn_terrain_map_fix_transitions(map, loaded->ruleset, i, reporter, error) == TKN_OK);
    }
    free(paths);
    return ok && tkn_check_planes(loaded->ruleset, (const tkn_terrain_map *const *)loaded->maps,
                                  error) == TKN_OK;
}

void free_inputs(inputs *loaded)
{
    for (size_t i = 0; i < loaded->map_count; i++) {
        tkn_terrain_map_free(loaded->maps[i]);
    }
    free(loaded->maps);
    tkn_ruleset_free(loaded->ruleset);
}
