/* Rules alone as one tileset: on the artist's own image if that can hold them, or else a new one.
 */
#include "formats/io/files.h"
#include "formats/io/paths.h"
#include "formats/tiled/rules.h"
#include "formats/tiled/tileset.h"

#include <stdlib.h>
#include <string.h>

static bool redraw_brush(knit_writer *writer, knit_redrawn *redrawn, knit_brush *brush)
{
    const tkn_grid *grid = &tkn_rules_get_info(writer->rules)->grid;
    knit_placement placement = knit_placement_of(grid, brush->layer->sites, (tkn_point){0});
    knit_brush_tile *tiles = brush->tiles;
    qsort(tiles, brush->tile_count, sizeof *tiles, knit_compare_brush_tiles);
    tkn_tile last = TKN_NO_TILE;
    uint32_t copy = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < brush->tile_count; i++) {
        copy = tiles[i].tile == last ? copy + 1 : 0;
        last = tiles[i].tile;
        ok = knit_redraw_tile(writer, redrawn, &placement, copy, &tiles[i].tile);
    }
    qsort(tiles, brush->tile_count, sizeof *tiles, knit_compare_brush_tiles);
    return ok;
}

/* Someone took the trouble to give these their data, so they come too, though no brush has them. */
static bool redraw_tiles_with_data(knit_writer *writer, knit_redrawn *redrawn,
                                   const tkn_sheet_info *like)
{
    const tkn_description *description = &writer->ruleset->description;
    knit_placement placement = knit_placement_of(&tkn_rules_get_info(writer->rules)->grid,
                                                 TKN_SITES_CELLS, (tkn_point){0});
    bool ok = true;
    for (size_t i = 0; ok && i < description->sheet_count; i++) {
        const tkn_sheet_info *sheet = tkn_rules_sheet(writer->rules, i);
        bool fits =
            sheet->tile_width == like->tile_width && sheet->tile_height == like->tile_height;
        for (size_t j = 0; ok && fits && j < description->sheets[i].data_count; j++) {
            tkn_tile tile = knit_tile_of_cell(writer->rules, i, &description->sheets[i].data[j]);
            ok = !tile || knit_redraw_tile(writer, redrawn, &placement, 0, &tile);
        }
    }
    return ok;
}

static bool plan(knit_writer *writer, const char *path, knit_list brushes, knit_tileset *tileset)
{
    const tkn_sheet_info *sheet = brushes.count > 0
                                      ? knit_sheet_of_brush(writer->rules, brushes.items)
                                      : tkn_rules_sheet(writer->rules, 0);
    *tileset = (knit_tileset){.sheet.info = *sheet};
    if (!knit_mark_tileset(writer, &brushes, tileset)) {
        return false;
    }
    if (tileset->brushes.count == brushes.count && tileset->left_out == 0) {
        return knit_list_sheet_file(writer, path, sheet, &tileset->sheet);
    }
    knit_note(writer->options->reporter,
              "%s: no one sheet has every tile as Tiled needs it, so they go into a new image",
              path);
    *tileset = (knit_tileset){.brushes = brushes};
    knit_redrawn redrawn = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < brushes.count; i++) {
        ok = redraw_brush(writer, &redrawn, (knit_brush *)brushes.items + i);
    }
    return ok && redraw_tiles_with_data(writer, &redrawn, sheet) &&
           knit_write_redrawn(writer, path, "tiles", &redrawn, tileset);
}

static void warn_of_the_rest(const knit_writer *writer, const char *path, const knit_list *brushes,
                             const knit_tileset *tileset)
{
    const tkn_reporter *reporter = writer->options->reporter;
    for (size_t i = 0; i < brushes->count; i++) {
        const knit_brush *brush = (const knit_brush *)brushes->items + i;
        if (knit_sheet_of_brush(writer->rules, brush)->first_tile !=
            tileset->sheet.info.first_tile) {
            knit_warn(reporter,
                      "%s: \"%s\" is left out, since its tiles are not on the tileset's image",
                      path, brush->name);
        }
    }
    if (tileset->left_out > 0) {
        knit_warn(reporter,
                  "%s: %zu tiles are left out, since they are turned, put together or used twice; "
                  "without --into, they are drawn into a new image",
                  path, tileset->left_out);
    }
}

