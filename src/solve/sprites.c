/* Turns the patterns that fire into a list of sprites in drawing order. */
#include "base/buffer.h"
#include "base/error.h"
#include "solve/marking.h"
#include "solve/pattern_matcher.h"

static int32_t jitter_of(const knit_job *job, const knit_variant *variant, int which,
                         const tkn_sprite *at, int32_t jitter, int32_t scatter)
{
    uint32_t range = (uint32_t)(2 * jitter + scatter + 1);
    return range == 1 ? 0
                      : (int32_t)knit_roll_below(job, variant, which, at->x, at->y, range) - jitter;
}

static void cut_quarter(const tkn_rules *rules, int quarter, tkn_sprite *sprite)
{
    int from = knit_move_quarter(tkn_tile_transform(sprite->tile), quarter);
    sprite->tile = rules->quarters[(sprite->tile & TKN_TILE_NUMBER_BITS) * 4 + (unsigned)from] |
                   (sprite->tile & ~TKN_TILE_NUMBER_BITS);
    sprite->dx += quarter % 2 * rules->info.grid.cell_width / 2;
    sprite->dy += quarter / 2 * rules->info.grid.cell_height / 2;
}

static void make_sprite(const knit_job *job, knit_mark mark, int32_t top, tkn_sprite *sprite)
{
    const knit_patterns *set = &job->pass->patterns;
    sprite->pattern = (uint32_t)(set->pattern_count - 1 - mark.rank);
    const knit_pattern *pattern = &set->patterns[sprite->pattern];
    const tkn_pattern *settings = &pattern->settings;
    sprite->x = mark.x;
    sprite->y = (int32_t)((int64_t)top + mark.row);
    sprite->part = mark.part;
    sprite->opacity = (float)settings->opacity;
    uint32_t whole = job->rules->quarters ? mark.part >> KNIT_QUARTER_BITS : mark.part;
    const knit_variant *variant = &pattern->variants[whole / KNIT_MAX_PARTS];
    knit_part part =
        knit_pick_drawing(job, variant, sprite->x, sprite->y)->parts[whole % KNIT_MAX_PARTS];
    part.dx += jitter_of(job, variant, KNIT_ROLL_JITTER_X, sprite, settings->jitter_x,
                         settings->scatter_x);
    part.dy += jitter_of(job, variant, KNIT_ROLL_JITTER_Y, sprite, settings->jitter_y,
                         settings->scatter_y);
    sprite->tile = part.tile | tkn_transform_bits(variant->transform);
    /* A tile larger than its cell sticks out up and right, and its mirror the other way. Which
     * mirror comes next is too random to predict, so these multiply. */
    sprite->dx = part.dx - !!(variant->transform & KNIT_FLIP_X) * (2 * part.dx + set->overhang_x);
    sprite->dy = part.dy - !!(variant->transform & KNIT_FLIP_Y) * (2 * part.dy - set->overhang_y);
    if (job->rules->quarters) {
        cut_quarter(job->rules, (int)(mark.part % 4), sprite);
    }
}

/* From the marks of one pattern, as many as come next. Gives how many. A pattern that always draws
 * the same has a sprite for each mirror, which is only moved to its cell. */
static size_t make_sprites(const knit_job *job, const knit_stored_mark *marks, size_t most,
                           int32_t top, tkn_sprite *sprites)
{
    const knit_patterns *set = &job->pass->patterns;
    knit_mark mark = knit_load_mark(marks);
    uint32_t rank = mark.rank;
    const knit_pattern *pattern = &set->patterns[set->pattern_count - 1 - rank];
    const tkn_pattern *settings = &pattern->settings;
    bool fixed =
        pattern->draws_one_tile && pattern->drawing_count == 1 && !job->rules->quarters &&
        !(settings->jitter_x | settings->jitter_y | settings->scatter_x | settings->scatter_y);
    tkn_sprite of_mirror[KNIT_MOST_MIRRORS];
    for (uint32_t v = 0; fixed && v < pattern->variant_count; v++) {
        make_sprite(job, (knit_mark){rank, 0, 0, v * KNIT_MAX_PARTS}, top, &of_mirror[v]);
    }
    size_t i = 0;
    for (; i < most && (mark = knit_load_mark(&marks[i])).rank == rank; i++) {
        if (fixed) {
            sprites[i] = of_mirror[mark.part / KNIT_MAX_PARTS];
            sprites[i].x = mark.x;
            sprites[i].y = (int32_t)((int64_t)top + mark.row);
        } else {
            make_sprite(job, mark, top, &sprites[i]);
        }
    }
    return i;
}

void knit_list_sprites(const knit_job *job, tkn_box cells, knit_sprite_list *list)
{
    cells = knit_box_overlap(cells, job->extent);
    if (knit_box_is_empty(cells)) {
        return;
    }
    size_t room = list->count < list->capacity ? list->capacity - list->count : 0;
    tkn_sprite *sprites = room > 0 ? list->sprites + list->count : NULL;
    knit_stored_mark *marks = (knit_stored_mark *)(void *)sprites;
    size_t of_digit[KNIT_MARK_DIGITS] = {0};
    knit_marking found = {marks, marks ? marks + room : NULL, room, 0, of_digit};
    knit_mark_cells(job, cells, &found);
    list->count += found.count;
    if (!sprites || found.count > room) {
        return;
    }
    knit_sort_marks_by_rank(marks, found.count, job->pass->patterns.pattern_count, of_digit,
                            found.spare);
    /* The sprites grow towards the marks, and never reach one that is still to be read. */
    for (size_t i = 0; i < found.count;) {
        i += make_sprites(job, found.spare + i, found.count - i, cells.y, sprites + i);
    }
}

static int compare_for_drawing(const void *first, const void *second)
{
    const tkn_sprite *a = first;
    const tkn_sprite *b = second;
    bool before = a->pattern != b->pattern ? a->pattern > b->pattern
                  : a->y != b->y           ? a->y < b->y
                  : a->x != b->x           ? a->x < b->x
                                           : a->part < b->part;
    return before ? -1 : 1;
}

void knit_order_sprites(const knit_sprite_list *list)
{
    for (size_t i = 1; list->count <= list->capacity && i < list->count; i++) {
        if (compare_for_drawing(&list->sprites[i - 1], &list->sprites[i]) > 0) {
            knit_sort(list->sprites, list->count, sizeof *list->sprites, compare_for_drawing);
            return;
        }
    }
}

tkn_status tkn_solve_sprites(const tkn_rules *rules, const tkn_request *request,
                             tkn_sprite *sprites, size_t capacity, size_t *count, tkn_error *error)
{
    knit_job job;
    if (!knit_prepare_job(&job, rules, request, NULL, error) ||
        !(job.pass->layer.sprites ||
          KNIT_BAD_ARGUMENT(error, "layer \"%s\" is a grid; use tkn_solve",
                            job.pass->layer.name)) ||
        !((count && (sprites || capacity == 0)) ||
          KNIT_BAD_ARGUMENT(error, "`count` is NULL, or `sprites` is NULL with a capacity"))) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_sprite_list list = {sprites, capacity, 0};
    knit_list_sprites(&job, job.cells, &list);
    *count = list.count;
    return TKN_OK;
}
