/* libtileknit-tools: rulesets, sheets and maps as files. The command line is a thin shell over
 * these calls. They use malloc, and print nothing: warnings go to a tkn_reporter. */
#ifndef TILEKNIT_TOOLS_H
#define TILEKNIT_TOOLS_H

#include "tileknit/tileknit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any of the functions may be NULL, and so may a pointer to the whole. */
typedef struct tkn_reporter {
    void (*warn)(void *user, const char *message); /* the result may not be what was meant */
    void (*note)(void *user, const char *message); /* something was assumed, or written */
    /* Return false to stop; the call then fails with TKN_ERROR_CANCELED. */
    bool (*progress)(void *user, const char *task, uint64_t done, uint64_t total);
    void *user;
} tkn_reporter;

/* Compiled rules together with their description and their sheets' pixels. */
typedef struct tkn_ruleset tkn_ruleset;

/* What a ruleset would say about a bare PNG sheet; the names are the ruleset's keys. */
typedef struct tkn_bare_sheet {
    uint32_t struct_size;
    const char *layout;              /* default: identified, as in sheets.h */
    const char *grid;                /* default: square, or a mesh if one is given */
    int32_t tile_width, tile_height; /* default: the same */
    int32_t margin;
    int32_t spacing; /* default: the layout's usual one; or TKN_NONE */
    tkn_cell origin;
    int32_t columns;
    const char *bits;
    const char *color_key;
    const tkn_cell *empty;
    tkn_saddle saddles;
    tkn_symmetry symmetry;
    bool invert, keep_blank;
    bool has_origin; /* it is 0,0 by choice, so no other is sought */
    tkn_collision collision;
} tkn_bare_sheet;

typedef struct tkn_ruleset_options {
    uint32_t struct_size;
    const tkn_bare_sheet *sheet; /* for a PNG; an error with anything else */
    /* These override a ruleset. */
    const tkn_sites *sites; /* of the first plane */
    const char *outside;    /* "wrap", or by side: "top=empty,bottom=rock" */
    const tkn_coordinates *coordinates;
    const char *mesh; /* the path of an OBJ file */
    bool quarter_tiles;
    const char *set; /* of an editor's file, by name; default: all that go together */
    /* Optional: the map that the rules are for. An editor's map settles their grid. */
    const char *map, *level, *layer;
    const tkn_reporter *reporter;
} tkn_ruleset_options;

/* Reads a ruleset, packed rules, a PNG sheet, an editor's tileset, map or project, or the rules
 * that a .theme.json or a .knitmap names. `options` may be NULL. Returns NULL on failure. */
tkn_ruleset *tkn_ruleset_load(const char *path, const tkn_ruleset_options *options,
                              tkn_error *error);
void tkn_ruleset_free(tkn_ruleset *ruleset);
const tkn_rules *tkn_ruleset_rules(const tkn_ruleset *ruleset);
/* Pass it to any function, but walk its lists only if its `struct_size` is your sizeof. */
const tkn_description *tkn_ruleset_description(const tkn_ruleset *ruleset);

/* "Tiled", "LDtk", "Godot" or "RPG Maker" for a file of that editor, and otherwise NULL. */
const char *tkn_editor_of(const char *path);

/* Reads a flat mesh from a Wavefront OBJ file. Returns NULL on failure. */
tkn_mesh *tkn_mesh_load(const char *path, tkn_error *error);

/* A program with its own terrain fills one of these in; `path` is then NULL. */
typedef struct tkn_terrain_map {
    uint32_t struct_size;
    tkn_plane plane;
    const char *path;
    const tkn_mesh *mesh; /* for rules on one */
    /* What an editor's level says about the layers that read this plane. */
    const tkn_context *contexts;
    size_t context_count;
    /* From a .knitmap. Those of the first plane add their pins, seed and figures to a solve. */
    const tkn_map *saved;
    const tkn_world *world;
} tkn_terrain_map;

typedef struct tkn_terrain_map_options {
    uint32_t struct_size;
    uint32_t plane;
    const char *level, *layer; /* of an editor's file; default: the only ones that fit */
    const tkn_reporter *reporter;
} tkn_terrain_map_options;

/* Reads .txt, .csv, .png, .vox, .knitmap or an editor's map, as one plane of the ruleset. For rules
 * on a mesh it also reads or generates that, and lays the map over it. `options` may be NULL.
 * Returns NULL on failure. */
tkn_terrain_map *tkn_terrain_map_load(const char *path, const tkn_ruleset *ruleset,
                                      const tkn_terrain_map_options *options, tkn_error *error);
/* Only for what tkn_terrain_map_load returned. */
void tkn_terrain_map_free(tkn_terrain_map *map);

/* tkn_fix_transitions, for a loaded map that is to be that plane of the ruleset. */
tkn_status tkn_terrain_map_fix_transitions(tkn_terrain_map *map, const tkn_ruleset *ruleset,
                                           uint32_t plane, const tkn_reporter *reporter,
                                           tkn_error *error);

/* Whether these maps, one for each of the ruleset's planes, cover the same cells. */
tkn_status tkn_check_planes(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                            tkn_error *error);

/* Every tile layer of a map, solved. Its ruleset, and any mesh or world, must outlive it. */
typedef struct tkn_tile_map tkn_tile_map;

