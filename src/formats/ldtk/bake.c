/* Runs a layer's rules on its levels, and replaces the autoLayerTiles that differ. */
#include "formats/io/decimals.h"
#include "formats/io/paths.h"
#include "formats/ldtk/project.h"

#include <stdlib.h>
#include <string.h>

/* An item of autoLayerTiles. */
typedef struct baked_tile {
    int64_t px[2], src[2], flips, id, rule, cell;
    double alpha;
    size_t order;
} baked_tile;

typedef struct baked_list {
    baked_tile *tiles;
    size_t count;
} baked_list;

typedef struct baking {
    knit_ldtk_project *project;
    knit_retiling *retiling;
    tkn_ruleset *ruleset; /* of the layer alone, and kept while its levels share a tileset */
    const knit_ldtk_tileset *tileset;
    knit_ldtk_instance instance;
    knit_arena arena; /* for one level */
    tkn_error *error;
} baking;

static bool compile_layer(baking *b)
{
    if (b->tileset == b->instance.tileset) {
        return true;
    }
    tkn_ruleset_free(b->ruleset);
    b->tileset = b->instance.tileset;
    b->ruleset = knit_new_ruleset(b->project->file.path, b->error);
    return b->ruleset && knit_ldtk_describe(b->project, &b->instance, 1, b->ruleset) &&
           knit_ldtk_in_layer(b->project, b->instance.layer,
                              (b->ruleset->rules = tkn_rules_compile(&b->ruleset->description, NULL,
                                                                     b->error)) != NULL);
}

/* `px` is the top left of the cell that a tile is drawn from, whatever its size and its flips. */
static baked_tile tile_of(const baking *b, const tkn_sprite *sprite)
{
    const knit_ldtk_tileset *tileset = b->tileset;
    const tkn_pattern *pattern = &b->ruleset->description.layers->sets->patterns[sprite->pattern];
    int64_t size = b->instance.layer->grid_size;
    int64_t overhang = tileset->tile_size - size;
    int64_t step = tileset->tile_size + tileset->spacing;
    bool flip_x = sprite->tile & TKN_FLIP_X;
    bool flip_y = sprite->tile & TKN_FLIP_Y;
    tkn_tile_info info = {0};
    tkn_tile_get_info(b->ruleset->rules, sprite->tile, &info);
    return (baked_tile){.px = {sprite->x * size + sprite->dx + (flip_x ? overhang : 0),
                               sprite->y * size + sprite->dy - (flip_y ? 0 : overhang)},
                        .src = {tileset->padding + info.cell.column * step,
                                tileset->padding + info.cell.row * step},
                        .flips = flip_x + 2 * flip_y,
                        .id = (int64_t)info.cell.row * tileset->columns + info.cell.column,
                        .rule = pattern->id,
                        .cell = (int64_t)sprite->y * b->instance.width + sprite->x,
                        .alpha = pattern->opacity == TKN_NONE ? 0 : pattern->opacity};
}

static bool solve_level(baking *b, baked_list *list)
{
    const knit_ldtk_instance *instance = &b->instance;
    knit_ldtk_instance source = {0};
    if (instance->layer->source &&
        !knit_ldtk_read_instance(b->project, instance->level, instance->layer->source, &source)) {
        return false;
    }
    if (!source.node.value || !instance->tileset) {
        return true;
    }
    tkn_plane plane;
    tkn_context context;
    tkn_request request = {.planes = &plane,
                           .window = {0, 0, instance->width, instance->height, 0, 1},
                           .contexts = &context,
                           .context_count = 1};
    size_t count = 0;
    if (!compile_layer(b) || !knit_ldtk_read_values(b->project, &source, &b->arena, &plane) ||
        !knit_ldtk_read_context(b->project, instance, &b->arena, &context) ||
        tkn_solve_sprites(b->ruleset->rules, &request, NULL, 0, &count, b->error) != TKN_OK) {
        return false;
    }
    tkn_sprite *sprites = KNIT_NEW(&b->arena, tkn_sprite, count);
    *list = (baked_list){KNIT_NEW(&b->arena, baked_tile, count), count};
    bool ok =
        ((sprites && list->tiles) || KNIT_NO_MEMORY(b->error)) &&
        tkn_solve_sprites(b->ruleset->rules, &request, sprites, count, &count, b->error) == TKN_OK;
    for (size_t i = 0; ok && i < count; i++) {
        list->tiles[i] = tile_of(b, &sprites[i]);
        list->tiles[i].order = i;
    }
    return ok;
}

