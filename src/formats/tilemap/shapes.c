#include "formats/tilemap/shapes.h"

#include "base/rect.h"
#include "formats/io/tile_data.h"

#include <math.h>

typedef bool shapes_visitor(void *user, uint32_t physics_layer, const tkn_merged *merged);

/* An object's cell is gone by now. So it is given one that is in the region, or not, as that was.
 */
static bool list_objects(knit_writer *writer, const knit_tile_grid *grid, tkn_draw_request *layer)
{
    tkn_sprite *sprites = KNIT_NEW(&writer->outputs.arena, tkn_sprite, grid->objects.count);
    tkn_rect region = writer->map->region;
    int32_t height = grid->layer->cell_height;
    int32_t raised = height - height / tkn_rules_get_info(writer->rules)->tiles_per_cell;
    for (size_t i = 0; sprites && i < grid->objects.count; i++) {
        const knit_object *object = (const knit_object *)grid->objects.items + i;
        tkn_point cell = {object->in_window ? region.x : region.x - 1, region.y, 0};
        tkn_position place = tkn_tile_place(writer->rules, layer->tile_layer, cell);
        sprites[i] = (tkn_sprite){
            .tile = object->tile,
            .x = cell.x,
            .y = cell.y,
            .dx = (int32_t)(object->x + grid->layer->offset_x - (int64_t)place.x),
            .dy = (int32_t)(object->y + grid->layer->offset_y + raised - (int64_t)place.y)};
    }
    layer->sprites = sprites;
    layer->sprite_count = grid->objects.count;
    return sprites || KNIT_NO_MEMORY(writer->error);
}

/* Sprites that were stacked on a grid become sprites again. */
static bool list_stacked(knit_writer *writer, const knit_tile_grid *grid, tkn_draw_request *layer)
{
    const tkn_rules_info *info = tkn_rules_get_info(writer->rules);
    int32_t split = info->tiles_per_cell;
    tkn_rect stored = grid->stored;
    knit_list sprites = {0};
    for (int64_t i = 0; i < (int64_t)stored.width * stored.height; i++) {
        tkn_sprite *added =
            grid->tiles[i] ? KNIT_ADD(&writer->outputs.arena, &sprites, tkn_sprite) : NULL;
        int32_t x = (int32_t)(i % stored.width);
        int32_t y = (int32_t)(i / stored.width);
        if (added) {
            *added = (tkn_sprite){.tile = grid->tiles[i],
                                  .x = layer->window.x + x / split,
                                  .y = layer->window.y + y / split,
                                  .dx = x % split * (info->grid.cell_width / split),
                                  .dy = y % split * (info->grid.cell_height / split)};
        } else if (grid->tiles[i]) {
            return KNIT_NO_MEMORY(writer->error);
        }
    }
    layer->sprites = sprites.items;
    layer->sprite_count = sprites.count;
    return true;
}

static tkn_draw_request *list_layers(knit_writer *writer, size_t *count)
{
    const tkn_tile_map *map = writer->map;
    int32_t split = tkn_rules_get_info(writer->rules)->tiles_per_cell;
    tkn_draw_request *layers = KNIT_NEW(&writer->outputs.arena, tkn_draw_request, map->grid_count);
    bool ok = layers || KNIT_NO_MEMORY(writer->error);
    for (size_t i = 0; ok && i < map->grid_count; i++) {
        const knit_tile_grid *grid = &map->grids[i];
        tkn_rect stored = grid->stored;
        tkn_draw_request layer = {.window = {stored.x / split, stored.y / split,
                                             stored.width / split, stored.height / split},
                                  .tiles = grid->tiles};
        while (tkn_rules_tile_layer(writer->rules, layer.tile_layer) &&
               tkn_rules_tile_layer(writer->rules, layer.tile_layer) != grid->layer) {
            layer.tile_layer++;
        }
        if (!grid->of_figures && (grid->tiles || grid->objects.count > 0)) {
            ok = !grid->layer->sprites ||
                 (grid->tiles ? list_stacked : list_objects)(writer, grid, &layer);
            layers[(*count)++] = layer;
        }
    }
    return ok ? layers : NULL;
}

