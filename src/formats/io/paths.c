#include "formats/io/paths.h"

#include "base/names.h"
#include "formats/io/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *knit_format(knit_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : knit_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        knit_append_list(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

const char *knit_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *knit_extension(const char *path)
{
    const char *dot = strrchr(knit_file_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool knit_has_extension(const char *path, const char *extension)
{
    return knit_same_name(knit_extension(path), extension);
}

static int folder_length(const char *path)
{
    return (int)(knit_file_name(path) - path);
}

char *knit_path_from_file(knit_arena *arena, const char *file, const char *written)
{
    int folder = written[0] == '/' ? 0 : folder_length(file);
    char *path = knit_format(arena, "%.*s%s", folder, file, written);
    for (char *at = path ? path + folder : NULL; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return path;
}

char *knit_path_beside(knit_arena *arena, const char *path, const char *name, const char *extension)
{
    int stem = (int)(knit_extension(path) - path);
    char *beside = knit_format(arena, "%.*s.%s%s", stem, path, name, extension);
    for (char *at = beside ? beside + stem : NULL; at && (at = strpbrk(at, "/\\:*?\"<>|"));) {
        *at = '_';
    }
    return beside;
}

static bool is_plain_text(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return false;
        }
    }
    return knit_utf8_prefix(text, strlen(text)) == strlen(text);
}

/* Resolves as many of a path's folders as exist, and gives the rest of it; NULL if none does. */
static const char *resolve_folders(const char *path, char resolved[PATH_MAX])
{
    for (int length = folder_length(path);; length--) {
        char folder[PATH_MAX];
        if ((length == 0 || path[length - 1] == '/') &&
            snprintf(folder, sizeof folder, "%.*s.", length, path) < PATH_MAX &&
            realpath(folder, resolved)) {
            return path + length;
        }
        if (length == 0) {
            return NULL;
        }
    }
}

bool knit_path_for_file(knit_arena *arena, const char *file, const char *target,
                        const char **relative, tkn_error *error)
{
    char from[PATH_MAX + 1];
    char to[PATH_MAX];
    const char *folder = knit_format(arena, "%.*s.", folder_length(file), file);
    const char *rest = resolve_folders(target, to);
    if (!folder) {
        return KNIT_NO_MEMORY(error);
    }
    if (!rest || !realpath(folder, from)) {
        return KNIT_FAIL(error, TKN_ERROR_FILE, "%s: cannot find the way to %s: %s", file, target,
                         strerror(errno));
    }
    knit_append(from, sizeof from, "%s", from[1] ? "/" : "");
    const char *full = knit_format(arena, "%s%s%s", to, to[1] ? "/" : "", rest);
    size_t shared = 0;
    for (size_t i = 0; full && from[i] && from[i] == full[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    *relative = full ? full + shared : NULL;
    for (const char *at = from + shared; *relative && (at = strchr(at, '/')); at++) {
        *relative = knit_format(arena, "../%s", *relative);
    }
    /* Qt reads a leading colon as a resource, and "name:" as a URL's scheme. */
    if (*relative && (*relative)[strcspn(*relative, ":/")] == ':') {
        *relative = knit_format(arena, "./%s", *relative);
    }
    if (!*relative) {
        return KNIT_NO_MEMORY(error);
    }
    return is_plain_text(*relative) ||
           KNIT_BAD_INPUT(error, "%s: it cannot refer to %s, whose path is not plain UTF-8 text",
                          file, target);
}
