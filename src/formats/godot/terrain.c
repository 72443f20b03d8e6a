/* A scene holds only tiles. A cell's terrain is its tile's centre, and that of a corner or a side
 * is what the tiles there agree on, or else the lowest of their centres. */
#include "base/rect.h"
#include "formats/godot/scene.h"
#include "grid/transform.h"

#include <stdlib.h>

knit_gd_marks knit_gd_marks_of(const knit_gd_layer *layer, const knit_gd_cell *cell)
{
    const knit_gd_tileset *tileset = layer->tileset;
    const knit_gd_tile *tile = knit_gd_find_tile(tileset, cell->id);
    knit_gd_marks marks = tile ? tile->marks : (knit_gd_marks){0};
    /* In Godot 3 the autotile's id is the terrain, whatever the subtile and its flips. */
    for (size_t i = 0; tileset->version == 3 && !marks.centre && i < tileset->sets.count; i++) {
        const knit_gd_terrain_set *set = (const knit_gd_terrain_set *)tileset->sets.items + i;
        marks.centre = set->number == cell->id.source ? (tkn_terrain_id)(set->first + 1) : 0;
    }
    if (tileset->version == 4 && tile && marks.centre && cell->transform) {
        bool corners = knit_gd_set_of(tileset, marks.centre)->mode == KNIT_GD_CORNERS;
        knit_permutation moves =
            knit_permute(knit_gd_shape_of(layer->geometry),
                         corners ? KNIT_CORNERS : KNIT_NEIGHBOURS, cell->transform);
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            marks.peering[moves.to[direction]] = tile->marks.peering[direction];
        }
    }
    return marks;
}

static bool is_within(const knit_gd_board *board, tkn_point at)
{
    return knit_box_holds(knit_slice_box(board->bounds, 0), at);
}

static int compare_places(const void *first, const void *second)
{
    const knit_gd_place *a = first;
    const knit_gd_place *b = second;
    int order = knit_compare_points(a->at, b->at);
    return order ? order : (a->cell > b->cell) - (a->cell < b->cell);
}

/* Of two cells in one place the later counts. */
static void order_places(knit_gd_board *board, size_t count)
{
    knit_gd_place *places = board->places;
    qsort(places, count, sizeof *places, compare_places);
    for (size_t i = 0; i < count; i++) {
        bool covered = i + 1 < count && knit_same_point(places[i].at, places[i + 1].at);
        if (!covered && board->marks[places[i].cell].centre) {
            board->rows[places[i].at.y - board->bounds.y + 1]++;
            places[board->place_count++] = places[i];
        }
    }
    for (int32_t row = 0; row < board->bounds.height; row++) {
        board->rows[row + 1] += board->rows[row];
    }
}

bool knit_gd_lay_board(knit_gd *gd, const knit_gd_layer *layer, const tkn_grid *grid,
                       knit_gd_board *board)
{
    *board = (knit_gd_board){.layer = layer,
                             .grid = *grid,
                             .lattice = knit_lattice_of(grid, TKN_SITES_CELLS),
                             .places = KNIT_GD_NEW(gd, knit_gd_place, layer->cells.count),
                             .marks = KNIT_GD_NEW(gd, knit_gd_marks, layer->cells.count)};
    if (!board->places || !board->marks) {
        return false;
    }
    const knit_gd_cell *cells = layer->cells.items;
    tkn_box box = {0};
    for (uint32_t i = 0; i < layer->cells.count; i++) {
        tkn_point at = knit_gd_point_of(layer->geometry, &board->lattice, cells[i].at);
        board->places[i] = (knit_gd_place){at, i};
        board->marks[i] = knit_gd_marks_of(layer, &cells[i]);
        box = board->marks[i].centre ? knit_box_around(box, knit_point_box(at)) : box;
    }
    board->extends = !knit_rect_is_empty(layer->extends) &&
                     knit_box_contains(knit_slice_box(layer->extends, 0), box);
    board->bounds = board->extends ? layer->extends : knit_rect_of(box);
    if ((int64_t)board->bounds.width * board->bounds.height > KNIT_MAX_MAP_CELLS) {
        return knit_gd_refuse(gd, layer->data,
                              "its terrain spans %dx%d cells; the limit is %d cells",
                              board->bounds.width, board->bounds.height, KNIT_MAX_MAP_CELLS);
    }
    board->rows = KNIT_GD_NEW(gd, uint32_t, (size_t)knit_max(board->bounds.height, 0) + 1);
    if (board->rows) {
        order_places(board, layer->cells.count);
    }
    return !gd->failed;
}

