/* Reads a TileSet of Godot 4. */
#include "formats/godot/tileset.h"
#include "grid/transform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_IN_A_SET = 255, MAX_FRAMES = 1024, MAX_ALTERNATIVE = 4095, HOUR = 3600000 };
enum { MAX_SOURCES = 4096 };

typedef struct reading {
    knit_gd *gd;
    knit_gd_tileset *tileset;
    tkn_shape shape;
    const char *peering_keys[2][TKN_DIRECTION_COUNT]; /* of sides, then of corners */
} reading;

static void read_terrain(const reading *r, knit_gd_terrain_set *set, const char *prefix)
{
    knit_gd *gd = r->gd;
    const knit_gd_property *color = knit_gd_find(r->tileset->section, "%scolor", prefix);
    knit_gd_terrain *terrain = KNIT_GD_ADD(gd, &r->tileset->terrains, knit_gd_terrain);
    if (!terrain) {
        return;
    }
    *terrain = (knit_gd_terrain){
        .shown.name = knit_gd_text(gd, knit_gd_find(r->tileset->section, "%sname", prefix)),
        .set = (size_t)set->number,
        .number = (int32_t)set->count++};
    if (!*terrain->shown.name) {
        terrain->shown.name = knit_gd_format(gd, "Terrain %d", terrain->number);
    }
    double parts[3] = {0};
    terrain->shown.has_color = knit_gd_numbers(gd, color, 3, -1e9, 1e9, parts);
    for (size_t i = 0; i < KNIT_COUNT(parts); i++) {
        terrain->shown.color =
            terrain->shown.color << 8 | (uint32_t)lround(fmin(fmax(parts[i], 0), 1) * UINT8_MAX);
    }
    if (set->count > MAX_IN_A_SET || r->tileset->terrains.count > KNIT_GD_MAX_TERRAINS) {
        knit_gd_fail(gd, "%s: a terrain set can have %d terrains, and a TileSet %d",
                     r->tileset->section->document->path, MAX_IN_A_SET, KNIT_GD_MAX_TERRAINS);
    }
}

static void read_terrain_sets(const reading *r)
{
    knit_gd *gd = r->gd;
    const knit_gd_section *section = r->tileset->section;
    for (int32_t number = 0; !gd->failed; number++) {
        const knit_gd_property *mode = knit_gd_find(section, "terrain_set_%d/mode", number);
        knit_gd_terrain_set *set =
            mode || knit_gd_find(section, "terrain_set_%d/terrain_0/name", number)
                ? KNIT_GD_ADD(gd, &r->tileset->sets, knit_gd_terrain_set)
                : NULL;
        if (!set) {
            return;
        }
        *set = (knit_gd_terrain_set){.number = number,
                                     .mode = knit_gd_int(gd, mode, 0, 0, KNIT_GD_SIDES),
                                     .first = r->tileset->terrains.count};
        while (!gd->failed) {
            const char *prefix =
                knit_gd_format(gd, "terrain_set_%d/terrain_%zu/", number, set->count);
            if (!knit_gd_find(section, "%sname", prefix) &&
                !knit_gd_find(section, "%scolor", prefix)) {
                break;
            }
            read_terrain(r, set, prefix);
        }
    }
}

static tkn_terrain_id terrain_in(knit_gd *gd, const knit_gd_terrain_set *set,
                                 const knit_gd_property *property)
{
    int32_t number = knit_gd_int(gd, property, -1, -1, (int32_t)set->count - 1);
    return number < 0 ? TKN_EMPTY : (tkn_terrain_id)(set->first + (size_t)number + 1);
}

