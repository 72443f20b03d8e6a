#include "solve/pattern_matcher.h"

#include "base/hash.h"
#include "base/ldtk_dice.h"
#include "base/noise.h"

static const double roll_range = 4294967296.0;

static inline uint32_t row_of_rolls(const knit_job *job, const knit_variant *variant, int which,
                                    int64_t y)
{
    uint32_t state = knit_hash(job->seed_hash, job->pass->patterns.patterns[variant->pattern].salt);
    /* A pattern has one chance at a cell, however many of its mirrors fit. */
    uint32_t number =
        (uint32_t)(which + (which > KNIT_ROLL_RANK ? variant->transform * KNIT_ROLL_COUNT : 0));
    return knit_hash(knit_hash(state, number), (uint32_t)y);
}

static inline uint32_t roll_at(const knit_job *job, const knit_variant *variant, int which,
                               int64_t x, int64_t y)
{
    return knit_hash(row_of_rolls(job, variant, which, y), (uint32_t)x);
}

uint32_t knit_roll_below(const knit_job *job, const knit_variant *variant, int which, int64_t x,
                         int64_t y, uint32_t count)
{
    if (job->pass->patterns.dice == TKN_DICE_OWN) {
        return (uint32_t)((uint64_t)roll_at(job, variant, which, x, y) * count >> 32);
    }
    uint32_t seed = job->plain_seed + job->pass->patterns.patterns[variant->pattern].settings.id;
    if (which == KNIT_ROLL_JITTER_Y) {
        seed++;
    } else if (which != KNIT_ROLL_CHANCE && job->pass->patterns.dice == TKN_DICE_LDTK) {
        seed += (variant->transform & KNIT_FLIP_X ? 1U : 0) +
                (variant->transform & KNIT_FLIP_Y ? 2U : 0);
    }
    return knit_ldtk_roll(seed, x, y) % count;
}

const knit_drawing *knit_roll_drawing(const knit_job *job, const knit_variant *variant, int64_t x,
                                      int64_t y)
{
    const knit_pattern *pattern = &job->pass->patterns.patterns[variant->pattern];
    if (job->pass->patterns.dice != TKN_DICE_OWN) {
        return &pattern->drawings[knit_roll_below(job, variant, KNIT_ROLL_DRAWING, x, y,
                                                  (uint32_t)pattern->drawing_count)];
    }
    /* As knit_choose does, but with no branch to mispredict. */
    int32_t roll = (int32_t)(roll_at(job, variant, KNIT_ROLL_DRAWING, x, y) >> 1);
    size_t passed = 0;
    for (size_t i = 0; i + 1 < pattern->drawing_count; i++) {
        passed += roll > pattern->choices[i].last;
    }
    return &pattern->drawings[passed];
}

uint64_t knit_masked_bits(const knit_pattern_block *block, int64_t row)
{
    const tkn_context *context = block->job->context;
    int64_t y = context ? block->area.y + row - context->masked.y : -1;
    if (y < 0 || y >= context->masked.height || !context->mask) {
        return 0;
    }
    int64_t left = block->area.x - context->masked.x;
    uint64_t bits = 0;
    for (int64_t x = knit_max(left, 0);
         x < knit_min(left + block->area.width, context->masked.width); x++) {
        bits |= (uint64_t)(context->mask[y * context->masked.width + x] != 0) << (x - left);
    }
    return bits;
}

static uint64_t site_bits(const knit_pattern_block *block, const knit_pattern_test *test,
                          knit_site site, int64_t row)
{
    int dx = (int)site.dx;
    uint64_t bits = block->words[test->class_index * block->area.height + row + site.dy];
    bits = dx >= 0 ? bits >> dx : bits << -dx;
    bits = test->negate ? ~bits : bits;
    if (test->off_map == KNIT_ASK_THE_PLANE) {
        return bits;
    }
    const knit_source *source = &block->job->sources[block->set->classes[test->class_index].source];
    int64_t y = block->area.y + row + site.dy;
    uint64_t inside = y < source->y.start || y >= source->y.end
                          ? 0
                          : knit_bit_span(source->x.start - block->area.x - dx,
                                          source->x.end - block->area.x - dx);
    return test->off_map == KNIT_PASS_OFF_MAP ? bits | ~inside : bits & inside;
}

