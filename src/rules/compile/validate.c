/* Refuses a description that later stages could not trust. Places are spelled as in a ruleset. */
#include "rules/compile/compiler.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ITEMS = 65536,
    MAX_SETS = 4096,
    MAX_DERIVATIONS = 1024,
    MAX_FRAMES = 1024,
    MAX_COPIES = 256,
    MAX_COORDINATE = 32767,
    MAX_OCTAVES = 16,
    MAX_FRAME_TIME = 3600000
};

static const double max_weight = 1e9;
static const double max_noise_scale = 1000;

bool knit_check_range(const char *what, int64_t value, int64_t low, int64_t high, tkn_error *error)
{
    if (value < low || value > high) {
        return KNIT_BAD_INPUT(error, "%s is %lld; it must be from %lld to %lld", what,
                              (long long)value, (long long)low, (long long)high);
    }
    return true;
}

bool knit_check_array(const char *what, const void *items, size_t count, size_t limit,
                      tkn_error *error)
{
    if (count > limit) {
        return KNIT_BAD_INPUT(error, "there are %zu %s; the limit is %zu", count, what, limit);
    }
    if (count > 0 && !items) {
        return KNIT_BAD_ARGUMENT(error, "%s is NULL but its count is %zu", what, count);
    }
    return true;
}

static bool check_cell(tkn_cell cell, tkn_error *error)
{
    return knit_check_range("a column", cell.column, -MAX_COORDINATE, MAX_COORDINATE, error) &&
           knit_check_range("a row", cell.row, -MAX_COORDINATE, MAX_COORDINATE, error);
}

static bool check_four_cells(const tkn_cell *cells, tkn_error *error)
{
    return check_cell(cells[0], error) && check_cell(cells[1], error) &&
           check_cell(cells[2], error) && check_cell(cells[3], error);
}

static bool check_weight(double weight, tkn_error *error)
{
    if (weight == TKN_NONE || (weight >= 0 && weight <= max_weight)) {
        return true;
    }
    return KNIT_BAD_INPUT(error, "a weight is %g; it must be from 0 to %g", weight, max_weight);
}

static bool check_terrains(const char *what, tkn_terrain_list list, size_t terrain_count,
                           tkn_error *error)
{
    if (!knit_check_array(what, list.ids, list.count, MAX_ITEMS, error)) {
        return false;
    }
    for (size_t i = 0; i < list.count; i++) {
        if (list.ids[i] > terrain_count && list.ids[i] != TKN_ANY_TERRAIN) {
            return KNIT_BAD_INPUT(error, "%s has terrain %d, but only %zu are declared", what,
                                  list.ids[i], terrain_count);
        }
    }
    return true;
}

static bool check_frames(const tkn_frame *frames, size_t count, tkn_error *error)
{
    bool ok = knit_check_array("frames", frames, count, MAX_FRAMES, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_cell(frames[i].offset, error) &&
             knit_check_range("a frame's time", frames[i].milliseconds, 1, MAX_FRAME_TIME, error);
    }
    return ok;
}

static bool check_art(const char *what, const tkn_art *art, size_t count,
                      const tkn_description *description, tkn_error *error)
{
    bool ok = knit_check_array(what, art, count, MAX_ITEMS, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_cell(art[i].cell, error) && check_weight(art[i].weight, error) &&
             (!art[i].quarters || check_four_cells(art[i].quarters, error)) &&
             knit_check_range("other_sheet", art[i].other_sheet, 0,
                              (int64_t)description->sheet_count, error) &&
             knit_check_range("transform", art[i].transform, 0, KNIT_FLIPS | KNIT_SWAP, error) &&
             knit_check_range("pose", art[i].pose, 0, 1, error) &&
             knit_check_range("saddle", art[i].saddle, 0, TKN_SADDLE_APART, error) &&
             knit_check_range("symmetry", art[i].symmetry, 0, TKN_SYMMETRY_UPRIGHT_MIRROR, error) &&
             check_frames(art[i].frames, art[i].frame_count, error);
        for (int direction = 0; ok && direction < TKN_DIRECTION_COUNT; direction++) {
            ok = knit_check_range("a colour", art[i].colors[direction], 0,
                                  (int64_t)description->terrain_count, error);
        }
    }
    return ok;
}

