/* Descriptions of every scheme on every grid. Unless something is wild, most of them compile. */
#include "calls_parts.h"

const char *const layer_names[4] = {"tiles", "walls", "props", "roof"};
const char *const switch_names[2] = {"night", "snow"};
const char *const tag_names[2] = {"ice", "lava"};

enum { PLAIN_SHEET, SPARE_SHEET, SUBTILE_SHEET, SHEET_SIDE = 64 };

/* What is being described. */
static tkn_description whole;
static tkn_plane_description planes[MOST_PLANES];
static tkn_layer layer;
static tkn_set set;
static tkn_shape shape;
static int32_t terrains, sets_made;

static bool on_squares(void)
{
    return whole.grid == TKN_GRID_SQUARE;
}

static tkn_cell any_cell(void)
{
    return (tkn_cell){number(0, 7), number(0, 3)};
}

static double any_weight(void)
{
    return one_in(4) ? real(0, 4) : one_in(24) ? TKN_NONE : 0;
}

static tkn_symmetry any_symmetry(void)
{
    return option(0, shape == TKN_SHAPE_CUBE ? TKN_SYMMETRY_UPRIGHT_MIRROR : TKN_SYMMETRY_FLIP_XY);
}

static tkn_polygon any_polygon(void)
{
    tkn_polygon polygon = {.one_way = one_in(4), .physics_layer = (uint32_t)option(0, 1)};
    FILL(polygon.points, polygon.point_count, tkn_xy, 3 - is_wild(), 5,
         ((tkn_xy){real(-4, 28), real(0, 16)}));
    return polygon;
}

static tkn_property any_property(void)
{
    return (tkn_property){OR_NULL(ONE_OF(tag_names)), number(0, TKN_PROPERTY_COLOR),
                          OR_NULL("text"), is_wild() ? real(-1, 1) : pick(2)};
}

static tkn_tile_data any_data(bool of_set)
{
    tkn_tile_data data = {0};
    if (whole.grid < TKN_GRID_CUBE || is_wild()) {
        data.collision = number(0, of_set ? TKN_COLLISION_POLYGONS : TKN_COLLISION_ALPHA);
        bool possible = data.collision == TKN_COLLISION_RIM
                            ? shape <= TKN_SHAPE_DIAMOND
                            : data.collision != TKN_COLLISION_ALPHA || whole.sheet_count > 0;
        data.collision = possible || is_wild() ? data.collision : TKN_COLLISION_FULL;
        data.one_way = option(0, TKN_ONE_WAY_NO);
        data.rim_width = one_in(3) ? real(0, 12) : 0;
        FILL(data.polygons, data.polygon_count, tkn_polygon, 0, 2, any_polygon());
    }
    FILL(data.tags, data.tag_count, const char *, 0, 2,
         is_wild() ? OR_NULL("a,b") : ONE_OF(tag_names));
    FILL(data.properties, data.property_count, tkn_property, 0, 2, any_property());
    return data;
}

static tkn_cell_data any_cell_data(void)
{
    return (tkn_cell_data){any_cell(), option(0, 7), any_data(false)};
}

