/* Joins the segments that bound a region into loops. */
#include "geometry/overlay.h"

typedef struct outline_link {
    knit_dot from, to;
    knit_segment *segment;
    bool covered, taken;
} outline_link;

static int cover_of(const knit_segment *segment, bool right)
{
    return (segment->left[0] + right * segment->step[0] != 0) +
           2 * (segment->left[1] + right * segment->step[1] != 0);
}

static int compare_links(const void *a, const void *b)
{
    int order = knit_compare_dots(a, b);
    return order
               ? order
               : knit_compare_dots(&((const outline_link *)a)->to, &((const outline_link *)b)->to);
}

static void list_links(knit_overlay *overlay, int region)
{
    overlay->links.count = 0;
    for (size_t i = 0; i < overlay->segments.count; i++) {
        knit_segment *segment = (knit_segment *)overlay->segments.items + i;
        bool right = region >> cover_of(segment, true) & 1;
        bool left = region >> cover_of(segment, false) & 1;
        outline_link *added =
            right != left ? KNIT_OVERLAY_PUSH(overlay, &overlay->links, outline_link) : NULL;
        if (added) {
            *added = (outline_link){right ? segment->from : segment->to,
                                    right ? segment->to : segment->from, segment,
                                    cover_of(segment, left) != 0, false};
        }
    }
    knit_sort(overlay->links.items, overlay->links.count, sizeof(outline_link), compare_links);
}

/* It takes the hardest turn to the right, so shapes that touch at a corner stay apart. */
static outline_link *next_link(const knit_overlay *overlay, const outline_link *last)
{
    outline_link *all = overlay->links.items;
    outline_link *best = all + knit_seek_dot(&overlay->links, sizeof *all, 0, last->to);
    knit_dot way = knit_way(last->from, last->to);
    for (outline_link *other = best + 1;
         other < all + overlay->links.count && knit_same_dot(other->from, last->to); other++) {
        knit_dot known = knit_way(best->from, best->to);
        knit_dot offered = knit_way(other->from, other->to);
        bool goes_right = knit_turn_between(way, offered) > 0;
        if (goes_right != (knit_turn_between(way, known) > 0)
                ? goes_right
                : knit_turn_between(known, offered) > 0) {
            best = other;
        }
    }
    return best;
}

static void find_neighbours(knit_overlay *overlay)
{
    list_links(overlay, KNIT_IN_EITHER);
    for (size_t i = 0; !overlay->status && i < overlay->links.count; i++) {
        const outline_link *link = (const outline_link *)overlay->links.items + i;
        const outline_link *next = next_link(overlay, link);
        link->segment->after = next->to;
        next->segment->before = link->from;
    }
}

/* It starts from the loop's least dot, which is always a corner. */
static void follow(knit_overlay *overlay, outline_link *link)
{
    size_t first = overlay->sides.count;
    knit_dot start = link->from;
    knit_traced_side *side = NULL;
    double area = 0;
    for (; !link->taken; link = next_link(overlay, link)) {
        link->taken = true;
        area += (double)knit_turn_between(knit_way(start, link->from), knit_way(start, link->to));
        if (!side || side->covered != link->covered ||
            knit_turn_between(knit_way(side->from, side->to), knit_way(link->from, link->to))) {
            if (!(side = KNIT_OVERLAY_PUSH(overlay, &overlay->sides, knit_traced_side))) {
                return;
            }
            *side = (knit_traced_side){.from = link->from,
                                       .before = link->covered ? link->from : link->segment->before,
                                       .covered = link->covered};
        }
        side->to = link->to;
        side->after = link->covered ? link->to : link->segment->after;
    }
    knit_loop *loop = side ? KNIT_OVERLAY_PUSH(overlay, &overlay->loops, knit_loop) : NULL;
    if (loop) {
        *loop = (knit_loop){first, overlay->sides.count - first, area < 0};
    }
}

void knit_overlay_trace(knit_overlay *overlay, int region)
{
    overlay->sides.count = overlay->loops.count = 0;
    if (overlay->status) {
        return;
    }
    find_neighbours(overlay);
    list_links(overlay, region);
    for (size_t i = 0; !overlay->status && i < overlay->links.count; i++) {
        follow(overlay, (outline_link *)overlay->links.items + i);
    }
}
