/* Cuts a region into rectangles from the top down. Each is as wide as the region is there, so a
 * level floor is the top of as few as can be. */
#include "geometry/overlay.h"

/* `dots` holds each corner with x and y exchanged, so that they sort by row. `links` holds the
 * indexes of the rectangles that are open above a row, from left to right. */
typedef struct cutting {
    knit_overlay *overlay;
    knit_buffer *rectangles;
    size_t corner;
} cutting;

static tkn_rect *open_one(const cutting *c, size_t index)
{
    return (tkn_rect *)c->rectangles->items + ((const size_t *)c->overlay->links.items)[index];
}

/* Where the region starts and ends below a row is where it did above, changed at each corner. */
static void list_ends(cutting *c, int32_t y)
{
    knit_overlay *overlay = c->overlay;
    const knit_dot *corners = overlay->dots.items;
    knit_buffer *ends = &overlay->work;
    ends->count = 0;
    for (size_t old = 0; !overlay->status;) {
        bool has_corner = c->corner < overlay->dots.count && corners[c->corner].x == y;
        const tkn_rect *open = old < 2 * overlay->links.count ? open_one(c, old / 2) : NULL;
        int32_t x = open ? open->x + (old % 2 ? open->width : 0) : INT32_MAX;
        if (has_corner && corners[c->corner].y < x) {
            x = corners[c->corner++].y;
        } else if (open) {
            old++;
        } else {
            return;
        }
        if (ends->count > 0 && ((int32_t *)ends->items)[ends->count - 1] == x) {
            ends->count--;
        } else if (KNIT_OVERLAY_PUSH(overlay, ends, int32_t)) {
            ((int32_t *)ends->items)[ends->count - 1] = x;
        }
    }
}

static void pass_row(cutting *c, int32_t y)
{
    knit_overlay *overlay = c->overlay;
    list_ends(c, y);
    for (size_t i = 0; i < overlay->links.count; i++) {
        open_one(c, i)->height = y - open_one(c, i)->y;
    }
    knit_buffer below = overlay->spare;
    below.count = 0;
    const int32_t *ends = overlay->work.items;
    for (size_t i = 0, old = 0; i + 1 < overlay->work.count; i += 2) {
        tkn_rect wanted = {ends[i], y, ends[i + 1] - ends[i], 0};
        while (old < overlay->links.count && open_one(c, old)->x < wanted.x) {
            old++;
        }
        tkn_rect *rectangle = old < overlay->links.count ? open_one(c, old) : NULL;
        if ((!rectangle || rectangle->x != wanted.x || rectangle->width != wanted.width) &&
            (rectangle = KNIT_OVERLAY_PUSH(overlay, c->rectangles, tkn_rect))) {
            *rectangle = wanted;
        }
        size_t *index = KNIT_OVERLAY_PUSH(overlay, &below, size_t);
        if (index && rectangle) {
            *index = (size_t)(rectangle - (tkn_rect *)c->rectangles->items);
        }
    }
    overlay->spare = overlay->links;
    overlay->links = below;
}

void knit_overlay_rectangles(knit_overlay *overlay, knit_buffer *rectangles)
{
    overlay->dots.count = overlay->links.count = 0;
    for (size_t i = 0; i < 2 * overlay->sides.count; i++) {
        const knit_traced_side *side = (const knit_traced_side *)overlay->sides.items + i / 2;
        knit_dot *corner = side->from.x == side->to.x
                               ? KNIT_OVERLAY_PUSH(overlay, &overlay->dots, knit_dot)
                               : NULL;
        if (corner) {
            *corner = (knit_dot){i % 2 ? side->to.y : side->from.y, side->from.x};
        }
    }
    knit_sort(overlay->dots.items, overlay->dots.count, sizeof(knit_dot), knit_compare_dots);
    cutting c = {overlay, rectangles, 0};
    while (!overlay->status && c.corner < overlay->dots.count) {
        pass_row(&c, ((const knit_dot *)overlay->dots.items)[c.corner].x);
    }
}
