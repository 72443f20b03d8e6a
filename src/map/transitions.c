/* Edits terrain so that colours of a Wang set meet only where they share a tile. */
#include "base/error.h"
#include "grid/contacts.h"
#include "rules/compiled.h"

/* A value stays repainted from one set to the next, so that it is counted once. */
enum { REPAINTED = 1, SETTLED = 2 };

typedef struct mending {
    tkn_terrain_edit terrain;
    tkn_box box;
    tkn_outside outside;
    knit_contacts contacts;
    const knit_wang *wang;
    knit_color_graph graph;
    uint8_t *marks;
    size_t waiting[KNIT_MAX_COLORS]; /* unsettled values of each colour */
    size_t changed;
} mending;

static size_t index_of(const mending *m, tkn_point at, size_t stride)
{
    return ((size_t)at.z * (size_t)m->box.height + (size_t)at.y) * stride + (size_t)at.x;
}

static tkn_point point_of(const mending *m, int64_t index)
{
    int64_t row = index / m->box.width;
    return (tkn_point){(int32_t)(index % m->box.width), (int32_t)(row % m->box.height),
                       (int32_t)(row / m->box.height)};
}

static tkn_terrain_id terrain_at(const mending *m, tkn_point at)
{
    size_t index = index_of(m, at, m->terrain.stride);
    return m->terrain.values ? m->terrain.values[index] : m->terrain.wide_values[index];
}

static size_t color_at(const mending *m, tkn_point at)
{
    return knit_byte_for(m->wang->color_of, terrain_at(m, at));
}

static void repaint(mending *m, tkn_point at, size_t color)
{
    size_t index = index_of(m, at, m->terrain.stride);
    m->waiting[color_at(m, at)]--;
    m->waiting[color]++;
    if (m->terrain.values) {
        m->terrain.values[index] = (uint8_t)m->wang->terrains[color];
    } else {
        m->terrain.wide_values[index] = m->wang->terrains[color];
    }
    uint8_t *marks = &m->marks[index_of(m, at, (size_t)m->box.width)];
    m->changed += !(*marks & REPAINTED);
    *marks |= REPAINTED;
}

/* The colour that a terrain must become beside the one that `steps` start from, or -1. */
static int step_between(const knit_wang *wang, const int16_t *steps, tkn_terrain_id terrain)
{
    size_t color = knit_byte_for(wang->color_of, terrain);
    /* A road that is only read as grass belongs to another set, and must not be lost. */
    return terrain == wang->terrains[color] && (size_t)steps[color] != color ? steps[color] : -1;
}

static const tkn_outside_side *bring_along(int32_t start, int32_t length,
                                           const tkn_outside_side *before,
                                           const tkn_outside_side *after, int32_t *position)
{
    int64_t along = (int64_t)*position - start;
    if (along >= 0 && along < length) {
        return NULL;
    }
    if (before->mode != TKN_OUTSIDE_WRAP && after->mode != TKN_OUTSIDE_WRAP) {
        return along < 0 ? before : after;
    }
    *position = (int32_t)(start + (along % length + length) % length);
    return NULL;
}

/* Wraps a point around the map. Returns NULL if it is then on it, or else the side it is beyond. */
static const tkn_outside_side *bring_onto_map(tkn_box map, const tkn_outside *outside,
                                              tkn_point *at)
{
    const tkn_outside_side *side =
        bring_along(map.z, map.depth, &outside->below, &outside->above, &at->z);
    side = side ? side : bring_along(map.y, map.height, &outside->top, &outside->bottom, &at->y);
    return side ? side : bring_along(map.x, map.width, &outside->left, &outside->right, &at->x);
}

static void give_way(mending *m, tkn_point at, const int16_t *steps)
{
    int step = step_between(m->wang, steps, terrain_at(m, at));
    if (step >= 0 && !(m->marks[index_of(m, at, (size_t)m->box.width)] & SETTLED)) {
        repaint(m, at, (size_t)step);
    }
}

static void mend_around(mending *m, tkn_point at, const int16_t *steps)
{
    for (size_t i = 0, count = knit_list_contacts(&m->contacts, at); i < count; i++) {
        tkn_point other = m->contacts.found[i];
        if (!bring_onto_map(m->box, &m->outside, &other)) {
            give_way(m, other, steps);
        }
    }
}

