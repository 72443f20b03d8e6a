/* The window is cut into blocks that fit the stack and the first-level cache. A block and its
 * border lie in one flat array, so each step is a single long row however narrow the window is;
 * the keys that fall on the border are computed and never read. */
#include "solve/stencil_matcher.h"

#include "base/rect.h"

enum { BLOCK_VALUES = 8256, PADDED_VALUES = BLOCK_VALUES + KNIT_KERNEL_SLACK };

typedef struct block {
    union {
        uint8_t bytes[PADDED_VALUES];
        uint16_t wide[BLOCK_VALUES / 2];
    } terrain;
    uint8_t is[PADDED_VALUES];
    uint8_t own[PADDED_VALUES]; /* what each cell seeks, and afterwards its row of the table */
    uint8_t keys[PADDED_VALUES];
} block;

knit_area knit_stencil_area(const knit_pass *pass, tkn_rect window)
{
    int64_t left = 0;
    int64_t top = 0;
    int64_t right = 0;
    int64_t bottom = 0;
    for (int bit = 0; bit < KNIT_KEY_BITS; bit++) {
        left = knit_min(left, pass->tests[bit].site.dx);
        right = knit_max(right, pass->tests[bit].site.dx);
        top = knit_min(top, pass->tests[bit].site.dy);
        bottom = knit_max(bottom, pass->tests[bit].site.dy);
    }
    return (knit_area){window.x + left, window.y + top, window.width + right - left,
                       window.height + bottom - top};
}

static void classify(const knit_kernels *kernels, const knit_source *source, const block *b,
                     knit_terrain_table table, size_t first, size_t count, uint8_t *classes)
{
    if (source->value_size == 1) {
        kernels->classify(table, b->terrain.bytes + first, count, classes);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        classes[i] = table.bytes[knit_min(b->terrain.wide[first + i], table.count - 1)];
    }
}

static void match_block(const knit_pass *pass, const knit_kernels *kernels,
                        const knit_source *source, tkn_rect cells, block *b)
{
    knit_area area = knit_stencil_area(pass, cells);
    size_t fetched = (size_t)(area.width * area.height);
    size_t first = (size_t)((cells.y - area.y) * area.width + (cells.x - area.x));
    size_t count = (size_t)((cells.height - 1) * area.width + cells.width);
    knit_source_fetch(source, area, &b->terrain);
    for (size_t i = 0; i < pass->relation_count; i++) {
        classify(kernels, source, b, pass->relations[i].is, 0, fetched, b->is);
        classify(kernels, source, b, pass->relations[i].seeks, first, count, b->own);
        kernels->key(pass->tests, b->is + first, (ptrdiff_t)area.width, b->own, count, i == 0,
                     b->keys);
    }
    classify(kernels, source, b, pass->row_of, first, count, b->own);
}

void knit_match_stencil(const knit_pass *pass, const knit_kernels *kernels,
                        const knit_source *source, tkn_rect window, knit_run_visitor *visit,
                        void *user)
{
    block b;
    knit_area border = knit_stencil_area(pass, (tkn_rect){0});
    /* Equal blocks, so that the last is never a sliver. */
    int64_t across = ((int64_t)window.width + KNIT_MAX_RUN - 1) / KNIT_MAX_RUN;
    int64_t width = (window.width + across - 1) / across;
    int64_t values = BLOCK_VALUES / (int64_t)source->value_size;
    int64_t height = values / (width + border.width) - border.height;
    for (int64_t y = 0; y < window.height; y += height) {
        for (int64_t x = 0; x < window.width; x += width) {
            tkn_rect cells = {(int32_t)(window.x + x), (int32_t)(window.y + y),
                              (int32_t)knit_min(width, window.width - x),
                              (int32_t)knit_min(height, window.height - y)};
            match_block(pass, kernels, source, cells, &b);
            for (int32_t row = 0; row < cells.height; row++) {
                int64_t start = row * (cells.width + border.width);
                visit(user, &(knit_run){b.own + start, b.keys + start, (size_t)cells.width, cells.x,
                                        cells.y + row});
            }
        }
    }
}
