/* Turns the patterns that fire into a list of sprites in drawing order. */
#include "base/buffer.h"
#include "base/error.h"
#include "solve/bands.h"
#include "solve/marks.h"
#include "solve/pattern_matcher.h"

enum { MOST_MIRRORS = 4, QUARTER_BITS = 2 };

/* It counts every mark, and keeps those that fit. `spare` has as much room as `marks`. */
typedef struct marking {
    knit_stored_mark *marks, *spare;
    size_t capacity, count;
} marking;

/* Rows of cells across a window. Their marks wait in the spare room, block after block. */
typedef struct strip {
    knit_pattern_block block;
    knit_stored_mark *marks;
    size_t capacity, count;
    uint32_t first_row;
    size_t height;
    uint64_t open[KNIT_MARK_ROWS]; /* the block's cells that later patterns may still draw in */
    uint64_t fired[MOST_MIRRORS][KNIT_MARK_ROWS];
} strip;

static void fire_mirrors(strip *s, const knit_pattern *pattern)
{
    const knit_pattern_block *block = &s->block;
    const tkn_pattern *settings = &pattern->settings;
    int64_t top = block->job->pass->border.left;
    uint64_t ends_mirrors = !settings->keep_going || settings->one_mirror ? UINT64_MAX : 0;
    uint64_t untried[KNIT_MARK_ROWS];
    size_t height = s->height;
    memcpy(untried, s->open, height * sizeof *untried);
    for (size_t v = 0; v < pattern->variant_count; v++) {
        uint64_t *fired = memcpy(s->fired[v], untried, height * sizeof *untried);
        knit_keep_firing(block, &pattern->variants[v], top, height, fired);
        for (size_t row = 0; row < height; row++) {
            untried[row] &= ~(fired[row] & ends_mirrors);
        }
    }
    for (size_t v = pattern->variant_count; v < MOST_MIRRORS; v++) {
        memset(s->fired[v], 0, height * sizeof *untried);
    }
}

static inline void add_mark(const strip *s, size_t index, knit_mark mark)
{
    if (index < s->capacity) {
        knit_store_mark(&s->marks[index], mark);
    }
}

/* Marks what each mirror draws in some cells of a row. Gives those that a drawing closes. */
static uint64_t mark_row(strip *s, const knit_pattern *pattern, size_t row, uint64_t cells)
{
    const knit_job *job = s->block.job;
    int split = job->rules->quarters ? QUARTER_BITS : 0;
    int64_t left = s->block.area.x;
    int64_t y = s->block.area.y + job->pass->border.left + (int64_t)row;
    uint32_t rank = (uint32_t)(s->block.set->pattern_count - 1 - pattern->variants->pattern);
    knit_mark mark = {.rank = rank, .row = s->first_row + (uint32_t)row};
    const uint64_t fired[MOST_MIRRORS] = {s->fired[0][row], s->fired[1][row], s->fired[2][row],
                                          s->fired[3][row]};
    uint64_t shared = (fired[0] & fired[1]) | (fired[2] & fired[3]) |
                      ((fired[0] | fired[1]) & (fired[2] | fired[3]));
    size_t count = s->count;
    uint64_t closed = 0;
    if (pattern->draws_one_tile && !split && !shared) {
        /* The usual case, without a branch that hangs on the terrain. */
        closed = pattern->drawings->closes ? cells : 0;
        while (cells) {
            int bit = knit_take_bit(&cells);
            uint64_t v =
                ((fired[1] | fired[3]) >> bit & 1) + 2 * ((fired[2] | fired[3]) >> bit & 1);
            add_mark(
                s, count++,
                (knit_mark){rank, mark.row, (int32_t)(left + bit), (uint32_t)v * KNIT_MAX_PARTS});
        }
    }
    while (cells) {
        int bit = knit_take_bit(&cells);
        mark.x = (int32_t)(left + bit);
        for (uint32_t v = 0; v < pattern->variant_count; v++) {
            if (fired[v] >> bit & 1) {
                const knit_drawing *drawing =
                    knit_pick_drawing(job, &pattern->variants[v], mark.x, y);
                closed |= (uint64_t)drawing->closes << bit;
                for (uint32_t i = 0; i < drawing->part_count << split; i++) {
                    mark.part = (v * KNIT_MAX_PARTS << split) + i;
                    add_mark(s, count++, mark);
                }
            }
        }
    }
    s->count = count;
    return closed;
}

