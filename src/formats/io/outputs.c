#include "formats/io/outputs.h"

#include "formats/io/decimals.h"
#include "formats/io/files.h"
#include "formats/io/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <json-c/json_object.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct pending {
    const char *path;   /* as the user knows it */
    const char *target; /* with links followed */
    const char *temporary;
} pending;

static bool cannot_write(const char *path, int reason, tkn_error *error)
{
    return KNIT_FAIL(error, TKN_ERROR_FILE, "%s: cannot write it: %s", path,
                     reason == ENOENT ? "its folder does not exist" : strerror(reason));
}

bool knit_outputs_protect(knit_outputs *outputs, const char *input, tkn_error *error)
{
    const char **added = KNIT_ADD(&outputs->arena, &outputs->inputs, const char *);
    if (!added) {
        return KNIT_NO_MEMORY(error);
    }
    *added = input;
    return true;
}

/* One spelling for each file, whether or not it exists yet. Sets errno on failure. */
static bool resolve(const char *path, char target[PATH_MAX])
{
    if (realpath(path, target)) {
        return true;
    }
    char folder[PATH_MAX] = "";
    const char *name = knit_file_name(path);
    knit_append(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    if (!realpath(folder, target)) {
        return false;
    }
    knit_append(target, PATH_MAX, "/%s", name);
    return true;
}

bool knit_same_file(const char *a, const char *b)
{
    char first[PATH_MAX];
    char second[PATH_MAX];
    return resolve(a, first) && resolve(b, second) && strcmp(first, second) == 0;
}

bool knit_file_contains(const char *path, const char *text)
{
    knit_bytes bytes;
    if (!knit_read_file(path, KNIT_ANY_FILE, &bytes, NULL)) {
        return false;
    }
    bool found = false;
    for (size_t at = 0; !found && at < bytes.size; at += strlen(bytes.data + at) + 1) {
        found = strstr(bytes.data + at, text) != NULL;
    }
    free(bytes.data);
    return found;
}

static bool may_replace(const knit_outputs *outputs, const char *path, const struct stat *existing,
                        knit_output_kind kind, tkn_error *error)
{
    if (!S_ISREG(existing->st_mode)) {
        return KNIT_FAIL(error, TKN_ERROR_FILE, "%s: it exists and is not an ordinary file", path);
    }
    const char *const *inputs = outputs->inputs.items;
    for (size_t i = 0; i < outputs->inputs.count; i++) {
        struct stat input;
        if (stat(inputs[i], &input) == 0 && input.st_dev == existing->st_dev &&
            input.st_ino == existing->st_ino) {
            return KNIT_FAIL(error, TKN_ERROR_FILE,
                             "%s: writing it would overwrite the input %s; choose another name",
                             path, inputs[i]);
        }
    }
    if (kind == KNIT_COMPANION && !knit_file_contains(path, KNIT_GENERATOR)) {
        return KNIT_FAIL(error, TKN_ERROR_FILE,
                         "%s: the map needs this name for a file beside it, but tileknit did not "
                         "write the one that is there; move it, or give the map another name",
                         path);
    }
    return access(path, W_OK) == 0 || cannot_write(path, errno, error);
}

bool knit_outputs_make_folder(knit_outputs *outputs, const char *path, tkn_error *error)
{
    const char *folder =
        knit_format(&outputs->arena, "%.*s", (int)(knit_file_name(path) - path) - 1, path);
    if (!(folder || KNIT_NO_MEMORY(error)) || !knit_may_write(path, error)) {
        return false;
    }
    if (mkdir(folder, 0777) == 0) {
        outputs->made_folder = folder;
        return true;
    }
    return errno == EEXIST || KNIT_FAIL(error, TKN_ERROR_FILE, "%s: cannot make this folder: %s",
                                        folder, strerror(errno));
}

bool knit_output_open(knit_outputs *outputs, const char *path, knit_output_kind kind,
                      knit_output *output, tkn_error *error)
{
    char target[PATH_MAX];
    if (!knit_may_write(path, error)) {
        return false;
    }
    if (!resolve(path, target)) {
        return cannot_write(path, errno, error);
    }
    for (size_t i = 0; i < outputs->files.count; i++) {
        if (strcmp(((const pending *)outputs->files.items)[i].target, target) == 0) {
            return KNIT_FAIL(error, TKN_ERROR_FILE, "%s: two outputs would have this name", path);
        }
    }
    struct stat existing;
    bool exists = stat(target, &existing) == 0;
    if (!exists && errno != ENOENT) {
        return cannot_write(path, errno, error);
    }
    if (exists && !may_replace(outputs, path, &existing, kind, error)) {
        return false;
    }
    knit_arena *arena = &outputs->arena;
    pending *file = KNIT_ADD(arena, &outputs->files, pending);
    if (!file || !(file->path = knit_copy_string(arena, path)) ||
        !(file->target = knit_copy_string(arena, target))) {
        return KNIT_NO_MEMORY(error);
    }
    int descriptor = -1;
    for (unsigned attempt = 0; descriptor < 0; attempt++) {
        const char *name =
            knit_format(arena, "%.*s.tileknit-%ld-%zu-%u", (int)(knit_file_name(target) - target),
                        target, (long)getpid(), outputs->files.count, attempt);
        if (!name) {
            return KNIT_NO_MEMORY(error);
        }
        descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST) {
            return cannot_write(path, errno, error);
        }
        file->temporary = descriptor < 0 ? NULL : name;
    }
    if (exists) {
        (void)fchmod(descriptor, existing.st_mode & 0777);
    }
    *output = (knit_output){.path = file->path, .file = fdopen(descriptor, "wb")};
    if (!output->file) {
        close(descriptor);
        return KNIT_NO_MEMORY(error);
    }
    return true;
}

