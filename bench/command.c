/* The whole command on a PNG of a cave: to a compressed map for Tiled, and to a picture. */
#include "bench.h"

#include <spng.h>
#include <stdlib.h>
#include <zstd.h>

enum { TILE_PIXELS = 16, COMMAND_ROUNDS = 3, LARGE = 4096 };

static char sheet[] = BENCH_SHEET;

/* Black and white, in four channels as most editors save it. */
static bool write_map(const folder *place, const scene *map)
{
    size_t size = (size_t)map->size;
    struct spng_ihdr header = {(uint32_t)size, (uint32_t)size, .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    FILE *file = open_in(place, "cave.png", true);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    uint8_t *row = malloc(size * 4);
    int result = !file || !png || !row || spng_set_png_file(png, file) ||
                 spng_set_ihdr(png, &header) ||
                 spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1) ||
                 spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING) ||
                 spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (size_t y = 0; result == 0; y++) {
        for (size_t i = 0; i < size * 4; i++) {
            row[i] = (uint8_t)(-(map->terrain[y * size + i / 4] | (i % 4 == 3)));
        }
        result = spng_encode_row(png, row, size * 4);
    }
    free(row);
    spng_ctx_free(png);
    return file && fclose(file) == 0 && result == SPNG_EOI;
}

/* What any such program must do: decode the PNG, and compress the tiles. */
static bool time_libraries(const folder *place, const scene *map, double *least)
{
    size_t bytes = (size_t)map->size * (size_t)map->size * 4;
    double start = processor_time();
    FILE *file = open_in(place, "cave.png", false);
    spng_ctx *png = spng_ctx_new(0);
    void *pixels = malloc(bytes);
    void *packed = malloc(ZSTD_compressBound(bytes));
    bool ok = file && png && pixels && packed && spng_set_png_file(png, file) == 0 &&
              spng_decode_image(png, pixels, bytes, SPNG_FMT_RGBA8, 0) == 0 &&
              !ZSTD_isError(ZSTD_compress(packed, ZSTD_compressBound(bytes), map->tiles, bytes,
                                          ZSTD_CLEVEL_DEFAULT));
    free(packed);
    free(pixels);
    spng_ctx_free(png);
    keep_least_time(least, processor_time() - start);
    return file && fclose(file) == 0 && ok;
}

static bool run_tile(const folder *place, char *output, program_cost *cost)
{
    char *words[] = {
        BENCH_COMMAND, "tile", "cave.png",  "--rules", sheet,        "--layout", "godot-blob-12x4",
        "--tile-size", "16",   "--outside", "empty",   "--encoding", "zstd",     "--threads",
        "1",           "-o",   output,      NULL};
    return run_program(place, words, cost);
}

/* The same map with its tiles, and as a file. */
static bool open_cave(const folder *place, int32_t size, scene *map)
{
    tkn_rules *rules = open_scene(scheme_at(0), size, map) ? scheme_at(0)->compile(map) : NULL;
    tkn_plane plane;
    tkn_request request = request_for(map, &plane);
    bool ok = rules && tkn_solve(rules, &request, NULL) == TKN_OK && write_map(place, map);
    tkn_rules_free(rules);
    return ok;
}

/* `other` is what the command is judged by, which JSON gives under `key`. */
static void report(const char *name, int32_t size, program_cost cost, const char *key, double other,
                   bool json)
{
    if (json) {
        begin_record(name, size);
        printf(", \"seconds\": %.3f, \"megabytes\": %.0f", cost.seconds, cost.megabytes);
        printf(other > 0 ? ", \"%s\": %.3f}" : "}", key, other);
    } else {
        printf("%-9s %5d %8.2f %7.0f", name, size, cost.seconds, cost.megabytes);
        printf(other > 0 ? " %14.2f %14.2fx\n" : "\n", other, cost.seconds / other);
    }
}

static bool measure_command(const folder *place, int32_t size, bool json)
{
    int rounds = size > LARGE ? 1 : COMMAND_ROUNDS;
    scene map;
    double libraries = 0;
    bool ok = open_cave(place, size, &map);
    program_cost cost = {0};
    for (int round = 0; ok && round < rounds; round++) {
        ok = time_libraries(place, &map, &libraries) &&
             (round == rounds - 1 || run_tile(place, "cave.tmx", &cost));
    }
    /* The last run gives the memory, so ours must be let go first. */
    close_scene(&map);
    ok = ok && run_tile(place, "cave.tmx", &cost);
    if (ok) {
        report("command", size, cost, "libraries_seconds", libraries, json);
    }
    return ok;
}

static bool measure_picture(const folder *place, int32_t size, bool json)
{
    char *words[] = {"env",
                     "QT_QPA_PLATFORM=offscreen",
                     "tmxrasterizer",
                     "--no-smoothing",
                     "cave.tmx",
                     "tiled.png",
                     NULL};
    bool compared = size <= LARGE;
    scene map;
    bool ok = open_cave(place, size / TILE_PIXELS, &map) &&
              (!compared || run_tile(place, "cave.tmx", &(program_cost){0}));
    close_scene(&map);
    program_cost cost = {0};
    program_cost tiled = {0};
    for (int round = 0; ok && round < (compared ? COMMAND_ROUNDS : 1); round++) {
        ok = run_tile(place, "picture.png", &cost);
        if (compared) {
            run_program(place, words, &tiled);
        }
    }
    if (ok) {
        report("picture", size, cost, "tmxrasterizer_seconds", tiled.seconds, json);
    }
    return ok;
}

static bool run_sizes(bool (*measure)(const folder *, int32_t, bool), int32_t largest,
                      const char *other, bool json)
{
    folder place;
    if (!json) {
        printf("\ncase       size  seconds      MB %14s  time over that\n", other);
    }
    bool ok = open_folder(&place);
    if (ok) {
        ok = measure(&place, LARGE, json) && measure(&place, largest, json);
        remove_folder(&place);
    }
    if (!ok) {
        fprintf(stderr, "%s did not run, or memory or room in /tmp ran out\n", BENCH_COMMAND);
    }
    return ok;
}

bool run_commands(bool json)
{
    return run_sizes(measure_command, 12953, "spng and zstd", json);
}

bool run_pictures(bool json)
{
    return run_sizes(measure_picture, 32768, "tmxrasterizer", json);
}
