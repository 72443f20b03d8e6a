/* A set's "slopes" is shorthand: for a terrain and a fill of each shape, and for the derivations
 * that put those on steps and put other tiles beneath them. */
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"
#include "rules/blank_cells.h"
#include "rules/slopes.h"

#include <string.h>

enum { PAINTED, CUT, FILLED, WIDTH = 7, ROWS = 3 };

typedef struct sloping {
    const knit_reader *reader;
    const tkn_layer *layer;
    knit_json node;
    tkn_set base;
    tkn_set fill; /* what its own sets have in common */
    tkn_terrain_list kin;
    tkn_terrain_id ids[TKN_SLOPE_COUNT]; /* 0 for a shape without art */
    knit_list *sets;
} sloping;

/* Where each shape goes on a floor that steps up to the right, in the order that they are tried.
 * G is the set's terrain, and K anything that it joins. A ramp's two cells ask for the same, so
 * they come as a pair, and for room enough that two ramps never meet. */
static const struct {
    tkn_slope right, left;
    const char *pictures[3];
} placings[] = {
    {TKN_SLOPE_FLOOR_RIGHT_THIN,
     TKN_SLOPE_FLOOR_LEFT_THIN,
     {[CUT] = "??...?? ??.GGKK ??KKK??", [FILLED] = "???...? ?....G? ???KK??"}},
    {TKN_SLOPE_FLOOR_RIGHT_THICK,
     TKN_SLOPE_FLOOR_LEFT_THICK,
     {[CUT] = "?...??? ?.GGKK? ?KKK???", [FILLED] = "??...?? ....G?? ??KK???"}},
    {TKN_SLOPE_FLOOR_RIGHT,
     TKN_SLOPE_FLOOR_LEFT,
     {[CUT] = "??..??? ??.GK?? ??KK???", [FILLED] = "???..?? ??..G?? ???K???"}},
    {TKN_SLOPE_FLOOR_HALF,
     TKN_SLOPE_FLOOR_HALF,
     {[CUT] = "??..??? ??.G??? ??KK???", [FILLED] = "???..?? ???.G?? ???K???"}},
};

/* S is the slope. The tile beneath it has no edges of its own, so it needs ground on all sides. */
static const char beneath[] = "???S??? ??*G*?? ???*???";

static bool add_case(const sloping *s, const char *picture, int across, tkn_slope slope,
                     tkn_terrain_id becomes, knit_list *step)
{
    static const tkn_terrain_id empty = TKN_EMPTY;
    const tkn_description *description = &s->reader->ruleset->description;
    tkn_pattern_test *tests = KNIT_READER_NEW(s->reader, tkn_pattern_test, ((size_t)ROWS * WIDTH));
    tkn_terrain_id *own = KNIT_READER_NEW(s->reader, tkn_terrain_id, 1);
    if (!tests || !own) {
        return false;
    }
    *own = s->ids[slope];
    tkn_derivation derivation = {.name = description->terrains[becomes - 1].name,
                                 .plane = s->layer->plane,
                                 .tests = tests,
                                 .becomes = becomes,
                                 .same_step = step->count > 0};
    for (int i = 0; picture[i]; i++) {
        if (!strchr("? ", picture[i])) {
            tests[derivation.test_count++] = (tkn_pattern_test){
                .dx = (i % (WIDTH + 1) - WIDTH / 2) * across,
                .dy = (i / (WIDTH + 1) - ROWS / 2) * (slope > KNIT_FLOOR_SLOPES ? -1 : 1),
                .terrains = picture[i] == 'G' ? s->base.terrains
                            : picture[i] == 'K'
                                ? s->kin
                                : (tkn_terrain_list){picture[i] == 'S' ? own : &empty, 1},
                .negate = picture[i] == '*'};
        }
    }
    return knit_add_derivation(s->reader, step, derivation);
}

static bool put_on_steps(const sloping *s, int32_t how, knit_list *step)
{
    bool ok = true;
    for (size_t i = 0; ok && i < 4 * KNIT_COUNT(placings); i++) {
        size_t row = i / 4;
        bool left = i & 1;
        tkn_slope side = i & 2 ? KNIT_FLOOR_SLOPES : 0;
        tkn_slope slope = side + (left ? placings[row].left : placings[row].right);
        size_t partner = row < 2 ? 1 - row : row;
        if (s->ids[slope] &&
            s->ids[side + (left ? placings[partner].left : placings[partner].right)]) {
            ok =
                add_case(s, placings[row].pictures[how], left ? -1 : 1, slope, s->ids[slope], step);
        }
    }
    return ok;
}