uint64_t knit_test_bits(const knit_pattern_block *block, const knit_pattern_test *test, int64_t row)
{
    if (test->site.dx == test->odd_site.dx && test->site.dy == test->odd_site.dy) {
        return site_bits(block, test, test->site, row);
    }
    uint64_t odd = block->set->odd_columns ? 0xAAAAAAAAAAAAAAAAU >> (block->area.x & 1)
                                           : 0 - (uint64_t)((block->area.y + row) & 1);
    return (site_bits(block, test, test->site, row) & ~odd) |
           (site_bits(block, test, test->odd_site, row) & odd);
}

static bool lies_on_map(const knit_pattern_block *block, const knit_pattern_test *test)
{
    const knit_source *source = &block->job->sources[block->set->classes[test->class_index].source];
    knit_area area = block->area;
    return area.x >= source->x.start && area.x + area.width <= source->x.end &&
           area.y >= source->y.start && area.y + area.height <= source->y.end;
}

/* One test at a time down all the rows, in a loop that compilers vectorise. Gives whether any
 * cell is left. */
static bool keep_fitting(const knit_pattern_block *block, const knit_variant *variant,
                         int64_t first_row, size_t rows, uint64_t *restrict cells)
{
    uint64_t any = UINT64_MAX;
    for (size_t i = 0; any && i < variant->test_count; i++) {
        const knit_pattern_test *test = &variant->tests[i];
        knit_site site = test->site;
        any = 0;
        if (site.dx != test->odd_site.dx || site.dy != test->odd_site.dy ||
            (test->off_map != KNIT_ASK_THE_PLANE && !lies_on_map(block, test))) {
            for (size_t row = 0; row < rows; row++) {
                cells[row] &=
                    cells[row] ? knit_test_bits(block, test, first_row + (int64_t)row) : 0;
                any |= cells[row];
            }
            continue;
        }
        const uint64_t *restrict words =
            &block->words[test->class_index * block->area.height + first_row + site.dy];
        int right = (int)knit_max(site.dx, 0);
        int left = (int)knit_max(-site.dx, 0);
        uint64_t flip = test->negate ? UINT64_MAX : 0;
        for (size_t row = 0; row < rows; row++) {
            cells[row] &= (words[row] >> right << left) ^ flip;
            any |= cells[row];
        }
    }
    return any != 0;
}

static bool on_modulo(const tkn_pattern *gates, int64_t x, int64_t y)
{
    x -= gates->phase_x;
    y -= gates->phase_y;
    if (gates->stagger == TKN_STAGGER_ROWS && knit_floor_divide(y, gates->modulo_y) % 2 != 0) {
        x += gates->stagger_by ? gates->stagger_by : gates->modulo_x / 2;
    } else if (gates->stagger == TKN_STAGGER_COLUMNS &&
               knit_floor_divide(x, gates->modulo_x) % 2 != 0) {
        y += gates->stagger_by ? gates->stagger_by : gates->modulo_y / 2;
    }
    return (gates->modulo_x == 1 || x % gates->modulo_x == 0) &&
           (gates->modulo_y == 1 || y % gates->modulo_y == 0);
}

/* Each of these gates takes some cells of row y, as bits from the block's left, and gives those
 * that pass. */
static uint64_t pass_modulo(const knit_pattern_block *block, const tkn_pattern *gates, int64_t y,
                            uint64_t cells)
{
    for (uint64_t left = gates->modulo_x > 1 || gates->modulo_y > 1 ? cells : 0; left;) {
        int bit = knit_take_bit(&left);
        cells ^= (uint64_t)!on_modulo(gates, block->area.x + bit, y) << bit;
    }
    return cells;
}