static tkn_sheet any_sheet(size_t index)
{
    static const char *const names[] = {NULL, "spare", "small"};
    static const char *const modules[SHEET_SIDE * SHEET_SIDE] = {"first", NULL, "third"};
    tkn_sheet sheet = {.name = names[index], .subtiles = index == SUBTILE_SHEET};
    if (one_in(2)) {
        uint8_t *blank = NEW(uint8_t, SHEET_SIDE * SHEET_SIDE);
        for (int32_t i = pick(256), step = 2 + pick(9); i < SHEET_SIDE * SHEET_SIDE; i += step) {
            blank[i] = 1;
        }
        sheet.columns = sheet.rows = is_wild() ? pick(5) : SHEET_SIDE;
        sheet.blank = one_in(2) ? blank : NULL;
        sheet.tile_names = whole.grid == TKN_GRID_CUBE || is_wild() ? modules : NULL;
    } else if (is_wild()) {
        sheet.columns = number(0, 20);
        sheet.rows = number(0, 20);
    }
    if (one_in(4)) {
        sheet.image = "art.png";
        sheet.tile_width = whole.quarter_tiles ? number(0, 0) : 2 * (option(1, 16) / 2);
        sheet.tile_height = number(0, 0);
        sheet.margin = option(0, 3);
        sheet.spacing = option(0, 3);
        sheet.offset_x = option(-8, 8);
        sheet.offset_y = option(-8, 8);
        sheet.extra_top = option(0, 3);
        sheet.extra_row_spacing = option(0, 3);
        sheet.image_width = option(4000, 4001);
        sheet.image_height = option(4000, 4001);
    }
    if (sheet.columns) {
        FILL(sheet.data, sheet.data_count, tkn_cell_data, 0, 3, any_cell_data());
        FILL(sheet.traced, sheet.traced_count, tkn_cell_data, 0, 2, any_cell_data());
    } else {
        sheet.traced = OR_NULL(NEW(tkn_cell_data, 0));
    }
    return sheet;
}

static tkn_frame any_frame(void)
{
    return (tkn_frame){{number(0, 3), number(0, 0)}, (uint32_t)number(1, 200)};
}

static int32_t any_mask(size_t nth)
{
    int32_t bits = number(0, 255);
    if (bits < 0 || bits > 255) {
        return bits;
    }
    if (shape == TKN_SHAPE_TRIANGLE || shape == TKN_SHAPE_TRIANGLE_SIDEWAYS) {
        bool second_pose = nth % 2 && whole.grid != TKN_GRID_MESH;
        return set.family == TKN_FAMILY_FILL ? 8 * second_pose : (bits & 7) | 8 * second_pose;
    }
    bool corners = set.family == TKN_FAMILY_CORNER;
    if (nth > 0 && one_in(16)) {
        return TKN_MASK_EMPTY;
    }
    if (set.family == TKN_FAMILY_FILL || shape > TKN_SHAPE_DIAMOND) {
        return set.family == TKN_FAMILY_FILL        ? 0
               : shape == TKN_SHAPE_CUBE && corners ? bits
                                                    : bits & 63;
    }
    int32_t held = 90 | ((bits & 10) == 10) | ((bits & 18) == 18) << 2 | ((bits & 72) == 72) << 5 |
                   ((bits & 80) == 80) << 7;
    const int32_t allowed[] = {0, 0, 15, 90, 24, held, 255};
    return set.family <= TKN_FAMILY_FULL ? bits & allowed[set.family] : 0;
}

static tkn_art any_art(size_t index)
{
    tkn_art art = {.mask = any_mask(index), .cell = any_cell(), .weight = any_weight()};
    if (set.family >= TKN_FAMILY_WANG_CORNER) {
        int32_t low = pick(terrains - (set.alias_count > 0));
        int32_t mix = pick(256);
        for (int i = 0; i < TKN_DIRECTION_COUNT; i++) {
            art.colors[i] = (tkn_terrain_id)(low + (mix >> i & 1));
        }
        art.colors[index % TKN_DIRECTION_COUNT] = (tkn_terrain_id)number(low, low + 1);
        art.pose = shape >= TKN_SHAPE_TRIANGLE && shape < TKN_SHAPE_CUBE ? (int32_t)index % 2 : 0;
    }
    if (!one_in(5)) {
        return art;
    }
    if (shape == TKN_SHAPE_SQUARE && one_in(3)) {
        size_t four = 0;
        FILL(art.quarters, four, tkn_cell, 4, 4, any_cell());
    }
    if (one_in(3)) {
        FILL(art.frames, art.frame_count, tkn_frame, 1, 3, any_frame());
    }
    art.saddle = option(0, TKN_SADDLE_APART);
    art.symmetry = any_symmetry();
    art.other_sheet = (uint32_t)option(0, whole.sheet_count > 1 ? 2 : 0);
    art.transform = option(0, 7);
    art.pose = is_wild() ? number(0, 1) : art.pose;
    return art;
}

