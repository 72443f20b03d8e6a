#include "geometry/posing.h"
#include "rules/tile_data.h"

#include <string.h>

/* A small file of packed rules could otherwise ask for any amount. */
enum { MOST_BYTES = 1 << 28 };

static void *spend(knit_data_builder *b, size_t size)
{
    b->spent += size + sizeof(tkn_property);
    void *memory = b->spent < MOST_BYTES ? knit_alloc(b->arena, size, 1) : NULL;
    b->out_of_memory |= !memory;
    return memory;
}

static const char *copy_of_text(knit_data_builder *b, const char *text)
{
    char *copy = spend(b, strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

/* The item of a list that starts with that name, or else a new one. */
static void *item_named(knit_data_builder *b, knit_list *list, size_t size, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        const char **item = (const char **)(void *)((char *)list->items + i * size);
        if (strcmp(*item, name) == 0) {
            return (void *)item;
        }
    }
    const char **added = (const char **)knit_list_add(b->arena, list, size);
    b->out_of_memory |= !added;
    if (added) {
        *added = copy_of_text(b, name);
    }
    return (void *)added;
}

void knit_add_labels(knit_data_builder *builder, const tkn_tile_data *data)
{
    for (size_t i = 0; !builder->out_of_memory && i < data->tag_count; i++) {
        item_named(builder, &builder->tags, sizeof(const char *), data->tags[i]);
    }
    for (size_t i = 0; !builder->out_of_memory && i < data->property_count; i++) {
        const tkn_property *given = &data->properties[i];
        tkn_property *kept = item_named(builder, &builder->properties, sizeof *kept, given->name);
        bool is_text = given->type == TKN_PROPERTY_TEXT;
        if (kept) {
            *kept = (tkn_property){kept->name, given->type,
                                   is_text ? copy_of_text(builder, given->text) : NULL,
                                   is_text ? 0 : given->number};
        }
    }
}

static tkn_xy *add_points(knit_data_builder *b, tkn_polygon like, size_t count)
{
    tkn_xy *points = spend(b, count * sizeof *points);
    tkn_polygon *added = points ? KNIT_ADD(b->arena, &b->polygons, tkn_polygon) : NULL;
    b->out_of_memory |= !added;
    if (added) {
        *added = (tkn_polygon){points, count, like.one_way, like.physics_layer};
    }
    return added ? points : NULL;
}

static void lay_piece(knit_overlay *overlay, const tkn_polygon *polygon, const tkn_piece *piece)
{
    static const int corners_kept[][4] = {
        {0, 1, 3, 2}, {0, 1, 2, 2}, {0, 1, 3, 3}, {0, 3, 2, 2}, {1, 3, 2, 2}};
    tkn_rect from = piece->from;
    tkn_xy half = {from.width / 2.0, from.height / 2.0};
    tkn_xy turned = piece->transform & TKN_SWAP_AXES ? (tkn_xy){half.y, half.x} : half;
    tkn_xy middle = {piece->x + turned.x, piece->y + turned.y};
    tkn_xy points[TKN_MAX_POLYGON_POINTS];
    size_t count = polygon->point_count < TKN_MAX_POLYGON_POINTS ? polygon->point_count
                                                                 : TKN_MAX_POLYGON_POINTS;
    for (size_t i = 0; i < count; i++) {
        points[i] = knit_turn_point(polygon->points[i], (tkn_xy){from.x + half.x, from.y + half.y},
                                    tkn_tile_transform(piece->transform), middle);
    }
    knit_overlay_clear(overlay);
    knit_overlay_add(overlay, points, count, 0);
    for (int i = 0; i < 4; i++) {
        int corner = corners_kept[piece->clip][i];
        points[i] = (tkn_xy){middle.x + (corner & 1 ? turned.x : -turned.x),
                             middle.y + (corner & 2 ? turned.y : -turned.y)};
    }
    knit_overlay_add(overlay, points, 4, 1);
}

void knit_add_polygon(knit_data_builder *builder, tkn_polygon polygon, const tkn_piece *piece)
{
    if (!piece) {
        tkn_xy *points = add_points(builder, polygon, polygon.point_count);
        if (points) {
            memcpy(points, polygon.points, polygon.point_count * sizeof *points);
        }
        return;
    }
    knit_overlay *overlay = &builder->overlay;
    lay_piece(overlay, &polygon, piece);
    knit_overlay_settle(overlay);
    knit_overlay_trace(overlay, KNIT_IN_BOTH);
    builder->out_of_memory |= overlay->status != TKN_OK;
    for (size_t i = 0; !builder->out_of_memory && i < overlay->loops.count; i++) {
        const knit_loop *loop = (const knit_loop *)overlay->loops.items + i;
        const knit_traced_side *sides =
            (const knit_traced_side *)overlay->sides.items + loop->first;
        tkn_xy *points = loop->hole ? NULL : add_points(builder, polygon, loop->count);
        for (size_t j = 0; points && j < loop->count; j++) {
            points[j] = knit_dot_in_pixels(sides[j].from);
        }
    }
}

static const void *take_list(knit_data_builder *b, knit_list *list, size_t size, size_t *count)
{
    void *items = list->count > 0 ? spend(b, list->count * size) : NULL;
    *count = items ? list->count : 0;
    list->count = 0;
    return items ? memcpy(items, list->items, *count * size) : NULL;
}

tkn_tile_data knit_take_data(knit_data_builder *builder)
{
    tkn_tile_data data = {0};
    data.polygons =
        take_list(builder, &builder->polygons, sizeof(tkn_polygon), &data.polygon_count);
    data.tags = (const char *const *)take_list(builder, &builder->tags, sizeof(const char *),
                                               &data.tag_count);
    data.properties =
        take_list(builder, &builder->properties, sizeof(tkn_property), &data.property_count);
    return data;
}
