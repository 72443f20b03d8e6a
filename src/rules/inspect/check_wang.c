/* Mixes and transitions that a Wang set lacks. */
#include "rules/inspect/checking.h"

/* Where colours are derived from cells, a corner goes with the sides beside it. */
static bool can_occur(const knit_wang *wang, uint64_t code)
{
    static const int corners[4][3] = {{TKN_TOP_LEFT, TKN_TOP, TKN_LEFT},
                                      {TKN_TOP_RIGHT, TKN_TOP, TKN_RIGHT},
                                      {TKN_BOTTOM_LEFT, TKN_BOTTOM, TKN_LEFT},
                                      {TKN_BOTTOM_RIGHT, TKN_BOTTOM, TKN_RIGHT}};
    bool possible = true;
    for (int i = 0; i < 8 && wang->from_cells && wang->scheme.family == TKN_FAMILY_WANG_MIXED;
         i++) {
        uint8_t corner = knit_color_at(code, corners[i / 2][0]);
        uint8_t side = knit_color_at(code, corners[i / 2][1 + i % 2]);
        possible &= wang->from_cells == TKN_FROM_CELLS_LOWEST ? corner <= side : corner >= side;
    }
    return possible;
}

/* Goes through the codes that use every one of these colours and no other. Gives how many lack
 * art, and lists them as that kind of finding unless it is 0. */
static size_t check_pose(const knit_checking *c, bool pose, const size_t *colors, size_t count,
                         tkn_finding_kind kind)
{
    const knit_wang *wang = &c->set->wang;
    size_t missing = 0;
    for (size_t number = 0;; number++) {
        uint64_t code = knit_empty_code(wang->scheme, pose);
        size_t rest = number;
        size_t used = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (knit_pose_directions(wang->scheme, pose) >> direction & 1) {
                code |= (uint64_t)colors[rest % count] << 8 * direction;
                used |= 1U << rest % count;
                rest /= count;
            }
        }
        if (rest > 0) {
            return missing;
        }
        if (used + 1 == 1U << count && can_occur(wang, code) && !*knit_wang_bucket(wang, code)) {
            missing++;
            if (kind) {
                knit_report_missing(c, kind, code, knit_wang_slot(wang, code));
            }
        }
    }
}

static size_t check_mix(const knit_checking *c, const size_t *colors, size_t count,
                        tkn_finding_kind kind)
{
    size_t missing = 0;
    for (int pose = 0; pose < knit_pose_count(c->rules, c->set->shape); pose++) {
        missing += check_pose(c, pose, colors, count, kind);
    }
    return missing;
}

static const char *color_name(const knit_checking *c, size_t color)
{
    return knit_terrain_name(c->rules, c->set->wang.terrains[color]);
}

static void check_pair(const knit_checking *c, const knit_color_graph *graph, size_t a, size_t b,
                       int step)
{
    const knit_wang *wang = &c->set->wang;
    tkn_finding finding = knit_finding_of(TKN_FINDING_TRANSITION);
    if (!knit_colors_meet(graph, a, b)) {
        /* Empty is a colour only in a set that draws against it, and paths need not all cross. */
        if ((a > 0 || step >= 0) && c->set->id.family != TKN_FAMILY_WANG_EDGE) {
            knit_report(
                c, &finding, "%s and %s share no tile; %s%s%s", color_name(c, a), color_name(c, b),
                step < 0 ? "nor does any chain of terrain link them" : "--fix-transitions puts ",
                step < 0 ? "" : color_name(c, (size_t)step), step < 0 ? "" : " between them");
        }
        return;
    }
    check_mix(c, (size_t[]){a, b}, 2, TKN_FINDING_MISSING);
    /* Three colours make 36 mixes of four places, but hundreds of six. */
    bool listed = knit_bit_count((uint64_t)knit_pose_directions(wang->scheme, false)) <= 4;
    for (size_t third = b + 1; third < wang->color_count; third++) {
        size_t missing =
            knit_colors_meet(graph, a, third) && knit_colors_meet(graph, b, third)
                ? check_mix(c, (size_t[]){a, b, third}, 3, listed ? TKN_FINDING_TRANSITION : 0)
                : 0;
        if (missing > 0 && !listed) {
            finding = knit_finding_of(TKN_FINDING_TRANSITION);
            knit_report(c, &finding,
                        "%s, %s and %s meet in pairs, but %zu mixes of all three have no art",
                        color_name(c, a), color_name(c, b), color_name(c, third), missing);
        }
    }
}

/* With several planes there is no telling which terrains this one will hold. */
static void check_other_terrains(const knit_checking *c, const knit_color_graph *graph)
{
    const knit_wang *wang = &c->set->wang;
    bool meets_empty = c->rules->info.plane_count > 1 || c->set->id.family == TKN_FAMILY_WANG_EDGE;
    for (size_t color = 1; color < wang->color_count; color++) {
        meets_empty |= knit_colors_meet(graph, 0, color);
    }
    char names[200] = "";
    for (tkn_terrain_id id = 1; !meets_empty && id <= c->rules->info.terrain_count; id++) {
        if (knit_byte_for(wang->color_of, id) == 0) {
            knit_append(names, sizeof names, "%s%s", names[0] ? ", " : "",
                        knit_terrain_name(c->rules, id));
        }
    }
    if (names[0]) {
        tkn_finding finding = knit_finding_of(TKN_FINDING_TRANSITION);
        knit_report(
            c, &finding,
            "it reads %s as empty, which none of its tiles meets; give \"reads\" a colour for each",
            names);
    }
}

void knit_check_wang(const knit_checking *c)
{
    const knit_wang *wang = &c->set->wang;
    knit_color_graph graph;
    knit_link_colors(wang, &graph);
    check_other_terrains(c, &graph);
    for (size_t a = 0; a < wang->color_count; a++) {
        int16_t steps[KNIT_MAX_COLORS];
        knit_first_steps(wang, &graph, a, steps);
        check_mix(c, &a, 1, TKN_FINDING_MISSING);
        for (size_t b = a + 1; b < wang->color_count; b++) {
            check_pair(c, &graph, a, b, steps[b]);
        }
    }
}
