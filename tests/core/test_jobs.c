/* Solving on the host's threads, and solving only what an edit touches. */
#include "worlds.h"

#include <pthread.h>

typedef struct worker {
    tkn_task *task;
    void *context;
    size_t index;
} worker;

static void *work(void *user)
{
    const worker *own = user;
    own->task(own->context, own->index);
    return NULL;
}

/* A thread for each task, started last first. */
static void run_backwards(void *user, tkn_task *task, void *context, size_t count)
{
    worker *workers = zeroed(count, sizeof *workers);
    pthread_t *threads = zeroed(count, sizeof *threads);
    for (size_t i = count; i-- > 0;) {
        workers[i] = (worker){task, context, i};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
    *(size_t *)user += count;
    free(threads);
    free(workers);
}

static void jobs_give_the_same_bytes(void **state)
{
    (void)state;
    const size_t grids[] = {0, 2, 6, 12, 16};
    for (size_t g = 0; g < COUNT(grids); g++) {
        tkn_grid grid;
        assert_true(grid_at(grids[g], &grid));
        world *w = new_world(grid, 1);
        tkn_plane plane = random_plane(401, 369, WORLD_TERRAINS);
        plane.depth = grid.kind == TKN_GRID_CUBE ? 9 : 1;
        plane.height /= plane.depth;
        const tkn_tile_layer *layer = NULL;
        for (uint32_t i = 0; (layer = tkn_rules_tile_layer(w->rules, i)); i++) {
            if (skip_round()) {
                continue;
            }
            size_t tasks = 0;
            tkn_request alone = {.tile_layer = i, .planes = &plane, .seed = 3};
            tkn_request shared = alone;
            shared.jobs = (tkn_jobs){run_backwards, &tasks};
            if (layer->sprites) {
                sprite_list lists[2] = {solve_sprites(w->rules, alone),
                                        solve_sprites(w->rules, shared)};
                assert_int_equal(lists[0].count, lists[1].count);
                assert_true(
                    !memcmp(lists[0].items, lists[1].items, lists[0].count * sizeof(tkn_sprite)));
                free(lists[0].items);
                free(lists[1].items);
                continue;
            }
            solved both[2] = {solve(w->rules, alone), solve(w->rules, shared)};
            tkn_box area = both[0].area;
            assert_true(
                !memcmp(both[0].tiles, both[1].tiles,
                        (size_t)(area.width * area.height * area.depth) * sizeof(tkn_tile)));
            assert_true(tasks > 1);
            free(both[0].tiles);
            free(both[1].tiles);
        }
        free_plane(plane);
        free_world(w);
    }
}

static void check_edit(const world *w, tkn_plane *plane, uint32_t layer)
{
    bool cubes = w->grid.kind == TKN_GRID_CUBE;
    tkn_box edit = {random_in(4, 7), random_in(4, 7), 1, 1, cubes ? 2 : 0, 1};
    tkn_request request = {.tile_layer = layer, .planes = plane};
    solved before = solve(w->rules, request);
    uint8_t *value =
        (uint8_t *)plane->values + (edit.z * plane->height + edit.y) * plane->width + edit.x;
    *value = (uint8_t)((*value + random_in(1, WORLD_TERRAINS)) % (WORLD_TERRAINS + 1));
    solved after = solve(w->rules, request);
    tkn_box touched = tkn_tiles_touched(w->rules, layer, edit);
    tkn_point at;
    for (int32_t cursor = 0; next_point(after.area, &cursor, &at);) {
        tkn_box needed = tkn_terrain_needed(w->rules, layer, (tkn_box){at.x, at.y, 1, 1, at.z, 1});
        assert_true(
            tile_in(&before, at) == tile_in(&after, at) ||
            (box_holds(touched, at) && box_holds(needed, (tkn_point){edit.x, edit.y, edit.z})));
    }
    int32_t across = 4 * tkn_rules_tile_layer(w->rules, layer)->reach + 3;
    assert_true(touched.width <= across && touched.height <= across);
    free(before.tiles);
    free(after.tiles);
}

static void an_edit_changes_only_the_tiles_that_it_is_said_to_touch(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid) && !grid.mesh; g++) {
        world *w = new_world(grid, 1);
        int32_t depth = grid.kind == TKN_GRID_CUBE ? 5 : 1;
        tkn_plane plane = random_plane(12, 12 * depth, WORLD_TERRAINS);
        plane.height = 12;
        plane.depth = depth;
        const tkn_tile_layer *layer = NULL;
        for (uint32_t i = 0; (layer = tkn_rules_tile_layer(w->rules, i / 20)); i++) {
            if (!layer->sprites) {
                check_edit(w, &plane, i / 20);
            }
        }
        free_plane(plane);
        free_world(w);
    }
    free_grid(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_give_the_same_bytes),
        cmocka_unit_test(an_edit_changes_only_the_tiles_that_it_is_said_to_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
