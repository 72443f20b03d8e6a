/* Wang sets, and the two forms that they had before Tiled 1.5. */
#include "base/names.h"
#include "formats/tiled/read.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

const int knit_wang_directions[TKN_DIRECTION_COUNT] = {
    TKN_TOP,    TKN_TOP_RIGHT,   TKN_RIGHT, TKN_BOTTOM_RIGHT,
    TKN_BOTTOM, TKN_BOTTOM_LEFT, TKN_LEFT,  TKN_TOP_LEFT};

enum {
    SIDES = 1 << TKN_TOP | 1 << TKN_LEFT | 1 << TKN_RIGHT | 1 << TKN_BOTTOM,
    CORNERS = UINT8_MAX - SIDES,
    FOR_EDGES = 1,
    FOR_CORNERS = 2
};

typedef struct reading {
    knit_wang_set set;
    knit_arena *arena;
    tkn_error *error;
    /* For edges and for corners: the colour that each number in the file means. */
    uint8_t colors[2][KNIT_MAX_WANG_COLORS + 1];
    long counts[2];
} reading;

uint8_t knit_wang_directions_of(tkn_family family)
{
    return family == TKN_FAMILY_WANG_MIXED  ? UINT8_MAX
           : family == TKN_FAMILY_WANG_EDGE ? SIDES
                                            : CORNERS;
}

tkn_symmetry knit_symmetry_of_flags(bool flip_x, bool flip_y, bool turns)
{
    if (turns) {
        return flip_x || flip_y ? TKN_SYMMETRY_MIRROR : TKN_SYMMETRY_ROTATE;
    }
    return flip_x ? (flip_y ? TKN_SYMMETRY_FLIP_XY : TKN_SYMMETRY_FLIP_X)
                  : (flip_y ? TKN_SYMMETRY_FLIP_Y : TKN_SYMMETRY_NONE);
}

static bool add_color(reading *r, const knit_node *node, int kinds)
{
    if (r->set.colors.count == KNIT_MAX_WANG_COLORS) {
        return KNIT_NODE_FAIL(node, r->error, "a set can have at most %d colours",
                              KNIT_MAX_WANG_COLORS);
    }
    knit_wang_color *color = KNIT_ADD(r->arena, &r->set.colors, knit_wang_color);
    if (!color) {
        return KNIT_NO_MEMORY(r->error);
    }
    for (int i = 0; i < 2; i++) {
        if (kinds >> i & 1) {
            r->colors[i][++r->counts[i]] = (uint8_t)r->set.colors.count;
        }
    }
    *color = (knit_wang_color){node, 1};
    return knit_get_number(node, "probability", 0, 1e9, &color->probability, r->error);
}

static void set_family(knit_wang_set *set, bool edges, bool corners)
{
    set->family = edges == corners ? TKN_FAMILY_WANG_MIXED
                  : edges          ? TKN_FAMILY_WANG_EDGE
                                   : TKN_FAMILY_WANG_CORNER;
    set->directions = knit_wang_directions_of(set->family);
}