static bool check_zones(const tkn_set *set, const tkn_description *description, tkn_error *error)
{
    bool ok = knit_check_array("zones", set->zones, set->zone_count, KNIT_MAX_RULES, error);
    for (size_t z = 0; ok && z < set->zone_count; z++) {
        const tkn_zone *zone = &set->zones[z];
        ok = knit_check_range("blends_as", zone->blends_as, 0, TKN_BLENDS_AS_NEITHER, error) &&
             knit_check_array("rules", zone->rules, zone->rule_count, KNIT_MAX_RULES, error);
        for (size_t i = 0; ok && i < zone->rule_count; i++) {
            const tkn_rule *rule = &zone->rules[i];
            ok = check_art("tiles", rule->tiles, rule->tile_count, description, error) &&
                 knit_check_range("symmetry", rule->symmetry, 0, TKN_SYMMETRY_UPRIGHT_MIRROR,
                                  error) &&
                 knit_check_range("column", rule->column, 0, TKN_COLUMN_RIGHT_ARM, error);
        }
    }
    return ok;
}

static bool check_aliases_and_fields(const tkn_set *set, size_t terrains, tkn_error *error)
{
    bool ok = knit_check_array("aliases", set->aliases, set->alias_count, MAX_ITEMS, error) &&
              knit_check_array("fields", set->fields, set->field_count, MAX_COPIES, error);
    for (size_t i = 0; ok && i < set->alias_count; i++) {
        ok = knit_check_range("an alias", set->aliases[i].terrain, 0, (int64_t)terrains, error) &&
             knit_check_range("an alias", set->aliases[i].as, 0, (int64_t)terrains, error);
    }
    for (size_t i = 0; ok && i < set->field_count; i++) {
        const tkn_field *field = &set->fields[i];
        ok = knit_check_range("random bits", field->random_bits, 0, 16, error) &&
             knit_check_range("a field's mask", field->mask, 0, TKN_FAMILY_FULL, error) &&
             check_terrains("environments", field->environments, terrains, error) &&
             check_terrains("of", field->of, terrains, error);
    }
    return ok;
}

static bool check_pixels(int32_t x, int32_t y, int32_t low, tkn_error *error)
{
    return knit_check_range("an offset", x, low, MAX_COORDINATE, error) &&
           knit_check_range("an offset", y, low, MAX_COORDINATE, error);
}

static bool check_opacity(double opacity, tkn_error *error)
{
    return opacity == TKN_NONE || (opacity >= 0 && opacity <= 1) ||
           KNIT_BAD_INPUT(error, "an opacity is from 0 to 1, not %g", opacity);
}

static bool check_gates(const tkn_pattern *pattern, tkn_error *error)
{
    const double shares[] = {pattern->chance == TKN_NONE ? 0 : pattern->chance,
                             pattern->noise.above, pattern->noise.below};
    for (size_t i = 0; i < KNIT_COUNT(shares); i++) {
        if (!(shares[i] >= 0 && shares[i] <= 1)) {
            return KNIT_BAD_INPUT(error, "chances and noise levels are from 0 to 1, not %g",
                                  shares[i]);
        }
    }
    if (!(pattern->noise.scale >= 0 && pattern->noise.scale <= max_noise_scale)) {
        return KNIT_BAD_INPUT(error, "the noise's scale is from 0 to %g, not %g", max_noise_scale,
                              pattern->noise.scale);
    }
    return knit_check_range("modulo", pattern->modulo_x, 0, MAX_COORDINATE, error) &&
           knit_check_range("modulo", pattern->modulo_y, 0, MAX_COORDINATE, error) &&
           knit_check_range("stagger", pattern->stagger, 0, TKN_STAGGER_COLUMNS, error) &&
           knit_check_range("the noise's size", pattern->noise.size, 0, MAX_COORDINATE, error) &&
           knit_check_range("octaves", pattern->noise.octaves, 0, MAX_OCTAVES, error) &&
           knit_check_range("stagger_by", pattern->stagger_by, 0, MAX_COORDINATE, error) &&
           check_opacity(pattern->opacity, error) &&
           check_pixels(pattern->scatter_x, pattern->scatter_y, 0, error) &&
           check_pixels(pattern->jitter_x, pattern->jitter_y, 0, error);
}

