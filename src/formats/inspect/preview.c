/* A small map for each set with every tile on it. Each tile in turn takes the first place where it
 * agrees with the terrain so far, and the places between are then filled. */
#include "formats/inspect/art_check.h"

#include "base/rect.h"

#include <math.h>

enum { UNDECIDED = TKN_ANY_TERRAIN };

typedef struct patch {
    const knit_flat_set *set;
    int32_t width, height;
    int32_t stride;        /* sites to a cell: 2 where the colours lie between the tiles */
    tkn_terrain_id *sites; /* with a ring around the cells */
    const knit_flat_tile **tiles;
    uint32_t *uses;         /* of each of the set's tiles, and then of `nothing` */
    knit_flat_tile nothing; /* for a place without the terrain */
    size_t choices;         /* the tiles, with `nothing` if it is one */
    int32_t left, top;      /* in the picture, in cells */
} patch;

static const knit_flat_tile *choice_at(const patch *p, size_t index)
{
    return index < p->set->tile_count ? &p->set->tiles[index] : &p->nothing;
}

static tkn_terrain_id *site_at(const patch *p, int32_t x, int32_t y, int place)
{
    return &p->sites[(y * p->stride + place / 3) * (p->width * p->stride + 2) + x * p->stride +
                     place % 3];
}

/* What a tile asks of each of the nine places around its middle. */
static tkn_terrain_id wanted_at(const patch *p, const knit_flat_tile *tile, int place)
{
    if (place == 4) {
        return p->stride == 1 ? tile->centre : UNDECIDED;
    }
    int direction = place - (place > 4);
    bool read = p->set->directions >> direction & 1 && (p->stride == 2 || tile->centre);
    if (p->set->family == TKN_FAMILY_BLOB && place % 2 == 0) {
        read &= tile->colors[place < 4 ? TKN_TOP : TKN_BOTTOM] &&
                tile->colors[place % 3 ? TKN_RIGHT : TKN_LEFT];
    }
    return read ? tile->colors[direction] : UNDECIDED;
}

/* How much terrain a tile would add there, or -1 if it disagrees with what is decided. */
static int cost_of(const patch *p, const knit_flat_tile *tile, int32_t x, int32_t y)
{
    int cost = 0;
    for (int place = 0; place < 9; place++) {
        tkn_terrain_id wanted = wanted_at(p, tile, place);
        tkn_terrain_id there = *site_at(p, x, y, place);
        if (wanted != UNDECIDED && there != UNDECIDED && wanted != there) {
            return -1;
        }
        cost += wanted != UNDECIDED && wanted != TKN_EMPTY && there == UNDECIDED;
    }
    return cost;
}

static bool can_be_filled(const patch *p, int32_t x, int32_t y)
{
    bool can = x < 0 || y < 0 || x >= p->width || y >= p->height || p->tiles[y * p->width + x];
    for (size_t i = p->choices; !can && i-- > 0;) {
        can = cost_of(p, choice_at(p, i), x, y) >= 0;
    }
    return can;
}

/* With `care`, a tile is not placed where it would leave a neighbour with no tile that fits. */
static bool try_tile(patch *p, size_t index, int32_t at, bool care)
{
    int32_t x = at % p->width;
    int32_t y = at / p->width;
    const knit_flat_tile *tile = choice_at(p, index);
    if (p->tiles[at] || cost_of(p, tile, x, y) < 0) {
        return false;
    }
    tkn_terrain_id before[9];
    for (int place = 0; place < 9; place++) {
        tkn_terrain_id *site = site_at(p, x, y, place);
        before[place] = *site;
        *site = *site == UNDECIDED ? wanted_at(p, tile, place) : *site;
    }
    bool ok = true;
    for (int place = 0; ok && care && place < 9; place++) {
        ok = place == 4 || can_be_filled(p, x + place % 3 - 1, y + place / 3 - 1);
    }
    for (int place = 0; !ok && place < 9; place++) {
        *site_at(p, x, y, place) = before[place];
    }
    p->tiles[at] = ok ? tile : NULL;
    p->uses[index] += ok;
    return ok;
}

