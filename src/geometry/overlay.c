/* Crossings are snap rounded: every end and crossing marks a dot, and each side is bent through
 * the marked dots whose squares it passes. That moves nothing by a whole dot, and leaves no two
 * sides crossing. A sweep then counts the polygons on either side of each. */
#include "geometry/overlay.h"

#include "base/rect.h"

#include <stdlib.h>
#include <string.h>

void knit_overlay_clear(knit_overlay *overlay)
{
    overlay->status = TKN_OK;
    overlay->segments.count = overlay->sides.count = overlay->loops.count = 0;
}

void knit_overlay_free(knit_overlay *overlay)
{
    knit_buffer *all[] = {&overlay->segments, &overlay->spare, &overlay->dots, &overlay->work,
                          &overlay->links,    &overlay->sides, &overlay->loops};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) {
        knit_buffer_free(&overlay->allocator, all[i]);
    }
}

void *knit_overlay_push(knit_overlay *overlay, knit_buffer *buffer, size_t count, size_t size)
{
    void *added =
        overlay->status ? NULL : knit_buffer_add(&overlay->allocator, buffer, count, size);
    overlay->status = added || overlay->status ? overlay->status : TKN_ERROR_MEMORY;
    return added;
}

int knit_compare_dots(const void *a, const void *b)
{
    const knit_dot *first = a;
    const knit_dot *second = b;
    return first->x != second->x ? (first->x > second->x ? 1 : -1)
                                 : (first->y > second->y) - (first->y < second->y);
}