/* A member, or with an `index` from 0 an item of it. -1 for what is not there makes a tile stale.
 */
static int64_t number_in(json_object *tile, const char *key, int index)
{
    json_object *value = json_object_object_get(tile, key);
    if (index >= 0) {
        value = json_object_is_type(value, json_type_array)
                    ? json_object_array_get_idx(value, (size_t)index)
                    : NULL;
    }
    return value ? json_object_get_int(value) : -1;
}

static bool has_id_in_data(const baking *b)
{
    return b->project->version < KNIT_LDTK_VERSION(0, 6, 0);
}

static bool read_baked(baking *b, baked_list *list)
{
    knit_json tiles = knit_json_key(&b->instance.node, "autoLayerTiles");
    list->count = knit_json_is(&tiles, json_type_array) ? knit_json_length(&tiles) : 0;
    list->tiles = KNIT_NEW(&b->arena, baked_tile, list->count);
    for (size_t i = 0; list->tiles && i < list->count; i++) {
        json_object *tile = knit_json_item(&tiles, i).value;
        json_object *alpha = json_object_object_get(tile, "a");
        list->tiles[i] =
            (baked_tile){{number_in(tile, "px", 0), number_in(tile, "px", 1)},
                         {number_in(tile, "src", 0), number_in(tile, "src", 1)},
                         number_in(tile, "f", -1),
                         has_id_in_data(b) ? number_in(tile, "d", 2) : number_in(tile, "t", -1),
                         number_in(tile, "d", 0),
                         number_in(tile, "d", 1),
                         alpha ? json_object_get_double(alpha) : 1,
                         i};
    }
    return list->tiles || KNIT_NO_MEMORY(b->error);
}

static bool same_tile(const baked_tile *a, const baked_tile *b)
{
    return memcmp(a, b, offsetof(baked_tile, alpha)) == 0 && a->alpha == b->alpha;
}

static int compare_by_cell(const void *first, const void *second)
{
    const baked_tile *a = first;
    const baked_tile *b = second;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell)
                              : (a->order > b->order) - (a->order < b->order);
}

static void report_cell(const baking *b, int64_t cell)
{
    const knit_ldtk_level *level = b->instance.level;
    char place[256] = "";
    knit_append(place, sizeof place, "level \"%s%s%s\", layer \"%s\"",
                level->world ? level->world : "", level->world ? "/" : "", level->name,
                b->instance.layer->name);
    knit_report_stale(
        b->retiling, place,
        (tkn_point){(int32_t)(cell % b->instance.width), (int32_t)(cell / b->instance.width), 0});
}

/* Sorts both lists, and gives whether any cell has other tiles in one than in the other. */
static bool report_cells(const baking *b, const baked_list lists[2])
{
    size_t next[2] = {0, 0};
    bool any = false;
    for (int side = 0; side < 2; side++) {
        if (lists[side].count > 0) {
            qsort(lists[side].tiles, lists[side].count, sizeof(baked_tile), compare_by_cell);
        }
    }
    for (int64_t reported = INT64_MIN; next[0] < lists[0].count || next[1] < lists[1].count;) {
        const baked_tile *was = next[0] < lists[0].count ? &lists[0].tiles[next[0]] : NULL;
        const baked_tile *now = next[1] < lists[1].count ? &lists[1].tiles[next[1]] : NULL;
        bool takes_old = was && (!now || was->cell <= now->cell);
        bool takes_new = now && (!was || now->cell <= was->cell);
        int64_t cell = takes_old ? was->cell : now ? now->cell : reported;
        if (!(takes_old && takes_new && same_tile(was, now)) && cell != reported) {
            report_cell(b, reported = cell);
            any = true;
        }
        next[0] += takes_old;
        next[1] += takes_new;
    }
    return any;
}

