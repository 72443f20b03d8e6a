/* Times each case beside the floor and textbook loops; docs/performance.md gives the method. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { GODOT_SIZE = 1024, LEAST_ROUNDS = 5 };

static const double seconds_per_row = 0.8;

typedef struct bench_case {
    const char *name;
    const char *layout;
    void (*textbook)(const scene *map);
} bench_case;

static const bench_case cases[] = {
    {"blob", "godot-blob-12x4", run_textbook_blob},
    {"corner", "dual-grid-4x4", run_textbook_corner},
};

/* In cells a second. */
typedef struct speeds {
    double tileknit, floor, textbook, godot;
} speeds;

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static size_t tile_capacity(const scene *map)
{
    return (size_t)(map->size + 1) * (size_t)(map->size + 1);
}

static bool solve(const tkn_rules *rules, const scene *map, tkn_isa isa)
{
    tkn_outside_side empty = {TKN_OUTSIDE_TERRAIN, TKN_EMPTY};
    tkn_request request = {
        .planes = &(tkn_plane){.values = map->terrain, .width = map->size, .height = map->size},
        .outside = {.top = empty, .right = empty, .bottom = empty, .left = empty},
        .tiles = map->tiles,
        .capacity = tile_capacity(map),
        .isa = isa,
    };
    return tkn_solve(rules, &request, NULL) == TKN_OK;
}

static void fill_table(scene *map, const tkn_layout *layout)
{
    /* Each diagonal, with the two sides that it needs. */
    static const int corners[4][2] = {{1, 2 | 8}, {4, 2 | 16}, {32, 64 | 8}, {128, 64 | 16}};
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    for (int mask = 0; mask < 256; mask++) {
        int reduced = mask;
        for (int i = 0; i < 4 && layout->family == TKN_FAMILY_BLOB; i++) {
            reduced &= (mask & corners[i][1]) == corners[i][1] ? 255 : ~corners[i][0];
        }
        for (size_t i = 0; i < count; i++) {
            tkn_cell cell = tiles[i].quarters[0];
            if (tiles[i].mask == reduced) {
                map->table[mask] = (uint32_t)(cell.row * layout->columns + cell.column + 1);
            }
        }
    }
}

static uint64_t checksum(const scene *map)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < tile_capacity(map); i++) {
        sum = sum * 1099511628211U + map->tiles[i];
    }
    return sum;
}

/* A speed means nothing unless both did the same job. */
static bool agree(const bench_case *chosen, const tkn_rules *rules, const scene *map, tkn_isa isa)
{
    memset(map->tiles, 0, tile_capacity(map) * sizeof *map->tiles);
    chosen->textbook(map);
    uint64_t expected = checksum(map);
    memset(map->tiles, 0, tile_capacity(map) * sizeof *map->tiles);
    return solve(rules, map, isa) && checksum(map) == expected;
}

static void keep_best(double *best, const scene *map, double start)
{
    double speed = (double)map->size * map->size / (now() - start);
    *best = speed > *best ? speed : *best;
}

/* The three take turns, so that a busy spell on the machine falls on all of them. */
static speeds measure(const bench_case *chosen, const tkn_rules *rules, const scene *map,
                      tkn_isa isa)
{
    speeds best = {0};
    double end = now() + seconds_per_row;
    for (int round = 0; round < LEAST_ROUNDS || now() < end; round++) {
        double start = now();
        chosen->textbook(map);
        keep_best(&best.textbook, map, start);
        start = now();
        run_floor(map);
        keep_best(&best.floor, map, start);
        start = now();
        solve(rules, map, isa);
        keep_best(&best.tileknit, map, start);
    }
    return best;
}

static void report(const bench_case *chosen, const scene *map, tkn_isa isa, speeds speed, bool json)
{
    static bool started;
    if (json) {
        printf("%s\n {\"case\": \"%s\", \"size\": %d, \"isa\": \"%s\", \"cells_per_s\": %.0f, "
               "\"floor_cells_per_s\": %.0f, \"textbook_cells_per_s\": %.0f",
               started ? "," : "", chosen->name, map->size, tkn_isa_name(isa), speed.tileknit,
               speed.floor, speed.textbook);
        if (speed.godot > 0) {
            printf(", \"godot_cells_per_s\": %.0f", speed.godot);
        }
        printf("}");
    } else {
        printf("%-9s %5d %-7s %9.0f %8.0f %9.0f %13.1fx %11.1fx", chosen->name, map->size,
               tkn_isa_name(isa), speed.tileknit / 1e6, speed.floor / 1e6, speed.textbook / 1e6,
               speed.floor / speed.tileknit, speed.tileknit / speed.textbook);
        if (speed.godot > 0) {
            printf(" %9.0fx", speed.tileknit / speed.godot);
        }
        printf("\n");
    }
    started = true;
    fflush(stdout);
}

static bool run_case(const bench_case *chosen, scene *map, bool json)
{
    tkn_rules *rules = tkn_rules_from_layout(chosen->layout, NULL, NULL);
    fill_table(map, tkn_layout_find(chosen->layout, NULL));
    double godot = map->size == GODOT_SIZE ? time_godot(map, chosen->layout, 0) : 0;
    bool ok = true;
    for (tkn_isa isa = TKN_ISA_COUNT - 1; ok && isa > TKN_ISA_BEST; isa--) {
        if (!tkn_isa_name(isa)) {
            continue;
        }
        ok = agree(chosen, rules, map, isa);
        if (ok) {
            speeds speed = measure(chosen, rules, map, isa);
            speed.godot = godot;
            report(chosen, map, isa, speed, json);
        } else {
            fprintf(stderr, "%s: tileknit (%s) and the textbook loop chose different tiles\n",
                    chosen->name, tkn_isa_name(isa));
        }
    }
    tkn_rules_free(rules);
    return ok;
}

static bool run_size(int32_t size, bool json)
{
    scene map = {.size = size};
    map.terrain = malloc((size_t)size * (size_t)size);
    map.tiles = malloc(tile_capacity(&map) * sizeof *map.tiles);
    bool ok = map.terrain && map.tiles && make_cave(map.terrain, size, 1);
    if (!ok) {
        fprintf(stderr, "out of memory\n");
    }
    for (size_t i = 0; ok && i < sizeof cases / sizeof *cases; i++) {
        ok = run_case(&cases[i], &map, json);
    }
    free(map.terrain);
    free(map.tiles);
    return ok;
}

int main(int count, char **words)
{
    bool json = count == 2 && strcmp(words[1], "--json") == 0;
    if (count > 1 && !json) {
        fprintf(stderr, "Usage: tileknit-bench [--json]\n");
        return 2;
    }
    printf("%s", json ? "["
                      : "                         million cells a second       time over   "
                        "speed over  speed over\n"
                        "case       size isa      tileknit    floor  textbook          floor     "
                        "textbook    Godot 3\n");
    bool ok = run_size(1024, json) && run_size(4096, json) && run_edits(json) && run_worlds(json);
    printf("%s", json ? "\n]\n" : "");
    return ok ? 0 : 1;
}
