/* Gives a TileSet of Godot 3 an autotile for each terrain of each set, and an atlas tile for each
 * image that has other tiles. Those that it has are found again by name. */
#include "base/rect.h"
#include "formats/godot/export.h"
#include "rules/masks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    AUTOTILE = 1,
    ATLAS = 2,
    TWO_BY_TWO = 0,
    MINIMAL = 1,
    FULL = 2,
    CENTRE = 16,
    MOST_PRIORITY = 255
};

/* The items of one of Godot's tiles. */
typedef struct group {
    const knit_flat_set *set; /* NULL for an atlas */
    tkn_terrain_id terrain, beneath;
    knit_list items; /* pointers */
} group;

typedef struct writing {
    knit_gd_export *job;
    knit_gd_tileset *tileset;
    knit_list groups, names;
    int32_t next_id;
    size_t lost_data;
} writing;

static knit_gd_item *item_of(const group *g, size_t index)
{
    return ((knit_gd_item **)g->items.items)[index];
}

static void add_to(writing *w, group *g, knit_gd_item *item)
{
    knit_gd_item **added = g ? KNIT_GD_ADD(w->job->gd, &g->items, knit_gd_item *) : NULL;
    if (added) {
        *added = item;
    }
}

static group *group_for(writing *w, const knit_gd_item *item)
{
    for (group *g = w->groups.items; g && g < (group *)w->groups.items + w->groups.count; g++) {
        if (g->set == item->set &&
            (g->set ? g->terrain == item->marks.centre : item_of(g, 0)->picture == item->picture)) {
            return g;
        }
    }
    group *added = KNIT_GD_ADD(w->job->gd, &w->groups, group);
    if (added) {
        *added = (group){item->set, item->marks.centre, TKN_ANY_TERRAIN, {0}};
    }
    return added;
}

/* An autotile tells only its own cells from all others, and has tiles of one size. */
static bool can_hold(group *g, const knit_gd_item *item)
{
    const tkn_sheet_info *own = &item->picture->info;
    const tkn_sheet_info *first = g->items.count ? &item_of(g, 0)->picture->info : own;
    bool can = own->tile_width == first->tile_width && own->tile_height == first->tile_height &&
               own->offset_x == first->offset_x && own->offset_y == first->offset_y;
    tkn_terrain_id beneath = g->beneath;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_terrain_id shown = item->marks.peering[direction];
        if (g->set->directions >> direction & 1 && shown != g->terrain) {
            can &= beneath == TKN_ANY_TERRAIN || beneath == shown;
            beneath = shown;
        }
    }
    g->beneath = can ? beneath : g->beneath;
    return can;
}

/* Its subtiles are on one image, and each has one mask. */
static void bake_if_need_be(const group *g)
{
    bool need = false;
    for (size_t i = 0; !need && i < g->items.count; i++) {
        need = item_of(g, i)->to_bake || item_of(g, i)->picture != item_of(g, 0)->picture;
        for (size_t j = 0; j < i; j++) {
            need |= item_of(g, j)->tile == item_of(g, i)->tile;
        }
    }
    for (size_t i = 0; i < g->items.count; i++) {
        item_of(g, i)->to_bake = need;
    }
}

static void gather_autotiles(writing *w)
{
    knit_gd_export *job = w->job;
    size_t lost = 0;
    size_t animated = 0;
    for (knit_gd_item *item = job->items; !job->gd->failed && item < job->items + job->item_count;
         item++) {
        group *g = item->set ? group_for(w, item) : NULL;
        animated += item->animation != NULL;
        if (g && can_hold(g, item)) {
            add_to(w, g, item);
        } else if (g) {
            item->set = NULL;
            lost++;
        }
    }
    for (size_t i = 0; i < w->groups.count; i++) {
        bake_if_need_be((group *)w->groups.items + i);
    }
    if (lost > 0) {
        knit_warn(job->gd->reporter,
                  "%s: %zu tiles lose their terrain marks, since an autotile of Godot 3 has one "
                  "size and is drawn over one other terrain",
                  job->path, lost);
    }
    if (animated > 0) {
        knit_warn(job->gd->reporter,
                  "%s: %zu tiles lose their animation, which Godot 3's tiles lack", job->path,
                  animated);
    }
}

