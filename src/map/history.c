/* Undo and redo. A step is the runs of terrain, and the pins, that its edits changed. */
#include "map/map.h"

#include <string.h>

static void add_record(tkn_map *map, knit_record record)
{
    knit_record *added = KNIT_MAP_ADD(map, &map->history.records, knit_record);
    if (added) {
        *added = record;
    }
}

static void record_row(tkn_map *map, const knit_chunk *chunk, uint32_t plane, tkn_point at,
                       int32_t end)
{
    knit_record run = {0};
    for (; at.x <= end; at.x++) {
        uint32_t before = at.x < end ? knit_value_in(map, chunk, KNIT_BEFORE, plane, at) : 0;
        uint32_t now = at.x < end ? knit_value_in(map, chunk, KNIT_NOW, plane, at) : 0;
        if (before != run.values[KNIT_BEFORE] || now != run.values[KNIT_NOW]) {
            if (run.values[KNIT_BEFORE] != run.values[KNIT_NOW]) {
                add_record(map, run);
            }
            run = (knit_record){at, plane, 0, {before, now}};
        }
        run.length++;
    }
}

static void record_pins(tkn_map *map, const knit_chunk_side sides[KNIT_SIDE_COUNT])
{
    size_t next[KNIT_SIDE_COUNT] = {0, 0};
    while (sides[0].pins != sides[1].pins &&
           (next[0] < sides[0].pin_count || next[1] < sides[1].pin_count)) {
        int order = next[0] == sides[0].pin_count ? 1
                    : next[1] == sides[1].pin_count
                        ? -1
                        : knit_compare_pins(&sides[0].pins[next[0]], &sides[1].pins[next[1]]);
        knit_pin pin = sides[order > 0].pins[next[order > 0]];
        tkn_tile before =
            order <= 0 ? sides[KNIT_BEFORE].pins[next[KNIT_BEFORE]++].tile : KNIT_UNPINNED;
        tkn_tile now = order >= 0 ? sides[KNIT_NOW].pins[next[KNIT_NOW]++].tile : KNIT_UNPINNED;
        if (before != now) {
            add_record(map, (knit_record){pin.at, pin.tile_layer, 0, {before, now}});
        }
    }
}

void knit_record_edit(tkn_map *map)
{
    const tkn_box *dirty = map->dirty.items;
    for (size_t i = 0; !map->out_of_memory && i < map->touched.count; i++) {
        const knit_chunk *chunk = ((knit_chunk **)map->touched.items)[i];
        for (uint32_t plane = 0; plane < map->rules->info.plane_count; plane++, dirty++) {
            for (tkn_point at = {dirty->x, 0, dirty->z}; at.z < dirty->z + dirty->depth; at.z++) {
                for (at.y = dirty->y; at.y < dirty->y + dirty->height; at.y++) {
                    record_row(map, chunk, plane, at, dirty->x + dirty->width);
                }
            }
        }
        record_pins(map, chunk->sides);
    }
    /* Committing must not fail, so the room for its step is made now. */
    if (KNIT_MAP_ADD(map, &map->history.ends, size_t)) {
        map->history.ends.count--;
    }
}

static size_t start_of(const knit_history *history, size_t step)
{
    return step == 0 ? 0 : ((const size_t *)history->ends.items)[step - 1];
}

static void count_steps(tkn_map *map)
{
    map->info.undo_count = map->history.done - map->history.first;
    map->info.redo_count = map->history.ends.count - map->history.done;
}

/* Forgotten steps are moved out only once they take more room than the rest. */
static void forget_old_steps(knit_history *history, size_t most)
{
    history->first += history->done - history->first > most;
    size_t gone = start_of(history, history->first);
    if (gone * 2 < history->records.count) {
        return;
    }
    knit_record *records = history->records.items;
    size_t *ends = history->ends.items;
    history->records.count -= gone;
    memmove(records, records + gone, history->records.count * sizeof *records);
    history->ends.count = history->done -= history->first;
    for (size_t i = 0; i < history->done; i++) {
        ends[i] = ends[i + history->first] - gone;
    }
    history->first = 0;
}

