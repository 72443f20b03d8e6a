/* A node for each grid of tiles, and a sprite for each tile that is off the grid. The scene has the
 * same pixel coordinates as our grid. */
#include "base/rect.h"
#include "formats/godot/export.h"
#include "formats/io/paths.h"
#include "rules/masks.h"

#include <string.h>

typedef struct writing {
    const knit_gd_export *job;
    knit_gd *gd;
    knit_gd_document *scene;
    knit_gd_geometry geometry;
    bool old; /* for Godot 3 */
    knit_list names;
} writing;

static const char *node_name(knit_gd *gd, const char *name, size_t length)
{
    char *allowed = KNIT_GD_NEW(gd, char, length + 1);
    for (size_t i = 0; allowed && i < length; i++) {
        allowed[i] =
            (char)(strchr(".:@/\"%\\", name[i]) || (unsigned char)name[i] < ' ' ? '_' : name[i]);
    }
    return allowed && *allowed ? allowed : "map";
}

static knit_gd_pen add_node(const writing *w, const char *name, const char *type,
                            const char *parent)
{
    const char *header =
        knit_gd_format(w->gd, "[node name=\"%s\" type=\"%s\"%s]", name, type,
                       parent ? knit_gd_format(w->gd, " parent=\"%s\"", parent) : "");
    return (knit_gd_pen){w->gd, knit_gd_add_section(w->gd, w->scene, header), "", NULL};
}

static void set_position(knit_gd_pen *pen, double x, double y)
{
    if (x != 0 || y != 0) {
        knit_gd_set(pen, "position", "Vector2(%s, %s)", knit_gd_real(pen->gd, x),
                    knit_gd_real(pen->gd, y));
    }
}

static void set_opacity(knit_gd_pen *pen, const knit_tile_grid *grid)
{
    if (grid->transparency > 0) {
        knit_gd_set(pen, "modulate", "Color(1, 1, 1, %s)",
                    knit_gd_real(pen->gd, 1 - grid->transparency));
    }
}

static tkn_terrain_id terrain_at(const writing *w, const knit_tile_grid *grid, tkn_point at)
{
    const knit_gd_item *item = knit_box_holds(knit_slice_box(grid->stored, 0), at)
                                   ? knit_gd_find_item(w->job, *knit_tile_at(grid, at.x, at.y))
                                   : NULL;
    return item ? item->marks.centre : TKN_EMPTY;
}

/* How well an item's marks suit the cells around. */
static int suitability(const writing *w, const knit_tile_grid *grid, const knit_lattice *lattice,
                       tkn_point at, const knit_gd_item *item)
{
    const knit_shape *shape = &knit_shapes[lattice->shape];
    int score = item->set && item->set->layer == grid->layer ? 1000 : 0;
    for (int direction = 0; item->marks.centre && direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_point there = at;
        knit_point_at(
            lattice,
            knit_spot_beside(knit_spot_of(lattice, at), shape->places[KNIT_NEIGHBOURS][direction]),
            &there);
        const tkn_outside_side *outside =
            &tkn_rules_plane(w->job->writer->rules, grid->layer->plane)->outside.top;
        if (outside->mode != TKN_OUTSIDE_TERRAIN) {
            there.x = (int32_t)knit_min(knit_max(there.x, grid->stored.x),
                                        grid->stored.x + grid->stored.width - 1);
            there.y = (int32_t)knit_min(knit_max(there.y, grid->stored.y),
                                        grid->stored.y + grid->stored.height - 1);
        }
        bool joined = terrain_at(w, grid, there) == item->marks.centre;
        score += (joined == (item->marks.peering[direction] == item->marks.centre)) *
                 (shape->sides[0] >> direction & 1 ? 10 : 1);
    }
    return score;
}

/* One image can be several of Godot's tiles, which differ only in their marks. */
static const knit_gd_item *item_for(const writing *w, const knit_tile_grid *grid,
                                    const knit_lattice *lattice, tkn_point at, tkn_tile tile)
{
    const knit_gd_item *best = knit_gd_find_item(w->job, tile);
    const knit_gd_item *end = w->job->items + w->job->item_count;
    bool several = best + 1 < end && best[1].tile == tile;
    int highest = -1;
    for (const knit_gd_item *item = best; several && item < end && item->tile == tile; item++) {
        int score = suitability(w, grid, lattice, at, item);
        best = score > highest ? item : best;
        highest = score > highest ? score : highest;
    }
    return best;
}