static int32_t bitmask_mode(const knit_flat_set *set)
{
    return knit_places_of(set->family) == KNIT_CORNERS ? TWO_BY_TWO
           : set->family == TKN_FAMILY_FULL            ? FULL
                                                       : MINIMAL;
}

static uint32_t bitmask_of(const knit_gd_item *item)
{
    bool corners = bitmask_mode(item->set) == TWO_BY_TWO;
    uint32_t mask = corners ? 0 : CENTRE;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        if (item->marks.peering[direction] == item->marks.centre) {
            mask |= knit_gd_bind_bit(direction);
        } else if (!corners && !(item->set->directions >> direction & 1)) {
            mask |= knit_gd_bind_bit(direction) << 16;
        }
    }
    return mask;
}

/* Priorities are whole numbers: this finds the least factor that makes the weights so. */
static double priority_scale(const group *g, const knit_gd_item *item)
{
    int scale = 1;
    for (size_t i = 0; i < g->items.count && scale < MOST_PRIORITY;) {
        double scaled = item_of(g, i)->weight * scale;
        bool rival = memcmp(&item_of(g, i)->marks, &item->marks, sizeof item->marks) == 0;
        bool whole = !rival || (scaled > 0.5 && fabs(scaled - round(scaled)) < 0.01);
        scale += !whole;
        i = whole ? i + 1 : 0;
    }
    return scale;
}

static void write_masks(const group *g, knit_gd_pen *pen)
{
    enum { LONGEST_ENTRY = 48 };
    size_t room = (g->items.count + 1) * LONGEST_ENTRY;
    char *flags = KNIT_GD_NEW(pen->gd, char, room);
    char *priorities = KNIT_GD_NEW(pen->gd, char, room);
    const knit_gd_item *icon = item_of(g, 0);
    for (size_t i = 0; flags && priorities && i < g->items.count; i++) {
        const knit_gd_item *item = item_of(g, i);
        long priority = lround(item->weight * priority_scale(g, item));
        knit_append(flags, room, "%sVector2( %d, %d ), %u", i ? ", " : "", item->id.x, item->id.y,
                    bitmask_of(item));
        if (priority > 1) {
            knit_append(priorities, room, "%sVector3( %d, %d, %ld )", *priorities ? ", " : "",
                        item->id.x, item->id.y, priority);
        }
        /* The icon stands in for what is missing: the lone tile, or else the inside. */
        if ((bitmask_of(icon) & UINT16_MAX) != CENTRE && bitmask_of(item) > bitmask_of(icon)) {
            icon = item;
        }
    }
    knit_gd_set(pen, "autotile/bitmask_mode", "%d", bitmask_mode(g->set));
    knit_gd_set(pen, "autotile/bitmask_flags", "[ %s ]", flags ? flags : "");
    knit_gd_set(pen, "autotile/icon_coordinate", "Vector2( %d, %d )", icon->id.x, icon->id.y);
    knit_gd_set(pen, "autotile/priority_map", "[ %s ]", priorities ? priorities : "");
}

static int32_t id_for(writing *w, const char *name)
{
    for (const knit_gd_property *each = w->tileset->section->properties; each; each = each->next) {
        char *rest = NULL;
        long id = strtol(each->key, &rest, 10);
        if (strcmp(rest, "/name") == 0 && id >= 0 && id < w->next_id &&
            strcmp(knit_gd_text(w->job->gd, each), name) == 0) {
            return (int32_t)id;
        }
    }
    return w->next_id++;
}

/* Scenes and collision shapes count subtiles from the region, so one that is there stays if it can.
 */
static tkn_box region_of(const writing *w, const group *g, int32_t id)
{
    const knit_gd_picture *picture = item_of(g, 0)->picture;
    const tkn_sheet_info *info = &picture->info;
    tkn_box box =
        g->set ? (tkn_box){0} : knit_slice_box((tkn_rect){0, 0, info->columns, info->rows}, 0);
    for (size_t i = 0; i < g->items.count; i++) {
        box = knit_box_around(box, knit_point_box((tkn_point){item_of(g, i)->cell.column,
                                                              item_of(g, i)->cell.row, 0}));
    }
    const knit_gd_source *sources = w->tileset->sources.items;
    for (size_t i = 0; i < w->tileset->sources.count; i++) {
        tkn_point pitch = {info->tile_width + info->spacing, info->tile_height + info->spacing, 0};
        tkn_point at = {sources[i].margin.x - info->margin, sources[i].margin.y - info->margin, 0};
        if (sources[i].id == id && knit_gd_shows(&sources[i], picture) && at.x >= 0 && at.y >= 0 &&
            at.x % pitch.x == 0 && at.y % pitch.y == 0 && at.x / pitch.x <= box.x &&
            at.y / pitch.y <= box.y) {
            box = knit_box_around(box,
                                  knit_point_box((tkn_point){at.x / pitch.x, at.y / pitch.y, 0}));
        }
    }
    return box;
}

