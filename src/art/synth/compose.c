#include "art/synth/compose.h"

#include "art/synth/grow.h"
#include "base/error.h"
#include "base/rect.h"

#include <math.h>
#include <string.h>

/* The length after which the pieces repeat. */
static int32_t period_of(const knit_synth_plan *plan, int axis)
{
    return plan->has_midlines ? plan->tile[axis] : plan->pieces[0].size[axis];
}

/* Between two columns of an image, or two rows. */
static int64_t change_between(const knit_image *image, int axis, int32_t first, int32_t second)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < (axis ? image->width : image->height); i++) {
        knit_texel a = knit_texel_of(*knit_pixel_at(image, axis ? i : first, axis ? first : i));
        knit_texel b = knit_texel_of(*knit_pixel_at(image, axis ? i : second, axis ? second : i));
        sum += knit_byte_distance(a.values, b.values, 4);
    }
    return sum;
}

/* A drawn pattern may well have its sharpest line where it wraps, as from the shaded side of one
 * slab to the lit side of the next. That is no sharper than two lines inside it together. */
bool knit_texture_repeats(const knit_synth_plan *plan, const knit_image *texture)
{
    bool repeats = true;
    for (int axis = 0; repeats && axis < 2; axis++) {
        int32_t length = axis ? texture->height : texture->width;
        int64_t sharpest = 0;
        for (int32_t line = 0; repeats && line < length; line++) {
            sharpest = knit_max(sharpest, change_between(texture, axis, line - (line > 0), line));
            repeats =
                change_between(texture, axis, line, (line + period_of(plan, axis)) % length) == 0;
        }
        repeats = repeats && change_between(texture, axis, length - 1, 0) <= 2 * sharpest;
    }
    return repeats;
}

static void repeat_texture(const knit_synth_plan *plan, const knit_image *texture,
                           knit_image *sheet)
{
    for (const knit_synth_piece *piece = plan->pieces; piece < plan->pieces + plan->piece_count;
         piece++) {
        for (int32_t y = 0; y < piece->size[1]; y++) {
            for (int32_t x = 0; x < piece->size[0]; x++) {
                *knit_pixel_at(sheet, piece->at[0] + x, piece->at[1] + y) =
                    *knit_pixel_at(texture, knit_phase_of(plan, piece, 0, x) % texture->width,
                                   knit_phase_of(plan, piece, 1, y) % texture->height);
            }
        }
    }
}

/* Grows the texture over every piece, as if each were all terrain. */
static bool grow_texture(knit_synth_work *work, const knit_synth_plan *plan,
                         const knit_image *texture, knit_image *sheet)
{
    size_t count = (size_t)texture->width * (size_t)texture->height;
    knit_synth_plan plain = *plan;
    plain.pieces = knit_copy(&work->arena, plan->pieces, plan->piece_count, sizeof *plan->pieces);
    bool *terrain = KNIT_NEW(&work->arena, bool, count);
    if (!plain.pieces || !terrain) {
        return KNIT_NO_MEMORY(work->error);
    }
    memset(terrain, true, count);
    for (knit_synth_piece *piece = plain.pieces; piece < plain.pieces + plain.piece_count;
         piece++) {
        memset(piece->corners, true, sizeof piece->corners);
        memset(piece->sides, true, sizeof piece->sides);
        piece->apart = piece->empty = false;
    }
    knit_sample sample;
    return knit_prepare_sample(&work->arena, texture, terrain, plan->tile, TKN_SYMMETRY_NONE,
                               &sample, work->error) &&
           knit_grow_pieces(work, &plain, &sample, sheet);
}

static bool spread_texture(knit_synth_work *work, const knit_synth_plan *plan,
                           const knit_image *texture, knit_image *sheet)
{
    if (texture->pixels && !knit_texture_repeats(plan, texture)) {
        return grow_texture(work, plan, texture, sheet);
    }
    if (texture->pixels) {
        repeat_texture(plan, texture, sheet);
    }
    return true;
}

