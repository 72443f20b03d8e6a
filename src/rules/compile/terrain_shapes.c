/* The shapes that follow from where a tile's terrain is: all of it, or its rim. */
#include "geometry/posing.h"
#include "rules/compile/pass_builder.h"

/* A tile's outline, and where its terrain lies, both as its art is drawn. */
typedef struct shaping {
    tkn_shape shape;
    bool on_corners;
    int open; /* a bit for each corner, or each neighbour, that the terrain does not reach */
    size_t count;
    tkn_xy corners[8];
    int corner_names[8], side_names[8];
    knit_terrain_shapes *shapes;
} shaping;

/* With the shape's pose bit, for a triangle in its second pose. */
static int open_directions(const knit_set *set, int slot)
{
    const knit_compiled_set *compiled = set->compiled;
    int open = 0;
    if (compiled->match.rule_count > 0) {
        uint32_t accepts = compiled->match.rules[(size_t)slot % compiled->match.rule_count].accepts;
        return (int)(accepts >> KNIT_NEITHER_SHIFT & ~(accepts >> KNIT_MATCH_SHIFT)) &
               knit_scheme_directions(knit_scheme_of(set));
    }
    if (knit_is_wang(set->family)) {
        uint64_t code = compiled->wang.codes[(size_t)slot % compiled->wang.code_count];
        int directions = knit_code_directions(compiled->wang.scheme, code);
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            open |= !knit_color_at(code, direction) << direction;
        }
        return (open & directions) |
               (knit_pose_of_code(compiled->wang.scheme, code) ? knit_shapes[set->shape].pose_bit
                                                               : 0);
    }
    knit_scheme scheme = knit_masks_of(compiled);
    int pose = slot & knit_pose_bit(scheme);
    /* Only a square fill is cut to its corners. */
    bool uncut = set->family == TKN_FAMILY_FILL && set->shape != TKN_SHAPE_SQUARE;
    open = knit_pose_directions(scheme, pose) & ~knit_directions_of_mask(scheme, slot);
    return (uncut ? 0 : open) | pose;
}

static bool lies_on_corners(const knit_set *set)
{
    return set->on_corners || set->family == TKN_FAMILY_WANG_CORNER;
}

bool knit_is_empty_slot(const knit_set *set, int slot)
{
    if (knit_is_wang(set->family)) {
        const knit_wang *wang = &set->compiled->wang;
        uint64_t code = wang->codes[(size_t)slot % wang->code_count];
        return code == knit_empty_code(wang->scheme, knit_pose_of_code(wang->scheme, code));
    }
    return set->on_corners ? !(slot & ~knit_shapes[set->shape].pose_bit)
                           : knit_has_masks(set->family) && slot == KNIT_EMPTY_SLOT;
}

tkn_slope knit_slope_of_set(const knit_compiler *compiler, const knit_set *set)
{
    tkn_terrain_list drawn = set->described->terrains;
    const tkn_terrain *first =
        drawn.count > 0 ? tkn_rules_terrain(compiler->rules, drawn.ids[0]) : NULL;
    return first && !lies_on_corners(set) ? first->slope : TKN_SLOPE_NONE;
}

/* From a corner, by shares of the side that follows it and of the side that leads to it. */
static void add_from_corner(const shaping *s, size_t corner, double on, double back)
{
    tkn_xy at = s->corners[corner % s->count];
    tkn_xy next = s->corners[(corner + 1) % s->count];
    tkn_xy last = s->corners[(corner + s->count - 1) % s->count];
    size_t index = s->shapes->count - 1;
    s->shapes->points[index][s->shapes->polygons[index].point_count++] =
        (tkn_xy){at.x + on * (next.x - at.x) + back * (last.x - at.x),
                 at.y + on * (next.y - at.y) + back * (last.y - at.y)};
}

static void begin_shape(const shaping *s)
{
    size_t index = s->shapes->count++;
    s->shapes->polygons[index] = (tkn_polygon){.points = s->shapes->points[index]};
}

static bool is_open_corner(const shaping *s, size_t corner)
{
    return s->open >> s->corner_names[corner % s->count] & 1;
}

/* A run of corners has all that is nearer to them than to the others. */
static void add_runs_of_corners(const shaping *s)
{
    for (size_t first = 1; first <= s->count; first++) {
        if (is_open_corner(s, first) || !is_open_corner(s, first - 1)) {
            continue;
        }
        size_t end = first;
        begin_shape(s);
        add_from_corner(s, first, 0, 0.5);
        for (; !is_open_corner(s, end); end++) {
            add_from_corner(s, end, 0, 0);
        }
        add_from_corner(s, end, 0, 0.5);
        size_t index = s->shapes->count - 1;
        if (2 * (end - first) != s->count) {
            s->shapes->points[index][s->shapes->polygons[index].point_count++] =
                knit_middle_of(s->corners, s->count);
        }
    }
}

