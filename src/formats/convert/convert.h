/* A conversion's two ends: the set that is read, and the files that are written. */
#ifndef KNIT_FORMATS_CONVERT_CONVERT_H
#define KNIT_FORMATS_CONVERT_CONVERT_H

#include "art/convert/new_sheet.h"
#include "formats/editors/flat.h"

/* One terrain of one set. */
typedef struct knit_source {
    const tkn_ruleset *ruleset;
    const knit_flat_set *flat;
    tkn_terrain_id terrain;
} knit_source;

/* load.c */
tkn_ruleset *knit_load_for_converting(const char *path, const tkn_convert_options *options,
                                      tkn_ruleset_options reading, tkn_error *error);

/* source.c. Either name may be NULL, so long as that leaves one to choose. */
bool knit_choose_source(knit_workshop *shop, const tkn_ruleset *ruleset, const knit_flat_set *sets,
                        size_t count, const char *set, const char *terrain, knit_source *chosen);
/* NULL for a set that lists its own tiles. */
const tkn_layout *knit_source_layout(const knit_source *source);
/* The size and offset of its tiles. */
tkn_sheet knit_source_art(const knit_source *source);
/* Whether some cell of its sheets has data. Each tile's is then carried, in place of the set's. */
bool knit_has_cell_data(const knit_source *source);
/* The cut is 0 for half way. */
bool knit_read_tile_set(knit_workshop *shop, const knit_source *source, int32_t cut_x,
                        int32_t cut_y, knit_tile_set *set);

/* same_layout.c: for a new sheet that is the old one but for its gaps. */
bool knit_keeps_layout(const knit_source *source, const tkn_convert_options *options,
                       const knit_new_sheet *sheet);
bool knit_copy_blocks(knit_workshop *shop, const knit_source *source, knit_new_sheet *sheet);

/* convert.c: draws a source as options->to says, and writes nothing. Free the sheet's image either
 * way. */
bool knit_convert_source(knit_workshop *shop, const knit_source *source,
                         const tkn_convert_options *options, knit_new_sheet *sheet);

/* What a ruleset says around its one set. */
typedef struct knit_setting {
    tkn_terrain terrain;
    const char *layer;
    tkn_grid_kind grid;
    tkn_coordinates coordinates;
    tkn_sites sites;
    const tkn_ruleset *source; /* whose files must not be replaced; may be NULL */
} knit_setting;

/* write.c: the image, and rules for it to each other path. It takes the image over. */
bool knit_write_new_sheet(knit_new_sheet *sheet, const knit_setting *setting,
                          const tkn_write_options *options, tkn_error *error);

/* short_ruleset.c */
bool knit_write_short_ruleset(knit_writer *writer, const char *bits, const char *path);
void knit_print_grid_key(knit_output *output, const char *grid, tkn_coordinates coordinates);

#endif
