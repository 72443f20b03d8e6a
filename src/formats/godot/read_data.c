/* Tiles' collision polygons, and Godot 4's custom data. */
#include "formats/godot/rules.h"
#include "formats/godot/tile_data.h"
#include "geometry/posing.h"

#include <math.h>
#include <string.h>

enum { LONGEST_GAP = 4 };

typedef struct reading {
    knit_gd *gd;
    const knit_gd_tileset *tileset;
    knit_data_builder builder;
    const knit_gd_tile *tile;
    tkn_xy placed, middle; /* of the tile's art: among its shapes, and from its own top left */
    size_t left_out;
} reading;

/* Takes every `step`th point of a list, and moves it by a Transform2D. An alternative's flips move
 * only its art, so its polygons are flipped back. */
static void add_polygon(reading *r, const char *numbers, size_t step, const double by[6],
                        tkn_polygon polygon)
{
    tkn_xy points[TKN_MAX_POLYGON_POINTS + 1];
    tkn_transform back = tkn_transform_invert(TKN_SHAPE_SQUARE, r->tile->transform);
    tkn_xy at;
    polygon.points = points;
    for (size_t i = 0; polygon.point_count < KNIT_COUNT(points) &&
                       knit_gd_next_number(&numbers, &at.x) && knit_gd_next_number(&numbers, &at.y);
         i++) {
        at = (tkn_xy){by[0] * at.x + by[2] * at.y + by[4], by[1] * at.x + by[3] * at.y + by[5]};
        if (i % step == 0) {
            points[polygon.point_count++] =
                knit_rounded(knit_turn_point(at, r->placed, back, r->middle));
        }
    }
    r->left_out += polygon.point_count > 0 && !knit_offer_polygon(&r->builder, polygon);
}

static void read_value(reading *r, const char *name, int32_t type, const knit_gd_property *given)
{
    tkn_property property = {.name = name};
    const char *value = given->value;
    bool known = true;
    if (knit_gd_is(given, "true") || knit_gd_is(given, "false")) {
        property = (tkn_property){name, TKN_PROPERTY_FLAG, NULL, *value == 't'};
    } else if (value[*value == '&'] == '"') {
        property.text = knit_gd_text(r->gd, given);
    } else if (strncmp(value, "Color(", strlen("Color(")) == 0) {
        static const int shifts[] = {16, 8, 0, 24};
        property.type = TKN_PROPERTY_COLOR;
        for (size_t i = 0; i < KNIT_COUNT(shifts); i++) {
            double share = 1;
            knit_gd_next_number(&value, &share);
            property.number += ldexp(round(fmin(fmax(share, 0), 1) * UINT8_MAX), shifts[i]);
        }
    } else {
        bool whole = type != KNIT_GD_FLOAT && !strpbrk(value, ".e");
        property.type = whole ? TKN_PROPERTY_INTEGER : TKN_PROPERTY_NUMBER;
        known = !value[strspn(value, "-+.e0123456789")] &&
                knit_gd_next_number(&value, &property.number);
    }
    r->left_out +=
        !knit_gd_is(given, "null") && (!known || !knit_add_property(&r->builder, property));
}

static void read_layers(reading *r, const knit_gd_section *atlas)
{
    static const double unmoved[6] = {1, 0, 0, 1, 0, 0};
    knit_gd *gd = r->gd;
    const knit_gd_section *section = r->tileset->section;
    knit_gd_id id = r->tile->id;
    char tile[48] = "";
    knit_append(tile, sizeof tile, "%d:%d/%d/", id.x, id.y, id.alternative);
    uint32_t layers = knit_gd_physics_layers(section);
    for (uint32_t layer = 0; layer < layers; layer++) {
        /* A polygon without points is not saved, but keeps its number. */
        for (int i = 0, last = -1; i <= last + LONGEST_GAP; i++) {
            const knit_gd_property *points =
                knit_gd_find(atlas, "%sphysics_layer_%u/polygon_%d/points", tile, layer, i);
            if (!points) {
                continue;
            }
            last = i;
            bool one_way = knit_gd_is(
                knit_gd_find(atlas, "%sphysics_layer_%u/polygon_%d/one_way", tile, layer, i),
                "true");
            add_polygon(r, points->value, 1, unmoved,
                        (tkn_polygon){.one_way = one_way, .physics_layer = layer});
        }
    }
    for (int i = 0; knit_gd_has_data_layer(section, i); i++) {
        const knit_gd_property *value = knit_gd_find(atlas, "%scustom_data_%d", tile, i);
        if (value) {
            read_value(r, knit_gd_text(gd, knit_gd_find(section, "custom_data_layer_%d/name", i)),
                       knit_gd_int(gd, knit_gd_find(section, "custom_data_layer_%d/type", i), 0, 0,
                                   INT32_MAX),
                       value);
        }
    }
}

/* What follows a key of a dictionary, or "". */
static const char *member(const char *dictionary, const char *key)
{
    const char *found = strstr(dictionary, key);
    found = found ? found + strlen(key) : "";
    return found + strspn(found, ": ");
}

