#include "rules/wang.h"

#include <limits.h>
#include <string.h>

uint64_t knit_move_code(knit_transform transform, uint64_t code)
{
    uint64_t moved = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        moved |= (uint64_t)knit_color_at(code, direction)
                 << 8 * knit_move_direction(transform, direction);
    }
    return moved;
}

/* Never bring in a colour that is not there if that can be helped; then the fewest wrong sides,
 * and the fewest wrong places of any kind. */
static int distance(const knit_wang *wang, const bool *present, uint64_t wanted, uint64_t offered)
{
    int total = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        uint8_t color = knit_color_at(offered, direction);
        if ((wang->directions >> direction & 1) && color != knit_color_at(wanted, direction)) {
            total += (present[color] ? 0 : 256) + (KNIT_SIDES >> direction & 1) * 16 + 1;
        }
    }
    return total;
}

uint16_t knit_wang_slot(const knit_wang *wang, uint64_t code)
{
    uint16_t found = *knit_wang_bucket(wang, code);
    if (found) {
        return found - 1;
    }
    bool present[KNIT_MAX_COLORS] = {false};
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        present[knit_color_at(code, direction)] |= wang->directions >> direction & 1;
    }
    size_t nearest = 0;
    int least = INT_MAX;
    for (size_t i = wang->draws_empty ? 0 : 1; i < wang->code_count; i++) {
        int off = distance(wang, present, code, wang->codes[i]);
        if (off < least) {
            least = off;
            nearest = i;
        }
    }
    return (uint16_t)(wang->code_count + nearest);
}

void knit_link_colors(const knit_wang *wang, knit_color_graph *graph)
{
    memset(graph, 0, sizeof *graph);
    for (size_t i = 0; i < wang->code_count; i++) {
        for (int pair = 0; pair < TKN_DIRECTION_COUNT * TKN_DIRECTION_COUNT; pair++) {
            int a = pair / TKN_DIRECTION_COUNT;
            int b = pair % TKN_DIRECTION_COUNT;
            if (wang->directions >> a & wang->directions >> b & 1) {
                uint8_t other = knit_color_at(wang->codes[i], b);
                graph->meets[knit_color_at(wang->codes[i], a)][other / 64] |= 1ULL << other % 64;
            }
        }
    }
}

void knit_first_steps(const knit_wang *wang, const knit_color_graph *graph, size_t from,
                      int16_t steps[KNIT_MAX_COLORS])
{
    uint8_t queue[KNIT_MAX_COLORS] = {(uint8_t)from};
    memset(steps, 0xFF, KNIT_MAX_COLORS * sizeof *steps);
    steps[from] = (int16_t)from;
    for (size_t next = 0, count = 1; next < count; next++) {
        /* Empty comes last, so that a chain of real terrain is preferred. */
        for (size_t i = 1; i <= wang->color_count; i++) {
            size_t color = i % wang->color_count;
            if (steps[color] < 0 && knit_colors_meet(graph, queue[next], color)) {
                steps[color] = (int16_t)(next == 0 ? (int)color : steps[queue[next]]);
                queue[count++] = (uint8_t)color;
            }
        }
    }
}