static bool check_tests(const tkn_description *description, const tkn_pattern_test *tests,
                        size_t count, size_t other_planes, tkn_error *error)
{
    bool ok = knit_check_array("tests", tests, count, MAX_SETS, error);
    for (size_t i = 0; ok && i < count; i++) {
        const tkn_pattern_test *test = &tests[i];
        ok = knit_check_range("a test's dx", test->dx, -TKN_PATTERN_RADIUS, TKN_PATTERN_RADIUS,
                              error) &&
             knit_check_range("a test's dy", test->dy, -TKN_PATTERN_RADIUS, TKN_PATTERN_RADIUS,
                              error) &&
             knit_check_range("other_plane", test->other_plane, 0, (int64_t)other_planes, error) &&
             check_terrains("a test", test->terrains, description->terrain_count, error);
    }
    return ok;
}

static bool check_derivations(const tkn_description *description, const tkn_derivation *list,
                              size_t count, tkn_error *error)
{
    bool ok = knit_check_array("derivations", list, count, MAX_DERIVATIONS, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = (list != description->derivations ||
              knit_check_range("plane", list[i].plane, 0, (int64_t)description->plane_count - 1,
                               error)) &&
             knit_check_range("becomes", list[i].becomes, 0, (int64_t)description->terrain_count,
                              error) &&
             check_tests(description, list[i].tests, list[i].test_count, 0, error) &&
             check_tests(description, list[i].nearby, list[i].nearby_count, 0, error);
        if (!ok) {
            knit_error_prefix(error, "derivation %zu", i + 1);
        }
    }
    return ok;
}

static bool check_slope(const tkn_description *d, const tkn_terrain *terrain, tkn_error *error)
{
    return knit_check_range("a terrain's slope", terrain->slope, 0, TKN_SLOPE_COUNT - 1, error) &&
           knit_check_range("a terrain's \"of\"", terrain->of, 0, (int64_t)d->terrain_count,
                            error) &&
           (!terrain->slope || d->grid == TKN_GRID_SQUARE ||
            KNIT_BAD_INPUT(error, "slopes are for the square grid"));
}

static bool check_pattern(const tkn_description *description, const tkn_pattern *pattern,
                          tkn_error *error)
{
    if (pattern->outside.mode != TKN_OUTSIDE_DEFAULT &&
        pattern->outside.mode != TKN_OUTSIDE_TERRAIN) {
        return KNIT_BAD_INPUT(error, "a pattern's own \"outside\" must be a terrain, or empty");
    }
    bool ok =
        check_gates(pattern, error) &&
        check_tests(description, pattern->tests, pattern->test_count, description->plane_count,
                    error) &&
        knit_check_array("drawings", pattern->drawings, pattern->drawing_count, MAX_SETS, error);
    for (size_t i = 0; ok && i < pattern->drawing_count; i++) {
        const tkn_drawing *drawing = &pattern->drawings[i];
        ok = check_weight(drawing->weight, error) &&
             knit_check_array("parts", drawing->parts, drawing->part_count, KNIT_MAX_PARTS, error);
        for (size_t j = 0; ok && j < drawing->part_count; j++) {
            const tkn_part *part = &drawing->parts[j];
            ok = check_cell(part->cell, error) &&
                 check_pixels(part->dx, part->dy, -MAX_COORDINATE, error);
        }
    }
    return ok;
}

static bool check_dice(const tkn_set *set, const tkn_pattern *pattern, tkn_error *error)
{
    bool weighted = false;
    bool witnessed = false;
    for (size_t i = 0; i < pattern->drawing_count; i++) {
        weighted |= knit_real_weight(pattern->drawings[i].weight) != 1;
    }
    for (size_t i = 0; i < pattern->test_count; i++) {
        witnessed |= pattern->tests[i].needs_witness;
    }
    return (set->dice == TKN_DICE_OWN || !(weighted || pattern->exclusive) ||
            KNIT_BAD_INPUT(error, "LDtk's dice take no weights and no exclusive patterns")) &&
           (!witnessed || !pattern->exclusive ||
            KNIT_BAD_INPUT(error, "an exclusive pattern's tests cannot need a witness"));
}

