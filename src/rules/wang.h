/* Wang sets. A code is a byte for each direction: the colour there, or 0; a triangle's second
 * pose is 255 in the byte of its pose bit. Tiles are found by
 * hashing codes, so memory follows the number of tiles however many colours there are. */
#ifndef KNIT_RULES_WANG_H
#define KNIT_RULES_WANG_H

#include "rules/masks.h"
#include "rules/tables.h"

enum { KNIT_MAX_COLORS = 256, KNIT_MAX_WANG_CODES = 32000 };

/* Code c has slot c, and slot code_count + c where it is only the nearest. */
typedef struct knit_wang {
    knit_scheme scheme;
    knit_terrain_table color_of;
    const tkn_terrain_id *terrains; /* of each colour, lowest first; colour 0 is empty */
    size_t color_count;
    uint64_t *codes; /* the first, for each pose, is all empty, with art or without */
    size_t code_count;
    bool draws_empty[2];
    uint16_t *buckets; /* a code's index plus one; never more than half full */
    uint32_t bucket_mask;
    tkn_from_cells from_cells;
} knit_wang;

static inline uint8_t knit_color_at(uint64_t code, int direction)
{
    return (uint8_t)(code >> 8 * direction);
}

/* The bucket that holds a code, or the free one where it would go. */
static inline uint16_t *knit_wang_bucket(const knit_wang *wang, uint64_t code)
{
    uint32_t at = (uint32_t)(code * 0x9E3779B97F4A7C15U >> 40) & wang->bucket_mask;
    while (wang->buckets[at] && wang->codes[wang->buckets[at] - 1] != code) {
        at = (at + 1) & wang->bucket_mask;
    }
    return &wang->buckets[at];
}

/* The all-empty code of a pose. */
uint64_t knit_empty_code(knit_scheme scheme, bool pose);
bool knit_pose_of_code(knit_scheme scheme, uint64_t code);
/* A bit for each direction in which a code has a colour. */
int knit_code_directions(knit_scheme scheme, uint64_t code);

uint64_t knit_move_code(knit_scheme scheme, tkn_transform transform, uint64_t code);
uint16_t knit_wang_slot(const knit_wang *wang, uint64_t code);

/* Whether two colours share a tile. */
typedef struct knit_color_graph {
    uint64_t meets[KNIT_MAX_COLORS][KNIT_MAX_COLORS / 64];
} knit_color_graph;

void knit_link_colors(const knit_wang *wang, knit_color_graph *graph);

static inline bool knit_colors_meet(const knit_color_graph *graph, size_t a, size_t b)
{
    return graph->meets[a][b / 64] >> b % 64 & 1;
}

/* Shortest chains from one colour. Both are -1 for a colour that no chain reaches. */
typedef struct knit_color_tree {
    int16_t parents[KNIT_MAX_COLORS], depths[KNIT_MAX_COLORS];
} knit_color_tree;

void knit_grow_color_tree(const knit_wang *wang, const knit_color_graph *graph, size_t root,
                          knit_color_tree *tree);

/* For each colour, the first step on a shortest chain from `from` to it, or -1 without one. */
void knit_first_steps(const knit_wang *wang, const knit_color_graph *graph, size_t from,
                      int16_t steps[KNIT_MAX_COLORS]);

#endif
