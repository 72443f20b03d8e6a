/* Height and moisture. The outline of the land grows with the map, while its hills, ranges and
 * shallows keep the size that suits a screen of tiles. */
#include "world/perlin.h"
#include "world/stages.h"

#include <stdlib.h>
#include <string.h>

enum { LEVELS = 1 << 14, HALF_ACROSS = 1024, STRAIGHT = 5, DIAGONAL = 7, ROOMY = 48 };

static const struct land_form {
    int32_t share;
    int32_t features; /* the largest, as a percentage of the shorter side */
    int32_t largest;  /* and in cells */
    int32_t dome;     /* how strongly the land is drawn to the middle */
} land_forms[] = {
    [TKN_LAND_ISLAND] = {4400, 50, TKN_MAX_WORLD_SIZE, 2900},
    [TKN_LAND_CONTINENT] = {5600, 60, TKN_MAX_WORLD_SIZE, 2200},
    [TKN_LAND_ARCHIPELAGO] = {3400, 32, 36, 200},
};

typedef struct relief {
    tkn_world *world;
    int32_t *rows[3];
    uint32_t *counts; /* for each level */
} relief;

static int16_t level_of(int32_t value)
{
    return (int16_t)knit_clamp(value + LEVELS / 2, 0, LEVELS - 1);
}

/* Turns each value into the share of the chosen cells that are lower, so that a band takes the
 * same part of every world. */
static void rank_levels(const relief *r, int16_t *values, int left_out, bool change_those)
{
    const tkn_world *world = r->world;
    uint64_t total = 0;
    memset(r->counts, 0, LEVELS * sizeof *r->counts);
    for (size_t cell = 0; cell < world->cell_count; cell++) {
        if (!(world->features[cell] & left_out)) {
            r->counts[values[cell]]++;
            total++;
        }
    }
    uint64_t lower = 0;
    uint32_t rank = 0;
    for (size_t level = 0; level < LEVELS; level++) {
        uint32_t count = r->counts[level];
        r->counts[level] = rank;
        lower += count;
        rank = count && total ? (uint32_t)(lower * TKN_WHOLE / total) : rank;
    }
    for (size_t cell = 0; cell < world->cell_count; cell++) {
        if (change_those || !(world->features[cell] & left_out)) {
            values[cell] = (int16_t)r->counts[values[cell]];
        }
    }
}

static int32_t from_middle(int32_t position, int32_t length)
{
    return (2 * position + 1 - length) * HALF_ACROSS / length;
}

static int32_t from_edge(const tkn_world *world, int32_t x, int32_t y)
{
    return (int32_t)knit_min(knit_min(x, world->width - 1 - x), knit_min(y, world->height - 1 - y));
}

static void outline_land(const relief *r)
{
    tkn_world *world = r->world;
    const tkn_land_theme *land = &world->theme.land;
    const struct land_form *form = &land_forms[land->shape];
    int32_t side = (int32_t)knit_min(world->width, world->height);
    int32_t margin = knit_clamp(side / 10, 3, form->largest);
    knit_fractal noise = {knit_world_seed(world, "outline"),
                          knit_clamp(side * form->features / 100, 14, form->largest), 4, 68};
    knit_fractal bays = {knit_world_seed(world, "bays"), 2 * margin, margin, 60};
    /* A small world keeps its land together, or it would have no room for a castle. */
    int32_t cramped = knit_clamp(ROOMY - side, 0, ROOMY / 2);
    int32_t share = land->share ? land->share : (int32_t)knit_max(form->share, 210 * cramped);
    int32_t pull = form->dome + 80 * cramped;
    int32_t *sideways = r->rows[1];
    for (int32_t x = 0; x < world->width; x++) {
        sideways[x] = from_middle(x, world->width) * from_middle(x, world->width);
    }
    int16_t *height = world->heights;
    for (int32_t y = 0; y < world->height; y++) {
        int32_t down = from_middle(y, world->height);
        knit_fractal_row(&noise, y, r->rows[0], world->width);
        knit_fractal_row(&bays, y, r->rows[2], world->width);
        for (int32_t x = 0; x < world->width; x++) {
            int32_t edge = from_edge(world, x, y);
            /* The land falls away towards the edge, along a line that wanders. */
            int32_t width = margin * knit_clamp(1500 + r->rows[2][x], 700, 3000) / 1024;
            int32_t brink = edge < width ? (width - edge) * 64 / width : 0;
            int32_t dome = (sideways[x] + down * down) / HALF_ACROSS * pull / HALF_ACROSS;
            *height++ = (int16_t)(edge > 0 ? level_of(r->rows[0][x] - dome - brink * brink) : 0);
        }
    }
    rank_levels(r, world->heights, 0, true);
    int32_t sea_level = (int32_t)knit_max(1, TKN_WHOLE - share);
    for (size_t cell = 0; cell < world->cell_count; cell++) {
        world->features[cell] = world->heights[cell] < sea_level ? TKN_FEATURE_LAKE : 0;
    }
}