static void read_shape(reading *r, const knit_gd_property *list, const char *dictionary)
{
    knit_gd *gd = r->gd;
    knit_gd_property named = *list;
    const char *text = member(dictionary, "\"shape\"");
    named.value = knit_gd_format(gd, "%.*s", (int)strcspn(text, ",\n"), text);
    const knit_gd_section *shape = *text == 'S' ? knit_gd_named(gd, &named) : NULL;
    double by[6] = {1, 0, 0, 1, 0, 0};
    text = member(dictionary, "\"shape_transform\"");
    for (size_t i = 0; i < KNIT_COUNT(by); i++) {
        knit_gd_next_number(&text, &by[i]);
    }
    tkn_polygon like = {.one_way = *member(dictionary, "\"one_way\"") == 't'};
    const knit_gd_property *points = knit_gd_find(shape, "points");
    const knit_gd_property *segments = knit_gd_find(shape, "segments");
    if (points || segments) {
        add_polygon(r, (points ? points : segments)->value, points ? 1 : 2, by, like);
    } else if (strcmp(knit_gd_text(gd, knit_gd_attribute(shape, "type")), "RectangleShape2D") ==
               0) {
        double half[2] = {10, 10};
        knit_gd_numbers(gd, knit_gd_find(shape, "extents"), 2, -1e9, 1e9, half);
        for (int i = 0; i < 4; i++) {
            by[i] *= half[i / 2];
        }
        add_polygon(r, "-1 -1 1 -1 1 1 -1 1", 1, by, like);
    } else {
        r->left_out++;
    }
}

/* Godot 3 lists those of all an autotile's subtiles together. */
static void read_shapes(reading *r)
{
    const knit_gd_property *list =
        knit_gd_find(r->tileset->section, "%d/shapes", r->tile->id.source);
    for (const char *at = list ? list->value : ""; list && !r->gd->failed && (at = strchr(at, '{'));
         at++) {
        char dictionary[512] = "";
        knit_append(dictionary, sizeof dictionary, "%.*s", (int)strcspn(at, "}"), at);
        const char *text = member(dictionary, "\"autotile_coord\"");
        tkn_xy subtile = {0, 0};
        knit_gd_next_number(&text, &subtile.x);
        knit_gd_next_number(&text, &subtile.y);
        if (subtile.x == r->tile->id.x && subtile.y == r->tile->id.y) {
            read_shape(r, list, dictionary);
        }
    }
}

static tkn_tile_data read_tile(reading *r, const tkn_sheet *sheet, tkn_point cell_size)
{
    tkn_xy corner = knit_gd_cell_corner(r->tileset->version, cell_size.x, cell_size.y);
    r->middle = (tkn_xy){sheet->tile_width / 2.0, sheet->tile_height / 2.0};
    r->placed = (tkn_xy){corner.x + sheet->offset_x + r->middle.x,
                         corner.y + sheet->offset_y - r->middle.y};
    if (r->tileset->version == 3) {
        read_shapes(r);
    } else {
        read_layers(r,
                    ((const knit_gd_source *)r->tileset->sources.items)[r->tile->source].section);
    }
    return knit_take_data(&r->builder);
}

void knit_gd_read_data(knit_gd *gd, const knit_gd_rules *rules, tkn_ruleset *ruleset)
{
    reading r = {.gd = gd, .tileset = rules->tileset, .builder.arena = &ruleset->arena};
    const knit_gd_tile *tiles = r.tileset->tiles.items;
    tkn_tile_data known[KNIT_GD_TRANSFORMS] = {0}; /* of the cell in hand, by transform */
    unsigned seen = 0;
    size_t clashes = 0;
    for (size_t i = 0; !gd->failed && i < r.tileset->tiles.count; i++) {
        r.tile = &tiles[i];
        tkn_cell_data cell = {.transform = r.tile->transform};
        size_t index = knit_gd_find_sheet(rules, r.tile, &cell.cell);
        const tkn_sheet *sheet = index < rules->sheets.count ? &ruleset->sheets[index] : NULL;
        seen = r.tile->id.alternative > 0 ? seen : 0;
        if (!sheet || cell.cell.column >= sheet->columns || cell.cell.row >= sheet->rows) {
            continue;
        }
        cell.data = read_tile(&r, sheet, knit_gd_geometry_for(rules).size);
        if (seen >> cell.transform & 1) {
            clashes += !knit_data_is_alike(&known[cell.transform], &cell.data);
            continue;
        }
        known[cell.transform] = cell.data;
        seen |= 1U << cell.transform;
        if (!knit_data_is_unset(&cell.data) || (seen & 1 && !knit_data_is_unset(known))) {
            knit_gd_check(gd, knit_add_cell_data(ruleset, index, cell, gd->error));
        }
    }
    knit_gd_check(gd, !r.builder.out_of_memory || KNIT_NO_MEMORY(gd->error));
    const char *path = r.tileset->section->document->path;
    if (r.left_out > 0) {
        knit_note(gd->reporter,
                  "%s: %zu of its tiles' shapes and custom values are of kinds that are left out",
                  path, r.left_out);
    }
    if (clashes > 0) {
        knit_note(gd->reporter,
                  "%s: %zu alternatives get the polygons and custom data of the first that looks "
                  "the same, in place of their own",
                  path, clashes);
    }
}