static tkn_bit_values any_bits(tkn_family family)
{
    tkn_bit_values bits = {{0}};
    tkn_parse_bits("clockwise", family, shape, &bits, NULL);
    int32_t direction = pick(TKN_DIRECTION_COUNT);
    bits.of[direction] = is_wild() ? (uint16_t)number(0, 4) : bits.of[direction];
    return bits;
}

static void add_masks(void)
{
    FILL(set.tiles, set.tile_count, tkn_art, 2, 9, any_art(nth));
    if (one_in(4)) {
        FILL(set.variants, set.variant_count, tkn_art, 1, 3, any_art(nth));
    }
    if (shape == TKN_SHAPE_SQUARE && set.family != TKN_FAMILY_CORNER && one_in(6)) {
        tkn_quarter_table *table = NEW(tkn_quarter_table, 1);
        for (int i = 0; i < TKN_QUARTER_STATE_COUNT * 4; i++) {
            table->cells[i / 4][i % 4] = any_cell();
        }
        set.quarters = table;
    }
}

static void add_layout(void)
{
    size_t count = 0;
    while (tkn_layout_at(count)) {
        count++;
    }
    size_t index = (size_t)pick((int32_t)count);
    const tkn_layout *layout = tkn_layout_at(index);
    for (size_t tried = 1; tried < count; tried++) {
        if ((layout->family == TKN_FAMILY_CORNER) == (set.family == TKN_FAMILY_CORNER) &&
            (layout->form <= TKN_FORM_ASCENDING || on_squares()) &&
            (layout->form != TKN_FORM_SUBTILES || whole.sheet_count > SUBTILE_SHEET)) {
            break;
        }
        layout = tkn_layout_at((index + tried) % count);
    }
    set.layout = is_wild() ? "blob-47" : layout->name;
    set.family = layout->family;
    set.sheet = layout->form == TKN_FORM_SUBTILES ? SUBTILE_SHEET : set.sheet;
    if (layout->form == TKN_FORM_ASCENDING) {
        set.columns = option(8, 16);
        set.bits = one_in(3) ? any_bits(set.family) : set.bits;
    } else if (layout->form == TKN_FORM_CELLS && one_in(3)) {
        add_masks();
        set.quarters = NULL;
    }
}

static tkn_rule any_rule(void)
{
    static const char *const sides[] = {NULL, NULL, NULL, NULL, "none", "L R"};
    char *when = NEW(char, 10);
    for (int i = 0; i < 9; i++) {
        when[i] = (char)(is_wild() ? pick(128) : i == 4 ? '@' : "????##~~..+!"[pick(12)]);
    }
    tkn_rule rule = {.when = OR_NULL(when),
                     .open = is_wild()                     ? "T up"
                             : shape == TKN_SHAPE_HEX_FLAT ? NULL
                                                           : ONE_OF(sides),
                     .name = one_in(4) ? "ledge" : NULL,
                     .symmetry = any_symmetry(),
                     .column = on_squares() && one_in(8) ? number(0, TKN_COLUMN_RIGHT_ARM) : 0};
    FILL(rule.tiles, rule.tile_count, tkn_art, 0, 2, any_art(nth));
    return rule;
}

static tkn_zone any_zone(void)
{
    tkn_zone zone = {.name = one_in(2) ? "cave" : NULL,
                     .priority = option(-1, 1),
                     .blends_as = option(0, TKN_BLENDS_AS_NEITHER)};
    FILL(zone.rules, zone.rule_count, tkn_rule, !is_wild(), 3, any_rule());
    return zone;
}

