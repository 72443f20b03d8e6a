/* Spells a tileset in XML or in JSON. */
#include "formats/tiled/tileset.h"

#include <string.h>

/* An element or an object, while its attributes are printed. */
typedef struct printer {
    knit_output *output;
    bool json, started;
} printer;

static printer begin(knit_output *output, bool json, int depth, const char *tag)
{
    knit_print(output, "\n%*s%s%s", depth, "", json ? "{" : "<", json ? "" : tag);
    return (printer){output, json, false};
}

static void separate(printer *p)
{
    knit_print(p->output, "%s", !p->json ? " " : p->started ? ", " : "");
    p->started = true;
}

static void print_key(printer *p, const char *key)
{
    separate(p);
    knit_print(p->output, p->json ? "\"%s\": " : "%s=", key);
}

static void print_text(printer *p, const char *key, const char *text)
{
    print_key(p, key);
    knit_print_text(p->output, p->json, text);
}

static void print_number(printer *p, const char *key, double number)
{
    print_key(p, key);
    knit_print(p->output, p->json ? "%.10g" : "\"%.10g\"", number);
}

static void print_flag(printer *p, const char *key, bool set)
{
    print_key(p, key);
    knit_print(p->output, "%s", p->json ? (set ? "true" : "false") : (set ? "\"1\"" : "\"0\""));
}

static void print_color(printer *p, const char *key, const char *prefix, uint32_t rgb)
{
    print_key(p, key);
    knit_print(p->output, "\"%s%06x\"", prefix, rgb);
}

static void end_leaf(const printer *p)
{
    knit_print(p->output, "%s", p->json ? "}" : "/>");
}

static void end_parent(const printer *p, int depth, const char *tag)
{
    if (p->json) {
        knit_print(p->output, "}");
    } else {
        knit_print(p->output, "\n%*s</%s>", depth, "", tag);
    }
}

/* In XML, the items of a list without a `wrapper` are the element's own. */
static void begin_list(printer *p, const char *key, int depth, const char *wrapper)
{
    if (p->json) {
        knit_print(p->output, ",\n%*s\"%s\": [", depth, "", key);
    } else if (wrapper) {
        knit_print(p->output, "\n%*s<%s>", depth, "", wrapper);
    }
}

static void begin_item(const printer *p, size_t index)
{
    knit_print(p->output, "%s", p->json && index > 0 ? "," : "");
}

static void end_list(const printer *p, int depth, const char *wrapper)
{
    if (p->json) {
        knit_print(p->output, "]");
    } else if (wrapper) {
        end_parent(p, depth, wrapper);
    }
}

/* Copies an old node's attributes, or its elements, but for those in `ours`: " name type ". */
static void keep(printer *p, const knit_node *old, bool elements, int depth, const char *ours)
{
    for (const knit_node *child = old ? old->first : NULL; child; child = child->next) {
        char word[32] = "";
        knit_append(word, sizeof word, " %s ", child->name);
        if (strstr(ours, word) || elements != (!p->json && !child->value)) {
            continue;
        }
        if (elements) {
            knit_print(p->output, "\n%*s", depth, "");
        } else {
            separate(p);
        }
        knit_print_span(p->output, old->document, child->whole);
    }
}

static void keep_all(printer *p, const knit_node *old, int depth, const char *ours)
{
    keep(p, old, false, depth, ours);
    knit_print(p->output, "%s", p->json ? "" : ">");
    keep(p, old, true, depth, ours);
}

