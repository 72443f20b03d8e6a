/* Gathers a TileSet's terrains, sets and sheets into layers. For a typed map there is one plane;
 * for a scene, each of its layers has its own. */
#include "base/rect.h"
#include "formats/godot/rules.h"

#include <stdlib.h>
#include <string.h>

typedef struct describing {
    knit_gd *gd;
    knit_gd_rules *rules;
    tkn_ruleset *ruleset;
    const knit_gd_terrain_set *sets;
    size_t set_count;
    knit_list *made; /* our sets for each of those */
    knit_list layers, planes, names;
    tkn_point origin; /* the position of a scene's layers that counts as none */
} describing;

/* The same name and colour in two sets are one terrain, unless Godot chose them. */
static bool is_same_terrain(const knit_gd_terrain *a, const knit_gd_terrain *b)
{
    return a->set != b->set && strcmp(a->shown.name, b->shown.name) == 0 && a->shown.has_color &&
           a->shown.color == b->shown.color &&
           strncmp(a->shown.name, "Terrain ", strlen("Terrain ")) != 0;
}

static void name_terrains(const describing *d)
{
    enum { DIGITS = 9, LETTERS = 26 };
    const knit_gd_tileset *tileset = d->rules->tileset;
    tkn_terrain *terrains = KNIT_GD_NEW(d->gd, tkn_terrain, tileset->terrains.count);
    tkn_terrain_id *ids = d->rules->ids =
        KNIT_GD_NEW(d->gd, tkn_terrain_id, tileset->terrains.count + 1);
    knit_list names = {0};
    size_t count = 0;
    for (size_t id = 1; !d->gd->failed && id <= tileset->terrains.count; id++) {
        const knit_gd_terrain *terrain = knit_gd_terrain_of(tileset, id);
        for (size_t earlier = 1; !ids[id] && earlier < id; earlier++) {
            ids[id] =
                is_same_terrain(terrain, knit_gd_terrain_of(tileset, earlier)) ? ids[earlier] : 0;
        }
        if (!ids[id] && (!d->rules->only || d->rules->only == knit_gd_set_of(tileset, id))) {
            terrains[count] = terrain->shown;
            terrains[count].name = knit_gd_unique(d->gd, &names, terrain->shown.name);
            if (count >= DIGITS && count < DIGITS + LETTERS) {
                terrains[count].symbol = knit_gd_format(d->gd, "%c", (int)('a' + count - DIGITS));
            }
            ids[id] = (tkn_terrain_id)++count;
        }
    }
    d->ruleset->description.terrains = terrains;
    d->ruleset->description.terrain_count = count;
}

static bool is_painted(const knit_gd_board *board, const knit_gd_terrain_set *set, bool *mixes)
{
    const knit_gd_tileset *tileset = board->layer->tileset;
    int directions = knit_gd_directions(board->lattice.shape, set->mode);
    bool painted = false;
    for (size_t i = 0; i < board->layer->cells.count; i++) {
        const knit_gd_marks *marks = &board->marks[i];
        bool ours = marks->centre && knit_gd_set_of(tileset, marks->centre) == set;
        for (int direction = 0; ours && direction < TKN_DIRECTION_COUNT; direction++) {
            *mixes |= directions >> direction & 1 && marks->peering[direction] != marks->centre;
        }
        painted |= ours;
    }
    return painted;
}

/* What one layer of the description is made of. */
typedef struct part {
    knit_list sets;
    const knit_gd_terrain_set *first;
    bool on_vertices, shows_empty;
} part;

static void add_plane(describing *d, const knit_gd_board *board, const part *p, const char *name)
{
    tkn_plane_description *plane = KNIT_GD_ADD(d->gd, &d->planes, tkn_plane_description);
    knit_gd_plane *source = KNIT_GD_ADD(d->gd, &d->rules->planes, knit_gd_plane);
    if (!plane || !source) {
        return;
    }
    *source = (knit_gd_plane){board, p->first->mode == KNIT_GD_CORNERS ? p->first : NULL};
    *plane = (tkn_plane_description){
        .name = name, .sites = p->on_vertices ? TKN_SITES_VERTICES : TKN_SITES_CELLS};
    if (!board->extends && (p->shows_empty || d->rules->tileset->version == 3)) {
        tkn_outside_side empty = {TKN_OUTSIDE_TERRAIN, TKN_EMPTY};
        plane->outside =
            (tkn_outside){.top = empty, .right = empty, .bottom = empty, .left = empty};
    }
    d->rules->bounds = knit_rect_of(
        knit_box_around(knit_slice_box(d->rules->bounds, 0), knit_slice_box(board->bounds, 0)));
}

static int32_t offset_of(int32_t position, int32_t origin)
{
    return abs(position - origin) <= KNIT_GD_MAX_PLACE ? position - origin : 0;
}