static uint32_t physics_layers_of(const tkn_rules *rules)
{
    uint32_t used = 0;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t i = 0; (tile = tkn_rules_tile_with_data(rules, i)); i++) {
        const tkn_tile_data *data = tkn_tile_get_data(rules, tile);
        for (size_t j = 0; j < data->polygon_count; j++) {
            used |= 1U << data->polygons[j].physics_layer;
        }
    }
    return used;
}

static bool visit_shapes(knit_writer *writer, shapes_visitor *visit, void *user)
{
    uint32_t used = physics_layers_of(writer->rules);
    if (!used) {
        return KNIT_BAD_INPUT(writer->error,
                              "%s: no tile has collision, so there are no shapes; give a set "
                              "\"collision\": \"full\", or a bare sheet --collision full",
                              writer->ruleset->path);
    }
    size_t count = 0;
    const tkn_draw_request *layers = list_layers(writer, &count);
    tkn_merger *merger = layers ? tkn_merger_new(writer->rules, writer->error) : NULL;
    tkn_merge_options options = {.struct_size = sizeof options,
                                 .rectangles = writer->options->merge == TKN_MERGE_RECTANGLES};
    bool ok = merger != NULL;
    for (; ok && options.physics_layer < TKN_MAX_PHYSICS_LAYERS; options.physics_layer++) {
        if (used >> options.physics_layer & 1) {
            const tkn_merged *merged = tkn_merge_tiles(merger, layers, count, writer->map->region,
                                                       &options, writer->error);
            ok = merged &&
                 (visit(user, options.physics_layer, merged) || KNIT_NO_MEMORY(writer->error));
        }
    }
    tkn_merger_free(merger);
    return ok;
}

typedef struct printing {
    knit_output *output;
    tkn_xy corner;
    bool started;
} printing;

static void print_outline(const printing *p, const tkn_outline *outline, const tkn_edge *edges)
{
    knit_print(p->output, "{\"points\": [");
    for (uint32_t i = 0; i < outline->edge_count; i++) {
        knit_print(p->output, "%s[%s, %s]", i ? ", " : "",
                   knit_spell_decimal(edges[i].from.x - p->corner.x).text,
                   knit_spell_decimal(edges[i].from.y - p->corner.y).text);
    }
    const char *lead = "], \"cut\": [";
    for (uint32_t i = 0; i < outline->edge_count; i++) {
        if (edges[i].cut) {
            knit_print(p->output, "%s%u", lead, i);
            lead = ", ";
        }
    }
    knit_print(p->output, "]%s%s}", outline->hole ? ", \"hole\": true" : "",
               outline->one_way ? ", \"one_way\": true" : "");
}

static bool print_merged(void *user, uint32_t physics_layer, const tkn_merged *merged)
{
    printing *p = user;
    knit_print(p->output, "%s\n    {\"physics_layer\": %u, \"outlines\": [", p->started ? "," : "",
               physics_layer);
    p->started = true;
    for (size_t i = 0; i < merged->outline_count; i++) {
        knit_print(p->output, "%s\n      ", i ? "," : "");
        print_outline(p, &merged->outlines[i], merged->edges + merged->outlines[i].first_edge);
    }
    knit_print(p->output, "],\n     \"rectangles\": [");
    for (size_t i = 0; i < merged->rectangle_count; i++) {
        const tkn_rectangle *box = &merged->rectangles[i];
        knit_print(p->output, "%s\n      {\"rect\": [%s, %s, %s, %s]%s}", i ? "," : "",
                   knit_spell_decimal(box->x - p->corner.x).text,
                   knit_spell_decimal(box->y - p->corner.y).text,
                   knit_spell_decimal(box->width).text, knit_spell_decimal(box->height).text,
                   box->one_way ? ", \"one_way\": true" : "");
    }
    knit_print(p->output, "]}");
    return true;
}

