/* Refuses shapes, tags and properties that later stages could not trust. */
#include "rules/compile/compiler.h"
#include "rules/tile_data.h"

#include <string.h>

enum { MAX_CELLS = 1 << 20 };

/* Up to here a double holds every whole number. */
static const double greatest_integer = 9007199254740992.0;

bool knit_check_polygon(const tkn_polygon *polygon, tkn_error *error)
{
    const double most = TKN_MAX_POLYGON_PIXELS;
    bool ok =
        knit_check_array("points", polygon->points, polygon->point_count, TKN_MAX_POLYGON_POINTS,
                         error) &&
        (polygon->point_count >= 3 || KNIT_BAD_INPUT(error, "a polygon needs three points")) &&
        knit_check_range("a physics layer", polygon->physics_layer, 0, TKN_MAX_PHYSICS_LAYERS - 1,
                         error);
    for (size_t i = 0; ok && i < polygon->point_count; i++) {
        tkn_xy at = polygon->points[i];
        ok = (at.x >= -most && at.x <= most && at.y >= -most && at.y <= most) ||
             KNIT_BAD_INPUT(error, "the point %g,%g is more than %g pixels from its tile", at.x,
                            at.y, most);
    }
    return ok;
}

bool knit_check_property(const tkn_property *property, tkn_error *error)
{
    double number = property->number;
    bool whole = number >= -greatest_integer && number <= greatest_integer &&
                 number == (double)(int64_t)number;
    const bool fits[] = {property->text != NULL, whole, number - number == 0,
                         number == 0 || number == 1, whole && number >= 0 && number <= UINT32_MAX};
    return knit_check_range("a property's type", property->type, 0, TKN_PROPERTY_COLOR, error) &&
           ((property->name && *property->name && fits[property->type]) ||
            KNIT_BAD_INPUT(error, "the property \"%s\" needs a name, and a value of its type",
                           property->name ? property->name : ""));
}

static bool check_data(knit_compiler *compiler, const tkn_tile_data *data, bool of_set)
{
    tkn_error *error = compiler->error;
    tkn_collision collision = knit_collision_of(data);
    compiler->has_data |= !knit_data_is_unset(data);
    bool ok =
        knit_check_range("collision", data->collision, 0, TKN_COLLISION_POLYGONS, error) &&
        knit_check_range("one_way", data->one_way, 0, TKN_ONE_WAY_NO, error) &&
        knit_check_array("polygons", data->polygons, data->polygon_count, TKN_MAX_TILE_DATA,
                         error) &&
        knit_check_array("tags", data->tags, data->tag_count, TKN_MAX_TILE_DATA, error) &&
        knit_check_array("properties", data->properties, data->property_count, TKN_MAX_TILE_DATA,
                         error) &&
        ((data->rim_width >= 0 && data->rim_width <= TKN_MAX_TILE_SIZE) ||
         KNIT_BAD_INPUT(error, "a rim cannot be %g pixels wide", data->rim_width)) &&
        (of_set || collision != TKN_COLLISION_RIM ||
         KNIT_BAD_INPUT(error, "\"rim\" is for a set, which knows where its terrain ends")) &&
        (collision <= TKN_COLLISION_NONE || compiler->description.grid < TKN_GRID_CUBE ||
         KNIT_BAD_INPUT(error, "cubes and meshes can have tags and properties, but no collision"));
    for (size_t i = 0; ok && i < data->polygon_count; i++) {
        ok = knit_check_polygon(&data->polygons[i], error);
    }
    for (size_t i = 0; ok && i < data->tag_count; i++) {
        ok = (data->tags[i] && *data->tags[i] && !strchr(data->tags[i], ',')) ||
             KNIT_BAD_INPUT(error, "a tag cannot be empty or have a comma; list each by itself");
    }
    for (size_t i = 0; ok && i < data->property_count; i++) {
        ok = knit_check_property(&data->properties[i], error);
    }
    return ok;
}

bool knit_check_set_data(knit_compiler *compiler, const tkn_tile_data *data)
{
    return check_data(compiler, data, true);
}

static bool check_cells(knit_compiler *compiler, const tkn_cell_data *cells, size_t count)
{
    bool ok = knit_check_array("tiles with data", cells, count, MAX_CELLS, compiler->error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_check_range("transform", cells[i].transform, 0, KNIT_FLIPS | KNIT_SWAP,
                              compiler->error) &&
             check_data(compiler, &cells[i].data, false);
        if (!ok) {
            knit_error_prefix(compiler->error, "tile %d,%d", cells[i].cell.column,
                              cells[i].cell.row);
        }
    }
    return ok;
}

bool knit_check_sheet_data(knit_compiler *compiler, const tkn_sheet *sheet)
{
    return check_cells(compiler, sheet->data, sheet->data_count) &&
           check_cells(compiler, sheet->traced, sheet->traced_count);
}