/* The ruleset may have declared it, to give it a symbol or a colour. */
static bool find_terrain(const sloping *s, tkn_slope slope, bool under, tkn_terrain_id *id)
{
    tkn_description *description = &s->reader->ruleset->description;
    knit_arena *arena = &s->reader->ruleset->arena;
    tkn_terrain_id of = s->base.terrains.ids[0];
    const char *name = knit_format(arena, "%s-%s%s", description->terrains[of - 1].name,
                                   under ? "under-" : "", tkn_slope_name(slope));
    size_t count = description->terrain_count;
    int32_t found = name ? knit_find_terrain(description, name) : -1;
    if (found < 0 && count == TKN_MAX_TERRAINS) {
        return KNIT_JSON_FAIL(&s->node, "it brings more terrains than the limit of %d",
                              TKN_MAX_TERRAINS);
    }
    tkn_terrain *all = KNIT_NEW(arena, tkn_terrain, count + 1);
    if (!name || !all) {
        return KNIT_NO_MEMORY(s->reader->error);
    }
    description->terrains = memcpy(all, description->terrains, count * sizeof *all);
    *id = (tkn_terrain_id)(found < 0 ? ++description->terrain_count : (size_t)found);
    all[*id - 1].name = found < 0 ? name : all[*id - 1].name;
    all[*id - 1].slope = under ? TKN_SLOPE_NONE : slope;
    all[*id - 1].of = of;
    return true;
}

static bool add_fill(const sloping *s, knit_list art, tkn_slope slope, bool under,
                     tkn_terrain_id *id)
{
    tkn_terrain_id *drawn = KNIT_READER_NEW(s->reader, tkn_terrain_id, 1);
    tkn_set *set = KNIT_ADD(&s->reader->ruleset->arena, s->sets, tkn_set);
    if (!((drawn && set) || KNIT_NO_MEMORY(s->reader->error)) ||
        !find_terrain(s, slope, under, id)) {
        return false;
    }
    *drawn = *id;
    *set = s->fill;
    set->terrains = (tkn_terrain_list){drawn, 1};
    set->tiles = art.items;
    set->tile_count = art.count;
    /* Polygons that were drawn for a block do not fit a slope. */
    set->data = s->base.data;
    if (set->data.collision == TKN_COLLISION_POLYGONS && !under) {
        set->data.collision = TKN_COLLISION_FULL;
    }
    return true;
}

static bool check_shapes(const knit_json *node)
{
    const char *names[TKN_SLOPE_COUNT] = {0};
    for (tkn_slope slope = 1; slope < TKN_SLOPE_COUNT; slope++) {
        names[slope - 1] = tkn_slope_name(slope);
    }
    return knit_json_object(node, names);
}

/* The floors are a row, and the ceilings the row below it. A blank cell is a shape without art. */
static bool find_in_rows(const sloping *s, tkn_cell first, tkn_slope slope, knit_list *art)
{
    const tkn_sheet *sheet = &s->reader->ruleset->sheets[s->fill.sheet];
    tkn_cell cell = {first.column + (slope - 1) % KNIT_FLOOR_SLOPES,
                     first.row + (slope - 1) / KNIT_FLOOR_SLOPES};
    int32_t column = s->fill.origin.column + cell.column;
    int32_t row = s->fill.origin.row + cell.row;
    if (column >= sheet->columns || row >= sheet->rows || knit_cell_is_blank(sheet, column, row)) {
        return true;
    }
    tkn_art *added = KNIT_ADD(&s->reader->ruleset->arena, art, tkn_art);
    if (added) {
        *added = (tkn_art){.cell = cell};
    }
    return added || KNIT_NO_MEMORY(s->reader->error);
}

/* The key gives tiles by shape, or where their rows start. */
static bool read_art(const sloping *s, const knit_set_reader *r, const char *key, tkn_slope slope,
                     knit_list *art)
{
    knit_json node = knit_json_key(&s->node, key);
    knit_json tile = knit_json_key(&node, tkn_slope_name(slope));
    tkn_cell first = {0, 0};
    if (knit_json_is(&node, json_type_object)) {
        return check_shapes(&node) && (!tile.value || knit_read_art(r, &tile, 0, art));
    }
    return knit_read_cell(&s->node, key, 0, &first) && find_in_rows(s, first, slope, art);
}

static bool read_shape(sloping *s, const knit_set_reader *r, tkn_slope slope, knit_list *under_step)
{
    knit_list art = {0};
    knit_list under = {0};
    tkn_terrain_id id = 0;
    if (!read_art(s, r, "tiles", slope, &art) ||
        (knit_json_has(&s->node, "under") && !read_art(s, r, "under", slope, &under))) {
        return false;
    }
    if (art.count == 0) {
        return under.count == 0 ||
               KNIT_JSON_FAIL(&s->node, "there is a tile under %s, but none for it",
                              tkn_slope_name(slope));
    }
    return add_fill(s, art, slope, false, &s->ids[slope]) &&
           (under.count == 0 || (add_fill(s, under, slope, true, &id) &&
                                 add_case(s, beneath, 1, slope, id, under_step)));
}

