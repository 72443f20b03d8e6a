#include "solve/pattern_matcher.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/noise.h"
#include "base/rect.h"

enum { WORD_BITS = 64 };

/* Each roll at a cell has its own number, so that none is tied to another. */
enum { ROLL_CHANCE, ROLL_RANK, ROLL_DRAWING, ROLL_JITTER_X, ROLL_JITTER_Y, ROLL_COUNT };

static const double roll_range = 4294967296.0;

static uint32_t roll(const knit_pattern_block *block, const knit_variant *variant, int which,
                     int64_t x, int64_t y)
{
    uint32_t state = knit_hash(block->job->seed_hash, block->set->patterns[variant->pattern].salt);
    /* A pattern has one chance at a cell, however many of its mirrors fit. */
    uint32_t number = (uint32_t)(which + (which > ROLL_RANK ? variant->transform * ROLL_COUNT : 0));
    return knit_hash(knit_hash(knit_hash(state, number), (uint32_t)y), (uint32_t)x);
}

/* Bits `from` up to but not including `to`. */
static uint64_t span(int64_t from, int64_t to)
{
    from = knit_max(from, 0);
    to = knit_min(to, WORD_BITS);
    return from < to ? UINT64_MAX >> (WORD_BITS - (to - from)) << from : 0;
}

/* Takes the lowest bit that is set out of a word, and gives its place. */
static int take_bit(uint64_t *bits)
{
    uint64_t lowest = *bits & (0 - *bits);
    *bits ^= lowest;
#ifdef __GNUC__
    return __builtin_ctzll(lowest);
#else
    return knit_bit_count(lowest - 1);
#endif
}

uint64_t knit_test_bits(const knit_pattern_block *block, const knit_pattern_test *test, int64_t row)
{
    int dx = (int)test->site.dx;
    uint64_t bits = block->words[test->class_index * block->area.height + row + test->site.dy];
    bits = dx >= 0 ? bits >> dx : bits << -dx;
    bits = test->negate ? ~bits : bits;
    if (test->off_map == KNIT_ASK_THE_PLANE) {
        return bits;
    }
    const knit_source *source = &block->job->sources[block->set->classes[test->class_index].source];
    int64_t y = block->area.y + row + test->site.dy;
    uint64_t inside =
        y < source->y.start || y >= source->y.end
            ? 0
            : span(source->x.start - block->area.x - dx, source->x.end - block->area.x - dx);
    return test->off_map == KNIT_PASS_OFF_MAP ? bits | ~inside : bits & inside;
}

uint64_t knit_variant_bits(const knit_pattern_block *block, const knit_variant *variant,
                           int64_t row)
{
    uint64_t bits = UINT64_MAX;
    for (size_t i = 0; bits && i < variant->test_count; i++) {
        bits &= knit_test_bits(block, &variant->tests[i], row);
    }
    return bits;
}

static bool on_modulo(const tkn_pattern *gates, int64_t x, int64_t y)
{
    x -= gates->phase_x;
    y -= gates->phase_y;
    if (gates->stagger == TKN_STAGGER_ROWS && knit_floor_divide(y, gates->modulo_y) % 2 != 0) {
        x += gates->modulo_x / 2;
    } else if (gates->stagger == TKN_STAGGER_COLUMNS &&
               knit_floor_divide(x, gates->modulo_x) % 2 != 0) {
        y += gates->modulo_y / 2;
    }
    return (gates->modulo_x == 1 || x % gates->modulo_x == 0) &&
           (gates->modulo_y == 1 || y % gates->modulo_y == 0);
}

