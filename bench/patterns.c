/* Times a list of sprites beside the textbook loop: for a chunk, a level, and ten times that. */
#include "bench.h"
#include "platformer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More than the rules can draw at once. */
enum { MOST_SPRITES_A_CELL = 16 };

static const scheme level = {.name = "patterns",
                             .terrain_of = {0, EARTH, 0, EARTH, 0, EARTH, 0, ROCK, 0, EARTH, 0,
                                            EARTH, 0, EARTH, LADDER, ROCK},
                             .caves = 4};

static int compare_for_drawing(const void *first, const void *second)
{
    const tkn_sprite *a = first;
    const tkn_sprite *b = second;
    return a->pattern != b->pattern ? (int)b->pattern - (int)a->pattern
           : a->y != b->y           ? a->y - b->y
           : a->x != b->x           ? a->x - b->x
                                    : (int)a->part - (int)b->part;
}

static void report(int32_t size, double seconds, double textbook, size_t count, bool json)
{
    double cells = (double)size * size;
    if (json) {
        begin_record(level.name, size);
        printf(", \"isa\": \"%s\", \"cells_per_s\": %.0f, \"textbook_cells_per_s\": %.0f, "
               "\"sprites_per_cell\": %.2f}",
               tkn_isa_name(TKN_ISA_BEST), cells / seconds, cells / textbook,
               (double)count / cells);
    } else {
        printf("patterns  %5d %10.1f %9.1f %6.1fx %15.2f\n", size, cells / seconds / 1e6,
               cells / textbook / 1e6, textbook / seconds, (double)count / cells);
    }
}

static bool measure(const tkn_rules *rules, const plain_pattern *patterns, const scene *map,
                    tkn_sprite *expected, bool json)
{
    tkn_plane plane;
    tkn_request request = request_for(map, &plane);
    size_t wanted = run_textbook_patterns(patterns, map, expected);
    tkn_sprite *sprites = calloc(wanted, sizeof *sprites);
    size_t count = 0;
    double least = 0;
    double textbook = 0;
    double start = now();
    for (int round = 0; sprites && wants_round(round, start); round++) {
        double before = processor_time();
        run_textbook_patterns(patterns, map, expected);
        keep_least_time(&textbook, processor_time() - before);
        before = processor_time();
        tkn_solve_sprites(rules, &request, sprites, wanted, &count, NULL);
        keep_least_time(&least, processor_time() - before);
    }
    qsort(expected, wanted, sizeof *expected, compare_for_drawing);
    bool same = sprites && count == wanted &&
                memcmp((void *)sprites, (void *)expected, count * sizeof *sprites) == 0;
    if (same) {
        report(map->size, least, textbook, count, json);
    }
    free(sprites);
    return same;
}

bool run_patterns(bool json)
{
    static const int32_t sizes[] = {32, 324, 1024};
    static plain_pattern patterns[PLATFORMER_RULES];
    read_platformer(patterns);
    tkn_rules *rules = compile_platformer(patterns);
    printf("%s", json ? "" : "\ncase       size  M cells/s  textbook   ratio  sprites a cell\n");
    bool ok = rules != NULL;
    for (size_t i = 0; ok && i < sizeof sizes / sizeof *sizes; i++) {
        scene map;
        tkn_sprite *expected =
            calloc((size_t)sizes[i] * (size_t)sizes[i] * MOST_SPRITES_A_CELL, sizeof *expected);
        ok = open_scene(&level, sizes[i], &map) && expected &&
             measure(rules, patterns, &map, expected, json);
        close_scene(&map);
        free(expected);
    }
    if (!ok) {
        fprintf(stderr, "patterns: out of memory, or the textbook loop lists other sprites\n");
    }
    tkn_rules_free(rules);
    return ok;
}