/* Specks, and spits one cell wide, read as noise. */
static void smooth_shores(tkn_world *world)
{
    for (int32_t y = 1; y < world->height - 1; y++) {
        uint8_t *cell = &world->features[knit_index_of(world, (tkn_point){1, y, 0})];
        for (int32_t x = 1; x < world->width - 1; x++, cell++) {
            int wet =
                (cell[-1] + cell[1] + cell[-world->width] + cell[world->width]) / TKN_FEATURE_LAKE;
            *cell = wet == 2 ? *cell : wet > 2 ? TKN_FEATURE_LAKE : 0;
        }
    }
}

/* Ranges follow the lines where one noise is zero, and a second noise breaks them into chains. */
static int32_t land_level(int32_t inland, int32_t ridge, int32_t uplift, int32_t bumps)
{
    enum { FOOTHILLS = 5 * STRAIGHT };
    int32_t crest = knit_clamp(640 - abs(ridge), 0, 640) * knit_clamp(uplift + 1400, 0, 1600) / 300;
    int32_t upland = 1200 + crest + uplift / 5 + bumps / 6;
    return upland * (int32_t)knit_min(inland, FOOTHILLS) / FOOTHILLS +
           (int32_t)knit_min(inland, 16 * STRAIGHT) * 12 - LEVELS / 4;
}

static int16_t sea_bed(int32_t offshore, int32_t swell, int32_t bumps)
{
    int32_t steepness = knit_clamp(2000 + swell / 2 + bumps / 3, 900, 3400);
    return (int16_t)-knit_clamp(offshore * steepness / (2 * STRAIGHT), 1, TKN_WHOLE);
}

static void raise_land(const relief *r)
{
    tkn_world *world = r->world;
    const knit_fractal noises[] = {{knit_world_seed(world, "ridges"), 34, 10, 35},
                                   {knit_world_seed(world, "uplift"), 22, 22, 0},
                                   {knit_world_seed(world, "bumps"), 6, 6, 0}};
    knit_measure_coast(world, STRAIGHT, DIAGONAL);
    size_t cell = 0;
    for (int32_t y = 0; y < world->height; y++) {
        for (size_t i = 0; i < KNIT_COUNT(noises); i++) {
            knit_fractal_row(&noises[i], y, r->rows[i], world->width);
        }
        for (int32_t x = 0; x < world->width; x++, cell++) {
            int32_t coast = world->coast[cell];
            if (world->features[cell]) {
                world->heights[cell] = sea_bed(coast, r->rows[1][x], r->rows[2][x]);
            } else {
                world->heights[cell] =
                    level_of(land_level(coast, r->rows[0][x], r->rows[1][x], r->rows[2][x]));
            }
        }
    }
    rank_levels(r, world->heights, KNIT_WATER, false);
}

/* The two pixels on either side of a cell's centre, and the second's share in 256ths. */
typedef struct sample {
    size_t pixels[2];
    int64_t share;
} sample;

static sample sample_at(int64_t cell, int64_t cells, int64_t pixels)
{
    int64_t at =
        knit_clamp((2 * cell + 1) * pixels * 128 / cells - 128, 0, (int32_t)pixels * 256 - 256);
    return (sample){{(size_t)(at / 256), (size_t)knit_min(at / 256 + 1, pixels - 1)}, at % 256};
}

static void stretch_heightmap(tkn_world *world, const tkn_heightmap *map)
{
    int64_t sea_level = (int64_t)map->sea_level * UINT16_MAX / TKN_WHOLE;
    size_t cell = 0;
    for (int32_t y = 0; y < world->height; y++) {
        sample down = sample_at(y, world->height, map->height);
        for (int32_t x = 0; x < world->width; x++, cell++) {
            sample across = sample_at(x, world->width, map->width);
            int64_t sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += map->values[down.pixels[i / 2] * (size_t)map->width + across.pixels[i % 2]] *
                       (i / 2 ? down.share : 256 - down.share) *
                       (i % 2 ? across.share : 256 - across.share);
            }
            int64_t above = sum / 65536 - sea_level;
            int64_t span = above < 0 ? sea_level : knit_max(1, UINT16_MAX - sea_level);
            world->heights[cell] = (int16_t)knit_floor_divide(above * TKN_WHOLE, span);
            world->features[cell] = above < 0 ? TKN_FEATURE_LAKE : 0;
        }
    }
}

static void spread_moisture(const relief *r)
{
    tkn_world *world = r->world;
    knit_fractal noise = {knit_world_seed(world, "moisture"), 24, 5, 55};
    int16_t *moisture = world->moisture;
    for (int32_t y = 0; y < world->height; y++) {
        knit_fractal_row(&noise, y, r->rows[0], world->width);
        for (int32_t x = 0; x < world->width; x++) {
            *moisture++ = level_of(r->rows[0][x]);
        }
    }
    rank_levels(r, world->moisture, KNIT_WATER, true);
}

bool knit_make_heights(tkn_world *world)
{
    size_t width = (size_t)world->width;
    int32_t *rows = KNIT_PASSING(world, int32_t, 3 * width);
    uint32_t *counts = KNIT_PASSING(world, uint32_t, LEVELS);
    if (!rows || !counts) {
        return false;
    }
    const relief r = {world, {rows, rows + width, rows + 2 * width}, counts};
    if (world->theme.land.heightmap.values) {
        stretch_heightmap(world, &world->theme.land.heightmap);
    } else {
        outline_land(&r);
        smooth_shores(world);
        smooth_shores(world);
        raise_land(&r);
    }
    spread_moisture(&r);
    return true;
}
