/* Whole worlds on the built-in theme: every stage, and then every tile layer. */
#include "bench.h"
#include "tileknit/themes.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WORLD_ROUNDS = 3 };

typedef struct world_cost {
    double generating, tiling; /* seconds of processor time */
    size_t held, most_held;
} world_cost;

static void *allocate_counted(void *user, size_t size)
{
    world_cost *cost = user;
    cost->held += size;
    cost->most_held = cost->held > cost->most_held ? cost->held : cost->most_held;
    return malloc(size);
}

static void release_counted(void *user, void *memory, size_t size)
{
    ((world_cost *)user)->held -= size;
    free(memory);
}

static void keep_least(double *least, clock_t start)
{
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

static bool measure_world(const tkn_theme *theme, int32_t size, world_cost *cost, tkn_error *error)
{
    tkn_world_options options = {.width = size,
                                 .height = size,
                                 .seed = 1,
                                 .allocator = {allocate_counted, release_counted, cost}};
    clock_t start = clock();
    tkn_world *world = tkn_world_generate(theme->rules, &theme->world, &options, error);
    keep_least(&cost->generating, start);
    start = clock();
    tkn_tile_map *map = world ? tkn_world_solve(world, theme, NULL, error) : NULL;
    keep_least(&cost->tiling, start);
    tkn_tile_map_free(map);
    tkn_world_free(world);
    return map != NULL;
}

static void report_world(int32_t size, world_cost cost, bool json)
{
    double cells = (double)size * size;
    if (json) {
        begin_record("world", size);
        printf(", \"generate_s\": %.3f, \"tile_s\": %.3f, \"bytes_per_cell\": %.1f}",
               cost.generating, cost.tiling, (double)cost.most_held / cells);
    } else {
        printf("world     %5d %12.3f %8.3f %10.0f %13.1f\n", size, cost.generating, cost.tiling,
               (cost.generating + cost.tiling) * 1e9 / cells, (double)cost.most_held / cells);
    }
    fflush(stdout);
}

bool run_worlds(bool json)
{
    /* The second has ten times the area of the first. */
    static const int32_t sizes[] = {1024, 3238};
    tkn_error error;
    tkn_theme *theme = tkn_theme_load(NULL, NULL, &error);
    printf("%s",
           json ? "" : "\ncase       size  s to generate  to tile  ns a cell  bytes a cell\n");
    bool ok = theme != NULL;
    for (size_t i = 0; ok && i < sizeof sizes / sizeof *sizes; i++) {
        world_cost cost = {0};
        for (int round = 0; ok && round < (i == 0 ? WORLD_ROUNDS : 1); round++) {
            ok = measure_world(theme, sizes[i], &cost, &error);
        }
        if (ok) {
            report_world(sizes[i], cost, json);
        }
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    tkn_theme_free(theme);
    return ok;
}