static void add_strip(const shaping *s, size_t corner, tkn_xy from, tkn_xy to)
{
    begin_shape(s);
    for (int i = 0; i < 4; i++) {
        add_from_corner(s, corner, i == 1 || i == 2 ? to.x : from.x, i < 2 ? from.y : to.y);
    }
}

/* `widths` are the rim's shares of a tile, across and down. */
static void add_rim(const shaping *s, const double widths[2])
{
    for (size_t i = 0; i < 4; i++) {
        tkn_xy rim = {widths[i % 2], widths[1 - i % 2]};
        tkn_xy inner = {0.5 - rim.x, 0.5 - rim.y};
        tkn_xy middle = {0.5, 0.5};
        bool after = s->on_corners ? is_open_corner(s, i + 1) : s->open >> s->side_names[i] & 1;
        bool before =
            s->on_corners ? is_open_corner(s, i + 3) : s->open >> s->side_names[(i + 3) % 4] & 1;
        if (!s->on_corners) {
            if (after || (!before && is_open_corner(s, i))) {
                add_strip(s, i, (tkn_xy){0, 0}, (tkn_xy){after ? 1 : rim.x, rim.y});
            }
        } else if (!is_open_corner(s, i)) {
            if (after || (!before && is_open_corner(s, i + 2))) {
                add_strip(s, i, (tkn_xy){inner.x, after ? 0 : inner.y}, middle);
            }
            if (before) {
                add_strip(s, i, (tkn_xy){0, inner.y}, middle);
            }
        }
    }
}

static void add_slope(const shaping *s, tkn_slope slope, tkn_transform back)
{
    tkn_position corners[4];
    tkn_xy middle = {0.5, 0.5};
    size_t count = tkn_slope_polygon(slope, corners);
    begin_shape(s);
    for (size_t i = 0; i < count; i++) {
        tkn_xy at = knit_turn_point((tkn_xy){corners[i].x, corners[i].y}, middle, back, middle);
        add_from_corner(s, 0, at.x, at.y);
    }
}

static tkn_xy place_of_cell(const knit_compiler *compiler, const knit_set *set,
                            const tkn_sheet *sheet)
{
    tkn_xy place = {-sheet->offset_x, sheet->tile_height - sheet->offset_y};
    if (set && set->layout && set->layout->overlapping) {
        int32_t across = (sheet->tile_width - compiler->description.tile_width) / 2;
        int32_t down = (sheet->tile_height - compiler->description.tile_height) / 2;
        place = (tkn_xy){place.x + across, place.y - down};
    }
    return place;
}

void knit_shape_terrain(const knit_compiler *compiler, const knit_tile_use *use,
                        const tkn_sheet *sheet, double rim, bool whole_cell,
                        knit_terrain_shapes *shapes)
{
    const tkn_grid *grid = &compiler->rules->info.grid;
    const knit_set *set = use->set;
    shaping s = {.on_corners = set && lies_on_corners(set), .shapes = shapes};
    knit_places places = s.on_corners ? KNIT_CORNERS : KNIT_NEIGHBOURS;
    tkn_sites sites = set ? knit_tile_sites(compiler, set, places) : TKN_SITES_CELLS;
    s.shape = tkn_grid_shape(grid, sites, (tkn_point){0}, NULL);
    tkn_transform back = tkn_transform_invert(s.shape, use->transform);
    s.open = set ? knit_move_directions(s.shape, places, back, open_directions(set, use->slot)) : 0;
    s.open &= whole_cell ? knit_shapes[s.shape].pose_bit : UINT8_MAX;
    int pose = (s.open & knit_shapes[s.shape].pose_bit) != 0;
    s.count = knit_corners_at(grid, sites, pose, place_of_cell(compiler, set, sheet), s.corners);
    knit_ring(s.shape, KNIT_CORNERS, pose, s.corner_names);
    knit_ring(s.shape, KNIT_NEIGHBOURS, pose, s.side_names);
    tkn_slope slope = set && !whole_cell ? knit_slope_of_set(compiler, set) : TKN_SLOPE_NONE;
    shapes->count = 0;
    if (slope) {
        add_slope(&s, slope, back);
    } else if (rim > 0) {
        add_rim(&s, (double[]){2 * rim < grid->cell_width ? rim / grid->cell_width : 0.5,
                               2 * rim < grid->cell_height ? rim / grid->cell_height : 0.5});
    } else if (s.on_corners && s.open & knit_shapes[s.shape].corners[pose]) {
        add_runs_of_corners(&s);
    } else {
        begin_shape(&s);
        for (size_t i = 0; i < s.count; i++) {
            add_from_corner(&s, i, 0, 0);
        }
    }
}
