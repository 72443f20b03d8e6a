/* What a sample's two textures are like, and where they give way to its edge. */
#include "art/synth/study.h"

#include "base/rect.h"

#include <string.h>

static float distance_from(const uint8_t *color, const float mean[4])
{
    float sum = 0;
    for (int channel = 0; channel < 4; channel++) {
        sum += fabsf((float)color[channel] - mean[channel]);
    }
    return sum;
}

/* Depths from `deep` on are one ring, which is taken to be plain. */
static int32_t ring_of(const knit_study *s, int32_t index, int32_t deep)
{
    return (int32_t)knit_min((int32_t)fabsf(s->depths[index]), deep);
}

static void measure_color(knit_study *s, bool side, int32_t deep)
{
    int32_t counts[4][256] = {{0}};
    int32_t total = 0;
    for (int32_t i = 0; i < s->count; i++) {
        bool counted = s->terrain[i] == side && ring_of(s, i, deep) == deep;
        total += counted;
        for (int channel = 0; channel < 4; channel++) {
            counts[channel][s->texels[i].values[channel]] += counted;
        }
    }
    for (int channel = 0; channel < 4 && total > 0; channel++) {
        for (int32_t value = 0, below = 0; value < 256; below += counts[channel][value++]) {
            s->mean[side][channel] += (float)value * (float)counts[channel][value] / (float)total;
            s->median[side][channel] = below <= total / 2 ? (float)value : s->median[side][channel];
        }
    }
}

/* Learns one side's plain texture from its deepest part, and from that how wide its fringe is. */
static void study_texture(knit_study *s, bool side)
{
    knit_sample *sample = s->sample;
    int32_t deep = (int32_t)knit_min(sample->tile_size / 2, sample->deepest[side] * 2 / 3);
    double counts[KNIT_MAX_SYNTH_TILE / 2 + 1] = {0};
    double spreads[KNIT_MAX_SYNTH_TILE / 2 + 1] = {0};
    measure_color(s, side, deep);
    for (int32_t i = 0; i < s->count; i++) {
        if (s->terrain[i] == side) {
            counts[ring_of(s, i, deep)]++;
            spreads[ring_of(s, i, deep)] += distance_from(s->texels[i].values, s->mean[side]);
        }
    }
    for (int32_t ring = 0; ring <= deep; ring++) {
        spreads[ring] /= fmax(counts[ring], 1);
    }
    double peak = 0;
    for (int32_t ring = 0; ring < deep; ring++) {
        double excess = spreads[ring] - spreads[deep];
        peak = fmax(peak, excess);
        if (excess > fmax(peak / 10, spreads[deep] / 3 + 2)) {
            sample->fringe[side] = ring + 1;
        }
    }
    int32_t wanted = sample->fringe[side] + sample->tile_size / 8 + 1;
    sample->reach[side] = (float)knit_max(knit_min(wanted, deep), 1);
    sample->grain[side] = (int32_t)(2 * spreads[deep]);
}

static void measure_change(knit_study *s, int axis)
{
    int32_t width = s->image->width;
    int32_t step = axis ? width : 1;
    double sums[KNIT_LEVELS] = {0};
    double counts[KNIT_LEVELS] = {0};
    for (int32_t i = 0; i + step < s->count; i++) {
        uint8_t level = s->texels[i].values[KNIT_LEVEL_BYTE];
        if (level == s->texels[i + step].values[KNIT_LEVEL_BYTE] && (axis || (i + 1) % width)) {
            sums[level] += knit_byte_distance(s->texels[i].values, s->texels[i + step].values, 4);
            counts[level]++;
        }
    }
    for (int level = 0; level < KNIT_LEVELS; level++) {
        s->sample->change[axis][level] = (float)(sums[level] / fmax(counts[level], 1));
    }
}

