/* Turns the patterns that fire into a list of sprites in drawing order. */
#include "base/buffer.h"
#include "base/error.h"
#include "solve/bands.h"
#include "solve/pattern_matcher.h"

static void add_sprite(knit_sprite_list *list, tkn_sprite sprite)
{
    if (list->count++ < list->capacity) {
        list->sprites[list->count - 1] = sprite;
    }
}

static void add_part(const knit_job *job, tkn_sprite sprite, knit_sprite_list *list)
{
    const tkn_rules *rules = job->rules;
    if (!rules->quarters) {
        add_sprite(list, sprite);
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        tkn_sprite piece = sprite;
        int from = knit_move_quarter(tkn_tile_transform(sprite.tile), quarter);
        piece.tile = rules->quarters[(sprite.tile & TKN_TILE_NUMBER_BITS) * 4 + (unsigned)from] |
                     (sprite.tile & ~TKN_TILE_NUMBER_BITS);
        piece.dx += quarter % 2 * rules->info.grid.cell_width / 2;
        piece.dy += quarter / 2 * rules->info.grid.cell_height / 2;
        piece.part = sprite.part * 4 + (unsigned)quarter;
        add_sprite(list, piece);
    }
}

/* Gives whether what it drew closes the cell. */
static bool draw(const knit_pattern_block *block, const knit_variant *variant, int32_t x, int32_t y,
                 knit_sprite_list *list)
{
    const knit_pattern *pattern = &block->set->patterns[variant->pattern];
    const tkn_pattern *settings = &pattern->settings;
    const knit_drawing *drawing = knit_pick_drawing(block, variant, x, y);
    if (!drawing) {
        return false;
    }
    uint32_t across = (uint32_t)(2 * settings->jitter_x + settings->scatter_x + 1);
    uint32_t down = (uint32_t)(2 * settings->jitter_y + settings->scatter_y + 1);
    int32_t jitter_x = (int32_t)knit_roll_below(block, variant, KNIT_ROLL_JITTER_X, x, y, across) -
                       settings->jitter_x;
    int32_t jitter_y = (int32_t)knit_roll_below(block, variant, KNIT_ROLL_JITTER_Y, x, y, down) -
                       settings->jitter_y;
    for (uint32_t i = 0; i < drawing->part_count; i++) {
        int32_t dx = drawing->parts[i].dx + jitter_x;
        int32_t dy = drawing->parts[i].dy + jitter_y;
        /* A tile larger than its cell sticks out up and right, and its mirror the other way. */
        tkn_sprite sprite = {
            .tile = drawing->parts[i].tile | tkn_transform_bits(variant->transform),
            .x = x,
            .y = y,
            .dx = variant->transform & KNIT_FLIP_X ? -dx - block->set->overhang_x : dx,
            .dy = variant->transform & KNIT_FLIP_Y ? block->set->overhang_y - dy : dy,
            .pattern = variant->pattern,
            .part = (uint32_t)(variant - pattern->variants) * KNIT_MAX_PARTS + i,
            .opacity = (float)settings->opacity,
        };
        add_part(block->job, sprite, list);
    }
    return drawing->closes;
}

static void match_row(const knit_pattern_block *block, int64_t row, uint64_t open,
                      knit_sprite_list *list)
{
    int32_t y = (int32_t)(block->area.y + row);
    open &= ~knit_masked_bits(block, row);
    for (size_t p = 0; open && p < block->set->pattern_count; p++) {
        const knit_pattern *pattern = &block->set->patterns[p];
        bool keep_going = pattern->settings.keep_going;
        uint64_t open_to_mirrors = knit_is_switched_off(block->job, pattern) ? 0 : open;
        for (size_t v = 0; open_to_mirrors && v < pattern->variant_count; v++) {
            const knit_variant *variant = &pattern->variants[v];
            uint64_t fits =
                pattern->settings.exclusive
                    ? block->words[knit_candidate_word(block, pattern->first_exclusive + v, row)]
                    : knit_variant_bits(block, variant, row);
            for (fits &= open_to_mirrors; fits;) {
                int bit = knit_take_bit(&fits);
                int32_t x = (int32_t)(block->area.x + bit);
                if (knit_try_gates(block, variant, x, y) == KNIT_PASSED) {
                    bool closes = draw(block, variant, x, y, list) || !keep_going;
                    open &= ~((uint64_t)closes << bit);
                    open_to_mirrors &=
                        ~((uint64_t)(!keep_going || pattern->settings.one_mirror) << bit);
                }
            }
        }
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
    if (list->count <= list->capacity) {
        knit_sort(list->sprites, list->count, sizeof *list->sprites, compare_for_drawing);
    }
}

static void match_window(const knit_job *job, tkn_box window, knit_sprite_list *list)
{
    const knit_patterns *set = &job->pass->patterns;
    int64_t reach = job->pass->border.left;
    int64_t width = KNIT_WORD_BITS - 2 * reach;
    int64_t columns = knit_max(1, (int64_t)(set->class_count + set->exclusive_count));
    int64_t height = knit_min(KNIT_PATTERN_WORDS / columns,
                              KNIT_CLASS_WORDS / knit_max(1, (int64_t)set->class_count)) -
                     2 * reach;
    knit_pattern_block block;
    for (int64_t y = 0; y < window.height; y += height) {
        for (int64_t x = 0; x < window.width; x += width) {
            tkn_box cells = {(int32_t)(window.x + x),
                             (int32_t)(window.y + y),
                             (int32_t)knit_min(width, window.width - x),
                             (int32_t)knit_min(height, window.height - y),
                             0,
                             1};
            knit_load_pattern_block(&block, job, cells);
            for (int64_t row = 0; row < cells.height; row++) {
                match_row(&block, reach + row, knit_bit_span(reach, reach + cells.width), list);
            }
        }
    }
}

typedef struct listing {
    const knit_job *job;
    knit_sprite_list lists[KNIT_MAX_BANDS];
} listing;

static void list_band(void *user, tkn_box band, size_t index)
{
    listing *l = user;
    knit_sprite_list own = l->lists[index];
    match_window(l->job, band, &own);
    l->lists[index] = own;
}

/* Threads count their sprites first, so that each knows where its own go. */
void knit_list_sprites(const knit_job *job, tkn_box cells, knit_sprite_list *list)
{
    const tkn_jobs *jobs = &job->request.jobs;
    cells = knit_box_overlap(cells, job->extent);
    if (knit_box_is_empty(cells)) {
        return;
    }
    size_t bands = knit_count_bands(jobs, cells);
    if (bands == 1) {
        match_window(job, cells, list);
        return;
    }
    listing l = {.job = job};
    knit_run_bands(jobs, cells, list_band, &l);
    for (size_t i = 0; i < bands; i++) {
        size_t count = l.lists[i].count;
        bool fits = list->sprites && list->count + count <= list->capacity;
        l.lists[i] =
            (knit_sprite_list){fits ? list->sprites + list->count : NULL, fits ? count : 0, 0};
        list->count += count;
    }
    if (list->count <= list->capacity) {
        knit_run_bands(jobs, cells, list_band, &l);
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
    knit_order_sprites(&list);
    *count = list.count;
    return TKN_OK;
}
