#include "solve/block.h"

#include "base/error.h"
#include "grid/mesh/mesh.h"
#include "solve/derive.h"

#include <string.h>

static const uint8_t nothing[2 * KNIT_GATHERED_ROW + KNIT_KERNEL_SLACK];

bool knit_next_block(const knit_pass *pass, tkn_box window, int64_t widest, int64_t values,
                     tkn_box *tiles)
{
    const knit_border *border = &pass->border;
    int64_t step_x = (pass->stencil.strides[0].advance + 1) / 2;
    int64_t step_y = (pass->stencil.strides[1].advance + 1) / 2;
    int64_t across = border->left + border->right;
    int64_t down = border->top + border->bottom;
    int64_t slices = border->below + 1 + border->above;
    widest = pass->stencil.uniform ? widest : knit_min(widest, KNIT_GATHERED_TILES);
    /* An edit's few tiles would take less time than the divisions below. */
    if (window.width <= widest &&
        (window.width * step_x + across) * (window.height * step_y + down) * slices <= values) {
        bool first = tiles->width == 0;
        *tiles = window;
        return first;
    }
    values /= slices;
    /* A tall border calls for narrow blocks, or there would be room for little else. */
    widest = knit_min(widest, (values / (2 * down + 2 * step_y) - across) / step_x);
    widest = knit_max(widest, 1);
    /* Equal blocks, so that the last is never a sliver. */
    int64_t columns = (window.width + widest - 1) / widest;
    int64_t width = (window.width + columns - 1) / columns;
    int64_t height = (values / (width * step_x + across) - down) / step_y;
    int64_t x = tiles->width ? (int64_t)tiles->x - window.x + width : 0;
    int64_t y = tiles->width ? (int64_t)tiles->y - window.y : 0;
    if (x >= window.width) {
        x = 0;
        y += height;
    }
    if (y >= window.height) {
        return false;
    }
    *tiles = knit_slice_box((tkn_rect){(int32_t)(window.x + x), (int32_t)(window.y + y),
                                       (int32_t)knit_min(width, window.width - x),
                                       (int32_t)knit_min(height, window.height - y)},
                            window.z);
    return true;
}

void knit_fetch_block(knit_block *block, tkn_box tiles)
{
    const knit_job *job = block->job;
    knit_area area = knit_area_read(job->pass, tiles);
    block->area = area;
    block->pitch = (size_t)area.width;
    block->fetched = (size_t)(area.width * area.height * area.depth);
    if (job->pass->derivations->step_count > 0) {
        knit_fetch_derived(job, area, block->terrain);
    } else if (!job->mesh || job->pass->layer.sites == job->pass->layer.terrain_sites) {
        /* On a mesh only a tile's own value is fetched, if it has one. */
        knit_source_fetch(job->sources, area, block->terrain);
    }
}

void knit_classify_block(knit_block *block, knit_terrain_table table)
{
    const knit_job *job = block->job;
    block->table = table;
    if (!job->mesh) {
        knit_classify(job, job->sources, block->terrain, table, 0, block->fetched, block->classes);
    }
}

size_t knit_anchor_index(const knit_block *block, knit_spot tile)
{
    const knit_stride *strides = block->job->pass->stencil.strides;
    knit_area area = block->area;
    int64_t row = (tile.z - area.z) * area.height + knit_anchor(&strides[1], tile.y) - area.y;
    return (size_t)(row * area.width + knit_anchor(&strides[0], tile.x) - area.x);
}

static const uint8_t *at_site(const knit_block *block, size_t anchor, knit_site site)
{
    ptrdiff_t rows = site.dz * (ptrdiff_t)block->area.height + site.dy;
    return block->classes + anchor + rows * (ptrdiff_t)block->pitch + site.dx;
}

static inline void interleave(const uint8_t *restrict even, const uint8_t *restrict odd,
                              size_t advance, size_t pairs, uint8_t *restrict row)
{
    for (size_t i = 0; i < pairs; i++) {
        row[2 * i] = even[i * advance];
        row[2 * i + 1] = odd[i * advance];
    }
}

/* With a constant advance, each of these loops is vectorised. */
static void gather(const uint8_t *const from[2], int32_t advance, size_t count, uint8_t *row)
{
    size_t pairs = (count + 1) / 2;
    if (advance == 1) {
        interleave(from[0], from[1], 1, pairs, row);
    } else if (advance == 2) {
        interleave(from[0], from[1], 2, pairs, row);
    } else {
        interleave(from[0], from[1], 4, pairs, row);
    }
}

static uint8_t prefer(uint8_t a, uint8_t b, tkn_from_cells from_cells)
{
    return (a > b) == (from_cells == TKN_FROM_CELLS_HIGHEST) ? a : b;
}