/* Gives whether any cell is still open. */
static bool mark_pattern(strip *s, const knit_pattern *pattern)
{
    uint64_t cells[KNIT_MARK_ROWS];
    uint64_t rows = 0;
    size_t height = s->height;
    fire_mirrors(s, pattern);
    for (size_t row = 0; row < height; row++) {
        cells[row] = s->fired[0][row] | s->fired[1][row] | s->fired[2][row] | s->fired[3][row];
        rows |= (uint64_t)(cells[row] != 0) << row;
    }
    while (rows) {
        size_t row = (size_t)knit_take_bit(&rows);
        uint64_t closed = pattern->drawing_count ? mark_row(s, pattern, row, cells[row]) : 0;
        s->open[row] &= ~(pattern->settings.keep_going ? closed : cells[row]);
    }
    uint64_t open = 0;
    for (size_t row = 0; row < height; row++) {
        open |= s->open[row];
    }
    return open != 0;
}

static void mark_block(strip *s, const knit_job *job, tkn_box cells)
{
    knit_load_pattern_block(&s->block, job, cells);
    int64_t reach = job->pass->border.left;
    for (size_t row = 0; row < s->height; row++) {
        s->open[row] = knit_bit_span(reach, reach + cells.width) &
                       ~knit_masked_bits(&s->block, reach + (int64_t)row);
    }
    bool open = true;
    for (size_t p = 0; open && p < s->block.set->pattern_count; p++) {
        const knit_pattern *pattern = &s->block.set->patterns[p];
        open = knit_is_switched_off(job, pattern) || mark_pattern(s, pattern);
    }
}

/* Leaves the marks of each pattern in order. Their rows count from `top`. */
static void mark_window(const knit_job *job, tkn_box window, int32_t top, marking *found)
{
    const knit_patterns *set = &job->pass->patterns;
    int64_t reach = job->pass->border.left;
    int64_t width = KNIT_WORD_BITS - 2 * reach;
    int64_t columns = knit_max(1, (int64_t)(set->class_count + set->exclusive_count));
    int64_t rows = knit_min(KNIT_PATTERN_WORDS / columns,
                            KNIT_CLASS_WORDS / knit_max(1, (int64_t)set->class_count));
    int64_t height = knit_min(rows - 2 * reach, KNIT_MARK_ROWS);
    strip s;
    for (int64_t y = 0; y < window.height; y += height) {
        s.capacity = found->count < found->capacity ? found->capacity - found->count : 0;
        /* The marks of a single block are in order as they come. */
        s.marks = window.width <= width && s.capacity ? found->marks + found->count : found->spare;
        s.count = 0;
        s.first_row = (uint32_t)(window.y + y - top);
        s.height = (size_t)knit_min(height, window.height - y);
        for (int64_t x = 0; x < window.width; x += width) {
            mark_block(&s, job,
                       (tkn_box){(int32_t)(window.x + x), (int32_t)(window.y + y),
                                 (int32_t)knit_min(width, window.width - x), (int32_t)s.height, 0,
                                 1});
        }
        if (window.width > width && s.count > 0 && s.count <= s.capacity) {
            knit_sort_marks_by_row(s.marks, s.count, s.first_row, found->marks + found->count);
        }
        found->count += s.count;
    }
}

typedef struct listing {
    const knit_job *job;
    int32_t top;
    marking bands[KNIT_MAX_BANDS];
} listing;

static void mark_band(void *user, tkn_box band, size_t index)
{
    listing *l = user;
    marking own = l->bands[index];
    mark_window(l->job, band, l->top, &own);
    l->bands[index] = own;
}

/* Threads count their marks first, so that each knows where its own go. */
static void mark_in_bands(const knit_job *job, tkn_box cells, size_t bands, marking *found)
{
    listing l = {.job = job, .top = cells.y};
    knit_run_bands(&job->request.jobs, cells, mark_band, &l);
    for (size_t i = 0; i < bands; i++) {
        size_t count = l.bands[i].count;
        bool fits = count > 0 && found->count + count <= found->capacity;
        l.bands[i] =
            fits ? (marking){found->marks + found->count, found->spare + found->count, count, 0}
                 : (marking){0};
        found->count += count;
    }
    if (found->count <= found->capacity) {
        knit_run_bands(&job->request.jobs, cells, mark_band, &l);
    }
}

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
    uint32_t whole = job->rules->quarters ? mark.part >> QUARTER_BITS : mark.part;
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
    tkn_sprite of_mirror[MOST_MIRRORS];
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
    marking found = {marks, marks ? marks + room : NULL, room, 0};
    /* Only bands of whole rows keep the marks in order. */
    size_t bands = cells.height < KNIT_MAX_BANDS ? 1 : knit_count_bands(&job->request.jobs, cells);
    if (bands == 1) {
        mark_window(job, cells, cells.y, &found);
    } else {
        mark_in_bands(job, cells, bands, &found);
    }
    list->count += found.count;
    if (!sprites || found.count > room) {
        return;
    }
    knit_sort_marks_by_rank(marks, found.count, job->pass->patterns.pattern_count, found.spare);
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
