/* Writes a group of files all or not at all. Each is written under a temporary name, and they
 * take their real names only when every one is complete. */
#ifndef KNIT_FORMATS_IO_OUTPUTS_H
#define KNIT_FORMATS_IO_OUTPUTS_H

#include "base/arena.h"
#include "formats/io/files.h"
#include "formats/io/report.h"

#include <stdio.h>

/* The value, under the key "generator" or PNG's "Software", that marks a companion file as ours. */
#define KNIT_GENERATOR "tileknit (rewritten with its map)"

typedef struct knit_outputs {
    knit_arena arena;
    const tkn_reporter *reporter;
    knit_list inputs; /* const char *: files that must not be replaced */
    knit_list files;
    const char *made_folder;
} knit_outputs;

typedef enum {
    KNIT_NAMED,    /* the user chose its name */
    KNIT_COMPANION /* we did, so it replaces only a file that carries KNIT_GENERATOR */
} knit_output_kind;

/* A failed write is remembered and reported on closing, so writers need not check each one. */
typedef struct knit_output {
    const char *path;
    FILE *file;
    int failure; /* an errno */
} knit_output;

bool knit_outputs_protect(knit_outputs *outputs, const char *input, tkn_error *error);
/* Whether a file can be read and has this text in it. */
bool knit_file_contains(const char *path, const char *text);
/* Whether two paths lead to one file, which need not exist yet. */
bool knit_same_file(const char *a, const char *b);
/* Makes the folder of this file if it is missing, to be removed again on failure. Every call must
 * be for the same folder. */
bool knit_outputs_make_folder(knit_outputs *outputs, const char *path, tkn_error *error);
bool knit_output_open(knit_outputs *outputs, const char *path, knit_output_kind kind,
                      knit_output *output, tkn_error *error);

void knit_write(knit_output *output, const void *bytes, size_t size);
void knit_print(knit_output *output, const char *format, ...) KNIT_PRINTF(2, 3);
/* Separated by commas. UINT32_MAX is written as -1. */
void knit_print_numbers(knit_output *output, const uint32_t *numbers, size_t count);
/* With its quotes. */
void knit_print_json_string(knit_output *output, const char *text);

/* `ok` is whether the writer succeeded; the result is whether the file is complete. */
bool knit_output_close(knit_output *output, bool ok, tkn_error *error);

/* The same for an editor's file, which also fails if it is too large for us to read again. */
bool knit_output_close_readable(knit_output *output, knit_input_kind kind, bool ok,
                                tkn_error *error);

/* Puts the files in place if `ok` and the reporter does not stop it, else removes them. Frees
 * everything. */
bool knit_outputs_finish(knit_outputs *outputs, bool ok, tkn_error *error);

#endif