typedef struct tkn_tile_map_options {
    uint32_t struct_size;
    const tkn_terrain_map *const *planes; /* one for each of the rules' planes */
    size_t plane_count;                   /* default 1 */
    uint64_t seed;
    tkn_rect region; /* default: the whole map */
    tkn_jobs jobs;
    const tkn_reporter *reporter;
} tkn_tile_map_options;

/* Warns once for each mask in the region that has no art. Returns NULL on failure. */
tkn_tile_map *tkn_tile_map_solve(const tkn_ruleset *ruleset, const tkn_tile_map_options *options,
                                 tkn_error *error);
void tkn_tile_map_free(tkn_tile_map *map);

/* How a Tiled map stores its layers. The last three are compressed, and then in base64. */
typedef int32_t tkn_encoding;
enum {
    TKN_ENCODING_CSV = 0,
    TKN_ENCODING_BASE64 = 1,
    TKN_ENCODING_ZLIB = 2,
    TKN_ENCODING_GZIP = 3,
    TKN_ENCODING_ZSTD = 4
};

/* "csv" and so on; NULL past the last. */
const char *tkn_encoding_name(tkn_encoding encoding);

/* How a map's collision is merged: see tkn_merge_options. */
typedef int32_t tkn_merging;
enum { TKN_MERGE_NONE = 0, TKN_MERGE_OUTLINES = 1, TKN_MERGE_RECTANGLES = 2 };

typedef struct tkn_write_options {
    uint32_t struct_size;
    const char *const *paths; /* their extensions pick the formats */
    size_t path_count;
    const char *format;    /* where an extension has several, such as "godot3" */
    const char *into;      /* an editor's tileset to add rules to; it may be one of the paths */
    int32_t scale;         /* of pictures; default 1 */
    uint64_t milliseconds; /* the moment of the animations that pictures show */
    tkn_encoding encoding;
    const tkn_reporter *reporter;
    tkn_merging merge; /* listed in our own JSON, and drawn over pictures */
} tkn_write_options;

/* Writes every file, with the tilesets and images that go beside it, or none of them. It never
 * replaces a file that the map or its rules were read from. */
tkn_status tkn_tile_map_write(const tkn_tile_map *map, const tkn_write_options *options,
                              tkn_error *error);

/* The same for rules alone: as an editor's tileset, or packed as .knit or .h. */
tkn_status tkn_ruleset_write(const tkn_ruleset *ruleset, const tkn_write_options *options,
                             tkn_error *error);

/* Whether tkn_tile_map_write knows a path's extension. `format` may be NULL. */
tkn_status tkn_check_output_path(const char *path, const char *format, tkn_error *error);

/* A cell whose tile is not right for its terrain. `place` names its level and layer. */
typedef void tkn_stale_visitor(void *user, const char *place, tkn_point at);

typedef struct tkn_retile_options {
    uint32_t struct_size;
    const char *output;                 /* may be the file itself; NULL to write nothing */
    const char *rules;                  /* default: the file's own */
    const tkn_ruleset_options *reading; /* of those */
    const char *level, *layer;          /* default: all */
    uint64_t seed;
    bool reroll; /* also replace a variant that is already right */
    tkn_stale_visitor *visit;
    void *user;
    const tkn_reporter *reporter;
} tkn_retile_options;

/* Chooses anew the autotiles in an editor's own file, and keeps all else. `stale`, which may be
 * NULL, gets the number of cells that were wrong. */
tkn_status tkn_retile(const char *path, const tkn_retile_options *options, size_t *stale,
                      tkn_error *error);

/* How a sheet that is to be written is laid out. */
typedef struct tkn_new_sheet {
    uint32_t struct_size;
    const char *layout;
    int32_t extrude; /* pixels by which each tile's edges repeat into the gaps around it */
    int32_t margin;  /* as measured on the image; default: room for that */
    int32_t spacing; /* the same, or the layout's usual one; or TKN_NONE */
    int32_t columns; /* these two are for a layout in mask order */
    const char *bits;
} tkn_new_sheet;

/* A layout, or the smallest set that an artist must draw on a grid. The names are the options of
 * `tileknit template`. */
typedef struct tkn_template_options {
    uint32_t struct_size;
    const char *grid; /* as in a ruleset; default "square" */
    tkn_coordinates coordinates;
    tkn_family family;     /* CORNER (default), EDGE or BLOB */
    int32_t terrain_count; /* with empty among them; default 2 */
    tkn_symmetry symmetry;
    const tkn_sites *sites; /* of the terrain; default: so that tiles have the cells' shape */
    tkn_shape shape;        /* on a mesh from a file */
    int32_t tile_width, tile_height; /* of a cell; default: as regular as can be */
    bool replace;                    /* files that are already there */
    const tkn_reporter *reporter;

    /* In place of all that comes before the tile size. */
    const tkn_new_sheet *sheet;
    const int32_t *inset, *radius, *inner_radius; /* in pixels; default: to suit the layout */
    bool cell_lines;                              /* outline each cell faintly */
} tkn_template_options;

typedef void tkn_line_visitor(void *user, const char *line);

/* Gives a line for each tile, such as "3 TL=1 TR=1 BL=0 BR=0". */
tkn_status tkn_template_list(const tkn_template_options *options, tkn_line_visitor *visit,
                             void *user, tkn_error *error);

/* Writes a guide sheet, or modules for cubes, and a ruleset. `path` names either of them. */
tkn_status tkn_template_write(const tkn_template_options *options, const char *path,
                              tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