/* The gates that decide whether a cell is a candidate at all. */
static knit_gate try_place(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                           int64_t y)
{
    const tkn_pattern *gates = &block->set->patterns[variant->pattern].settings;
    if (!on_modulo(gates, x, y)) {
        return KNIT_OFF_MODULO;
    }
    if (gates->noise.size > 0) {
        uint32_t seed = knit_hash(block->job->seed_hash, gates->noise.seed);
        double level = (double)knit_value_noise(seed, gates->noise.size, x, y) / KNIT_NOISE_RANGE;
        if (level < gates->noise.above || level >= gates->noise.below) {
            return KNIT_OFF_NOISE;
        }
    }
    const knit_source *map = block->job->sources;
    tkn_rect cells = variant->footprint;
    if (gates->exclusive &&
        (x + cells.x < map->x.start || x + cells.x + cells.width > map->x.end ||
         y + cells.y < map->y.start || y + cells.y + cells.height > map->y.end)) {
        return KNIT_OFF_THE_MAP;
    }
    return gates->chance > 0 ? KNIT_PASSED : KNIT_UNLUCKY;
}

static size_t candidate_word(const knit_pattern_block *block, size_t exclusive, int64_t row)
{
    return (block->set->class_count + exclusive) * (size_t)block->area.height + (size_t)row;
}

/* The highest hash has the lowest rank. Ranks fall off as waiting times do, so that among
 * patterns with different chances each wins in proportion to its own. */
static double rank_of(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                      int64_t y)
{
    double gap = (roll_range - roll(block, variant, ROLL_RANK, x, y)) / roll_range;
    return gap / (2 - gap) / block->set->patterns[variant->pattern].settings.chance;
}

/* A candidate wins with its share of all the chances that overlap it. Keeping the winner with
 * the sum of those chances then gives each pattern the density that it asked for. */
static knit_gate contest(const knit_pattern_block *block, const knit_variant *own, int64_t x,
                         int64_t y)
{
    double own_rank = rank_of(block, own, x, y);
    double chances = 0;
    tkn_rect a = own->footprint;
    for (size_t e = 0; e < block->set->exclusive_count; e++) {
        const knit_variant *rival = block->set->exclusive[e];
        tkn_rect b = rival->footprint;
        int64_t left = x - block->area.x + a.x - b.x;
        uint64_t near = span(left - b.width + 1, left + a.width);
        for (int64_t v = y + a.y - b.y - b.height + 1; v < y + a.y - b.y + a.height; v++) {
            uint64_t bits = near & block->words[candidate_word(block, e, v - block->area.y)];
            while (bits) {
                int64_t u = block->area.x + take_bit(&bits);
                double rank = rank_of(block, rival, u, v);
                bool earlier = v != y ? v < y : u != x ? u < x : rival->pattern < own->pattern;
                if (rank < own_rank || (rank == own_rank && earlier)) {
                    return KNIT_OUTRANKED;
                }
                chances += block->set->patterns[rival->pattern].settings.chance;
            }
        }
    }
    return roll(block, own, ROLL_CHANCE, x, y) < chances * roll_range ? KNIT_PASSED : KNIT_UNLUCKY;
}

knit_gate knit_try_gates(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                         int64_t y)
{
    const tkn_pattern *gates = &block->set->patterns[variant->pattern].settings;
    knit_gate gate = try_place(block, variant, x, y);
    if (gate != KNIT_PASSED || gates->exclusive) {
        return gate != KNIT_PASSED ? gate : contest(block, variant, x, y);
    }
    return gates->chance >= 1 ||
                   roll(block, variant, ROLL_CHANCE, x, y) < gates->chance * roll_range
               ? KNIT_PASSED
               : KNIT_UNLUCKY;
}

static void load_classes(knit_pattern_block *block, uint32_t plane, int64_t row)
{
    const knit_job *job = block->job;
    knit_area area = block->area;
    uint16_t terrain[WORD_BITS + KNIT_KERNEL_SLACK];
    uint8_t flags[WORD_BITS + KNIT_KERNEL_SLACK] = {0};
    knit_source_fetch(&job->sources[plane], (knit_area){area.x, area.y + row, area.width, 1},
                      terrain);
    for (size_t i = 0; i < block->set->class_count; i++) {
        if (block->set->classes[i].source == plane) {
            knit_classify(job, &job->sources[plane], terrain, block->set->classes[i].has, 0,
                          (size_t)area.width, flags);
            block->words[i * (size_t)area.height + (size_t)row] =
                job->kernels->pack(flags) & span(0, area.width);
        }
    }
}

