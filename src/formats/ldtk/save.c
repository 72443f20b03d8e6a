/* Writes a project back, to its own place or another. */
#include "formats/io/files.h"
#include "formats/io/paths.h"
#include "formats/ldtk/project.h"

#include <stdlib.h>
#include <string.h>

typedef struct moving {
    knit_ldtk_project *project;
    const char *to;
} moving;

static bool move_path(const moving *m, json_object *text)
{
    knit_ldtk_project *project = m->project;
    const char *written = json_object_get_string(text);
    if (!*written || *written == '/' || strchr(written, ':')) {
        return true;
    }
    const char *target = knit_path_from_file(&project->arena, project->file.path, written);
    const char *moved = NULL;
    return (target || KNIT_NO_MEMORY(project->error)) &&
           knit_path_for_file(&project->arena, m->to, target, &moved, project->error) &&
           (json_object_set_string(text, moved) || KNIT_NO_MEMORY(project->error));
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Paths are under keys such as "relPath", and in the values of fields of the type FilePath. The
 * parser limits how deep a file nests. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool move_paths(const moving *m, const knit_json *node, bool is_path, bool in_field)
{
    bool ok = !is_path || !knit_json_is(node, json_type_string) || move_path(m, node->value);
    for (size_t i = 0; ok && knit_json_is(node, json_type_array) && i < knit_json_length(node);
         i++) {
        knit_json item = knit_json_item(node, i);
        ok = move_paths(m, &item, is_path, in_field);
    }
    const char *type = knit_ldtk_text(node->value, "__type");
    in_field |= type && (strcmp(type, "FilePath") == 0 || strcmp(type, "Array<FilePath>") == 0);
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(node, &cursor, &member);) {
        const char *key = member.key;
        ok = move_paths(
            m, &member,
            strcmp(key, "relPath") == 0 || ends_with(key, "RelPath") ||
                (in_field && (strcmp(key, "__value") == 0 || strcmp(key, "params") == 0)),
            in_field);
    }
    return ok;
}

static bool is_in_place(const knit_ldtk_project *project, const char *path)
{
    return knit_same_file(project->file.path, path);
}

bool knit_ldtk_move(knit_ldtk_project *project, const char *path)
{
    if (is_in_place(project, path)) {
        return true;
    }
    const char *twin =
        knit_path_from_file(&project->arena, project->file.path, knit_file_name(path));
    bool ok = twin || KNIT_NO_MEMORY(project->error);
    bool same_folder = ok && knit_same_file(twin, path);
    moving m = {project, path};
    for (size_t i = 0; ok && i < project->level_count; i++) {
        knit_ldtk_level *level = &project->levels[i];
        ok = knit_ldtk_load_level(project, level) &&
             (same_folder || !level->file.root || move_paths(&m, &level->node, false, false));
    }
    return ok &&
           (same_folder || move_paths(&m, &(knit_json){.value = project->file.root}, false, false));
}

static bool save_file(const knit_ldtk_file *file, const char *path, knit_outputs *outputs,
                      tkn_error *error)
{
    knit_bytes text = {0};
    knit_output output;
    bool ok = (!file->as_read || knit_read_file(file->path, KNIT_ANY_FILE, &text, error)) &&
              knit_output_open(outputs, path, KNIT_NAMED, &output, error);
    if (ok) {
        knit_ldtk_print_json(&output, file->root, file->as_read, text.data);
        ok = knit_output_close_readable(&output, KNIT_JSON_FILE, true, error);
    }
    free(text.data);
    return ok;
}

/* As in the editor, a project's levels are in a folder of its own name. */
static bool copy_level(knit_ldtk_project *project, const knit_ldtk_level *level, const char *path,
                       knit_outputs *outputs)
{
    const char *name = knit_file_name(path);
    const char *folder =
        knit_format(&project->arena, "%.*s", (int)(knit_extension(path) - path), path);
    const char *copy =
        folder ? knit_format(&project->arena, "%s/%s", folder, knit_file_name(level->file.path))
               : NULL;
    if (!copy || !json_object_set_string(json_object_object_get(level->entry, "externalRelPath"),
                                         copy + (name - path))) {
        return KNIT_NO_MEMORY(project->error);
    }
    return knit_outputs_make_folder(outputs, copy, project->error) &&
           knit_outputs_protect(outputs, level->file.path, project->error) &&
           save_file(&level->file, copy, outputs, project->error);
}

bool knit_ldtk_save(knit_ldtk_project *project, const char *path, knit_outputs *outputs)
{
    bool in_place = is_in_place(project, path);
    bool ok = true;
    for (size_t i = 0; ok && i < project->level_count; i++) {
        const knit_ldtk_file *file = &project->levels[i].file;
        if (file->root && !in_place) {
            ok = copy_level(project, &project->levels[i], path, outputs);
        } else if (file->root && !json_object_equal(file->root, file->as_read)) {
            ok = save_file(file, file->path, outputs, project->error);
        }
    }
    return ok && save_file(&project->file, path, outputs, project->error);
}
