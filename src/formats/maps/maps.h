/* Terrain maps as files. */
#ifndef KNIT_FORMATS_MAPS_MAPS_H
#define KNIT_FORMATS_MAPS_MAPS_H

#include "formats/ruleset/ruleset.h"

enum { KNIT_MAX_MAP_CELLS = 1 << 28 };

typedef struct knit_map_reader {
    const char *path;
    const tkn_ruleset *ruleset;
    const char *level, *layer; /* of an editor's file, or NULL */
    const tkn_reporter *reporter;
    tkn_error *error;
    knit_arena arena; /* holds the result */
    uint32_t plane_index;
    tkn_mesh *mesh;
    tkn_plane plane;
    void *values;       /* the plane's, while they are being filled */
    knit_list contexts; /* tkn_context */
    tkn_map *saved;
    tkn_world *world;
} knit_map_reader;

bool knit_read_text_map(knit_map_reader *reader);
bool knit_read_csv_map(knit_map_reader *reader);
bool knit_read_png_map(knit_map_reader *reader);
bool knit_read_vox_map(knit_map_reader *reader);
/* Loads it, or generates it to suit the plane's size. */
bool knit_find_mesh(knit_map_reader *reader);
/* Finds the mesh, and replaces the plane with one for it. */
bool knit_lay_over_mesh(knit_map_reader *reader);

/* Gives -1, with the error set, if no terrain is clearly the one meant. On a `canvas`, black and
 * white are empty where no terrain is nearer. */
int32_t knit_terrain_of_color(const knit_map_reader *reader, uint32_t rgb, bool canvas);

const char *knit_map_name(const tkn_terrain_map *map);
/* The cells that one of a ruleset's planes covers, whatever its sites. */
tkn_box knit_cells_of(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                      size_t index);

/* An empty plane, as wide as the ruleset's ids need. */
bool knit_begin_plane(knit_map_reader *reader, size_t width, size_t height, size_t depth);

static inline void knit_set_value(knit_map_reader *reader, size_t index, tkn_terrain_id id)
{
    if (reader->plane.values) {
        ((uint8_t *)reader->values)[index] = (uint8_t)id;
    } else {
        ((uint16_t *)reader->values)[index] = id;
    }
}

/* Rows as they were typed, before it is known which blanks are cells and which are padding. */
typedef struct knit_typed_rows {
    uint16_t *cells;
    size_t count, capacity;
    knit_arena arena;
    knit_list rows;
    size_t row_start;
} knit_typed_rows;

/* A space in text, or a field with nothing in it. */
enum { KNIT_BLANK = 0xFFFF };

bool knit_type_cell(knit_typed_rows *typed, uint16_t cell, tkn_error *error);
bool knit_end_typed_row(knit_typed_rows *typed, size_t line, tkn_error *error);
bool knit_plane_of_typed_rows(knit_map_reader *reader, const knit_typed_rows *typed);
void knit_typed_rows_free(knit_typed_rows *typed);

#endif
