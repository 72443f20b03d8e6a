/* Times the solve of a whole map beside the floor and the textbook loop. */
#include "bench.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { SMALL = 1024, LARGE = 4096, SMALL_CUBE = 100, LARGE_CUBE = 256 };

/* In cells a second. */
typedef struct speeds {
    double tileknit, floor, textbook, godot;
} speeds;

double time_solve(const tkn_rules *rules, const tkn_request *request)
{
    double start = processor_time();
    tkn_solve(rules, request, NULL);
    return processor_time() - start;
}

static double time_loop(void (*loop)(const scene *map), const scene *map)
{
    double start = processor_time();
    loop(map);
    return processor_time() - start;
}

uint64_t take_checksum(const scene *map)
{
    uint64_t sum = 0;
    for (size_t i = 0, count = tile_capacity(map); i < count; i++) {
        sum = sum * 1099511628211U + map->tiles[i];
        map->tiles[i] = 0;
    }
    return sum;
}

/* A speed means nothing unless both did the same job. The tiles must be the textbook loop's. */
static bool agrees(const scheme *chosen, const tkn_rules *rules, const scene *map,
                   tkn_request request)
{
    uint64_t expected = take_checksum(map);
    for (request.isa = TKN_ISA_SCALAR; request.isa < TKN_ISA_COUNT; request.isa++) {
        if (tkn_isa_name(request.isa) &&
            (tkn_solve(rules, &request, NULL) != TKN_OK || take_checksum(map) != expected)) {
            fprintf(stderr, "%s: tileknit (%s) and the textbook loop chose different tiles\n",
                    chosen->name, tkn_isa_name(request.isa));
            return false;
        }
    }
    return true;
}

static void report(const scheme *chosen, const scene *map, tkn_isa isa, speeds speed, bool json)
{
    static bool has_heading;
    if (json) {
        begin_record(chosen->name, map->size);
        printf(", \"isa\": \"%s\", \"cells_per_s\": %.0f, \"floor_cells_per_s\": %.0f, "
               "\"textbook_cells_per_s\": %.0f",
               tkn_isa_name(isa), speed.tileknit, speed.floor, speed.textbook);
        if (speed.godot > 0) {
            printf(", \"godot_cells_per_s\": %.0f", speed.godot);
        }
        printf("}");
        return;
    }
    printf("%s", has_heading ? ""
                             : "                             million cells a second     time over  "
                               "speed over  speed over\n"
                               "case       size isa          tileknit   floor  textbook      floor "
                               "   textbook     Godot 3\n");
    has_heading = true;
    printf("%-9s %5d %-11s %9.0f %7.0f %9.0f %9.2fx %10.1fx", chosen->name, map->size,
           tkn_isa_name(isa), speed.tileknit / 1e6, speed.floor / 1e6, speed.textbook / 1e6,
           speed.floor / speed.tileknit, speed.tileknit / speed.textbook);
    if (speed.godot > 0) {
        printf(" %10.0fx", speed.tileknit / speed.godot);
    }
    printf("\n");
}

static bool measure(const scheme *chosen, const tkn_rules *rules, const scene *map,
                    tkn_request request, bool json)
{
    double cells = (double)map->size * map->size * map->depth;
    double textbook = 0;
    take_checksum(map);
    for (double start = now(); textbook == 0 || wants_round(INT_MAX, start);) {
        keep_least_time(&textbook, time_loop(chosen->textbook, map));
    }
    if (!agrees(chosen, rules, map, request)) {
        return false;
    }
    double godot = chosen->layout && map->size == SMALL ? time_godot(map, chosen->layout, 0) : 0;
    for (request.isa = TKN_ISA_COUNT - 1; request.isa > TKN_ISA_BEST; request.isa--) {
        bool too_slow = request.isa == TKN_ISA_SCALAR && cells > SMALL * SMALL &&
                        strcmp(tkn_isa_name(TKN_ISA_BEST), "scalar") != 0;
        if (!tkn_isa_name(request.isa) || too_slow) {
            continue;
        }
        /* The two take turns, so that a busy spell on the machine falls on both. */
        double floor = 0;
        double solve = 0;
        double start = now();
        for (int round = 0; wants_round(round, start); round++) {
            keep_least_time(&floor, time_loop(run_floor, map));
            keep_least_time(&solve, time_solve(rules, &request));
        }
        report(chosen, map, request.isa,
               (speeds){cells / solve, cells / floor, cells / textbook, godot}, json);
    }
    return true;
}

static bool run_size(const scheme *chosen, int32_t size, bool json)
{
    scene map;
    tkn_rules *rules = open_scene(chosen, size, &map) ? chosen->compile(&map) : NULL;
    tkn_plane plane;
    tkn_request request = request_for(&map, &plane);
    bool ok = rules && measure(chosen, rules, &map, request, json);
    if (!rules) {
        fprintf(stderr, "out of memory\n");
    }
    tkn_rules_free(rules);
    close_scene(&map);
    return ok;
}

bool run_scheme(const scheme *chosen, bool json)
{
    return run_size(chosen, chosen->cubes ? SMALL_CUBE : SMALL, json) &&
           run_size(chosen, chosen->cubes ? LARGE_CUBE : LARGE, json);
}
