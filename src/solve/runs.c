#include "solve/runs.h"

typedef struct wall {
    const knit_block *block;
    const knit_relation *relation;
    uint8_t class_bit;
    int64_t x, y;
} wall;

/* To repeat the nearest cell would make a run endless, so there the map's edge ends it. */
static bool is_cut_off(const knit_axis *axis, int64_t position)
{
    tkn_outside_mode mode = position < axis->start ? axis->before.mode : axis->after.mode;
    return (position < axis->start || position >= axis->end) && mode != TKN_OUTSIDE_WRAP &&
           mode != TKN_OUTSIDE_TERRAIN;
}

static bool is_at(const wall *w, int kind, int dx, int dy)
{
    const knit_block *block = w->block;
    const knit_source *source = block->job->sources;
    int64_t x = w->x + dx;
    int64_t y = w->y + dy;
    size_t index = (size_t)(y - block->area.y) * block->pitch + (size_t)(x - block->area.x);
    tkn_terrain_id terrain = knit_value_at(block->terrain, source->value_size, index);
    return (knit_byte_for(w->relation->is[kind], terrain) & w->class_bit) &&
           !is_cut_off(&source->x, x) && !is_cut_off(&source->y, y);
}

/* The first row that way which is not of the run, or else the last that is looked at. */
static int end_of_run(const wall *w, int step)
{
    int dy = step;
    while (dy * step < TKN_MAX_COLUMN_HEIGHT && is_at(w, KNIT_MATCHES, 0, dy)) {
        dy += step;
    }
    return dy;
}

static bool joins_beside(const wall *w, int dx, int above, int below, bool touches)
{
    bool level = true;
    bool overhangs = touches;
    for (int dy = above; dy <= below && (level || overhangs); dy++) {
        bool matches = is_at(w, KNIT_MATCHES, dx, dy);
        level &= matches == (dy == 0 || is_at(w, KNIT_MATCHES, 0, dy));
        overhangs &= matches || is_at(w, KNIT_BLENDS, dx, dy);
    }
    return level || overhangs;
}

static uint8_t key_of(const wall *w, bool touches)
{
    int above = end_of_run(w, -1);
    int below = end_of_run(w, 1);
    return (uint8_t)((above < -1) << TKN_TOP | (below > 1) << TKN_BOTTOM |
                     joins_beside(w, -1, above, below, touches) << TKN_LEFT |
                     joins_beside(w, 1, above, below, touches) << TKN_RIGHT);
}

void knit_key_runs(const knit_block *block, tkn_box tiles, const uint8_t *members, uint8_t *keys)
{
    const knit_pass *pass = block->job->pass;
    for (int64_t y = tiles.y; y < (int64_t)tiles.y + tiles.height; y++) {
        size_t at = knit_anchor_index(block, (knit_spot){tiles.x, y, tiles.z});
        for (int64_t x = tiles.x; x < (int64_t)tiles.x + tiles.width; x++, at++) {
            const knit_compiled_set *set = pass->members[members[at]].set;
            if (members[at] > 0 && set->runs) {
                size_t index = members[at] - 1U;
                wall w = {block, &pass->relations[index / KNIT_CLASSES_PER_RELATION],
                          (uint8_t)(1U << index % KNIT_CLASSES_PER_RELATION), x, y};
                keys[at] = key_of(&w, set->runs_touch);
            }
        }
    }
}