void knit_commit_step(tkn_map *map, size_t start)
{
    knit_history *history = &map->history;
    size_t added = history->records.count - start;
    if (added == 0) {
        return;
    }
    /* What could have been redone makes way. */
    knit_record *records = history->records.items;
    size_t kept = start_of(history, history->done);
    if (kept != start) {
        memmove(records + kept, records + start, added * sizeof *records);
    }
    history->records.count = kept + added;
    history->ends.count = history->done += !history->joins;
    ((size_t *)history->ends.items)[history->done - 1] = history->records.count;
    history->joins = history->grouping;
    forget_old_steps(history, (size_t)map->options.undo_steps);
    count_steps(map);
}

void tkn_map_begin_step(tkn_map *map)
{
    if (map && !map->previewing) {
        map->history.grouping = true;
        map->history.joins = false;
    }
}

void tkn_map_end_step(tkn_map *map)
{
    if (map && !map->previewing) {
        map->history.grouping = map->history.joins = false;
    }
}

static bool replay_record(tkn_map *map, const knit_record *record, int side, tkn_error *error)
{
    tkn_point key = record->length ? knit_chunk_of(map->planes[record->target].space, record->at)
                                   : knit_chunk_of_pin(map, record->target, record->at);
    if (!knit_find_chunk(map, key)) {
        return KNIT_BAD_ARGUMENT(error, "that step changed chunk %d,%d,%d, which is not loaded",
                                 key.x, key.y, key.z);
    }
    if (record->length) {
        tkn_box run = knit_point_box(record->at);
        run.width = record->length;
        knit_put_box(map, record->target, run, (tkn_terrain_id)record->values[side]);
    } else {
        knit_put_pin(map, (knit_pin){record->target, record->at, record->values[side]});
    }
    return true;
}

static tkn_status replay(tkn_map *map, int side, tkn_error *error)
{
    if (!knit_check_plane(map, 0, TKN_EMPTY, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_history *history = &map->history;
    bool forwards = side == KNIT_NOW;
    knit_begin_edit(map);
    if ((forwards ? map->info.redo_count : map->info.undo_count) == 0) {
        return TKN_OK;
    }
    size_t start = start_of(history, history->done - !forwards);
    size_t end = start_of(history, history->done + forwards);
    const knit_record *records = history->records.items;
    bool ok = true;
    for (size_t i = 0; ok && i < end - start; i++) {
        ok = replay_record(map, &records[forwards ? start + i : end - 1 - i], side, error);
    }
    tkn_status status = knit_finish_edit(map, ok ? KNIT_NOT_RECORDED : KNIT_DROPPED, error);
    if (ok && status == TKN_OK) {
        history->done = forwards ? history->done + 1 : history->done - 1;
        history->joins = map->previewing && forwards;
        count_steps(map);
    }
    return ok || status != TKN_OK ? status : TKN_ERROR_ARGUMENT;
}

tkn_status tkn_map_undo(tkn_map *map, tkn_error *error)
{
    return replay(map, KNIT_BEFORE, error);
}

tkn_status tkn_map_redo(tkn_map *map, tkn_error *error)
{
    return replay(map, KNIT_NOW, error);
}

static void swap_histories(tkn_map *map)
{
    knit_history other = map->set_aside;
    map->set_aside = map->history;
    map->history = other;
    map->previewing = !map->previewing;
    count_steps(map);
}

/* A preview is the one step of a history of its own. */
tkn_status tkn_map_begin_preview(tkn_map *map, tkn_error *error)
{
    if (!map || map->previewing || map->options.undo_steps == TKN_NONE) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "a preview needs a map that can undo, and is not in one already");
        return TKN_ERROR_ARGUMENT;
    }
    knit_history *own = &map->set_aside;
    knit_buffer_clear(&map->allocator, &own->records);
    knit_buffer_clear(&map->allocator, &own->ends);
    *own = (knit_history){.records = own->records, .ends = own->ends, .grouping = true};
    swap_histories(map);
    return TKN_OK;
}

tkn_status tkn_map_end_preview(tkn_map *map, tkn_error *error)
{
    if (!map || !map->previewing) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "no preview has begun");
        return TKN_ERROR_ARGUMENT;
    }
    tkn_status status = tkn_map_undo(map, error);
    if (status == TKN_OK) {
        swap_histories(map);
    }
    return status;
}