static void write_group(writing *w, const group *g)
{
    knit_gd *gd = w->job->gd;
    const knit_gd_picture *picture = item_of(g, 0)->picture;
    const tkn_sheet_info *info = &picture->info;
    const tkn_terrain *terrain =
        g->set ? tkn_rules_terrain(w->job->writer->rules, g->terrain) : NULL;
    const char *name = knit_gd_unique(gd, &w->names,
                                      !g->set ? knit_gd_format(gd, "%s atlas", info->name)
                                      : terrain && terrain->name ? terrain->name
                                                                 : "terrain");
    int32_t id = id_for(w, name);
    tkn_box box = region_of(w, g, id);
    for (size_t i = 0; i < g->items.count; i++) {
        knit_gd_item *item = item_of(g, i);
        item->id = (knit_gd_id){id, item->cell.column - box.x, item->cell.row - box.y, 0};
    }
    tkn_point pitch = {info->tile_width + info->spacing, info->tile_height + info->spacing, 0};
    knit_gd_pen pen = {gd, w->tileset->section, knit_gd_format(gd, "%d/", id), NULL};
    knit_gd_set(&pen, "name", "%s", knit_gd_quote(gd, name));
    knit_gd_set(&pen, "texture", "%s",
                knit_gd_refer(gd, pen.section->document, "Texture", picture->res_path));
    knit_gd_set(&pen, "tex_offset", "Vector2( %d, %d )", info->offset_x,
                info->offset_y + w->job->grid.cell_height - info->tile_height);
    knit_gd_set(&pen, "region", "Rect2( %d, %d, %d, %d )", info->margin + box.x * pitch.x,
                info->margin + box.y * pitch.y, box.width * pitch.x - info->spacing,
                box.height * pitch.y - info->spacing);
    knit_gd_set(&pen, "tile_mode", "%d", g->set ? AUTOTILE : ATLAS);
    knit_gd_set(&pen, "autotile/tile_size", "Vector2( %d, %d )", info->tile_width,
                info->tile_height);
    knit_gd_set(&pen, "autotile/spacing", "%d", info->spacing);
    if (g->set) {
        write_masks(g, &pen);
    }
    w->lost_data +=
        knit_gd_write_shapes(w->job, &pen, (knit_gd_item *const *)g->items.items, g->items.count);
}

void knit_gd_write_autotiles(knit_gd_export *job, knit_gd_tileset *tileset)
{
    enum { MAX_ID = 1 << 28 };
    writing w = {.job = job, .tileset = tileset};
    tileset->geometry = knit_gd_geometry_of(&job->grid);
    for (const knit_gd_property *each = tileset->section->properties; each; each = each->next) {
        char *rest = NULL;
        long id = strtol(each->key, &rest, 10);
        w.next_id = *rest == '/' && id >= w.next_id && id < MAX_ID ? (int32_t)id + 1 : w.next_id;
    }
    gather_autotiles(&w);
    knit_gd_bake(job);
    for (size_t i = 0; !job->gd->failed && i < job->item_count; i++) {
        if (!job->items[i].set) {
            add_to(&w, group_for(&w, &job->items[i]), &job->items[i]);
        }
    }
    for (size_t i = 0; !job->gd->failed && i < w.groups.count; i++) {
        if (((group *)w.groups.items)[i].items.count > 0) {
            write_group(&w, (group *)w.groups.items + i);
        }
    }
    if (w.lost_data > 0) {
        knit_warn(job->gd->reporter,
                  "%s: %zu tiles lose their tags, properties or further physics layers, which "
                  "Godot 3's tiles lack",
                  job->path, w.lost_data);
    }
}
