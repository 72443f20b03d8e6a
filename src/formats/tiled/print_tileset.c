/* Spells a tileset in XML or in JSON. */
#include "formats/tiled/printer.h"
#include "formats/tiled/tileset.h"

/* The first of the tiles that have most of a colour, to stand for it in Tiled's lists. */
static int32_t icon_of(const knit_tileset *tileset, const knit_brush *brush, size_t color)
{
    int32_t icon = -1;
    int most = 0;
    for (size_t i = 0; i < brush->tile_count; i++) {
        int count = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            count += knit_wang_color_at(brush->tiles[i].id, direction) == color;
        }
        icon = count > most ? knit_local_id(tileset, brush->tiles[i].tile) : icon;
        most = count > most ? count : most;
    }
    return icon;
}

static void print_colors(knit_printer *p, const knit_tileset *tileset, const knit_brush *brush,
                         const knit_node *old)
{
    knit_begin_list(p, "colors", 3, NULL);
    for (size_t i = 0; i < brush->color_count; i++) {
        knit_begin_entry(p, i);
        if (old) {
            knit_print(p->output, "\n   ");
            knit_print_span(p->output, old->document, old->whole);
            old = knit_next_item(old);
            continue;
        }
        knit_printer color = knit_begin_node(p->output, p->json, 3, "wangcolor");
        knit_put_text(&color, "name", brush->colors[i].name);
        knit_put_color(&color, "color", "#", brush->colors[i].color);
        knit_put_number(&color, "tile", icon_of(tileset, brush, i + 1));
        /* Tiled takes a missing one as 0. */
        knit_put_number(&color, "probability", 1);
        knit_end_leaf(&color);
    }
    knit_end_list(p, 3, NULL);
}

void knit_print_brush(knit_output *output, bool json, const knit_tileset *tileset,
                      const knit_brush *brush, const knit_node *old)
{
    static const char *const types[] = {"corner", "edge", "mixed"};
    knit_printer p = knit_begin_node(output, json, 2, "wangset");
    knit_put_text(&p, "name", brush->name);
    knit_put_text(&p, "type", types[brush->family - TKN_FAMILY_WANG_CORNER]);
    if (!old) {
        knit_put_number(&p, "tile", icon_of(tileset, brush, 1));
    }
    knit_keep_node(
        &p, old, 3,
        " name type colors wangcolor wangtiles wangtile edgecolors cornercolors wangedgecolor "
        "wangcornercolor ");
    print_colors(&p, tileset, brush, knit_first_item(old, "colors", NULL, "wangcolor"));
    knit_begin_list(&p, "wangtiles", 3, NULL);
    for (size_t i = 0; i < brush->tile_count; i++) {
        knit_begin_entry(&p, i);
        knit_printer tile = knit_begin_node(output, json, 3, "wangtile");
        knit_put_number(&tile, "tileid", knit_local_id(tileset, brush->tiles[i].tile));
        knit_put_key(&tile, "wangid");
        for (int place = 0; place < TKN_DIRECTION_COUNT; place++) {
            knit_print(output, "%s%d",
                       place  ? ","
                       : json ? "["
                              : "\"",
                       knit_wang_color_at(brush->tiles[i].id, knit_wang_directions[place]));
        }
        knit_print(output, "%s", json ? "]" : "\"");
        knit_end_leaf(&tile);
    }
    knit_end_list(&p, 3, NULL);
    knit_end_parent(&p, 2, "wangset");
}

/* An element, or a member that is an object. */
static knit_printer begin_part(knit_output *output, bool json, const char *name)
{
    knit_print(output, json ? ",\n \"%s\": {" : "\n <%s", name);
    return (knit_printer){output, json, false};
}

void knit_print_transformations(knit_output *output, bool json, const knit_tileset *tileset)
{
    tkn_symmetry symmetry = tileset->symmetry;
    bool both = symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_FLIP_XY;
    knit_printer p = begin_part(output, json, "transformations");
    knit_put_flag(&p, "hflip", both || symmetry == TKN_SYMMETRY_FLIP_X);
    knit_put_flag(&p, "vflip", both || symmetry == TKN_SYMMETRY_FLIP_Y);
    knit_put_flag(&p, "rotate", symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_ROTATE);
    knit_put_flag(&p, "preferuntransformed", !tileset->turn_variants);
    knit_end_leaf(&p);
}

