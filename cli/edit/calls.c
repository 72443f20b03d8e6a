/* Takes a call apart, and answers those that write or are small. */
#include "server.h"
#include "tileknit/sheets.h"

#include <json-c/json_tokener.h>
#include <json-c/linkhash.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool refuse(tkn_error *error, const char *format, ...)
{
    if (error) {
        va_list values;
        va_start(values, format);
        vsnprintf(error->message, sizeof error->message, format, values);
        va_end(values);
        error->status = TKN_ERROR_FILE;
    }
    return false;
}

const char *text_of(const json_object *value)
{
    return json_object_is_type(value, json_type_string)
               ? json_object_get_string((json_object *)value)
               : NULL;
}

json_object *member(const json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

json_object *add(json_object *to, const char *key, json_object *value)
{
    if (to && value &&
        (key ? json_object_object_add(to, key, value) : json_object_array_add(to, value)) == 0) {
        return value;
    }
    json_object_put(value);
    return NULL;
}

json_object *add_list(json_object *to, const char *key)
{
    return add(to, key, json_object_new_array());
}

json_object *add_object(json_object *to, const char *key)
{
    return add(to, key, json_object_new_object());
}

void add_number(json_object *to, const char *key, int64_t number)
{
    add(to, key, json_object_new_int64(number));
}

void add_bytes(call *c, json_object *to, const char *key, const void *bytes, size_t size)
{
    json_object *place = add_object(to, key);
    add_number(place, "at", ftell(c->reply_files));
    add_number(place, "size", (int64_t)size);
    fwrite(bytes, 1, size, c->reply_files);
}

/* The call's `path`, which must end in one of these. */
static const char *path_of(call *c, const char *const *extensions)
{
    const char *path = text_of(member(c->asked, "path"));
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (; dot && *extensions; extensions++) {
        if (strcasecmp(dot, *extensions) == 0) {
            return path;
        }
    }
    refuse(&c->error, "%s: the editor has no use for such a file", path ? path : "");
    return NULL;
}

static bool call_start(call *c)
{
    return add(c->reply, "start", json_object_get(c->project->start)) != NULL;
}

static bool call_changes(call *c)
{
    json_object *paths = member(c->asked, "paths");
    size_t count =
        json_object_is_type(paths, json_type_array) ? json_object_array_length(paths) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *path = text_of(json_object_array_get_idx(paths, i));
        if (path) {
            add(c->watched, path, signature_of(c->project, path));
        }
    }
    return true;
}

static bool call_read(call *c)
{
    const char *path = path_of(c, (const char *[]){".json", ".jsonc", NULL});
    size_t size = 0;
    add(c->reply, "stamp", path ? stamp_of(c->project, path) : NULL);
    char *bytes = path ? read_whole(c, path, &size) : NULL;
    if (bytes) {
        add_bytes(c, c->reply, "bytes", bytes, size);
    }
    free(bytes);
    return bytes != NULL;
}

static bool call_write(call *c)
{
    const char *path = path_of(c, (const char *[]){".json", ".jsonc", ".png", ".knitmap", NULL});
    size_t size = 0;
    const char *bytes = path ? sent_file(c, path, &size) : NULL;
    if (!bytes) {
        return path && refuse(&c->error, "%s: nothing came to be written", path);
    }
    /* A sheet that is dropped from the editor's own folder is already there. */
    json_object *sent = json_object_get(member(c->asked, "files"));
    json_object_object_del(c->asked, "files");
    size_t old_size = 0;
    char *old = read_whole(c, path, &old_size);
    bool same = old && old_size == size && memcmp(old, bytes, size) == 0;
    free(old);
    json_object_put(sent);
    c->error.status = TKN_OK;
    return same ? add(c->written, path, json_object_new_boolean(true)) != NULL
                : tkn_file_write(path, bytes, size, &c->error) == TKN_OK;
}

/* One plane of the page's map, to a file of terrain. */
static bool call_save_plane(call *c)
{
    const char *path = text_of(member(c->asked, "path"));
    uint64_t plane = json_object_get_uint64(member(c->asked, "plane"));
    inputs loaded = {0};
    bool ok = load_planes(c, &loaded) &&
              ((path && plane < loaded.map_count) || refuse(&c->error, "there is no such plane")) &&
              tkn_terrain_map_write(loaded.maps[plane], loaded.ruleset, path, &c->error) == TKN_OK;
    free_inputs(&loaded);
    return ok;
}

static bool call_export(call *c)
{
    const char *path = text_of(member(c->asked, "path"));
    inputs loaded = {0};
    tkn_tile_map *map = NULL;
    if (load_planes(c, &loaded) && (path || refuse(&c->error, "an export needs a path"))) {
        tkn_tile_map_options solving = {.struct_size = sizeof solving,
                                        .planes = (const tkn_terrain_map *const *)loaded.maps,
                                        .plane_count = loaded.map_count,
                                        .reporter = &c->reporter};
        map = tkn_tile_map_solve(loaded.ruleset, &solving, &c->error);
    }
    tkn_write_options writing = {.struct_size = sizeof writing,
                                 .paths = &path,
                                 .path_count = 1,
                                 .format = text_of(member(c->asked, "format")),
                                 .scale = json_object_get_int(member(c->asked, "scale")),
                                 .reporter = &c->reporter};
    bool of_rules = json_object_get_boolean(member(c->asked, "ofRules"));
    bool ok = map && (of_rules ? tkn_ruleset_write(loaded.ruleset, &writing, &c->error)
                               : tkn_tile_map_write(map, &writing, &c->error)) == TKN_OK;
    tkn_tile_map_free(map);
    free_inputs(&loaded);
    return ok;
}

