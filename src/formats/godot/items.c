/* The tiles that a TileSet has to have. */
#include "formats/godot/export.h"
#include "formats/io/tile_data.h"

#include <stdlib.h>

int knit_gd_compare_tiles(const void *a, const void *b)
{
    const knit_gd_item *first = a;
    const knit_gd_item *second = b;
    return first->tile != second->tile
               ? (first->tile > second->tile ? 1 : -1)
               : (first->order > second->order) - (first->order < second->order);
}

void knit_gd_sort_items(const knit_gd_export *job, int (*compare)(const void *, const void *))
{
    if (job->item_count > 0) {
        qsort(job->items, job->item_count, sizeof *job->items, compare);
    }
}

knit_gd_item *knit_gd_find_item(const knit_gd_export *job, tkn_tile tile)
{
    size_t low = 0;
    for (size_t high = job->item_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (job->items[middle].tile < tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < job->item_count && job->items[low].tile == tile ? &job->items[low] : NULL;
}

typedef struct listing {
    knit_gd_export *job;
    knit_list items;
    uint16_t *seen; /* for each tile, a bit for each transform */
} listing;

static bool begin(listing *l, knit_gd_export *job)
{
    const tkn_rules *rules = job->writer->rules;
    const tkn_sheet_info *last = tkn_rules_sheet(rules, tkn_rules_get_info(rules)->sheet_count - 1);
    *l = (listing){
        job, .seen = KNIT_GD_NEW(job->gd, uint16_t, (size_t)(last->first_tile + last->tile_count))};
    return l->seen != NULL;
}

static bool is_listed(const listing *l, tkn_tile tile)
{
    return l->seen[tkn_tile_number(tile)] >> tkn_tile_transform(tile) & 1;
}

static void add(listing *l, knit_gd_item item)
{
    knit_gd_item *added = KNIT_GD_ADD(l->job->gd, &l->items, knit_gd_item);
    if (added) {
        *added = item;
        added->order = l->items.count;
        l->seen[tkn_tile_number(item.tile)] |= (uint16_t)(1U << tkn_tile_transform(item.tile));
    }
}

/* Godot paints a tile's centre, which for a Wang tile is the highest of its colours. */
static tkn_terrain_id centre_of(const knit_flat_set *set, const knit_flat_tile *tile)
{
    tkn_terrain_list listed = set->described->terrains;
    tkn_terrain_id centre = tile->centre;
    size_t highest = 0;
    for (int direction = 0; !tile->centre && direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_terrain_id color = tile->colors[direction];
        size_t place = 0;
        while (place < listed.count && listed.ids[place] != color) {
            place++;
        }
        place += place == listed.count ? color : 1;
        if (color && place > highest) {
            highest = place;
            centre = color;
        }
    }
    return centre;
}

/* Adds the tiles that the map has and the list lacks, and gives how many those are. */
static size_t finish(listing *l)
{
    const tkn_tile_map *map = l->job->writer->map;
    size_t before = l->items.count;
    for (size_t i = 0; map && i < map->grid_count; i++) {
        const knit_tile_grid *grid = &map->grids[i];
        tkn_point at;
        knit_object object = {0};
        for (size_t cursor = 0; grid->tiles
                                    ? knit_next_tile(grid, &cursor, &at, &object.tile)
                                    : knit_next_object(l->job->writer, grid, &cursor, &object);) {
            if (!is_listed(l, object.tile)) {
                add(l, (knit_gd_item){.tile = object.tile, .weight = 1});
            }
        }
    }
    l->job->items = l->items.items;
    l->job->item_count = l->items.count;
    return l->items.count - before;
}

void knit_gd_list_items(knit_gd_export *job)
{
    listing l;
    if (!begin(&l, job)) {
        return;
    }
    for (const knit_flat_set *set = job->sets; set && set < job->sets + job->set_count; set++) {
        for (size_t i = 0; i < set->tile_count; i++) {
            const knit_flat_tile *tile = &set->tiles[i];
            knit_gd_item item = {
                .tile = tile->tile, .marks.centre = centre_of(set, tile), .weight = tile->weight};
            item.set = item.marks.centre ? set : NULL;
            for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
                item.marks.peering[direction] = tile->colors[direction];
            }
            if (item.set || !is_listed(&l, item.tile)) {
                add(&l, item);
            }
        }
    }
    const tkn_description *description = &job->writer->ruleset->description;
    for (size_t i = 0; i < description->sheet_count; i++) {
        for (size_t j = 0; j < description->sheets[i].data_count; j++) {
            tkn_tile tile =
                knit_tile_of_cell(job->writer->rules, i, &description->sheets[i].data[j]);
            if (tile && !is_listed(&l, tile)) {
                add(&l, (knit_gd_item){.tile = tile, .weight = 1});
            }
        }
    }
    finish(&l);
}

bool knit_gd_list_own_items(knit_gd_export *job, const knit_gd_rules *rules)
{
    listing l;
    if (job->writer->ruleset->description.quarter_tiles || !begin(&l, job)) {
        return false;
    }
    for (size_t i = 0; i < rules->uses.count; i++) {
        const knit_gd_use *use = (const knit_gd_use *)rules->uses.items + i;
        const tkn_sheet_info *sheet = tkn_rules_sheet(job->writer->rules, use->art.other_sheet - 1);
        int32_t number =
            sheet->first_tile + use->art.cell.row * sheet->columns + use->art.cell.column;
        if (use->art.weight >= 0) {
            add(&l, (knit_gd_item){.tile = (tkn_tile)(number + 1) |
                                           tkn_transform_bits(use->art.transform),
                                   .marks = use->marks,
                                   .id = use->tile->id});
        }
    }
    return finish(&l) == 0;
}
