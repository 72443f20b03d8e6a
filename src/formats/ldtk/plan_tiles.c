/* Sets of masks and of colours as LDtk rules: one for each tile and its variants, with the most
 * demanding first. Which terrains are drawn and joined is read from the compiled tables. */
#include "base/rect.h"
#include "formats/ldtk/plan.h"
#include "rules/compiled.h"

#include <string.h>

static const tkn_point steps[TKN_DIRECTION_COUNT] = {
    {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {-1, 0, 0}, {1, 0, 0}, {-1, 1, 0}, {0, 1, 0}, {1, 1, 0}};
static const int corners[4] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};

/* A side outranks all diagonals, and the map's edge any sum of colours. */
enum { RANK_OF_A_SIDE = 5, RANK_OF_AN_EDGE = 4096 };

typedef struct planning {
    const knit_ldtk_plan *plan;
    knit_ldtk_sketch *sketch;
    const knit_flat_set *set;
    const knit_pass *pass;
    const knit_wang *wang; /* or NULL */
    knit_ldtk_group *group;
    int32_t outside; /* a terrain, or KNIT_LDTK_NONE where the map extends */
    /* Flags. On corners, `drawn` are those that make a stacked set present. */
    uint8_t *drawn, *joined, *apart;
    /* Either of the last two decides a mask, if rules are in order of how much of it they ask for.
     * It is the shorter, and `instead` is a test that one entry can make in place of the other. */
    bool apart_decides;
    uint8_t *instead;
} planning;

static uint8_t *new_flags(const planning *p)
{
    uint8_t *flags = knit_alloc(p->plan->arena, p->plan->flag_count, 1);
    return flags || KNIT_NO_MEMORY(p->plan->error) ? flags : NULL;
}

static uint8_t *drawn_like(const planning *p, tkn_terrain_id terrain)
{
    knit_terrain_table members = p->pass->member_of;
    uint8_t *flags = new_flags(p);
    for (uint32_t id = 0; flags && id < p->plan->flag_count; id++) {
        flags[id] = members.bytes ? knit_byte_for(members, id) == knit_byte_for(members, terrain)
                                  : id == terrain;
    }
    return flags;
}

static bool classify(planning *p)
{
    tkn_terrain_id own = p->set->terrain;
    p->drawn = drawn_like(p, own);
    p->joined = new_flags(p);
    p->apart = new_flags(p);
    p->instead = new_flags(p);
    size_t joined_count = 0;
    bool ok = p->drawn && p->joined && p->apart && p->instead;
    bool compound = p->set->described->field_count > 0;
    for (uint32_t id = 0; ok && id < p->plan->flag_count; id++) {
        p->joined[id] = compound && p->drawn[id];
        for (size_t i = 0; !compound && i < p->pass->relation_count; i++) {
            const knit_relation *relation = &p->pass->relations[i];
            uint8_t classes = knit_byte_for(relation->is[KNIT_MATCHES], id);
            p->joined[id] |= (classes & (relation->seeks.bytes ? knit_byte_for(relation->seeks, own)
                                                               : KNIT_COVERED)) != 0;
            p->drawn[id] = relation->seeks.bytes ? p->drawn[id] : (classes & KNIT_PRESENT) != 0;
        }
        p->apart[id] = !p->joined[id];
        joined_count += p->joined[id];
    }
    p->apart_decides = ok && p->apart[TKN_EMPTY] && 2 * joined_count > p->plan->flag_count;
    for (uint32_t id = 0; ok && id < p->plan->flag_count; id++) {
        p->instead[id] = id != (p->apart_decides ? TKN_EMPTY : own);
    }
    return ok;
}

static int color_of(const planning *p, tkn_terrain_id terrain)
{
    size_t color = 0;
    while (color + 1 < p->wang->color_count && p->wang->terrains[color] != terrain) {
        color++;
    }
    return (int)color;
}

static uint8_t *colors_between(const planning *p, int lowest, int highest)
{
    uint8_t *flags = new_flags(p);
    for (uint32_t id = 0; flags && id < p->plan->flag_count; id++) {
        int color = knit_byte_for(p->wang->color_of, id);
        flags[id] = color >= lowest && color <= highest;
    }
    return flags;
}

static void set_outside(knit_ldtk_rule *rule, int32_t terrain)
{
    rule->pattern.inside_only = terrain == KNIT_LDTK_NONE;
    rule->pattern.outside =
        (tkn_outside_side){TKN_OUTSIDE_TERRAIN, (tkn_terrain_id)knit_max(terrain, 0)};
}

