/* The fuzzer's target. An input is a file's name on a line, and then its bytes. It is written among
 * the files that seeds.py made, and whatever loads is also solved, played and written out.
 * With "calls" for a name, the bytes choose calls of the core instead. */
#include "readers.h"

#include "../core/reseal.h"
#include "calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tileknit/themes.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { SIDE = 12, MOST_PLANES = 8, MOST_QUADS = 4096, SEAL = 17 };

typedef struct reader {
    const char *file, *rules, *map; /* the last two default to the file */
    const char *outputs[4];
} reader;

static const reader readers[] = {
    {"in.knit.json", NULL, "numbers.csv", {"out.json", "out.tmx", "out.tscn", "out.ldtk"}},
    {"release/all.knit.json", NULL, "numbers.csv", {"out.json", "out.tmx", "out.png"}},
    {"in.knit", NULL, "numbers.csv", {"out.json", "out.tmj"}},
    {"in.theme.json", NULL, NULL, {"out.json"}},
    {"in.knittheme", "overworld.knit.json", NULL, {NULL}},
    {"in.knitmap", "side.knit.json", NULL, {NULL}},
    {"in.txt", "side.knit.json", NULL, {"out.json"}},
    {"in.csv", "side.knit.json", NULL, {"out.json"}},
    {"in.vox", "cubes.knit.json", NULL, {"out.json"}},
    {"in.obj", "mesh.knit.json", "one.csv", {"out.json"}},
    {"in.gltf", "gltf.knit.json", "numbers.csv", {"out.glb"}},
    {"in.glb", "glb.knit.json", "numbers.csv", {"out.gltf"}},
    {"in.tsx", NULL, "numbers.csv", {"out.tmx", "out.tscn"}},
    {"in.tsj", NULL, "numbers.csv", {"out.tmj", "out.ldtk"}},
    {"in.tmx", NULL, NULL, {"out.tmx"}},
    {"in.tmj", NULL, NULL, {"out.tmj"}},
    {"in.ldtk", NULL, NULL, {"out.ldtk", "out.tmx"}},
    {"in.tres", NULL, "numbers.csv", {"out.tscn", "out.tmx"}},
    {"in.tscn", NULL, NULL, {"out.tscn"}},
    {"game/data/Map002.json", NULL, NULL, {"game/data/Map003.json"}},
    {"other/data/Tilesets.json", NULL, "numbers.csv", {"out.json"}},
};

static void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

/* What a game would do. The save is also a seed. */
static void play(const tkn_rules *rules, tkn_map *map)
{
    static tkn_quad quads[MOST_QUADS];
    static uint8_t saved[1 << 16];
    const tkn_rect window = {-2, -2, SIDE, SIDE};
    size_t count = 0;
    for (int32_t i = 0; i < SIDE; i++) {
        tkn_map_set(map, 0, (tkn_point){i % 3, i / 3, 0}, (tkn_terrain_id)(1 + i / 5), NULL);
    }
    tkn_map_undo(map, NULL);
    tkn_map_pin(map, 0, (tkn_point){1, 1, 0}, 1, NULL);
    tkn_map_draw(map, &(tkn_view){.window = window, .milliseconds = 250}, quads, MOST_QUADS, &count,
                 NULL);
    tkn_merger *merger = tkn_merger_new(rules, NULL);
    tkn_merge_window(merger, map, window, NULL, NULL);
    tkn_merger_free(merger);
    if (tkn_map_save(map, saved, sizeof saved, &count, NULL) == TKN_OK && count <= sizeof saved) {
        write_file("out.knitmap", saved, count);
    }
    tkn_map_free(map);
}

static bool write_out(const tkn_tile_map *solved, const reader *r)
{
    for (size_t i = 0; solved && i < COUNT(r->outputs) && r->outputs[i]; i++) {
        tkn_write_options options = {.paths = &r->outputs[i], .path_count = 1};
        tkn_tile_map_write(solved, &options, NULL);
    }
    return solved != NULL;
}

static bool make_world(const reader *r)
{
    tkn_theme *theme = tkn_theme_load(r->file, NULL, NULL);
    tkn_world_options options = {.width = 2 * SIDE, .height = 2 * SIDE};
    tkn_world *world =
        theme ? tkn_world_generate(theme->rules, &theme->world, &options, NULL) : NULL;
    tkn_tile_map *solved = world ? tkn_world_solve(world, theme, NULL, NULL) : NULL;
    bool done = write_out(solved, r);
    tkn_tile_map_free(solved);
    tkn_world_free(world);
    tkn_theme_free(theme);
    return done;
}