static void add_layer(describing *d, const knit_gd_board *board, const part *p, bool alone)
{
    const char *name = board ? board->layer->name : "tiles";
    if (!alone && p->first->mode == KNIT_GD_CORNERS) {
        name =
            knit_gd_format(d->gd, "%s.%s", name,
                           knit_gd_terrain_of(d->rules->tileset, p->first->first + 1)->shown.name);
    }
    tkn_layer *layer = KNIT_GD_ADD(d->gd, &d->layers, tkn_layer);
    if (!layer) {
        return;
    }
    /* Godot's tiles have the shape of its cells, and the dual of hexes is triangles. */
    bool hexes = knit_is_hex(knit_gd_shape_of(d->rules->tileset->geometry));
    *layer = (tkn_layer){.name = knit_gd_unique(d->gd, &d->names, name),
                         .plane = (uint32_t)d->planes.count,
                         .sets = p->sets.items,
                         .set_count = p->sets.count,
                         .from_cells = hexes ? TKN_FROM_CELLS_LOWEST : TKN_FROM_CELLS_DUAL};
    if (board) {
        layer->offset_x = offset_of(board->layer->position.x, d->origin.x);
        layer->offset_y = offset_of(board->layer->position.y, d->origin.y);
        add_plane(d, board, p, layer->name);
    }
}

/* Each corner set is a layer, and the sets on cells share the last. `board` may be NULL. */
static void add_layers(describing *d, const knit_gd_board *board)
{
    part *parts = KNIT_GD_NEW(d->gd, part, d->set_count + 1);
    size_t count = 0;
    for (size_t i = 0; parts && i < d->set_count; i++) {
        const knit_gd_terrain_set *set = &d->sets[i];
        bool corners = set->mode == KNIT_GD_CORNERS;
        bool mixes = false;
        if (d->made[i].count == 0 || (board && !is_painted(board, set, &mixes))) {
            continue;
        }
        part *p = &parts[corners ? i : d->set_count];
        count += !p->first;
        p->first = p->first ? p->first : set;
        p->on_vertices = corners && (mixes || !set->dual);
        p->shows_empty |= set->shows_empty;
        for (size_t j = 0; j < d->made[i].count; j++) {
            tkn_set *added = KNIT_GD_ADD(d->gd, &p->sets, tkn_set);
            if (added) {
                *added = ((const tkn_set *)d->made[i].items)[j];
            }
        }
    }
    for (size_t i = 0; parts && i <= d->set_count; i++) {
        if (parts[i].first) {
            add_layer(d, board, &parts[i], count == 1);
        }
    }
}

static void add_scene_layers(describing *d, const tkn_grid *grid)
{
    const knit_gd_layer *layers = d->rules->layers.items;
    knit_gd_board *boards = KNIT_GD_NEW(d->gd, knit_gd_board, d->rules->layers.count);
    for (size_t i = 0; i < d->rules->layers.count; i++) {
        tkn_point at = layers[i].position;
        d->origin =
            i == 0 || abs(at.x) + abs(at.y) < abs(d->origin.x) + abs(d->origin.y) ? at : d->origin;
    }
    for (size_t i = 0; !d->gd->failed && i < d->rules->layers.count; i++) {
        if (knit_gd_lay_board(d->gd, &layers[i], grid, &boards[i])) {
            add_layers(d, &boards[i]);
        }
    }
    if (d->planes.count > 0) {
        d->ruleset->description.planes = d->ruleset->planes = d->planes.items;
        d->ruleset->description.plane_count = d->planes.count;
    }
}

bool knit_gd_describe(knit_gd *gd, knit_gd_rules *rules, tkn_ruleset *ruleset)
{
    const knit_gd_tileset *tileset = rules->tileset;
    describing d = {.gd = gd,
                    .rules = rules,
                    .ruleset = ruleset,
                    .sets = tileset->sets.items,
                    .set_count = tileset->sets.count,
                    .made = KNIT_GD_NEW(gd, knit_list, tileset->sets.count)};
    tkn_description *description = &ruleset->description;
    tkn_grid grid = knit_gd_grid_of(knit_gd_geometry_for(rules));
    knit_set_grid(ruleset, grid.kind);
    description->tile_width = grid.cell_width;
    description->tile_height = grid.cell_height;
    description->coordinates = grid.coordinates;
    description->hex_side = grid.hex_side;
    name_terrains(&d);
    for (size_t i = 0; !gd->failed && i < d.set_count; i++) {
        if (!rules->only || rules->only == &d.sets[i]) {
            knit_gd_describe_set(gd, rules, &d.sets[i], &d.made[i]);
        }
    }
    if (!gd->failed && rules->sheets.count == 0 && !rules->numbered) {
        knit_gd_fail(gd, "%s: the TileSet has no %s", ruleset->path,
                     tileset->version == 3 ? "autotile" : "tile with a terrain painted on it");
    }
    if (!gd->failed && !knit_gd_check(gd, knit_settle_grid(&grid, gd->error))) {
        knit_error_prefix(gd->error, "%s", ruleset->path);
    }
    if (rules->layers.count > 0) {
        add_scene_layers(&d, &grid);
    } else {
        add_layers(&d, NULL);
        ruleset->planes->sites = ruleset->sites ? *ruleset->sites : TKN_SITES_CELLS;
    }
    description->layers = d.layers.items;
    description->layer_count = d.layers.count;
    ruleset->editor_notes = rules;
    knit_gd_load_sheets(gd, rules, ruleset);
    if (!gd->failed && !rules->numbered) {
        knit_gd_read_data(gd, rules, ruleset);
    }
    return !gd->failed;
}