/* At a cell, only the first of a pattern's mirrors that fits is a candidate. */
static void load_candidates(knit_pattern_block *block, int64_t row)
{
    const knit_source *map = block->job->sources;
    knit_area area = block->area;
    int64_t y = area.y + row;
    uint64_t cells = span(block->set->radius, area.width - block->set->radius) &
                     span(map->x.start - area.x, map->x.end - area.x);
    uint64_t untried = 0;
    for (size_t e = 0; e < block->set->exclusive_count; e++) {
        const knit_variant *variant = block->set->exclusive[e];
        untried = variant->transform == 0 ? cells : untried;
        uint64_t fits = y >= map->y.start && y < map->y.end
                            ? untried & knit_variant_bits(block, variant, row)
                            : 0;
        uint64_t *word = &block->words[candidate_word(block, e, row)];
        untried &= ~fits;
        for (*word = 0; fits;) {
            int bit = take_bit(&fits);
            *word |= (uint64_t)(try_place(block, variant, area.x + bit, y) == KNIT_PASSED) << bit;
        }
    }
}

void knit_load_pattern_block(knit_pattern_block *block, const knit_job *job, tkn_rect cells)
{
    block->job = job;
    block->set = &job->pass->patterns;
    block->area = knit_area_read(job->pass, cells);
    for (int64_t row = 0; row < block->area.height; row++) {
        for (uint32_t plane = 0; plane < block->set->plane_count; plane++) {
            load_classes(block, plane, row);
        }
    }
    for (int64_t row = block->set->radius; row < block->area.height - block->set->radius; row++) {
        load_candidates(block, row);
    }
}

typedef struct sprite_list {
    tkn_sprite *sprites;
    size_t capacity, count;
} sprite_list;

static void add_sprite(sprite_list *list, tkn_sprite sprite)
{
    if (list->count++ < list->capacity) {
        list->sprites[list->count - 1] = sprite;
    }
}

static void add_part(const knit_job *job, tkn_sprite sprite, sprite_list *list)
{
    const tkn_rules *rules = job->rules;
    if (!rules->quarters) {
        add_sprite(list, sprite);
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        tkn_sprite piece = sprite;
        int from = knit_move_quarter(knit_transform_of(sprite.tile), quarter);
        piece.tile = rules->quarters[(sprite.tile & TKN_TILE_NUMBER_BITS) * 4 + (unsigned)from] |
                     (sprite.tile & ~TKN_TILE_NUMBER_BITS);
        piece.dx += quarter % 2 * rules->info.cell_width / 2;
        piece.dy += quarter / 2 * rules->info.cell_height / 2;
        piece.part = sprite.part * 4 + (unsigned)quarter;
        add_sprite(list, piece);
    }
}

static int32_t jitter(uint32_t hash, int32_t most)
{
    return (int32_t)((uint64_t)hash * (uint64_t)(2 * most + 1) >> 32) - most;
}

static void draw(const knit_pattern_block *block, const knit_variant *variant, int32_t x, int32_t y,
                 sprite_list *list)
{
    const knit_pattern *pattern = &block->set->patterns[variant->pattern];
    if (pattern->drawing_count == 0) {
        return;
    }
    const knit_choice *choice =
        knit_choose(pattern->choices, roll(block, variant, ROLL_DRAWING, x, y));
    const knit_drawing *drawing = &pattern->drawings[choice - pattern->choices];
    int32_t jitter_x =
        jitter(roll(block, variant, ROLL_JITTER_X, x, y), pattern->settings.jitter_x);
    int32_t jitter_y =
        jitter(roll(block, variant, ROLL_JITTER_Y, x, y), pattern->settings.jitter_y);
    for (uint32_t i = 0; i < drawing->part_count; i++) {
        int32_t dx = drawing->parts[i].dx + jitter_x;
        int32_t dy = drawing->parts[i].dy + jitter_y;
        /* A tile larger than its cell sticks out up and right, and its mirror the other way. */
        tkn_sprite sprite = {
            .tile = drawing->parts[i].tile | knit_transform_bits(variant->transform),
            .x = x,
            .y = y,
            .dx = variant->transform & KNIT_FLIP_X ? -dx - block->set->overhang_x : dx,
            .dy = variant->transform & KNIT_FLIP_Y ? block->set->overhang_y - dy : dy,
            .pattern = variant->pattern,
            .part = (uint32_t)(variant - pattern->variants) * KNIT_MAX_PARTS + i,
        };
        add_part(block->job, sprite, list);
    }
}

