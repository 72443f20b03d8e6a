/* Changes terrain until the rules have a drawn tile for all of it. The solver says where a tile is
 * missing, so this serves any scheme.
 *
 * The terrains are ranked along their chains of transitions from a root: the shallowest water, or
 * for cover and clouds, empty. At each fault one cell steps down that ranking, so the work ends. */
#include "rules/compiled.h"
#include "world/stages.h"

#include <string.h>

enum { PATCH = 32, PROBE = 6, UNRANKED = 0, ROOT_RANK = 1, RIVER_RANK = 2, WATER_RANKS = 512 };
enum { NOT_ASKED, THEY_MEET, THEY_CLASH };

typedef struct mender {
    tkn_world *world;
    uint32_t plane;
    bool composes; /* whether any tile may be a saddle that no artist drew */
    uint8_t terrains[KNIT_WORLD_TERRAINS]; /* the root first */
    size_t terrain_count;
    uint16_t ranks[KNIT_WORLD_TERRAINS];
    uint8_t parents[KNIT_WORLD_TERRAINS];
    bool wet[KNIT_WORLD_TERRAINS];
    uint8_t meetings[KNIT_WORLD_TERRAINS][KNIT_WORLD_TERRAINS];
    tkn_plane *probes; /* for each plane */
    bool *stale;       /* for each patch */
    int32_t columns, rows;
    int32_t reach; /* of a changed cell, in tiles */
    tkn_box window;
    uint32_t faults[PATCH]; /* a bit for each tile of the window */
    tkn_tile tiles[PATCH * PATCH];
} mender;

static bool may_be_composed(const mender *m, const knit_pass *pass)
{
    return m->composes && (pass->layer.sites == TKN_SITES_VERTICES || pass->stacked ||
                           pass->matcher == KNIT_BY_COLORS);
}

static bool may_fail(const mender *m, size_t layer)
{
    const knit_pass *pass = &m->world->info.rules->passes[layer];
    return pass->layer.plane == m->plane && !pass->layer.sprites &&
           (pass->has_gaps || may_be_composed(m, pass));
}

static void note_fault(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    (void)set;
    (void)code;
    mender *m = user;
    m->faults[at.y - m->window.y] |= 1U << (at.x - m->window.x);
}

static bool is_composed(const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info;
    return tkn_tile_get_info(rules, tile, &info) && info.pieces[0].clip != TKN_CLIP_NONE;
}

/* The requests here are right by construction, so their results need no check. */
static bool find_faults(mender *m, uint32_t layer, const tkn_plane *planes, tkn_box window)
{
    const tkn_rules *rules = m->world->info.rules;
    tkn_request request = {.tile_layer = layer,
                           .planes = planes,
                           .plane_count = rules->info.plane_count,
                           .window = m->window = window,
                           .seed = m->world->info.seed,
                           .tiles = m->tiles,
                           .capacity = KNIT_COUNT(m->tiles)};
    memset(m->faults, 0, sizeof m->faults);
    tkn_find_gaps(rules, &request, note_fault, m, NULL);
    if (may_be_composed(m, &rules->passes[layer]) && tkn_solve(rules, &request, NULL) == TKN_OK) {
        size_t assembled = 0;
        while (!rules->sheets[assembled].info.assembled) {
            assembled++;
        }
        for (int32_t i = 0; i < window.width * window.height; i++) {
            if (tkn_tile_number(m->tiles[i]) >= rules->sheets[assembled].info.first_tile &&
                is_composed(rules, m->tiles[i])) {
                m->faults[i / window.width] |= 1U << i % window.width;
            }
        }
    }
    uint32_t any = 0;
    for (size_t y = 0; y < PATCH; y++) {
        any |= m->faults[y];
    }
    return any != 0;
}

/* Whether a straight border between two terrains can be drawn. */
static bool can_meet(mender *m, uint8_t a, uint8_t b)
{
    const tkn_rules *rules = m->world->info.rules;
    if (m->meetings[a][b] == NOT_ASKED) {
        uint8_t halves[2][PROBE * PROBE / 2];
        memset(halves[0], a, sizeof halves[0]);
        memset(halves[1], b, sizeof halves[1]);
        for (size_t i = 0; i < rules->info.plane_count; i++) {
            m->probes[i] =
                (tkn_plane){.values = (const uint8_t *)halves, .width = PROBE, .height = PROBE};
        }
        uint32_t faults[PATCH];
        tkn_box window = m->window;
        memcpy(faults, m->faults, sizeof faults);
        bool clash = false;
        for (uint32_t i = 0; !clash && i < rules->info.tile_layer_count; i++) {
            clash = may_fail(m, i) && find_faults(m, i, m->probes, (tkn_box){2, 2, 1, 2, 0, 1});
        }
        memcpy(m->faults, faults, sizeof faults);
        m->window = window;
        m->meetings[a][b] = clash ? THEY_CLASH : THEY_MEET;
    }
    return m->meetings[a][b] == THEY_MEET;
}

