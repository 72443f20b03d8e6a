/* A tileset's geometry and its pixels. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "formats/tiled/read.h"

#include <stdlib.h>
#include <string.h>

/* For tiles that have no sheet, or whose sheet's width cannot be known. */
enum { SPARE_COLUMNS = 64 };

typedef struct image_file {
    const char *path; /* NULL if there is none */
    int32_t width, height;
} image_file;

static bool read_image(const knit_node *owner, image_file *image, tkn_error *error)
{
    const knit_document *document = owner->document;
    bool json = document->json;
    const knit_node *node = json ? owner : knit_child(owner, "image");
    const char *written = knit_text(node, json ? "image" : "source", "");
    *image = (image_file){
        .path = *written ? knit_path_from_file(document->arena, document->path, written) : NULL};
    return (!*written || image->path || KNIT_NO_MEMORY(error)) &&
           knit_get_integer(node, json ? "imagewidth" : "width", 0, KNIT_MAX_TILE_ID, &image->width,
                            error) &&
           knit_get_integer(node, json ? "imageheight" : "height", 0, KNIT_MAX_TILE_ID,
                            &image->height, error);
}

static void measure(tkn_sheet *sheet)
{
    sheet->columns =
        knit_tiles_across(sheet->image_width, sheet->tile_width, sheet->margin, sheet->spacing);
    sheet->rows =
        knit_tiles_across(sheet->image_height, sheet->tile_height, sheet->margin, sheet->spacing);
}

static bool read_sheet(const knit_node *node, tkn_sheet *sheet, tkn_error *error)
{
    enum { MOST = TKN_MAX_TILE_SIZE };
    const knit_node *offset = knit_child(node, "tileoffset");
    const char *key = node->document->json ? knit_text(node, "transparentcolor", "")
                                           : knit_text(knit_child(node, "image"), "trans", "");
    const char *name = knit_text(node, "name", "");
    *sheet = (tkn_sheet){.name = *name ? name : "tileset"};
    sheet->has_color_key = *key && knit_parse_color(key, &sheet->color_key, NULL);
    image_file image;
    if (!read_image(node, &image, error) ||
        !knit_get_integer(node, "tilewidth", 0, INT32_MAX, &sheet->tile_width, error) ||
        !knit_get_integer(node, "tileheight", 0, INT32_MAX, &sheet->tile_height, error) ||
        !knit_get_integer(node, "margin", 0, MOST, &sheet->margin, error) ||
        !knit_get_integer(node, "spacing", 0, MOST, &sheet->spacing, error) ||
        !knit_get_integer(offset, "x", -INT16_MAX, INT16_MAX, &sheet->offset_x, error) ||
        !knit_get_integer(offset, "y", -INT16_MAX, INT16_MAX, &sheet->offset_y, error)) {
        return false;
    }
    sheet->image = image.path;
    sheet->image_width = image.width;
    sheet->image_height = image.height;
    if (image.path && sheet->tile_width > 0 && sheet->tile_height > 0 &&
        knit_max(sheet->tile_width, sheet->tile_height) <= MOST) {
        measure(sheet);
    }
    return true;
}

/* Before 1.2, JSON had the tiles in an object, by their ids. */
static bool read_id(const knit_node *tile, int32_t *id, tkn_error *error)
{
    long keyed = strtol(tile->name, NULL, 10);
    *id = (int32_t)knit_min(knit_max(keyed, 0), KNIT_MAX_TILE_ID);
    return knit_get_integer(tile, "id", 0, KNIT_MAX_TILE_ID, id, error);
}

bool knit_read_tiled_tileset(const knit_node *node, knit_stored_tileset *tileset, tkn_error *error)
{
    tileset->node = node;
    const knit_node *first = knit_first_item(node, "tiles", NULL, "tile");
    int32_t id = 0;
    bool ok = read_sheet(node, &tileset->sheet, error);
    for (const knit_node *tile = first; ok && tile; tile = knit_next_item(tile)) {
        ok = read_id(tile, &id, error);
        tileset->tile_limit = (int32_t)knit_max(tileset->tile_limit, id + 1);
    }
    tileset->tiles =
        KNIT_NEW(node->document->arena, const knit_node *, (size_t)tileset->tile_limit);
    ok = ok && (tileset->tiles || KNIT_NO_MEMORY(error));
    for (const knit_node *tile = first; ok && tile; tile = knit_next_item(tile)) {
        ok = read_id(tile, &id, error);
        tileset->tiles[id] = tile;
    }
    return ok && knit_read_wang_sets(tileset, error);
}

const knit_node *knit_tile_node(const knit_stored_tileset *tileset, int64_t id)
{
    return id >= 0 && id < tileset->tile_limit ? tileset->tiles[id] : NULL;
}