/* `sites` and `anchors` are those of the row's first two tiles. */
static const uint8_t *read_direction(knit_block *block, const knit_direction_sites *const sites[2],
                                     const size_t anchors[2], size_t count, uint8_t *row)
{
    const knit_stencil *stencil = &block->job->pass->stencil;
    int32_t advance = stencil->strides[0].advance;
    size_t sharing = sites[0]->count ? sites[0]->count : sites[1]->count;
    const uint8_t *rows[KNIT_COUNT(sites[0]->of)];
    rows[0] = nothing;
    uint8_t *spare = block->gathered[TKN_DIRECTION_COUNT];
    for (size_t i = 0, listed = 0; i < sharing; i++) {
        const uint8_t *from[2];
        for (int tile = 0; tile < 2; tile++) {
            from[tile] =
                sites[tile]->count ? at_site(block, anchors[tile], sites[tile]->of[i]) : nothing;
        }
        if (advance != 2 || from[1] != from[0] + 1) {
            gather(from, advance, count, i == 0 ? row : spare);
            from[0] = i == 0 ? row : spare;
        }
        rows[listed++] = from[0];
        if (i > 0 && (from[0] == spare || i + 1 == sharing)) {
            block->job->kernels->prefer(
                rows, listed, stencil->reading.from_cells == TKN_FROM_CELLS_HIGHEST, count, row);
            rows[0] = row;
            listed = 1;
        }
    }
    return rows[0];
}

static void read_on_lattice(knit_block *block, knit_spot first, size_t count, const uint8_t **rows)
{
    const knit_stencil *stencil = &block->job->pass->stencil;
    const int phases[2] = {knit_phase(first.x, first.y), knit_phase(first.x + 1, first.y)};
    const size_t anchors[2] = {
        knit_anchor_index(block, first),
        knit_anchor_index(block, (knit_spot){first.x + 1, first.y, first.z})};
    int pose_bit = knit_shapes[stencil->reading.shape].pose_bit;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        const knit_direction_sites *const sites[2] = {&stencil->sites[phases[0]][direction],
                                                      &stencil->sites[phases[1]][direction]};
        uint8_t *row = block->gathered[direction];
        if (pose_bit >> direction & 1) {
            for (size_t x = 0; x < count; x += 2) {
                row[x] = stencil->poses[phases[0]] ? UINT8_MAX : 0;
                row[x + 1] = stencil->poses[phases[1]] ? UINT8_MAX : 0;
            }
            rows[direction] = row;
        } else {
            rows[direction] = read_direction(block, sites, anchors, count, row);
        }
    }
}

/* `own` stands in past the border, unless some terrain lies there. */
static uint8_t class_on_mesh(const knit_block *block, int32_t index, int32_t own)
{
    const knit_source *source = block->job->sources;
    if (index == KNIT_OFF_MESH && source->y.before.mode == TKN_OUTSIDE_TERRAIN) {
        return knit_byte_for(block->table, source->y.before.terrain);
    }
    uint16_t value = 0;
    knit_source_fetch(source, (knit_area){index == KNIT_OFF_MESH ? own : index, 0, 1, 1, 0, 1},
                      &value);
    return knit_byte_for(block->table, knit_value_at(&value, source->value_size, 0));
}

static uint8_t class_at_place(const knit_block *block, int32_t tile, int32_t place)
{
    const knit_reading *reading = &block->job->pass->stencil.reading;
    const knit_polygons *tiles = &block->job->mesh->of[reading->tiles];
    const int32_t *list = reading->places == KNIT_CORNERS ? tiles->corners : tiles->neighbours;
    int32_t index = list[tiles->starts[tile] + place];
    if (!reading->from_cells) {
        return class_on_mesh(block, index, tile);
    }
    uint8_t chosen = class_on_mesh(block, tile, tile);
    if (reading->places == KNIT_NEIGHBOURS) {
        return prefer(chosen, class_on_mesh(block, index, tile), reading->from_cells);
    }
    const knit_polygons *vertices = &block->job->mesh->of[TKN_SITES_VERTICES];
    for (int32_t i = vertices->starts[index]; i < vertices->starts[index + 1]; i++) {
        chosen =
            prefer(chosen, class_on_mesh(block, vertices->corners[i], tile), reading->from_cells);
    }
    return chosen;
}

static void read_on_mesh(knit_block *block, int32_t first, size_t count, const uint8_t **rows)
{
    const knit_reading *reading = &block->job->pass->stencil.reading;
    int ring[8];
    size_t places = knit_ring(reading->shape, reading->places, 0, ring);
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        rows[direction] = nothing;
    }
    for (size_t place = 0; place < places; place++) {
        uint8_t *row = block->gathered[ring[place]];
        for (size_t i = 0; i < count; i++) {
            row[i] = class_at_place(block, first + (int32_t)i, (int32_t)place);
        }
        rows[ring[place]] = row;
    }
}

void knit_read_row(knit_block *block, knit_spot first, size_t count,
                   const uint8_t *rows[TKN_DIRECTION_COUNT])
{
    const knit_stencil *stencil = &block->job->pass->stencil;
    if (block->job->mesh) {
        read_on_mesh(block, (int32_t)first.x, count, rows);
    } else if (stencil->uniform) {
        size_t anchor = knit_anchor_index(block, first);
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            rows[direction] = at_site(block, anchor, stencil->sites[0][direction].of[0]);
        }
    } else {
        read_on_lattice(block, first, count, rows);
    }
}
