#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Such a map holds every plane, and names its rules. */
static bool is_complete(const char *map)
{
    const char *extension = map ? strrchr(map, '.') : NULL;
    return tkn_editor_of(map) || (extension && strcasecmp(extension, ".knitmap") == 0);
}

bool check_input_arguments(const arguments *given)
{
    const char *name = given->command->name;
    if (given->plain.count > 1) {
        return usage_error(given, "%s takes one map, but \"%s\" follows \"%s\"", name,
                           given->plain.words[1], given->plain.words[0]);
    }
    if (given->plain.count == 0 && !option_text(given, &plane_option)) {
        return usage_error(given, "%s needs a map", name);
    }
    /* Only an editor's map is JSON, so loading will say what is wrong with one that is broken. */
    const char *map = given->plain.count > 0 ? given->plain.words[0] : "";
    const char *extension = strrchr(map, '.');
    return option_text(given, &rules_option) || is_complete(map) ||
           (extension && strcasecmp(extension, ".json") == 0) ||
           usage_error(
               given,
               "%s needs --rules: a ruleset, an editor's tileset, or a PNG sheet with --layout",
               name);
}

static const char *rules_path(const arguments *given)
{
    const char *rules = option_text(given, &rules_option);
    return rules ? rules : given->plain.words[0];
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

/* --plane names some of the planes. MAP is the first of the rest, or all of them if it is
 * complete. */
static bool assign_paths(const arguments *given, const tkn_description *description,
                         const char **paths, tkn_error *error)
{
    const char *rules = rules_path(given);
    const word_list *named = option_words(given, &plane_option);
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
    const char *further = is_complete(map) ? map : NULL;
    for (size_t plane = 0; plane < description->plane_count; plane++) {
        if (!paths[plane] && !map && !further) {
            return wrong_planes(error, "%s has a plane \"%s\"; give its map with --plane %s=FILE",
                                rules, description->planes[plane].name,
                                description->planes[plane].name);
        }
        if (!paths[plane]) {
            paths[plane] = map ? map : further;
            map = NULL;
        }
    }
    return !map || wrong_planes(error, "%s: every plane already has its map from --plane", map);
}

bool load_inputs(const arguments *given, const rules_options *rules, inputs *loaded,
                 tkn_error *error)
{
    const tkn_reporter *reporter = rules->options.reporter;
    tkn_ruleset_options reading = rules->options;
    reading.map = given->plain.count > 0 ? given->plain.words[0] : NULL;
    *loaded = (inputs){.ruleset = tkn_ruleset_load(rules_path(given), &reading, error)};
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
        tkn_terrain_map_options options = {sizeof options, i, reading.level, reading.layer,
                                           reporter};
        tkn_terrain_map *map = tkn_terrain_map_load(paths[i], loaded->ruleset, &options, error);
        loaded->maps[loaded->map_count++] = map;
        ok = map &&
             (!option_text(given, &fix_transitions_option) ||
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

int write_rules(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    rules_options rules;
    const char *into = option_text(given, &into_option);
    const word_list *outputs = option_words(given, &output_option);
    tkn_write_options writing = {.struct_size = sizeof writing,
                                 .paths =
                                     outputs->count ? (const char *const *)outputs->words : &into,
                                 .path_count = outputs->count ? outputs->count : 1,
                                 .format = option_text(given, &format_option),
                                 .into = into,
                                 .reporter = &screen.reporter};
    if (!(given->plain.count == 1 ||
          usage_error(given, "%s takes one file of rules", given->command->name)) ||
        !(outputs->count > 0 || into ||
          usage_error(given, "%s needs an output, with -o", given->command->name)) ||
        !parse_rules_options(given, &screen.reporter, &rules)) {
        return EXIT_USAGE;
    }
    tkn_error error = {0};
    tkn_ruleset *ruleset = tkn_ruleset_load(given->plain.words[0], &rules.options, &error);
    if (ruleset) {
        tkn_ruleset_write(ruleset, &writing, &error);
    }
    tkn_ruleset_free(ruleset);
    return close_console(&screen, &error);
}
