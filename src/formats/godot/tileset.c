/* What the TileSets of both Godots share. */
#include "formats/godot/tileset.h"

#include <stdlib.h>
#include <string.h>

int knit_gd_compare_ids(const void *a, const void *b)
{
    const knit_gd_id *first = a;
    const knit_gd_id *second = b;
    return first->source != second->source ? first->source - second->source
           : first->y != second->y         ? first->y - second->y
           : first->x != second->x         ? first->x - second->x
                                           : first->alternative - second->alternative;
}

const knit_gd_tile *knit_gd_find_tile(const knit_gd_tileset *tileset, knit_gd_id id)
{
    return tileset->tiles.count == 0 ? NULL
                                     : bsearch(&id, tileset->tiles.items, tileset->tiles.count,
                                               sizeof(knit_gd_tile), knit_gd_compare_ids);
}

void knit_gd_read_texture(knit_gd *gd, const knit_gd_property *texture, knit_gd_source *source)
{
    enum { DEEPEST = 8 };
    for (int depth = 0; texture && depth < DEEPEST; depth++) {
        const knit_gd_section *named = knit_gd_named(gd, texture);
        const char *path = knit_gd_text(gd, knit_gd_attribute(named, "path"));
        if (*path && !strstr(path, ".tres")) {
            source->image = knit_gd_file_of(gd, named);
            return;
        }
        const knit_gd_section *wrapper = knit_gd_resolve(gd, texture);
        tkn_point corner =
            knit_gd_pair(gd, knit_gd_find(wrapper, "region"), 0, 0, KNIT_GD_MAX_PLACE);
        source->margin.x += corner.x;
        source->margin.y += corner.y;
        texture = knit_gd_find(wrapper, "diffuse_texture");
        texture = texture ? texture : knit_gd_find(wrapper, "atlas");
    }
    if (texture) {
        knit_gd_refuse(gd, texture,
                       "textures lie within each other in a cycle, or more than %d deep", DEEPEST);
    }
}

/* A terrain lies over another if its tiles show that one around them more often than the reverse.
 * `shows` has a row for each terrain, and a column for each that it can show. */
static void rank(knit_gd_terrain *terrains, size_t count, const int32_t *shows)
{
    for (size_t placed = 0; placed < count; placed++) {
        size_t lowest = 0;
        size_t fewest = SIZE_MAX;
        for (size_t i = 0; i < count && fewest > 0; i++) {
            size_t beneath = 0;
            for (size_t j = 0; !terrains[i].rank && j < count; j++) {
                beneath += !terrains[j].rank && shows[i * count + j] > shows[j * count + i];
            }
            if (!terrains[i].rank && beneath < fewest) {
                fewest = beneath;
                lowest = i;
            }
        }
        terrains[lowest].rank = (int32_t)placed + 1;
    }
}

static void study_set(knit_gd *gd, const knit_gd_tileset *tileset, knit_gd_terrain_set *set)
{
    int32_t *shows = KNIT_GD_NEW(gd, int32_t, (set->count * set->count));
    int directions = knit_gd_directions(knit_gd_shape_of(tileset->geometry), set->mode);
    bool has_mixes = false;
    bool mixes_have_centres = false;
    const knit_gd_tile *tiles = tileset->tiles.items;
    for (size_t i = 0; shows && i < tileset->tiles.count; i++) {
        const knit_gd_marks *marks = &tiles[i].marks;
        bool ours = marks->centre && knit_gd_set_of(tileset, marks->centre) == set;
        for (int direction = 0; ours && direction < TKN_DIRECTION_COUNT; direction++) {
            tkn_terrain_id shown = marks->peering[direction];
            if (!(directions >> direction & 1) || shown == marks->centre) {
                continue;
            }
            has_mixes = true;
            set->shows_empty |= !shown;
            mixes_have_centres |= !tiles[i].centre_assumed;
            if (shown && shown != TKN_ANY_TERRAIN) {
                shows[(marks->centre - set->first - 1) * set->count + shown - set->first - 1]++;
            }
        }
    }
    set->dual = set->mode == KNIT_GD_CORNERS && has_mixes && !mixes_have_centres;
    if (shows && set->count > 0) {
        rank(knit_gd_terrain_of(tileset, set->first + 1), set->count, shows);
    }
}

knit_gd_tileset *knit_gd_read_tileset(knit_gd *gd, knit_gd_section *section)
{
    if (!section || section->tileset) {
        return section ? section->tileset : NULL;
    }
    knit_gd_tileset *tileset = KNIT_GD_NEW(gd, knit_gd_tileset, 1);
    if (!tileset) {
        return NULL;
    }
    *tileset = (knit_gd_tileset){.section = section, .version = section->document->version};
    (tileset->version == 3 ? knit_gd_read_autotiles : knit_gd_read_terrains)(gd, tileset);
    if (tileset->tiles.count > 0) {
        qsort(tileset->tiles.items, tileset->tiles.count, sizeof(knit_gd_tile),
              knit_gd_compare_ids);
    }
    for (size_t i = 0; !gd->failed && i < tileset->sets.count; i++) {
        study_set(gd, tileset, (knit_gd_terrain_set *)tileset->sets.items + i);
    }
    return section->tileset = gd->failed ? NULL : tileset;
}

knit_gd_tileset *knit_gd_tileset_in(knit_gd *gd, const knit_gd_document *document)
{
    if (!document) {
        return NULL;
    }
    const char *type = knit_gd_text(gd, knit_gd_attribute(document->sections, "type"));
    knit_gd_section *resource = knit_gd_section_of(document, "resource");
    if (strcmp(type, "TileSet") != 0 || !resource) {
        knit_gd_fail(gd, "%s: it holds %s %s, where a TileSet saved as a .tres is needed",
                     document->path, *type && !resource ? "an empty" : "a", *type ? type : "scene");
        return NULL;
    }
    return knit_gd_read_tileset(gd, resource);
}
