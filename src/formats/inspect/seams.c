/* Compares the edges of every pair of a set's tiles that can meet. */
#include "formats/inspect/art_check.h"

#include <math.h>
#include <string.h>

/* A spot's misfit is weighed against a step of about 17 levels, plus what the art gives reason to
 * expect there. A seam takes several spots that are beyond that, or two that are far beyond. */
#define FAINT 300.0
#define MOST_FROM_A_SPOT 2.5
#define SEAM 3.0

enum { SPOTS = 2 * KNIT_STRIP_SPOTS };

typedef struct edge {
    uint64_t spots[SPOTS];
    double grain[SPOTS]; /* the misfit to expect, going by the change just inside the tile */
    knit_seam worst;
} edge;

/* The right sides of all the tiles and their left sides, or their bottoms and their tops. */
typedef struct comparison {
    const knit_flat_set *set;
    knit_side before, after;
    edge *ends, *starts;
    double usual[SPOTS];
    bool few_corners;
    bool *blamed;
} comparison;

static void read_spots(const knit_image *tile, knit_side side, int32_t inset, uint64_t *spots)
{
    tkn_rect area = {0, 0, tile->width, tile->height};
    for (int half = 0; half < 2; half++) {
        int quarter = side <= KNIT_RIGHT_SIDE ? half * 2 + (int)side : (int)side % 2 * 2 + half;
        knit_strip strip = knit_read_strip(tile, knit_strip_quarter(area, quarter), side,
                                           inset * knit_strip_depth(area), knit_strip_depth(area));
        memcpy(spots + half * KNIT_STRIP_SPOTS, strip.spots, sizeof strip.spots);
    }
}

static void read_edge(const knit_image *tile, knit_side side, edge *read)
{
    uint64_t inner[SPOTS];
    read_spots(tile, side, 0, read->spots);
    read_spots(tile, side, 1, inner);
    double mean = 0;
    for (int i = 0; i < SPOTS; i++) {
        read->grain[i] = knit_spot_misfit(read->spots[i], inner[i]);
        mean += read->grain[i] / SPOTS;
    }
    for (int i = 0; i < SPOTS; i++) {
        read->grain[i] = 1.5 * read->grain[i] + 2 * mean;
    }
}

/* 0 if two tiles cannot meet. Otherwise, a bit for each spot at which they should line up, and one
 * more above those. */
static unsigned spots_to_meet(const comparison *c, size_t first, size_t second)
{
    /* For each end of the seam: the first tile's corner there, the second's, and the side. */
    static const int ends[2][2][3] = {
        {{TKN_TOP_RIGHT, TKN_TOP_LEFT, TKN_TOP}, {TKN_BOTTOM_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM}},
        {{TKN_BOTTOM_LEFT, TKN_TOP_LEFT, TKN_LEFT}, {TKN_BOTTOM_RIGHT, TKN_TOP_RIGHT, TKN_RIGHT}}};
    bool down = c->before == KNIT_BOTTOM_SIDE;
    const tkn_terrain_id *a = c->set->tiles[first].colors;
    const tkn_terrain_id *b = c->set->tiles[second].colors;
    tkn_terrain_id joined = a[down ? TKN_BOTTOM : TKN_RIGHT];
    tkn_family family = c->set->family;
    bool shared = knit_has_shared_colors(c->set);
    if (joined != b[down ? TKN_TOP : TKN_LEFT] ||
        !(joined || shared || family == TKN_FAMILY_FILL)) {
        return 0;
    }
    unsigned spots = 0;
    for (int half = 0; half < 2; half++) {
        const int *at = ends[down][half];
        if (family == TKN_FAMILY_FULL ? a[at[0]] != b[at[2]] || b[at[1]] != a[at[2]]
                                      : a[at[0]] != b[at[1]]) {
            return 0;
        }
        if (family == TKN_FAMILY_BLOB && !a[at[0]] && a[at[2]] && b[at[2]]) {
            return 0;
        }
        /* A set with no inner corners to speak of lets its border just stop there. */
        if (!c->few_corners ||
            (a[at[2]] == b[at[2]] && (family != TKN_FAMILY_BLOB || a[at[0]] == a[at[2]]))) {
            spots |= 0xFU << half * KNIT_STRIP_SPOTS;
        }
    }
    return spots | 1U << SPOTS;
}

/* A line may cross the seam at a slant, so a colour may go on in the next spot along. */
static double misfit_at(const edge *a, const edge *b, int spot)
{
    int first = spot > 0 ? spot - 1 : 0;
    size_t count = spot > 0 && spot < SPOTS - 1 ? 3 : 2;
    uint64_t here = a->spots[spot];
    uint64_t there = b->spots[spot];
    return fmax(knit_spot_misfit(here, knit_nearest_blend(here, b->spots + first, count)),
                knit_spot_misfit(there, knit_nearest_blend(there, a->spots + first, count)));
}

static knit_seam compare(const comparison *c, size_t first, size_t second, unsigned spots)
{
    const edge *a = &c->ends[first];
    const edge *b = &c->starts[second];
    knit_seam seam = {.set = c->set};
    for (int i = 0; i < SPOTS; i++) {
        double allowed = FAINT + fmax(a->grain[i], b->grain[i]) + 4 * c->usual[i];
        double excess = spots >> i & 1 ? misfit_at(a, b, i) / allowed : 0;
        seam.excess += fmin(excess, MOST_FROM_A_SPOT) / SEAM;
        seam.bad_spots |= (uint8_t)((excess > 0.5) << i);
    }
    return seam;
}

