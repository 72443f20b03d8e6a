/* Gives a TileSet of Godot 4 its tiles. A cell that is needed flipped, or with several marks, gets
 * an alternative for each. Tiles that are already there keep their ids and their other data. */
#include "base/rect.h"
#include "formats/godot/export.h"
#include "grid/transform.h"

#include <string.h>

typedef struct writing {
    knit_gd_export *job;
    const knit_gd_tileset *tileset;
    const bool *ours; /* the terrains that are being written */
    bool *claimed;    /* for each tile that was there */
    int32_t next_source;
} writing;

static const knit_gd_source *source_for(const writing *w, const knit_gd_picture *picture)
{
    const knit_gd_source *sources = w->tileset->sources.items;
    for (size_t i = 0; i < w->tileset->sources.count; i++) {
        if (knit_gd_shows(&sources[i], picture) && sources[i].margin.x == picture->info.margin &&
            sources[i].margin.y == picture->info.margin &&
            sources[i].section->document == w->tileset->section->document) {
            return &sources[i];
        }
    }
    return NULL;
}

/* Godot's frames run on from their tile in rows, evenly spaced. */
typedef struct frame_layout {
    int32_t columns; /* 0 for one row */
    tkn_cell step;
} frame_layout;

static tkn_cell frame_cell(const knit_gd_item *item, frame_layout layout, int32_t frame)
{
    return (tkn_cell){
        item->cell.column + (layout.columns ? frame % layout.columns : frame) * layout.step.column,
        item->cell.row + (layout.columns ? frame / layout.columns : 0) * layout.step.row};
}

static bool find_layout(const tkn_rules *rules, const knit_gd_item *item, frame_layout *layout)
{
    *layout = (frame_layout){0, {1, 1}};
    for (int32_t i = 0; !item->picture->baked && i < (int32_t)item->animation->frame_count; i++) {
        tkn_tile_info info = {0};
        tkn_tile_get_info(rules, item->animation->frames[i].tile, &info);
        if (i > 0 && !layout->columns && info.cell.row > item->cell.row) {
            layout->columns = i;
            layout->step.row = info.cell.row - item->cell.row;
        } else if (i == 1 && info.cell.column > item->cell.column) {
            layout->step.column = info.cell.column - item->cell.column;
        }
        tkn_cell expected = frame_cell(item, *layout, i);
        if (tkn_rules_sheet(rules, info.sheet)->first_tile != item->picture->info.first_tile ||
            info.cell.column != expected.column || info.cell.row != expected.row) {
            return false;
        }
    }
    return true;
}

/* Which tile each cell of a sheet belongs to: 0 for none, or else the index of its cell plus one.
 */
typedef struct ownership {
    int32_t *owners;
    int32_t columns, rows;
} ownership;

static int32_t owner_at(const ownership *o, tkn_cell cell)
{
    return cell.row * o->columns + cell.column + 1;
}

static bool own(const ownership *o, tkn_cell cell, int32_t owner, bool for_real)
{
    int32_t *place =
        cell.column < o->columns && cell.row < o->rows ? &o->owners[owner_at(o, cell) - 1] : NULL;
    if (place && !*place && for_real) {
        *place = owner;
    }
    return !place || !*place || *place == owner;
}

static void own_old_tile(const ownership *o, const knit_gd_tile *tile)
{
    bool plain =
        tile->span.x == 1 && tile->span.y == 1 && tile->id.x < o->columns && tile->id.y < o->rows;
    int32_t owner = plain ? owner_at(o, (tkn_cell){tile->id.x, tile->id.y}) : -1;
    for (size_t frame = 0; frame == 0 || frame < tile->frame_count; frame++) {
        tkn_cell offset = tile->frames ? tile->frames[frame].offset : (tkn_cell){0};
        for (int32_t y = 0; y < tile->span.y && y < o->rows; y++) {
            for (int32_t x = 0; x < tile->span.x && x < o->columns; x++) {
                own(o, (tkn_cell){tile->id.x + offset.column + x, tile->id.y + offset.row + y},
                    owner, true);
            }
        }
    }
}