static uint64_t pass_noise(const knit_pattern_block *block, const tkn_noise_gate *noise, int64_t y,
                           uint64_t cells)
{
    if (noise->octaves > 0) {
        uint32_t seed = block->set->dice == TKN_DICE_LDTK_0_5 ? 0 : block->job->plain_seed;
        for (uint64_t left = cells; left;) {
            int bit = knit_take_bit(&left);
            double level =
                knit_ldtk_noise(seed + noise->seed, (double)(block->area.x + bit) * noise->scale,
                                (double)y * noise->scale, noise->octaves);
            cells ^= (uint64_t) !(level >= 0) << bit;
        }
    } else if (noise->size != 0 && cells) {
        knit_noise_row row =
            knit_noise_row_at(knit_hash(block->job->seed_hash, noise->seed), noise->size, y);
        for (uint64_t left = cells; left;) {
            int bit = knit_take_bit(&left);
            double level = (double)knit_noise_along(&row, block->area.x + bit) / KNIT_NOISE_RANGE;
            cells ^= (uint64_t)((level < noise->above) | (level >= noise->below)) << bit;
        }
    }
    return cells;
}

static uint64_t pass_chance(const knit_pattern_block *block, const knit_variant *variant, int64_t y,
                            uint64_t cells)
{
    double chance = block->set->patterns[variant->pattern].settings.chance;
    if (chance >= 1) {
        return cells;
    }
    bool own_dice = block->set->dice == TKN_DICE_OWN;
    double limit = chance * (own_dice ? roll_range : 100);
    uint32_t row = row_of_rolls(block->job, variant, KNIT_ROLL_CHANCE, y);
    for (uint64_t left = cells; left;) {
        int bit = knit_take_bit(&left);
        int64_t x = block->area.x + bit;
        uint32_t roll = own_dice
                            ? knit_hash(row, (uint32_t)x)
                            : knit_roll_below(block->job, variant, KNIT_ROLL_CHANCE, x, y, 100);
        cells ^= (uint64_t)(roll >= limit) << bit;
    }
    return cells;
}

/* The part of the map, along one axis, in the blocks within `radius` of a cell. */
static void span_blocks(const knit_axis *map, int64_t at, int32_t radius, int64_t span[2])
{
    span[0] =
        knit_max(map->start, knit_floor_divide(at - radius, TKN_WITNESS_BLOCK) * TKN_WITNESS_BLOCK);
    span[1] = knit_min(map->end,
                       (knit_floor_divide(at + radius, TKN_WITNESS_BLOCK) + 1) * TKN_WITNESS_BLOCK);
}

static bool has_witnesses(const knit_pattern_block *block, const knit_variant *variant,
                          int32_t radius, int64_t x, int64_t y)
{
    int64_t across[2];
    int64_t down[2];
    span_blocks(&block->job->sources->x, x, radius, across);
    span_blocks(&block->job->sources->y, y, radius, down);
    uint64_t columns = knit_bit_span(across[0] - block->area.x, across[1] - block->area.x);
    bool found = true;
    for (size_t i = 0; found && i < variant->test_count; i++) {
        const knit_pattern_test *test = &variant->tests[i];
        found = !test->needs_witness;
        for (int64_t v = down[0]; !found && v < down[1]; v++) {
            uint64_t bits =
                block->words[test->class_index * block->area.height + v - block->area.y];
            found = ((test->negate ? ~bits : bits) & columns) != 0;
        }
    }
    return found;
}