/* The column at which one period of the edge strip best leads back to its own start. */
static int32_t start_of_edge(const knit_image *edge, int32_t period)
{
    int32_t best = 0;
    int64_t least = INT64_MAX;
    for (int32_t start = 0; start < (edge->width > period ? edge->width - period : edge->width);
         start++) {
        int32_t before = start + edge->width - 1;
        int64_t change =
            change_between(edge, 0, start, (start + period) % edge->width) +
            change_between(edge, 0, before % edge->width, (before + period) % edge->width);
        best = change < least ? start : best;
        least = change < least ? change : least;
    }
    return best;
}

/* The strip follows the outline without stretching, and is mitred where that turns. */
static knit_pixel edge_pixel(const knit_synth_plan *plan, const knit_image *edge,
                             const int32_t starts[2], const knit_synth_piece *piece, int32_t x,
                             int32_t y)
{
    int32_t above = edge->height / 2;
    int32_t row = (int32_t)floorf(knit_rough_depth(plan, piece, x, y)) + above;
    if (row < 0 || row >= edge->height) {
        return (knit_pixel){0};
    }
    float across =
        knit_piece_depth(plan, piece, x + 1, y) - knit_piece_depth(plan, piece, x - 1, y);
    float down = knit_piece_depth(plan, piece, x, y + 1) - knit_piece_depth(plan, piece, x, y - 1);
    int axis = fabsf(across) > fabsf(down);
    int32_t along = starts[axis] + knit_phase_of(plan, piece, axis, axis ? y : x);
    return *knit_pixel_at(edge, along % edge->width, row);
}

/* By neighbours rather than by depth, so that a line one pixel wide has no gaps or clumps. */
static bool is_on_outline(const knit_synth_plan *plan, const knit_synth_piece *piece, int32_t width,
                          int32_t x, int32_t y)
{
    if (knit_piece_depth(plan, piece, x, y) > (float)(width + plan->roughness + 1)) {
        return false;
    }
    for (int32_t dy = -width; dy <= width; dy++) {
        for (int32_t dx = -width; dx <= width; dx++) {
            if (dx * dx + dy * dy < width * (width + 1) &&
                knit_rough_depth(plan, piece, x + dx, y + dy) < 0) {
                return true;
            }
        }
    }
    return false;
}

static void compose_piece(const knit_synth_plan *plan, const knit_ingredients *parts,
                          const int32_t starts[2], const knit_synth_piece *piece,
                          const knit_image *fill, knit_image *sheet)
{
    for (int32_t y = 0; y < piece->size[1]; y++) {
        for (int32_t x = 0; x < piece->size[0]; x++) {
            knit_pixel *pixel = knit_pixel_at(sheet, piece->at[0] + x, piece->at[1] + y);
            bool covered = knit_rough_depth(plan, piece, x, y) >= 0;
            if (covered) {
                knit_lay_pixel(pixel, *knit_pixel_at(fill, piece->at[0] + x, piece->at[1] + y));
            }
            if (parts->edge.pixels) {
                knit_lay_pixel(pixel, edge_pixel(plan, &parts->edge, starts, piece, x, y));
            }
            if (covered && is_on_outline(plan, piece, parts->outline_width, x, y)) {
                *pixel = parts->outline;
            }
        }
    }
}

bool knit_compose_pieces(knit_synth_work *work, const knit_synth_plan *plan,
                         const knit_ingredients *ingredients, knit_image *sheet)
{
    int32_t starts[2];
    for (int axis = 0; axis < 2; axis++) {
        starts[axis] = start_of_edge(&ingredients->edge, period_of(plan, axis));
    }
    knit_image fill = {0};
    bool ok = knit_image_new(&fill, sheet->width, sheet->height, work->error) &&
              spread_texture(work, plan, &ingredients->textures[0], sheet) &&
              spread_texture(work, plan, &ingredients->textures[1], &fill);
    for (size_t i = 0; ok && i < plan->piece_count; i++) {
        compose_piece(plan, ingredients, starts, &plan->pieces[i], &fill, sheet);
    }
    knit_image_free(&fill);
    return ok;
}
