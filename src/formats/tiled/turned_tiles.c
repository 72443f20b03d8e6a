/* Tiled can only flip and turn a tile's whole image. That does not suit a quarter turn of an
 * isometric tile, a sixth of a squashed hex, or any triangle, so those are drawn as they will look
 * into one more sheet. So are tiles that have to be on one image to make a Wang set. */
#include "art/shaped_tiles.h"
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "formats/tiled/document.h"
#include "formats/tiled/tileset.h"
#include "grid/grid.h"

enum { COLUMNS = 16 };

typedef struct turned_tile {
    tkn_tile tile;
    tkn_shape shape;
    int32_t pose;
    uint32_t copy;
    uint32_t next_in_bucket;
    size_t corner_count;
    tkn_position corners[KNIT_MAX_TILE_CORNERS]; /* from the bottom left of their box */
} turned_tile;

static int32_t first_number(const tkn_rules *rules)
{
    const tkn_sheet_info *last = tkn_rules_sheet(rules, tkn_rules_get_info(rules)->sheet_count - 1);
    return last->first_tile + last->tile_count;
}

static bool find_or_add(knit_writer *writer, knit_redrawn *redrawn, turned_tile wanted,
                        tkn_tile *tile)
{
    uint32_t *bucket =
        &redrawn->buckets[(wanted.tile ^ wanted.tile >> 23) % KNIT_COUNT(redrawn->buckets)];
    const turned_tile *all = redrawn->tiles.items;
    uint32_t found = *bucket;
    while (found && (all[found - 1].tile != wanted.tile || all[found - 1].shape != wanted.shape ||
                     all[found - 1].pose != wanted.pose || all[found - 1].copy != wanted.copy)) {
        found = all[found - 1].next_in_bucket;
    }
    if (!found) {
        turned_tile *added = KNIT_ADD(&writer->outputs.arena, &redrawn->tiles, turned_tile);
        if (!added) {
            return KNIT_NO_MEMORY(writer->error);
        }
        *added = wanted;
        added->next_in_bucket = *bucket;
        found = *bucket = (uint32_t)redrawn->tiles.count;
    }
    *tile = (tkn_tile)first_number(writer->rules) + found;
    return true;
}

static const tkn_sheet_info *sheet_of(const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info = {0};
    tkn_tile_get_info(rules, tile, &info);
    return tkn_rules_sheet(rules, info.sheet);
}

bool knit_redraw_tile(knit_writer *writer, knit_redrawn *redrawn, const knit_placement *placement,
                      uint32_t copy, tkn_tile *tile)
{
    knit_frame box = knit_frame_around_all(placement->corners, placement->count);
    turned_tile wanted = {.tile = *tile,
                          .shape = placement->shape,
                          .pose = placement->pose,
                          .copy = copy,
                          .corner_count = placement->count};
    for (size_t i = 0; i < placement->count; i++) {
        wanted.corners[i] = (tkn_position){placement->corners[i].x - box.left,
                                           placement->corners[i].y - box.bottom, 0};
    }
    return find_or_add(writer, redrawn, wanted, tile);
}

bool knit_tile_for_tiled(knit_writer *writer, knit_redrawn *redrawn,
                         const knit_placement *placement, tkn_tile *tile)
{
    return knit_turns_rigidly(sheet_of(writer->rules, *tile), tkn_tile_transform(*tile),
                              placement) ||
           knit_redraw_tile(writer, redrawn, placement, 0, tile);
}

/* Each frame is turned as its tile is, which may add to the tiles. */
static bool animate(knit_writer *writer, knit_redrawn *redrawn, knit_tileset *tileset)
{
    knit_arena *arena = &writer->outputs.arena;
    size_t placed = redrawn->tiles.count;
    tkn_animation *animations = KNIT_NEW(arena, tkn_animation, placed);
    tileset->animations = animations;
    bool ok = animations || KNIT_NO_MEMORY(writer->error);
    for (size_t i = 0; ok && i < placed; i++) {
        turned_tile turned = ((const turned_tile *)redrawn->tiles.items)[i];
        const tkn_animation *plain = knit_animation_of(writer->rules, turned.tile);
        tkn_animation_frame *frames =
            plain ? knit_copy(arena, plain->frames, plain->frame_count, sizeof *frames) : NULL;
        ok = !plain || frames || KNIT_NO_MEMORY(writer->error);
        for (uint32_t frame = 0; ok && frames && frame < plain->frame_count; frame++) {
            turned.tile = frames[frame].tile | (turned.tile & ~TKN_TILE_NUMBER_BITS);
            ok = find_or_add(writer, redrawn, turned, &frames[frame].tile);
        }
        if (frames) {
            animations[tileset->animation_count++] =
                (tkn_animation){(tkn_tile)first_number(writer->rules) + (tkn_tile)i + 1,
                                plain->frame_count, frames};
        }
    }
    return ok;
}

