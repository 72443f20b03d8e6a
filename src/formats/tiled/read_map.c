/* A map's grid, its tilesets and its tile layers. */
#include "base/names.h"
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/tiled/read.h"

#include <math.h>
#include <string.h>

enum { MAX_POSITION = 1 << 26, MAX_OFFSET = 1 << 20, MAX_GROUPS = 64, MAX_LISTED = 4096 };
enum { MAX_CELLS = KNIT_MAX_MAP_CELLS / 4, MAX_CELLS_IN_ALL = 1 << 29 };
/* Cells, at zstd's best. */
enum { MOST_IN_A_CHARACTER = 8192 };

bool knit_is_tiled_map(const knit_document *document)
{
    return document->json ? knit_child(document->root, "layers") != NULL
                          : strcmp(document->root->name, "map") == 0;
}

bool knit_read_map_grid(const knit_document *document, tkn_grid *grid, tkn_error *error)
{
    const knit_node *root = document->root;
    if (!knit_is_tiled_map(document)) {
        return KNIT_BAD_INPUT(error, "%s: this is not a map; a tileset goes after --rules",
                              document->path);
    }
    const char *name = knit_text(root, "orientation", "orthogonal");
    bool columns = knit_same_name(knit_text(root, "staggeraxis", ""), "x");
    *grid = (tkn_grid){.kind = knit_same_name(name, "isometric")   ? TKN_GRID_ISOMETRIC
                               : knit_same_name(name, "staggered") ? TKN_GRID_STAGGERED + columns
                               : knit_same_name(name, "hexagonal") ? TKN_GRID_HEX + columns
                                                                   : TKN_GRID_SQUARE};
    if (grid->kind == TKN_GRID_SQUARE && !knit_same_name(name, "orthogonal") &&
        !knit_same_name(name, "oblique")) {
        return KNIT_NODE_FAIL(root, error, "unknown orientation \"%.40s\"", name);
    }
    bool even = knit_same_name(knit_text(root, "staggerindex", ""), "even");
    grid->coordinates = even && grid->kind >= TKN_GRID_STAGGERED;
    return knit_get_integer(root, "tilewidth", 1, TKN_MAX_TILE_SIZE, &grid->cell_width, error) &&
           knit_get_integer(root, "tileheight", 1, TKN_MAX_TILE_SIZE, &grid->cell_height, error) &&
           (grid->kind < TKN_GRID_HEX ||
            knit_get_integer(root, "hexsidelength", 0, TKN_MAX_TILE_SIZE, &grid->hex_side, error));
}

static bool read_tileset(const knit_node *node, knit_stored_tileset *tileset,
                         const tkn_reporter *reporter, tkn_error *error)
{
    const knit_document *document = node->document;
    const char *source = knit_text(node, "source", "");
    *tileset = (knit_stored_tileset){.first_gid = 1, .sheet.name = source};
    if (!knit_get_integer(node, "firstgid", 1, KNIT_GID_BITS, &tileset->first_gid, error)) {
        return false;
    }
    if (!*source) {
        return knit_read_tiled_tileset(node, tileset, error);
    }
    /* Tiled's own, for automapping, is no file. */
    if (*source == ':') {
        return true;
    }
    const char *path = knit_path_from_file(document->arena, document->path, source);
    const knit_document *own = path ? knit_read_document(document->arena, path, error) : NULL;
    if (path && !own && error->status == TKN_ERROR_FILE) {
        knit_warn(reporter, "%s, so the terrain of its tiles in %s is unknown", error->message,
                  document->path);
        *error = (tkn_error){0};
        return true;
    }
    return (path || KNIT_NO_MEMORY(error)) && own &&
           knit_read_tiled_tileset(own->root, tileset, error);
}

static bool read_tilesets(knit_stored_map *map, const tkn_reporter *reporter, tkn_error *error)
{
    const knit_node *first = knit_first_item(map->document->root, "tilesets", NULL, "tileset");
    size_t count = 0;
    for (const knit_node *node = first; node; node = knit_next_item(node)) {
        count++;
    }
    if (count > MAX_LISTED) {
        return KNIT_NODE_FAIL(first, error, "the map has %zu tilesets; the limit is %d", count,
                              MAX_LISTED);
    }
    map->tilesets = KNIT_NEW(map->document->arena, knit_stored_tileset, count);
    bool ok = map->tilesets || KNIT_NO_MEMORY(error);
    for (const knit_node *node = first; ok && node; node = knit_next_item(node)) {
        ok = read_tileset(node, &map->tilesets[map->tileset_count++], reporter, error);
    }
    return ok;
}

