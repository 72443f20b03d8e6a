/* Writes a template's guide sheet or modules, and the ruleset that goes with it. */
#include "formats/template/template.h"

#include "art/guide.h"
#include "formats/convert/convert.h"
#include "formats/gltf/gltf.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "grid/grid.h"
#include "rules/wang.h"

#include <string.h>
#include <unistd.h>

/* The gutters hold the labels, which so never show on a map. A hex that is turned needs art a
 * little past its outline, or editors and engines leave pinholes around it. */
enum { MARGIN = 4, SPACING = KNIT_LABEL_HEIGHT + 3, HEX_BLEED = 2 };

typedef struct writing {
    knit_template plan;
    const knit_template_tile *tiles;
    knit_outputs outputs;
    const char *art_path, *rules_path;
    int32_t columns, bleed;
    int32_t width, height; /* of a tile on the sheet */
    tkn_error *error;
} writing;

static const char *terrain_name(writing *w, int32_t number)
{
    return knit_format(&w->plan.arena,
                       w->plan.options.terrain_count == 2 ? "terrain" : "terrain-%d", number);
}

/* A mesh's tiles are drawn as those of the regular grid of their shape. */
static knit_placement outline_of(const knit_template *plan, bool pose)
{
    tkn_grid grid = plan->grid;
    tkn_sites sites = plan->sites;
    if (grid.kind == TKN_GRID_MESH) {
        tkn_shape shape = plan->scheme.shape;
        grid.kind = shape == TKN_SHAPE_HEX        ? TKN_GRID_HEX
                    : shape == TKN_SHAPE_TRIANGLE ? TKN_GRID_TRIANGLE
                                                  : TKN_GRID_SQUARE;
        sites = TKN_SITES_CELLS;
    }
    knit_placement outline = knit_placement_of(&grid, sites, (tkn_point){0});
    if (outline.pose != pose) {
        bool columns = knit_runs_in_columns(grid.kind);
        outline = knit_placement_of(&grid, sites, (tkn_point){!columns, columns, 0});
    }
    knit_frame box = knit_frame_around_all(outline.corners, outline.count);
    knit_move_placement(&outline, 1, -box.left, -box.top);
    return outline;
}

static void draw_tile(const writing *w, size_t index, knit_image *sheet)
{
    const knit_template_tile *tile = &w->tiles[index];
    int32_t x = MARGIN + (int32_t)index % w->columns * (w->width + SPACING);
    int32_t y = MARGIN + (int32_t)index / w->columns * (w->height + SPACING);
    knit_placement outline = outline_of(&w->plan, tile->pose);
    knit_move_placement(&outline, 1, x + w->bleed, y + w->bleed);
    knit_draw_guide_tile(sheet, &outline, w->plan.scheme.family, tile->colors, w->bleed,
                         w->plan.options.symmetry != TKN_SYMMETRY_NONE);
    char digits[9];
    char label[24] = "";
    knit_spell_digits(&w->plan, tile, digits);
    knit_append(label, sizeof label, "%zu %s", index, digits);
    if ((int32_t)strlen(label) * KNIT_LABEL_PITCH + 2 > w->width + SPACING) {
        label[strcspn(label, " ")] = '\0';
    }
    knit_draw_label(sheet, x, y + w->height + 1, label);
}

static bool write_sheet(writing *w)
{
    size_t count = w->plan.tiles.count;
    knit_placement outline = outline_of(&w->plan, false);
    knit_frame box = knit_frame_around_all(outline.corners, outline.count);
    if (outline.count == 0) {
        return KNIT_BAD_ARGUMENT(w->error, "triangles and hexes need an even --tile-size");
    }
    bool turns = w->plan.options.symmetry == TKN_SYMMETRY_ROTATE ||
                 w->plan.options.symmetry == TKN_SYMMETRY_MIRROR;
    w->bleed =
        turns && knit_is_hex(outline.shape) && w->plan.grid.kind != TKN_GRID_MESH ? HEX_BLEED : 0;
    w->width = (int32_t)box.right + 2 * w->bleed;
    w->height = (int32_t)box.bottom + 2 * w->bleed;
    for (w->columns = 4; (size_t)w->columns * (size_t)w->columns < count;) {
        w->columns *= 2;
    }
    int64_t rows = ((int64_t)count + w->columns - 1) / w->columns;
    knit_image sheet;
    if (!knit_image_new(&sheet, MARGIN + (int64_t)w->columns * (w->width + SPACING),
                        MARGIN + rows * (w->height + SPACING), w->error)) {
        knit_error_prefix(w->error, "%s", w->art_path);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        draw_tile(w, i, &sheet);
    }
    bool ok = knit_png_write(&w->outputs, w->art_path, KNIT_NAMED, &sheet, w->error);
    knit_image_free(&sheet);
    return ok;
}

