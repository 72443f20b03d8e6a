/* Keeps the tools within the folders that the editor was opened on, and off files that the page
 * has not seen. */
#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

json_object *absolute_path(const char *path, bool folder_only)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    char found[2 * PATH_MAX];
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= PATH_MAX ||
        !realpath(folder, found)) {
        return NULL;
    }
    if (!folder_only) {
        size_t length = found[1] ? strlen(found) : 0;
        snprintf(found + length, sizeof found - length, "/%s", name);
    }
    return json_object_new_string(found);
}

/* Where a path leads once every link is followed, whether or not there is a file there yet. */
static json_object *target_of(const char *path)
{
    char found[PATH_MAX];
    return realpath(path, found) ? json_object_new_string(found) : absolute_path(path, false);
}

static bool is_within(const char *folder, const char *path)
{
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(folder, path, length) == 0 && path[length] == '/';
}

static bool is_listed(const json_object *list, const char *target, bool folders)
{
    bool found = false;
    for (size_t i = 0; !found && i < json_object_array_length(list); i++) {
        const char *item = text_of(json_object_array_get_idx(list, i));
        found = item && (folders ? is_within(item, target) : strcmp(item, target) == 0);
    }
    return found;
}

/* A path whose folder is missing leads nowhere, so the tools may find that out for themselves. */
static bool is_allowed(const project *opened, const char *path, bool writing)
{
    json_object *target = target_of(path);
    json_object *link = absolute_path(path, false);
    bool allowed = target ? is_listed(opened->folders, text_of(target), true) ||
                                (link && is_listed(opened->named, text_of(link), false)) ||
                                (!writing && is_listed(opened->linked, text_of(target), false))
                          : errno == ENOENT;
    json_object_put(target);
    json_object_put(link);
    return allowed;
}

static const char *example_folder(const project *opened)
{
    return opened->example ? text_of(json_object_array_get_idx(opened->folders, 0)) : NULL;
}

/* Until its folder is made, the example's files are read from memory. */
static FILE *open_for_reading(const project *opened, const char *path)
{
    const char *folder = example_folder(opened);
    if (folder && is_within(folder, path) && access(path, F_OK) != 0) {
        for (const built_file *file = example_files; file->name; file++) {
            if (strcmp(path + strlen(folder) + 1, file->name) == 0) {
                return fmemopen((void *)file->bytes, file->size, "rb");
            }
        }
    }
    /* A pipe or a device would keep the server waiting. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    return fopen(path, "rb");
}

static bool write_example(project *opened, tkn_error *error)
{
    const char *folder = example_folder(opened);
    if (folder && mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return refuse(error, "%s: cannot make it: %s", folder, strerror(errno));
    }
    bool ok = true;
    for (const built_file *file = example_files; folder && ok && file->name; file++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, file->name);
        /* Writing it comes back here. */
        opened->example = false;
        ok = access(path, F_OK) == 0 ||
             tkn_file_write(path, file->bytes, file->size, error) == TKN_OK;
        opened->example = !ok;
    }
    return ok;
}

json_object *stamp_of(const project *opened, const char *path)
{
    FILE *file = is_allowed(opened, path, false) ? open_for_reading(opened, path) : NULL;
    if (!file) {
        return NULL;
    }
    unsigned char block[1 << 14];
    unsigned long sum = 0;
    size_t size = 0;
    for (size_t count = 0; (count = fread(block, 1, sizeof block, file)) > 0; size += count) {
        sum = crc32(sum, block, (unsigned)count);
    }
    (void)fclose(file);
    char stamp[48];
    snprintf(stamp, sizeof stamp, "%zu-%08lx", size, sum);
    return json_object_new_string(stamp);
}

json_object *signature_of(const project *opened, const char *path)
{
    struct stat status;
    char signature[96] = "none";
    if (is_allowed(opened, path, false) && stat(path, &status) == 0) {
        snprintf(signature, sizeof signature, "%llu-%lld-%lld.%ld",
                 (unsigned long long)status.st_ino, (long long)status.st_size,
                 (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    return json_object_new_string(signature);
}

const char *sent_file(const call *c, const char *path, size_t *size)
{
    json_object *place = member(member(c->asked, "files"), path);
    uint64_t at = json_object_get_uint64(member(place, "at"));
    uint64_t length = json_object_get_uint64(member(place, "size"));
    if (!place || at > c->files_size || length > c->files_size - at) {
        return NULL;
    }
    *size = (size_t)length;
    return c->files + at;
}

static bool refuse_outside(const char *path, tkn_error *error)
{
    return refuse(error,
                  "%s: it is outside the folders that the editor was opened on; move it there, or "
                  "start the editor again",
                  path);
}

static FILE *open_file(void *user, const char *path, tkn_error *error)
{
    call *c = user;
    project *opened = c->project;
    if (opened->starting) {
        add(opened->linked, NULL, target_of(path));
    }
    add(c->watched, path, signature_of(opened, path));
    size_t size = 0;
    const char *sent = sent_file(c, path, &size);
    if (!sent && !is_allowed(opened, path, false)) {
        refuse_outside(path, error);
        return NULL;
    }
    FILE *file = sent ? fmemopen((void *)sent, size, "rb") : open_for_reading(opened, path);
    if (!file) {
        refuse(error, "%s: cannot open it: %s", path, strerror(errno));
    }
    return file;
}

static bool may_write(void *user, const char *path, tkn_error *error)
{
    call *c = user;
    if (!write_example(c->project, error)) {
        return false;
    }
    if (!is_allowed(c->project, path, true)) {
        return refuse_outside(path, error);
    }
    json_object *seen = member(member(c->asked, "stamps"), path);
    json_object *now = stamp_of(c->project, path);
    bool conflict = access(path, F_OK) == 0 && !(now && json_object_equal(now, seen));
    if (conflict) {
        /* To go ahead, the page says that it has now seen this. */
        add_json_text(c->reply, "conflict", path);
        add(c->reply, "stamp", json_object_get(now));
        refuse(error, seen ? "%s has changed on disk" : "%s is already there", path);
    } else {
        add(c->written, path, json_object_new_boolean(true));
    }
    json_object_put(now);
    return !conflict;
}

void guard_files(call *c)
{
    c->access = (tkn_file_access){open_file, may_write, c};
    tkn_set_file_access(&c->access);
}

char *read_whole(call *c, const char *path, size_t *size)
{
    char *bytes = NULL;
    FILE *file = open_file(c, path, &c->error);
    FILE *copy = file ? open_memstream(&bytes, size) : NULL;
    char block[1 << 14];
    for (size_t count = 0; copy && (count = fread(block, 1, sizeof block, file)) > 0;) {
        fwrite(block, 1, count, copy);
    }
    if (copy && (fclose(copy) != 0 || ferror(file))) {
        refuse(&c->error, "%s: cannot read it: %s", path, strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file) {
        (void)fclose(file);
    }
    return bytes;
}
