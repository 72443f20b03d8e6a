/* Patterns as docs/patterns.md describes them, with tileknit's own rolls and noise written out. */
#include "platformer.h"

enum { ROLL_CHANCE = 0, ROLL_DRAWING = 2, ROLL_KINDS = 5, PARTS_PER_MIRROR = 4096 };

typedef struct walk {
    scene map;
    uint32_t layer_hash, hashes[PLATFORMER_RULES];
    int x, y;
    tkn_sprite *next;
} walk;

static int64_t between(int64_t from, int64_t to, int position)
{
    int64_t t = (2 * (position % HILL_SIZE) + 1) * (int64_t)32768 / HILL_SIZE;
    int64_t curve = t * t * (196608 - 2 * t) >> 32;
    return (from * (65536 - curve) + to * curve) >> 16;
}

static bool is_on_hill(const walk *w)
{
    uint32_t column = (uint32_t)w->x / HILL_SIZE;
    int64_t across[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t row = hash_step(hash_step(w->layer_hash, 0), (uint32_t)w->y / HILL_SIZE + i);
        across[i] = between(hash_step(row, column) >> 16, hash_step(row, column + 1) >> 16, w->x);
    }
    return between(across[0], across[1], w->y) >= 32768;
}

static uint32_t roll(const walk *w, int rule, int kind)
{
    return hash_step(hash_step(hash_step(w->hashes[rule], (uint32_t)kind), (uint32_t)w->y),
                     (uint32_t)w->x);
}

static bool fires(const walk *w, const plain_pattern *pattern, int rule, int across, int down)
{
    for (int i = 0; i < pattern->test_count; i++) {
        plain_test test = pattern->tests[i];
        unsigned terrain = terrain_near(&w->map, w->x + test.dx * across, w->y + test.dy * down);
        if (!(test.terrains >> terrain & 1)) {
            return false;
        }
    }
    return w->x % pattern->modulo_x == 0 &&
           (pattern->chance == 1 || roll(w, rule, ROLL_CHANCE) < pattern->chance * 4294967296.0) &&
           (!pattern->on_hills || is_on_hill(w));
}

static void draw(walk *w, const plain_pattern *pattern, int rule, int mirror, tkn_tile flips)
{
    int drawing = 0;
    if (pattern->drawings > 1) {
        uint32_t hash = roll(w, rule, ROLL_DRAWING + (int)tkn_tile_transform(flips) * ROLL_KINDS);
        while (is_past_share(hash, (drawing + 1.0) / pattern->drawings)) {
            drawing++;
        }
    }
    for (int i = 0; i < pattern->parts; i++) {
        *w->next++ = (tkn_sprite){
            .tile = (tkn_tile)((rule * MOST_DRAWINGS + drawing) * MOST_PARTS + i + 1) | flips,
            .x = w->x,
            .y = w->y,
            .dy = flips & TKN_FLIP_Y ? i * PART_HEIGHT : -i * PART_HEIGHT,
            .pattern = (uint32_t)rule,
            .part = (uint32_t)(mirror * PARTS_PER_MIRROR + i),
            .opacity = 1};
    }
}

static void visit_cell(walk *w, const plain_pattern *patterns)
{
    for (int rule = 0; rule < PLATFORMER_RULES; rule++) {
        const plain_pattern *pattern = &patterns[rule];
        int mirror = 0;
        for (int flip_y = 0; flip_y <= pattern->flip_y; flip_y++) {
            for (int flip_x = 0; flip_x <= pattern->flip_x; flip_x++, mirror++) {
                if (!fires(w, pattern, rule, 1 - 2 * flip_x, 1 - 2 * flip_y)) {
                    continue;
                }
                draw(w, pattern, rule, mirror,
                     (flip_x ? TKN_FLIP_X : 0) | (flip_y ? TKN_FLIP_Y : 0));
                if (!pattern->keep_going) {
                    return;
                }
            }
        }
    }
}

size_t run_textbook_patterns(const plain_pattern patterns[PLATFORMER_RULES], const scene *map,
                             tkn_sprite *sprites)
{
    walk w = {.map = *map, .layer_hash = hash_layer(), .next = sprites};
    for (int rule = 0; rule < PLATFORMER_RULES; rule++) {
        w.hashes[rule] = hash_step(w.layer_hash, hash_name(patterns[rule].name));
    }
    for (w.y = 0; w.y < map->size; w.y++) {
        for (w.x = 0; w.x < map->size; w.x++) {
            visit_cell(&w, patterns);
        }
    }
    return (size_t)(w.next - sprites);
}
