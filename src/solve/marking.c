/* Tries each pattern in turn on a block's rows, and leaves a mark for each sprite that is drawn. */
#include "solve/marking.h"

#include "solve/bands.h"
#include "solve/pattern_matcher.h"

enum { STRIP_ROWS = KNIT_MARK_DIGITS };

/* Rows of cells across a window. Their marks wait in the spare room, block after block. */
typedef struct strip {
    knit_pattern_block block;
    knit_stored_mark *marks;
    size_t capacity, count;
    size_t in_row[STRIP_ROWS], *of_digit;
    uint32_t first_row;
    size_t height;
    uint64_t open[STRIP_ROWS]; /* the block's cells that later patterns may still draw in */
    uint64_t fired[KNIT_MOST_MIRRORS][STRIP_ROWS];
} strip;

static void fire_mirrors(strip *s, const knit_pattern *pattern)
{
    const knit_pattern_block *block = &s->block;
    const tkn_pattern *settings = &pattern->settings;
    int64_t top = block->job->pass->border.left;
    uint64_t ends_mirrors = !settings->keep_going || settings->one_mirror ? UINT64_MAX : 0;
    uint64_t untried[STRIP_ROWS];
    size_t height = s->height;
    memcpy(untried, s->open, height * sizeof *untried);
    for (size_t v = 0; v < pattern->variant_count; v++) {
        uint64_t *fired = memcpy(s->fired[v], untried, height * sizeof *untried);
        knit_keep_firing(block, &pattern->variants[v], top, height, fired);
        for (size_t row = 0; row < height; row++) {
            untried[row] &= ~(fired[row] & ends_mirrors);
        }
    }
    for (size_t v = pattern->variant_count; v < KNIT_MOST_MIRRORS; v++) {
        memset(s->fired[v], 0, height * sizeof *untried);
    }
}

/* Marks every part that each mirror draws in some cells. Gives those that a drawing closes. */
static uint64_t mark_drawings(strip *s, const knit_pattern *pattern, size_t row, uint64_t cells,
                              knit_mark mark)
{
    const knit_job *job = s->block.job;
    int split = job->rules->quarters ? KNIT_QUARTER_BITS : 0;
    int64_t y = s->block.area.y + job->pass->border.left + (int64_t)row;
    uint64_t closed = 0;
    while (cells) {
        int bit = knit_take_bit(&cells);
        mark.x = (int32_t)(s->block.area.x + bit);
        for (uint32_t v = 0; v < pattern->variant_count; v++) {
            if (!(s->fired[v][row] >> bit & 1)) {
                continue;
            }
            const knit_drawing *drawing = knit_pick_drawing(job, &pattern->variants[v], mark.x, y);
            closed |= (uint64_t)drawing->closes << bit;
            for (uint32_t i = 0; i < drawing->part_count << split; i++, s->count++) {
                mark.part = (v * KNIT_MAX_PARTS << split) + i;
                if (s->count < s->capacity) {
                    knit_store_mark(&s->marks[s->count], mark);
                }
            }
        }
    }
    return closed;
}

/* The usual case, of one tile in a cell, has no branch that hangs on the terrain. */
static uint64_t mark_row(strip *s, const knit_pattern *pattern, size_t row, uint64_t cells,
                         knit_mark mark)
{
    uint64_t second = s->fired[1][row];
    uint64_t third = s->fired[2][row];
    uint64_t fourth = s->fired[3][row];
    uint64_t twice = (s->fired[0][row] & (second | third | fourth)) | (second & (third | fourth)) |
                     (third & fourth);
    if (!pattern->draws_one_tile || twice || s->block.job->rules->quarters) {
        return mark_drawings(s, pattern, row, cells, mark);
    }
    size_t first = s->count;
    s->count += (size_t)knit_bit_count(cells);
    if (s->count <= s->capacity) {
        int64_t left = s->block.area.x;
        knit_stored_mark *next = s->marks + first;
        for (uint64_t rest = cells; rest;) {
            int bit = knit_take_bit(&rest);
            uint64_t v = ((second | fourth) >> bit & 1) + 2 * ((third | fourth) >> bit & 1);
            mark.x = (int32_t)(left + bit);
            mark.part = (uint32_t)v * KNIT_MAX_PARTS;
            knit_store_mark(next++, mark);
        }
    }
    return pattern->drawings->closes ? cells : 0;
}