static bool check_patterns(const tkn_description *description, const tkn_set *set, tkn_error *error)
{
    bool ok =
        knit_check_array("patterns", set->patterns, set->pattern_count, MAX_SETS, error) &&
        check_opacity(set->opacity, error) &&
        knit_check_range("dice", set->dice, 0, TKN_DICE_LDTK_0_5, error) &&
        knit_check_array("switches", set->switches, set->switch_count, TKN_MAX_SWITCHES, error);
    for (size_t i = 0; ok && i < set->switch_count; i++) {
        ok = set->switches[i].name || KNIT_BAD_INPUT(error, "switches[%zu] has no name", i);
    }
    for (size_t i = 0; ok && i < set->pattern_count; i++) {
        const tkn_pattern *pattern = &set->patterns[i];
        ok = check_pattern(description, pattern, error) && check_dice(set, pattern, error) &&
             knit_check_range("switch_number", pattern->switch_number, 0,
                              (int64_t)set->switch_count, error);
        if (!ok) {
            knit_error_prefix(error, "patterns[%zu]", i);
        }
    }
    return ok;
}

static bool check_set(const tkn_description *description, const tkn_set *set, tkn_error *error)
{
    size_t terrains = description->terrain_count;
    bool ok =
        check_terrains("terrains", set->terrains, terrains, error) &&
        check_terrains("joins", set->joins, terrains, error) &&
        check_terrains("mutual", set->mutual, terrains, error) &&
        knit_check_range("sheet", set->sheet, 0, (int64_t)description->sheet_count - 1, error) &&
        knit_check_range("shape", set->shape, 0, TKN_SHAPE_CUBE, error) &&
        knit_check_range("family", set->family, 0, TKN_FAMILY_PATTERNS, error) &&
        knit_check_range("symmetry", set->symmetry, 0, TKN_SYMMETRY_UPRIGHT_MIRROR, error) &&
        check_terrains("blends", set->blends, terrains, error) &&
        check_terrains("touches", set->touches, terrains, error) &&
        check_zones(set, description, error) && check_aliases_and_fields(set, terrains, error) &&
        check_patterns(description, set, error) &&
        knit_check_range("columns", set->columns, 0, MAX_COORDINATE, error) &&
        knit_check_range("saddles", set->saddles, 0, TKN_SADDLE_APART, error) &&
        check_cell(set->origin, error) && check_weight(set->weight, error) &&
        check_art("tiles", set->tiles, set->tile_count, description, error) &&
        check_art("variants", set->variants, set->variant_count, description, error) &&
        check_frames(set->frames, set->frame_count, error) &&
        knit_check_array("copies", set->copies, set->copy_count, MAX_COPIES, error);
    for (size_t i = 0; ok && i < set->copy_count; i++) {
        ok = check_cell(set->copies[i].origin, error) && check_weight(set->copies[i].weight, error);
    }
    for (int state = 0; ok && set->quarters && state < TKN_QUARTER_STATE_COUNT; state++) {
        ok = check_four_cells(set->quarters->cells[state], error);
    }
    return ok;
}

static bool check_layer(knit_compiler *compiler, size_t index)
{
    const tkn_description *description = &compiler->description;
    tkn_error *error = compiler->error;
    const tkn_layer *layer = &description->layers[index];
    if (!knit_check_range("plane", layer->plane, 0, (int64_t)description->plane_count - 1, error) ||
        !knit_check_range("offset", layer->offset_x, -MAX_COORDINATE, MAX_COORDINATE, error) ||
        !knit_check_range("offset", layer->offset_y, -MAX_COORDINATE, MAX_COORDINATE, error) ||
        !knit_check_range("from_cells", layer->from_cells, 0, TKN_FROM_CELLS_HIGHEST, error) ||
        !check_derivations(description, layer->derivations, layer->derivation_count, error) ||
        !knit_check_array("sets", layer->sets, layer->set_count, MAX_SETS, error) ||
        !(layer->set_count > 0 || KNIT_BAD_INPUT(error, "a layer needs at least one set"))) {
        knit_error_prefix(error, "layers[%zu]", index);
        return false;
    }
    for (size_t i = 0; i < layer->set_count; i++) {
        if (!check_set(description, &layer->sets[i], error) ||
            !knit_check_set_data(compiler, &layer->sets[i].data)) {
            knit_error_prefix(error, "layers[%zu].sets[%zu]", index, i);
            return false;
        }
    }
    return true;
}