static void make_room(const knit_stored_tileset *tileset, tkn_sheet *sheet)
{
    int32_t limit = (int32_t)knit_max(tileset->tile_limit, 1);
    const knit_wang_set *sets = tileset->sets.items;
    for (size_t i = 0; i < tileset->sets.count; i++) {
        const knit_wang_tile *tiles = sets[i].tiles.items;
        limit = (int32_t)knit_max(
            limit, sets[i].tiles.count ? tiles[sets[i].tiles.count - 1].tile + 1 : 0);
    }
    sheet->columns = (int32_t)knit_min(limit, SPARE_COLUMNS);
    sheet->rows = (limit + SPARE_COLUMNS - 1) / SPARE_COLUMNS;
}

/* Many tiles may be cut from one image. */
typedef struct last_image {
    const char *path;
    knit_image image;
} last_image;

static bool open_image(tkn_ruleset *ruleset, const char *path, last_image *last, tkn_error *error)
{
    if (path && last->path && strcmp(path, last->path) == 0) {
        return true;
    }
    knit_image_free(&last->image);
    last->path = path;
    return !path ||
           (knit_add_input(ruleset, path, error) && knit_png_read(path, &last->image, NULL, error));
}

/* It stands on the bottom left corner of its cell, as it does in a map. */
static bool draw_tile(tkn_ruleset *ruleset, size_t index, const knit_node *tile, int32_t id,
                      last_image *last, tkn_error *error)
{
    const tkn_sheet *sheet = &ruleset->sheets[index];
    image_file file;
    bool ok = read_image(tile, &file, error) && open_image(ruleset, file.path, last, error);
    tkn_rect whole = {0, 0, last->image.width, last->image.height};
    tkn_piece piece = {.from = whole};
    ok = ok && knit_get_integer(tile, "x", 0, INT16_MAX, &piece.from.x, error) &&
         knit_get_integer(tile, "y", 0, INT16_MAX, &piece.from.y, error) &&
         knit_get_integer(tile, "width", 0, INT16_MAX, &piece.from.width, error) &&
         knit_get_integer(tile, "height", 0, INT16_MAX, &piece.from.height, error);
    piece.from = knit_rect_overlap(piece.from, whole);
    ok =
        ok && ((piece.from.width <= sheet->tile_width && piece.from.height <= sheet->tile_height) ||
               KNIT_NODE_FAIL(tile, error, "%s is larger than the tileset says that any tile is",
                              file.path));
    if (ok && !knit_rect_is_empty(piece.from)) {
        knit_draw_piece(&ruleset->art[index].image, id % sheet->columns * sheet->tile_width,
                        (id / sheet->columns + 1LL) * sheet->tile_height - piece.from.height,
                        &last->image, &piece);
    }
    return ok;
}

/* A collection has an image for each tile. These are put together, in the order of their ids. */
static bool use_collection(tkn_ruleset *ruleset, size_t index, const knit_stored_tileset *tileset,
                           tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    knit_sheet_art *art = &ruleset->art[index];
    make_room(tileset, sheet);
    sheet->margin = sheet->spacing = sheet->image_width = sheet->image_height = 0;
    tkn_error why = {0};
    bool ok = (tileset->tile_limit > 0 ||
               KNIT_NODE_FAIL(tileset->node, &why, "the tileset names no image")) &&
              knit_image_new(&art->image, (int64_t)sheet->columns * sheet->tile_width,
                             (int64_t)sheet->rows * sheet->tile_height, &why);
    last_image last = {0};
    for (int32_t id = 0; ok && id < tileset->tile_limit; id++) {
        ok = !tileset->tiles[id] || draw_tile(ruleset, index, tileset->tiles[id], id, &last, &why);
    }
    knit_image_free(&last.image);
    if (!ok) {
        knit_image_free(&art->image);
        art->missing = knit_copy_string(&ruleset->arena, why.message);
    }
    return ok || art->missing || KNIT_NO_MEMORY(error);
}

bool knit_use_tileset(tkn_ruleset *ruleset, size_t index, const knit_stored_tileset *tileset,
                      tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    *sheet = tileset->sheet;
    if (knit_min(sheet->tile_width, sheet->tile_height) < 1 ||
        knit_max(sheet->tile_width, sheet->tile_height) > TKN_MAX_TILE_SIZE) {
        return KNIT_NODE_FAIL(tileset->node, error,
                              "tilewidth and tileheight are %d and %d; each must be from 1 to %d",
                              sheet->tile_width, sheet->tile_height, TKN_MAX_TILE_SIZE);
    }
    if (!sheet->image) {
        return use_collection(ruleset, index, tileset, error);
    }
    if (!knit_try_sheet(ruleset, index, error)) {
        return false;
    }
    /* Ids count in the columns that the file was saved with, even if the image has grown since. */
    tkn_sheet found = *sheet;
    measure(&found);
    if (sheet->columns <= 0 || found.columns == sheet->columns) {
        *sheet = found;
    }
    if (sheet->columns <= 0 || sheet->rows <= 0) {
        knit_sheet_art *art = &ruleset->art[index];
        art->missing = art->missing ? art->missing
                                    : knit_format(&ruleset->arena,
                                                  "%s: it is smaller than one tile", sheet->image);
        knit_image_free(&art->image);
        make_room(tileset, sheet);
        return art->missing || KNIT_NO_MEMORY(error);
    }
    return true;
}
