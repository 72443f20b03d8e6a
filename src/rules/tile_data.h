/* What the compiler and the tools both do with a tkn_tile_data. */
#ifndef KNIT_RULES_TILE_DATA_H
#define KNIT_RULES_TILE_DATA_H

#include "base/arena.h"
#include "geometry/overlay.h"
#include "tileknit/collision.h"

static inline tkn_collision knit_collision_of(const tkn_tile_data *data)
{
    return data->collision || data->polygon_count == 0 ? data->collision : TKN_COLLISION_POLYGONS;
}

static inline bool knit_data_is_unset(const tkn_tile_data *data)
{
    return !knit_collision_of(data) && !data->one_way && !data->tag_count && !data->property_count;
}

bool knit_check_polygon(const tkn_polygon *polygon, tkn_error *error);
bool knit_check_property(const tkn_property *property, tkn_error *error);
bool knit_same_property(const tkn_property *a, const tkn_property *b);
bool knit_same_data(const tkn_tile_data *a, const tkn_tile_data *b);

/* The cell of a described sheet that a piece comes from. The piece is made to count from there. */
tkn_cell knit_cell_of_piece(const tkn_sheet *sheet, tkn_piece *piece);

/* Puts the data of one tile together from parts. Ready to use when zeroed but for its arena. */
typedef struct knit_data_builder {
    knit_arena *arena; /* holds the lists and all that is in them */
    knit_overlay overlay;
    knit_list polygons, tags, properties;
    size_t spent; /* bytes, for all the tiles so far */
    bool out_of_memory;
} knit_data_builder;

/* Adds tags and properties. A property replaces one of its name. */
void knit_add_labels(knit_data_builder *builder, const tkn_tile_data *data);
/* Adds the part of a polygon that a piece takes, where the piece puts it; or without one, all. */
void knit_add_polygon(knit_data_builder *builder, tkn_polygon polygon, const tkn_piece *piece);
/* Gives what has been added, and starts on another tile. Free the overlay after the last. */
tkn_tile_data knit_take_data(knit_data_builder *builder);

#endif
