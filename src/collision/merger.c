#include "collision/merger.h"

#include "base/rect.h"
#include "solve/job.h"

#include <string.h>

tkn_merger *tkn_merger_new(const tkn_rules *rules, tkn_error *error)
{
    if (!rules || rules->info.grid.kind >= TKN_GRID_CUBE) {
        (void)KNIT_BAD_ARGUMENT(error, "merging needs rules on a flat, regular grid");
        return NULL;
    }
    tkn_merger *merger = knit_allocate(&rules->arena.allocator, sizeof *merger);
    if (merger || KNIT_NO_MEMORY(error)) {
        *merger = (tkn_merger){.rules = rules, .overlay.allocator = rules->arena.allocator};
    }
    return merger;
}

void tkn_merger_free(tkn_merger *merger)
{
    if (!merger) {
        return;
    }
    tkn_allocator allocator = merger->overlay.allocator;
    knit_buffer *all[] = {&merger->shapes,   &merger->points,       &merger->boxes,
                          &merger->tiles,    &merger->stale_chunks, &merger->edges,
                          &merger->outlines, &merger->rectangles};
    for (size_t i = 0; i < KNIT_COUNT(all); i++) {
        knit_buffer_free(&allocator, all[i]);
    }
    knit_overlay_free(&merger->overlay);
    knit_release(&allocator, merger, sizeof *merger);
}

bool knit_merges_layer(const tkn_merger *merger, const tkn_tile_layer *layer)
{
    const knit_pass *pass = &merger->rules->passes[knit_index_of_layer(merger->rules, layer)];
    return !merger->options.layer || strcmp(merger->options.layer, pass->layer_name) == 0;
}

bool knit_begin_merge(tkn_merger *merger, const tkn_merge_options *options, tkn_error *error)
{
    if (!(merger || KNIT_BAD_ARGUMENT(error, "`merger` is NULL")) ||
        !knit_read_options(&merger->options, sizeof *options, options, "tkn_merge_options",
                           error)) {
        return false;
    }
    knit_overlay_clear(&merger->overlay);
    merger->shapes.count = merger->points.count = 0;
    merger->edges.count = merger->outlines.count = merger->rectangles.count = 0;
    bool found = false;
    for (size_t i = 0; i < merger->rules->info.tile_layer_count; i++) {
        found |= knit_merges_layer(merger, &merger->rules->passes[i].layer);
    }
    return found ||
           KNIT_BAD_ARGUMENT(error, "the rules have no layer \"%s\"", merger->options.layer);
}

tkn_box knit_tiles_on(const tkn_merger *merger, const tkn_tile_layer *layer, tkn_rect cells)
{
    return tkn_grid_extent(&merger->rules->info.grid, TKN_SITES_CELLS, layer->sites,
                           knit_slice_box(cells, 0));
}

static tkn_xy in_world(const tkn_merger *merger, knit_dot dot)
{
    tkn_xy at = knit_dot_in_pixels(dot);
    return (tkn_xy){merger->origin.x + at.x, merger->origin.y + at.y};
}

static void keep_outlines(tkn_merger *merger, bool one_way)
{
    const knit_overlay *overlay = &merger->overlay;
    size_t first = merger->edges.count;
    tkn_edge *edges = knit_merger_add(merger, &merger->edges, overlay->sides.count, sizeof *edges);
    tkn_outline *outlines =
        knit_merger_add(merger, &merger->outlines, overlay->loops.count, sizeof *outlines);
    for (size_t i = 0; edges && i < overlay->sides.count; i++) {
        const knit_traced_side *side = (const knit_traced_side *)overlay->sides.items + i;
        edges[i] = (tkn_edge){in_world(merger, side->from),
                              in_world(merger, side->to),
                              in_world(merger, side->before),
                              in_world(merger, side->after),
                              side->covered,
                              one_way};
    }
    for (size_t i = 0; outlines && i < overlay->loops.count; i++) {
        const knit_loop *loop = (const knit_loop *)overlay->loops.items + i;
        outlines[i] = (tkn_outline){(uint32_t)(first + loop->first), (uint32_t)loop->count,
                                    loop->hole, one_way};
    }
}