static void add_fields(bool corners)
{
    tkn_field *fields = NEW(tkn_field, 3);
    set.fields = OR_NULL(fields);
    set.field_count = 1 + (size_t)pick(3);
    fields[0].mask =
        corners ? TKN_FAMILY_CORNER
                : number(TKN_FAMILY_EDGE, one_in(4) ? TKN_FAMILY_FULL : TKN_FAMILY_HORIZONTAL);
    fields[0].of = any_terrains(terrains, 0, 1);
    fields[0].bits = one_in(3) ? any_bits(fields[0].mask) : fields[0].bits;
    fields[1].random_bits = one_in(16) ? 16 : number(1, 2);
    if (!one_in(corners ? 8 : 2)) {
        fields[2].mask = is_wild() ? TKN_FAMILY_FULL : fields[0].mask;
    } else {
        fields[2].environments = any_terrains(terrains, 1, 3);
    }
    set.columns = option(8, 16);
}

static tkn_pattern_test any_test(int32_t reach, bool of_pattern)
{
    return (tkn_pattern_test){.dx = number(-reach, reach),
                              .dy = number(-reach, reach),
                              .terrains = any_terrains(terrains, 1, 2),
                              .negate = one_in(2),
                              .other_plane = of_pattern && one_in(3)
                                                 ? (uint32_t)number(0, (int32_t)whole.plane_count)
                                                 : 0,
                              .needs_witness = of_pattern && one_in(10)};
}

static tkn_drawing any_drawing(void)
{
    tkn_drawing drawing = {.weight = set.dice ? 0 : any_weight(), .closes = one_in(6)};
    FILL(drawing.parts, drawing.part_count, tkn_part, 0, 3,
         ((tkn_part){any_cell(), on_squares() ? option(-24, 24) : number(0, 0),
                     on_squares() ? option(-24, 24) : 0}));
    return drawing;
}

static void add_gates(tkn_pattern *p)
{
    p->chance = one_in(8) ? TKN_NONE : real(0, 1);
    p->modulo_x = option(0, 3);
    p->modulo_y = option(0, 3);
    p->phase_x = option(-2, 2);
    p->phase_y = option(-2, 2);
    p->stagger = option(0, TKN_STAGGER_COLUMNS);
    p->stagger_by = option(0, 2);
    if (one_in(3)) {
        p->noise = (tkn_noise_gate){number(0, 6), (uint32_t)option(0, 1), real(0, 0.5),
                                    real(0, 1),   option(0, 3),           real(0, 1)};
    }
    p->jitter_x = option(0, 5);
    p->jitter_y = option(0, 5);
    p->scatter_x = option(0, 5);
    p->scatter_y = option(0, 5);
    p->opacity = one_in(8) ? TKN_NONE : real(0, 1);
    p->id = (uint32_t)number(0, 200);
}

static tkn_pattern any_pattern(void)
{
    tkn_pattern p = {.name = one_in(3) ? "tuft" : NULL,
                     .flip_x = (on_squares() || is_wild()) && one_in(3),
                     .flip_y = on_squares() && one_in(3),
                     .inside_only = one_in(6),
                     .keep_going = one_in(3),
                     .exclusive = ((on_squares() && !set.dice) || is_wild()) && one_in(4),
                     .one_mirror = one_in(4),
                     .switch_number = (uint32_t)option(0, (int32_t)set.switch_count)};
    if (one_in(4)) {
        p.outside = (tkn_outside_side){number(TKN_OUTSIDE_TERRAIN, TKN_OUTSIDE_TERRAIN),
                                       (tkn_terrain_id)number(0, terrains)};
    }
    int32_t reach = one_in(4) ? TKN_PATTERN_RADIUS : 1;
    FILL(p.tests, p.test_count, tkn_pattern_test, 0, 3, any_test(reach, !p.exclusive || is_wild()));
    FILL(p.drawings, p.drawing_count, tkn_drawing, 0, 2, any_drawing());
    if (one_in(2)) {
        add_gates(&p);
    }
    return p;
}

static void add_patterns(void)
{
    set.dice = option(0, TKN_DICE_LDTK_0_5);
    set.opacity = one_in(4) ? real(0, 1) : 0;
    FILL(set.switches, set.switch_count, tkn_switch, 0, 2,
         ((tkn_switch){OR_NULL(switch_names[nth]), one_in(2)}));
    FILL(set.patterns, set.pattern_count, tkn_pattern, 1, 4, any_pattern());
}

