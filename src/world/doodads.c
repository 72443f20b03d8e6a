/* Scatters doodads in one pass down the map. Each stands on its bottom left cell, so they come out
 * in drawing order. */
#include "base/noise.h"
#include "world/stages.h"

/* A kind is tried this much more often than it is wanted, and kept where its noise is high. */
enum { CLUMPING = 3, DEFAULT_CLUMP = 8, PER_CENT = 100, CERTAIN = TKN_WHOLE * PER_CENT };

typedef struct kind_odds {
    uint16_t by_terrain[KNIT_WORLD_TERRAINS];
    uint16_t by_region[TKN_MAX_KINDS + 1]; /* by the kind of its place, plus one */
    uint32_t seed;
    int32_t clump; /* or 0 */
} kind_odds;

typedef struct scattering {
    tkn_world *world;
    kind_odds *odds;
    uint64_t most[KNIT_WORLD_TERRAINS]; /* that all kinds can add up to, in any region */
} scattering;

static uint64_t tries_of(const kind_odds *odds, size_t terrain, uint32_t percentage)
{
    return (uint64_t)odds->by_terrain[terrain] * percentage * (odds->clump ? CLUMPING : 1);
}

static void tabulate(scattering *s, const tkn_doodad_kind *kind, kind_odds *odds)
{
    odds->seed = knit_world_seed(s->world, kind->figure.name);
    odds->clump = kind->clump ? (int32_t)knit_max(kind->clump, 0) : DEFAULT_CLUMP;
    for (size_t i = 0; i < kind->on.count; i++) {
        odds->by_terrain[kind->on.items[i].id] = (uint16_t)kind->on.items[i].weight;
    }
    uint16_t others = PER_CENT;
    for (size_t i = 0; i < kind->regions.count; i++) {
        others = kind->regions.items[i].id == TKN_NONE ? (uint16_t)kind->regions.items[i].weight
                                                       : others;
    }
    for (size_t i = 0; i < KNIT_COUNT(odds->by_region); i++) {
        odds->by_region[i] = others;
    }
    uint32_t highest = others;
    for (size_t i = 0; i < kind->regions.count; i++) {
        const tkn_weight *item = &kind->regions.items[i];
        odds->by_region[item->id + 1] = (uint16_t)item->weight;
        highest = (uint32_t)knit_max(highest, item->weight);
    }
    for (size_t terrain = 0; terrain < KNIT_WORLD_TERRAINS; terrain++) {
        s->most[terrain] += tries_of(odds, terrain, highest);
    }
}

/* Gives the count of kinds for none. Where they add up to more than all, they share the cells. */
static size_t pick_kind(const scattering *s, size_t cell, uint64_t roll)
{
    const tkn_world *world = s->world;
    int32_t place = world->regions ? world->regions[world->owners[cell]].place : TKN_NONE;
    size_t region = place == TKN_NONE ? 0 : world->info.places[place].object.kind + 1;
    uint8_t terrain = knit_surface(world, cell);
    uint64_t total = 0;
    for (size_t kind = 0; kind < world->theme.doodad_count; kind++) {
        total += tries_of(&s->odds[kind], terrain, s->odds[kind].by_region[region]);
    }
    roll = total > CERTAIN ? roll * total / CERTAIN : roll;
    size_t kind = 0;
    for (uint64_t sum = 0; kind < world->theme.doodad_count; kind++) {
        sum += tries_of(&s->odds[kind], terrain, s->odds[kind].by_region[region]);
        if (roll < sum) {
            break;
        }
    }
    return kind;
}

/* The noise is above this ramp's middle about a third of the time. */
static bool is_in_clump(const kind_odds *odds, tkn_point at, uint32_t roll)
{
    enum { EDGE = KNIT_NOISE_RANGE * 52 / 100, WIDTH = KNIT_NOISE_RANGE * 18 / 100 };
    return !odds->clump ||
           knit_value_noise(odds->seed, odds->clump, at.x, at.y) > EDGE + (int32_t)(roll % WIDTH);
}

static bool is_free(const tkn_world *world, const kind_odds *odds, tkn_rect area)
{
    for (tkn_point at = {0, area.y, 0}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++) {
            if (!knit_in_world(world, at) || knit_features_at(world, at) & ~KNIT_WATER ||
                !odds->by_terrain[knit_surface(world, knit_index_of(world, at))]) {
                return false;
            }
        }
    }
    return true;
}

static bool try_doodad(const scattering *s, tkn_point at, uint32_t dice)
{
    tkn_world *world = s->world;
    size_t kind = pick_kind(s, knit_index_of(world, at), dice % CERTAIN);
    if (kind == world->theme.doodad_count) {
        return true;
    }
    const tkn_figure *figure = &world->theme.doodads[kind].figure;
    tkn_rect area = knit_footprint(figure, at);
    area.y -= area.height - 1;
    if (!is_free(world, &s->odds[kind], area) ||
        !is_in_clump(&s->odds[kind], at, knit_hash(dice, 1))) {
        return true;
    }
    tkn_world_object *added = KNIT_PUSH(&world->arena.allocator, &world->doodads, tkn_world_object);
    if (!added) {
        return KNIT_NO_MEMORY(world->error);
    }
    *added = (tkn_world_object){(uint32_t)kind, area, knit_figure_tile(figure, knit_hash(dice, 2))};
    for (int32_t i = 0; i < area.width * area.height; i++) {
        tkn_point cell = {area.x + i % area.width, area.y + i / area.width, 0};
        world->features[knit_index_of(world, cell)] |= TKN_FEATURE_DOODAD;
    }
    return true;
}

bool knit_make_doodads(tkn_world *world)
{
    scattering s = {.world = world,
                    .odds = KNIT_PASSING(world, kind_odds, world->theme.doodad_count)};
    uint32_t seed = knit_world_seed(world, "doodads");
    bool ok = s.odds != NULL;
    for (size_t kind = 0; ok && kind < world->theme.doodad_count; kind++) {
        tabulate(&s, &world->theme.doodads[kind], &s.odds[kind]);
    }
    tkn_point at = {0};
    for (size_t cell = 0; ok && at.y < world->height; at.y++) {
        for (at.x = 0; ok && at.x < world->width; at.x++, cell++) {
            uint32_t dice = knit_hash(seed, (uint32_t)cell);
            ok = dice % CERTAIN >= s.most[knit_surface(world, cell)] || try_doodad(&s, at, dice);
        }
    }
    world->info.doodads = world->doodads.items;
    world->info.doodad_count = world->doodads.count;
    return ok;
}
