/* Tiles as a JSON list that needs no knowledge of the grid to draw. */
#include "art/shaped_tiles.h"
#include "formats/tilemap/tile_map.h"

static void print_points(knit_output *output, const char *key, const tkn_position *points,
                         size_t count)
{
    knit_print(output, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        knit_print(output, "%s[%.10g, %.10g]", i ? ", " : "", points[i].x, points[i].y);
    }
    knit_print(output, "]");
}

static void print_polygon(const knit_writer *writer, knit_output *output,
                          const knit_tile_grid *grid, tkn_point at, tkn_tile tile,
                          const tkn_sheet_info *sheet)
{
    knit_placement placement = knit_placement_of(&writer->map->grid, grid->layer->sites, at);
    knit_warp warp;
    knit_plan_warp(writer->rules, sheet, tkn_tile_transform(tile), &placement, &warp);
    print_points(output, "corners", warp.to, warp.count);
    print_points(output, "art", warp.from, warp.count);
}

static void print_cube(const knit_writer *writer, knit_output *output, const knit_tile_grid *grid,
                       tkn_point at, tkn_tile tile)
{
    tkn_position centre = knit_cube_centre(writer->map, grid, at);
    double matrix[9];
    tkn_transform_matrix(TKN_SHAPE_CUBE, tkn_tile_transform(tile), matrix);
    knit_print(output, ", \"module\": ");
    knit_print_json_string(output, tkn_tile_name(writer->rules, tile));
    knit_print(output, ", \"center\": [%.10g, %.10g, %.10g], \"matrix\": [", centre.x, centre.y,
               centre.z);
    for (int i = 0; i < 9; i++) {
        knit_print(output, "%s%d", i ? ", " : "", (int)matrix[i]);
    }
    knit_print(output, "]");
}

bool knit_print_placements(knit_writer *writer, knit_output *output, const knit_tile_grid *grid)
{
    tkn_grid_kind kind = writer->map->grid.kind;
    int64_t total = (int64_t)grid->window.width * grid->window.height * grid->depth;
    tkn_point at;
    tkn_tile tile = TKN_NO_TILE;
    bool ok = true;
    knit_print(output, ",\n     \"placements\": [");
    for (size_t cursor = 0, count = 0; ok && knit_next_tile(grid, &cursor, &at, &tile); count++) {
        tkn_tile_info info = {0};
        tkn_tile_get_info(writer->rules, tile, &info);
        knit_print(output, "%s\n      {\"at\": [%d", count ? "," : "", at.x);
        if (kind != TKN_GRID_MESH) {
            knit_print(output, kind == TKN_GRID_CUBE ? ", %d, %d" : ", %d", at.y, at.z);
        }
        knit_print(output, "], \"tile\": %d, \"transform\": %d", tkn_tile_number(tile),
                   tkn_tile_transform(tile));
        if (kind == TKN_GRID_CUBE) {
            print_cube(writer, output, grid, at, tile);
        } else {
            print_polygon(writer, output, grid, at, tile,
                          tkn_rules_sheet(writer->rules, info.sheet));
        }
        knit_print(output, "}");
        ok = count % 4096 != 0 || knit_progress(writer->outputs.reporter, output->path,
                                                (int64_t)cursor, total, writer->error);
    }
    knit_print(output, "]");
    return ok;
}