/* For rules that no input changes. They take far longer to load than a small map does. */
static tkn_ruleset *lasting_rules(const reader *r)
{
    static tkn_ruleset *loaded[COUNT(readers)];
    tkn_ruleset **own = &loaded[r - readers];
    return *own = *own ? *own : tkn_ruleset_load(r->rules, NULL, NULL);
}

static bool unpack_theme(const reader *r, const uint8_t *bytes, size_t size)
{
    const tkn_rules *rules = tkn_ruleset_rules(lasting_rules(r));
    tkn_world_theme *theme = tkn_world_theme_unpack(rules, bytes, size, NULL);
    tkn_world_options options = {.width = 2 * SIDE, .height = 2 * SIDE};
    tkn_world *world = theme ? tkn_world_generate(rules, theme, &options, NULL) : NULL;
    bool done = world != NULL;
    tkn_world_free(world);
    tkn_world_theme_free(theme);
    return done;
}

static bool tile(const reader *r, const tkn_ruleset *ruleset)
{
    tkn_terrain_map *planes[MOST_PLANES] = {0};
    size_t count = tkn_rules_get_info(tkn_ruleset_rules(ruleset))->plane_count;
    bool ok = count <= MOST_PLANES;
    for (uint32_t i = 0; ok && i < count; i++) {
        planes[i] = tkn_terrain_map_load(r->map ? r->map : r->file, ruleset,
                                         &(tkn_terrain_map_options){.plane = i}, NULL);
        ok = planes[i] && (int64_t)planes[i]->plane.width * planes[i]->plane.height < 1 << 16;
    }
    tkn_tile_map_options options = {.planes = (const tkn_terrain_map *const *)planes,
                                    .plane_count = count};
    tkn_tile_map *solved = ok ? tkn_tile_map_solve(ruleset, &options, NULL) : NULL;
    ok = write_out(solved, r);
    tkn_tile_map_free(solved);
    for (size_t i = 0; i < MOST_PLANES; i++) {
        tkn_terrain_map_free(planes[i]);
    }
    return ok;
}

static bool use_rules(const reader *r, const uint8_t *bytes, size_t size)
{
    tkn_ruleset_options options = {.mesh = strstr(r->file, ".obj") ? r->file : NULL,
                                   .map = r->rules || r->map ? NULL : r->file};
    bool lasts = r->rules && !r->map;
    tkn_ruleset *ruleset =
        lasts ? lasting_rules(r) : tkn_ruleset_load(r->rules ? r->rules : r->file, &options, NULL);
    if (!ruleset) {
        return false;
    }
    const tkn_rules *rules = tkn_ruleset_rules(ruleset);
    bool saved = strstr(r->file, ".knitmap");
    tkn_map *map = saved      ? tkn_map_open(rules, bytes, size, NULL, NULL)
                   : r->rules ? NULL
                              : tkn_map_new(rules, NULL, NULL);
    bool done = saved ? map != NULL : tile(r, ruleset);
    if (map) {
        play(rules, map);
    }
    tkn_ruleset_free(lasts ? NULL : ruleset);
    if (options.map) {
        tkn_retile(r->file, &(tkn_retile_options){.output = r->file, .reroll = true}, NULL, NULL);
    }
    return done;
}

bool read_input(const uint8_t *input, size_t size)
{
    static const char calls[] = "calls\n";
    if (size >= strlen(calls) && memcmp(input, calls, strlen(calls)) == 0) {
        make_calls(input + strlen(calls), size - strlen(calls));
        return true;
    }
    for (const reader *r = readers; r < readers + COUNT(readers); r++) {
        size_t line = strlen(r->file) + 1;
        if (size <= line || memcmp(input, r->file, line - 1) != 0 || input[line - 1] != '\n') {
            continue;
        }
        size -= line;
        uint8_t *bytes = malloc(size);
        if (!bytes) {
            abort();
        }
        memcpy(bytes, input + line, size);
        if (size >= SEAL && memcmp(bytes, "TKN", 3) == 0) {
            reseal(bytes, size);
        }
        write_file(r->file, bytes, size);
        bool done = strstr(r->file, ".theme")       ? make_world(r)
                    : strstr(r->file, ".knittheme") ? unpack_theme(r, bytes, size)
                                                    : use_rules(r, bytes, size);
        free(bytes);
        return done;
    }
    return false;
}

/* Left alone, the fuzzer finds the other names and spends its time on them. */
static bool is_wanted(const uint8_t *input, size_t size)
{
    const char *only = getenv("TILEKNIT_FUZZ");
    const uint8_t *end = memchr(input, '\n', size);
    size_t length = only ? strlen(only) : 0;
    return end && (size_t)(end - input) >= length &&
           (!only || memcmp(end - length, only, length) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    if (is_wanted(input, size)) {
        read_input(input, size);
    }
    return 0;
}
