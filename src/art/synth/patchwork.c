/* The picture starts as one patch. Each round finds the worst place, scans the sample for patches
 * that would suit it, and takes from each whatever part lowers the total cost. */
#include "art/synth/sewing.h"

#include <string.h>

enum {
    ROUNDS = 32,        /* for the area of a tile */
    MAX_SCANNED = 1500, /* places in the sample, each round */
    MAX_BORROWED = 32,  /* patches of the fixed pixels */
    SEAM_TOLL = 2,      /* so that there are no more seams than need be */
    MILD_DETAIL = 16
};

/* Between two neighbours, when each shows its own patch: how much the patches disagree there. */
static inline int32_t seam_cost(const knit_sewing *s, int32_t pixel, int32_t patch,
                                int32_t neighbour, int32_t its_patch)
{
    if (patch == its_patch) {
        return 0;
    }
    int32_t here = s->offsets[pixel];
    int32_t there = s->offsets[neighbour];
    int32_t gap = knit_texel_distance(s->sample, patch + here, its_patch + here) +
                  knit_texel_distance(s->sample, patch + there, its_patch + there);
    /* One broken line shows more than a long faint seam. */
    int32_t cost = SEAM_TOLL + gap + gap * gap / 256;
    return cost < KNIT_WORST_COST ? cost : KNIT_WORST_COST;
}

static int32_t cost_at(const knit_sewing *s, int32_t x, int32_t y)
{
    int32_t pixel = y * s->width + x;
    int32_t patch = knit_patch_at(s, pixel);
    int32_t cost = knit_pixel_cost(s, pixel, patch);
    for (int way = 0; way < 4; way++) {
        int32_t other = knit_pixel_beside(s, x, y, way);
        cost += other < 0 ? 0 : seam_cost(s, pixel, patch, other, knit_patch_at(s, other)) / 2;
    }
    return cost;
}

/* Adds what taking the new patch would do to one pixel and its seams. */
static void weigh_pixel(const knit_sewing *s, tkn_rect area, int32_t x, int32_t y, int32_t patch,
                        knit_cut_node *node)
{
    int32_t pixel = y * s->width + x;
    int32_t old = knit_patch_at(s, pixel);
    node->cost += knit_pixel_cost(s, pixel, patch) - knit_pixel_cost(s, pixel, old) +
                  s->tolls[pixel] * ((old == s->first_patch) - (patch == s->first_patch));
    for (int way = 0; way < 4; way++) {
        int32_t other = knit_pixel_beside(s, x, y, way);
        bool open = knit_is_open(s, area, x + (way == 0) - (way == 2), y + (way == 1) - (way == 3));
        if (other < 0 || (open && way >= 2)) {
            continue;
        }
        int32_t its_old = knit_patch_at(s, other);
        int32_t neither = seam_cost(s, pixel, old, other, its_old);
        int32_t only_this = seam_cost(s, pixel, patch, other, its_old);
        if (!open) {
            node->cost += only_this - neither;
            continue;
        }
        /* Taking both mends an old seam, and the two share that gain. A link cannot be negative;
         * raising one to 0 only overstates the cost of a change, so a cut still never does harm. */
        int32_t only_other = neither ? seam_cost(s, pixel, old, other, patch) : only_this;
        int32_t share = only_other < neither ? only_other : neither;
        knit_cut_node *its_node = node + (way ? area.width + 2 : 1);
        node->cost -= share;
        its_node->cost -= neither - share;
        node->links[way] = only_other - share;
        its_node->links[way ^ 2] = (int32_t)knit_max(only_this - neither + share, 0);
    }
}

static void offer_patch(knit_sewing *s, tkn_rect area, int32_t patch)
{
    int32_t pitch = area.width + 2;
    memset(s->nodes, 0, sizeof *s->nodes * (size_t)pitch * (size_t)(area.height + 2));
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            if (knit_is_open(s, area, area.x + x, area.y + y)) {
                knit_cut_node *node = &s->nodes[(y + 1) * pitch + x + 1];
                weigh_pixel(s, area, area.x + x, area.y + y, patch, node);
            }
        }
    }
    knit_cut_grid(s->nodes, pitch, area.height + 2, s->queue);
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            int32_t pixel = (area.y + y) * s->width + area.x + x;
            if (s->nodes[(y + 1) * pitch + x + 1].taken) {
                s->stitches[pixel].source = patch + s->offsets[pixel];
            }
        }
    }
}

