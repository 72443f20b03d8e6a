/* Most patterns in an editor are a set of masks in disguise. This finds that set, by trying each
 * neighbourhood of one terrain against those that always give one tile for it. */
#include "formats/editors/flat.h"

#include "rules/compiled.h"

typedef struct probing {
    const knit_pass *pass;
    tkn_terrain_id terrain;
    bool
        on_corners; /* its tiles are drawn half a cell up and left, as those of the dual grid are */
} probing;

static bool is_shifted(const knit_pass *pass, const knit_part *part, int32_t halves)
{
    const tkn_tile_layer *layer = &pass->layer;
    return halves ? layer->offset_x + part->dx == -layer->cell_width / 2 &&
                        layer->offset_y + part->dy == -layer->cell_height / 2
                  : part->dx == 0 && part->dy == 0;
}

static bool is_plain(const probing *p, const knit_pattern *pattern)
{
    const tkn_pattern *s = &pattern->settings;
    bool plain = s->chance >= 1 && s->modulo_x <= 1 && s->modulo_y <= 1 && !s->noise.size &&
                 !s->noise.octaves && !s->jitter_x && !s->jitter_y && !s->scatter_x &&
                 !s->scatter_y &&
                 (!s->switch_number || p->pass->patterns.switches[s->switch_number - 1].on);
    for (size_t i = 0; plain && i < pattern->drawing_count; i++) {
        plain = pattern->drawings[i].part_count == 1 &&
                is_shifted(p->pass, pattern->drawings[i].parts, p->on_corners);
    }
    return plain;
}

static bool fits(const probing *p, const knit_variant *variant, int mask)
{
    for (const knit_pattern_test *test = variant->tests;
         test < variant->tests + variant->test_count; test++) {
        const knit_pattern_class *sought = &p->pass->patterns.classes[test->class_index];
        int x = test->site.dx + 1;
        int y = test->site.dy + 1;
        int size = p->on_corners ? 2 : 3;
        if (sought->source != 0 || x < 0 || y < 0 || x >= size || y >= size) {
            return false;
        }
        int place = y * size + x;
        bool painted =
            p->on_corners ? mask >> place & 1 : place == 4 || mask >> (place - (place > 4)) & 1;
        if ((knit_byte_for(sought->has, painted ? p->terrain : TKN_EMPTY) != 0) == test->negate) {
            return false;
        }
    }
    return true;
}

/* Of tiles that stack, the lowest. */
static const knit_variant *find_winner(const probing *p, int mask)
{
    const knit_patterns *all = &p->pass->patterns;
    const knit_variant *winner = NULL;
    for (const knit_pattern *pattern = all->patterns; pattern < all->patterns + all->pattern_count;
         pattern++) {
        for (size_t i = 0; i < pattern->variant_count && is_plain(p, pattern); i++) {
            if (fits(p, &pattern->variants[i], mask)) {
                winner = pattern->drawing_count > 0 ? &pattern->variants[i] : winner;
                if (!pattern->settings.keep_going ||
                    (pattern->drawing_count > 0 && pattern->drawings->closes)) {
                    return winner;
                }
                break;
            }
        }
    }
    return winner;
}

static bool add_tiles(knit_arena *arena, const knit_pattern *pattern, const knit_variant *variant,
                      knit_flat_tile marked, knit_list *tiles)
{
    size_t first = tiles->count;
    for (size_t i = 0; i < pattern->drawing_count; i++) {
        marked.tile = pattern->drawings[i].parts->tile ^ tkn_transform_bits(variant->transform);
        marked.weight = (double)pattern->choices[i].last - (i ? pattern->choices[i - 1].last : -1);
        /* LDtk weighs a tile by listing it again. */
        knit_flat_tile *same = (knit_flat_tile *)tiles->items + first;
        size_t at = first;
        for (; at < tiles->count && same->tile != marked.tile; at++) {
            same++;
        }
        same = at < tiles->count ? same : KNIT_ADD(arena, tiles, knit_flat_tile);
        if (!same) {
            return false;
        }
        marked.weight += same->weight;
        *same = marked;
    }
    knit_scale_weights(tiles, first);
    return true;
}

bool knit_masks_of_patterns(knit_arena *arena, const struct knit_pass *pass, knit_flat_set *set,
                            bool *used)
{
    const knit_patterns *all = &pass->patterns;
    probing p = {pass, set->terrain, false};
    for (size_t i = 0; i < all->pattern_count; i++) {
        p.on_corners =
            all->patterns[i].drawing_count > 0 && all->patterns[i].drawings->part_count > 0
                ? is_shifted(pass, all->patterns[i].drawings->parts, 1)
                : p.on_corners;
    }
    const knit_variant *winners[KNIT_MASK_COUNT] = {0};
    uint32_t kinds[KNIT_MASK_COUNT] = {0};
    bool has_terrain = false;
    for (int mask = 0; mask < (p.on_corners ? 16 : KNIT_MASK_COUNT); mask++) {
        const knit_variant *winner = winners[mask] = find_winner(&p, mask);
        kinds[mask] = winner ? (winner->pattern + 1) * TKN_MAX_TRANSFORMS + winner->transform : 0;
        has_terrain |= winner && (!p.on_corners || winner != winners[0]);
    }
    set->family = p.on_corners ? TKN_FAMILY_CORNER : knit_simplest_family(set->shape, kinds);
    knit_scheme scheme = {set->family, set->shape};
    set->directions = (uint8_t)knit_scheme_directions(scheme);
    knit_list tiles = {0};
    for (int mask = 0; has_terrain && mask < KNIT_MASK_COUNT; mask++) {
        const knit_variant *winner = winners[mask];
        if (winner && knit_reduce_mask(scheme, mask) == mask) {
            used[winner->pattern] = true;
            if (!add_tiles(arena, &all->patterns[winner->pattern], winner,
                           knit_mark_mask(set, mask), &tiles)) {
                return false;
            }
        }
    }
    set->tiles = tiles.items;
    set->tile_count = tiles.count;
    if (!p.on_corners) {
        return true;
    }
    tkn_tile_layer dual = pass->layer;
    dual.sites = TKN_SITES_VERTICES;
    return (set->layer = knit_copy(arena, &dual, 1, sizeof dual)) != NULL;
}
