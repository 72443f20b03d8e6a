/* One set of a ruleset: its family, its sheet, and the keys that every family shares. */
#include "base/names.h"
#include "formats/ruleset/reader.h"
#include "rules/masks.h"

#include <string.h>

bool knit_read_sheet_name(const knit_set_reader *r, const knit_json *object)
{
    const tkn_description *description = &r->reader->ruleset->description;
    knit_json node = knit_json_key(object, "sheet");
    knit_suggestion nearest = {0};
    if (!knit_json_string(&node, &nearest.typed)) {
        return false;
    }
    if (!nearest.typed) {
        return description->sheet_count == 1 || KNIT_JSON_EXPECTED(&node, "the name of a sheet");
    }
    for (uint32_t i = 0; i < description->sheet_count; i++) {
        if (strcmp(description->sheets[i].name, nearest.typed) == 0) {
            r->set->sheet = i;
            return true;
        }
        knit_suggest(&nearest, description->sheets[i].name);
        r->set->sheet = nearest.best == description->sheets[i].name ? i : r->set->sheet;
    }
    if (nearest.best && nearest.distance == 0) {
        return true;
    }
    return KNIT_JSON_FAIL(&node, "\"sheets\" has no \"%s\"; did you mean \"%s\"?", nearest.typed,
                          nearest.best ? nearest.best : description->sheets[0].name);
}

/* Masks are spelled by their shape, so it is needed before the compiler would find it. A fill may
 * turn out to lie on the dual grid; it says so, if that matters to it, with "shape". */
static tkn_shape shape_of(const knit_set_reader *r, const knit_json *object)
{
    const tkn_description *description = &r->reader->ruleset->description;
    if (description->grid == TKN_GRID_MESH || knit_json_has(object, "shape")) {
        return r->set->shape;
    }
    bool dual = knit_places_of(r->scheme.family) == KNIT_CORNERS &&
                r->layer->from_cells == TKN_FROM_CELLS_DUAL &&
                description->planes[r->layer->plane].sites == TKN_SITES_CELLS;
    return tkn_grid_shape(&(tkn_grid){.kind = description->grid},
                          dual ? TKN_SITES_VERTICES : TKN_SITES_CELLS, (tkn_point){0}, NULL);
}

static bool read_family(knit_set_reader *r, const knit_json *object)
{
    tkn_set *set = r->set;
    tkn_error *error = r->reader->error;
    knit_json layout_node = knit_json_key(object, "layout");
    knit_json bits_node = knit_json_key(object, "bits");
    const char *bits = NULL;
    if (!knit_read_string(r->reader, object, "layout", &set->layout) ||
        !knit_read_named(object, "shape", tkn_shape_name, &set->shape) ||
        !knit_read_named(object, "family", tkn_family_name, &set->family) ||
        !knit_json_string(&bits_node, &bits)) {
        return false;
    }
    const tkn_layout *layout = set->layout ? tkn_layout_find(set->layout, error) : NULL;
    if (set->layout && !layout) {
        knit_json_place_error(&layout_node);
        return false;
    }
    if (!layout && !set->family) {
        set->family = knit_json_has(object, "rules") || knit_json_has(object, "zones")
                          ? TKN_FAMILY_RULES
                      : knit_json_has(object, "fields")   ? TKN_FAMILY_COMPOUND
                      : knit_json_has(object, "patterns") ? TKN_FAMILY_PATTERNS
                                                          : 0;
    }
    r->scheme.family = layout ? layout->family : set->family;
    if (!r->scheme.family) {
        return KNIT_JSON_FAIL(object, "a set needs a \"layout\", a \"family\" and its \"tiles\", "
                                      "\"rules\", \"fields\" or \"patterns\"");
    }
    r->scheme.shape = shape_of(r, object);
    if (bits &&
        tkn_parse_bits(bits, r->scheme.family, r->scheme.shape, &set->bits, error) != TKN_OK) {
        knit_json_place_error(&bits_node);
        return false;
    }
    return true;
}

static bool read_field(const knit_reader *reader, const knit_json *node, tkn_field *field)
{
    static const char *const keys[] = {"random", "environment", "mask", "of", "bits", NULL};
    knit_json bits_node = knit_json_key(node, "bits");
    const char *bits = NULL;
    if (!knit_json_object(node, keys) ||
        !knit_read_integer(node, "random", 1, 16, &field->random_bits) ||
        !knit_read_terrains(reader, node, "environment", &field->environments) ||
        !knit_read_named(node, "mask", tkn_family_name, &field->mask) ||
        !knit_read_terrains(reader, node, "of", &field->of) ||
        !knit_json_string(&bits_node, &bits)) {
        return false;
    }
    if (!field->mask && (bits || field->of.count > 0)) {
        return KNIT_JSON_FAIL(node, "\"of\" and \"bits\" are for a field with a \"mask\"");
    }
    if (bits && tkn_parse_bits(bits, field->mask, TKN_SHAPE_SQUARE, &field->bits, reader->error) !=
                    TKN_OK) {
        knit_json_place_error(&bits_node);
        return false;
    }
    return true;
}