/* Gives whether any cell is still open. */
static bool mark_pattern(strip *s, const knit_pattern *pattern)
{
    uint64_t cells[STRIP_ROWS];
    size_t height = s->height;
    fire_mirrors(s, pattern);
    for (size_t row = 0; row < height; row++) {
        cells[row] = s->fired[0][row] | s->fired[1][row] | s->fired[2][row] | s->fired[3][row];
    }
    uint64_t rows = 0;
    for (size_t row = height; pattern->drawing_count > 0 && row-- > 0;) {
        rows = 2 * rows + (cells[row] != 0);
    }
    uint32_t rank = (uint32_t)(s->block.set->pattern_count - 1 - pattern->variants->pattern);
    size_t before = s->count;
    while (rows) {
        size_t row = (size_t)knit_take_bit(&rows);
        size_t first = s->count;
        knit_mark mark = {.rank = rank, .row = s->first_row + (uint32_t)row};
        s->open[row] &= ~mark_row(s, pattern, row, cells[row], mark);
        s->in_row[row] += s->count - first;
    }
    s->of_digit[rank % KNIT_MARK_DIGITS] += s->count - before;
    uint64_t taken = pattern->settings.keep_going ? 0 : UINT64_MAX;
    uint64_t open = 0;
    for (size_t row = 0; row < height; row++) {
        s->open[row] &= ~(cells[row] & taken);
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
static void mark_window(const knit_job *job, tkn_box window, int32_t top, knit_marking *found)
{
    const knit_patterns *set = &job->pass->patterns;
    int64_t reach = job->pass->border.left;
    int64_t width = KNIT_WORD_BITS - 2 * reach;
    int64_t columns = knit_max(1, (int64_t)(set->class_count + set->exclusive_count));
    int64_t rows = knit_min(KNIT_PATTERN_WORDS / columns,
                            KNIT_CLASS_WORDS / knit_max(1, (int64_t)set->class_count));
    int64_t height = knit_min(rows - 2 * reach, STRIP_ROWS);
    strip s;
    s.of_digit = found->of_digit;
    for (int64_t y = 0; y < window.height; y += height) {
        s.capacity = found->count < found->capacity ? found->capacity - found->count : 0;
        /* The marks of a single block are in order as they come. */
        s.marks = window.width <= width && s.capacity ? found->marks + found->count : found->spare;
        s.count = 0;
        memset(s.in_row, 0, sizeof s.in_row);
        s.first_row = (uint32_t)(window.y + y - top);
        s.height = (size_t)knit_min(height, window.height - y);
        for (int64_t x = 0; x < window.width; x += width) {
            mark_block(&s, job,
                       (tkn_box){(int32_t)(window.x + x), (int32_t)(window.y + y),
                                 (int32_t)knit_min(width, window.width - x), (int32_t)s.height, 0,
                                 1});
        }
        if (window.width > width && s.count > 0 && s.count <= s.capacity) {
            knit_sort_marks_by_row(s.marks, s.count, s.first_row, s.in_row,
                                   found->marks + found->count);
        }
        found->count += s.count;
    }
}

typedef struct listing {
    const knit_job *job;
    int32_t top;
    knit_marking bands[KNIT_MAX_BANDS];
} listing;

static void mark_band(void *user, tkn_box band, size_t index)
{
    listing *l = user;
    size_t unused[KNIT_MARK_DIGITS] = {0};
    knit_marking own = l->bands[index];
    own.of_digit = unused;
    mark_window(l->job, band, l->top, &own);
    l->bands[index].count = own.count;
}

/* Threads count their marks first, so that each knows where its own go. */
static void mark_in_bands(const knit_job *job, tkn_box cells, size_t bands, knit_marking *found)
{
    listing l = {.job = job, .top = cells.y};
    knit_run_bands(&job->request.jobs, cells, mark_band, &l);
    for (size_t i = 0; i < bands; i++) {
        size_t count = l.bands[i].count;
        bool fits = count > 0 && found->count + count <= found->capacity;
        l.bands[i] = fits ? (knit_marking){found->marks + found->count, found->spare + found->count,
                                           count, 0, NULL}
                          : (knit_marking){0};
        found->count += count;
    }
    if (found->count <= found->capacity) {
        knit_run_bands(&job->request.jobs, cells, mark_band, &l);
        for (size_t i = 0; i < found->count; i++) {
            found->of_digit[knit_load_mark(&found->marks[i]).rank % KNIT_MARK_DIGITS]++;
        }
    }
}

void knit_mark_cells(const knit_job *job, tkn_box cells, knit_marking *found)
{
    /* Only bands of whole rows keep the marks in order. */
    size_t bands = cells.height < KNIT_MAX_BANDS ? 1 : knit_count_bands(&job->request.jobs, cells);
    if (bands == 1) {
        mark_window(job, cells, cells.y, found);
    } else {
        mark_in_bands(job, cells, bands, found);
    }
}
