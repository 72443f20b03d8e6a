/* Files that are inside the library. knit_read_file finds them in a folder of this name. */
#ifndef KNIT_FORMATS_IO_BUILT_IN_H
#define KNIT_FORMATS_IO_BUILT_IN_H

#include <stdio.h>

#define KNIT_BUILT_IN "<built-in>/"

typedef struct knit_built_in_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} knit_built_in_file;

/* NULL past the last. */
const knit_built_in_file *knit_built_in_at(size_t index);

/* NULL for any other file. */
FILE *knit_open_built_in(const char *path);

#endif