void knit_print_tile(knit_output *output, bool json, const knit_tileset *tileset,
                     const knit_tile_note *note, const knit_node *old)
{
    const tkn_animation *animation = note->animation;
    printer p = begin(output, json, 1, "tile");
    print_number(&p, "id", note->id);
    if (note->probability > 0) {
        print_number(&p, "probability", note->probability);
    }
    char ours[32] = "";
    knit_append(ours, sizeof ours, " id %s%s", note->probability > 0 ? "probability " : "",
                animation ? "animation " : "");
    keep_all(&p, old, 2, ours);
    if (animation) {
        begin_list(&p, "animation", 2, "animation");
        for (uint32_t i = 0; i < animation->frame_count; i++) {
            begin_item(&p, i);
            printer frame = begin(output, json, 3, "frame");
            print_number(&frame, "tileid", knit_local_id(tileset, animation->frames[i].tile));
            print_number(&frame, "duration", animation->frames[i].milliseconds);
            end_leaf(&frame);
        }
        end_list(&p, 2, "animation");
    }
    end_parent(&p, 1, "tile");
}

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

static void print_colors(printer *p, const knit_tileset *tileset, const knit_brush *brush,
                         const knit_node *old)
{
    begin_list(p, "colors", 3, NULL);
    for (size_t i = 0; i < brush->color_count; i++) {
        begin_item(p, i);
        if (old) {
            knit_print(p->output, "\n   ");
            knit_print_span(p->output, old->document, old->whole);
            old = knit_next_item(old);
            continue;
        }
        printer color = begin(p->output, p->json, 3, "wangcolor");
        print_text(&color, "name", brush->colors[i].name);
        print_color(&color, "color", "#", brush->colors[i].color);
        print_number(&color, "tile", icon_of(tileset, brush, i + 1));
        /* Tiled takes a missing one as 0. */
        print_number(&color, "probability", 1);
        end_leaf(&color);
    }
    end_list(p, 3, NULL);
}

void knit_print_brush(knit_output *output, bool json, const knit_tileset *tileset,
                      const knit_brush *brush, const knit_node *old)
{
    static const char *const types[] = {"corner", "edge", "mixed"};
    printer p = begin(output, json, 2, "wangset");
    print_text(&p, "name", brush->name);
    print_text(&p, "type", types[brush->family - TKN_FAMILY_WANG_CORNER]);
    if (!old) {
        print_number(&p, "tile", icon_of(tileset, brush, 1));
    }
    keep_all(&p, old, 3,
             " name type colors wangcolor wangtiles wangtile edgecolors cornercolors wangedgecolor "
             "wangcornercolor ");
    print_colors(&p, tileset, brush, knit_first_item(old, "colors", NULL, "wangcolor"));
    begin_list(&p, "wangtiles", 3, NULL);
    for (size_t i = 0; i < brush->tile_count; i++) {
        begin_item(&p, i);
        printer tile = begin(output, json, 3, "wangtile");
        print_number(&tile, "tileid", knit_local_id(tileset, brush->tiles[i].tile));
        print_key(&tile, "wangid");
        for (int place = 0; place < TKN_DIRECTION_COUNT; place++) {
            knit_print(output, "%s%d",
                       place  ? ","
                       : json ? "["
                              : "\"",
                       knit_wang_color_at(brush->tiles[i].id, knit_wang_directions[place]));
        }
        knit_print(output, "%s", json ? "]" : "\"");
        end_leaf(&tile);
    }
    end_list(&p, 3, NULL);
    end_parent(&p, 2, "wangset");
}

/* An element, or a member that is an object. */
static printer begin_part(knit_output *output, bool json, const char *name)
{
    knit_print(output, json ? ",\n \"%s\": {" : "\n <%s", name);
    return (printer){output, json, false};
}

void knit_print_transformations(knit_output *output, bool json, const knit_tileset *tileset)
{
    tkn_symmetry symmetry = tileset->symmetry;
    bool both = symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_FLIP_XY;
    printer p = begin_part(output, json, "transformations");
    print_flag(&p, "hflip", both || symmetry == TKN_SYMMETRY_FLIP_X);
    print_flag(&p, "vflip", both || symmetry == TKN_SYMMETRY_FLIP_Y);
    print_flag(&p, "rotate", symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_ROTATE);
    print_flag(&p, "preferuntransformed", !tileset->turn_variants);
    end_leaf(&p);
}

