/* The cheapest way to divide a grid of pixels in two: a minimum cut, by push and relabel. */
#ifndef KNIT_ART_SYNTH_CUT_H
#define KNIT_ART_SYNTH_CUT_H

#include <stdbool.h>
#include <stdint.h>

/* Each node is kept or taken. Costs are small enough to be summed in 32 bits. */
typedef struct knit_cut_node {
    int32_t cost;     /* of taking it; negative for a gain */
    int32_t links[4]; /* of keeping it while taking the node to its right, below, left or above */
    int32_t height;
    bool waiting, taken;
} knit_cut_node;

/* Sets `taken` on the fewest nodes that give the least cost, and spoils the rest. The outermost
 * nodes must be all zero. `queue` has room for every node. */
void knit_cut_grid(knit_cut_node *nodes, int32_t width, int32_t height, int32_t *queue);

#endif
