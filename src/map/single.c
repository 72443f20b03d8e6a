/* Setting one value. What it would change is found first, so the chunk needs no copy. */
#include "map/map.h"
#include "solve/matcher.h"

enum { MOST_CHUNKS = 4 }; /* that the tiles around one value lie in */

void knit_find_previewed(tkn_map *map, uint32_t plane)
{
    /* This keeps clear of every edge and seam, in the tiles' space as well as the values'. */
    const int32_t margin = KNIT_PREVIEW_SPAN + 1;
    tkn_box box = map->planes[plane].space->stored;
    bool possible = !map->options.mesh;
    for (uint32_t i = 0; i < map->rules->info.tile_layer_count; i++) {
        const knit_job *job = &map->jobs[i][KNIT_NOW];
        possible &= !knit_reads_plane(job->pass, plane) || knit_can_preview(job);
    }
    map->planes[plane].previewed =
        possible ? (tkn_box){box.x + margin,          box.y + margin, box.width - 2 * margin,
                             box.height - 2 * margin, box.z,          box.depth}
                 : (tkn_box){0};
}

static void report_layer(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_terrain_id terrain)
{
    const knit_job *job = &map->jobs[tile_layer][KNIT_NOW];
    const knit_border *border = &job->pass->border;
    const knit_space *space = &map->spaces[job->pass->layer.sites];
    tkn_tile_change *tiles =
        knit_map_add(map, &map->changed_tiles, KNIT_PREVIEW_TILES, sizeof *tiles);
    tkn_chunk_change *chunks = knit_map_add(map, &map->changed_chunks, MOST_CHUNKS, sizeof *chunks);
    if (!tiles || !chunks) {
        return;
    }
    knit_changed_tile changed[KNIT_PREVIEW_TILES];
    size_t count = knit_preview_value(job, at, terrain, changed);
    tkn_point first =
        knit_chunk_of(space, (tkn_point){at.x - border->right, at.y - border->bottom, at.z});
    tkn_point second = {(first.x + 1) * (1 << space->shifts[0]),
                        (first.y + 1) * (1 << space->shifts[1]), 0};
    size_t listed = 0;
    unsigned in_chunks = 0;
    const bool pins = map->has_had_pins;
    for (size_t i = 0; i < count; i++) {
        tkn_point tile = changed[i].at;
        if (!pins || !tkn_map_is_pinned(map, tile_layer, tile)) {
            tiles[listed++] = (tkn_tile_change){tile_layer, tile, changed[i].tile};
            in_chunks |= 1U << ((tile.x >= second.x) + 2 * (tile.y >= second.y));
        }
    }
    map->changed_tiles.count -= KNIT_PREVIEW_TILES - (map->options.chunks_only ? 0 : listed);
    map->changed_chunks.count -= MOST_CHUNKS;
    for (int32_t i = 0; in_chunks >> i; i++) {
        if (in_chunks >> i & 1) {
            *chunks++ = (tkn_chunk_change){tile_layer, {first.x + i % 2, first.y + i / 2, first.z}};
            map->changed_chunks.count++;
        }
    }
    map->changes.tiles_solved +=
        (uint64_t)(border->left + border->right + 1) * (uint64_t)(border->top + border->bottom + 1);
}

static void record(tkn_map *map, knit_record change)
{
    size_t start = map->history.records.count;
    knit_record *added = KNIT_MAP_ADD(map, &map->history.records, knit_record);
    if (added && KNIT_MAP_ADD(map, &map->history.ends, size_t)) {
        *added = change;
        map->history.ends.count--;
        knit_commit_step(map, start);
    } else {
        map->history.records.count = start;
    }
}

bool knit_set_single(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain)
{
    const knit_map_plane *own = &map->planes[plane];
    const knit_chunk *chunk = knit_box_holds(own->previewed, at)
                                  ? knit_find_chunk(map, knit_chunk_of(own->space, at))
                                  : NULL;
    if (!chunk) {
        return false;
    }
    knit_begin_edit(map);
    tkn_terrain_id before = knit_value_in(map, chunk, KNIT_NOW, plane, at);
    if (before == terrain) {
        return true;
    }
    for (uint32_t i = 0; i < map->rules->info.tile_layer_count; i++) {
        if (knit_reads_plane(&map->rules->passes[i], plane)) {
            report_layer(map, i, at, terrain);
        }
    }
    if (map->options.undo_steps > 0) {
        record(map, (knit_record){at, plane, 1, {before, terrain}});
    }
    if (map->out_of_memory) {
        map->changes = (tkn_changes){0};
        return true;
    }
    knit_fill_values(chunk->sides[KNIT_NOW].values + own->offset +
                         knit_index_in_chunk(own->space, at) * map->value_size,
                     map->value_size, 1, terrain);
    knit_publish_changes(map);
    return true;
}
