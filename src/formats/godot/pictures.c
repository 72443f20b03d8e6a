/* Godot is given the artist's images where it can use them. Tiles that it cannot draw from those
 * are baked into an image beside the TileSet. */
#include "art/shaped_tiles.h"
#include "base/rect.h"
#include "formats/godot/export.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "grid/grid.h"
#include "grid/transform.h"

#include <string.h>

enum { BAKED_COLUMNS = 16 };

/* Godot 3's autotiler flips nothing, and a sprite cannot be transposed. */
static bool can_transform(const knit_gd_export *job, const knit_gd_item *item)
{
    const tkn_sheet_info *sheet = &item->picture->info;
    bool square = job->shape == TKN_SHAPE_SQUARE && sheet->tile_width == sheet->tile_height;
    return job->version == 4 && (!(item->transform & ~KNIT_FLIPS) || (square && item->set));
}

/* An image with a colour key, or from outside the project, is copied. */
static bool needs_copy(const knit_gd_export *job, const tkn_sheet_info *sheet)
{
    return !sheet->image || sheet->has_color_key ||
           !knit_gd_res_path(job->gd, job->project, sheet->image);
}

static const char *path_beside(const knit_gd_export *job, const char *name)
{
    const char *path =
        knit_gd_allocated(job->gd, knit_path_beside(job->gd->arena, job->path, name, ".png"));
    return path ? path : "";
}

void knit_gd_place_items(knit_gd_export *job)
{
    const tkn_rules *rules = job->writer->rules;
    size_t count = tkn_rules_get_info(rules)->sheet_count;
    job->sheets = KNIT_GD_NEW(job->gd, knit_gd_picture, count);
    for (size_t i = 0; job->sheets && i < count; i++) {
        const tkn_sheet_info *sheet = tkn_rules_sheet(rules, i);
        job->sheets[i] = (knit_gd_picture){
            *sheet, .file = needs_copy(job, sheet) ? path_beside(job, sheet->name) : sheet->image};
    }
    for (size_t i = 0; job->sheets && i < job->item_count; i++) {
        knit_gd_item *item = &job->items[i];
        tkn_tile_info info = {0};
        tkn_tile_get_info(rules, item->tile, &info);
        item->picture = &job->sheets[info.sheet];
        item->cell = info.cell;
        item->transform = tkn_tile_transform(item->tile);
        item->animation = knit_animation_of(rules, item->tile);
        item->to_bake =
            !item->picture->info.regular || (item->transform && !can_transform(job, item));
    }
}

bool knit_gd_shows(const knit_gd_source *source, const knit_gd_picture *picture)
{
    const tkn_sheet_info *info = &picture->info;
    return source->image && source->size.x == info->tile_width &&
           source->size.y == info->tile_height && source->spacing.x == info->spacing &&
           source->spacing.y == info->spacing &&
           (strcmp(source->image, picture->file) == 0 ||
            knit_same_file(source->image, picture->file));
}

static int32_t frame_count(const knit_gd_export *job, const knit_gd_item *item)
{
    return item->animation && job->version == 4 ? (int32_t)item->animation->frame_count : 1;
}

static bool is_alike(const tkn_sheet_info *a, const tkn_sheet_info *b)
{
    return a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->offset_x == b->offset_x && a->offset_y == b->offset_y;
}

/* Moves to the picture all that is still to be baked and has its size. */
static void fill_slots(knit_gd_export *job, knit_gd_picture *picture)
{
    tkn_sheet_info *info = &picture->info;
    knit_gd_item *end = job->items + job->item_count;
    for (knit_gd_item *item = job->items; item < end; item++) {
        if (item->to_bake && is_alike(&item->picture->info, info)) {
            item->picture = picture;
            picture->slot_width = (int32_t)knit_max(picture->slot_width, frame_count(job, item));
        }
    }
    int32_t across = (int32_t)knit_max(1, BAKED_COLUMNS / knit_max(1, picture->slot_width));
    for (knit_gd_item *item = job->items; item < end; item++) {
        if (item->picture != picture) {
            continue;
        }
        /* A cell of Godot 4 can have many marks, as alternatives; one of Godot 3 has one. */
        const knit_gd_item *same = job->version == 4 ? job->items : item;
        while (same->picture != picture || same->tile != item->tile) {
            same++;
        }
        int32_t slot = picture->slot_count;
        picture->slot_count += same == item;
        item->cell = same == item ? (tkn_cell){slot % across * picture->slot_width, slot / across}
                                  : same->cell;
        item->transform = 0;
        item->to_bake = false;
    }
    info->columns = (int32_t)knit_min(across, picture->slot_count) * picture->slot_width;
    info->rows = (picture->slot_count + across - 1) / across;
}

