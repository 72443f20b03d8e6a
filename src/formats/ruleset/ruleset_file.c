/* The top level of a .knit.json file: sheets, planes and layers. */
#include "base/names.h"
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"

static bool read_tile_size(const knit_json *object, int32_t *width, int32_t *height)
{
    knit_json node = knit_json_key(object, "tile_size");
    if (!knit_json_is(&node, json_type_int) && !knit_json_is(&node, json_type_double)) {
        return knit_json_pair(&node, "a number or [width, height]", 1, TKN_MAX_TILE_SIZE, width,
                              height);
    }
    return knit_json_integer(&node, 1, TKN_MAX_TILE_SIZE, width) &&
           knit_json_integer(&node, 1, TKN_MAX_TILE_SIZE, height);
}

/* Some layouts bring their own geometry, which must be known before their sheet is measured. */
static const tkn_layout *shaping_layout(const knit_json *root, const char *sheet_name)
{
    knit_json layers = knit_json_key(root, "layers");
    const tkn_layout *found = NULL;
    for (size_t i = 0; knit_json_is(&layers, json_type_array) && i < knit_json_length(&layers);
         i++) {
        knit_json layer = knit_json_item(&layers, i);
        knit_json sets = knit_json_key(&layer, "sets");
        for (size_t j = 0; knit_json_is(&sets, json_type_array) && j < knit_json_length(&sets);
             j++) {
            knit_json set = knit_json_item(&sets, j);
            const char *sheet = json_object_get_string(knit_json_key(&set, "sheet").value);
            const tkn_layout *layout =
                tkn_layout_find(json_object_get_string(knit_json_key(&set, "layout").value), NULL);
            bool shapes =
                layout && (layout->form == TKN_FORM_SUBTILES || layout->form == TKN_FORM_RULES);
            found = shapes && (!sheet || knit_same_name(sheet, sheet_name)) ? layout : found;
        }
    }
    return found;
}

static bool name_sheet(const knit_reader *reader, const knit_json *node, const char *written,
                       tkn_sheet *sheet)
{
    sheet->name = knit_copy_string(&reader->ruleset->arena, node->key);
    sheet->image = knit_path_from_file(&reader->ruleset->arena, reader->ruleset->path, written);
    return (sheet->name && sheet->image) || KNIT_NO_MEMORY(reader->error);
}

static bool read_modules(const knit_reader *reader, const knit_json *node, size_t index)
{
    static const char *const keys[] = {"modules", NULL};
    bool short_form = knit_json_is(node, json_type_string);
    knit_json file = short_form ? *node : knit_json_key(node, "modules");
    const char *written = NULL;
    if (!knit_json_key_is_text(node) || !(short_form || knit_json_object(node, keys)) ||
        !knit_json_string(&file, &written) ||
        !(written || KNIT_JSON_EXPECTED(&file, "the path of a glTF file")) ||
        !name_sheet(reader, node, written, &reader->ruleset->sheets[index])) {
        return false;
    }
    if (!knit_load_modules(reader->ruleset, index, reader->error)) {
        knit_json_place_error(node);
        return false;
    }
    return true;
}

static bool read_sheet(const knit_reader *reader, const knit_json *root, const knit_json *node,
                       size_t index)
{
    static const char *const keys[] = {"image",     "tile_size", "margin", "spacing",
                                       "color_key", "subtiles",  "offset", NULL};
    tkn_ruleset *ruleset = reader->ruleset;
    tkn_sheet *sheet = &ruleset->sheets[index];
    const tkn_layout *layout = shaping_layout(root, node->key);
    int32_t scale = layout && layout->overlapping ? 2 : 1;
    sheet->tile_width = ruleset->description.tile_width * scale;
    sheet->tile_height = ruleset->description.tile_height * scale;
    sheet->spacing = tkn_layout_spacing(layout, ruleset->description.tile_width, 0);
    sheet->subtiles = layout && layout->form == TKN_FORM_SUBTILES;
    bool short_form = knit_json_is(node, json_type_string);
    knit_json image = short_form ? *node : knit_json_key(node, "image");
    const char *written = NULL;
    const char *color_key = NULL;
    knit_json offset = knit_json_key(node, "offset");
    if (!knit_json_key_is_text(node) || !(short_form || knit_json_object(node, keys)) ||
        !knit_json_string(&image, &written) ||
        !read_tile_size(node, &sheet->tile_width, &sheet->tile_height) ||
        !knit_read_integer(node, "margin", 0, TKN_MAX_TILE_SIZE, &sheet->margin) ||
        !knit_read_integer(node, "spacing", 0, TKN_MAX_TILE_SIZE, &sheet->spacing) ||
        !knit_read_string(reader, node, "color_key", &color_key) ||
        !knit_json_pair(&offset, "[x, y]", -TKN_MAX_TILE_SIZE, TKN_MAX_TILE_SIZE, &sheet->offset_x,
                        &sheet->offset_y) ||
        !knit_read_boolean(node, "subtiles", &sheet->subtiles)) {
        return false;
    }
    if (!written) {
        return KNIT_JSON_EXPECTED(&image, "the path of a PNG");
    }
    if (!name_sheet(reader, node, written, sheet)) {
        return false;
    }
    const knit_image *pixels = &ruleset->art[index].image;
    if (!knit_load_sheet(ruleset, index, color_key, reader->error) ||
        !knit_measure_sheet(&ruleset->arena, pixels, sheet, reader->error)) {
        knit_json_place_error(node);
        return false;
    }
    if (!knit_json_has(node, "spacing")) {
        knit_warn_of_gutters(ruleset, index, reader->reporter);
    }
    if (sheet->columns == 0 || sheet->rows == 0) {
        (void)KNIT_JSON_FAIL(node, "%s is %dx%d pixels, too small for one tile of %dx%d",
                             sheet->image, pixels->width, pixels->height, sheet->tile_width,
                             sheet->tile_height);
        knit_append_exact_fits(pixels, sheet->margin, sheet->spacing, reader->error);
        return false;
    }
    return true;
}

