/* Gives a TileSet of Godot 4 its terrain sets. Those that it has are found again by their mode and
 * the names of their terrains. */
#include "formats/godot/export.h"
#include "rules/masks.h"

#include <string.h>

typedef struct writing {
    knit_gd_export *job;
    knit_gd_tileset *tileset;
    knit_list ours; /* a flag for no terrain, and for each of the TileSet's */
    bool *taken;    /* for each terrain set that it had */
    size_t old_sets;
} writing;

static int32_t mode_of(const knit_gd_export *job, const knit_flat_set *set)
{
    /* A fill suits any mode, so it goes with its neighbours. */
    for (size_t i = 0; set->family == TKN_FAMILY_FILL && i < job->set_count; i++) {
        set = job->sets[i].layer == set->layer ? &job->sets[i] : set;
    }
    if (knit_places_of(set->family) == KNIT_CORNERS || set->layer->sites == TKN_SITES_VERTICES) {
        return KNIT_GD_CORNERS;
    }
    bool by_sides = set->family == TKN_FAMILY_EDGE || set->family == TKN_FAMILY_HORIZONTAL ||
                    set->family == TKN_FAMILY_WANG_EDGE || knit_is_hex(set->shape);
    return by_sides ? KNIT_GD_SIDES : KNIT_GD_CORNERS_AND_SIDES;
}

static tkn_terrain shown_as(const knit_gd_export *job, tkn_terrain_id id)
{
    const tkn_terrain *described = tkn_rules_terrain(job->writer->rules, id);
    tkn_terrain terrain = described ? *described : (tkn_terrain){0};
    terrain.name = terrain.name ? terrain.name : "terrain";
    /* Any colours will do that tell the terrains apart. */
    terrain.color = terrain.has_color ? terrain.color : (id * 0x6B3FA9U + 0x204060U) & 0xFFFFFFU;
    return terrain;
}

static tkn_terrain_id find_terrain(const knit_gd_tileset *tileset, size_t set, const char *name)
{
    for (size_t id = 1; id <= tileset->terrains.count; id++) {
        const knit_gd_terrain *terrain = knit_gd_terrain_of(tileset, id);
        if (terrain->set == set && strcmp(terrain->shown.name, name) == 0) {
            return (tkn_terrain_id)id;
        }
    }
    return TKN_EMPTY;
}

/* After the lines of all the terrain sets. */
static knit_gd_pen pen_for(const writing *w)
{
    knit_gd_pen pen = {w->job->gd, w->tileset->section, "", NULL};
    for (knit_gd_property *each = pen.section->properties; each; each = each->next) {
        pen.previous =
            strncmp(each->key, "terrain_set_", strlen("terrain_set_")) == 0 ? each : pen.previous;
    }
    return pen;
}

static tkn_terrain_id need_terrain(writing *w, size_t set, tkn_terrain_id id)
{
    knit_gd *gd = w->job->gd;
    tkn_terrain shown = shown_as(w->job, id);
    tkn_terrain_id found = find_terrain(w->tileset, set, shown.name);
    knit_gd_terrain *added = found ? NULL : KNIT_GD_ADD(gd, &w->tileset->terrains, knit_gd_terrain);
    if (added && KNIT_GD_ADD(gd, &w->ours, bool)) {
        knit_gd_terrain_set *owner = (knit_gd_terrain_set *)w->tileset->sets.items + set;
        *added = (knit_gd_terrain){shown, set, (int32_t)owner->count++, 0};
        found = (tkn_terrain_id)w->tileset->terrains.count;
        knit_gd_pen pen = pen_for(w);
        pen.prefix = knit_gd_format(gd, "terrain_set_%zu/terrain_%d/", set, added->number);
        knit_gd_set(&pen, "name", "%s", knit_gd_quote(gd, shown.name));
        knit_gd_set(&pen, "color", "Color(%s, %s, %s, 1)",
                    knit_gd_real(gd, (shown.color >> 16) / 255.0),
                    knit_gd_real(gd, (shown.color >> 8 & UINT8_MAX) / 255.0),
                    knit_gd_real(gd, (shown.color & UINT8_MAX) / 255.0));
    }
    if (w->tileset->terrains.count > KNIT_GD_MAX_TERRAINS) {
        knit_gd_fail(gd, "%s: a TileSet can have %d terrains", w->job->path, KNIT_GD_MAX_TERRAINS);
    }
    ((bool *)w->ours.items)[found] = found != TKN_EMPTY;
    return found;
}

/* The sets of one tile layer that have one mode are a terrain set. */
static bool goes_with(const knit_gd_export *job, const knit_flat_set *set,
                      const knit_flat_set *first)
{
    return set && set->layer == first->layer && mode_of(job, set) == mode_of(job, first);
}

static size_t need_set(writing *w, const knit_flat_set *first)
{
    const knit_gd_export *job = w->job;
    int32_t mode = mode_of(job, first);
    for (size_t set = 0; set < w->old_sets; set++) {
        bool fits =
            !w->taken[set] && ((knit_gd_terrain_set *)w->tileset->sets.items)[set].mode == mode;
        for (size_t i = 0; fits && i < job->item_count; i++) {
            const knit_gd_item *item = &job->items[i];
            if (goes_with(job, item->set, first) &&
                find_terrain(w->tileset, set, shown_as(job, item->marks.centre).name)) {
                w->taken[set] = true;
                return set;
            }
        }
    }
    size_t set = w->tileset->sets.count;
    knit_gd_terrain_set *added = KNIT_GD_ADD(job->gd, &w->tileset->sets, knit_gd_terrain_set);
    if (added) {
        *added = (knit_gd_terrain_set){.number = (int32_t)set, .mode = mode};
        knit_gd_pen pen = pen_for(w);
        knit_gd_set(&pen, knit_gd_format(job->gd, "terrain_set_%zu/mode", set), "%d", mode);
    }
    return set;
}

