#include "grid/mesh/sites.h"

#include "base/error.h"
#include "base/hash.h"

enum {
    SPACING_SQUARED = 2 * KNIT_PLOT_SIZE * KNIT_PLOT_SIZE,
    REACH = 2, /* in plots, of the spacing */
    /* Most plots sit out the first rounds, or the order of the scan would show as rows. */
    SPARSE_ROUNDS = 3,
    RANDOM_ROUNDS = 7,
    /* The last rounds try the middle of each quarter, which bounds the size of any gap. */
    ROUNDS = RANDOM_ROUNDS + 4
};

static bool has_room(const knit_sites *sites, const knit_plot *plot, knit_plot dart)
{
    /* Nearest first, since most darts fail. */
    static const int32_t steps[][2] = {
        {-1, 0}, {1, 0}, {0, -1},  {0, 1},  {-1, -1}, {1, -1},  {-1, 1}, {1, 1},  {-2, 0}, {2, 0},
        {0, -2}, {0, 2}, {-2, -1}, {2, -1}, {-2, 1},  {-1, -2}, {1, -2}, {-1, 2}, {1, 2},  {2, 1}};
    for (size_t i = 0; i < KNIT_COUNT(steps); i++) {
        const knit_plot *other = plot + steps[i][1] * sites->columns + steps[i][0];
        int32_t x = steps[i][0] * KNIT_PLOT_SIZE + other->x - dart.x;
        int32_t y = steps[i][1] * KNIT_PLOT_SIZE + other->y - dart.y;
        if (other->taken && x * x + y * y < SPACING_SQUARED) {
            return false;
        }
    }
    return true;
}

/* Not taken, if the plot sits this round out. */
static knit_plot throw_dart(int round, uint32_t random)
{
    if (round >= RANDOM_ROUNDS) {
        int quarter = round - RANDOM_ROUNDS;
        return (knit_plot){(int16_t)((1 + quarter % 2 * 2) * KNIT_PLOT_SIZE / 4),
                           (int16_t)((1 + quarter / 2 * 2) * KNIT_PLOT_SIZE / 4), true};
    }
    return (knit_plot){(int16_t)(random % KNIT_PLOT_SIZE),
                       (int16_t)(random / KNIT_PLOT_SIZE % KNIT_PLOT_SIZE),
                       round >= SPARSE_ROUNDS || random >> 29 < 1U << round};
}

int32_t knit_scatter_sites(knit_sites *sites, uint32_t seed)
{
    int32_t count = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int32_t row = REACH; row < sites->rows - REACH; row++) {
            uint32_t row_seed = knit_hash(knit_hash(seed, (uint32_t)round), (uint32_t)row);
            for (int32_t column = REACH; column < sites->columns - REACH; column++) {
                knit_plot *plot = &sites->plots[row * sites->columns + column];
                if (plot->taken) {
                    continue;
                }
                knit_plot dart = throw_dart(round, knit_hash(row_seed, (uint32_t)column));
                if (dart.taken && has_room(sites, plot, dart)) {
                    *plot = dart;
                    count++;
                }
            }
        }
    }
    return count;
}
