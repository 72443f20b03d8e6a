/* Editors hold tiles in grids, and anything else as objects. Each sprite goes on the lowest level
 * that keeps it above what it overlaps; odd levels are grids and even ones lists of objects. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/tilemap/tile_map.h"

typedef struct stacking {
    tkn_tile_map *map;
    const tkn_rules *rules;
    const knit_tile_grid *shape;
    tkn_rect extent;
    int64_t width, height; /* of a tile */
    uint32_t *tops;        /* the highest level in use at each stored tile */
    knit_arena scratch;
    knit_list levels; /* knit_tile_grid, from level 1 */
    tkn_error *error;
} stacking;

static knit_tile_grid *level_at(stacking *s, size_t level)
{
    while (s->levels.count < level) {
        knit_tile_grid *added = KNIT_ADD(&s->scratch, &s->levels, knit_tile_grid);
        if (!added) {
            return NULL;
        }
        *added = *s->shape;
    }
    knit_tile_grid *grid = (knit_tile_grid *)s->levels.items + level - 1;
    if (level % 2 == 1 && !grid->tiles) {
        grid->tiles = knit_alloc(&s->map->arena, (size_t)grid->stored.width * sizeof(tkn_tile),
                                 (size_t)grid->stored.height);
    }
    return level % 2 == 0 || grid->tiles ? grid : NULL;
}

static uint32_t raise_level(const stacking *s, tkn_rect covered, bool on_grid)
{
    tkn_rect stored = s->shape->stored;
    uint32_t level = 0;
    for (int round = 0; round < 2; round++) {
        for (int64_t i = 0; i < (int64_t)covered.width * covered.height; i++) {
            uint32_t *top = &s->tops[(covered.y - stored.y + i / covered.width) * stored.width +
                                     covered.x - stored.x + i % covered.width];
            if (round == 0) {
                level = *top > level ? *top : level;
            } else {
                *top = level;
            }
        }
        if (round == 0) {
            level = on_grid ? (level + 1) | 1 : (uint32_t)knit_max(2, level + level % 2);
        }
    }
    return level;
}

static bool place(stacking *s, const tkn_sprite *sprite)
{
    tkn_tile_info info = {0};
    tkn_tile_get_info(s->rules, sprite->tile, &info);
    const tkn_sheet_info *sheet = tkn_rules_sheet(s->rules, info.sheet);
    int32_t split = tkn_rules_get_info(s->rules)->tiles_per_cell;
    knit_object object = {
        .tile = sprite->tile,
        .x = (int64_t)sprite->x * split * s->width + sprite->dx,
        .y = ((int64_t)sprite->y * split + 1) * s->height + sprite->dy,
        .width = sheet->tile_width,
        .height = sheet->tile_height,
        .in_window = !knit_rect_is_empty(
            knit_rect_overlap(s->map->region, (tkn_rect){sprite->x, sprite->y, 1, 1})),
    };
    int64_t left = knit_floor_divide(object.x, s->width);
    int64_t top = knit_floor_divide(object.y - object.height, s->height);
    tkn_rect covered = {
        (int32_t)left, (int32_t)top,
        (int32_t)(knit_floor_divide(object.x + object.width - 1, s->width) - left + 1),
        (int32_t)(knit_floor_divide(object.y - 1, s->height) - top + 1)};
    bool on_grid = object.width == s->width && object.height == s->height && covered.width == 1 &&
                   covered.height == 1 &&
                   !knit_rect_is_empty(knit_rect_overlap(covered, s->extent));
    covered = knit_rect_overlap(covered, s->shape->stored);
    if (on_grid && knit_rect_is_empty(covered)) {
        return true;
    }
    knit_tile_grid *grid = level_at(s, raise_level(s, covered, on_grid));
    knit_object *added =
        grid && !on_grid ? KNIT_ADD(&s->map->arena, &grid->objects, knit_object) : NULL;
    if (added) {
        *added = object;
    } else if (grid && on_grid) {
        *knit_tile_at(grid, left, top) = sprite->tile;
    } else {
        return KNIT_NO_MEMORY(s->error);
    }
    return true;
}

static bool keep_levels(stacking *s)
{
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < s->levels.count; i++) {
        knit_tile_grid level = ((knit_tile_grid *)s->levels.items)[i];
        if (!level.tiles && level.objects.count == 0) {
            continue;
        }
        const char *kind = level.tiles ? "" : "-objects";
        size_t number = ++counts[i % 2];
        level.name = number == 1
                         ? knit_format(&s->map->arena, "%s%s", level.name, kind)
                         : knit_format(&s->map->arena, "%s%s-%zu", level.name, kind, number);
        knit_tile_grid *added = knit_add_grid(s->map, s->error);
        if (!added || !level.name) {
            return KNIT_NO_MEMORY(s->error);
        }
        *added = level;
    }
    return true;
}

bool knit_stack_sprites(tkn_tile_map *map, const tkn_request *request, tkn_rect extent,
                        const knit_tile_grid *shape, tkn_error *error)
{
    const tkn_rules *rules = map->ruleset->rules;
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    stacking s = {.map = map,
                  .rules = rules,
                  .shape = shape,
                  .extent = extent,
                  .width = info->cell_width / info->tiles_per_cell,
                  .height = info->cell_height / info->tiles_per_cell,
                  .error = error};
    size_t count = 0;
    if (tkn_solve_sprites(rules, request, NULL, 0, &count, error) != TKN_OK) {
        return false;
    }
    tkn_sprite *sprites = KNIT_NEW(&s.scratch, tkn_sprite, count);
    s.tops = knit_alloc(&s.scratch, (size_t)shape->stored.width * sizeof *s.tops,
                        (size_t)shape->stored.height);
    /* The first grid is always there, so that a layer's name does not come and go with the map. */
    bool ok = ((sprites && s.tops && level_at(&s, 1)) || KNIT_NO_MEMORY(error)) &&
              tkn_solve_sprites(rules, request, sprites, count, &count, error) == TKN_OK;
    for (size_t i = 0; ok && i < count; i++) {
        ok = place(&s, &sprites[i]);
    }
    ok = ok && keep_levels(&s);
    knit_arena_free(&s.scratch);
    return ok;
}