static bool read_sheets(const knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "sheets");
    if (!knit_json_is(&node, json_type_object) || knit_json_length(&node) == 0) {
        return KNIT_JSON_EXPECTED(&node, "an object such as {\"land\": {\"image\": \"land.png\"}}");
    }
    bool ok = knit_add_sheets(reader->ruleset, knit_json_length(&node), reader->error);
    knit_json member;
    size_t index = 0;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        ok = reader->ruleset->grid.kind == TKN_GRID_CUBE
                 ? read_modules(reader, &member, index++)
                 : read_sheet(reader, root, &member, index++);
    }
    return ok;
}

static bool read_outside(const knit_reader *reader, const knit_json *object, tkn_outside *outside)
{
    static const char *const keys[] = {"top", "right", "bottom", "left", "above", "below", NULL};
    tkn_outside_side *sides[] = {&outside->top,  &outside->right, &outside->bottom,
                                 &outside->left, &outside->above, &outside->below};
    knit_json node = knit_json_key(object, "outside");
    bool by_side = knit_json_is(&node, json_type_object);
    if (by_side && !knit_json_object(&node, keys)) {
        return false;
    }
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        knit_json side = by_side ? knit_json_key(&node, keys[i]) : node;
        const char *text = NULL;
        if (!knit_json_string(&side, &text)) {
            return false;
        }
        if (text && !knit_parse_outside_side(reader->ruleset, text, sides[i], reader->error)) {
            knit_json_place_error(&side);
            return false;
        }
    }
    return true;
}

static bool read_plane(const knit_reader *reader, const knit_json *node,
                       tkn_plane_description *plane)
{
    static const char *const sites[] = {"cells", "vertices", "edges", NULL};
    return knit_read_choice(node, "sites", sites, &plane->sites) &&
           read_outside(reader, node, &plane->outside);
}

/* A list of names, or an object with each plane's settings. The top level's are the defaults. */
static bool read_planes(const knit_reader *reader, const knit_json *root)
{
    static const char *const keys[] = {"sites", "outside", NULL};
    tkn_ruleset *ruleset = reader->ruleset;
    knit_json node = knit_json_key(root, "planes");
    size_t count = knit_json_length(&node);
    if (!read_plane(reader, root, ruleset->planes) ||
        (node.value && count == 0 &&
         !KNIT_JSON_EXPECTED(&node, "a list such as [\"blocks\", \"walls\"]"))) {
        return false;
    }
    tkn_plane_description *planes = KNIT_READER_NEW(reader, tkn_plane_description, count);
    const void *cursor = NULL;
    bool ok = planes != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item;
        const char *name = NULL;
        planes[i] = ruleset->planes[0];
        if (knit_json_next_member(&node, &cursor, &item)) {
            name = item.key;
            ok = knit_json_key_is_text(&item) && knit_json_object(&item, keys) &&
                 read_plane(reader, &item, &planes[i]);
        } else {
            item = knit_json_item(&node, i);
            ok = knit_json_string(&item, &name) && (name || KNIT_JSON_EXPECTED(&item, "a name"));
        }
        ok = ok && ((planes[i].name = knit_copy_string(&ruleset->arena, name)) ||
                    KNIT_NO_MEMORY(reader->error));
    }
    if (ok && count > 0) {
        ruleset->description.planes = ruleset->planes = planes;
        ruleset->description.plane_count = count;
    }
    ruleset->planes->sites = ruleset->sites ? *ruleset->sites : ruleset->planes->sites;
    return ok;
}