/* Where the map extends, a cell meets its own terrain beyond the edge. */
static bool add_on_cell(const planning *p, const knit_flat_tile *tile, knit_ldtk_rule rule)
{
    rule.accepts[KNIT_LDTK_MIDDLE] = tile->centre ? p->drawn : drawn_like(p, TKN_EMPTY);
    for (int direction = 0; tile->centre && direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_point step = steps[direction];
        bool counts = p->set->family != TKN_FAMILY_BLOB || !step.x || !step.y ||
                      (tile->colors[step.x < 0 ? TKN_LEFT : TKN_RIGHT] &&
                       tile->colors[step.y < 0 ? TKN_TOP : TKN_BOTTOM]);
        if (counts && p->set->directions >> direction & 1) {
            rule.accepts[knit_ldtk_site(step.x, step.y)] =
                tile->colors[direction] ? p->joined : p->apart;
            bool is_asked = (tile->colors[direction] == TKN_EMPTY) == p->apart_decides;
            rule.rank -= is_asked * (step.x && step.y ? 1 : RANK_OF_A_SIDE);
        }
    }
    set_outside(&rule, p->outside == KNIT_LDTK_NONE ? p->set->terrain : p->outside);
    return rule.accepts[KNIT_LDTK_MIDDLE] && knit_ldtk_add_rule(p->plan, p->group, &rule);
}

/* A side or a corner has the lowest colour of the cells that meet there, so a tile asks each cell
 * to be no lower than the colours that it touches; the other way up for the highest. */
static bool add_on_derived_colors(const planning *p, const knit_flat_tile *tile,
                                  knit_ldtk_rule rule)
{
    bool lowest = p->wang->from_cells != TKN_FROM_CELLS_HIGHEST;
    int top = (int)p->wang->color_count - 1;
    int heights[KNIT_LDTK_SITES] = {0};
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int color = color_of(p, tile->colors[direction]);
        int height = !(p->set->directions >> direction & 1) ? 0 : lowest ? color : top - color;
        for (int i = 0; i < 4; i++) {
            int *least = &heights[knit_ldtk_site(i & 1 ? steps[direction].x : 0,
                                                 i & 2 ? steps[direction].y : 0)];
            *least = height > *least ? height : *least;
        }
        rule.rank -= height;
    }
    bool ok = true;
    for (int site = 0; ok && site < KNIT_LDTK_SITES; site++) {
        if (heights[site] > 0) {
            rule.accepts[site] = lowest ? colors_between(p, heights[site], top)
                                        : colors_between(p, 0, top - heights[site]);
            ok = rule.accepts[site] != NULL;
        }
    }
    set_outside(&rule, p->outside != KNIT_LDTK_NONE ? p->outside
                       : lowest                     ? p->wang->terrains[heights[KNIT_LDTK_MIDDLE]]
                                                    : TKN_EMPTY);
    return ok && knit_ldtk_add_rule(p->plan, p->group, &rule);
}

/* The cell of a tile on the dual grid is the one at its bottom right. */
static int corner_site(const planning *p, int corner)
{
    int first = p->set->layer->terrain_sites == TKN_SITES_VERTICES ? 0 : -1;
    return knit_ldtk_site(first + corner % 2, first + corner / 2);
}

/* Some corner must be the set's own. If it is stacked, that takes a rule for each that may be. */
static bool add_where_present(const planning *p, const knit_ldtk_rule *rule)
{
    bool ok = true;
    bool done = false;
    for (int corner = 0; ok && !done && corner < 4; corner++) {
        knit_ldtk_rule own = *rule;
        const uint8_t **site = &own.accepts[corner_site(p, corner)];
        if (*site == p->joined) {
            *site = p->drawn;
            done = !p->pass->stacked;
            ok = knit_ldtk_add_rule(p->plan, p->group, &own);
        }
    }
    return ok;
}

/* It shows wherever no other rule has drawn, unless every corner is covered. */
static bool add_background(const planning *p, const tkn_pattern *pattern)
{
    bool ok = true;
    for (int corner = 0; ok && corner < 4; corner++) {
        knit_ldtk_rule rule = {.rank = 4 * RANK_OF_AN_EDGE, .pattern = *pattern};
        rule.accepts[corner_site(p, corner)] = p->apart;
        ok = knit_ldtk_add_rule(p->plan, p->group, &rule);
    }
    return ok;
}

/* `edge` has bit 0 for the map's left edge and bit 1 for its top. Where the map extends, the
 * corners beyond it repeat the others, so a later rule for the edge leaves them out. */
static bool add_on_corners(const planning *p, const knit_flat_tile *tile, knit_ldtk_rule rule,
                           int edge)
{
    for (int corner = 0; corner < 4; corner++) {
        tkn_terrain_id terrain = tile->colors[corners[corner]];
        int color = p->wang ? color_of(p, terrain) : terrain != TKN_EMPTY;
        const uint8_t *flags = p->wang ? colors_between(p, color, color)
                               : color ? p->joined
                                       : p->apart;
        if (!flags || terrain != tile->colors[corners[corner | edge]]) {
            return flags != NULL;
        }
        rule.accepts[corner_site(p, corner)] = (corner | edge) == corner ? flags : NULL;
        rule.rank -= color;
    }
    bool is_bare = rule.rank == 0;
    rule.rank = p->apart_decides ? -rule.rank : rule.rank;
    rule.rank += edge * RANK_OF_AN_EDGE;
    bool needs_presence = p->pass->stacked || p->apart_decides;
    if (needs_presence && is_bare) {
        return edge > 0 || add_background(p, &rule.pattern);
    }
    return needs_presence ? add_where_present(p, &rule)
                          : knit_ldtk_add_rule(p->plan, p->group, &rule);
}

