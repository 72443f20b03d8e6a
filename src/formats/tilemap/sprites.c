/* Editors hold tiles in grids, and anything else as objects. A layer of sprites becomes *parts*,
 * each some stacked grids with a list of objects on top; a new part starts wherever a pattern on
 * the grid is drawn over one that is not, and wherever the opacity changes. So a sprite's place
 * depends only on the rules and on what else lands in its cell, and is the same in any region. */
#include "formats/io/paths.h"
#include "formats/tilemap/tile_map.h"
#include "grid/grid.h"
#include "rules/compile/compiler.h"

#include <string.h>

typedef struct stacking {
    tkn_tile_map *map;
    const tkn_rules *rules;
    const tkn_set *set;
    const knit_tile_grid *shape;
    tkn_rect extent;
    int64_t width, height; /* of a tile */
    bool own_cells;        /* its plane's are not the map's, so no grid holds them */
    double opacity;        /* of the part */
    size_t part;           /* from 1 */
    size_t first_grid;     /* of the part, among the map's */
    knit_list objects;     /* of the part */
    tkn_error *error;
} stacking;

static double opacity_of(const stacking *s, const tkn_pattern *pattern)
{
    return knit_real_weight(pattern->opacity) * knit_real_weight(s->set->opacity);
}

static bool stays_on_grid(const stacking *s, const tkn_pattern *pattern)
{
    const tkn_sheet_info *sheet = tkn_rules_sheet(s->rules, s->set->sheet);
    bool square = s->map->grid.kind == TKN_GRID_SQUARE;
    bool on_grid =
        (!square || (sheet->tile_width == s->width && sheet->tile_height == s->height)) &&
        !pattern->jitter_x && !pattern->jitter_y && !pattern->scatter_x && !pattern->scatter_y &&
        !s->own_cells && !s->shape->layer->y_sort && (square || opacity_of(s, pattern) == 1);
    for (size_t i = 0; i < pattern->drawing_count; i++) {
        for (size_t j = 0; j < pattern->drawings[i].part_count; j++) {
            const tkn_part *part = &pattern->drawings[i].parts[j];
            on_grid &= square ? part->dx % s->width == 0 && part->dy % s->height == 0
                              : !part->dx && !part->dy;
        }
    }
    return on_grid;
}

static bool is_another_layer(const stacking *s, const char *name)
{
    const tkn_tile_layer *layer = NULL;
    bool taken = false;
    for (size_t i = 0; (layer = tkn_rules_tile_layer(s->rules, i)); i++) {
        taken |= layer != s->shape->layer && strcmp(layer->name, name) == 0;
    }
    return taken;
}

/* Adds the part's next grid, or with `depth` 0 its list of objects. */
static knit_tile_grid *add_level(const stacking *s, size_t depth)
{
    knit_arena *arena = &s->map->arena;
    char suffix[64] = "";
    if (s->part > 1) {
        knit_append(suffix, sizeof suffix, "-part%zu", s->part);
    }
    if (depth > 1) {
        knit_append(suffix, sizeof suffix, "-%zu", depth);
    }
    knit_tile_grid level = *s->shape;
    level.transparency = 1 - s->opacity;
    level.name = knit_format(arena, "%s%s%s", level.name, suffix, depth ? "" : "-objects");
    while (level.name && is_another_layer(s, level.name)) {
        level.name = knit_format(arena, "%s_", level.name);
    }
    if (!level.name) {
        (void)KNIT_NO_MEMORY(s->error);
        return NULL;
    }
    return knit_add_grid(s->map, level, depth > 0, s->error);
}

static bool finish_part(stacking *s)
{
    if (s->objects.count > 0) {
        knit_tile_grid *level = add_level(s, 0);
        if (!level) {
            return false;
        }
        level->objects = s->objects;
    }
    s->objects = (knit_list){0};
    s->first_grid = s->map->grid_count;
    s->part++;
    return true;
}

static bool stack_tile(const stacking *s, int64_t x, int64_t y, tkn_tile tile)
{
    size_t index = s->first_grid;
    while (index < s->map->grid_count && *knit_tile_at(&s->map->grids[index], x, y)) {
        index++;
    }
    if (index == s->map->grid_count && !add_level(s, index - s->first_grid + 1)) {
        return false;
    }
    *knit_tile_at(&s->map->grids[index], x, y) = tile;
    return true;
}

