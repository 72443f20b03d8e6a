#include "platformer.h"

#include <string.h>

enum { SOLID = 1 << EARTH | 1 << ROCK, ANYTHING = (2 << LADDER) - 1 };

/* Rows, with the cell in the middle: # is solid, e earth, r rock and h a ladder; . is not solid,
 * E not earth and R not rock. */
static const struct {
    const char *name, *picture, *options;
    double chance;
    int drawings, parts;
} written[PLATFORMER_RULES] = {
    {"depths", "?#####? ####### ####### ####### ####### ####### ?#####?", "", 1, 1, 1},
    {"ladder", "h", "", 1, 1, 1},
    {"plank post", "?.? .## ?.?", "k", 1, 1, 1},
    {"plank end", "?.? .## ?.?", "x", 1, 1, 1},
    {"plank", "?.? ?#? ?.?", "", 1, 1, 1},
    {"bush", "????? ??.?? ?..?? ?ee?? ?????", "kn", 0.34, 3, 1},
    {"tree", "??.?? ?...? ??.?? ?eee? ?????", "km", 1, 2, 2},
    {"roots", "????? ?ee?? ?..?? ??.?? ?????", "kx", 0.35, 1, 1},
    {"flowers", "??? ?.? eee", "kn", 0.62, 2, 1},
    {"grass", "??? ?.? ?e?", "", 1, 3, 1},
    {"rock spur", "?R? Rrr ???", "xy", 1, 1, 1},
    {"rock notch", "Rr? rr? ???", "kxy", 1, 1, 1},
    {"rock corner", "?R? Rr? ???", "xy", 1, 1, 1},
    {"rock side", "??? Rr? ???", "x", 1, 1, 1},
    {"rock top", "?R? ?r? ???", "y", 1, 1, 1},
    {"rock", "r", "", 1, 1, 1},
    {"overhang", "????? ??.?? ?.e?? ?.??? ?????", "kx", 1, 1, 1},
    {"turf", "?.? ?e? ???", "", 1, 1, 1},
    {"under corner", "??? .e? ?.?", "x", 1, 1, 1},
    {"earth notch", ".e? ee? ???", "kxy", 1, 1, 1},
    {"seam", "?r? re? ???", "kxy", 1, 1, 1},
    {"crack", "????? ??e?? .ee?? ????? ?????", "kx", 1, 2, 1},
    {"foot", "??? .e? e??", "x", 1, 1, 1},
    {"ceiling", "??? ?e? ?.?", "", 1, 1, 1},
    {"wall", "??? .e? ???", "x", 1, 1, 1},
    {"pebbles", "e", "n", 0.35, 2, 1},
    {"fossil", "?e? eee ?e?", "n", 0.65, 1, 1},
    {"earth", "e", "", 1, 1, 1},
};

static void read_picture(plain_pattern *pattern)
{
    static const char marks[] = "#erh.ER";
    static const unsigned terrains[] = {SOLID,
                                        1 << EARTH,
                                        1 << ROCK,
                                        1 << LADDER,
                                        ~SOLID & ANYTHING,
                                        ANYTHING - (1 << EARTH),
                                        ANYTHING - (1 << ROCK)};
    int side = (int)strcspn(pattern->picture, " ");
    for (int at = 0; pattern->picture[at]; at++) {
        const char *mark = strchr(marks, pattern->picture[at]);
        if (mark) {
            pattern->tests[pattern->test_count++] = (plain_test){
                at % (side + 1) - side / 2, at / (side + 1) - side / 2, terrains[mark - marks]};
        }
    }
}

/* The options: x and y flip, k keeps going, n keeps to the noise's hills, m to even columns. */
void read_platformer(plain_pattern patterns[PLATFORMER_RULES])
{
    for (int i = 0; i < PLATFORMER_RULES; i++) {
        const char *options = written[i].options;
        patterns[i] = (plain_pattern){.name = written[i].name,
                                      .picture = written[i].picture,
                                      .flip_x = strchr(options, 'x'),
                                      .flip_y = strchr(options, 'y'),
                                      .keep_going = strchr(options, 'k'),
                                      .on_hills = strchr(options, 'n'),
                                      .chance = written[i].chance,
                                      .modulo_x = strchr(options, 'm') ? 2 : 1,
                                      .drawings = written[i].drawings,
                                      .parts = written[i].parts};
        read_picture(&patterns[i]);
    }
}

typedef struct pattern_room {
    tkn_terrain_id ids[MOST_TESTS][LADDER];
    tkn_pattern_test tests[MOST_TESTS];
    tkn_part parts[MOST_DRAWINGS][MOST_PARTS];
    tkn_drawing drawings[MOST_DRAWINGS];
} pattern_room;

static tkn_pattern describe(const plain_pattern *plain, int row, pattern_room *room)
{
    for (int i = 0; i < plain->test_count; i++) {
        plain_test test = plain->tests[i];
        bool negate = test.terrains & 1;
        size_t count = 0;
        for (int id = EARTH; id <= LADDER; id++) {
            if ((test.terrains >> id & 1) != negate) {
                room->ids[i][count++] = (tkn_terrain_id)id;
            }
        }
        room->tests[i] = (tkn_pattern_test){
            .dx = test.dx, .dy = test.dy, .terrains = {room->ids[i], count}, .negate = negate};
    }
    for (int d = 0; d < plain->drawings; d++) {
        for (int i = 0; i < plain->parts; i++) {
            room->parts[d][i] = (tkn_part){{d * MOST_PARTS + i, row}, 0, -i * PART_HEIGHT};
        }
        room->drawings[d] =
            (tkn_drawing){.parts = room->parts[d], .part_count = (size_t)plain->parts};
    }
    return (tkn_pattern){
        .name = plain->name,
        .tests = room->tests,
        .test_count = (size_t)plain->test_count,
        .flip_x = plain->flip_x,
        .flip_y = plain->flip_y,
        .chance = plain->chance,
        .modulo_x = plain->modulo_x,
        .noise = {.size = plain->on_hills ? HILL_SIZE : 0, .above = plain->on_hills ? 0.5 : 0},
        .drawings = room->drawings,
        .drawing_count = (size_t)plain->drawings,
        .keep_going = plain->keep_going};
}

tkn_rules *compile_platformer(const plain_pattern patterns[PLATFORMER_RULES])
{
    static pattern_room rooms[PLATFORMER_RULES];
    tkn_pattern described[PLATFORMER_RULES];
    for (int i = 0; i < PLATFORMER_RULES; i++) {
        described[i] = describe(&patterns[i], i, &rooms[i]);
    }
    tkn_set set = {.patterns = described, .pattern_count = PLATFORMER_RULES};
    return compile_layer(
        (tkn_description){.terrain_count = LADDER}, (tkn_layer){.sets = &set, .set_count = 1},
        (tkn_sheet){.columns = MOST_DRAWINGS * MOST_PARTS, .rows = PLATFORMER_RULES});
}
