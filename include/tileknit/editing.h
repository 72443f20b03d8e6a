/* Part of libtileknit-tools: what an editor needs besides tools.h. */
#ifndef TILEKNIT_EDITING_H
#define TILEKNIT_EDITING_H

#include "tileknit/tools.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A say in every file that the tools touch: to keep them within some folders, to learn which to
 * watch, or to stand in for one that is not saved yet. Both functions refuse by setting the
 * error, which may be NULL, as may either function. No file is made until `may_write` agrees. */
typedef struct tkn_file_access {
    FILE *(*open)(void *user, const char *path, tkn_error *error); /* for reading */
    bool (*may_write)(void *user, const char *path, tkn_error *error);
    void *user;
} tkn_file_access;

/* For the calling thread, until it is set to NULL. The struct is not copied. */
void tkn_set_file_access(const tkn_file_access *access);

/* Replaces a file whole, or leaves it as it was. */
tkn_status tkn_file_write(const char *path, const void *bytes, size_t size, tkn_error *error);

/* Writes terrain as .txt, .csv, .tsv or .png, such that tkn_terrain_map_load reads it back. It
 * fails if a terrain lacks the symbol or the colour that this takes, and on a mesh. */
tkn_status tkn_terrain_map_write(const tkn_terrain_map *map, const tkn_ruleset *ruleset,
                                 const char *path, tkn_error *error);

typedef struct tkn_ruleset_origin {
    const char *path; /* the file that has the rules */
    bool is_ruleset;  /* rather than a bare sheet, packed rules or an editor's file */
    /* Where the rules were loaded as those of a theme. */
    const char *theme_path;
    const tkn_world_theme *theme;
} tkn_ruleset_origin;

tkn_ruleset_origin tkn_ruleset_get_origin(const tkn_ruleset *ruleset);

/* The name by which tkn_ruleset_load finds the rules of the built-in theme. */
#define TKN_BUILT_IN_THEME "<built-in>/overworld.theme.json"

/* A described sheet's image as RGBA, with its colour key made clear. NULL if it has none. */
const uint8_t *tkn_ruleset_pixels(const tkn_ruleset *ruleset, size_t sheet, int32_t *width,
                                  int32_t *height, tkn_error *error);

typedef struct tkn_format {
    const char *extension;
    const char *name; /* for tkn_write_options */
    bool of_rules;    /* it holds the rules, rather than a map */
} tkn_format;

/* Lists the outputs that can hold a ruleset's grid. False past the last. */
bool tkn_ruleset_format(const tkn_ruleset *ruleset, size_t index, tkn_format *format);

#ifdef __cplusplus
}
#endif

#endif