static void add_readings(json_object *list, const tkn_reading *readings, size_t count)
{
    for (const tkn_reading *reading = readings; reading < readings + count; reading++) {
        json_object *item = add_object(list, NULL);
        add_json_text(item, "layout", reading->layout->name);
        add_json_text(item, "bits", reading->bits);
        add_number(item, "tileWidth", reading->tile_width);
        add_number(item, "tileHeight", reading->tile_height);
        add_number(item, "margin", reading->margin);
        add_number(item, "spacing",
                   tkn_layout_spacing(reading->layout, reading->tile_width, reading->spacing));
        add_number(item, "column", reading->origin.column);
        add_number(item, "row", reading->origin.row);
        add_number(item, "columns", reading->columns);
        add(item, "doubtful", json_object_new_boolean(reading->doubtful));
        add(item, "overlapping", json_object_new_boolean(reading->layout->overlapping));
        add(item, "subtiles", json_object_new_boolean(reading->layout->form == TKN_FORM_SUBTILES));
    }
}

static bool call_identify(call *c)
{
    const char *path = path_of(c, (const char *[]){".png", NULL});
    const project *opened = c->project;
    const tkn_bare_sheet *known =
        path && strcmp(path, opened->rules) == 0 ? opened->reading.sheet : NULL;
    tkn_identification *found = path ? tkn_sheet_identify(path, known, &c->error) : NULL;
    if (!found) {
        return false;
    }
    add_number(c->reply, "width", found->image_width);
    add_number(c->reply, "height", found->image_height);
    add_readings(add_list(c->reply, "sets"), found->sets, found->set_count);
    add_readings(add_list(c->reply, "others"), found->others, found->other_count);
    tkn_identification_free(found);
    return true;
}

static void keep_warning(void *user, const char *message)
{
    add(((call *)user)->messages, NULL, json_object_new_string(message));
}

static void run_call(call *c, bool (*run)(call *c))
{
    c->messages = add_list(c->reply, "warnings");
    c->watched = add_object(c->reply, "watched");
    c->written = json_object_new_object();
    c->reporter = (tkn_reporter){.warn = keep_warning, .user = c};
    guard_files(c);
    bool ok = run(c);
    tkn_set_file_access(NULL);
    json_object *stamps = add_object(c->reply, "written");
    if (ok && c->written) {
        for (struct lh_entry *file = lh_table_head(json_object_get_object(c->written)); file;
             file = lh_entry_next(file)) {
            add(stamps, lh_entry_k(file), stamp_of(c->project, lh_entry_k(file)));
        }
    } else {
        add_json_text(c->reply, "error", c->error.status ? c->error.message : "out of memory");
    }
    json_object_put(c->written);
}

static char *join_reply(json_object *json, const char *files, size_t files_size, size_t *size)
{
    size_t length = 0;
    const char *text = json_object_to_json_string_length(json, JSON_C_TO_STRING_PLAIN, &length);
    char *reply = text ? malloc(*size = length + 1 + files_size) : NULL;
    if (reply) {
        memcpy(reply, text, length + 1);
        memcpy(reply + length + 1, files, files_size);
    }
    return reply;
}

char *answer_call(project *opened, const char *name, const char *body, size_t size,
                  size_t *reply_size)
{
    static const struct {
        const char *name;
        bool (*run)(call *c);
    } calls[] = {{"start", call_start},      {"changes", call_changes},
                 {"rules", call_rules},      {"map", call_map},
                 {"read", call_read},        {"write", call_write},
                 {"export", call_export},    {"save-plane", call_save_plane},
                 {"identify", call_identify}};
    enum { MAX_JSON = 1 << 20 };
    size_t which = 0;
    while (which < COUNT(calls) && strcmp(calls[which].name, name) != 0) {
        which++;
    }
    size_t length = strlen(body);
    size_t start = length < size ? length + 1 : size;
    char *files = NULL;
    size_t files_size = 0;
    call c = {.project = opened,
              .asked = length <= MAX_JSON ? json_tokener_parse(body) : NULL,
              .files = body + start,
              .files_size = size - start,
              .reply = json_object_new_object(),
              .reply_files = open_memstream(&files, &files_size)};
    bool ok = which < COUNT(calls) && json_object_is_type(c.asked, json_type_object) && c.reply &&
              c.reply_files;
    if (ok) {
        run_call(&c, calls[which].run);
    }
    ok = c.reply_files && fclose(c.reply_files) == 0 && ok;
    char *reply = ok ? join_reply(c.reply, files, files_size, reply_size) : NULL;
    free(files);
    json_object_put(c.asked);
    json_object_put(c.reply);
    return reply;
}