/* Godot 3 fills a corner wherever four cells of one autotile meet. */
static bool would_be_filled(const writing *w, const knit_tile_grid *grid, tkn_point at,
                            const knit_gd_item *item)
{
    bool filled = w->old && item->set && knit_places_of(item->set->family) == KNIT_CORNERS &&
                  item->marks.peering[TKN_BOTTOM_RIGHT] != item->marks.centre;
    for (int i = 1; filled && i < 4; i++) {
        filled =
            terrain_at(w, grid, (tkn_point){at.x + i % 2, at.y + i / 2, 0}) == item->marks.centre;
    }
    return filled;
}

static const char *encode_grid(const writing *w, const knit_tile_grid *grid, const char *path)
{
    knit_lattice lattice = knit_lattice_of(&w->job->grid, grid->layer->sites);
    size_t room = (size_t)grid->window.width * (size_t)grid->window.height;
    knit_gd_cell *cells = KNIT_GD_NEW(w->gd, knit_gd_cell, room);
    knit_list list = {cells, 0, room};
    size_t gaps = 0;
    tkn_point at;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t cursor = 0; cells && knit_next_tile(grid, &cursor, &at, &tile);) {
        tkn_point cell = knit_gd_cell_of(w->geometry, &lattice, at);
        if (cell.x != (int16_t)cell.x || cell.y != (int16_t)cell.y) {
            knit_gd_fail(w->gd, "%s: Godot saves cells from %d to %d, and this map has %d,%d", path,
                         INT16_MIN, INT16_MAX, cell.x, cell.y);
            break;
        }
        const knit_gd_item *item = item_for(w, grid, &lattice, at, tile);
        gaps += would_be_filled(w, grid, at, item);
        cells[list.count++] = (knit_gd_cell){cell, item->id, 0};
    }
    if (gaps > 0) {
        knit_warn(w->gd->reporter,
                  "%s: layer \"%s\" has gaps one corner wide at %zu place%s, which Godot 3 will "
                  "close if it autotiles there",
                  path, grid->name, gaps, gaps == 1 ? "" : "s");
    }
    return knit_gd_encode(w->gd, &list, w->old ? KNIT_GD_POOL : KNIT_GD_BASE64);
}

/* From where Godot puts cell 0,0 to where our tile 0,0 is. */
static tkn_position position_of(const writing *w, const tkn_tile_layer *layer)
{
    tkn_position position = {layer->offset_x, layer->offset_y, 0};
    if (w->geometry.shape != KNIT_GD_SQUARE) {
        tkn_position ours = tkn_grid_position(&w->job->grid, layer->sites, (tkn_point){0});
        bool moved = w->geometry.layout == KNIT_GD_STACKED_OFFSET;
        position.x +=
            ours.x - (w->old ? 0 : w->geometry.size.x * (moved && !w->geometry.vertical ? 1 : 0.5));
        position.y += ours.y - w->geometry.size.y * (moved && w->geometry.vertical ? 1 : 0.5);
    }
    return position;
}

/* So that retile does not close the terrain off where the map merely ends. */
static void note_extent(const writing *w, knit_gd_pen *pen, const knit_tile_grid *grid)
{
    const tkn_outside *outside =
        &tkn_rules_plane(w->job->writer->rules, grid->layer->plane)->outside;
    knit_gd_geometry own = knit_gd_geometry_of(&w->job->grid);
    bool same_numbers =
        w->geometry.shape == KNIT_GD_SQUARE ||
        (w->geometry.layout == own.layout &&
         (grid->layer->sites == TKN_SITES_CELLS || own.layout == KNIT_GD_DIAMOND_DOWN));
    /* A side with nothing beyond it takes in one line of empty cells. */
    int32_t top = knit_gd_is_empty(outside->top);
    int32_t left = knit_gd_is_empty(outside->left);
    tkn_rect box = {grid->window.x - left, grid->window.y - top,
                    grid->window.width + left + knit_gd_is_empty(outside->right),
                    grid->window.height + top + knit_gd_is_empty(outside->bottom)};
    bool extends = same_numbers &&
                   (box.width < grid->window.width + 2 || box.height < grid->window.height + 2);
    if (extends && w->old) {
        knit_gd_set(pen, "__meta__", "{\n\"" KNIT_GD_EXTENDS "\": Rect2( %d, %d, %d, %d )\n}",
                    box.x, box.y, box.width, box.height);
    } else if (extends) {
        knit_gd_set(pen, "metadata/" KNIT_GD_EXTENDS, "Rect2i(%d, %d, %d, %d)", box.x, box.y,
                    box.width, box.height);
    }
}

static bool has_tall_tiles(const knit_gd_export *job)
{
    const tkn_sheet_info *sheet = NULL;
    bool tall = false;
    for (size_t i = 0; (sheet = tkn_rules_sheet(job->writer->rules, i)); i++) {
        tall |= sheet->tile_height > job->grid.cell_height;
    }
    return tall;
}

