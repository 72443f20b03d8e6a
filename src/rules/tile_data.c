/* Questions that a game asks of a tile's data. */
#include "rules/tile_data.h"

#include "rules/compiled.h"

#include <stdlib.h>
#include <string.h>

static int compare_tile_to_entry(const void *tile, const void *entry)
{
    uint32_t wanted = knit_data_rank(*(const tkn_tile *)tile);
    uint32_t listed = knit_data_rank(((const knit_data_entry *)entry)->tile);
    return (wanted > listed) - (wanted < listed);
}

static const tkn_tile_data *find_entry(const tkn_rules *rules, tkn_tile tile)
{
    const knit_data_entry *entry = bsearch(&tile, rules->tile_data, rules->tile_data_count,
                                           sizeof *entry, compare_tile_to_entry);
    return entry ? &entry->data : NULL;
}

const tkn_tile_data *tkn_tile_get_data(const tkn_rules *rules, tkn_tile tile)
{
    if (!rules || rules->tile_data_count == 0) {
        return NULL;
    }
    const tkn_tile_data *own = tkn_tile_transform(tile) ? find_entry(rules, tile) : NULL;
    return own ? own : find_entry(rules, tile & TKN_TILE_NUMBER_BITS);
}

const tkn_property *tkn_tile_property(const tkn_rules *rules, tkn_tile tile, const char *name)
{
    const tkn_tile_data *data = name ? tkn_tile_get_data(rules, tile) : NULL;
    for (size_t i = 0; data && i < data->property_count; i++) {
        if (strcmp(data->properties[i].name, name) == 0) {
            return &data->properties[i];
        }
    }
    return NULL;
}

bool tkn_tile_has_tag(const tkn_rules *rules, tkn_tile tile, const char *tag)
{
    const tkn_tile_data *data = tag ? tkn_tile_get_data(rules, tile) : NULL;
    bool found = false;
    for (size_t i = 0; data && i < data->tag_count; i++) {
        found |= strcmp(data->tags[i], tag) == 0;
    }
    return found;
}

tkn_tile tkn_rules_tile_with_data(const tkn_rules *rules, size_t index)
{
    return rules && index < rules->tile_data_count ? rules->tile_data[index].tile : TKN_NO_TILE;
}

tkn_cell knit_cell_of_piece(const tkn_sheet *sheet, tkn_piece *piece)
{
    int32_t split = sheet->subtiles ? 2 : 1;
    int32_t across = sheet->tile_width / split + sheet->spacing;
    int32_t down = sheet->tile_height / split + sheet->spacing + sheet->extra_row_spacing;
    int32_t x = piece->from.x - sheet->margin;
    int32_t y = piece->from.y - sheet->margin - sheet->extra_top;
    piece->from.x = x % across;
    piece->from.y = y % down;
    return (tkn_cell){x / across, y / down};
}

bool knit_same_property(const tkn_property *a, const tkn_property *b)
{
    return strcmp(a->name, b->name) == 0 && a->type == b->type &&
           (a->type == TKN_PROPERTY_TEXT ? strcmp(a->text, b->text) == 0 : a->number == b->number);
}

static bool same_polygon(const tkn_polygon *a, const tkn_polygon *b)
{
    bool same = a->point_count == b->point_count && a->one_way == b->one_way &&
                a->physics_layer == b->physics_layer;
    for (size_t i = 0; same && i < a->point_count; i++) {
        same = a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y;
    }
    return same;
}

bool knit_same_data(const tkn_tile_data *a, const tkn_tile_data *b)
{
    bool same = knit_collision_of(a) == knit_collision_of(b) && a->one_way == b->one_way &&
                a->rim_width == b->rim_width && a->polygon_count == b->polygon_count &&
                a->tag_count == b->tag_count && a->property_count == b->property_count;
    for (size_t i = 0; same && i < a->polygon_count; i++) {
        same = same_polygon(&a->polygons[i], &b->polygons[i]);
    }
    for (size_t i = 0; same && i < a->tag_count; i++) {
        same = strcmp(a->tags[i], b->tags[i]) == 0;
    }
    for (size_t i = 0; same && i < a->property_count; i++) {
        same = knit_same_property(&a->properties[i], &b->properties[i]);
    }
    return same;
}
