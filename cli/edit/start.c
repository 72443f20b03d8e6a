/* Settles what the editor is opened on, and checks it before anything listens. */
#include "server.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { ANY_PORT_WILL_DO = -1 };

static bool open_example(project *opened, tkn_error *error)
{
    json_object *folder = add(opened->folders, NULL, absolute_path("tileknit-example", false));
    if (!folder) {
        return refuse(error, "cannot find the current folder: %s", strerror(errno));
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/island.knit.json", text_of(folder));
    add_json_text(opened->start, "rules", path);
    snprintf(path, sizeof path, "%s/island.txt", text_of(folder));
    add(member(opened->start, "maps"), NULL, json_object_new_string(path));
    opened->example = true;
    return true;
}

/* Gives the path, for the caller to keep. */
static json_object *name_file(project *opened, const char *path, tkn_error *error)
{
    json_object *found = absolute_path(path, false);
    if (!found) {
        refuse(error, "%s: cannot find its folder: %s", path, strerror(errno));
        return NULL;
    }
    add(opened->folders, NULL, absolute_path(path, true));
    return json_object_get(add(opened->named, NULL, found));
}

/* MAP, unless it can only be rules. */
static const char *map_of(const arguments *given)
{
    const char *map = given->plain.count > 0 ? given->plain.words[0] : NULL;
    const char *ending = map ? strstr(map, ".knit.json") : NULL;
    ending = map && !ending ? strstr(map, ".theme.json") : ending;
    return ending && !strchr(ending, '/') && !option_text(given, &rules_option) ? NULL : map;
}

static bool open_files(project *opened, const arguments *given, const rules_options *rules,
                       tkn_error *error)
{
    const char *map = map_of(given);
    const char *rules_path = option_text(given, &rules_option);
    rules_path = rules_path ? rules_path : given->plain.words[0];
    bool is_new = option_words(given, &plane_option)->count == 0 &&
                  (!map || (map != rules_path && access(map, F_OK) != 0 && errno == ENOENT));
    json_object *maps = member(opened->start, "maps");
    inputs loaded = {0};
    bool ok = is_new ? (loaded.ruleset = tkn_ruleset_load(rules_path, &rules->options, error)) &&
                           (!map || add(maps, NULL, name_file(opened, map, error)))
                     : load_inputs(given, rules, &loaded, error);
    for (size_t i = 0; ok && i < loaded.map_count; i++) {
        ok = add(maps, NULL, name_file(opened, loaded.maps[i]->path, error)) != NULL;
    }
    /* A saved map only names its rules, and may be saved again under another name. */
    tkn_ruleset_origin origin = tkn_ruleset_get_origin(loaded.ruleset);
    rules_path = origin.theme_path ? origin.theme_path : origin.path;
    ok = ok &&
         add(opened->start, "rules",
             strcmp(rules_path, TKN_BUILT_IN_THEME) == 0 ? json_object_new_string(rules_path)
                                                         : name_file(opened, rules_path, error));
    if (ok && opened->folders && json_object_array_length(opened->folders) == 0) {
        add(opened->folders, NULL, absolute_path("new", true));
    }
    add(opened->start, "isNew", json_object_new_boolean(is_new));
    free_inputs(&loaded);
    return ok;
}

static bool open_project(project *opened, const arguments *given, const rules_options *rules,
                         tkn_error *error)
{
    bool named = given->plain.count > 0 || option_text(given, &rules_option);
    call first = {.project = opened};
    opened->starting = true;
    guard_files(&first);
    bool ok = named ? open_files(opened, given, rules, error) : open_example(opened, error);
    tkn_set_file_access(NULL);
    opened->starting = false;

    const tkn_ruleset_options *reading = &rules->options;
    opened->rules = text_of(member(opened->start, "rules"));
    opened->reading = *reading;
    const char *map = map_of(given);
    opened->reading.map = map && access(map, F_OK) == 0 ? map : NULL;
    if (ok && tkn_editor_of(opened->reading.map)) {
        json_object *fit = add_object(opened->start, "fit");
        add(fit, "map", absolute_path(map, false));
        add_json_text(fit, "level", reading->level);
        add_json_text(fit, "layer", reading->layer);
    }
    add(opened->start, "folder", json_object_get(json_object_array_get_idx(opened->folders, 0)));
    add(opened->start, "example", json_object_new_boolean(opened->example));
    add(opened->start, "hasOptions",
        json_object_new_boolean(reading->sheet || reading->sites || reading->outside ||
                                reading->coordinates || reading->mesh || reading->set));
    return ok;
}

/* Standard output has the address alone. */
static void note_aside(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "%s\n", message);
}

int run_editor(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    screen.reporter.note = note_aside;
    rules_options rules;
    int32_t port = ANY_PORT_WILL_DO;
    uint64_t seed = 0;
    bool has_map = given->plain.count > 0 || option_text(given, &plane_option);
    if ((has_map && !check_input_arguments(given)) ||
        !parse_rules_options(given, &screen.reporter, &rules) ||
        !option_numbers(given, &port_option, 1, 0, UINT16_MAX, &port) ||
        !option_big_number(given, &seed_option, &seed)) {
        return EXIT_USAGE;
    }
    project opened = {.folders = json_object_new_array(),
                      .named = json_object_new_array(),
                      .linked = json_object_new_array(),
                      .start = json_object_new_object()};
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, seed);
    add_json_text(opened.start, "seed", digits);
    add_list(opened.start, "maps");
    tkn_error error = {0};
    if (open_project(&opened, given, &rules, &error)) {
        serve(&opened, port, !option_text(given, &no_open_option), &error);
    }
    json_object_put(opened.folders);
    json_object_put(opened.named);
    json_object_put(opened.linked);
    json_object_put(opened.start);
    return close_console(&screen, &error);
}
