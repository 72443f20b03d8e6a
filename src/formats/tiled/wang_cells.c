/* A map keeps no terrain, so it is read back from the colours of the tiles that were placed. */
#include "base/rect.h"
#include "formats/tiled/rules.h"
#include "grid/transform.h"

#include <stdlib.h>

static tkn_point step_to(const knit_lattice *lattice, knit_spot spot, knit_offset offset, int phase)
{
    tkn_point at = {0};
    knit_point_at(lattice, knit_spot_beside(spot, offset), &at);
    return (tkn_point){at.x - phase % 2, at.y - phase / 2, 0};
}

void knit_open_wang_cells(knit_wang_cells *cells, const knit_stored_map *map, tkn_grid_kind rules)
{
    *cells = (knit_wang_cells){.map = map, .grid = map->grid};
    cells->grid.kind -= map->grid.kind >= TKN_GRID_HEX ? TKN_GRID_HEX - TKN_GRID_STAGGERED : 0;
    cells->skewed = cells->grid.kind >= TKN_GRID_STAGGERED && rules == TKN_GRID_ISOMETRIC;
    cells->from = knit_lattice_of(&cells->grid, TKN_SITES_CELLS);
    cells->to = knit_lattice_of(&(tkn_grid){.kind = TKN_GRID_ISOMETRIC}, TKN_SITES_CELLS);
    knit_lattice corners = knit_lattice_of(&cells->grid, TKN_SITES_VERTICES);
    const knit_shape *shape = &knit_shapes[cells->from.shape];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int place = knit_place_of_direction(direction);
        for (int phase = 0; phase < KNIT_PHASES; phase++) {
            knit_spot spot = cells->from.phases[phase];
            cells->neighbours[phase][place] =
                step_to(&cells->from, spot, shape->places[KNIT_NEIGHBOURS][direction], phase);
            cells->vertices[phase][place] =
                cells->skewed
                    ? (tkn_point){place % 3 / 2, place / 6, 0}
                    : step_to(&corners, spot, shape->places[KNIT_CORNERS][direction], phase);
        }
        for (tkn_transform transform = 0; transform < 8; transform++) {
            cells->moves[transform][direction] =
                knit_permute(cells->from.shape, KNIT_NEIGHBOURS, transform).to[direction];
        }
    }
}

tkn_point knit_cell_for_rules(const knit_wang_cells *cells, tkn_point at)
{
    if (cells->skewed) {
        knit_spot spot = knit_spot_of(&cells->from, at);
        spot.x += cells->grid.coordinates == TKN_COORDINATES_ODD;
        knit_point_at(&cells->to, spot, &at);
    }
    return at;
}

/* A lattice repeats after two cells, so those at the corners reach furthest. */
tkn_box knit_box_for_rules(const knit_wang_cells *cells)
{
    tkn_box all = knit_slice_box(cells->map->cells, 0);
    tkn_box box = {0};
    for (int i = 0; i < 16; i++) {
        tkn_point at = {all.x + (i & 2 ? all.width - 1 - (i & 1) : i & 1),
                        all.y + (i & 8 ? all.height - 1 - (i >> 2 & 1) : i >> 2 & 1), 0};
        if (knit_box_holds(all, at)) {
            box = knit_box_around(box, knit_point_box(knit_cell_for_rules(cells, at)));
        }
    }
    return box;
}

knit_wang_id knit_id_of_gid(const knit_wang_cells *cells, const knit_wang_set *set, uint32_t gid)
{
    int32_t tile = 0;
    knit_wang_id drawn =
        knit_tileset_of(cells->map, gid, &tile) == set->tileset ? knit_id_of_tile(set, tile) : 0;
    return knit_move_wang_id(drawn, cells->moves[tkn_tile_transform(gid) & 7]);
}

typedef struct vote {
    tkn_point voter;
    uint8_t color;
} vote;

/* What each tile of the set that shares one of a cell's places has there, the cell's own first. */
static size_t gather_votes(const knit_wang_cells *cells, const knit_wang_id *ids, tkn_point at,
                           int direction, vote votes[4])
{
    int place = knit_place_of_direction(direction);
    int dx = place % 3 - 1;
    int dy = place / 3 - 1;
    size_t count = 0;
    for (int i = 0; i < 4; i++) {
        if ((i & 1 && !dx) || (i & 2 && !dy)) {
            continue;
        }
        int step = (i & 1) * dx + (i >> 1) * dy * 3;
        tkn_point to = cells->neighbours[knit_phase(at.x, at.y)][4 + step];
        tkn_point voter = {at.x + to.x, at.y + to.y, 0};
        knit_wang_id id = knit_box_holds(knit_slice_box(cells->map->area, 0), voter)
                              ? ids[knit_cell_index(cells->map, voter.x, voter.y)]
                              : 0;
        int theirs = place - 2 * step;
        if (id) {
            votes[count++] = (vote){voter, knit_wang_color_at(id, theirs - (theirs > 4))};
        }
    }
    return count;
}

static int count_quarrels(const knit_wang_cells *cells, const knit_wang_id *ids, tkn_point at)
{
    int quarrels = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        vote votes[4];
        for (size_t i = gather_votes(cells, ids, at, direction, votes); i-- > 1;) {
            quarrels += votes[i].color != votes[0].color;
        }
    }
    return quarrels;
}

/* Of just two tiles, the one that fits better elsewhere is believed. The later colour wins a tie.
 */
static uint8_t agree(const knit_wang_cells *cells, const knit_wang_id *ids, tkn_point at,
                     int direction)
{
    vote votes[4];
    size_t count = gather_votes(cells, ids, at, direction, votes);
    bool duel = count == 2 && votes[0].color != votes[1].color;
    int best = INT32_MIN;
    uint8_t color = 0;
    for (size_t i = 0; i < count; i++) {
        int support = duel ? -count_quarrels(cells, ids, votes[i].voter) : 0;
        for (size_t j = 0; j < count; j++) {
            support += votes[j].color == votes[i].color;
        }
        if (support > best || (support == best && votes[i].color > color)) {
            best = support;
            color = votes[i].color;
        }
    }
    return color;
}

knit_wang_id *knit_agree_on_colors(const knit_wang_cells *cells, const knit_stored_layer *layer,
                                   const knit_wang_set *set)
{
    size_t count = knit_cell_count(cells->map);
    knit_wang_id *ids = calloc(count + 1, sizeof *ids);
    knit_wang_id *agreed = ids ? calloc(count + 1, sizeof *agreed) : NULL;
    for (size_t i = 0; agreed && i < count; i++) {
        ids[i] = knit_id_of_gid(cells, set, layer->gids[i]);
    }
    for (size_t i = 0; agreed && i < count; i++) {
        tkn_point at = knit_cell_at(cells->map, i);
        for (int direction = 0; ids[i] && direction < TKN_DIRECTION_COUNT; direction++) {
            if (set->directions >> direction & 1) {
                agreed[i] |= (knit_wang_id)agree(cells, ids, at, direction) << 8 * direction;
            }
        }
    }
    free(ids);
    return agreed;
}