static bool read_fields(const knit_set_reader *r, const knit_json *object)
{
    knit_json node = knit_json_key(object, "fields");
    r->set->field_count = knit_json_length(&node);
    tkn_field *fields = KNIT_READER_NEW(r->reader, tkn_field, r->set->field_count);
    r->set->fields = fields;
    bool ok = fields &&
              knit_expect_list(&node, "a list such as [{\"random\": 2}, {\"mask\": \"corner\"}]");
    for (size_t i = 0; ok && i < r->set->field_count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_field(r->reader, &item, &fields[i]);
    }
    return ok;
}

static bool read_relations(const knit_set_reader *r, const knit_json *node)
{
    tkn_set *set = r->set;
    knit_json terrain = knit_json_key(node, "terrain");
    bool needs_terrain = r->scheme.family <= TKN_FAMILY_RULES;
    return knit_read_terrains(r->reader, node, "terrain", &set->terrains) &&
           (set->terrains.count > 0 || !needs_terrain ||
            KNIT_JSON_EXPECTED(&terrain, "the terrain that it draws")) &&
           knit_read_terrains(r->reader, node, "joins", &set->joins) &&
           knit_read_terrains(r->reader, node, "mutual", &set->mutual) &&
           knit_read_terrains(r->reader, node, "blends", &set->blends) &&
           knit_read_terrains(r->reader, node, "touches", &set->touches);
}

/* These would be read as masks, which the family does not have, or not be read at all. */
static bool check_family_keys(const knit_set_reader *r, const knit_json *node)
{
    bool masks = knit_has_masks(r->scheme.family);
    const struct {
        const char *key;
        bool applies;
    } limited[] = {{"empty", masks},
                   {"tiles", masks || knit_is_wang(r->scheme.family)},
                   {"pairs", knit_is_wang(r->scheme.family)},
                   {"legend", r->scheme.family == TKN_FAMILY_PATTERNS}};
    for (size_t i = 0; i < KNIT_COUNT(limited); i++) {
        if (!limited[i].applies && knit_json_has(node, limited[i].key)) {
            return KNIT_JSON_FAIL(node, "the %s family has no \"%s\"",
                                  tkn_family_name(r->scheme.family), limited[i].key);
        }
    }
    return true;
}

bool knit_read_set(const knit_reader *reader, const knit_json *node, const tkn_layer *layer,
                   tkn_set *set)
{
    static const char *const keys[] = {
        "terrain",      "sheet",    "layout",        "origin",   "joins",      "mutual",
        "family",       "bits",     "columns",       "quarters", "tiles",      "empty",
        "weight",       "variants", "frames",        "frame_ms", "saddles",    "invert",
        "keep_blank",   "symmetry", "turn_variants", "rules",    "zones",      "order",
        "blends",       "touches",  "pairs",         "reads",    "fields",     "patterns",
        "legend",       "shape",    "runs",          "slopes",   "skip_seams", "rim_width",
        KNIT_DATA_KEYS, NULL};
    knit_set_reader r = {
        .reader = reader, .layer = layer, .set = set, .frame_time = KNIT_DEFAULT_FRAME_TIME};
    if (!knit_json_object(node, keys) || !read_family(&r, node) || !check_family_keys(&r, node) ||
        !read_relations(&r, node) || !knit_read_sheet_name(&r, node) ||
        !knit_read_cell(node, "origin", 0, &set->origin) ||
        !knit_read_integer(node, "columns", 1, KNIT_MAX_COORDINATE, &set->columns) ||
        !knit_read_integer(node, "frame_ms", 1, KNIT_MAX_FRAME_TIME, &r.frame_time) ||
        !knit_read_weight(node, &set->weight) || !knit_read_data(reader, node, &set->data) ||
        !knit_read_saddle(node, "saddles", &set->saddles) ||
        !knit_read_symmetry(node, &set->symmetry) ||
        !knit_read_boolean(node, "invert", &set->invert) ||
        !knit_read_boolean(node, "skip_seams", &set->skip_seams) ||
        !knit_read_boolean(node, "runs", &set->runs) ||
        !knit_read_boolean(node, "turn_variants", &set->turn_variants) ||
        !knit_read_boolean(node, "keep_blank", &set->keep_blank)) {
        return false;
    }
    if (set->layout && reader->ruleset->grid.kind != TKN_GRID_CUBE &&
        !knit_check_set_art(reader->ruleset, set, reader->reporter, reader->error)) {
        knit_json_place_error(node);
        return false;
    }
    int32_t to_edge = reader->ruleset->sheets[set->sheet].columns - set->origin.column;
    r.columns = set->columns ? set->columns : (to_edge > 0 ? to_edge : 1);
    return (knit_is_wang(r.scheme.family) ? knit_read_wang_tiles(&r, node)
                                          : knit_read_mask_tiles(&r, node)) &&
           knit_read_quarter_table(&r, node) && knit_read_variants(&r, node) &&
           knit_read_frames(&r, node, &set->frames, &set->frame_count) &&
           knit_read_zones(&r, node) && knit_read_aliases(&r, node) && read_fields(&r, node) &&
           knit_read_patterns(&r, node);
}
