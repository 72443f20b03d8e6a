/* Turns a terrain set into ours. Corners make a Wang set. On cells, a terrain that is always drawn
 * over the same one is a set of masks, which that one joins; where a terrain has tiles for several,
 * all those that meet make a Wang set. */
#include "formats/godot/rules.h"
#include "rules/masks.h"

/* In place of the one terrain that another is drawn over. */
enum { UNSEEN = 0xFFFF, SEVERAL = 0xFFFE };

typedef struct making {
    knit_gd *gd;
    knit_gd_rules *rules;
    const knit_gd_tileset *tileset;
    const knit_gd_terrain_set *set;
    knit_list *sets;
    tkn_shape shape;
    int directions;
    const knit_gd_tile **tiles; /* the set's */
    size_t tile_count, used_count;
    /* By terrain: the one beneath it, and a label shared by all that meet. */
    tkn_terrain_id *beneath, *circle;
} making;

bool knit_gd_fits(const knit_gd_marks *tile, const knit_gd_marks *wanted)
{
    bool fits = tile->centre == wanted->centre;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        fits &= tile->peering[direction] == wanted->peering[direction] ||
                tile->peering[direction] == TKN_ANY_TERRAIN;
    }
    return fits;
}

/* Godot uses a tile of probability 0 where there is no other. */
static double weight_of(const making *m, const knit_gd_tile *tile)
{
    for (size_t i = 0; tile->weight == 0 && i < m->tile_count; i++) {
        if (m->tiles[i]->weight > 0 && knit_gd_fits(&m->tiles[i]->marks, &tile->marks)) {
            return TKN_NONE;
        }
    }
    return tile->weight;
}

static void use(making *m, knit_list *tiles, const knit_gd_tile *tile, knit_gd_marks marks,
                int32_t mask)
{
    tkn_art art = knit_gd_art_of(m->gd, m->rules, tile);
    art.mask = mask;
    art.weight = weight_of(m, tile);
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        art.colors[direction] = m->rules->ids[marks.peering[direction]];
    }
    knit_gd_use *noted = KNIT_GD_ADD(m->gd, &m->rules->uses, knit_gd_use);
    tkn_art *added = KNIT_GD_ADD(m->gd, tiles, tkn_art);
    if (noted && added) {
        *noted = (knit_gd_use){tile, marks, art};
        *added = art;
        m->used_count++;
    }
}

static void add_set(const making *m, tkn_set set, const knit_list *tiles)
{
    tkn_set *added = tiles->count > 0 ? KNIT_GD_ADD(m->gd, m->sets, tkn_set) : NULL;
    if (added) {
        *added = set;
        added->sheet = ((const tkn_art *)tiles->items)->other_sheet - 1;
        added->tiles = set.zones ? NULL : tiles->items;
        added->tile_count = set.zones ? 0 : tiles->count;
    }
}

static tkn_terrain_list only(const making *m, tkn_terrain_id terrain)
{
    return (tkn_terrain_list){&m->rules->ids[terrain], 1};
}

static int directions_with(const making *m, const knit_gd_marks *marks, tkn_terrain_id terrain)
{
    int found = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        found |= (marks->peering[direction] == terrain) << direction;
    }
    return found & m->directions;
}

static tkn_family family_on_cells(const making *m)
{
    return m->set->unreduced            ? TKN_FAMILY_FULL
           : m->directions == UINT8_MAX ? TKN_FAMILY_BLOB
                                        : TKN_FAMILY_EDGE;
}

/* Painting cells never asks for a tile that shows a terrain which lies over its own. */
static bool can_be_painted(const making *m, const knit_gd_tile *tile)
{
    int joined = directions_with(m, &tile->marks, tile->marks.centre);
    bool can = knit_reduce_mask((knit_scheme){family_on_cells(m), m->shape}, joined) == joined;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        can &= knit_gd_rank(m->tileset, tile->marks.peering[direction]) <=
               knit_gd_rank(m->tileset, tile->marks.centre);
    }
    return can;
}

static void join_circles(const making *m, tkn_terrain_id kept, tkn_terrain_id merged)
{
    for (size_t id = m->set->first + 1; kept != merged && id <= m->set->first + m->set->count;
         id++) {
        m->circle[id] = m->circle[id] == merged ? kept : m->circle[id];
    }
}

static void find_what_is_beneath(making *m)
{
    for (size_t i = 0; i < m->tile_count; i++) {
        const knit_gd_marks *marks = &m->tiles[i]->marks;
        int others = can_be_painted(m, m->tiles[i])
                         ? m->directions & ~directions_with(m, marks, marks->centre)
                         : 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            tkn_terrain_id shown = marks->peering[direction];
            tkn_terrain_id *beneath = &m->beneath[marks->centre];
            if (others >> direction & 1) {
                *beneath = *beneath == UNSEEN || *beneath == shown ? shown : SEVERAL;
                join_circles(m, m->circle[marks->centre], m->circle[shown ? shown : marks->centre]);
            }
        }
    }
}

