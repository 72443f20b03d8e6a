#include "rules/wang.h"

#include <limits.h>
#include <string.h>

uint64_t knit_empty_code(knit_scheme scheme, bool pose)
{
    uint64_t bit = pose ? (uint64_t)knit_pose_bit(scheme) : 0;
    return bit ? (uint64_t)UINT8_MAX << 8 * knit_take_bit(&bit) : 0;
}

bool knit_pose_of_code(knit_scheme scheme, uint64_t code)
{
    return code & knit_empty_code(scheme, true);
}

int knit_code_directions(knit_scheme scheme, uint64_t code)
{
    return knit_pose_directions(scheme, knit_pose_of_code(scheme, code));
}

uint64_t knit_move_code(knit_scheme scheme, tkn_transform transform, uint64_t code)
{
    knit_permutation moves = knit_permute(scheme.shape, knit_places_of(scheme.family), transform);
    uint64_t moved = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        moved |= (uint64_t)knit_color_at(code, direction) << 8 * moves.to[direction];
    }
    return moved ^ knit_empty_code(scheme, moves.changes_pose);
}

/* Never bring in a colour that is not there if that can be helped; then the fewest wrong sides,
 * and the fewest wrong places of any kind. */
static int distance(int sides, const bool *present, uint64_t wanted, uint64_t offered)
{
    int total = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        uint8_t color = knit_color_at(offered, direction);
        if (color != knit_color_at(wanted, direction)) {
            total += (present[color] ? 0 : 256) + (sides >> direction & 1) * 16 + 1;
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
    int directions = knit_code_directions(wang->scheme, code);
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        present[knit_color_at(code, direction)] |= directions >> direction & 1;
    }
    bool pose = knit_pose_of_code(wang->scheme, code);
    uint64_t pose_byte = knit_empty_code(wang->scheme, true);
    int sides = wang->scheme.family == TKN_FAMILY_WANG_MIXED ? KNIT_SIDES : 0;
    size_t nearest = pose;
    int least = INT_MAX;
    for (size_t i = wang->draws_empty[pose] ? 0 : 1U + pose; i < wang->code_count; i++) {
        int off = distance(sides, present, code, wang->codes[i]);
        if (off < least && !((wang->codes[i] ^ code) & pose_byte)) {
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
        int directions = knit_code_directions(wang->scheme, wang->codes[i]);
        for (int pair = 0; pair < TKN_DIRECTION_COUNT * TKN_DIRECTION_COUNT; pair++) {
            int a = pair / TKN_DIRECTION_COUNT;
            int b = pair % TKN_DIRECTION_COUNT;
            if (directions >> a & directions >> b & 1) {
                uint8_t other = knit_color_at(wang->codes[i], b);
                graph->meets[knit_color_at(wang->codes[i], a)][other / 64] |= 1ULL << other % 64;
            }
        }
    }
}

void knit_grow_color_tree(const knit_wang *wang, const knit_color_graph *graph, size_t root,
                          knit_color_tree *tree)
{
    uint8_t queue[KNIT_MAX_COLORS] = {(uint8_t)root};
    memset(tree, 0xFF, sizeof *tree);
    tree->parents[root] = (int16_t)root;
    tree->depths[root] = 0;
    for (size_t next = 0, count = 1; next < count; next++) {
        /* Empty comes last, so that a chain of real terrain is preferred. */
        for (size_t i = 1; i <= wang->color_count; i++) {
            size_t color = i % wang->color_count;
            if (tree->depths[color] < 0 && knit_colors_meet(graph, queue[next], color)) {
                tree->parents[color] = queue[next];
                tree->depths[color] = (int16_t)(tree->depths[queue[next]] + 1);
                queue[count++] = (uint8_t)color;
            }
        }
    }
}

void knit_first_steps(const knit_wang *wang, const knit_color_graph *graph, size_t from,
                      int16_t steps[KNIT_MAX_COLORS])
{
    knit_color_tree tree;
    knit_grow_color_tree(wang, graph, from, &tree);
    for (int16_t color = 0; color < (int16_t)KNIT_MAX_COLORS; color++) {
        steps[color] = (int16_t)(tree.depths[color] < 0 ? -1 : color);
        while (steps[color] >= 0 && tree.depths[steps[color]] > 1) {
            steps[color] = tree.parents[steps[color]];
        }
    }
}