static void match_row(const knit_pattern_block *block, int64_t row, uint64_t open,
                      sprite_list *list)
{
    int32_t y = (int32_t)(block->area.y + row);
    for (size_t p = 0; open && p < block->set->pattern_count; p++) {
        const knit_pattern *pattern = &block->set->patterns[p];
        for (size_t v = 0; v < pattern->variant_count; v++) {
            const knit_variant *variant = &pattern->variants[v];
            uint64_t fits =
                pattern->settings.exclusive
                    ? block->words[candidate_word(block, pattern->first_exclusive + v, row)]
                    : knit_variant_bits(block, variant, row);
            for (fits &= open; fits;) {
                int bit = take_bit(&fits);
                int32_t x = (int32_t)(block->area.x + bit);
                if (knit_try_gates(block, variant, x, y) == KNIT_PASSED) {
                    draw(block, variant, x, y, list);
                    open &= pattern->settings.keep_going ? UINT64_MAX : ~(1ULL << bit);
                }
            }
        }
    }
}

static bool drawn_before(const tkn_sprite *a, const tkn_sprite *b)
{
    if (a->pattern != b->pattern) {
        return a->pattern > b->pattern;
    }
    return a->y != b->y ? a->y < b->y : a->x != b->x ? a->x < b->x : a->part < b->part;
}

static void sift_down(tkn_sprite *heap, size_t at, size_t count)
{
    tkn_sprite moving = heap[at];
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && drawn_before(&heap[child], &heap[child + 1]);
        if (!drawn_before(&moving, &heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

/* A heap sort, since qsort may allocate. */
static void sort_sprites(tkn_sprite *sprites, size_t count)
{
    for (size_t i = count / 2; i-- > 0;) {
        sift_down(sprites, i, count);
    }
    while (count-- > 1) {
        tkn_sprite last = sprites[0];
        sprites[0] = sprites[count];
        sprites[count] = last;
        sift_down(sprites, 0, count);
    }
}

static void match_window(const knit_job *job, sprite_list *list)
{
    const knit_patterns *set = &job->pass->patterns;
    int64_t reach = job->pass->layer.reach;
    int64_t width = WORD_BITS - 2 * reach;
    int64_t columns = knit_max(1, (int64_t)(set->class_count + set->exclusive_count));
    int64_t height = KNIT_PATTERN_WORDS / columns - 2 * reach;
    knit_pattern_block block;
    for (int64_t y = 0; y < job->cells.height; y += height) {
        for (int64_t x = 0; x < job->cells.width; x += width) {
            tkn_rect cells = {(int32_t)(job->cells.x + x), (int32_t)(job->cells.y + y),
                              (int32_t)knit_min(width, job->cells.width - x),
                              (int32_t)knit_min(height, job->cells.height - y)};
            knit_load_pattern_block(&block, job, cells);
            for (int64_t row = 0; row < cells.height; row++) {
                match_row(&block, reach + row, span(reach, reach + cells.width), list);
            }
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
    sprite_list list = {sprites, capacity, 0};
    if (!knit_rect_is_empty(job.cells)) {
        match_window(&job, &list);
    }
    if (sprites && list.count <= capacity) {
        sort_sprites(sprites, list.count);
    }
    *count = list.count;
    return TKN_OK;
}
