#include "grid/stencil.h"

const knit_stencil knit_square_neighbours = {
    .count = 8,
    .sites = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}},
};

const knit_stencil knit_square_dual = {
    .count = 4,
    .sites = {{-1, -1}, {0, -1}, {-1, 0}, {0, 0}},
    .extra = 1,
    .shift = -1,
};

const knit_stencil knit_square_vertices = {
    .count = 4,
    .sites = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
    .extra = -1,
};
