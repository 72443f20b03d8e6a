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
    static const char *const keys[] = {"modules", "tiles", NULL};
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
    static const char *const keys[] = {"image",    "tile_size", "margin", "spacing", "color_key",
                                       "subtiles", "offset",    "tiles",  NULL};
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
    if ((node.value || reader->import_count == 0) &&
        (!knit_json_is(&node, json_type_object) || knit_json_length(&node) == 0)) {
        return KNIT_JSON_EXPECTED(&node, "an object such as {\"land\": {\"image\": \"land.png\"}}");
    }
    bool ok = knit_add_sheets(reader->ruleset,
                              knit_json_length(&node) + knit_count_imported_sheets(reader),
                              reader->error);
    knit_json member;
    size_t index = 0;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        ok = reader->ruleset->grid.kind == TKN_GRID_CUBE
                 ? read_modules(reader, &member, index++)
                 : read_sheet(reader, root, &member, index++);
    }
    ok = ok && knit_import_sheets(reader, index);
    /* What is said here of an imported tile has the last word. */
    index = 0;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        ok = knit_read_sheet_data(reader, &member, (uint32_t)index++);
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

static bool adopt_planes(const knit_reader *reader, const knit_json *root,
                         const tkn_description *imported)
{
    tkn_ruleset *ruleset = reader->ruleset;
    ruleset->description.planes = ruleset->planes = (tkn_plane_description *)imported->planes;
    ruleset->description.plane_count = imported->plane_count;
    bool ok = true;
    for (size_t i = 0; ok && i < imported->plane_count; i++) {
        ok = read_plane(reader, root, &ruleset->planes[i]);
    }
    return ok;
}

/* A list of names, or an object with each plane's settings. The top level's are the defaults. */
static bool read_planes(const knit_reader *reader, const knit_json *root)
{
    static const char *const keys[] = {"sites", "outside", NULL};
    tkn_ruleset *ruleset = reader->ruleset;
    knit_json node = knit_json_key(root, "planes");
    size_t count = knit_json_length(&node);
    const tkn_description *imported = knit_first_import(reader);
    if (imported && !node.value && !adopt_planes(reader, root, imported)) {
        return false;
    }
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

static bool add_derivations(const knit_reader *reader, const tkn_derivation *from, size_t count,
                            knit_list *to)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_add_derivation(reader, to, from[i]);
    }
    return ok;
}

/* The sets for slopes go last, so that the others keep the numbers that they have in the file. */
static bool read_slopes_and_derived(const knit_reader *reader, const knit_json *node,
                                    size_t imported, tkn_layer *layer)
{
    knit_json list = knit_json_key(node, "sets");
    knit_list sets = {(void *)layer->sets, layer->set_count, layer->set_count};
    knit_list own = {0};
    knit_slope_steps steps = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < knit_json_length(&list); i++) {
        knit_json item = knit_json_item(&list, i);
        ok = knit_read_slopes(reader, &item, layer, imported + i, &sets, &steps);
    }
    ok = ok && add_derivations(reader, layer->derivations, layer->derivation_count, &own) &&
         knit_read_derived(reader, node, &layer->plane, &own) &&
         add_derivations(reader, steps.placing.items, steps.placing.count,
                         layer->painted ? &own : reader->slope_steps) &&
         add_derivations(reader, steps.under.items, steps.under.count, &own);
    layer->sets = sets.items;
    layer->set_count = sets.count;
    layer->derivations = own.items;
    layer->derivation_count = own.count;
    return ok;
}

/* The keys that a layer has whether it is imported or not. Its own sets go above any that it has.
 */
