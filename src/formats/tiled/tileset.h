/* Tilesets as they are written, with the Wang sets that Tiled's terrain brush paints with. */
#ifndef KNIT_FORMATS_TILED_TILESET_H
#define KNIT_FORMATS_TILED_TILESET_H

#include "art/shaped_tiles.h"
#include "formats/io/tile_data.h"
#include "formats/tiled/read.h"

#define KNIT_TILED_VERSION "1.8"
#define KNIT_XML_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

typedef struct knit_brush_tile {
    tkn_tile tile;
    knit_wang_id id;
    double probability; /* 0 if all its variants are alike */
} knit_brush_tile;

typedef struct knit_brush {
    const char *name;
    tkn_family family; /* a Wang one */
    const tkn_tile_layer *layer;
    bool turn_variants;
    tkn_terrain *colors; /* each with a name and a colour */
    size_t color_count;
    knit_brush_tile *tiles; /* by id; in a tileset, by tile */
    size_t tile_count;
} knit_brush;

/* What a tileset says of one tile. */
typedef struct knit_tile_note {
    int32_t id;
    double probability;
    const tkn_animation *animation;
    const tkn_polygon *polygons;
    size_t polygon_count;
    knit_list properties; /* tkn_property, with the tags as one */
} knit_tile_note;

static inline bool knit_note_is_empty(const knit_tile_note *note)
{
    return !note->animation && note->probability == 0 && !note->polygon_count &&
           !note->properties.count;
}

typedef struct knit_tileset {
    knit_sheet_file sheet;
    const char *source; /* its own file, relative to the map */
    const tkn_animation *animations;
    size_t animation_count;
    const tkn_tile_data *data; /* by id, for tiles that are drawn anew */
    knit_list brushes;
    size_t left_out; /* the tiles of those that it cannot hold */
    tkn_symmetry symmetry;
    bool turn_variants;
    tkn_grid grid;
    tkn_xy diamond;  /* the size of its isometric grid, along whose sides objects are measured */
    knit_list notes; /* by id */
} knit_tileset;

static inline int32_t knit_local_id(const knit_tileset *tileset, tkn_tile tile)
{
    return tkn_tile_number(tile) - tileset->sheet.info.first_tile;
}

/* brushes.c: one for each set that Tiled can paint with. `reporter` is told what is lost. */
bool knit_list_brushes(knit_writer *writer, const char *path, const tkn_reporter *reporter,
                       knit_list *brushes);

/* marks.c. The sheet that has most of a brush's tiles. */
const tkn_sheet_info *knit_sheet_of_brush(const tkn_rules *rules, const knit_brush *brush);
/* Gives a tileset the animations of its sheet, and as much as it can hold of the brushes that are
 * mostly there. */
bool knit_mark_tileset(knit_writer *writer, const knit_list *brushes, knit_tileset *tileset);
/* The last step before it is printed. */
bool knit_list_tile_notes(knit_writer *writer, knit_tileset *tileset);
int knit_compare_brush_tiles(const void *first, const void *second);

/* turned_tiles.c: tiles that are drawn anew, as they look, into a sheet of their own. */
typedef struct knit_redrawn {
    knit_list tiles;
    uint32_t buckets[1024];
} knit_redrawn;

/* Replaces a tile with one of those. Each `copy` gets its own. */
bool knit_redraw_tile(knit_writer *writer, knit_redrawn *redrawn, const knit_placement *placement,
                      uint32_t copy, tkn_tile *tile);
/* The same, but only if Tiled cannot turn it for itself. */
bool knit_tile_for_tiled(knit_writer *writer, knit_redrawn *redrawn,
                         const knit_placement *placement, tkn_tile *tile);
/* Writes their image beside `owner`, and fills in the tileset's sheet and animations. */
bool knit_write_redrawn(knit_writer *writer, const char *owner, const char *name,
                        knit_redrawn *redrawn, knit_tileset *tileset);

/* print_tileset.c and print_tile.c. Each part starts a new line. */
typedef enum { KNIT_TSX, KNIT_TSX_BESIDE_MAP, KNIT_TSJ, KNIT_JSON_IN_MAP } knit_tileset_form;

void knit_print_tileset(knit_output *output, const knit_tileset *tileset, knit_tileset_form form);
void knit_print_transformations(knit_output *output, bool json, const knit_tileset *tileset);
/* These two keep what else `old`, which may be NULL, had. Its colours must be the brush's first. */
void knit_print_tile(knit_output *output, bool json, const knit_tileset *tileset,
                     const knit_tile_note *note, const knit_node *old);
void knit_print_brush(knit_output *output, bool json, const knit_tileset *tileset,
                      const knit_brush *brush, const knit_node *old);

/* write_tileset.c: rules alone, as a .tsx or a .tsj. */
bool knit_write_tileset(knit_writer *writer, const char *path);

/* into.c: splices a planned tileset's marks into one that was read. */
bool knit_update_tileset(knit_writer *writer, knit_tileset *tileset,
                         const knit_stored_tileset *old);

#endif
