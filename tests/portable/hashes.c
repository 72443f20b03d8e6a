/* hashes [THREADS] prints a hash for each scheme, grid, layout and kind of world, which must be the
 * same on every platform. With THREADS, large solves are split over that many, and every other step
 * is done by all of them at once, on shared rules, meshes and maps. */
#include "steps.h"
#include "threads.h"

#include <stdio.h>
#include <stdlib.h>

static size_t threads;

typedef struct race {
    step *run;
    const subject *subject;
    digest results[MAX_THREADS];
} race;

static void enter(void *context, size_t index)
{
    race *r = context;
    r->results[index] = r->run(r->subject);
}

static void report(const char *name, const char *part, step *run, const subject *s)
{
    race r = {.run = run, .subject = s};
    size_t count = threads ? threads : 1;
    run_on_threads(&count, enter, &r, count);
    for (size_t i = 1; i < count; i++) {
        require(r.results[i] == r.results[0], "two threads disagree");
    }
    print_digest(name, part, r.results[0]);
}

static void report_scene(const scene *which)
{
    subject s = open_scene(which, (tkn_jobs){threads ? run_on_threads : NULL, &threads});
    print_digest(which->name, "tiles", hash_tiles(&s));
    report(which->name, "far", hash_far, &s);
    report(which->name, "packed", hash_packed, &s);
    report(which->name, "edits", hash_edits, &s);
    report(which->name, "saved", hash_saved, &s);
    if (s.description.grid != TKN_GRID_SQUARE || which == scenes) {
        report(which->name, "grid", hash_grid, &s);
    }
    if (s.description.grid != TKN_GRID_CUBE) {
        report(which->name, "quads", hash_quads, &s);
    }
    if (tkn_rules_tile_with_data(s.rules, 0)) {
        report(which->name, "collision", hash_collision, &s);
    }
    close_scene(&s);
}

static void report_worlds(void)
{
    static const uint16_t heights[] = {0,     9000, 0,     30000, 0, 0,     50000, 65535,
                                       40000, 0,    20000, 45000, 0, 38000, 0};
    tkn_error error;
    subject s = {.rules = tkn_rules_compile(&world_rules, NULL, &error), .theme = world_theme};
    require(s.rules, error.message);
    for (tkn_land_shape shape = 0; tkn_land_shape_name(shape); shape++) {
        s.theme.land.shape = shape;
        report("world", tkn_land_shape_name(shape), hash_world, &s);
    }
    s.theme = world_theme;
    s.theme.land.heightmap = (tkn_heightmap){heights, 5, 3, 2500};
    report("world", "heightmap", hash_world, &s);
    report("world", "packed", hash_packed_theme, &s);
    tkn_rules_free(s.rules);
}

int main(int count, char **words)
{
    threads = count > 1 ? strtoul(words[1], NULL, 10) : 0;
    require(count <= 2 && threads <= MAX_THREADS, "Usage: hashes [THREADS]");
    for (size_t i = 0; i < scene_count; i++) {
        report_scene(&scenes[i]);
    }
    subject s = {0};
    for (size_t i = 0; (s.layout = tkn_layout_at(i)); i++) {
        report("layout", s.layout->name, hash_layout, &s);
    }
    report_worlds();
    return fflush(stdout) != 0;
}