static bool read_layer(const knit_reader *reader, const knit_json *node, tkn_layer *layer)
{
    static const char *const from_cells[] = {"dual", "lowest", "highest", NULL};
    knit_json name = knit_json_key(node, "name");
    knit_json offset = knit_json_key(node, "offset");
    knit_json list = knit_json_key(node, "sets");
    if (!knit_read_string(reader, node, "name", &layer->name) ||
        !knit_read_choice(node, "from_cells", from_cells, &layer->from_cells) ||
        !knit_read_boolean(node, "painted", &layer->painted) ||
        !knit_read_boolean(node, "y_sort", &layer->y_sort) ||
        !knit_json_pair(&offset, "[x, y]", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE,
                        &layer->offset_x, &layer->offset_y)) {
        return false;
    }
    if (!layer->name && knit_json_length(node->parent) > 1) {
        return KNIT_JSON_EXPECTED(&name, "a name that no other layer has");
    }
    size_t imported = layer->set_count;
    if ((list.value || imported == 0) &&
        (!knit_json_is(&list, json_type_array) || knit_json_length(&list) == 0)) {
        return KNIT_JSON_EXPECTED(&list, "a list of one or more sets");
    }
    layer->set_count += knit_json_length(&list);
    tkn_set *sets = KNIT_READER_NEW(reader, tkn_set, layer->set_count);
    for (size_t i = 0; sets && i < imported; i++) {
        sets[i] = layer->sets[i];
    }
    layer->sets = sets;
    bool ok = sets != NULL;
    for (size_t i = 0; ok && i < layer->set_count; i++) {
        ok = knit_read_data(reader, node, &sets[i].data);
    }
    for (size_t i = imported; ok && i < layer->set_count; i++) {
        knit_json item = knit_json_item(&list, i - imported);
        ok = knit_read_set(reader, &item, layer, &sets[i]);
    }
    return ok && read_slopes_and_derived(reader, node, imported, layer);
}

static bool add_layers(const knit_reader *reader, const knit_json *node, knit_list *layers)
{
    static const char *const keys[] = {
        "name",    "plane",   "offset", "from_cells", "sets",         "import", "layer",
        "derived", "painted", "y_sort", "rim_width",  KNIT_DATA_KEYS, NULL};
    knit_json plane_node = knit_json_key(node, "plane");
    const char *plane_name = NULL;
    uint32_t plane = 0;
    size_t first = layers->count;
    if (!knit_json_object(node, keys) || !knit_json_string(&plane_node, &plane_name) ||
        (plane_name && !knit_find_plane(reader, &plane_node, plane_name, &plane))) {
        return false;
    }
    if (!knit_json_has(node, "import")) {
        tkn_layer *own = KNIT_ADD(&reader->ruleset->arena, layers, tkn_layer);
        if (!own) {
            return KNIT_NO_MEMORY(reader->error);
        }
        *own = (tkn_layer){.plane = plane};
        return knit_json_has(node, "layer")
                   ? KNIT_JSON_FAIL(node, "\"layer\" picks among those of an \"import\"")
                   : read_layer(reader, node, own);
    }
    bool ok = knit_import_layers(reader, node, plane_name ? &plane : NULL, layers);
    if (ok && layers->count > first + 1 &&
        (knit_json_has(node, "name") || knit_json_has(node, "sets"))) {
        return KNIT_JSON_FAIL(
            node, "it imports %zu layers; to give one a name or more sets, pick it with \"layer\"",
            layers->count - first);
    }
    for (size_t i = first; ok && i < layers->count; i++) {
        ok = read_layer(reader, node, (tkn_layer *)layers->items + i);
    }
    return ok;
}

static bool read_layers(const knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "layers");
    knit_list layers = {0};
    bool ok = !node.value && reader->import_count > 0
                  ? knit_import_layers(reader, &node, NULL, &layers)
                  : (knit_json_is(&node, json_type_array) && knit_json_length(&node) > 0) ||
                        KNIT_JSON_EXPECTED(&node, "a list of one or more layers");
    for (size_t i = 0; ok && i < knit_json_length(&node); i++) {
        knit_json item = knit_json_item(&node, i);
        ok = add_layers(reader, &item, &layers);
    }
    reader->ruleset->description.layers = layers.items;
    reader->ruleset->description.layer_count = layers.count;
    return ok;
}

