/* What the parts of the theme reader share. docs/worlds.md and the schema describe the keys. */
#ifndef KNIT_FORMATS_WORLD_THEME_H
#define KNIT_FORMATS_WORLD_THEME_H

#include "formats/ruleset/reader.h"
#include "tileknit/themes.h"

typedef struct knit_theme_reader {
    knit_reader reader; /* the theme lives in its ruleset's arena */
    const char *path;
    knit_list collages; /* figures.c: art that is still to be put together */
} knit_theme_reader;

/* theme_file.c */
bool knit_read_theme(knit_theme_reader *r, const knit_json *root, tkn_world_theme *theme,
                     const char **heightmap);

/* figures.c: the keys "name", "size", "sheet" and "art". A figure of several cells gets its tiles
 * from the second function, which adds sheets and compiles the rules again. */
bool knit_read_figure(knit_theme_reader *r, const knit_json *object, tkn_figure *figure);
bool knit_add_collages(const knit_theme_reader *r);

#endif
