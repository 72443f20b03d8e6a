/* What the readers and writers of shapes, tags and properties share. */
#ifndef KNIT_FORMATS_IO_TILE_DATA_H
#define KNIT_FORMATS_IO_TILE_DATA_H

#include "collision/placing.h"
#include "formats/io/decimals.h"
#include "formats/io/outputs.h"
#include "rules/tile_data.h"

/* Editors have no tags, so there they are this property, with commas between them. */
#define KNIT_TAGS_PROPERTY "tags"

/* Text that is a colour, #rrggbb or #aarrggbb. */
bool knit_parse_argb(const char *text, double *color);

/* To a millionth of a pixel, which takes away what turning a point has added. */
tkn_xy knit_rounded(tkn_xy point);

/* These two are for what an editor's file has. They give false, and add nothing, for what a
 * description could not hold. The property for tags is split into those. */
bool knit_add_property(knit_data_builder *builder, tkn_property property);
bool knit_offer_polygon(knit_data_builder *builder, tkn_polygon polygon);

/* The tags and then the properties, for an index from 0. The text of the tags lives in the arena,
 * and is NULL if memory runs out. False past the last. */
bool knit_property_at(knit_arena *arena, const tkn_tile_data *data, size_t index,
                      tkn_property *property);

/* A tile's data with its shapes as a pose leaves them. It lives in the arena; false if that is
 * full. A tile without data gives zeroes. */
bool knit_posed_data(knit_arena *arena, const tkn_rules *rules, tkn_tile tile,
                     const knit_tile_pose *pose, tkn_tile_data *posed);

/* The tile of a cell that has data of its own, or TKN_NO_TILE if its sheet has no such whole tile.
 */
tkn_tile knit_tile_of_cell(const tkn_rules *rules, size_t sheet, const tkn_cell_data *cell);

/* As knit_same_data, but a polygon may start anywhere and run either way. */
bool knit_data_is_alike(const tkn_tile_data *a, const tkn_tile_data *b);

/* A ruleset's keys for it, each after `between`. */
void knit_print_data_keys(knit_output *output, const char *between, const tkn_tile_data *data);

#endif
