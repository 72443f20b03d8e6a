/* How Godot's files refer to each other. */
#include "formats/godot/document.h"
#include "formats/io/files.h"
#include "formats/io/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROOT "res://"

static const char *beside(knit_gd *gd, const char *file, const char *written)
{
    const char *path = knit_gd_allocated(gd, knit_path_from_file(gd->arena, file, written));
    return path ? path : "";
}

/* Looks for `name` from the file's folder and from each one above it. */
static const char *find_upwards(knit_gd *gd, const char *file, const char *name)
{
    char folder[PATH_MAX];
    const char *near = beside(gd, file, name);
    if (access(near, F_OK) == 0) {
        return near;
    }
    if (!realpath(beside(gd, file, "."), folder)) {
        return NULL;
    }
    for (char *slash = NULL; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        const char *path = beside(gd, knit_gd_format(gd, "%s/", folder), name);
        if (access(path, F_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

const char *knit_gd_project_of(knit_gd *gd, const char *path)
{
    return find_upwards(gd, path, "project.godot");
}

int knit_gd_version_of(knit_gd *gd, const char *project)
{
    knit_bytes text = {0};
    knit_gd_check(gd, knit_read_file(project, KNIT_ANY_FILE, &text, gd->error));
    const char *at = text.data ? strstr(text.data, "config_version") : NULL;
    double number = 0;
    int version = at && knit_gd_next_number(&at, &number) && number < 5 ? 3 : 4;
    free(text.data);
    return version;
}

static bool has_tag(const knit_gd_section *section, const char *tag)
{
    return strcmp(section->tag, tag) == 0;
}

/* Decoding takes memory, and most values can be ruled out as they are written. */
static bool has_text(knit_gd *gd, const knit_gd_property *property, const char *text)
{
    const char *written = property ? property->value : "";
    return (strstr(written, text) || strchr(written, '\\')) &&
           strcmp(knit_gd_text(gd, property), text) == 0;
}

static knit_gd_section *find_resource(knit_gd *gd, const knit_gd_document *document,
                                      const char *tag, const char *key, const char *value)
{
    knit_gd_section *section = document->sections;
    while (section &&
           !(has_tag(section, tag) && has_text(gd, knit_gd_attribute(section, key), value))) {
        section = section->next;
    }
    return section;
}

knit_gd_section *knit_gd_named(knit_gd *gd, const knit_gd_property *property)
{
    if (!property || knit_gd_is(property, "null")) {
        return NULL;
    }
    knit_gd_section *section = find_resource(
        gd, property->section->document, *property->value == 'E' ? "ext_resource" : "sub_resource",
        "id", knit_gd_text(gd, property));
    if (!section) {
        knit_gd_refuse(gd, property, "the file declares no %.60s", property->value);
    }
    return section;
}

const char *knit_gd_file_of(knit_gd *gd, const knit_gd_section *external)
{
    const char *file = external->document->path;
    const char *written = knit_gd_text(gd, knit_gd_attribute(external, "path"));
    if (strncmp(written, ROOT, strlen(ROOT)) != 0) {
        return beside(gd, file, written);
    }
    written += strlen(ROOT);
    /* Away from its project, the root is the nearest folder from which the path leads somewhere. */
    const char *project = knit_gd_project_of(gd, file);
    const char *found = project ? NULL : find_upwards(gd, file, written);
    return found ? found : beside(gd, project ? project : file, written);
}

knit_gd_section *knit_gd_resolve(knit_gd *gd, const knit_gd_property *property)
{
    knit_gd_section *section = knit_gd_named(gd, property);
    if (!section || !has_tag(section, "ext_resource") || gd->failed) {
        return section;
    }
    const knit_gd_document *document = knit_gd_load(gd, knit_gd_file_of(gd, section));
    const char *path = section->document->path;
    if (!document) {
        knit_error_prefix(gd->error, "%s%s needs %s", path,
                          knit_gd_project_of(gd, path) ? ""
                                                       : ", which has no project.godot above it,",
                          knit_gd_text(gd, knit_gd_attribute(section, "path")));
    }
    return knit_gd_section_of(document, "resource");
}

static const char *relative_path(knit_gd *gd, const char *from, const char *file)
{
    const char *relative = "";
    return !gd->failed && knit_gd_check(
                              gd, knit_path_for_file(gd->arena, from, file, &relative, gd->error))
               ? relative
               : "";
}

const char *knit_gd_res_path(knit_gd *gd, const char *project, const char *file)
{
    const char *relative = relative_path(gd, project, file);
    return strncmp(relative, "../", 3) == 0 ? NULL : knit_gd_format(gd, ROOT "%s", relative);
}

const char *knit_gd_refer(knit_gd *gd, knit_gd_document *document, const char *type,
                          const char *res_path)
{
    const knit_gd_section *found = find_resource(gd, document, "ext_resource", "path", res_path);
    const char *id = found ? knit_gd_text(gd, knit_gd_attribute(found, "id")) : "";
    bool old = document->version == 3;
    for (unsigned number = 1; !found && !gd->failed; number++) {
        id = knit_gd_format(gd, "%u", number);
        if (!find_resource(gd, document, "ext_resource", "id", id)) {
            const char *path = knit_gd_quote(gd, res_path);
            found = knit_gd_add_section(
                gd, document,
                old ? knit_gd_format(gd, "[ext_resource path=%s type=\"%s\" id=%s]", path, type, id)
                    : knit_gd_format(gd, "[ext_resource type=\"%s\" path=%s id=\"%s\"]", type, path,
                                     id));
        }
    }
    return old ? knit_gd_format(gd, "ExtResource( %s )", id)
               : knit_gd_format(gd, "ExtResource(%s)", knit_gd_quote(gd, id));
}

bool knit_gd_move(knit_gd *gd, knit_gd_document *document, const char *path)
{
    const char *folder = beside(gd, path, ".");
    if (access(folder, F_OK) != 0 || knit_same_file(folder, beside(gd, document->path, "."))) {
        return !gd->failed;
    }
    for (knit_gd_section *section = document->sections; section; section = section->next) {
        knit_gd_property *written = knit_gd_attribute(section, "path");
        if (has_tag(section, "ext_resource") && written && !strstr(written->value, "://")) {
            written->value =
                knit_gd_quote(gd, relative_path(gd, path, knit_gd_file_of(gd, section)));
        }
    }
    document->path = path;
    return !gd->failed;
}