static tkn_rect area_around(const knit_sewing *s, int32_t pixel, int32_t across, int32_t down)
{
    tkn_rect around = {pixel % s->width - across, pixel / s->width - down, 2 * across + 1,
                       2 * down + 1};
    return knit_rect_overlap(around, (tkn_rect){0, 0, s->width, s->height});
}

/* The costliest open pixel, with some chance, and favouring those that have been tried least. -1 if
 * none costs anything, or when only `urgent` ones are wanted and all are on the sample. */
static int32_t worst_pixel(knit_sewing *s, bool urgent)
{
    int32_t worst = -1;
    int32_t highest = 0;
    for (int32_t pixel = 0; pixel < s->width * s->height; pixel++) {
        if (knit_level_at(s->sample, s->stitches[pixel].source) == 0) {
            return pixel;
        }
        if (!urgent && !s->stitches[pixel].fixed) {
            int32_t cost = cost_at(s, pixel % s->width, pixel / s->width) *
                           (16 + knit_roll(s, 16)) / (1 + s->tries[pixel]);
            worst = cost > highest ? pixel : worst;
            highest = cost > highest ? cost : highest;
        }
    }
    return worst;
}

static void mend(knit_sewing *s, int32_t pixel, bool early)
{
    int32_t size = s->sample->tile_size;
    int32_t least = size / (early ? 5 : 10) + 1;
    int32_t across = least + knit_roll(s, size / (early ? 4 : 8));
    int32_t down = least + knit_roll(s, size / (early ? 4 : 8));
    int32_t spare = size / 8 + 1;
    tkn_rect area = area_around(s, pixel, across + spare, down + spare);
    int32_t patches[KNIT_SHORTLIST];
    int found =
        knit_find_patches(s, pixel, area_around(s, pixel, across, down), MAX_SCANNED, patches);
    for (int i = 0; i < found; i++) {
        offer_patch(s, area, patches[i]);
    }
    /* An old seam may now have a better course. */
    int32_t x = area.x + knit_roll(s, area.width);
    offer_patch(s, area, knit_patch_at(s, (area.y + knit_roll(s, area.height)) * s->width + x));

    tkn_rect tried = area_around(s, pixel, spare, spare);
    for (int32_t i = 0; i < tried.width * tried.height; i++) {
        uint8_t *tries =
            &s->tries[(tried.y + i / tried.width) * s->width + tried.x + i % tried.width];
        *tries = (uint8_t)knit_min(*tries + 1, UINT8_MAX);
    }
}

/* Seams hide best in bland areas, so mending alone would wear every detail away, and make all
 * variants alike. So the plain texture of the first patch is worth keeping: its middle, and its
 * details. Where calm is wanted, only the mild ones outweigh their own cost. */
static int32_t toll_at(const knit_sewing *s, int32_t pixel)
{
    const knit_stitch *stitch = &s->stitches[pixel];
    bool side = stitch->level >= KNIT_LEVELS / 2;
    if (stitch->level != knit_level_at(s->sample, stitch->source) ||
        stitch->level != knit_level_of(s->sample, side ? KNIT_FAR : -KNIT_FAR)) {
        return 0;
    }
    int32_t x = pixel % s->width;
    int32_t y = pixel / s->width;
    int32_t size = s->sample->tile_size;
    bool inner = knit_min(knit_min(x, s->width - 1 - x), knit_min(y, s->height - 1 - y)) > size / 8;
    int32_t detail = s->sample->oddness[stitch->source].detail;
    detail = stitch->calm && detail > MILD_DETAIL ? MILD_DETAIL : detail;
    return detail * (stitch->calm + 8) / 16 +
           inner * (2 * s->sample->grain[side] + size - 1) / size;
}

/* One patch for all. For a plain tile it is chosen from so few that each seed has its own. The
 * patches of the fixed pixels then run on into it as far as it pays. */
