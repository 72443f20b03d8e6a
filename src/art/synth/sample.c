#include "art/synth/study.h"

#include "base/error.h"
#include "base/rect.h"

uint8_t knit_level_of(const knit_sample *sample, float depth)
{
    float held = fminf(fmaxf(depth, -sample->reach[0]), sample->reach[1]);
    return (uint8_t)(128.5F + 160 * held / (fabsf(held) + (float)sample->tile_size / 3));
}

/* Exact distances to the outline, up to the tile size: along each row, and then across rows. */
static void measure_depths(knit_study *s, int32_t *in_row)
{
    int32_t width = s->image->width;
    int32_t limit = s->sample->tile_size;
    for (int32_t i = 0; i < s->count; i++) {
        in_row[i] = i % width == 0 ? limit
                    : s->terrain[i] != s->terrain[i - 1]
                        ? 1
                        : (int32_t)knit_min(in_row[i - 1] + 1, limit);
    }
    for (int32_t i = s->count - 1; i > 0; i--) {
        int32_t by_next = s->terrain[i] != s->terrain[i - 1] ? 1 : in_row[i] + 1;
        in_row[i - 1] = i % width && by_next < in_row[i - 1] ? by_next : in_row[i - 1];
    }
    for (int32_t i = 0; i < s->count; i++) {
        int32_t best = in_row[i] * in_row[i];
        for (int32_t rows = 1; rows * rows < best; rows++) {
            for (int32_t j = i - rows * width; j <= i + rows * width; j += 2 * rows * width) {
                if (j >= 0 && j < s->count) {
                    int32_t across = s->terrain[j] == s->terrain[i] ? in_row[j] : 0;
                    best = (int32_t)knit_min(best, rows * rows + across * across);
                }
            }
        }
        float distance = sqrtf((float)best);
        int32_t *deepest = &s->sample->deepest[s->terrain[i]];
        *deepest = (int32_t)knit_max(*deepest, (int32_t)distance);
        s->depths[i] = s->terrain[i] ? distance - 0.5F : 0.5F - distance;
    }
}

/* A sample that is cropped close has little clear background, but all of that is alike. */
static void lay_clear_tile(knit_sample *sample, int32_t size, int32_t first)
{
    for (int32_t i = 0; i < size * size; i++) {
        sample->texels[first + i / size * sample->stride + i % size].values[KNIT_LEVEL_BYTE] =
            knit_level_of(sample, -KNIT_FAR);
    }
}

static void lay_copy(const knit_study *s, tkn_transform transform, int32_t first)
{
    knit_sample *sample = s->sample;
    double matrix[9];
    tkn_transform_matrix(TKN_SHAPE_SQUARE, transform, matrix);
    /* Where a step along each axis of the image leads; a step backwards starts from the far end. */
    int32_t steps[2];
    for (int axis = 0; axis < 2; axis++) {
        steps[axis] =
            (int32_t)lround(matrix[axis]) + (int32_t)lround(matrix[3 + axis]) * sample->stride;
        first -=
            steps[axis] < 0 ? steps[axis] * ((axis ? s->image->height : s->image->width) - 1) : 0;
    }
    for (int32_t i = 0; i < s->count; i++) {
        int32_t index = first + i % s->image->width * steps[0] + i / s->image->width * steps[1];
        sample->pixels[index] = s->image->pixels[i];
        sample->texels[index] = s->texels[i];
        sample->oddness[index] = s->oddness[i];
    }
}

static void sort_sites(knit_sample *sample)
{
    int32_t next[KNIT_LEVELS] = {0};
    for (int32_t i = 0; i < sample->count; i++) {
        next[knit_level_at(sample, i)]++;
    }
    for (int level = 1; level < KNIT_LEVELS; level++) {
        sample->first_site[level + 1] = sample->first_site[level] + next[level];
        next[level] = sample->first_site[level];
    }
    for (int32_t i = 0; i < sample->count; i++) {
        if (knit_level_at(sample, i) > 0) {
            sample->sites[next[knit_level_at(sample, i)]++] = i;
        }
    }
}

static bool lay_copies(knit_arena *arena, const knit_study *s, int32_t padding,
                       tkn_symmetry symmetry)
{
    knit_sample *sample = s->sample;
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    int32_t copies = (int32_t)tkn_shape_transforms(TKN_SHAPE_SQUARE, symmetry, transforms);
    int32_t longer = (int32_t)knit_max(s->image->width, s->image->height);
    int32_t pitch = (copies > 1 ? longer : s->image->height) + padding;
    int32_t clear = sample->has_background || sample->deepest[0] == 0 ? 0 : padding * 3 / 2;
    sample->stride = (int32_t)knit_max(copies > 1 ? longer : s->image->width, clear) + padding;
    sample->count = (copies * pitch + clear + 2 * padding + 2) * sample->stride;
    sample->pixels = KNIT_NEW(arena, knit_pixel, (size_t)sample->count);
    sample->texels = KNIT_NEW(arena, knit_texel, (size_t)sample->count);
    sample->oddness = KNIT_NEW(arena, knit_oddness, (size_t)sample->count);
    sample->sites =
        KNIT_NEW(arena, int32_t, (size_t)copies * (size_t)s->count + (size_t)clear * (size_t)clear);
    if (!sample->pixels || !sample->texels || !sample->oddness || !sample->sites) {
        return false;
    }
    for (int32_t i = 0; i < copies; i++) {
        lay_copy(s, transforms[i], (i * pitch + padding + 1) * sample->stride);
    }
    lay_clear_tile(sample, clear, (copies * pitch + padding + 1) * sample->stride);
    sort_sites(sample);
    return true;
}

bool knit_prepare_sample(knit_arena *arena, const knit_image *image, const bool *terrain,
                         const int32_t tile[2], tkn_symmetry symmetry, knit_sample *sample,
                         tkn_error *error)
{
    *sample =
        (knit_sample){.tile = {tile[0], tile[1]}, .tile_size = (int32_t)knit_min(tile[0], tile[1])};
    knit_arena scratch = {0};
    size_t count = (size_t)image->width * (size_t)image->height;
    knit_study s = {.sample = sample, .image = image, .terrain = terrain, .count = (int32_t)count};
    int32_t *in_row = KNIT_NEW(&scratch, int32_t, count);
    s.depths = KNIT_NEW(&scratch, float, count);
    s.texels = KNIT_NEW(&scratch, knit_texel, count);
    s.oddness = KNIT_NEW(&scratch, knit_oddness, count);
    bool ok = in_row && s.depths && s.texels && s.oddness;
    if (ok) {
        for (size_t i = 0; i < count; i++) {
            s.texels[i] = knit_texel_of(image->pixels[i]);
        }
        measure_depths(&s, in_row);
        knit_study_textures(&s);
        ok = knit_find_pattern(arena, &s, false) && knit_find_pattern(arena, &s, true) &&
             lay_copies(arena, &s, (int32_t)knit_max(tile[0], tile[1]) + 1, symmetry);
    }
    knit_arena_free(&scratch);
    return ok || KNIT_NO_MEMORY(error);
}