/* A fixed terrain outside the map cannot give way, so the map's edge does. */
static void mend_edge(mending *m, tkn_point at)
{
    for (size_t i = 0, count = knit_list_contacts(&m->contacts, at); i < count; i++) {
        const tkn_outside_side *side = bring_onto_map(m->box, &m->outside, &m->contacts.found[i]);
        if (side && side->mode == TKN_OUTSIDE_TERRAIN) {
            int16_t steps[KNIT_MAX_COLORS];
            knit_first_steps(m->wang, &m->graph, knit_byte_for(m->wang->color_of, side->terrain),
                             steps);
            give_way(m, at, steps);
        }
    }
}

/* The lowest colour that is left stays as it is, and its neighbours give way to it. A value is
 * settled only once, so this ends however the colours are linked. */
static void mend(mending *m, tkn_sites sites)
{
    int64_t count = (int64_t)m->box.width * m->box.height * m->box.depth;
    for (int64_t i = 0; i < count; i++) {
        m->marks[i] &= REPAINTED;
        m->waiting[color_at(m, point_of(m, i))]++;
    }
    for (int64_t i = 0; i < count && sites == TKN_SITES_CELLS && !m->terrain.mesh; i++) {
        mend_edge(m, point_of(m, i));
    }
    for (size_t color = 0; color < m->wang->color_count;) {
        if (m->waiting[color] == 0) {
            color++;
            continue;
        }
        int16_t steps[KNIT_MAX_COLORS];
        knit_first_steps(m->wang, &m->graph, color, steps);
        for (int64_t i = 0; i < count; i++) {
            if (!(m->marks[i] & SETTLED) && color_at(m, point_of(m, i)) == color) {
                m->marks[i] |= SETTLED;
                m->waiting[color]--;
                mend_around(m, point_of(m, i), steps);
            }
        }
        color = 0;
    }
}

static bool fits_grid(const tkn_rules *rules, const tkn_terrain_edit *terrain)
{
    tkn_grid grid = rules->info.grid;
    grid.mesh = terrain->mesh;
    if (grid.kind != TKN_GRID_MESH) {
        return !terrain->mesh && (terrain->depth <= 1 || grid.kind == TKN_GRID_CUBE);
    }
    tkn_sites sites = rules->planes[terrain->plane].sites;
    return terrain->width == tkn_grid_extent(&grid, sites, sites, (tkn_box){0}).width &&
           terrain->height == 1 && terrain->depth <= 1;
}

static bool check_terrain(const tkn_rules *rules, tkn_terrain_edit *terrain, tkn_error *error)
{
    if (!rules || terrain->plane >= rules->info.plane_count ||
        !terrain->values == !terrain->wide_values || terrain->width <= 0 || terrain->height <= 0 ||
        terrain->depth < 0 || (terrain->stride && terrain->stride < (size_t)terrain->width) ||
        (terrain->values && rules->info.terrain_count > UINT8_MAX) || !fits_grid(rules, terrain)) {
        return KNIT_BAD_ARGUMENT(error, "fixing transitions needs rules, one of their planes, and "
                                        "an array that suits their terrains and their grid");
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
    tkn_box box = knit_box_of((tkn_box){0, 0, given.width, given.height, 0, given.depth});
    size_t rows = (size_t)box.height * (size_t)box.depth;
    mending *m = KNIT_NEW(&arena, mending, 1);
    uint8_t *marks = knit_alloc(&arena, (size_t)box.width, rows);
    const tkn_plane_description *plane = &rules->planes[given.plane];
    tkn_grid grid = rules->info.grid;
    grid.mesh = given.mesh;
    size_t total = 0;
    for (size_t i = 0; m && marks && i < rules->info.tile_layer_count; i++) {
        const knit_wang *wang = knit_wang_with_transitions(&rules->passes[i], given.plane);
        if (!wang) {
            continue;
        }
        *m = (mending){
            .terrain = given, .box = box, .outside = plane->outside, .wang = wang, .marks = marks};
        knit_prepare_contacts(&m->contacts, &grid, plane->sites, KNIT_CORNERS);
        knit_link_colors(wang, &m->graph);
        mend(m, plane->sites);
        total += m->changed;
    }
    tkn_status status = (m && marks) || KNIT_NO_MEMORY(error) ? TKN_OK : TKN_ERROR_MEMORY;
    knit_arena_free(&arena);
    if (changed) {
        *changed = total;
    }
    return status;
}
