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
            knit_run run = {.rows = m.rows,
                            .keys = m.keys,
                            .codes = m.codes,
                            .count = (size_t)tiles.width,
                            .at = {tiles.x, tiles.y + y, tiles.z}};
            read_codes(&m, directions, run.at, run.count);
            find_slots(&m, wang, run.count);
            visit(user, &run);
        }
    }
}
