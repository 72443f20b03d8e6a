/* Part of libtileknit-tools: themes as files, and worlds written to files.
 *
 *     tkn_theme *theme = tkn_theme_load(NULL, NULL, &error);
 *     tkn_world *world = tkn_world_generate(theme->rules, &theme->world, &options, &error);
 *     tkn_tile_map *map = tkn_world_solve(world, theme, NULL, &error);
 *     tkn_world_write(map, &outputs, NULL, &error); */
#ifndef TILEKNIT_THEMES_H
#define TILEKNIT_THEMES_H

#include "tileknit/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tkn_theme {
    /* What its file names, and a sheet for each size of figure that had to be put together. */
    const tkn_ruleset *ruleset;
    const tkn_rules *rules;
    tkn_world_theme world; /* the caller may change it, such as its shape; last, as it can grow */
} tkn_theme;

typedef struct tkn_theme_options {
    uint32_t struct_size;
    const char *heightmap; /* the path of a PNG, in place of the theme's land */
    const tkn_reporter *reporter;
} tkn_theme_options;

/* A `path` of NULL gives the built-in theme, which needs no files. `options` may be NULL. Returns
 * NULL on failure. */
tkn_theme *tkn_theme_load(const char *path, const tkn_theme_options *options, tkn_error *error);
/* NULL is allowed. */
void tkn_theme_free(tkn_theme *theme);

/* Writes the built-in theme's files into a folder, for editing. It replaces none. */
tkn_status tkn_theme_copy_built_in(const char *folder, const tkn_reporter *reporter,
                                   tkn_error *error);

/* Solves a world that was made with the theme's rules, and adds the layers `places` and `doodads`
 * beneath any clouds. The world gives the options' planes and seed; they may be NULL. The world and
 * the theme must outlive the result. Returns NULL on failure. */
tkn_tile_map *tkn_world_solve(const tkn_world *world, const tkn_theme *theme,
                              const tkn_tile_map_options *options, tkn_error *error);

/* tkn_tile_map_write for such a map, and with it a PNG of the world's heights, regions and links,
 * unless `diagram_path` is NULL. */
tkn_status tkn_world_write(const tkn_tile_map *map, const tkn_write_options *options,
                           const char *diagram_path, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