static void list_terrain(mender *m, tkn_terrain_id terrain)
{
    if (terrain < KNIT_WORLD_TERRAINS && !memchr(m->terrains, terrain, m->terrain_count)) {
        m->terrains[m->terrain_count++] = (uint8_t)terrain;
    }
}

/* The colours of Wang sets can go between the theme's terrains, even if it does not name them. */
static void list_wang_colors(mender *m)
{
    const tkn_rules *rules = m->world->info.rules;
    for (size_t i = 0; i < rules->info.tile_layer_count; i++) {
        const knit_wang *wang = knit_wang_with_transitions(&rules->passes[i], m->plane);
        for (size_t color = 1; wang && color < wang->color_count; color++) {
            list_terrain(m, wang->terrains[color]);
        }
    }
}

static bool rank_terrains(mender *m)
{
    size_t needed = m->terrain_count;
    list_wang_colors(m);
    uint8_t root = m->terrains[0];
    uint8_t order[KNIT_WORLD_TERRAINS] = {root};
    size_t count = 1;
    m->ranks[root] = ROOT_RANK;
    for (size_t next = 0; next < count; next++) {
        for (size_t i = 0; i < m->terrain_count; i++) {
            uint8_t terrain = m->terrains[i];
            if (m->ranks[terrain] == UNRANKED && can_meet(m, terrain, order[next])) {
                m->ranks[terrain] = (uint16_t)(RIVER_RANK + count);
                m->parents[terrain] = order[next];
                order[count++] = terrain;
            }
        }
    }
    /* Deep water gives way before any land does, and only to shallower water. */
    while (--count > 0) {
        uint8_t terrain = order[count];
        uint8_t parent = m->parents[terrain];
        if (m->wet[terrain]) {
            m->ranks[terrain] += WATER_RANKS;
            m->wet[parent] |= !memchr(m->terrains, parent, needed);
            m->parents[terrain] = m->wet[parent] ? parent : root;
        }
    }
    for (size_t i = 0; i < needed; i++) {
        if (m->ranks[m->terrains[i]] == UNRANKED) {
            const tkn_rules *rules = m->world->info.rules;
            return KNIT_BAD_INPUT(
                m->world->error, "no chain of transitions in the rules leads from \"%s\" to \"%s\"",
                knit_terrain_name(rules, m->terrains[i]), knit_terrain_name(rules, root));
        }
    }
    return true;
}

static void change_cell(mender *m, tkn_point at, uint8_t terrain)
{
    tkn_world *world = m->world;
    size_t cell = knit_index_of(world, at);
    world->planes[m->plane][cell] = terrain;
    if (m->plane == world->theme.land.plane) {
        world->cover[cell] = TKN_EMPTY;
    }
    /* Once there are rivers, only their banks are left to wear away. */
    if (m->wet[terrain] && !world->features[cell] && world->info.river_count > 0) {
        world->features[cell] = TKN_FEATURE_RIVER;
    } else if (m->wet[terrain] && !world->features[cell]) {
        world->features[cell] = TKN_FEATURE_LAKE;
        world->heights[cell] = -1;
    }
    for (int i = 0; i < 4; i++) {
        int32_t x = knit_clamp((at.x + (i % 2 ? m->reach : -m->reach)) / PATCH, 0, m->columns - 1);
        int32_t y = knit_clamp((at.y + (i / 2 ? m->reach : -m->reach)) / PATCH, 0, m->rows - 1);
        m->stale[y * m->columns + x] = true;
    }
}

/* Lowers the highest of the cells that choose a tile, or the tile's own cell if it has one. */
static bool lower_cell(mender *m, tkn_point tile, int32_t across)
{
    const uint8_t *values = m->world->planes[m->plane];
    uint8_t found[9];
    size_t count = 0;
    tkn_point chosen = tile;
    uint8_t high = m->terrains[0];
    uint16_t lowest = UINT16_MAX;
    for (int32_t i = 0; i < across * across; i++) {
        tkn_point at = {tile.x - 1 + i % across, tile.y - 1 + i / across, 0};
        if (knit_in_world(m->world, at)) {
            uint8_t terrain = found[count++] = values[knit_index_of(m->world, at)];
            lowest = (uint16_t)knit_min(lowest, m->ranks[terrain]);
            chosen = m->ranks[terrain] > m->ranks[high] ? at : chosen;
            high = m->ranks[terrain] > m->ranks[high] ? terrain : high;
        }
    }
    if (across == 3 && m->ranks[values[knit_index_of(m->world, tile)]] > lowest) {
        chosen = tile;
        high = values[knit_index_of(m->world, tile)];
    }
    if (m->ranks[high] <= ROOT_RANK) {
        return false;
    }
    uint8_t next = high;
    for (size_t i = 0; i < count; i++) {
        uint16_t rank = m->ranks[found[i]];
        if (rank != UNRANKED && rank < m->ranks[high] && (m->wet[found[i]] || !m->wet[high]) &&
            (next == high || rank > m->ranks[next])) {
            next = found[i];
        }
    }
    change_cell(m, chosen, next != high && can_meet(m, high, next) ? next : m->parents[high]);
    return true;
}