/* After the layers, so that it can name their slopes. */
static bool read_derived(const knit_reader *reader, const knit_json *root)
{
    knit_list list = {0};
    bool ok =
        knit_import_derivations(reader, root, &list) &&
        knit_read_derived(reader, root, NULL, &list) &&
        add_derivations(reader, reader->slope_steps->items, reader->slope_steps->count, &list);
    reader->ruleset->description.derivations = list.items;
    reader->ruleset->description.derivation_count = list.count;
    return ok;
}

static bool read_geometry(const knit_reader *reader, const knit_json *root)
{
    tkn_description *description = &reader->ruleset->description;
    const tkn_description *imported = knit_first_import(reader);
    if (!knit_read_grid(reader, root)) {
        return false;
    }
    if (imported && !knit_json_has(root, "grid")) {
        knit_set_grid(reader->ruleset, imported->grid);
        description->coordinates = imported->coordinates;
        description->hex_side = imported->hex_side;
    }
    description->tile_width = imported ? imported->tile_width : 0;
    description->tile_height = imported ? imported->tile_height : 0;
    description->quarter_tiles = imported && imported->quarter_tiles;
    knit_json size = knit_json_key(root, "tile_size");
    return read_tile_size(root, &description->tile_width, &description->tile_height) &&
           (description->tile_width > 0 || description->grid == TKN_GRID_CUBE ||
            KNIT_JSON_EXPECTED(&size, "the size of a map cell in pixels, such as 16")) &&
           knit_read_boolean(root, "quarter_tiles", &description->quarter_tiles);
}

static bool is_within(const knit_json *object, const char *key, size_t most)
{
    knit_json list = knit_json_key(object, key);
    return knit_json_length(&list) <= most ||
           KNIT_JSON_FAIL(&list, "there are %zu; the limit is %zu", knit_json_length(&list), most);
}

/* Before any is read, since each is looked for among the others or opens a file. */
static bool check_counts(const knit_json *root)
{
    enum { MAX_IMPORTS = 1024, MAX_LISTED = 4096 };
    knit_json layers = knit_json_key(root, "layers");
    bool ok = is_within(root, "imports", MAX_IMPORTS) && is_within(root, "sheets", MAX_LISTED) &&
              is_within(root, "groups", MAX_LISTED) && is_within(root, "layers", MAX_LISTED);
    for (size_t i = 0;
         ok && knit_json_is(&layers, json_type_array) && i < knit_json_length(&layers); i++) {
        knit_json layer = knit_json_item(&layers, i);
        ok = is_within(&layer, "sets", MAX_LISTED);
    }
    return ok;
}

static bool read_root(knit_reader *reader, const knit_json *root)
{
    static const char *const keys[] = {"$schema",       "tileknit", "tile_size", "sites",
                                       "outside",       "sheets",   "terrains",  "groups",
                                       "quarter_tiles", "planes",   "layers",    "grid",
                                       "imports",       "derived",  "legend",    NULL};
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
    return knit_json_object(root, keys) && check_counts(root) && knit_load_imports(reader, root) &&
           read_geometry(reader, root) && knit_read_terrains_and_groups(reader, root) &&
           read_planes(reader, root) && read_sheets(reader, root) && read_layers(reader, root) &&
           read_derived(reader, root);
}

bool knit_read_ruleset_file(tkn_ruleset *ruleset, const tkn_reporter *reporter, tkn_error *error)
{
    knit_json root = {.error = error};
    if (!knit_json_read(ruleset->path, &root.value, error)) {
        return false;
    }
    knit_reader reader = {
        .ruleset = ruleset, .reporter = reporter, .error = error, .slope_steps = &(knit_list){0}};
    bool ok = read_root(&reader, &root);
    knit_free_imports(&reader);
    if (!ok) {
        knit_error_prefix(error, "%s", ruleset->path);
    }
    json_object_put(root.value);
    return ok;
}