static bool read_encoding(knit_stored_layer *layer, const knit_node *node, tkn_error *error)
{
    const char *encoding = knit_text(node, "encoding", "");
    const char *compression = knit_text(node, "compression", "");
    if (!*encoding || knit_same_name(encoding, "csv")) {
        layer->encoding =
            *encoding || layer->node->document->json ? TKN_ENCODING_CSV : KNIT_ENCODING_XML;
        return true;
    }
    for (layer->encoding = TKN_ENCODING_BASE64; tkn_encoding_name(layer->encoding);
         layer->encoding++) {
        if (knit_same_name(encoding, "base64") &&
            knit_same_name(*compression ? compression : encoding,
                           tkn_encoding_name(layer->encoding))) {
            return true;
        }
    }
    return KNIT_NODE_FAIL(layer->node, error,
                          "unknown encoding \"%.40s%s%.40s\"; Tiled has csv, and base64 alone or "
                          "with zlib, gzip or zstd",
                          encoding, *compression ? " with " : "", compression);
}

/* `node` gives its place and size. */
static bool add_chunk(knit_stored_map *map, knit_stored_layer *layer, const knit_node *node,
                      const knit_node *data, tkn_error *error)
{
    knit_chunk *chunk = KNIT_ADD(map->document->arena, &layer->chunks, knit_chunk);
    if (!chunk) {
        return KNIT_NO_MEMORY(error);
    }
    *chunk = (knit_chunk){.data = data};
    tkn_rect *area = &chunk->area;
    const knit_node *placed = node == layer->node ? NULL : node;
    if (!(data || KNIT_NODE_FAIL(node, error, "layer \"%s\" has no data", layer->full_name)) ||
        !knit_get_integer(placed, "x", -MAX_POSITION, MAX_POSITION, &area->x, error) ||
        !knit_get_integer(placed, "y", -MAX_POSITION, MAX_POSITION, &area->y, error) ||
        !knit_get_integer(node, "width", 1, MAX_POSITION, &area->width, error) ||
        !knit_get_integer(node, "height", 1, MAX_POSITION, &area->height, error) ||
        !(!knit_rect_is_empty(*area) ||
          KNIT_NODE_FAIL(node, error, "layer \"%s\" needs a width and a height",
                         layer->full_name))) {
        return false;
    }
    map->area =
        knit_rect_of(knit_box_around(knit_slice_box(map->area, 0), knit_slice_box(*area, 0)));
    if ((int64_t)map->area.width * map->area.height > MAX_CELLS) {
        return KNIT_NODE_FAIL(node, error, "the map spans %dx%d cells; the limit is %d",
                              map->area.width, map->area.height, MAX_CELLS);
    }
    return (size_t)area->width * (size_t)area->height / MOST_IN_A_CHARACTER <=
               data->inner.end - data->inner.start ||
           KNIT_NODE_FAIL(data, error, "layer \"%s\" has far too little data for %dx%d cells",
                          layer->full_name, area->width, area->height);
}

static bool is_kind(const knit_node *node, const char *type, const char *tag)
{
    return node->document->json ? knit_same_name(knit_text(node, "type", ""), type)
                                : strcmp(node->name, tag) == 0;
}

static bool place_in_groups(knit_stored_layer *layer, tkn_error *error)
{
    double x = 0;
    double y = 0;
    int depth = 0;
    for (const knit_node *node = layer->node; node; node = node->parent) {
        bool group = is_kind(node, "group", "group");
        double shift[2] = {0};
        if ((group || node == layer->node) &&
            (!knit_get_number(node, "offsetx", -MAX_OFFSET, MAX_OFFSET, &shift[0], error) ||
             !knit_get_number(node, "offsety", -MAX_OFFSET, MAX_OFFSET, &shift[1], error))) {
            return false;
        }
        if (group && ++depth > MAX_GROUPS) {
            return KNIT_NODE_FAIL(node, error, "groups are nested more than %d deep", MAX_GROUPS);
        }
        if (group &&
            !(layer->full_name = knit_format(node->document->arena, "%s/%s",
                                             knit_text(node, "name", ""), layer->full_name))) {
            return KNIT_NO_MEMORY(error);
        }
        x += shift[0];
        y += shift[1];
    }
    layer->offset_x = (int32_t)lround(x);
    layer->offset_y = (int32_t)lround(y);
    return true;
}

static bool add_layer(knit_stored_map *map, const knit_node *node, tkn_error *error)
{
    if (map->layers.count == MAX_LISTED) {
        return KNIT_NODE_FAIL(node, error, "the map has more than the limit of %d tile layers",
                              MAX_LISTED);
    }
    knit_stored_layer *layer = KNIT_ADD(map->document->arena, &map->layers, knit_stored_layer);
    if (!layer) {
        return KNIT_NO_MEMORY(error);
    }
    layer->node = node;
    layer->name = layer->full_name = knit_text(node, "name", "");
    bool json = map->document->json;
    const knit_node *data = knit_child(node, "data");
    const knit_node *chunk = knit_first_item(node, "chunks", "data", "chunk");
    const char *text = data ? map->document->text + data->inner.start : "";
    bool has_cells = data && strspn(text, " \t\r\n") < data->inner.end - data->inner.start;
    bool ok = place_in_groups(layer, error) && read_encoding(layer, json ? node : data, error) &&
              (chunk || (map->infinite && !has_cells) || add_chunk(map, layer, node, data, error));
    for (; ok && chunk; chunk = knit_next_item(chunk)) {
        ok = add_chunk(map, layer, chunk, json ? knit_child(chunk, "data") : chunk, error);
    }
    return ok;
}