/* The terrains that are drawn over this one, or over those. */
static tkn_terrain_list all_over(const making *m, tkn_terrain_id terrain)
{
    tkn_terrain_id *ids = KNIT_GD_NEW(m->gd, tkn_terrain_id, m->set->count);
    size_t count = 0;
    for (size_t id = m->set->first + 1; ids && id <= m->set->first + m->set->count; id++) {
        tkn_terrain_id under = m->beneath[id];
        while (under && under < SEVERAL && under != terrain) {
            under = m->beneath[under];
        }
        if (under == terrain) {
            ids[count++] = m->rules->ids[id];
        }
    }
    return (tkn_terrain_list){ids, count};
}

/* The simplest family with which the tiles say as much. */
static tkn_family family_of(const making *m, tkn_terrain_id terrain)
{
    int joined = 0;
    for (size_t i = 0; i < m->tile_count; i++) {
        joined |= m->tiles[i]->marks.centre == terrain
                      ? directions_with(m, &m->tiles[i]->marks, terrain)
                      : 0;
    }
    return m->beneath[terrain] == UNSEEN || joined == 0 ? TKN_FAMILY_FILL
           : knit_has_four_sides(m->shape) && joined == (KNIT_LEFT | KNIT_RIGHT)
               ? TKN_FAMILY_HORIZONTAL
               : family_on_cells(m);
}

static void add_masks(making *m, tkn_terrain_id terrain)
{
    knit_scheme scheme = {family_of(m, terrain), m->shape};
    knit_list tiles = {0};
    for (size_t i = 0; i < m->tile_count; i++) {
        const knit_gd_tile *tile = m->tiles[i];
        if (tile->marks.centre == terrain && can_be_painted(m, tile)) {
            int mask = knit_reduce_mask(scheme, directions_with(m, &tile->marks, terrain));
            use(m, &tiles, tile, tile->marks,
                knit_number_of_mask(scheme, &(tkn_bit_values){0}, mask));
        }
    }
    tkn_terrain_list joins =
        scheme.family == TKN_FAMILY_FILL ? (tkn_terrain_list){0} : all_over(m, terrain);
    add_set(m, (tkn_set){.terrains = only(m, terrain), .joins = joins, .family = scheme.family},
            &tiles);
}

static bool is_lone(const making *m, const knit_gd_tile *tile)
{
    return m->set->mode != KNIT_GD_CORNERS && !directions_with(m, &tile->marks, tile->marks.centre);
}

/* A Wang tile has no centre, so the tiles for a cell that joins nothing are a set of rules. */
static void add_lone_tiles(making *m, tkn_terrain_id terrain, tkn_terrain_id over)
{
    knit_list tiles = {0};
    for (size_t i = 0; i < m->tile_count; i++) {
        const knit_gd_tile *tile = m->tiles[i];
        if (tile->marks.centre == terrain &&
            directions_with(m, &tile->marks, over) == m->directions && can_be_painted(m, tile)) {
            use(m, &tiles, tile, tile->marks, 0);
        }
    }
    tkn_rule *rules = tiles.count ? KNIT_GD_NEW(m->gd, tkn_rule, 2) : NULL;
    tkn_zone *zone = rules ? KNIT_GD_NEW(m->gd, tkn_zone, 1) : NULL;
    if (zone) {
        const char *when = m->shape == TKN_SHAPE_HEX        ? "~?~ ~@~ ~?~"
                           : m->shape == TKN_SHAPE_HEX_FLAT ? "~~~ ?@? ~~~"
                                                            : "?~? ~@~ ?~?";
        rules[0] = (tkn_rule){
            .when = when, .tiles = tiles.items, .tile_count = tiles.count, .name = "lone"};
        rules[1] = (tkn_rule){.when = "??? ?@? ???", .name = "not lone"};
        *zone = (tkn_zone){.rules = rules, .rule_count = 2};
        add_set(m,
                (tkn_set){.terrains = only(m, terrain),
                          .touches = only(m, over),
                          .zones = zone,
                          .zone_count = 1},
                &tiles);
    }
}

/* `circle` is 0 for all the set's terrains. */
static void add_wang(making *m, tkn_terrain_id circle)
{
    const knit_gd_terrain_set *set = m->set;
    tkn_terrain_id *colors = KNIT_GD_NEW(m->gd, tkn_terrain_id, set->count);
    size_t count = 0;
    for (int32_t rank = 1; colors && rank <= (int32_t)set->count; rank++) {
        for (size_t id = set->first + 1; id <= set->first + set->count; id++) {
            if (knit_gd_rank(m->tileset, id) == rank && (!circle || m->circle[id] == circle)) {
                colors[count++] = m->rules->ids[id];
            }
        }
    }
    knit_list tiles = {0};
    for (size_t i = 0; i < m->tile_count; i++) {
        const knit_gd_tile *tile = m->tiles[i];
        if (circle ? m->circle[tile->marks.centre] == circle && can_be_painted(m, tile) &&
                         !is_lone(m, tile)
                   : directions_with(m, &tile->marks, TKN_EMPTY) != m->directions) {
            use(m, &tiles, tile, tile->marks, 0);
        }
    }
    tkn_family family = !circle                      ? TKN_FAMILY_WANG_CORNER
                        : m->directions == UINT8_MAX ? TKN_FAMILY_WANG_MIXED
                                                     : TKN_FAMILY_WANG_EDGE;
    add_set(m, (tkn_set){.terrains = {colors, count}, .family = family}, &tiles);
}