static void draw(const knit_gd_export *job, const knit_renderer *renderer, tkn_tile tile,
                 const tkn_sheet_info *info, knit_image *image)
{
    knit_tile_art art;
    memset(image->pixels, 0, (size_t)image->width * (size_t)image->height * sizeof(knit_pixel));
    if (job->shape != TKN_SHAPE_SQUARE) {
        knit_placement placement = knit_placement_of(&job->grid, TKN_SITES_CELLS, (tkn_point){0});
        knit_frame box = knit_frame_around_all(placement.corners, placement.count);
        knit_move_placement(&placement, 1, -box.left - info->offset_x,
                            info->tile_height - box.bottom - info->offset_y);
        knit_draw_shaped(renderer, tile, &placement, image);
    } else if (knit_find_art(renderer, tile, &art)) {
        knit_draw_piece(image, 0, 0, art.image,
                        &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS});
    }
}

static bool write_baked(const knit_gd_export *job, const knit_gd_picture *picture)
{
    knit_writer *writer = job->writer;
    int32_t width = picture->info.tile_width;
    int32_t height = picture->info.tile_height;
    knit_renderer renderer;
    knit_image one = {0};
    knit_image all = {0};
    bool ok =
        knit_renderer_open(&renderer, writer->rules, writer->ruleset->art, 0, writer->error) &&
        knit_image_new(&one, width, height, writer->error) &&
        knit_image_new(&all, (int64_t)width * picture->info.columns,
                       (int64_t)height * picture->info.rows, writer->error);
    for (size_t i = 0; ok && i < job->item_count; i++) {
        const knit_gd_item *item = &job->items[i];
        for (int32_t frame = 0; item->picture == picture && frame < frame_count(job, item);
             frame++) {
            tkn_tile tile = item->animation ? item->animation->frames[frame].tile |
                                                  (item->tile & ~TKN_TILE_NUMBER_BITS)
                                            : item->tile;
            draw(job, &renderer, tile, &picture->info, &one);
            for (int32_t y = 0; y < height; y++) {
                memcpy(knit_pixel_at(&all, (int64_t)(item->cell.column + frame) * width,
                                     (int64_t)item->cell.row * height + y),
                       knit_pixel_at(&one, 0, y), (size_t)width * sizeof(knit_pixel));
            }
        }
    }
    ok = ok && knit_png_write(&writer->outputs, picture->file, KNIT_COMPANION, &all, writer->error);
    knit_renderer_close(&renderer);
    knit_image_free(&one);
    knit_image_free(&all);
    return ok;
}

static void write_copy(const knit_gd_export *job, const knit_gd_picture *picture)
{
    knit_writer *writer = job->writer;
    const knit_sheet_art *art = &writer->ruleset->art[picture->info.source];
    if (knit_gd_check(job->gd, knit_has_pixels(art, writer->error) &&
                                   knit_png_write(&writer->outputs, picture->file, KNIT_COMPANION,
                                                  &art->image, writer->error))) {
        knit_note(job->gd->reporter, "%s: %s, so the TileSet uses a copy", picture->info.image,
                  picture->info.has_color_key ? "Godot has no colour keys"
                                              : "it is outside the Godot project");
    }
}

void knit_gd_bake(knit_gd_export *job)
{
    knit_gd *gd = job->gd;
    knit_list names = {0};
    for (size_t i = 0; !gd->failed && i < job->item_count; i++) {
        knit_gd_item *item = &job->items[i];
        knit_gd_picture *picture =
            item->to_bake ? KNIT_GD_NEW(gd, knit_gd_picture, 1) : item->picture;
        if (picture && item->to_bake) {
            *picture = (knit_gd_picture){item->picture->info, .baked = true};
            picture->info.name = knit_gd_unique(gd, &names, "baked-tiles");
            picture->info.margin = picture->info.spacing = 0;
            picture->file = path_beside(job, picture->info.name);
            fill_slots(job, picture);
            knit_gd_check(gd, write_baked(job, picture));
        } else if (picture && !picture->res_path && picture->file != picture->info.image) {
            write_copy(job, picture);
        }
        if (picture && !picture->res_path) {
            picture->res_path = knit_gd_res_path(gd, job->project, picture->file);
        }
    }
}
