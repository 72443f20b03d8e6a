/* Tiled has one lattice for a whole map, in offset coordinates, and can move a layer by pixels. So
 * each of our layers is laid on that lattice by where its tiles are; the two poses of triangles
 * each make such a lattice, and become two layers. */
#include "art/shaped_tiles.h"
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/tiled/tiled.h"
#include "grid/grid.h"

typedef struct regridding {
    knit_writer *writer;
    knit_tiled_map *map;
    knit_lattice cells; /* Tiled's */
    knit_list layers;
} regridding;

/* One of our layers, in one pose. */
typedef struct part {
    const knit_tile_grid *grid;
    knit_lattice lattice;
    bool posed[KNIT_PHASES]; /* whether the tiles of each phase are in it */
    tkn_point sample;
    knit_spot shift; /* from our spots to Tiled's */
} part;

static bool cell_for(const regridding *r, const part *p, tkn_point at, tkn_point *cell)
{
    knit_spot spot = knit_spot_of(&p->lattice, at);
    return p->posed[knit_phase(at.x, at.y)] &&
           knit_point_at(&r->cells, (knit_spot){spot.x + p->shift.x, spot.y + p->shift.y, 0}, cell);
}

/* Shifts the part so that no cell is negative, and gives the size that it then needs. */
static tkn_rect fit(const regridding *r, part *p)
{
    tkn_rect window = p->grid->window;
    knit_spot first = knit_spot_of(&p->lattice, p->sample);
    tkn_point target = {p->sample.x - window.x, p->sample.y - window.y, 0};
    bool same_lattice = p->grid->layer->sites == TKN_SITES_CELLS &&
                        r->writer->map->grid.coordinates != TKN_COORDINATES_AXIAL;
    knit_spot wanted = knit_spot_of(&r->cells, same_lattice ? target : (tkn_point){0});
    p->shift = (knit_spot){wanted.x - first.x, wanted.y - first.y, 0};
    tkn_point low = {0};
    tkn_point high = {0};
    for (int64_t i = 0; i < (int64_t)window.width * window.height; i++) {
        tkn_point cell;
        if (cell_for(r, p,
                     (tkn_point){window.x + (int32_t)(i % window.width),
                                 window.y + (int32_t)(i / window.width), 0},
                     &cell)) {
            low =
                (tkn_point){(int32_t)knit_min(low.x, cell.x), (int32_t)knit_min(low.y, cell.y), 0};
            high = (tkn_point){(int32_t)knit_max(high.x, cell.x), (int32_t)knit_max(high.y, cell.y),
                               0};
        }
    }
    /* Moving along a staggered line by one is safe; moving across needs a whole pair. */
    tkn_grid_kind kind = r->map->grid.kind;
    low.x -= kind != TKN_GRID_ISOMETRIC && knit_runs_in_columns(kind) ? low.x & 1 : 0;
    low.y -= kind != TKN_GRID_ISOMETRIC && !knit_runs_in_columns(kind) ? low.y & 1 : 0;
    knit_spot corner = knit_spot_of(&r->cells, low);
    p->shift.x += r->cells.phases[0].x - corner.x;
    p->shift.y += r->cells.phases[0].y - corner.y;
    return (tkn_rect){0, 0, high.x - low.x + 1, high.y - low.y + 1};
}

/* So that Tiled's pixels are those of our picture. */
static void align(const regridding *r, const part *p, knit_tiled_layer *layer)
{
    const tkn_tile_map *map = r->writer->map;
    tkn_point cell = {0};
    cell_for(r, p, p->sample, &cell);
    knit_frame ours = knit_frame_of(&map->grid, p->grid->layer->sites, p->sample);
    knit_frame theirs = knit_frame_of(&r->map->grid, TKN_SITES_CELLS, cell);
    layer->offset_x = (int64_t)(ours.left - theirs.left) - map->pixels.x + p->grid->layer->offset_x;
    layer->offset_y =
        (int64_t)(ours.bottom - theirs.bottom) - map->pixels.y + p->grid->layer->offset_y;
}

