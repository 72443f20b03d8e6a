/* The pieces that every data format needs: sheets as files, and tiles as numbers. */
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "formats/tilemap/tile_map.h"
#include "grid/transform.h"

#include <stdlib.h>
#include <string.h>

typedef struct written_sheet {
    const char *path;
    int32_t first_tile;
} written_sheet;

/* Another program counts the tiles in the image itself, so its count has to agree with ours. */
static bool source_will_do(const tkn_sheet_info *info)
{
    return info->regular && info->image &&
           knit_tiles_across(info->image_width, info->tile_width, info->margin, info->spacing) ==
               info->columns &&
           knit_tiles_across(info->image_height, info->tile_height, info->margin, info->spacing) ==
               info->rows;
}

static bool write_sheet_image(knit_writer *writer, const char *path, const knit_image *source,
                              knit_sheet_file *file)
{
    tkn_sheet_info *info = &file->info;
    info->margin = info->spacing = 0;
    info->has_color_key = false;
    file->info.image_width = info->columns * info->tile_width;
    file->info.image_height = info->rows * info->tile_height;
    /* Several formats of one map share the image. */
    const written_sheet *written = writer->written_sheets.items;
    for (size_t i = 0; i < writer->written_sheets.count; i++) {
        if (written[i].first_tile == info->first_tile && knit_same_file(written[i].path, path)) {
            return true;
        }
    }
    written_sheet *added = KNIT_ADD(&writer->outputs.arena, &writer->written_sheets, written_sheet);
    if (!added) {
        return KNIT_NO_MEMORY(writer->error);
    }
    *added = (written_sheet){path, info->first_tile};
    knit_image image;
    bool ok = knit_assemble_sheet(writer->rules, info, source, &image, writer->error) &&
              knit_png_write(&writer->outputs, path, KNIT_COMPANION, &image, writer->error);
    knit_image_free(&image);
    return ok;
}

bool knit_list_sheet_file(knit_writer *writer, const char *path, const tkn_sheet_info *info,
                          knit_sheet_file *file)
{
    knit_arena *arena = &writer->outputs.arena;
    const knit_sheet_art *art = &writer->ruleset->art[info->source];
    const char *image = info->image;
    *file = (knit_sheet_file){.info = *info};
    if (writer->ruleset->grid.kind != TKN_GRID_CUBE && !source_will_do(info)) {
        image = knit_path_beside(arena, path, info->name,
                                 info->assembled || !image ? ".png" : "-quarters.png");
        if (!(image || KNIT_NO_MEMORY(writer->error)) || !knit_has_pixels(art, writer->error) ||
            !write_sheet_image(writer, image, &art->image, file)) {
            return false;
        }
    }
    return (image || knit_has_pixels(art, writer->error)) &&
           knit_path_for_file(arena, path, image, &file->image, writer->error);
}

bool knit_list_sheet_files(knit_writer *writer, const char *path, knit_sheet_file **files,
                           size_t *count)
{
    size_t sheets = tkn_rules_get_info(writer->rules)->sheet_count;
    *files = KNIT_NEW(&writer->outputs.arena, knit_sheet_file, sheets);
    *count = 0;
    bool ok = *files || KNIT_NO_MEMORY(writer->error);
    for (size_t i = 0; ok && i < sheets; i++) {
        ok = (writer->map && !writer->map->sheet_used[i]) ||
             knit_list_sheet_file(writer, path, tkn_rules_sheet(writer->rules, i),
                                  *files + (*count)++);
    }
    return ok;
}

static uint32_t spell(tkn_tile tile, knit_tile_spelling spelling)
{
    switch (spelling) {
    case KNIT_AS_NUMBERS:
        return (uint32_t)tkn_tile_number(tile);
    case KNIT_AS_FLIPPED:
        return tile - 1;
    case KNIT_AS_TRANSFORMS:
        return (uint32_t)tkn_tile_transform(tile);
    default:
        return tile;
    }
}

bool knit_print_grid(knit_writer *writer, knit_output *output, const knit_tile_grid *grid,
                     int32_t width, int32_t height, knit_tile_spelling spelling,
                     const char *between)
{
    uint32_t *numbers = calloc((size_t)width + 1, sizeof *numbers);
    bool ok = numbers || KNIT_NO_MEMORY(writer->error);
    int64_t rows = (int64_t)height * grid->depth;
    for (int64_t y = 0; ok && y < rows && !output->failure; y++) {
        int32_t held = y % height < grid->window.height ? grid->window.width : 0;
        const tkn_tile *tiles =
            held ? knit_tile_at(grid, grid->window.x, grid->window.y + y) : NULL;
        for (int32_t x = 0; x < width; x++) {
            numbers[x] = spell(x < held ? tiles[x] : TKN_NO_TILE, spelling);
        }
        knit_write(output, between, y > 0 ? strlen(between) : 0);
        knit_write(output, "\n", y > 0 && y % height == 0);
        knit_print_numbers(output, numbers, (size_t)width);
        ok = knit_progress(writer->outputs.reporter, output->path, y, rows, writer->error);
    }
    free(numbers);
    return ok;
}

bool knit_next_object(const knit_writer *writer, const knit_tile_grid *grid, size_t *cursor,
                      knit_object *object)
{
    while (*cursor < grid->objects.count) {
        *object = ((const knit_object *)grid->objects.items)[(*cursor)++];
        if (object->in_window) {
            object->x -= writer->map->pixels.x;
            object->y -= writer->map->pixels.y;
            object->foot -= writer->map->pixels.y;
            return true;
        }
    }
    return false;
}

const tkn_animation *knit_animation_of(const tkn_rules *rules, tkn_tile tile)
{
    const tkn_animation *animation = NULL;
    for (size_t i = 0; (animation = tkn_rules_animation(rules, i)) &&
                       animation->tile != (tile & TKN_TILE_NUMBER_BITS);) {
        i++;
    }
    return animation;
}

bool knit_open_map_renderer(const knit_writer *writer, knit_renderer *renderer)
{
    bool ok = knit_renderer_open(renderer, writer->rules, writer->ruleset->art,
                                 writer->options->milliseconds, writer->error);
    renderer->grid = writer->map->grid;
    renderer->mesh_scale = writer->map->mesh_scale;
    return ok;
}