knit_gd_marks *knit_gd_marks_at(const knit_gd_board *board, tkn_point at)
{
    if (!is_within(board, at)) {
        return NULL;
    }
    const uint32_t *row = board->rows + (at.y - board->bounds.y);
    for (uint32_t low = row[0], high = row[1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const knit_gd_place *place = &board->places[middle];
        if (place->at.x == at.x) {
            return &board->marks[place->cell];
        }
        low = place->at.x < at.x ? middle + 1 : low;
        high = place->at.x < at.x ? high : middle;
    }
    return NULL;
}

static tkn_point point_beside(const knit_gd_board *board, const knit_lattice *lattice, tkn_point at,
                              knit_places places, int direction)
{
    knit_offset way = knit_shapes[board->lattice.shape].places[places][direction];
    knit_point_at(lattice, knit_spot_beside(knit_spot_of(&board->lattice, at), way), &at);
    return at;
}

tkn_point knit_gd_neighbour(const knit_gd_board *board, tkn_point at, int direction)
{
    return point_beside(board, &board->lattice, at, KNIT_NEIGHBOURS, direction);
}

/* The direction in which a neighbour has the same corner or side, or -1 if it does not touch it. */
static int facing(tkn_shape shape, bool corner, int direction, int neighbour)
{
    if (!corner) {
        return neighbour == direction ? TKN_BOTTOM_RIGHT - direction : -1;
    }
    const knit_offset *corners = knit_shapes[shape].places[KNIT_CORNERS];
    knit_offset step = knit_shapes[shape].places[KNIT_NEIGHBOURS][neighbour];
    for (int theirs = 0; (step.x || step.y) && theirs < TKN_DIRECTION_COUNT; theirs++) {
        if (step.x + corners[theirs].x == corners[direction].x &&
            step.y + corners[theirs].y == corners[direction].y) {
            return theirs;
        }
    }
    return -1;
}

typedef struct site {
    bool agreed;
    tkn_terrain_id terrain;
} site;

static bool is_empty_beyond(const knit_gd_board *board, tkn_point at)
{
    tkn_rect bounds = board->bounds;
    return (at.x < bounds.x && knit_gd_is_empty(board->outside.left)) ||
           (at.y < bounds.y && knit_gd_is_empty(board->outside.top)) ||
           (at.x >= bounds.x + bounds.width && knit_gd_is_empty(board->outside.right)) ||
           (at.y >= bounds.y + bounds.height && knit_gd_is_empty(board->outside.bottom));
}

/* A set with no tiles for meeting empty cells takes no notice of them, unless told to. */
static site look_at(const knit_gd_board *board, tkn_point at, bool corner, int direction,
                    bool minds_empty)
{
    static const knit_gd_marks empty;
    const knit_gd_tileset *tileset = board->layer->tileset;
    const knit_gd_marks *own = knit_gd_marks_at(board, at);
    const knit_gd_terrain_set *set = knit_gd_set_of(tileset, own->centre);
    tkn_shape shape = board->lattice.shape;
    bool agreed = tileset->version == 4 && knit_gd_directions(shape, set->mode) >> direction & 1 &&
                  knit_gd_is_corner(shape, set->mode, direction) == corner;
    tkn_terrain_id lowest = own->centre;
    for (int neighbour = 0; neighbour < TKN_DIRECTION_COUNT; neighbour++) {
        int theirs = facing(shape, corner, direction, neighbour);
        if (theirs < 0) {
            continue;
        }
        tkn_point there = knit_gd_neighbour(board, at, neighbour);
        const knit_gd_marks *other = knit_gd_marks_at(board, there);
        if (!other || knit_gd_set_of(tileset, other->centre) != set) {
            bool counts = is_within(board, there)
                              ? set->shows_empty || minds_empty
                              : set->shows_empty && is_empty_beyond(board, there);
            other = counts ? &empty : NULL;
        }
        if (other) {
            agreed &= other->peering[theirs] == own->peering[direction];
            bool lower = knit_gd_rank(tileset, other->centre) < knit_gd_rank(tileset, lowest);
            lowest = lower ? other->centre : lowest;
        }
    }
    return (site){agreed, agreed ? own->peering[direction] : lowest};
}

bool knit_gd_is_seamless(const knit_gd_board *board, tkn_point at)
{
    const knit_gd_terrain_set *set =
        knit_gd_set_of(board->layer->tileset, knit_gd_marks_at(board, at)->centre);
    tkn_shape shape = board->lattice.shape;
    bool agreed = true;
    for (int direction = 0; agreed && direction < TKN_DIRECTION_COUNT; direction++) {
        agreed =
            !(knit_gd_directions(shape, set->mode) >> direction & 1) ||
            look_at(board, at, knit_gd_is_corner(shape, set->mode, direction), direction, false)
                .agreed;
    }
    return agreed;
}

static void put(knit_map_reader *reader, tkn_point at, tkn_terrain_id id)
{
    const tkn_plane *plane = &reader->plane;
    knit_set_value(
        reader, (size_t)(at.y - plane->y) * (size_t)plane->width + (size_t)(at.x - plane->x), id);
}

static void paint_around(const knit_gd_board *board, const knit_gd_painting *painting,
                         const knit_lattice *vertices, tkn_point at, knit_map_reader *reader)
{
    const knit_shape *shape = &knit_shapes[board->lattice.shape];
    bool on_edges = reader->ruleset->planes[reader->plane_index].sites == TKN_SITES_EDGES;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        bool corner = shape->corners[0] >> direction & 1;
        if (corner || on_edges) {
            int ninth = direction + (direction > TKN_LEFT);
            site found = look_at(board, at, corner, direction, painting->keeps_outline);
            put(reader,
                on_edges ? (tkn_point){2 * at.x + ninth % 3, 2 * at.y + ninth / 3, 0}
                         : point_beside(board, vertices, at, KNIT_CORNERS, direction),
                painting->ids[found.terrain]);
        }
    }
}

