/* Paths as text. Results live in the arena, and are NULL when memory runs out. */
#ifndef KNIT_FORMATS_IO_PATHS_H
#define KNIT_FORMATS_IO_PATHS_H

#include "base/arena.h"
#include "base/error.h"

char *knit_format(knit_arena *arena, const char *format, ...) KNIT_PRINTF(2, 3);

const char *knit_file_name(const char *path);
/* From the last dot of the file's name, or "" at its end. */
const char *knit_extension(const char *path);
bool knit_has_extension(const char *path, const char *extension);

/* Where a path written inside a file leads. Backslashes are taken as separators. */
char *knit_path_from_file(knit_arena *arena, const char *file, const char *written);

/* "out/map.tmx", "a name", ".tsx" gives "out/map.a name.tsx". The name cannot leave the folder. */
char *knit_path_beside(knit_arena *arena, const char *path, const char *name,
                       const char *extension);

/* The path to write inside `file` so that it leads to `target`. The folder of `file` must exist. */
bool knit_path_for_file(knit_arena *arena, const char *file, const char *target,
                        const char **relative, tkn_error *error);

#endif
