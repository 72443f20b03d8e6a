/* A world in the making, and what its stages share. */
#ifndef KNIT_WORLD_STAGES_H
#define KNIT_WORLD_STAGES_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"
#include "tileknit/world.h"

enum {
    KNIT_WORLD_TERRAINS = 256,
    KNIT_WATER = TKN_FEATURE_SEA | TKN_FEATURE_LAKE,
    KNIT_WET = KNIT_WATER | TKN_FEATURE_RIVER
};

struct tkn_world {
    knit_arena arena;   /* holds the world itself too */
    knit_arena scratch; /* freed after each stage */
    tkn_world_info info;
    tkn_world_theme theme;
    uint32_t stages; /* a bit for each that has run */
    bool broken;
    tkn_error *error; /* of the stage that is running */

    /* The same as in `info`, to be written. */
    int32_t width, height;
    size_t cell_count;
    int16_t *heights, *moisture;
    uint8_t *coast, *features;
    uint32_t *owners;
    uint8_t **planes;
    uint8_t *ground, *cover; /* two of those; without cover, an array of zeros */
    tkn_region *regions;
    knit_buffer doodads;
};

/* Zeroed memory from either arena; NULL with the error set. */
void *knit_world_alloc(tkn_world *world, knit_arena *arena, size_t count, size_t size);
#define KNIT_LASTING(world, type, count) \
    ((type *)knit_world_alloc(world, &(world)->arena, count, sizeof(type)))
#define KNIT_PASSING(world, type, count) \
    ((type *)knit_world_alloc(world, &(world)->scratch, count, sizeof(type)))

/* Each use of chance has a seed of its own, so that changing one leaves the others alone. */
uint32_t knit_world_seed(const tkn_world *world, const char *purpose);

static inline size_t knit_index_of(const tkn_world *world, tkn_point at)
{
    return (size_t)at.y * (size_t)world->width + (size_t)at.x;
}

static inline bool knit_in_world(const tkn_world *world, tkn_point at)
{
    return (uint32_t)at.x < (uint32_t)world->width && (uint32_t)at.y < (uint32_t)world->height;
}

/* The sides are numbered clockwise from the top, so `side ^ 2` is the opposite one. */
enum { KNIT_WORLD_SIDES = 4 };

static inline tkn_point knit_beside(tkn_point at, int side)
{
    return (tkn_point){at.x + (side == 1) - (side == 3), at.y + (side == 2) - (side == 0), 0};
}

/* Nothing is off the map. */
static inline int knit_features_at(const tkn_world *world, tkn_point at)
{
    return knit_in_world(world, at) ? world->features[knit_index_of(world, at)] : 0;
}

static inline uint8_t knit_surface(const tkn_world *world, size_t cell)
{
    return world->cover[cell] ? world->cover[cell] : world->ground[cell];
}

static inline bool knit_in_range(tkn_range range, int32_t value)
{
    return (value >= range.low && value <= range.high) || (range.low == 0 && range.high == 0);
}

static inline int32_t knit_clamp(int64_t value, int32_t low, int32_t high)
{
    return (int32_t)knit_min(knit_max(value, low), high);
}

/* theme.c */
bool knit_settle_theme(const tkn_rules *rules, const tkn_world_theme *given, tkn_world_theme *theme,
                       tkn_error *error);
bool knit_has_cover(const tkn_land_theme *land);
/* The footprint with its top left at a cell. */
tkn_rect knit_footprint(const tkn_figure *figure, tkn_point at);
tkn_tile knit_figure_tile(const tkn_figure *figure, uint32_t roll);

/* shores.c. The first fills `coast`, counting that much for a step to a side and to a corner. The
 * second tells the sea from lakes; until then all water is lake. */
void knit_measure_coast(tkn_world *world, int straight, int diagonal);
bool knit_find_sea(tkn_world *world);

/* mend.c: these change a plane until the rules have a drawn tile for every part of it. */
bool knit_mend_ground(tkn_world *world);
bool knit_mend_cover(tkn_world *world);
bool knit_mend_clouds(tkn_world *world);

/* Each is in the file of its name. */
bool knit_make_heights(tkn_world *world);
bool knit_make_rivers(tkn_world *world);
bool knit_make_land(tkn_world *world);
bool knit_make_regions(tkn_world *world);
bool knit_make_places(tkn_world *world);
bool knit_make_roads(tkn_world *world);
bool knit_make_doodads(tkn_world *world);

#endif
