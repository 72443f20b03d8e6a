/* Finds the colours around each cell, and from them a Wang set's slot. */
#include "solve/block.h"
#include "solve/matcher.h"

#include <string.h>

enum { BLOCK_VALUES = 6144, WIDEST = 256, REMEMBERED = 64 };

typedef struct matching {
    knit_block block;
    uint16_t terrain[BLOCK_VALUES + KNIT_KERNEL_SLACK];
    uint8_t colors[BLOCK_VALUES + KNIT_KERNEL_SLACK];
    uint64_t codes[WIDEST];
    uint8_t rows[WIDEST + KNIT_KERNEL_SLACK], keys[WIDEST + KNIT_KERNEL_SLACK];
    /* Finding a substitute means looking at every tile, so recent answers are kept. */
    struct {
        uint64_t code;
        uint16_t slot;
    } recent[REMEMBERED];
} matching;

static void read_codes(matching *m, int directions, tkn_point first, size_t count)
{
    const uint8_t *colors[TKN_DIRECTION_COUNT];
    knit_read_row(&m->block, (knit_spot){first.x, first.y, first.z}, count, colors);
    uint64_t *restrict codes = memset(m->codes, 0, count * sizeof *m->codes);
    for (uint64_t left = (uint64_t)directions; left;) {
        int direction = knit_take_bit(&left);
        const uint8_t *restrict row = colors[direction];
        for (size_t x = 0; x < count; x++) {
            codes[x] |= (uint64_t)row[x] << 8 * direction;
        }
    }
}

static void find_slots(matching *m, const knit_wang *wang, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        uint64_t code = m->codes[x];
        size_t place = (size_t)(code * 0xD6E8FEB86659FD93U >> 58);
        if (m->recent[place].code != code) {
            m->recent[place].code = code;
            m->recent[place].slot = knit_wang_slot(wang, code);
        }
        m->rows[x] = (uint8_t)(m->recent[place].slot >> KNIT_KEY_BITS);
        m->keys[x] = (uint8_t)m->recent[place].slot;
    }
}

void knit_match_colors(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user)
{
    const knit_wang *wang = &job->pass->members->set->wang;
    int directions = knit_scheme_directions(wang->scheme) | knit_pose_bit(wang->scheme);
    matching m;
    m.block.job = job;
    m.block.terrain = m.terrain;
    m.block.classes = m.colors;
    /* The empty code has slot 0 in every set, so zeroes are true answers. */
    memset(m.recent, 0, sizeof m.recent);
    for (tkn_box tiles = {0}; knit_next_block(job->pass, window, WIDEST, BLOCK_VALUES, &tiles);) {
        knit_fetch_block(&m.block, tiles);
        knit_classify_block(&m.block, wang->color_of);
        for (int32_t y = 0; y < tiles.height; y++) {
            knit_run run = {.table = &job->pass->table,
                            .rows = m.rows,
                            .keys = m.keys,
                            .codes = m.codes,
                            .count = (size_t)tiles.width,
                            .height = 1,
                            .at = {tiles.x, tiles.y + y, tiles.z}};
            read_codes(&m, directions, run.at, run.count);
            find_slots(&m, wang, run.count);
            visit(user, &run);
        }
    }
}

/* Writes the rows and keys of `count` tiles from `first` on. */
static void read_numbers(knit_block *block, knit_spot first, size_t count, uint8_t *rows,
                         uint8_t *keys)
{
    const knit_color_table *table = &block->job->pass->by_colors;
    const knit_kernels *kernels = block->job->kernels;
    const uint8_t *colors[TKN_DIRECTION_COUNT];
    const uint8_t *digits[TKN_DIRECTION_COUNT];
    knit_read_row(block, first, count, colors);
    for (size_t place = 0; place < table->places; place++) {
        digits[place] = colors[table->directions[place]];
    }
    size_t high = table->row_places;
    kernels->number(digits, high, table->base, count, rows);
    kernels->number(digits + high, table->places - high, table->base, count, keys);
}

void knit_number_colors(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user)
{
    const knit_pass *pass = job->pass;
    _Alignas(64) uint16_t terrain[BLOCK_VALUES + KNIT_KERNEL_SLACK];
    _Alignas(64) uint8_t planes[3][BLOCK_VALUES + KNIT_KERNEL_SLACK];
    knit_block block;
    block.job = job;
    block.terrain = terrain;
    block.classes = planes[0];
    for (tkn_box tiles = {0}; knit_next_block(pass, window, KNIT_MAX_RUN, BLOCK_VALUES, &tiles);) {
        knit_fetch_block(&block, tiles);
        knit_classify_block(&block, pass->members->set->wang.color_of);
        knit_run run = {.table = &pass->by_colors.table,
                        .rows = planes[1],
                        .keys = planes[2],
                        .count = (size_t)tiles.width,
                        .height = (size_t)tiles.height,
                        .pitch = pass->stencil.uniform ? block.pitch : (size_t)tiles.width,
                        .at = {tiles.x, tiles.y, tiles.z}};
        /* With a uniform stencil the block is one long row. */
        size_t together = pass->stencil.uniform ? run.height : 1;
        for (size_t y = 0; y < run.height; y += together) {
            read_numbers(&block, (knit_spot){tiles.x, tiles.y + (int64_t)y, tiles.z},
                         (together - 1) * run.pitch + run.count, planes[1] + y * run.pitch,
                         planes[2] + y * run.pitch);
        }
        visit(user, &run);
    }
}
