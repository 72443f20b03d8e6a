/* A ruleset in memory, and the steps that its readers share. */
#ifndef KNIT_FORMATS_RULESET_RULESET_H
#define KNIT_FORMATS_RULESET_RULESET_H

#include "art/sheet.h"
#include "formats/io/report.h"

/* A grid as it is named: one of the core's, or a mesh that is generated. */
typedef struct knit_grid_choice {
    const char *name;
    tkn_grid_kind kind;
    tkn_mesh *(*generate)(const tkn_mesh_options *options, tkn_error *error);
} knit_grid_choice;

/* grids.c */
bool knit_parse_grid(const char *text, knit_grid_choice *choice, tkn_error *error);
void knit_set_grid(tkn_ruleset *ruleset, tkn_grid_kind kind);

struct tkn_ruleset {
    knit_arena arena; /* holds the description and the ruleset itself */
    const char *path;
    bool bare;              /* a lone sheet: every symbol that is not empty is its terrain */
    const tkn_sites *sites; /* while loading: the caller's choice for the first plane */
    tkn_description description;
    /* The description's arrays, while they are being filled. */
    tkn_sheet *sheets;
    tkn_plane_description *planes;
    knit_list *cell_data;          /* for each sheet: what its `data` points to, once added to */
    knit_sheet_art *art;           /* for each sheet */
    struct knit_modules **modules; /* or, on a grid of cubes, these */
    tkn_rules *rules;

    knit_grid_choice grid;
    const char *mesh_path;
    tkn_mesh_options generating; /* without a size, it takes the map's */
    knit_list inputs;            /* const char *: the files that it was read from, sheets aside */

    /* For rules that were loaded as those of a theme. */
    const char *theme_path;
    const tkn_world_theme *theme;

    /* For rules from an editor's file: what its reader leaves for its maps and writers. */
    const struct knit_editor *editor;
    const void *editor_notes; /* in the arena */
};

/* ruleset.c: a new one has one plane of cells on a square grid. */
tkn_ruleset *knit_new_ruleset(const char *path, tkn_error *error);
bool knit_compile_ruleset(tkn_ruleset *ruleset, tkn_error *error);
/* No output may replace it. */
bool knit_add_input(tkn_ruleset *ruleset, const char *path, tkn_error *error);

/* formats/read_rules.c: reads and compiles a file that holds its rules rather than naming them. */
tkn_ruleset *knit_load_rules(const char *path, const tkn_ruleset_options *options,
                             tkn_error *error);

/* ruleset_file.c and bare_sheet.c: each fills the description and the art. */
bool knit_read_ruleset_file(tkn_ruleset *ruleset, const tkn_reporter *reporter, tkn_error *error);
bool knit_read_bare_sheet(tkn_ruleset *ruleset, const tkn_bare_sheet *given,
                          const tkn_reporter *reporter, tkn_error *error);
/* Fails if a size or the origin is out of range. */
bool knit_check_bare_sheet(const tkn_bare_sheet *given, tkn_error *error);

/* pack_file.c */
bool knit_read_pack(tkn_ruleset *ruleset, tkn_error *error);

/* sheets.c */
bool knit_add_sheets(tkn_ruleset *ruleset, size_t count, tkn_error *error);
/* After compiling, which settles the size of a sheet that states none: an image that does not cover
 * its tiles then counts as missing. */
bool knit_drop_small_images(tkn_ruleset *ruleset, tkn_error *error);
/* `color_key` is NULL, a colour, or "first" for the first palette entry. */
bool knit_load_sheet(tkn_ruleset *ruleset, size_t index, const char *color_key, tkn_error *error);
/* For a sheet whose size and colour key are already described. An image that cannot be read stops
 * only the outputs that need its pixels, so this fails only for want of memory. */
bool knit_try_sheet(tkn_ruleset *ruleset, size_t index, tkn_error *error);
bool knit_add_cell_data(tkn_ruleset *ruleset, size_t sheet, tkn_cell_data data, tkn_error *error);
/* On a grid of cubes a sheet is a glTF file, with its modules as one row of tiles. */
bool knit_load_modules(tkn_ruleset *ruleset, size_t index, tkn_error *error);
void knit_warn_of_gutters(const tkn_ruleset *ruleset, size_t index, const tkn_reporter *reporter);
/* For a set with a layout, once its sheet is measured. */
bool knit_check_set_art(const tkn_ruleset *ruleset, const tkn_set *set,
                        const tkn_reporter *reporter, tkn_error *error);

/* tracing.c: fills in the sheets' `traced`, if any tile needs that. */
bool knit_trace_sheets(tkn_ruleset *ruleset, tkn_error *error);

/* words.c: values that files and options spell alike. */
bool knit_parse_color(const char *text, uint32_t *rgb, tkn_error *error);
/* By name, in any letter case if that is unambiguous; "empty" is 0. Gives -1 if there is none. */
int32_t knit_find_terrain(const tkn_description *description, const char *name);
void knit_set_unknown_terrain(const tkn_description *description, const char *name,
                              tkn_error *error);
bool knit_parse_outside_side(const tkn_ruleset *ruleset, const char *text, tkn_outside_side *side,
                             tkn_error *error);
bool knit_parse_outside(tkn_ruleset *ruleset, const char *text, tkn_outside *outside,
                        tkn_error *error);
/* The bytes in the first symbol of UTF-8 text: a character and any marks that attach to it. */
size_t knit_symbol_length(const char *text);
bool knit_same_symbol(const char *a, size_t a_length, const char *b);
/* The terrain of a symbol that is not blank, or -1. */
int32_t knit_terrain_of_symbol(const tkn_ruleset *ruleset, const char *symbol, size_t length);

#endif
