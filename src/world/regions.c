/* Voronoi regions round centres that start on a shaken lattice, and are then relaxed by moving each
 * to the middle of its region. */
#include "world/stages.h"

#include <string.h>

enum { RELAXATIONS = 2, FEWEST_ACROSS = 3 };

typedef struct cell_sum {
    int64_t x, y, count;
} cell_sum;

typedef struct partition {
    tkn_world *world;
    int32_t columns, rows;
    int32_t reach; /* no cell is further than this from a centre, along either axis */
    int32_t *distances;
    cell_sum *sums;
} partition;

static void scatter_centres(const partition *p)
{
    const tkn_world *world = p->world;
    uint32_t seed = knit_world_seed(world, "regions");
    for (int32_t i = 0; i < p->columns * p->rows; i++) {
        uint32_t roll = knit_hash(seed, (uint32_t)i);
        /* In 256ths of a lattice cell, with every other row moved over as in a honeycomb. */
        int64_t x = (int64_t)(i % p->columns) * 256 + i / p->columns % 2 * 96 + roll % 160;
        int64_t y = (int64_t)(i / p->columns) * 256 + 32 + (roll >> 16) % 192;
        world->regions[i] =
            (tkn_region){.center = {(int32_t)(x * world->width / p->columns / 256),
                                    (int32_t)(y * world->height / p->rows / 256), 0},
                         .place = TKN_NONE};
    }
}

static void assign_row(const partition *p, int32_t y)
{
    const tkn_world *world = p->world;
    uint32_t *restrict owners = world->owners + knit_index_of(world, (tkn_point){0, y, 0});
    int32_t *restrict distances = p->distances;
    memset(distances, 0x7F, (size_t)world->width * sizeof *distances);
    int32_t row = y * p->rows / world->height;
    int32_t end = knit_clamp(row + 4, 0, p->rows) * p->columns;
    for (int32_t i = knit_clamp(row - 3, 0, p->rows) * p->columns; i < end; i++) {
        tkn_point centre = world->regions[i].center;
        int32_t down = (y - centre.y) * (y - centre.y);
        int32_t right =
            down > p->reach * p->reach ? 0 : knit_clamp(centre.x + p->reach + 1, 0, world->width);
        for (int32_t x = knit_clamp(centre.x - p->reach, 0, world->width); x < right; x++) {
            int32_t distance = (x - centre.x) * (x - centre.x) + down;
            bool nearer = distance < distances[x];
            owners[x] = nearer ? (uint32_t)i : owners[x];
            distances[x] = nearer ? distance : distances[x];
        }
    }
}

/* Also finds each region's bounds. */
static void assign_cells(const partition *p)
{
    const tkn_world *world = p->world;
    memset(p->sums, 0, world->info.region_count * sizeof *p->sums);
    for (int32_t y = 0; y < world->height; y++) {
        assign_row(p, y);
        const uint32_t *owners = world->owners + knit_index_of(world, (tkn_point){0, y, 0});
        for (int32_t x = 0, length = 1; x < world->width; x += length, length = 1) {
            while (x + length < world->width && owners[x + length] == owners[x]) {
                length++;
            }
            cell_sum *sum = &p->sums[owners[x]];
            tkn_rect *bounds = &world->regions[owners[x]].bounds;
            tkn_box before = sum->count ? knit_slice_box(*bounds, 0) : (tkn_box){0};
            *bounds = knit_rect_of(knit_box_around(before, (tkn_box){x, y, length, 1, 0, 1}));
            sum->x += (int64_t)length * (2 * x + length);
            sum->y += (int64_t)length * (2 * y + 1);
            sum->count += 2 * (int64_t)length;
        }
    }
}

bool knit_make_regions(tkn_world *world)
{
    int32_t third = (int32_t)knit_min(world->width, world->height) / FEWEST_ACROSS;
    int32_t size = knit_clamp(third, 4, world->theme.region_size);
    partition p = {.world = world,
                   .columns = (world->width + size / 2) / size,
                   .rows = (world->height + size / 2) / size};
    size_t count = (size_t)p.columns * (size_t)p.rows;
    p.reach = (int32_t)knit_max(world->width / p.columns, world->height / p.rows) * 3 / 2 + 2;
    p.distances = KNIT_PASSING(world, int32_t, (size_t)world->width);
    p.sums = KNIT_PASSING(world, cell_sum, count);
    world->regions = KNIT_LASTING(world, tkn_region, count);
    if (!p.distances || !p.sums || !world->regions) {
        return false;
    }
    world->info.regions = world->regions;
    world->info.region_count = count;
    scatter_centres(&p);
    assign_cells(&p);
    for (int round = 0; round < RELAXATIONS; round++) {
        for (size_t i = 0; i < count; i++) {
            const cell_sum *sum = &p.sums[i];
            if (sum->count > 0) {
                world->regions[i].center =
                    (tkn_point){(int32_t)(sum->x / sum->count), (int32_t)(sum->y / sum->count), 0};
            }
        }
        assign_cells(&p);
    }
    return true;
}
