/* Scans the sample for patches. */
#include "art/synth/sewing.h"

enum { PROBES_ACROSS = 8, MAX_PROBES = 16 * PROBES_ACROSS };

/* A few pixels that stand for an area: its rim, where a patch must match what is there, and a
 * lattice inside, where it must suit the outline. */
typedef struct probes {
    int32_t rim[MAX_PROBES], inside[MAX_PROBES];
    int32_t rim_count, inside_count, rim_weight, inside_weight;
} probes;

static void place_probes(const knit_sewing *s, tkn_rect area, probes *p)
{
    int32_t step = ((int32_t)knit_max(area.width, area.height) + PROBES_ACROSS - 1) / PROBES_ACROSS;
    int32_t rim_step = (step + 1) / 2;
    *p = (probes){.rim_weight = 2 * rim_step, .inside_weight = step * step};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (!knit_is_open(s, area, x, y)) {
                continue;
            }
            if (x % step == step / 2 && y % step == step / 2) {
                p->inside[p->inside_count++] = y * s->width + x;
            }
            for (int way = 0; way < 4 && p->rim_count < MAX_PROBES; way++) {
                int32_t other = knit_pixel_beside(s, x, y, way);
                if (other >= 0 && (way % 2 ? x : y) % rim_step == 0 &&
                    !knit_is_open(s, area, other % s->width, other / s->width)) {
                    p->rim[p->rim_count++] = other;
                }
            }
        }
    }
}

/* Gives up once the score passes `limit`. */
static int64_t score_of(const knit_sewing *s, const probes *p, int32_t patch, int64_t limit)
{
    int64_t score = 0;
    for (int32_t i = 0; i < p->inside_count && score < limit; i++) {
        score += (int64_t)p->inside_weight * knit_pixel_cost(s, p->inside[i], patch);
    }
    for (int32_t i = 0; i < p->rim_count && score < limit; i++) {
        int32_t pixel = p->rim[i];
        score += p->rim_weight * knit_texel_distance(s->sample, patch + s->offsets[pixel],
                                                     s->stitches[pixel].source);
    }
    return score;
}

/* A patch that is already at the rim matches it perfectly, and would bring nothing new. */
static bool is_shown(const knit_sewing *s, const probes *p, int32_t patch)
{
    bool shown = false;
    for (int32_t i = 0; i < p->rim_count; i++) {
        shown |= knit_patch_at(s, p->rim[i]) == patch;
    }
    return shown;
}

int knit_find_patches(knit_sewing *s, int32_t pixel, tkn_rect area, int32_t most,
                      int32_t best[KNIT_SHORTLIST])
{
    probes p;
    place_probes(s, area, &p);
    const int32_t *first_site = s->sample->first_site;
    int32_t level = s->stitches[pixel].level;
    int32_t first = 0;
    int32_t count = 0;
    /* The range of levels widens until there is some choice. */
    for (int32_t slack = 12; count < 64 && slack < 2 * KNIT_LEVELS; slack *= 2) {
        first = first_site[knit_max(level - slack, 0)];
        count = first_site[knit_min(level + slack + 1, KNIT_LEVELS)] - first;
    }
    int32_t step = count / most + 1;
    int64_t scores[KNIT_SHORTLIST];
    int found = 0;
    int32_t start = knit_roll(s, count);
    for (int32_t i = 0; i < count; i += step) {
        int32_t patch = s->sample->sites[first + (start + i) % count] - s->offsets[pixel];
        int64_t limit = found < KNIT_SHORTLIST ? INT64_MAX : scores[KNIT_SHORTLIST - 1];
        int64_t score = score_of(s, &p, patch, limit);
        if (score >= limit || (found > 0 && is_shown(s, &p, patch))) {
            continue;
        }
        int place = found < KNIT_SHORTLIST ? found++ : KNIT_SHORTLIST - 1;
        for (; place > 0 && scores[place - 1] > score; place--) {
            scores[place] = scores[place - 1];
            best[place] = best[place - 1];
        }
        scores[place] = score;
        best[place] = patch;
    }
    return found;
}