/* Lists a square of pixels, `step` apart, as far as they are in the image. */
static int list_around(const knit_study *s, int32_t index, int32_t radius, int32_t step,
                       int32_t *list)
{
    int32_t width = s->image->width;
    int count = 0;
    for (int32_t row = -radius; row <= radius; row++) {
        for (int32_t column = -radius; column <= radius; column++) {
            int32_t x = index % width + column * step;
            int32_t other = index + (row * width + column) * step;
            if (x >= 0 && x < width && other >= 0 && other < s->count) {
                list[count++] = other;
            }
        }
    }
    return count;
}

static void blur(const knit_study *s, int32_t index, uint8_t mean[4])
{
    int32_t list[9];
    int count = list_around(s, index, 1, s->sample->tile_size / 48 + 1, list);
    for (int channel = 0; channel < 4; channel++) {
        int32_t sum = 0;
        for (int i = 0; i < count; i++) {
            sum += s->texels[list[i]].values[channel];
        }
        mean[channel] = (uint8_t)(sum / knit_max(count, 1));
    }
}

/* How far the colour around a place is from its texture's. Where some of the place has just the
 * ground colour, as in pixel art, the rest are details and not a tone. */
static float tone_at(const knit_study *s, int32_t index)
{
    int32_t list[25];
    int count = list_around(s, index, 2, s->sample->tile_size / 20 + 1, list);
    bool side = s->terrain[index];
    int32_t sums[4] = {0};
    int32_t alike = 0;
    int32_t ground = 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *color = s->texels[list[i]].values;
        if (knit_is_plain(s, list[i]) && s->terrain[list[i]] == side) {
            alike++;
            ground += distance_from(color, s->median[side]) == 0;
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += color[channel];
            }
        }
    }
    uint8_t around[4];
    for (int channel = 0; channel < 4; channel++) {
        around[channel] = (uint8_t)(sums[channel] / knit_max(alike, 1));
    }
    return ground * 4 > alike ? 0 : distance_from(around, s->mean[side]);
}

enum { RAREST = 160 };

/* One of 4,096 groups of colours. */
static int hue_of(knit_texel texel)
{
    return texel.values[0] >> 4 << 8 | texel.values[1] >> 4 << 4 | texel.values[2] >> 4;
}

/* Details are what stands out more than usual from a plain texture, and rare colours anywhere. */
static void mark_details(knit_study *s)
{
    int32_t uses[1 << 12] = {0};
    int64_t sums[2] = {0};
    int64_t counts[2] = {0};
    for (int32_t i = 0; i < s->count; i++) {
        uses[hue_of(s->texels[i])]++;
        sums[s->terrain[i]] += s->oddness[i].detail;
        counts[s->terrain[i]] += knit_is_plain(s, i);
    }
    int32_t common = s->count / 400 + 1;
    for (int32_t i = 0; i < s->count; i++) {
        int64_t usual = sums[s->terrain[i]] / knit_max(counts[s->terrain[i]], 1);
        int32_t rarity = RAREST * (common - uses[hue_of(s->texels[i])]) / common;
        s->oddness[i].detail = (uint8_t)knit_max(knit_max(s->oddness[i].detail - usual, rarity), 0);
    }
}

static void describe_texels(knit_study *s)
{
    for (int32_t i = 0; i < s->count; i++) {
        uint8_t near[4];
        blur(s, i, near);
        memcpy(&s->texels[i].values[4], near, 3);
        s->texels[i].values[KNIT_LEVEL_BYTE] = knit_level_of(s->sample, s->depths[i]);
        if (knit_is_plain(s, i)) {
            float detail = distance_from(near, s->median[s->terrain[i]]);
            s->oddness[i] =
                (knit_oddness){(uint8_t)fminf(detail, 255), (uint8_t)fminf(tone_at(s, i), 255)};
        }
    }
    mark_details(s);
}

void knit_study_textures(knit_study *s)
{
    study_texture(s, false);
    study_texture(s, true);
    describe_texels(s);
    measure_change(s, 0);
    measure_change(s, 1);
    s->sample->has_background = s->mean[0][3] >= 8;
}
