/* Gives each region a kind of place: first those that a minimum asks for, and then by weight. */
#include "world/sites.h"

typedef struct kind_tally {
    int32_t count;
    size_t cursor; /* in the order of regions: none before it is free and fits */
    /* While making room: the kind that would take one of this kind's regions, and which. */
    int32_t taker;
    uint32_t region;
} kind_tally;

typedef struct settling {
    tkn_world *world;
    size_t region_count, kind_count;
    uint32_t seed;
    uint32_t *order;   /* the regions, shuffled */
    int32_t *kinds;    /* of each region, or TKN_NONE */
    uint8_t *verdicts; /* by region and kind, plus one; 0 until asked */
    kind_tally *tallies;
    tkn_place *places;
} settling;

static knit_site_verdict verdict_of(const settling *s, uint32_t region, size_t kind)
{
    uint8_t *known = &s->verdicts[region * s->kind_count + kind];
    tkn_place place;
    if (!*known) {
        *known = (uint8_t)(knit_find_site(s->world, region, (uint32_t)kind, &place) + 1);
    }
    return (knit_site_verdict)(*known - 1);
}

static bool take_free_region(const settling *s, int32_t kind)
{
    for (size_t *cursor = &s->tallies[kind].cursor; *cursor < s->region_count; ++*cursor) {
        uint32_t region = s->order[*cursor];
        if (s->kinds[region] == TKN_NONE && verdict_of(s, region, (size_t)kind) == KNIT_SITE_FITS) {
            s->kinds[region] = kind;
            return true;
        }
    }
    return false;
}

/* Finds one more region for a kind. Others move over if they can, so this fails only when no
 * arrangement would do. */
static bool make_room(const settling *s, int32_t wanted)
{
    int32_t waiting[TKN_MAX_KINDS] = {wanted};
    size_t count = 1;
    for (size_t kind = 0; kind < s->kind_count; kind++) {
        s->tallies[kind].taker = (int32_t)kind == wanted ? wanted : TKN_NONE;
    }
    for (size_t next = 0; next < count; next++) {
        int32_t kind = waiting[next];
        if (take_free_region(s, kind)) {
            for (; kind != wanted; kind = s->tallies[kind].taker) {
                s->kinds[s->tallies[kind].region] = s->tallies[kind].taker;
            }
            s->tallies[wanted].count++;
            return true;
        }
        for (uint32_t region = 0; region < s->region_count; region++) {
            int32_t holder = s->kinds[region];
            if (holder != TKN_NONE && s->tallies[holder].taker == TKN_NONE &&
                verdict_of(s, region, (size_t)kind) == KNIT_SITE_FITS) {
                s->tallies[holder].taker = kind;
                s->tallies[holder].region = region;
                waiting[count++] = holder;
            }
        }
    }
    return false;
}

static bool explain_shortfall(const settling *s, uint32_t kind)
{
    const tkn_world *world = s->world;
    const tkn_place_kind *wanted = &world->theme.places[kind];
    char *message = world->error->message;
    knit_site_verdict furthest = KNIT_SITE_LACKS_LAND;
    size_t fitting = 0;
    for (uint32_t region = 0; region < s->region_count; region++) {
        knit_site_verdict verdict = verdict_of(s, region, kind);
        furthest = verdict > furthest ? verdict : furthest;
        fitting += verdict == KNIT_SITE_FITS;
    }
    knit_set_error(world->error, TKN_ERROR_INPUT, "the world needs %ld of \"%s\", but ",
                   (long)wanted->minimum, wanted->figure.name);
    if (fitting == 0) {
        knit_append_site_verdict(world, kind, furthest);
    } else {
        knit_append(message, sizeof world->error->message, "it fits only %zu of the %zu regions%s",
                    fitting, s->region_count,
                    fitting > (size_t)s->tallies[kind].count
                        ? ", and other required places need some of those"
                        : "");
    }
    knit_append(message, sizeof world->error->message,
                "; ease its conditions, or try a larger world or another seed");
    return false;
}

static uint32_t weight_of(const settling *s, uint32_t region, size_t index)
{
    const tkn_place_kind *kind = &s->world->theme.places[index];
    uint8_t known = s->verdicts[region * s->kind_count + index];
    bool open = kind->weight != TKN_NONE && (!known || known == KNIT_SITE_FITS + 1) &&
                (!kind->maximum || s->tallies[index].count < kind->maximum);
    return open ? (uint32_t)knit_max(kind->weight, 1) : 0;
}