/* Exactly `count` of them. A blank is -1. */
static bool parse_numbers(const char *text, long *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtol(text, &end, 10);
        numbers[i] = end == text ? -1 : numbers[i];
        text = knit_past_zero_fraction(end);
        text += strspn(text, BLANKS);
        if (*text++ != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

static bool add_tile(reading *r, const knit_node *node, int32_t tile, const long numbers[8])
{
    knit_wang_id id = 0;
    for (int place = 0; place < TKN_DIRECTION_COUNT; place++) {
        int direction = knit_wang_directions[place];
        if (!(r->set.directions >> direction & 1)) {
            continue;
        }
        if (numbers[place] < 0 || numbers[place] > r->counts[place % 2]) {
            return KNIT_NODE_FAIL(node, r->error, "tile %d has a colour that \"%s\" does not list",
                                  tile, r->set.name);
        }
        id |= (knit_wang_id)r->colors[place % 2][numbers[place]] << 8 * direction;
    }
    knit_wang_tile *added = KNIT_ADD(r->arena, &r->set.tiles, knit_wang_tile);
    if (added) {
        *added = (knit_wang_tile){tile, (uint32_t)r->set.tiles.count, id};
    }
    return added || KNIT_NO_MEMORY(r->error);
}

static int compare_tiles(const void *first, const void *second)
{
    const knit_wang_tile *a = first;
    const knit_wang_tile *b = second;
    return (a->tile > b->tile) - (a->tile < b->tile);
}

static int compare_entries(const void *first, const void *second)
{
    int order = compare_tiles(first, second);
    return order ? order
                 : (int)((const knit_wang_tile *)first)->order -
                       (int)((const knit_wang_tile *)second)->order;
}

/* The last word on a tile holds, and no colour at all takes it out of the set. */
static bool finish(reading *r, knit_stored_tileset *tileset)
{
    knit_wang_tile *tiles = r->set.tiles.items;
    size_t count = r->set.tiles.count;
    if (tiles) {
        qsort(tiles, count, sizeof *tiles, compare_entries);
    }
    r->set.tiles.count = 0;
    for (size_t i = 0; tiles && i < count; i++) {
        if (tiles[i].id && (i + 1 == count || tiles[i + 1].tile != tiles[i].tile)) {
            tiles[r->set.tiles.count++] = tiles[i];
        }
    }
    r->set.tileset = tileset;
    knit_wang_set *added = KNIT_ADD(r->arena, &tileset->sets, knit_wang_set);
    if (added) {
        *added = r->set;
    }
    return added || KNIT_NO_MEMORY(r->error);
}

static bool read_terrains(knit_stored_tileset *tileset, tkn_error *error)
{
    reading r = {.set.name = "Terrains", .arena = tileset->node->document->arena, .error = error};
    set_family(&r.set, false, true);
    const knit_node *node = knit_first_item(tileset->node, "terrains", "terraintypes", "terrain");
    if (!node) {
        return true;
    }
    bool ok = true;
    for (; ok && node; node = knit_next_item(node)) {
        ok = add_color(&r, node, FOR_CORNERS);
    }
    for (int32_t tile = 0; ok && tile < tileset->tile_limit; tile++) {
        const knit_node *corners = knit_child(tileset->tiles[tile], "terrain");
        long n[4] = {0};
        if (corners && corners->value) {
            ok = parse_numbers(corners->value, n, 4) ||
                 KNIT_NODE_FAIL(corners, error, "a tile's terrain must be four numbers");
            for (int i = 0; i < 4; i++) {
                n[i] += n[i] < INT32_MAX;
            }
            ok = ok && add_tile(&r, corners, tile, (long[]){0, n[1], 0, n[3], 0, n[2], 0, n[0]});
        }
    }
    return ok && finish(&r, tileset);
}

static bool read_colors(reading *r, const knit_node *set)
{
    static const struct {
        const char *key, *tag;
        int kinds;
    } lists[] = {{"colors", "wangcolor", FOR_EDGES | FOR_CORNERS},
                 {"edgecolors", "wangedgecolor", FOR_EDGES},
                 {"cornercolors", "wangcornercolor", FOR_CORNERS}};
    bool json = set->document->json;
    bool ok = true;
    for (size_t i = 0; json && i < KNIT_COUNT(lists); i++) {
        const knit_node *color = knit_first_item(set, lists[i].key, NULL, NULL);
        for (; ok && color; color = color->next) {
            ok = add_color(r, color, lists[i].kinds);
            r->set.old |= i > 0;
        }
    }
    for (const knit_node *color = json ? NULL : set->first; color; color = color->next) {
        for (size_t i = 0; ok && i < KNIT_COUNT(lists); i++) {
            if (strcmp(color->name, lists[i].tag) == 0) {
                ok = add_color(r, color, lists[i].kinds);
                r->set.old |= i > 0;
            }
        }
    }
    const char *type = knit_text(set, "type", "");
    set_family(&r->set, r->set.old ? r->counts[0] > 0 : knit_same_name(type, "edge"),
               r->set.old ? r->counts[1] > 0 : knit_same_name(type, "corner"));
    return ok;
}

static bool read_tile(reading *r, const knit_node *node)
{
    const char *text = knit_text(node, "wangid", "");
    long numbers[TKN_DIRECTION_COUNT];
    char *end = NULL;
    unsigned long nibbles = strtoul(text, &end, 16);
    for (int place = 0; place < TKN_DIRECTION_COUNT; place++) {
        numbers[place] = (long)(nibbles >> 4 * place & 15);
    }
    int32_t tile = 0;
    return ((end > text && !*end) || parse_numbers(text, numbers, TKN_DIRECTION_COUNT) ||
            KNIT_NODE_FAIL(node, r->error, "a wangid must be eight numbers")) &&
           knit_get_integer(node, "tileid", 0, KNIT_MAX_TILE_ID, &tile, r->error) &&
           add_tile(r, node, tile, numbers);
}

bool knit_read_wang_sets(knit_stored_tileset *tileset, tkn_error *error)
{
    bool ok = read_terrains(tileset, error);
    const knit_node *node = knit_first_item(tileset->node, "wangsets", "wangsets", "wangset");
    for (; ok && node; node = knit_next_item(node)) {
        const char *name = knit_text(node, "name", "");
        reading r = {.set = {.node = node, .name = *name ? name : tileset->sheet.name},
                     .arena = node->document->arena,
                     .error = error};
        ok = read_colors(&r, node);
        const knit_node *tile = knit_first_item(node, "wangtiles", NULL, "wangtile");
        for (; ok && tile; tile = knit_next_item(tile)) {
            ok = read_tile(&r, tile);
        }
        ok = ok && finish(&r, tileset);
    }
    return ok;
}

knit_wang_id knit_id_of_tile(const knit_wang_set *set, int64_t tile)
{
    knit_wang_tile key = {.tile = (int32_t)tile};
    const knit_wang_tile *found =
        set->tiles.count > 0 && tile >= 0
            ? bsearch(&key, set->tiles.items, set->tiles.count, sizeof key, compare_tiles)
            : NULL;
    return found ? found->id : 0;
}