static bool has_any(tkn_terrain_list list, tkn_terrain_list wanted)
{
    bool found = false;
    for (size_t i = 0; i < list.count * wanted.count; i++) {
        found |= list.ids[i / wanted.count] == wanted.ids[i % wanted.count];
    }
    return found;
}

static bool add_ids(const sloping *s, tkn_terrain_list list, knit_list *ids)
{
    for (size_t i = 0; i < list.count; i++) {
        tkn_terrain_id *added = KNIT_ADD(&s->reader->ruleset->arena, ids, tkn_terrain_id);
        if (!added) {
            return KNIT_NO_MEMORY(s->reader->error);
        }
        *added = list.ids[i];
    }
    return true;
}

static bool find_kin(sloping *s)
{
    const tkn_description *description = &s->reader->ruleset->description;
    const tkn_set *base = &s->base;
    knit_list ids = {0};
    bool ok = add_ids(s, base->terrains, &ids) && add_ids(s, base->joins, &ids) &&
              add_ids(s, base->mutual, &ids) && add_ids(s, base->blends, &ids);
    for (size_t i = 0; ok && i < s->sets->count; i++) {
        const tkn_set *other = (const tkn_set *)s->sets->items + i;
        ok = !(has_any(other->blends, base->terrains) || has_any(other->mutual, base->terrains)) ||
             add_ids(s, other->terrains, &ids);
    }
    for (size_t i = 0; ok && i < description->group_count; i++) {
        tkn_terrain_list members = description->groups[i].members;
        ok = !has_any(members, (tkn_terrain_list){ids.items, ids.count}) ||
             add_ids(s, members, &ids);
    }
    s->kin = (tkn_terrain_list){ids.items, ids.count};
    return ok;
}

static bool check_base(const sloping *s)
{
    const tkn_layout *layout = s->base.layout ? tkn_layout_find(s->base.layout, NULL) : NULL;
    tkn_family family = layout ? layout->family : s->base.family;
    if (family == TKN_FAMILY_CORNER || family > TKN_FAMILY_RULES) {
        return KNIT_JSON_FAIL(&s->node,
                              "slopes are for sets of masks or rules on cells, not the %s family",
                              tkn_family_name(family));
    }
    tkn_terrain_id first = s->base.terrains.ids[0];
    return (first != TKN_EMPTY && first != TKN_ANY_TERRAIN) ||
           KNIT_JSON_FAIL(&s->node, "slopes take their names from the set's terrain, so name one");
}

bool knit_read_slopes(const knit_reader *reader, const knit_json *object, const tkn_layer *layer,
                      size_t index, knit_list *sets, knit_slope_steps *steps)
{
    static const char *const keys[] = {"auto", "sheet", "origin", "tiles", "under", NULL};
    static const char *const ways[] = {"none", "cut", "fill", NULL};
    sloping s = {.reader = reader,
                 .layer = layer,
                 .node = knit_json_key(object, "slopes"),
                 .base = ((const tkn_set *)sets->items)[index],
                 .sets = sets};
    if (!s.node.value) {
        return true;
    }
    bool own_sheet = knit_json_has(&s.node, "sheet");
    s.fill = (tkn_set){.family = TKN_FAMILY_FILL,
                       .sheet = s.base.sheet,
                       .origin = own_sheet ? (tkn_cell){0, 0} : s.base.origin};
    knit_set_reader r = {.reader = reader,
                         .layer = layer,
                         .set = &s.fill,
                         .scheme = knit_on_squares(TKN_FAMILY_FILL),
                         .frame_time = KNIT_DEFAULT_FRAME_TIME};
    int32_t how = PAINTED;
    bool ok =
        knit_json_object(&s.node, keys) && check_base(&s) &&
        knit_read_choice(&s.node, "auto", ways, &how) &&
        (!own_sheet || knit_read_sheet_name(&r, &s.node)) &&
        knit_read_cell(&s.node, "origin", 0, &s.fill.origin) &&
        (knit_json_has(&s.node, "tiles") || own_sheet || knit_json_has(&s.node, "origin") ||
         KNIT_JSON_FAIL(&s.node, "say where they are, with \"tiles\", \"origin\" or \"sheet\"")) &&
        find_kin(&s);
    int32_t to_edge = reader->ruleset->sheets[s.fill.sheet].columns - s.fill.origin.column;
    r.columns = to_edge > 0 ? to_edge : 1;
    size_t before = sets->count;
    for (tkn_slope slope = 1; ok && slope < TKN_SLOPE_COUNT; slope++) {
        ok = read_shape(&s, &r, slope, &steps->under);
    }
    return ok && (sets->count > before || KNIT_JSON_FAIL(&s.node, "no slope has any art there")) &&
           (how == PAINTED || put_on_steps(&s, how, &steps->placing));
}