size_t knit_seek_dot(const knit_buffer *items, size_t size, size_t low, knit_dot dot)
{
    for (size_t high = items->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (knit_compare_dots((const char *)items->items + middle * size, &dot) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_segment(knit_overlay *overlay, knit_dot from, knit_dot to, const int32_t step[2])
{
    int order = knit_compare_dots(&to, &from);
    knit_segment *added =
        order ? KNIT_OVERLAY_PUSH(overlay, &overlay->segments, knit_segment) : NULL;
    if (added) {
        *added = (knit_segment){.from = order > 0 ? from : to,
                                .to = order > 0 ? to : from,
                                .step = {step[0] * order, step[1] * order}};
    }
}

static int32_t nearest_dot(knit_overlay *overlay, double pixels)
{
    double dots = pixels * KNIT_DOTS_PER_PIXEL + 0.5;
    if (!(dots > -KNIT_FURTHEST_DOT && dots < KNIT_FURTHEST_DOT)) {
        overlay->status = TKN_ERROR_INPUT;
        return 0;
    }
    return (int32_t)dots - ((int32_t)dots > dots);
}

static knit_dot dot_of(knit_overlay *overlay, tkn_xy point)
{
    return (knit_dot){nearest_dot(overlay, point.x), nearest_dot(overlay, point.y)};
}

void knit_overlay_add(knit_overlay *overlay, const tkn_xy *points, size_t count, int kind)
{
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += (points[i - 1].x - points->x) * (points[i].y - points->y) -
                (points[i - 1].y - points->y) * (points[i].x - points->x);
    }
    int32_t step[2] = {0};
    step[kind] = area < 0 ? -1 : 1;
    knit_dot from = count ? dot_of(overlay, points[count - 1]) : (knit_dot){0};
    for (size_t i = 0; i < count; i++) {
        knit_dot to = dot_of(overlay, points[i]);
        if (abs(to.x - from.x) > KNIT_LONGEST_SIDE || abs(to.y - from.y) > KNIT_LONGEST_SIDE) {
            overlay->status = TKN_ERROR_INPUT;
        }
        add_segment(overlay, from, to, step);
        from = to;
    }
}

static knit_dot way_of(const knit_segment *segment)
{
    return knit_way(segment->from, segment->to);
}

/* Positive for a dot on its right. */
static int64_t side_of(const knit_segment *segment, knit_dot dot)
{
    return knit_turn_between(way_of(segment), knit_way(segment->from, dot));
}

/* Those that start together go from the top down. */
static int compare_segments(const void *a, const void *b)
{
    const knit_segment *first = a;
    const knit_segment *second = b;
    int order = knit_compare_dots(a, b);
    int64_t turn = order ? 0 : side_of(first, second->to);
    return order ? order : turn ? (turn > 0 ? -1 : 1) : knit_compare_dots(&first->to, &second->to);
}

/* The side that two tiles share cancels out here, which leaves little for the later steps. */
static void sort_and_cancel(knit_buffer *segments)
{
    knit_segment *all = segments->items;
    knit_sort(all, segments->count, sizeof *all, compare_segments);
    size_t kept = 0;
    for (size_t i = 0; i < segments->count;) {
        knit_segment sum = all[i++];
        for (; i < segments->count && compare_segments(&sum, &all[i]) == 0; i++) {
            sum.step[0] += all[i].step[0];
            sum.step[1] += all[i].step[1];
        }
        all[kept] = sum;
        kept += sum.step[0] || sum.step[1];
    }
    segments->count = kept;
}

static void mark(knit_overlay *overlay, knit_buffer *dots, knit_dot dot)
{
    knit_dot *added = KNIT_OVERLAY_PUSH(overlay, dots, knit_dot);
    if (added) {
        *added = dot;
    }
}

/* The next item from `at` that starts beside a segment, or within `slack` above or below it. */
static bool next_near(const knit_buffer *items, size_t size, const knit_segment *segment,
                      int32_t slack, size_t *at)
{
    int32_t top = (int32_t)knit_min(segment->from.y, segment->to.y) - slack;
    int32_t bottom = (int32_t)knit_max(segment->from.y, segment->to.y) + slack;
    while (*at < items->count) {
        const knit_dot *dot = (const void *)((const char *)items->items + *at * size);
        if (dot->x > segment->to.x || (dot->y >= top && dot->y <= bottom)) {
            return dot->x <= segment->to.x;
        }
        *at = knit_seek_dot(items, size, *at, (knit_dot){dot->x + (dot->y > bottom), top});
    }
    return false;
}

static bool straddles(const knit_segment *line, const knit_segment *other)
{
    int64_t from = side_of(line, other->from);
    int64_t to = side_of(line, other->to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

static knit_dot crossing_of(const knit_segment *a, const knit_segment *b)
{
    int64_t part = llabs(side_of(b, a->from));
    int64_t whole = part + llabs(side_of(b, a->to));
    knit_dot way = way_of(a);
    return (knit_dot){a->from.x + (int32_t)knit_floor_divide(2 * part * way.x + whole, 2 * whole),
                      a->from.y + (int32_t)knit_floor_divide(2 * part * way.y + whole, 2 * whole)};
}

static void mark_dots(knit_overlay *overlay)
{
    const knit_segment *all = overlay->segments.items;
    int32_t tallest = 0;
    for (size_t i = 0; i < overlay->segments.count; i++) {
        tallest = (int32_t)knit_max(tallest, abs(way_of(&all[i]).y));
    }
    overlay->dots.count = 0;
    for (size_t i = 0; i < overlay->segments.count; i++) {
        mark(overlay, &overlay->dots, all[i].from);
        mark(overlay, &overlay->dots, all[i].to);
        for (size_t j = i + 1; next_near(&overlay->segments, sizeof *all, &all[i], tallest, &j);
             j++) {
            if (straddles(&all[i], &all[j]) && straddles(&all[j], &all[i])) {
                mark(overlay, &overlay->dots, crossing_of(&all[i], &all[j]));
            }
        }
    }
    knit_dot *dots = overlay->dots.items;
    knit_sort(dots, overlay->dots.count, sizeof *dots, knit_compare_dots);
    size_t kept = 0;
    for (size_t i = 0; i < overlay->dots.count; i++) {
        if (kept == 0 || !knit_same_dot(dots[kept - 1], dots[i])) {
            dots[kept++] = dots[i];
        }
    }
    overlay->dots.count = kept;
}

/* A dot's square has its top left corner and no other, which is how crossings were rounded. */
static bool passes(const knit_segment *segment, knit_dot dot)
{
    knit_dot way = way_of(segment);
    int64_t off = 2 * side_of(segment, dot);
    return llabs(off) < way.x + abs(way.y) || off == way.x - way.y;
}

static void bend(knit_overlay *overlay, const knit_segment *segment)
{
    const knit_dot *dots = overlay->dots.items;
    int32_t down = segment->to.y < segment->from.y ? -1 : 1;
    overlay->work.count = 0;
    size_t at =
        knit_seek_dot(&overlay->dots, sizeof *dots, 0, (knit_dot){segment->from.x, INT32_MIN});
    for (; next_near(&overlay->dots, sizeof *dots, segment, 0, &at); at++) {
        if (passes(segment, dots[at])) {
            mark(overlay, &overlay->work, (knit_dot){dots[at].x, dots[at].y * down});
        }
    }
    knit_dot *passed = overlay->work.items;
    knit_sort(passed, overlay->work.count, sizeof *passed, knit_compare_dots);
    for (size_t i = 1; i < overlay->work.count; i++) {
        add_segment(overlay, (knit_dot){passed[i - 1].x, passed[i - 1].y * down},
                    (knit_dot){passed[i].x, passed[i].y * down}, segment->step);
    }
}

/* The first of the open segments, which run from the top down, that is not above a dot. */
static size_t first_not_above(knit_segment *const *open, size_t count, knit_dot dot)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (side_of(open[middle], dot) > 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static void count_covers(knit_overlay *overlay)
{
    knit_segment *next = overlay->segments.items;
    const knit_segment *end = next + overlay->segments.count;
    overlay->work.count = 0;
    knit_segment **open = (knit_segment **)knit_overlay_push(
        overlay, &overlay->work, overlay->segments.count, sizeof(knit_segment *));
    size_t count = 0;
    for (size_t i = 0; open && i < overlay->dots.count; i++) {
        knit_dot dot = ((const knit_dot *)overlay->dots.items)[i];
        size_t at = first_not_above(open, count, dot);
        size_t ending = 0;
        size_t starting = 0;
        while (at + ending < count && knit_same_dot(open[at + ending]->to, dot)) {
            ending++;
        }
        while (next + starting < end && knit_same_dot(next[starting].from, dot)) {
            starting++;
        }
        memmove((void *)(open + at + starting), (void *)(open + at + ending),
                (count - at - ending) * sizeof(knit_segment *));
        count = count - ending + starting;
        for (; starting > 0; starting--, open[at++] = next++) {
            for (int kind = 0; at > 0 && kind < 2; kind++) {
                next->left[kind] = open[at - 1]->left[kind] + open[at - 1]->step[kind];
            }
        }
    }
}

void knit_overlay_settle(knit_overlay *overlay)
{
    sort_and_cancel(&overlay->segments);
    mark_dots(overlay);
    knit_buffer whole = overlay->segments;
    overlay->segments = overlay->spare;
    overlay->spare = whole;
    overlay->segments.count = 0;
    for (size_t i = 0; !overlay->status && i < whole.count; i++) {
        bend(overlay, (const knit_segment *)whole.items + i);
    }
    sort_and_cancel(&overlay->segments);
    if (!overlay->status && overlay->segments.count > 0) {
        count_covers(overlay);
    }
}