/* What most pairs do is the style of the art, such as the lines between bricks. */
static void find_usual(comparison *c)
{
    enum { STEPS = 256 };
    size_t count = c->set->tile_count;
    uint64_t seen[SPOTS][STEPS] = {{0}};
    uint64_t total[SPOTS] = {0};
    for (size_t pair = 0; pair < count * count; pair++) {
        unsigned spots = spots_to_meet(c, pair / count, pair % count);
        for (int i = 0; spots && i < SPOTS; i++) {
            double misfit =
                knit_spot_misfit(c->ends[pair / count].spots[i], c->starts[pair % count].spots[i]);
            seen[i][(int)sqrt(misfit)] += spots >> i & 1;
            total[i] += spots >> i & 1;
        }
    }
    for (int i = 0; i < SPOTS; i++) {
        int step = 0;
        for (uint64_t below = seen[i][0]; below * 2 < total[i]; below += seen[i][step]) {
            step++;
        }
        /* A few pairs make no style. */
        c->usual[i] = total[i] < 8 ? 0 : step * step;
    }
}

static void note_partner(const comparison *c, knit_seam *worst, knit_seam seam, size_t other)
{
    worst->partners++;
    worst->bad_partners += seam.excess > 1;
    if (seam.excess > worst->excess || !worst->other) {
        worst->excess = seam.excess;
        worst->bad_spots = seam.bad_spots;
        worst->other = &c->set->tiles[other];
    }
}

static double share_of_bad(const knit_seam *seam)
{
    return (double)seam->bad_partners / seam->partners;
}

/* Of two sides that do not line up, the fault is with the one that fails more of its partners. */
static void blame(comparison *c)
{
    size_t count = c->set->tile_count;
    for (size_t pair = 0; pair < count * count; pair++) {
        size_t first = pair / count;
        size_t second = pair % count;
        const knit_seam *a = &c->ends[first].worst;
        const knit_seam *b = &c->starts[second].worst;
        unsigned spots = a->bad_partners && b->bad_partners ? spots_to_meet(c, first, second) : 0;
        if (spots && compare(c, first, second, spots).excess > 1) {
            c->blamed[share_of_bad(a) >= share_of_bad(b) ? first : count + second] = true;
        }
    }
}

static bool compare_all(comparison *c, knit_arena *arena, knit_list *seams, uint64_t *pairs)
{
    size_t count = c->set->tile_count;
    find_usual(c);
    for (size_t pair = 0; pair < count * count; pair++) {
        size_t first = pair / count;
        size_t second = pair % count;
        unsigned spots = spots_to_meet(c, first, second);
        if (spots) {
            knit_seam seam = compare(c, first, second, spots);
            note_partner(c, &c->ends[first].worst, seam, second);
            note_partner(c, &c->starts[second].worst, seam, first);
            ++*pairs;
        }
    }
    blame(c);
    for (size_t i = 0; i < 2 * count; i++) {
        const knit_seam *seam = &c->ends[i].worst;
        if (c->blamed[i] || (i < count && seam->partners > 0 && seam->bad_partners == 0)) {
            knit_seam *added = KNIT_ADD(arena, seams, knit_seam);
            if (!added) {
                return false;
            }
            *added = *seam;
        }
    }
    return true;
}

/* Edge tiles have none, and rules use one tile whatever lies at some of its corners. */
static bool has_few_corners(const knit_flat_set *set)
{
    bool few = set->family == TKN_FAMILY_EDGE || set->family == TKN_FAMILY_WANG_EDGE;
    for (size_t i = 0; !few && !knit_has_shared_colors(set) && i < set->tile_count; i++) {
        const knit_flat_tile *tile = &set->tiles[i];
        for (const knit_flat_tile *other = set->tiles; other < tile; other++) {
            few |= other->tile == tile->tile &&
                   memcmp(other->colors, tile->colors, sizeof tile->colors) != 0;
        }
    }
    return few && set->family != TKN_FAMILY_FULL;
}

bool knit_find_seams(knit_writer *writer, const knit_renderer *renderer, const knit_flat_set *set,
                     knit_list *seams, uint64_t *pairs)
{
    knit_arena *arena = &writer->outputs.arena;
    size_t count = set->tile_count;
    knit_image tile;
    bool ok =
        knit_image_new(&tile, renderer->grid.cell_width, renderer->grid.cell_height, writer->error);
    for (knit_side after = KNIT_LEFT_SIDE; ok && after <= KNIT_TOP_SIDE; after += 2) {
        comparison c = {set,
                        after + 1,
                        after,
                        .few_corners = has_few_corners(set),
                        .ends = KNIT_NEW(arena, edge, 2 * count),
                        .blamed = KNIT_NEW(arena, bool, 2 * count)};
        ok = c.ends && c.blamed;
        c.starts = ok ? c.ends + count : NULL;
        for (size_t i = 0; ok && i < count; i++) {
            memset(tile.pixels, 0, (size_t)tile.width * (size_t)tile.height * sizeof(knit_pixel));
            knit_draw_lone_tile(renderer, set->tiles[i].tile, 0, 0, &tile);
            read_edge(&tile, c.before, &c.ends[i]);
            read_edge(&tile, c.after, &c.starts[i]);
            c.ends[i].worst = (knit_seam){set, &set->tiles[i], .side = c.before};
            c.starts[i].worst = (knit_seam){set, &set->tiles[i], .side = c.after};
        }
        ok = (ok && compare_all(&c, arena, seams, pairs)) || KNIT_NO_MEMORY(writer->error);
    }
    knit_image_free(&tile);
    return ok;
}