static void add_on_cells(making *m)
{
    size_t first = m->set->first + 1;
    size_t end = first + m->set->count;
    bool *mixed = KNIT_GD_NEW(m->gd, bool, end);
    m->beneath = KNIT_GD_NEW(m->gd, tkn_terrain_id, end);
    m->circle = KNIT_GD_NEW(m->gd, tkn_terrain_id, end);
    if (m->gd->failed) {
        return;
    }
    for (size_t id = first; id < end; id++) {
        m->beneath[id] = UNSEEN;
        m->circle[id] = (tkn_terrain_id)id;
    }
    find_what_is_beneath(m);
    for (size_t id = first; id < end; id++) {
        if (m->beneath[id] == SEVERAL && !mixed[m->circle[id]]) {
            mixed[m->circle[id]] = true;
            add_wang(m, m->circle[id]);
        }
    }
    for (size_t id = first; id < end; id++) {
        if (!mixed[m->circle[id]]) {
            add_masks(m, (tkn_terrain_id)id);
        }
        for (size_t over = 0; mixed[m->circle[id]] && over < end; over = over ? over + 1 : first) {
            if (over != id) {
                add_lone_tiles(m, (tkn_terrain_id)id, (tkn_terrain_id)over);
            }
        }
    }
}

/* Godot 3 puts the icon wherever no subtile fits. That is how a 2x2 autotile draws a lone cell, but
 * elsewhere it stands in for missing art, of which we would rather warn. */
static void add_autotile(making *m)
{
    tkn_terrain_id terrain = (tkn_terrain_id)(m->set->first + 1);
    int heeded = 0;
    for (size_t i = 0; i < m->tile_count; i++) {
        heeded |= m->directions & ~directions_with(m, &m->tiles[i]->marks, TKN_ANY_TERRAIN);
    }
    knit_scheme scheme = {!heeded                              ? TKN_FAMILY_FILL
                          : heeded & ~KNIT_SIDES               ? family_on_cells(m)
                          : heeded & ~(KNIT_LEFT | KNIT_RIGHT) ? TKN_FAMILY_EDGE
                                                               : TKN_FAMILY_HORIZONTAL,
                          TKN_SHAPE_SQUARE};
    const knit_gd_tile *icon = knit_gd_find_tile(m->tileset, m->set->icon);
    knit_list tiles = {0};
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        knit_gd_marks wanted = {.centre = terrain};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            wanted.peering[direction] = mask >> direction & 1 ? terrain : TKN_EMPTY;
        }
        bool valid = knit_reduce_mask(scheme, mask) == mask;
        size_t before = tiles.count;
        for (size_t i = 0; valid && i < m->tile_count; i++) {
            if (knit_gd_fits(&m->tiles[i]->marks, &wanted)) {
                use(m, &tiles, m->tiles[i], wanted, mask);
            }
        }
        if (valid && icon && tiles.count == before &&
            (m->rules->numbered || !heeded || (m->set->two_by_two && !(mask & ~KNIT_SIDES)))) {
            use(m, &tiles, icon, wanted, mask);
        }
    }
    add_set(m, (tkn_set){.terrains = only(m, terrain), .family = scheme.family}, &tiles);
}

void knit_gd_describe_set(knit_gd *gd, knit_gd_rules *rules, const knit_gd_terrain_set *set,
                          knit_list *sets)
{
    const knit_gd_tileset *tileset = rules->tileset;
    making m = {.gd = gd,
                .rules = rules,
                .tileset = tileset,
                .set = set,
                .sets = sets,
                .shape = knit_gd_shape_of(tileset->geometry),
                .tiles = KNIT_GD_NEW(gd, const knit_gd_tile *, tileset->tiles.count)};
    m.directions = knit_gd_directions(m.shape, set->mode);
    size_t marked = 0;
    for (size_t i = 0; m.tiles && i < tileset->tiles.count; i++) {
        const knit_gd_tile *tile = (const knit_gd_tile *)tileset->tiles.items + i;
        if (tile->marks.centre && knit_gd_set_of(tileset, tile->marks.centre) == set) {
            marked++;
            /* Only a square stays on its cell when its image is transposed. */
            m.tiles[m.tile_count] = tile;
            m.tile_count += m.shape == TKN_SHAPE_SQUARE || !(tile->transform & KNIT_SWAP);
        }
    }
    if (tileset->version == 3) {
        add_autotile(&m);
        return;
    }
    if (set->mode == KNIT_GD_CORNERS) {
        add_wang(&m, 0);
    } else {
        add_on_cells(&m);
    }
    if (m.used_count < marked && !rules->numbered && !gd->failed) {
        knit_note(
            gd->reporter,
            "%s: terrain set %d has %zu tile%s that no painting of cells calls for, left out here",
            tileset->section->document->path, set->number, marked - m.used_count,
            marked - m.used_count == 1 ? "" : "s");
    }
}