static bool check_tile_size(int32_t width, int32_t height, bool halved, tkn_error *error)
{
    if (!knit_check_range("the tile width", width, 1, TKN_MAX_TILE_SIZE, error) ||
        !knit_check_range("the tile height", height, 1, TKN_MAX_TILE_SIZE, error)) {
        return false;
    }
    if (halved && (width % 2 != 0 || height % 2 != 0)) {
        return KNIT_BAD_INPUT(error,
                              "half-size tiles need an even tile size, and %dx%d cannot be halved",
                              width, height);
    }
    return true;
}

static bool check_sheet(const tkn_description *description, const tkn_sheet *sheet,
                        tkn_error *error)
{
    if (sheet->tile_names && description->quarter_tiles) {
        return KNIT_BAD_ARGUMENT(error, "quarter tiles have no names");
    }
    if ((sheet->blank || sheet->tile_names) && (sheet->columns == 0 || sheet->rows == 0)) {
        return KNIT_BAD_ARGUMENT(error,
                                 "`blank` and `tile_names` need the sheet's columns and rows");
    }
    if (description->quarter_tiles && (sheet->tile_width != description->tile_width ||
                                       sheet->tile_height != description->tile_height)) {
        return KNIT_BAD_INPUT(error, "quarter tiles need every sheet to have the map's tile size");
    }
    return check_tile_size(sheet->tile_width, sheet->tile_height, sheet->subtiles, error) &&
           check_pixels(sheet->offset_x, sheet->offset_y, -TKN_MAX_TILE_SIZE, error) &&
           knit_check_range("the image's width", sheet->image_width, 0, INT32_MAX, error) &&
           knit_check_range("the image's height", sheet->image_height, 0, INT32_MAX, error) &&
           knit_check_range("margin", sheet->margin, 0, TKN_MAX_TILE_SIZE, error) &&
           knit_check_range("spacing", sheet->spacing, 0, TKN_MAX_TILE_SIZE, error) &&
           knit_check_range("the top margin", (int64_t)sheet->margin + sheet->extra_top, 0,
                            TKN_MAX_TILE_SIZE, error) &&
           knit_check_range("the rows' spacing", (int64_t)sheet->spacing + sheet->extra_row_spacing,
                            0, TKN_MAX_TILE_SIZE, error) &&
           knit_check_range("columns", sheet->columns, 0, MAX_COORDINATE, error) &&
           knit_check_range("rows", sheet->rows, 0, MAX_COORDINATE, error);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Works on any array of structs that begin with their name. Items without one are passed over. */
static bool check_unique(knit_compiler *compiler, const char *what, const void *items, size_t count,
                         size_t size)
{
    const char **names = KNIT_NEW(&compiler->scratch, const char *, count);
    if (!names) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(&names[named], (const char *)items + i * size, sizeof *names);
        named += names[named] != NULL;
    }
    qsort(names, named, sizeof *names, compare_names);
    for (size_t i = 1; i < named; i++) {
        if (strcmp(names[i - 1], names[i]) == 0) {
            return KNIT_BAD_INPUT(
                compiler->error, "two %s are named \"%s\"; give each its own name", what, names[i]);
        }
    }
    return true;
}

/* Replaces the arrays that have defaults with filled-in copies. */
static bool apply_defaults(knit_compiler *compiler)
{
    static const tkn_plane_description default_plane;
    static const tkn_sheet default_sheet;
    tkn_description *d = &compiler->description;
    d->tile_width = d->tile_width ? d->tile_width : 16;
    d->tile_height = d->tile_height ? d->tile_height : d->tile_width;
    if (d->plane_count == 0) {
        d->planes = &default_plane;
        d->plane_count = 1;
    }
    if (d->sheet_count == 0) {
        d->sheets = &default_sheet;
        d->sheet_count = 1;
    }
    tkn_sheet *sheets = knit_copy(&compiler->scratch, d->sheets, d->sheet_count, sizeof *sheets);
    tkn_layer *layers = knit_copy(&compiler->scratch, d->layers, d->layer_count, sizeof *layers);
    if (!sheets || !layers) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    for (size_t i = 0; i < d->sheet_count; i++) {
        tkn_sheet *sheet = &sheets[i];
        sheet->name = sheet->name ? sheet->name : "sheet";
        if (sheet->tile_height == 0) {
            sheet->tile_height = sheet->tile_width ? sheet->tile_width : d->tile_height;
        }
        sheet->tile_width = sheet->tile_width ? sheet->tile_width : d->tile_width;
    }
    for (size_t i = 0; i < d->layer_count; i++) {
        layers[i].name = layers[i].name ? layers[i].name : "tiles";
    }
    d->sheets = sheets;
    d->layers = layers;
    return true;
}