static bool own_frames(const writing *w, const ownership *o, const knit_gd_item *item)
{
    frame_layout layout;
    bool ok = find_layout(w->job->writer->rules, item, &layout);
    int32_t count = (int32_t)item->animation->frame_count;
    for (int32_t i = 0; ok && i < 2 * count; i++) {
        ok = own(o, frame_cell(item, layout, i % count), owner_at(o, item->cell), i >= count);
    }
    return ok;
}

/* No two tiles of an atlas may cover one cell, even with their frames. */
static void settle_overlaps(const writing *w, const knit_gd_picture *sheet)
{
    const knit_gd_export *job = w->job;
    const knit_gd_source *source = source_for(w, sheet);
    ownership o = {KNIT_GD_NEW(job->gd, int32_t, (size_t)sheet->info.tile_count),
                   sheet->info.columns, sheet->info.rows};
    for (size_t i = 0; o.owners && source && i < w->tileset->tiles.count; i++) {
        const knit_gd_tile *tile = (const knit_gd_tile *)w->tileset->tiles.items + i;
        if (tile->id.source == source->id) {
            own_old_tile(&o, tile);
        }
    }
    for (size_t i = 0; o.owners && i < 2 * job->item_count; i++) {
        knit_gd_item *item = &job->items[i % job->item_count];
        if (item->picture == sheet && !item->to_bake) {
            item->to_bake = i < job->item_count
                                ? !own(&o, item->cell, owner_at(&o, item->cell), true)
                                : item->animation && !own_frames(w, &o, item);
        }
    }
}

static knit_gd_section *need_atlas(writing *w, knit_gd_picture *picture)
{
    knit_gd *gd = w->job->gd;
    const knit_gd_source *source = source_for(w, picture);
    picture->source = source ? source->id : w->next_source++;
    if (source) {
        return source->section;
    }
    knit_gd_document *document = w->tileset->section->document;
    const tkn_sheet_info *info = &picture->info;
    const char *texture = knit_gd_refer(gd, document, "Texture2D", picture->res_path);
    const char *id = knit_gd_format(gd, "TileSetAtlasSource_%d", picture->source);
    while (!gd->failed && strstr(document->text, id)) {
        id = knit_gd_format(gd, "%sk", id);
    }
    knit_gd_pen pen = {
        gd,
        knit_gd_add_section(
            gd, document,
            knit_gd_format(gd, "[sub_resource type=\"TileSetAtlasSource\" id=\"%s\"]", id)),
        "", NULL};
    knit_gd_set(&pen, "resource_name", "%s", knit_gd_quote(gd, info->name));
    knit_gd_set(&pen, "texture", "%s", texture);
    if (info->margin) {
        knit_gd_set(&pen, "margins", "Vector2i(%d, %d)", info->margin, info->margin);
    }
    if (info->spacing) {
        knit_gd_set(&pen, "separation", "Vector2i(%d, %d)", info->spacing, info->spacing);
    }
    knit_gd_set(&pen, "texture_region_size", "Vector2i(%d, %d)", info->tile_width,
                info->tile_height);
    knit_gd_set(&(knit_gd_pen){gd, w->tileset->section, "sources/", NULL},
                knit_gd_format(gd, "%d", picture->source), "SubResource(\"%s\")", id);
    return pen.section;
}

/* Godot leaves out what is at its default. */
static void set_unless(knit_gd_pen *pen, bool usual, const char *key, const char *value)
{
    if (usual) {
        knit_gd_unset(pen, key);
    } else {
        knit_gd_set(pen, key, "%s", value);
    }
}

