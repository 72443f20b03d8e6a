#include "formats/io/files.h"

#include "base/error.h"
#include "formats/io/built_in.h"
#include "tileknit/editing.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Thread_local const tkn_file_access *file_access;

void tkn_set_file_access(const tkn_file_access *access)
{
    file_access = access;
}

bool knit_may_write(const char *path, tkn_error *error)
{
    return !file_access || !file_access->may_write ||
           file_access->may_write(file_access->user, path, error);
}

/* Pipes have no size to ask for, so the buffer grows as it fills. */
static bool read_all(FILE *file, knit_input_kind kind, knit_bytes *bytes, tkn_error *error)
{
    struct stat status;
    size_t most = knit_most_bytes(kind);
    uint64_t known = fstat(fileno(file), &status) == 0 ? (uint64_t)status.st_size : 0;
    for (size_t capacity = known ? (size_t)known : 1 << 16; known <= most; capacity *= 2) {
        capacity = capacity < most ? capacity : most;
        char *larger = realloc(bytes->data, capacity + 2);
        if (!larger) {
            return KNIT_NO_MEMORY(error);
        }
        bytes->data = larger;
        known = bytes->size += fread(larger + bytes->size, 1, capacity + 1 - bytes->size, file);
        larger[bytes->size] = '\0';
        if (ferror(file)) {
            return KNIT_FAIL(error, TKN_ERROR_FILE, "cannot read it: %s", strerror(errno));
        }
        if (feof(file)) {
            return true;
        }
    }
    return KNIT_BAD_INPUT(error, "the file is larger than the limit of %zu MB%s", most >> 20,
                          kind == KNIT_JSON_FILE ? " for JSON" : "");
}

/* Opening a pipe waits for its writer, and a device may never end. */
static bool open_on_disk(const char *path, knit_input_kind kind, FILE **file, tkn_error *error)
{
    struct stat status;
    mode_t mode = stat(path, &status) == 0 ? status.st_mode : S_IFREG;
    if (S_ISREG(mode) || (kind == KNIT_FILE_OR_PIPE && (S_ISFIFO(mode) || S_ISCHR(mode)))) {
        if (!(*file = fopen(path, "rb"))) {
            return KNIT_FAIL(error, TKN_ERROR_FILE, "cannot open it: %s", strerror(errno));
        }
        if (!S_ISCHR(mode) || isatty(fileno(*file))) {
            return true;
        }
    }
    return KNIT_FAIL(error, TKN_ERROR_FILE, "it is a %s, not a file",
                     S_ISDIR(mode)                    ? "folder"
                     : S_ISCHR(mode) || S_ISBLK(mode) ? "device"
                                                      : "pipe");
}

bool knit_read_file(const char *path, knit_input_kind kind, knit_bytes *bytes, tkn_error *error)
{
    *bytes = (knit_bytes){0};
    FILE *file = knit_open_built_in(path);
    if (!file && file_access && file_access->open &&
        !(file = file_access->open(file_access->user, path, error))) {
        return false;
    }
    bool ok =
        (file || open_on_disk(path, kind, &file, error)) && read_all(file, kind, bytes, error);
    if (file) {
        (void)fclose(file);
    }
    if (!ok) {
        knit_error_prefix(error, "%s", path);
        free(bytes->data);
        *bytes = (knit_bytes){0};
    }
    return ok;
}

size_t knit_utf8_prefix(const char *text, size_t size)
{
    iconv_t decoder = iconv_open("UTF-32LE", "UTF-8");
    if ((intptr_t)decoder == -1) {
        return size;
    }
    char *next = (char *)text;
    size_t left = size;
    for (bool more = true; more;) {
        char ignored[16384];
        char *out = ignored;
        size_t room = sizeof ignored;
        more = iconv(decoder, &next, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(decoder);
    return size - left;
}

knit_place knit_place_of(const char *text, size_t offset)
{
    knit_place place = {1, 1};
    for (size_t i = 0; i < offset && text[i]; i++) {
        if (text[i] == '\n') {
            place = (knit_place){place.line + 1, 1};
        } else if (((unsigned char)text[i] & 0xC0) != 0x80) {
            place.column++;
        }
    }
    return place;
}

bool knit_read_text(const char *path, knit_input_kind kind, knit_bytes *text, tkn_error *error)
{
    if (!knit_read_file(path, kind, text, error)) {
        return false;
    }
    char *data = text->data;
    size_t size = 0;
    for (size_t i = strncmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < text->size; i++) {
        if (data[i] != '\r') {
            data[size++] = data[i];
        } else if (data[i + 1] != '\n' && (data[i + 1] != '\r' || data[i + 2] != '\n')) {
            data[size++] = '\n';
        }
    }
    data[size] = '\0';
    text->size = size;
    size_t valid = knit_utf8_prefix(data, strlen(data));
    if (valid == size) {
        return true;
    }
    knit_place place = knit_place_of(data, valid);
    free(data);
    *text = (knit_bytes){0};
    return KNIT_BAD_INPUT(error, "%s:%zu:%zu: this is not UTF-8 text; save the file as UTF-8", path,
                          place.line, place.column);
}