static bool settle_grid(knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    tkn_grid *grid = &compiler->rules->info.grid;
    *grid = (tkn_grid){d->grid, d->coordinates, d->tile_width, d->tile_height, d->hex_side, NULL};
    if (!knit_settle_grid(grid, compiler->error)) {
        return false;
    }
    for (size_t i = 0; d->grid > TKN_GRID_ISOMETRIC && i < d->plane_count; i++) {
        if (d->planes[i].sites == TKN_SITES_EDGES) {
            return KNIT_BAD_INPUT(
                compiler->error,
                "only square and isometric maps can have terrain on edges; on a %s "
                "grid, edge tiles join painted cells",
                tkn_grid_name(d->grid));
        }
    }
    return !d->quarter_tiles || d->grid == TKN_GRID_SQUARE ||
           KNIT_BAD_INPUT(compiler->error, "quarter tiles are for the square grid");
}

static bool check_cell_size(const tkn_description *d, const tkn_plane_description *plane,
                            tkn_error *error)
{
    return plane->cell_size == 0 ||
           (knit_check_range("a plane's cell size", plane->cell_size,
                             d->tile_width > d->tile_height ? d->tile_width : d->tile_height,
                             TKN_MAX_TILE_SIZE, error) &&
            ((d->grid == TKN_GRID_SQUARE && !d->quarter_tiles && plane->sites == TKN_SITES_CELLS) ||
             KNIT_BAD_INPUT(error, "a plane with a cell size of its own must be of square cells, "
                                   "without quarter tiles")));
}

bool knit_validate(knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    tkn_error *error = compiler->error;
    bool ok =
        knit_check_array("terrains", d->terrains, d->terrain_count, TKN_MAX_TERRAINS, error) &&
        knit_check_array("groups", d->groups, d->group_count, MAX_ITEMS, error) &&
        knit_check_array("planes", d->planes, d->plane_count, MAX_SETS, error) &&
        knit_check_array("sheets", d->sheets, d->sheet_count, MAX_SETS, error) &&
        knit_check_array("layers", d->layers, d->layer_count, MAX_SETS, error) &&
        (d->layer_count > 0 || KNIT_BAD_INPUT(error, "rules need at least one layer")) &&
        apply_defaults(compiler) &&
        check_tile_size(d->tile_width, d->tile_height, d->quarter_tiles, error) &&
        settle_grid(compiler) && check_derivations(d, d->derivations, d->derivation_count, error) &&
        check_unique(compiler, "terrains", d->terrains, d->terrain_count, sizeof *d->terrains) &&
        check_unique(compiler, "planes", d->planes, d->plane_count, sizeof *d->planes) &&
        check_unique(compiler, "layers", d->layers, d->layer_count, sizeof *d->layers);
    for (size_t i = 0; ok && i < d->terrain_count; i++) {
        ok = check_slope(d, &d->terrains[i], error);
    }
    for (size_t i = 0; ok && i < d->group_count; i++) {
        ok = check_terrains("a group", d->groups[i].members, d->terrain_count, error);
    }
    for (size_t i = 0; ok && i < d->plane_count; i++) {
        ok = knit_check_range("sites", d->planes[i].sites, 0, TKN_SITES_EDGES, error) &&
             check_cell_size(d, &d->planes[i], error) &&
             knit_check_outside(&d->planes[i].outside, error);
    }
    for (size_t i = 0; ok && i < d->sheet_count; i++) {
        ok = check_sheet(d, &d->sheets[i], error) && knit_check_sheet_data(compiler, &d->sheets[i]);
        if (!ok) {
            knit_error_prefix(error, "sheet \"%s\"", d->sheets[i].name);
        }
    }
    size_t sets = 0;
    for (size_t i = 0; ok && i < d->layer_count; i++) {
        sets += d->layers[i].set_count;
        ok = check_layer(compiler, i) && knit_check_array("sets", d->layers, sets, MAX_SETS, error);
    }
    return ok;
}