static void read_marks(const reading *r, const knit_gd_section *atlas, const char *prefix,
                       knit_gd_tile *tile)
{
    knit_gd *gd = r->gd;
    int32_t number = knit_gd_int(gd, knit_gd_find(atlas, "%sterrain_set", prefix), -1, -1,
                                 (int32_t)r->tileset->sets.count - 1);
    if (number < 0) {
        return;
    }
    const knit_gd_terrain_set *set = (knit_gd_terrain_set *)r->tileset->sets.items + number;
    tkn_terrain_id last = TKN_EMPTY;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        if (knit_gd_directions(r->shape, set->mode) >> direction & 1) {
            const char *key =
                r->peering_keys[knit_gd_is_corner(r->shape, set->mode, direction)][direction];
            tkn_terrain_id terrain = terrain_in(gd, set, knit_gd_find(atlas, "%s%s", prefix, key));
            tile->marks.peering[direction] = terrain;
            last = terrain > last ? terrain : last;
        }
    }
    tile->marks.centre = terrain_in(gd, set, knit_gd_find(atlas, "%sterrain", prefix));
    tile->centre_assumed = !tile->marks.centre;
    tile->marks.centre = tile->centre_assumed ? last : tile->marks.centre;
}

static void read_frames(knit_gd *gd, const knit_gd_section *atlas, const char *prefix,
                        knit_gd_tile *tile)
{
    int32_t count = 0;
    while (count < MAX_FRAMES &&
           knit_gd_find(atlas, "%sanimation_frame_%d/duration", prefix, count)) {
        count++;
    }
    tkn_frame *frames = count > 1 ? KNIT_GD_NEW(gd, tkn_frame, (size_t)count) : NULL;
    if (!frames) {
        return;
    }
    int32_t columns = knit_gd_int(gd, knit_gd_find(atlas, "%sanimation_columns", prefix), 0, 0,
                                  KNIT_GD_MAX_PLACE);
    tkn_point gap = knit_gd_pair(gd, knit_gd_find(atlas, "%sanimation_separation", prefix), 0, 0,
                                 KNIT_GD_MAX_PLACE);
    double speed = 1;
    knit_gd_numbers(gd, knit_gd_find(atlas, "%sanimation_speed", prefix), 1, 0, 1e9, &speed);
    columns = columns ? columns : count;
    for (int32_t i = 0; i < count; i++) {
        double seconds = 1;
        knit_gd_numbers(gd, knit_gd_find(atlas, "%sanimation_frame_%d/duration", prefix, i), 1, 0,
                        1e9, &seconds);
        frames[i] = (tkn_frame){
            {i % columns * (tile->span.x + gap.x), i / columns * (tile->span.y + gap.y)},
            (uint32_t)lround(fmin(fmax(seconds * 1000 / fmax(speed, 1e-9), 1), HOUR))};
    }
    tile->frames = frames;
    tile->frame_count = (size_t)count;
}

static void read_tile(const reading *r, const knit_gd_section *atlas, knit_gd_id id)
{
    knit_gd *gd = r->gd;
    knit_gd_tile *tile = KNIT_GD_ADD(gd, &r->tileset->tiles, knit_gd_tile);
    if (!tile) {
        return;
    }
    const char *shared = knit_gd_format(gd, "%d:%d/", id.x, id.y);
    const char *own = knit_gd_format(gd, "%s%d/", shared, id.alternative);
    *tile = (knit_gd_tile){
        .id = id,
        .source = r->tileset->sources.count - 1,
        .span = knit_gd_pair(gd, knit_gd_find(atlas, "%ssize_in_atlas", shared), 1, 1,
                             TKN_MAX_TILE_SIZE),
        .origin = knit_gd_pair(gd, knit_gd_find(atlas, "%stexture_origin", own), 0,
                               -TKN_MAX_TILE_SIZE, TKN_MAX_TILE_SIZE),
        .transform = KNIT_FLIP_X * knit_gd_is(knit_gd_find(atlas, "%sflip_h", own), "true") +
                     KNIT_FLIP_Y * knit_gd_is(knit_gd_find(atlas, "%sflip_v", own), "true") +
                     KNIT_SWAP * knit_gd_is(knit_gd_find(atlas, "%stranspose", own), "true"),
        .weight = 1};
    knit_gd_numbers(gd, knit_gd_find(atlas, "%sprobability", own), 1, 0, 1e9, &tile->weight);
    read_marks(r, atlas, own, tile);
    read_frames(gd, atlas, shared, tile);
}