static void write_frames(const writing *w, knit_gd_pen *pen, const knit_gd_item *item)
{
    knit_gd *gd = pen->gd;
    frame_layout layout;
    uint32_t count = item->animation ? item->animation->frame_count : 0;
    if (item->animation && find_layout(w->job->writer->rules, item, &layout)) {
        tkn_cell gap = {layout.step.column - 1, layout.step.row - 1};
        set_unless(pen, !layout.columns, "animation_columns",
                   knit_gd_format(gd, "%d", layout.columns));
        set_unless(pen, !gap.column && !gap.row, "animation_separation",
                   knit_gd_format(gd, "Vector2i(%d, %d)", gap.column, gap.row));
        knit_gd_unset(pen, "animation_speed");
    }
    /* Frames that the user gave a still tile stay, unless the image is ours. */
    for (uint32_t i = 0; count > 0 || item->picture->baked; i++) {
        const char *key = knit_gd_format(gd, "animation_frame_%u/duration", i);
        if (i < count) {
            knit_gd_set(pen, key, "%s",
                        knit_gd_real(gd, item->animation->frames[i].milliseconds / 1000.0));
        } else if (!knit_gd_unset(pen, key)) {
            break;
        }
    }
}

static void write_marks(const writing *w, knit_gd_pen *pen, const knit_gd_item *item)
{
    knit_gd *gd = pen->gd;
    const knit_gd_terrain_set *set = knit_gd_set_of(w->tileset, item->marks.centre);
    knit_gd_set(pen, "terrain_set", "%d", set->number);
    knit_gd_set(pen, "terrain", "%d", knit_gd_terrain_of(w->tileset, item->marks.centre)->number);
    set_unless(pen, item->weight == 1, "probability", knit_gd_real(gd, item->weight));
    for (int i = 0; i < 2 * TKN_DIRECTION_COUNT; i++) {
        int direction = i / 2;
        bool corner = knit_gd_is_corner(w->job->shape, set->mode, direction);
        tkn_terrain_id terrain = corner == i % 2 ? item->marks.peering[direction] : TKN_EMPTY;
        set_unless(pen, !terrain, knit_gd_peering_key(gd, w->job->shape, i % 2, direction),
                   terrain
                       ? knit_gd_format(gd, "%d", knit_gd_terrain_of(w->tileset, terrain)->number)
                       : "");
    }
}

static void write_alternative(const writing *w, knit_gd_pen *pen, const knit_gd_item *item)
{
    knit_gd *gd = pen->gd;
    const tkn_sheet_info *info = &item->picture->info;
    const tkn_grid *grid = &w->job->grid;
    pen->prefix = knit_gd_format(gd, "%d:%d/%d", item->id.x, item->id.y, item->id.alternative);
    knit_gd_set(pen, "", "%d", item->id.alternative);
    pen->prefix = knit_gd_format(gd, "%s/", pen->prefix);
    set_unless(pen, !(item->transform & KNIT_FLIP_X), "flip_h", "true");
    set_unless(pen, !(item->transform & KNIT_FLIP_Y), "flip_v", "true");
    set_unless(pen, !(item->transform & KNIT_SWAP), "transpose", "true");
    tkn_point origin = {(grid->cell_width - info->tile_width) / 2 - info->offset_x,
                        (info->tile_height - grid->cell_height) / 2 - info->offset_y, 0};
    if (origin.x || origin.y) {
        knit_gd_set(pen, "texture_origin", "Vector2i(%d, %d)", origin.x, origin.y);
    }
    if (item->marks.centre) {
        write_marks(w, pen, item);
    }
    knit_gd_write_layers(w->job, w->tileset->section, pen, item);
}

static bool same_cell(const knit_gd_item *a, const knit_gd_item *b)
{
    return a->picture == b->picture && a->cell.column == b->cell.column &&
           a->cell.row == b->cell.row;
}

/* First an alternative with the very marks, then one whose marks are ours to change. */
static bool can_claim(const writing *w, const knit_gd_tile *tile, const knit_gd_item *item,
                      bool exactly)
{
    bool spare =
        tile->marks.centre ? w->ours[tile->marks.centre] : !tile->id.alternative || tile->transform;
    return tile->transform == item->transform &&
           (exactly ? memcmp(&tile->marks, &item->marks, sizeof tile->marks) == 0
                    : spare || !item->marks.centre);
}