static void keep_rectangles(tkn_merger *merger, bool one_way)
{
    merger->boxes.count = 0;
    knit_overlay_rectangles(&merger->overlay, &merger->boxes);
    tkn_rectangle *kept =
        knit_merger_add(merger, &merger->rectangles, merger->boxes.count, sizeof *kept);
    for (size_t i = 0; kept && i < merger->boxes.count; i++) {
        tkn_rect box = ((const tkn_rect *)merger->boxes.items)[i];
        tkn_xy corner = in_world(merger, (knit_dot){box.x, box.y});
        tkn_xy size = knit_dot_in_pixels((knit_dot){box.width, box.height});
        kept[i] = (tkn_rectangle){corner.x, corner.y, size.x, size.y, one_way};
    }
}

/* The shapes that are wanted are of the first kind, and those around them of the second. */
static void merge_some(tkn_merger *merger, bool one_way, bool as_rectangles)
{
    knit_overlay *overlay = &merger->overlay;
    const tkn_xy *points = merger->points.items;
    overlay->segments.count = 0;
    for (size_t i = 0; i < merger->shapes.count; i++) {
        const knit_gathered *shape = (const knit_gathered *)merger->shapes.items + i;
        bool wanted =
            shape->inside && as_rectangles == (merger->options.rectangles && shape->upright);
        if (shape->one_way == one_way && (wanted || !as_rectangles)) {
            knit_overlay_add(overlay, points, shape->point_count, !wanted);
        }
        points += shape->point_count;
    }
    knit_overlay_settle(overlay);
    knit_overlay_trace(overlay, KNIT_IN_FIRST);
    (as_rectangles ? keep_rectangles : keep_outlines)(merger, one_way);
}

const tkn_merged *knit_finish_merge(tkn_merger *merger, tkn_error *error)
{
    for (int i = 0; !merger->overlay.status && i < (merger->options.rectangles ? 4 : 2); i++) {
        merge_some(merger, i % 2, i / 2);
    }
    merger->merged =
        (tkn_merged){merger->edges.items,    merger->edges.count,      merger->outlines.items,
                     merger->outlines.count, merger->rectangles.items, merger->rectangles.count};
    bool ok = merger->overlay.status == TKN_ERROR_INPUT
                  ? KNIT_BAD_ARGUMENT(error, "the shapes lie more than %d pixels apart",
                                      KNIT_FURTHEST_DOT / KNIT_DOTS_PER_PIXEL)
                  : !merger->overlay.status || KNIT_NO_MEMORY(error);
    return ok ? &merger->merged : NULL;
}

const tkn_merged *tkn_merge_tiles(tkn_merger *merger, const tkn_draw_request *layers,
                                  size_t layer_count, tkn_rect window,
                                  const tkn_merge_options *options, tkn_error *error)
{
    bool ok = knit_begin_merge(merger, options, error) &&
              knit_check_box("window", knit_slice_box(window, 0), 1, error);
    for (size_t i = 0; ok && i < layer_count; i++) {
        const tkn_draw_request *given = layers ? &layers[i] : NULL;
        const tkn_tile_layer *layer =
            given ? tkn_rules_tile_layer(merger->rules, given->tile_layer) : NULL;
        ok = ((layer && (given->tiles || layer->sprites) &&
               (given->sprites || given->sprite_count == 0)) ||
              KNIT_BAD_ARGUMENT(error, "layers[%zu] needs a tile layer, and its tiles or sprites",
                                i)) &&
             knit_check_box("window", knit_slice_box(given->window, 0), 0, error);
        if (ok && knit_merges_layer(merger, layer)) {
            knit_gather_shapes(merger, given,
                               knit_rect_is_unset(window) ? (tkn_box){0}
                                                          : knit_tiles_on(merger, layer, window));
        }
    }
    return ok ? knit_finish_merge(merger, error) : NULL;
}
