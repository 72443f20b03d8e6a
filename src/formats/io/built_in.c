#include "formats/io/built_in.h"

#include "base/error.h"

#include <string.h>

#include "built_in.inc"

const knit_built_in_file *knit_built_in_at(size_t index)
{
    return index < KNIT_COUNT(files) ? &files[index] : NULL;
}

FILE *knit_open_built_in(const char *path)
{
    size_t length = strlen(KNIT_BUILT_IN);
    for (size_t i = 0; strncmp(path, KNIT_BUILT_IN, length) == 0 && i < KNIT_COUNT(files); i++) {
        if (strcmp(path + length, files[i].name) == 0) {
            return fmemopen((void *)files[i].bytes, files[i].size, "rb");
        }
    }
    return NULL;
}