static tkn_shape shape_for(tkn_family family)
{
    static const tkn_shape on_meshes[] = {TKN_SHAPE_SQUARE, TKN_SHAPE_TRIANGLE, TKN_SHAPE_HEX};
    bool dual = (family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER) &&
                planes[layer.plane % MOST_PLANES].sites == TKN_SITES_CELLS && !layer.from_cells;
    tkn_grid grid = {.kind = whole.grid};
    return whole.grid == TKN_GRID_MESH ? ONE_OF(on_meshes)
                                       : tkn_grid_shape(&grid, dual, (tkn_point){0}, NULL);
}

static tkn_family any_family(void)
{
    static const tkn_family families[] = {
        TKN_FAMILY_CORNER,  TKN_FAMILY_WANG_CORNER, TKN_FAMILY_FILL,       TKN_FAMILY_WANG_EDGE,
        TKN_FAMILY_EDGE,    TKN_FAMILY_RULES,       TKN_FAMILY_PATTERNS,   TKN_FAMILY_PATTERNS,
        TKN_FAMILY_BLOB,    TKN_FAMILY_FULL,        TKN_FAMILY_HORIZONTAL, TKN_FAMILY_WANG_MIXED,
        TKN_FAMILY_COMPOUND};
    const tkn_plane_description *plane = &planes[layer.plane % MOST_PLANES];
    int32_t possible = plane->sites == TKN_SITES_VERTICES ? 3
                       : on_squares()                     ? 13
                       : whole.grid < TKN_GRID_HEX        ? 12
                       : whole.grid < TKN_GRID_TRIANGLE   ? 8
                                                          : 5;
    return is_wild()                         ? ONE_OF(families)
           : plane->cell_size                ? TKN_FAMILY_PATTERNS
           : plane->sites == TKN_SITES_EDGES ? TKN_FAMILY_WANG_CORNER + pick(3)
                                             : families[pick(possible)];
}

static void add_scheme(void)
{
    bool masks = set.family <= TKN_FAMILY_FULL;
    if (set.family == TKN_FAMILY_PATTERNS) {
        add_patterns();
    } else if (set.family == TKN_FAMILY_COMPOUND) {
        add_fields(one_in(3));
    } else if (set.family > TKN_FAMILY_RULES) {

        FILL(set.aliases, set.alias_count, tkn_alias, 0, one_in(4),
             ((tkn_alias){(tkn_terrain_id)number(terrains, terrains),
                          (tkn_terrain_id)number(0, 1)}));
        FILL(set.tiles, set.tile_count, tkn_art, 2, 14, any_art(nth));
    } else if (set.family != TKN_FAMILY_FILL && shape <= TKN_SHAPE_DIAMOND &&
               whole.grid != TKN_GRID_MESH && one_in(2)) {
        add_layout();
    } else if (masks) {
        add_masks();
    }
    bool may_have_rules = set.family > TKN_FAMILY_CORNER && set.family <= TKN_FAMILY_RULES &&
                          whole.grid < TKN_GRID_TRIANGLE;
    if (may_have_rules && ((set.family == TKN_FAMILY_RULES && !set.layout) || one_in(8))) {
        FILL(set.zones, set.zone_count, tkn_zone, 1, 2, any_zone());
    }
}