/* The box, from a polygon's bottom left, that holds any of the tiles. */
static knit_frame measure(const knit_writer *writer, const knit_redrawn *redrawn)
{
    knit_frame room = {0};
    for (size_t i = 0; i < redrawn->tiles.count; i++) {
        const turned_tile *turned = (const turned_tile *)redrawn->tiles.items + i;
        const tkn_sheet_info *sheet = sheet_of(writer->rules, turned->tile);
        room =
            knit_frame_around(room, knit_frame_around_all(turned->corners, turned->corner_count));
        room = knit_frame_around(
            room, (knit_frame){sheet->offset_x, sheet->offset_y - sheet->tile_height,
                               sheet->offset_x + sheet->tile_width, sheet->offset_y});
    }
    return room;
}

static void draw_tile(const knit_renderer *renderer, tkn_tile tile, const knit_placement *placement,
                      knit_image *image)
{
    knit_tile_art art;
    if (placement->shape != TKN_SHAPE_SQUARE) {
        knit_draw_shaped(renderer, tile, placement, image);
    } else if (knit_find_art(renderer, tile, &art)) {
        knit_frame box = knit_frame_around_all(placement->corners, placement->count);
        knit_draw_piece(image, (int64_t)box.left + art.sheet->offset_x,
                        (int64_t)box.bottom + art.sheet->offset_y - art.sheet->tile_height,
                        art.image,
                        &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS});
    }
}

static bool draw(knit_writer *writer, const knit_redrawn *redrawn, const tkn_sheet_info *sheet,
                 knit_image *image)
{
    knit_renderer renderer;
    bool ok = knit_renderer_open(&renderer, writer->rules, writer->ruleset->art, 0, writer->error);
    for (int32_t i = 0; ok && i < (int32_t)redrawn->tiles.count; i++) {
        const turned_tile *turned = (const turned_tile *)redrawn->tiles.items + i;
        knit_placement placement = {
            .shape = turned->shape, .pose = turned->pose, .count = turned->corner_count};
        for (size_t corner = 0; corner < turned->corner_count; corner++) {
            placement.corners[corner] = turned->corners[corner];
        }
        int32_t row = i / COLUMNS;
        knit_move_placement(&placement, 1, i % COLUMNS * sheet->tile_width - sheet->offset_x,
                            (row + 1) * sheet->tile_height - sheet->offset_y);
        draw_tile(&renderer, turned->tile, &placement, image);
    }
    knit_renderer_close(&renderer);
    return ok;
}

static bool pose_data(knit_writer *writer, const knit_redrawn *redrawn, knit_tileset *tileset)
{
    const tkn_sheet_info *sheet = &tileset->sheet.info;
    tkn_shape of_cells = tkn_grid_shape(&tkn_rules_get_info(writer->rules)->grid, TKN_SITES_CELLS,
                                        (tkn_point){0}, NULL);
    tkn_tile_data *data =
        KNIT_NEW(&writer->outputs.arena, tkn_tile_data, (size_t)sheet->tile_count);
    tileset->data = data;
    bool ok = data != NULL;
    for (size_t i = 0; ok && i < redrawn->tiles.count; i++) {
        const turned_tile *turned = (const turned_tile *)redrawn->tiles.items + i;
        knit_tile_pose pose;
        knit_pose_tile(writer->rules, turned->tile,
                       turned->shape == of_cells ? TKN_SITES_CELLS : TKN_SITES_VERTICES, true,
                       turned->pose,
                       (tkn_xy){-sheet->offset_x, sheet->tile_height - sheet->offset_y}, &pose);
        ok = knit_posed_data(&writer->outputs.arena, writer->rules, turned->tile, &pose, &data[i]);
    }
    return ok || KNIT_NO_MEMORY(writer->error);
}

bool knit_write_redrawn(knit_writer *writer, const char *owner, const char *name,
                        knit_redrawn *redrawn, knit_tileset *tileset)
{
    if (!animate(writer, redrawn, tileset)) {
        return false;
    }
    knit_frame room = measure(writer, redrawn);
    int32_t rows = ((int32_t)redrawn->tiles.count + COLUMNS - 1) / COLUMNS;
    knit_sheet_file *file = &tileset->sheet;
    file->info = (tkn_sheet_info){.name = name,
                                  .first_tile = first_number(writer->rules),
                                  .tile_count = rows * COLUMNS,
                                  .columns = COLUMNS,
                                  .rows = rows,
                                  .tile_width = (int32_t)(room.right - room.left),
                                  .tile_height = (int32_t)(room.bottom - room.top),
                                  .offset_x = (int32_t)room.left,
                                  .offset_y = (int32_t)room.bottom};
    knit_arena *arena = &writer->outputs.arena;
    /* The XML and the JSON of one map each have their own. */
    const char *path =
        knit_path_beside(arena, owner, name, knit_is_json_path(owner) ? "-json.png" : ".png");
    knit_image image = {0};
    bool ok = (path || KNIT_NO_MEMORY(writer->error)) &&
              knit_image_new(&image, (int64_t)COLUMNS * file->info.tile_width,
                             (int64_t)rows * file->info.tile_height, writer->error) &&
              draw(writer, redrawn, &file->info, &image) && pose_data(writer, redrawn, tileset) &&
              knit_png_write(&writer->outputs, path, KNIT_COMPANION, &image, writer->error) &&
              knit_path_for_file(arena, owner, path, &file->image, writer->error);
    file->info.image_width = image.width;
    file->info.image_height = image.height;
    knit_image_free(&image);
    return ok;
}
