/* The brush that leaves no two colours of a Wang set side by side without a tile. Where two clash,
 * the one further from the brush's colour takes a step towards it. What was painted is never
 * further, and every step is nearer, so the ripple ends. */
#include "map/stroke.h"

typedef struct ripple {
    knit_stroke *stroke;
    const knit_wang *wang;
    knit_color_graph graph;
    knit_color_tree tree; /* from the brush's colour */
} ripple;

static tkn_terrain_id terrain_at(const ripple *r, tkn_point at)
{
    return tkn_map_terrain(r->stroke->map, r->stroke->brush.plane, at);
}

/* A road that is only read as grass belongs to another set, and must not be lost. */
static bool give_way(ripple *r, tkn_point at, size_t color)
{
    knit_stroke *stroke = r->stroke;
    if (terrain_at(r, at) != r->wang->terrains[color] || !knit_can_paint(stroke, &at)) {
        return false;
    }
    knit_put_box(stroke->map, stroke->brush.plane, knit_point_box(at),
                 r->wang->terrains[r->tree.parents[color]]);
    knit_push_point(stroke->map, &stroke->pending, at);
    return true;
}

static void mend_around(ripple *r, tkn_point at)
{
    knit_stroke *stroke = r->stroke;
    const int16_t *depths = r->tree.depths;
    size_t own = knit_byte_for(r->wang->color_of, terrain_at(r, at));
    for (size_t i = 0, count = knit_list_contacts(&stroke->contacts, at); i < count; i++) {
        tkn_point other = stroke->contacts.found[i];
        bool clashes = knit_bring_home(stroke->plane->space, &other);
        while (clashes && !stroke->map->out_of_memory) {
            size_t color = knit_byte_for(r->wang->color_of, terrain_at(r, other));
            clashes =
                color != own && depths[color] >= 0 && !knit_colors_meet(&r->graph, own, color);
            if (clashes && depths[color] < depths[own]) {
                give_way(r, at, own);
                return;
            }
            clashes = clashes && give_way(r, other, color);
        }
    }
}

void knit_insert_transitions(knit_stroke *stroke)
{
    tkn_map *map = stroke->map;
    ripple r = {.stroke = stroke};
    knit_prepare_contacts(&stroke->contacts, &map->info.grid, stroke->plane->sites, KNIT_CORNERS);
    for (size_t i = 0; i < map->rules->info.tile_layer_count; i++) {
        r.wang = knit_wang_with_transitions(&map->rules->passes[i], stroke->brush.plane);
        if (!r.wang) {
            continue;
        }
        knit_link_colors(r.wang, &r.graph);
        knit_grow_color_tree(r.wang, &r.graph,
                             knit_byte_for(r.wang->color_of, stroke->brush.terrain), &r.tree);
        stroke->pending.count = 0;
        for (size_t next = 0;
             !map->out_of_memory && next < stroke->painted.count + stroke->pending.count; next++) {
            bool painted = next < stroke->painted.count;
            const tkn_point *points = painted ? stroke->painted.items : stroke->pending.items;
            mend_around(&r, points[painted ? next : next - stroke->painted.count]);
        }
    }
}