static void surround_tiles(knit_stored_map *map, const knit_stored_layer *layer, tkn_rect area)
{
    tkn_box box = knit_slice_box(map->cells, 0);
    for (tkn_point at = {.y = area.y}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++) {
            if (layer->gids[knit_cell_index(map, at.x, at.y)]) {
                box = knit_box_around(box, knit_point_box(at));
            }
        }
    }
    map->cells = knit_rect_of(box);
}

/* A few compressed bytes can stand for a whole layer, or for chunks that lie over one another. */
static bool check_total(const knit_stored_map *map, tkn_error *error)
{
    int64_t total = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const knit_list *chunks = &((const knit_stored_layer *)map->layers.items)[i].chunks;
        int64_t stored = 0;
        for (size_t j = 0; j < chunks->count; j++) {
            tkn_rect area = ((const knit_chunk *)chunks->items)[j].area;
            stored += (int64_t)area.width * area.height;
        }
        total += knit_max(stored, (int64_t)knit_cell_count(map));
    }
    return total <= MAX_CELLS_IN_ALL ||
           KNIT_BAD_INPUT(error, "%s: its layers hold %lld cells in all; the limit is %d",
                          map->document->path, (long long)total, MAX_CELLS_IN_ALL);
}

static bool read_layers(knit_stored_map *map, tkn_error *error)
{
    bool ok = true;
    for (const knit_node *node = map->document->root; ok && node; node = knit_next_node(node)) {
        ok = node->value || !is_kind(node, "tilelayer", "layer") || add_layer(map, node, error);
    }
    ok = ok && check_total(map, error);
    map->cells = map->infinite ? (tkn_rect){0} : map->area;
    for (size_t i = 0; ok && i < map->layers.count; i++) {
        knit_stored_layer *layer = (knit_stored_layer *)map->layers.items + i;
        layer->gids = KNIT_NEW(map->document->arena, uint32_t, knit_cell_count(map));
        ok = layer->gids || KNIT_NO_MEMORY(error);
        for (size_t j = 0; ok && j < layer->chunks.count; j++) {
            const knit_chunk *chunk = (const knit_chunk *)layer->chunks.items + j;
            ok = knit_decode_chunk(map, layer, chunk, error);
            if (ok && map->infinite) {
                surround_tiles(map, layer, chunk->area);
            }
        }
    }
    return ok;
}

knit_stored_map *knit_read_tiled_map(knit_document *document, bool layers,
                                     const tkn_reporter *reporter, tkn_error *error)
{
    knit_stored_map *map = KNIT_NEW(document->arena, knit_stored_map, 1);
    if (!map) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    map->document = document;
    map->infinite = knit_is_set(document->root, "infinite");
    bool ok = knit_read_map_grid(document, &map->grid, error) &&
              read_tilesets(map, reporter, error) && (!layers || read_layers(map, error));
    return ok ? map : NULL;
}

const knit_stored_tileset *knit_tileset_of(const knit_stored_map *map, uint32_t gid, int32_t *id)
{
    int32_t number = (int32_t)(gid & KNIT_GID_BITS);
    const knit_stored_tileset *found = NULL;
    for (size_t i = 0; i < map->tileset_count; i++) {
        int32_t first = map->tilesets[i].first_gid;
        if (first <= number && (!found || first >= found->first_gid)) {
            found = &map->tilesets[i];
        }
    }
    *id = found ? number - found->first_gid : -1;
    return found;
}

void knit_append_layer_names(const knit_stored_map *map, tkn_error *error)
{
    const knit_stored_layer *layers = map->layers.items;
    knit_append(error->message, sizeof error->message, "%s",
                map->layers.count ? "; its tile layers are" : "; it has no tile layers");
    for (size_t i = 0; i < map->layers.count; i++) {
        knit_append(error->message, sizeof error->message, "%s \"%s\"", i ? "," : "",
                    layers[i].full_name);
    }
}

knit_stored_layer *knit_find_layer(const knit_stored_map *map, const char *name, tkn_error *error)
{
    knit_stored_layer *layers = map->layers.items;
    knit_stored_layer *best = NULL;
    int best_score = 0;
    bool tied = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        int score =
            4 * (strcmp(layers[i].full_name, name) == 0) + 2 * (strcmp(layers[i].name, name) == 0) +
            (knit_same_name(layers[i].name, name) || knit_same_name(layers[i].full_name, name));
        tied = score == best_score || (tied && score < best_score);
        if (score > best_score) {
            best = &layers[i];
            best_score = score;
        }
    }
    if (error && (!best || tied)) {
        knit_set_error(error, TKN_ERROR_INPUT, "%s: %s named \"%s\"", map->document->path,
                       best ? "several tile layers are" : "no tile layer is", name);
        knit_append_layer_names(map, error);
    }
    return tied ? NULL : best;
}