void knit_write(knit_output *output, const void *bytes, size_t size)
{
    if (!output->failure && fwrite(bytes, 1, size, output->file) != size) {
        output->failure = errno;
    }
}

void knit_print(knit_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!output->failure && knit_print_decimals(output->file, format, arguments) < 0) {
        output->failure = errno;
    }
    va_end(arguments);
}

/* printf would take most of the time that a large map needs. */
void knit_print_numbers(knit_output *output, const uint32_t *numbers, size_t count)
{
    char text[4096];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        char digits[10];
        size_t length = 0;
        uint32_t number = numbers[i];
        if (number == UINT32_MAX) {
            text[used++] = '-';
            number = 1;
        }
        do {
            digits[length++] = (char)('0' + number % 10);
            number /= 10;
        } while (number > 0);
        while (length > 0) {
            text[used++] = digits[--length];
        }
        if (i + 1 < count) {
            text[used++] = ',';
        }
        if (i + 1 == count || used > sizeof text - sizeof "-4294967295,") {
            knit_write(output, text, used);
            used = 0;
        }
    }
}

void knit_print_json_string(knit_output *output, const char *text)
{
    json_object *string = json_object_new_string(text);
    const char *quoted =
        string ? json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE) : NULL;
    if (quoted) {
        knit_print(output, "%s", quoted);
    } else {
        output->failure = ENOMEM;
    }
    json_object_put(string);
}

bool knit_output_close(knit_output *output, bool ok, tkn_error *error)
{
    if (fclose(output->file) != 0 && !output->failure) {
        output->failure = errno;
    }
    return output->failure ? cannot_write(output->path, output->failure, error) : ok;
}

bool knit_output_close_readable(knit_output *output, knit_input_kind kind, bool ok,
                                tkn_error *error)
{
    int64_t size = ftello(output->file);
    size_t most = knit_most_bytes(kind);
    return knit_output_close(output, ok, error) &&
           (size <= (int64_t)most ||
            KNIT_BAD_INPUT(error,
                           "%s: it would have %lld MB, and the limit is %zu MB so that it can be "
                           "read again; split the map into parts",
                           output->path, (long long)(size >> 20) + 1, most >> 20));
}

bool knit_outputs_finish(knit_outputs *outputs, bool ok, tkn_error *error)
{
    const pending *files = outputs->files.items;
    size_t count = outputs->files.count;
    ok = ok && (count == 0 || knit_progress(outputs->reporter, "finishing", 1, 1, error));
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        if (ok && rename(files[i].temporary, files[i].target) != 0) {
            ok = cannot_write(files[i].path, errno, error);
        }
        placed += ok;
        if (!ok && files[i].temporary) {
            unlink(files[i].temporary);
        }
    }
    if (!ok && outputs->made_folder) {
        rmdir(outputs->made_folder);
    }
    /* Afterwards, since a note may have to wait for whoever reads it. */
    for (size_t i = 0; i < placed; i++) {
        knit_note(outputs->reporter, "wrote %s", files[i].path);
    }
    knit_arena_free(&outputs->arena);
    return ok;
}
