/* Finds the tile layers among a scene's nodes. */
#include "formats/godot/scene.h"

#include "base/names.h"
#include "formats/io/paths.h"

#include <string.h>
#include <unistd.h>

enum { FURTHEST_PIXEL = 1 << 29, MAX_LAYERS = 4096 };

typedef struct listing {
    knit_gd *gd;
    knit_gd_layer_choice choice;
    knit_list *layers;
    knit_list names; /* of all, whether they are chosen or not */
} listing;

bool knit_gd_is_called(const knit_gd_layer *layer, const char *name)
{
    return knit_same_name(layer->name, name) || knit_same_name(knit_file_name(layer->name), name) ||
           knit_same_name(layer->node, name) || knit_same_name(knit_file_name(layer->node), name);
}

const char *knit_gd_list_names(knit_gd *gd, const knit_list *layers)
{
    char names[600] = "";
    for (size_t i = 0; i < layers->count; i++) {
        knit_append(names, sizeof names, "%s%s", i ? ", " : "",
                    ((const knit_gd_layer *)layers->items)[i].name);
    }
    return knit_gd_format(gd, "%s", names);
}

static const knit_gd_tileset *tileset_of(const listing *l, const knit_gd_section *node)
{
    const knit_gd_property *property = knit_gd_find(node, "tile_set");
    const knit_gd_section *named = knit_gd_named(l->gd, property);
    bool lost = !named || (knit_gd_attribute(named, "path") &&
                           access(knit_gd_file_of(l->gd, named), F_OK) != 0);
    const knit_gd_tileset *other = l->choice.stand_in;
    if (other && other->version == node->document->version && (lost || l->choice.replaces)) {
        return other;
    }
    return knit_gd_read_tileset(l->gd, knit_gd_resolve(l->gd, property));
}