static void print_placing(knit_output *output, bool json, const knit_tileset *tileset)
{
    const tkn_sheet_info *info = &tileset->sheet.info;
    if (info->offset_x || info->offset_y) {
        printer p = begin_part(output, json, "tileoffset");
        print_number(&p, "x", info->offset_x);
        print_number(&p, "y", info->offset_y);
        end_leaf(&p);
    }
    if (tileset->grid.kind >= TKN_GRID_ISOMETRIC && tileset->grid.kind < TKN_GRID_HEX) {
        printer p = begin_part(output, json, "grid");
        print_text(&p, "orientation", "isometric");
        print_number(&p, "width", tileset->grid.cell_width);
        print_number(&p, "height", tileset->grid.cell_height);
        end_leaf(&p);
    }
    if (tileset->symmetry > TKN_SYMMETRY_NONE) {
        knit_print_transformations(output, json, tileset);
    }
}

static void print_image(printer *p, const knit_sheet_file *sheet)
{
    bool json = p->json;
    printer image = json ? *p : begin(p->output, false, 1, "image");
    print_text(&image, json ? "image" : "source", sheet->image);
    if (sheet->info.has_color_key) {
        print_color(&image, json ? "transparentcolor" : "trans", json ? "#" : "",
                    sheet->info.color_key);
    }
    print_number(&image, json ? "imagewidth" : "width", sheet->info.image_width);
    print_number(&image, json ? "imageheight" : "height", sheet->info.image_height);
    knit_print(p->output, "%s", json ? "" : "/>");
}

void knit_print_tileset(knit_output *output, const knit_tileset *tileset, knit_tileset_form form)
{
    const tkn_sheet_info *info = &tileset->sheet.info;
    bool json = form >= KNIT_TSJ;
    printer p = {output, json, false};
    knit_print(output, "%s", json ? "{" : KNIT_XML_START "<tileset");
    if (form == KNIT_JSON_IN_MAP) {
        print_number(&p, "firstgid", info->first_tile + 1);
    } else {
        print_text(&p, "version", KNIT_TILED_VERSION);
    }
    if (form == KNIT_TSJ) {
        print_text(&p, "type", "tileset");
    }
    print_text(&p, "name", info->name);
    print_number(&p, "tilewidth", info->tile_width);
    print_number(&p, "tileheight", info->tile_height);
    print_number(&p, "spacing", info->spacing);
    print_number(&p, "margin", info->margin);
    print_number(&p, "tilecount", info->tile_count);
    print_number(&p, "columns", info->columns);
    knit_print(output, "%s", json ? "" : ">");
    print_placing(output, json, tileset);
    if (form == KNIT_TSX_BESIDE_MAP) {
        knit_print(output,
                   "\n <properties>\n  <property name=\"generator\" value=\"%s\"/>\n </properties>",
                   KNIT_GENERATOR);
    }
    print_image(&p, &tileset->sheet);
    begin_list(&p, "tiles", 1, NULL);
    for (size_t i = 0; i < tileset->notes.count; i++) {
        begin_item(&p, i);
        knit_print_tile(output, json, tileset, (const knit_tile_note *)tileset->notes.items + i,
                        NULL);
    }
    end_list(&p, 1, NULL);
    if (tileset->brushes.count > 0) {
        begin_list(&p, "wangsets", 1, "wangsets");
        for (size_t i = 0; i < tileset->brushes.count; i++) {
            begin_item(&p, i);
            knit_print_brush(output, json, tileset, (const knit_brush *)tileset->brushes.items + i,
                             NULL);
        }
        end_list(&p, 1, "wangsets");
    }
    end_parent(&p, 0, "tileset");
    knit_print(output, "%s", form == KNIT_JSON_IN_MAP ? "" : "\n");
}