static bool add_tile(const planning *p, const knit_flat_tile *tile, knit_ldtk_rule rule)
{
    const tkn_tile_layer *layer = p->set->layer;
    if (layer->sites == TKN_SITES_CELLS && layer->terrain_sites == TKN_SITES_CELLS) {
        return p->wang ? add_on_derived_colors(p, tile, rule) : add_on_cell(p, tile, rule);
    }
    bool on_dual = layer->terrain_sites == TKN_SITES_CELLS;
    set_outside(&rule, on_dual ? p->outside : KNIT_LDTK_NONE);
    bool ok = true;
    for (int edge = 0; ok && edge < (on_dual && p->outside == KNIT_LDTK_NONE ? 4 : 1); edge++) {
        ok = add_on_corners(p, tile, rule, edge);
    }
    return ok;
}

static bool draw_variants(const planning *p, const knit_flat_tile *tiles, size_t count,
                          tkn_pattern *pattern)
{
    const knit_ldtk_sketch *sketch = p->sketch;
    tkn_drawing *drawings = KNIT_NEW(p->plan->arena, tkn_drawing, count);
    tkn_part *parts = KNIT_NEW(p->plan->arena, tkn_part, count);
    *pattern = (tkn_pattern){.name = p->set->name, .drawings = drawings, .drawing_count = count};
    bool ok = (drawings && parts) || KNIT_NO_MEMORY(p->plan->error);
    for (size_t i = 0; ok && i < count; i++) {
        parts[i].dx = sketch->tiles->offset_x - sketch->described->offset_x;
        parts[i].dy = sketch->tiles->offset_y - sketch->described->offset_y -
                      (sketch->sheet.tile_width - sketch->tiles->cell_height);
        drawings[i] = (tkn_drawing){.parts = &parts[i], .part_count = 1, .weight = tiles[i].weight};
        ok = knit_ldtk_place_tile(p->plan, p->sketch, tiles[i].tile, &parts[i].cell);
    }
    return ok;
}

static void warn_of_losses(const planning *p, bool outside_is_alike)
{
    p->sketch->differs_at_edges |=
        p->set->layer->terrain_sites == TKN_SITES_CELLS && p->set->directions &&
        (!outside_is_alike || (p->outside == KNIT_LDTK_NONE && p->set->family == TKN_FAMILY_FULL));
    if (p->wang && p->pass->has_gaps) {
        knit_ldtk_lose(p->plan, p->sketch, p->set->name,
                       "its choice of substitutes, where colours meet that have no tile");
    }
}

bool knit_ldtk_plan_tiles(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                          const knit_flat_set *set)
{
    planning p = {.plan = plan,
                  .sketch = sketch,
                  .set = set,
                  .pass = plan->writer->rules->passes,
                  .group = knit_ldtk_add_group(plan, sketch, set->name)};
    while (&p.pass->layer != set->layer) {
        p.pass++;
    }
    p.wang = knit_is_wang(set->family) ? &p.pass->members->set->wang : NULL;
    warn_of_losses(
        &p, knit_ldtk_outside_of(&plan->writer->ruleset->planes[set->layer->plane], &p.outside));
    bool ok = p.group && (p.wang || classify(&p));
    if (ok && p.wang && p.wang->from_cells == TKN_FROM_CELLS_HIGHEST && !p.wang->draws_empty[0] &&
        set->layer->terrain_sites == TKN_SITES_CELLS) {
        /* Cells with no colour must be kept from the rules that ask for none higher than theirs. */
        ok = add_on_derived_colors(&p, &(knit_flat_tile){0},
                                   (knit_ldtk_rule){.pattern.name = set->name});
    }
    for (size_t first = 0, end = 0; ok && first < set->tile_count; first = end) {
        const knit_flat_tile *tile = &set->tiles[first];
        while (end < set->tile_count && set->tiles[end].centre == tile->centre &&
               memcmp(set->tiles[end].colors, tile->colors, sizeof tile->colors) == 0) {
            end++;
        }
        knit_ldtk_rule rule = {.loose = p.apart_decides ? p.joined : p.apart, .instead = p.instead};
        ok = draw_variants(&p, tile, end - first, &rule.pattern) && add_tile(&p, tile, rule);
    }
    return ok;
}