static bool holds(tkn_rect rect, int64_t x, int64_t y)
{
    return x >= rect.x && y >= rect.y && x - rect.x < rect.width && y - rect.y < rect.height;
}

static bool place(stacking *s, const tkn_sprite *sprite, bool on_grid)
{
    const tkn_sheet_info *sheet = tkn_rules_sheet(s->rules, s->set->sheet);
    int64_t split = tkn_rules_get_info(s->rules)->tiles_per_cell;
    int64_t x = sprite->x * split + sprite->dx / s->width;
    int64_t y = sprite->y * split + sprite->dy / s->height;
    if (on_grid && holds(s->extent, x, y)) {
        return !holds(s->shape->stored, x, y) || stack_tile(s, x, y, sprite->tile);
    }
    knit_object *added = KNIT_ADD(&s->map->arena, &s->objects, knit_object);
    if (!added) {
        return KNIT_NO_MEMORY(s->error);
    }
    tkn_grid grid = s->map->grid;
    grid.cell_width = s->shape->layer->cell_width;
    grid.cell_height = s->shape->layer->cell_height;
    knit_frame cell = knit_frame_of(&grid, TKN_SITES_CELLS, (tkn_point){sprite->x, sprite->y, 0});
    *added = (knit_object){
        .tile = sprite->tile,
        .x = (int64_t)cell.left + sprite->dx,
        .y = (int64_t)cell.bottom - (split - 1) * s->height + sprite->dy,
        .width = sheet->tile_width,
        .height = sheet->tile_height,
        .foot = (int64_t)cell.bottom,
        .in_window =
            holds(s->map->region, (int64_t)sprite->x * grid.cell_width / s->map->grid.cell_width,
                  (int64_t)sprite->y * grid.cell_height / s->map->grid.cell_height),
    };
    return true;
}

static bool place_all(stacking *s, const tkn_sprite *sprites, size_t count)
{
    /* The first grid is always there, so that a layer's name does not come and go with the map. */
    s->opacity =
        s->set->pattern_count ? opacity_of(s, &s->set->patterns[s->set->pattern_count - 1]) : 1;
    bool ok = add_level(s, 1) != NULL;
    bool was_on_grid = true;
    size_t next = 0;
    for (size_t pattern = s->set->pattern_count; ok && pattern-- > 0;) {
        bool on_grid = stays_on_grid(s, &s->set->patterns[pattern]);
        double opacity = opacity_of(s, &s->set->patterns[pattern]);
        ok = ((was_on_grid || !on_grid) && opacity == s->opacity) || finish_part(s);
        s->opacity = opacity;
        was_on_grid = on_grid;
        while (ok && next < count && sprites[next].pattern == pattern) {
            ok = place(s, &sprites[next++], on_grid);
        }
    }
    return ok && finish_part(s);
}

bool knit_stack_sprites(tkn_tile_map *map, const tkn_request *request, tkn_rect extent,
                        const knit_tile_grid *shape, tkn_error *error)
{
    const tkn_rules *rules = map->ruleset->rules;
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    stacking s = {
        .map = map,
        .rules = rules,
        .set = &map->ruleset->description.layers[shape->layer->layer].sets[shape->layer->set],
        .shape = shape,
        .extent = extent,
        .width = info->grid.cell_width / info->tiles_per_cell,
        .height = info->grid.cell_height / info->tiles_per_cell,
        .own_cells = map->ruleset->planes[shape->layer->plane].cell_size != 0,
        .part = 1,
        .first_grid = map->grid_count,
        .error = error};
    size_t count = 0;
    if (tkn_solve_sprites(rules, request, NULL, 0, &count, error) != TKN_OK) {
        return false;
    }
    knit_arena scratch = {0};
    tkn_sprite *sprites = KNIT_NEW(&scratch, tkn_sprite, count);
    bool ok = (sprites || KNIT_NO_MEMORY(error)) &&
              tkn_solve_sprites(rules, request, sprites, count, &count, error) == TKN_OK &&
              place_all(&s, sprites, count);
    knit_arena_free(&scratch);
    return ok;
}