static const char *module_name(writing *w, size_t index)
{
    char digits[9];
    knit_spell_digits(&w->plan, &w->tiles[index], digits);
    return knit_format(&w->plan.arena, "tile-%s", digits);
}

static bool write_modules(writing *w)
{
    const knit_template *plan = &w->plan;
    knit_cube_terrain palette[KNIT_GUIDE_COLORS];
    knit_cube_tile *tiles = KNIT_NEW(&w->plan.arena, knit_cube_tile, plan->tiles.count);
    bool ok = tiles != NULL;
    for (int32_t i = 0; ok && i < plan->options.terrain_count; i++) {
        palette[i] = (knit_cube_terrain){terrain_name(w, i), knit_guide_colors[i]};
        ok = palette[i].name != NULL;
    }
    for (size_t i = 0; ok && i < plan->tiles.count; i++) {
        memcpy(tiles[i].colors, w->tiles[i].colors, sizeof tiles[i].colors);
        ok = (tiles[i].name = module_name(w, i)) != NULL;
    }
    knit_cube_template cubes = {.tiles = tiles,
                                .tile_count = plan->tiles.count,
                                .faces = plan->options.family == TKN_FAMILY_EDGE,
                                .lone_hub = plan->scheme.family == TKN_FAMILY_EDGE,
                                .palette = palette,
                                .palette_count = (size_t)plan->options.terrain_count};
    return ok ? knit_write_cube_template(&w->outputs, w->art_path, &cubes, w->error)
              : KNIT_NO_MEMORY(w->error);
}

static void print_grid(const writing *w, knit_output *output)
{
    const knit_template *plan = &w->plan;
    knit_print_grid_key(output, plan->choice.name, plan->grid.coordinates);
    knit_print(output, ",\n");
    if (plan->grid.kind != TKN_GRID_CUBE) {
        knit_print(output, "  \"tile_size\": [%d, %d],\n", plan->grid.cell_width,
                   plan->grid.cell_height);
    }
    knit_print(output, "  \"sites\": \"%s\",\n",
               plan->terrain_sites == TKN_SITES_CELLS ? "cells" : "vertices");
}

static void print_sheet(const writing *w, const char *path, knit_output *output)
{
    bool cubes = w->plan.grid.kind == TKN_GRID_CUBE;
    knit_print(output, "  \"sheets\": {\n    \"tiles\": { \"%s\": ", cubes ? "modules" : "image");
    knit_print_json_string(output, path);
    if (!cubes) {
        knit_print(output, ", \"tile_size\": [%d, %d], \"margin\": %d, \"spacing\": %d", w->width,
                   w->height, MARGIN, SPACING);
    }
    if (w->bleed) {
        knit_print(output, ", \"offset\": [%d, %d]", -w->bleed, w->bleed);
    }
    knit_print(output, " }\n  },\n");
}

static void print_tile(writing *w, size_t index, knit_output *output)
{
    const knit_template_tile *tile = &w->tiles[index];
    knit_scheme scheme = w->plan.scheme;
    int mask = tile->pose ? knit_pose_bit(scheme) : 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        mask |= tile->colors[direction] ? knit_mask_bit(scheme, direction) : 0;
    }
    char key[48];
    knit_describe_mask(scheme, mask, key, sizeof key);
    char digits[9];
    knit_spell_digits(&w->plan, tile, digits);
    if (knit_is_wang(scheme.family)) {
        key[knit_pose_bit(scheme) ? strcspn(key, " ") + 1 : 0] = '\0';
        knit_append(key, sizeof key, "%s", digits);
    }
    knit_print(output, "%s\n        \"%s\": ", index ? "," : "", key);
    if (scheme.shape == TKN_SHAPE_CUBE) {
        knit_print(output, "\"tile-%s\"", digits);
    } else {
        knit_print(output, "[%zu, %zu]", index % (size_t)w->columns, index / (size_t)w->columns);
    }
}