static tkn_rect read_extends(knit_gd *gd, const knit_gd_section *node)
{
    const knit_gd_property *own = knit_gd_find(node, "metadata/" KNIT_GD_EXTENDS);
    const knit_gd_property *all = knit_gd_find(node, "__meta__");
    knit_gd_property found = own ? *own : all ? *all : (knit_gd_property){0};
    found.value = !own && all ? strstr(all->value, KNIT_GD_EXTENDS) : found.value;
    double box[4] = {0};
    knit_gd_numbers(gd, found.value ? &found : NULL, 4, INT16_MIN, UINT16_MAX + 1, box);
    return (tkn_rect){(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
}

static void add_layer(listing *l, const knit_gd_section *node, knit_gd_layer layer)
{
    knit_gd *gd = l->gd;
    if (l->names.count == MAX_LAYERS) {
        knit_gd_fail(gd, "%s: it has more than the limit of %d tile layers", node->document->path,
                     MAX_LAYERS);
        return;
    }
    layer.name = knit_gd_unique(gd, &l->names, layer.name);
    if (l->choice.name && !knit_gd_is_called(&layer, l->choice.name)) {
        return;
    }
    layer.tileset = tileset_of(l, node);
    if (!layer.tileset && layer.data && !gd->failed) {
        knit_warn(gd->reporter,
                  "%s: %s has cells but no tile_set in this scene, so it is passed over",
                  node->document->path, layer.name);
    }
    if (!layer.tileset || layer.tileset->terrains.count == 0) {
        return;
    }
    layer.geometry = layer.tileset->geometry;
    if (layer.encoding == KNIT_GD_POOL) {
        bool isometric = knit_gd_is(knit_gd_find(node, "mode"), "1");
        layer.geometry = (knit_gd_geometry){
            .shape = isometric ? KNIT_GD_ISOMETRIC : KNIT_GD_SQUARE,
            .layout = KNIT_GD_DIAMOND_DOWN,
            .size = knit_gd_pair(gd, knit_gd_find(node, "cell_size"), 64, 1, TKN_MAX_TILE_SIZE)};
    }
    layer.position =
        knit_gd_pair(gd, knit_gd_find(node, "position"), 0, -FURTHEST_PIXEL, FURTHEST_PIXEL);
    layer.extends = read_extends(gd, node);
    layer.visible &= !knit_gd_is(knit_gd_find(node, "visible"), "false");
    knit_gd_layer *added = !layer.data || knit_gd_decode(gd, &layer)
                               ? KNIT_GD_ADD(gd, l->layers, knit_gd_layer)
                               : NULL;
    if (added) {
        *added = layer;
    }
}

static bool holds_layer_data(const knit_gd_property *property)
{
    return strncmp(property->key, "layer_", strlen("layer_")) == 0 &&
           strcmp(knit_file_name(property->key), "tile_data") == 0;
}

static void read_node(listing *l, const knit_gd_section *node)
{
    knit_gd *gd = l->gd;
    const char *name = knit_gd_text(gd, knit_gd_attribute(node, "name"));
    const char *parent = knit_gd_text(gd, knit_gd_attribute(node, "parent"));
    const char *path =
        *parent && strcmp(parent, ".") != 0 ? knit_gd_format(gd, "%s/%s", parent, name) : name;
    bool old = node->document->version == 3;
    size_t count = 0;
    for (const knit_gd_property *each = node->properties; !old && each; each = each->next) {
        count += holds_layer_data(each);
    }
    knit_gd_layer layer = {.name = path,
                           .node = path,
                           .section = node,
                           .data = knit_gd_find(node, "%s", old ? "tile_data" : "tile_map_data"),
                           .encoding = old     ? KNIT_GD_POOL
                                       : count ? KNIT_GD_INTS
                                               : KNIT_GD_BYTES,
                           .visible = true};
    const knit_gd_property *format = knit_gd_find(node, "format");
    if (format && (count || (old && layer.data)) && !knit_gd_is(format, old ? "1" : "2")) {
        knit_gd_refuse(gd, format,
                       "these cells are in an older format; save the scene again in Godot");
    }
    if (count == 0 && (layer.data || knit_gd_find(node, "tile_set"))) {
        add_layer(l, node, layer);
    }
    for (knit_gd_property *each = node->properties; count && each; each = each->next) {
        if (holds_layer_data(each)) {
            int length = (int)strcspn(each->key, "/");
            name = knit_gd_text(gd, knit_gd_find(node, "%.*s/name", length, each->key));
            layer.name = count == 1 ? path
                         : *name    ? knit_gd_format(gd, "%s/%s", path, name)
                                    : knit_gd_format(gd, "%s/%.*s", path, length, each->key);
            layer.data = each;
            layer.visible =
                !knit_gd_is(knit_gd_find(node, "%.*s/enabled", length, each->key), "false");
            add_layer(l, node, layer);
        }
    }
}

bool knit_gd_read_layers(knit_gd *gd, const knit_gd_document *scene, knit_gd_layer_choice choice,
                         knit_list *layers)
{
    listing l = {gd, choice, layers, {0}};
    for (const knit_gd_section *each = scene ? scene->sections : NULL; each && !gd->failed;
         each = each->next) {
        if (strcmp(each->tag, "node") == 0) {
            read_node(&l, each);
        }
    }
    if (!scene || layers->count > 0) {
        return !gd->failed;
    }
    if (l.names.count == 0) {
        return knit_gd_fail(gd, "%s: it is not a scene with a TileMapLayer or a TileMap",
                            scene->path);
    }
    char names[600] = "";
    for (size_t i = 0; i < l.names.count; i++) {
        knit_append(names, sizeof names, "%s%s", i ? ", " : "", ((const char **)l.names.items)[i]);
    }
    return knit_gd_fail(gd, "%s: no layer%s has a TileSet with %s; its layers are %s", scene->path,
                        choice.name ? knit_gd_format(gd, " named \"%s\"", choice.name) : "",
                        scene->version == 3 ? "autotiles" : "terrains", names);
}