/* Draws until one fits, which spares searching the region for every kind. */
static void draw_kind(const settling *s, uint32_t region)
{
    for (uint32_t dice = knit_hash(s->seed, ~region);; dice = knit_hash(dice, 1)) {
        uint32_t total = 0;
        for (size_t kind = 0; kind < s->kind_count; kind++) {
            total += weight_of(s, region, kind);
        }
        if (total == 0) {
            return;
        }
        size_t kind = 0;
        for (uint32_t roll = dice % total; roll >= weight_of(s, region, kind); kind++) {
            roll -= weight_of(s, region, kind);
        }
        if (verdict_of(s, region, kind) == KNIT_SITE_FITS) {
            s->kinds[region] = (int32_t)kind;
            s->tallies[kind].count++;
            return;
        }
    }
}

static void list_place(const settling *s, uint32_t region)
{
    tkn_world *world = s->world;
    uint32_t kind = (uint32_t)s->kinds[region];
    world->regions[region].place = (int32_t)world->info.place_count;
    tkn_place *place = &s->places[world->info.place_count++];
    knit_find_site(world, region, kind, place);
    place->object.tile = knit_figure_tile(&world->theme.places[kind].figure,
                                          knit_hash(knit_hash(s->seed, region), kind));
}

static void build_place(tkn_world *world, const tkn_place *place)
{
    tkn_rect area = place->object.footprint;
    int32_t more = world->theme.places[place->object.kind].clearing;
    for (tkn_point at = {0, area.y - more, 0}; at.y < area.y + area.height + more; at.y++) {
        for (at.x = area.x - more; at.x < area.x + area.width + more; at.x++) {
            if (knit_box_holds(knit_slice_box(area, 0), at)) {
                world->features[knit_index_of(world, at)] |= TKN_FEATURE_PLACE;
            }
            /* Without its corners, a clearing looks round. */
            bool corner = (at.x == area.x - more || at.x == area.x + area.width + more - 1) &&
                          (at.y == area.y - more || at.y == area.y + area.height + more - 1);
            if (knit_in_world(world, at) && !(corner && more > 0)) {
                world->cover[knit_index_of(world, at)] = TKN_EMPTY;
            }
        }
    }
}

static bool settle_required(const settling *s)
{
    for (uint32_t kind = 0; kind < s->kind_count; kind++) {
        while (s->tallies[kind].count < s->world->theme.places[kind].minimum) {
            if (!make_room(s, (int32_t)kind)) {
                return explain_shortfall(s, kind);
            }
        }
    }
    for (uint32_t kind = 0; kind < s->kind_count; kind++) {
        for (uint32_t region = 0; s->tallies[kind].count > 0 && region < s->region_count;
             region++) {
            if (s->kinds[region] == (int32_t)kind) {
                list_place(s, region);
            }
        }
    }
    return true;
}

bool knit_make_places(tkn_world *world)
{
    size_t count = world->info.region_count;
    settling s = {world,
                  count,
                  world->theme.place_count,
                  knit_world_seed(world, "places"),
                  KNIT_PASSING(world, uint32_t, count),
                  KNIT_PASSING(world, int32_t, count),
                  knit_world_alloc(world, &world->scratch, count, world->theme.place_count),
                  KNIT_PASSING(world, kind_tally, world->theme.place_count),
                  KNIT_LASTING(world, tkn_place, count)};
    if (!s.order || !s.kinds || !s.verdicts || !s.tallies || !s.places) {
        return false;
    }
    world->info.places = s.places;
    for (uint32_t region = 0; region < count; region++) {
        uint32_t other = knit_hash(s.seed, region) % (region + 1);
        s.order[region] = s.order[other];
        s.order[other] = region;
        s.kinds[region] = TKN_NONE;
    }
    if (!settle_required(&s)) {
        return false;
    }
    /* In shuffled order, or a kind with a maximum would be used up in the north. */
    for (size_t i = 0; i < count; i++) {
        if (s.kinds[s.order[i]] == TKN_NONE) {
            draw_kind(&s, s.order[i]);
        }
    }
    for (uint32_t region = 0; region < count; region++) {
        if (s.kinds[region] != TKN_NONE && world->regions[region].place == TKN_NONE) {
            list_place(&s, region);
        }
    }
    for (size_t i = 0; i < world->info.place_count; i++) {
        build_place(world, &s.places[i]);
    }
    return knit_mend_cover(world);
}
