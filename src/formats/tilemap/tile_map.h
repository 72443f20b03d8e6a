/* A solved map, and what its writers share. */
#ifndef KNIT_FORMATS_TILEMAP_TILE_MAP_H
#define KNIT_FORMATS_TILEMAP_TILE_MAP_H

#include "art/render.h"
#include "formats/io/outputs.h"
#include "formats/ruleset/ruleset.h"

typedef struct knit_pixel_box {
    int64_t x, y, width, height;
} knit_pixel_box;

struct tkn_tile_map {
    knit_arena arena; /* holds the map itself too */
    const tkn_ruleset *ruleset;
    uint64_t seed;
    const tkn_terrain_map *terrain; /* a copy for each plane, without its path */
    tkn_grid grid;                  /* with the terrain's mesh, which must outlive the map */
    double mesh_scale;              /* pixels to one of its units */
    knit_pixel_box pixels;          /* that a picture shows */
    tkn_rect picture;               /* the cells that a picture shows */
    tkn_rect region;                /* the cells that were asked for */
    knit_tile_grid *grids;          /* lowest first; a layer of sprites may need several */
    size_t grid_count, grid_capacity;
    knit_tile_grid *drawn; /* the same, with each run of layers that are sorted by y as one list */
    size_t drawn_count;
    bool *sheet_used; /* for each of the rules' sheets */
    const char **inputs;
    size_t input_count;
    const tkn_world_info *world; /* that it was made from, or NULL */
};

/* Adds a grid after the others, which may move. Its tiles, if any, start empty. */
knit_tile_grid *knit_add_grid(tkn_tile_map *map, knit_tile_grid grid, bool with_tiles,
                              tkn_error *error);

/* Steps through the tiles of a grid's window, passing over empty places. `cursor` starts at 0. */
bool knit_next_tile(const knit_tile_grid *grid, size_t *cursor, tkn_point *at, tkn_tile *tile);

/* frame.c: finds the pixels that a picture of the solved map shows. */
void knit_frame_map(tkn_tile_map *map);
/* In the units of the modules. */
tkn_position knit_cube_centre(const tkn_tile_map *map, const knit_tile_grid *grid, tkn_point at);

/* sprites.c: spreads a sprite layer over grids like `shape`, and lists of objects between them. */
bool knit_stack_sprites(tkn_tile_map *map, const tkn_request *request, tkn_rect extent,
                        const knit_tile_grid *shape, tkn_error *error);

/* overlays.c: adds the layers `places` and `doodads`, less what has been painted over if `painted`
 * is not NULL. */
bool knit_add_figures(tkn_tile_map *map, const tkn_world *world, const tkn_map *painted,
                      tkn_error *error);
/* Lays a saved map's pins over the solved grids, and adds its world's figures. */
bool knit_add_painted(tkn_tile_map *map, const tkn_terrain_map *first, tkn_error *error);

/* y_sort.c: fills in `drawn`, and must follow any change to `grids`. */
bool knit_sort_by_y(tkn_tile_map *map, tkn_error *error);

/* gaps.c: warns once for each mask in the request's window that has no art. */
bool knit_warn_of_gaps(const tkn_ruleset *ruleset, const tkn_request *request, const char *map_name,
                       const tkn_reporter *reporter, tkn_error *error);

typedef struct knit_writer {
    const tkn_tile_map *map; /* NULL when only rules are written */
    const tkn_ruleset *ruleset;
    const tkn_rules *rules;
    const tkn_write_options *options;
    knit_outputs outputs;
    knit_list written_sheets;
    tkn_error *error;
} knit_writer;

typedef bool knit_file_writer(knit_writer *writer, const char *path);

/* A kind of file that can be written. A list of them ends with one that has no extension. */
typedef struct knit_output_format {
    const char *extension;
    const char *name; /* for --format */
    knit_file_writer *write;
    uint32_t grids; /* a bit for each kind that it can hold */
    bool of_rules;  /* it holds rules alone, and needs no map */
    bool by_name;   /* only --format chooses it, since another has its extension */
    bool takes_into;
    bool (*claims)(const char *path); /* optional: a name that chooses it without --format */
} knit_output_format;

#define KNIT_GRIDS(first, last) ((2U << (last)) - (1U << (first)))

/* formats/write.c: the steps of tkn_tile_map_write, for whatever adds files of its own to the same
 * outputs. End with knit_close_writer, whatever happened. `options` must outlive it. */
bool knit_open_writer(knit_writer *writer, const tkn_ruleset *ruleset, const tkn_tile_map *map,
                      const tkn_write_options *options, tkn_error *error);
bool knit_write_path(knit_writer *writer, const char *path);
bool knit_close_writer(knit_writer *writer, bool ok);
/* All of those steps, with one more file if `extra` is not NULL. */
tkn_status knit_write_all(const tkn_ruleset *ruleset, const tkn_tile_map *map,
                          const tkn_write_options *options, knit_file_writer *write_extra,
                          const char *extra, tkn_error *error);

bool knit_write_pack(knit_writer *writer, const char *path);
bool knit_write_pack_header(knit_writer *writer, const char *path);
bool knit_write_packed_theme(knit_writer *writer, const char *path);
bool knit_write_png(knit_writer *writer, const char *path);
bool knit_write_csv(knit_writer *writer, const char *path);
bool knit_write_json(knit_writer *writer, const char *path);
bool knit_write_gltf(knit_writer *writer, const char *path);

/* Whatever the tile's transform; NULL if it is still. */
const tkn_animation *knit_animation_of(const tkn_rules *rules, tkn_tile tile);

/* Close it either way. */
bool knit_open_map_renderer(const knit_writer *writer, knit_renderer *renderer);
/* Adds the key "placements" to a JSON layer. */
bool knit_print_placements(knit_writer *writer, knit_output *output, const knit_tile_grid *grid);
/* Adds the key "world" to a map's JSON. */
bool knit_print_world(knit_writer *writer, knit_output *output);

/* A sheet as a file that another program can load. */
typedef struct knit_sheet_file {
    tkn_sheet_info info; /* its margin, spacing, size and colour key are those of the file */
    const char *image;   /* relative to the map */
} knit_sheet_file;

/* Lists every described sheet, and each assembled one that the map, if there is one, uses. Where no
 * image has a sheet's tiles in order, one is written beside `path`. */
bool knit_list_sheet_files(knit_writer *writer, const char *path, knit_sheet_file **files,
                           size_t *count);
bool knit_list_sheet_file(knit_writer *writer, const char *path, const tkn_sheet_info *info,
                          knit_sheet_file *file);

typedef enum {
    KNIT_AS_NUMBERS, /* from 0, and -1 for none */
    KNIT_AS_FLIPPED, /* the same with Tiled's flip bits */
    KNIT_AS_GIDS,    /* from 1, with those bits, and 0 for none */
    KNIT_AS_TRANSFORMS
} knit_tile_spelling;

/* Writes `width` by `height` values from the top left of a grid's window, as lines of numbers
 * with `between` between them. Places beyond the window have no tile. Slices follow one another,
 * with a blank line between. */
bool knit_print_grid(knit_writer *writer, knit_output *output, const knit_tile_grid *grid,
                     int32_t width, int32_t height, knit_tile_spelling spelling,
                     const char *between);

/* Steps through the objects of a grid's window, with positions from the window's top left.
 * `cursor` starts at 0. */
bool knit_next_object(const knit_writer *writer, const knit_tile_grid *grid, size_t *cursor,
                      knit_object *object);

#endif