/* A tileset keeps its ids, so it takes only the tiles that its image has. */
static bool plan_for(knit_writer *writer, const char *path, knit_list brushes, const tkn_sheet *old,
                     knit_tileset *tileset)
{
    const tkn_sheet_info *sheet = NULL;
    bool found = false;
    for (size_t i = 0; old->image && !found && i < brushes.count; i++) {
        sheet = knit_sheet_of_brush(writer->rules, (const knit_brush *)brushes.items + i);
        found = sheet->regular && sheet->image && knit_same_file(sheet->image, old->image);
    }
    if (found) {
        *tileset = (knit_tileset){.sheet.info = *sheet};
        if (!knit_mark_tileset(writer, &brushes, tileset)) {
            return false;
        }
        warn_of_the_rest(writer, path, &brushes, tileset);
    } else if (!plan(writer, path, brushes, tileset)) {
        return false;
    }
    const char *image =
        found ? old->image
              : knit_path_from_file(&writer->outputs.arena, path, tileset->sheet.image);
    const tkn_sheet_info *ours = &tileset->sheet.info;
    const char *into = writer->options->into;
    if (!image || !old->image || !knit_same_file(image, old->image)) {
        return KNIT_BAD_INPUT(writer->error,
                              "%s: its image does not have the tiles of %s%s; write a new tileset "
                              "with -o alone",
                              into, writer->ruleset->path,
                              ours->assembled ? ", which are put together from parts" : "");
    }
    return (ours->tile_width == old->tile_width && ours->tile_height == old->tile_height &&
            ours->margin == old->margin && ours->spacing == old->spacing &&
            (old->columns == 0 ||
             (ours->columns == old->columns && (found || ours->rows == old->rows)))) ||
           KNIT_BAD_INPUT(writer->error,
                          "%s: it cuts its image into %dx%d tiles of %dx%d with margin %d and "
                          "spacing %d, and the rules into %dx%d of %dx%d with %d and %d, so their "
                          "ids would differ",
                          into, old->columns, old->rows, old->tile_width, old->tile_height,
                          old->margin, old->spacing, ours->columns, ours->rows, ours->tile_width,
                          ours->tile_height, ours->margin, ours->spacing);
}

static bool update(knit_writer *writer, const char *path, knit_list brushes)
{
    const char *into = writer->options->into;
    knit_document *document = knit_read_document(&writer->outputs.arena, into, writer->error);
    knit_stored_tileset old = {0};
    knit_tileset tileset;
    return document &&
           (!knit_is_tiled_map(document) ||
            KNIT_BAD_INPUT(writer->error, "%s: --into takes a tileset, and this is a map", into)) &&
           knit_move_paths(document, path, writer->error) &&
           knit_read_tiled_tileset(document->root, &old, writer->error) &&
           plan_for(writer, path, brushes, &old.sheet, &tileset) &&
           knit_list_tile_notes(writer, &tileset) && knit_update_tileset(writer, &tileset, &old) &&
           knit_save_document(document, &writer->outputs, path, writer->error);
}

bool knit_write_tileset(knit_writer *writer, const char *path)
{
    knit_list brushes = {0};
    if (!knit_list_brushes(writer, path, writer->options->reporter, &brushes)) {
        return false;
    }
    if (writer->options->into) {
        return update(writer, path, brushes);
    }
    knit_output output;
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    const char *name = knit_file_name(path);
    name = knit_format(&writer->outputs.arena, "%.*s", (int)(knit_extension(name) - name), name);
    name = knit_unique_name(&writer->outputs.arena, name, NULL, 0, 0);
    knit_tileset tileset;
    bool ok = (name || KNIT_NO_MEMORY(writer->error)) && plan(writer, path, brushes, &tileset) &&
              knit_list_tile_notes(writer, &tileset);
    if (ok) {
        bool is_text = knit_utf8_prefix(name, strlen(name)) == strlen(name);
        tileset.sheet.info.name = is_text ? name : tileset.sheet.info.name;
        knit_print_tileset(&output, &tileset, knit_is_json_path(path) ? KNIT_TSJ : KNIT_TSX);
    }
    return knit_output_close(&output, ok, writer->error);
}