static void print_placing(knit_output *output, bool json, const knit_tileset *tileset)
{
    const tkn_sheet_info *info = &tileset->sheet.info;
    if (info->offset_x || info->offset_y) {
        knit_printer p = begin_part(output, json, "tileoffset");
        knit_put_number(&p, "x", info->offset_x);
        knit_put_number(&p, "y", info->offset_y);
        knit_end_leaf(&p);
    }
    if (tileset->grid.kind >= TKN_GRID_ISOMETRIC && tileset->grid.kind < TKN_GRID_HEX) {
        knit_printer p = begin_part(output, json, "grid");
        knit_put_text(&p, "orientation", "isometric");
        knit_put_number(&p, "width", tileset->grid.cell_width);
        knit_put_number(&p, "height", tileset->grid.cell_height);
        knit_end_leaf(&p);
    }
    if (tileset->symmetry > TKN_SYMMETRY_NONE) {
        knit_print_transformations(output, json, tileset);
    }
}

static void print_image(knit_printer *p, const knit_sheet_file *sheet)
{
    bool json = p->json;
    knit_printer image = json ? *p : knit_begin_node(p->output, false, 1, "image");
    knit_put_text(&image, json ? "image" : "source", sheet->image);
    if (sheet->info.has_color_key) {
        knit_put_color(&image, json ? "transparentcolor" : "trans", json ? "#" : "",
                       sheet->info.color_key);
    }
    knit_put_number(&image, json ? "imagewidth" : "width", sheet->info.image_width);
    knit_put_number(&image, json ? "imageheight" : "height", sheet->info.image_height);
    knit_print(p->output, "%s", json ? "" : "/>");
}

void knit_print_tileset(knit_output *output, const knit_tileset *tileset, knit_tileset_form form)
{
    const tkn_sheet_info *info = &tileset->sheet.info;
    bool json = form >= KNIT_TSJ;
    knit_printer p = {output, json, false};
    knit_print(output, "%s", json ? "{" : KNIT_XML_START "<tileset");
    if (form == KNIT_JSON_IN_MAP) {
        knit_put_number(&p, "firstgid", info->first_tile + 1);
    } else {
        knit_put_text(&p, "version", KNIT_TILED_VERSION);
    }
    if (form == KNIT_TSJ) {
        knit_put_text(&p, "type", "tileset");
    }
    knit_put_text(&p, "name", info->name);
    knit_put_number(&p, "tilewidth", info->tile_width);
    knit_put_number(&p, "tileheight", info->tile_height);
    knit_put_number(&p, "spacing", info->spacing);
    knit_put_number(&p, "margin", info->margin);
    knit_put_number(&p, "tilecount", info->tile_count);
    knit_put_number(&p, "columns", info->columns);
    knit_print(output, "%s", json ? "" : ">");
    print_placing(output, json, tileset);
    if (form == KNIT_TSX_BESIDE_MAP) {
        knit_print(output,
                   "\n <properties>\n  <property name=\"generator\" value=\"%s\"/>\n </properties>",
                   KNIT_GENERATOR);
    }
    print_image(&p, &tileset->sheet);
    knit_begin_list(&p, "tiles", 1, NULL);
    for (size_t i = 0; i < tileset->notes.count; i++) {
        knit_begin_entry(&p, i);
        knit_print_tile(output, json, tileset, (const knit_tile_note *)tileset->notes.items + i,
                        NULL);
    }
    knit_end_list(&p, 1, NULL);
    if (tileset->brushes.count > 0) {
        knit_begin_list(&p, "wangsets", 1, "wangsets");
        for (size_t i = 0; i < tileset->brushes.count; i++) {
            knit_begin_entry(&p, i);
            knit_print_brush(output, json, tileset, (const knit_brush *)tileset->brushes.items + i,
                             NULL);
        }
        knit_end_list(&p, 1, "wangsets");
    }
    knit_end_parent(&p, 0, "tileset");
    knit_print(output, "%s", form == KNIT_JSON_IN_MAP ? "" : "\n");
}