/* The gates that decide whether a cell is a candidate at all. */
static knit_gate try_place(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                           int64_t y)
{
    const knit_pattern *pattern = &block->set->patterns[variant->pattern];
    const tkn_pattern *gates = &pattern->settings;
    if (knit_is_switched_off(block->job, pattern)) {
        return KNIT_SWITCHED_OFF;
    }
    if (!on_modulo(gates, x, y)) {
        return KNIT_OFF_MODULO;
    }
    if (!pass_noise(block, &gates->noise, y, (uint64_t)1 << (x - block->area.x))) {
        return KNIT_OFF_NOISE;
    }
    if (pattern->witness_radius && !has_witnesses(block, variant, pattern->witness_radius, x, y)) {
        return KNIT_NO_WITNESS;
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

/* Where `words` has a row of an exclusive variant's candidates. */
static size_t candidate_word(const knit_pattern_block *block, size_t exclusive, int64_t row)
{
    return (block->set->class_count + exclusive) * (size_t)block->area.height + (size_t)row;
}

/* The highest hash has the lowest rank. Ranks fall off as waiting times do, so that among
 * patterns with different chances each wins in proportion to its own. */
static double rank_of(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                      int64_t y)
{
    double gap = (roll_range - roll_at(block->job, variant, KNIT_ROLL_RANK, x, y)) / roll_range;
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
        uint64_t near = knit_bit_span(left - b.width + 1, left + a.width);
        for (int64_t v = y + a.y - b.y - b.height + 1; v < y + a.y - b.y + a.height; v++) {
            uint64_t bits = near & block->words[candidate_word(block, e, v - block->area.y)];
            while (bits) {
                int64_t u = block->area.x + knit_take_bit(&bits);
                double rank = rank_of(block, rival, u, v);
                bool earlier = v != y ? v < y : u != x ? u < x : rival->pattern < own->pattern;
                if (rank < own_rank || (rank == own_rank && earlier)) {
                    return KNIT_OUTRANKED;
                }
                chances += block->set->patterns[rival->pattern].settings.chance;
            }
        }
    }
    return roll_at(block->job, own, KNIT_ROLL_CHANCE, x, y) < chances * roll_range ? KNIT_PASSED
                                                                                   : KNIT_UNLUCKY;
}

knit_gate knit_try_gates(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                         int64_t y)
{
    const tkn_pattern *gates = &block->set->patterns[variant->pattern].settings;
    knit_gate gate = try_place(block, variant, x, y);
    if (gate != KNIT_PASSED || gates->exclusive) {
        return gate != KNIT_PASSED ? gate : contest(block, variant, x, y);
    }
    return pass_chance(block, variant, y, (uint64_t)1 << (x - block->area.x)) ? KNIT_PASSED
                                                                              : KNIT_UNLUCKY;
}

static bool has_gates(const knit_pattern *pattern)
{
    const tkn_pattern *gates = &pattern->settings;
    return gates->chance < 1 || gates->modulo_x != 1 || gates->modulo_y != 1 ||
           gates->noise.octaves > 0 || gates->noise.size != 0 || pattern->witness_radius != 0;
}

/* The roll is the cheapest gate, so it goes first here, where no one asks which gate was shut. */
static uint64_t pass_gates(const knit_pattern_block *block, const knit_variant *variant, int64_t y,
                           uint64_t cells)
{
    const knit_pattern *pattern = &block->set->patterns[variant->pattern];
    const tkn_pattern *gates = &pattern->settings;
    if (!gates->exclusive) {
        cells = pass_modulo(block, gates, y, pass_chance(block, variant, y, cells));
        cells = pass_noise(block, &gates->noise, y, cells);
    }
    for (uint64_t left = gates->exclusive || pattern->witness_radius ? cells : 0; left;) {
        int bit = knit_take_bit(&left);
        int64_t x = block->area.x + bit;
        bool passes = gates->exclusive
                          ? contest(block, variant, x, y) == KNIT_PASSED
                          : has_witnesses(block, variant, pattern->witness_radius, x, y);
        cells ^= (uint64_t)!passes << bit;
    }
    return cells;
}

void knit_keep_firing(const knit_pattern_block *block, const knit_variant *variant,
                      int64_t first_row, size_t rows, uint64_t *cells)
{
    const knit_pattern *pattern = &block->set->patterns[variant->pattern];
    if (pattern->settings.exclusive) {
        size_t exclusive = pattern->first_exclusive + (size_t)(variant - pattern->variants);
        for (size_t row = 0; row < rows; row++) {
            cells[row] &= block->words[candidate_word(block, exclusive, first_row) + row];
        }
    } else if (!keep_fitting(block, variant, first_row, rows, cells) || !has_gates(pattern)) {
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        if (cells[row]) {
            cells[row] =
                pass_gates(block, variant, block->area.y + first_row + (int64_t)row, cells[row]);
        }
    }
}

static void load_classes(knit_pattern_block *block, uint32_t plane)
{
    enum { ROWS = 16, ROOM = ROWS * KNIT_WORD_BITS + KNIT_KERNEL_SLACK };
    const knit_job *job = block->job;
    knit_area area = block->area;
    uint16_t terrain[ROOM];
    uint8_t flags[ROOM] = {0};
    for (int64_t first = 0; first < area.height; first += ROWS) {
        int64_t rows = knit_min(ROWS, area.height - first);
        knit_source_fetch(&job->sources[plane],
                          (knit_area){area.x, area.y + first, area.width, rows, 0, 1}, terrain);
        for (size_t i = 0; i < block->set->class_count; i++) {
            if (block->set->classes[i].source != plane) {
                continue;
            }
            knit_classify(job, &job->sources[plane], terrain, block->set->classes[i].has, 0,
                          (size_t)(area.width * rows), flags);
            uint64_t *words = &block->words[i * (size_t)area.height + (size_t)first];
            for (int64_t row = 0; row < rows; row++) {
                words[row] =
                    job->kernels->pack(flags + row * area.width) & knit_bit_span(0, area.width);
            }
        }
    }
}

static void load_derived_classes(knit_pattern_block *block, uint32_t plane)
{
    const knit_job *job = block->job;
    knit_area area = block->area;
    knit_patch *patch = &block->deriving.patch;
    uint8_t flags[KNIT_WORD_BITS + KNIT_KERNEL_SLACK] = {0};
    for (patch->wanted = (knit_area){0}; knit_next_patch(job, plane, area, patch);) {
        knit_area part = patch->wanted;
        for (size_t i = 0; i < block->set->class_count; i++) {
            const knit_pattern_class *each = &block->set->classes[i];
            uint64_t *word =
                &block->deriving.classes[i * (size_t)area.height + (size_t)(part.y - area.y)];
            for (int64_t y = part.y; each->source == plane && y < part.y + part.height;
                 y++, word++) {
                knit_classify(job, &job->sources[plane], patch->values, each->has,
                              knit_patch_index(patch, part.x, y), (size_t)part.width, flags);
                uint64_t bits = job->kernels->pack(flags) & knit_bit_span(0, part.width);
                *word = part.x == area.x ? bits : *word | bits << (part.x - area.x);
            }
        }
    }
}

/* At a cell, only the first of a pattern's mirrors that fits is a candidate. */
static void load_candidates(knit_pattern_block *block, int64_t row)
{
    const knit_source *map = block->job->sources;
    knit_area area = block->area;
    int64_t y = area.y + row;
    uint64_t cells = knit_bit_span(block->set->radius, area.width - block->set->radius) &
                     knit_bit_span(map->x.start - area.x, map->x.end - area.x) &
                     ~knit_masked_bits(block, row);
    uint64_t untried = 0;
    for (size_t e = 0; e < block->set->exclusive_count; e++) {
        const knit_variant *variant = block->set->exclusive[e];
        untried = variant->transform == 0 ? cells : untried;
        uint64_t fits = y >= map->y.start && y < map->y.end ? untried : 0;
        keep_fitting(block, variant, row, 1, &fits);
        uint64_t *word = &block->words[candidate_word(block, e, row)];
        untried &= ~fits;
        for (*word = 0; fits;) {
            int bit = knit_take_bit(&fits);
            *word |= (uint64_t)(try_place(block, variant, area.x + bit, y) == KNIT_PASSED) << bit;
        }
    }
}

void knit_load_pattern_block(knit_pattern_block *block, const knit_job *job, tkn_box cells)
{
    block->job = job;
    block->set = &job->pass->patterns;
    block->area = knit_area_read(job->pass, cells);
    for (uint32_t plane = 0; plane < block->set->plane_count; plane++) {
        if (job->pass->derivations[plane].step_count > 0) {
            load_derived_classes(block, plane);
        } else {
            load_classes(block, plane);
        }
    }
    for (int64_t row = block->set->radius;
         block->set->exclusive_count > 0 && row < block->area.height - block->set->radius; row++) {
        load_candidates(block, row);
    }
}