bool knit_print_shapes(knit_writer *writer, knit_output *output)
{
    tkn_tile tile = TKN_NO_TILE;
    size_t count = 0;
    for (; (tile = tkn_rules_tile_with_data(writer->rules, count)); count++) {
        tkn_tile_data data = *tkn_tile_get_data(writer->rules, tile);
        data.collision = TKN_COLLISION_INHERITED;
        data.one_way = TKN_ONE_WAY_INHERITED;
        knit_print(output, ",%s\n    {\"tile\": %d", count ? "" : "\n  \"tile_data\": [",
                   tkn_tile_number(tile));
        if (tkn_tile_transform(tile)) {
            knit_print(output, ", \"transform\": %d", tkn_tile_transform(tile));
        }
        knit_print_data_keys(output, ", ", &data);
        knit_print(output, "}");
    }
    knit_print(output, "%s", count ? "\n  ]" : "");
    if (!writer->options->merge) {
        return true;
    }
    printing p = {output, {(double)writer->map->pixels.x, (double)writer->map->pixels.y}, false};
    knit_print(output, ",\n  \"shapes\": [");
    bool ok = visit_shapes(writer, print_merged, &p);
    knit_print(output, "\n  ]");
    return ok;
}

typedef struct listing {
    knit_arena *arena;
    knit_list *lines;
} listing;

static bool list_merged(void *user, uint32_t physics_layer, const tkn_merged *merged)
{
    (void)physics_layer;
    const listing *l = user;
    for (size_t i = 0; i < merged->edge_count + 4 * merged->rectangle_count; i++) {
        tkn_edge *line = KNIT_ADD(l->arena, l->lines, tkn_edge);
        if (!line) {
            return false;
        }
        if (i < merged->edge_count) {
            *line = merged->edges[i];
            continue;
        }
        size_t side = i - merged->edge_count;
        tkn_rectangle box = merged->rectangles[side / 4];
        const tkn_xy corners[] = {{box.x, box.y},
                                  {box.x + box.width, box.y},
                                  {box.x + box.width, box.y + box.height},
                                  {box.x, box.y + box.height}};
        *line = (tkn_edge){corners[side % 4], corners[(side + 1) % 4], .one_way = box.one_way};
    }
    return true;
}

bool knit_list_shape_lines(knit_writer *writer, knit_list *lines)
{
    return !writer->options->merge ||
           visit_shapes(writer, list_merged, &(listing){&writer->outputs.arena, lines});
}

void knit_draw_shape_lines(const tkn_edge *lines, size_t count, tkn_xy corner, int32_t scale,
                           int32_t y, const knit_image *row)
{
    static const knit_pixel colors[] = {{255, 0, 255, 255}, {255, 255, 0, 255}};
    for (const tkn_edge *line = lines; line < lines + count; line++) {
        tkn_xy a = {(line->from.x - corner.x) * scale, (line->from.y - corner.y) * scale};
        tkn_xy b = {(line->to.x - corner.x) * scale, (line->to.y - corner.y) * scale};
        /* A line takes each pixel that it passes or touches. */
        double top = fmax(fmin(a.y, b.y), y);
        double bottom = fmin(fmax(a.y, b.y), y + 1);
        if (top > bottom || line->cut) {
            continue;
        }
        double first = a.y == b.y ? a.x : a.x + (top - a.y) * (b.x - a.x) / (b.y - a.y);
        double last = a.y == b.y ? b.x : a.x + (bottom - a.y) * (b.x - a.x) / (b.y - a.y);
        int64_t end = knit_min((int64_t)floor(fmax(first, last)), row->width - 1);
        for (int64_t x = knit_max((int64_t)ceil(fmin(first, last)) - 1, 0); x <= end; x++) {
            row->pixels[x] = colors[line->one_way];
        }
    }
}
