#include "shim.h"

#include <stdlib.h>

static const char *const site_names[] = {"cells", "vertices", "edges"};

tkn_rules *EXPORT(rules_unpack)(const void *bytes, size_t size)
{
    return tkn_rules_unpack(bytes, size, NULL, &failure);
}

tkn_rules *EXPORT(rules_from_layout)(const char *layout, const int32_t *sheet, tkn_grid_kind grid,
                                     tkn_coordinates coordinates, tkn_sites sites, bool quarters)
{
    tkn_layout_options options = {.struct_size = sizeof options,
                                  .tile_width = sheet[0],
                                  .tile_height = sheet[1],
                                  .margin = sheet[2],
                                  .spacing = sheet[3],
                                  .sheet_columns = sheet[4],
                                  .sheet_rows = sheet[5],
                                  .origin = {sheet[6], sheet[7]},
                                  .grid = grid,
                                  .coordinates = coordinates,
                                  .sites = sites,
                                  .quarter_tiles = quarters};
    return tkn_rules_from_layout(layout, &options, &failure);
}

void EXPORT(rules_free)(tkn_rules *rules)
{
    tkn_rules_free(rules);
}

void EXPORT(layouts)(void)
{
    begin(NULL, '[');
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        begin(NULL, '{');
        put_text("name", layout->name);
        put_text("summary", layout->summary);
        put_text("family", tkn_family_name(layout->family));
        put_number("columns", layout->columns);
        put_number("rows", layout->rows);
        end('}');
    }
    end(']');
}

static void put_terrains(const tkn_rules *rules)
{
    begin("terrains", '[');
    const tkn_terrain *terrain = NULL;
    for (size_t id = 1; (terrain = tkn_rules_terrain(rules, id)); id++) {
        begin(NULL, '{');
        put_number("id", (double)id);
        put_text("name", terrain->name ? terrain->name : "");
        put_text("symbol", terrain->symbol);
        if (terrain->has_color) {
            put_number("color", terrain->color);
        }
        end('}');
    }
    end(']');
    begin("planes", '[');
    const tkn_plane_description *plane = NULL;
    for (size_t i = 0; (plane = tkn_rules_plane(rules, i)); i++) {
        begin(NULL, '{');
        put_text("name", plane->name);
        put_text("sites", site_names[plane->sites]);
        put_number("cellSize", plane->cell_size);
        const tkn_outside *outside = &plane->outside;
        put_flag("wraps", outside->top.mode == TKN_OUTSIDE_WRAP ||
                              outside->right.mode == TKN_OUTSIDE_WRAP ||
                              outside->bottom.mode == TKN_OUTSIDE_WRAP ||
                              outside->left.mode == TKN_OUTSIDE_WRAP);
        end('}');
    }
    end(']');
}

static void put_layers(const tkn_rules *rules)
{
    begin("layers", '[');
    const tkn_tile_layer *layer = NULL;
    for (size_t i = 0; (layer = tkn_rules_tile_layer(rules, i)); i++) {
        begin(NULL, '{');
        put_text("name", layer->name);
        put_number("layer", layer->layer);
        put_number("plane", layer->plane);
        put_flag("sprites", layer->sprites);
        put_flag("ySort", layer->y_sort);
        put_text("sites", site_names[layer->sites]);
        put_text("shape", tkn_shape_name(layer->shape));
        put_number("reach", layer->reach);
        put_number("spill", layer->spill);
        put_number("offsetX", layer->offset_x);
        put_number("offsetY", layer->offset_y);
        end('}');
    }
    end(']');
}

static void put_sheets(const tkn_rules *rules)
{
    begin("sheets", '[');
    const tkn_sheet_info *sheet = NULL;
    for (size_t i = 0; (sheet = tkn_rules_sheet(rules, i)); i++) {
        begin(NULL, '{');
        put_text("name", sheet->name);
        put_text("image", sheet->image);
        put_number("source", sheet->source);
        put_flag("assembled", sheet->assembled);
        put_number("firstTile", sheet->first_tile);
        put_number("columns", sheet->columns);
        put_number("rows", sheet->rows);
        put_number("tileWidth", sheet->tile_width);
        put_number("tileHeight", sheet->tile_height);
        put_number("margin", sheet->margin);
        put_number("spacing", sheet->spacing);
        put_number("offsetX", sheet->offset_x);
        put_number("offsetY", sheet->offset_y);
        put_number("imageWidth", sheet->image_width);
        put_number("imageHeight", sheet->image_height);
        if (sheet->has_color_key) {
            put_number("colorKey", sheet->color_key);
        }
        end('}');
    }
    end(']');
}

static void put_animations(const tkn_rules *rules)
{
    begin("animations", '[');
    const tkn_animation *animation = NULL;
    for (size_t i = 0; (animation = tkn_rules_animation(rules, i)); i++) {
        begin(NULL, '{');
        put_number("tile", animation->tile);
        begin("frames", '[');
        for (size_t frame = 0; frame < animation->frame_count; frame++) {
            begin(NULL, '{');
            put_number("tile", animation->frames[frame].tile);
            put_number("milliseconds", animation->frames[frame].milliseconds);
            end('}');
        }
        end(']');
        end('}');
    }
    end(']');
}