/* A cell at the rim of a board that extends goes on to the rim of the plane. */
static void paint_cell(const knit_gd_board *board, tkn_rect all, tkn_point at, tkn_terrain_id id,
                       knit_map_reader *reader)
{
    tkn_rect own = board->extends ? board->bounds : all;
    int32_t left = at.x == own.x ? all.x : at.x;
    int32_t top = at.y == own.y ? all.y : at.y;
    int32_t right = at.x == own.x + own.width - 1 ? all.x + all.width - 1 : at.x;
    int32_t bottom = at.y == own.y + own.height - 1 ? all.y + all.height - 1 : at.y;
    for (int32_t y = top; y <= bottom; y++) {
        for (int32_t x = left; x <= right; x++) {
            put(reader, (tkn_point){x, y, 0}, id);
        }
    }
}

bool knit_gd_paint(knit_gd *gd, const knit_gd_board *board, const knit_gd_painting *painting,
                   knit_map_reader *reader)
{
    tkn_sites sites = reader->ruleset->planes[reader->plane_index].sites;
    tkn_rect cells = painting->bounds;
    tkn_box box = tkn_grid_extent(&board->grid, TKN_SITES_CELLS, sites, knit_slice_box(cells, 0));
    if (!knit_gd_check(gd, knit_begin_plane(reader, (size_t)box.width, (size_t)box.height, 1))) {
        return false;
    }
    reader->plane.x = box.x;
    reader->plane.y = box.y;
    knit_lattice vertices = knit_lattice_of(&board->grid, TKN_SITES_VERTICES);
    for (size_t i = 0; i < board->place_count; i++) {
        const knit_gd_place *place = &board->places[i];
        tkn_terrain_id centre = board->marks[place->cell].centre;
        if (painting->set && painting->set != knit_gd_set_of(board->layer->tileset, centre)) {
            continue;
        }
        if (sites == TKN_SITES_CELLS) {
            paint_cell(board, cells, place->at, painting->ids[centre], reader);
        } else {
            paint_around(board, painting, &vertices, place->at, reader);
        }
    }
    return true;
}