/* Gives the next alternative that is free. `old` are the cell's tiles from before. */
static int32_t give_ids(const writing *w, knit_gd_item *items, size_t count,
                        const knit_gd_tile *old, size_t old_count, int32_t next)
{
    for (size_t i = 0; i < 2 * count; i++) {
        knit_gd_item *item = &items[i % count];
        for (size_t j = 0; item->id.alternative < 0 && j < old_count; j++) {
            bool *claimed = &w->claimed[&old[j] - (const knit_gd_tile *)w->tileset->tiles.items];
            if ((!*claimed || !item->marks.centre) && can_claim(w, &old[j], item, i < count)) {
                *claimed |= item->marks.centre != TKN_EMPTY;
                item->id.alternative = old[j].id.alternative;
            }
        }
    }
    bool base_is_free = old_count == 0;
    for (knit_gd_item *item = items; item < items + count; item++) {
        if (item->id.alternative < 0) {
            item->id.alternative = base_is_free && !item->transform ? 0 : next++;
            base_is_free &= item->id.alternative != 0;
        }
    }
    return next;
}

static void write_cell(const writing *w, knit_gd_section *atlas, knit_gd_item *items, size_t count)
{
    knit_gd *gd = w->job->gd;
    knit_gd_id base = {items->picture->source, items->cell.column, items->cell.row, 0};
    knit_gd_pen pen = {gd, atlas, knit_gd_format(gd, "%d:%d/", base.x, base.y), NULL};
    const knit_gd_tile *old = knit_gd_find_tile(w->tileset, base);
    const knit_gd_tile *end =
        old ? (const knit_gd_tile *)w->tileset->tiles.items + w->tileset->tiles.count : NULL;
    int32_t first_free =
        knit_gd_int(gd, knit_gd_find(atlas, "%snext_alternative_id", pen.prefix), 1, 0, INT16_MAX);
    size_t old_count = 0;
    for (; old && old + old_count < end && old[old_count].id.source == base.source &&
           old[old_count].id.x == base.x && old[old_count].id.y == base.y;
         old_count++) {
        first_free = (int32_t)knit_max(first_free, old[old_count].id.alternative + 1);
    }
    for (size_t i = 0; i < count; i++) {
        items[i].id = (knit_gd_id){base.source, base.x, base.y, -1};
    }
    int32_t next = give_ids(w, items, count, old, old_count, (int32_t)knit_max(first_free, 1));
    if (next > 1) {
        knit_gd_set(&pen, "next_alternative_id", "%d", next);
    }
    write_frames(w, &pen, items);
    knit_gd_set(&pen, "0", "0");
    for (size_t i = 0; i < count; i++) {
        write_alternative(w, &pen, &items[i]);
    }
}

static int compare_places(const void *a, const void *b)
{
    const knit_gd_item *first = a;
    const knit_gd_item *second = b;
    int by_sheet = first->picture->baked != second->picture->baked
                       ? first->picture->baked - second->picture->baked
                       : first->picture->info.first_tile - second->picture->info.first_tile;
    return by_sheet                                    ? by_sheet
           : first->cell.row != second->cell.row       ? first->cell.row - second->cell.row
           : first->cell.column != second->cell.column ? first->cell.column - second->cell.column
                                                       : knit_gd_compare_tiles(a, b);
}

void knit_gd_write_atlases(knit_gd_export *job, const knit_gd_tileset *tileset, const bool *ours)
{
    knit_gd *gd = job->gd;
    writing w = {job, tileset, ours, KNIT_GD_NEW(gd, bool, tileset->tiles.count), 0};
    for (size_t i = 0; i < tileset->sources.count; i++) {
        w.next_source =
            (int32_t)knit_max(w.next_source, ((knit_gd_source *)tileset->sources.items)[i].id + 1);
    }
    for (size_t i = 0; i < tkn_rules_get_info(job->writer->rules)->sheet_count; i++) {
        settle_overlaps(&w, &job->sheets[i]);
    }
    knit_gd_bake(job);
    knit_gd_sort_items(job, compare_places);
    knit_gd_section *atlas = NULL;
    for (size_t i = 0, count = 0; !gd->failed && i < job->item_count; i += count) {
        knit_gd_item *items = &job->items[i];
        for (count = 1; i + count < job->item_count && same_cell(items, &items[count]);) {
            count++;
        }
        atlas =
            i > 0 && items[-1].picture == items->picture ? atlas : need_atlas(&w, items->picture);
        write_cell(&w, atlas, items, count);
    }
}