static bool read_layer(const knit_reader *reader, const knit_json *node, tkn_layer *layer)
{
    static const char *const keys[] = {"name", "plane", "offset", "derive", "sets", NULL};
    static const char *const derives[] = {"dual", "lowest", "highest", NULL};
    knit_json plane = knit_json_key(node, "plane");
    const char *plane_name = NULL;
    knit_json name = knit_json_key(node, "name");
    knit_json offset = knit_json_key(node, "offset");
    knit_json list = knit_json_key(node, "sets");
    if (!knit_json_object(node, keys) || !knit_read_string(reader, node, "name", &layer->name) ||
        !knit_json_string(&plane, &plane_name) ||
        (plane_name && !knit_find_plane(reader, &plane, plane_name, &layer->plane)) ||
        !knit_read_choice(node, "derive", derives, &layer->derive) ||
        !knit_json_pair(&offset, "[x, y]", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE,
                        &layer->offset_x, &layer->offset_y)) {
        return false;
    }
    if (!layer->name && knit_json_length(node->parent) > 1) {
        return KNIT_JSON_EXPECTED(&name, "a name that no other layer has");
    }
    layer->set_count = knit_json_length(&list);
    if (!knit_json_is(&list, json_type_array) || layer->set_count == 0) {
        return KNIT_JSON_EXPECTED(&list, "a list of one or more sets");
    }
    tkn_set *sets = KNIT_READER_NEW(reader, tkn_set, layer->set_count);
    layer->sets = sets;
    bool ok = sets != NULL;
    for (size_t i = 0; ok && i < layer->set_count; i++) {
        knit_json item = knit_json_item(&list, i);
        ok = knit_read_set(reader, &item, layer, &sets[i]);
    }
    return ok;
}

static bool read_layers(const knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "layers");
    size_t count = knit_json_length(&node);
    if (!knit_json_is(&node, json_type_array) || count == 0) {
        return KNIT_JSON_EXPECTED(&node, "a list of one or more layers");
    }
    tkn_layer *layers = KNIT_READER_NEW(reader, tkn_layer, count);
    reader->ruleset->description.layers = layers;
    reader->ruleset->description.layer_count = count;
    bool ok = layers != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_layer(reader, &item, &layers[i]);
    }
    return ok;
}

static bool read_root(const knit_reader *reader, const knit_json *root)
{
    static const char *const keys[] = {
        "$schema", "tileknit",      "tile_size", "sites",  "outside", "sheets", "terrains",
        "groups",  "quarter_tiles", "planes",    "layers", "grid",    NULL};
    tkn_description *description = &reader->ruleset->description;
    int32_t version = 0;
    if (!knit_read_integer(root, "tileknit", 1, INT32_MAX, &version)) {
        return false;
    }
    if (version == 0) {
        return KNIT_JSON_FAIL(root, "this is not a ruleset, which is an object with the key "
                                    "\"tileknit\": 1");
    }
    if (version > 1) {
        return KNIT_JSON_FAIL(root, "it is in format %d, and this tileknit reads format 1; upgrade",
                              version);
    }
    if (!knit_json_object(root, keys) || !knit_read_grid(reader, root) ||
        !read_tile_size(root, &description->tile_width, &description->tile_height)) {
        return false;
    }
    if (description->tile_width == 0 && description->grid != TKN_GRID_CUBE) {
        knit_json size = knit_json_key(root, "tile_size");
        return KNIT_JSON_EXPECTED(&size, "the size of a map cell in pixels, such as 16");
    }
    return knit_read_boolean(root, "quarter_tiles", &description->quarter_tiles) &&
           knit_read_terrains_and_groups(reader, root) && read_planes(reader, root) &&
           read_sheets(reader, root) && read_layers(reader, root);
}

bool knit_read_ruleset_file(tkn_ruleset *ruleset, const tkn_reporter *reporter, tkn_error *error)
{
    knit_json root = {.error = error};
    if (!knit_json_read(ruleset->path, &root.value, error)) {
        return false;
    }
    bool ok = read_root(&(knit_reader){ruleset, reporter, error}, &root);
    if (!ok) {
        knit_error_prefix(error, "%s", ruleset->path);
    }
    json_object_put(root.value);
    return ok;
}
