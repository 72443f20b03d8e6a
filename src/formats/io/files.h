/* Reading whole files. Errors name the file. */
#ifndef KNIT_FORMATS_IO_FILES_H
#define KNIT_FORMATS_IO_FILES_H

#include "tileknit/base.h"

/* `data` is the caller's to free. A NUL follows its last byte. */
typedef struct knit_bytes {
    char *data;
    size_t size;
} knit_bytes;

typedef enum {
    KNIT_ANY_FILE,
    KNIT_JSON_FILE,
    /* Only for a path that the caller gave: one in a file must not be able to keep us waiting. */
    KNIT_FILE_OR_PIPE
} knit_input_kind;

/* The most that is read. */
static inline size_t knit_most_bytes(knit_input_kind kind)
{
    return (size_t)(kind == KNIT_JSON_FILE ? 256 : 1024) << 20;
}

bool knit_read_file(const char *path, knit_input_kind kind, knit_bytes *bytes, tkn_error *error);

/* UTF-8 with no byte-order mark, and \n for every kind of line end. */
bool knit_read_text(const char *path, knit_input_kind kind, knit_bytes *text, tkn_error *error);

/* How many bytes from the start are UTF-8. */
size_t knit_utf8_prefix(const char *text, size_t size);

typedef struct knit_place {
    size_t line, column; /* from 1, in characters */
} knit_place;

knit_place knit_place_of(const char *text, size_t offset);

/* Asks whatever tkn_set_file_access was given. */
bool knit_may_write(const char *path, tkn_error *error);

#endif