static bool replace_tiles(const baking *b, const baked_list *list)
{
    char *text = NULL;
    size_t size = 0;
    knit_output lines = {.file = open_memstream(&text, &size)};
    if (!lines.file) {
        return KNIT_NO_MEMORY(b->error);
    }
    for (size_t i = 0; i < list->count; i++) {
        const baked_tile *tile = &list->tiles[i];
        knit_print(&lines, "{ \"px\": [%lld,%lld], \"src\": [%lld,%lld], \"f\": %d, ",
                   (long long)tile->px[0], (long long)tile->px[1], (long long)tile->src[0],
                   (long long)tile->src[1], (int)tile->flips);
        if (has_id_in_data(b)) {
            knit_print(&lines, "\"d\": [%d,%d,%d]", (int)tile->rule, (int)tile->cell,
                       (int)tile->id);
        } else {
            knit_print(&lines, "\"t\": %d, \"d\": [%d,%d]", (int)tile->id, (int)tile->rule,
                       (int)tile->cell);
        }
        if (b->project->version >= KNIT_LDTK_VERSION(1, 3, 1) || tile->alpha != 1) {
            knit_print(&lines, ", \"a\": ");
            knit_print(&lines, "%s", knit_spell_decimal(tile->alpha).text);
        }
        knit_print(&lines, " }\n");
    }
    json_object *printed =
        fclose(lines.file) == 0 && !lines.failure ? knit_ldtk_printed_list(text) : NULL;
    free(text);
    return (printed &&
            json_object_object_add(b->instance.node.value, "autoLayerTiles", printed) == 0) ||
           KNIT_NO_MEMORY(b->error);
}

static bool bake_level(baking *b)
{
    baked_list lists[2] = {{0}, {0}};
    if (!read_baked(b, &lists[0]) || !solve_level(b, &lists[1])) {
        return false;
    }
    size_t alike = 0;
    while (alike < lists[0].count && alike < lists[1].count &&
           same_tile(&lists[0].tiles[alike], &lists[1].tiles[alike])) {
        alike++;
    }
    knit_json baked = knit_json_key(&b->instance.node, "autoLayerTiles");
    bool differ = alike < lists[0].count || alike < lists[1].count;
    if ((differ || !knit_json_is(&baked, json_type_array)) && !replace_tiles(b, &lists[1])) {
        return false;
    }
    /* If every cell is right, then only the order of drawing was wrong. */
    int64_t misplaced = alike < lists[1].count ? lists[1].tiles[alike].cell : 0;
    if (differ && b->retiling && !report_cells(b, lists)) {
        report_cell(b, misplaced);
    }
    return true;
}

bool knit_ldtk_bake(knit_ldtk_project *project, const knit_ldtk_layer *layer,
                    const knit_ldtk_level *chosen, knit_retiling *retiling)
{
    baking b = {.project = project, .retiling = retiling, .error = project->error};
    bool ok = true;
    for (size_t i = 0; ok && i < project->level_count; i++) {
        knit_ldtk_level *level = &project->levels[i];
        if (chosen && level != chosen) {
            continue;
        }
        ok = knit_progress(retiling ? retiling->options->reporter : NULL, layer->name, (int64_t)i,
                           (int64_t)project->level_count, b.error) &&
             knit_ldtk_load_level(project, level) &&
             knit_ldtk_read_instance(project, level, layer, &b.instance) &&
             (!b.instance.node.value || bake_level(&b));
        knit_arena_free(&b.arena);
        b.arena = (knit_arena){0};
    }
    tkn_ruleset_free(b.ruleset);
    return ok;
}