/* The tile that adds least, and of those the least used. */
static void fill_place(patch *p, int32_t at)
{
    for (int care = 1; care >= 0 && !p->tiles[at]; care--) {
        int64_t tried = -1;
        for (size_t round = 0; round < p->choices && !p->tiles[at] && tried < INT64_MAX; round++) {
            int64_t best = INT64_MAX;
            for (size_t i = 0; i < p->choices; i++) {
                int64_t cost = cost_of(p, choice_at(p, i), at % p->width, at / p->width);
                int64_t rank = cost < 0 ? -1 : cost << 56 | (int64_t)p->uses[i] << 28 | (int64_t)i;
                best = rank > tried && rank < best ? rank : best;
            }
            tried = best;
            if (best < INT64_MAX) {
                try_tile(p, (size_t)(best & 0xFFFFFFF), at, care);
            }
        }
    }
}

static bool start_patch(knit_arena *arena, const knit_flat_set *set, patch *p)
{
    int32_t count = (int32_t)set->tile_count;
    bool shared = knit_has_shared_colors(set);
    bool has_nothing = set->family < TKN_FAMILY_WANG_CORNER && set->family != TKN_FAMILY_FILL;
    *p = (patch){.set = set, .stride = shared ? 2 : 1, .width = (int32_t)sqrt(2.5 * count) + 2};
    for (int32_t i = 0; i < count; i++) {
        bool any = set->tiles[i].centre;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            any |= set->tiles[i].colors[direction] != TKN_EMPTY;
        }
        has_nothing &= any;
    }
    p->choices = set->tile_count + has_nothing;
    /* Room enough even if each tile needs three rows to itself. */
    p->height = 3 * count + 3;
    int32_t across = p->width * p->stride + 2;
    int32_t site_count = across * (p->height * p->stride + 2);
    p->sites = KNIT_NEW(arena, tkn_terrain_id, (size_t)site_count);
    p->tiles = KNIT_NEW(arena, const knit_flat_tile *, (size_t)p->width *(size_t)p->height);
    p->uses = KNIT_NEW(arena, uint32_t, set->tile_count + 1);
    for (int32_t i = 0; p->sites && i < site_count; i++) {
        bool ring = i < across || i % across == 0 || i % across >= across - p->stride;
        p->sites[i] = ring && set->family < TKN_FAMILY_WANG_CORNER ? TKN_EMPTY : UNDECIDED;
    }
    return p->sites && p->tiles && p->uses;
}

static void lay_out(patch *p)
{
    int32_t rows = 0;
    for (size_t i = 0; i < p->set->tile_count; i++) {
        /* Striding through the list keeps the variants of one tile apart. */
        size_t index = i * 104729 % p->set->tile_count;
        bool placed = false;
        for (int care = 1; care >= 0 && !placed; care--) {
            for (int32_t at = 0; at < (rows + 3) * p->width && !placed; at++) {
                placed = try_tile(p, index, at, care);
                rows = placed ? (int32_t)knit_max(rows, at / p->width + 1) : rows;
            }
        }
    }
    p->height = rows + 1;
    for (int32_t at = 0; at < p->height * p->width; at++) {
        fill_place(p, at);
    }
}

bool knit_draw_preview(knit_writer *writer, const knit_renderer *renderer,
                       const knit_flat_set *sets, size_t count, knit_image *picture)
{
    knit_arena *arena = &writer->outputs.arena;
    patch *patches = KNIT_NEW(arena, patch, count);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        if (!patches || !start_patch(arena, &sets[i], &patches[i])) {
            return KNIT_NO_MEMORY(writer->error);
        }
        lay_out(&patches[i]);
        area += (patches[i].width + 1) * (patches[i].height + 1);
    }
    tkn_rect used = {.x = 1, .y = 1}; /* x and y are where the next goes */
    for (patch *p = patches; p < patches + count; p++) {
        if (used.x > 1 && used.x + p->width > sqrt(1.8 * area)) {
            used = (tkn_rect){1, used.height, used.width, used.height};
        }
        p->left = used.x;
        p->top = used.y;
        used.x += p->width + 1;
        used.width = (int32_t)knit_max(used.width, used.x);
        used.height = (int32_t)knit_max(used.height, used.y + p->height + 1);
    }
    int64_t width = renderer->grid.cell_width;
    int64_t height = renderer->grid.cell_height;
    if (!knit_image_new(picture, used.width * width, used.height * height, writer->error)) {
        return false;
    }
    for (const patch *p = patches; p < patches + count; p++) {
        for (int32_t at = 0; at < p->width * p->height; at++) {
            knit_draw_lone_tile(renderer, p->tiles[at] ? p->tiles[at]->tile : TKN_NO_TILE,
                                (p->left + at % p->width) * width,
                                (p->top + at / p->width) * height, picture);
        }
    }
    return true;
}
