/* Finds the colours around each cell, and from them a Wang set's slot. */
#include "solve/matcher.h"

enum { BLOCK_VALUES = 6144, WIDEST = 256, REMEMBERED = 64 };

typedef struct block {
    uint16_t terrain[BLOCK_VALUES + KNIT_KERNEL_SLACK];
    uint8_t colors[BLOCK_VALUES + KNIT_KERNEL_SLACK];
    uint64_t codes[WIDEST];
    uint8_t rows[WIDEST + KNIT_KERNEL_SLACK], keys[WIDEST + KNIT_KERNEL_SLACK];
    /* Finding a substitute means looking at every tile, so recent answers are kept. */
    struct {
        uint64_t code;
        uint16_t slot;
    } recent[REMEMBERED];
} block;

static uint8_t prefer(uint8_t a, uint8_t b, tkn_derive derive)
{
    return (a > b) == (derive == TKN_DERIVE_HIGHEST) ? a : b;
}

/* `at` is the top left of the values that the cell reads. */
static uint64_t read_code(const knit_pass *pass, int directions, const uint8_t *at, ptrdiff_t pitch)
{
    if (!pass->derive && pass->layer.step == 1) {
        return (uint64_t)at[0] << 8 * TKN_TOP_LEFT | (uint64_t)at[1] << 8 * TKN_TOP_RIGHT |
               (uint64_t)at[pitch] << 8 * TKN_BOTTOM_LEFT |
               (uint64_t)at[pitch + 1] << 8 * TKN_BOTTOM_RIGHT;
    }
    const uint8_t *middle = at + pitch + 1;
    uint64_t code = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        if (!(directions >> direction & 1)) {
            continue;
        }
        knit_site site = knit_square_neighbours.sites[direction];
        uint8_t color = middle[site.dy * pitch + site.dx];
        if (pass->derive) {
            /* The cells that share this edge or vertex. */
            color = prefer(prefer(color, middle[0], pass->derive),
                           prefer(middle[site.dx], middle[site.dy * pitch], pass->derive),
                           pass->derive);
        }
        code |= (uint64_t)color << 8 * direction;
    }
    return code;
}

void knit_match_colors(const knit_job *job, tkn_rect window, knit_run_visitor *visit, void *user)
{
    const knit_pass *pass = job->pass;
    const knit_wang *wang = &pass->members->set->wang;
    ptrdiff_t step = pass->layer.step;
    block b;
    /* The empty code has slot 0 in every set, so zeroes are true answers. */
    for (size_t i = 0; i < REMEMBERED; i++) {
        b.recent[i].code = b.recent[i].slot = 0;
    }
    for (tkn_rect cells = {0}; knit_next_block(pass, window, WIDEST, BLOCK_VALUES, &cells);) {
        knit_area area = knit_area_read(pass, cells);
        ptrdiff_t pitch = (ptrdiff_t)area.width;
        knit_source_fetch(job->sources, area, b.terrain);
        knit_classify(job, job->sources, b.terrain, wang->color_of, 0,
                      (size_t)(area.width * area.height), b.colors);
        for (int32_t y = 0; y < cells.height; y++) {
            for (int32_t x = 0; x < cells.width; x++) {
                uint64_t code =
                    read_code(pass, wang->directions, b.colors + (y * pitch + x) * step, pitch);
                size_t place = (size_t)(code * 0xD6E8FEB86659FD93U >> 58);
                if (b.recent[place].code != code) {
                    b.recent[place].code = code;
                    b.recent[place].slot = knit_wang_slot(wang, code);
                }
                b.codes[x] = code;
                b.rows[x] = (uint8_t)(b.recent[place].slot >> KNIT_KEY_BITS);
                b.keys[x] = (uint8_t)b.recent[place].slot;
            }
            visit(user, &(knit_run){.rows = b.rows,
                                    .keys = b.keys,
                                    .codes = b.codes,
                                    .count = (size_t)cells.width,
                                    .x = cells.x,
                                    .y = cells.y + y});
        }
    }
}
