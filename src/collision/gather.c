/* Places the shapes of the tiles that are to be merged. */
#include "base/rect.h"
#include "collision/merger.h"
#include "collision/placing.h"
#include "grid/grid.h"

enum { LONGEST_RUN = KNIT_LONGEST_SIDE / KNIT_DOTS_PER_PIXEL / 2 };

static bool is_upright(const tkn_xy *points, size_t count)
{
    bool upright = true;
    for (size_t i = 0; i < count; i++) {
        tkn_xy next = points[(i + 1) % count];
        upright &= points[i].x == next.x || points[i].y == next.y;
    }
    return upright;
}

/* Most shapes are boxes in a row, and joining those here leaves far fewer sides to sort. A box is
 * kept clockwise from its top left. */
static bool lengthen_run(const tkn_merger *merger, knit_gathered *shape, tkn_xy *points)
{
    bool level = points[0].y == points[1].y;
    tkn_xy a = points[0];
    tkn_xy b = points[2];
    if (points[level ? 1 : 3].x != b.x || points[level ? 3 : 1].y != b.y ||
        points[level ? 3 : 1].x != a.x || points[level ? 1 : 3].y != a.y) {
        return false;
    }
    knit_frame box =
        knit_frame_around((knit_frame){a.x, a.y, a.x, a.y}, (knit_frame){b.x, b.y, b.x, b.y});
    for (int i = 0; i < 4; i++) {
        points[i] = (tkn_xy){i == 1 || i == 2 ? box.right : box.left, i < 2 ? box.top : box.bottom};
    }
    shape->box = true;
    const knit_gathered *last =
        merger->shapes.count ? (knit_gathered *)merger->shapes.items + merger->shapes.count - 1
                             : NULL;
    if (!last || !last->box || last->inside != shape->inside || last->one_way != shape->one_way) {
        return false;
    }
    tkn_xy *run = points - 4;
    bool joins = run[1].x == box.left && run[1].y == box.top && run[2].y == box.bottom &&
                 box.right - run->x <= LONGEST_RUN;
    run[1].x = run[2].x = joins ? box.right : run[1].x;
    return joins;
}

static void gather_tile(tkn_merger *merger, uint32_t tile_layer, const tkn_sprite *placed,
                        bool sprite, bool inside)
{
    const tkn_rules *rules = merger->rules;
    const tkn_tile_data *data = placed->tile ? tkn_tile_get_data(rules, placed->tile) : NULL;
    if (!data || data->polygon_count == 0 ||
        (merger->options.tag && !tkn_tile_has_tag(rules, placed->tile, merger->options.tag))) {
        return;
    }
    knit_tile_pose pose;
    knit_pose_in_layer(rules, placed->tile, tile_layer, (tkn_point){placed->x, placed->y, 0},
                       sprite, (tkn_xy){placed->dx, placed->dy}, &pose);
    if (merger->shapes.count == 0) {
        merger->origin = (tkn_xy){(double)(int64_t)pose.placed->x, (double)(int64_t)pose.placed->y};
    }
    for (size_t i = 0; i == 0 || i < pose.corner_count; i++) {
        pose.placed[i].x -= merger->origin.x;
        pose.placed[i].y -= merger->origin.y;
    }
    for (const tkn_polygon *polygon = data->polygons;
         polygon < data->polygons + data->polygon_count; polygon++) {
        size_t count = polygon->point_count;
        tkn_xy *points = polygon->physics_layer == merger->options.physics_layer
                             ? knit_merger_add(merger, &merger->points, count, sizeof *points)
                             : NULL;
        if (!points) {
            continue;
        }
        knit_place_polygon(&pose, polygon, points);
        knit_gathered shape = {count, inside, polygon->one_way, is_upright(points, count), false};
        if (count == 4 && lengthen_run(merger, &shape, points)) {
            merger->points.count -= count;
            continue;
        }
        knit_gathered *added = knit_merger_add(merger, &merger->shapes, 1, sizeof shape);
        if (added) {
            *added = shape;
        }
    }
}

void knit_gather_shapes(tkn_merger *merger, const tkn_draw_request *layer, tkn_box inside)
{
    bool sprites = tkn_rules_tile_layer(merger->rules, layer->tile_layer)->sprites;
    for (size_t i = 0; sprites && i < layer->sprite_count; i++) {
        const tkn_sprite *sprite = &layer->sprites[i];
        gather_tile(merger, layer->tile_layer, sprite, true,
                    !inside.depth || knit_box_holds(inside, (tkn_point){sprite->x, sprite->y, 0}));
    }
    tkn_rect window = layer->window;
    int64_t split = merger->rules->info.tiles_per_cell;
    size_t stride = layer->stride ? layer->stride : (size_t)(window.width * split);
    for (int64_t y = 0; !sprites && layer->tiles && y < window.height * split; y++) {
        for (int64_t x = 0; x < window.width * split; x++) {
            tkn_sprite tile = {.tile = layer->tiles[(size_t)y * stride + (size_t)x],
                               .x = (int32_t)(window.x * split + x),
                               .y = (int32_t)(window.y * split + y)};
            tkn_point cell = {(int32_t)(window.x + x / split), (int32_t)(window.y + y / split), 0};
            gather_tile(merger, layer->tile_layer, &tile, false,
                        !inside.depth || knit_box_holds(inside, cell));
        }
    }
}
