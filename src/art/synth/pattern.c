/* Finds a texture that repeats from tile to tile. Patches that merely match their neighbours would
 * drift out of step with it, and bricks would lose their courses. */
#include "art/synth/study.h"

typedef struct color_sum {
    int32_t channels[4], count;
} color_sum;

static bool is_texture(const knit_study *s, int32_t index, bool side)
{
    return s->terrain[index] == side && fabsf(s->depths[index]) > (float)s->sample->fringe[side];
}

/* Whether pixels a tile apart are far more alike than any two are. */
static bool repeats(const knit_study *s, bool side, int axis)
{
    const int32_t *tile = s->sample->tile;
    int32_t width = s->image->width;
    int32_t step = axis ? tile[1] * width : tile[0];
    int64_t sum = 0;
    int64_t count = 0;
    for (int32_t i = 0; i + step < s->count; i++) {
        if ((axis || i % width + step < width) && is_texture(s, i, side) &&
            is_texture(s, i + step, side)) {
            sum += knit_byte_distance(s->texels[i].values, s->texels[i + step].values, 4);
            count++;
        }
    }
    return count * 4 >= tile[0] * tile[1] && sum * 6 < count * s->sample->grain[side];
}

static knit_texel mean_of(const color_sum *sum)
{
    knit_texel mean = {{0}};
    for (int channel = 0; channel < 4 && sum->count > 0; channel++) {
        mean.values[channel] = (uint8_t)(sum->channels[channel] / sum->count);
    }
    mean.values[KNIT_LEVEL_BYTE] = sum->count > 0;
    return mean;
}

/* The first of the lines across which the pattern changes least: there the tiles will meet. */
static int32_t quietest_line(const color_sum *sums, const int32_t tile[2], int axis)
{
    int32_t step = axis ? tile[0] : 1;
    int32_t best = 0;
    int32_t least = INT32_MAX;
    for (int32_t line = 0; line < tile[axis]; line++) {
        int32_t change = 0;
        for (int32_t i = 0; i < tile[!axis]; i++) {
            const color_sum *first = sums + (axis ? i : i * tile[0]);
            knit_texel before = mean_of(first + (line + tile[axis] - 1) % tile[axis] * step);
            knit_texel after = mean_of(first + line * step);
            change += knit_byte_distance(before.values, after.values, 4);
        }
        best = change < least ? line : best;
        least = change < least ? change : least;
    }
    return best;
}

bool knit_find_pattern(knit_arena *arena, knit_study *s, bool side)
{
    if (!repeats(s, side, 0) || !repeats(s, side, 1)) {
        return true;
    }
    const int32_t *tile = s->sample->tile;
    int32_t count = tile[0] * tile[1];
    color_sum *sums = KNIT_NEW(arena, color_sum, (size_t)count);
    knit_texel *pattern = KNIT_NEW(arena, knit_texel, (size_t)count);
    if (!sums || !pattern) {
        return false;
    }
    for (int32_t i = 0; i < s->count; i++) {
        if (is_texture(s, i, side)) {
            int32_t width = s->image->width;
            color_sum *sum = &sums[i / width % tile[1] * tile[0] + i % width % tile[0]];
            sum->count++;
            for (int channel = 0; channel < 4; channel++) {
                sum->channels[channel] += s->texels[i].values[channel];
            }
            /* What is meant to repeat is not odd. */
            s->oddness[i] = (knit_oddness){0};
        }
    }
    int32_t left = quietest_line(sums, tile, 0);
    int32_t top = quietest_line(sums, tile, 1);
    for (int32_t i = 0; i < count; i++) {
        pattern[i] = mean_of(&sums[(i / tile[0] + top) % tile[1] * tile[0] + (i + left) % tile[0]]);
    }
    s->sample->patterns[side] = pattern;
    return true;
}
