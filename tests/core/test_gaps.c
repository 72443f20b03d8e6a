/* Masks without art. */
#include "support.h"

static int ones(int bits)
{
    int count = 0;
    for (; bits; bits >>= 1) {
        count += bits & 1;
    }
    return count;
}

/* The measure in docs/schemes.md, most important first. */
static int badness(int wanted, int offered)
{
    int differing = wanted ^ offered;
    return ((ones(differing & 90) * 9 + ones(differing & 165)) * 9 + ones(wanted & ~offered)) *
               256 +
           offered;
}

typedef struct findings {
    size_t count;
    tkn_finding last;
} findings;

static void keep_finding(void *user, const tkn_finding *finding)
{
    findings *found = user;
    found->count += finding->kind == TKN_FINDING_MISSING;
    found->last = *finding;
}

static void each_blob_tile_has_the_documented_substitute(void **state)
{
    (void)state;
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    assert_int_equal(tkn_layout_tiles(tkn_layout_find("blob-47", NULL), NULL, 0, tiles), 47);
    for (int gone = 0; gone < 47; gone++) {
        int mask = tiles[gone].mask;
        int best = gone == 0 ? 1 : 0;
        for (int i = 0; i < 47; i++) {
            if (i != gone && badness(mask, tiles[i].mask) < badness(mask, tiles[best].mask)) {
                best = i;
            }
        }
        tkn_art removal = {.mask = mask, .weight = TKN_NONE};
        tkn_set set = {.layout = "blob-47", .tiles = &removal, .tile_count = 1};
        tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
        findings found = {0};
        tkn_check_rules(rules, keep_finding, &found);
        assert_int_equal(found.count, 1);
        assert_int_equal(found.last.wanted.mask, mask);
        assert_int_equal(found.last.substitute.mask, tiles[best].mask);

        uint8_t values[9];
        for (int place = 0; place < 9; place++) {
            values[place] = place == 4 || (mask >> (place - (place > 4)) & 1);
        }
        tkn_plane plane = {.values = values, .width = 3, .height = 3};
        solved map = solve(rules, (tkn_request){.planes = &plane});
        assert_int_equal(tkn_tile_number(tile_at(&map, 1, 1)), best);
        free(map.tiles);
        tkn_rules_free(rules);
    }
}

static void add_position(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    assert_int_equal(set->family, TKN_FAMILY_EDGE);
    assert_int_equal(code, 0);
    *(int64_t *)user += at.y * 10000 + at.x;
}

static void cells_with_a_substitute_are_found(void **state)
{
    (void)state;
    enum { WIDTH = 3000, HEIGHT = 9 };
    tkn_art removal = {.mask = 0, .weight = TKN_NONE};
    tkn_set set = {.layout = "edge-4x4", .tiles = &removal, .tile_count = 1};
    tkn_rules *rules = compile_sets((tkn_description){0}, &set, 1);
    uint8_t *values = zeroed(WIDTH, HEIGHT);
    values[1 * WIDTH + 2500] = values[3 * WIDTH + 5] = 1;
    tkn_plane plane = {.values = values, .width = WIDTH, .height = HEIGHT, .x = -10};
    int64_t sum = 0;
    assert_int_equal(
        tkn_find_gaps(rules, &(tkn_request){.planes = &plane}, add_position, &sum, NULL), TKN_OK);
    assert_int_equal(sum, 12490 + 29995);
    free(values);
    tkn_rules_free(rules);
}

static void no_built_in_layout_has_gaps(void **state)
{
    (void)state;
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        tkn_rules *rules = tkn_rules_from_layout(layout->name, NULL, NULL);
        assert_non_null(rules);
        findings found = {0};
        tkn_check_rules(rules, keep_finding, &found);
        assert_int_equal(found.count, 0);
        tkn_rules_free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blob_tile_has_the_documented_substitute),
        cmocka_unit_test(cells_with_a_substitute_are_found),
        cmocka_unit_test(no_built_in_layout_has_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