static bool add_part(regridding *r, const knit_tile_grid *grid, int32_t pose)
{
    knit_writer *writer = r->writer;
    const tkn_grid *ours = &writer->map->grid;
    tkn_rect window = grid->window;
    part p = {.grid = grid, .lattice = knit_lattice_of(ours, grid->layer->sites)};
    for (int32_t i = KNIT_PHASES; i-- > 0;) {
        tkn_point at = {window.x + i % 2, window.y + i / 2, 0};
        int32_t found = 0;
        tkn_grid_shape(ours, grid->layer->sites, at, &found);
        p.posed[knit_phase(at.x, at.y)] = found == pose;
        p.sample = found == pose ? at : p.sample;
    }
    tkn_rect size = fit(r, &p);
    knit_arena *arena = &writer->outputs.arena;
    const char *pose_name = knit_shapes[grid->layer->shape].pose_names[pose];
    knit_tiled_layer *layer = KNIT_ADD(arena, &r->layers, knit_tiled_layer);
    knit_tile_grid laid = {
        .layer = grid->layer,
        .name = pose_name ? knit_format(arena, "%s-%s", grid->name, pose_name) : grid->name,
        .stored = size,
        .window = size,
        .depth = 1,
        .tiles = knit_alloc(arena, (size_t)size.width * sizeof(tkn_tile), (size_t)size.height)};
    if (!layer || !laid.name || !laid.tiles) {
        return KNIT_NO_MEMORY(writer->error);
    }
    layer->grid = laid;
    align(r, &p, layer);
    knit_placement placement = knit_placement_of(ours, grid->layer->sites, p.sample);
    tkn_point at;
    tkn_point cell;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t cursor = 0; knit_next_tile(grid, &cursor, &at, &tile);) {
        if (cell_for(r, &p, at, &cell)) {
            if (!knit_tile_for_tiled(writer, &r->map->turned, &placement, &tile)) {
                return false;
            }
            *knit_tile_at(&laid, cell.x, cell.y) = tile;
        }
    }
    r->map->width = (int32_t)knit_max(r->map->width, size.width);
    r->map->height = (int32_t)knit_max(r->map->height, size.height);
    return true;
}

bool knit_regrid(knit_writer *writer, knit_tiled_map *map)
{
    const tkn_tile_map *ours = writer->map;
    tkn_rect first = ours->grids[0].window;
    bool odd_start = (knit_runs_in_columns(map->grid.kind) ? first.x : first.y) & 1;
    if (map->grid.kind != TKN_GRID_ISOMETRIC) {
        bool even = map->grid.coordinates == TKN_COORDINATES_EVEN;
        bool kept = ours->grids[0].layer->sites == TKN_SITES_CELLS &&
                    map->grid.coordinates != TKN_COORDINATES_AXIAL;
        map->grid.coordinates =
            even != (kept && odd_start) ? TKN_COORDINATES_EVEN : TKN_COORDINATES_ODD;
    }
    regridding r = {writer, map, knit_lattice_of(&map->grid, TKN_SITES_CELLS), {0}};
    bool ok = true;
    for (size_t i = 0; ok && i < ours->drawn_count; i++) {
        const knit_tile_grid *grid = &ours->drawn[i];
        for (int32_t pose = 0;
             ok && grid->tiles && pose <= (knit_shapes[grid->layer->shape].pose_bit != 0); pose++) {
            ok = add_part(&r, grid, pose);
        }
        knit_tiled_layer *objects =
            ok && !grid->tiles ? KNIT_ADD(&writer->outputs.arena, &r.layers, knit_tiled_layer)
                               : NULL;
        ok = ok && (grid->tiles || objects || KNIT_NO_MEMORY(writer->error));
        if (objects) {
            *objects = (knit_tiled_layer){*grid, grid->layer->offset_x, grid->layer->offset_y};
        }
    }
    knit_tiled_layer *layers = r.layers.items;
    /* An isometric map starts at its left corner, which is further from cell 0,0 the taller it is.
     */
    for (size_t i = 0; map->grid.kind == TKN_GRID_ISOMETRIC && i < r.layers.count; i++) {
        layers[i].offset_x -=
            layers[i].grid.tiles ? (int64_t)map->height * map->grid.cell_width / 2 : 0;
    }
    map->layers = layers;
    map->layer_count = r.layers.count;
    return ok;
}