static void add_options(void)
{
    bool wang = set.family >= TKN_FAMILY_WANG_CORNER && set.family <= TKN_FAMILY_WANG_MIXED;
    bool rules = set.family == TKN_FAMILY_RULES || set.zone_count > 0;
    set.terrains = any_terrains(terrains, !one_in(6), wang ? 1 : 2);
    set.terrains.count = wang && !one_in(8) ? 0 : set.terrains.count;
    if ((!wang || is_wild()) && one_in(2)) {
        set.joins = any_terrains(terrains, 0, 2);
        set.mutual = any_terrains(terrains, 0, 1);
    }
    if (rules || is_wild()) {
        set.list_order = one_in(4);
        set.blends = any_terrains(terrains, 0, 1);
    } else if (set.family == TKN_FAMILY_EDGE && on_squares()) {
        set.runs = one_in(2);
    }
    if (rules || set.runs) {
        set.touches = any_terrains(terrains, 0, 1);
    }
    if (set.family == TKN_FAMILY_CORNER || set.family == TKN_FAMILY_WANG_CORNER) {
        set.invert = !wang && one_in(4);
        set.saddles = shape <= TKN_SHAPE_DIAMOND ? number(0, TKN_SADDLE_APART) : 0;
    }
    if (set.family != TKN_FAMILY_COMPOUND) {
        set.symmetry = any_symmetry();
        set.turn_variants = one_in(4);
        FILL(set.copies, set.copy_count, tkn_copy, 0, one_in(4) * 2,
             ((tkn_copy){{number(24, 26), set.origin.row}, any_weight()}));
        set.weight = set.copy_count ? any_weight() : 0;
    }
    set.keep_blank = one_in(4);
}

/* The same again for other terrain, which makes chains, cycles and tiles that are shared. */
static tkn_set like_last_set(void)
{
    set.terrains = any_terrains(terrains, 1, 1);
    set.origin.row = one_in(2) ? 4 * sets_made++ % 40 : set.origin.row;
    if (set.family == TKN_FAMILY_RULES || set.zone_count > 0) {
        set.blends = any_terrains(terrains, 0, 1);
    }
    set.data = one_in(8) ? any_data(true) : set.data;
    return set;
}

static tkn_set any_set(void)
{
    set = (tkn_set){.family = any_family(),
                    .sheet = (uint32_t)option(0, whole.sheet_count > 1),
                    .origin = {option(0, 3), is_wild() ? number(0, 0) : 4 * sets_made++}};
    shape = shape_for(set.family);
    set.shape = whole.grid == TKN_GRID_MESH ? shape : number(0, 0);
    add_scheme();
    if (set.family != TKN_FAMILY_PATTERNS || is_wild()) {
        add_options();
    }
    if (one_in(10)) {
        FILL(set.frames, set.frame_count, tkn_frame, 1, 3, any_frame());
    }
    set.data = one_in(2) ? any_data(true) : set.data;
    set.family = is_wild() ? number(0, TKN_FAMILY_PATTERNS) : set.family;
    return set;
}

static tkn_derivation any_derivation(void)
{
    tkn_derivation d = {.name = one_in(2) ? "crust" : NULL,
                        .plane =
                            one_in(12) ? (uint32_t)number(0, (int32_t)whole.plane_count - 1) : 0,
                        .flip_x = whole.grid <= TKN_GRID_ISOMETRIC + is_wild() && one_in(3),
                        .flip_y = whole.grid <= TKN_GRID_ISOMETRIC && one_in(3),
                        .becomes = (tkn_terrain_id)number(0, terrains),
                        .same_step = one_in(3)};
    int32_t reach = one_in(6) ? TKN_PATTERN_RADIUS : 1;
    FILL(d.tests, d.test_count, tkn_pattern_test, 0, 2, any_test(reach, false));
    FILL(d.nearby, d.nearby_count, tkn_pattern_test, 0, 2, any_test(reach, false));
    return d;
}

static bool may_derive(uint32_t plane)
{
    return (whole.grid < TKN_GRID_TRIANGLE &&
            planes[plane % MOST_PLANES].sites == TKN_SITES_CELLS) ||
           is_wild();
}

static tkn_layer any_layer(size_t index)
{
    layer = (tkn_layer){.name = is_wild() ? NULL : layer_names[index],
                        .plane = (uint32_t)number(0, (int32_t)whole.plane_count - 1),
                        .offset_x = option(-20, 20),
                        .offset_y = option(-20, 20),
                        .from_cells = option(0, TKN_FROM_CELLS_HIGHEST),
                        .painted = one_in(4),
                        .y_sort = one_in(on_squares() ? 3 : 24)};
    if (may_derive(layer.plane) && one_in(6)) {
        FILL(layer.derivations, layer.derivation_count, tkn_derivation, 1, 2, any_derivation());
    }
    bool alike = one_in(3);
    FILL(layer.sets, layer.set_count, tkn_set, !is_wild(),
         alike && one_in(3) ? 10
         : one_in(2)        ? 3
                            : 1,
         nth > 0 && alike && set.family != TKN_FAMILY_PATTERNS ? like_last_set() : any_set());
    return layer;
}