/* A corner is shared by four cells, so Godot cannot join across one alone. */
static bool is_reduced(const knit_gd_item *item)
{
    int mask = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        mask |= (item->marks.peering[direction] != TKN_EMPTY) << direction;
    }
    knit_scheme scheme = {knit_is_hex(item->set->shape) ? TKN_FAMILY_EDGE : TKN_FAMILY_BLOB,
                          item->set->shape};
    return item->set->family != TKN_FAMILY_FULL || knit_reduce_mask(scheme, mask) == mask;
}

static void mark_items(writing *w, const knit_flat_set *first)
{
    knit_gd_export *job = w->job;
    size_t set = need_set(w, first);
    size_t id_count = job->writer->ruleset->description.terrain_count + 2;
    tkn_terrain_id *ids = KNIT_GD_NEW(job->gd, tkn_terrain_id, id_count);
    knit_gd_item *end = job->items + job->item_count;
    for (knit_gd_item *item = job->items; ids && item < end; item++) {
        for (int i = 0; goes_with(job, item->set, first) && i <= TKN_DIRECTION_COUNT; i++) {
            ids[i < TKN_DIRECTION_COUNT ? item->marks.peering[i] : item->marks.centre] = true;
        }
    }
    for (size_t id = 0; !job->gd->failed && id < id_count; id++) {
        ids[id] = id && ids[id] ? need_terrain(w, set, (tkn_terrain_id)id) : TKN_EMPTY;
    }
    int directions = knit_gd_directions(job->shape, mode_of(job, first));
    for (knit_gd_item *item = job->items; ids && item < end; item++) {
        if (!goes_with(job, item->set, first)) {
            continue;
        }
        knit_gd_marks marks = {.centre = is_reduced(item) ? ids[item->marks.centre] : TKN_EMPTY};
        for (int i = 0; marks.centre && i < TKN_DIRECTION_COUNT; i++) {
            bool fill = item->set->family == TKN_FAMILY_FILL && directions >> i & 1;
            marks.peering[i] = fill ? marks.centre : ids[item->marks.peering[i]];
        }
        item->marks = marks;
    }
}

static void write_geometry(const knit_gd_export *job, knit_gd_tileset *tileset)
{
    knit_gd_geometry ours = knit_gd_geometry_of(&job->grid);
    knit_gd_geometry *theirs = &tileset->geometry;
    if (tileset->sources.count > 0) {
        if (knit_gd_shape_of(*theirs) != job->shape || theirs->size.x != ours.size.x ||
            theirs->size.y != ours.size.y) {
            knit_gd_fail(job->gd, "%s: its cells are %s of %dx%d, and those of %s are %s of %dx%d",
                         job->writer->options->into, tkn_shape_name(knit_gd_shape_of(*theirs)),
                         theirs->size.x, theirs->size.y, job->writer->ruleset->path,
                         tkn_shape_name(job->shape), ours.size.x, ours.size.y);
        }
        return;
    }
    *theirs = ours;
    knit_gd_pen pen = {job->gd, tileset->section, "tile_", NULL};
    const char *const keys[] = {"shape", "layout", "offset_axis"};
    const int32_t values[] = {ours.shape, ours.layout, ours.vertical};
    for (size_t i = 0; i < KNIT_COUNT(keys); i++) {
        if (values[i]) {
            knit_gd_set(&pen, keys[i], "%d", values[i]);
        } else {
            knit_gd_unset(&pen, keys[i]);
        }
    }
    knit_gd_set(&pen, "size", "Vector2i(%d, %d)", ours.size.x, ours.size.y);
}

void knit_gd_write_terrains(knit_gd_export *job, knit_gd_tileset *tileset)
{
    knit_gd *gd = job->gd;
    size_t count = tileset->terrains.count + 1;
    writing w = {job,
                 tileset,
                 {KNIT_GD_NEW(gd, bool, count), count, count},
                 KNIT_GD_NEW(gd, bool, tileset->sets.count),
                 tileset->sets.count};
    write_geometry(job, tileset);
    for (size_t i = 0; !gd->failed && i < job->set_count; i++) {
        const knit_flat_set *set = &job->sets[i];
        bool first = set->tile_count > 0;
        for (size_t j = 0; first && j < i; j++) {
            first = !(job->sets[j].tile_count > 0 && goes_with(job, &job->sets[j], set));
        }
        if (first) {
            mark_items(&w, set);
        }
        if (set->family == TKN_FAMILY_FULL && set->tile_count > 0 && !knit_is_hex(set->shape)) {
            knit_warn(gd->reporter,
                      "%s: \"%s\" loses the terrain marks of its tiles that join across a corner "
                      "alone, since four cells share each of Godot's corners",
                      job->path, set->name);
        }
    }
    if (!gd->failed) {
        knit_gd_write_atlases(job, tileset, w.ours.items);
    }
}