/* Reads a number from 0 to `most` and the mark that follows it. */
static bool take_number(const char **at, char mark, long most, int32_t *number)
{
    char *end = NULL;
    long read = strtol(*at, &end, 10);
    if (end == *at || read < 0 || read > most || (*end && *end != mark)) {
        return false;
    }
    *number = (int32_t)read;
    *at = end + (*end != '\0');
    return true;
}

/* Any key of a tile declares it. */
static void read_tiles(const reading *r, const knit_gd_source *source)
{
    knit_list ids = {0};
    for (const knit_gd_property *each = source->section->properties; each; each = each->next) {
        knit_gd_id id = {.source = source->id};
        const char *at = each->key;
        if (take_number(&at, ':', KNIT_GD_MAX_PLACE, &id.x) &&
            take_number(&at, '/', KNIT_GD_MAX_PLACE, &id.y)) {
            take_number(&at, '/', MAX_ALTERNATIVE, &id.alternative);
            knit_gd_id *added = KNIT_GD_ADD(r->gd, &ids, knit_gd_id);
            if (added) {
                *added = id;
            }
        }
    }
    knit_gd_id *all = ids.items;
    if (all) {
        qsort(all, ids.count, sizeof *all, knit_gd_compare_ids);
    }
    for (size_t i = 0; all && !r->gd->failed && i < ids.count; i++) {
        if (i == 0 || knit_gd_compare_ids(&all[i - 1], &all[i]) != 0) {
            read_tile(r, source->section, all[i]);
        }
    }
}

static void read_source(const reading *r, const knit_gd_property *listed, int32_t id)
{
    knit_gd *gd = r->gd;
    if (r->tileset->sources.count == MAX_SOURCES) {
        knit_gd_refuse(gd, listed, "the TileSet has more than the limit of %d sources",
                       MAX_SOURCES);
        return;
    }
    knit_gd_section *atlas = knit_gd_resolve(gd, listed);
    knit_gd_source *source = atlas ? KNIT_GD_ADD(gd, &r->tileset->sources, knit_gd_source) : NULL;
    if (!source) {
        return;
    }
    *source = (knit_gd_source){
        .id = id,
        .size =
            knit_gd_pair(gd, knit_gd_find(atlas, "texture_region_size"), 16, 1, TKN_MAX_TILE_SIZE),
        .margin = knit_gd_pair(gd, knit_gd_find(atlas, "margins"), 0, 0, KNIT_GD_MAX_PLACE),
        .spacing = knit_gd_pair(gd, knit_gd_find(atlas, "separation"), 0, 0, TKN_MAX_TILE_SIZE),
        .section = atlas};
    knit_gd_read_texture(gd, knit_gd_find(atlas, "texture"), source);
    read_tiles(r, source);
}

void knit_gd_read_terrains(knit_gd *gd, knit_gd_tileset *tileset)
{
    const knit_gd_section *section = tileset->section;
    tileset->geometry = (knit_gd_geometry){
        .shape = knit_gd_int(gd, knit_gd_find(section, "tile_shape"), 0, 0, KNIT_GD_HEXAGON),
        .layout = knit_gd_int(gd, knit_gd_find(section, "tile_layout"), 0, 0, KNIT_GD_DIAMOND_DOWN),
        .vertical = knit_gd_int(gd, knit_gd_find(section, "tile_offset_axis"), 0, 0, 1),
        .size = knit_gd_pair(gd, knit_gd_find(section, "tile_size"), 16, 1, TKN_MAX_TILE_SIZE)};
    reading r = {.gd = gd, .tileset = tileset, .shape = knit_gd_shape_of(tileset->geometry)};
    for (int i = 0; i < 2 * TKN_DIRECTION_COUNT; i++) {
        r.peering_keys[i % 2][i / 2] = knit_gd_peering_key(gd, r.shape, i % 2, i / 2);
    }
    read_terrain_sets(&r);
    for (const knit_gd_property *each = section->properties; each && !gd->failed;
         each = each->next) {
        static const char prefix[] = "sources/";
        const char *at =
            strncmp(each->key, prefix, strlen(prefix)) ? "" : each->key + strlen(prefix);
        int32_t id = 0;
        if (take_number(&at, '\0', UINT16_MAX - 1, &id)) {
            read_source(&r, each, id);
        }
    }
}
