/* Patterns against a per-cell, per-rule loop, and the promises of exclusive stamps. */
#include "support.h"

enum { PATTERNS = 12, TESTS = 3, TERRAINS = 3 };

typedef struct invented {
    tkn_pattern patterns[PATTERNS];
    tkn_pattern_test tests[PATTERNS][TESTS];
    tkn_terrain_id ids[PATTERNS][TESTS][2];
    tkn_drawing drawings[PATTERNS];
    tkn_part parts[PATTERNS][2];
} invented;

static tkn_rules *invent(invented *all, bool with_dice)
{
    for (int p = 0; p < PATTERNS; p++) {
        for (int t = 0; t < TESTS; t++) {
            all->ids[p][t][0] = (tkn_terrain_id)random_in(0, TERRAINS);
            all->ids[p][t][1] = (tkn_terrain_id)random_in(0, TERRAINS);
            all->tests[p][t] = (tkn_pattern_test){.terrains = {all->ids[p][t], 2}};
            all->tests[p][t].dx = random_in(-4, 4);
            all->tests[p][t].dy = random_in(-4, 4);
            all->tests[p][t].negate = random_in(0, 1);
        }
        all->parts[p][0] = all->parts[p][1] = (tkn_part){{p, 0}, 0, 0};
        all->parts[p][1].dx = random_in(-40, 40);
        all->parts[p][1].dy = random_in(-120, 120);
        all->drawings[p] = (tkn_drawing){all->parts[p], 2, 0, false};
        tkn_pattern *pattern = &all->patterns[p];
        *pattern = (tkn_pattern){.tests = all->tests[p],
                                 .test_count = TESTS,
                                 .drawings = &all->drawings[p],
                                 .drawing_count = 1};
        pattern->flip_x = random_in(0, 1);
        pattern->flip_y = random_in(0, 1);
        pattern->keep_going = random_in(0, 1);
        pattern->modulo_x = random_in(1, 3);
        pattern->phase_x = random_in(-2, 2);
        pattern->inside_only = p % 4 == 0;
        pattern->outside = (tkn_outside_side){p % 4 == 1 ? TKN_OUTSIDE_TERRAIN : 0, 2};
        if (with_dice) {
            pattern->chance = 0.1 * random_in(1, 10);
            pattern->exclusive = random_in(0, 1);
            pattern->jitter_x = random_in(0, 5);
            pattern->noise = (tkn_noise_gate){.size = random_in(0, 6), .above = 0.3};
        }
    }
    tkn_set set = {.patterns = all->patterns, .pattern_count = PATTERNS};
    return compile_sets((tkn_description){.terrain_count = TERRAINS}, &set, 1);
}

static bool model_fits(const tkn_pattern *pattern, const tkn_request *request, int32_t x, int32_t y,
                       int mirror)
{
    const tkn_plane *plane = request->planes;
    bool fits = (x - pattern->phase_x) % pattern->modulo_x == 0 &&
                (!(mirror & 1) || pattern->flip_x) && (!(mirror & 2) || pattern->flip_y);
    for (const tkn_pattern_test *test = pattern->tests; test < pattern->tests + TESTS; test++) {
        int32_t u = x + (mirror & 1 ? -test->dx : test->dx);
        int32_t v = y + (mirror & 2 ? -test->dy : test->dy);
        bool off = u < plane->x || v < plane->y || u >= plane->x + plane->width ||
                   v >= plane->y + plane->height;
        int32_t terrain =
            off && pattern->outside.mode ? 2 : terrain_at(plane, &request->outside, u, v);
        fits &=
            !(off && pattern->inside_only) &&
            (terrain == test->terrains.ids[0] || terrain == test->terrains.ids[1]) != test->negate;
    }
    return fits;
}

static void sprites_match_the_model_in_order(void **state)
{
    (void)state;
    seed_random(1);
    enum { WIDTH = 70, HEIGHT = 12, CELLS = WIDTH * HEIGHT };
    for (int round = 0; round < 10; round++) {
        invented all;
        tkn_rules *rules = invent(&all, false);
        tkn_plane plane = random_plane(WIDTH, HEIGHT, TERRAINS);
        plane.x = -33;
        tkn_request request = {.planes = &plane, .outside = random_outside(TERRAINS)};
        static bool fires[PATTERNS][CELLS][4];
        for (int i = 0; i < CELLS; i++) {
            bool open = true;
            for (int n = 0; n < PATTERNS * 4; n++) {
                const tkn_pattern *pattern = &all.patterns[n / 4];
                fires[n / 4][i][n % 4] =
                    open && model_fits(pattern, &request, plane.x + i % WIDTH, i / WIDTH, n % 4);
                open &= !fires[n / 4][i][n % 4] || pattern->keep_going;
            }
        }
        sprite_list list = solve_sprites(rules, request);
        size_t next = 0;
        for (int n = 0; n < PATTERNS * CELLS * 8; n++) {
            int p = PATTERNS - 1 - n / (CELLS * 8);
            int i = n / 8 % CELLS;
            int mirror = n / 2 % 4;
            if (fires[p][i][mirror]) {
                assert_true(next < list.count);
                const tkn_sprite *sprite = &list.items[next++];
                assert_int_equal(sprite->tile, (tkn_tile)(p + 1) | (mirror & 1 ? TKN_FLIP_X : 0) |
                                                   (mirror & 2 ? TKN_FLIP_Y : 0));
                assert_int_equal(sprite->y * WIDTH + sprite->x - plane.x, i);
                assert_int_equal(sprite->dx, all.parts[p][n % 2].dx * (mirror & 1 ? -1 : 1));
                assert_int_equal(sprite->dy, all.parts[p][n % 2].dy * (mirror & 2 ? -1 : 1));
            }
        }
        assert_int_equal(next, list.count);
        assert_true(next > 100);
        free(list.items);
        free_plane(plane);
        tkn_rules_free(rules);
    }
}