static tkn_terrain any_terrain(size_t nth)
{
    if (nth >= MOST_TERRAINS) {
        return (tkn_terrain){0};
    }
    static const char *const names[MOST_TERRAINS] = {"sand", "grass", "rock", "ice", "moss"};
    static const char *const symbols[MOST_TERRAINS] = {"s", "é", NULL, "#", "m"};
    tkn_terrain terrain = {.name = is_wild() ? OR_NULL("sand") : names[nth],
                           .symbol = symbols[nth]};
    if (nth > 0 && one_in(4)) {
        terrain.slope = on_squares() ? number(0, TKN_SLOPE_COUNT - 1) : number(0, 0);
        terrain.of = (tkn_terrain_id)number(0, (int32_t)nth);
    }
    return terrain;
}

static void add_planes(void)
{
    static const char *const names[MOST_PLANES] = {"ground", "cover", "ways", "sky"};
    memset(planes, 0, sizeof planes);
    whole.planes = planes;
    whole.plane_count = one_in(2) ? 2 + (size_t)pick(2) : 1;
    for (size_t i = 0; i < whole.plane_count; i++) {
        planes[i].name = names[i];
        planes[i].sites = option(0, whole.grid <= TKN_GRID_ISOMETRIC ? 2 : 1);
        planes[i].outside = one_in(4) ? any_outside(terrains) : planes[i].outside;
        bool may_differ = on_squares() && !whole.quarter_tiles && !planes[i].sites;
        planes[i].cell_size = (may_differ || is_wild()) && one_in(10) ? number(32, 48) : 0;
    }
}

tkn_description any_description(void)
{
    static const int32_t crowds[] = {15, 17, 70, 255, 300};
    static const int32_t sizes[] = {0, 0, 2, 8, 12, 32};
    terrains = one_in(12) ? ONE_OF(crowds) : 1 + pick(MOST_TERRAINS);
    sets_made = 0;
    whole = (tkn_description){.struct_size = struct_size(sizeof whole),
                              .tile_width = is_wild() ? number(1, 9) : ONE_OF(sizes),
                              .tile_height = one_in(12) ? number(14, 14) : 0,
                              .grid = one_in(2) ? number(0, TKN_GRID_MESH) : 0};
    bool hexes = whole.grid == TKN_GRID_HEX || whole.grid == TKN_GRID_HEX_FLAT;
    bool shifted = whole.grid > TKN_GRID_ISOMETRIC && whole.grid < TKN_GRID_CUBE;
    whole.coordinates = number(0, shifted + hexes);
    whole.hex_side = hexes && one_in(4) ? 2 : number(0, 0);
    whole.quarter_tiles = (on_squares() || is_wild()) && one_in(6);
    for (int axis = 0; axis < 3; axis++) {
        whole.cube_size[axis] = one_in(24) ? real(1, 3) : 0;
    }
    FILL(whole.terrains, whole.terrain_count, tkn_terrain, terrains, terrains, any_terrain(nth));
    FILL(whole.groups, whole.group_count, tkn_group, 0, one_in(3),
         ((tkn_group){"solid", any_terrains(terrains, 1, 3)}));
    add_planes();
    FILL(whole.sheets, whole.sheet_count, tkn_sheet, 0, 3, any_sheet(nth));
    if (may_derive(0) && one_in(4)) {
        FILL(whole.derivations, whole.derivation_count, tkn_derivation, 1, 3, any_derivation());
    }
    FILL(whole.layers, whole.layer_count, tkn_layer, !is_wild(), one_in(2) ? 3 : 1, any_layer(nth));
    return whole;
}
