/* Edits terrain so that colours of a Wang set meet only where they share a tile. */
#include "base/error.h"
#include "rules/compiled.h"

#include <string.h>

/* A value that is neither is as it was painted. */
enum { REPAINTED = 1, SETTLED = 2 };

typedef struct mending {
    tkn_terrain_edit terrain;
    const knit_wang *wang;
    knit_color_graph graph;
    bool wraps_x, wraps_y;
    int32_t radius; /* values this near each other can be on one tile */
    uint8_t *settled;
    size_t waiting[KNIT_MAX_COLORS]; /* unsettled values of each colour */
    size_t changed;
} mending;

static tkn_terrain_id terrain_at(const mending *m, int64_t x, int64_t y)
{
    size_t at = (size_t)y * m->terrain.stride + (size_t)x;
    return m->terrain.values ? m->terrain.values[at] : m->terrain.wide_values[at];
}

static size_t color_at(const mending *m, int64_t x, int64_t y)
{
    return knit_byte_for(m->wang->color_of, terrain_at(m, x, y));
}

static void repaint(mending *m, int64_t x, int64_t y, size_t color)
{
    size_t at = (size_t)y * m->terrain.stride + (size_t)x;
    m->waiting[color_at(m, x, y)]--;
    m->waiting[color]++;
    if (m->terrain.values) {
        m->terrain.values[at] = (uint8_t)m->wang->terrains[color];
    } else {
        m->terrain.wide_values[at] = m->wang->terrains[color];
    }
    uint8_t *state = &m->settled[y * m->terrain.width + x];
    m->changed += *state == 0;
    *state = REPAINTED;
}

static void mend_around(mending *m, int64_t x, int64_t y, size_t color, const int16_t *steps)
{
    int64_t width = m->terrain.width;
    int64_t height = m->terrain.height;
    for (int64_t dy = -m->radius; dy <= m->radius; dy++) {
        for (int64_t dx = -m->radius; dx <= m->radius; dx++) {
            int64_t u = m->wraps_x ? (x + dx + 2 * width) % width : x + dx;
            int64_t v = m->wraps_y ? (y + dy + 2 * height) % height : y + dy;
            if (u < 0 || v < 0 || u >= width || v >= height ||
                m->settled[v * width + u] == SETTLED) {
                continue;
            }
            size_t other = color_at(m, u, v);
            /* A road that is only read as grass belongs to another set, and must not be lost. */
            if (other != color && terrain_at(m, u, v) == m->wang->terrains[other] &&
                steps[other] >= 0 && (size_t)steps[other] != other) {
                repaint(m, u, v, (size_t)steps[other]);
            }
        }
    }
}

/* A fixed terrain outside the map cannot give way, so the map's edge does. */
static void mend_edges(mending *m, const tkn_outside *outside)
{
    const tkn_outside_side sides[] = {outside->top, outside->bottom, outside->left, outside->right};
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        if (sides[i].mode != TKN_OUTSIDE_TERRAIN) {
            continue;
        }
        int16_t steps[KNIT_MAX_COLORS];
        size_t color = knit_byte_for(m->wang->color_of, sides[i].terrain);
        knit_first_steps(m->wang, &m->graph, color, steps);
        bool across = i < 2;
        int64_t beyond = i % 2 == 0 ? -1 : across ? m->terrain.height : m->terrain.width;
        for (int64_t at = 0; at < (across ? m->terrain.width : m->terrain.height); at++) {
            mend_around(m, across ? at : beyond, across ? beyond : at, color, steps);
        }
    }
}

/* The lowest colour that is left stays as it is, and its neighbours give way to it. A value is
 * settled only once, so this ends however the colours are linked. */
static void mend(mending *m, const tkn_plane_description *plane)
{
    int64_t count = (int64_t)m->terrain.width * m->terrain.height;
    for (int64_t i = 0; i < count; i++) {
        m->waiting[color_at(m, i % m->terrain.width, i / m->terrain.width)]++;
    }
    if (plane->sites == TKN_SITES_CELLS) {
        mend_edges(m, &plane->outside);
    }
    for (size_t color = 0; color < m->wang->color_count;) {
        if (m->waiting[color] == 0) {
            color++;
            continue;
        }
        int16_t steps[KNIT_MAX_COLORS];
        knit_first_steps(m->wang, &m->graph, color, steps);
        for (int64_t i = 0; i < count; i++) {
            int64_t x = i % m->terrain.width;
            int64_t y = i / m->terrain.width;
            if (m->settled[i] != SETTLED && color_at(m, x, y) == color) {
                m->settled[i] = SETTLED;
                m->waiting[color]--;
                mend_around(m, x, y, color, steps);
            }
        }
        color = 0;
    }
}

static bool check_terrain(const tkn_rules *rules, tkn_terrain_edit *terrain, tkn_error *error)
{
    if (!rules || terrain->plane >= rules->info.plane_count ||
        !terrain->values == !terrain->wide_values || terrain->width <= 0 || terrain->height <= 0 ||
        (terrain->stride && terrain->stride < (size_t)terrain->width) ||
        (terrain->values && rules->info.terrain_count > UINT8_MAX)) {
        return KNIT_BAD_ARGUMENT(error, "fixing transitions needs rules, one of their planes, and "
                                        "an array wide enough for their terrains");
    }
    terrain->stride = terrain->stride ? terrain->stride : (size_t)terrain->width;
    return true;
}

tkn_status tkn_fix_transitions(const tkn_rules *rules, const tkn_terrain_edit *terrain,
                               size_t *changed, tkn_error *error)
{
    tkn_terrain_edit given;
    if (!knit_read_options(&given, sizeof given, terrain, "tkn_terrain_edit", error) ||
        !check_terrain(rules, &given, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_arena arena = {.allocator = rules->arena.allocator};
    size_t count = (size_t)given.width * (size_t)given.height;
    mending *m = KNIT_NEW(&arena, mending, 1);
    uint8_t *settled = knit_alloc(&arena, (size_t)given.width, (size_t)given.height);
    const tkn_outside *outside = &rules->planes[given.plane].outside;
    size_t total = 0;
    for (size_t i = 0; m && settled && i < rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &rules->passes[i];
        if (pass->matcher != KNIT_BY_COLORS || pass->layer.plane != given.plane ||
            pass->members->set->id.family == TKN_FAMILY_WANG_EDGE) {
            continue;
        }
        *m = (mending){
            .terrain = given,
            .wang = &pass->members->set->wang,
            .wraps_x =
                outside->left.mode == TKN_OUTSIDE_WRAP || outside->right.mode == TKN_OUTSIDE_WRAP,
            .wraps_y =
                outside->top.mode == TKN_OUTSIDE_WRAP || outside->bottom.mode == TKN_OUTSIDE_WRAP,
            .radius = pass->layer.step,
            .settled = memset(settled, 0, count),
        };
        knit_link_colors(m->wang, &m->graph);
        mend(m, &rules->planes[given.plane]);
        total += m->changed;
    }
    tkn_status status = (m && settled) || KNIT_NO_MEMORY(error) ? TKN_OK : TKN_ERROR_MEMORY;
    knit_arena_free(&arena);
    if (changed) {
        *changed = total;
    }
    return status;
}
