/* The promise of solve.h: how much stack a solve needs. */
#include "worlds.h"

#include <pthread.h>

enum { PROMISED = 56 * 1024, STACK_BYTES = 1 << 20, PAINT = 0xC3 };

typedef struct errand {
    const tkn_rules *rules;
    tkn_request request;
    uintptr_t start; /* of the stack, where the solve is called */
} errand;

static void *solve_there(void *user)
{
    errand *e = user;
    e->start = (uintptr_t)__builtin_frame_address(0);
    if (tkn_rules_tile_layer(e->rules, e->request.tile_layer)->sprites) {
        free(solve_sprites(e->rules, e->request).items);
    } else {
        free(solve(e->rules, e->request).tiles);
    }
    return NULL;
}

static size_t stack_used(errand e)
{
    uint8_t *stack = memset(zeroed(STACK_BYTES, 1), PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, solve_there, &e), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    const uint8_t *deepest = stack;
    while (*deepest == PAINT) {
        deepest++;
    }
    size_t used = e.start - (uintptr_t)deepest;
    free(stack);
    return used;
}

static void every_scheme_keeps_within_the_promised_stack(void **state)
{
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    size_t most = 0;
    tkn_grid grid;
    for (size_t g = 0; g <= 12 && grid_at(g, &grid); g += 6) {
        world *w = new_world(grid, 1);
        tkn_plane plane = random_plane(150, 80, WORLD_TERRAINS);
        for (uint32_t i = 0; tkn_rules_tile_layer(w->rules, i); i++) {
            errand e = {w->rules, {.tile_layer = i, .planes = &plane}, 0};
            solve_there(&e); /* the loader binds each function on the stack of its first call */
            size_t used = stack_used(e);
            most = used > most ? used : most;
        }
        free_plane(plane);
        free_world(w);
    }
    print_message("%zu bytes\n", most);
    assert_in_range(most, PROMISED / 2, PROMISED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scheme_keeps_within_the_promised_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