static void count_wins(void *user, const tkn_verdict *verdict)
{
    *(size_t *)user += verdict->outcome == TKN_OUTCOME_WON;
}

static void windows_and_explanations_agree_with_the_whole(void **state)
{
    (void)state;
    seed_random(2);
    for (int round = 0; round < 6; round++) {
        invented all;
        tkn_rules *rules = invent(&all, true);
        assert_windows_equal_whole(rules, TERRAINS, 8);
        tkn_plane plane = random_plane(24, 24, TERRAINS);
        tkn_request request = {.planes = &plane};
        size_t wins = 0;
        for (int32_t i = 0; i < 24 * 24; i++) {
            tkn_explanation why = {0};
            assert_int_equal(tkn_explain(rules, &request, (tkn_point){i % 24, i / 24, 0}, &why,
                                         count_wins, &wins, NULL),
                             TKN_OK);
        }
        sprite_list list = solve_sprites(rules, request);
        assert_int_equal(wins * 2, list.count);
        free(list.items);
        free_plane(plane);
        tkn_rules_free(rules);
    }
}

static const tkn_part square[] = {
    {{0, 0}, 0, 0}, {{1, 0}, 16, 0}, {{0, 1}, 0, 16}, {{1, 1}, 16, 16}};
static const tkn_part tall[] = {{{2, 0}, 0, -32}, {{2, 1}, 0, -16}, {{2, 2}, 0, 0}};

/* Scatters squares and tall stamps, checks that none overlaps or leaves, and counts each kind. */
static void scatter(const tkn_plane *plane, const double chances[2], uint64_t seed,
                    size_t counts[2])
{
    const tkn_pattern_test ground = {.terrains = IDS(1)};
    const tkn_pattern patterns[] = {{.tests = &ground,
                                     .test_count = 1,
                                     .chance = chances[0],
                                     .exclusive = true,
                                     .drawings = &(tkn_drawing){square, 4, 0, false},
                                     .drawing_count = 1},
                                    {.tests = &ground,
                                     .test_count = 1,
                                     .chance = chances[1],
                                     .exclusive = true,
                                     .drawings = &(tkn_drawing){tall, 3, 0, false},
                                     .drawing_count = 1}};
    tkn_set set = {.patterns = patterns, .pattern_count = 2};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = 1}, &set, 1);
    sprite_list list = solve_sprites(rules, (tkn_request){.planes = plane, .seed = seed});
    uint8_t *taken = zeroed((size_t)plane->width, (size_t)plane->height);
    for (const tkn_sprite *at = list.items; at < list.items + list.count; at++) {
        int32_t x = at->x + at->dx / 16;
        int32_t y = at->y + at->dy / 16;
        assert_in_range(x, 0, plane->width - 1);
        assert_in_range(y, 0, plane->height - 1);
        assert_int_equal(taken[y * plane->width + x]++, 0);
        counts[at->pattern] += at->dx == 0 && at->dy == 0;
    }
    free(taken);
    free(list.items);
    tkn_rules_free(rules);
}

static void stamps_never_overlap_and_come_at_the_density_asked_for(void **state)
{
    (void)state;
    enum { SIDE = 400, CELLS = SIDE * SIDE };
    uint8_t *values = memset(zeroed(CELLS, 1), 1, CELLS);
    size_t counts[2] = {0, 0};
    for (uint64_t seed = 0; seed < 100; seed++) {
        scatter(&(tkn_plane){.values = values, .width = 5, .height = 5}, (double[]){1, 1}, seed,
                counts);
    }
    assert_true(counts[0] + counts[1] >= 100);

    tkn_plane plane = {.values = values, .width = SIDE, .height = SIDE};
    const double asked[][2] = {{0.1, TKN_NONE}, {0.06, 0.02}, {0.01, 0.06}};
    for (size_t i = 0; i < COUNT(asked) * 2; i++) {
        /* Then on single rows, as along the ground of a side view, where there are fewer rivals. */
        for (int32_t at = 0; i == COUNT(asked) && at < CELLS; at++) {
            values[at] = at / SIDE % 4 == 2;
        }
        counts[0] = counts[1] = 0;
        scatter(&plane, asked[i % COUNT(asked)], i, counts);
        for (int kind = 0; kind < 2; kind++) {
            double expected = asked[i % COUNT(asked)][kind] * CELLS / (i < COUNT(asked) ? 1 : 4);
            assert_in_range(counts[kind], expected < 0 ? 0 : expected * 0.88,
                            expected < 0 ? 0 : expected * 1.12);
        }
    }
    free(values);
}