static void mend_patch(mender *m, uint32_t layer, tkn_box window)
{
    const tkn_world *world = m->world;
    bool dual = world->info.rules->passes[layer].layer.sites == TKN_SITES_VERTICES;
    if (!find_faults(m, layer, world->info.planes, window)) {
        return;
    }
    for (int32_t y = 0; y < PATCH; y++) {
        for (int32_t x = 0; x < PATCH && m->faults[y]; x++) {
            if (m->faults[y] >> x & 1 &&
                lower_cell(m, (tkn_point){window.x + x, window.y + y, 0}, dual ? 2 : 3)) {
                /* That may have mended those around it too; the next round will tell. */
                for (int32_t row = y; row < knit_min(y + 3, PATCH); row++) {
                    m->faults[row] &= ~(uint32_t)((uint64_t)31 << x >> 2);
                }
            }
        }
    }
}

static bool mend_plane(mender *m)
{
    const tkn_rules *rules = m->world->info.rules;
    size_t layer_count = rules->info.tile_layer_count;
    if (!rank_terrains(m)) {
        return false;
    }
    for (size_t i = 0; i < layer_count; i++) {
        int32_t reach = may_fail(m, i) ? rules->passes[i].layer.reach + 1 : 0;
        m->reach = knit_clamp(reach, m->reach, PATCH / 2);
    }
    int32_t count = m->columns * m->rows;
    for (bool again = true; again;) {
        again = false;
        for (int32_t i = 0; i < count; i++) {
            tkn_box window = {i % m->columns * PATCH, i / m->columns * PATCH, PATCH, PATCH, 0, 1};
            bool stale = m->stale[i];
            m->stale[i] = false;
            again |= stale;
            for (uint32_t layer = 0; stale && layer < layer_count; layer++) {
                if (may_fail(m, layer)) {
                    mend_patch(m, layer, window);
                }
            }
        }
    }
    return true;
}

static mender *open_mender(tkn_world *world, uint32_t plane, tkn_terrain_id root)
{
    const tkn_rules *rules = world->info.rules;
    mender *m = KNIT_PASSING(world, mender, 1);
    if (!m) {
        return NULL;
    }
    m->world = world;
    m->plane = plane;
    m->composes = rules->info.tiles_per_cell == 1 &&
                  rules->sheets[rules->info.sheet_count - 1].info.assembled;
    m->columns = world->width / PATCH + 1;
    m->rows = world->height / PATCH + 1;
    m->probes = KNIT_PASSING(world, tkn_plane, rules->info.plane_count);
    m->stale = KNIT_PASSING(world, bool, (size_t)m->columns *(size_t)m->rows);
    for (int32_t i = 0; m->stale && i < m->columns * m->rows; i++) {
        m->stale[i] = true;
    }
    list_terrain(m, root);
    return m->probes && m->stale ? m : NULL;
}

bool knit_mend_ground(tkn_world *world)
{
    const tkn_land_theme *land = &world->theme.land;
    const tkn_river_theme *rivers = &world->theme.rivers;
    mender *m = open_mender(world, land->plane, land->water->terrain);
    if (!m) {
        return false;
    }
    for (size_t i = 0; i < land->band_count; i++) {
        list_terrain(m, land->bands[i].terrain);
    }
    for (size_t i = 0; i < land->water_count; i++) {
        list_terrain(m, land->water[i].terrain);
        m->wet[land->water[i].terrain] = true;
    }
    /* A river yields only when all else has, and then becomes the shallows. */
    const tkn_terrain_id courses[] = {rivers->terrain, rivers->mouth};
    for (size_t i = 0; rivers->plane == land->plane && i < KNIT_COUNT(courses); i++) {
        if (courses[i] && !memchr(m->terrains, courses[i], m->terrain_count)) {
            m->ranks[courses[i]] = RIVER_RANK;
            m->parents[courses[i]] = m->terrains[0];
            m->wet[courses[i]] = true;
        }
    }
    return mend_plane(m);
}

bool knit_mend_cover(tkn_world *world)
{
    const tkn_land_theme *land = &world->theme.land;
    if (!knit_has_cover(land)) {
        return true;
    }
    mender *m = open_mender(world, land->cover_plane, TKN_EMPTY);
    for (size_t i = 0; m && i < land->band_count + land->water_count; i++) {
        list_terrain(
            m, (i < land->band_count ? land->bands[i] : land->water[i - land->band_count]).cover);
    }
    return m && mend_plane(m);
}

bool knit_mend_clouds(tkn_world *world)
{
    mender *m = open_mender(world, world->theme.clouds.plane, TKN_EMPTY);
    if (m) {
        list_terrain(m, world->theme.clouds.terrain);
    }
    return m && mend_plane(m);
}