static void lay_first_patches(knit_sewing *s, bool keeps_details)
{
    tkn_rect whole = {0, 0, s->width, s->height};
    int32_t patches[MAX_BORROWED] = {0};
    int32_t middle = s->height / 2 * s->width + s->width / 2;
    bool plain = s->stitches[0].level == s->stitches[middle].level;
    knit_find_patches(s, middle, whole, plain && s->stitches[middle].calm == 0 ? 24 : 200, patches);
    s->first_patch = patches[0];
    int count = 0;
    for (int32_t pixel = 0; pixel < s->width * s->height; pixel++) {
        if (!s->stitches[pixel].fixed) {
            s->stitches[pixel].source = s->first_patch + s->offsets[pixel];
            s->tolls[pixel] = keeps_details ? toll_at(s, pixel) : 0;
            continue;
        }
        int known = 0;
        while (known < count && patches[known] != knit_patch_at(s, pixel)) {
            known++;
        }
        if (known == count && count < MAX_BORROWED) {
            patches[count++] = knit_patch_at(s, pixel);
        }
    }
    for (int i = 0; i < count; i++) {
        offer_patch(s, whole, patches[i]);
    }
}

/* Seams grow with the tile size and areas with its square, and both with the sample's contrast. */
static void set_costs(knit_sewing *s)
{
    int32_t size = s->sample->tile_size;
    int32_t contrast = (int32_t)knit_max(s->sample->grain[0], s->sample->grain[1]) + 100;
    for (int32_t gap = 0; gap < KNIT_LEVELS; gap++) {
        /* The outline may stray a little, to keep the sample's own bumps, but not far. */
        int64_t steep = (int64_t)gap * gap * (gap * gap / 20 + 12) * contrast / (size * 8000);
        s->level_costs[gap] = (int32_t)steep;
    }
    s->tone_weight = 640 / size;
}

/* Only past the fringe does the sample show its pattern. */
static const knit_texel *pattern_at(const knit_sample *sample, const knit_patchwork *patchwork,
                                    int32_t pixel)
{
    int32_t level = patchwork->stitches[pixel].level;
    bool side = level >= KNIT_LEVELS / 2;
    int32_t fringe = knit_level_of(sample, (float)(side ? sample->fringe[1] : -sample->fringe[0]));
    if (!sample->patterns[side] || (side ? level < fringe : level > fringe)) {
        return NULL;
    }
    const int32_t *tile = sample->tile;
    int32_t x = (patchwork->origin[0] + pixel % patchwork->size[0] + tile[0]) % tile[0];
    int32_t y = (patchwork->origin[1] + pixel / patchwork->size[0] + tile[1]) % tile[1];
    const knit_texel *texel = &sample->patterns[side][y * tile[0] + x];
    return texel->values[KNIT_LEVEL_BYTE] ? texel : NULL;
}

bool knit_sew(const knit_sample *sample, uint32_t seed, knit_patchwork *patchwork)
{
    knit_arena arena = {0};
    knit_sewing s = {.sample = sample,
                     .stitches = patchwork->stitches,
                     .width = patchwork->size[0],
                     .height = patchwork->size[1],
                     .next = patchwork->axis ? sample->stride : 1,
                     .dice = seed};
    int32_t count = s.width * s.height;
    size_t room = (size_t)(s.width + 2) * (size_t)(s.height + 2);
    s.offsets = KNIT_NEW(&arena, int32_t, room);
    s.patterns = KNIT_NEW(&arena, const knit_texel *, room);
    s.tolls = KNIT_NEW(&arena, int32_t, room);
    s.tries = KNIT_NEW(&arena, uint8_t, room);
    s.nodes = KNIT_NEW(&arena, knit_cut_node, room);
    s.queue = KNIT_NEW(&arena, int32_t, room);
    bool ok = s.offsets && s.patterns && s.tolls && s.tries && s.nodes && s.queue;
    if (ok) {
        for (int32_t pixel = 0; pixel < count; pixel++) {
            s.offsets[pixel] = pixel / s.width * sample->stride + pixel % s.width;
            s.patterns[pixel] = pattern_at(sample, patchwork, pixel);
        }
        set_costs(&s);
        lay_first_patches(&s, patchwork->keeps_details);
        int32_t rounds = 8 + ROUNDS * count / (sample->tile_size * sample->tile_size);
        for (int32_t round = 0, pixel = 0; (pixel = worst_pixel(&s, round >= rounds)) >= 0;
             round++) {
            mend(&s, pixel, round < rounds / 2);
        }
        patchwork->cost = 0;
        for (int32_t pixel = 0; pixel < count; pixel++) {
            patchwork->cost += cost_at(&s, pixel % s.width, pixel / s.width) -
                               s.tolls[pixel] * (knit_patch_at(&s, pixel) == s.first_patch);
        }
    }
    knit_arena_free(&arena);
    return ok;
}