static void gates_pass_their_share_and_noise_clumps(void **state)
{
    (void)state;
    enum { SIDE = 300, CELLS = SIDE * SIDE };
    const tkn_drawing one = {square, 1, 0, false};
    const tkn_pattern patterns[] = {
        {.name = "a", .chance = 0.3, .keep_going = true, .drawings = &one, .drawing_count = 1},
        {.noise = {.size = 8, .above = 0.5},
         .keep_going = true,
         .drawings = &one,
         .drawing_count = 1},
        {.noise = {.size = 8, .below = 0.5},
         .keep_going = true,
         .drawings = &one,
         .drawing_count = 1},
        {.modulo_x = 4,
         .modulo_y = 2,
         .stagger = TKN_STAGGER_ROWS,
         .drawings = &one,
         .drawing_count = 1}};
    tkn_rules *rules =
        compile_sets((tkn_description){0}, &(tkn_set){.patterns = patterns, .pattern_count = 4}, 1);
    tkn_plane plane = {
        .values = zeroed(CELLS, 1), .width = SIDE, .height = SIDE, .x = -100, .y = -100};
    sprite_list list = solve_sprites(rules, (tkn_request){.planes = &plane});
    size_t counts[4] = {0};
    size_t runs[4] = {0};
    for (size_t i = 0; i < list.count; i++) {
        const tkn_sprite *at = &list.items[i];
        counts[at->pattern]++;
        runs[at->pattern] += i == 0 || at[-1].x != at->x - 1;
        assert_true(at->pattern != 3 || (at->y % 2 == 0 && (at->x + at->y) % 4 == 0));
    }
    assert_in_range(counts[0], CELLS * 0.29, CELLS * 0.31);
    assert_in_range(counts[1], CELLS * 0.44, CELLS * 0.56);
    assert_int_equal(counts[1] + counts[2], CELLS);
    assert_int_equal(counts[3], CELLS / 8);
    assert_true(counts[1] > 8 * runs[1] && counts[0] < 2 * runs[0]);
    free(list.items);
    free_plane(plane);
    tkn_rules_free(rules);
}

static void run_backwards(void *user, tkn_task *task, void *context, size_t count)
{
    (void)user;
    while (count-- > 0) {
        task(context, count);
    }
}

/* Five patterns, far apart in the list, each take one terrain. The map is several blocks wide and
 * tall. */
static void thousands_of_patterns_come_in_drawing_order(void **state)
{
    (void)state;
    enum { MANY = 4096, KINDS = 5, WIDTH = 330, HEIGHT = 200, APART = 1021 };
    static const tkn_terrain_id ids[KINDS] = {1, 2, 3, 4, 5};
    tkn_pattern_test tests[KINDS];
    tkn_drawing drawing = {.parts = &(tkn_part){{0, 0}, 0, 0}, .part_count = 1};
    tkn_pattern *patterns = zeroed(MANY, sizeof *patterns);
    for (int p = 0; p < MANY; p++) {
        int kind = p % APART == 0 ? p / APART : 0;
        tests[kind] = (tkn_pattern_test){.terrains = {&ids[kind], 1}};
        patterns[p] = (tkn_pattern){
            .tests = &tests[kind], .test_count = 1, .drawings = &drawing, .drawing_count = 1};
    }
    tkn_set set = {.patterns = patterns, .pattern_count = MANY};
    tkn_rules *rules = compile_sets((tkn_description){.terrain_count = KINDS}, &set, 1);
    seed_random(9);
    tkn_plane plane = random_plane(WIDTH, HEIGHT, KINDS);
    for (int threaded = 0; threaded < 2; threaded++) {
        sprite_list list = solve_sprites(
            rules, (tkn_request){.planes = &plane, .jobs.run = threaded ? run_backwards : NULL});
        size_t next = 0;
        for (int i = 0; i < KINDS * WIDTH * HEIGHT; i++) {
            int kind = KINDS - 1 - i / (WIDTH * HEIGHT);
            int cell = i % (WIDTH * HEIGHT);
            if (plane.values[cell] == ids[kind]) {
                assert_true(next < list.count);
                tkn_sprite sprite = list.items[next++];
                assert_int_equal(sprite.pattern, kind * APART);
                assert_int_equal(sprite.y * WIDTH + sprite.x, cell);
            }
        }
        assert_int_equal(next, list.count);
        free(list.items);
    }
    free_plane(plane);
    tkn_rules_free(rules);
    free(patterns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_match_the_model_in_order),
        cmocka_unit_test(thousands_of_patterns_come_in_drawing_order),
        cmocka_unit_test(windows_and_explanations_agree_with_the_whole),
        cmocka_unit_test(stamps_never_overlap_and_come_at_the_density_asked_for),
        cmocka_unit_test(gates_pass_their_share_and_noise_clumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
