/* Digs and builds single cells of a living map, with its change reports and undo on. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { EDITS = 20000, ROUNDS = 40, NEARBY = 64, GODOT_SIZE = 1024 };

static const char layout[] = "godot-blob-12x4";

typedef struct figures {
    double nearby, scattered; /* edits a second */
    double tiles_per_edit, bytes_per_cell, godot;
} figures;

static void *allocate(void *user, size_t size)
{
    *(size_t *)user += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size)
{
    *(size_t *)user -= size;
    free(memory);
}

static tkn_point edit_at(int64_t index, int32_t size)
{
    return (tkn_point){(int32_t)(index * 7919 % size), (int32_t)(index / 3 * 104729 % size), 0};
}

/* Chunk by chunk, as a game would; loading is not undone, so this leaves no history. */
static bool load_chunks(tkn_map *map, const scene *cave)
{
    tkn_plane plane = {.values = cave->terrain, .width = cave->size, .height = cave->size};
    tkn_point last =
        tkn_map_chunk_at(map, TKN_SITES_CELLS, (tkn_point){cave->size - 1, cave->size - 1, 0});
    bool ok = true;
    for (tkn_point key = {0}; ok && key.y <= last.y; key.y++) {
        for (key.x = 0; ok && key.x <= last.x; key.x++) {
            ok = tkn_map_load_chunk(map, key, &plane, 1, NULL) == TKN_OK;
        }
    }
    /* An edit of nothing lets go of the last report. */
    return ok && tkn_map_set_many(map, 0, NULL, NULL, 0, NULL) == TKN_OK;
}

static bool time_edits(tkn_map *map, const scene *cave, int32_t across, double *best,
                       figures *found)
{
    static tkn_point points[EDITS];
    static tkn_terrain_id terrains[EDITS];
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        for (int i = 0; i < EDITS; i++) {
            points[i] = edit_at(i, across);
            uint8_t *cell =
                &cave->terrain[(size_t)points[i].y * (size_t)cave->size + (size_t)points[i].x];
            terrains[i] = *cell = !*cell;
        }
        uint64_t solved = 0;
        double start = processor_time();
        for (int i = 0; ok && i < EDITS; i++) {
            ok = tkn_map_set(map, 0, points[i], terrains[i], NULL) == TKN_OK;
            solved += tkn_map_changes(map)->tiles_solved;
        }
        double speed = EDITS / (processor_time() - start);
        *best = speed > *best ? speed : *best;
        found->tiles_per_edit = (double)solved / EDITS;
    }
    return ok;
}

static bool measure_edits(const tkn_rules *rules, int32_t size, figures *found)
{
    size_t held = 0;
    scene cave = {.size = size, .terrain = malloc((size_t)size * (size_t)size)};
    tkn_map *map =
        tkn_map_new(rules, &(tkn_map_options){.allocator = {allocate, release, &held}}, NULL);
    bool ok = map && cave.terrain && make_cave(cave.terrain, size, 1, 1) && load_chunks(map, &cave);
    found->bytes_per_cell = (double)held / size / size;
    found->godot = ok && size == GODOT_SIZE ? time_godot(&cave, layout, EDITS) : 0;
    ok = ok && time_edits(map, &cave, NEARBY, &found->nearby, found) &&
         time_edits(map, &cave, size, &found->scattered, found);
    tkn_map_free(map);
    free(cave.terrain);
    return ok;
}

static void report_edits(int32_t size, figures found, bool json)
{
    if (json) {
        begin_record("edit", size);
        printf(
            ", \"edits_per_s\": %.0f, "
            "\"scattered_edits_per_s\": %.0f, \"tiles_per_edit\": %.2f, \"bytes_per_cell\": %.2f",
            found.nearby, found.scattered, found.tiles_per_edit, found.bytes_per_cell);
        if (found.godot > 0) {
            printf(", \"godot_edits_per_s\": %.0f", found.godot);
        }
    } else {
        printf("edit      %5d %10.0f %13.0f %13.2f %13.2f", size, 1e9 / found.nearby,
               1e9 / found.scattered, found.tiles_per_edit, found.bytes_per_cell);
        if (found.godot > 0) {
            printf(" %18.0fx", found.scattered / found.godot);
        }
    }
    printf(json ? "}" : "\n");
    fflush(stdout);
}

bool run_edits(bool json)
{
    static const int32_t sizes[] = {64, GODOT_SIZE, 8192};
    tkn_rules *rules = tkn_rules_from_layout(layout, NULL, NULL);
    printf("%s", json ? ""
                      : "\ncase       size  ns nearby  ns scattered  tiles solved  bytes a cell  "
                        "speed over Godot 3\n");
    bool ok = rules != NULL;
    for (size_t i = 0; ok && i < sizeof sizes / sizeof *sizes; i++) {
        figures found = {0};
        ok = measure_edits(rules, sizes[i], &found);
        if (ok) {
            report_edits(sizes[i], found, json);
        } else {
            fprintf(stderr, "out of memory\n");
        }
    }
    tkn_rules_free(rules);
    return ok;
}