static void add_grid(const writing *w, const knit_tile_grid *grid, const char *name,
                     const char *tileset)
{
    knit_gd_pen pen = add_node(w, name, w->old ? "TileMap" : "TileMapLayer", ".");
    tkn_position position = position_of(w, grid->layer);
    const char *cells = encode_grid(w, grid, w->scene->path);
    set_opacity(&pen, grid);
    set_position(&pen, position.x, position.y);
    if (has_tall_tiles(w->job)) {
        knit_gd_set(&pen, w->old ? "cell_y_sort" : "y_sort_enabled", "true");
    }
    if (w->old && w->geometry.shape == KNIT_GD_ISOMETRIC) {
        knit_gd_set(&pen, "mode", "1");
    }
    if (w->old) {
        knit_gd_set(&pen, "tile_set", "%s", tileset);
        knit_gd_set(&pen, "cell_size", "Vector2( %d, %d )", w->job->grid.cell_width,
                    w->job->grid.cell_height);
        knit_gd_set(&pen, "format", "1");
        knit_gd_set(&pen, "tile_data", "%s", cells);
    } else {
        knit_gd_set(&pen, "tile_map_data", "%s", cells);
        knit_gd_set(&pen, "tile_set", "%s", tileset);
    }
    note_extent(w, &pen, grid);
}

static void add_sprites(const writing *w, const knit_tile_grid *grid, const char *name)
{
    const knit_writer *writer = w->job->writer;
    knit_gd_pen pen = add_node(w, name, "Node2D", ".");
    set_opacity(&pen, grid);
    set_position(&pen, (double)(grid->layer->offset_x + writer->map->pixels.x),
                 (double)(grid->layer->offset_y + writer->map->pixels.y));
    knit_object object;
    for (size_t cursor = 0; !w->gd->failed && knit_next_object(writer, grid, &cursor, &object);) {
        const knit_gd_item *item = knit_gd_find_item(w->job, object.tile);
        const tkn_sheet_info *info = &item->picture->info;
        pen = add_node(w, knit_gd_format(w->gd, "Sprite%zu", cursor),
                       w->old ? "Sprite" : "Sprite2D", name);
        set_position(&pen, (double)(object.x + info->offset_x),
                     (double)(object.y + info->offset_y - info->tile_height));
        knit_gd_set(&pen, "texture", "%s",
                    knit_gd_refer(w->gd, w->scene, w->old ? "Texture" : "Texture2D",
                                  item->picture->res_path));
        knit_gd_set(&pen, "centered", "false");
        if (item->transform & KNIT_FLIP_X) {
            knit_gd_set(&pen, "flip_h", "true");
        }
        if (item->transform & KNIT_FLIP_Y) {
            knit_gd_set(&pen, "flip_v", "true");
        }
        knit_gd_set(&pen, "region_enabled", "true");
        knit_gd_set(&pen, "region_rect", "Rect2(%d, %d, %d, %d)",
                    info->margin + item->cell.column * (info->tile_width + info->spacing),
                    info->margin + item->cell.row * (info->tile_height + info->spacing),
                    info->tile_width, info->tile_height);
    }
}

bool knit_gd_write_scene(const knit_gd_export *job, knit_gd_geometry geometry, const char *path)
{
    knit_gd *gd = job->gd;
    const tkn_tile_map *map = job->writer->map;
    bool old = job->version == 3;
    writing w = {job,
                 gd,
                 knit_gd_parse(gd, path, old ? "[gd_scene format=2]\n" : "[gd_scene format=4]\n"),
                 old ? knit_gd_geometry_of(&job->grid) : geometry,
                 old,
                 {0}};
    if (!w.scene) {
        return false;
    }
    knit_gd_sort_items(job, knit_gd_compare_tiles);
    const char *tileset =
        knit_gd_refer(gd, w.scene, "TileSet", knit_gd_res_path(gd, job->project, job->path));
    const char *file = knit_file_name(path);
    add_node(&w, node_name(gd, file, (size_t)(knit_extension(file) - file)), "Node2D", NULL);
    for (const knit_tile_grid *grid = map->grids;
         !gd->failed && grid < map->grids + map->grid_count; grid++) {
        const char *name =
            knit_gd_unique(gd, &w.names, node_name(gd, grid->name, strlen(grid->name)));
        if (grid->tiles) {
            add_grid(&w, grid, name, tileset);
        } else {
            add_sprites(&w, grid, name);
        }
    }
    return knit_gd_save(gd, w.scene, &job->writer->outputs, path, KNIT_NAMED);
}