void EXPORT(rules_info)(const tkn_rules *rules)
{
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    begin(NULL, '{');
    put_text("grid", tkn_grid_name(info->grid.kind));
    put_number("cellWidth", info->grid.cell_width);
    put_number("cellHeight", info->grid.cell_height);
    put_number("tilesPerCell", info->tiles_per_cell);
    begin("cubeSize", '[');
    for (size_t i = 0; i < 3; i++) {
        put_number(NULL, info->cube_size[i]);
    }
    end(']');
    put_terrains(rules);
    put_layers(rules);
    put_sheets(rules);
    put_animations(rules);
    end('}');
}

bool EXPORT(tile_info)(const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info;
    if (!tkn_tile_get_info(rules, tile, &info)) {
        return false;
    }
    begin(NULL, '{');
    put_number("sheet", info.sheet);
    put_number("column", info.cell.column);
    put_number("row", info.cell.row);
    put_text("name", tkn_tile_name(rules, tile));
    begin("pieces", '[');
    for (const tkn_piece *piece = info.pieces; piece < info.pieces + info.piece_count; piece++) {
        tkn_rect from = piece->from;
        begin(NULL, '{');
        put_box("from", (tkn_box){from.x, from.y, from.width, from.height, 0, 1});
        put_number("x", piece->x);
        put_number("y", piece->y);
        put_number("transform", tkn_tile_transform(piece->transform));
        put_number("clip", piece->clip);
        end('}');
    }
    end(']');
    end('}');
    return true;
}

tkn_tile EXPORT(tile_at_time)(const tkn_rules *rules, tkn_tile tile, uint64_t milliseconds)
{
    return tkn_tile_at_time(rules, tile, milliseconds);
}

void EXPORT(tile_matrix)(const tkn_rules *rules, uint32_t tile_layer, tkn_tile tile)
{
    double *matrix = answer(9, sizeof *matrix);
    if (matrix) {
        tkn_transform_matrix(tkn_rules_tile_layer(rules, tile_layer)->shape,
                             tkn_tile_transform(tile), matrix);
    }
}

size_t tiles_in(const tkn_rules *rules, tkn_box window)
{
    double split = tkn_rules_get_info(rules)->tiles_per_cell;
    double count = split * split * window.width * window.height * (window.depth ? window.depth : 1);
    return count < 0 ? 0 : count < (double)SIZE_MAX ? (size_t)count : SIZE_MAX;
}

void put_sprites(const tkn_sprite *sprites, size_t count)
{
    begin(NULL, '[');
    for (size_t i = 0; i < count; i++) {
        begin(NULL, '{');
        put_number("tile", sprites[i].tile);
        put_number("x", sprites[i].x);
        put_number("y", sprites[i].y);
        put_number("dx", sprites[i].dx);
        put_number("dy", sprites[i].dy);
        put_number("opacity", sprites[i].opacity);
        end('}');
    }
    end(']');
}

static void solve_sprites(const tkn_rules *rules, const tkn_request *request)
{
    size_t count = 0;
    tkn_sprite *sprites = tkn_solve_sprites(rules, request, NULL, 0, &count, &failure) == TKN_OK
                              ? allocate(count, sizeof *sprites)
                              : NULL;
    if (sprites && tkn_solve_sprites(rules, request, sprites, count, &count, &failure) == TKN_OK) {
        put_sprites(sprites, count);
    }
    free(sprites);
}

/* The answer is the window, and then its tiles. */
static void solve_tiles(const tkn_rules *rules, tkn_request *request, bool whole)
{
    tkn_box window = whole ? tkn_solve_extent(rules, request) : request->window;
    size_t count = tiles_in(rules, window);
    answer_box(window);
    request->capacity = count;
    request->tiles = extend_answer(count < SIZE_MAX / 4 ? count * sizeof(tkn_tile) : SIZE_MAX);
    if (request->tiles) {
        tkn_solve(rules, request, &failure);
    }
}

void EXPORT(solve)(const tkn_rules *rules, uint32_t tile_layer, bool sprites, const int32_t *listed,
                   size_t count, const tkn_mesh *mesh, const int32_t *bounds, const int32_t *window,
                   const int32_t *outside, uint64_t seed)
{
    tkn_plane *planes = planes_of(listed, count);
    if (!planes) {
        return;
    }
    tkn_request request = {.struct_size = sizeof request,
                           .tile_layer = tile_layer,
                           .planes = planes,
                           .plane_count = count,
                           .mesh = mesh,
                           .bounds = box_of(bounds),
                           .window = box_of(window),
                           .outside = outside_of(outside),
                           .seed = seed};
    if (sprites) {
        solve_sprites(rules, &request);
    } else {
        solve_tiles(rules, &request, !window);
    }
    free(planes);
}