static bool write_rules(writing *w)
{
    const knit_template *plan = &w->plan;
    const char *art = NULL;
    knit_output output;
    if (!knit_output_open(&w->outputs, w->rules_path, KNIT_NAMED, &output, w->error)) {
        return false;
    }
    bool ok = knit_path_for_file(&w->plan.arena, w->rules_path, w->art_path, &art, w->error);
    knit_print(&output, "{\n  \"tileknit\": 1,\n");
    print_grid(w, &output);
    print_sheet(w, ok ? art : "", &output);
    knit_print(&output, "  \"terrains\": [");
    char names[256] = "";
    for (int32_t i = 1; ok && i < plan->options.terrain_count; i++) {
        const char *name = terrain_name(w, i);
        ok = name || KNIT_NO_MEMORY(w->error);
        knit_append(names, sizeof names, "%s\"%s\"", i > 1 ? ", " : "", ok ? name : "");
        knit_print(&output,
                   "%s\n    { \"name\": \"%s\", \"symbol\": \"%c\", \"color\": \"#%06x\" }",
                   i > 1 ? "," : "", ok ? name : "",
                   plan->options.terrain_count == 2 ? '#' : '0' + i, knit_guide_colors[i]);
    }
    knit_print(&output,
               "\n  ],\n  \"layers\": [\n    { \"name\": \"tiles\", \"sets\": [\n      { "
               "\"terrain\": [%s], \"sheet\": \"tiles\",\n        "
               "\"family\": \"%s\", \"shape\": \"%s\", \"symmetry\": \"%s\", \"tiles\": {",
               names, tkn_family_name(plan->scheme.family), tkn_shape_name(plan->scheme.shape),
               tkn_symmetry_name(plan->options.symmetry));
    for (size_t i = 0; i < plan->tiles.count; i++) {
        print_tile(w, i, &output);
    }
    knit_print(&output, "\n      } }\n    ] }\n  ]\n}\n");
    return knit_output_close(&output, ok, w->error);
}

/* Either file's name, or their shared stem, gives both. */
static bool name_files(writing *w, const char *path)
{
    static const char rules_ending[] = ".knit.json";
    bool cubes = w->plan.grid.kind == TKN_GRID_CUBE;
    const char *extension = knit_extension(path);
    bool is_art = cubes ? knit_has_extension(path, ".gltf") || knit_has_extension(path, ".glb")
                        : knit_has_extension(path, ".png");
    bool is_rules = knit_has_extension(path, ".json");
    if (!*knit_file_name(path) || (!is_art && !is_rules && *extension)) {
        return KNIT_BAD_ARGUMENT(w->error, "%s: name the template as %s or NAME.knit.json", path,
                                 cubes ? "NAME.gltf, NAME.glb" : "NAME.png");
    }
    size_t length = strlen(path);
    bool has_ending = length > strlen(rules_ending) &&
                      strcmp(path + length - strlen(rules_ending), rules_ending) == 0;
    int stem = (int)(has_ending ? length - strlen(rules_ending) : (size_t)(extension - path));
    w->art_path =
        is_art ? path : knit_format(&w->plan.arena, "%.*s%s", stem, path, cubes ? ".gltf" : ".png");
    w->rules_path =
        is_rules ? path : knit_format(&w->plan.arena, "%.*s%s", stem, path, rules_ending);
    return (w->art_path && w->rules_path) || KNIT_NO_MEMORY(w->error);
}

static bool check_room(const writing *w)
{
    const knit_template *plan = &w->plan;
    if (plan->mixes > KNIT_MAX_WANG_CODES) {
        return KNIT_BAD_ARGUMENT(
            w->error,
            "%d terrains mix in %llu ways on a %s, and a set can have %d; stack "
            "several sets of two terrains instead",
            plan->options.terrain_count, (unsigned long long)plan->mixes,
            tkn_shape_name(plan->scheme.shape), KNIT_MAX_WANG_CODES);
    }
    const char *taken = access(w->art_path, F_OK) == 0     ? w->art_path
                        : access(w->rules_path, F_OK) == 0 ? w->rules_path
                                                           : NULL;
    return !taken || plan->options.replace ||
           KNIT_FAIL(
               w->error, TKN_ERROR_FILE,
               "%s: it exists and may have been worked on; choose another name, or give --force",
               taken);
}

tkn_status tkn_template_write(const tkn_template_options *options, const char *path,
                              tkn_error *error)
{
    tkn_error unwanted;
    writing w = {.error = error ? error : &unwanted};
    bool ok = knit_plan_template(options, &w.plan, w.error) &&
              (path || KNIT_BAD_ARGUMENT(w.error, "no path was given")) && name_files(&w, path) &&
              check_room(&w);
    w.tiles = w.plan.tiles.items;
    w.outputs.reporter = w.plan.options.reporter;
    if (ok && w.plan.options.sheet) {
        ok = knit_write_layout_template(&w.plan.options, w.art_path, w.rules_path, w.error);
    } else if (ok) {
        ok = (w.plan.grid.kind == TKN_GRID_CUBE ? write_modules(&w) : write_sheet(&w)) &&
             write_rules(&w);
    }
    ok = knit_outputs_finish(&w.outputs, ok, w.error);
    if (ok && w.plan.terrain_sites == TKN_SITES_VERTICES && !w.plan.options.sites &&
        w.plan.grid.kind != TKN_GRID_MESH) {
        knit_note(w.outputs.reporter,
                  "%s: its maps hold vertices. To paint cells, remove its \"sites\" and give its "
                  "layer \"from_cells\": \"highest\"",
                  w.rules_path);
    }
    knit_arena_free(&w.plan.arena);
    return ok ? TKN_OK : w.error->status;
}
